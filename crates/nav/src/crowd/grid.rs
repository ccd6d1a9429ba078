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
}

impl<T: Copy + Default> Grid<T> {
    /// Refills it with at most `count` items. Those of one cell keep their order.
    pub fn fill(&mut self, cell: f32, count: usize, items: impl Iterator<Item = (Vec2, T)> + Clone) {
        self.cells_per_metre = 1.0 / cell;
        self.side_bits = (count.max(4).ilog2() / 2 + 1).min(10);
        self.starts.clear();
        self.starts.resize((1 << (self.side_bits * 2)) + 2, 0);
        for (point, _) in items.clone() {
            let cell = self.index(self.cell(point));
            self.starts[cell + 2] += 1;
        }
        let total = self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        crate::make_room(&mut self.items, total as usize);
        self.items.resize(total as usize, T::default());
        for (point, item) in items {
            let cell = self.index(self.cell(point));
            let next = &mut self.starts[cell + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }

    /// Shows `visit` every item within `reach` of a point, once, and some that are further.
    #[inline]
    pub fn near<'a>(&'a self, point: Vec2, reach: f32, mut visit: impl FnMut(&'a T)) {
        if self.items.is_empty() {
            return;
        }
        let side = 1 << self.side_bits;
        let low = self.cell(point - reach);
        let high = self.cell(point + reach).min(low + side - 1);
        for row in low.y..=high.y {
            let (first, last) = (self.index(IVec2::new(low.x, row)), self.index(IVec2::new(high.x, row)));
            // A row that wraps round is two runs.
            let runs = [
                (first, if first <= last { last } else { first | (side as usize - 1) }),
                (last & !(side as usize - 1), last),
            ];
            for &(first, last) in &runs[..1 + usize::from(first > last)] {
                for item in &self.items[self.starts[first] as usize..self.starts[last + 1] as usize] {
                    visit(item);
                }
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
