//! The navmesh: immutable tiles of convex polygons, shared between worlds until one cuts into them.

mod carve;
mod floor;
mod index;
mod link;
mod locate;
mod packed;
mod packed_tile;
mod plan;
mod recut;
mod stitch;
mod summary;
mod supplied;
mod tile;
mod tiles;
mod walk;
mod zones;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use carve::Cutter;
pub(crate) use carve::take_rectangle;
pub use floor::{Floor, Relief};
pub(crate) use index::BoxIndex;
pub use link::{Link, LinkKind};
pub use locate::{Place, Reach};
pub use packed::PackedMesh;
pub use plan::{
    AMPLE, AreaId, BodySize, GROUND, GateId, MeshPlan, Outline, Piece, TilePlan, WATER, WallTile,
};
use summary::Summary;
pub use supplied::plan_from_polygons;
pub(crate) use tile::{LANDMARKS, MOST_PER_TILE, Marks, Poly};
pub use tile::{PolyRef, Portal, PortalRef, Side, Tile};
use tiles::{Tiles, Whole};
pub use walk::Slide;
pub(crate) use zones::{Zones, running_totals};

use crate::math::Bounds;
use crate::path::landmarks;
use crate::prefetch::prefetch_at;
use crate::workers::Workers;

/// A mesh has more tiles, or a tile more polygon edges, than can be numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the navmesh is too detailed: it may have 65,535 tiles, each with 65,535 polygon edges")]
pub struct TooDetailed;

/// What no cut changes.
#[derive(Debug)]
struct Layout {
    body: BodySize,
    /// The tiles' bounds.
    index: BoxIndex,
    links: Vec<Link>,
    /// For each tile, the links that start in it and the tiles that they end in.
    links_from: Vec<Vec<(u32, u32)>>,
    /// Some link is cheaper than the straight line between its ends.
    has_shortcuts: bool,
    /// One for each of the last tiles.
    wall_tiles: Vec<WallTile>,
    /// Those that were applied for good, which a wall tile's other plans need too.
    cutters: Vec<Cutter>,
}

impl Layout {
    fn new(plan: &MeshPlan, cutters: &[Cutter]) -> Self {
        let fixed = &plan.tiles[..plan.tiles.len() - plan.wall_tiles.len()];
        let bounds = fixed.iter().map(TilePlan::bounds).chain(plan.wall_tiles.iter().map(|tile| tile.bounds));
        let mut layout = Self {
            body: plan.body,
            index: BoxIndex::new(bounds.collect()),
            wall_tiles: plan.wall_tiles.clone(),
            cutters: if plan.wall_tiles.is_empty() { Vec::new() } else { cutters.to_vec() },
            links: plan.links.clone(),
            links_from: vec![Vec::new(); plan.tiles.len()],
            has_shortcuts: plan.links.iter().any(Link::is_shortcut),
        };
        let height = layout.seam_height();
        let tile_under = |point: Vec3| {
            let near =
                || layout.index.overlapping(Bounds::around([point]).grown(Vec3::new(0.01, height, 0.01)));
            let has_floor = |tile: &TilePlan| stitch::piece_under(tile, point, height).is_some();
            let has_bare_floor = |tile: usize| {
                tile.checked_sub(fixed.len()).is_some_and(|index| has_floor(&plan.wall_tiles[index].bare))
            };
            near()
                .find(|&tile| has_floor(&plan.tiles[tile]))
                .or_else(|| near().find(|&tile| has_bare_floor(tile)))
        };
        for (index, link) in plan.links.iter().enumerate() {
            if let (Some(near), Some(far)) = (tile_under(link.from), tile_under(link.to)) {
                layout.links_from[near].push((index as u32, far as u32));
            }
        }
        layout
    }

    fn first_wall_tile(&self) -> usize {
        self.links_from.len() - self.wall_tiles.len()
    }

    /// How far apart in height two edges may be and still join: a step, and a little for slopes.
    fn seam_height(&self) -> f32 {
        self.body.step + self.body.radius * 0.5
    }
}

