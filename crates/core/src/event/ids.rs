//! The ids that events carry, besides those of NPCs and actors.

use serde::{Deserialize, Serialize};

/// One order that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }
}

/// Something that NPCs can pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(pub(crate) u64);

impl ItemId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }

    /// Undoes [`ItemId::to_number`].
    pub fn from_number(number: u64) -> Self {
        Self(number)
    }
}

/// One of a level's entities. It is the same in every world of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub(crate) u32);

impl EntityId {
    pub(crate) fn of(index: u32) -> Self {
        Self(index)
    }

    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0.into()
    }

    /// Undoes [`EntityId::to_number`]. Any other number gives an id that every world calls stale.
    pub fn from_number(number: u64) -> Self {
        Self(u32::try_from(number).unwrap_or(u32::MAX))
    }
}

/// A door, a platform, a wall that can go, an obstacle or an authored link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FixtureId {
    #[serde(rename = "gate")]
    pub(crate) number: u32,
    pub(crate) generation: u32,
}

impl FixtureId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        u64::from(self.generation) << 24 | u64::from(self.number)
    }

    /// Undoes [`FixtureId::to_number`]. Any other number gives an id that every world calls stale.
    pub fn from_number(number: u64) -> Self {
        Self {
            number: number as u32 & 0xff_ffff,
            generation: u32::try_from(number >> 24).unwrap_or(u32::MAX),
        }
    }
}

/// A [`Spot`](crate::Spot). One of a project's has the same id in each of its worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpotId(pub(crate) u64);

impl SpotId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }

    /// Undoes [`SpotId::to_number`].
    pub fn from_number(number: u64) -> Self {
        Self(number)
    }
}
