//! One tile of a packed mesh. It holds what is slow to work out, and each point only once.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::plan::is_in_world;
use super::tile::{LANDMARKS, Marks, Poly, PolyRef, Portal, Side, Tile};
use super::{AMPLE, Floor, GROUND, Layout, Outline, Piece, Relief, Summary, TilePlan, stitch};
use crate::HeightMap;
use crate::math::{flat, lift};

/// LZ4 cannot do better than this.
const BEST_RATIO: usize = 256;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    points: Vec<Vec2>,
    /// With no outlines.
    pieces: Vec<Piece>,
    reliefs: Arc<[Relief]>,
    side_counts: Vec<u16>,
    /// For each side: twice the number of the point that it starts at, and one more if that is a corner.
    starts: Vec<u32>,
    /// For each side, 0 at a wall, and otherwise one more than a polygon's index.
    beyond: Vec<u16>,
    /// For each side that is no wall, that polygon's tile less this one's.
    tiles: Vec<i32>,
    /// Each a link, the index of the polygon that it starts in, and the polygon that it ends in.
    links: Vec<(u32, u16, PolyRef)>,
    /// Of each portal but those that are the way back through an earlier one, less the marks before them.
    marks: Vec<Marks>,
}

/// The earlier portal that one is the way back through.
fn way_back(tile: &Tile, index: usize) -> Option<usize> {
    let portal = &tile.portals[index];
    let is_earlier =
        portal.link().is_none() && portal.to.tile() == portal.from.tile() && portal.to < portal.from;
    let mut ways = is_earlier.then(|| tile.polys[portal.to.index()].portals())?;
    ways.find(|&other| tile.portals[other].to == portal.from && tile.portals[other].left == portal.right)
}

pub(super) fn pack(tile: &Tile, number: usize) -> Vec<u8> {
    let (mut stored, mut numbers) =
        (Stored { reliefs: tile.plan.reliefs.clone(), ..Stored::default() }, BTreeMap::new());
    for (index, piece) in tile.plan.pieces.iter().enumerate() {
        stored.pieces.push(Piece { outline: Outline::new(), ..piece.clone() });
        stored.side_counts.push(tile.polys[index].side_count);
        for side in tile.sides_of(index) {
            let point = *numbers.entry(side.from.to_array().map(f32::to_bits)).or_insert_with(|| {
                stored.points.push(side.from);
                stored.points.len() as u32 - 1
            });
            stored.starts.push(point * 2 + u32::from(piece.outline.contains(&side.from)));
            if side.beyond == PolyRef::NONE {
                stored.beyond.push(0);
            } else {
                stored.beyond.push(side.beyond.index() as u16 + 1);
                stored.tiles.push(side.beyond.tile() as i32 - number as i32);
            }
        }
    }
    let mut last = [0; LANDMARKS];
    for (index, portal) in tile.portals.iter().enumerate() {
        if let Some(link) = portal.link() {
            stored.links.push((link, portal.from.index() as u16, portal.to));
        }
        if way_back(tile, index).is_none() {
            stored.marks.push(std::array::from_fn(|lane| portal.marks[lane].wrapping_sub(last[lane])));
            last = portal.marks;
        }
    }
    // Neither the writer nor any of our types can fail.
    lz4_flex::compress_prepend_size(&postcard::to_stdvec(&stored).unwrap_or_default())
}

pub(super) fn unpack(
    bytes: &[u8],
    number: usize,
    layout: &Layout,
    summaries: &[Arc<Summary>],
    terrain: Option<Arc<HeightMap>>,
) -> Tile {
    let summary = &*summaries[number];
    let is_as_summed_up = |tile: &Tile| {
        [tile.polys.len(), tile.portals.len(), tile.patch_count]
            == [summary.polys, summary.portals, summary.patches].map(usize::from)
    };
    let tile = read(bytes, number, layout, summaries, terrain).filter(is_as_summed_up);
    tile.unwrap_or_else(|| impassable(number, summary))
}

