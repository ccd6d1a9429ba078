//! Whether a blow at close quarters gets from one body to another. Choosing it and dealing it both ask here.

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use denizen_nav::space::Space;
use glam::{Vec2, Vec3};

use super::hindrance::Hindrance;
use crate::cylinder::Cylinder;

/// The usual distances suit bodies of this radius. Whatever a body has beyond it is not counted.
pub(super) const USUAL_RADIUS: f32 = 0.41;
/// The radius of the hull that a blow sweeps.
pub(crate) const MELEE_HULL: f32 = 0.4;
/// A wide body cannot get into a corner, so it has a longer arm: by this share of its extra radius.
const CORNER_REACH: f32 = 0.42;
/// The cosine of how far aside a blow still finds its mark.
pub(super) const SWING: f32 = 0.7;

impl Cylinder {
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

    /// The widest gap that a melee weapon of this reach closes.
    pub fn gap_closed_by(self, reach: f32) -> f32 {
        reach + MELEE_HULL - self.radius.min(USUAL_RADIUS)
    }

    /// The ends of a clear line from this body to another: from level with that if it can, or else over an edge.
    pub fn line_to(self, other: Self, space: &Space) -> Result<[Vec3; 2], Hindrance> {
        let within = |body: Self, y: f32| {
            body.feet.with_y(y.clamp(body.feet.y + body.height * 0.1, body.feet.y + body.height * 0.95))
        };
        let at = |body: Self, share: f32| body.feet + Vec3::Y * body.height * share;
        let level = within(other, at(self, 0.75).y.min(at(other, 0.75).y));
        let lines = [
            [within(self, level.y), level],
            [at(self, 0.95), at(other, 0.5)],
            [at(self, 0.95), at(other, 0.95)],
        ];
        let clear = lines.into_iter().find(|&[from, to]| space.is_clear(from, to, Probe::Body));
        clear.ok_or_else(|| blocked(space, lines[0]))
    }

    /// Whether another body is ahead of this one, as far as a swing goes.
    pub fn faces(self, forward: Vec2, other: Self) -> bool {
        let offset = flat(other.feet - self.feet);
        let (ahead, aside) = (offset.dot(forward), offset.perp_dot(forward).abs());
        let is_over_or_under = offset.length() < self.radius.max(other.radius);
        is_over_or_under
            || ahead >= offset.length() * SWING
            || (ahead > 0.0 && aside <= other.radius + MELEE_HULL)
    }
}

/// For a line that is known not to be clear.
pub(super) fn blocked(space: &Space, [from, to]: [Vec3; 2]) -> Hindrance {
    let fraction = space.cast(from, to, Probe::Body).map_or(1.0, |(hit, _)| hit.fraction);
    Hindrance::Blocked { position: from.lerp(to, fraction).into() }
}
