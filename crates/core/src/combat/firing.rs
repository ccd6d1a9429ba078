//! Using a weapon: its rounds, where a shot starts, and what it is aimed at.

use denizen_nav::collision::Probe;
use denizen_nav::math::lift;
use denizen_nav::space::Space;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::arsenal::Armed;
use super::attacks::USUAL_RADIUS;
use super::weapon::Delivery;
use crate::brain::me::Me;
use crate::brain::target::{Located, Target};
use crate::error::Result;
use crate::kind::species::Species;
use crate::save::audit::{Audit, Modest, require};
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::value::{Value, invalid};
use crate::world::intent::Intent;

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

/// A shot as it is meant. Settling it takes rays, so that is left to the threads that trace it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Aiming {
    /// Without its spread.
    shot: Shot,
    /// What it starts from, and is aimed at, if a wall is in the way of the shot's own.
    spare: [Vec3; 2],
    /// For each metre.
    stray: Vec3,
}

impl Aiming {
    pub fn species(&self) -> u16 {
        self.shot.species
    }

    pub fn audit(&self, species: &[Species]) -> Audit {
        let Shot { species: kind, weapon, from, at } = self.shot;
        let weapons = species.get(usize::from(kind)).map_or(0, |species| species.arsenal.weapons.len());
        require(usize::from(weapon) < weapons, "a weapon that the kind lacks is fired")?;
        require([from, at, self.stray].is_modest() && self.spare.is_modest(), "a shot is out of range")
    }

    pub fn settle(&self, space: &Space) -> Shot {
        let (Shot { from, at, .. }, [eyes, head]) = (self.shot, self.spare);
        // A muzzle that pokes through a wall must not shoot from behind it.
        let from = if from == eyes || space.is_clear(eyes, from, Probe::Body) { from } else { eyes };
        // Someone behind a low wall shows only their head.
        let at = if at == head || space.is_clear(from, at, Probe::Body) { at } else { head };
        Shot { from, at: at + self.stray * from.distance(at), ..self.shot }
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

    fn rounds(&self, ammo: usize) -> f64 {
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

    /// Uses one of its kind's weapons, and says whether that had a round to use.
    ///
    /// It aims at its enemy, or where that was last known to be, or else straight ahead.
    pub fn attack(&mut self, weapon: &str) -> Result<bool> {
        let index = self.species.arsenal.weapon(weapon)?;
        if self.species.arsenal.weapons[usize::from(index)].blade.is_some() {
            return Err(invalid(format!("`{weapon}` is a blade, which cuts while a clip plays")));
        }
        Ok(self.fire(index))
    }

    pub(crate) fn fire(&mut self, index: u16) -> bool {
        let (armed, body) = (&self.species.arsenal.weapons[usize::from(index)], self.body());
        let weapon = &armed.weapon;
        if let Some(ammo) = armed.ammo {
            if self.rounds(ammo) < 1.0 {
                return false;
            }
            self.mind.variables[ammo] = Value::Number(self.rounds(ammo) - 1.0);
        }
        let (centre, ahead) = (self.agent().centre(), lift(body.being.forward, 0.0));
        let ([from, eyes], share) = match weapon.delivery {
            Delivery::Melee { .. } | Delivery::Blast | Delivery::Blade { .. } => ([centre; 2], 0.5),
            Delivery::Hitscan { .. } => (self.muzzle(armed), 0.7),
            Delivery::Projectile { .. } => (self.muzzle(armed), 0.9),
            Delivery::Grenade { .. } => (self.muzzle(armed), 0.0),
        };
        let enemy = Target::Enemy.locate(self);
        let mut at = enemy
            .map(|found| self.aim_point(found, share))
            .or(body.animator.aim)
            .unwrap_or(from + ahead * 10.0);
        if let Delivery::Melee { reach } = weapon.delivery {
            // A blow goes where the body faces, so it can be dodged, but it stoops and stretches.
            at = from
                + (ahead * reach + Vec3::Y * (at.y - from.y).clamp(-reach, reach)).normalize_or(ahead)
                    * (reach + (body.radius() - USUAL_RADIUS).max(0.0));
        }
        let is_hitscan = matches!(weapon.delivery, Delivery::Hitscan { .. });
        let spare = [eyes, enemy.filter(|_| is_hitscan).map_or(at, |found| self.aim_point(found, 0.9))];
        let shot = Shot { species: body.being.species.unwrap_or(0), weapon: index, from, at };
        for _ in 0..weapon.pellets {
            let error = if weapon.spread > 0.0 {
                Vec3::new(self.random(), self.random(), self.random()) * 2.0 - 1.0
            } else {
                Vec3::ZERO
            };
            self.intend(Intent::Shoot(Aiming { shot, spare, stray: error * weapon.spread.to_radians() }));
        }
        weapon.sound.iter().for_each(|sound| self.sound(sound));
        if weapon.noise > 0.0 {
            self.intend(Intent::Emit(
                Stimulus::new(StimulusKind::Combat, body.position(), weapon.noise).from(self.id),
            ));
        }
        true
    }

    /// With its eyes, which stand in for it.
    fn muzzle(&self, armed: &Armed) -> [Vec3; 2] {
        let body = self.body();
        let eyes = Vec3::from(body.eyes());
        let local =
            armed.muzzle.and_then(|point| body.local_point(point)).or(armed.weapon.offset.map(Vec3::from));
        [local.map_or(eyes, |local| body.to_world(local)), eyes]
    }
}
