//! A door's motion, and what NPCs believe about it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::solid::Pose;
use crate::audit::Modest;
use crate::path::Gate;

/// Seconds that NPCs wait, beyond the time a door should take, before they give up on it.
const PATIENCE: f32 = 3.0;
/// Seconds for which they then plan round it.
const DISTRUST: f32 = 20.0;

/// A door, whose shapes are drawn shut.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoorData {
    pub motion: DoorMotion,
    /// How long it takes to open or shut.
    pub seconds: f32,
    /// How long it stays open before it shuts itself; `None` for good.
    pub stays_open: Option<f32>,
    /// An NPC cannot open it.
    pub locked: bool,
    pub starts_open: bool,
    #[serde(default)]
    pub openers: Openers,
}

/// Who opens a door that is not locked by walking up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Openers {
    #[default]
    Anyone,
    Players,
    Npcs,
}

// Saves hold a hash of its variants' numbers and fields, so a new one goes last and these stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DoorMotion {
    /// From shut to open.
    Slide { by: [f32; 3] },
    /// About an upright axis, anticlockwise as seen from above.
    Swing { pivot: [f32; 3], degrees: f32 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Door {
    data: DoorData,
    /// From 0, shut, to 1.
    openness: f32,
    opening: bool,
    /// It does not move, and nobody knows until they try it.
    jammed: bool,
    /// It moves only when the host says so.
    pub manual: bool,
    /// Seconds until it shuts itself.
    open_for: f32,
    /// Someone asked for it this tick, and for how long that has gone on.
    asked: bool,
    awaited: f32,
    distrusted: f32,
    /// Someone stood in it on the last tick.
    occupied: bool,
}

impl Door {
    /// Whether one that was read back keeps within bounds.
    pub(super) fn is_sound(&self) -> bool {
        let is_placed = match self.data.motion {
            DoorMotion::Slide { by } => by.is_modest(),
            DoorMotion::Swing { pivot, degrees } => pivot.is_modest() && degrees.is_finite(),
        };
        is_placed && (0.0..=1.0).contains(&self.openness)
    }

    pub fn new(data: DoorData) -> Self {
        let open = data.starts_open;
        Self {
            data,
            openness: f32::from(u8::from(open)),
            opening: open,
            jammed: false,
            manual: false,
            open_for: f32::INFINITY,
            asked: false,
            awaited: 0.0,
            distrusted: 0.0,
            occupied: false,
        }
    }

    pub fn openness(&self) -> f32 {
        self.openness
    }

    pub fn is_opening(&self) -> bool {
        self.opening
    }

    pub fn is_locked(&self) -> bool {
        self.data.locked
    }

    pub fn openers(&self) -> Openers {
        self.data.openers
    }

    fn bars_npcs(&self) -> bool {
        self.data.locked || self.data.openers == Openers::Players
    }

    pub fn set_locked(&mut self, locked: bool) {
        (self.data.locked, self.distrusted) = (locked, 0.0);
    }

    pub fn set_jammed(&mut self, jammed: bool) {
        (self.jammed, self.distrusted) = (jammed, if jammed { self.distrusted } else { 0.0 });
    }

    pub fn set_open(&mut self, open: bool) {
        self.opening = open;
        self.open_for = self.data.stays_open.unwrap_or(f32::INFINITY);
    }

    pub(crate) fn occupy(&mut self) {
        (self.occupied, self.open_for) = (true, self.open_for.max(0.5));
    }

    /// An NPC is at the door. Returns whether it is the first to wait for it.
    pub(crate) fn ask(&mut self) -> bool {
        let is_open = self.gate() == Gate::Open;
        let first = !is_open && !self.asked && self.awaited == 0.0;
        self.asked = true;
        if is_open {
            self.open_for = self.open_for.max(0.5);
        } else if !self.bars_npcs() && !self.manual {
            self.set_open(true);
        }
        first
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        let asked = std::mem::take(&mut self.asked);
        let is_held_open = std::mem::take(&mut self.occupied) && self.openness == 1.0;
        if !self.jammed && !is_held_open {
            let change = seconds / self.data.seconds.max(1e-3);
            self.openness = (self.openness + if self.opening { change } else { -change }).clamp(0.0, 1.0);
        }
        if self.openness == 1.0 {
            (self.open_for, self.distrusted) = (self.open_for - seconds, 0.0);
            self.opening &= self.open_for > 0.0 || self.manual;
        }
        self.distrusted = (self.distrusted - seconds).max(0.0);
        self.awaited = if asked && self.gate() == Gate::Shut { self.awaited + seconds } else { 0.0 };
        if self.awaited > self.data.seconds + PATIENCE {
            self.distrusted = DISTRUST;
        }
    }

    pub(super) fn gate(&self) -> Gate {
        if self.openness == 1.0 {
            Gate::Open
        } else if (self.bars_npcs() && !self.opening) || self.distrusted > 0.0 {
            Gate::Barred
        } else {
            Gate::Shut
        }
    }

    pub(super) fn pose(&self) -> Pose {
        match self.data.motion {
            DoorMotion::Slide { by } => Pose::moved(Vec3::from(by) * self.openness),
            DoorMotion::Swing { pivot, degrees } => {
                Pose::new(pivot.into(), degrees * self.openness, Vec3::ZERO)
            }
        }
    }
}
