//! Bodies, as weapons and volumes meet them.

use denizen_nav::crowd::Agent;
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cylinder {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Cylinder {
    pub fn of(agent: &Agent) -> Self {
        Self { feet: agent.position(), radius: agent.body().radius, height: agent.body().height }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { feet: self.feet - Vec3::Y * by, radius: self.radius + by, height: self.height + by * 2.0 }
    }

    /// How far along a segment, from 0 to 1, it is first inside.
    pub fn entry(self, from: Vec3, to: Vec3) -> Option<f32> {
        let (start, along) = (from - self.feet, to - from);
        let square = flat(along).length_squared();
        let half_rate = flat(start).dot(flat(along));
        let outside = flat(start).length_squared() - self.radius * self.radius;
        let round = if square < 1e-12 {
            (outside <= 0.0).then_some((0.0, 1.0))?
        } else {
            let root = Some(half_rate * half_rate - square * outside).filter(|&rest| rest >= 0.0)?.sqrt();
            ((-half_rate - root) / square, (-half_rate + root) / square)
        };
        let upright = if along.y.abs() < 1e-9 {
            (0.0..=self.height).contains(&start.y).then_some((0.0, 1.0))?
        } else {
            let (floor, top) = (-start.y / along.y, (self.height - start.y) / along.y);
            (floor.min(top), floor.max(top))
        };
        let first = round.0.max(upright.0).max(0.0);
        (first <= round.1.min(upright.1).min(1.0)).then_some(first)
    }

    pub fn closest(self, point: Vec3) -> Vec3 {
        let offset = point - self.feet;
        self.feet + lift(flat(offset).clamp_length_max(self.radius), offset.y.clamp(0.0, self.height))
    }

    /// The clear space to another body, less what a wide body's longer arm makes up.
    pub fn gap_to(self, other: Self) -> f32 {
        let across = flat(other.feet - self.feet).length() - self.radius - other.radius;
        let up = (other.feet.y - self.feet.y - self.height).max(self.feet.y - other.feet.y - other.height);
        (Vec2::new(across, up).max(Vec2::ZERO).length()
            - (self.radius - USUAL_RADIUS).max(0.0) * CORNER_REACH)
            .max(0.0)
    }

    /// The distance that attacks are set in: between the axes of two bodies of the usual size with this gap.
    pub fn range_to(self, other: Self) -> f32 {
        self.gap_to(other) + self.radius.min(USUAL_RADIUS) + other.radius.min(USUAL_RADIUS)
    }
}

/// The usual distances suit bodies of this radius. Whatever a body has beyond it is not counted.
pub(crate) const USUAL_RADIUS: f32 = 0.41;
/// A wide body cannot get into a corner, so it has a longer arm: by this share of its extra radius.
const CORNER_REACH: f32 = 0.42;
