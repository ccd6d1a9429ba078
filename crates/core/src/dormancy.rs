//! NPCs far from every player think less often, or not at all.

use std::collections::BTreeMap;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, require};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::value::{Id, within};

/// In metres: how far a player moves before the dormant round them are looked at again, and how much further off
/// an NPC must be to fall dormant than to wake.
pub(crate) const STRIDE: f32 = 1.0;

pub(crate) const MARGIN: f32 = 4.0;

const CELL: f32 = 32.0;

/// How NPCs rest when they are far from every player, measured on the ground plane. By default they never do.
///
/// One that is fighting, a mob's target, evading, casting, dying, in the air, following a player or under an order or
/// a scene does not rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dormancy {
    /// A distance, and the thinks per second beyond it.
    pub(crate) slow: Option<(f32, f32)>,
    pub(crate) dormant: Option<f32>,
}

impl Dormancy {
    /// Nobody rests.
    pub fn new() -> Self {
        Self::default()
    }

    /// Beyond this distance they think at most this often.
    #[must_use]
    pub fn slow_beyond(self, distance: f32, thinks_per_second: f32) -> Self {
        Self { slow: Some((distance, thinks_per_second)), ..self }
    }

    /// Beyond this distance they stop, and cost nothing. Timers for respawns, corpses and auras run on.
    #[must_use]
    pub fn dormant_beyond(self, distance: f32) -> Self {
        Self { dormant: Some(distance), ..self }
    }

    pub(crate) fn check(self) -> Result<Self> {
        let (distance, rate) = self.slow.unwrap_or((1.0, 1.0));
        within("the distance for thinking slowly", distance, 0.0, 1e5)?;
        within("the slow think rate", rate, 0.01, 1000.0)?;
        within("the distance for dormancy", self.dormant.unwrap_or(1.0), 1.0, 1e5).map(|_| self)
    }
}

/// Row, column and slot.
pub(crate) type Bunk = (i32, i32, u32);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Dormitory {
    pub sleepers: BTreeMap<Bunk, Vec2>,
    /// Where each player was when those round them were last woken.
    pub rounds: BTreeMap<Id, Vec2>,
    /// Those who have just woken, each with the tick before which it stays awake.
    pub risers: BTreeMap<Id, u64>,
}

impl Dormitory {
    pub fn audit(&self, slots: usize) -> Audit {
        require(
            self.sleepers.keys().all(|bunk| (bunk.2 as usize) < slots),
            "a body that does not exist is dormant",
        )
    }
}

pub(crate) fn cell_of(point: Vec2) -> glam::IVec2 {
    (point / CELL).floor().as_ivec2()
}

impl Dormitory {
    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.risers.values_mut());
    }
}
