//! The spots of a grid where a body has headroom, and which of them are next to each other.

use glam::IVec2;

use super::cracks;
use super::raster::{Fill, Grid, Span};
use crate::mesh::{AreaId, BodySize, GROUND, WATER, running_totals};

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
    pub fn step_to(&self, other: &Self) -> f32 {
        (self.top[0] - other.top[1]).max(other.top[0] - self.top[1]).max(0.0)
    }
}

/// The spots of a grid, row by row. Cracks of up to `crack` cells, as between planks, are floored over.
pub fn spots_of(grid: Grid, mut spans: Vec<Span>, body: BodySize, crack: usize) -> Vec<Spot> {
    let mut field = field_of(grid, &spans, body);
    // Where two cracks cross, the first round leaves a hole for the second.
    for _ in 0..2 {
        let covers = cracks::covers(&field, grid.size, body, crack);
        if covers.is_empty() {
            break;
        }
        spans.extend(covers);
        field = field_of(grid, &spans, body);
    }
    field.spots
}

/// A grid's spans and spots, sorted by column.
pub struct Field {
    pub spots: Vec<Spot>,
    first_spot: Vec<usize>,
    spans: Vec<Span>,
    first_span: Vec<u32>,
}

impl Field {
    pub fn spots_in(&self, column: usize) -> &[Spot] {
        &self.spots[self.first_spot[column]..self.first_spot[column + 1]]
    }

    pub fn spans_in(&self, column: usize) -> &[Span] {
        &self.spans[self.first_span[column] as usize..self.first_span[column + 1] as usize]
    }
}

fn field_of(grid: Grid, spans: &[Span], body: BodySize) -> Field {
    let (mut sorted, starts) = by_column(spans, grid.size * grid.size);
    let mut spots = Vec::with_capacity(starts.len());
    let mut first_spot = Vec::with_capacity(starts.len());
    for (column, range) in starts.windows(2).enumerate() {
        let first = spots.len();
        first_spot.push(first);
        let cell = [column % grid.size, column / grid.size].map(|index| index as u16);
        add_column(&mut sorted[range[0] as usize..range[1] as usize], cell, body, &mut spots);
        if spots.len() > first + 1 {
            spots[first..].iter_mut().for_each(|spot| spot.stacked = true);
        }
    }
    first_spot.push(spots.len());
    for index in 0..spots.len() {
        let spot = spots[index];
        let column = usize::from(spot.z) * grid.size + usize::from(spot.x);
        for (direction, along, stride) in [(0, spot.x, 1), (1, spot.z, grid.size)] {
            if usize::from(along) + 1 == grid.size {
                continue;
            }
            let mut beside = first_spot[column + stride]..first_spot[column + stride + 1];
            let free = |other: &Spot| other.next[direction + 2] == NONE && joins(&spot, other, body);
            if let Some(other) = beside.find(|&other| free(&spots[other])) {
                spots[index].next[direction] = other as u32;
                spots[other].next[direction + 2] = index as u32;
            }
        }
    }
    Field { spots, first_spot, spans: sorted, first_span: starts }
}

pub fn joins(a: &Spot, b: &Spot, body: BodySize) -> bool {
    a.step_to(b) <= body.step + EXACT_FIT
        && a.ceiling.min(b.ceiling) - a.top[1].max(b.top[1]) >= body.height - EXACT_FIT
}

fn by_column(spans: &[Span], columns: usize) -> (Vec<Span>, Vec<u32>) {
    let mut counts = vec![0_u32; columns];
    spans.iter().for_each(|span| counts[span.column as usize] += 1);
    let starts = running_totals(counts.iter().map(|&count| count as usize));
    let mut sorted = vec![Span::default(); spans.len()];
    for span in spans {
        let column = span.column as usize;
        counts[column] -= 1;
        sorted[(starts[column] + counts[column]) as usize] = *span;
    }
    (sorted, starts)
}

fn add_column(spans: &mut [Span], [x, z]: [u16; 2], body: BodySize, spots: &mut Vec<Spot>) {
    if spans.len() > 1 {
        spans.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    }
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
        if span.bottom - solid.top[1] >= body.height - EXACT_FIT {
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
