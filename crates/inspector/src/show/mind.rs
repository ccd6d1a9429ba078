//! The selected NPC: what it is doing, why, and why not something else.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_core::internal::peek::{Peek, Running, Verdict};
use denizen_core::{Id, Npc, Perception, Value as Variable, World};
use serde_json::{Value, json};

use super::{Moment, called};
use crate::journal::Journal;
use crate::viewer::Viewer;

/// In a world of more than this, playing a choice again would hold the world up, so it is judged as things are now.
const MOST_FOR_RECALL: usize = 250;
const MOST_THREATS: usize = 20;

/// How the branches of each running choice stood when it was made, by its node and its tick.
#[derive(Default)]
pub struct Recollections(BTreeMap<(u16, u64), Option<Vec<Verdict>>>);

impl Recollections {
    fn update(&mut self, moment: &Moment<'_>, npc: Npc<'_>) {
        let peek = Peek(moment.world);
        let choices = peek.running(npc).filter(|running| peek.is_choice(npc, running.node));
        let (mut known, mut then) = (std::mem::take(&mut self.0), None::<World>);
        for Running { node, started, .. } in choices.filter(|_| peek.population() <= MOST_FOR_RECALL) {
            let verdicts = known.remove(&(node, started)).unwrap_or_else(|| {
                if then.as_ref().is_none_or(|then| then.tick() != started + 1) {
                    then = moment.history.recall(started + 1).map(|past| past.world);
                }
                let is_same = |then: &&World| {
                    then.tick() == started + 1 && Arc::ptr_eq(Peek(then).blueprint(), peek.blueprint())
                };
                let then = then.as_ref().filter(is_same)?;
                Some(Peek(then).verdicts(then.npc(npc.id()).ok()?, node))
            });
            self.0.insert((node, started), verdicts);
        }
    }
}

fn sight(world: &World, npc: Npc<'_>, target: Id) -> Option<Value> {
    let answer = world.explain_sight(npc.id(), target).ok()?;
    let blocked = if let Perception::Blocked { position, .. } = answer { Some(position) } else { None };
    let is_observing = answer == Perception::OutOfPhase && world.someone(target).ok()?.phases() == 0;
    let words = if is_observing { "they are hidden from everyone".to_owned() } else { answer.to_string() };
    let (sees, ends) = (answer == Perception::Noticed, [npc.eyes(), world.someone(target).ok()?.eyes()]);
    // Its conditions are those of its last think, and this answer is of now.
    let bit = if npc.enemy() == Some(target) { "see_enemy" } else { "see_player" };
    let saw = Peek(world).conditions(npc).any(|(name, holds)| holds && name == bit);
    let (whom, ago) = (called(world, target), Peek(world).since_think(npc).unwrap_or(0.0));
    let sentence = match (sees, saw) {
        (true, true) => format!("Sees {whom}"),
        (true, false) => format!("Has {whom} in view, and will see them when it next looks"),
        (false, true) if matches!(answer, Perception::NotYet { .. }) => format!("Glimpses {whom}: {words}"),
        (false, true) => {
            format!("Saw {whom} when it last looked, {ago:.1} s ago, but would not now: {words}")
        }
        (false, false) => format!("Does not see {whom}: {words}"),
    };
    Some(json!({ "whom": whom, "sees": sees, "sentence": sentence, "ends": ends, "blocked": blocked }))
}

fn spelled(world: &World, value: &Variable) -> String {
    match value {
        Variable::Id(id) => called(world, *id),
        Variable::Point(point) => {
            world.level().frame().to_editor(*point).map(|part| format!("{part:.1}")).join(", ")
        }
        Variable::List(items) => {
            format!("[{}]", items.iter().map(|item| spelled(world, item)).collect::<Vec<_>>().join("; "))
        }
        Variable::Record(fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(name, field)| format!("{name} = {}", spelled(world, field))).collect();
            format!("{{{}}}", fields.join("; "))
        }
        value => value.to_string(),
    }
}

