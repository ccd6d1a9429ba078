//! When each of a kind's six attacks can be made.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, heading};
use glam::Vec3;

use super::cylinder::Cylinder;
use crate::brain::condition::{Bits, Condition};
use crate::brain::me::Me;
use crate::error::{Result, did_you_mean};
use crate::stock::conditions::{CAN_MELEE1, NO_AMMO};
use crate::value::{Id, within};

pub(crate) struct Stock {
    pub name: &'static str,
    pub activity: &'static str,
    /// Its least and greatest distance in metres, and the cosine of how far aside the enemy may be.
    usual: (f32, f32, f32),
}

/// In the order of their conditions' bits. A special attack has no reach until a kind gives it one.
/// Saves list their cooldowns in this order too.
pub(crate) const ATTACKS: [Stock; 6] = [
    Stock { name: "melee1", activity: "melee_attack1", usual: (-1.0, 1.6256, 0.7) },
    Stock { name: "melee2", activity: "melee_attack2", usual: (-1.0, 1.6256, 0.7) },
    Stock { name: "range1", activity: "range_attack1", usual: (1.6256, 19.9136, 0.5) },
    Stock { name: "range2", activity: "range_attack2", usual: (1.6256, 13.0048, 0.5) },
    Stock { name: "special1", activity: "special_attack1", usual: (-1.0, -1.0, 0.5) },
    Stock { name: "special2", activity: "special_attack2", usual: (-1.0, -1.0, 0.5) },
];
/// The usual distances suit bodies of this radius. Whatever a body has beyond it is not counted.
pub(super) const USUAL_RADIUS: f32 = 0.41;

pub(crate) fn attack_named(name: &str) -> Result<usize> {
    ATTACKS
        .iter()
        .position(|attack| attack.name == name)
        .ok_or_else(|| did_you_mean("attack", name, ATTACKS.iter().map(|attack| attack.name)))
}

/// When an attack can be made: the enemy must also be seen, and the kind must have a clip for it.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    from: Option<f32>,
    to: Option<f32>,
    cone: Option<f32>,
    cooldown: Option<f32>,
    pub(crate) blade: Option<String>,
    pub(crate) needs: Option<Condition>,
}

impl Attack {
    /// With nothing changed from the check that the kind inherits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The enemy must be further than this.
    #[must_use]
    pub fn from(self, distance: f32) -> Self {
        Self { from: Some(distance), ..self }
    }

    /// The enemy must be no further than this.
    #[must_use]
    pub fn to(self, distance: f32) -> Self {
        Self { to: Some(distance), ..self }
    }

    /// The whole width, in degrees, of the wedge ahead that the enemy must be in.
    #[must_use]
    pub fn cone(self, degrees: f32) -> Self {
        Self { cone: Some(degrees), ..self }
    }

    /// The least seconds from the start of one such attack to the next.
    #[must_use]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self { cooldown: Some(seconds), ..self }
    }

    /// Something else that must hold.
    #[must_use]
    pub fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    /// The kind's blade that cuts for as long as the attack's clip plays.
    #[must_use]
    pub fn blade(self, weapon: &str) -> Self {
        Self { blade: Some(weapon.to_owned()), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackCheck {
    pub has_clip: bool,
    pub from: f32,
    pub to: f32,
    cosine: f32,
    pub cooldown: f32,
    pub blade: Option<u16>,
}

impl AttackCheck {
    pub fn usual(attack: &Stock, has_clip: bool) -> Self {
        Self {
            has_clip,
            from: attack.usual.0,
            to: attack.usual.1,
            cosine: attack.usual.2,
            cooldown: 0.0,
            blade: None,
        }
    }

    pub fn change(&mut self, name: &str, attack: &Attack) -> Result<()> {
        let checked = |field: &str, value: Option<f32>, most| {
            value
                .map(|value| within(&format!("`{field}` of the attack `{name}`"), value, 0.0, most))
                .transpose()
        };
        self.from = checked("from", attack.from, f32::MAX)?
            .map_or(self.from, |from| if from == 0.0 { -1.0 } else { from });
        self.to = checked("to", attack.to, f32::INFINITY)?.unwrap_or(self.to);
        self.cosine =
            checked("cone", attack.cone, 360.0)?.map_or(self.cosine, |cone| heading(cone * 0.5).x - 1e-6);
        self.cooldown = checked("cooldown", attack.cooldown, 1e6)?.unwrap_or(self.cooldown);
        Ok(())
    }
}

impl Me<'_> {
    /// The conditions for the attacks that it could make on an enemy that it sees.
    pub(crate) fn check_attacks(&self, enemy: Id, sensed: Bits) -> Bits {
        let (me, Some(other)) = (self.agent(), self.world.living(enemy)) else { return 0 };
        let target = Cylinder::of(other);
        let nearest = Cylinder { radius: 0.0, ..target }.closest(me.centre());
        let bulk = (me.body().radius - USUAL_RADIUS).max(0.0) + (target.radius - USUAL_RADIUS).max(0.0);
        let distance = (nearest.distance(me.centre()) - bulk).max(0.0);
        let cosine = flat(target.feet - me.position())
            .try_normalize()
            .map_or(1.0, |direction| direction.dot(self.body().being.forward));
        // Glass is seen through, and stops a shot all the same.
        let has_line_of_fire = || {
            self.world.space.is_clear(
                self.body().eyes().into(),
                target.feet + Vec3::Y * target.height * 0.9,
                Probe::Body,
            )
        };
        let is_open = |attack: usize| match attack {
            0 | 1 => self.world.space.is_clear(
                me.centre() + Vec3::Y * me.body().height * 0.25,
                other.centre() + Vec3::Y * target.height * 0.25,
                Probe::Body,
            ),
            2 => sensed & NO_AMMO == 0 && !self.is_mate_in_line(other.centre()) && has_line_of_fire(),
            3 => has_line_of_fire(),
            _ => true,
        };
        let checks = self.species.arsenal.checks.iter().enumerate();
        let possible = checks.filter(|&(attack, check)| {
            check.has_clip
                && distance > check.from
                && distance <= check.to
                && cosine >= check.cosine
                && self.tick() >= self.mind.rare.attacks_ready[attack]
                && is_open(attack)
        });
        possible.fold(0, |bits, (attack, _)| bits | CAN_MELEE1 << attack)
    }
}
