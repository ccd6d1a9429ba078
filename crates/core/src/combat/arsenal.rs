//! A kind's weapons and attack checks, with their names resolved.

use std::sync::Arc;

use denizen_nav::math::{flat, lift};
use glam::Vec3;

use super::attacks::{ATTACKS, AttackCheck, AttackData, attack_named};
use super::blow::Blow;
use super::weapon::{Delivery, Weapon};
use crate::animation::Rig;
use crate::error::{Result, did_you_mean};
use crate::value::{Id, Value, invalid};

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

impl Armed {
    pub fn is_grenade(&self) -> bool {
        matches!(self.weapon.delivery, Delivery::Grenade { .. })
    }

    #[inline]
    pub fn is_empty(&self, variables: &[Value]) -> bool {
        self.ammo.is_some_and(|ammo| variables[ammo].as_number().unwrap_or(0.0) < 1.0)
    }

    pub fn spend_round(&self, variables: &mut [Value]) {
        if let Some(ammo) = self.ammo {
            variables[ammo] = Value::Number(variables[ammo].as_number().unwrap_or(0.0) - 1.0);
        }
    }

    /// One that goes in a direction.
    pub fn blow(&self, victim: Id, direction: Vec3, amount: f32) -> Blow {
        let (weapon, ahead) = (&self.weapon, flat(direction).normalize_or_zero());
        let push = lift(ahead * weapon.push[0] + ahead.perp() * weapon.push[2], weapon.push[1]).into();
        let damage_type = weapon.damage_type.clone();
        Blow { damage_type, push, punch: weapon.punch, ..Blow::new(victim, amount.min(f32::MAX)) }
    }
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
        attacks: &[(Arc<str>, AttackData)],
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
            let ammo = weapon.ammo.as_deref().map(variable).transpose()?;
            let on_touch = weapon.on_touch.as_deref().map(handler).transpose()?;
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
            let index = attack_named(name)?;
            let blade = attack.blade.as_deref().map(|blade| arsenal.blade(blade)).transpose()?;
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
        arsenal.match_weapons(rig);
        Ok(arsenal)
    }

    /// Finds the attacks whose schedules use the task `leap`, so that their checks can be of its arc.
    pub fn find_leaps(&mut self, leaps: impl Fn(&str) -> bool) {
        for (check, attack) in self.checks.iter_mut().zip(&ATTACKS) {
            check.is_leap = leaps(attack.activity);
        }
    }

    /// Finds what each attack's clips set off, so that its check can be of that very weapon.
    fn match_weapons(&mut self, rig: &Rig) {
        let cues_of = |attack: usize| {
            let clips =
                rig.activity(ATTACKS[attack].activity).into_iter().map(|clip| &rig.clips[usize::from(clip)]);
            clips.flat_map(|clip| clip.cues.iter().map(move |cue| (clip, cue)))
        };
        let named = |name: &str| self.weapons.iter().position(|armed| *armed.name == *name);
        let found: [_; 6] = std::array::from_fn(|attack| {
            cues_of(attack).find_map(|(clip, cue)| Some((named(&cue.name)?, clip, cue)))
        });
        // A ranged attack that goes through a handler most likely uses the gun that no clip names.
        let is_spare = |&index: &usize| {
            matches!(
                self.weapons[index].weapon.delivery,
                Delivery::Hitscan { .. } | Delivery::Projectile { .. } | Delivery::Grenade { .. }
            ) && found.iter().flatten().all(|known| known.0 != index)
        };
        let spare: Vec<usize> = (0..self.weapons.len()).filter(is_spare).collect();
        for (attack, check) in self.checks.iter_mut().enumerate() {
            let is_guessed = spare.len() == 1 && ATTACKS[attack].name.starts_with("range");
            let mut own_cues = cues_of(attack).filter(|(_, cue)| is_guessed && cue.channel.is_none());
            let Some((index, clip, cue)) =
                found[attack].or_else(|| own_cues.next().map(|(clip, cue)| (spare[0], clip, cue)))
            else {
                continue;
            };
            let armed = &self.weapons[index];
            check.weapon = Some(index as u16);
            check.windup = cue.time / clip.rate;
            check.muzzle = armed
                .muzzle
                .and_then(|point| clip.point(point, cue.time))
                .or(armed.weapon.offset.map(Into::into));
        }
    }

    pub fn has_attacks(&self) -> bool {
        self.checks.iter().any(|check| check.has_clip)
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

    /// The distance within which it can make none of its ranged attacks.
    pub fn least_range(&self) -> f32 {
        let checks = self.checks.iter().enumerate();
        let ranged = checks.filter(|(attack, check)| check.has_clip && !self.is_close_work(*attack));
        ranged.map(|(_, check)| check.from.max(0.0)).reduce(f32::min).unwrap_or(0.0)
    }

    /// Whether it has an attack that it must close in for.
    pub(super) fn has_blow(&self) -> bool {
        let is_blow = |(attack, check): (usize, &AttackCheck)| {
            check.has_clip && check.to > 0.0 && (check.is_leap || self.is_close_work(attack))
        };
        self.checks.iter().enumerate().any(is_blow)
    }

    pub(super) fn weapon_of(&self, attack: usize) -> Option<&Armed> {
        Some(&self.weapons[usize::from(self.checks[attack].weapon?)])
    }

    /// Whether an attack is a blow, and not a shot.
    pub fn is_close_work(&self, attack: usize) -> bool {
        match self.weapon_of(attack) {
            Some(armed) => matches!(armed.weapon.delivery, Delivery::Melee { .. }),
            None => ATTACKS[attack].name.starts_with("melee") || self.checks[attack].blade.is_some(),
        }
    }

    pub fn weapon_to_fire(&self, weapon: &str) -> Result<u16> {
        let index = self.weapon(weapon)?;
        if self.weapons[usize::from(index)].blade.is_some() {
            return Err(invalid(format!("`{weapon}` is a blade, which cuts while a clip plays")));
        }
        Ok(index)
    }

    /// Whether any gun that counts its rounds has none.
    #[inline]
    pub fn is_out_of_ammo(&self, variables: &[Value]) -> bool {
        self.weapons.iter().any(|armed| armed.is_empty(variables) && !armed.is_grenade())
    }

    pub fn reload(&self, variables: &mut [Value], full: &[Value]) {
        for ammo in self.weapons.iter().filter(|armed| !armed.is_grenade()).filter_map(|armed| armed.ammo) {
            variables[ammo] = full[ammo].clone();
        }
    }
}
