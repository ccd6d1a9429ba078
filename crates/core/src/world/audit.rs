//! Refuses a state that was read back and would make a world panic or hang, however it came to be so.
//!
//! It is checked against its legend before it is carried, and what depends on the project is checked after that,
//! before anything happens. The numbers that carrying looks up by name need no check.

use denizen_nav::crowd::Footing;

use super::roster::Life;
use super::{Intent, State, World};
use crate::animation::animator::Playing;
use crate::kind::species::Species;
use crate::save::audit::{Audit, MOST_COUNTED, MOST_TICKS, Modest, Scope, each, require};
use crate::save::legend::Legend;
use crate::spawn::table::Tables;
use crate::value::Id;

impl State {
    fn scope(&self) -> Scope<'_> {
        Scope { clock: self.clock, roster: &self.roster, entities: self.circuit.instances.len() }
    }

    pub(super) fn audit(&self, legend: &Legend) -> Audit {
        let (scope, slots) = (self.scope(), self.roster.beings().len());
        require(self.clock.tick < MOST_TICKS, "the tick is out of range")?;
        require((1..=1000).contains(&self.clock.rate), "the tick rate is out of range")?;
        require(self.orders_given.max(self.launched) < MOST_COUNTED, "a count is out of range")?;
        require(
            [self.minds.len(), self.due.len(), self.animators.len(), self.crowd.agents().len()] == [slots; 4],
            "the lists of NPCs and actors differ in length",
        )?;
        require(scope.entities == legend.entities.len(), "the lists of entities differ in length")?;
        self.roster.audit()?;
        self.crowd.audit(self.clock.tick)?;
        each("slot", 0..slots, |slot| self.audit_slot(slot, legend))?;
        self.register.audit(legend.fitted.len())?;
        self.fixture_numbers.audit(self.register.count())?;
        self.space.audit(self.register.count())?;
        self.stimuli.audit().and(self.casualties.audit())?;
        self.society.audit(scope)?;
        each("projectile", &self.flights, |flight| flight.audit(scope))?;
        self.dormitory.audit(slots)?;
        self.spawning.audit(&legend.spawns, scope)?;
        self.circuit.audit(scope)
    }

    fn audit_slot(&self, slot: usize, legend: &Legend) -> Audit {
        let (being, agent) = (&self.roster.beings()[slot], &self.crowd.agents()[slot]);
        let is_vacant = *agent.footing() == Footing::Vacant;
        require(
            (being.life == Life::Gone) == is_vacant,
            "the roster and the bodies disagree on who is there",
        )?;
        match being.species {
            _ if is_vacant => {}
            Some(kind) => require(legend.kinds.contains_key(&kind), "an NPC's kind has no name")?,
            None => require(agent.is_inert(), "an actor has an NPC's body")?,
        }
        self.minds[slot].audit(self.scope())
    }
}

impl World {
    /// Of one whose state has passed its audit and been renumbered.
    pub(super) fn audit_carried(&self) -> Audit {
        let (state, frozen) = (&self.state, self.frozen());
        each("slot", state.roster.beings().iter().zip(&state.animators), |(being, animator)| {
            frozen.species_of(being.id).map_or(Ok(()), |species| animator.audit(species, state.clock))
        })?;
        each("intent", &self.scratch.intents, |(id, intent)| self.audit_intent(*id, intent))?;
        state.spawning.ledger.audit(Tables([&self.blueprint.spawns, &state.spawning.added]))
    }

    /// Checks what is asked of someone's kind. Nothing is asked of one who has gone.
    fn audit_for(&self, id: Id, check: impl FnOnce(&Species) -> Audit) -> Audit {
        self.state.scope().issued([id])?;
        match self.frozen().species_of(id) {
            Some(species) => check(species),
            None => require(self.state.roster.get(id).is_none(), "an actor is to do what only an NPC can"),
        }
    }

    fn audit_intent(&self, id: Id, intent: &Intent) -> Audit {
        let scope = self.state.scope();
        let has = |id: Id, test: &dyn Fn(&Species) -> bool| {
            self.audit_for(id, |species| require(test(species), "a kind is to use a part that it lacks"))
        };
        let plays = |playing: &Playing| self.audit_for(id, |species| playing.audit(species, scope.clock));
        let in_range = |holds: bool| require(holds, "a number is out of range");
        scope.issued([id])?;
        match intent {
            Intent::Handle(handler, _) => has(id, &|species| *handler < species.handlers.len()),
            Intent::BodyGroup(group, _) => has(id, &|species| *group < species.rig.body_groups.len()),
            Intent::Cue(clip, cue) => has(id, &|species| {
                species
                    .rig
                    .clips
                    .get(usize::from(*clip))
                    .is_some_and(|clip| usize::from(*cue) < clip.cues.len())
            }),
            Intent::Land(spell, landing) => has(landing.caster, &|species| *spell < species.spells.len()),
            Intent::Play(_, playing) => plays(playing),
            Intent::Swing(playing, stretch) => plays(playing).and(in_range(stretch.is_modest())),
            Intent::Shoot(aiming) => aiming.audit(&self.blueprint.species),
            Intent::Order(whom, _, order) => {
                order.audit().and(self.audit_for(*whom, |species| order.fits(species)))
            }
            Intent::Go(goal, limits) => goal.audit().and(limits.audit()),
            Intent::Face(facing) => facing.audit(),
            Intent::Emit(stimulus) => stimulus.audit(),
            Intent::Share(enemy) => enemy.audit(scope),
            Intent::Aura(_, aura) => aura.audit(),
            Intent::Knock(_, vector) | Intent::Teleport(vector) => in_range(vector.is_modest()),
            Intent::Aim(point) => in_range(point.is_modest()),
            Intent::CallForHelp(_, number) | Intent::Visibility(number) => in_range(number.is_modest()),
            Intent::Stat(_, number) => in_range(number.is_finite()),
            Intent::Summon { count, .. } => in_range(*count as f32 <= crate::ability::MOST_SUMMONED),
            // These are checked as they are applied, or hold nothing that can do harm.
            Intent::Halt
            | Intent::Damage(_)
            | Intent::Request(_)
            | Intent::Tell(_)
            | Intent::Remove
            | Intent::Rest(_)
            | Intent::Heal(..)
            | Intent::Settle
            | Intent::Claim(..)
            | Intent::Release(_)
            | Intent::Take(_)
            | Intent::Speak { .. }
            | Intent::Engage { .. }
            | Intent::Disengage(_)
            | Intent::Fighting(_)
            | Intent::Evade(_)
            | Intent::LeaveScene
            | Intent::Awaken(_)
            | Intent::Unnoticed(_)
            | Intent::Dispel(..)
            | Intent::Lead(_)
            | Intent::FormUp(_)
            | Intent::Passed(_)
            | Intent::Send(_)
            | Intent::Opinionated => Ok(()),
        }
    }
}
