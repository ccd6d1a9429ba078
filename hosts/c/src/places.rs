//! Doors, platforms, walls, links and obstacles.

use std::ffi::c_char;

use denizen::{FixtureId, FixtureState, Obstacle, Operation, World};

use crate::pointers::{check_reserved, put_if_wanted, sized};
use crate::shelf::Shelf;
use crate::status::DenizenStatus;
use crate::value::{DenizenVec3, Optional, choice};
use crate::world::{DenizenWorld, lending, with};

/// Something solid that the game adds and moves.
#[repr(C)]
pub struct DenizenObstacleDesc {
    pub size: usize,
    /// Of the middle of its base.
    pub position: DenizenVec3,
    pub yaw: f32,
    /// A block's width, height and depth. A cylinder has only the height.
    pub extent: DenizenVec3,
    /// With one, it is an upright cylinder.
    pub radius: f32,
    /// It lets sight through, as a fence does.
    pub is_see_through: bool,
    /// Leave them zero.
    pub reserved: [u8; 7],
}

/// What sort of thing a fixture is.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenFixtureKind {
    /// One that has no value here yet.
    Other = 0,
    Door = 1,
    Platform = 2,
    Wall = 3,
    Obstacle = 4,
    Link = 5,
}

/// How a fixture stands.
#[repr(C)]
pub struct DenizenFixture {
    /// Unlike someone's, it may be 0.
    pub id: u64,
    pub name: *const c_char,
    pub kind: DenizenFixtureKind,
    /// Turned by `yaw` about the origin and then moved by this, its geometry as it was given is where it is now.
    pub offset: DenizenVec3,
    pub yaw: f32,
    /// A door's, from 0, shut, to 1.
    pub openness: f32,
    pub is_locked: bool,
    /// A platform runs, a wall is solid or a link can be used.
    pub is_enabled: bool,
}

/// Something to do to a fixture.
#[repr(u32)]
pub enum DenizenOperation {
    /// Opens a door, even a locked one.
    Open = 0,
    /// Shuts a door, once no NPC is in it.
    Close = 1,
    /// Keeps NPCs from opening a door. They know, and plan round it.
    Lock = 2,
    Unlock = 3,
    /// Stops a door from moving. NPCs find out by trying it.
    Jam = 4,
    Unjam = 5,
    /// Makes a door move only when it is told to.
    Manual = 6,
    Automatic = 7,
    /// Switches a link or a wall on, or starts a platform.
    Enable = 8,
    Disable = 9,
    /// Reverses a door, a link or a wall, or sends a lift to its next stop.
    Toggle = 10,
}

const OPERATIONS: [(u32, Operation); 11] = [
    (DenizenOperation::Open as u32, Operation::Open),
    (DenizenOperation::Close as u32, Operation::Close),
    (DenizenOperation::Lock as u32, Operation::Lock),
    (DenizenOperation::Unlock as u32, Operation::Unlock),
    (DenizenOperation::Jam as u32, Operation::Jam),
    (DenizenOperation::Unjam as u32, Operation::Unjam),
    (DenizenOperation::Manual as u32, Operation::Manual),
    (DenizenOperation::Automatic as u32, Operation::Automatic),
    (DenizenOperation::Enable as u32, Operation::Enable),
    (DenizenOperation::Disable as u32, Operation::Disable),
    (DenizenOperation::Toggle as u32, Operation::Toggle),
];

fn fixture_of(world: &World, id: FixtureId, name: Option<&str>, shelf: &Shelf) -> Option<DenizenFixture> {
    use DenizenFixtureKind as Kind;
    let (offset, yaw) = world.fixture_placement(id).ok()?;
    let (kind, openness, is_locked, is_enabled) = match world.fixture(id).ok()? {
        FixtureState::Door { openness, locked, .. } => (Kind::Door, openness, locked, true),
        FixtureState::Platform { running, .. } => (Kind::Platform, 0.0, false, running),
        FixtureState::Wall { solid, .. } => (Kind::Wall, 0.0, false, solid),
        FixtureState::Obstacle => (Kind::Obstacle, 0.0, false, true),
        FixtureState::Link { enabled, .. } => (Kind::Link, 0.0, false, enabled),
        _ => (Kind::Other, 0.0, false, true),
    };
    let (id, name, offset) = (id.to_number(), shelf.text(name), offset.into());
    Some(DenizenFixture { id, name, kind, offset, yaw, openness, is_locked, is_enabled })
}

/// Adds an obstacle. It blocks sight at once, and paths from the next step. `fixture` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_obstacle(
    world: *mut DenizenWorld,
    desc: *const DenizenObstacleDesc,
    fixture: *mut u64,
) -> DenizenStatus {
    with(world, |world| {
        let desc = sized(desc, "desc")?;
        check_reserved(&desc.reserved, "desc")?;
        let obstacle = Obstacle::block(desc.extent.into())
            .given(desc.radius, |_, radius| Obstacle::cylinder(radius, desc.extent.y))
            .given(desc.is_see_through, |obstacle, _| obstacle.see_through());
        put_if_wanted(fixture, world.add_obstacle(obstacle, desc.position.into(), desc.yaw)?.to_number());
        Ok(())
    })
}

/// Moves an obstacle. NPCs in its way are pushed out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_move_obstacle(
    world: *mut DenizenWorld,
    fixture: u64,
    to: DenizenVec3,
    yaw: f32,
) -> DenizenStatus {
    with(world, |world| Ok(world.move_obstacle(FixtureId::from_number(fixture), to.into(), yaw)?))
}

/// Removes an obstacle or a door, even one of the level's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_remove_fixture(
    world: *mut DenizenWorld,
    fixture: u64,
) -> DenizenStatus {
    with(world, |world| Ok(world.remove_fixture(FixtureId::from_number(fixture))?))
}

/// Does a `DenizenOperation` to a door, a platform, a wall or a link. Paths heed it from the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_operate(
    world: *mut DenizenWorld,
    fixture: u64,
    operation: u32,
) -> DenizenStatus {
    with(world, |world| {
        Ok(world.operate(FixtureId::from_number(fixture), choice(operation, "an operation", OPERATIONS)?)?)
    })
}

/// Lends every fixture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_fixtures(
    world: *mut DenizenWorld,
    item_size: usize,
    fixtures: *mut *const DenizenFixture,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "fixtures", |world, shelf| {
        let all = world.fixtures().filter_map(|(id, name)| fixture_of(world, id, name, shelf));
        shelf.lend(all, item_size, fixtures, count)
    })
}
