//! Godot's collision shapes, as a level's geometry.

use denizen::LevelBuilder;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, Geometry2D,
    HeightMapShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

use crate::failure::{Result, invalid};

/// A quarter of a circle, as cosines and sines. A table, so that every platform bakes the same level.
const ARC: [(f32, f32); 4] = [(1.0, 0.0), (0.866_025_4, 0.5), (0.5, 0.866_025_4), (0.0, 1.0)];

/// Metres behind a face that a wall of triangles is taken to reach.
const SKIN: f32 = 0.05;

enum Form {
    Convex(Vec<Vector3>),
    /// With whether they have backs.
    Faces(Vec<Vector3>, bool),
}

fn form_of(shape: Gd<Shape3D>) -> Option<Form> {
    Some(Form::Convex(match_class! { shape,
        block @ BoxShape3D => corners(block.get_size() / 2.0),
        ball @ SphereShape3D => rounded(ball.get_radius(), 0.0, &ARC),
        pill @ CapsuleShape3D => rounded(pill.get_radius(), pill.get_height() / 2.0 - pill.get_radius(), &ARC),
        drum @ CylinderShape3D => rounded(drum.get_radius(), drum.get_height() / 2.0, &ARC[..1]),
        convex @ ConvexPolygonShape3D => convex.get_points().to_vec(),
        mesh @ ConcavePolygonShape3D => return Some(Form::Faces(mesh.get_faces().to_vec(), mesh.is_backface_collision_enabled())),
        terrain @ HeightMapShape3D => return Some(Form::Faces(terrain_faces(&terrain), false)),
        _ => return None,
    }))
}

pub fn add(
    level: LevelBuilder,
    shape: Gd<Shape3D>,
    transform: Transform3D,
    node: &Gd<Node>,
) -> Result<LevelBuilder> {
    match form_of(shape.clone()) {
        Some(Form::Convex(points)) => Ok(level.hull(&placed(&points, transform)?)),
        Some(Form::Faces(corners, has_backs)) => faces(level, &corners, transform, has_backs),
        None => {
            godot_warn!("Denizen: {}: a {} is left out of the level", node.get_path(), shape.get_class());
            Ok(level)
        }
    }
}

/// Each face of a concave shape is a piece of its own, since one hull would fill a doorway.
pub fn hulls(shape: Gd<Shape3D>, transform: Transform3D) -> Vec<Vec<Vector3>> {
    let place = |points: &[Vector3]| points.iter().map(|&point| transform * point).collect::<Vec<_>>();
    let slab = |face: &[Vector3]| {
        let behind = (face[1] - face[0]).cross(face[2] - face[0]).normalized_or_zero() * SKIN;
        face.iter().flat_map(|&corner| [corner, corner + behind]).collect()
    };
    match form_of(shape) {
        Some(Form::Convex(points)) => vec![place(&points)],
        Some(Form::Faces(corners, _)) => place(&corners).chunks_exact(3).map(slab).collect(),
        None => Vec::new(),
    }
}

/// Its outline if it has one, or else its circle.
pub fn of_obstacle(obstacle: &Gd<Node3D>) -> Vec<Vec<Vector3>> {
    let (transform, rise) =
        (obstacle.get_global_transform(), Vector3::UP * obstacle.get("height").to::<f32>());
    let outline: PackedVector2Array = obstacle
        .get("vertices")
        .to::<PackedVector3Array>()
        .as_slice()
        .iter()
        .map(|it| Vector2::new(it.x, it.z))
        .collect();
    let pieces = if outline.len() > 2 {
        Geometry2D::singleton().decompose_polygon_in_convex(&outline)
    } else {
        Array::new()
    };
    let flat =
        |piece: PackedVector2Array| piece.as_slice().iter().map(|it| Vector3::new(it.x, 0.0, it.y)).collect();
    let mut floors: Vec<Vec<Vector3>> = pieces.iter_shared().map(flat).collect();
    let radius: f32 = obstacle.get("radius").to();
    if floors.is_empty() && radius > 0.0 {
        floors.push(rounded(radius, 0.0, &ARC[..1]));
    }
    let prism = |floor: Vec<Vector3>| {
        floor.into_iter().flat_map(|it| [transform * it, transform * it + rise]).collect()
    };
    floors.into_iter().map(prism).collect()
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
        if !is_mirrored || has_backs {
            triangles.push([first, first + 2, first + 1]);
        }
        if is_mirrored || has_backs {
            triangles.push([first, first + 1, first + 2]);
        }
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