/// Equal for two meshes only if one is a copy of the other, and neither has been cut since.
#[derive(Clone, Debug)]
pub struct Edition(Arc<Zones>);

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Cloning one copies no tiles.
#[derive(Clone, Debug)]
pub struct NavMesh {
    layout: Arc<Layout>,
    pub(crate) tiles: Tiles,
    pub(crate) summaries: Arc<[Arc<Summary>]>,
    /// The number of portals in the tiles before each, and then in all.
    pub(crate) first_portal: Arc<[u32]>,
    /// Likewise of polygons.
    first_poly: Arc<[u32]>,
    pub(crate) zones: Arc<Zones>,
    /// Metres per unit of a portal's marks.
    pub(crate) mark_unit: f32,
    /// The wall tiles that lack some of their walls, by number.
    swapped: Arc<BTreeMap<usize, recut::Swapped>>,
}

impl NavMesh {
    /// Builds a mesh with `cutters` applied for good.
    pub fn new(plan: &MeshPlan, cutters: &[Cutter], workers: &Workers) -> Result<Self, TooDetailed> {
        let mut mesh = Self::unmarked(plan, cutters, workers)?;
        let (tiles, unit) = landmarks::mark(&mesh);
        mesh.tiles = Tiles::new(Whole::Built(tiles.into_iter().map(Arc::new).collect()));
        mesh.mark_unit = unit;
        Ok(mesh)
    }

    /// A mesh without landmarks: quicker to build and slower to search.
    pub(crate) fn unmarked(
        plan: &MeshPlan,
        cutters: &[Cutter],
        workers: &Workers,
    ) -> Result<Self, TooDetailed> {
        if plan.tiles.len() >= MOST_PER_TILE {
            return Err(TooDetailed);
        }
        let layout = Arc::new(Layout::new(plan, cutters));
        let numbers: Vec<usize> = (0..plan.tiles.len()).collect();
        let plans = workers
            .map(&numbers, |&number| Arc::new(cut_tile(&layout, &plan.tiles[number], number, cutters)));
        let stitch = |&number: &usize| stitch::stitch(&layout, &|other| &plans[other], number).map(Arc::new);
        let tiles: Arc<[Arc<Tile>]> = workers.map(&numbers, stitch).into_iter().collect::<Result<_, _>>()?;
        let sum_up = |&number: &usize| Arc::new(Summary::of(number, &layout.links, |other| &tiles[other]));
        let summaries = workers.map(&numbers, sum_up).into();
        Ok(Self::assemble(layout, Tiles::new(Whole::Built(tiles)), summaries, 1.0))
    }

    fn assemble(layout: Arc<Layout>, tiles: Tiles, summaries: Arc<[Arc<Summary>]>, mark_unit: f32) -> Self {
        let first_portal = running_totals(summaries.iter().map(|tile| tile.portals.into())).into();
        let first_poly = running_totals(summaries.iter().map(|tile| tile.polys.into())).into();
        let zones = Arc::new(Zones::new(&summaries));
        Self { layout, tiles, summaries, first_portal, first_poly, zones, mark_unit, swapped: Arc::default() }
    }

    pub fn body(&self) -> BodySize {
        self.layout.body
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.count()
    }

    /// How many of them are in memory as they were built, for any world.
    pub fn tiles_unpacked(&self) -> usize {
        self.tiles.unpacked()
    }

    /// Whether a polygon's tile differs from how it was built.
    pub fn is_cut_at(&self, poly: PolyRef) -> bool {
        self.tiles.is_cut(poly.tile())
    }

    /// It changes if polygons or portals are numbered differently.
    pub fn fingerprint(&self) -> u64 {
        self.tiles.fingerprint()
    }

    pub fn edition(&self) -> Edition {
        Edition(self.zones.clone())
    }

    /// Lets go of the tiles of a packed mesh that have not been used since the last call but one.
    pub fn release_idle_tiles(&mut self) {
        self.tiles.release_idle();
    }

    /// Lets go of them all. What it uses from now on is not kept for the mesh that it is a copy of.
    pub fn release_tiles(&mut self) {
        self.tiles.release_all();
    }

    /// The tile itself as it was built, or the nearest other if walls then covered all of that.
    fn marked_tile_for(&self, number: usize, near: Vec3) -> Option<Arc<Tile>> {
        let has_floor = |tile: &Arc<Tile>| !tile.polys.is_empty();
        Some(self.tiles.uncut(number)).filter(has_floor).or_else(|| {
            let mut others: Vec<usize> = (0..self.tile_count()).collect();
            others.sort_by_cached_key(|&other| {
                self.layout.index.bounds_of(other).closest(near).distance(near).to_bits()
            });
            others.into_iter().map(|other| self.tiles.uncut(other)).find(has_floor)
        })
    }

