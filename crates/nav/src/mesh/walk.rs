//! Moves points over the mesh from polygon to polygon, so that they never change floors or pass walls.

use glam::Vec2;
use smallvec::SmallVec;

use super::tile::Side;
use super::{NavMesh, Place, PolyRef};
use crate::math::{closest_in_convex, closest_on_segment, flat, lift, turn};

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

/// False for NaN, and for what would overflow.
fn is_sane(target: Vec2) -> bool {
    target.length_squared() < 1e18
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
            if !is_sane(target) {
                return Slide { place: start, stopped_by: None };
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
        if !is_sane(target) {
            return Slide { place: start, stopped_by: None };
        }
        let line = Line::new(flat(start.position), target);
        let mut poly = start.poly;
        for _ in 0..self.poly_count() {
            let sides = self.sides(poly);
            let Some(side) = exit_of(sides, line.from, target) else {
                if sides.iter().all(|side| turn(side.from, side.to, target) >= 0.0) {
                    return Slide { place: self.place_in(poly, target), stopped_by: None };
                }
                break;
            };
            if side.beyond != PolyRef::NONE && may_enter(side.beyond) {
                poly = side.beyond;
            } else if line.clearly_crosses(side) {
                return Slide { place: self.place_in(poly, line.crossing(side)), stopped_by: Some(*side) };
            } else {
                break;
            }
        }
        // Only a start that is outside its own polygon touches nothing.
        self.graze(poly, &line, &may_enter).unwrap_or_else(|| self.slide(start, target, may_enter))
    }

    /// Goes on with a line that runs through a corner or along an edge, as every taut path does. Rounding
    /// decides which polygon that is in, so all that it touches are tried.
    #[cold]
    fn graze(&self, first: PolyRef, line: &Line, may_enter: impl Fn(PolyRef) -> bool) -> Option<Slide> {
        let mut touched = SmallVec::<[PolyRef; 64]>::from_slice(&[first]);
        let mut furthest: Option<(f32, Slide)> = None;
        let mut done = 0;
        while let Some(&poly) = touched.get(done) {
            done += 1;
            let sides = self.sides(poly);
            let closest = closest_in_convex(sides.iter().map(|side| (side.from, side.to)), line.to);
            if line.to.distance(closest) <= line.slack {
                return Some(Slide { place: self.place_in(poly, closest), stopped_by: None });
            }
            for side in sides.iter().filter(|side| line.touches(side)) {
                if side.beyond != PolyRef::NONE && may_enter(side.beyond) {
                    if !touched.contains(&side.beyond) {
                        touched.push(side.beyond);
                    }
                } else if turn(side.from, side.to, line.to) < 0.0 {
                    let point = line.crossing(side);
                    if furthest.is_none_or(|(most, _)| line.progress(point) > most) {
                        let slide = Slide { place: self.place_in(poly, point), stopped_by: Some(*side) };
                        furthest = Some((line.progress(point), slide));
                    }
                }
            }
        }
        furthest.map(|(_, slide)| slide)
    }
}

/// A straight walk, as wide as the rounding of its coordinates.
struct Line {
    from: Vec2,
    to: Vec2,
    along: Vec2,
    slack: f32,
}

impl Line {
    #[inline]
    fn new(from: Vec2, to: Vec2) -> Self {
        Self {
            from,
            to,
            along: (to - from).normalize_or(Vec2::X),
            slack: 1e-3 + from.abs().max_element() * 5e-7,
        }
    }

    fn offset(&self, point: Vec2) -> f32 {
        self.along.perp_dot(point - self.from)
    }

    fn progress(&self, point: Vec2) -> f32 {
        self.along.dot(point - self.from)
    }

    /// The point of a side that is closest to the line, were that endless.
    fn crossing(&self, side: &Side) -> Vec2 {
        let (before, after) = (self.offset(side.from), self.offset(side.to));
        side.from
            .lerp(side.to, if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) })
    }

    /// Given that it leaves by a side: whether it does so away from both the side's ends and its own.
    fn clearly_crosses(&self, side: &Side) -> bool {
        self.offset(side.from).abs().min(self.offset(side.to).abs()) > self.slack
            && -turn(side.from, side.to, self.to) > self.slack * side.from.distance(side.to)
    }

    fn touches(&self, side: &Side) -> bool {
        let near = |from, to, point: Vec2| closest_on_segment(from, to, point).distance(point) <= self.slack;
        [side.from, side.to, self.crossing(side)].into_iter().any(|point| near(self.from, self.to, point))
            || near(side.from, side.to, self.from)
            || near(side.from, side.to, self.to)
    }
}
