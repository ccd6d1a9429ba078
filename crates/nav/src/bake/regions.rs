//! Groups a tile's spots into regions that are alike and never pass over themselves.

use std::ops::Range;

use super::clearance::around;
use super::field::{NONE, Spot};
use super::room::Room;
use crate::math::{greater, lesser};
use crate::mesh::{AMPLE, AreaId, BodySize};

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
    /// The most that any of its spots has.
    pub room: [f32; 2],
}

pub struct Regions {
    /// For each spot: its region, `OUTSIDE`, or `NONE` where the body does not fit.
    pub labels: Vec<u32>,
    pub list: Vec<Region>,
}

/// `own` is the range of rows and columns that belong to the tile, in a grid `size` across.
/// `rooms` is empty unless the mesh is shared.
pub fn regions_of(
    spots: &[Spot],
    clear: &[bool],
    rooms: &[Room],
    own: Range<u16>,
    size: usize,
    body: BodySize,
) -> Regions {
    let label = |(spot, &clear): (&Spot, &bool)| match (clear, own.contains(&spot.x) && own.contains(&spot.z))
    {
        (false, _) => NONE,
        (true, false) => OUTSIDE,
        (true, true) => UNLABELLED,
    };
    let labels = spots.iter().zip(clear).map(label).collect();
    let mut flood = Flood { spots, steps: steps_near(spots, clear, body), rooms, labels, body };
    let apart = body.height * 0.9;
    let (mut claims, mut list) = (None, Vec::new());
    for (seed, first) in spots.iter().enumerate() {
        if flood.labels[seed] != UNLABELLED {
            continue;
        }
        let number = list.len() as u32;
        let members = flood.by_rows(seed, number, apart).unwrap_or_else(|| {
            let new = || Claims { size, apart, columns: vec![(NONE, 0.0); size * size] };
            flood.by_rings(seed, number, claims.get_or_insert_with(new))
        });
        let step = members.iter().map(|&index| flood.steps[index as usize]).fold(0.0, greater);
        let sizes = members.iter().map_while(|&index| Some(rooms.get(index as usize)?.size));
        let room = sizes.reduce(|most, size| [most[0].max(size[0]), most[1].max(size[1])]).unwrap_or(AMPLE);
        list.push(Region { spots: members, area: first.area, step, room });
    }
    Regions { labels: flood.labels, list }
}

/// Grows regions, each from a seed.
struct Flood<'a> {
    spots: &'a [Spot],
    /// For each spot, the highest step close by.
    steps: Vec<f32>,
    rooms: &'a [Room],
    labels: Vec<u32>,
    body: BodySize,
}

impl Flood<'_> {
    /// The neighbour of one of a region's spots, if that is free and belongs with it.
    #[inline(always)]
    fn beside(&self, seed: usize, index: usize, direction: usize) -> Option<usize> {
        let (spots, steps, other) = (self.spots, &self.steps, self.spots[index].next[direction] as usize);
        // Measured from the seed: fixed grades would shred a stair whose steps lie between two.
        let belongs = self.labels.get(other) == Some(&UNLABELLED)
            && spots[seed].area == spots[other].area
            && (self.rooms.is_empty() || self.rooms[seed].grade == self.rooms[other].grade)
            && (steps[seed] == 0.0) == (steps[other] == 0.0)
            && (steps[seed] - steps[other]).abs() <= self.body.step * 0.25
            && !is_step(spots[index].step_to(&spots[other]), self.body);
        belongs.then_some(other)
    }

    /// Takes whole rows at a time, as they lie in memory. It gives up on a region that could pass over
    /// itself: one with a stacked spot, and with heights more than `apart` from each other.
    fn by_rows(&mut self, seed: usize, number: u32, apart: f32) -> Option<Vec<u32>> {
        let mut members = Vec::new();
        self.take_row(seed, seed, number, &mut members);
        let (mut done, mut low, mut high, mut stacked) = (0, f32::MAX, f32::MIN, false);
        while let Some(&index) = members.get(done) {
            done += 1;
            let spot = &self.spots[index as usize];
            (low, high, stacked) =
                (lesser(low, spot.top[1]), greater(high, spot.top[1]), stacked | spot.stacked);
            if stacked && high - low > apart {
                for &index in &members {
                    self.labels[index as usize] = UNLABELLED;
                }
                return None;
            }
            for direction in [1, 3] {
                if let Some(other) = self.beside(seed, index as usize, direction) {
                    self.take_row(seed, other, number, &mut members);
                }
            }
        }
        Some(members)
    }

    fn take_row(&mut self, seed: usize, first: usize, number: u32, members: &mut Vec<u32>) {
        self.labels[first] = number;
        members.push(first as u32);
        for direction in [0, 2] {
            let mut index = first;
            while let Some(other) = self.beside(seed, index, direction) {
                (self.labels[other], index) = (number, other);
                members.push(other as u32);
            }
        }
    }

    /// Spreads evenly from the seed, and stops wherever it would pass over itself.
    fn by_rings(&mut self, seed: usize, number: u32, claims: &mut Claims) -> Vec<u32> {
        let (mut members, mut done) = (vec![seed as u32], 0);
        claims.take(&self.spots[seed], number);
        self.labels[seed] = number;
        while let Some(&index) = members.get(done) {
            done += 1;
            for direction in 0..4 {
                if let Some(other) = self.beside(seed, index as usize, direction)
                    && claims.take(&self.spots[other], number)
                {
                    self.labels[other] = number;
                    members.push(other as u32);
                }
            }
        }
        members
    }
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
            let step = spots.get(other).map_or(0.0, |beside| lesser(spot.step_to(beside), body.step));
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
        for &column in near {
            self.columns[column] = (region, height);
        }
        true
    }
}
