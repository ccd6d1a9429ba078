//! Abilities landing, and what a host can ask of casters.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use smallvec::{SmallVec, smallvec};

use super::live::Live;
use super::view::PopulationView;
use crate::ability::{Ability, AbilityIntent, Aim, Landing};
use crate::brain::{Intent, Progress};
use crate::combat::{Blow, CombatIntent};
use crate::error::Result;
use crate::event::EventKind;
use crate::faction::Relationship;
use crate::value::Id;

impl Live<'_> {
    pub fn cast(&mut self, id: Id, ability: &str, target: Option<Id>) -> Result<Progress> {
        let (spell, mut progress) = (self.npc(id)?.species.spell(ability)?, Progress::Done);
        self.as_me_now(id, |me| progress = me.begin_cast(spell, target));
        Ok(progress)
    }

    pub fn trigger(&mut self, id: Id, ability: &str, target: Option<Id>) -> Result<bool> {
        let (spell, mut has_target) = (self.npc(id)?.species.spell(ability)?, false);
        self.as_me_now(id, |me| has_target = me.trigger_spell(spell, target));
        Ok(has_target)
    }

    pub fn interrupt(&mut self, id: Id) -> Result<bool> {
        let was_casting = self.npc(id)?.casting().is_some();
        self.as_me_now(id, |me| me.end_cast(Some("it was interrupted")));
        Ok(was_casting)
    }

    pub(super) fn land_ability(&mut self, spell: usize, landing: Landing) {
        let (catalog, Landing { caster, target, ability: name, taken_over }) = (self.catalog, landing);
        let Some(kind) = self.state.roster.get(caster).and_then(|being| being.species) else { return };
        let known = &catalog.species(kind).spells[spell];
        self.tell(caster, EventKind::CastLanded { ability: name, target, taken_over });
        if taken_over {
            return;
        }
        let (ability, by) = (&known.ability, Some(caster));
        for reached in self.reached_by(ability, caster, target) {
            let amount = ability.damage * self.state.roster.beings()[caster.slot()].factor("strength");
            let blow = Blow { by, damage_type: ability.damage_type.clone(), ..Blow::new(reached, amount) };
            self.scratch
                .intents
                .extend((amount > 0.0).then_some((caster, Intent::Combat(CombatIntent::Damage(blow)))));
            self.mend(reached, ability.healing, by);
            // They queue behind the blow, or it would break them.
            self.scratch.intents.extend(
                ability
                    .auras
                    .iter()
                    .map(|aura| (caster, Intent::Ability(AbilityIntent::Aura(reached, Arc::clone(aura))))),
            );
            if ability.threat != 0.0 || ability.taunt.is_some() {
                self.as_me_now(reached, |me| {
                    ability.taunt.into_iter().for_each(|seconds| me.be_taunted(caster, seconds));
                    me.raise_threat(caster, ability.threat, false);
                });
            }
        }
        ability
            .summons
            .iter()
            .for_each(|(kind, count, lifetime)| self.summon(caster, kind, *count, *lifetime));
        known
            .then
            .into_iter()
            .for_each(|handler| self.call_handler(caster, handler, &[("target".into(), target.into())]));
    }

    fn reached_by(&mut self, ability: &Ability, caster: Id, target: Id) -> SmallVec<[Id; 8]> {
        let Some(&centre) =
            self.frozen().living(target).map(|agent| [agent.position(), agent.centre()]).as_ref()
        else {
            return SmallVec::new();
        };
        if ability.radius == 0.0 {
            return smallvec![target];
        }
        let near = self.bodies_near(centre[0], ability.radius);
        let (frozen, mind) = (self.frozen(), &self.state.minds[caster.slot()]);
        let is_kindly = ability.aim == Aim::Friend || ability.healing > 0.0;
        let suits = |id: Id| match id == caster || frozen.seen_by(caster, mind).is_friend(id) {
            is_friend if is_kindly || is_friend => is_friend == is_kindly,
            _ => {
                id == target
                    || frozen.seen_by(caster, mind).feeling(id) >= Relationship::Fear
                    || frozen.society.fights.contains(&(id, caster))
            }
        };
        let is_reached = |id: Id| {
            let other = frozen.at_slot(id.slot());
            other.agent.position().distance(centre[0]) <= ability.radius
                && other.being.phases & frozen.at_slot(caster.slot()).being.phases != 0
                && frozen.space.is_clear(centre[1], other.agent.centre(), Probe::Body)
        };
        near.iter().map(|body| body.0).filter(|&id| suits(id) && is_reached(id)).collect()
    }
}
