//! Questions about where bodies can go, and what can be seen.

use std::ffi::c_char;

use denizen::{Link, Navigator, PathOptions, PathStatus, World};

use crate::pointers::{check_reserved, optional_text, place, put, put_sized, sized};
use crate::status::{DenizenStatus, Result};
use crate::value::{DenizenVec3, Optional};
use crate::world::{DenizenWorld, lending, with};

/// A way to ask for. Its limits are in metres, and are the kind's by default.
#[repr(C)]
pub struct DenizenPathDesc {
    pub size: usize,
    /// Whose body and options to use. By default it is the level's usual body, which only walks.
    pub kind: *const c_char,
    pub from: DenizenVec3,
    pub to: DenizenVec3,
    pub max_climb: f32,
    pub max_drop: f32,
    pub max_jump: f32,
    pub max_distance: f32,
    /// It goes as near as it can to a goal that is out of reach.
    pub allows_partial: bool,
    /// It searches longer for a shorter path.
    pub is_shortest: bool,
    /// Leave them zero.
    pub reserved: [u8; 6],
}

/// Whether a path gets there.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenPathStatus {
    /// There is no way, and it has no points.
    None = 0,
    /// It ends as near as it can get.
    Partial = 1,
    Complete = 2,
}

/// How a stretch of a path is crossed.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenLink {
    /// It is walked.
    None = 0,
    /// One that has no value here yet.
    Other = 1,
    Climb = 2,
    Drop = 3,
    Jump = 4,
    Vault = 5,
    Ladder = 6,
    Teleport = 7,
    Lift = 8,
}

impl From<Option<Link>> for DenizenLink {
    fn from(link: Option<Link>) -> Self {
        match link {
            None => Self::None,
            Some(Link::Climb) => Self::Climb,
            Some(Link::Drop) => Self::Drop,
            Some(Link::Jump) => Self::Jump,
            Some(Link::Vault) => Self::Vault,
            Some(Link::Ladder) => Self::Ladder,
            Some(Link::Teleport) => Self::Teleport,
            Some(Link::Lift) => Self::Lift,
            Some(_) => Self::Other,
        }
    }
}

/// A corner of a path.
#[repr(C)]
pub struct DenizenPathPoint {
    pub position: DenizenVec3,
    /// What leads from here to the next point.
    pub link: DenizenLink,
}

/// A way from one point to another.
#[repr(C)]
pub struct DenizenPath {
    pub points: *const DenizenPathPoint,
    pub point_count: usize,
    /// Why it does not get there.
    pub reason: *const c_char,
    pub status: DenizenPathStatus,
    pub length: f32,
}

unsafe fn navigator(world: &World, kind: *const c_char) -> Result<Navigator<'_>> {
    Ok(optional_text(kind, "kind")?
        .map_or_else(|| Ok(world.navigator()), |kind| world.navigator_for(kind))?)
}

/// Finds a path, whose points and reason are lent. That there is none is no failure: see its status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_path(
    world: *mut DenizenWorld,
    desc: *const DenizenPathDesc,
    path_size: usize,
    point_size: usize,
    path: *mut DenizenPath,
) -> DenizenStatus {
    lending(world, "path", |world, shelf| {
        let desc = sized(desc, "desc")?;
        check_reserved(&desc.reserved, "desc")?;
        let options = PathOptions::new()
            .given(desc.max_climb, PathOptions::max_climb)
            .given(desc.max_drop, PathOptions::max_drop)
            .given(desc.max_jump, PathOptions::max_jump)
            .given(desc.max_distance, PathOptions::max_distance)
            .given(desc.allows_partial, PathOptions::partial)
            .given(desc.is_shortest, PathOptions::shortest);
        let found = navigator(world, desc.kind)?.with(&options)?.path(desc.from.into(), desc.to.into())?;
        let points = found.points.iter();
        let points = points.map(|at| DenizenPathPoint { position: at.position.into(), link: at.link.into() });
        let (points, point_count) = shelf.spaced(points, point_size)?;
        let lent = DenizenPath {
            points,
            point_count,
            reason: shelf.text(found.reason.as_deref()),
            status: match found.status {
                PathStatus::None => DenizenPathStatus::None,
                PathStatus::Partial => DenizenPathStatus::Partial,
                PathStatus::Complete => DenizenPathStatus::Complete,
            },
            length: found.length,
        };
        put_sized(path, path_size, &lent, "path")
    })
}

/// Finds the nearest point at which a kind can stand, however far off. With a null `kind` that is the usual body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_nearest_point(
    world: *mut DenizenWorld,
    kind: *const c_char,
    point: DenizenVec3,
    is_found: *mut bool,
    nearest: *mut DenizenVec3,
) -> DenizenStatus {
    with(world, |world| {
        let (is_found, nearest) = (place(is_found, "is_found")?, place(nearest, "nearest")?);
        let found = navigator(world, kind)?.nearest_point(point.into())?;
        is_found.write(found.is_some());
        nearest.write(found.unwrap_or_default().into());
        Ok(())
    })
}

/// Says whether nothing that blocks sight stands between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_has_clear_line(
    world: *mut DenizenWorld,
    from: DenizenVec3,
    to: DenizenVec3,
    is_clear: *mut bool,
) -> DenizenStatus {
    with(world, |world| put(is_clear, world.has_clear_line(from.into(), to.into())?, "is_clear"))
}
