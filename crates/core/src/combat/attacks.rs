//! When each of a kind's six attacks can be made.

use denizen_nav::crowd::Travel;
use denizen_nav::math::{flat, heading, lift};
use glam::{Vec2, Vec3};

use super::arsenal::Armed;
use super::hindrance::Hindrance;
use super::line_of_fire::Muzzle;
use super::reach::{SWING, USUAL_RADIUS};
use super::weapon::Delivery;
use crate::brain::{Condition, Me, Someone, Target};
use crate::conditions::{Bits, CAN_MELEE1, CAN_STAND_OFF, LINE_OF_FIRE_BLOCKED, NO_AMMO};
use crate::cylinder::Cylinder;
use crate::error::{Result, did_you_mean};
use crate::roster::Located;
use crate::value::within;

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
    /// The weapon that its clip sets off, the seconds into the clip that that comes, and where the muzzle then is.
    pub weapon: Option<u16>,
    pub windup: f32,
    pub muzzle: Option<Vec3>,
    /// Its schedule springs at the enemy.
    pub is_leap: bool,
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
            weapon: None,
            windup: 0.0,
            muzzle: None,
            is_leap: false,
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

/// What an NPC could do to the enemy that it sees.
#[derive(Clone, Copy, Default)]
pub(crate) struct Openings {
    pub bits: Bits,
    /// Only time, a reload or a turn keeps it from attacking.
    pub is_in_position: bool,
}

/// Seconds that it takes to stop, turn and get a shot off.
const SETTLING: f32 = 1.0;

