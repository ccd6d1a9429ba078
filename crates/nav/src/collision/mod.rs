//! Rays and spheres against triangles and terrain that never move.

mod shortcuts;
mod terrain;
mod tree;

use std::sync::Arc;

use glam::Vec3;

use crate::HeightMap;
use crate::math::Bounds;
use crate::shape::{Material, Shape};
use terrain::Terrain;
use tree::{Ray, Tree};

/// What is being sent through the level, which decides what stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Body,
    Sight,
}

impl Probe {
    fn stopped_by(self, material: Material) -> bool {
        match self {
            Self::Body => material.stops_bodies(),
            Self::Sight => material.stops_sight(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// How far along the segment, from 0 to 1.
    pub fraction: f32,
    /// Out of the shape, so it points along the ray when that leaves a solid.
    pub normal: Vec3,
    pub material: Material,
}

/// The triangles that last stood in someone's way, the latest first. They only ever save time.
#[derive(Clone, Copy, Debug)]
pub struct Blockers([u32; 4]);

impl Default for Blockers {
    fn default() -> Self {
        Self([u32::MAX; 4])
    }
}

#[derive(Clone, Copy, Debug)]
struct Triangle {
    corner: Vec3,
    edges: [Vec3; 2],
    material: Material,
}

impl Triangle {
    fn new([a, b, c]: [Vec3; 3], material: Material) -> Self {
        Self { corner: a, edges: [b - a, c - a], material }
    }

    /// The fraction at which the segment meets either face, or infinity.
    #[inline(always)]
    fn meet(&self, from: Vec3, along: Vec3) -> f32 {
        // The slack closes the cracks that rounding opens between neighbouring triangles.
        const SLACK: f32 = 1e-5;
        let across = along.cross(self.edges[1]);
        let scale = 1.0 / self.edges[0].dot(across);
        let offset = from - self.corner;
        let u = offset.dot(across) * scale;
        let turned = offset.cross(self.edges[0]);
        let v = along.dot(turned) * scale;
        let fraction = self.edges[1].dot(turned) * scale;
        let inside = u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK;
        if inside && fraction >= 0.0 { fraction } else { f32::INFINITY }
    }

    fn normal(&self) -> Vec3 {
        self.edges[0].cross(self.edges[1]).normalize_or_zero()
    }

    fn corners(&self) -> [Vec3; 3] {
        [self.corner, self.corner + self.edges[0], self.corner + self.edges[1]]
    }

    /// Padded, so that a ray along the face of a flat box still enters it.
    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds::around(self.corners()).grown(Vec3::splat(1e-3))
    }

    fn closest(&self, point: Vec3) -> Vec3 {
        let [a, b, c] = self.corners();
        let normal = self.normal();
        let sides = [(a, b), (b, c), (c, a)];
        if sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
            return point - normal * normal.dot(point - a);
        }
        let on_sides = sides.map(|(from, to)| {
            let along = to - from;
            from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0)
        });
        let nearer =
            |a: Vec3, b: Vec3| if b.distance_squared(point) < a.distance_squared(point) { b } else { a };
        nearer(nearer(on_sides[0], on_sides[1]), on_sides[2])
    }
}

/// The triangles of some shapes that stop bodies or sight, indexed for queries.
#[derive(Clone)]
pub struct Collision {
    tree: Tree,
    /// In the tree's order.
    triangles: Vec<Triangle>,
    terrain: Option<Terrain>,
    bounds: Bounds,
}

impl std::fmt::Debug for Collision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Collision({} triangles)", self.triangles.len())
    }
}

