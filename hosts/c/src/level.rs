//! A level made of the game's own geometry.

use std::ffi::c_char;

use denizen::{Door, Level, LevelBuilder};

use crate::handle::{Exclusive, create, destroy, held};
use crate::pointers::{items, text};
use crate::status::{DenizenStatus, Result, guard};
use crate::value::DenizenVec3;

/// Geometry that is being gathered for `denizen_project_build`, which checks it.
pub struct DenizenLevel(Exclusive<LevelBuilder>);

impl DenizenLevel {
    pub(crate) fn build(&self) -> Result<Level> {
        Ok(self.0.enter("level")?.clone().build()?)
    }
}

unsafe fn add(level: *mut DenizenLevel, change: impl FnOnce(LevelBuilder) -> LevelBuilder) -> Result<()> {
    let mut builder = held(level, "level")?.0.enter("level")?;
    *builder = change(std::mem::take(&mut builder));
    Ok(())
}

type Triangles<'a> = (&'a [[f32; 3]], &'a [[u32; 3]]);

unsafe fn triangles_of<'a>(
    vertices: *const DenizenVec3,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> Result<Triangles<'a>> {
    Ok((items(vertices.cast(), vertex_count, "vertices")?, items(indices.cast(), triangle_count, "indices")?))
}

/// Starts an empty level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_new(level: *mut *mut DenizenLevel) -> DenizenStatus {
    create(level, "level", || Ok(DenizenLevel(Exclusive::new(Level::builder()))))
}

/// Frees a level. The projects that were built on it do not need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_free(level: *mut DenizenLevel) {
    destroy(level);
}

/// Adds solid triangles, each of three indices, wound anticlockwise as seen from outside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_add_mesh(
    level: *mut DenizenLevel,
    vertices: *const DenizenVec3,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> DenizenStatus {
    guard(|| {
        let (vertices, triangles) = triangles_of(vertices, vertex_count, indices, triangle_count)?;
        add(level, |level| level.mesh(vertices, triangles))
    })
}

/// Gives it the game's own navmesh: where a body's centre may go. That serves every kind, and nothing is baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_set_navmesh(
    level: *mut DenizenLevel,
    vertices: *const DenizenVec3,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> DenizenStatus {
    guard(|| {
        let (vertices, triangles) = triangles_of(vertices, vertex_count, indices, triangle_count)?;
        add(level, |level| level.navmesh(vertices, triangles))
    })
}

/// Adds a solid block between two opposite corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_add_block(
    level: *mut DenizenLevel,
    corner: DenizenVec3,
    opposite: DenizenVec3,
) -> DenizenStatus {
    guard(|| add(level, |level| level.block(corner.into(), opposite.into())))
}

/// Adds a door that is between two opposite corners when shut, and is moved by `slide` when open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_add_door(
    level: *mut DenizenLevel,
    name: *const c_char,
    corner: DenizenVec3,
    opposite: DenizenVec3,
    slide: DenizenVec3,
) -> DenizenStatus {
    guard(|| {
        let name = text(name, "name")?;
        add(level, |level| level.door(name, Door::sliding(corner.into(), opposite.into(), slide.into())))
    })
}

/// Sets the size of players, and of kinds that give none: 0.4 by 1.8 by default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_level_set_usual_body(
    level: *mut DenizenLevel,
    radius: f32,
    height: f32,
) -> DenizenStatus {
    guard(|| add(level, |level| level.usual_body(radius, height)))
}
