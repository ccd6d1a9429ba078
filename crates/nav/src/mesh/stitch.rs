//! Turns a tile's pieces into polygons that know their neighbours.
//!
//! Two pieces are neighbours where their edges overlap at about the same height. That one rule joins
//! baked tiles, whose seams share no vertices, pieces cut by obstacles, and meshes from a host.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::floor::Floor;
use super::plan::{GROUND, Piece, TilePlan};
use super::tile::{LANDMARKS, MOST_PER_TILE, Poly, PolyRef, Portal, Side, Tile};
use super::{Layout, TooDetailed};
use crate::math::{Bounds, closest_in_convex, edges, flat};
use crate::sets::DisjointSets;

/// Builds tile `number`, given every tile's current plan.
pub(super) fn stitch(layout: &Layout, plans: &[Arc<TilePlan>], number: usize) -> Result<Tile, TooDetailed> {
    let plan = &plans[number];
    let stitcher = Stitcher::new(layout, plans, number);
    let mut tile = Tile {
        plan: plan.clone(),
        polys: Vec::with_capacity(plan.pieces.len()),
        poly_bounds: plan.pieces.iter().map(Piece::bounds).collect(),
        sides: Vec::new(),
        portals: Vec::new(),
        patch_count: 0,
        exits: Vec::new(),
    };
    let links = stitcher.link_portals();
    for (index, piece) in plan.pieces.iter().enumerate() {
        let from = PolyRef::new(number, index);
        let (first_side, first_portal) = (tile.sides.len(), tile.portals.len());
        stitcher.add_sides(from, &mut tile.sides);
        let open = tile.sides[first_side..].iter().filter(|side| side.beyond != PolyRef::NONE);
        tile.portals.extend(open.map(|side| portal(side.to, side.from, from, side.beyond, Portal::WALKED)));
        let first_link = tile.portals.len();
        tile.portals.extend(links.iter().filter(|portal| portal.from == from));
        if tile.sides.len().max(tile.portals.len()) >= MOST_PER_TILE {
            return Err(TooDetailed);
        }
        let difficulties =
            tile.portals[first_link..].iter().map(|p| layout.links[p.link as usize].difficulty());
        tile.polys.push(Poly {
            first_side: first_side as u16,
            side_count: (tile.sides.len() - first_side) as u16,
            first_portal: first_portal as u16,
            portal_count: (first_link - first_portal) as u16,
            link_count: (tile.portals.len() - first_link) as u16,
            patch: 0,
            plain: piece.area == GROUND && piece.step == 0.0 && piece.gates.is_empty(),
            level: if let Floor::Level(height) = piece.floor { Some(height) } else { None },
            easiest_link: difficulties.fold(f32::INFINITY, f32::min),
        });
    }
    group_into_patches(&mut tile, number);
    Ok(tile)
}

fn portal(left: Vec2, right: Vec2, from: PolyRef, to: PolyRef, link: u32) -> Portal {
    Portal { marks: [0; LANDMARKS], left, right, from, to, width: left.distance(right), link }
}

fn group_into_patches(tile: &mut Tile, number: usize) {
    let mut sets = DisjointSets::new(tile.polys.len());
    for (index, portal) in tile.portals.iter().enumerate() {
        let (from, to) = (portal.from.index(), portal.to.index());
        let within = portal.link().is_none() && portal.to.tile() == number;
        if within && tile.plan.pieces[from].same_terms(&tile.plan.pieces[to]) {
            sets.join(from, to);
        } else {
            tile.exits.push(index as u16);
        }
    }
    let (patches, count) = sets.numbered();
    tile.polys.iter_mut().zip(patches).for_each(|(poly, patch)| poly.patch = patch as u16);
    tile.patch_count = count;
}

struct Stitcher<'a> {
    layout: &'a Layout,
    plans: &'a [Arc<TilePlan>],
    number: usize,
    /// Every piece that touches this tile, with its bounds grown by the tolerances.
    nearby: Vec<(Bounds, PolyRef)>,
    /// Edges closer than this coincide. It grows with the coordinates, as rounding does.
    slack: f32,
    /// Floors further apart than this do not meet.
    headroom: f32,
}

impl<'a> Stitcher<'a> {
    fn new(layout: &'a Layout, plans: &'a [Arc<TilePlan>], number: usize) -> Self {
        let own = layout.index.bounds_of(number);
        let slack = 2e-4 + own.min.abs().max(own.max.abs()).max_element() * 5e-7;
        let headroom = layout.seam_height();
        let margin = Vec3::new(slack, headroom, slack);
        let nearby = layout
            .index
            .overlapping(own.grown(margin))
            .flat_map(|tile| {
                let pieces = plans[tile].pieces.iter().enumerate();
                pieces.map(move |(index, piece)| (piece.bounds().grown(margin), PolyRef::new(tile, index)))
            })
            .filter(|(bounds, _)| bounds.overlaps(&own))
            .collect();
        Self { layout, plans, number, nearby, slack, headroom }
    }

