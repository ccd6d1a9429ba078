//! Paths through air and water: straight if possible, else above a walker's path, else on a lattice.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::{IVec3, Vec3};

use crate::bake::{HIGHEST_LEDGE, LONGEST_JUMP};
use crate::collision::Probe;
use crate::mesh::Reach;
use crate::path::{Corridor, Limits, NoPath};
use crate::space::Space;

/// The lattice search gives up after this many points.
const MOST_POINTS: usize = 3000;
/// A lattice point costs about as much as this many polygons.
const WORK_PER_POINT: usize = 40;

/// Where the centre of a flier or a swimmer can go.
#[derive(Clone, Copy)]
pub struct Medium<'a> {
    pub space: &'a Space,
    pub radius: f32,
    pub is_water: bool,
}

impl Medium<'_> {
    pub fn holds(&self, point: Vec3) -> bool {
        !self.is_water || self.space.site().is_in_water(point)
    }

    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let count = if self.is_water { (from.distance(to) * 2.0).min(200.0) as usize + 1 } else { 0 };
        self.space.is_roomy(from, to, self.radius)
            && (1..=count).all(|index| self.holds(from.lerp(to, index as f32 / count as f32)))
    }

    /// Fills `points`, last first. Returns why they stop short of the goal, if they do.
    /// `mesh` is the walkers' mesh to take guidance from.
    pub fn plan(
        &self,
        mesh: usize,
        from: Vec3,
        goal: Vec3,
        points: &mut Vec<Vec3>,
        work: &mut usize,
    ) -> Option<NoPath> {
        points.clear();
        let goal = self.space.sweep(goal, self.radius, Vec3::ZERO);
        *work += WORK_PER_POINT;
        if self.is_open(from, goal) {
            points.push(goal);
            return None;
        }
        if !self.is_water && self.above_floor(mesh, from, goal, points, work).is_some() {
            return None;
        }
        points.clear();
        self.on_lattice(from, goal, points, work)
    }

    fn above_floor(
        &self,
        mesh: usize,
        from: Vec3,
        goal: Vec3,
        points: &mut Vec<Vec3>,
        work: &mut usize,
    ) -> Option<()> {
        let limits = Limits {
            max_climb: HIGHEST_LEDGE,
            max_drop: HIGHEST_LEDGE,
            max_jump: LONGEST_JUMP,
            doors: false,
            ..Limits::default()
        };
        let filter = (mesh < self.space.meshes().len()).then(|| self.space.filter(mesh, &limits))?;
        let beneath =
            |point| filter.mesh.locate(point, Reach { sideways: 2.0, up: 0.0, down: 30.0 }, |_| true);
        let (start, end) = (beneath(from)?, beneath(goal)?);
        let mut corridor = Corridor::default();
        corridor.find_located(&filter, start, end.position, Some(end), work).ok()?;
        let hover = Vec3::Y * (filter.mesh.body().height * 0.6);
        let mut route = vec![from];
        let walk = corridor.points(filter.mesh, start, end);
        for (index, point) in walk.iter().enumerate() {
            route.push(point.position + hover);
            if let (Some(_), Some(next)) = (point.link, walk.get(index + 1)) {
                let high = point.position.y.max(next.position.y);
                route.extend([point, next].map(|end| end.position.with_y(high) + hover));
            }
        }
        route.push(goal);
        // Doors, lifts and teleporters are no use to a flier, and show up here.
        route
            .windows(2)
            .all(|leg| self.space.is_clear(leg[0], leg[1], Probe::Body))
            .then(|| points.extend(route[1..].iter().rev()))
    }

    fn on_lattice(&self, from: Vec3, goal: Vec3, points: &mut Vec<Vec3>, work: &mut usize) -> Option<NoPath> {
        let spacing = (self.radius * 1.5).max(from.distance(goal) / 60.0).max(0.3);
        let at = |cell: IVec3| from + cell.as_vec3() * spacing;
        // Each point's cell, its position after making room, and the point before it.
        let mut found = vec![(IVec3::ZERO, from, 0)];
        let mut seen = BTreeSet::from([[0; 3]]);
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0_u32)]);
        let (mut best, mut shortfall) = (0, Some(NoPath::Unreachable));
        for _ in 0..MOST_POINTS {
            let Some((_, index, steps)) = queue.pop() else { break };
            let (cell, point, _) = found[index];
            *work += WORK_PER_POINT;
            if self.holds(goal) && self.is_open(point, goal) {
                (best, shortfall) = (index, None);
                points.push(goal);
                break;
            }
            if point.distance_squared(goal) < found[best].1.distance_squared(goal) {
                best = index;
            }
            for next in [IVec3::X, IVec3::Y, IVec3::Z].into_iter().flat_map(|axis| [cell + axis, cell - axis])
            {
                if seen.contains(&next.to_array()) {
                    continue;
                }
                // Easing a point off the walls finds openings that the lattice does not line up with.
                let eased = self.space.sweep(at(next), self.radius, Vec3::ZERO);
                if self.holds(eased)
                    && self.space.closest(eased, self.radius * 0.9).is_none()
                    && self.space.is_roomy(point, eased, self.radius * 0.8)
                {
                    seen.insert(next.to_array());
                    let priority = steps as f32 * spacing + eased.distance(goal) * 2.5;
                    queue.push((Reverse(priority.to_bits()), found.len(), steps + 1));
                    found.push((next, eased, index));
                }
            }
        }
        while best != 0 {
            points.push(found[best].1);
            best = found[best].2;
        }
        shortfall
    }
}