    pub fn links(&self) -> &[Link] {
        &self.layout.links
    }

    pub(crate) fn has_shortcuts(&self) -> bool {
        self.layout.has_shortcuts
    }

    pub fn polys(&self) -> impl Iterator<Item = PolyRef> + '_ {
        (0..self.tiles.count()).flat_map(|tile| self.polys_of(tile))
    }

    /// The polygons whose bounds overlap `bounds`.
    pub fn polys_within(&self, bounds: Bounds) -> impl Iterator<Item = PolyRef> + '_ {
        let polys = self.layout.index.overlapping(bounds).flat_map(|tile| self.polys_of(tile));
        polys.filter(move |poly| self.tiles[poly.tile()].poly_bounds[poly.index()].overlaps(&bounds))
    }

    fn polys_of(&self, tile: usize) -> impl Iterator<Item = PolyRef> + use<> {
        (0..self.summaries[tile].polys.into()).map(move |index| PolyRef::new(tile, index))
    }

    pub(crate) fn portal_count(&self) -> usize {
        self.first_portal[self.tiles.count()] as usize
    }

    pub fn poly_count(&self) -> usize {
        self.first_poly[self.tiles.count()] as usize
    }

    /// A polygon's place among all of the mesh's.
    #[inline]
    pub(crate) fn number_of_poly(&self, poly: PolyRef) -> usize {
        self.first_poly[poly.tile()] as usize + poly.index()
    }

    /// A portal's place among all of the mesh's.
    #[inline]
    pub(crate) fn number_of_portal(&self, portal: PortalRef) -> usize {
        self.first_portal[portal.tile()] as usize + portal.index()
    }

    #[inline]
    pub(crate) fn poly(&self, poly: PolyRef) -> &Poly {
        &self.tiles[poly.tile()].polys[poly.index()]
    }

    #[inline]
    pub fn piece(&self, poly: PolyRef) -> &Piece {
        &self.tiles[poly.tile()].plan.pieces[poly.index()]
    }

    #[inline]
    pub fn sides(&self, poly: PolyRef) -> &[Side] {
        self.tiles[poly.tile()].sides_of(poly.index())
    }

    #[inline]
    pub fn portal(&self, portal: PortalRef) -> &Portal {
        &self.tiles[portal.tile()].portals[portal.index()]
    }

    /// Starts to fetch a polygon's first three portals, which is all that most have.
    #[inline(always)]
    pub(crate) fn prefetch_portals(&self, poly: PolyRef) {
        let first = self.poly(poly).portals().start;
        for index in 0..3 {
            prefetch_at(&self.tiles[poly.tile()].portals, first + index);
        }
    }

    /// The portal that is walked through from one polygon into its neighbour.
    pub fn portal_between(&self, from: PolyRef, to: PolyRef) -> Option<PortalRef> {
        let tile = &self.tiles[from.tile()];
        let index = tile.polys[from.index()].portals().find(|&index| tile.portals[index].to == to)?;
        Some(PortalRef::new(from.tile(), index))
    }

    #[inline]
    pub fn height_at(&self, poly: PolyRef, point: Vec2) -> f32 {
        self.poly(poly).level.unwrap_or_else(|| self.tiles[poly.tile()].plan.height_at(poly.index(), point))
    }

    /// A polygon's height, if it is flat.
    #[inline]
    pub fn level_of(&self, poly: PolyRef) -> Option<f32> {
        self.poly(poly).level
    }

    #[inline]
    pub(crate) fn zone_of(&self, poly: PolyRef) -> u32 {
        self.zones.of(poly.tile(), self.poly(poly).patch)
    }
}

fn cut_tile(layout: &Layout, plan: &TilePlan, number: usize, cutters: &[Cutter]) -> TilePlan {
    let bounds = layout.index.bounds_of(number);
    carve::carve(plan, cutters.iter().filter(|cutter| cutter.bounds().overlaps(&bounds)))
}
