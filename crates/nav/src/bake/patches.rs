//! The squares of a terrain's tile that meshes stand on, which are baked in cells as any level is.

use glam::{IVec2, Vec2, Vec3};

use super::TILE;
use crate::math::{edges, flat};

/// Cells along the side of the least patch. It is doubled up to an ordinary tile's.
const LEAST: i32 = 32;

/// A square of cells, which lies on a multiple of its side.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub first: IVec2,
    pub side: i32,
}

/// Which of a tile's least patches are needed.
pub(super) struct Marks {
    tile: Patch,
    cell: f32,
    /// Cells round a face that it can affect.
    margin: f32,
    is_marked: Vec<bool>,
}

impl Marks {
    pub fn new(tile: Patch, cell: f32, margin: i32) -> Self {
        let is_marked = vec![false; (tile.side / LEAST).pow(2) as usize];
        Self { tile, cell, margin: margin as f32, is_marked }
    }

    fn index(&self, square: IVec2) -> usize {
        (square.y * (self.tile.side / LEAST) + square.x) as usize
    }

    pub fn mark(&mut self, face: [Vec3; 3]) {
        let corners = face.map(|corner| flat(corner) / self.cell - self.tile.first.as_vec2());
        let [a, b, c] = corners;
        let square = |point: Vec2| (point / LEAST as f32).floor().as_ivec2();
        let low = square(a.min(b).min(c) - self.margin).max(IVec2::ZERO);
        let high = square(a.max(b).max(c) + self.margin).min(IVec2::splat(self.tile.side / LEAST - 1));
        for square in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))) {
            let centre = (square.as_vec2() + 0.5) * LEAST as f32;
            let overlaps_across = |(from, to): (Vec2, Vec2)| {
                let normal = (to - from).perp();
                let reach = normal.abs().element_sum() * (LEAST as f32 * 0.5 + self.margin);
                let offsets = Vec3::from(corners.map(|corner| normal.dot(corner - centre)));
                offsets.min_element() <= reach && offsets.max_element() >= -reach
            };
            let index = self.index(square);
            self.is_marked[index] = self.is_marked[index] || edges(&corners).all(overlaps_across);
        }
    }

    /// Patches that cover the marks, for each ordinary tile that has any. Each is baked with a `border` of cells.
    pub fn patches(&self, border: i32) -> Vec<Vec<Patch>> {
        let across = self.tile.side / TILE;
        let firsts = (0..across).flat_map(|z| (0..across).map(move |x| IVec2::new(x, z) * TILE));
        let groups =
            firsts.map(|first| self.cover(Patch { first: self.tile.first + first, side: TILE }, border));
        groups.filter(|patches| !patches.is_empty()).collect()
    }

    /// The square as a whole, unless its quarters are less work.
    fn cover(&self, whole: Patch, border: i32) -> Vec<Patch> {
        if whole.side == LEAST {
            let is_marked = self.is_marked[self.index((whole.first - self.tile.first) / LEAST)];
            return if is_marked { vec![whole] } else { Vec::new() };
        }
        let side = whole.side / 2;
        let quarters =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| whole.first + corner * side);
        let parts: Vec<Patch> =
            quarters.iter().flat_map(|&first| self.cover(Patch { first, side }, border)).collect();
        let work = |patch: &Patch| (patch.side + border * 2).pow(2);
        if parts.iter().map(work).sum::<i32>() < work(&whole) { parts } else { vec![whole] }
    }
}
