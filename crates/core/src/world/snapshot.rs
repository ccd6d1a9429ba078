//! Going back and forth in time: snapshots, saves and reloads.

use std::sync::Arc;

use super::World;
use crate::blueprint::Blueprint;
use crate::error::{Problem, Result};
use crate::population::{Outbox, Population, State};
use crate::save::{read_save, reload, write_save};
use crate::simulation::Simulation;
use crate::value::invalid;

/// A world as it was, in memory. It suits any world of the same build of the same project.
///
/// ```
/// use denizen::Spawn;
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// let before = world.snapshot();
/// world.damage(monster, 1000.0, None)?;
/// world.restore(&before)?;
/// assert!(world.npc(monster)?.is_alive());
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot(Simulation);

impl Snapshot {
    /// The ticks that had run.
    pub fn tick(&self) -> u64 {
        self.0.npcs.clock.tick
    }

    /// What [`World::state_hash`] was.
    pub fn state_hash(&self) -> u64 {
        self.0.state_hash()
    }

    /// What [`World::save`] would have given. Any thread can make it, so a server need only pause for the snapshot.
    pub fn save(&self) -> Vec<u8> {
        write_save(&self.0, self.state_hash())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// It keeps the room that the copy has, and the requests that it has yet to make.
fn copy_into(copy: &mut Simulation, Simulation { blueprint, npcs, directors }: &Simulation) {
    let (state, intents) = copy.npcs.open();
    state.clone_from(npcs);
    intents.clone_from(npcs.intents());
    copy.npcs.pending.events.clone_from(&npcs.pending.events);
    copy.blueprint.clone_from(blueprint);
    copy.directors.clone_from(directors);
}

impl World {
    /// A new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        let Simulation { blueprint, npcs, directors } = &self.sim;
        let mut copy = Population::with(State::clone(npcs), npcs.intents().clone());
        copy.pending.events.clone_from(&npcs.pending.events);
        Snapshot(Simulation { blueprint: blueprint.clone(), npcs: copy, directors: directors.clone() })
    }

    /// Overwrites a snapshot, reusing its memory. A ring of them makes rollback cheap.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        copy_into(&mut snapshot.0, &self.sim);
    }

    /// Goes back, or forward, to a snapshot.
    ///
    /// The next step's [`requests`](Self::requests) stop each of the host's tasks with
    /// [`StopReason::Restored`], and start those of the snapshot again as `resumed`.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !Arc::ptr_eq(&self.sim.blueprint, &snapshot.0.blueprint) {
            return Err(invalid(
                "the snapshot is of another project, or from before a reload; only a save crosses those",
            ));
        }
        self.sim.npcs.stop_host_tasks();
        copy_into(&mut self.sim, &snapshot.0);
        self.sim.npcs.resume_host_tasks();
        self.published.events.clear();
        self.tapes.note_jump();
        Ok(())
    }

    /// How many times it has been restored, loaded or reloaded. No event tells who came or went in such a jump, so
    /// a host that keeps an object for each should go through [`everyone`](Self::everyone) when this changes.
    pub fn jumps(&self) -> u64 {
        self.tapes.jumps
    }

    /// All that has changed since the world was made. Every later release loads it, even after kinds, spawns or
    /// the level have been edited.
    pub fn save(&self) -> Vec<u8> {
        write_save(&self.sim, self.state_hash())
    }

    /// A save for a recording, which spares itself the hash.
    pub(crate) fn keyframe(&self) -> Vec<u8> {
        write_save(&self.sim, 0)
    }

    /// Replaces all that is in the world with a save. Ids are as they were when that was made.
    ///
    /// What matches the project by name goes on. The rest restarts, and is in the problems. The host's tasks are
    /// told as for [`restore`](Self::restore). A refused save changes nothing.
    pub fn load(&mut self, save: &[u8]) -> Result<Vec<Problem>> {
        let (mut sim, problems) = read_save(save, self.sim.blueprint.clone())?;
        self.sim.npcs.stop_host_tasks();
        sim.npcs.pending.requests = std::mem::take(&mut self.sim.npcs.pending.requests);
        sim.npcs.resume_host_tasks();
        self.sim = sim;
        self.published = Outbox::default();
        self.owed = self.owed.map(|_| 0.0);
        self.tapes.note_jump();
        Ok(problems)
    }

    /// Goes on with another build of its project. A refusal changes nothing.
    pub(crate) fn reload(&mut self, blueprint: Arc<Blueprint>) -> Result<Vec<Problem>> {
        let (sim, problems) = reload(&self.sim, blueprint)?;
        self.sim = sim;
        self.tapes.note_jump();
        Ok(problems)
    }
}
