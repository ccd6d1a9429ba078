//! An update as it is sent: a byte for its version, and then postcard, which has no names.
//!
//! Recordings hold these too, so every type here is fixed for good, with the order of its fields and variants. Another
//! layout needs another version, and a mirror must go on reading this one. Only events may change, since they come
//! last and a recording's updates have none.
//!
//! Lengths are in centimetres. A word is an index into those that the feed has sent so far.

use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::fixture::FixtureState;

pub const VERSION: u8 = 1;
/// Steps in a metre, in a degree, and in a clip.
pub const PER_METRE: f32 = 100.0;
pub const PER_DEGREE: f32 = 2.0;
pub const PER_CLIP: f32 = 255.0;

pub type Word = u32;

#[derive(Default, Serialize, Deserialize)]
pub struct Update {
    /// 0 for one that holds everything.
    pub sequence: u32,
    pub tick: u64,
    pub tick_rate: u32,
    pub words: Vec<String>,
    pub left: Vec<u64>,
    pub looks: Vec<(u64, Look)>,
    /// Each an id less the one before, and changes of position and of yaw.
    pub moves: Vec<(i64, [i32; 3], i16)>,
    /// For the whole body, and the upper.
    pub plays: Vec<(u64, [Option<Play>; 2])>,
    /// Each a number, a weapon, a position and a velocity.
    pub missiles: Vec<(u64, Word, [i32; 3], [i32; 3])>,
    pub fixtures: Vec<(u64, Option<Fixture>)>,
    pub events: Vec<Event>,
}

/// What seldom changes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub kind: Option<Word>,
    pub name: Option<Word>,
    pub faction: Word,
    pub state: Option<Word>,
    pub key: u64,
    pub health: [f32; 2],
    /// Radius, height and scale, in hundredths.
    pub size: [u32; 3],
    pub body_groups: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub clip: Word,
    pub phase: u8,
    /// Passes in a hundred seconds.
    pub pace: u32,
    pub loops: bool,
}

impl Play {
    pub fn phase_after(self, seconds: f32) -> f32 {
        let phase = f32::from(self.phase) / PER_CLIP + self.pace as f32 / 100.0 * seconds;
        if self.loops { phase.fract() } else { phase.min(1.0) }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub name: Option<Word>,
    pub state: SentState,
    pub bounds: [[i32; 3]; 2],
}

/// A [`FixtureState`] in a layout that never changes, so that the original is free to grow.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SentState {
    Door { openness: f32, locked: bool },
    Platform { offset: [f32; 3], running: bool },
    Wall { solid: bool },
    Obstacle,
    Link { enabled: bool },
    Turned { offset: [f32; 3], yaw: f32, running: bool },
}

#[doc(hidden)]
impl From<FixtureState> for SentState {
    fn from(state: FixtureState) -> Self {
        match state {
            FixtureState::Door { openness, locked } => Self::Door { openness, locked },
            FixtureState::Platform { offset, yaw: 0.0, running } => Self::Platform { offset, running },
            FixtureState::Platform { offset, yaw, running } => Self::Turned { offset, yaw, running },
            FixtureState::Wall { solid } => Self::Wall { solid },
            FixtureState::Obstacle => Self::Obstacle,
            FixtureState::Link { enabled } => Self::Link { enabled },
        }
    }
}

#[doc(hidden)]
impl From<SentState> for FixtureState {
    fn from(state: SentState) -> Self {
        match state {
            SentState::Door { openness, locked } => Self::Door { openness, locked },
            SentState::Platform { offset, running } => Self::Platform { offset, yaw: 0.0, running },
            SentState::Turned { offset, yaw, running } => Self::Platform { offset, yaw, running },
            SentState::Wall { solid } => Self::Wall { solid },
            SentState::Obstacle => Self::Obstacle,
            SentState::Link { enabled } => Self::Link { enabled },
        }
    }
}

impl Update {
    /// Whether the numbers that a client draws by are finite.
    pub fn is_sound(&self) -> bool {
        let is_finite = |fixture: Fixture| match fixture.state {
            SentState::Door { openness, .. } => openness.is_finite(),
            SentState::Platform { offset, .. } => offset.iter().all(|length| length.is_finite()),
            SentState::Turned { offset, yaw, .. } => {
                yaw.is_finite() && offset.iter().all(|length| length.is_finite())
            }
            SentState::Wall { .. } | SentState::Obstacle | SentState::Link { .. } => true,
        };
        self.looks.iter().flat_map(|(_, look)| look.health).all(f32::is_finite)
            && self.fixtures.iter().filter_map(|(_, fixture)| *fixture).all(is_finite)
    }
}

#[inline]
pub fn centimetres(point: glam::Vec3) -> [i32; 3] {
    // The offset makes truncation round to the nearest, which is quicker than `round`.
    let scaled = point * PER_METRE;
    (scaled + glam::Vec3::splat(0.5).copysign(scaled)).as_ivec3().into()
}

pub fn metres(point: [i32; 3]) -> [f32; 3] {
    point.map(|length| length as f32 / PER_METRE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_platform_must_be_finite() {
        for (x, yaw, is_sound) in [(1.0, 90.0, true), (f32::NAN, 90.0, false), (1.0, f32::INFINITY, false)] {
            let state = SentState::Turned { offset: [x, 0.0, 0.0], yaw, running: true };
            let fixture = Fixture { name: None, state, bounds: [[0; 3]; 2] };
            let update = Update { fixtures: vec![(0, Some(fixture))], ..Update::default() };
            assert_eq!(update.is_sound(), is_sound);
        }
    }
}
