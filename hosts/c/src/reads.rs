//! Who is in a world, and how to draw them.

use std::ffi::c_char;

use denizen::{ClipPose, Id, Pose, Someone, World};

use crate::paths::DenizenLink;
use crate::pointers::{put, put_sized, text};
use crate::shelf::Shelf;
use crate::status::DenizenStatus;
use crate::value::{DenizenId, DenizenVec3, number_of};
use crate::world::{DenizenWorld, lending, with};

/// An NPC or an actor, as of the last tick.
#[repr(C)]
pub struct DenizenSomeone {
    pub id: DenizenId,
    pub key: u64,
    /// An NPC's enemy.
    pub enemy: DenizenId,
    pub name: *const c_char,
    /// It is empty for an actor.
    pub kind: *const c_char,
    pub faction: *const c_char,
    /// That of an NPC's outermost machine.
    pub state: *const c_char,
    /// Who is in control of an NPC: `own`, `order`, `scene`, `held` or `dead`.
    pub layer: *const c_char,
    /// Why an NPC last changed what it was doing.
    pub reason: *const c_char,
    /// Of its feet.
    pub position: DenizenVec3,
    /// For a host-driven body, the velocity that it wants.
    pub velocity: DenizenVec3,
    pub yaw: f32,
    pub health: f32,
    pub full_health: f32,
    pub radius: f32,
    pub height: f32,
    pub level: u32,
    pub is_alive: bool,
    pub is_player: bool,
    pub is_dormant: bool,
}

/// A clip to show. With none, its name is empty and its weight is 0. It never grows.
#[repr(C)]
pub struct DenizenClip {
    pub name: *const c_char,
    /// How far through it is, from 0 to 1.
    pub phase: f32,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// Room for later fields. They are zero.
    pub reserved: [u8; 16],
}

/// How to draw an NPC in this frame.
#[repr(C)]
pub struct DenizenPose {
    pub id: DenizenId,
    pub key: u64,
    /// What its whole body plays.
    pub clip: DenizenClip,
    /// The clip that is giving way to that.
    pub fading: DenizenClip,
    /// What its upper body plays over those.
    pub upper: DenizenClip,
    /// Each body group's choice.
    pub body_groups: *const u8,
    pub body_group_count: usize,
    /// Of its feet.
    pub position: DenizenVec3,
    pub yaw: f32,
    pub scale: f32,
    pub velocity: DenizenVec3,
    /// The same, as forwards, up and right, for blending a strafe.
    pub local_velocity: DenizenVec3,
    /// The point that it aims at, if it `is_aiming`.
    pub aim: DenizenVec3,
    /// What it is crossing.
    pub link: DenizenLink,
    pub is_aiming: bool,
}

/// Something in flight.
#[repr(C)]
pub struct DenizenProjectile {
    /// No other in its world has it.
    pub number: u64,
    pub weapon: *const c_char,
    pub position: DenizenVec3,
    pub velocity: DenizenVec3,
}

impl DenizenClip {
    pub(crate) fn of(clip: Option<(&str, f32, f32)>, shelf: &Shelf) -> Self {
        let (_, phase, weight) = clip.unwrap_or_default();
        Self { name: shelf.text(clip.map(|clip| clip.0)), phase, weight, reserved: [0; 16] }
    }
}

fn someone_of(world: &World, someone: Someone<'_>, shelf: &Shelf) -> DenizenSomeone {
    let npc = someone.kind().and_then(|_| world.npc(someone.id()).ok());
    DenizenSomeone {
        id: someone.id().to_number(),
        key: someone.key(),
        enemy: number_of(npc.and_then(|npc| npc.enemy())),
        name: shelf.text(someone.name()),
        kind: shelf.text(someone.kind()),
        faction: shelf.text(someone.faction()),
        state: shelf.text(npc.map(|npc| npc.state())),
        layer: shelf.text(npc.map(|npc| npc.layer().name())),
        reason: shelf.text(npc.map(|npc| npc.reason())),
        position: someone.position().into(),
        velocity: someone.velocity().into(),
        yaw: someone.yaw(),
        health: someone.health(),
        full_health: someone.full_health(),
        radius: someone.radius(),
        height: someone.height(),
        level: someone.level().into(),
        is_alive: someone.is_alive(),
        is_player: someone.is_player(),
        is_dormant: npc.is_some_and(|npc| npc.is_dormant()),
    }
}

fn pose_of(pose: &Pose<'_>, shelf: &Shelf) -> DenizenPose {
    let clip =
        |clip: Option<ClipPose<'_>>| DenizenClip::of(clip.map(|it| (it.clip, it.phase, it.weight)), shelf);
    DenizenPose {
        id: pose.id.to_number(),
        key: pose.key,
        clip: clip(pose.clip),
        fading: clip(pose.fading),
        upper: clip(pose.upper),
        body_groups: shelf.array(pose.body_groups.iter().copied()),
        body_group_count: pose.body_groups.len(),
        position: pose.position.into(),
        yaw: pose.yaw,
        scale: pose.scale,
        velocity: pose.velocity.into(),
        local_velocity: pose.local_velocity.into(),
        aim: pose.aim.unwrap_or_default().into(),
        link: pose.link.into(),
        is_aiming: pose.aim.is_some(),
    }
}

/// Finds the first NPC or actor with this name, or gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_find(
    world: *mut DenizenWorld,
    name: *const c_char,
    id: *mut DenizenId,
) -> DenizenStatus {
    with(world, |world| put(id, number_of(world.named(text(name, "name")?).next()), "id"))
}

/// Finds the first NPC or actor with this key, or gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_find_key(
    world: *mut DenizenWorld,
    key: u64,
    id: *mut DenizenId,
) -> DenizenStatus {
    with(world, |world| put(id, number_of(world.keyed(key).next()), "id"))
}

/// Reads an NPC or an actor. Its text is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_someone(
    world: *mut DenizenWorld,
    id: DenizenId,
    someone_size: usize,
    someone: *mut DenizenSomeone,
) -> DenizenStatus {
    lending(world, "someone", |world, shelf| {
        let found = someone_of(world, world.someone(Id::from_number(id))?, shelf);
        put_sized(someone, someone_size, &found, "someone")
    })
}

/// Lends every NPC and actor, living or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_everyone(
    world: *mut DenizenWorld,
    item_size: usize,
    everyone: *mut *const DenizenSomeone,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "everyone", |world, shelf| {
        shelf.lend(world.everyone().map(|one| someone_of(world, one, shelf)), item_size, everyone, count)
    })
}

/// Lends the pose of every NPC that is not dormant. With `denizen_world_advance` they move smoothly, and lag by at
/// most one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_poses(
    world: *mut DenizenWorld,
    item_size: usize,
    poses: *mut *const DenizenPose,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "poses", |world, shelf| {
        shelf.lend(world.poses().map(|pose| pose_of(&pose, shelf)), item_size, poses, count)
    })
}

/// Lends every projectile, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_projectiles(
    world: *mut DenizenWorld,
    item_size: usize,
    projectiles: *mut *const DenizenProjectile,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "projectiles", |world, shelf| {
        let all = world.projectiles().map(|projectile| DenizenProjectile {
            number: projectile.number,
            weapon: shelf.text(projectile.weapon),
            position: projectile.position.into(),
            velocity: projectile.velocity.into(),
        });
        shelf.lend(all, item_size, projectiles, count)
    })
}
