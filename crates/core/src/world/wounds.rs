//! Blows landing, and death.

use denizen_nav::math::flat;
use glam::Vec3;

use super::World;
use super::roster::Life;
use crate::brain::control::Layer;
use crate::brain::task::StopReason;
use crate::combat::Blow;
use crate::combat::blow::Wound;
use crate::event::EventKind;
use crate::movement::turning::Facing;
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::stock::conditions::{DAMAGED, HEAVY_DAMAGE};
use crate::value::{Id, Value};

/// A blow of this much is heavy, and one that takes health this far below zero tears the body apart.
const HEAVY: f32 = 20.0;
const GIBBING: f32 = 30.0;
/// How far, and for how many seconds, a corpse is smelt.
const CARRION: (f32, f32) = (9.75, 30.0);
/// The blood of an actor.
const RED: [u8; 3] = [170, 0, 0];

impl World {
    pub(super) fn land(&mut self, blow: Blow) {
        let Blow { target, by, group, .. } = blow;
        // A host's rules may take a blow below zero, which is no fault.
        if let Err(error) = (Blow { amount: blow.amount.abs(), ..blow.clone() }).check() {
            return self.tell(target, EventKind::Fault { error });
        }
        let frozen = self.frozen();
        let (Some(agent), species) = (frozen.living(target), frozen.species_of(target)) else { return };
        let amount =
            (blow.amount * species.map_or(1.0, |species| species.vulnerability(&blow))).min(f32::MAX);
        if amount <= 0.0 {
            return;
        }
        let source = by
            .and_then(|by| frozen.someone(by))
            .map(|by| Vec3::from(by.position()))
            .or(blow.position.map(Vec3::from));
        let direction =
            source.map_or(Vec3::ZERO, |source| (agent.position() - source).with_y(0.0).normalize_or_zero());
        let colour = species.map_or(Some(RED), |species| species.traits.blood);
        // The victim's own blood if it has described that, and otherwise as its attacker's kind shows it.
        let painter =
            species.filter(|species| species.has_effect("blood")).or_else(|| frozen.species_of(by?));
        let blood = blow.position.zip(colour).map(|(at, colour)| match painter {
            Some(species) => species.effect("blood", at.into(), -direction, Some(colour)),
            None => EventKind::Effect {
                effect: "blood".into(),
                particles: None,
                position: at,
                direction: (-direction).into(),
                colour: Some(colour),
            },
        });
        let being = &mut self.state.roster.beings_mut()[target.slot()];
        let (left, is_npc) = (being.health - amount, being.species.is_some());
        being.health = left.max(0.0);
        self.state.minds[target.slot()].wound = Wound { group, direction: flat(direction) };
        let Blow { damage_type, push, punch, .. } = blow;
        let kind = damage_type.clone().map_or(Value::Nothing, Value::Text);
        self.tell(
            target,
            EventKind::Damaged { amount, health: left.max(0.0), by, damage_type, group, push, punch },
        );
        blood.into_iter().for_each(|blood| self.tell(target, blood));
        // A shove that is mostly downwards would only make a standing body hop.
        if is_npc && (push[1] > 0.0 || flat(push.into()).length() > 0.1) {
            self.state.crowd.knock(target.slot(), Vec3::from(push).with_y(push[1].max(0.0)));
        }
        self.handle(target, "damaged", || {
            vec![
                ("amount".into(), amount.into()),
                ("by".into(), by.map_or(Value::Nothing, Value::Id)),
                ("type".into(), kind),
                ("group".into(), group.name().into()),
            ]
        });
        if left <= 0.0 {
            return self.kill(target, by, left < -GIBBING);
        }
        self.as_me_now(target, |me| {
            me.mind.latched |= DAMAGED | if amount >= HEAVY { HEAVY_DAMAGE } else { 0 };
            me.mind.interest = source.or(me.mind.interest);
            me.wake_at(me.tick());
            me.cry("pain");
            by.into_iter().for_each(|by| me.feel_blow(by));
        });
    }

    pub(super) fn mend(&mut self, id: Id, amount: f32, by: Option<Id>) {
        let Some(being) = self
            .state
            .roster
            .get(id)
            .filter(|being| being.is_alive() && being.health < being.full_health && amount > 0.0)
        else {
            return;
        };
        let (health, before) = ((being.health + amount).min(being.full_health), being.health);
        self.state.roster.beings_mut()[id.slot()].health = health;
        self.tell(id, EventKind::Healed { amount: health - before, health, by });
    }

    pub(super) fn kill(&mut self, id: Id, by: Option<Id>, gibbed: bool) {
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        (being.life, being.health, being.facing) = (Life::Dead, 0.0, Facing::Ahead);
        self.tell(id, EventKind::Died { by, gibbed });
        self.as_me_now(id, |me| {
            me.hand_over(Layer::Dead, StopReason::Died, "it died");
            (me.mind.enemy, me.mind.is_dying) = (None, !gibbed && me.species.graph.parts.contains_key("die"));
            me.mind.remembered.clear();
            me.wake_at(me.tick());
        });
        self.leave_squad(id);
        let (state, slot) = (&mut self.state, id.slot());
        state.crowd.set_limp(slot, true, &state.space);
        state.crowd.set_passable(slot, !state.minds[slot].is_dying);
        let scent = if gibbed { StimulusKind::Meat } else { StimulusKind::Carcass };
        state.stimuli.add(
            Stimulus::new(scent, state.crowd.agents()[slot].position().into(), CARRION.0)
                .lasting(CARRION.1)
                .from(id),
            state.clock,
        );
        state.corpses.extend((!gibbed).then_some(id));
        by.into_iter().for_each(|by| self.outrage_witnesses(id, by));
        self.handle(id, "died", || vec![("by".into(), by.map_or(Value::Nothing, Value::Id))]);
        self.vacate_point(id);
    }
}
