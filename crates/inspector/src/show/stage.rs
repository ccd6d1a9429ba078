//! What seldom changes: the level, its entities, its fixtures' shapes, the navmesh and the kinds.

use std::path::Path;

use denizen_core::internal::peek::{Peek, Portrait};
use denizen_core::internal::{Blueprint, Bounds, Device, EntityData, LevelInternals, Material, Shape};
use denizen_core::{Frame, Mirror, World};
use serde_json::{Value, json};

use crate::protocol::{Overlay, packet, push_floats};
use crate::screening::RecordingSource;
use crate::server::Files;
use crate::viewer::Viewer;

/// The sky is left out, since it would hide the level.
const LAYERS: [(&str, &[Material]); 4] = [
    ("solid", &[Material::Solid]),
    ("clip", &[Material::Clip, Material::Screen]),
    ("water", &[Material::Water]),
    ("hazard", &[Material::Hazard]),
];
const MOST_WIRES: usize = 20_000;
/// The page first frames the places of this many.
const MOST_SPOTS: usize = 500;

/// Returns the number of corners.
fn push_shapes<'a>(bytes: &mut Vec<u8>, shapes: impl IntoIterator<Item = &'a Shape>) -> usize {
    let before = bytes.len();
    for shape in shapes {
        let corners = shape.triangles.iter().flatten().map(|&corner| shape.vertices.get(corner as usize));
        push_floats(bytes, corners.flat_map(|corner| corner.copied().unwrap_or_default()));
    }
    (bytes.len() - before) / 12
}

/// With it the page gives positions as the level's editor does.
fn axes(frame: Frame) -> Value {
    json!([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| frame.to_editor(axis)))
}

fn kind(portrait: &Portrait<'_>, files: &Files) -> Value {
    let clips: Vec<_> = portrait
        .clips
        .iter()
        .map(|clip| json!({ "name": clip.name, "activity": clip.activity, "travels": clip.travels }))
        .collect();
    let file = |path: &Path| {
        Some(json!({ "address": files.address_of(path)?, "stem": path.file_stem()?.to_str()? }))
    };
    let model = portrait.model.and_then(|model| {
        let files = model
            .paths
            .iter()
            .map(|path| file(path))
            .collect::<Option<Vec<_>>>()
            .filter(|files| !files.is_empty())?;
        Some(json!({ "files": files, "scale": model.metres_per_unit.unwrap_or(1.0) }))
    });
    json!({ "name": portrait.name, "clips": clips, "model": model })
}

fn entity(data: &EntityData) -> Value {
    let sort = match data.logic.device {
        Device::Trigger(_) => "trigger",
        Device::Scene(_) => "scene",
        Device::Maker(_) => "maker",
        _ => "other",
    };
    let boxes = data.shapes.iter().filter(|_| sort == "trigger").map(Shape::bounds);
    let boxes: Vec<_> =
        boxes.filter(|bounds| !bounds.is_empty()).map(|bounds| [bounds.min, bounds.max]).collect();
    json!({ "sort": sort, "class": data.class, "name": data.name, "position": data.position, "yaw": data.yaw, "boxes": boxes })
}

fn wires(blueprint: &Blueprint) -> Vec<Value> {
    let connections = blueprint
        .entities()
        .enumerate()
        .flat_map(|(from, data)| data.connections.iter().map(move |wire| (from, wire)));
    let wires = connections.flat_map(|(from, wire)| {
        let targets = blueprint.directory().resolve(&wire.target).into_iter();
        targets.map(move |to| json!({ "from": from, "to": to, "output": wire.output, "input": wire.input }))
    });
    wires.take(MOST_WIRES).collect()
}

