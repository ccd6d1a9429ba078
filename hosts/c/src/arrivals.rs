//! Bringing actors, NPCs and spawn points into a world, and taking them out.

use std::ffi::c_char;

use denizen::{Actor, ErrorKind, Id, Spawn, SpawnEntry, SpawnPointId};

use crate::pointers::{items, optional_text, put_if_wanted, sized, text};
use crate::status::{DenizenStatus, Failure, Result, guard};
use crate::value::{DenizenField, DenizenId, DenizenVec3, Optional};
use crate::world::{DenizenWorld, enter, with};

/// A character that the game runs. It is seen, heard, avoided and hit as NPCs are.
#[repr(C)]
pub struct DenizenActorDesc {
    pub size: usize,
    pub name: *const c_char,
    /// By default it is a player. With a faction it is none.
    pub faction: *const c_char,
    /// A number of the game's choosing, which is saved.
    pub key: u64,
    /// Of its feet.
    pub position: DenizenVec3,
    pub yaw: f32,
    /// 100 by default.
    pub health: f32,
    /// Give both or neither. By default it has the level's usual body.
    pub radius: f32,
    pub height: f32,
    /// 1 by default.
    pub level: u32,
}

/// An NPC to add.
#[repr(C)]
pub struct DenizenSpawnDesc {
    pub size: usize,
    /// A kind's name or classname. It is needed.
    pub kind: *const c_char,
    pub name: *const c_char,
    /// Its kind's by default.
    pub faction: *const c_char,
    pub squad: *const c_char,
    /// Its own first values for some of its kind's variables.
    pub vars: *const DenizenField,
    pub var_count: usize,
    /// A number of the game's choosing, which is saved.
    pub key: u64,
    /// Of its feet.
    pub position: DenizenVec3,
    pub yaw: f32,
    /// Its kind's by default.
    pub health: f32,
    /// How far from home a mob roams: its kind's by default.
    pub wander: f32,
    /// Its kind's by default.
    pub level: u32,
    /// Its visibility mask: 1 by default. Two whose masks share no bit do not see, hear or hit each other.
    pub phases: u32,
}

fn level_of(level: u32) -> Result<u16> {
    level.try_into().map_err(|_| Failure::invalid(format!("a level must be below 65536, not {level}")))
}

unsafe fn spawn_of(desc: *const DenizenSpawnDesc) -> Result<Spawn> {
    let desc = sized(desc, "desc")?;
    let mut spawn = Spawn::of(text(desc.kind, "kind")?)
        .at(desc.position.into())
        .facing(desc.yaw)
        .key(desc.key)
        .given_text(optional_text(desc.name, "name")?, Spawn::named)
        .given_text(optional_text(desc.faction, "faction")?, Spawn::faction)
        .given_text(optional_text(desc.squad, "squad")?, Spawn::squad)
        .given(desc.health, Spawn::health)
        .given(desc.wander, Spawn::wander)
        .given(level_of(desc.level)?, Spawn::level)
        .given(desc.phases, Spawn::phases);
    for var in items(desc.vars, desc.var_count, "vars")? {
        spawn = spawn.var(text(var.name, "a variable's name")?, var.value.read()?);
    }
    Ok(spawn)
}

/// Adds an actor. It stays where it is put until it is moved. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_actor(
    world: *mut DenizenWorld,
    desc: *const DenizenActorDesc,
    id: *mut DenizenId,
) -> DenizenStatus {
    with(world, |world| {
        let desc = sized(desc, "desc")?;
        let actor = Actor::player()
            .given_text(optional_text(desc.faction, "faction")?, |_, faction| Actor::of(faction))
            .at(desc.position.into())
            .facing(desc.yaw)
            .key(desc.key)
            .given_text(optional_text(desc.name, "name")?, Actor::named)
            .given(desc.health, Actor::health)
            .given((desc.radius, desc.height), |actor, (radius, height)| actor.body(radius, height))
            .given(level_of(desc.level)?, Actor::level);
        put_if_wanted(id, world.add_actor(actor)?.to_number());
        Ok(())
    })
}

/// Adds a player named `player` at the level's player start, which it must have. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_player(
    world: *mut DenizenWorld,
    id: *mut DenizenId,
) -> DenizenStatus {
    guard(|| {
        let mut running = enter(world)?;
        let no_start = || denizen::Error::new(ErrorKind::UnknownName, "the level has no player start");
        let player = running.run.project().player().ok_or_else(no_start)?;
        put_if_wanted(id, running.run.world.add_actor(player)?.to_number());
        Ok(())
    })
}

/// Adds an NPC. One that is put above the floor falls to it. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_spawn(
    world: *mut DenizenWorld,
    desc: *const DenizenSpawnDesc,
    id: *mut DenizenId,
) -> DenizenStatus {
    with(world, |world| {
        put_if_wanted(id, world.spawn(spawn_of(desc)?)?.to_number());
        Ok(())
    })
}

/// Adds a point that spawns an NPC now, and again within this range of seconds after each dies or leaves.
/// `point` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_spawn_point(
    world: *mut DenizenWorld,
    desc: *const DenizenSpawnDesc,
    least_seconds: f32,
    most_seconds: f32,
    point: *mut u64,
) -> DenizenStatus {
    with(world, |world| {
        let entry = SpawnEntry::new(spawn_of(desc)?).respawn(least_seconds, most_seconds);
        put_if_wanted(point, world.add_spawns([entry], [])?[0].to_number());
        Ok(())
    })
}

/// Switches a spawn point on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_point_active(
    world: *mut DenizenWorld,
    point: u64,
    is_active: bool,
) -> DenizenStatus {
    with(world, |world| Ok(world.set_point_active(SpawnPointId::from_number(point), is_active)?))
}

/// Switches one of the project's pools. On, it fills at once. Off, its timers are cancelled and its NPCs live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_pool_active(
    world: *mut DenizenWorld,
    name: *const c_char,
    is_active: bool,
) -> DenizenStatus {
    with(world, |world| Ok(world.set_pool_active(text(name, "name")?, is_active)?))
}

/// Takes an NPC or an actor out of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_remove(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    with(world, |world| Ok(world.remove(Id::from_number(id))?))
}
