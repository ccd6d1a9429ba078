//! Bakes shapes into a navmesh for one size of body.
//!
//! Each tile goes through the modules in this order: raster, field, cracks, clearance, regions,
//! outline, polygons, heights. Then the whole is pruned, and its ledges are linked. On a terrain, `outdoors`
//! does that only where meshes stand.

mod clearance;
mod cracks;
mod field;
mod heights;
mod ledges;
mod open_ground;
mod outdoors;
mod outline;
mod parts;
mod patches;
mod polygons;
mod posts;
mod prune;
mod raster;
mod regions;
mod room;
mod wall_tiles;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use glam::{IVec2, Vec3};

use crate::collision::Collision;
use crate::math::{Bounds, flat, lift};
use crate::mesh::{AreaId, BodySize, Floor, MeshPlan, NavMesh, PolyRef, TilePlan, TooDetailed};
use crate::shape::Shape;
use crate::workers::Workers;
use field::Field;
pub use ledges::{HIGHEST_LEDGE, LONGEST_JUMP};
use parts::{Part, ground_under, parts_of};
use patches::Patch;
pub use raster::STEEPEST_FLOOR;
use raster::{Grid, Raster, Span};
pub(crate) use wall_tiles::{Ground, Wall};

/// Cells along a tile's side.
pub const TILE: i32 = 256;
/// Cells in a body's radius, at most, and the smallest cell in metres.
const CELLS_PER_RADIUS: f32 = 4.0;
const FINEST_CELL: f32 = 0.05;
const MOST_TILES: usize = 60_000;
/// A few faces can cover every tile many times over. These bound the faces listed for all tiles, the cells that
/// all faces cover, and the cells that they cover in one tile.
const MOST_LISTED: usize = 25_000_000;
const MOST_COVERED: f64 = 2e10;
const MOST_SPANS: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BakeError {
    #[error(
        "the level has more than {square_kilometres:.0} square kilometres of floor, too much for a body of radius {radius} m; check its scale"
    )]
    TooLarge { square_kilometres: f32, radius: f32 },
    #[error("the level has too many faces on top of one another to bake; check its scale, and remove copies")]
    TooLayered,
    #[error("a body's radius, height and step must each be from 0 to 1,000 m")]
    BadBody,
    #[error(transparent)]
    TooDetailed(#[from] TooDetailed),
}

/// What a mesh is baked from.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub shapes: &'a [Shape],
    /// Of `shapes`, on the terrain if there is one.
    pub collision: &'a Collision,
    /// Volumes whose floor belongs to an area.
    pub areas: &'a [(AreaId, Shape)],
    /// Points in the playable space, which tell it from the outside of a sealed level.
    pub seeds: &'a [Vec3],
}

/// It is called from any thread, with the tiles done and the tiles in all.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub fn bake(
    scenery: Scenery<'_>,
    body: BodySize,
    workers: &Workers,
    progress: Progress<'_>,
) -> Result<MeshPlan, BakeError> {
    if !body.is_sound() {
        return Err(BakeError::BadBody);
    }
    let (baker, terrain) = (Baker::new(body), scenery.collision.terrain());
    let mut tiles = match terrain {
        Some(map) => outdoors::tiles(baker, map, &scenery, workers, progress)?,
        None => {
            let jobs = baker.jobs(parts_of(scenery.shapes, scenery.areas), None)?;
            each_tile(&jobs, workers, progress, |(tile, parts), scratch| baker.tile(*tile, parts, scratch))?
        }
    };
    tiles.retain(|tile| !tile.pieces.is_empty());
    let mut plan = MeshPlan { body, tiles, links: Vec::new(), wall_tiles: Vec::new() };

    let unpruned = NavMesh::unmarked(&plan, &[], workers)?;
    prune::prune(&mut plan, &unpruned, scenery.collision, scenery.seeds);
    drop(unpruned);
    let mesh = NavMesh::unmarked(&plan, &[], workers)?;
    // A drop or a gap takes a square or two of terrain, so a coarse one has none that a body could cross.
    let is_coarse = terrain.is_some_and(|map| map.spacing > (LONGEST_JUMP * 0.5).max(body.radius * 2.0));
    let has_ledges = |&poly: &PolyRef| !is_coarse || mesh.piece(poly).floor != Floor::Terrain;
    let polys: Vec<PolyRef> = mesh.polys().filter(has_ledges).collect();
    plan.links = ledges::ledge_links(&mesh, &polys, scenery.collision, workers);
    Ok(plan)
}

