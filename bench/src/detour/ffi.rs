//! Owning wrappers round shim.cpp.

#![expect(unsafe_code, reason = "Detour is C++, and this is the only module that calls it")]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::NonNull;

use glam::Vec3;

pub const MOST_CORNERS: usize = 6;

#[repr(C)]
pub struct Polygon {
    pub count: u32,
    pub corners: [u32; MOST_CORNERS],
}

/// The stretch of a polygon's edge, in fractions of its length, that leads to another polygon.
#[repr(C)]
pub struct Opening {
    pub polygon: u32,
    pub edge: u32,
    pub beyond: u32,
    pub start: f32,
    pub end: f32,
}

/// Detour checks the polygon's index.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Place {
    pub polygon: u32,
    pub position: Vec3,
}

type Handle = NonNull<c_void>;

unsafe extern "C" {
    fn detour_mesh_new(
        vertices: *const Vec3,
        vertex_count: u32,
        polygons: *const Polygon,
        polygon_count: u32,
        openings: *const Opening,
        opening_count: u32,
    ) -> Option<Handle>;
    fn detour_mesh_free(mesh: Handle);
    fn detour_path(mesh: Handle, from: &Place, to: &Place, weight: f32, corners: *mut Vec3, room: u32)
    -> u32;
    fn detour_crowd_new(
        mesh: Handle,
        capacity: u32,
        radius: f32,
        height: f32,
        speed: f32,
        acceleration: f32,
        tuned: bool,
    ) -> Option<Handle>;
    fn detour_crowd_free(crowd: Handle);
    fn detour_crowd_add(crowd: Handle, from: &Place, to: &Place) -> bool;
    fn detour_crowd_update(crowd: Handle, seconds: f32);
    fn detour_crowd_positions(crowd: Handle, positions: *mut Vec3, count: u32);
}

pub struct Mesh {
    handle: Handle,
    corners: Vec<Vec3>,
}

impl Mesh {
    /// `None` if an index is out of range, or the mesh is too large for one of Detour's tiles.
    pub fn new(vertices: &[Vec3], polygons: &[Polygon], openings: &[Opening]) -> Option<Self> {
        let sound_polygon = |polygon: &Polygon| {
            (3..=MOST_CORNERS as u32).contains(&polygon.count)
                && polygon.corners.iter().all(|&corner| (corner as usize) < vertices.len())
        };
        let sound_opening = |opening: &Opening| {
            polygons.get(opening.polygon as usize).is_some_and(|polygon| opening.edge < polygon.count)
                && (opening.beyond as usize) < polygons.len()
        };
        if !polygons.iter().all(sound_polygon) || !openings.iter().all(sound_opening) {
            return None;
        }
        // SAFETY: each pointer comes with its length, the indices are in range, and the shim copies all.
        let handle = unsafe {
            detour_mesh_new(
                vertices.as_ptr(),
                vertices.len() as u32,
                polygons.as_ptr(),
                polygons.len() as u32,
                openings.as_ptr(),
                openings.len() as u32,
            )
        }?;
        Some(Self { handle, corners: vec![Vec3::ZERO; 4096] })
    }

    /// The corners of a complete path, or none. `weight` multiplies the heuristic.
    pub fn path(&mut self, from: &Place, to: &Place, weight: f32) -> &[Vec3] {
        let room = self.corners.len() as u32;
        // SAFETY: the handle is live, and at most `room` corners are written.
        let count = unsafe { detour_path(self.handle, from, to, weight, self.corners.as_mut_ptr(), room) };
        &self.corners[..count as usize]
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and any crowd that borrowed it is gone.
        unsafe { detour_mesh_free(self.handle) }
    }
}

/// What every agent of a crowd is like, in metres and seconds.
#[derive(Clone, Copy)]
pub struct Walker {
    pub radius: f32,
    pub height: f32,
    pub speed: f32,
    pub acceleration: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Settings {
    /// The demo's: high-quality avoidance, and both corridor optimisations.
    Stock,
    /// Low-quality avoidance, no corridor optimisation and a coarser grid.
    Tuned,
}

pub struct Crowd<'a> {
    handle: Handle,
    count: u32,
    mesh: PhantomData<&'a mut Mesh>,
}

impl<'a> Crowd<'a> {
    /// An agent for each start and goal, with its path found.
    pub fn new(mesh: &'a mut Mesh, walker: Walker, settings: Settings, trips: &[[Place; 2]]) -> Option<Self> {
        let Walker { radius, height, speed, acceleration } = walker;
        let (count, tuned) = (trips.len() as u32, settings == Settings::Tuned);
        // SAFETY: the mesh is live, and stays borrowed for as long as the crowd points to it.
        let handle =
            unsafe { detour_crowd_new(mesh.handle, count, radius, height, speed, acceleration, tuned) }?;
        let crowd = Self { handle, count, mesh: PhantomData };
        // SAFETY: the handle is live.
        trips.iter().all(|[from, to]| unsafe { detour_crowd_add(handle, from, to) }).then_some(crowd)
    }

    pub fn update(&mut self, seconds: f32) {
        // SAFETY: the handle is live.
        unsafe { detour_crowd_update(self.handle, seconds) }
    }

    pub fn positions(&self) -> Vec<Vec3> {
        let mut positions = vec![Vec3::ZERO; self.count as usize];
        // SAFETY: the crowd has `count` agents, and there is room for each.
        unsafe { detour_crowd_positions(self.handle, positions.as_mut_ptr(), self.count) };
        positions
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { detour_crowd_free(self.handle) }
    }
}