impl Me<'_> {
    /// An enemy who is not seen, such as one under a giant's chin, can still be struck.
    pub(crate) fn check_attacks(&self, enemy: Someone<'_>, sensed: Bits, is_seen: bool) -> Openings {
        let (mut openings, mut is_blocked) = (Openings::default(), false);
        let is_open = |&attack: &usize| {
            self.species.arsenal.checks[attack].has_clip && (is_seen || self.is_close_work(attack))
        };
        for attack in (0..ATTACKS.len()).filter(is_open) {
            match self.hindrance(attack, enemy, sensed) {
                None => {
                    openings = Openings { bits: openings.bits | CAN_MELEE1 << attack, is_in_position: true }
                }
                Some(Hindrance::CoolingDown { .. } | Hindrance::NoAmmo | Hindrance::NotFacing) => {
                    openings.is_in_position = true
                }
                Some(Hindrance::TooNear { .. }) => is_blocked |= !self.has_blow(),
                // It may well have no arc for a grenade and a line for its gun.
                Some(hindrance) => is_blocked |= hindrance.is_obstacle() && !self.is_close_work(attack),
            }
        }
        if is_blocked && openings.bits == 0 {
            openings.bits = LINE_OF_FIRE_BLOCKED;
        }
        if openings.is_in_position && sensed & NO_AMMO == 0 && !self.has_blow() {
            openings.bits |= CAN_STAND_OFF;
        }
        openings
    }

    /// The distance within which it can make none of its ranged attacks.
    pub(crate) fn least_range(&self) -> f32 {
        let checks = self.species.arsenal.checks.iter().enumerate();
        let ranged = checks.filter(|(attack, check)| check.has_clip && !self.is_close_work(*attack));
        ranged.map(|(_, check)| check.from.max(0.0)).reduce(f32::min).unwrap_or(0.0)
    }

    /// Whether it has an attack that it must close in for.
    fn has_blow(&self) -> bool {
        let is_blow = |(attack, check): (usize, &AttackCheck)| {
            check.has_clip && check.to > 0.0 && (check.is_leap || self.is_close_work(attack))
        };
        self.species.arsenal.checks.iter().enumerate().any(is_blow)
    }

    fn weapon_of(&self, attack: usize) -> Option<&Armed> {
        let arsenal = &self.species.arsenal;
        Some(&arsenal.weapons[usize::from(arsenal.checks[attack].weapon?)])
    }

    /// Whether an attack is a blow, and not a shot.
    pub(crate) fn is_close_work(&self, attack: usize) -> bool {
        match self.weapon_of(attack) {
            Some(armed) => matches!(armed.weapon.delivery, Delivery::Melee { .. }),
            None => {
                ATTACKS[attack].name.starts_with("melee")
                    || self.species.arsenal.checks[attack].blade.is_some()
            }
        }
    }

    /// The first thing that keeps it from making an attack on an enemy whom it sees. The cheap checks come first.
    pub(crate) fn hindrance(&self, attack: usize, enemy: Someone<'_>, sensed: Bits) -> Option<Hindrance> {
        let (check, own, target) =
            (&self.species.arsenal.checks[attack], Cylinder::of(self.agent()), Cylinder::of(enemy.agent));
        if let Err(hindrance) = self.check_range(attack, own, target) {
            return Some(hindrance);
        }
        let (clock, ready) = (self.world.clock, self.mind.rare.attacks_ready[attack]);
        if clock.tick < ready {
            return Some(Hindrance::CoolingDown { seconds: clock.seconds_at(ready - clock.tick) as f32 });
        }
        let is_empty = match self.weapon_of(attack) {
            Some(armed) => armed.ammo.is_some_and(|ammo| self.rounds(ammo) < 1.0),
            None => ATTACKS[attack].name == "range1" && sensed & NO_AMMO != 0,
        };
        if is_empty {
            return Some(Hindrance::NoAmmo);
        }
        if let Err(hindrance) = self.check_line(attack, own, target) {
            return Some(hindrance);
        }
        let (towards, distance) = flat(target.feet - own.feet).normalize_and_length();
        let forward = self.body().being.forward;
        // At arm's length a body fills more of the view than the cone does, and one who circles would never be in that.
        let is_in_swing =
            || self.is_close_work(attack) && check.cosine <= SWING + 0.01 && own.faces(forward, target);
        let is_facing =
            distance < own.radius.max(target.radius) || towards.dot(forward) >= check.cosine || is_in_swing();
        (!is_facing).then_some(Hindrance::NotFacing)
    }

    fn check_range(&self, attack: usize, own: Cylinder, target: Cylinder) -> Result<(), Hindrance> {
        let (check, mut distance) = (&self.species.arsenal.checks[attack], own.range_to(target));
        if distance > check.to {
            return Err(Hindrance::TooFar { distance, range: check.to.max(0.0) });
        } else if distance <= check.from {
            return Err(Hindrance::TooNear { distance, range: check.from });
        }
        let away = self.mind.engagement.enemy_velocity.dot(flat(target.feet - own.feet).normalize_or_zero());
        // It would stop to shoot at one who is leaving, and find them out of range again before it had.
        let is_taken_up = self.mind.conditions & CAN_MELEE1 << attack != 0 || self.is_close_work(attack);
        let lead =
            if is_taken_up { 0.0 } else { (away * SETTLING).clamp(0.0, (check.to - check.from) * 0.25) };
        if distance + lead > check.to && self.agent().body().travel != Travel::Fixed {
            return Err(Hindrance::TooFar { distance: distance + lead, range: check.to });
        }
        let Some(Armed { weapon, .. }) = self.weapon_of(attack) else { return Ok(()) };
        let range = match weapon.delivery {
            Delivery::Melee { reach } => {
                // It presses on as it swings, so only one who is faster gets away.
                let speed = if self.agent().body().travel == Travel::Fixed {
                    0.0
                } else {
                    self.species.journey.speed
                };
                let range = own.gap_closed_by(reach) + distance - own.gap_to(target);
                distance += (away - speed * self.body().being.factor("speed")).max(0.0) * check.windup;
                range
            }
            Delivery::Hitscan { range } => range,
            Delivery::Projectile { speed } => speed * weapon.lifetime,
            Delivery::Blast => weapon.radius - (own.radius - USUAL_RADIUS).max(0.0),
            Delivery::Grenade { .. } | Delivery::Blade { .. } => f32::INFINITY,
        };
        if distance > range { Err(Hindrance::TooFar { distance, range }) } else { Ok(()) }
    }

    /// For its body as if that stood at `own`, and had turned to its target.
    fn check_line(&self, attack: usize, own: Cylinder, target: Cylinder) -> Result<(), Hindrance> {
        let (body, weapon) = (self.body(), self.weapon_of(attack).map(|armed| &armed.weapon));
        let is_leap = weapon.is_none() && self.species.arsenal.checks[attack].is_leap;
        if is_leap {
            return self.clear_leap(own, target, Vec2::ZERO).map(drop).ok_or(Hindrance::NoArc);
        } else if self.is_close_work(attack)
            || weapon.is_some_and(|weapon| weapon.delivery == Delivery::Blast)
        {
            return own.line_to(target, self.world.space).map(drop);
        } else if weapon.is_none() && ATTACKS[attack].name.starts_with("special") {
            // It may be a summons or a roar, which needs no line.
            return Ok(());
        }
        let (eyes, forward) = (
            own.feet + Vec3::Y * body.eye_height(),
            flat(target.feet - own.feet).normalize_or(body.being.forward),
        );
        let to_world =
            |local: Vec3| own.feet + lift(forward.rotate(flat(local)), local.y) * body.being.factor("scale");
        let muzzle = Muzzle { tip: self.species.arsenal.checks[attack].muzzle.map_or(eyes, to_world), eyes };
        self.line_of_fire(weapon, muzzle, target).map(drop)
    }

    /// Whether one of its ranged attacks would get to its enemy from a place. With none, whether a plain shot would.
    pub(crate) fn could_attack_from(&self, feet: Vec3) -> bool {
        let Some(target) = Target::Enemy.locate(self).and_then(|found| self.body_at(found)) else {
            return false;
        };
        let (own, checks) = (Cylinder { feet, ..Cylinder::of(self.agent()) }, &self.species.arsenal.checks);
        let mut ranged = (0..ATTACKS.len())
            .filter(|&attack| checks[attack].has_clip && !self.is_close_work(attack))
            .peekable();
        if ranged.peek().is_none() {
            let eyes = feet + Vec3::Y * self.body().eye_height();
            return self.line_of_fire(None, Muzzle { tip: eyes, eyes }, target).is_ok();
        }
        // A gun can be reloaded, but grenades run out.
        let is_spent = |armed: &Armed| {
            matches!(armed.weapon.delivery, Delivery::Grenade { .. })
                && armed.ammo.is_some_and(|ammo| self.rounds(ammo) < 1.0)
        };
        let is_ready = |attack: usize| {
            self.mind.rare.attacks_ready[attack] <= self.world.clock.after(2.0)
                && !self.weapon_of(attack).is_some_and(is_spent)
        };
        ranged.any(|attack| {
            is_ready(attack)
                && self
                    .check_range(attack, own, target)
                    .and_then(|()| self.check_line(attack, own, target))
                    .is_ok()
        })
    }

    /// Someone's body, where it believes that to be.
    pub(crate) fn body_at(&self, found: Located) -> Option<Cylinder> {
        Some(Cylinder { feet: found.position, ..Cylinder::of(self.world.living(found.id?)?) })
    }
}