/// `bake` gives `None` for a tile with too many spans.
fn each_tile<Job: Sync, Baked: Send>(
    jobs: &[Job],
    workers: &Workers,
    progress: Progress<'_>,
    bake: impl Fn(&Job, &mut Scratch) -> Option<Baked> + Sync,
) -> Result<Vec<Baked>, BakeError> {
    let (done, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let spare = Mutex::new(Vec::new());
    let tiles = workers.map(jobs, |job| {
        if has_failed.load(Ordering::Relaxed) {
            return None;
        }
        let mut scratch = spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
        let baked = bake(job, &mut scratch);
        has_failed.fetch_or(baked.is_none(), Ordering::Relaxed);
        if let Ok(mut spare) = spare.lock() {
            spare.push(scratch);
        }
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
        baked
    });
    tiles.into_iter().collect::<Option<_>>().ok_or(BakeError::TooLayered)
}

/// The side of the cells that a body's mesh is baked in, in metres.
pub fn cell_for(body: BodySize) -> f32 {
    Baker::new(body).cell
}

/// The megabytes that a tile is worked on in. They go from tile to tile, since fresh pages are slow.
#[derive(Default)]
struct Scratch {
    spans: Vec<Span>,
    field: Field,
}

#[derive(Clone, Copy)]
struct Baker {
    body: BodySize,
    cell: f32,
    /// In cells.
    radius: u8,
    /// Cells round a tile that can affect it.
    border: i32,
    /// Cells along a tile's side.
    side: i32,
}

impl Baker {
    fn new(body: BodySize) -> Self {
        let radius = (body.radius / FINEST_CELL).clamp(1.0, CELLS_PER_RADIUS) as u8;
        let cell = (body.radius / f32::from(radius)).max(FINEST_CELL);
        let border = i32::from(radius + radius / 2) + regions::STEP_MARGIN as i32 + 4;
        Self { body, cell, radius, border, side: TILE }
    }

    /// The first and last tiles within `margin` cells of some bounds.
    fn tiles_near(&self, bounds: Bounds, margin: i32) -> (IVec2, IVec2) {
        let tile = |point: Vec3, by: i32| {
            ((flat(point) / self.cell).floor().as_ivec2() + by).div_euclid(IVec2::splat(self.side))
        };
        (tile(bounds.min, -margin), tile(bounds.max, margin))
    }

    /// All that can affect a square of cells.
    fn bounds_round(&self, Patch { first, side }: Patch) -> Bounds {
        let [low, high] =
            [first - self.border, first + side + self.border].map(|cell| cell.as_vec2() * self.cell);
        Bounds { min: lift(low, f32::MIN), max: lift(high, f32::MAX) }
    }

    fn too_large(&self) -> BakeError {
        let side = TILE as f32 * self.cell / 1000.0;
        BakeError::TooLarge { square_kilometres: side * side * MOST_TILES as f32, radius: self.body.radius }
    }

    /// The tiles that have any floor or are on a terrain, each with the parts that affect it.
    fn jobs<'a>(
        &self,
        parts: Vec<Part<'a>>,
        terrain: Option<Bounds>,
    ) -> Result<Vec<(IVec2, Vec<Part<'a>>)>, BakeError> {
        let mut tiles: BTreeMap<(i32, i32), Vec<Part<'a>>> = BTreeMap::new();
        let mut listed = 0;
        for bounds in parts.iter().filter(|part| part.has_floor()).map(Part::bounds).chain(terrain) {
            if listed > MOST_LISTED {
                return Err(BakeError::TooLayered);
            }
            let (first, last) = self.tiles_near(bounds, 0);
            for key in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (z, x))) {
                tiles.entry(key).or_default();
                listed += 1;
                if tiles.len() > MOST_TILES {
                    return Err(self.too_large());
                }
            }
        }
        self.check_work(&parts, &tiles)?;
        for part in parts {
            let (first, last) = self.tiles_near(part.bounds(), self.border);
            for z in first.y..=last.y {
                for (_, parts) in tiles.range_mut((z, first.x)..=(z, last.x)) {
                    parts.push(part);
                }
            }
        }
        Ok(tiles.into_iter().map(|((z, x), parts)| (IVec2::new(x, z), parts)).collect())
    }

    fn check_work<T>(&self, parts: &[Part<'_>], tiles: &BTreeMap<(i32, i32), T>) -> Result<(), BakeError> {
        let (mut listed, mut covered) = (0, 0.0);
        for part in parts {
            let (first, last) = self.tiles_near(part.bounds(), self.border);
            let rows = (first.y..=last.y).map(|z| tiles.range((z, first.x)..=(z, last.x)).count().max(1));
            let touched: usize = rows.sum();
            listed += touched;
            let cells = part.area() / (self.cell * self.cell);
            covered += f64::from(cells.min(touched as f32 * (TILE * TILE) as f32));
            if listed > MOST_LISTED || covered > MOST_COVERED {
                return Err(BakeError::TooLayered);
            }
        }
        Ok(())
    }

    /// `None` if it has too many spans.
    fn tile(&self, tile: IVec2, parts: &[Part<'_>], scratch: &mut Scratch) -> Option<TilePlan> {
        let grid = Grid {
            first: tile * self.side - self.border,
            size: (self.side + self.border * 2) as usize,
            cell: self.cell,
        };
        let mut raster = Raster::new(grid, std::mem::take(&mut scratch.spans));
        for &part in parts {
            match part {
                Part::Convex(shape, fill) => raster.add_convex(shape.corners(), fill),
                Part::Triangle(corners, fill) => raster.add_triangle(corners, fill),
            }
            if raster.spans.len() > MOST_SPANS {
                return None;
            }
        }
        scratch.spans = raster.spans;
        scratch.field.survey(grid, &mut scratch.spans, self.body, usize::from(self.radius / 2));
        let spots = &scratch.field.spots[..];
        let clear = clearance::clear_spots(spots, self.radius);
        let own = self.border as u16..(self.border + self.side) as u16;
        let rooms = self.body.shared_up_to.map(|largest| room::rooms(spots, grid, self.radius, largest));
        let regions =
            regions::regions_of(spots, &clear, &rooms.unwrap_or_default(), own, grid.size, self.body);
        let (mut pieces, mut reliefs) = (Vec::new(), Vec::new());
        for (region, rings) in regions.list.iter().zip(outline::outlines(spots, &regions, grid.size)) {
            pieces.extend(heights::pieces_of(grid, spots, region, polygons::fill(&rings), &mut reliefs));
        }
        Some(TilePlan { pieces, reliefs: reliefs.into(), terrain: None })
    }
}
