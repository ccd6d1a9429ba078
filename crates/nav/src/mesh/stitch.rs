//! Turns a tile's pieces into polygons that know their neighbours.
//!
//! Two pieces are neighbours where their edges overlap at about the same height. That one rule joins
//! baked tiles, whose seams share no vertices, pieces cut by obstacles, and meshes from a host.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::floor::Floor;
use super::plan::{AMPLE, GROUND, Piece, TilePlan};
use super::tile::{LANDMARKS, MOST_PER_TILE, Poly, PolyRef, Portal, Side, Tile};
use super::{Layout, TooDetailed};
use crate::math::{Bounds, closest_in_convex, edges, flat};
use crate::sets::DisjointSets;

/// Gives any tile's current plan, by its number.
pub(super) type Plans<'a> = &'a dyn Fn(usize) -> &'a Arc<TilePlan>;

pub(super) fn stitch<'a>(layout: &'a Layout, plans: Plans<'a>, number: usize) -> Result<Tile, TooDetailed> {
    let (stitcher, mut sides, mut counts) = (Stitcher::new(layout, plans, number), Vec::new(), Vec::new());
    for index in 0..plans(number).pieces.len() {
        let first = sides.len();
        stitcher.add_sides(PolyRef::new(number, index), &mut sides);
        if sides.len() >= MOST_PER_TILE {
            return Err(TooDetailed);
        }
        counts.push((sides.len() - first) as u16);
    }
    join(layout, number, plans(number).clone(), sides, &counts, &stitcher.link_portals())
}

/// Makes a tile of its polygons' sides, of which each has so many, and of the portals of its links.
pub(super) fn join(
    layout: &Layout,
    number: usize,
    plan: Arc<TilePlan>,
    sides: Vec<Side>,
    side_counts: &[u16],
    links: &[Portal],
) -> Result<Tile, TooDetailed> {
    let is_open = |side: &&Side| side.beyond != PolyRef::NONE;
    let portal_count = sides.iter().filter(is_open).count() + links.len();
    if sides.len().max(portal_count) >= MOST_PER_TILE {
        return Err(TooDetailed);
    }
    let (mut polys, mut portals) = (Vec::with_capacity(plan.pieces.len()), Vec::with_capacity(portal_count));
    let mut first_side = 0;
    for (index, (piece, &side_count)) in plan.pieces.iter().zip(side_counts).enumerate() {
        let (from, first_portal) = (PolyRef::new(number, index), portals.len());
        let open = sides[first_side.into()..][..side_count.into()].iter().filter(is_open);
        portals.extend(open.map(|side| portal(side.to, side.from, from, side.beyond, Portal::WALKED)));
        let first_link = portals.len();
        portals.extend(links.iter().filter(|portal| portal.from == from));
        let difficulties =
            portals[first_link..].iter().map(|way| layout.links[way.link as usize].difficulty());
        polys.push(Poly {
            first_side,
            side_count,
            first_portal: first_portal as u16,
            portal_count: (first_link - first_portal) as u16,
            link_count: (portals.len() - first_link) as u16,
            patch: 0,
            plain: piece.area == GROUND && piece.step == 0.0 && piece.gates.is_empty() && piece.room == AMPLE,
            level: if let Floor::Level(height) = piece.floor { Some(height) } else { None },
            easiest_link: difficulties.fold(f32::INFINITY, f32::min),
        });
        first_side += side_count;
    }
    let poly_bounds = plan.pieces.iter().map(Piece::bounds).collect();
    let mut tile = Tile { plan, polys, poly_bounds, sides, portals, patch_count: 0 };
    group_into_patches(&mut tile, number);
    Ok(tile)
}

pub(super) fn portal(left: Vec2, right: Vec2, from: PolyRef, to: PolyRef, link: u32) -> Portal {
    Portal { marks: [0; LANDMARKS], left, right, from, to, width: left.distance(right), link }
}

fn group_into_patches(tile: &mut Tile, number: usize) {
    let mut sets = DisjointSets::new(tile.polys.len());
    for portal in &tile.portals {
        let (from, to) = (portal.from.index(), portal.to.index());
        let within = portal.link().is_none() && portal.to.tile() == number;
        if within && tile.plan.pieces[from].same_terms(&tile.plan.pieces[to]) {
            sets.join(from, to);
        }
    }
    let (patches, count) = sets.numbered();
    for (poly, patch) in tile.polys.iter_mut().zip(patches) {
        poly.patch = patch as u16;
    }
    tile.patch_count = count;
}

struct Stitcher<'a> {
    layout: &'a Layout,
    plans: Plans<'a>,
    number: usize,
    /// Every piece that touches this tile, with its bounds grown by the tolerances.
    nearby: Vec<(Bounds, PolyRef)>,
    /// Edges closer than this coincide. It grows with the coordinates, as rounding does.
    slack: f32,
    /// Floors further apart than this do not meet.
    seam_height: f32,
}

impl<'a> Stitcher<'a> {
    fn new(layout: &'a Layout, plans: Plans<'a>, number: usize) -> Self {
        let own = layout.index.bounds_of(number);
        let slack = 2e-4 + own.min.abs().max(own.max.abs()).max_element() * 5e-7;
        let seam_height = layout.seam_height();
        let margin = Vec3::new(slack, seam_height, slack);
        let nearby = layout
            .index
            .overlapping(own.grown(margin))
            .flat_map(|tile| {
                let pieces = plans(tile).pieces.iter().enumerate();
                pieces.map(move |(index, piece)| (piece.bounds().grown(margin), PolyRef::new(tile, index)))
            })
            .filter(|(bounds, _)| bounds.overlaps(&own))
            .collect();
        Self { layout, plans, number, nearby, slack, seam_height }
    }

    fn piece(&self, poly: PolyRef) -> &Piece {
        &(self.plans)(poly.tile()).pieces[poly.index()]
    }

    fn height_at(&self, poly: PolyRef, point: Vec2) -> f32 {
        (self.plans)(poly.tile()).height_at(poly.index(), point)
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
            (self.height_at(poly, point) - self.height_at(other, point)).abs() <= self.seam_height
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
        piece_under((self.plans)(tile), point, self.seam_height).map(|index| PolyRef::new(tile, index))
    }
}

/// The piece that `point` stands on, give or take a centimetre sideways and `seam_height` in height.
pub(super) fn piece_under(plan: &TilePlan, point: Vec3, seam_height: f32) -> Option<usize> {
    let spot = flat(point);
    let near = plan.pieces.iter().enumerate().filter(|(_, piece)| {
        (piece.heights[0] - seam_height..=piece.heights[1] + seam_height).contains(&point.y)
            && piece.outline.iter().any(|corner| corner.x <= spot.x + 0.01)
            && piece.outline.iter().any(|corner| corner.x >= spot.x - 0.01)
    });
    near.map(|(index, piece)| (index, closest_in_convex(edges(&piece.outline), spot).distance(spot)))
        .filter(|&(index, apart)| {
            apart <= 0.01 && (plan.height_at(index, spot) - point.y).abs() <= seam_height
        })
        .min_by_key(|(_, apart)| apart.to_bits())
        .map(|(index, _)| index)
}
