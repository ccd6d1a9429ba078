//! A level file's own units and axes.

use serde::{Deserialize, Serialize};

use crate::value::METRES_PER_UNIT;

/// Which of a level file's axes points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpAxis {
    /// As in glTF and `.obj`.
    Y,
    /// As in Quake's and Valve's editors.
    Z,
}

/// Converts between a level file's coordinates and the world's metres with Y up.
///
/// Yaw needs no conversion: in both it is degrees anticlockwise from +X, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    metres_per_unit: f32,
    up: UpAxis,
}

/// The world's own frame.
pub const METRES: Frame = frame_of(1.0, UpAxis::Y);

/// The frame of Quake's and Valve's editors.
pub const QUAKE: Frame = frame_of(METRES_PER_UNIT, UpAxis::Z);

/// It is no method, since only importers make frames.
pub const fn frame_of(metres_per_unit: f32, up: UpAxis) -> Frame {
    Frame { metres_per_unit, up }
}

impl Frame {
    /// The length of one of the file's units.
    pub fn metres_per_unit(&self) -> f32 {
        self.metres_per_unit
    }

    /// A position or offset as the editor shows it, in the world's terms.
    pub fn to_world(&self, point: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = point.map(|value| value * self.metres_per_unit);
        match self.up {
            UpAxis::Y => [x, y, z],
            UpAxis::Z => [x, z, 0.0 - y],
        }
    }

    /// A position or offset in the world, as the editor shows it.
    pub fn to_editor(&self, point: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = point.map(|value| value / self.metres_per_unit);
        match self.up {
            UpAxis::Y => [x, y, z],
            UpAxis::Z => [x, 0.0 - z, y],
        }
    }
}
