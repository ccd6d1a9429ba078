//! Small geometry, mostly on the ground plane, where a `Vec2` holds (x, z).
//!
//! "Left" is the side on which [`turn`] is positive. Polygons keep their inside on the left.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// No coordinate may be further from the origin, in metres. An `f32` resolves 2 mm there.
pub const WORLD_LIMIT: f32 = 32_000.0;

#[inline]
pub fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

#[inline]
pub fn lift(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// `f32::max` for numbers that are never NaN, in one instruction.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Likewise `f32::min`.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The lanes of a vector of four that have a bit in a mask.
#[inline(always)]
pub(crate) fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Twice the signed area of the triangle: positive when `point` is left of `from` → `to`.
#[inline]
pub fn turn(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (to - from).perp_dot(point - from)
}

/// How far along the segment, from 0 to 1, its closest point to `point` lies.
#[inline]
pub fn closest_fraction(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let along = to - from;
    ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

#[inline]
pub fn closest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    from + (to - from) * closest_fraction(from, to, point)
}

/// A closed outline's edges, in order.
pub fn edges<T: Copy>(outline: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Positive for an outline with its inside on the left.
pub fn signed_area(outline: &[Vec2]) -> f32 {
    outline.first().map_or(0.0, |&first| edges(outline).map(|(a, b)| turn(first, a, b)).sum::<f32>() * 0.5)
}

/// The point of a convex outline, or of its inside, that is closest to `point`.
pub fn closest_in_convex(outline: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> Vec2 {
    let mut best = (f32::INFINITY, point);
    for (from, to) in outline.filter(|&(from, to)| turn(from, to, point) < 0.0) {
        let candidate = closest_on_segment(from, to, point);
        let distance = candidate.distance_squared(point);
        if distance < best.0 {
            best = (distance, candidate);
        }
    }
    best.1
}

/// The convex hull, with its inside on the left.
pub(crate) fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while hull.len() >= start + 2 && turn(hull[hull.len() - 2], hull[hull.len() - 1], point) <= 1e-6 {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).bitmask() == 0b111
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    #[inline]
    pub fn closest(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }
}

/// The direction of a yaw: degrees anticlockwise from +X, seen from above.
pub fn heading(degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    Vec2::new(cosine, -sine)
}

/// The yaw of a direction, from -180 to 180.
pub fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(0.0 - direction.y, direction.x).to_degrees()
}

/// Numbers squares of 8 m along a Z-shaped curve, on which most neighbours are close.
#[inline]
pub fn z_order(point: Vec2) -> u32 {
    let spread = |metres: f32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        let index = u32::from((metres * (1.0 / 8.0) + 32_768.0) as u16);
        steps.into_iter().fold(index, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}
