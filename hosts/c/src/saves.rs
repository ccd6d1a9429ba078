//! Snapshots for rollback, and saves as bytes.

use std::ffi::c_void;

use denizen::{Id, Snapshot};

use crate::handle::{Exclusive, create, destroy, held};
use crate::pointers::{items, place, put_if_wanted};
use crate::status::{DenizenStatus, guard};
use crate::value::{DenizenId, DenizenVec3};
use crate::world::{DenizenWorld, enter, lending, with};

/// A world's state in memory, for any world of the same project.
pub struct DenizenSnapshot(Exclusive<Snapshot>);

/// Takes a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_snapshot_new(
    world: *mut DenizenWorld,
    snapshot: *mut *mut DenizenSnapshot,
) -> DenizenStatus {
    create(snapshot, "snapshot", || Ok(DenizenSnapshot(Exclusive::new(enter(world)?.run.world.snapshot()))))
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_snapshot_free(snapshot: *mut DenizenSnapshot) {
    destroy(snapshot);
}

/// Overwrites a snapshot, reusing its memory. A ring of them makes rollback cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_snapshot_into(
    world: *mut DenizenWorld,
    snapshot: *mut DenizenSnapshot,
) -> DenizenStatus {
    with(world, |world| {
        world.snapshot_into(&mut *held(snapshot, "snapshot")?.0.enter("snapshot")?);
        Ok(())
    })
}

/// Goes back, or forward, to a snapshot. The next step's requests stop the game's tasks, and resume the snapshot's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_restore(
    world: *mut DenizenWorld,
    snapshot: *mut DenizenSnapshot,
) -> DenizenStatus {
    with(world, |world| Ok(world.restore(&*held(snapshot, "snapshot")?.0.enter("snapshot")?)?))
}

/// Lends a save. Every later release loads it, even after kinds, spawns or the level have been edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_save(
    world: *mut DenizenWorld,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> DenizenStatus {
    lending(world, "save", |world, shelf| shelf.lend_bytes(|| world.save(), bytes, length))
}

/// Replaces all that is in the world with a save. Ids are as they were when that was made.
/// `denizen_world_problems` says what no longer matched the project.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_load(
    world: *mut DenizenWorld,
    bytes: *const c_void,
    length: usize,
) -> DenizenStatus {
    guard(|| {
        let mut running = enter(world)?;
        running.problems = running.run.world.load(items(bytes.cast(), length, "bytes")?)?;
        Ok(())
    })
}

/// Takes a living NPC out of the world, and lends it as bytes for `denizen_world_put_npc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_take_npc(
    world: *mut DenizenWorld,
    id: DenizenId,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> DenizenStatus {
    guard(|| {
        place(bytes, "bytes").and(place(length, "length"))?;
        let running = &mut *enter(world)?;
        let npc = running.run.world.take_npc(Id::from_number(id))?;
        running.shelves.cleared("take_npc").lend_bytes(|| npc, bytes, length)
    })
}

/// Brings in an NPC that was taken from any world. `denizen_world_problems` says what this project had no place for.
/// `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_put_npc(
    world: *mut DenizenWorld,
    bytes: *const c_void,
    length: usize,
    at: DenizenVec3,
    yaw: f32,
    id: *mut DenizenId,
) -> DenizenStatus {
    guard(|| {
        let mut running = enter(world)?;
        let (npc, problems) =
            running.run.world.put_npc(items(bytes.cast(), length, "bytes")?, at.into(), yaw)?;
        running.problems = problems;
        put_if_wanted(id, npc.to_number());
        Ok(())
    })
}
