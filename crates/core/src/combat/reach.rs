//! Whether a blow at close quarters gets from one body to another. Choosing it and dealing it both ask here.

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use denizen_nav::space::Space;
use glam::{Vec2, Vec3};

use super::hindrance::Hindrance;
use crate::cylinder::{Cylinder, USUAL_RADIUS};

/// The radius of the hull that a blow sweeps.
pub(crate) const MELEE_HULL: f32 = 0.4;
/// The cosine of how far aside a blow still finds its mark.
pub(super) const SWING: f32 = 0.7;

/// For a line that is known not to be clear.
pub(super) fn blocked(space: &Space, [from, to]: [Vec3; 2]) -> Hindrance {
    let fraction = space.cast(from, to, Probe::Body).map_or(1.0, |(hit, _)| hit.fraction);
    Hindrance::Blocked { position: from.lerp(to, fraction).into() }
}

/// The widest gap that a melee weapon of this reach closes.
pub(crate) fn gap_closed_by(own: Cylinder, reach: f32) -> f32 {
    reach + MELEE_HULL - own.radius.min(USUAL_RADIUS)
}

/// The ends of a clear line from one body to another: from level with that if it can, or else over an edge.
pub(crate) fn line_between(own: Cylinder, other: Cylinder, space: &Space) -> Result<[Vec3; 2], Hindrance> {
    let within = |body: Cylinder, y: f32| {
        body.feet.with_y(y.clamp(body.feet.y + body.height * 0.1, body.feet.y + body.height * 0.95))
    };
    let at = |body: Cylinder, share: f32| body.feet + Vec3::Y * body.height * share;
    let level = within(other, at(own, 0.75).y.min(at(other, 0.75).y));
    let lines =
        [[within(own, level.y), level], [at(own, 0.95), at(other, 0.5)], [at(own, 0.95), at(other, 0.95)]];
    let clear = lines.into_iter().find(|&[from, to]| space.is_clear(from, to, Probe::Body));
    clear.ok_or_else(|| blocked(space, lines[0]))
}

/// Whether another body is ahead of its own, as far as a swing goes.
pub(crate) fn is_in_swing(own: Cylinder, forward: Vec2, other: Cylinder) -> bool {
    let offset = flat(other.feet - own.feet);
    let (ahead, aside) = (offset.dot(forward), offset.perp_dot(forward).abs());
    let is_over_or_under = offset.length() < own.radius.max(other.radius);
    is_over_or_under
        || ahead >= offset.length() * SWING
        || (ahead > 0.0 && aside <= other.radius + MELEE_HULL)
}
