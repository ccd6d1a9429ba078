//! What entities do, as plain data that is free of any editor's dialect.
//!
//! Lengths are in metres and times in seconds. A name in it may be any target, unless it says otherwise.

#![expect(missing_docs, reason = "only sibling crates see these")]

use denizen_nav::space::Turning;
use serde::{Deserialize, Serialize};

use super::goals::{Choreography, GoalData, StationData};
use super::scenes::{BusyData, DirectiveData, SceneData, SentenceData, Sleep};
use crate::conditions::StimulusKind;
use crate::faction::Relationship;
use crate::level::Spot;
use crate::level::data::{EntityData, Role, StandIn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logic {
    pub device: Device,
    /// For a door or a button: it is locked against inputs.
    pub starts_disabled: bool,
    /// It is not in the world until a template or a maker puts it there.
    pub starts_absent: bool,
    /// The `Gate` that must be open for it to be touched or used.
    pub master: Option<String>,
    /// What it moves with.
    pub parent: Option<String>,
    /// For an NPC that starts asleep.
    pub sleep: Option<Sleep>,
    /// For an NPC that neither attacks nor is attacked.
    pub is_prisoner: bool,
    /// It is left out of a world that starts easy, normal or hard.
    #[serde(default)]
    pub absent_on: [bool; 3],
    /// For an `Auto` or a `Gate`: the global state that must be on.
    #[serde(default)]
    pub global: Option<String>,
    #[serde(default)]
    pub on_use: UseRule,
    /// The keys and flags that its author set and that nothing acts on, for `check` to name.
    #[serde(default)]
    pub unsimulated: Vec<String>,
    /// Each copy that a template makes of it has its own name, by which the rest of that copy know it.
    #[serde(default)]
    pub is_renamed: bool,
    /// An NPC, or a maker's children, keep out of monster clip.
    #[serde(default)]
    pub heeds_clip: bool,
    /// For an NPC, or a maker's children.
    #[serde(default)]
    pub setup: NpcSetup,
    /// A weapon that hits it uses it.
    #[serde(default)]
    pub is_shootable: bool,
}

/// How one NPC differs from the rest of its kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcSetup {
    pub health: Option<f32>,
    pub is_invulnerable: bool,
    pub is_invisible: bool,
    pub is_passable: bool,
    /// As the parameter of `SetRelationship`.
    pub feelings: Option<String>,
    /// `SetHealth` heals it, to full health at most, or hurts it.
    pub is_hurt_by_inputs: bool,
}

