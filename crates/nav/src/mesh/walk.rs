//! Moves points over the mesh from polygon to polygon, so that they never change floors or pass walls.

use glam::Vec2;
use smallvec::SmallVec;

use super::tile::Side;
use super::{NavMesh, Place, PolyRef};
use crate::math::{closest_on_segment, flat, lift, turn};

/// How a slide ended.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub place: Place,
    /// The side that stopped it: a wall, or the edge of a polygon that it may not enter.
    pub stopped_by: Option<Side>,
}

/// The side through which the line from `from` to `to` leaves a polygon, if `to` lies beyond it.
#[inline]
fn exit_of(sides: &[Side], from: Vec2, to: Vec2) -> Option<&Side> {
    sides.iter().find(|side| {
        turn(side.from, side.to, to) < 0.0
            && turn(from, to, side.from) <= 0.0
            && turn(from, to, side.to) >= 0.0
    })
}

impl NavMesh {
    #[inline]
    pub fn place_in(&self, poly: PolyRef, point: Vec2) -> Place {
        Place { poly, position: lift(point, self.height_at(poly, point)) }
    }

    /// Moves towards `target`, sliding along whatever is in the way.
    pub fn slide(&self, start: Place, target: Vec2, may_enter: impl Fn(PolyRef) -> bool) -> Slide {
        const MOST_POLYGONS: usize = 64;
        let mut poly = start.poly;
        let mut visited = SmallVec::<[PolyRef; MOST_POLYGONS]>::new();
        loop {
            let sides = self.sides(poly);
            if sides.iter().all(|side| turn(side.from, side.to, target) >= 0.0) {
                return Slide { place: self.place_in(poly, target), stopped_by: None };
            }
            let leads_on = |side: &Side| {
                side.beyond != PolyRef::NONE
                    && visited.len() < MOST_POLYGONS
                    && !visited.contains(&side.beyond)
                    && may_enter(side.beyond)
            };
            let straight_on = exit_of(sides, flat(start.position), target).filter(|side| leads_on(side));
            let side = straight_on.copied().unwrap_or_else(|| {
                // At a corner two sides are equally near, and the open one must win.
                let distance = |side: &Side| {
                    let handicap = if leads_on(side) { 0.0 } else { 1e-4 };
                    closest_on_segment(side.from, side.to, target).distance(target) + handicap
                };
                let facing =
                    sides.iter().filter(|side| turn(side.from, side.to, target) < 0.0 || leads_on(side));
                *facing.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&sides[0])
            });
            if !leads_on(&side) {
                let place = self.place_in(poly, closest_on_segment(side.from, side.to, target));
                return Slide { place, stopped_by: Some(side) };
            }
            visited.push(poly);
            poly = side.beyond;
        }
    }

    /// Walks straight towards `target`, and stops at the first thing in the way.
    pub fn walk_line(&self, start: Place, target: Vec2, may_enter: impl Fn(PolyRef) -> bool) -> Slide {
        let from = flat(start.position);
        let mut poly = start.poly;
        for _ in 0..self.portal_count() + 1 {
            let sides = self.sides(poly);
            let open = |side: &Side| side.beyond != PolyRef::NONE && may_enter(side.beyond);
            let Some(mut side) = exit_of(sides, from, target) else { break };
            if !open(side) {
                // A line that only grazes the end of a wall carries on beside it.
                let grazes = |corner: Vec2| turn(from, target, corner).abs() <= from.distance(target) * 1e-4;
                let beside = sides.iter().find(|other| {
                    let shared = (other.to == side.from && grazes(other.to))
                        || (other.from == side.to && grazes(side.to));
                    shared && turn(other.from, other.to, target) < 0.0 && open(other)
                });
                side = beside.unwrap_or(side);
            }
            if !open(side) {
                let (before, after) =
                    (turn(side.from, side.to, from).max(0.0), turn(side.from, side.to, target));
                let point = from + (target - from) * (before / (before - after));
                return Slide { place: self.place_in(poly, point), stopped_by: Some(*side) };
            }
            poly = side.beyond;
        }
        // Rounding can leave the line just outside a polygon that it runs along.
        self.slide(Place { poly, position: start.position }, target, may_enter)
    }
}
