//! The spots of a grid where a body has headroom, and which of them are next to each other.

use std::ops::Range;

use glam::IVec2;

use super::cracks;
use super::raster::{Fill, Grid, Span};
use crate::math::{greater, lesser};
use crate::mesh::{AreaId, BodySize, GROUND, WATER};

pub const NONE: u32 = u32::MAX;
/// An opening or a step of exactly the body's size passes, despite rounding.
const EXACT_FIT: f32 = 0.005;

/// One cell of floor.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: u16,
    pub z: u16,
    pub area: AreaId,
    /// Its column holds another spot.
    pub stacked: bool,
    /// Its lowest and highest points.
    pub top: [f32; 2],
    pub ceiling: f32,
    /// Towards +X, +Z, -X and -Z: each a quarter turn to the left of the one before.
    pub next: [u32; 4],
}

impl Spot {
    pub fn cell(&self) -> IVec2 {
        IVec2::new(self.x.into(), self.z.into())
    }

    pub fn height(&self) -> f32 {
        (self.top[0] + self.top[1]) * 0.5
    }

    /// The sheer part of the difference in height. It is zero along a slope.
    #[inline]
    pub fn step_to(&self, other: &Self) -> f32 {
        greater(greater(self.top[0] - other.top[1], other.top[0] - self.top[1]), 0.0)
    }
}

/// A grid's spans and spots, sorted by column. Reusing one saves its allocations.
#[derive(Default)]
pub struct Field {
    pub spots: Vec<Spot>,
    first_spot: Vec<u32>,
    spans: Vec<Span>,
    first_span: Vec<u32>,
}

impl Field {
    /// Finds the spots, row by row. Cracks of up to `crack` cells, as between planks, are floored over.
    pub fn survey(&mut self, grid: Grid, spans: &mut Vec<Span>, body: BodySize, crack: usize) {
        self.fill(grid.size, spans, body);
        // Where two cracks cross, the first round leaves a hole for the second.
        for _ in 0..2 {
            let covers = cracks::covers(self, grid.size, body, crack);
            if covers.is_empty() {
                break;
            }
            spans.extend(covers);
            self.fill(grid.size, spans, body);
        }
    }

    pub fn spots_in(&self, column: usize) -> &[Spot] {
        &self.spots[run_of(&self.first_spot, column)]
    }

    pub fn spans_in(&self, column: usize) -> &[Span] {
        &self.spans[run_of(&self.first_span, column)]
    }

    fn fill(&mut self, size: usize, spans: &[Span], body: BodySize) {
        self.sort_by_column(spans, size * size);
        self.spots.clear();
        self.first_spot.clear();
        self.first_spot.push(0);
        for z in 0..size {
            for x in 0..size {
                let (spans, first) = (run_of(&self.first_span, z * size + x), self.spots.len());
                add_column(&mut self.spans[spans], [x as u16, z as u16], body, &mut self.spots);
                if self.spots.len() > first + 1 {
                    for spot in &mut self.spots[first..] {
                        spot.stacked = true;
                    }
                }
                self.first_spot.push(self.spots.len() as u32);
            }
            // A row is joined up while it is still in the cache.
            let (first, end) = (z * size, (z + 1) * size);
            for column in first + 1..end {
                self.join(column - 1, column, 0, body);
            }
            if z > 0 {
                for column in first..end {
                    self.join(column - size, column, 1, body);
                }
            }
        }
    }

    /// Joins the spots of a column to those of the next one in a direction.
    #[inline(always)]
    fn join(&mut self, column: usize, next: usize, direction: usize, body: BodySize) {
        let spots = &mut self.spots[..];
        for index in run_of(&self.first_spot, column) {
            for other in run_of(&self.first_spot, next) {
                if spots[other].next[direction + 2] == NONE && joins(&spots[index], &spots[other], body) {
                    spots[index].next[direction] = other as u32;
                    spots[other].next[direction + 2] = index as u32;
                    break;
                }
            }
        }
    }

    fn sort_by_column(&mut self, spans: &[Span], columns: usize) {
        self.first_span.clear();
        self.first_span.resize(columns + 1, 0);
        for span in spans {
            self.first_span[span.column as usize] += 1;
        }
        // Each column is filled from its end, which leaves its start.
        let mut sum = 0;
        for end in &mut self.first_span {
            sum += *end;
            *end = sum;
        }
        self.spans.resize(spans.len(), Span::default());
        for span in spans {
            let first = &mut self.first_span[span.column as usize];
            *first -= 1;
            self.spans[*first as usize] = *span;
        }
    }
}

#[inline]
fn run_of(starts: &[u32], column: usize) -> Range<usize> {
    starts[column] as usize..starts[column + 1] as usize
}

#[inline]
pub fn joins(a: &Spot, b: &Spot, body: BodySize) -> bool {
    a.step_to(b) <= body.step + EXACT_FIT
        && lesser(a.ceiling, b.ceiling) - greater(a.top[1], b.top[1]) >= body.height - EXACT_FIT
}

fn add_column(spans: &mut [Span], [x, z]: [u16; 2], body: BodySize, spots: &mut Vec<Spot>) {
    // Most columns are open ground.
    if let [Span { fill: Fill::Floor, top, .. }] = *spans {
        return spots.push(Spot {
            x,
            z,
            area: GROUND,
            stacked: false,
            top,
            ceiling: f32::INFINITY,
            next: [NONE; 4],
        });
    }
    spans.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    let mut add = |solid: Span, ceiling: f32| {
        if let (Fill::Floor, Some(area)) = (solid.fill, area_at(spans, solid.top[1], body)) {
            spots.push(Spot { x, z, area, stacked: false, top: solid.top, ceiling, next: [NONE; 4] });
        }
    };
    let mut solids = spans.iter().filter(|span| matches!(span.fill, Fill::Floor | Fill::Wall | Fill::Sky));
    let Some(mut solid) = solids.next().copied() else { return };
    // Kerbs are measured from the last true floor, so that a heap of them does not become a stair.
    let floor_of = |span: &Span| if span.fill == Fill::Floor { span.top[1] } else { f32::MIN };
    let mut floor = floor_of(&solid);
    for span in solids {
        // A low body could go either under a shelf or over it, and a cell may join only one of the two.
        let is_stepped_on = span.top[1] - solid.top[1] <= body.step + EXACT_FIT && span.fill == Fill::Floor;
        if span.bottom - solid.top[1] >= body.height - EXACT_FIT && !is_stepped_on {
            add(solid, span.bottom);
            solid = *span;
        } else {
            floor = floor.max(floor_of(span));
            let lower = solid.top[1].min(span.top[1]);
            solid.absorb(span, body.step - (lower - floor).max(0.0));
        }
        floor = floor.max(floor_of(span));
    }
    add(solid, f32::INFINITY);
}

/// `None` in a hazard. An author's area wins over water, and puddles are ordinary ground.
fn area_at(spans: &[Span], floor: f32, body: BodySize) -> Option<AreaId> {
    let mut area = GROUND;
    for span in spans.iter().filter(|span| span.bottom <= floor + body.step) {
        match span.fill {
            Fill::Hazard if span.top[1] > floor + 0.01 => return None,
            Fill::Area(WATER) if span.top[1] <= floor + body.step => {}
            Fill::Area(marked) if span.top[1] >= floor - 0.01 => area = area.max(marked),
            _ => {}
        }
    }
    Some(area)
}
