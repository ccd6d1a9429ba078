//! Abilities landing, and what a host can ask of casters.

use smallvec::{SmallVec, smallvec};

use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::ability::{AbilityIntent, CompiledAbility, Landing, Summons};
use crate::brain::Progress;
use crate::combat::CombatIntent;
use crate::error::Result;
use crate::event::EventKind;
use crate::roster::Character;
use crate::value::Id;

impl Live<'_> {
    pub fn cast(&mut self, id: Id, ability: &str, target: Option<Id>) -> Result<Progress> {
        let (index, mut progress) = (self.npc(id)?.species.ability(ability)?, Progress::Done);
        self.as_me_now(id, |me| progress = me.begin_cast(index, target));
        Ok(progress)
    }

    pub fn trigger(&mut self, id: Id, ability: &str, target: Option<Id>) -> Result<bool> {
        let (index, mut has_target) = (self.npc(id)?.species.ability(ability)?, false);
        self.as_me_now(id, |me| has_target = me.trigger_ability(index, target));
        Ok(has_target)
    }

    pub fn interrupt(&mut self, id: Id) -> Result<bool> {
        let was_casting = self.npc(id)?.casting().is_some();
        self.as_me_now(id, |me| me.end_cast(Some("it was interrupted")));
        Ok(was_casting)
    }

    pub fn hit_with(&mut self, target: Id, ability: &str, by: Option<Id>) -> Result<()> {
        self.require_both(target, by)?;
        self.feel_ability(target, ability, by);
        Ok(())
    }

    pub(super) fn feel_ability(&mut self, id: Id, ability: &str, by: Option<Id>) {
        self.forward_if_proxy(id, || RemoteAction::HitBy(id, ability.into(), by));
        let (catalog, being) = (self.catalog, self.state.roster.get(id));
        let Some(kind) = being.filter(|being| being.is_alive()).and_then(|being| being.species) else {
            return;
        };
        for (handler, name) in catalog.species(kind).handler_names.iter().enumerate() {
            if name.strip_prefix("hit_by_").is_some_and(|rest| rest == "ability" || rest == ability) {
                self.call_handler(
                    id,
                    handler,
                    &[("ability".into(), ability.into()), ("by".into(), by.into())],
                );
            }
        }
    }

    pub(super) fn land_ability(&mut self, index: usize, landing: Landing) {
        let (catalog, Landing { caster, target, ability: name, taken_over }) = (self.catalog, landing);
        let Some(kind) = self.state.roster.get(caster).and_then(|being| being.species) else { return };
        let ability = &catalog.species(kind).abilities[index];
        self.tell(caster, EventKind::CastLanded { ability: name, target, taken_over });
        if taken_over {
            return;
        }
        if let Some([seconds, _]) = ability.lingers {
            self.lay_on_ground(ability, seconds, caster, target);
        } else {
            for reached in self.reached_by(ability, caster, target) {
                self.affect(
                    ability,
                    caster,
                    self.state.roster.beings()[caster.slot()].factor("strength"),
                    reached,
                );
            }
        }
        for (kind, count, lifetime) in &ability.summons {
            let mut summons = Summons { lifetime: *lifetime, ..Summons::of(kind).count(*count) };
            summons.manner.is_free = self.frozen().living(caster).is_none();
            self.summon(caster, &summons);
        }
        if let Some(handler) = ability.handler {
            self.call_handler(caster, handler, &[("target".into(), target.into())]);
        }
    }

    /// What an ability does to one whom it reaches. Its caster may have left the world.
    pub(super) fn affect(&mut self, ability: &CompiledAbility, caster: Id, strength: f32, reached: Id) {
        let by = self.state.roster.get(caster).map(|_| caster);
        if let Some(blow) = ability.blow(by, strength, reached) {
            self.scratch.intents.push((caster, CombatIntent::Damage(blow).into()));
        }
        self.restore_health(reached, ability.healing, by);
        // They queue behind the blow, or it would break them.
        for aura in &ability.auras {
            self.scratch.intents.push((caster, AbilityIntent::Aura(reached, aura.clone()).into()));
        }
        if ability.threat != 0.0 || ability.taunt.is_some() {
            self.provoke(reached, caster, ability.threat, ability.taunt);
        }
        self.feel_ability(reached, &ability.name, by);
    }

    fn reached_by(&mut self, ability: &CompiledAbility, caster: Id, target: Id) -> SmallVec<[Id; 8]> {
        // One who bursts as it dies still reaches those round it.
        let is_centre =
            |other: &Character<'_>| other.is_alive() || (target == caster && ability.radius > 0.0);
        let Some(centre) = self.frozen().character(target).filter(is_centre).map(Character::feet) else {
            return SmallVec::new();
        };
        if ability.radius == 0.0 {
            return smallvec![target];
        }
        let (near, world) = (self.bodies_near(centre, ability.radius), self.frozen());
        let view = world.seen_by(caster, &self.state.minds[caster.slot()]);
        let target = world.character_at(target.slot());
        let is_reached = |&id: &Id| {
            ability.spreads_to(
                view,
                target,
                world.character_at(id.slot()),
                self.state.fights.is_engaged(caster, id),
            )
        };
        near.iter().map(|body| body.0).filter(is_reached).collect()
    }
}
