//! Gives a region's polygons the simplest floors that match its heights.

use glam::{DMat3, DVec3, IVec2, Vec2};

use super::field::Spot;
use super::raster::Grid;
use super::regions::Region;
use crate::math::{edges, greater, lesser, turn};
use crate::mesh::{Floor, Outline, Piece, Relief};

/// How far a floor may be from the geometry, in metres.
const TOLERANCE: f32 = 0.03;

/// `outlines` are in cells. A relief that the pieces need is added to `reliefs`.
pub fn pieces_of(
    grid: Grid,
    spots: &[Spot],
    region: &Region,
    outlines: Vec<Outline>,
    reliefs: &mut Vec<Relief>,
) -> Vec<Piece> {
    let own = || region.spots.iter().map(|&index| &spots[index as usize]);
    let range = range_of(own().map(Spot::height));
    let map = (range[1] - range[0] > 1e-4).then(|| RegionHeights::new(own()));
    let (relief, mut rough) = (reliefs.len() as u32, Vec::new());
    let piece = |outline: Outline| {
        let (floor, heights) = map.as_ref().map_or((Floor::Level(range[1]), range), |map| {
            let samples = map.within(&outline);
            let [low, high] = range_of(samples.iter().map(|sample| sample.1));
            if high - low <= 1e-4 {
                return (Floor::Level(high), [low, high]);
            }
            if let Some(ramp) = ramp_through(grid, &samples) {
                return (
                    ramp,
                    range_of(outline.iter().map(|&corner| ramp.height_at(grid.to_world(corner), &[], None))),
                );
            }
            rough.extend(samples);
            (Floor::Relief(relief), [(low - 0.5).max(range[0]), (high + 0.5).min(range[1])])
        });
        let outline = outline.iter().map(|&corner| grid.to_world(corner)).collect();
        Piece {
            outline,
            floor,
            heights,
            area: region.area,
            step: region.step,
            gates: Default::default(),
            room: region.room,
        }
    };
    let pieces = outlines.into_iter().map(piece).collect();
    if let Some(map) = map
        && !rough.is_empty()
    {
        reliefs.push(map.relief(grid, &rough));
    }
    pieces
}

fn range_of(heights: impl Iterator<Item = f32>) -> [f32; 2] {
    heights.fold([f32::MAX, f32::MIN], |[low, high], height| [lesser(height, low), greater(height, high)])
}

type Sample = (IVec2, f32);

fn centre_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The least-squares plane, if every sample is close to it.
fn ramp_through(grid: Grid, samples: &[Sample]) -> Option<Floor> {
    let origin = samples.first()?.0;
    // The small diagonal keeps samples in one line solvable.
    let (mut squares, mut products) = (DMat3::from_diagonal(DVec3::new(1e-6, 1e-6, 0.0)), DVec3::ZERO);
    for &(cell, height) in samples {
        let row = (cell - origin).as_dvec2().extend(1.0);
        squares += DMat3::from_cols(row * row.x, row * row.y, row);
        products += row * f64::from(height);
    }
    let fit = (squares.inverse() * products).as_vec3();
    let ramp = Floor::Ramp {
        anchor: grid.to_world(centre_of(origin)),
        height: fit.z,
        slope: fit.truncate() / grid.cell,
    };
    let close = |&(cell, height): &Sample| {
        (ramp.height_at(grid.to_world(centre_of(cell)), &[], None) - height).abs() <= TOLERANCE
    };
    (fit.truncate().length() <= grid.cell * 1.2 && samples.iter().all(close)).then_some(ramp)
}

/// A region's heights over its bounding box. Cells outside it take a near one's.
struct RegionHeights {
    first: IVec2,
    size: IVec2,
    /// Each cell's height, and how far it is from the region.
    cells: Vec<(f32, u16)>,
}

impl RegionHeights {
    fn new<'a>(spots: impl Iterator<Item = &'a Spot> + Clone) -> Self {
        let first = spots.clone().map(Spot::cell).fold(IVec2::MAX, IVec2::min);
        let size = spots.clone().map(Spot::cell).fold(IVec2::MIN, IVec2::max) - first + 1;
        let mut map = Self { first, size, cells: vec![(0.0, u16::MAX - 1); (size.x * size.y) as usize] };
        for spot in spots {
            let index = map.index(spot.cell());
            map.cells[index] = (spot.height(), 0);
        }
        let all = || (0..size.y).flat_map(|z| (0..size.x).map(move |x| first + IVec2::new(x, z)));
        for (cell, back) in all().map(|cell| (cell, -1)).chain(all().rev().map(|cell| (cell, 1))) {
            let index = map.index(cell);
            for offset in [IVec2::X, IVec2::Y] {
                let (height, distance) = map.cells[map.index(cell + offset * back)];
                if distance + 1 < map.cells[index].1 {
                    map.cells[index] = (height, distance + 1);
                }
            }
        }
        map
    }

    fn index(&self, cell: IVec2) -> usize {
        let local = (cell - self.first).clamp(IVec2::ZERO, self.size - 1);
        (local.y * self.size.x + local.x) as usize
    }

    fn height(&self, cell: IVec2) -> f32 {
        self.cells[self.index(cell)].0
    }

    /// The region's cells in a polygon. A sliver that holds none gets those at its corners.
    fn within(&self, outline: &Outline) -> Vec<Sample> {
        let low = outline.iter().copied().fold(Vec2::MAX, Vec2::min).as_ivec2();
        let high = outline.iter().copied().fold(Vec2::MIN, Vec2::max).as_ivec2();
        let cells = (low.y..high.y).flat_map(|z| (low.x..high.x).map(move |x| IVec2::new(x, z)));
        let inside = |&cell: &IVec2| {
            self.cells[self.index(cell)].1 == 0
                && edges(outline).all(|(from, to)| turn(from, to, centre_of(cell)) >= 0.0)
        };
        let mut cells: Vec<IVec2> = cells.filter(inside).collect();
        if cells.len() < 3 {
            cells.extend(outline.iter().map(|corner| corner.as_ivec2()));
        }
        cells.into_iter().map(|cell| (cell, self.height(cell))).collect()
    }

    /// The coarsest relief that matches nearly all the samples closely, and none badly.
    fn relief(&self, grid: Grid, samples: &[Sample]) -> Relief {
        let low = samples.iter().map(|sample| sample.0).fold(IVec2::MAX, IVec2::min) - 1;
        let high = samples.iter().map(|sample| sample.0).fold(IVec2::MIN, IVec2::max) + 1;
        let at_stride = |stride: i32| {
            let count = (high - low + stride - 1) / stride + 1;
            let cells = (0..count.y).flat_map(|z| (0..count.x).map(move |x| low + IVec2::new(x, z) * stride));
            Relief {
                origin: grid.to_world(centre_of(low)),
                spacing: stride as f32 * grid.cell,
                columns: count.x as u32,
                heights: cells.map(|cell| self.height(cell)).collect(),
            }
        };
        let matches = |relief: &Relief| {
            let mut errors = samples
                .iter()
                .map(|&(cell, height)| (relief.height_at(grid.to_world(centre_of(cell))) - height).abs());
            let loose = errors.try_fold(0, |loose, error| {
                (error <= TOLERANCE * 3.0).then(|| loose + usize::from(error > TOLERANCE))
            });
            loose.is_some_and(|loose| loose * 20 <= samples.len())
        };
        [8, 4, 2].into_iter().map(at_stride).find(matches).unwrap_or_else(|| at_stride(1))
    }
}
