//! Slices shapes into the columns of a grid. Heights stay exact; only the plan is quantised.

use glam::{IVec2, Vec2, Vec3};
use smallvec::SmallVec;

use crate::math::{edges, flat, greater, lesser};
use crate::mesh::AreaId;

/// A face must reach this far into a cell to count, so that one ending on a grid line claims one side.
const INSET: f32 = 0.02;
/// The upward part of the normal of the steepest floor: about 46 degrees, so that 45 is safely walked.
pub const STEEPEST_FLOOR: f32 = 0.69;

/// A square of cells, aligned to the world's origin.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub first: IVec2,
    pub size: usize,
    pub cell: f32,
}

impl Grid {
    /// A point given in cells from the grid's corner, in metres.
    pub fn to_world(self, point: Vec2) -> Vec2 {
        (self.first.as_vec2() + point) * self.cell
    }

    fn to_cells(self, point: Vec3) -> Vec3 {
        Vec3::new(
            point.x / self.cell - self.first.x as f32,
            point.y,
            point.z / self.cell - self.first.y as f32,
        )
    }

    /// The cells that a range reaches at least `inset` into.
    fn cells(self, low: f32, high: f32, inset: f32) -> std::ops::Range<usize> {
        let end = if high < inset { 0 } else { (high - inset) as usize + 1 };
        (low + inset) as usize..end.min(self.size)
    }
}

/// What fills a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    /// Solid, with a top that can be stood on.
    Floor,
    #[default]
    Wall,
    /// Solid, and never stood on whatever lies just beneath.
    Sky,
    Hazard,
    Area(AreaId),
}

/// A stretch of one column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub column: u32,
    pub bottom: f32,
    /// The lowest and highest points of its upper face within the cell.
    pub top: [f32; 2],
    pub fill: Fill,
}

type Clipped = SmallVec<[Vec3; 8]>;

pub struct Raster {
    grid: Grid,
    pub spans: Vec<Span>,
    /// For the convex shape in hand, where each column's span is.
    span_of_column: Vec<u32>,
}

impl Raster {
    /// It takes over the room in `spans`.
    pub fn new(grid: Grid, mut spans: Vec<Span>) -> Self {
        spans.clear();
        Self { grid, spans, span_of_column: vec![u32::MAX; grid.size * grid.size] }
    }

    /// Adds a lone face.
    pub fn add_triangle(&mut self, corners: [Vec3; 3], fill: Fill) {
        let normal = normal_of(corners);
        let steep = normal.y.abs() < STEEPEST_FLOOR;
        // A wall has no thickness to inset, so it is moved a little behind its face instead.
        let (shift, inset) =
            if steep { (normal.with_y(0.0) * INSET * 2.0, 0.0) } else { (Vec3::ZERO, INSET) };
        let fill = facing(fill, normal);
        let corners = corners.map(|corner| self.grid.to_cells(corner) - shift);
        scan(self.grid, corners, steep, inset, |column, top| {
            self.spans.push(Span { column, bottom: top[0], top, fill });
        });
    }

    /// Adds a convex shape with its inside filled.
    pub fn add_convex(&mut self, triangles: impl Iterator<Item = [Vec3; 3]>, fill: Fill) {
        let first = self.spans.len();
        for corners in triangles {
            let normal = normal_of(corners);
            if normal.y.abs() < 1e-4 {
                continue;
            }
            let fill = facing(fill, normal);
            let corners = corners.map(|corner| self.grid.to_cells(corner));
            scan(self.grid, corners, normal.y.abs() < STEEPEST_FLOOR, INSET, |column, top| {
                let slot = &mut self.span_of_column[column as usize];
                let span = Span { column, bottom: top[0], top, fill };
                match self.spans.get_mut(*slot as usize).filter(|_| *slot as usize >= first) {
                    Some(known) => known.absorb(&span, 0.01),
                    None => {
                        *slot = self.spans.len() as u32;
                        self.spans.push(span);
                    }
                }
            });
        }
    }
}

impl Span {
    /// Joins another span to this one. A wall that rises at most `kerb` above a floor is stood on.
    pub fn absorb(&mut self, other: &Self, kerb: f32) {
        let (upper, lower) = if other.top[1] > self.top[1] { (*other, *self) } else { (*self, *other) };
        let rise = upper.top[1] - lower.top[1];
        *self = Self { bottom: self.bottom.min(other.bottom), ..upper };
        match (upper.fill, lower.fill) {
            (Fill::Floor, Fill::Floor) if lower.top[1] >= upper.top[0] - 1e-3 => {
                self.top[0] = upper.top[0].min(lower.top[0]);
            }
            (Fill::Wall, Fill::Floor) if rise <= kerb => {
                (self.fill, self.top[0]) = (Fill::Floor, lower.top[0] + rise);
            }
            (Fill::Sky, Fill::Floor) if rise <= 1e-3 => {
                (self.fill, self.top[0]) = (Fill::Floor, lower.top[0])
            }
            _ => {}
        }
    }
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

pub fn is_floor(corners: [Vec3; 3]) -> bool {
    normal_of(corners).y >= STEEPEST_FLOOR
}

fn facing(fill: Fill, normal: Vec3) -> Fill {
    if fill == Fill::Floor && normal.y < STEEPEST_FLOOR { Fill::Wall } else { fill }
}

/// Calls `emit` with each column that a triangle covers, and its range of heights there.
fn scan(grid: Grid, corners: [Vec3; 3], steep: bool, inset: f32, mut emit: impl FnMut(u32, [f32; 2])) {
    let [a, b, c] = corners;
    let normal = (b - a).cross(c - a);
    let slope = if normal.y == 0.0 { Vec2::ZERO } else { -flat(normal) / normal.y };
    let spread = slope.abs().element_sum() * 0.5;
    for row in grid.cells(a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z), inset) {
        let strip = between(&corners, 2, row as f32 + inset, row as f32 + 1.0 - inset);
        let Some((low, high)) = extent(&strip) else { continue };
        for column in grid.cells(low.x, high.x, inset) {
            let index = (row * grid.size + column) as u32;
            if steep {
                let part = between(&strip, 0, column as f32 + inset, column as f32 + 1.0 - inset);
                if let Some((low, high)) = extent(&part) {
                    emit(index, [low.y, high.y]);
                }
            } else {
                let middle = a.y + slope.dot(Vec2::new(column as f32, row as f32) + 0.5 - flat(a));
                emit(index, [middle - spread, middle + spread].map(|y| lesser(greater(y, low.y), high.y)));
            }
        }
    }
}

fn extent(polygon: &[Vec3]) -> Option<(Vec3, Vec3)> {
    let first = *polygon.first()?;
    Some(polygon.iter().fold((first, first), |(low, high), &corner| (low.min(corner), high.max(corner))))
}

fn between(polygon: &[Vec3], axis: usize, low: f32, high: f32) -> Clipped {
    keep(&keep(polygon, |corner| corner[axis] - low), |corner| high - corner[axis])
}

/// The part of a polygon where `depth` is not negative.
fn keep(polygon: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Clipped {
    let mut kept = Clipped::new();
    for (from, to) in edges(polygon) {
        let (at_from, at_to) = (depth(from), depth(to));
        if at_from >= 0.0 {
            kept.push(from);
        }
        if (at_from < 0.0) != (at_to < 0.0) {
            kept.push(from + (to - from) * (at_from / (at_from - at_to)));
        }
    }
    kept
}
