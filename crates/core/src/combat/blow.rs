//! Damage on its way to a target.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, one_named};
use crate::event::HitGroup;
use crate::movement::throw_velocity;
use crate::value::{Id, finite, position, within};

/// How hard a world is. Health and damage may have a value for each.
// Saves list a kind's health in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Difficulty {
    /// The first of a table's three values.
    Easy,
    /// The second, and the default.
    #[default]
    Normal,
    /// The third.
    Hard,
}

impl Difficulty {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

impl std::str::FromStr for Difficulty {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        one_named("difficulty", word, &[Self::Easy, Self::Normal, Self::Hard], Self::name)
    }
}

/// Damage on its way to a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blow {
    /// Who is hit.
    pub target: Id,
    /// Who dealt it.
    pub by: Option<Id>,
    /// The health that it takes, before the target's own multipliers. At 0 it does nothing.
    pub amount: f32,
    /// Its type, such as `slash`, `bullet` or `blast`. `None` for generic damage.
    pub damage_type: Option<Arc<str>>,
    /// Where on the body.
    pub group: HitGroup,
    /// Where it lands. One that has a place draws blood there.
    pub position: Option<[f32; 3]>,
    /// The velocity that it throws an NPC with. For an actor, that is left to the host.
    pub push: [f32; 3],
    /// The degrees of pitch and yaw by which it jolts a player's view.
    pub punch: [f32; 2],
}

impl Blow {
    /// Generic damage from nobody. Set its fields to say more.
    pub fn new(target: Id, amount: f32) -> Self {
        Self {
            target,
            by: None,
            amount,
            damage_type: None,
            group: HitGroup::Generic,
            position: None,
            push: [0.0; 3],
            punch: [0.0; 2],
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("the damage", self.amount, 0.0, f32::MAX)?;
        position("the blow's position", self.position.unwrap_or_default())?;
        throw_velocity(self.push)?;
        self.punch.iter().try_for_each(|&angle| finite("the view punch", angle).map(drop))
    }
}

/// The last blow that an NPC took.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub group: HitGroup,
    /// The way that it was going, on the ground plane. Zero if that is not known.
    pub direction: Vec2,
}
