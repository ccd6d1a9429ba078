//! A world's handle, and its step.

use std::sync::MutexGuard;

use denizen::{Problem, Seed, World};
use denizen_hosts_shared::Run;

use crate::handle::{Exclusive, create, destroy, held};
use crate::pointers::{put, put_if_wanted, put_sized};
use crate::project::{DenizenProblem, DenizenProject};
use crate::rules::DenizenRules;
use crate::shelf::{Shelf, Shelves};
use crate::status::{DenizenStatus, Result, guard};

/// One running world. Each may be on its own thread.
pub struct DenizenWorld(Exclusive<Running>);

pub(crate) struct Running {
    pub(crate) run: Run,
    pub(crate) shelves: Shelves,
    pub(crate) rules: Option<DenizenRules>,
    /// Of the last load or reload.
    pub(crate) problems: Vec<Problem>,
}

pub(crate) unsafe fn enter<'a>(world: *mut DenizenWorld) -> Result<MutexGuard<'a, Running>> {
    held(world, "world")?.0.enter("world")
}

/// The body of a function that lends nothing.
pub(crate) unsafe fn with(
    world: *mut DenizenWorld,
    body: impl FnOnce(&mut World) -> Result<()>,
) -> DenizenStatus {
    guard(|| body(&mut enter(world)?.run.world))
}

/// The body of a read that lends from the shelf of this name.
pub(crate) unsafe fn lending(
    world: *mut DenizenWorld,
    read: &'static str,
    body: impl FnOnce(&World, &Shelf) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let running = &mut *enter(world)?;
        body(&running.run.world, running.shelves.cleared(read))
    })
}

/// A world's time.
#[repr(C)]
pub struct DenizenClock {
    /// The ticks that have run.
    pub tick: u64,
    /// The seconds that have run.
    pub time: f64,
    /// How many times it has been restored, loaded or reloaded, by the game or the inspector. No event tells who
    /// came or went in such a jump, so when this changes, go through `denizen_world_everyone`.
    pub jumps: u64,
    /// Ticks per second.
    pub tick_rate: u32,
}

/// Makes a world, with the level's NPCs in it and no actors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_new(
    project: *mut DenizenProject,
    seed: u64,
    world: *mut *mut DenizenWorld,
) -> DenizenStatus {
    create(world, "world", || {
        let run = Run::new(held(project, "project")?.project.clone(), Seed(seed))?;
        let running = Running { run, shelves: Shelves::default(), rules: None, problems: Vec::new() };
        Ok(DenizenWorld(Exclusive::new(running)))
    })
}

/// Frees a world, and stops its inspector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_free(world: *mut DenizenWorld) {
    destroy(world);
}

/// Runs one tick, even if the inspector has paused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_step(world: *mut DenizenWorld) -> DenizenStatus {
    guard(|| {
        let Running { run, rules, .. } = &mut *enter(world)?;
        run.step(rules.as_mut());
        Ok(())
    })
}

/// Runs the ticks that are due after a frame of this length, up to a second's worth. `ticks` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_advance(
    world: *mut DenizenWorld,
    seconds: f32,
    ticks: *mut u32,
) -> DenizenStatus {
    guard(|| {
        let Running { run, rules, .. } = &mut *enter(world)?;
        put_if_wanted(ticks, run.advance(seconds, rules.as_mut())?.ticks);
        Ok(())
    })
}

/// Reads its time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_clock(
    world: *mut DenizenWorld,
    clock_size: usize,
    clock: *mut DenizenClock,
) -> DenizenStatus {
    with(world, |world| {
        let (tick, time, jumps, tick_rate) = (world.tick(), world.time(), world.jumps(), world.tick_rate());
        put_sized(clock, clock_size, &DenizenClock { tick, time, jumps, tick_rate }, "clock")
    })
}

/// Hashes its whole changing state. Worlds of one project that agree on that after a step will run on alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_state_hash(world: *mut DenizenWorld, hash: *mut u64) -> DenizenStatus {
    with(world, |world| put(hash, world.state_hash(), "hash"))
}

/// Goes on with another build of its project. What matches by name continues, and the rest restarts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_reload(
    world: *mut DenizenWorld,
    project: *mut DenizenProject,
) -> DenizenStatus {
    guard(|| {
        let running = &mut *enter(world)?;
        running.problems = running.run.reload(held(project, "project")?.project.clone())?;
        Ok(())
    })
}

/// Lends what its last load or reload had to drop or restart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_problems(
    world: *mut DenizenWorld,
    item_size: usize,
    problems: *mut *const DenizenProblem,
    count: *mut usize,
) -> DenizenStatus {
    guard(|| {
        let running = &mut *enter(world)?;
        let shelf = running.shelves.cleared("problems");
        let all = running.problems.iter().map(|problem| DenizenProblem::of(problem, shelf));
        shelf.lend(all, item_size, problems, count)
    })
}
