//! The geometry that a level is made of.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::Bounds;

/// What a shape does to bodies and to sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Material {
    /// Stops bodies and sight.
    Solid,
    /// Stops bodies only: clip brushes, glass, grates.
    Clip,
    /// Stops bodies and sight, and is never stood on.
    Sky,
    /// Can be swum in and waded through. The shape must be convex.
    Water,
    /// Lava or slime, whose bed is never walked on. The shape must be convex.
    Hazard,
    /// Stops sight only. Bodies and shots pass through, and a navmesh is baked as if it were not there.
    Screen,
}

impl Material {
    pub fn stops_bodies(self) -> bool {
        matches!(self, Self::Solid | Self::Clip | Self::Sky)
    }

    pub(crate) fn stops_sight(self) -> bool {
        matches!(self, Self::Solid | Self::Sky | Self::Screen)
    }
}

/// Triangles in metres, Y up, wound anticlockwise as seen from outside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    /// The triangles enclose a convex volume, such as a brush, whose inside is filled.
    pub convex: bool,
    pub material: Material,
}

impl Shape {
    /// An axis-aligned block between two opposite corners.
    pub fn block(corner: [f32; 3], opposite: [f32; 3], material: Material) -> Self {
        // `min` and `max` would hide a NaN from whoever checks the vertices.
        let (first, second) = (Vec3::from(corner), Vec3::from(opposite));
        let is_ordered = first.cmple(second);
        let (low, high) = (Vec3::select(is_ordered, first, second), Vec3::select(is_ordered, second, first));
        let pick = |index: usize, axis: usize| if index >> axis & 1 == 0 { low[axis] } else { high[axis] };
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        Self {
            vertices: (0..8).map(|index| [pick(index, 0), pick(index, 1), pick(index, 2)]).collect(),
            triangles: faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
            convex: true,
            material,
        }
    }

    /// Each triangle's corners. A triangle that names a missing vertex is left out.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let vertex = |index: u32| self.vertices.get(index as usize).map(|&point| Vec3::from(point));
        self.triangles.iter().filter_map(move |&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?]))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().map(|&point| point.into()))
    }
}

/// A convex volume, as the planes that it lies behind.
#[derive(Debug)]
pub(crate) struct Volume {
    pub bounds: Bounds,
    pub planes: Vec<(Vec3, f32)>,
}

impl Volume {
    pub fn of(shape: &Shape) -> Self {
        let plane = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            (normal, normal.dot(a))
        };
        Self { bounds: shape.bounds().grown(Vec3::splat(1e-3)), planes: shape.corners().map(plane).collect() }
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        self.bounds.contains(point)
            && self.planes.iter().all(|&(normal, offset)| normal.dot(point) <= offset + 1e-3)
    }
}
