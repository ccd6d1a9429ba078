//! Sends each browser that is ready what it lacks, and then a frame.

mod figures;
pub mod mind;
pub mod overlays;
mod poses;
mod stage;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use denizen_core::internal::ObserverInternals;
use denizen_core::internal::peek::Peek;
use denizen_core::internal::{Bounds, LevelInternals};
use denizen_core::{Id, Mirror, Observer, World};
use serde_json::{Value, json};

use crate::history::History;
use crate::hub::Hub;
use crate::protocol::packet;
use crate::screening::RecordingSource;
use crate::viewer::{Sent, Viewer};

const MIND_PERIOD: Duration = Duration::from_millis(100);
const LEDGER_PERIOD: Duration = Duration::from_millis(400);
/// In a world of more than this, the dormant are not drawn.
const MOST_WITH_DORMANT: usize = 50_000;
const MOST_LISTED: usize = 100;

/// A world, now or in its past.
pub struct Moment<'a> {
    pub world: &'a World,
    /// The first and last ticks of the timeline.
    pub span: [u64; 2],
    pub is_past: bool,
    pub is_playable: bool,
    pub history: &'a History,
}

fn label(id: Id, name: Option<&str>, kind: Option<&str>) -> String {
    name.map_or_else(|| format!("{} #{id}", kind.unwrap_or("actor")), str::to_owned)
}

pub fn called(world: &World, id: Id) -> String {
    world.someone(id).map_or_else(|_| format!("#{id}"), |someone| label(id, someone.name(), someone.kind()))
}

/// A moment of a recording, as that holds it.
pub struct Recorded<'a> {
    pub source: &'a dyn RecordingSource,
    pub mirror: &'a Mirror,
    pub tick: u64,
    pub span: [u64; 2],
    /// A world whose level is the recording's, to draw that from.
    pub stage: Option<&'a Moment<'a>>,
}

/// Each NPC is an id, a name, a kind, a faction and a state. Returns the first that are found, and how many are.
fn listing<'a>(
    sought: &str,
    npcs: impl Iterator<Item = (Id, Option<&'a str>, &'a str, &'a str, &'a str)>,
) -> Value {
    let has = |text: &str| text.to_lowercase().contains(sought);
    let may_be_label = sought.contains(|letter: char| letter == '#' || letter.is_ascii_digit());
    let found = npcs.filter(|&(id, name, kind, _, state)| {
        let has_label = || may_be_label && has(&format!("{} #{id}", name.unwrap_or(kind)));
        sought.is_empty() || name.is_some_and(has) || has(kind) || has(state) || has_label()
    });
    let (mut listed, mut bearers, mut count) = (Vec::new(), BTreeMap::<&str, usize>::new(), 0);
    for npc in found {
        count += 1;
        if listed.len() < MOST_LISTED {
            listed.push(npc);
            if let Some(name) = npc.1 {
                bearers.entry(name).or_insert(0);
            }
        }
        if let Some(bearers) = npc.1.and_then(|name| bearers.get_mut(name)) {
            *bearers += 1;
        }
    }
    let row = |(id, name, kind, faction, state): (Id, Option<&str>, &str, &str, &str)| {
        let unique = name.filter(|name| bearers[name] == 1 && !sought.contains('#'));
        json!({ "id": id, "name": label(id, unique, name.or(Some(kind))), "faction": faction, "state": state })
    };
    json!({ "npcs": listed.into_iter().map(row).collect::<Vec<_>>(), "found": count })
}

fn merged(mut all: Value, more: Value) -> Value {
    if let (Some(all), Value::Object(more)) = (all.as_object_mut(), more) {
        all.extend(more);
    }
    all
}

fn frame(hub: &Hub, tick: u64, span: [u64; 2], is_past: bool) -> Value {
    let (paused, speed) = (hub.transport.is_paused && hub.transport.steps == 0, hub.transport.speed);
    json!({ "type": "frame", "tick": tick, "span": span, "isPast": is_past, "isPaused": paused, "speed": speed, "stops": hub.stops, "breakpoints": hub.breakpoints })
}

fn ledger(hub: &Hub, viewer: &Viewer, span: [u64; 2], npcs: Value) -> Value {
    let marks = hub.journal.marks(span, viewer.selected);
    merged(npcs, json!({ "type": "ledger", "span": span, "marks": marks, "troubles": hub.troubles() }))
}

/// Has `show` send to each viewer that wants a frame.
fn each_ready(hub: &mut Hub, tick: u64, show: impl Fn(&Hub, &mut Viewer)) {
    let mut viewers = std::mem::take(&mut hub.viewers);
    for viewer in viewers.iter_mut().filter(|viewer| viewer.wants_frame(tick)) {
        let began = Instant::now();
        show(hub, viewer);
        if !viewer.sent.findings.as_ref().is_some_and(|known| Arc::ptr_eq(known, &hub.findings)) {
            viewer.sent.findings = Some(Arc::clone(&hub.findings));
            viewer.send(&json!({ "type": "findings", "list": *hub.findings }));
        }
        (viewer.is_ready, viewer.is_waiting) = (false, false);
        viewer.last_frame = (tick, Instant::now(), began.elapsed());
    }
    hub.viewers = viewers;
}