fn read(
    bytes: &[u8],
    number: usize,
    layout: &Layout,
    summaries: &[Arc<Summary>],
    terrain: Option<Arc<HeightMap>>,
) -> Option<Tile> {
    let claimed = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    if claimed / BEST_RATIO > bytes.len() {
        return None;
    }
    let bytes = lz4_flex::decompress_size_prepended(bytes).ok()?;
    let mut stored: Stored = postcard::from_bytes(&bytes).ok()?;
    let poly = |tile: usize, index: usize| {
        (index < usize::from(summaries.get(tile)?.polys)).then(|| PolyRef::new(tile, index))
    };
    let (mut ends, mut tiles) = (stored.starts.iter().zip(&stored.beyond), stored.tiles.iter());
    let mut sides: Vec<Side> = Vec::with_capacity(stored.starts.len());
    for (piece, &count) in stored.pieces.iter_mut().zip(&stored.side_counts) {
        let first = sides.len();
        for _ in 0..count {
            let (&start, &beyond) = ends.next()?;
            let from =
                *stored.points.get(start as usize / 2).filter(|&&point| is_in_world(lift(point, 0.0)))?;
            if start % 2 == 1 {
                piece.outline.push(from);
            }
            let beyond = match usize::from(beyond).checked_sub(1) {
                Some(index) => poly(number.checked_add_signed(*tiles.next()? as isize)?, index)?,
                None => PolyRef::NONE,
            };
            sides.push(Side { from, to: from, beyond });
        }
        let own = &mut sides[first..];
        for index in 0..own.len() {
            own[index].to = own[if index + 1 < own.len() { index + 1 } else { 0 }].from;
        }
        // Rounding may have merged the corners of a sliver.
        while (1..3).contains(&piece.outline.len()) {
            piece.outline.push(piece.outline[0]);
        }
    }
    let link = |&(link, from, to): &(u32, u16, PolyRef)| {
        let near = flat(layout.links.get(link as usize)?.from);
        Some(stitch::portal(near, near, poly(number, from.into())?, poly(to.tile(), to.index())?, link))
    };
    let links: Vec<Portal> = stored.links.iter().map(link).collect::<Option<_>>()?;
    let plan = TilePlan { pieces: stored.pieces, reliefs: stored.reliefs, terrain };
    let is_whole = stored.side_counts.len() == plan.pieces.len() && !stored.side_counts.contains(&0);
    if !(is_whole && plan.pieces.len() == usize::from(summaries[number].polys) && plan.is_sound()) {
        return None;
    }
    let mut tile = stitch::join(layout, number, plan.into(), sides, &stored.side_counts, &links).ok()?;
    let (mut last, mut changes) = ([0_i16; LANDMARKS], stored.marks.iter());
    for index in 0..tile.portals.len() {
        tile.portals[index].marks = match way_back(&tile, index) {
            Some(earlier) => tile.portals[earlier].marks,
            None => {
                let change = changes.next()?;
                last = std::array::from_fn(|lane| last[lane].wrapping_add(change[lane]));
                last
            }
        };
    }
    Some(tile)
}

/// For a tile that was forged, checksum and all. It has all that its neighbours may name, and leads nowhere.
fn impassable(number: usize, summary: &Summary) -> Tile {
    let (outline, count) = (Outline::from_elem(Vec2::ZERO, 3), usize::from(summary.polys));
    let (floor, gates) = (Floor::Level(0.0), Default::default());
    let piece = Piece { outline, floor, heights: [0.0; 2], area: GROUND, step: 0.0, gates, room: AMPLE };
    let poly = Poly {
        first_side: 0,
        side_count: 1,
        first_portal: 0,
        portal_count: 0,
        link_count: 0,
        patch: 0,
        plain: true,
        level: Some(0.0),
        easiest_link: f32::INFINITY,
    };
    let first = PolyRef::new(number, 0);
    Tile {
        poly_bounds: vec![piece.bounds(); count],
        plan: Arc::new(TilePlan { pieces: vec![piece; count], ..TilePlan::default() }),
        polys: vec![poly; count],
        sides: vec![Side { from: Vec2::ZERO, to: Vec2::ZERO, beyond: PolyRef::NONE }],
        portals: vec![
            stitch::portal(Vec2::ZERO, Vec2::ZERO, first, first, Portal::WALKED);
            summary.portals.into()
        ],
        patch_count: summary.patches.into(),
    }
}
