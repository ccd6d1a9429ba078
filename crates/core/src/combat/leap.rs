//! A spring at someone. Choosing it and making it both ask here for its arc.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::GRAVITY;
use denizen_nav::math::{flat, lift};
use denizen_nav::space::Space;
use glam::{Vec2, Vec3};

use crate::cylinder::Cylinder;

/// Metres per second over the ground in the usual leap, and the most at which it can take off.
const SPEED: f32 = 12.0;
const FASTEST: f32 = 18.0;
/// What the usual leap's time is multiplied by, for ever higher ones.
const LOFTS: [f32; 3] = [1.0, 1.5, 2.0];
/// An arc is tested in this many straight pieces.
const PIECES: usize = 6;
/// It will fall this many metres below its target's feet once it has struck.
const DEEPEST_FALL: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct LeapArc {
    from: Vec3,
    pub velocity: Vec3,
    seconds: f32,
}

impl LeapArc {
    pub fn lofted(own: Cylinder, target: Cylinder, target_velocity: Vec2, loft: f32) -> Self {
        let from = own.feet + Vec3::Y * own.height * 0.5;
        let offset = target.feet + Vec3::Y * target.height * 0.6 - from;
        let seconds = (flat(offset).length() / SPEED).clamp(0.25, 1.0) * loft;
        let offset = offset + lift(target_velocity * seconds, 0.0);
        let velocity = offset / seconds + Vec3::Y * GRAVITY * seconds * 0.5;
        Self { from, velocity: velocity.clamp_length_max(FASTEST), seconds }
    }

    fn at(self, seconds: f32) -> Vec3 {
        self.from + self.velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds * 0.5
    }

    /// The lowest arc that its body fits along, and that has floor under the place where it would strike.
    pub fn clear(space: &Space, own: Cylinder, target: Cylinder, target_velocity: Vec2) -> Option<Self> {
        LOFTS.into_iter().map(|loft| Self::lofted(own, target, target_velocity, loft)).find(|arc| {
            let short = (own.radius + target.radius) / flat(arc.velocity).length().max(0.1);
            let point = |piece: usize| arc.at((arc.seconds - short).max(0.0) * piece as f32 / PIECES as f32);
            let is_clear = |piece: usize| {
                let (from, to, half) = (point(piece), point(piece + 1), Vec3::Y * own.height * 0.45);
                space.is_roomy(from, to, own.radius.min(own.height * 0.5) * 0.85)
                    && [half, -half].into_iter().all(|end| space.is_clear(from + end, to + end, Probe::Body))
            };
            let strike = point(PIECES);
            (0..PIECES).all(is_clear)
                && !space.is_clear(
                    strike,
                    strike.with_y(target.feet.y.min(own.feet.y) - DEEPEST_FALL),
                    Probe::Body,
                )
        })
    }
}
