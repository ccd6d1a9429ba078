//! Loads small inputs, and asks questions of the result.

pub mod bsp;
pub mod gltf;
pub mod map;
pub mod model;
pub mod source;
pub mod vmf;

use denizen_core::internal::{DoorData, EntityData, LinkData, Material, PlatformData, Role, Shape};
use denizen_core::{Error, Result};
use denizen_import::{Imported, Options, load_level};
use glam::Vec3;

pub const SQUARE_OBJ: &str = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n";

pub fn try_load_with(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Result<Imported> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    load_level(&path, &options)
}

pub fn try_load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported> {
    try_load_with(name, bytes, Options::default())
}

/// Expects no problems either.
#[track_caller]
pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    let imported = try_load(name, bytes).unwrap();
    assert_eq!(imported.problems, []);
    imported
}

/// Expects exactly one problem, which holds these words.
#[track_caller]
pub fn warned(name: &str, bytes: impl AsRef<[u8]>, words: &str) -> Imported {
    let imported = try_load(name, bytes).unwrap();
    let problems = &imported.problems;
    assert!(problems.len() == 1 && problems[0].message.contains(words), "wanted `{words}` in {problems:?}");
    imported
}

/// Expects an error that names the file and holds these words.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, words: &str) -> Error {
    let error = try_load(name, bytes).unwrap_err();
    assert!(error.message().contains(words), "wanted `{words}` in: {error}");
    assert!(error.file().unwrap().ends_with(name), "{error}");
    error
}

#[track_caller]
pub fn assert_near(found: impl Into<Vec3>, wanted: [f32; 3]) {
    let found = found.into();
    assert!(found.abs_diff_eq(wanted.into(), 0.01), "found {found}, wanted {wanted:?}");
}

/// Compares a place in the world with one as the level's editor shows it.
#[track_caller]
pub fn assert_at(imported: &Imported, found: [f32; 3], wanted: [f32; 3]) {
    assert_near(imported.level.frame.to_editor(found), wanted);
}

#[track_caller]
pub fn first<'a>(imported: &'a Imported, class: &str) -> &'a EntityData {
    imported.level.entities.iter().find(|entity| entity.class == class).expect(class)
}

#[track_caller]
pub fn door(entity: &EntityData) -> &DoorData {
    let Role::Door(door) = &entity.role else { panic!("not a door: {:?}", entity.role) };
    door
}

#[track_caller]
pub fn platform(entity: &EntityData) -> &PlatformData {
    let Role::Platform(platform) = &entity.role else { panic!("not a platform: {:?}", entity.role) };
    platform
}

#[track_caller]
pub fn link(entity: &EntityData) -> &LinkData {
    let Role::Link(link) = &entity.role else { panic!("not a link: {:?}", entity.role) };
    link
}

/// The area seen from above; a triangle that faces down counts against it.
pub fn upward_area(shape: &Shape) -> f32 {
    shape.corners().map(|[a, b, c]| (b - a).cross(c - a).y * 0.5).sum()
}

/// Negative if the shape is inside out.
pub fn volume(shape: &Shape) -> f32 {
    let base = Vec3::from(shape.vertices[0]);
    shape.corners().map(|[a, b, c]| (a - base).dot((b - base).cross(c - base)) / 6.0).sum()
}

/// Whether the point is inside one of these convex shapes that stops bodies.
pub fn is_blocked(shapes: &[Shape], point: Vec3) -> bool {
    let holds = |shape: &Shape| shape.corners().all(|[a, b, c]| (b - a).cross(c - a).dot(point - a) <= 0.0);
    shapes.iter().any(|shape| shape.material.stops_bodies() && holds(shape))
}

/// The material of the convex shape that holds a point, given as the level's editor shows it.
pub fn material_at(imported: &Imported, shapes: &[Shape], point: [f32; 3]) -> Option<Material> {
    let point = Vec3::from(imported.level.frame.to_world(point));
    let holds = |shape: &&Shape| shape.corners().all(|[a, b, c]| (b - a).cross(c - a).dot(point - a) <= 0.0);
    shapes.iter().find(holds).map(|shape| shape.material)
}

/// Compares the box round some shapes with one as the level's editor shows it.
#[track_caller]
pub fn assert_fills(imported: &Imported, shapes: &[Shape], low: [f32; 3], high: [f32; 3]) {
    let corners = shapes.iter().flat_map(|shape| &shape.vertices);
    let corners = corners.map(|&corner| Vec3::from(imported.level.frame.to_editor(corner)));
    assert_near(corners.clone().fold(Vec3::MAX, Vec3::min), low);
    assert_near(corners.fold(Vec3::MIN, Vec3::max), high);
}
