//! Paths through air and water: straight if possible, else above a walker's path, else on a lattice.

use glam::Vec3;

use super::lattice::{Lattice, WORK_PER_POINT};
use crate::bake::{HIGHEST_LEDGE, LONGEST_JUMP};
use crate::collision::Probe;
use crate::mesh::Reach;
use crate::path::{Corridor, Limits, NoPath};
use crate::space::Space;

/// Where the centre of a flier or a swimmer can go.
#[derive(Clone, Copy)]
pub struct Medium<'a> {
    pub space: &'a Space,
    pub radius: f32,
    pub is_water: bool,
    /// It keeps to its own medium. One that finds itself in the other may leave that.
    pub is_bound: bool,
    /// It tries its whole body along a line, which is dearer than rays.
    pub is_wary: bool,
}

impl Medium<'_> {
    pub fn holds(&self, point: Vec3) -> bool {
        !self.is_bound || self.space.site().is_in_water(point) == self.is_water
    }

    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.space.is_roomy(from, to, self.radius) && self.fits_along(from, to) && self.holds_along(from, to)
    }

    pub fn holds_along(&self, from: Vec3, to: Vec3) -> bool {
        if !self.is_water {
            return !(self.is_bound && self.space.site().meets_water(from, to));
        }
        let count = (from.distance(to) * 2.0).min(200.0) as usize + 1;
        (1..=count).all(|index| self.holds(from.lerp(to, index as f32 / count as f32)))
    }

    fn fits_along(&self, from: Vec3, to: Vec3) -> bool {
        let count = if self.is_wary { (from.distance(to) / self.radius).min(200.0) as usize } else { 0 };
        (1..count).all(|index| {
            self.space.closest(from.lerp(to, index as f32 / count as f32), self.radius * 0.7).is_none()
        })
    }

    /// The ends that a search really has, and why the second is short of the goal, if it is.
    fn ends(&self, from: Vec3, goal: Vec3) -> (Vec3, Vec3, Option<NoPath>) {
        let from = self.space.way_out(from, self.radius).unwrap_or(from);
        let goal = self.space.sweep(goal, self.radius, Vec3::ZERO);
        let short = (!self.holds(goal)).then_some(NoPath::Unreachable);
        (from, self.at_surface(goal).unwrap_or(goal), short)
    }

    pub fn lattice(&self, from: Vec3, goal: Vec3) -> Lattice {
        let (from, goal, short) = self.ends(from, goal);
        Lattice::new(from, goal, short)
    }

    /// Tries the cheap ways, and is `None` if it takes a lattice. It fills `points`, last first, and says why they stop
    /// short of the goal, if they do. `mesh` is the walkers' mesh to take guidance from.
    pub fn plan(
        &self,
        mesh: usize,
        from: Vec3,
        goal: Vec3,
        points: &mut Vec<Vec3>,
        work: &mut usize,
    ) -> Option<Option<NoPath>> {
        let (from, goal, short) = self.ends(from, goal);
        *work += WORK_PER_POINT;
        if self.is_open(from, goal) {
            points.push(goal);
            return Some(short);
        }
        (!self.is_water && self.above_floor(mesh, from, goal, points, work).is_some()).then_some(short)
    }

    /// For a point in the other medium, the nearest in its own that is straight above or below.
    fn at_surface(&self, point: Vec3) -> Option<Vec3> {
        const STRIDE: f32 = 0.2;
        let step = Vec3::Y * if self.is_water { -STRIDE } else { STRIDE };
        (0..200)
            .map(|count| point + step * count as f32)
            .find(|&near| self.holds(near))
            .filter(|&near| near == point || self.space.is_clear(point, near, Probe::Body))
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
            if let (Some(kind), Some(next)) = (point.link, walk.get(index + 1)) {
                let high = crate::mesh::Link::summit(kind, point.position, next.position);
                route.extend([point, next].map(|end| end.position.with_y(high) + hover));
            }
        }
        route.push(goal);
        // Doors, lifts and teleporters are no use to a flier, and show up here.
        let is_flown = |leg: &[Vec3]| {
            self.space.is_clear(leg[0], leg[1], Probe::Body)
                && self.holds_along(leg[0], leg[1])
                && self.fits_along(leg[0], leg[1])
        };
        if !route.windows(2).all(is_flown) {
            return None;
        }
        points.extend(route[1..].iter().rev());
        Some(())
    }
}
