//! Levels made of blocks, and queries on them.

use denizen_nav::bake::{Scenery, bake};
use denizen_nav::collision::Collision;
use denizen_nav::math::{edges, flat, signed_area};
use denizen_nav::mesh::{AreaId, BodySize, LinkKind, MeshPlan, NavMesh, Place, Reach};
use denizen_nav::path::{Corridor, Filter, Found, Gate, Limits, NoPath, Waypoint, length};
use denizen_nav::{Material, Shape, Workers};
use glam::{Quat, Vec3};

/// A Quake unit, in metres.
pub const UNIT: f32 = 0.0254;
pub const BODY: BodySize = BodySize::new(16.0 * UNIT, 72.0 * UNIT, 18.0 * UNIT);

pub fn block(corner: [f32; 3], opposite: [f32; 3]) -> Shape {
    Shape::block(corner, opposite, Material::Solid)
}

/// A square of floor round the origin, at height zero.
pub fn floor(half: f32) -> Shape {
    block([-half, -1.0, -half], [half, 0.0, half])
}

/// Its top cannot be stood on.
pub fn wall([x, z]: [f32; 2], [far_x, far_z]: [f32; 2]) -> Shape {
    Shape::block([x, 0.0, z], [far_x, 3.0, far_z], Material::Sky)
}

/// Turned about the origin, and then moved.
pub fn posed(mut shape: Shape, degrees: f32, by: Vec3) -> Shape {
    let half = degrees.to_radians() * 0.5;
    let turn = Quat::from_xyzw(0.0, libm::sinf(half), 0.0, libm::cosf(half));
    shape.vertices.iter_mut().for_each(|vertex| *vertex = (turn * Vec3::from(*vertex) + by).into());
    shape
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn plan_with(shapes: &[Shape], areas: &[(AreaId, Shape)], seeds: &[Vec3], threads: usize) -> MeshPlan {
    let scenery = Scenery { shapes, collision: &Collision::new(shapes), areas, seeds };
    bake(scenery, BODY, &Workers::new(threads), &|_, _| {}).unwrap()
}

pub fn plan_of(shapes: &[Shape]) -> MeshPlan {
    plan_with(shapes, &[], &[], 1)
}

pub fn built(plan: &MeshPlan) -> NavMesh {
    assert!(plan.is_sound());
    NavMesh::new(plan, &[], &Workers::new(1)).unwrap()
}

pub fn mesh_of(shapes: &[Shape]) -> NavMesh {
    built(&plan_of(shapes))
}

pub fn place(mesh: &NavMesh, point: Vec3) -> Option<Place> {
    mesh.locate(point, Reach { sideways: 0.01, up: 0.3, down: 0.3 }, |_| true)
}

pub fn area_of(mesh: &NavMesh) -> f32 {
    mesh.polys().map(|poly| signed_area(&mesh.piece(poly).outline)).sum()
}

#[derive(Debug)]
pub struct Path {
    pub found: Found,
    pub corridor: Corridor,
    pub points: Vec<Waypoint>,
}

impl Path {
    pub fn length(&self) -> f32 {
        length(&self.points)
    }

    pub fn links(&self) -> Vec<LinkKind> {
        self.points.iter().filter_map(|point| point.link).collect()
    }

    pub fn legs(&self) -> impl Iterator<Item = (Waypoint, Waypoint)> + '_ {
        edges(&self.points).take(self.points.len() - 1)
    }

    /// How far it strays from z = 0.
    pub fn swerve(&self) -> f32 {
        self.points.iter().map(|point| flat(point.position).y.abs()).fold(0.0, f32::max)
    }
}

/// The outcome, and the work that it took.
#[track_caller]
pub fn search(filter: &Filter<'_>, from: Vec3, to: Vec3) -> (Result<Path, NoPath>, usize) {
    let start = place(filter.mesh, from).expect("the start is on the mesh");
    let (mut corridor, mut work) = (Corridor::default(), 0);
    let found = corridor.find(filter, start, to, &mut work);
    (
        found.map(|found| Path {
            found,
            points: corridor.points(filter.mesh, start, found.end).into_vec(),
            corridor,
        }),
        work,
    )
}

#[track_caller]
pub fn path(mesh: &NavMesh, limits: &Limits, from: Vec3, to: Vec3) -> Result<Path, NoPath> {
    const NO_GATES: &[Gate] = &[];
    search(&Filter::new(mesh, limits, NO_GATES), from, to).0
}

#[track_caller]
pub fn walk(mesh: &NavMesh, from: Vec3, to: Vec3) -> Result<Path, NoPath> {
    path(mesh, &Limits::default(), from, to)
}

pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.between(0.0, 1.0) < odds
    }

    pub fn point(&mut self, half: f32) -> Vec3 {
        at(self.between(-half, half), self.between(-half, half))
    }

    pub fn place(&mut self, mesh: &NavMesh) -> Place {
        let poly = mesh.polys().nth(self.between(0.0, mesh.polys().count() as f32 - 0.01) as usize).unwrap();
        let piece = mesh.piece(poly);
        mesh.place_in(poly, piece.centre().lerp(piece.outline[0], self.between(0.0, 0.9)))
    }
}

/// Thin walls, platforms, kerbs and bridges at all angles, on a floor that spans four tiles.
pub fn clutter(seed: u64) -> Vec<Shape> {
    let mut random = Random(seed);
    let mut shapes = vec![floor(14.0)];
    for index in 0..28 {
        let (x, z) = (random.between(0.8, 3.0), random.between(0.8, 3.0));
        let shape = match index % 7 {
            0 | 1 => block([-x * 1.5, 0.0, -0.03], [x * 1.5, 3.0, 0.03]),
            2 => block([-x, 2.2, -z], [x, 2.4, z]),
            3 | 4 => block([-x, 0.0, -z], [x, random.between(0.1, 0.45), z]),
            _ => block([-x, 0.0, -z], [x, random.between(0.6, 2.5), z]),
        };
        let degrees = if random.chance(0.5) { random.between(0.0, 180.0) } else { 0.0 };
        // Lone triangles take another way through the baker than brushes do.
        shapes.push(Shape { convex: seed.is_multiple_of(2), ..posed(shape, degrees, random.point(12.0)) });
    }
    shapes
}
