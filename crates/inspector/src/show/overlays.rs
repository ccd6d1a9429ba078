//! What is drawn over the level. Each is worked out only for a browser that shows it.

use denizen_core::internal::peek::Peek;
use denizen_core::{Id, Npc, PathOptions, PathPoint, PathStatus, PointState, Result, World};
use denizen_nav::collision::Probe;
use denizen_nav::math::{heading, lift};
use glam::Vec3;
use serde_json::{Value, json};

use crate::protocol::Overlay;
use crate::viewer::Viewer;

/// Paths and cones are for this many, nearest to the middle of the view first.
const MOST_NPCS: usize = 60;
const MOST_MARKS: usize = 1000;
/// A cone is drawn as far as this many metres, or to the first wall, with a ray to every few degrees.
const LONGEST_CONE: f32 = 30.0;
const DEGREES_PER_RAY: f32 = 4.0;
/// A path that ends within this many metres of a click has got there.
const NEAR_ENOUGH: f32 = 0.6;

fn selected<'a>(viewer: &Viewer, world: &'a World) -> Option<Npc<'a>> {
    world.npc(viewer.selected?).ok()
}

/// The selected NPC, and with the overlay on the nearest others.
fn subjects<'a>(viewer: &Viewer, world: &'a World, overlay: Overlay) -> Vec<Npc<'a>> {
    let figures = viewer.shows(overlay).then(|| viewer.mirror.figures()).into_iter().flatten();
    let others = figures
        .filter(|figure| Some(figure.id) != viewer.selected && viewer.view.holds(figure.position, 5.0));
    let centre = Vec3::from(viewer.view.centre);
    let mut near: Vec<_> =
        others.map(|figure| (centre.distance_squared(figure.position.into()).to_bits(), figure.id)).collect();
    near.sort_unstable();
    let others = near.into_iter().filter_map(|(_, id)| world.npc(id).ok());
    selected(viewer, world).into_iter().chain(others).filter(|npc| npc.is_alive()).take(MOST_NPCS).collect()
}

fn cone(world: &World, npc: Npc<'_>) -> Value {
    let (cone, eyes, space) = (Peek(world).cone(npc), Vec3::from(npc.eyes()), Peek(world).space());
    let (rays, range) = ((cone.degrees / DEGREES_PER_RAY).ceil().max(1.0), cone.range.min(LONGEST_CONE));
    let reach = |ray: u32| {
        let along = heading(npc.yaw() + cone.degrees * (ray as f32 / rays - 0.5));
        let hit = space.cast(eyes, eyes + lift(along * range, 0.0), Probe::Sight);
        (hit.map_or(1.0, |(hit, _)| hit.fraction) * range * 100.0).round() as u32
    };
    let centimetres: Vec<_> = (0..=rays as u32).map(reach).collect();
    json!({ "id": npc.id(), "position": npc.position(), "yaw": npc.yaw(), "degrees": cone.degrees, "centimetres": centimetres, "hasEnemy": npc.enemy().is_some() })
}

/// With every frame.
pub fn quick(viewer: &Viewer, world: &World) -> Value {
    let peek = Peek(world);
    let paths: Vec<_> =
        subjects(viewer, world, Overlay::Paths).into_iter().map(|npc| (npc.id(), peek.route(npc))).collect();
    let cones: Vec<_> =
        subjects(viewer, world, Overlay::Cones).into_iter().map(|npc| cone(world, npc)).collect();
    let memories = subjects(viewer, world, Overlay::Memories).into_iter().flat_map(|npc| {
        peek.memories(npc).map(move |memory| json!({ "from": npc.eyes(), "at": memory.last_known, "unseenFor": memory.unseen_for }))
    });
    let stimuli = peek
        .stimuli()
        .filter(|&(_, at, radius)| viewer.shows(Overlay::Sounds) && viewer.view.holds(at, radius));
    let stimuli: Vec<_> =
        stimuli.take(MOST_MARKS).map(|(sort, at, radius)| (sort.name(), at, radius)).collect();
    json!({ "paths": paths, "cones": cones, "memories": memories.collect::<Vec<_>>(), "stimuli": stimuli })
}

