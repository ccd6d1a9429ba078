//! Which of its attacks an NPC could make now, and what keeps it from the others.

use std::cell::OnceCell;

use denizen_nav::crowd::Travel;
use denizen_nav::math::{flat, lift};
use derive_more::Deref;
use glam::{Vec2, Vec3};

use super::arsenal::{Armed, Arsenal};
use super::attacks::ATTACKS;
use super::engagement::Engagement;
use super::hindrance::Hindrance;
use super::leap::LeapArc;
use super::line_of_fire::Muzzle;
use super::reach::{SWING, gap_closed_by, is_in_swing, line_between};
use super::requirements::Cooldowns;
use super::weapon::Delivery;
use crate::conditions::{Bits, CAN_MELEE1, CAN_STAND_OFF, LINE_OF_FIRE_BLOCKED, NO_AMMO};
use crate::cylinder::{Cylinder, USUAL_RADIUS};
use crate::error::Result;
use crate::roster::Character;
use crate::senses::Viewpoint;
use crate::value::{Id, Value};

/// An NPC, as its attacks know it.
#[derive(Deref)]
pub(crate) struct Combatant<'a> {
    #[deref]
    pub view: Viewpoint<'a>,
    pub me: Character<'a>,
    pub arsenal: &'a Arsenal,
    pub engagement: &'a Engagement,
    pub cooldowns: &'a Cooldowns,
    /// Its weapons count their rounds in these.
    pub variables: &'a [Value],
    pub enemy: Option<Id>,
    /// As read at the start of its last think.
    pub conditions: Bits,
    /// Its kind's, in metres per second.
    pub speed: f32,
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

