//! A running world, as a host sees it. Its step is in `step`, and all that a host can do to it in `inputs`.

mod backstage;
mod border;
mod digest;
mod entities;
mod explain;
mod fixtures;
mod inputs;
mod life;
mod metrics;
mod pose;
mod queries;
mod signatures;
mod snapshot;
mod spawns;
mod step;
mod tape;
mod whereabouts;

use std::sync::Arc;

use crate::blueprint::Blueprint;
use crate::brain::{Npc, Request, Someone};
use crate::combat::Difficulty;
use crate::error::Result;
use crate::event::Event;
use crate::level::Level;
use crate::population::{Outbox, PopulationView};
use crate::random::Seed;
use crate::simulation::Simulation;
use crate::value::Id;
use tape::Tapes;

pub use backstage::Backstage;
pub use border::{Border, BorderAnswer, BorderInput};
pub use entities::Entity;
pub use explain::HoldUp;
pub use inputs::INPUTS;
pub use life::SpotStatus;
pub use metrics::{KindMetrics, Metrics, StuckNpc};
pub use pose::{ClipPose, Pose};
pub use queries::{Item, PathQueue};
pub use signatures::{ArgumentSort, Signature};
pub use snapshot::Snapshot;
pub use tape::{Entry, Tape, TapeOwner};
pub(crate) use whereabouts::Whereabouts;

/// One running copy of a level, with its NPCs and actors.
///
/// The same seed and inputs give the same world, on any number of threads. A clone runs on as the original does.
///
/// ```
/// use denizen::{Actor, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// let player = world.add_actor(Actor::player().at([8.0, 0.0, 0.0]))?;
/// world.advance(0.5)?;
/// let npc = world.npc(monster)?;
/// assert_eq!((npc.state(), npc.enemy()), ("combat", Some(player)));
/// println!("{:?}, because {}", npc.doing(), npc.reason());
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) sim: Simulation,
    /// What the last step published.
    published: Outbox,
    /// Seconds given to `advance` that no tick has used yet. `None` for a host that only steps.
    owed: Option<f64>,
    tapes: Tapes,
    meters: Option<Box<metrics::Meters>>,
    whereabouts: whereabouts::Latest,
}

impl World {
    /// A world with the level's NPCs in it.
    pub(crate) fn new(blueprint: Arc<Blueprint>, seed: Seed) -> Result<Self> {
        Self::with_only(blueprint, seed, &|_| true)
    }

    /// The entities for which `is_wanted` is false start absent.
    pub(crate) fn with_only(
        blueprint: Arc<Blueprint>,
        seed: Seed,
        is_wanted: &dyn Fn(u32) -> bool,
    ) -> Result<Self> {
        let sim = Simulation::new(blueprint, seed, is_wanted)?;
        Ok(Self {
            sim,
            published: Outbox::default(),
            owed: None,
            tapes: Tapes::default(),
            meters: None,
            whereabouts: Default::default(),
        })
    }

    /// How far the host's frame is from the last tick but one to the last.
    fn frame_share(&self) -> f32 {
        self.owed.map_or(1.0, |owed| (owed * f64::from(self.tick_rate())).clamp(0.0, 1.0) as f32)
    }

    /// How hard it is.
    pub fn difficulty(&self) -> Difficulty {
        self.sim.npcs.difficulty
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        &self.sim.catalog().level
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> Seed {
        self.sim.npcs.seed
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.sim.npcs.clock.tick
    }

    /// Ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.sim.npcs.clock.rate
    }

    /// The seconds that have run.
    pub fn time(&self) -> f64 {
        self.sim.npcs.clock.seconds_at(self.tick())
    }

    /// What happened in the last `step` or `advance`, and through the inputs before it, in order.
    pub fn events(&self) -> &[Event] {
        &self.published.events
    }

    /// The host's tasks that the last `step` or `advance` started and stopped, in order.
    pub fn requests(&self) -> &[Request] {
        &self.published.requests
    }

    /// An NPC or an actor.
    pub fn someone(&self, id: Id) -> Result<Someone<'_>> {
        self.sim.someone(id)
    }

    /// Every NPC and actor, living or dead.
    pub fn everyone(&self) -> impl Iterator<Item = Someone<'_>> {
        self.sim.everyone()
    }

    /// Every NPC and actor with this name.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Id> + 'a {
        self.everyone().filter(move |someone| someone.name() == Some(name)).map(|someone| someone.id())
    }

    /// Every NPC and actor that the host gave this key, which is not 0.
    pub fn keyed(&self, key: u64) -> impl Iterator<Item = Id> + '_ {
        self.sim.npcs.roster.keyed(key)
    }

    /// An NPC.
    pub fn npc(&self, id: Id) -> Result<Npc<'_>> {
        self.sim.npc(id)
    }

    /// Every NPC, living or dead.
    pub fn npcs(&self) -> impl Iterator<Item = Npc<'_>> {
        self.sim.npcs()
    }

    /// Where to draw every NPC that has a body and is neither dormant nor unseen. With `advance`, poses move smoothly and lag by at most one tick.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        let awake = self.awake().filter_map(|someone| self.sim.as_npc(someone));
        awake.map(|npc| Pose::of(npc, self.frame_share(), self.sim.npcs.clock.tick_seconds()))
    }

    /// One of the [`poses`](Self::poses).
    pub fn pose(&self, id: Id) -> Option<Pose<'_>> {
        let npc = self.npc(id).ok().filter(|npc| npc.is_shown() && !npc.is_dormant())?;
        Some(Pose::of(npc, self.frame_share(), self.sim.npcs.clock.tick_seconds()))
    }

    /// Every NPC and actor that has a body and is neither dormant nor unseen, in order of slot.
    pub(crate) fn awake(&self) -> impl Iterator<Item = Someone<'_>> {
        let frozen = self.sim.frozen();
        self.sim.npcs.crowd.awake().iter().map(move |slot| frozen.at_slot(slot)).filter(Someone::is_shown)
    }

    /// A hash of the whole changing state. Worlds of one project that agree on it after a step will run on alike.
    pub fn state_hash(&self) -> u64 {
        self.sim.state_hash()
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("level", self.level())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
