//! A running world. Its step is in `step`, and what a host can do to it in `inputs` and `fixtures`.

mod agenda;
mod animate;
pub mod arrivals;
mod audit;
mod auras;
pub mod blueprint;

mod carry;
mod casts;
pub mod clock;
mod commit;
pub mod dormancy;
pub mod explain;
mod fixture_numbers;
pub mod fixtures;
pub mod frozen;
pub mod host;
mod inputs;
pub mod intent;
pub mod items;
mod orders;
pub mod outline;
pub mod peek;
mod perception;
mod placement;
pub mod pose;
pub mod profile;
pub mod projectiles;
pub mod queries;
mod retinue;
pub mod roster;
pub mod saving;
pub mod snapshot;
pub mod spawning;
mod squads;
mod step;
mod strikes;
mod talk;
pub mod tape;
mod think;
mod threats;
mod traces;
mod travel;
pub mod view;
pub mod wiring;
mod wounds;

use std::sync::Arc;

use denizen_nav::crowd::Crowd;
use denizen_nav::space::{Changes, Space};
use educe::Educe;
use serde::{Deserialize, Serialize};

use crate::animation::animator::{Animator, Beat, Part};
use crate::brain::hosted::Request;
use crate::brain::mind::Mind;
use crate::combat::{Blow, Difficulty};
use crate::error::Result;
use crate::event::Event;
use crate::hash::hash_of;
use crate::level::Level;
use crate::logic::Circuit;
use crate::random::Seed;

use crate::senses::stimuli::Stimuli;
use crate::social::Society;
use crate::spawn::Spawning;
use crate::value::{Id, invalid};
use crate::world::tape::taped;
use blueprint::Blueprint;
use clock::Clock;
use fixtures::Register;
use frozen::{Frozen, freeze};
use intent::Intent;
use pose::Pose;
use roster::Roster;
use view::{Npc, Someone};

/// Everything that changes and affects what happens next. `Educe` gives it and its larger parts a `clone_from`
/// that keeps their allocations, for snapshots.
#[derive(Educe, Serialize, Deserialize)]
#[educe(Clone)]
struct State {
    seed: Seed,
    clock: Clock,
    roster: Roster,
    /// These two, the animators and the crowd's agents are by slot. An actor's mind is blank and never due.
    minds: Vec<Mind>,
    due: Vec<u64>,
    crowd: Crowd,
    space: Space,
    register: Register,
    #[serde(default)]
    fixture_numbers: fixture_numbers::FixtureNumbers,
    orders_given: u64,
    animators: Vec<Animator>,
    stimuli: Stimuli,
    #[serde(default)]
    casualties: crate::senses::casualties::Casualties,
    society: Society,
    /// In order of death.
    corpses: Vec<Id>,
    flights: Vec<projectiles::Flight>,
    launched: u64,
    difficulty: Difficulty,
    agenda: agenda::Agenda,
    dormitory: dormancy::Dormitory,
    spawning: Spawning,
    circuit: Circuit,
    #[serde(default)]
    runaways: crate::brain::runaways::Runaways,
}

/// What the host reads.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Outbox {
    events: Vec<Event>,
    requests: Vec<Request>,
}

/// Buffers that are kept so that a steady tick allocates nothing. Between ticks they mean nothing, but for
/// the intents of handlers that inputs set off, which wait here for the next commit.
#[derive(Clone, Default)]
struct Scratch {
    thinking: think::Thinking,
    intents: Vec<(Id, Intent)>,
    round: Vec<(Id, Intent)>,
    /// In any round since the last step.
    most_intents: usize,

