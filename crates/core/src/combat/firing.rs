//! Using a weapon: its rounds, where a shot starts, and what it is aimed at.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::math::lift;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::CombatIntent;
use super::arsenal::Armed;
use super::hindrance::Hindrance;
use super::line_of_fire::Muzzle;
use super::reach::USUAL_RADIUS;
use super::weapon::Delivery;
use crate::brain::{Me, Species, Target};
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::roster::Located;
use crate::senses::{SensesIntent, Stimulus, StimulusKind};
use crate::value::{Id, Value, invalid};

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

    pub fn audit(&self, species: &[Species]) -> Audit {
        let Shot { species: kind, weapon, from, at } = self.shot;
        let weapons = species.get(usize::from(kind)).map_or(0, |species| species.arsenal.weapons.len());
        require(usize::from(weapon) < weapons, "a weapon that the kind lacks is fired")?;
        require([from, at, self.stray].is_modest(), "a shot is out of range")
    }

    pub fn strayed(&self) -> Shot {
        let Shot { from, at, .. } = self.shot;
        Shot { at: at + self.stray * from.distance(at), ..self.shot }
    }
}

impl Shot {
    pub fn direction(&self) -> Vec3 {
        (self.at - self.from).normalize_or(Vec3::X)
    }
}

impl Me<'_> {
    /// A point `share` of the way up someone, or up its own height from a place that is only remembered.
    pub(crate) fn aim_point(&self, found: Located, share: f32) -> Vec3 {
        let height =
            found.id.and_then(|id| self.other(id)).map_or(self.agent().body().height, |other| other.height());
        found.position + Vec3::Y * height * share
    }

    /// Whether any weapon that counts its rounds has none.
    pub(crate) fn is_out_of_ammo(&self) -> bool {
        let is_gun = |armed: &&Armed| !matches!(armed.weapon.delivery, Delivery::Grenade { .. });
        self.species
            .arsenal
            .weapons
            .iter()
            .filter(is_gun)
            .filter_map(|armed| armed.ammo)
            .any(|ammo| self.rounds(ammo) < 1.0)
    }

    pub(super) fn rounds(&self, ammo: usize) -> f64 {
        self.mind.variables[ammo].as_number().unwrap_or(0.0)
    }

    /// Fills its weapons, other than grenades, with the rounds that they began with.
    pub fn reload(&mut self) {
        let guns = self
            .species
            .arsenal
            .weapons
            .iter()
            .filter(|armed| !matches!(armed.weapon.delivery, Delivery::Grenade { .. }));
        guns.filter_map(|armed| armed.ammo)
            .for_each(|ammo| self.mind.variables[ammo] = self.species.first_values[ammo].clone());
    }

    /// Uses one of its kind's weapons, and says whether it did. It does not without a round, nor with a wall or a
    /// friend in its line of fire.
    ///
    /// It aims at its enemy, or where that was last known to be, or else straight ahead.
    pub fn attack(&mut self, weapon: &str) -> Result<bool> {
        Ok(self.fire(self.weapon_to_fire(weapon)?).is_ok())
    }

    pub(crate) fn weapon_to_fire(&self, weapon: &str) -> Result<u16> {
        let index = self.species.arsenal.weapon(weapon)?;
        if self.species.arsenal.weapons[usize::from(index)].blade.is_some() {
            return Err(invalid(format!("`{weapon}` is a blade, which cuts while a clip plays")));
        }
        Ok(index)
    }

    pub(crate) fn fire(&mut self, index: u16) -> Result<(), Hindrance> {
        let (armed, body) = (&self.species.arsenal.weapons[usize::from(index)], self.body());
        let weapon = &armed.weapon;
        if armed.ammo.is_some_and(|ammo| self.rounds(ammo) < 1.0) {
            return Err(Hindrance::NoAmmo);
        }
        let enemy = Target::Enemy.locate(self);
        let ([from, at], victim) = match weapon.delivery {
            Delivery::Melee { reach } => self.aim_blow(reach, enemy),
            Delivery::Blast | Delivery::Blade { .. } => ([self.agent().centre(); 2], None),
            _ => (
                self.aim_shot(armed, enemy)
                    .inspect_err(|&why| self.mind.engagement.last_miss = Some(why.into()))?,
                None,
            ),
        };
        if let Some(ammo) = armed.ammo {
            self.mind.variables[ammo] = Value::Number(self.rounds(ammo) - 1.0);
        }
        let shot = Shot { species: body.being.species.unwrap_or(0), weapon: index, from, at };
        for _ in 0..weapon.pellets {
            let error = if weapon.spread > 0.0 {
                Vec3::new(self.random(), self.random(), self.random()) * 2.0 - 1.0
            } else {
                Vec3::ZERO
            };
            self.intend(CombatIntent::Shoot(Aiming {
                shot,
                stray: error * weapon.spread.to_radians(),
                victim,
            }));
        }
        weapon.sound.iter().for_each(|sound| self.sound(sound));
        if weapon.noise > 0.0 {
            self.intend(SensesIntent::Emit(
                Stimulus::new(StimulusKind::Combat, body.position(), weapon.noise).from(self.id),
            ));
        }
        Ok(())
    }

    /// The ends of a melee blow, and its enemy if it reaches them. Otherwise it goes where the body faces.
    fn aim_blow(&mut self, reach: f32, enemy: Option<Located>) -> ([Vec3; 2], Option<Id>) {
        let (own, forward) = (Cylinder::of(self.agent()), self.body().being.forward);
        // A blow meets the body where that really is, seen or not.
        if let Some((id, target)) =
            self.enemy().and_then(|id| Some((id, Cylinder::of(self.world.living(id)?))))
        {
            let (distance, range) = (own.gap_to(target), own.gap_closed_by(reach));
            let line = if distance > range {
                Err(Hindrance::TooFar { distance, range })
            } else if !own.faces(forward, target) {
                Err(Hindrance::NotFacing)
            } else {
                own.line_to(target, self.world.space)
            };
            match line {
                Ok([from, to]) => return ([from, target.closest(from).with_y(to.y)], Some(id)),
                Err(why) => self.mind.engagement.last_miss = Some(why.into()),
            }
        }
        let (from, ahead) = (self.agent().centre(), lift(forward, 0.0));
        let aim = enemy.map(|found| self.aim_point(found, 0.5)).or(self.body().animator.aim);
        let rise = aim.map_or(0.0, |aim| (aim.y - from.y).clamp(-reach, reach));
        let length = reach + (own.radius - USUAL_RADIUS).max(0.0);
        ([from, from + (ahead * reach + Vec3::Y * rise).normalize_or(ahead) * length], None)
    }

    fn aim_shot(&self, armed: &Armed, enemy: Option<Located>) -> Result<[Vec3; 2], Hindrance> {
        let (body, weapon) = (self.body(), &armed.weapon);
        let (eyes, space) = (Vec3::from(body.eyes()), self.world.space);
        let local = armed.muzzle.and_then(|point| body.local_point(point)).or(weapon.offset.map(Vec3::from));
        let muzzle = Muzzle { tip: local.map_or(eyes, |local| body.character().to_world(local)), eyes };
        let Some((found, target)) = enemy.and_then(|found| Some((found, self.body_at(found)?))) else {
            let from = if space.is_clear(eyes, muzzle.tip, Probe::Body) { muzzle.tip } else { eyes };
            return Ok([from, body.animator.aim.unwrap_or(from + lift(body.being.forward, 0.0) * 10.0)]);
        };
        // The first of a slow weapon's shots can be dodged. After a miss it aims ahead.
        let delay = match weapon.delivery {
            Delivery::Projectile { speed } => Some(muzzle.tip.distance(target.feet) / speed),
            Delivery::Grenade { fuse } => Some(fuse * 0.5),
            _ => None,
        };
        if let Some(seconds) = delay.filter(|_| self.mind.engagement.has_missed()) {
            let lead = lift(self.velocity_of(found), 0.0) * seconds.min(2.0);
            if let Ok(line) =
                self.line_of_fire(Some(weapon), muzzle, Cylinder { feet: target.feet + lead, ..target })
            {
                return Ok(line);
            }
        }
        self.line_of_fire(Some(weapon), muzzle, target)
    }
}
