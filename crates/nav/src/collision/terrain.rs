//! Rays against a height map.
//!
//! A ray is followed from square to square until it is on the other side of the ground, so it slips through no seam.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec3};

use super::Hit;
use crate::HeightMap;
use crate::height_map::height_in;
use crate::math::{Bounds, flat};
use crate::shape::Material;

/// Squares along the side of a block, which a ray that is well above it passes in one step.
const BLOCK: i32 = 16;

#[derive(Clone)]
pub(super) struct Terrain {
    pub map: Arc<HeightMap>,
    /// Along each side.
    blocks: IVec2,
    /// The least and greatest height of each. One with no ground has them the wrong way round.
    ranges: Vec<[f32; 2]>,
}

/// A segment seen from above, in squares from the map's origin.
#[derive(Clone, Copy)]
struct Track {
    start: DVec2,
    along: DVec2,
}

impl Track {
    #[inline]
    fn at(self, fraction: f64) -> DVec2 {
        self.start + self.along * fraction
    }

    /// The fractions between which it is over a grid of this size.
    fn within(self, size: DVec2) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (start, along) = (self.start[axis], self.along[axis]);
            if along != 0.0 {
                let ends = [-start / along, (size[axis] - start) / along];
                (enters, leaves) = (enters.max(ends[0].min(ends[1])), leaves.min(ends[0].max(ends[1])));
            } else if !(0.0..=size[axis]).contains(&start) {
                return None;
            }
        }
        (enters <= leaves && (self.start + self.along).is_finite()).then_some([enters, leaves])
    }

    /// The squares that it crosses between two fractions, each with the fractions at which it enters and leaves.
    #[inline]
    fn crossings(self, [mut enters, end]: [f64; 2], size: IVec2) -> impl Iterator<Item = (IVec2, [f64; 2])> {
        let ahead = DVec2::select(self.along.cmpgt(DVec2::ZERO), DVec2::ONE, DVec2::ZERO);
        let lines = self.at(enters).as_ivec2().as_dvec2() + ahead;
        let is_still = self.along.cmpeq(DVec2::ZERO);
        let mut next = DVec2::select(is_still, DVec2::INFINITY, (lines - self.start) / self.along);
        let (stride, mut is_done) = (self.along.abs().recip(), false);
        std::iter::from_fn(move || {
            let leaves = next.min_element().min(end).max(enters);
            let square = self.at(enters.midpoint(leaves)).as_ivec2().clamp(IVec2::ZERO, size - 1);
            let crossing = (!is_done).then_some((square, [enters, leaves]));
            next = DVec2::select(next.cmple(DVec2::splat(leaves)), next + stride, next);
            (enters, is_done) = (leaves, leaves >= end);
            crossing
        })
    }
}

impl Terrain {
    pub fn new(map: Arc<HeightMap>) -> Self {
        let blocks = (map.squares() + BLOCK - 1) / BLOCK;
        let firsts = (0..blocks.y).flat_map(|z| (0..blocks.x).map(move |x| IVec2::new(x, z) * BLOCK));
        let range = |first: IVec2| map.range_of([first, (first + BLOCK).min(map.squares())]);
        let ranges = firsts.map(|first| range(first).unwrap_or([f32::MAX, f32::MIN])).collect();
        Self { map, blocks, ranges }
    }

    pub fn bounds(&self) -> Bounds {
        let widen = |[low, high]: [f32; 2], range: &[f32; 2]| [low.min(range[0]), high.max(range[1])];
        let ([low, high], all) = (self.ranges.iter().fold([f32::MAX, f32::MIN], widen), self.map.bounds());
        if low > high {
            Bounds::EMPTY
        } else {
            Bounds { min: all.min.with_y(low), max: all.max.with_y(high) }
        }
    }

    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (map, squares) = (&*self.map, self.map.squares());
        let local = |point: Vec3| (flat(point).as_dvec2() - map.origin.as_dvec2()) / f64::from(map.spacing);
        let track = Track { start: local(from), along: local(to) - local(from) };
        let coarse = Track { start: track.start / f64::from(BLOCK), along: track.along / f64::from(BLOCK) };
        let height = |fraction: f64| f64::from(from.y) + (f64::from(to.y) - f64::from(from.y)) * fraction;
        // How far above the ground it was when last looked at, and where that was.
        let mut last: Option<(f64, f64)> = None;
        for (block, stretch) in coarse.crossings(track.within(squares.as_dvec2())?, self.blocks) {
            let [low, high] = self.ranges[(block.y * self.blocks.x + block.x) as usize].map(f64::from);
            let [first, second] = stretch.map(height);
            if first.min(second) > high + 0.01 || first.max(second) < low - 0.01 {
                last = None;
                continue;
            }
            for (square, [enters, leaves]) in track.crossings(stretch, squares) {
                let Some(heights) = map.heights_of(square) else {
                    last = None;
                    continue;
                };
                let within = |fraction: f64| track.at(fraction) - square.as_dvec2();
                let gap = |fraction: f64| {
                    height(fraction)
                        - height_in(heights.map(f64::from), within(fraction).x, within(fraction).y)
                };
                let [before, after] = [enters, leaves].map(|end| within(end).x - within(end).y);
                let share = if before * after < 0.0 { before / (before - after) } else { 0.0 };
                let mut known = last.unwrap_or_else(|| (gap(enters), enters));
                for fraction in [enters + (leaves - enters) * share, leaves] {
                    let now = gap(fraction);
                    if (known.0 < 0.0) != (now < 0.0) {
                        let met = known.1 + (fraction - known.1) * known.0 / (known.0 - now);
                        let middle = within(known.1.midpoint(fraction));
                        let [a, b, c] = map.triangles_of(square)?[usize::from(middle.y <= middle.x)];
                        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
                        return Some(Hit { fraction: met as f32, normal, material: Material::Solid });
                    }
                    known = (now, fraction);
                }
                last = Some(known);
            }
        }
        None
    }
}
