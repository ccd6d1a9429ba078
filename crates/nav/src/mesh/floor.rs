//! The height of the floor within a polygon.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::HeightMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Floor {
    Level(f32),
    /// `height` at `anchor`, rising by `slope` per metre.
    Ramp {
        anchor: Vec2,
        height: f32,
        slope: Vec2,
    },
    /// Stairs or rough ground: an index into the tile's reliefs.
    Relief(u32),
    /// The level's height map.
    Terrain,
}

impl Floor {
    #[inline]
    pub fn height_at(&self, point: Vec2, reliefs: &[Relief], terrain: Option<&HeightMap>) -> f32 {
        match *self {
            Self::Level(height) => height,
            Self::Ramp { anchor, height, slope } => height + slope.dot(point - anchor),
            Self::Relief(index) => reliefs[index as usize].height_at(point),
            Self::Terrain => terrain.map_or(0.0, |map| map.height_at(point)),
        }
    }
}

/// Heights on a grid of at least two by two samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relief {
    /// Where the first sample lies.
    pub origin: Vec2,
    pub spacing: f32,
    pub columns: u32,
    pub heights: Vec<f32>,
}

impl Relief {
    pub fn height_at(&self, point: Vec2) -> f32 {
        let columns = self.columns as usize;
        let last = Vec2::new((columns - 1) as f32, (self.heights.len() / columns - 1) as f32);
        let at = ((point - self.origin) / self.spacing).clamp(Vec2::ZERO, last - 1e-3);
        let (column, row) = (at.x as usize, at.y as usize);
        let within = at - Vec2::new(column as f32, row as f32);
        let along =
            |first: usize| self.heights[first] + (self.heights[first + 1] - self.heights[first]) * within.x;
        let (near, far) = (along(row * columns + column), along((row + 1) * columns + column));
        near + (far - near) * within.y
    }

    pub fn is_sound(&self) -> bool {
        let columns = self.columns as usize;
        (2..=4096).contains(&columns)
            && (2..=4096).contains(&(self.heights.len() / columns))
            && self.origin.is_finite()
            && self.spacing > 0.0
            && self.heights.iter().all(|height| height.is_finite())
    }
}