fn brain(viewer: &mut Viewer, moment: &Moment<'_>, npc: Npc<'_>) -> Value {
    let (world, peek) = (moment.world, Peek(moment.world));
    if viewer.sent.graph.as_deref() != npc.kind() {
        let (root, nodes) = peek.graph(npc);
        viewer.sent.graph = npc.kind().map(str::to_owned);
        viewer.send(&json!({ "type": "graph", "root": root, "nodes": nodes }));
    }
    viewer.sent.recollections.update(moment, npc);
    let running = peek.running(npc).map(|running| {
        let recalled = viewer.sent.recollections.0.get(&(running.node, running.started)).cloned().flatten();
        let (is_recalled, verdicts) =
            (recalled.is_some(), recalled.unwrap_or_else(|| peek.verdicts(npc, running.node)));
        super::merged(json!(running), json!({ "verdicts": verdicts, "isRecalled": is_recalled }))
    });
    let mut threats: Vec<_> = npc.threats().collect();
    threats.sort_by(|a, b| b.1.total_cmp(&a.1));
    // The dead read no conditions, so theirs are stale.
    let is_alive = world.someone(npc.id()).is_ok_and(|someone| someone.is_alive());
    let player = crate::player::find(world);
    let watched = player.into_iter().chain(npc.enemy().filter(|&enemy| Some(enemy) != player));
    json!({
        "layer": npc.layer().name(),
        "isDormant": npc.is_dormant(),
        "wakers": peek.wakers(npc),
        "doing": npc.doing(),
        "reason": npc.reason(),
        "running": running.collect::<Vec<_>>(),
        "conditions": peek.conditions(npc).filter(|_| is_alive).collect::<Vec<_>>(),
        "variables": npc.vars().map(|(name, value)| (name, spelled(world, value))).collect::<Vec<_>>(),
        "shared": peek.shared(npc).map(|(name, value)| (name, spelled(world, value))).collect::<Vec<_>>(),
        "life": peek.life(npc, &|id| called(world, id)),
        "auras": npc.auras().collect::<Vec<_>>(),
        "enemy": npc.enemy(),
        "enemies": peek.memories(npc).map(|memory| (memory.enemy, called(world, memory.enemy), memory.unseen_for)).collect::<Vec<_>>(),
        "threats": threats.into_iter().take(MOST_THREATS).map(|(id, threat)| (id, called(world, id), threat)).collect::<Vec<_>>(),
        "setbacks": peek.setbacks(npc, &|id| called(world, id)),
        "sight": watched.filter_map(|target| sight(world, npc, target)).collect::<Vec<_>>(),
    })
}

pub fn send(viewer: &mut Viewer, moment: &Moment<'_>, journal: &Journal) {
    let (world, Some(id)) = (moment.world, viewer.selected) else { return };
    let npc = world.npc(id).ok();
    let body = world.someone(id).ok().map(|someone| {
        let (health, state) = ([someone.health(), someone.full_health()], npc.map(|npc| npc.state()));
        json!({ "kind": someone.kind(), "faction": someone.faction(), "state": state, "health": health, "position": someone.position() })
    });
    let (brain, decisions) = (
        npc.map(|npc| brain(viewer, moment, npc)),
        journal.decisions(id, world.tick(), &|id| called(world, id)),
    );
    viewer.send(&json!({ "type": "mind", "id": id, "name": called(world, id), "body": body, "brain": brain, "decisions": decisions }));
}

/// As much as a recording tells without its project.
pub fn send_outline(viewer: &mut Viewer, tick: u64, journal: &Journal, called: &dyn Fn(Id) -> String) {
    let Some(id) = viewer.selected else { return };
    let body = viewer.mirror.figure(id).map(|figure| {
        let health = [figure.health, figure.full_health];
        json!({ "kind": figure.kind, "faction": figure.faction, "state": figure.state, "health": health, "position": figure.position })
    });
    let decisions = journal.decisions(id, tick, called);
    viewer.send(&json!({ "type": "mind", "id": id, "name": called(id), "body": body, "brain": null, "decisions": decisions }));
}