    blows: Vec<Blow>,
    scenes: Vec<u32>,
    landings: Vec<crate::ability::Landing>,
    lookout: dormancy::Lookout,
    changes: Changes,
    beats: Vec<Vec<(Id, Part, Beat)>>,
    traces: Vec<traces::Trace>,
}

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
    blueprint: Arc<Blueprint>,
    state: State,
    /// What has happened since the last step, and what that step published.
    pending: Outbox,
    published: Outbox,
    /// Seconds given to `advance` that no tick has used yet. `None` for a host that only steps.
    owed: Option<f64>,
    scratch: Scratch,
    tape: tape::Deck,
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
        let (roster, minds, due, crowd, animators, stimuli, society, corpses, flights) = Default::default();
        let (clock, register) =
            (Clock { tick: 0, rate: blueprint.tick_rate }, Register::new(&blueprint.level));
        let state = State {
            seed,
            clock,
            roster,
            minds,
            due,
            crowd,
            space: blueprint.space.clone(),
            register,
            fixture_numbers: Default::default(),
            orders_given: 0,
            animators,
            stimuli,
            casualties: Default::default(),
            society,
            corpses,
            flights,
            launched: 0,
            difficulty: blueprint.difficulty,
            agenda: Default::default(),
            dormitory: Default::default(),
            spawning: Spawning::default(),
            circuit: Circuit::default(),
            runaways: Default::default(),
        };
        let (pending, published, scratch) = Default::default();
        let mut world = Self {
            blueprint: blueprint.clone(),
            state,
            pending,
            published,
            owed: None,
            scratch,
            tape: Default::default(),
        };
        world.people_level(is_wanted)?;
        world.fill_pools()?;
        Ok(world)
    }

    fn frozen(&self) -> Frozen<'_> {
        freeze!(self)
    }

    /// How far the host's frame is from the last tick but one to the last.
    fn frame_share(&self) -> f32 {
        self.owed.map_or(1.0, |owed| (owed * f64::from(self.tick_rate())).clamp(0.0, 1.0) as f32)
    }

    /// How hard it is.
    pub fn difficulty(&self) -> Difficulty {
        self.state.difficulty
    }

    /// Changes the damage of weapons from now on, and the health of NPCs that are spawned later.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        taped!(self.set_difficulty(difficulty));
        self.state.difficulty = difficulty;
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        &self.blueprint.level
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> Seed {
        self.state.seed
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.state.clock.tick
    }

    /// Ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.state.clock.rate
    }

    /// The seconds that have run.
    pub fn time(&self) -> f64 {
        self.state.clock.seconds_at(self.tick())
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
        self.state.roster.require(id).map(|_| self.frozen().at_slot(id.slot()))
    }

    /// Every NPC and actor, living or dead.
    pub fn everyone(&self) -> impl Iterator<Item = Someone<'_>> {
        let frozen = self.frozen();
        self.state.roster.beings().iter().filter_map(move |being| frozen.someone(being.id))
    }

    /// Every NPC and actor with this name.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Id> + 'a {
        self.everyone().filter(move |someone| someone.name() == Some(name)).map(|someone| someone.id())
    }

    /// Every NPC and actor that the host gave this key, which is not 0.
    pub fn keyed(&self, key: u64) -> impl Iterator<Item = Id> + '_ {
        self.state.roster.keyed(key)
    }

    /// An NPC.
    pub fn npc(&self, id: Id) -> Result<Npc<'_>> {
        self.as_npc(self.someone(id)?).ok_or_else(|| invalid(format!("{id} is an actor, not an NPC")))
    }

    /// Every NPC, living or dead.
    pub fn npcs(&self) -> impl Iterator<Item = Npc<'_>> {
        self.everyone().filter_map(|someone| self.as_npc(someone))
    }

    fn as_npc<'a>(&'a self, outside: Someone<'a>) -> Option<Npc<'a>> {
        let species = &self.blueprint.species[usize::from(outside.being.species?)];
        Some(Npc { outside, mind: &self.state.minds[outside.id().slot()], species })
    }

    /// Where to draw every NPC that is not dormant. With `advance`, poses move smoothly and lag by at most one tick.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        let awake = self.awake().filter_map(|someone| self.as_npc(someone));
        awake.map(|npc| Pose::of(npc, self.frame_share(), self.state.clock.tick_seconds()))
    }

    /// Every NPC and actor that is not dormant, in order of slot.
    pub(crate) fn awake(&self) -> impl Iterator<Item = Someone<'_>> {
        let frozen = self.frozen();
        self.state.crowd.awake().iter().map(move |slot| frozen.at_slot(slot))
    }

    /// A hash of the whole changing state. Worlds of one project that agree on it after a step will run on alike.
    pub fn state_hash(&self) -> u64 {
        hash_of(&self.state) as u64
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
