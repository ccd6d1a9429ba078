//! Finds the points near a place, among many that all move.

use std::ops::Range;

use glam::{IVec2, Vec2};

/// It makes truncation round down, which is quicker than `floor`.
const OFFSET: f32 = 65_536.0;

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
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        crate::make_room(&mut self.items, total as usize);
        self.items.resize(total as usize, T::default());
        for (point, item) in items {
            let cell = self.index(self.cell(point));
            let next = &mut self.starts[cell + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }

    /// In order of cell.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Shows `visit` every item within `reach` of a point, once, and some that are further.
    #[inline]
    pub fn near<'a>(&'a self, point: Vec2, reach: f32, mut visit: impl FnMut(&'a T)) {
        self.runs_near(point, reach, |run| self.items[run].iter().for_each(&mut visit));
    }

    /// The same, as runs of `items`.
    #[inline(always)]
    pub fn runs_near(&self, point: Vec2, reach: f32, visit: impl FnMut(Range<usize>)) {
        let (low, high) = (self.cell(point - reach), self.cell(point + reach));
        self.runs([low.y, high.y], |_| [low.x, high.x], visit);
    }

    /// As `runs_near`, for a line.
    #[inline]
    pub fn runs_along(&self, [from, to]: [Vec2; 2], reach: f32, visit: impl FnMut(Range<usize>)) {
        let (low, high) = (self.cell(from.min(to) - reach), self.cell(from.max(to) + reach));
        let along = to - from;
        let is_slanted = along.y.abs() * self.cells_per_metre > 1.0 && high.y - low.y < 1 << self.side_bits;
        let columns = |row: i32| {
            if !is_slanted {
                return [low.x, high.x];
            }
            // The stretch that is within reach of the row, and a tenth of a cell more for rounding.
            let edges = (Vec2::new(-0.1, 1.1) + (row as f32 - OFFSET)) / self.cells_per_metre
                + Vec2::new(-reach, reach);
            let xs = ((edges - from.y) / along.y).clamp(Vec2::ZERO, Vec2::ONE) * along.x + from.x;
            self.cell(Vec2::new(xs.min_element() - reach, xs.max_element() + reach)).to_array()
        };
        self.runs([low.y, high.y], columns, visit);
    }

    #[inline(always)]
    fn runs(
        &self,
        [low, high]: [i32; 2],
        columns: impl Fn(i32) -> [i32; 2],
        mut visit: impl FnMut(Range<usize>),
    ) {
        if self.items.is_empty() {
            return;
        }
        let last = (1 << self.side_bits) - 1;
        for row in low..high.min(low + last) + 1 {
            let [mut left, right] = columns(row);
            let right = right.min(left + last);
            // A row that wraps round is two runs.
            while left <= right {
                let (first, end) = (self.index(IVec2::new(left, row)), right.min(left | last) + 1);
                visit(self.starts[first] as usize..self.starts[first + (end - left) as usize] as usize);
                left = end;
            }
        }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        (point * self.cells_per_metre + OFFSET).clamp(Vec2::ZERO, Vec2::splat(OFFSET * 2.0)).as_ivec2()
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        let wrapped = cell & ((1 << self.side_bits) - 1);
        (wrapped.y << self.side_bits | wrapped.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::closest_on_segment;

    #[test]
    fn a_line_meets_all_within_reach_of_it_once_however_the_grid_wraps() {
        let point = |number: u32, metres: f32| {
            let along = |factor: u32| (number.wrapping_mul(factor) >> 16) as f32 / 65_536.0 - 0.5;
            Vec2::new(along(0x9e37_79b9), along(0xc2b2_ae35)) * metres
        };
        let mut met = 0;
        for (count, metres) in [(3, 20.0), (60, 300.0), (2000, 100.0), (2000, 900.0)] {
            let mut grid = Grid::default();
            grid.fill(3.6, count as usize, (0..count).map(|number| (point(number, metres), number)));
            for line in 5000..5400 {
                let (from, reach) = (point(line, metres), (line % 9) as f32);
                let to = from + point(line * 7, metres) / (1 + line % 5) as f32;
                let mut times = vec![0; count as usize];
                grid.runs_along([from, to], reach, |run| {
                    for &number in &grid.items()[run] {
                        times[number as usize] += 1;
                    }
                });
                for (number, times) in (0..count).zip(times) {
                    let at = point(number, metres);
                    let is_near = closest_on_segment(from, to, at).distance(at) <= reach;
                    assert!(
                        times == 1 || (times == 0 && !is_near),
                        "{at} met {times} times from {from} to {to}"
                    );
                    met += usize::from(is_near);
                }
            }
        }
        assert!(met > 10_000, "{met}");
    }
}
