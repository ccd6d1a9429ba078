//! Finds the points near a place, among many that all move.

use glam::{IVec2, Vec2};

/// Items sorted by cell. The grid wraps round, so its size follows their number and not the level's.
#[derive(Clone, Debug, Default)]
pub struct Grid<T> {
    cells_per_metre: f32,
    side_bits: u32,
    /// Where each cell's items start, and then their number.
    starts: Vec<u32>,
    items: Vec<T>,
    staged: Vec<(u32, T)>,
}

impl<T: Copy + Default> Grid<T> {
    /// Refills it with at most `count` items. Those of one cell keep their order.
    pub fn fill(&mut self, cell: f32, count: usize, items: impl Iterator<Item = (Vec2, T)>) {
        self.cells_per_metre = 1.0 / cell;
        self.side_bits = (count.max(4).ilog2() / 2 + 1).min(10);
        self.starts.clear();
        self.starts.resize((1 << (self.side_bits * 2)) + 2, 0);
        self.staged.clear();
        for (point, item) in items {
            let cell = self.index(self.cell(point));
            self.starts[cell + 2] += 1;
            self.staged.push((cell as u32, item));
        }
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.items.resize(self.staged.len(), T::default());
        for &(cell, item) in &self.staged {
            let next = &mut self.starts[cell as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }

    /// Shows `visit` every item within `reach` of a point, once, and some that are further.
    #[inline]
    pub fn near<'a>(&'a self, point: Vec2, reach: f32, mut visit: impl FnMut(&'a T)) {
        self.runs_near(point, reach, |_, run| run.iter().for_each(&mut visit));
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.items.get(index)
    }

    /// As `near`, a run of items at a time, with the index of its first.
    #[inline]
    pub(super) fn runs_near<'a>(&'a self, point: Vec2, reach: f32, mut visit: impl FnMut(usize, &'a [T])) {
        if self.items.is_empty() {
            return;
        }
        let side = 1 << self.side_bits;
        let low = self.cell(point - reach);
        let high = self.cell(point + reach).min(low + side - 1);
        for row in low.y..=high.y {
            let (first, last) = (self.index(IVec2::new(low.x, row)), self.index(IVec2::new(high.x, row)));
            let mut run = |first: usize, last: usize| {
                let start = self.starts[first] as usize;
                visit(start, &self.items[start..self.starts[last + 1] as usize]);
            };
            if first <= last {
                run(first, last);
            } else {
                run(first, first | (side as usize - 1));
                run(last & !(side as usize - 1), last);
            }
        }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        // The offset makes truncation round down, which is quicker than `floor`.
        const OFFSET: f32 = 65_536.0;
        (point * self.cells_per_metre + OFFSET).clamp(Vec2::ZERO, Vec2::splat(OFFSET * 2.0)).as_ivec2()
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        let wrapped = cell & ((1 << self.side_bits) - 1);
        (wrapped.y << self.side_bits | wrapped.x) as usize
    }
}
