//! Snapshots for rollback, and saves as bytes.

use std::ffi::c_void;

use denizen::Snapshot;

use crate::handle::Exclusive;
use crate::pointers::{borrow, create, destroy, items};
use crate::status::{DenizenStatus, guard};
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
        world.snapshot_into(&mut *borrow(snapshot, "snapshot")?.0.enter("snapshot")?);
        Ok(())
    })
}

/// Goes back, or forward, to a snapshot. The next step's requests stop the game's tasks, and resume the snapshot's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_restore(
    world: *mut DenizenWorld,
    snapshot: *mut DenizenSnapshot,
) -> DenizenStatus {
    with(world, |world| Ok(world.restore(&*borrow(snapshot, "snapshot")?.0.enter("snapshot")?)?))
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
