//! Godot's collision shapes, as a level's geometry.

use denizen::LevelBuilder;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

use crate::failure::{Result, invalid};

/// A quarter of a circle, as cosines and sines. A table, so that every platform bakes the same level.
const ARC: [(f32, f32); 4] = [(1.0, 0.0), (0.866_025_4, 0.5), (0.5, 0.866_025_4), (0.0, 1.0)];

pub fn add(
    level: LevelBuilder,
    shape: Gd<Shape3D>,
    transform: Transform3D,
    node: &Gd<Node>,
) -> Result<LevelBuilder> {
    let points: Vec<Vector3> = match_class! { shape,
        block @ BoxShape3D => corners(block.get_size() / 2.0),
        ball @ SphereShape3D => rounded(ball.get_radius(), 0.0, &ARC),
        pill @ CapsuleShape3D => rounded(pill.get_radius(), pill.get_height() / 2.0 - pill.get_radius(), &ARC),
        drum @ CylinderShape3D => rounded(drum.get_radius(), drum.get_height() / 2.0, &ARC[..1]),
        convex @ ConvexPolygonShape3D => convex.get_points().to_vec(),
        mesh @ ConcavePolygonShape3D => {
            return faces(level, mesh.get_faces().as_slice(), transform, mesh.is_backface_collision_enabled());
        },
        terrain @ HeightMapShape3D => return faces(level, &terrain_faces(&terrain), transform, false),
        other => {
            godot_warn!("Denizen: {}: a {} is left out of the level", node.get_path(), other.get_class());
            return Ok(level);
        },
    };
    Ok(level.hull(&placed(&points, transform)?))
}

/// Three corners for each triangle, wound clockwise as Godot's are.
pub fn faces(
    level: LevelBuilder,
    corners: &[Vector3],
    transform: Transform3D,
    has_backs: bool,
) -> Result<LevelBuilder> {
    if !corners.len().is_multiple_of(3) {
        return Err(invalid(format!("faces need three corners each, and there are {}", corners.len())));
    }
    let is_mirrored = transform.basis.determinant() < 0.0;
    let mut triangles = Vec::new();
    for first in (0..corners.len() as u32).step_by(3) {
        triangles.extend((!is_mirrored || has_backs).then_some([first, first + 2, first + 1]));
        triangles.extend((is_mirrored || has_backs).then_some([first, first + 1, first + 2]));
    }
    Ok(level.mesh(&placed(corners, transform)?, &triangles))
}

fn placed(points: &[Vector3], transform: Transform3D) -> Result<Vec<[f32; 3]>> {
    let place = |&point: &Vector3| {
        Some(transform * point).filter(|point| point.is_finite()).map(|point| point.to_array())
    };
    points.iter().map(place).collect::<Option<_>>().ok_or_else(|| invalid("a vertex is not finite"))
}

fn corners(half: Vector3) -> Vec<Vector3> {
    let sign = |index: u8, axis: u8| if index >> axis & 1 == 0 { -1.0 } else { 1.0 };
    (0..8).map(|index| half * Vector3::new(sign(index, 0), sign(index, 1), sign(index, 2))).collect()
}

/// Rings at some latitudes of two half spheres, whose centres are `rise` above and below the origin.
fn rounded(radius: f32, rise: f32, latitudes: &[(f32, f32)]) -> Vec<Vector3> {
    let mut points = Vec::new();
    for &(width, height) in latitudes {
        for (x, z) in ARC {
            points.extend(corners(Vector3::new(x * width, height, z * width) * radius + Vector3::UP * rise));
        }
    }
    points
}

/// A height that is not a number is a hole.
fn terrain_faces(terrain: &Gd<HeightMapShape3D>) -> Vec<Vector3> {
    let (width, depth) = (terrain.get_map_width() as usize, terrain.get_map_depth() as usize);
    let heights = terrain.get_map_data();
    let centre = Vector3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
    let at = |x: usize, z: usize| {
        Vector3::new(x as f32, heights.get(z * width + x).unwrap_or(f32::NAN), z as f32) - centre
    };
    let cells = (1..depth).flat_map(|z| (1..width).map(move |x| (x, z)));
    let triangles = cells.flat_map(|(x, z)| {
        [[at(x - 1, z - 1), at(x, z - 1), at(x - 1, z)], [at(x, z - 1), at(x, z), at(x - 1, z)]]
    });
    triangles.filter(|corners| corners.iter().all(|corner| corner.is_finite())).flatten().collect()
}