/// What an entity makes of `Use`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum UseRule {
    /// As its device does, which heeds `on` and `off`.
    #[default]
    Usual,
    /// It reverses, whatever it is told.
    Toggles,
    /// The first starts it, and the rest do nothing.
    StartsOnce,
    Ignored,
    /// An NPC notes it, and is not told of the activator.
    Alerts,
    /// It wakes an NPC.
    Wakes,
    /// It wakes an NPC or puts it to sleep, as `Enable`, `Disable` and `Toggle` then do.
    Switches,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Device {
    /// Its inputs go to the host.
    #[default]
    Unsimulated,
    Npc,
    Trigger(TriggerData),
    Filter {
        test: FilterTest,
        negated: bool,
    },
    /// Fires soon after the world begins.
    Auto {
        once: bool,
    },
    /// Unless it `overlaps`, it is deaf until its longest delay has passed.
    Relay {
        once: bool,
        overlaps: bool,
    },
    /// Each period is drawn from between the two. One that `alternates` fires low and high by turns.
    Timer {
        period: [f32; 2],
        alternates: bool,
    },
    /// With both bounds at zero it has none.
    Counter {
        start: f32,
        bounds: [f32; 2],
    },
    Branch {
        start: bool,
    },
    Listener {
        branches: Vec<String>,
    },
    /// The value of each case, in order. An unused one is empty.
    Case {
        cases: Vec<String>,
    },
    Compare {
        start: f32,
        against: f32,
    },
    /// Open while every entity that is connected to its `Use` has used it an odd number of times.
    Gate,
    /// Sends an entity's `Use` connections that went `from` one name `to` another.
    Retarget {
        entity: String,
        from: String,
        to: String,
    },
    Maker(Box<MakerData>),
    /// Brings in what it holds, where that was drawn.
    Template {
        holds: Vec<String>,
    },
    /// Brings in what a template holds, round itself.
    TemplateMaker {
        template: String,
    },
    Corner(CornerData),
    /// Its role is a door's, or a platform's with two stops.
    Door(DoorLogic),
    /// A lift, or a train with the entity that marks each of its stops.
    Platform {
        corners: Vec<u32>,
        loops: bool,
        /// What `SetSpeed` takes a share of.
        #[serde(default)]
        top_speed: Option<f32>,
    },
    /// Runs along corners, from the first, and carries only what is parented to it.
    Tram {
        first: u32,
        top_speed: f32,
        start_speed: f32,
        /// The point of it, as drawn, that follows the track.
        anchor: [f32; 3],
        #[serde(default)]
        turning: Option<Turning>,
    },
    /// An authored link.
    Switch,
    /// It comes out again after `wait`, if it has one. With `touch`, its shapes are pressed by players.
    Button {
        wait: Option<f32>,
        toggles: bool,
        touch: bool,
    },
    /// With no `health` only an input breaks it. Lesser blows than `least_damage` do nothing.
    Breakable {
        health: Option<f32>,
        least_damage: f32,
        /// The radius and damage of the blast that it breaks with.
        #[serde(default)]
        blast: Option<[f32; 2]>,
    },
    Wall,
    /// Moves its target to itself.
    Teleport {
        target: String,
        /// To where that was drawn, instead.
        #[serde(default)]
        sends_home: bool,
    },
    Relationship(RelationshipData),
    Scene(Box<SceneData>),
    Sentence(Box<SentenceData>),
    Directive(Box<DirectiveData>),
    Busy(BusyData),
    /// A choreographed scene, which the host shows.
    Performance {
        seconds: f32,
        /// `None` if its file was not read.
        #[serde(default)]
        script: Option<Box<Choreography>>,
    },
    Global(GlobalData),
    Goal(Box<GoalData>),
    Station(StationData),
    /// A sound or a scent, made where it is or at a proxy.
    Noise {
        kind: StimulusKind,
        radius: f32,
        seconds: f32,
        proxy: Option<String>,
    },
    /// A model that is solid. Its other inputs are the host's.
    Prop,
    /// Its name, place and yaw are its entity's.
    Spot(Box<Spot>),
}

/// A switch for a state that outlasts a level, such as whether a story's event has happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlobalData {
    pub name: String,
    /// What it sets that and its counter to at first, unless that has been set already.
    pub starts: Option<(GlobalState, i32)>,
    /// What `Use` sets it to. `None` reverses it.
    pub on_use: Option<GlobalState>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GlobalState {
    #[default]
    Off,
    On,
    /// Off, and no toggle changes that.
    Dead,
}

