//! Groups a tile's spots into regions that are alike and never pass over themselves.

use std::ops::Range;

use super::clearance::around;
use super::field::{NONE, Spot};
use crate::mesh::{AreaId, BodySize};

/// The label of a clear spot that belongs to a neighbouring tile.
pub const OUTSIDE: u32 = NONE - 1;
const UNLABELLED: u32 = NONE - 2;
/// A step's region reaches this many cells to each side of it.
pub const STEP_MARGIN: usize = 2;

pub struct Region {
    pub spots: Vec<u32>,
    pub area: AreaId,
    /// The highest step in it.
    pub step: f32,
}

pub struct Regions {
    /// For each spot: its region, `OUTSIDE`, or `NONE` where the body does not fit.
    pub labels: Vec<u32>,
    pub list: Vec<Region>,
}

/// `own` is the range of rows and columns that belong to the tile, in a grid `size` across.
pub fn regions_of(spots: &[Spot], clear: &[bool], own: Range<u16>, size: usize, body: BodySize) -> Regions {
    let label = |(spot, &clear): (&Spot, &bool)| match (clear, own.contains(&spot.x) && own.contains(&spot.z))
    {
        (false, _) => NONE,
        (true, false) => OUTSIDE,
        (true, true) => UNLABELLED,
    };
    let mut labels: Vec<u32> = spots.iter().zip(clear).map(label).collect();
    let steps = steps_near(spots, clear, body);
    // Measured from a region's first spot: fixed grades would shred a stair whose steps lie between two.
    let alike = |first: usize, other: usize| {
        spots[first].area == spots[other].area
            && (steps[first] == 0.0) == (steps[other] == 0.0)
            && (steps[first] - steps[other]).abs() <= body.step * 0.25
    };
    let mut claims = Claims { size, apart: body.height * 0.9, columns: vec![(NONE, 0.0); size * size] };
    let mut list = Vec::new();
    for seed in 0..spots.len() {
        if labels[seed] != UNLABELLED {
            continue;
        }
        let number = list.len() as u32;
        let mut region = Region { spots: vec![seed as u32], area: spots[seed].area, step: 0.0 };
        claims.take(&spots[seed], number);
        labels[seed] = number;
        let mut done = 0;
        while let Some(&index) = region.spots.get(done) {
            done += 1;
            region.step = region.step.max(steps[index as usize]);
            for other in spots[index as usize].next.map(|other| other as usize) {
                if labels.get(other) == Some(&UNLABELLED)
                    && alike(seed, other)
                    && !is_step(spots[index as usize].step_to(&spots[other]), body)
                    && claims.take(&spots[other], number)
                {
                    labels[other] = number;
                    region.spots.push(other as u32);
                }
            }
        }
        list.push(region);
    }
    Regions { labels, list }
}

/// Tiny ones count as none. Regions end at the others, so that a search sees which way it takes them.
fn is_step(height: f32, body: BodySize) -> bool {
    height > body.step / 8.0
}

/// For each spot, the highest step close by.
fn steps_near(spots: &[Spot], clear: &[bool], body: BodySize) -> Vec<f32> {
    let mut steps = vec![0.0_f32; spots.len()];
    let mut front = Vec::new();
    for (index, spot) in spots.iter().enumerate().filter(|&(index, _)| clear[index]) {
        for other in [spot.next[0] as usize, spot.next[1] as usize] {
            let step = spots.get(other).map_or(0.0, |beside| spot.step_to(beside).min(body.step));
            if is_step(step, body) && clear[other] {
                front.extend([(index, step), (other, step)]);
            }
        }
    }
    for _ in 0..=STEP_MARGIN {
        front.retain(|&(index, step)| {
            let raises = step > steps[index];
            steps[index] = steps[index].max(step);
            raises
        });
        front = front
            .iter()
            .flat_map(|&(index, step)| around(spots, index).map(move |next| (next, step)))
            .collect();
    }
    steps
}

/// Keeps a region from coming back over or beside itself at another height, as on a spiral stair.
struct Claims {
    size: usize,
    apart: f32,
    /// The region that last claimed each column, and at what height.
    columns: Vec<(u32, f32)>,
}

impl Claims {
    #[inline]
    fn take(&mut self, spot: &Spot, region: u32) -> bool {
        let own = usize::from(spot.z) * self.size + usize::from(spot.x);
        let (size, height) = (self.size, spot.top[1]);
        // Two spots can only clash when one of them is stacked, so the others need not look around.
        let near = [
            own,
            own - 1,
            own + 1,
            own - size,
            own + size,
            own - size - 1,
            own - size + 1,
            own + size - 1,
            own + size + 1,
        ];
        let near = &near[..if spot.stacked { 9 } else { 1 }];
        let clashes = |&column: &usize| {
            self.columns[column].0 == region && (self.columns[column].1 - height).abs() > self.apart
        };
        if near.iter().any(clashes) {
            return false;
        }
        near.iter().for_each(|&column| self.columns[column] = (region, height));
        true
    }
}