/// A few times a second.
pub fn slow(viewer: &Viewer, world: &World) -> Value {
    let cover = selected(viewer, world).filter(|_| viewer.shows(Overlay::Cover)).and_then(|npc| {
        let threat = world.someone(npc.enemy().or_else(|| crate::player::find(world))?).ok()?;
        Some(Peek(world).cover(npc, threat.eyes()))
    });
    let points = viewer.shows(Overlay::Spawns).then(|| world.spawn_points()).into_iter().flatten();
    let spawns =
        points.filter(|point| viewer.view.holds(point.position(), 2.0)).take(MOST_MARKS).map(|point| {
            let (state, seconds) = match point.state() {
                _ if !point.is_active() => ("off", None),
                PointState::Pending { seconds_left, .. } => ("pending", Some(seconds_left)),
                PointState::Idle => ("idle", None),
                _ => ("filled", None),
            };
            json!({ "position": point.position(), "kind": point.kind(), "state": state, "seconds": seconds })
        });
    let entities = viewer.shows(Overlay::Scenes).then(|| world.entities()).into_iter().flatten();
    let scenes = entities.filter_map(|entity| {
        let scene = entity.scene().filter(|_| entity.is_present())?;
        let name = entity.name().unwrap_or(entity.class());
        Some(json!({ "name": name, "position": entity.position(), "yaw": entity.yaw(), "stage": scene.stage.name(), "actor": scene.actor }))
    });
    let spots = viewer.shows(Overlay::Scenes).then(|| world.spots()).into_iter().flatten();
    let spots = spots.filter(|spot| viewer.view.holds(spot.position, 2.0)).take(MOST_MARKS).map(|spot| {
        let stage = if spot.is_enabled { format!("{} of {}", spot.users.len(), spot.slots) } else { "off".to_owned() };
        json!({ "name": spot.name.unwrap_or(spot.tags[0]), "position": spot.position, "yaw": spot.yaw, "stage": stage, "actor": spot.users.first() })
    });
    json!({ "cover": cover, "spawns": spawns.collect::<Vec<_>>(), "scenes": scenes.chain(spots).collect::<Vec<_>>(), "population": world.npcs().count() })
}

/// A path between two clicks, for the selected NPC's kind or else the usual body.
pub fn trial(world: &World, selected: Option<Id>, from: [f32; 3], to: [f32; 3]) -> Result<Value> {
    let kind = selected.and_then(|id| world.npc(id).ok()?.kind());
    let navigator = kind.map_or_else(|| Ok(world.navigator()), |kind| world.navigator_for(kind))?;
    let path = navigator.with(&PathOptions::new().partial(true))?.path(from, to)?;
    let is_met = |point: Option<&PathPoint>, click: [f32; 3]| {
        let (click, knees) = (Vec3::from(click), Vec3::Y * 0.3);
        point.map(|point| Vec3::from(point.position)).is_some_and(|point| {
            point.distance(click) <= NEAR_ENOUGH
                && Peek(world).space().is_clear(point + knees, click + knees, Probe::Body)
        })
    };
    // A path goes between the nearest places where the body can stand, which may be far from what was asked.
    let (status, reason) = match path.status {
        PathStatus::Complete if !is_met(path.points.first(), from) => {
            ("none", Some("it cannot stand at the start"))
        }
        PathStatus::Complete if !is_met(path.points.last(), to) => {
            ("partial", Some("it cannot stand at the end"))
        }
        status => (status.name(), path.reason.as_deref()),
    };
    let points: Vec<_> = path.points.iter().map(|point| point.position).collect();
    Ok(
        json!({ "type": "path", "kind": kind, "status": status, "reason": reason, "length": path.length, "points": points }),
    )
}
