//! A brain as it runs: flat, with every name resolved. Nodes are shared, and may form cycles.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::condition::{Check, Test};
use super::node::{Choosing, Weight};
use super::routine::Stretch;
use super::task::{Function, Task};
use crate::conditions::Bits;
use crate::value::Arguments;

pub(crate) type NodeId = u16;

pub(crate) struct Graph {
    pub nodes: Vec<Compiled>,
    pub root: NodeId,
    /// Carries out an order to move or to wait.
    pub errand: NodeId,
    /// The state called `evade`, of the outermost machine.
    pub evade: Option<u8>,
    pub has_routine: bool,
    pub parts: BTreeMap<Arc<str>, NodeId>,
    /// Each machine's node. The first is the outermost.
    pub machines: Vec<NodeId>,
    /// The kind's own conditions, which are worked out in this order at the start of a think.
    pub computed: Vec<(Bits, Test)>,
    /// In words, the arguments of a call or what is waited for. They are only shown, so they lie apart.
    pub details: BTreeMap<NodeId, String>,
}

pub(crate) struct Compiled {
    pub op: Op,
    /// The author's name for it, if it has one.
    pub label: Option<Arc<str>>,
}

pub(crate) enum Op {
    Task(Arc<dyn Task>, Arguments),
    Sequence(Vec<NodeId>),
    Choose(Choosing, Vec<BranchOp>),
    Pick(Function<String>),
    Guard { check: Check, broken: Arc<str>, node: NodeId },
    WaitUntil(Test),
    Attempt(NodeId),
    Repeat(Option<u32>, NodeId),
    Parallel { race: bool, nodes: Vec<NodeId> },
    Routine(Vec<Stretch>),
    Machine { number: usize, states: Vec<StateOp> },
    Schedule { name: Arc<str>, steps: Vec<NodeId>, interrupts: Vec<Check>, on_failure: Option<NodeId> },
}

pub(crate) struct BranchOp {
    pub test: Option<Test>,
    pub words: Arc<str>,
    /// Why it was chosen, which for one with no condition is that those before it did not hold.
    pub reason: Arc<str>,
    pub weight: Weight,
    pub node: NodeId,
}

pub(crate) struct StateOp {
    pub name: Arc<str>,
    pub node: NodeId,
    /// Each with whether it waits for a job to be finished.
    pub exits: Vec<(Check, u8, bool)>,
    /// With the reason.
    pub after: Option<(u8, Arc<str>)>,
    pub on_failure: Option<u8>,
    pub is_peaceful: bool,
}

/// Stands for the default state, as a state to go to.
pub(crate) const DEFAULT_STATE: u8 = u8::MAX;

impl Graph {
    pub fn states_of(&self, machine: usize) -> &[StateOp] {
        match self.machines.get(machine).map(|&node| &self.nodes[node as usize].op) {
            Some(Op::Machine { states, .. }) => states,
            _ => &[],
        }
    }
}
