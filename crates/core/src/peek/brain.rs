//! An NPC's graph, what is running in it, and what its conditions come to.

use serde::Serialize;

use super::Peek;
use crate::brain::{Choosing, DEFAULT_STATE, Me, NodeId, Npc, Op, StateOp, Test, Weight};
use crate::value::Id;

/// A node, as its author would know it.
#[derive(Serialize)]
pub struct Sketch<'a> {
    pub sort: &'static str,
    pub name: Option<&'a str>,
    pub detail: Option<String>,
    pub branches: Vec<Branch<'a>>,
}

#[derive(Serialize)]
pub struct Branch<'a> {
    pub node: NodeId,
    /// Its condition, or its state's name.
    pub words: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Running {
    pub node: NodeId,
    pub depth: u8,
    pub cursor: u32,
    pub started: u64,
}

/// What one of a node's conditions comes to.
#[derive(Clone, Serialize)]
pub struct Verdict {
    pub words: String,
    pub holds: bool,
    /// Of several conditions that must all hold, those that do not.
    pub lacks: Vec<String>,
    /// A branch's weight or score.
    pub weight: Option<f32>,
    /// The state that an exit leads to.
    pub leads_to: Option<String>,
}

pub struct Memory {
    pub enemy: Id,
    pub last_known: [f32; 3],
    pub unseen_for: f32,
}

fn sketch(op: &Op) -> (&'static str, Option<String>, Vec<Branch<'_>>) {
    let plain = |nodes: &[NodeId]| nodes.iter().map(|&node| Branch { node, words: None }).collect::<Vec<_>>();
    match op {
        Op::Task(..) => ("task", None, Vec::new()),
        Op::Sequence(nodes) => ("sequence", None, plain(nodes)),
        Op::Choose(how, branches) => {
            let sort = match how {
                Choosing::Priority => "choose",
                Choosing::Weight => "one_of",
                Choosing::Score => "best_of",
            };
            let branches =
                branches.iter().map(|branch| Branch { node: branch.node, words: Some(&branch.words) });
            (sort, None, branches.collect())
        }
        Op::Pick(_) => ("pick", None, Vec::new()),
        Op::Guard { check, node, .. } => ("guard", Some(check.words.to_string()), plain(&[*node])),
        Op::WaitUntil(_) => ("wait_until", None, Vec::new()),
        Op::Attempt(node) => ("attempt", None, plain(&[*node])),
        Op::Repeat(None, node) => ("forever", None, plain(&[*node])),
        Op::Repeat(Some(count), node) => ("repeat", Some(format!("{count} times")), plain(&[*node])),
        Op::Parallel { race, nodes } => (if *race { "race" } else { "parallel" }, None, plain(nodes)),
        Op::Machine { states, .. } => {
            let branches = states.iter().map(|state| Branch { node: state.node, words: Some(&state.name) });
            ("machine", None, branches.collect())
        }
        Op::Schedule { steps, .. } => ("schedule", None, plain(steps)),
        Op::Routine(stretches) => {
            let branches =
                stretches.iter().map(|stretch| Branch { node: stretch.node, words: Some(&stretch.name) });
            ("routine", None, branches.collect())
        }
    }
}

/// The words of each condition that ` and ` joins, outside any brackets.
fn conjuncts(words: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for piece in words.split(" and ") {
        match parts.last_mut().filter(|last| last.matches('(').count() > last.matches(')').count()) {
            Some(open) => open.extend([" and ", piece]),
            None => parts.push(piece.to_owned()),
        }
    }
    parts
}

fn judge(me: &mut Me<'_>, test: Option<&Test>, words: &str) -> Verdict {
    let (holds, parts) = (test.is_none_or(|test| test.holds(me)), conjuncts(words));
    let lacks = match test {
        Some(Test::All(tests)) if !holds && tests.len() == parts.len() => {
            tests.iter().zip(parts).filter(|(test, _)| !test.holds(me)).map(|(_, part)| part).collect()
        }
        _ => Vec::new(),
    };
    Verdict { words: words.to_owned(), holds, lacks, weight: None, leads_to: None }
}

fn exits(me: &mut Me<'_>, states: &[StateOp], present: u8) -> Vec<Verdict> {
    let exits = states.get(usize::from(present)).into_iter().flat_map(|state| &state.exits);
    let verdicts = exits.map(|(check, to, _)| {
        let to = if *to == DEFAULT_STATE { me.mind.default_state } else { *to };
        let leads_to = states.get(usize::from(to)).map(|state| state.name.to_string());
        Verdict { leads_to, ..judge(me, Some(&check.test), &check.words) }
    });
    verdicts.collect()
}

