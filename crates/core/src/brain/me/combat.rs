//! An NPC's attacks and weapons.

use glam::Vec3;

use super::Me;
use crate::brain::target::Target;
use crate::combat::{Blow, CombatIntent, Combatant, Grip, Hindrance};
use crate::conditions::SEE_ENEMY;
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::intern::intern;
use crate::senses::{SensesIntent, Stimulus, StimulusKind};
use crate::value::{Id, within};

const SUPPRESSING: &str = "suppressing";

impl Me<'_> {
    #[inline]
    pub(crate) fn combatant(&self) -> Combatant<'_> {
        Combatant {
            view: self.world.seen_by(self.id, self.mind),
            me: self.body().character(),
            arsenal: &self.species.arsenal,
            engagement: &self.mind.combat.engagement,
            cooldowns: &self.mind.cooldowns,
            variables: &self.mind.variables,
            enemy: self.enemy(),
            conditions: self.mind.conditions,
            speed: self.species.journey.speed,
        }
    }

    pub(crate) fn is_out_of_ammo(&self) -> bool {
        self.species.arsenal.is_out_of_ammo(&self.mind.variables)
    }

    /// Whether one of its ranged attacks would get from a place to where it believes its enemy to be.
    pub(crate) fn could_attack_from(&self, feet: Vec3) -> bool {
        let target = Target::Enemy.locate(self).and_then(|found| self.world.body_at(found));
        target.is_some_and(|target| self.combatant().could_attack_from(feet, target))
    }

    /// Where to shoot to keep down an enemy whom it cannot see.
    pub(crate) fn covering_point(&self) -> Option<Vec3> {
        let target = self.world.body_at(Target::Enemy.locate(self)?)?;
        self.combatant().covering_point(target)
    }

    /// For this long its shots at an unseen enemy go to the covering point.
    pub(crate) fn keep_suppressing(&mut self, seconds: f32) {
        self.cool_down(&intern(SUPPRESSING), seconds);
    }

    /// Fills its weapons, other than grenades, with the rounds that they began with.
    pub fn reload(&mut self) {
        self.species.arsenal.reload(&mut self.mind.variables, &self.species.first_values);
    }

    /// Uses one of its kind's weapons, and says whether it did. It does not without a round, nor with a wall or a
    /// friend in its line of fire.
    ///
    /// It aims at its enemy, or where that was last known to be, or else straight ahead.
    pub fn attack(&mut self, weapon: &str) -> Result<bool> {
        Ok(self.fire(self.species.arsenal.weapon_to_fire(weapon)?).is_ok())
    }

    pub(crate) fn fire(&mut self, index: u16) -> Result<(), Hindrance> {
        let (armed, body) = (&self.species.arsenal.weapons[usize::from(index)], self.body());
        let mut grip =
            Grip { muzzle: armed.muzzle.and_then(|point| body.local_point(point)), aim: body.animator.aim };
        let mut missed = None;
        let mut enemy = Target::Enemy.locate(self);
        if enemy.is_some() && self.mind.conditions & SEE_ENEMY == 0 && !self.is_ready(SUPPRESSING) {
            enemy = None;
            grip.aim = Some(self.covering_point().ok_or(Hindrance::Unseen)?);
        }
        let aimed = self.combatant().aim(index, enemy, grip, &mut missed);
        if let Some(why) = missed {
            self.mind.combat.miss(why);
        }
        let (aiming, weapon) = (aimed?, &armed.weapon);
        armed.spend_round(&mut self.mind.variables);
        for _ in 0..weapon.pellets {
            let pellet = aiming.scattered(weapon.spread, &mut self.mind.random);
            self.intend(CombatIntent::Shoot(pellet));
        }
        if let Some(sound) = &weapon.sound {
            self.sound(sound);
        }
        if weapon.noise > 0.0 {
            let noise = Stimulus::new(StimulusKind::Combat, body.position(), weapon.noise);
            self.intend(SensesIntent::Emit(noise.from(self.id)));
        }
        Ok(())
    }

    /// Hurts someone, by an amount that its `strength` multiplies.
    pub fn damage(&mut self, target: Id, amount: f32) -> Result<()> {
        let amount = (within("the damage", amount, 0.0, f32::MAX)? * self.body().being.factor("strength"))
            .min(f32::MAX);
        let position =
            self.other(target).map(|other| Cylinder::of(other.agent).closest(self.agent().centre()).into());
        self.intend(CombatIntent::Damage(Blow { by: Some(self.id), position, ..Blow::new(target, amount) }));
        Ok(())
    }

    /// Gives someone health, up to their full health.
    pub fn heal(&mut self, target: Id, amount: f32) -> Result<()> {
        self.intend(CombatIntent::Heal(target, within("the healing", amount, 0.0, f32::MAX)?, Some(self.id)));
        Ok(())
    }
}
