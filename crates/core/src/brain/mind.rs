//! All that an NPC keeps to itself. Only its own think, and the serial commit, change it.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;

use super::condition::Bits;
use super::control::{Assignment, Layer};
use super::graph::NodeId;
use super::hosted::Ticket;
use crate::random::Random;
use crate::senses::Enemy;
use crate::value::{Id, Value};

/// A running node. A mind's frames are its running tree, each parent before its children.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Frame {
    pub node: NodeId,
    pub depth: u8,
    /// Which child, pass or state a composite is at.
    pub cursor: u32,
    pub memo: Memo,
}

/// What a running task remembers.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Memo {
    pub started: u64,
    /// For stock tasks: a tick, or a request's serial number.
    pub mark: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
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
    pub variables: Vec<Value>,
    pub enemy: Option<Enemy>,
    pub attacker: Option<Id>,
    pub home: Vec3,
    pub random: Random,
    /// Its place in the round of thinks, from 0 to 1.
    pub phase: f32,
    /// Why it is doing what it is.
    pub reason: Option<Arc<str>>,
    /// Its requests to the host that are still open, and how many it has made.
    pub tickets: Vec<Ticket>,
    pub requests_made: u32,
}
