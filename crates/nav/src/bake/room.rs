//! Finds the tight spots of a mesh that bodies of several sizes share.
//!
//! It is baked for the least of them, so that whatever fits any is floor. The others keep off what is too tight for them.

use super::clearance::{ahead_and_left, around};
use super::field::Spot;
use super::raster::Grid;
use crate::mesh::AMPLE;

/// The greatest radius and height that fit at a spot.
#[derive(Clone, Copy)]
pub struct Room {
    pub size: [f32; 2],
    /// Spots of one grade share a region. Exact sizes would shred a sloping ceiling's floor.
    pub grade: [u32; 2],
}

/// For each spot. `radius` is the least body's, in cells.
pub fn rooms(spots: &[Spot], grid: Grid, radius: u8, [widest, tallest]: [f32; 2]) -> Vec<Room> {
    let room = |(width, height): (f32, f32)| {
        // A wall takes all of any cell that it touches, so up to two more may be open.
        let radius = (width + 2.02) * 0.5 * grid.cell;
        let size = [if radius < widest { radius } else { AMPLE[0] }, height];
        // Heights go in steps of three cells, which grow with the height.
        let grade = [(size[0] / grid.cell) as u32, (size[1] / (grid.cell * 3.0) + 8.0).to_bits() >> 20];
        Room { size, grade }
    };
    widths(spots, grid).into_iter().zip(headrooms(spots, radius, tallest)).map(room).collect()
}

/// Under the lowest ceiling that a body at each spot would touch.
fn headrooms(spots: &[Spot], radius: u8, tallest: f32) -> Vec<f32> {
    let mut heights = vec![f32::INFINITY; spots.len()];
    let own = spots.iter().map(|spot| spot.ceiling - spot.top[1]).enumerate();
    let mut front: Vec<(usize, f32)> = own.filter(|&(_, height)| height < tallest).collect();
    for _ in 0..radius {
        front.retain(|&(index, height)| {
            let lowers = height < heights[index];
            heights[index] = heights[index].min(height);
            lowers
        });
        let spread = |&(index, height): &(usize, f32)| around(spots, index).map(move |next| (next, height));
        front = front.iter().flat_map(spread).filter(|&(next, height)| height < heights[next]).collect();
    }
    heights
}

/// In cells, across the passage that each spot is in. A corner is no passage.
fn widths(spots: &[Spot], grid: Grid) -> Vec<f32> {
    let mut widths = vec![f32::INFINITY; spots.len()];
    for (slant, stride) in [(0, 1.0), (1, std::f32::consts::SQRT_2)] {
        let runs = [0, 1, 2, 3].map(|direction| runs(spots, grid, direction, slant));
        for (index, width) in widths.iter_mut().enumerate() {
            for across in 0..2 {
                let cells = u16::from(runs[across][index]) + u16::from(runs[across + 2][index]) + 1;
                let way_on = runs[across + 1][index].min(runs[(across + 3) % 4][index]);
                if cells < u16::from(u8::MAX) && u16::from(way_on) > cells / 2 {
                    *width = width.min(f32::from(cells + 2) * stride - 2.0);
                }
            }
        }
    }
    widths
}

/// How many spots lie in a line beyond each: straight on, or with a `slant` of 1 diagonally.
fn runs(spots: &[Spot], grid: Grid, direction: usize, slant: usize) -> Vec<u8> {
    let (mut runs, last) = (vec![0_u8; spots.len()], grid.size as u16 - 1);
    for turn in 0..spots.len() {
        // The next in line comes first.
        let index = if direction < 2 { spots.len() - 1 - turn } else { turn };
        let is_on_edge = [spots[index].x, spots[index].z].iter().any(|&at| at == 0 || at == last);
        let next = runs.get(ahead_and_left(spots, index, direction)[slant] as usize);
        runs[index] = if is_on_edge { u8::MAX } else { next.map_or(0, |run| run.saturating_add(1)) };
    }
    runs
}