/// Its volume is the entity's shapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TriggerData {
    pub players: bool,
    /// With actors who are not players.
    pub npcs: bool,
    /// Of those, only the players' allies.
    #[serde(default)]
    pub only_allies: bool,
    /// Only one who faces within a right angle of this yaw sets it off.
    #[serde(default)]
    pub facing: Option<f32>,
    pub filter: Option<String>,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// With no `wait` it fires once.
    Fire { wait: Option<f32> },
    /// Fires when someone in it has faced `target` for `seconds`, to within the angle of this cosine.
    Look { target: String, seconds: f32, cosine: f32, timeout: Option<f32>, once: bool },
    /// A negative `amount` heals.
    Hurt { amount: f32, every: f32 },
    /// Puts feet at `rise` above the destination. One that works `on_use` does so only for a moment.
    Teleport {
        destination: String,
        rise: f32,
        on_use: bool,
        /// A traveller ends as far from the destination as it was from this, and keeps its yaw.
        #[serde(default)]
        landmark: Option<String>,
        #[serde(default)]
        keeps_yaw: bool,
        /// A traveller kills any NPC that it lands in, and an NPC that lands in a player dies.
        #[serde(default)]
        crushes: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FilterTest {
    Name(String),
    Class(String),
    /// Of other filters.
    All(Vec<String>),
    Any(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MakerData {
    pub supply: Supply,
    /// How many it makes in all, and how many may be alive at once. `None` for no limit.
    pub count: Option<u32>,
    pub most_alive: Option<u32>,
    /// Seconds until its first try, if it starts enabled, and between tries.
    pub first_after: f32,
    pub every: f32,
    /// `Use` makes one, in place of switching it.
    pub one_per_use: bool,
    /// Children appear within this distance of it, or else at one of the entities called `destinations`.
    pub radius: f32,
    /// The radius for the inputs that ask for one, or for several children.
    #[serde(default)]
    pub scatter: f32,
    pub destinations: Option<String>,
    /// It makes nothing where a player is looking.
    pub unseen: bool,
    /// Its children's corpses are removed.
    pub fades: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Supply {
    /// The class is in lower case. The name and the squad may be empty.
    Class { class: String, like: StandIn, name: String, squad: String },
    /// Copies of the level's NPC of this name.
    Template(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CornerData {
    /// Indices of entities.
    pub next: Option<u32>,
    pub previous: Option<u32>,
    /// A tram goes on from it at this speed.
    pub speed: Option<f32>,
    /// A train waits here until it is started again.
    pub halts: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoorLogic {
    /// `Use` reverses it. Otherwise that only moves it from where it rests.
    pub toggles: bool,
    pub starts_open: bool,
    /// It rests shut even if it starts open.
    #[serde(default)]
    pub rests_shut: bool,
    /// It goes back to where it rests after this long, if its fixture does not see to that.
    pub returns_after: Option<f32>,
    /// `Lock` stops inputs from opening it, as well as NPCs.
    pub obeys_lock: bool,
    /// Indices of the doors that move with it.
    pub partners: Vec<u32>,
    #[serde(default)]
    pub manners: DoorManners,
}

/// Where the engines' doors differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DoorManners {
    /// Its outputs pass on whoever last worked it.
    pub keeps_activator: bool,
    /// `Use` and `Toggle` do nothing while it moves, nor `Use` while it waits to go back.
    pub needs_rest: bool,
    /// A player's use key does not open it, or does not shut it.
    pub player_cannot_open: bool,
    pub player_cannot_shut: bool,
    /// It is locked for as long as its master is off.
    pub is_locked_by_master: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RelationshipData {
    pub subject: String,
    pub target: String,
    pub feeling: Feeling,
    pub reciprocal: bool,
    /// Subjects must be this near to it.
    pub radius: Option<f32>,
    /// Whether subjects are told where targets are, and the reverse.
    #[serde(default)]
    pub reveals: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feeling {
    Hate,
    Fear,
    Like,
    Neutral,
}

#[doc(hidden)]
impl From<Feeling> for Relationship {
    fn from(feeling: Feeling) -> Self {
        match feeling {
            Feeling::Hate => Self::Hate,
            Feeling::Fear => Self::Fear,
            Feeling::Like => Self::Ally,
            Feeling::Neutral => Self::Neutral,
        }
    }
}

impl DoorLogic {
    pub fn plain(starts_open: bool) -> Self {
        Self {
            toggles: true,
            starts_open,
            rests_shut: false,
            returns_after: None,
            obeys_lock: false,
            partners: Vec::new(),
            manners: DoorManners::default(),
        }
    }

    pub fn rests_open(&self) -> bool {
        self.starts_open && !self.rests_shut
    }
}

impl EntityData {
    /// Gives it the device that goes with its role, if it has none.
    pub(crate) fn equip(&mut self) {
        // The first release baked a busy hint as a scene.
        if let Device::Scene(scene) = &self.logic.device
            && scene.rules.is_pastime
        {
            self.logic.device =
                Device::Spot(Spot::pastime(scene.action.as_deref().unwrap_or_default()).into());
        }
        if self.logic.device != Device::Unsimulated {
            return;
        }
        self.logic.device = match &self.role {
            Role::Npc(_) => Device::Npc,
            Role::Door(door) => Device::Door(DoorLogic::plain(door.starts_open)),
            Role::Platform(_) => Device::Platform { corners: Vec::new(), loops: true, top_speed: None },
            Role::Wall { .. } => Device::Wall,
            Role::Link(_) => Device::Switch,
            _ => return,
        };
    }

    /// The class of NPC that it is or names, and what stands in for that.
    pub fn npc_class(&self) -> Option<(&str, &StandIn)> {
        match (&self.role, &self.logic.device) {
            (Role::Npc(like), _) => Some((&self.class, like)),
            (_, Device::Maker(maker)) => match &maker.supply {
                Supply::Class { class, like, .. } => Some((class, like)),
                Supply::Template(_) => None,
            },
            _ => None,
        }
    }
}
