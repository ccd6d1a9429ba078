//! An owning wrapper round shim.cpp, which bakes with Recast.

#![expect(unsafe_code, reason = "Recast is C++, and this is the only module that calls it")]

use std::ffi::c_void;
use std::ptr::NonNull;

use glam::Vec3;

/// Lengths are in metres.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Recipe {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    pub cell: f32,
    pub tile_cells: u32,
    /// The quickest way to part the floor into regions. Watershed, the default, gives better polygons.
    pub monotone: bool,
}

type Handle = NonNull<c_void>;

unsafe extern "C" {
    fn recast_bake(
        vertices: *const [f32; 3],
        vertex_count: u32,
        triangles: *const [u32; 3],
        triangle_count: u32,
        recipe: &Recipe,
    ) -> Option<Handle>;
    fn recast_free(mesh: Handle);
    fn recast_main_floor(mesh: Handle) -> f32;
}

/// A tiled mesh that Detour could search.
pub struct Baked(Handle);

impl Baked {
    /// `None` if there are no triangles, one names a missing vertex, or a step of the bake fails.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]], recipe: &Recipe) -> Option<Self> {
        let is_sound =
            |&corner: &u32| vertices.get(corner as usize).is_some_and(|&at| Vec3::from(at).is_finite());
        if triangles.is_empty() || !triangles.as_flattened().iter().all(is_sound) {
            return None;
        }
        let (vertex_count, triangle_count) = (vertices.len() as u32, triangles.len() as u32);
        // SAFETY: each pointer comes with its length, the indices are in range, and the shim keeps neither.
        unsafe { recast_bake(vertices.as_ptr(), vertex_count, triangles.as_ptr(), triangle_count, recipe) }
            .map(Self)
    }

    /// The area of its largest connected floor.
    pub fn main_floor(&self) -> f32 {
        // SAFETY: the handle is live.
        unsafe { recast_main_floor(self.0) }
    }
}

impl Drop for Baked {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { recast_free(self.0) }
    }
}
