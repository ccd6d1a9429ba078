//! All that an NPC keeps to itself. Only its own think, and the serial commit, change it.

use std::sync::Arc;

use educe::Educe;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::control::Assignment;
use super::graph::NodeId;
use super::hosted::Ticket;
use super::late::Binding;
use super::runaways::Rest;
use super::timers::Alarm;
use crate::ability::{Abilities, CastFailure};
use crate::combat::{Combat, Cooldowns};
use crate::conditions::Bits;
use crate::dormancy::DormantKey;
use crate::event::Layer;
use crate::level::Sleep;
use crate::movement::{Post, Route, Tether};
use crate::random::Random;
use crate::senses::{RareSenses, Senses};
use crate::social::{Claim, Ties, Voice};
use crate::sparse::{Blank, Sparse};
use crate::spots::Visit;
use crate::threat::{Evade, Threats};
use crate::value::{Id, Value};

/// A running node. A mind's frames are its running tree, each parent before its children.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub node: NodeId,
    pub depth: u8,
    /// The tick's five low bytes, which last for decades at any tick rate, and keep a frame to 16 bytes.
    started: [u8; 5],
    /// A task's mark, or which child, pass or state a composite is at. Saves hold it, so a stock task must go on
    /// reading its mark as it first did.
    mark: u64,
}

impl Frame {
    #[inline]
    pub fn new(node: NodeId, depth: u8, tick: u64) -> Self {
        let [started @ .., _, _, _] = tick.to_le_bytes();
        Self { node, depth, started, mark: 0 }
    }

    #[inline]
    pub fn cursor(&self) -> u32 {
        self.mark as u32
    }

    #[inline]
    pub fn set_cursor(&mut self, cursor: u32) {
        self.mark = cursor.into();
    }

    #[inline]
    pub fn move_on(&mut self) {
        self.set_cursor(self.cursor().saturating_add(1));
    }

    #[inline]
    pub fn memo(&self) -> Memo {
        let [a, b, c, d, e] = self.started;
        Memo { started: u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]), mark: self.mark }
    }

    #[inline]
    pub fn keep(&mut self, memo: Memo) {
        self.mark = memo.mark;
    }
}

/// What a running task remembers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memo {
    pub started: u64,
    /// For stock tasks: a tick, a stage, a request's serial number or the like.
    pub mark: u64,
}

#[derive(Educe, Debug, Default, Serialize)]
#[educe(Clone)]
pub(crate) struct Mind {
    pub frames: Vec<Frame>,
    /// As read at the start of the last think.
    pub conditions: Bits,
    /// Events that it has not yet thought about.
    pub latched: Bits,
    pub layer: Layer,
    pub assignment: Option<Box<Assignment>>,
    /// Each machine's state. It outlives the frames when another layer takes control.
    pub states: SmallVec<[u8; 8]>,
    /// The state that its outermost machine goes back to.
    pub default_state: u8,
    /// The change of state that it wants is to cancel its order.
    pub drops_order: bool,
    /// The host holds it. A stun also gives control to the held layer.
    pub is_held: bool,
    pub variables: Vec<Value>,
    pub senses: Senses,
    pub combat: Combat,
    pub threat: Threats,
    pub abilities: Abilities,
    pub cooldowns: Cooldowns,
    pub post: Option<Post>,
    pub thought_on: Option<u64>,
    /// It is dead, and still running its `die` part.
    pub is_dying: bool,
    pub cheats_death: bool,
    /// It died, and others may come in its place for ever, so its corpse must not stay.
    pub is_replaceable: bool,
    pub died_on: Option<u64>,
    /// What it has asked for. The world knows which of them it got.
    pub claims: ThinVec<Claim>,
    pub route: Option<Box<Route>>,
    pub home: Vec3,
    pub wander: f32,
    /// It is far from every player, and so thinks slowly.
    pub is_far: bool,
    /// Its key in the index of the dormant, while it is one of them.
    pub bunk: Option<DormantKey>,
    pub random: Random,
    /// Its place in the round of thinks, from 0 to 1.
    pub phase: f32,
    /// Why it is doing what it is.
    pub reason: Option<Arc<str>>,
    pub rare: Sparse<Rare>,
}

/// What most NPCs have none of, most of the time.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Rare {
    /// The entity of the scene that has control of it.
    pub scene: Option<u32>,
    pub speaks_in_scenes: bool,
    pub sleep: Option<Sleep>,
    /// It starts no fight, and other NPCs start none with it.
    pub is_prisoner: bool,
    /// It keeps out of the level's monster clip.
    pub heeds_clip: bool,
    pub tether: Option<Tether>,
    /// A state of its outermost machine that it was told to enter, with the reason.
    pub wanted_state: Option<(u8, Arc<str>)>,
    pub evade_ends: Evade,
    pub cast_failure: CastFailure,
    /// The abilities that wait their turn, each with its target.
    pub waiting_casts: Vec<(Arc<str>, Option<Id>)>,
    pub alarms: Vec<Alarm>,
    /// A bit for each of its kind's thresholds.
    pub thresholds_passed: u64,
    pub senses: RareSenses,
    pub ties: Ties,
    /// Its functions that have run away.
    pub rests: Vec<Rest>,
    pub is_lootable: bool,
    /// Its requests to the host that are still open, and how many it has made.
    pub tickets: Vec<Ticket>,
    pub requests_made: u32,
    pub visit: Option<Visit>,
    pub voice: Voice,
    pub bindings: Vec<Binding>,
}

impl Blank for Rare {
    const BLANK: &'static Self = &Self {
        scene: None,
        speaks_in_scenes: false,
        sleep: None,
        is_prisoner: false,
        heeds_clip: false,
        tether: None,
        wanted_state: None,
        evade_ends: Evade::NONE,
        cast_failure: CastFailure::NONE,
        waiting_casts: Vec::new(),
        alarms: Vec::new(),
        thresholds_passed: 0,
        senses: RareSenses::NONE,
        ties: Ties::NONE,
        rests: Vec::new(),
        is_lootable: false,
        tickets: Vec::new(),
        requests_made: 0,
        visit: None,
        voice: Voice::SILENT,
        bindings: Vec::new(),
    };
}
