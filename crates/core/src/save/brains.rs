//! Names for the nodes of a brain, so that what was running can be found again in one that was edited.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::brain::{Choosing, Frame, Graph, NodeId, Op};

/// A brain's shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BrainLegend {
    nodes: Vec<NodeLegend>,
    machines: Vec<NodeId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct NodeLegend {
    /// The way to it from a named part, such as `fight/choose/schedule reload`.
    path: String,
    /// What its cursor counts: the nodes that it runs in turn, or a machine's states.
    steps: Vec<NodeId>,
    states: Vec<Arc<str>>,
}

fn sort_of(op: &Op) -> &'static str {
    match op {
        Op::Task(..) => "task",
        Op::Sequence(_) => "sequence",
        Op::Choose(Choosing::Priority, _) => "choose",
        Op::Choose(..) => "draw",
        Op::Pick(_) => "pick",
        Op::Guard { .. } => "guard",
        Op::WaitUntil(_) => "wait_until",
        Op::Attempt(_) => "attempt",
        Op::Repeat(..) => "repeat",
        Op::Parallel { .. } => "parallel",
        Op::Machine { .. } => "machine",
        Op::Routine(_) => "routine",
        Op::Schedule { .. } => "schedule",
    }
}

/// Each child, with the name of its state if it is one.
fn children_of(op: &Op) -> Vec<(NodeId, &str)> {
    let unnamed = |nodes: Vec<NodeId>| nodes.into_iter().map(|node| (node, "")).collect();
    match op {
        Op::Task(..) | Op::Pick(_) | Op::WaitUntil(_) => Vec::new(),
        Op::Sequence(nodes) | Op::Parallel { nodes, .. } => unnamed(nodes.clone()),
        Op::Choose(_, branches) => unnamed(branches.iter().map(|branch| branch.node).collect()),
        Op::Guard { node, .. } | Op::Attempt(node) | Op::Repeat(_, node) => vec![(*node, "")],
        Op::Machine { states, .. } => states.iter().map(|state| (state.node, &*state.name)).collect(),
        Op::Routine(stretches) => stretches.iter().map(|stretch| (stretch.node, &*stretch.name)).collect(),
        Op::Schedule { steps, on_failure, .. } => {
            steps.iter().map(|&step| (step, "")).chain(on_failure.map(|node| (node, "on_fail"))).collect()
        }
    }
}

fn describe(graph: &Graph, node: NodeId) -> String {
    let compiled = &graph.nodes[node as usize];
    format!("{} {}", sort_of(&compiled.op), compiled.label.as_deref().unwrap_or_default())
}

impl BrainLegend {
    pub fn of(graph: &Graph) -> Self {
        let describe = |node: NodeId| describe(graph, node);
        let mut nodes = vec![NodeLegend::default(); graph.nodes.len()];
        let roots = graph.parts.iter().map(|(name, &node)| (node, &**name)).chain([(graph.errand, "")]);
        let mut named: Vec<NodeId> = roots.clone().map(|root| root.0).collect();
        for (node, name) in roots {
            nodes[node as usize].path = format!("{name}: {}", describe(node));
        }
        while let Some(parent) = named.pop() {
            let op = &graph.nodes[parent as usize].op;
            let mut seen = BTreeMap::<String, u32>::new();
            for &(child, state) in children_of(op)
                .iter()
                .filter(|child| nodes[child.0 as usize].path.is_empty())
                .collect::<Vec<_>>()
            {
                let word = format!("{state} {}", describe(child));
                let ordinal = *seen.entry(word.clone()).and_modify(|count| *count += 1).or_default();
                nodes[child as usize].path =
                    format!("{}/{} {ordinal}", nodes[parent as usize].path, word.trim());
                named.push(child);
            }
            let legend = &mut nodes[parent as usize];
            match op {
                Op::Sequence(steps) | Op::Schedule { steps, .. } => legend.steps.clone_from(steps),
                Op::Choose(Choosing::Priority, branches) => {
                    legend.steps = branches.iter().map(|branch| branch.node).collect()
                }
                Op::Routine(stretches) => {
                    legend.states = stretches.iter().map(|stretch| stretch.name.clone()).collect()
                }
                Op::Machine { states, .. } => {
                    legend.states = states.iter().map(|state| state.name.clone()).collect()
                }
                _ => {}
            }
        }
        Self { nodes, machines: graph.machines.clone() }
    }
}

/// From one brain's numbers to another's.
pub(crate) struct BrainMap<'a> {
    old: &'a BrainLegend,
    new: BrainLegend,
    nodes: Vec<Option<NodeId>>,
}

impl<'a> BrainMap<'a> {
    pub fn new(old: &'a BrainLegend, graph: &Graph) -> Self {
        let new = BrainLegend::of(graph);
        let numbers: BTreeMap<&str, NodeId> = new.nodes.iter().map(|node| &*node.path).zip(0..).collect();
        let nodes = old
            .nodes
            .iter()
            .map(|node| numbers.get(&*node.path).copied().filter(|_| !node.path.is_empty()))
            .collect();
        Self { old, new, nodes }
    }

