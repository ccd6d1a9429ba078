//! Snapshots, for rollback and rewind.

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::{Intent, State, World};
use crate::brain::task::StopReason;
use crate::error::Result;
use crate::event::Event;
use crate::hash::hash_of;
use crate::value::{Id, invalid};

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
pub struct Snapshot {
    blueprint: Arc<Blueprint>,
    state: State,
    intents: Vec<(Id, Intent)>,
    events: Vec<Event>,
}

impl Snapshot {
    /// The ticks that had run.
    pub fn tick(&self) -> u64 {
        self.state.clock.tick
    }

    /// What [`World::state_hash`] was.
    pub fn state_hash(&self) -> u64 {
        hash_of(&self.state) as u64
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

impl World {
    /// A new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        let (intents, events) = (self.scratch.intents.clone(), self.pending.events.clone());
        Snapshot { blueprint: self.blueprint.clone(), state: self.state.clone(), intents, events }
    }

    /// Overwrites a snapshot, reusing its memory. A ring of them makes rollback cheap.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.blueprint.clone_from(&self.blueprint);
        snapshot.state.clone_from(&self.state);
        snapshot.intents.clone_from(&self.scratch.intents);
        snapshot.events.clone_from(&self.pending.events);
    }

    /// Goes back, or forward, to a snapshot.
    ///
    /// The next step's [`requests`](Self::requests) stop each of the host's tasks with
    /// [`StopReason::Restored`], and start those of the snapshot again as `resumed`.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !Arc::ptr_eq(&self.blueprint, &snapshot.blueprint) {
            return Err(invalid(
                "the snapshot is of another project, or from before a reload; only a save crosses those",
            ));
        }
        self.stop_host_tasks();
        self.state.clone_from(&snapshot.state);
        self.scratch.intents.clone_from(&snapshot.intents);
        self.pending.events.clone_from(&snapshot.events);
        self.published.events.clear();
        self.resume_host_tasks();
        self.tape = std::mem::take(&mut self.tape).broken();
        Ok(())
    }

    /// How many times it has been restored, loaded or reloaded. No event tells who came or went in such a jump, so
    /// a host that keeps an object for each should go through [`everyone`](Self::everyone) when this changes.
    pub fn jumps(&self) -> u64 {
        self.tape.jumps()
    }

    pub(super) fn stop_host_tasks(&mut self) {
        let unsent = self.scratch.intents.iter().filter_map(|(_, intent)| {
            if let Intent::Request(request) = intent { Some(request.clone()) } else { None }
        });
        self.pending.requests.extend(unsent);
        self.tell_host_tasks(Some(StopReason::Restored));
    }

    pub(super) fn resume_host_tasks(&mut self) {
        self.scratch.intents.retain(|(_, intent)| !matches!(intent, Intent::Request(_)));
        self.tell_host_tasks(None);
    }

    fn tell_host_tasks(&mut self, stop: Option<StopReason>) {
        let tickets = self.state.minds.iter().flat_map(|mind| &mind.rare.tickets);
        self.pending.requests.extend(tickets.map(|ticket| crate::Request {
            stop,
            resumed: stop.is_none(),
            ..ticket.request.clone()
        }));
    }
}
