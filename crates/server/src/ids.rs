//! The ids by which clients know NPCs and actors, in any zone and after any failover.

use denizen::Id;
use serde::{Deserialize, Serialize};

/// The open world's zones come first. Each instance then has a number that is never used again.
pub type ZoneId = u32;

pub const FIRST_INSTANCE: ZoneId = 1 << 16;
pub const LAST_INSTANCE: ZoneId = (1 << 30) - 1;

/// A serial number and the zone that gave it out, which always knows where its bearer is. It has at most 53 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Gid(pub u64);

impl Gid {
    pub const NOBODY: Self = Self(0);

    /// The open world has few zones with many births, and instances are the other way round.
    pub fn new(zone: ZoneId, serial: u64) -> Self {
        match u64::from(zone) << 1 {
            bits if zone < FIRST_INSTANCE => Self((serial % (1 << 36)) << 17 | bits),
            bits => Self((serial % (1 << 22)) << 31 | bits | 1),
        }
    }

    pub fn birthplace(self) -> ZoneId {
        (self.0 >> 1) as u32 & if self.0 & 1 == 0 { FIRST_INSTANCE - 1 } else { LAST_INSTANCE }
    }

    /// As a call's arguments hold it until they reach a zone.
    pub fn as_id(self) -> Id {
        Id::from_number(self.0)
    }

    pub fn of(id: Id) -> Self {
        Self(id.to_number())
    }
}

/// Whether people can pass between two zones.
pub fn share_a_world(one: ZoneId, other: ZoneId) -> bool {
    one == other || one.max(other) < FIRST_INSTANCE
}
