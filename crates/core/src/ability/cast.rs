//! Casting: from the choice of a target until an ability lands or is cut short.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::collision::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{AbilityIntent, Aim, Landing, MOST_SUMMONED};
use crate::animation::{AnimationIntent, Part, Playing};
use crate::brain::{Me, Progress, Species};
use crate::clock::Clock;
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::movement::MovementIntent;
use crate::random::{Random, Seed};
use crate::roster::{Aura, Facing, check_stat, check_stat_value};
use crate::value::{Id, Value, within};

/// A target who walks off during a cast is still hit at this many times its range.
const LEEWAY: f32 = 1.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub spell: usize,
    target: Id,
    began: u64,
    landed: u32,
}

impl Cast {
    /// For a kind that has been edited. `None` if the ability now has fewer pulses than have landed.
    pub fn recast(&self, spell: usize, species: &Species) -> Option<Box<Self>> {
        (self.landed <= species.spells[spell].ability.pulses).then(|| Box::new(Self { spell, ..*self }))
    }
}

impl Me<'_> {
    /// Begins a cast, on the ability's own choice of target if none is given. Its brain waits until that ends.
    ///
    /// The answer is `Done` if it was instant, and `Failed` if it cannot be cast now.
    pub fn cast(&mut self, ability: &str, target: Option<Id>) -> Result<Progress> {
        Ok(self.begin_cast(self.species.spell(ability)?, target))
    }

    /// Lands an ability at once, whatever its range, cost and cooldown. Says whether it had a target.
    pub fn trigger(&mut self, ability: &str, target: Option<Id>) -> Result<bool> {
        Ok(self.trigger_spell(self.species.spell(ability)?, target))
    }

    /// The ability that it is casting.
    pub fn casting(&self) -> Option<&str> {
        self.mind.cast.as_ref().map(|cast| &*self.species.spells[cast.spell].name)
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
        self.world.catalog.species_named(kind)?;
        within("the number summoned", count as f32, 0.0, MOST_SUMMONED)?;
        within("the lifetime", lifetime.unwrap_or(0.0), 0.0, 1e9)?;
        self.intend(AbilityIntent::Summon { kind: kind.into(), count, lifetime });
        Ok(())
    }

    pub(crate) fn trigger_spell(&mut self, spell: usize, target: Option<Id>) -> bool {
        let target = target.or_else(|| self.usual_target(spell));
        target.inspect(|&target| self.land(spell, target)).is_some()
    }

    fn land(&mut self, spell: usize, target: Id) {
        let ability = self.species.spells[spell].name.clone();
        self.intend(AbilityIntent::Land(
            spell,
            Landing { caster: self.id, target, ability, taken_over: false },
        ));
    }

    fn usual_target(&self, spell: usize) -> Option<Id> {
        let ability = &self.species.spells[spell].ability;
        match ability.aim {
            Aim::Enemy => self.enemy(),
            Aim::Caster => Some(self.id),
            Aim::Friend => {
                let friends = [self.id].into_iter().chain(self.squad_mates()).chain(self.leader());
                let near = friends
                    .filter(|&id| self.reach_fault(spell, id, 1.0).is_none())
                    .filter_map(|id| self.other(id));
                let hurt =
                    near.filter(|friend| ability.healing == 0.0 || friend.health() < friend.full_health());
                hurt.min_by_key(|friend| (friend.health() / friend.full_health()).to_bits())
                    .map(|friend| friend.id())
            }
        }
    }

    fn reach_fault(&self, spell: usize, target: Id, leeway: f32) -> Option<&'static str> {
        let Some(other) = self.other(target).filter(|other| other.is_alive()) else {
            return Some("its target is dead or gone");
        };
        let [least, most] = self.species.spells[spell].ability.range;
        let distance = other.agent.position().distance(self.agent().position());
        if target == self.id {
            None
        } else if distance > most * leeway {
            Some("its target is out of range")
        } else if distance < least && leeway == 1.0 {
            Some("its target is too near")
        } else if !other.being.is_detectable_by(self.body().being)
            || !self.world.space.is_clear(Vec3::from(self.body().eyes()), other.eyes().into(), Probe::Sight)
        {
            Some("its target is out of sight")
        } else if !self.world.space.is_clear(self.body().eyes().into(), other.eyes().into(), Probe::Body) {
            Some("glass or a grating is in the way")
        } else {
            None
        }
    }

    /// The target, or why it cannot be cast now.
    pub(crate) fn check_cast(&self, spell: usize, target: Option<Id>) -> Result<Id, &'static str> {
        let known = &self.species.spells[spell];
        if self.mind.cast.is_some() {
            Err("it is already casting")
        } else if self.mind.layer >= Layer::Held {
            Err("it is stunned, held or dead")
        } else if !self.is_ready(&known.name) {
            Err("it is cooling down")
        } else if known
            .cost
            .is_some_and(|(variable, cost)| self.mind.variables[variable].as_number().unwrap_or(0.0) < cost)
        {
            Err("it cannot pay the cost")
        } else {
            let target = target.or_else(|| self.usual_target(spell)).ok_or("it has no target")?;
            self.reach_fault(spell, target, 1.0).map_or(Ok(target), Err)
        }
    }

    /// The first that it could cast now, in an order that is shuffled for each fight.
    pub(crate) fn first_castable(&mut self) -> Option<usize> {
        let spells = &self.species.spells;
        let mut random = Random::new(Seed(self.mind.ability_order.into()), 0);
        let mut order: SmallVec<[(u32, usize); 8]> =
            (0..spells.len()).map(|spell| (random.unit().to_bits(), spell)).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, spell)| spell).find(|&spell| {
            let known = &spells[spell];
            // An aura that is all that an ability does is not cast again on one who bears it.
            let is_of_use = |me: &Self, target: Id| {
                let bears =
                    |aura: &Arc<Aura>| me.other(target).is_some_and(|other| other.has_aura(&aura.name));
                let ability = &known.ability;
                ability.damage + ability.healing > 0.0
                    || ability.auras.is_empty()
                    || !ability.auras.iter().all(bears)
            };
            !known.ability.is_manual
                && self.check_cast(spell, None).is_ok_and(|target| is_of_use(self, target))
                && known.needs.as_ref().is_none_or(|needs| needs.holds(self))
        })
    }

    pub(crate) fn begin_cast(&mut self, spell: usize, target: Option<Id>) -> Progress {
        let target = match self.check_cast(spell, target) {
            Ok(target) => target,
            Err(why) => return Progress::failed(why),
        };
        let (known, rig) = (&self.species.spells[spell], &self.species.rig);
        if let Some((variable, cost)) = known.cost {
            self.mind.variables[variable] =
                Value::Number(self.mind.variables[variable].as_number().unwrap_or(0.0) - cost);
        }
        if target != self.id {
            self.mind.combat.attack(0);
        }
        self.tell(EventKind::CastBegan {
            ability: known.name.clone(),
            target,
            seconds: known.ability.cast_time,
        });
        if known.ability.cast_time > 0.0 {
            self.halt();
            self.intend(MovementIntent::Face(if target == self.id {
                Facing::Ahead
            } else {
                Facing::Someone(target)
            }));
            if let Some(clip) = rig.draw(&known.clips, &mut self.mind.random) {
                self.intend(AnimationIntent::Play(
                    Part::Whole,
                    Playing::new(clip, rig.clips[usize::from(clip)].rate, true),
                ));
            }
        }
        self.mind.cast = Some(Box::new(Cast { spell, target, began: self.tick(), landed: 0 }));
        self.go_on_casting();
        self.cast_progress()
    }

    pub(crate) fn cast_progress(&self) -> Progress {
        match (&self.mind.cast, &self.mind.rare.cast_failure) {
            (Some(_), _) => Progress::Running,
            (None, Some(why)) => Progress::Failed(why.clone()),
            (None, None) => Progress::Done,
        }
    }

    /// Lands the pulses that are due.
    pub(crate) fn go_on_casting(&mut self) {
        while let Some(&Cast { spell, target, began, landed }) = self.mind.cast.as_deref() {
            let ability = &self.species.spells[spell].ability;
            let clock = Clock { tick: began, ..self.world.clock };
            let due = clock.after(ability.cast_time * (landed + 1) as f32 / ability.pulses as f32);
            if landed == ability.pulses {
                return self.end_cast(None);
            } else if self.tick() < due && self.world.living(target).is_some() {
                return self.wake_at(due);
            } else if let Some(why) = self.reach_fault(spell, target, LEEWAY) {
                return self.end_cast(Some(why));
            }
            self.land(spell, target);
            self.mind.cast.iter_mut().for_each(|cast| cast.landed += 1);
        }
    }

    /// With why it was cut short, if it was.
    pub(crate) fn end_cast(&mut self, failure: Option<&str>) {
        let Some(cast) = self.mind.cast.take() else { return };
        let known = &self.species.spells[cast.spell];
        self.cool_down(&known.name, known.ability.cooldown.max(self.world.clock.tick_seconds()));
        self.mind.rare.edit().cast_failure = failure.map(Into::into);
        if known.ability.cast_time > 0.0 {
            self.intend(MovementIntent::Face(Facing::Ahead));
            self.intend(AnimationIntent::Rest(Part::Whole));
        }
        if let Some(reason) = failure {
            self.tell(EventKind::CastFailed { ability: known.name.clone(), reason: reason.into() });
            self.wake_at(self.tick());
        }
    }
}

impl Cast {
    pub fn change_rate(&mut self, change: RateChange) {
        self.began = change.tick(self.began);
    }
}