    fn piece(&self, poly: PolyRef) -> &Piece {
        &self.plans[poly.tile()].pieces[poly.index()]
    }

    fn height_at(&self, poly: PolyRef, point: Vec2) -> f32 {
        self.plans[poly.tile()].height_at(poly.index(), point)
    }

    fn add_sides(&self, poly: PolyRef, sides: &mut Vec<Side>) {
        let bounds = self.piece(poly).bounds();
        let touching =
            self.nearby.iter().filter(|(other, other_poly)| *other_poly != poly && other.overlaps(&bounds));
        let candidates: SmallVec<[PolyRef; 32]> = touching.map(|&(_, other)| other).collect();
        for (from, to) in edges(&self.piece(poly).outline) {
            let length = from.distance(to);
            let (mut reached, mut corner) = (0.0, from);
            for (start, end, beyond) in self.overlaps(poly, from, to, &candidates) {
                if end <= reached {
                    continue;
                }
                if start > reached + self.slack {
                    let opening = from.lerp(to, start / length);
                    sides.push(Side { from: corner, to: opening, beyond: PolyRef::NONE });
                    corner = opening;
                }
                reached = if end >= length - self.slack { length } else { end };
                let closing = if reached == length { to } else { from.lerp(to, end / length) };
                sides.push(Side { from: corner, to: closing, beyond });
                corner = closing;
            }
            if reached < length {
                sides.push(Side { from: corner, to, beyond: PolyRef::NONE });
            }
        }
    }

    /// The stretches of an edge that other pieces share, as distances along it, in order.
    fn overlaps(
        &self,
        poly: PolyRef,
        from: Vec2,
        to: Vec2,
        others: &[PolyRef],
    ) -> SmallVec<[(f32, f32, PolyRef); 4]> {
        let length = from.distance(to);
        let along = (to - from) / length;
        let meets = |other: PolyRef, distance: f32| {
            let point = from + along * distance;
            (self.height_at(poly, point) - self.height_at(other, point)).abs() <= self.headroom
        };
        let mut found = SmallVec::<[(f32, f32, PolyRef); 4]>::new();
        for &other in others {
            for (other_from, other_to) in edges(&self.piece(other).outline) {
                if other_from == to && other_to == from && meets(other, length * 0.5) {
                    return smallvec::smallvec![(0.0, length, other)];
                }
                let start = along.dot(other_to - from).max(0.0);
                let end = along.dot(other_from - from).min(length);
                if end - start <= self.slack * 2.0 {
                    continue;
                }
                // Measured where they overlap, since a short edge's line strays when extended.
                let other_along = (other_to - other_from).normalize_or_zero();
                let apart = |distance: f32| other_along.perp_dot(from + along * distance - other_from).abs();
                if apart(start).max(apart(end)) <= self.slack && meets(other, (start + end) * 0.5) {
                    found.push((start, end, other));
                }
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)));
        found
    }

    /// The links that start in this tile and have floor at both ends.
    fn link_portals(&self) -> Vec<Portal> {
        let placed = self.layout.links_from[self.number].iter().filter_map(|&(index, far_tile)| {
            let link = &self.layout.links[index as usize];
            let (from, to) = (self.under(self.number, link.from)?, self.under(far_tile as usize, link.to)?);
            Some(portal(flat(link.from), flat(link.from), from, to, index))
        });
        placed.collect()
    }

    fn under(&self, tile: usize, point: Vec3) -> Option<PolyRef> {
        piece_under(&self.plans[tile], point, self.headroom).map(|index| PolyRef::new(tile, index))
    }
}

/// The piece that `point` stands on, give or take a centimetre sideways and `headroom` in height.
pub(super) fn piece_under(plan: &TilePlan, point: Vec3, headroom: f32) -> Option<usize> {
    let spot = flat(point);
    let near = plan.pieces.iter().enumerate().filter(|(_, piece)| {
        (piece.heights[0] - headroom..=piece.heights[1] + headroom).contains(&point.y)
            && piece.outline.iter().any(|corner| corner.x <= spot.x + 0.01)
            && piece.outline.iter().any(|corner| corner.x >= spot.x - 0.01)
    });
    near.map(|(index, piece)| (index, closest_in_convex(edges(&piece.outline), spot).distance(spot)))
        .filter(|&(index, apart)| apart <= 0.01 && (plan.height_at(index, spot) - point.y).abs() <= headroom)
        .min_by_key(|(_, apart)| apart.to_bits())
        .map(|(index, _)| index)
}
