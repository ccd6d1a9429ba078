//! A kind's weapons and attack checks, with their names resolved.

use std::sync::Arc;

use super::attacks::{ATTACKS, Attack, AttackCheck, attack_named};
use super::weapon::{Delivery, Weapon};
use crate::animation::rig::Rig;
use crate::error::{Result, did_you_mean};
use crate::value::invalid;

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
