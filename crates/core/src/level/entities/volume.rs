//! The space that a trigger fills, and how an entity has moved.

use denizen_nav::Shape;
use denizen_nav::audit::Modest;
use denizen_nav::math::{Bounds, flat, heading, lift};
use denizen_nav::space::Pose;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::cylinder::Cylinder;

/// Each shape as its box, and the planes that it lies behind if it is convex.
pub(crate) struct Volume {
    pub bounds: Bounds,
    parts: Vec<(Bounds, Vec<(Vec3, f32)>)>,
}

impl Volume {
    pub fn new(shapes: &[Shape]) -> Self {
        let planes = |shape: &Shape| {
            let plane = |[a, b, c]: [Vec3; 3]| {
                (b - a).cross(c - a).try_normalize().map(|normal| (normal, normal.dot(a)))
            };
            shape.corners().filter(|_| shape.convex).filter_map(plane).collect()
        };
        let parts: Vec<_> = shapes.iter().map(|shape| (shape.bounds(), planes(shape))).collect();
        Self { bounds: parts.iter().fold(Bounds::EMPTY, |all, part| all.union(part.0)), parts }
    }

    /// Near a slanting edge it errs towards yes, as the engines' boxes do.
    pub fn touches(&self, body: Cylinder) -> bool {
        let half = Vec3::new(body.radius, body.height * 0.5, body.radius);
        let centre = body.feet + Vec3::Y * half.y;
        let around = Bounds { min: centre - half, max: centre + half };
        let is_behind = |&(normal, offset): &(Vec3, f32)| {
            normal.dot(centre) - offset < flat(normal).length() * body.radius + normal.y.abs() * half.y
        };
        self.bounds.overlaps(&around)
            && self
                .parts
                .iter()
                .any(|(bounds, planes)| bounds.overlaps(&around) && planes.iter().all(is_behind))
    }
}

/// A turn about the upright axis through the origin, and then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub degrees: f32,
    shift: Vec3,
}

fn turned(point: Vec3, degrees: f32) -> Vec3 {
    if degrees == 0.0 { point } else { lift(heading(degrees).rotate(flat(point)), point.y) }
}

impl Motion {
    pub fn is_in_bounds(self) -> bool {
        self.degrees.is_finite() && self.shift.is_modest()
    }

    pub fn by(shift: Vec3) -> Self {
        Self { degrees: 0.0, shift }
    }

    /// Takes one point to another, and turns what is round it.
    pub fn between(from: Vec3, to: Vec3, degrees: f32) -> Self {
        Self { degrees, shift: to - turned(from, degrees) }
    }

    pub fn apply(self, point: Vec3) -> Vec3 {
        turned(point, self.degrees) + self.shift
    }

    pub fn pose(self) -> Pose {
        Pose::new(Vec3::ZERO, self.degrees, self.shift)
    }

    pub fn undo(self, point: Vec3) -> Vec3 {
        turned(point - self.shift, -self.degrees)
    }

    pub fn then(self, next: Self) -> Self {
        Self { degrees: self.degrees + next.degrees, shift: next.apply(self.shift) }
    }
}