impl Combatant<'_> {
    /// An enemy who is not seen, such as one under a giant's chin, can still be struck.
    pub fn check_attacks(&self, target: Cylinder, sensed: Bits, is_seen: bool) -> Openings {
        let (mut openings, mut is_blocked) = (Openings::default(), false);
        let is_open = |&attack: &usize| {
            self.arsenal.checks[attack].has_clip && (is_seen || self.arsenal.is_close_work(attack))
        };
        let close_line = OnceCell::new();
        for attack in (0..ATTACKS.len()).filter(is_open) {
            match self.hindrance_given(attack, target, sensed, &close_line) {
                None => {
                    openings = Openings { bits: openings.bits | CAN_MELEE1 << attack, is_in_position: true }
                }
                Some(Hindrance::CoolingDown { .. } | Hindrance::NoAmmo | Hindrance::NotFacing) => {
                    openings.is_in_position = true
                }
                Some(Hindrance::TooNear { .. }) => is_blocked |= !self.arsenal.has_blow(),
                // It may well have no arc for a grenade and a line for its gun.
                Some(hindrance) => {
                    is_blocked |= hindrance.is_obstacle() && !self.arsenal.is_close_work(attack)
                }
            }
        }
        if is_blocked && openings.bits == 0 {
            openings.bits = LINE_OF_FIRE_BLOCKED;
        }
        if openings.is_in_position && sensed & NO_AMMO == 0 && !self.arsenal.has_blow() {
            openings.bits |= CAN_STAND_OFF;
        }
        openings
    }

    /// The first thing that keeps it from making an attack on an enemy whom it sees. The cheap checks come first.
    pub fn hindrance(&self, attack: usize, target: Cylinder, sensed: Bits) -> Option<Hindrance> {
        self.hindrance_given(attack, target, sensed, &OnceCell::new())
    }

    /// All blows at close quarters take one line, which is traced only once.
    fn hindrance_given(
        &self,
        attack: usize,
        target: Cylinder,
        sensed: Bits,
        close_line: &OnceCell<Result<(), Hindrance>>,
    ) -> Option<Hindrance> {
        let (check, own) = (&self.arsenal.checks[attack], Cylinder::of(self.me.agent));
        if let Err(hindrance) = self.check_range(attack, own, target) {
            return Some(hindrance);
        }
        let (clock, ready) = (self.world.clock, self.cooldowns.of_attack(attack));
        if clock.tick < ready {
            return Some(Hindrance::CoolingDown { seconds: clock.seconds_at(ready - clock.tick) as f32 });
        }
        let is_empty = match self.arsenal.weapon_of(attack) {
            Some(armed) => armed.is_empty(self.variables),
            None => ATTACKS[attack].name == "range1" && sensed & NO_AMMO != 0,
        };
        if is_empty {
            return Some(Hindrance::NoAmmo);
        }
        let trace = || self.check_line(attack, own, target);
        let is_blow = self.arsenal.is_close_work(attack) && !check.is_leap;
        if let Err(hindrance) = if is_blow { *close_line.get_or_init(trace) } else { trace() } {
            return Some(hindrance);
        }
        let (towards, distance) = flat(target.feet - own.feet).normalize_and_length();
        let forward = self.me.forward;
        // At arm's length a body fills more of the view than the cone does, and one who circles would never be in that.
        let is_swung_at = || {
            self.arsenal.is_close_work(attack)
                && check.cosine <= SWING + 0.01
                && is_in_swing(own, forward, target)
        };
        let is_facing =
            distance < own.radius.max(target.radius) || towards.dot(forward) >= check.cosine || is_swung_at();
        (!is_facing).then_some(Hindrance::NotFacing)
    }

    fn check_range(&self, attack: usize, own: Cylinder, target: Cylinder) -> Result<(), Hindrance> {
        let (check, mut distance) = (&self.arsenal.checks[attack], own.range_to(target));
        check.check_range(distance)?;
        let away = self.engagement.enemy_velocity.dot(flat(target.feet - own.feet).normalize_or_zero());
        // It would stop to shoot at one who is leaving, and find them out of range again before it had.
        let is_taken_up = self.conditions & CAN_MELEE1 << attack != 0 || self.arsenal.is_close_work(attack);
        let lead =
            if is_taken_up { 0.0 } else { (away * SETTLING).clamp(0.0, (check.to - check.from) * 0.25) };
        if distance + lead > check.to && self.me.agent.body().travel != Travel::Fixed {
            return Err(Hindrance::TooFar { distance: distance + lead, range: check.to });
        }
        let Some(Armed { weapon, .. }) = self.arsenal.weapon_of(attack) else { return Ok(()) };
        let range = match weapon.delivery {
            Delivery::Melee { reach } => {
                // It presses on as it swings, so only one who is faster gets away.
                let speed = if self.me.agent.body().travel == Travel::Fixed { 0.0 } else { self.speed };
                let range = gap_closed_by(own, reach) + distance - own.gap_to(target);
                distance += (away - speed * self.me.factor("speed")).max(0.0) * check.windup;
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
        let (body, weapon) = (self.me, self.arsenal.weapon_of(attack).map(|armed| &armed.weapon));
        let is_leap = weapon.is_none() && self.arsenal.checks[attack].is_leap;
        if is_leap {
            return LeapArc::clear(self.world.space, own, target, Vec2::ZERO)
                .map(drop)
                .ok_or(Hindrance::NoArc);
        } else if self.arsenal.is_close_work(attack)
            || weapon.is_some_and(|weapon| weapon.delivery == Delivery::Blast)
        {
            return line_between(own, target, self.world.space).map(drop);
        } else if weapon.is_none() && ATTACKS[attack].name.starts_with("special") {
            // It may be a summons or a roar, which needs no line.
            return Ok(());
        }
        let eyes = own.feet + Vec3::Y * body.eye_height;
        let forward = flat(target.feet - own.feet).normalize_or(body.forward);
        let to_world =
            |local: Vec3| own.feet + lift(forward.rotate(flat(local)), local.y) * body.factor("scale");
        let muzzle = Muzzle { tip: self.arsenal.checks[attack].muzzle.map_or(eyes, to_world), eyes };
        self.line_of_fire(weapon, muzzle, target).map(drop)
    }

    /// Whether one of its ranged attacks would get to its enemy from a place. With none, whether a plain shot would.
    pub fn could_attack_from(&self, feet: Vec3, target: Cylinder) -> bool {
        let (own, checks) = (Cylinder { feet, ..Cylinder::of(self.me.agent) }, &self.arsenal.checks);
        let mut ranged = (0..ATTACKS.len())
            .filter(|&attack| checks[attack].has_clip && !self.arsenal.is_close_work(attack))
            .peekable();
        if ranged.peek().is_none() {
            let eyes = feet + Vec3::Y * self.me.eye_height;
            return self.line_of_fire(None, Muzzle { tip: eyes, eyes }, target).is_ok();
        }
        // A gun can be reloaded, but grenades run out.
        let is_spent = |armed: &Armed| armed.is_grenade() && armed.is_empty(self.variables);
        let is_ready = |attack: usize| {
            self.cooldowns.of_attack(attack) <= self.world.clock.after(2.0)
                && !self.arsenal.weapon_of(attack).is_some_and(is_spent)
        };
        ranged.any(|attack| {
            is_ready(attack)
                && self
                    .check_range(attack, own, target)
                    .and_then(|()| self.check_line(attack, own, target))
                    .is_ok()
        })
    }
}
