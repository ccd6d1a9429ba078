//! What has become of one world's entities.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::queue::{Moment, Queue, Trail};
use crate::event::FixtureId;
use crate::faction::Relationship;
use crate::level::{Device, GlobalState, Lead, Logic, Motion, PerEntity};
use crate::random::{Random, Seed};
use crate::value::Id;

/// Whatever can be sent an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Handle {
    /// By its index in the wiring. It is never an NPC.
    Entity(u32),
    /// An NPC or an actor.
    Being(Id),
    /// A door that the host added, by its gate.
    Fixture(u32),
}

impl Handle {
    pub fn being(self) -> Option<Id> {
        if let Self::Being(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Circuit {
    pub instances: PerEntity<Instance>,
    /// How many times templates have been spawned.
    pub batches: u32,
    pub members: BTreeMap<Id, Member>,
    /// The members with each name, which is in lower case.
    pub names: BTreeMap<Arc<str>, BTreeSet<Id>>,
    pub enrolled: u64,
    /// The members whose senses are read for their outputs.
    pub watchers: BTreeSet<Id>,
    /// What members feel about all of a class, whenever those come.
    pub class_feelings: BTreeMap<Id, Vec<(Arc<str>, Relationship)>>,
    pub queue: Queue,
    /// Each a tick, a moment and an entity.
    pub alarms: BTreeSet<(u64, Moment, u32)>,
    pub news: VecDeque<News>,
    /// While an input or an alarm is being acted on: when it was due, and what led to it.
    pub cause: Option<(Moment, Trail)>,
    /// Hashes of the faults that have been reported.
    pub reported: BTreeSet<u64>,
    pub random: Random,
    /// By name, in lower case, each with its counter.
    pub globals: BTreeMap<String, (GlobalState, i32)>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Instance {
    pub is_present: bool,
    pub is_enabled: bool,
    pub memory: Memory,
    pub outlets: Outlets,
    /// Its entry among the alarms.
    pub alarm: Option<(u64, Moment)>,
    /// From where it was drawn, by a teleport or a template.
    pub moved: Motion,
    /// What inputs have changed of its device's data, by the names of those inputs.
    pub settings: BTreeMap<Arc<str>, Arc<str>>,
    pub copy: CopyOf,
}

/// What sets a template's copy of an entity apart from its others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CopyOf {
    /// The spawning that made it, counted from 1.
    pub batch: u32,
    /// If that is not the entity's.
    pub name: Option<Arc<str>>,
    /// For any but the first, which has the level's.
    pub fixture: Option<FixtureId>,
}

/// How an entity's connections differ from those that it began with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outlets {
    pub added: Vec<Lead>,
    /// How often each has fired, counting the added ones last. It reaches only as far as is needed.
    pub fired: Vec<u32>,
    /// A target of `Use`, and what takes its place.
    pub redirect: Option<[Arc<str>; 2]>,
}

/// What each device keeps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Memory {
    #[default]
    Nothing,
    /// The latest NPC to be made from it.
    Npc(Id),
    Item(u64),
    Trigger(Touches),
    Relay {
        deaf_until: Option<Moment>,
    },
    Timer {
        period: [f32; 2],
        is_high: bool,
    },
    Counter {
        value: f32,
        bounds: [f32; 2],
        has_hit: [bool; 2],
    },
    /// A branch's value, or whether a button is in.
    Flag(bool),
    /// Whether any of its branches was false, and any true, when it last fired.
    Listener(Option<[bool; 2]>),
    /// The cases left in this shuffle, and the last one picked.
    Case {
        unpicked: Vec<u8>,
        last: Option<u8>,
    },
    Compare {
        value: f32,
        against: f32,
    },
    /// The sources that are on.
    Gate(Vec<u32>),
    Maker(Stock),
    Door {
        is_opening: bool,
        has_arrived: bool,
        #[serde(default)]
        worked_by: Option<Id>,
    },
    Platform {
        resting_at: Option<u16>,
        halts_at: Option<u16>,
    },
    Tram(Ride),
    Health(f32),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Touches {
    /// In order of id.
    pub inside: Vec<Id>,
    /// When it may next fire or hurt. For a teleport that works on use, when it stops.
    pub turns_at: Moment,
    /// When someone came in, and when they began to look.
    pub entered: Moment,
    pub looked: Option<Moment>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stock {
    pub left: Option<u32>,
    pub alive: u32,
    pub most_alive: Option<u32>,
    pub every: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    /// It is at this corner, or between it and the next.
    pub corner: u32,
    /// `None` until it is put on its track.
    pub position: Option<Vec3>,
    pub speed: f32,
    pub is_backward: bool,
    /// How far it is turned from how it is drawn.
    #[serde(default)]
    pub degrees: f32,
}

impl Instance {
    pub fn fresh(logic: &Logic) -> Self {
        let memory = match &logic.device {
            Device::Trigger(_) => Memory::Trigger(Touches::default()),
            Device::Relay { .. } => Memory::Relay { deaf_until: None },
            &Device::Timer { period, .. } => Memory::Timer { period, is_high: false },
            &Device::Counter { start, bounds } => {
                Memory::Counter { value: start, bounds, has_hit: [false; 2] }
            }
            &Device::Branch { start } => Memory::Flag(start),
            Device::Button { .. } => Memory::Flag(false),
            Device::Listener { .. } => Memory::Listener(None),
            Device::Case { .. } => Memory::Case { unpicked: Vec::new(), last: None },
            &Device::Compare { start, against } => Memory::Compare { value: start, against },
            Device::Gate => Memory::Gate(Vec::new()),
            Device::Maker(maker) => Memory::Maker(Stock {
                left: maker.count,
                alive: 0,
                most_alive: maker.most_alive,
                every: maker.every,
            }),
            Device::Door(door) => {
                Memory::Door { is_opening: door.starts_open, has_arrived: true, worked_by: None }
            }
            Device::Platform { .. } => Memory::Platform { resting_at: Some(0), halts_at: None },
            &Device::Tram { first, start_speed, .. } => Memory::Tram(Ride {
                corner: first,
                position: None,
                speed: start_speed,
                is_backward: false,
                degrees: 0.0,
            }),
            Device::Breakable { health, .. } => Memory::Health(health.unwrap_or(1.0)),
            _ => Memory::Nothing,
        };
        Self { is_present: true, is_enabled: !logic.starts_disabled, memory, ..Self::default() }
    }
}

/// An NPC or an actor that has a name, or that the level brought in. It outlasts its removal until that is news.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Member {
    /// In order of arrival.
    pub serial: u64,
    pub name: Option<Arc<str>>,
    pub class: Arc<str>,
    pub is_npc: bool,
    /// The entity that it was made from, whose connections it has.
    pub entity: Option<u32>,
    /// The maker whose slot it holds.
    pub maker: Option<u32>,
    pub outlets: Outlets,
    pub enemy: Option<Id>,
    pub is_half_dead: bool,
    /// What it saw and heard when it was last asked, as bits.
    pub sensed: u8,
    /// The spawning of a template that made it, if one did.
    #[serde(default)]
    pub batch: u32,
}

/// Something that happened in another phase, which waits here for the logic's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum News {
    Output { from: Handle, output: Arc<str>, activator: Option<Id> },
    Arrived(Id),
    Died(Id),
    Left(Id),
    Harmed { entity: u32, amount: f32, by: Option<Id> },
}

/// Apart from every NPC's, since ids have 53 bits, and from the spawn pools'.
const RANDOM_STREAM: u64 = 1 << 61;

impl Circuit {
    /// With every entity absent.
    pub fn new(entities: usize, seed: Seed) -> Self {
        Self {
            instances: PerEntity::new(entities),
            random: Random::new(seed, RANDOM_STREAM),
            ..Self::default()
        }
    }
}
