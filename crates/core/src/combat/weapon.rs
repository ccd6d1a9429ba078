//! What a kind hurts others with.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::lift;
use denizen_nav::space::Space;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::attacks::{ATTACKS, Attack, AttackCheck, attack_named};
use crate::animation::rig::Rig;
use crate::brain::me::Me;
use crate::brain::target::{Located, Target};
use crate::error::{Result, did_you_mean};
use crate::kind::species::Species;
use crate::save::audit::{Audit, Modest, require};
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::value::{Value, finite, invalid, within};
use crate::world::intent::Intent;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Delivery {
    Melee { reach: f32 },
    Hitscan { range: f32 },
    Projectile { speed: f32 },
    Grenade { fuse: f32 },
    Blast,
    Blade { ends: [String; 2] },
}

/// One way of doing harm. An animation event of its name uses it, and so does [`Me::attack`].
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub(crate) delivery: Delivery,
    pub(crate) damage: [f32; 3],
    pub(crate) damage_type: Option<Arc<str>>,
    pub(crate) is_continuous: bool,
    pub(crate) push: [f32; 3],
    pub(crate) punch: [f32; 2],
    pub(crate) radius: f32,
    pub(crate) offset: Option<[f32; 3]>,
    pub(crate) muzzle: Option<Arc<str>>,
    pub(crate) spread: f32,
    pub(crate) pellets: u32,
    pub(crate) water_speed: Option<f32>,
    pub(crate) lifetime: f32,
    pub(crate) sticks: bool,
    pub(crate) noise: f32,
    pub(crate) ammo: Option<Arc<str>>,
    pub(crate) model: Option<Arc<str>>,
    pub(crate) sound: Option<Arc<str>>,
    pub(crate) hit_sound: Option<Arc<str>>,
    pub(crate) miss_sound: Option<Arc<str>>,
    pub(crate) effect: Option<Arc<str>>,
    pub(crate) decal: Option<Arc<str>>,
    pub(crate) on_touch: Option<Arc<str>>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($sort:ty) $wrap:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, value: $sort) -> Self {
            Self { $name: $wrap(value), ..self }
        }
    )*};
}

fn text(value: &str) -> Option<Arc<str>> {
    Some(value.into())
}

impl Weapon {
    fn new(delivery: Delivery, damage_type: &str, noise: f32) -> Self {
        let [muzzle, ammo, model, sound, hit_sound, miss_sound, effect, decal, on_touch] = Default::default();
        Self {
            delivery,
            damage: [10.0; 3],
            damage_type: text(damage_type).filter(|name| !name.is_empty()),
            is_continuous: false,
            push: [0.0; 3],
            punch: [0.0; 2],
            radius: 0.0,
            offset: None,
            spread: 0.0,
            pellets: 1,
            water_speed: None,
            lifetime: 10.0,
            sticks: false,
            noise,
            muzzle,
            ammo,
            model,
            sound,
            hit_sound,
            miss_sound,
            effect,
            decal,
            on_touch,
        }
    }

    /// Sweeps a small hull forwards from the middle of the body, and hurts the first foe that it touches.
    pub fn melee(reach: f32) -> Self {
        Self::new(Delivery::Melee { reach }, "slash", 0.0)
    }

    /// Cuts whatever the line between two attachment points touches, once in each swing. See [`Attack::blade`].
    pub fn blade(base: &str, tip: &str) -> Self {
        Self::new(Delivery::Blade { ends: [base, tip].map(str::to_owned) }, "slash", 0.0)
    }

    /// Hits at once along a line to the enemy's chest.
    pub fn hitscan(range: f32) -> Self {
        Self::new(Delivery::Hitscan { range }, "bullet", 9.75)
    }

    /// Flies straight towards the enemy's eyes, at this many metres per second.
    pub fn projectile(speed: f32) -> Self {
        Self::new(Delivery::Projectile { speed }, "", 0.0)
    }

    /// Is lobbed at the enemy's feet, bounces, warns of danger, and bursts after `fuse` seconds.
    pub fn grenade(fuse: f32, radius: f32) -> Self {
        Self { radius, ..Self::new(Delivery::Grenade { fuse }, "blast", 0.0) }
    }

    /// Hurts everyone else in the open round the NPC, less with distance.
    pub fn blast(radius: f32) -> Self {
        Self { radius, ..Self::new(Delivery::Blast, "blast", 0.0) }
    }

    /// The health that it takes: 10 by default.
    #[must_use]
    pub fn damage(self, damage: f32) -> Self {
        self.damage_by_difficulty([damage; 3])
    }

    /// The health that it takes when the world is easy, normal and hard.
    #[must_use]
    pub fn damage_by_difficulty(self, damage: [f32; 3]) -> Self {
        Self { damage, ..self }
    }

    /// Makes a blade's damage a rate, for each second that it touches.
    #[must_use]
    pub fn per_second(self) -> Self {
        Self { is_continuous: true, ..self }
    }

