//! An NPC's abilities, auras and stats.

use std::sync::Arc;

use super::Me;
use crate::ability::{AbilityIntent, CastStep, Caster, Landing, Summons};
use crate::animation::{AnimationIntent, Part, Playing};
use crate::brain::task::Progress;
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::intern::intern;
use crate::movement::MovementIntent;
use crate::roster::{Aura, Facing, check_stat, check_stat_value};
use crate::value::Id;

impl Me<'_> {
    /// Begins a cast, on the ability's own choice of target if none is given. Its brain waits until that ends.
    ///
    /// While it is stunned, held or casting something else, the cast waits its turn, until the fight is over.
    /// The answer is `Done` if it was instant, and `Failed` if it cannot be cast.
    pub fn cast(&mut self, ability: &str, target: Option<Id>) -> Result<Progress> {
        let index = self.species.ability(ability)?;
        let is_busy = self.mind.layer == Layer::Held || self.casting().is_some_and(|other| other != ability);
        if !is_busy || !self.mind.cooldowns.is_ready(ability, self.world.clock) {
            return Ok(self.begin_cast(index, target));
        }
        let mut rare = self.mind.rare.edit();
        match rare.waiting_casts.iter_mut().find(|waiting| *waiting.0 == *ability) {
            Some(waiting) => waiting.1 = target,
            None => rare.waiting_casts.push((self.species.abilities[index].name.clone(), target)),
        }
        Ok(Progress::Running)
    }

    /// Begins the casts whose turn has come.
    #[inline]
    pub(crate) fn take_turns_to_cast(&mut self) {
        while !self.mind.rare.waiting_casts.is_empty()
            && self.mind.abilities.cast.is_none()
            && self.mind.layer < Layer::Held
        {
            let (ability, target) = self.mind.rare.edit().waiting_casts.remove(0);
            // An edit may have taken the ability away.
            let Ok(index) = self.species.ability(&ability) else { continue };
            match self.check_cast(index, target) {
                Ok(_) => _ = self.begin_cast(index, target),
                Err(why) => self.tell(EventKind::CastFailed { ability, reason: why.into() }),
            }
        }
    }

    /// Lands an ability at once, whatever its range, cost and cooldown. Says whether it had a target.
    pub fn trigger(&mut self, ability: &str, target: Option<Id>) -> Result<bool> {
        Ok(self.trigger_ability(self.species.ability(ability)?, target))
    }

    /// The ability that it is casting.
    pub fn casting(&self) -> Option<&str> {
        self.mind.abilities.cast.as_ref().map(|cast| &*self.species.abilities[cast.ability].name)
    }

    /// Gives someone an aura.
    pub fn apply_aura(&mut self, target: Id, aura: Aura) -> Result<()> {
        aura.check(&self.world.catalog.stats)?;
        self.intend(AbilityIntent::Aura(target, Arc::new(aura)));
        Ok(())
    }

    /// Takes an aura off someone.
    pub fn remove_aura(&mut self, target: Id, name: &str) {
        self.intend(AbilityIntent::Dispel(target, name.into()));
    }

    /// Changes one of its stats for good. An aura is the way to change one until it evades.
    pub fn set_stat(&mut self, name: &str, value: f32) -> Result<()> {
        self.intend(AbilityIntent::Stat(
            check_stat(name, &self.world.catalog.stats)?,
            check_stat_value(name, value)?,
        ));
        Ok(())
    }

    /// Brings minions, for `lifetime` seconds if that is given.
    pub fn summon(&mut self, kind: &str, count: u32, lifetime: Option<f32>) -> Result<()> {
        self.summon_with(Summons { lifetime, ..Summons::of(kind).count(count) })
    }

    /// Brings NPCs later in the tick. Its handler `summons_arrived` is then told who came.
    /// Those whom it brings as it dies are no minions, and outlive it.
    pub fn summon_with(&mut self, mut summons: Summons) -> Result<()> {
        summons.manner.is_free |= !self.body().is_alive();
        let (catalog, manner) = (self.world.catalog, &summons.manner);
        let species = catalog.species(catalog.species_named(&summons.kind)?);
        summons.check()?;
        if let Some(name) = &manner.faction {
            catalog.factions.id(name)?;
        }
        if let Some(name) = &manner.listed_in {
            self.species.variable(name)?;
        }
        for (name, value) in &manner.variables {
            species.variable(name)?;
            value.clone().checked(name)?;
        }
        self.intend(AbilityIntent::from(summons));
        Ok(())
    }

    fn caster(&self) -> Caster<'_> {
        Caster {
            world: self.world,
            me: self.body().character(),
            abilities: &self.species.abilities,
            cast: self.mind.abilities.cast.as_deref(),
            cooldowns: &self.mind.cooldowns,
            variables: &self.mind.variables,
            enemy: self.enemy(),
            layer: self.mind.layer,
        }
    }

    /// Its squad mates and its leader, who are looked up only if they are wanted.
    fn allies(&self) -> impl Iterator<Item = Id> {
        std::iter::once_with(|| self.squad_mates().chain(self.leader())).flatten()
    }

    pub(crate) fn trigger_ability(&mut self, index: usize, target: Option<Id>) -> bool {
        let Some(target) = target.or_else(|| self.caster().usual_target(index, self.allies())) else {
            return false;
        };
        let ability = self.species.abilities[index].name.clone();
        self.intend(AbilityIntent::Land(
            index,
            Landing { caster: self.id, target, ability, taken_over: false },
        ));
        true
    }

    /// The target, or why it cannot be cast now.
    pub(crate) fn check_cast(&self, index: usize, target: Option<Id>) -> Result<Id, &'static str> {
        self.caster().check(index, target, self.allies()).map(|target| target.id)
    }

    pub(crate) fn meets_needs_of(&mut self, ability: usize) -> bool {
        self.species.ability_needs[ability].as_ref().is_none_or(|needs| needs.holds(self))
    }

    /// The first that it could cast now, in an order that is shuffled for each fight.
    pub(crate) fn first_castable(&mut self) -> Option<usize> {
        let mut order = self.mind.abilities.order(self.species.abilities.len());
        order.find(|&index| self.caster().would_choose(index, self.allies()) && self.meets_needs_of(index))
    }

    pub(crate) fn begin_cast(&mut self, index: usize, target: Option<Id>) -> Progress {
        let target = match self.check_cast(index, target) {
            Ok(target) => target,
            Err(why) => return Progress::failed(why),
        };
        let (ability, rig) = (&self.species.abilities[index], &self.species.rig);
        ability.pay(&mut self.mind.variables);
        if target != self.id {
            self.mind.combat.attack(0);
        }
        self.tell(EventKind::CastBegan { ability: ability.name.clone(), target, seconds: ability.cast_time });
        if ability.cast_time > 0.0 {
            let facing = if target == self.id { Facing::Ahead } else { Facing::Someone(target) };
            self.halt();
            self.intend(MovementIntent::Face(facing));
            if let Some(clip) = rig.draw(&ability.clips, &mut self.mind.random) {
                let playing = Playing::new(clip, rig.clips[usize::from(clip)].rate, true);
                self.intend(AnimationIntent::Play(Part::Whole, playing));
            }
        }
        self.mind.abilities.begin(index, target, self.world.clock.tick);
        self.go_on_casting();
        self.cast_progress()
    }

    pub(crate) fn cast_progress(&self) -> Progress {
        match (&self.mind.abilities.cast, &*self.mind.rare.cast_failure) {
            (Some(_), _) => Progress::Running,
            (None, Some(why)) => Progress::Failed(why.clone()),
            (None, None) => Progress::Done,
        }
    }

    /// Lands the pulses that are due.
    pub(super) fn go_on_casting(&mut self) {
        while let Some(cast) = &self.mind.abilities.cast {
            match self.caster().next_step(cast) {
                CastStep::WaitUntil(due) => return self.wake_at(due),
                CastStep::End(failure) => return self.end_cast(failure),
                CastStep::Land(ability, target) => {
                    self.trigger_ability(ability, Some(target));
                    self.mind.abilities.count_pulse();
                }
            }
        }
    }

    /// With why it was cut short, if it was.
    pub(crate) fn end_cast(&mut self, failure: Option<&str>) {
        let Some(index) = self.mind.abilities.end() else { return };
        let ability = &self.species.abilities[index];
        ability.cool_down(&mut self.mind.cooldowns, self.world.clock);
        self.mind.rare.edit().cast_failure.set(failure);
        if ability.cast_time > 0.0 {
            self.intend(MovementIntent::Face(Facing::Ahead));
            self.intend(AnimationIntent::Rest(Part::Whole));
        }
        if let Some(reason) = failure {
            self.tell(EventKind::CastFailed { ability: ability.name.clone(), reason: intern(reason) });
            self.wake_at(self.tick());
        }
    }

    pub(crate) fn break_cast_on_damage(&mut self) {
        if let Some(cast) = &self.mind.abilities.cast
            && self.species.abilities[cast.ability].breaks_on_damage
        {
            self.end_cast(Some("it was hurt"));
        }
    }
}