/// Sends a world's level, unless the viewer has it. A terrain is sent again when whoever is watched nears its edge.
fn set_stage(hub: &Hub, viewer: &mut Viewer, moment: &Moment<'_>) {
    let (world, blueprint) = (moment.world, Peek(moment.world).blueprint());
    let window = world.level().data().terrain.as_ref().map(|map| {
        let mut watched = viewer.selected.into_iter().chain(Peek(world).players());
        let someone = watched.find_map(|id| world.someone(id).ok()).or_else(|| world.everyone().next());
        let fresh = map.window_round(someone.map_or([0.0; 3], |someone| someone.position()).into());
        let serves =
            |sent: &Bounds| sent.centre().distance(fresh.centre()) < (fresh.max.x - fresh.min.x) * 0.35;
        viewer.sent.window.filter(serves).unwrap_or(fresh)
    });
    let is_known = viewer.sent.blueprint.as_ref().is_some_and(|known| Arc::ptr_eq(known, blueprint));
    if !is_known || window != viewer.sent.window {
        viewer.sent = Sent { blueprint: Some(Arc::clone(blueprint)), window, ..Sent::default() };
        viewer.link.send(stage::level(world, &hub.server.files(), moment.is_playable, window));
        viewer.refresh();
    }
}

/// `status` is added to each frame.
pub fn world(hub: &mut Hub, moment: &Moment<'_>, status: &Value) {
    let world = moment.world;
    each_ready(hub, world.tick(), |hub, viewer| {
        set_stage(hub, viewer, moment);
        stage::send_changes(viewer, world);
        look(viewer, world);
        if viewer.mind.is_due(MIND_PERIOD) {
            mind::send(viewer, moment, &hub.journal);
        }
        if viewer.ledger.is_due(LEDGER_PERIOD) {
            let npcs = world.npcs().map(|npc| {
                (npc.id(), npc.name(), npc.kind().unwrap_or_default(), npc.faction(), npc.state())
            });
            let ledger = ledger(hub, viewer, moment.span, listing(&viewer.sought, npcs));
            viewer.send(&merged(ledger, overlays::slow(viewer, world)));
        }
        let (seen, numbers) =
            figures::pack(&viewer.mirror, &viewer.view, std::mem::take(&mut viewer.effects));
        let parts = [seen, overlays::quick(viewer, world), poses::live(world), status.clone()];
        let head = parts.into_iter().fold(frame(hub, world.tick(), moment.span, moment.is_past), merged);
        viewer.link.send(packet(&head, &numbers));
    });
}

/// Brings a viewer's mirror up to date, through a feed as any client's is.
fn look(viewer: &mut Viewer, world: &World) {
    let observer = viewer.sent.observer.get_or_insert_with(|| {
        if Peek(world).population() <= MOST_WITH_DORMANT {
            Observer::new().with_dormant()
        } else {
            Observer::new()
        }
    });
    // A view that is not finite leaves the last one in force.
    _ = observer.set_view(viewer.view.centre, viewer.view.radius);
    if viewer.mirror.apply(&observer.update_quietly(world)).is_err() {
        observer.restart();
    }
}

pub fn recorded(
    hub: &mut Hub,
    &Recorded { source, mirror, tick, span, stage }: &Recorded<'_>,
    status: &Value,
) {
    each_ready(hub, tick, |hub, viewer| {
        if let Some(moment) = stage {
            set_stage(hub, viewer, moment);
        } else if !viewer.sent.has_backdrop {
            viewer.sent = Sent { has_backdrop: true, ..Sent::default() };
            viewer.link.send(stage::backdrop(source, mirror));
        }
        // The feed that its mirror follows must start over.
        viewer.sent.observer = None;
        viewer.mirror.clone_from(mirror);
        if viewer.mind.is_due(MIND_PERIOD) {
            let called = |id| {
                mirror
                    .figure(id)
                    .map_or_else(|| format!("#{id}"), |figure| label(id, figure.name, figure.kind))
            };
            mind::send_outline(viewer, tick, &hub.journal, &called);
        }
        if viewer.ledger.is_due(LEDGER_PERIOD) {
            let npcs = mirror.figures().filter_map(|figure| {
                Some((figure.id, figure.name, figure.kind?, figure.faction, figure.state?))
            });
            viewer.send(&ledger(hub, viewer, span, listing(&viewer.sought, npcs)));
        }
        let (seen, numbers) = figures::pack(mirror, &viewer.view, std::mem::take(&mut viewer.effects));
        let head = [seen, poses::recorded(mirror), status.clone()]
            .into_iter()
            .fold(frame(hub, tick, span, true), merged);
        viewer.link.send(packet(&head, &numbers));
    });
}