impl Collision {
    pub fn new<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        let triangles: Vec<Triangle> = shapes
            .into_iter()
            .filter(|shape| shape.material.stops_bodies() || shape.material.stops_sight())
            .flat_map(|shape| shape.corners().map(|corners| Triangle::new(corners, shape.material)))
            .filter(|triangle| triangle.normal() != Vec3::ZERO)
            .collect();
        let solid = triangles.iter().filter(|triangle| triangle.material.stops_bodies());
        let bounds = Bounds::around(solid.flat_map(Triangle::corners));
        let (tree, order) = Tree::new(triangles.iter().map(Triangle::bounds));
        let triangles = order.iter().map(|&index| triangles[index as usize]).collect();
        Self { tree, triangles, terrain: None, bounds }
    }

    /// The same, with ground beneath it.
    pub fn on(self, map: Option<Arc<HeightMap>>) -> Self {
        let terrain = map.map(Terrain::new);
        let bounds = terrain.iter().map(Terrain::bounds).fold(self.bounds, Bounds::union);
        Self { terrain, bounds, ..self }
    }

    pub fn terrain(&self) -> Option<&Arc<HeightMap>> {
        self.terrain.as_ref().map(|terrain| &terrain.map)
    }

    #[inline]
    fn cast_on_terrain(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.terrain.as_ref()?.cast(from, to)
    }

    /// Of what stops bodies.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether nothing stands between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        self.tree.any(&Ray::new(from, to), |index| self.meet(index, from, to, probe) < 1.0).is_none()
            && self.cast_on_terrain(from, to).is_none()
    }

    /// As `is_clear`, and quicker for one who keeps looking at the same walls.
    pub(crate) fn is_clear_past(&self, blockers: &mut Blockers, from: Vec3, to: Vec3, probe: Probe) -> bool {
        let (ray, blocks) = (Ray::new(from, to), |index: usize| self.meet(index, from, to, probe) < 1.0);
        // Trying its box too makes the answer exactly the tree's, so that what is remembered need not be saved.
        let still_blocks = |&index: &u32| {
            self.triangles
                .get(index as usize)
                .is_some_and(|known| blocks(index as usize) && ray.meets(known.bounds()))
        };
        let known = &mut blockers.0;
        let (place, blocker) = match known.iter().position(still_blocks) {
            Some(place) => (place, known[place]),
            None => match self.tree.any(&ray, blocks) {
                Some(index) => (known.len() - 1, index as u32),
                None => return self.cast_on_terrain(from, to).is_none(),
            },
        };
        *known =
            std::array::from_fn(|at| if at == 0 { blocker } else { known[at - usize::from(at <= place)] });
        false
    }

    /// The first surface on the way from one point to another.
    pub fn cast(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<Hit> {
        let nearest = self.tree.nearest(&Ray::new(from, to), |index| self.meet(index, from, to, probe));
        let hit = nearest.map(|(fraction, index)| {
            let triangle = &self.triangles[index];
            Hit { fraction, normal: triangle.normal(), material: triangle.material }
        });
        let ground = self.cast_on_terrain(from, to);
        ground.filter(|ground| hit.is_none_or(|hit| ground.fraction < hit.fraction)).or(hit)
    }

    /// The closest point to `centre` of any surface that stops bodies, if one is within `radius`.
    pub fn closest(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let mut best = (radius * radius, None);
        let around = Bounds::around([centre]).grown(Vec3::splat(radius));
        let mut consider = |triangle: &Triangle| {
            let point = triangle.closest(centre);
            let distance = point.distance_squared(centre);
            if distance < best.0 && triangle.material.stops_bodies() {
                best = (distance, Some(point));
            }
        };
        self.tree.any_in(around, |index| {
            consider(&self.triangles[index]);
            false
        });
        for corners in self.terrain().into_iter().flat_map(|map| map.triangles_under(around)) {
            consider(&Triangle::new(corners, Material::Solid));
        }
        best.1
    }

    /// Whether no triangle comes near a box. It may say no when none is quite inside.
    pub(crate) fn is_empty_in(&self, within: Bounds) -> bool {
        let ground = self.terrain().and_then(|map| map.range_under(within));
        ground.is_none_or(|[low, high]| high < within.min.y || within.max.y < low)
            && self.tree.any_in(within, |index| self.triangles[index].bounds().overlaps(&within)).is_none()
    }

    #[inline(always)]
    fn meet(&self, index: usize, from: Vec3, to: Vec3, probe: Probe) -> f32 {
        let triangle = &self.triangles[index];
        if probe.stopped_by(triangle.material) { triangle.meet(from, to - from) } else { f32::INFINITY }
    }
}
