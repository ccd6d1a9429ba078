//! The serial commit: intents and handlers, applied to the live world in a fixed order.

use std::sync::Arc;

use denizen_nav::prefetch;
use smallvec::SmallVec;

use super::host::Host;
use super::live::Live;
use super::remote::RemoteAction;
use super::traces::Trace;
use super::view::PopulationView;
use crate::ability::{AbilityIntent, Landing};
use crate::animation::AnimationIntent;
use crate::brain::{ControlIntent, Intent, Me, StopReason, freeze};
use crate::combat::{Blow, CombatIntent};
use crate::error::{Error, ErrorKind};
use crate::event::{Event, EventKind, Layer};
use crate::intern::intern;
use crate::movement::MovementIntent;
use crate::social::Bond;
use crate::value::{Id, Value};

/// What handlers intend is applied in a further round. Blows and calls are dropped after this many.
const MOST_ROUNDS: usize = 16;

/// And once the rounds have held this many intents for each in the first, and this many besides.
const INTENTS_EACH: usize = 16;

const INTENTS_BESIDES: usize = 10_000;

impl Live<'_> {
    pub(crate) fn commit(&mut self, mut host: Option<&mut (dyn Host + '_)>) {
        let mut allowance = self.scratch.intents.len() * INTENTS_EACH + INTENTS_BESIDES;
        let mut round = std::mem::take(&mut self.scratch.round);
        for number in 0.. {
            std::mem::swap(&mut round, &mut self.scratch.intents);
            let Some(&(first, _)) = round.first() else {
                // Only one of the two buffers need be large enough for a first round.
                if number % 2 == 0 {
                    std::mem::swap(&mut round, &mut self.scratch.intents);
                }
                break;
            };
            allowance = allowance.saturating_sub(round.len());
            let most = &mut self.scratch.most_intents[number % 2];
            *most = round.len().max(*most);
            if (number >= MOST_ROUNDS || allowance == 0)
                && round.iter().any(|(_, intent)| intent.sets_off_handlers())
            {
                round.retain(|(_, intent)| !intent.sets_off_handlers());
                let error = Error::new(
                    ErrorKind::Limit,
                    "handlers kept setting each other off, so their latest blows were dropped",
                );
                self.tell(first, EventKind::Fault { error });
            }
            if let Some(host) = host.as_deref_mut() {
                self.let_host_judge(&mut round, host);
                self.let_host_take_over(&mut round, host);
            }
            self.apply_round(&mut round);
        }
        self.scratch.round = round;
    }

    fn apply_round(&mut self, round: &mut Vec<(Id, Intent)>) {
        /// How many intents ahead the memory that one will need is asked for.
        const AHEAD: usize = 6;
        let mut traces = std::mem::take(&mut self.scratch.traces);
        self.trace_round(round, &mut traces);
        let (mut intents, mut met) = (round.drain(..), traces.iter());
        while let Some((id, intent)) = intents.next() {
            if let Some((id, intent)) = intents.as_slice().get(AHEAD) {
                self.read_ahead(*id, intent);
            }
            let trace = match intent {
                Intent::Combat(CombatIntent::Shoot(_) | CombatIntent::Swing(..)) => met.next(),
                _ => None,
            };
            match (&intent, trace) {
                (_, Some(Trace { shot: Some(shot), contacts, .. })) => self.shoot(id, *shot, contacts),
                (&Intent::Combat(CombatIntent::Swing(playing, stretch)), Some(trace)) => {
                    self.swing(id, playing, stretch, &trace.contacts)
                }
                _ => self.apply(id, intent),
            }
        }
        self.scratch.traces = traces;
    }

    fn read_ahead(&self, id: Id, intent: &Intent) {
        let state = &*self.state;
        let slot =
            if let Intent::Combat(CombatIntent::Damage(blow)) = intent { blow.target } else { id }.slot();
        let Some(being) = state.roster.beings().get(slot) else { return };
        prefetch(being);
        match intent {
            Intent::Movement(MovementIntent::Go(..)) | Intent::Movement(MovementIntent::Halt) => {
                prefetch(&state.crowd.agents()[slot])
            }
            Intent::Animation(AnimationIntent::Play(..))
            | Intent::Animation(AnimationIntent::Rest(_))
            | Intent::Animation(AnimationIntent::Aim(_))
            | Intent::Combat(CombatIntent::Swing(..)) => prefetch(&state.animators[slot]),
            Intent::Combat(CombatIntent::Damage(_))
            | Intent::Animation(AnimationIntent::Cue(..))
            | Intent::Control(ControlIntent::Handle(..))
            | Intent::Ability(AbilityIntent::Land(..)) => {
                prefetch(&state.minds[slot]);
                prefetch(&state.crowd.agents()[slot]);
                prefetch(&state.animators[slot]);
            }
            _ => {}
        }
    }

    fn let_host_judge(&mut self, round: &mut [(Id, Intent)], host: &mut dyn Host) {
        fn blows(round: &mut [(Id, Intent)]) -> impl Iterator<Item = &mut Blow> {
            round.iter_mut().filter_map(|(_, intent)| {
                if let Intent::Combat(CombatIntent::Damage(blow)) = intent { Some(blow) } else { None }
            })
        }
        let judged = &mut self.scratch.blows;
        judged.clear();
        judged.extend(blows(round).map(|blow| blow.clone()));
        if judged.is_empty() {
            return;
        }
        host.damage(judged);
        for (blow, judged) in blows(round).zip(judged.iter()) {
            *blow = Blow { target: blow.target, by: blow.by, ..judged.clone() };
        }
    }

    fn let_host_take_over(&mut self, round: &mut [(Id, Intent)], host: &mut dyn Host) {
        fn landings(round: &mut [(Id, Intent)]) -> impl Iterator<Item = &mut Landing> {
            round.iter_mut().filter_map(|(_, intent)| {
                if let Intent::Ability(AbilityIntent::Land(_, landing)) = intent {
                    Some(landing)
                } else {
                    None
                }
            })
        }
        let asked = &mut self.scratch.landings;
        asked.clear();
        asked.extend(landings(round).map(|landing| landing.clone()));
        if !asked.is_empty() {
            host.abilities(asked);
            for (landing, answered) in landings(round).zip(asked) {
                landing.taken_over = answered.taken_over;
            }
        }
    }

    pub(crate) fn record(&mut self, id: Option<Id>, name: Option<Arc<str>>, kind: EventKind) {
        let event = Event { tick: self.state.clock.tick, id, name, kind };
        self.tell_directors(|directors, npcs| directors.notice(npcs, &event));
        // The host hears of anyone from their own zone.
        if !id.is_some_and(|id| self.state.roster.is_proxy(id)) {
            self.pending.events.push(event);
        }
    }

    pub(crate) fn tell(&mut self, id: Id, kind: EventKind) {
        self.tell_of(Some(id), kind);
    }

    /// As `tell`, for something that may be nobody's doing.
    pub(super) fn tell_of(&mut self, id: Option<Id>, kind: EventKind) {
        self.record(id, id.and_then(|id| self.state.roster.get(id)?.name.clone()), kind);
    }

    pub(super) fn wake(&mut self, id: Id, tick: u64) {
        if self.state.roster.get(id).is_some_and(|being| {
            being.species.is_some() && (being.is_alive() || self.state.minds[id.slot()].is_dying)
        }) {
            self.rouse(id);
            self.state.due[id.slot()] = self.state.due[id.slot()].min(tick);
        }
    }

    /// Lets an NPC act on the live world. Its intents queue behind those being applied.
    pub(super) fn as_me(&mut self, id: Id, arguments: &[(Arc<str>, Value)], act: impl FnOnce(&mut Me<'_>)) {
        self.rouse(id);
        let world = freeze!(self.catalog, self.state);
        let (minds, due, Some(being)) = (&mut self.state.minds, &mut self.state.due, world.roster.get(id))
        else {
            return;
        };
        let (mut runaways, mut shared) = Default::default();
        if let Some(mut me) =
            Me::new(id, &mut minds[id.slot()], &mut due[id.slot()], &world, &mut self.scratch.intents)
        {
            me.arguments = arguments;
            act(&mut me);
            me.make_way_for_state();
            runaways = me.fresh_runaways;
            shared = me.fresh_shared;
        }
        if !being.is_alive() && !minds[id.slot()].is_dying {
            due[id.slot()] = u64::MAX;
        }
        self.state.runaways.add(runaways, self.state.clock);
        self.state.society.write_shared(shared);
    }

    /// As `as_me`, for the engine's own changes of control. Their events must come before whatever follows,
    /// so all that cannot set off a handler is applied at once.
    pub(crate) fn as_me_now(&mut self, id: Id, act: impl FnOnce(&mut Me<'_>)) {
        let queued = self.scratch.intents.len();
        self.as_me(id, &[], act);
        let own: SmallVec<[_; 8]> = self.scratch.intents.drain(queued..).collect();
        for (id, intent) in own {
            if intent.sets_off_handlers() || matches!(intent, Intent::Control(ControlIntent::Remove)) {
                self.scratch.intents.push((id, intent));
            } else {
                self.apply(id, intent);
            }
        }
    }

    pub(crate) fn call_handler(&mut self, id: Id, handler: usize, arguments: &[(Arc<str>, Value)]) {
        self.as_me(id, arguments, |me| {
            (me.species.handlers[handler])(me).unwrap_or_else(|error| me.fault(error))
        });
    }

    /// Calls a stock handler, if the NPC's kind has one. `arguments` is only run if it has.
    pub(super) fn handle(&mut self, id: Id, name: &str, arguments: impl FnOnce() -> Vec<(Arc<str>, Value)>) {
        let Some(handler) =
            self.frozen().apparent_species_of(id).and_then(|species| species.own_handler(name))
        else {
            return;
        };
        let arguments = arguments();
        if !self.forward_if_proxy(id, || RemoteAction::Handle(id, name.into(), arguments.clone())) {
            self.call_handler(id, handler, &arguments);
        }
    }

    /// Removes someone, unless they have already gone.
    pub(crate) fn take_out(&mut self, id: Id, reason: &str) {
        if !self.forward_if_proxy(id, || RemoteAction::Remove(id, reason.into())) {
            self.erase(id, reason);
        }
    }

    /// The same, and for a proxy only in this zone.
    pub(crate) fn erase(&mut self, id: Id, reason: &str) {
        if self.state.roster.get(id).is_none() {
            return;
        }
        self.as_me_now(id, |me| {
            me.hand_over(Layer::Dead, StopReason::Removed, reason);
            me.keep_threats(|_, _| false);
        });
        self.bind(id, Bond::Free);
        self.dismiss_minions(id, "its master left");
        self.tell(id, EventKind::Removed { reason: intern(reason) });
        self.directors.vacate_point(id, self.state.clock);
        self.leave_squad(id);
        self.strike_off_summoned(id);
        self.state.society.set_group(id, "");
        let state = &mut *self.state;
        if !state.roster.beings()[id.slot()].is_alive() {
            state.corpses.retain(|&corpse| corpse != id);
        }
        state.animators[id.slot()] = Default::default();
        let mind = std::mem::take(&mut state.minds[id.slot()]);
        if let Some(species) = state.roster.beings()[id.slot()].species {
            self.scratch.spare_minds.keep(species, mind);
        }
        state.due[id.slot()] = u64::MAX;
        state.crowd.remove(id.slot());
        state.roster.remove(id);
    }
}