/// Of a terrain it sends what is within `window`.
pub fn level(world: &World, files: &Files, is_playable: bool, window: Option<Bounds>) -> Vec<u8> {
    let (level, peek, mut bytes) = (world.level(), Peek(world), Vec::new());
    let (data, ground) = (
        level.data(),
        level.data().terrain.as_ref().zip(window).map(|(map, window)| map.shape_under(window)),
    );
    let is_in_view = |shape: &&Shape| window.is_none_or(|window| window.overlaps(&shape.bounds()));
    let navmesh = || data.navmesh.iter().filter(|_| data.shapes.is_empty() && ground.is_none());
    let shapes = || data.shapes.iter().filter(is_in_view).chain(&ground).chain(navmesh());
    let layers = LAYERS.map(|(name, materials)| {
        (name, push_shapes(&mut bytes, shapes().filter(|shape| materials.contains(&shape.material))))
    });
    let title =
        Path::new(level.file().unwrap_or("a level")).file_name().unwrap_or_default().to_string_lossy();
    let people = peek
        .players()
        .filter_map(|id| world.someone(id).ok())
        .chain(world.everyone().filter(|someone| someone.has_body()).take(MOST_SPOTS));
    let mut spots: Vec<[f32; 3]> = people.map(|someone| someone.position()).collect();
    spots.retain(|&spot| window.is_none_or(|window| window.contains(spot.into())));
    if spots.is_empty() {
        spots.extend(match window {
            Some(window) => world.navigator().nearest_point(window.centre().into()).ok().flatten(),
            None => world.navigator().main_floor(),
        });
    }
    let head = json!({
        "type": "level",
        "title": title,
        "tickRate": world.tick_rate(),
        "axes": axes(level.frame()),
        "layers": layers,
        "spots": spots,
        "kinds": peek.portraits().map(|portrait| kind(&portrait, files)).collect::<Vec<_>>(),
        "entities": peek.blueprint().entities().map(entity).collect::<Vec<_>>(),
        "wires": wires(peek.blueprint()),
        "isLive": true,
        "isPlayable": is_playable,
    });
    packet(&head, &bytes)
}

/// All that a recording knows of its level.
pub fn backdrop(source: &dyn RecordingSource, mirror: &Mirror) -> Vec<u8> {
    let (triangles, mut bytes) = (source.triangles(), Vec::new());
    push_floats(&mut bytes, triangles.iter().flatten().flatten().copied());
    let head = json!({
        "type": "level",
        "title": source.title(),
        "tickRate": source.tick_rate().max(1),
        "axes": axes(source.frame()),
        "layers": [("solid", triangles.len() * 3)],
        "spots": mirror.figures().take(MOST_SPOTS).map(|figure| figure.position).collect::<Vec<_>>(),
        "kinds": [],
        "entities": [],
        "wires": [],
        "isLive": false,
        "isPlayable": false,
    });
    packet(&head, &bytes)
}

/// Sends the fixtures' shapes and the navmesh, if they have changed.
pub fn send_changes(viewer: &mut Viewer, world: &World) {
    let peek = Peek(world);
    let solids =
        || peek.gates().filter_map(|(id, gate)| Some((id.to_number(), peek.space().solid_of(gate)?.0)));
    if !solids().map(|(id, _)| id).eq(viewer.sent.fixtures.iter().copied()) {
        let mut bytes = Vec::new();
        let shapes: Vec<_> =
            solids().map(|(id, solid)| (id, push_shapes(&mut bytes, solid.shapes()))).collect();
        viewer.sent.fixtures = shapes.iter().map(|&(id, _)| id).collect();
        viewer.link.send(packet(&json!({ "type": "fixtures", "shapes": shapes }), &bytes));
    }
    let npc = viewer.selected.and_then(|id| world.npc(id).ok());
    let edition = Some(peek.mesh(npc).edition());
    if viewer.shows(Overlay::Navmesh) && edition != viewer.sent.mesh {
        viewer.sent.mesh = edition;
        let navigator =
            npc.and_then(|npc| world.navigator_for(npc.kind()?).ok()).unwrap_or_else(|| world.navigator());
        let within = |window: Bounds| navigator.polygons_within(window.min.into(), window.max.into());
        let (polygons, mut bytes) =
            (viewer.sent.window.map_or_else(|| navigator.polygons(), within), Vec::new());
        push_floats(&mut bytes, polygons.iter().flatten().flatten().copied());
        let corners: Vec<_> = polygons.iter().map(Vec::len).collect();
        let links: Vec<_> = peek.links(npc).map(|link| (link.link.name(), link.ends)).collect();
        viewer.link.send(packet(&json!({ "type": "navmesh", "corners": corners, "links": links }), &bytes));
    }
}
