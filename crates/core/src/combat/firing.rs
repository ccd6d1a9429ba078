//! Using a weapon: its rounds, where a shot starts, and what it is aimed at.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::math::lift;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::hindrance::{Hindrance, Miss};
use super::line_of_fire::Muzzle;
use super::openings::Combatant;
use super::reach::{gap_closed_by, is_in_swing, line_between};
use super::weapon::{Delivery, Weapon};
use crate::cylinder::{Cylinder, USUAL_RADIUS};
use crate::error::Result;
use crate::random::Random;
use crate::roster::{Character, Located, WorldView};
use crate::value::Id;

/// One use of a weapon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    /// The kind whose weapon it is, and which.
    pub species: u16,
    pub weapon: u16,
    pub from: Vec3,
    /// The point that it is aimed at, with the spread already in.
    pub at: Vec3,
}

/// A shot as it is meant.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Aiming {
    /// Without its spread.
    shot: Shot,
    /// For each metre.
    stray: Vec3,
    /// Whom a melee blow has been found to reach.
    #[serde(default)]
    pub victim: Option<Id>,
}

impl Aiming {
    pub fn species(&self) -> u16 {
        self.shot.species
    }

    pub fn weapon(&self) -> u16 {
        self.shot.weapon
    }

    pub fn with_weapon(self, species: u16, weapon: u16) -> Self {
        Self { shot: Shot { species, weapon, ..self.shot }, ..self }
    }

    pub fn audit(&self, weapons_of: impl Fn(u16) -> usize) -> Audit {
        let Shot { species: kind, weapon, from, at } = self.shot;
        require(usize::from(weapon) < weapons_of(kind), "a weapon that the kind lacks is fired")?;
        require([from, at, self.stray].is_modest(), "a shot is out of range")
    }

    pub fn strayed(&self) -> Shot {
        let Shot { from, at, .. } = self.shot;
        Shot { at: at + self.stray * from.distance(at), ..self.shot }
    }

    /// One pellet's, with a spread of so many degrees.
    pub fn scattered(self, spread: f32, random: &mut Random) -> Self {
        let error = if spread > 0.0 {
            Vec3::new(random.unit(), random.unit(), random.unit()) * 2.0 - 1.0
        } else {
            Vec3::ZERO
        };
        Self { stray: error * spread.to_radians(), ..self }
    }
}

impl Shot {
    pub fn direction(&self) -> Vec3 {
        (self.at - self.from).normalize_or(Vec3::X)
    }
}

/// A point `share` of the way up someone, or up its own height from a place that is only remembered.
pub(crate) fn aim_point(world: &WorldView<'_>, me: Character<'_>, found: Located, share: f32) -> Vec3 {
    let body = found.id.and_then(|id| world.character(id)).unwrap_or(me).agent.body();
    found.position + Vec3::Y * body.height * share
}

/// How an NPC's clips have it hold a weapon.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    /// Forwards, up and right of its feet.
    pub muzzle: Option<Vec3>,
    pub aim: Option<Vec3>,
}

impl Combatant<'_> {
    /// One use of a weapon, or why it is held. `missed` is told why that will not hurt its enemy, if it will not.
    pub fn aim(
        &self,
        weapon: u16,
        enemy: Option<Located>,
        grip: Grip,
        missed: &mut Option<Miss>,
    ) -> Result<Aiming, Hindrance> {
        let armed = &self.arsenal.weapons[usize::from(weapon)];
        if armed.is_empty(self.variables) {
            return Err(Hindrance::NoAmmo);
        }
        let ([from, at], victim) = match armed.weapon.delivery {
            Delivery::Melee { reach } => self.aim_blow(reach, enemy, grip, missed),
            Delivery::Blast | Delivery::Blade { .. } => ([self.me.agent.centre(); 2], None),
            _ => (
                self.aim_shot(&armed.weapon, enemy, grip).inspect_err(|&why| *missed = Some(why.into()))?,
                None,
            ),
        };
        let shot = Shot { species: self.me.species.unwrap_or(0), weapon, from, at };
        Ok(Aiming { shot, stray: Vec3::ZERO, victim })
    }

    /// The ends of a melee blow, and its enemy if it reaches them. Otherwise it goes where the body faces.
    fn aim_blow(
        &self,
        reach: f32,
        enemy: Option<Located>,
        grip: Grip,
        missed: &mut Option<Miss>,
    ) -> ([Vec3; 2], Option<Id>) {
        let (own, forward) = (Cylinder::of(self.me.agent), self.me.forward);
        // A blow meets the body where that really is, seen or not.
        if let Some((id, target)) = self.enemy.and_then(|id| Some((id, Cylinder::of(self.world.living(id)?))))
        {
            let (distance, range) = (own.gap_to(target), gap_closed_by(own, reach));
            let line = if distance > range {
                Err(Hindrance::TooFar { distance, range })
            } else if !is_in_swing(own, forward, target) {
                Err(Hindrance::NotFacing)
            } else {
                line_between(own, target, self.world.space)
            };
            match line {
                Ok([from, to]) => return ([from, target.closest(from).with_y(to.y)], Some(id)),
                Err(why) => *missed = Some(why.into()),
            }
        }
        let (from, ahead) = (self.me.agent.centre(), lift(forward, 0.0));
        let aim = enemy.map(|found| aim_point(self.world, self.me, found, 0.5)).or(grip.aim);
        let rise = aim.map_or(0.0, |aim| (aim.y - from.y).clamp(-reach, reach));
        let length = reach + (own.radius - USUAL_RADIUS).max(0.0);
        ([from, from + (ahead * reach + Vec3::Y * rise).normalize_or(ahead) * length], None)
    }

    fn aim_shot(&self, weapon: &Weapon, enemy: Option<Located>, grip: Grip) -> Result<[Vec3; 2], Hindrance> {
        let (body, eyes, space) = (self.me, self.me.eyes(), self.world.space);
        let local = grip.muzzle.or(weapon.offset.map(Vec3::from));
        let muzzle = Muzzle { tip: local.map_or(eyes, |local| body.to_world(local)), eyes };
        let Some((found, target)) = enemy.and_then(|found| Some((found, self.world.body_at(found)?))) else {
            let from = if space.is_clear(eyes, muzzle.tip, Probe::Body) { muzzle.tip } else { eyes };
            return Ok([from, grip.aim.unwrap_or(from + lift(body.forward, 0.0) * 10.0)]);
        };
        // The first of a slow weapon's shots can be dodged. After a miss it aims ahead.
        let delay = match weapon.delivery {
            Delivery::Projectile { speed } => Some(muzzle.tip.distance(target.feet) / speed),
            Delivery::Grenade { fuse } => Some(fuse * 0.5),
            _ => None,
        };
        if let Some(seconds) = delay.filter(|_| self.engagement.has_missed()) {
            let velocity = if found.radius > 0.0 { self.engagement.enemy_velocity } else { Vec2::ZERO };
            let lead = lift(velocity, 0.0) * seconds.min(2.0);
            if let Ok(line) =
                self.line_of_fire(Some(weapon), muzzle, Cylinder { feet: target.feet + lead, ..target })
            {
                return Ok(line);
            }
        }
        self.line_of_fire(Some(weapon), muzzle, target)
    }
}