impl<'a> Peek<'a> {
    /// The root of its kind's graph, and every node.
    pub fn graph(self, npc: Npc<'a>) -> (NodeId, Vec<Sketch<'a>>) {
        let graph = &npc.species.graph;
        let nodes = (0..).zip(&graph.nodes).map(|(id, node)| {
            let (sort, detail, branches) = sketch(&node.op);
            let detail = detail.or_else(|| graph.details.get(&id).cloned());
            Sketch { sort, name: node.label.as_deref(), detail, branches }
        });
        (graph.root, nodes.collect())
    }

    /// Each parent comes before its children.
    pub fn running(self, npc: Npc<'a>) -> impl Iterator<Item = Running> + use<'a> {
        npc.mind.frames.iter().map(|frame| Running {
            node: frame.node,
            depth: frame.depth,
            cursor: frame.cursor(),
            started: frame.memo().started,
        })
    }

    /// Whether a node decides only as it is entered.
    pub fn is_choice(self, npc: Npc<'a>, node: NodeId) -> bool {
        matches!(npc.species.graph.nodes.get(node as usize).map(|node| &node.op), Some(Op::Choose(..)))
    }

    /// For a choice's branches, a schedule's interrupts, or the exits of a machine's present state.
    pub fn verdicts(self, npc: Npc<'a>, node: NodeId) -> Vec<Verdict> {
        let op = npc.species.graph.nodes.get(node as usize).map(|node| &node.op);
        let verdicts = self.0.consult(npc.id(), |me| match op {
            Some(Op::Choose(how, branches)) => {
                let verdicts = branches.iter().map(|branch| {
                    let verdict = judge(me, branch.test.as_ref(), &branch.words);
                    let weight = match &branch.weight {
                        _ if *how == Choosing::Priority || !verdict.holds => None,
                        Weight::Fixed(weight) => Some(*weight),
                        Weight::Computed(score) => score(me).ok(),
                    };
                    Verdict { weight, ..verdict }
                });
                verdicts.collect()
            }
            Some(Op::Schedule { interrupts, .. }) => {
                interrupts.iter().map(|check| judge(me, Some(&check.test), &check.words)).collect()
            }
            Some(Op::Machine { number, states }) => exits(me, states, npc.mind.states[*number]),
            _ => Vec::new(),
        });
        verdicts.ok().flatten().unwrap_or_default()
    }

    /// Every named condition, as it was read in the last think.
    pub fn conditions(self, npc: Npc<'a>) -> impl Iterator<Item = (&'a str, bool)> {
        npc.species.bits().map(|(name, bit)| (name, npc.mind.conditions & bit != 0))
    }

    /// Seconds since its conditions were read.
    pub fn since_think(self, npc: Npc<'_>) -> Option<f64> {
        let clock = self.0.sim.npcs.clock;
        npc.mind.thought_on.map(|tick| clock.seconds_at(clock.tick.saturating_sub(tick)))
    }

    /// If it is asleep, each thing that would wake it.
    pub fn wakers(self, npc: Npc<'_>) -> Option<Vec<String>> {
        let (sleep, unit) = (npc.mind.rare.sleep?, self.0.level().frame().metres_per_unit());
        let fixed = [
            (sleep.wakes_for_damage, "it is hurt"),
            (sleep.wakes_for_enemies, "it has an enemy"),
            (sleep.wakes_in_view, "a player has a clear line to it"),
            (sleep.wakes_when_faced, "a player faces it"),
            (sleep.wakes_when_faced, "it has an enemy who is no player"),
        ];
        let near =
            sleep.wake_radius.map(|radius| format!("a player comes within {:.0} units", radius / unit));
        let fixed = fixed.into_iter().filter(|waker| waker.0).map(|waker| waker.1.to_owned());
        Some(fixed.chain(near).chain(["it is sent Wake".to_owned()]).collect())
    }

    /// Its enemy, and then the others that it remembers.
    pub fn memories(self, npc: Npc<'a>) -> impl Iterator<Item = Memory> + use<'a> {
        npc.mind.senses.enemy.iter().chain(npc.mind.senses.remembered.iter().rev()).map(move |enemy| Memory {
            enemy: enemy.id,
            last_known: enemy.last_known.into(),
            unseen_for: enemy.unseen_for(self.0.sim.npcs.clock),
        })
    }
}