    setters! {
        /// Its type of damage, which kinds can resist.
        damage_type(&str) text;
        /// The velocity that it gives its victim: forwards, up and right, as the blow goes.
        push([f32; 3]) std::convert::identity;
        /// The degrees of pitch and yaw by which it jolts a player's view.
        punch([f32; 2]) std::convert::identity;
        /// Makes a projectile burst, and hurt everyone within this distance.
        radius(f32) std::convert::identity;
        /// Where a shot starts: forwards, up and right from the feet. The eyes by default.
        offset([f32; 3]) Some;
        /// The attachment point that a shot starts from, in place of the offset.
        muzzle(&str) text;
        /// The most degrees by which a shot strays on each axis.
        spread(f32) std::convert::identity;
        /// How many shots go at once.
        pellets(u32) std::convert::identity;
        /// A projectile's speed while it is under water.
        water_speed(f32) Some;
        /// The seconds for which a projectile lasts: 10 by default.
        lifetime(f32) std::convert::identity;
        /// Whether a projectile stays in the wall that it hits.
        sticks(bool) std::convert::identity;
        /// How far NPCs hear it as combat: 9.75 m for a hitscan, and otherwise 0.
        noise(f32) std::convert::identity;
        /// The variable that counts its rounds. It never fires at 0, and a `reload` event refills it.
        ammo(&str) text;
        /// What the host shows for a projectile.
        model(&str) text;
        /// The sound of using it.
        sound(&str) text;
        /// The sound of its hitting someone.
        hit_sound(&str) text;
        /// The sound of its hitting a wall, or of a melee blow's hitting nobody.
        miss_sound(&str) text;
        /// The effect where it hits a wall or bursts.
        effect(&str) text;
        /// The mark that it leaves on a wall.
        decal(&str) text;
        /// The handler that is called when it touches anything, with `position`, and `target` unless that is a wall.
        on_touch(&str) text;
    }

    fn check(&self, name: &str) -> Result<()> {
        let what = |field: &str| format!("the {field} of the weapon `{name}`");
        let (field, size) = match self.delivery {
            Delivery::Melee { reach } => ("reach", reach),
            Delivery::Hitscan { range } => ("range", range),
            Delivery::Projectile { speed } => ("speed", speed),
            Delivery::Grenade { fuse } => ("fuse", fuse),
            Delivery::Blast | Delivery::Blade { .. } => ("", 1.0),
        };
        let ranges = [
            (field, size, 0.01, 2000.0),
            ("radius", self.radius, 0.0, 500.0),
            ("spread", self.spread, 0.0, 45.0),
            ("pellets", self.pellets as f32, 1.0, 64.0),
            ("speed in water", self.water_speed.unwrap_or(1.0), 0.01, 2000.0),
            ("lifetime", self.lifetime, 0.01, 3600.0),
            ("noise", self.noise, 0.0, 1000.0),
            ("push", Vec3::from(self.push).length(), 0.0, 500.0),
            ("offset", Vec3::from(self.offset.unwrap_or_default()).length(), 0.0, 100.0),
        ];
        let damages = self.damage.map(|damage| ("damage", damage, 0.0, 1e9));
        self.punch.iter().try_for_each(|&angle| finite(&what("punch"), angle).map(drop))?;
        ranges
            .into_iter()
            .chain(damages)
            .try_for_each(|(field, value, least, most)| within(&what(field), value, least, most).map(drop))
    }
}

/// A weapon with its names resolved.
#[derive(Clone, Debug)]
pub(crate) struct Armed {
    pub name: Arc<str>,
    pub weapon: Weapon,
    pub ammo: Option<usize>,
    pub muzzle: Option<usize>,
    pub blade: Option<[usize; 2]>,
    pub on_touch: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arsenal {
    pub weapons: Vec<Armed>,
    pub checks: [AttackCheck; 6],
}

type Lookup<'a> = &'a dyn Fn(&str) -> Result<usize>;

impl Arsenal {
    pub fn new(
        weapons: impl Iterator<Item = (Arc<str>, Weapon)>,
        attacks: &[(Arc<str>, Attack)],
        rig: &Rig,
        variable: Lookup<'_>,
        handler: Lookup<'_>,
    ) -> Result<Self> {
        let arm = |(name, weapon): (Arc<str>, Weapon)| {
            weapon.check(&name)?;
            let blade = if let Delivery::Blade { ends } = &weapon.delivery {
                Some([rig.attachment(&ends[0])?, rig.attachment(&ends[1])?])
            } else {
                None
            };
            let (ammo, on_touch) = (
                weapon.ammo.as_deref().map(variable).transpose()?,
                weapon.on_touch.as_deref().map(handler).transpose()?,
            );
            Ok(Armed {
                muzzle: weapon.muzzle.as_deref().map(|name| rig.attachment(name)).transpose()?,
                name,
                weapon,
                ammo,
                blade,
                on_touch,
            })
        };
        let checks = ATTACKS
            .each_ref()
            .map(|attack| AttackCheck::usual(attack, !rig.activity(attack.activity).is_empty()));
        let mut arsenal =
            Self { weapons: weapons.take(u16::MAX.into()).map(arm).collect::<Result<_>>()?, checks };
        for (name, attack) in attacks {
            let (index, blade) =
                (attack_named(name)?, attack.blade.as_deref().map(|blade| arsenal.blade(blade)).transpose()?);
            let check = &mut arsenal.checks[index];
            if !check.has_clip {
                return Err(invalid(format!(
                    "the attack `{name}` needs a clip with the activity `{}`",
                    ATTACKS[index].activity
                )));
            }
            check.change(name, attack)?;
            check.blade = blade.or(check.blade);
        }
        Ok(arsenal)
    }

    pub fn weapon(&self, name: &str) -> Result<u16> {
        let found = self.weapons.iter().position(|armed| *armed.name == *name);
        found
            .map(|index| index as u16)
            .ok_or_else(|| did_you_mean("weapon", name, self.weapons.iter().map(|armed| &*armed.name)))
    }

    pub fn blade(&self, name: &str) -> Result<u16> {
        Some(self.weapon(name)?)
            .filter(|&index| self.weapons[usize::from(index)].blade.is_some())
            .ok_or_else(|| invalid(format!("the weapon `{name}` is not a blade")))
    }
}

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
                    * (reach + (body.radius() - 0.41).max(0.0));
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
