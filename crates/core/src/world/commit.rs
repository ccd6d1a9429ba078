//! The serial commit: intents and handlers, applied to the live world in a fixed order.

use std::sync::Arc;

use denizen_nav::prefetch;

use super::World;
use super::frozen::freeze;
use super::host::Host;
use super::intent::Intent;
use super::traces::Trace;
use crate::brain::control::Layer;
use crate::brain::me::Me;
use crate::brain::task::StopReason;
use crate::combat::Blow;
use crate::error::{Error, ErrorKind};
use crate::event::{Event, EventKind};
use crate::movement::turning::Facing;
use crate::value::{Id, Value};

/// What handlers intend is applied in a further round. Blows and calls are dropped after this many.
const MOST_ROUNDS: usize = 16;
/// And once the rounds have held this many intents for each in the first, and this many besides.
const INTENTS_EACH: usize = 16;
const INTENTS_BESIDES: usize = 10_000;

impl World {
    pub(super) fn commit(&mut self, mut host: Option<&mut (dyn Host + '_)>) {
        let mut allowance = self.scratch.intents.len() * INTENTS_EACH + INTENTS_BESIDES;
        let mut round = std::mem::take(&mut self.scratch.round);
        for number in 0.. {
            std::mem::swap(&mut round, &mut self.scratch.intents);
            let Some(&(first, _)) = round.first() else { break };
            allowance = allowance.saturating_sub(round.len());
            self.scratch.most_intents = self.scratch.most_intents.max(round.len());
            let sets_off_handlers = Intent::sets_off_handlers;
            if (number >= MOST_ROUNDS || allowance == 0)
                && round.iter().any(|(_, intent)| sets_off_handlers(intent))
            {
                round.retain(|(_, intent)| !sets_off_handlers(intent));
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
            intents.as_slice().get(AHEAD).into_iter().for_each(|(id, intent)| self.read_ahead(*id, intent));
            let trace = matches!(intent, Intent::Shoot(_) | Intent::Swing(..)).then(|| met.next()).flatten();
            match (&intent, trace) {
                (_, Some(Trace { shot: Some(shot), contacts, .. })) => self.shoot(id, *shot, contacts),
                (&Intent::Swing(playing, stretch), Some(trace)) => {
                    self.swing(id, playing, stretch, &trace.contacts)
                }
                _ => self.apply(id, intent),
            }
        }
        self.scratch.traces = traces;
    }

    fn read_ahead(&self, id: Id, intent: &Intent) {
        let (state, slot) =
            (&self.state, if let Intent::Damage(blow) = intent { blow.target } else { id }.slot());
        let Some(being) = state.roster.beings().get(slot) else { return };
        prefetch(being);
        match intent {
            Intent::Go(..) | Intent::Halt => prefetch(&state.crowd.agents()[slot]),
            Intent::Play(..) | Intent::Rest(_) | Intent::Aim(_) | Intent::Swing(..) => {
                prefetch(&state.animators[slot])
            }
            Intent::Damage(_) | Intent::Cue(..) | Intent::Handle(..) | Intent::Land(..) => {
                prefetch(&state.minds[slot]);
                prefetch(&state.crowd.agents()[slot]);
                prefetch(&state.animators[slot]);
            }
            _ => {}
        }
    }

    fn let_host_judge(&mut self, round: &mut [(Id, Intent)], host: &mut dyn Host) {
        let blow_of = |(_, intent): &(Id, Intent)| {
            if let Intent::Damage(blow) = intent { Some(blow.clone()) } else { None }
        };
        let judged = &mut self.scratch.blows;
        judged.clear();
        judged.extend(round.iter().filter_map(blow_of));
        if judged.is_empty() {
            return;
        }
        host.damage(judged);
        let blows = round
            .iter_mut()
            .filter_map(|(_, intent)| if let Intent::Damage(blow) = intent { Some(blow) } else { None });
        blows
            .zip(judged.iter())
            .for_each(|(blow, judged)| *blow = Blow { target: blow.target, by: blow.by, ..judged.clone() });
    }

    fn let_host_take_over(&mut self, round: &mut [(Id, Intent)], host: &mut dyn Host) {
        fn landings(round: &mut [(Id, Intent)]) -> impl Iterator<Item = &mut crate::ability::Landing> {
            round.iter_mut().filter_map(|(_, intent)| {
                if let Intent::Land(_, landing) = intent { Some(landing) } else { None }
            })
        }
        let asked = &mut self.scratch.landings;
        asked.clear();
        asked.extend(landings(round).map(|landing| landing.clone()));
        if !asked.is_empty() {
            host.abilities(asked);
            landings(round)
                .zip(asked)
                .for_each(|(landing, answered)| landing.taken_over = answered.taken_over);
        }
    }

    /// Shots and swings are applied only in a round, which traces them first.
    pub(super) fn apply(&mut self, id: Id, intent: Intent) {
        let state = &mut self.state;
        let (slot, is_alive) = (id.slot(), state.roster.get(id).is_some_and(|being| being.is_alive()));
        match intent {
            Intent::Go(goal, limits) if is_alive => {
                state.crowd.go(slot, goal, limits);
                let facing = &mut state.roster.beings_mut()[slot].facing;
                *facing = if matches!(facing, Facing::Direction(_)) { Facing::Ahead } else { *facing };
            }
            Intent::Halt if is_alive => state.crowd.stop(slot),
            Intent::Face(facing) if is_alive => state.roster.beings_mut()[slot].facing = facing,
            Intent::Damage(blow) => self.land(blow),
            Intent::Knock(target, velocity) if state.roster.get(target).is_some() => {
                state.crowd.knock(target.slot(), velocity);
                self.rouse(target);
            }
            Intent::Handle(handler, arguments) => self.call_handler(id, handler, &arguments),
            Intent::Request(request) => self.pending.requests.push(request),
            Intent::Tell(event) => self.tell(id, event),
            Intent::Remove => self.take_out(id, "it removed itself"),

            Intent::Cue(clip, cue) => self.cue(id, clip, cue),

            Intent::Heal(target, amount, by) => self.mend(target, amount, by),
            Intent::Disengage(foe) => self.disengage(id, foe),
            Intent::Land(spell, landing) => self.land_ability(spell, landing),
            Intent::Aura(target, aura) => self.bestow(target, aura, Some(id)),
            Intent::Dispel(target, name) => {
                self.shed_auras(target, "it was removed", |borne| borne.aura.name == name)
            }
            Intent::Summon { kind, count, lifetime } => self.summon(id, &kind, count, lifetime),
            Intent::Order(target, layer, assignment) if state.roster.get(target).is_some() => {
                _ = self.assign(target, layer, assignment)
            }
            Intent::Emit(stimulus) => state.stimuli.add(stimulus, state.clock),
            Intent::Opinionated => state.society.has_opinions = true,
            Intent::Release(claim) => state.society.release(id, &claim),
            Intent::Send(words) => self.send_for(id, *words),
            _ if state.roster.get(id).is_none() => {}
            Intent::Play(part, playing) => state.animators[slot].play(part, playing),
            Intent::Rest(part) => state.animators[slot].rest(part),
            Intent::Aim(point) => state.animators[slot].aim = point,
            Intent::BodyGroup(group, choice) => state.animators[slot].body_groups[group] = choice,
            Intent::Visibility(visibility) => state.roster.beings_mut()[slot].visibility = visibility,
            Intent::Settle if !is_alive => state.crowd.set_passable(slot, true),
            Intent::Share(enemy) => {
                let squad =
                    state.roster.beings()[slot].squad.and_then(|squad| state.society.squads.get_mut(&squad));
                squad.into_iter().for_each(|squad| squad.sighting = Some(enemy));
            }
            // It may have died, or thought better of it, since it asked.
            Intent::Claim(claim, slots) if state.minds[slot].claims.contains(&claim) => {
                state.society.grant(id, claim, slots)
            }
            Intent::Passed(corner) => self.pass_corner(id, corner),
            Intent::Take(number) if is_alive => self.take_item(id, number),
            Intent::Speak { line, seconds, is_urgent, is_yell } => {
                _ = self.speak(id, line, seconds, is_urgent, is_yell)
            }
            Intent::Fighting(has_begun) if is_alive => self.announce_fight(id, has_begun),
            Intent::Engage { foe, is_shared } => self.engage(id, foe, is_shared),
            Intent::CallForHelp(foe, radius) => self.call_for_help(id, foe, radius),
            Intent::Evade(has_begun) => self.evade(id, has_begun),
            Intent::LeaveScene => self.leave_scene(id),
            Intent::Awaken(mate) => self.as_me(mate, &[], |me| me.awaken("its squad woke")),
            Intent::Unnoticed(is) => state.roster.beings_mut()[slot].is_unnoticed = is,
            Intent::Teleport(to) => self.relocate(id, to),
            Intent::Stat(stat, value) => self.change_sheet(id, |sheet| sheet.set_base(stat, value)),
            // The leader may have left since.
            Intent::Lead(leader) => _ = self.set_leader(id, leader),
            Intent::FormUp(formation) => _ = self.set_formation(id, formation),
            _ => {}
        }
    }

    pub(super) fn record(&mut self, id: Option<Id>, name: Option<Arc<str>>, kind: EventKind) {
        let event = Event { tick: self.state.clock.tick, id, name, kind };
        self.notice(&event);
        self.pending.events.push(event);
    }

    pub(super) fn tell(&mut self, id: Id, kind: EventKind) {
        self.record(Some(id), self.state.roster.get(id).and_then(|being| being.name.clone()), kind);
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
        let world = freeze!(self);
        let (minds, due, Some(being)) = (&mut self.state.minds, &mut self.state.due, world.roster.get(id))
        else {
            return;
        };
        let mut runaways = Default::default();
        if let Some(mut me) =
            Me::new(id, &mut minds[id.slot()], &mut due[id.slot()], &world, &mut self.scratch.intents)
        {
            me.arguments = arguments;
            act(&mut me);
            me.make_way_for_state();
            runaways = me.fresh_runaways;
        }
        if !being.is_alive() && !minds[id.slot()].is_dying {
            due[id.slot()] = u64::MAX;
        }
        self.state.runaways.add(runaways, self.state.clock);
    }

    /// As `as_me`, for the engine's own changes of control. Their events must come before whatever follows,
    /// so all that cannot set off a handler is applied at once.
    pub(super) fn as_me_now(&mut self, id: Id, act: impl FnOnce(&mut Me<'_>)) {
        let queued = self.scratch.intents.len();
        self.as_me(id, &[], act);
        for (id, intent) in self.scratch.intents.split_off(queued) {
            if intent.sets_off_handlers() || matches!(intent, Intent::Remove) {
                self.scratch.intents.push((id, intent));
            } else {
                self.apply(id, intent);
            }
        }
    }

    pub(super) fn call_handler(&mut self, id: Id, handler: usize, arguments: &[(Arc<str>, Value)]) {
        self.as_me(id, arguments, |me| {
            (me.species.handlers[handler])(me).unwrap_or_else(|error| me.fault(error))
        });
    }

    /// Calls a stock handler, if the NPC's kind has one. `arguments` is only run if it has.
    pub(super) fn handle(&mut self, id: Id, name: &str, arguments: impl FnOnce() -> Vec<(Arc<str>, Value)>) {
        if let Some(handler) = self.frozen().species_of(id).and_then(|species| species.own_handler(name)) {
            self.call_handler(id, handler, &arguments());
        }
    }

    /// Removes someone, unless they have already gone.
    pub(super) fn take_out(&mut self, id: Id, reason: &str) {
        if self.state.roster.get(id).is_none() {
            return;
        }
        self.as_me_now(id, |me| {
            me.hand_over(Layer::Dead, StopReason::Removed, reason);
            me.keep_grudges(|_, _| false);
        });
        self.rebind(id, |ties| (ties.leader, ties.formation) = (None, None));
        self.dismiss_minions(id, "its master left");
        self.tell(id, EventKind::Removed { reason: reason.into() });
        self.vacate_point(id);
        self.leave_squad(id);
        let state = &mut self.state;
        if !state.roster.beings()[id.slot()].is_alive() {
            state.corpses.retain(|&corpse| corpse != id);
        }
        state.animators[id.slot()] = Default::default();
        (state.minds[id.slot()], state.due[id.slot()]) = (Default::default(), u64::MAX);
        state.crowd.remove(id.slot());
        state.roster.remove(id);
    }
}
