//! Finds the boxes, among a fixed set, that overlap a given one.

use glam::{UVec2, Vec2};

use crate::math::{Bounds, flat};

/// A grid over the ground plane, listing the boxes that touch each cell.
#[derive(Clone, Debug)]
pub struct BoxIndex {
    boxes: Vec<Bounds>,
    origin: Vec2,
    cells_per_metre: f32,
    size: UVec2,
    cells: Vec<Vec<u32>>,
}

impl BoxIndex {
    pub fn new(boxes: Vec<Bounds>) -> Self {
        let all = boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let extent = if all.is_empty() { Vec2::ONE } else { flat(all.max - all.min).max(Vec2::ONE) };
        let across = (boxes.len() as f32).sqrt().clamp(1.0, 256.0);
        let cells_per_metre = across / extent.max_element();
        let size = (extent * cells_per_metre).as_uvec2() + 1;
        let cells = vec![Vec::new(); (size.x * size.y) as usize];
        let mut index = Self { boxes, origin: flat(all.min), cells_per_metre, size, cells };
        for item in 0..index.boxes.len() {
            let bounds = index.boxes[item];
            if bounds.is_empty() {
                continue;
            }
            let (low, high) = (index.cell(flat(bounds.min)), index.cell(flat(bounds.max)));
            for row in low.y..=high.y {
                for column in low.x..=high.x {
                    index.cells[(row * size.x + column) as usize].push(item as u32);
                }
            }
        }
        index
    }

    pub fn bounds_of(&self, item: usize) -> Bounds {
        self.boxes[item]
    }

    /// Each box that overlaps `query`, once.
    pub fn overlapping(&self, query: Bounds) -> impl Iterator<Item = usize> + '_ {
        let (low, high) = (self.cell(flat(query.min)), self.cell(flat(query.max)));
        let cells =
            (low.y..=high.y).flat_map(move |row| (low.x..=high.x).map(move |column| UVec2::new(column, row)));
        cells.flat_map(move |cell| {
            let items =
                self.cells[(cell.y * self.size.x + cell.x) as usize].iter().map(|&item| item as usize);
            items.filter(move |&item| {
                let bounds = &self.boxes[item];
                // A box in several cells is reported by the first of them that the query covers.
                bounds.overlaps(&query) && self.cell(flat(bounds.min)).max(low) == cell
            })
        })
    }

    fn cell(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_metre).as_uvec2().min(self.size - 1)
    }
}
