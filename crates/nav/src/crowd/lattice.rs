//! A search through air or water that can be put down and taken up on a later tick.
//!
//! It is greedy, and its stride grows with the clear space round it, so that it spends its points on walls.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::flight_path::Medium;
use crate::audit::{Audit, Modest, require};
use crate::collision::Probe;
use crate::path::NoPath;

/// A point costs about as much as this many polygons.
pub const WORK_PER_POINT: usize = 40;

/// After it was eased off the walls.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Point {
    cell: IVec3,
    position: Vec3,
    before: usize,
    cost: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lattice {
    goal: Vec3,
    /// Why `goal` is itself short of what was asked for.
    short: Option<NoPath>,
    /// The first is the start.
    found: Vec<Point>,
    seen: BTreeSet<[i32; 3]>,
    /// By estimate, and then the newest first.
    open: BTreeSet<(u32, Reverse<usize>)>,
    /// The point that is nearest to the goal, or from which that is in a clear line.
    best: usize,
    has_arrived: bool,
    visited: usize,
}

impl Lattice {
    pub fn new(from: Vec3, goal: Vec3, short: Option<NoPath>) -> Self {
        let start = Point { cell: IVec3::ZERO, position: from, before: 0, cost: 0.0 };
        let (seen, open) = (BTreeSet::from([[0; 3]]), BTreeSet::from([(0, Reverse(0))]));
        Self { goal, short, found: vec![start], seen, open, best: 0, has_arrived: false, visited: 0 }
    }

    pub fn ends(&self) -> [Vec3; 2] {
        [self.found[0].position, self.goal]
    }

    pub fn visited(&self) -> usize {
        self.visited
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// Whether more points could change nothing.
    pub fn is_over(&self) -> bool {
        self.has_arrived || self.open.is_empty()
    }

    /// Visits at most so many more points, and returns the work done.
    pub fn advance(&mut self, medium: &Medium<'_>, points: usize) -> usize {
        let (can_arrive, before) = (medium.holds(self.goal), self.visited);
        while self.visited - before < points && !self.has_arrived {
            let Some((_, Reverse(index))) = self.open.pop_first() else { break };
            self.visited += 1;
            let position = self.found[index].position;
            self.has_arrived = can_arrive && medium.is_open(position, self.goal);
            let nearest = self.found[self.best].position.distance_squared(self.goal);
            if self.has_arrived || position.distance_squared(self.goal) < nearest {
                self.best = index;
            }
            if !self.has_arrived {
                self.branch(index, medium);
            }
        }
        (self.visited - before) * WORK_PER_POINT
    }

    fn branch(&mut self, index: usize, medium: &Medium<'_>) {
        let (Medium { space, radius, .. }, from) = (*medium, self.found[0].position);
        let (Point { cell, position, cost, .. }, spacing) = (self.found[index], (radius * 1.5).max(0.3));
        let has_room = |&stride: &i32| space.closest(position, stride as f32 * spacing + radius).is_none();
        let stride = [2, 4, 8].into_iter().take_while(has_room).last().unwrap_or(1);
        for step in [IVec3::X, IVec3::Y, IVec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
            let next = (cell + step * stride) & !(stride - 1);
            if self.seen.contains(&next.to_array()) {
                continue;
            }
            // Easing a point off the walls finds openings that the lattice does not line up with.
            let eased = space.sweep(from + next.as_vec3() * spacing, radius, Vec3::ZERO);
            let fits = |point: Vec3| medium.holds(point) && space.closest(point, radius * 0.85).is_none();
            if space.is_clear(position, eased, Probe::Body)
                && (medium.is_water || medium.holds_along(position, eased))
                && fits(eased)
                && fits((position + eased) * 0.5)
            {
                let cost = cost + position.distance(eased);
                self.seen.insert(next.to_array());
                self.open
                    .insert(((cost + eased.distance(self.goal) * 2.0).to_bits(), Reverse(self.found.len())));
                self.found.push(Point { cell: next, position: eased, before: index, cost });
            }
        }
    }

    /// The best way so far, last first, and why it stops short of the goal, if it does.
    pub fn way(&self) -> (Vec<Vec3>, Option<NoPath>) {
        let back = std::iter::successors(Some(self.best), |&index| Some(self.found[index].before));
        let points = back.take_while(|&index| index != 0).map(|index| self.found[index].position);
        let end = self.has_arrived.then_some(self.goal);
        let short = if self.has_arrived { self.short } else { Some(NoPath::Unreachable) };
        (end.into_iter().chain(points).collect(), short)
    }

    pub fn audit(&self) -> Audit {
        let is_sound = |(index, point): (usize, &Point)| {
            let is_near = point.cell.to_array().iter().all(|part| part.unsigned_abs() < 1 << 20);
            point.before < index.max(1) && is_near && point.position.is_modest() && point.cost.is_modest()
        };
        let mut indices = self.open.iter().map(|(_, index)| index.0).chain([self.best]);
        let holds = indices.all(|index| index < self.found.len())
            && self.found.iter().enumerate().all(is_sound)
            && self.goal.is_modest()
            && self.visited <= self.found.len();
        require(holds, "a flier's search does not hold together")
    }
}
