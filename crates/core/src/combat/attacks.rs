//! A kind's six attacks, and when each can be made.

use denizen_nav::math::heading;
use derive_more::Deref;
use glam::Vec3;

use super::requirements::Requirements;
use crate::error::{Result, did_you_mean};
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

/// What a kind changes of the check that it inherits. Each field is described by the method of `Attack` that sets it.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttackData {
    pub from: Option<f32>,
    pub to: Option<f32>,
    pub cone: Option<f32>,
    pub cooldown: Option<f32>,
    pub blade: Option<String>,
}

#[derive(Clone, Copy, Debug, Deref)]
pub(crate) struct AttackCheck {
    pub has_clip: bool,
    #[deref]
    requirements: Requirements,
    pub(super) cosine: f32,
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
            requirements: Requirements { from: attack.usual.0, to: attack.usual.1, cooldown: 0.0 },
            cosine: attack.usual.2,
            blade: None,
            weapon: None,
            windup: 0.0,
            muzzle: None,
            is_leap: false,
        }
    }

    pub fn change(&mut self, name: &str, attack: &AttackData) -> Result<()> {
        let checked = |field: &str, value: Option<f32>, most| {
            value
                .map(|value| within(&format!("`{field}` of the attack `{name}`"), value, 0.0, most))
                .transpose()
        };
        self.requirements.from = checked("from", attack.from, f32::MAX)?
            .map_or(self.from, |from| if from == 0.0 { -1.0 } else { from });
        self.requirements.to = checked("to", attack.to, f32::INFINITY)?.unwrap_or(self.to);
        self.cosine =
            checked("cone", attack.cone, 360.0)?.map_or(self.cosine, |cone| heading(cone * 0.5).x - 1e-6);
        self.requirements.cooldown = checked("cooldown", attack.cooldown, 1e6)?.unwrap_or(self.cooldown);
        Ok(())
    }
}
