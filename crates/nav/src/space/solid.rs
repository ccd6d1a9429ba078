//! Shapes that move as one: a door, a platform or an obstacle.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::audit::{Modest, is_direction};
use crate::collision::{Collision, Hit, Probe};
use crate::math::{Bounds, flat, lift};
use crate::mesh::{BodySize, Cutter, GateId};
use crate::shape::Shape;

/// Where a solid is, relative to where it was drawn: turned about an upright axis, then moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pivot: Vec3,
    /// A unit complex number on the ground plane.
    turn: Vec2,
    pub offset: Vec3,
}

impl Default for Pose {
    fn default() -> Self {
        Self::AS_DRAWN
    }
}

impl Pose {
    pub const AS_DRAWN: Self = Self::moved(Vec3::ZERO);

    pub const fn moved(offset: Vec3) -> Self {
        Self { pivot: Vec3::ZERO, turn: Vec2::X, offset }
    }

    /// `degrees` are anticlockwise, seen from above.
    pub fn new(pivot: Vec3, degrees: f32, offset: Vec3) -> Self {
        Self { pivot, turn: crate::math::heading(degrees), offset }
    }

    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.pivot + turned(point - self.pivot, self.turn) + self.offset
    }

    pub(super) fn rotate(&self, vector: Vec3) -> Vec3 {
        turned(vector, self.turn)
    }

    /// This, and then another.
    pub(super) fn then(self, next: Self) -> Self {
        if next == Self::AS_DRAWN {
            return self;
        }
        Self {
            pivot: Vec3::ZERO,
            turn: next.turn.rotate(self.turn),
            offset: next.apply(self.apply(Vec3::ZERO)),
        }
    }

    /// Degrees anticlockwise, seen from above.
    pub fn yaw(&self) -> f32 {
        crate::math::yaw_of(self.turn)
    }

    pub(super) fn is_sound(&self) -> bool {
        [self.pivot, self.offset].is_modest() && is_direction(self.turn)
    }

    pub fn undo(&self, point: Vec3) -> Vec3 {
        self.pivot + turned(point - self.offset - self.pivot, self.turn * Vec2::new(1.0, -1.0))
    }
}

fn turned(vector: Vec3, turn: Vec2) -> Vec3 {
    lift(turn.rotate(flat(vector)), vector.y)
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "Drawn")]
pub struct Solid {
    shapes: Vec<Shape>,
    #[serde(skip)]
    collision: Collision,
}

#[derive(Deserialize)]
struct Drawn {
    shapes: Vec<Shape>,
}

/// It is indexed as it is read, so it cannot wait for an audit.
impl TryFrom<Drawn> for Solid {
    type Error = &'static str;

    fn try_from(Drawn { shapes }: Drawn) -> Result<Self, Self::Error> {
        let is_sound = |shape: &Shape| {
            shape.triangles.iter().flatten().all(|&corner| (corner as usize) < shape.vertices.len())
                && shape.vertices.iter().flatten().all(|length| length.abs() <= crate::math::WORLD_LIMIT)
        };
        if shapes.iter().all(is_sound) {
            Ok(Self::new(shapes))
        } else {
            Err("a fixture's shape is malformed")
        }
    }
}

impl Solid {
    pub fn new(mut shapes: Vec<Shape>) -> Self {
        let collision = Collision::new(&shapes);
        shapes.retain(|shape| shape.material.stops_bodies());
        Self { collision, shapes }
    }

    /// As drawn.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The corners of each of its shapes.
    pub fn parts(&self, pose: Pose) -> impl Iterator<Item = Vec<Vec3>> + '_ {
        self.shapes
            .iter()
            .map(move |shape| shape.vertices.iter().map(|&point| pose.apply(point.into())).collect())
    }

    pub fn bounds(&self, pose: Pose) -> Bounds {
        let Bounds { min, max } = self.collision.bounds();
        if min.x > max.x {
            return Bounds::EMPTY;
        }
        Bounds::around([min, max, min.with_x(max.x), max.with_x(min.x)].map(|corner| pose.apply(corner)))
    }

    pub fn cast(&self, pose: Pose, from: Vec3, to: Vec3, probe: Probe) -> Option<Hit> {
        let hit = self.collision.cast(pose.undo(from), pose.undo(to), probe)?;
        Some(Hit { normal: turned(hit.normal, pose.turn), ..hit })
    }

    pub fn closest(&self, pose: Pose, centre: Vec3, radius: f32) -> Option<Vec3> {
        self.collision.closest(pose.undo(centre), radius).map(|point| pose.apply(point))
    }

    /// The middle of the surface that riders stand on.
    pub(super) fn deck(&self, pose: Pose) -> Vec3 {
        let bounds = self.bounds(pose);
        let at = |y: f32| bounds.centre().with_y(y);
        // A cabin has a roof, so the lowest face that looks up into open space is the deck.
        let (mut from, bottom) = (at(bounds.max.y + 0.1), at(bounds.min.y - 0.1));
        let (mut deck, mut ceiling) = (at(bounds.max.y), f32::INFINITY);
        for _ in 0..16 {
            let Some(hit) = self.cast(pose, from, bottom, Probe::Body) else { break };
            let point = from.lerp(bottom, hit.fraction);
            if hit.normal.y < 0.0 {
                ceiling = point.y;
            } else if ceiling - point.y > 1.0 && (ceiling.is_finite() || deck.y == bounds.max.y) {
                deck = point;
            }
            from = point - Vec3::Y * 0.01;
        }
        deck
    }

    pub(super) fn cutters_above_step(&self, pose: Pose, body: BodySize, gate: Option<GateId>) -> Vec<Cutter> {
        self.cutters(pose, body, gate).into_iter().map(|cutter| cutter.above_step(body)).collect()
    }

    /// One for each of its shapes.
    pub(super) fn cutters(&self, pose: Pose, body: BodySize, gate: Option<GateId>) -> Vec<Cutter> {
        self.parts(pose).filter_map(|points| Cutter::around(&points, body, gate)).collect()
    }
}
