//! The arc of a grenade. Choosing a throw and making it both ask here.

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use denizen_nav::space::Space;
use glam::Vec3;

/// Metres per second squared.
pub(crate) const GRAVITY: f32 = 12.0;
/// Metres per second over the ground, in order of preference: the usual lob, flatter ones, and a high one.
const SPEEDS: [f32; 4] = [11.0, 15.0, 20.0, 7.0];
/// It is aimed this share of the way, since it bounces on. Where a ledge would stop it, it is aimed nearly all the way.
const SHARES: [f32; 2] = [0.87, 0.99];
/// An arc is tested in this many straight pieces, with this many metres to spare above and below.
const PIECES: usize = 8;
const CLEARANCE: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lob {
    pub velocity: Vec3,
    seconds: f32,
}

impl Lob {
    fn at_speed(from: Vec3, to: Vec3, speed: f32, share: f32) -> Self {
        let seconds = (flat(to - from).length() / speed).clamp(0.4, 2.5);
        let offset = (to - from) * Vec3::new(share, 1.0, share);
        Self { velocity: offset / seconds + Vec3::Y * GRAVITY * seconds * 0.5, seconds }
    }

    pub fn usual(from: Vec3, to: Vec3) -> Self {
        Self::at_speed(from, to, SPEEDS[0], SHARES[0])
    }

    /// The first arc that gets to a point on the floor, and lands where a burst can be felt there.
    pub fn clear(space: &Space, from: Vec3, to: Vec3) -> Option<Self> {
        let mut lobs =
            SHARES.into_iter().flat_map(|share| SPEEDS.map(|speed| Self::at_speed(from, to, speed, share)));
        lobs.find(|lob| {
            let point = |piece: usize| {
                let time = lob.seconds * piece as f32 / PIECES as f32;
                // The floor that it is aimed at is not in its way.
                from + lob.velocity * time
                    + Vec3::Y * (0.2 * (piece / PIECES) as f32 - GRAVITY * time * time * 0.5)
            };
            let is_clear = |piece: usize, raised: f32| {
                space.is_clear(
                    point(piece) + Vec3::Y * raised,
                    point(piece + 1) + Vec3::Y * raised,
                    Probe::Body,
                )
            };
            let landing = point(PIECES);
            (0..PIECES).all(|piece| is_clear(piece, CLEARANCE) && is_clear(piece, -CLEARANCE))
                && space.is_clear(landing, to + Vec3::Y, Probe::Body)
                && !space.is_clear(landing, landing - Vec3::Y * 0.6, Probe::Body)
        })
    }
}