    pub fn node(&self, old: NodeId) -> Option<NodeId> {
        self.nodes.get(old as usize).copied().flatten()
    }

    /// Which of `siblings` a node has become. A call that gains or loses arguments has another path, since calls
    /// without any share one node, but it is still the only call of that name there.
    fn node_among(&self, old: NodeId, siblings: &[NodeId], graph: &Graph) -> Option<NodeId> {
        let by_path = self.node(old);
        if by_path.is_some_and(|node| siblings.contains(&node)) {
            return by_path;
        }
        let path = &self.old.nodes.get(old as usize)?.path;
        let unnumbered = path.rsplit_once(' ').map_or("", |(start, _)| start);
        let mut namesakes = siblings.iter().copied().filter(|&node| {
            let words = describe(graph, node);
            graph.nodes[node as usize].label.is_some()
                && (path.ends_with(&words) || unnumbered.ends_with(&words))
        });
        match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => Some(only),
            _ => by_path,
        }
    }

    fn state_of(&self, old: NodeId, new: NodeId, state: usize) -> Option<u8> {
        let name = self.old.nodes.get(old as usize)?.states.get(state)?;
        self.new.nodes[new as usize].states.iter().position(|known| known == name).map(|index| index as u8)
    }

    /// A state of the outermost machine.
    pub fn state(&self, state: u8) -> Option<u8> {
        self.state_of(*self.old.machines.first()?, *self.new.machines.first()?, state.into())
    }

    /// For each of the new machines, the state that it was in.
    pub fn states(&self, states: &[u8]) -> impl Iterator<Item = Option<u8>> {
        self.new.machines.iter().enumerate().map(move |(number, &new)| {
            let was = if number == 0 {
                Some(0)
            } else {
                self.old.machines.iter().position(|&old| self.node(old) == Some(new))
            }?;
            self.state_of(*self.old.machines.get(was)?, new, (*states.get(was)?).into())
        })
    }

    /// `None` unless all that was running is still there, each within what it was within.
    pub fn frames(&self, frames: &[Frame], graph: &Graph) -> Option<Vec<Frame>> {
        let mut migrated: Vec<Frame> = Vec::with_capacity(frames.len());
        for frame in frames {
            let parent = migrated.iter().rfind(|parent| parent.depth < frame.depth);
            let children = parent.map(|parent| children_of(&graph.nodes[parent.node as usize].op));
            let siblings: Vec<NodeId> = children.into_iter().flatten().map(|child| child.0).collect();
            let node = self.node_among(frame.node, &siblings, graph).filter(|_| {
                frame.depth <= migrated.last().map_or(0, |last| last.depth.saturating_add(1))
                    && frame.depth < 128
            })?;
            let (old, new) = (&self.old.nodes[frame.node as usize], &self.new.nodes[node as usize]);
            let mut moved = *frame;
            moved.node = node;
            match frame.cursor() as usize {
                at if !new.states.is_empty() => moved.set_cursor(self.state_of(frame.node, node, at)?.into()),
                _ if old.steps.is_empty() => {}
                // A part that is listed twice keeps its place among those.
                at => {
                    let step = *old.steps.get(at)?;
                    let earlier = old.steps[..at].iter().filter(|&&other| other == step).count();
                    let step = self.node_among(step, &new.steps, graph)?;
                    moved.set_cursor(
                        (0..).zip(&new.steps).filter(|(_, other)| **other == step).nth(earlier)?.0,
                    )
                }
            }
            if parent.is_some_and(|parent| !is_within(graph, parent, node)) {
                return None;
            }
            migrated.push(moved);
        }
        if migrated.iter().skip(1).any(|frame| frame.depth == 0) {
            return None;
        }
        // A draw or a pick goes straight to its child.
        let is_childless = |(at, frame): (usize, &Frame)| {
            matches!(sort_of(&graph.nodes[frame.node as usize].op), "draw" | "pick")
                && migrated.get(at + 1).is_none_or(|next| next.depth <= frame.depth)
        };
        (!migrated.iter().enumerate().any(is_childless)).then_some(migrated)
    }
}

/// Whether a running node can have another as its child, which a fail schedule is in place of what failed.
fn is_within(graph: &Graph, parent: &Frame, child: NodeId) -> bool {
    let op = &graph.nodes[parent.node as usize].op;
    let fails_to = |&node: &NodeId| {
        if let Op::Schedule { on_failure, .. } = graph.nodes[node as usize].op { on_failure } else { None }
    };
    let leads_to_child = |first: NodeId| {
        std::iter::successors(Some(first), fails_to).take(graph.nodes.len()).any(|node| node == child)
    };
    match op {
        Op::Pick(_) => true,
        Op::Machine { states, .. } => leads_to_child(states[parent.cursor() as usize].node),
        _ => children_of(op).into_iter().any(|(node, _)| leads_to_child(node)),
    }
}
