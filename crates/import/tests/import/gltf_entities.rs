use denizen_core::internal::{DoorMotion, Material, Role};
use serde_json::{Value, json};

use crate::support::gltf::{CUBE, Gltf, LIDLESS_CUBE, SQUARE};
use crate::support::*;

/// These nodes, then a floor.
fn with_floor(mut nodes: Value) -> String {
    nodes.as_array_mut().unwrap().push(json!({ "mesh": SQUARE }));
    Gltf::new(nodes).text()
}

#[test]
fn bodies_take_name_place_and_facing_from_their_nodes() {
    let file = with_floor(json!([
        { "name": "Guard.001", "translation": [1, 2, 3], "children": [1], "extras": { "classname": "NPC_Guard" } },
        { "mesh": CUBE },
        { "name": "Empty", "rotation": [0, 1, 0, 0], "extras": { "classname": "info_player_start", "targetname": "gate" } },
    ]));
    let imported = load("a.gltf", file);
    let (guard, start) = (first(&imported, "npc_guard"), first(&imported, "info_player_start"));
    assert_eq!((guard.name.as_str(), guard.position, guard.yaw), ("Guard.001", [1.0, 2.0, 3.0], 270.0));
    assert!(matches!(&guard.role, Role::Npc(stand_in) if stand_in.hull == imported.level.usual_body));
    assert_eq!((start.name.as_str(), &start.role, start.yaw), ("gate", &Role::PlayerStart, 90.0));
    assert_eq!((imported.level.shapes.len(), guard.shapes.len(), imported.facts.npcs), (1, 0, 1));
}

#[test]
fn extras_become_keys_in_the_order_written() {
    let extras = r#"{"classname":"prop","z":true,"y":[1,2.5],"x":{"name":"Post","type":"Object"},"z":null}"#;
    let file = with_floor(json!([{ "extras": "HERE" }, { "extras": [1] }])).replace("\"HERE\"", extras);
    let imported = load("a.gltf", file);
    let keys: Vec<_> =
        first(&imported, "prop").keys.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(keys, ["classname=prop", "z=1", "y=1 2.5", "x=Post", "z="]);
    assert_eq!(imported.facts.entities, 1);
}

#[test]
fn a_door_owns_the_meshes_under_it_and_swings_about_its_node() {
    let file = with_floor(json!([
        { "translation": [4, 0, 0], "children": [1], "extras": { "classname": "denizen_door", "swing": 90, "locked": true } },
        { "mesh": CUBE, "children": [2] },
        { "mesh": CUBE, "translation": [0, 1, 0] },
    ]));
    let imported = load("a.gltf", file);
    let entity = first(&imported, "denizen_door");
    assert_eq!(door(entity).motion, DoorMotion::Swing { pivot: [4.0, 0.0, 0.0], degrees: 90.0 });
    assert_eq!((door(entity).locked, entity.shapes.len(), imported.level.shapes.len()), (true, 2, 1));
    assert_near(entity.position, [4.5, 1.0, 0.5]);
}

#[test]
fn platforms_and_links_are_read() {
    let file = with_floor(json!([
        { "mesh": CUBE, "extras": { "classname": "denizen_platform", "move": [0, 3, 1] } },
        { "extras": { "classname": "denizen_link", "target": "Ledge" } },
        { "name": "Ledge", "translation": [0, 2, 0], "extras": { "classname": "info_target" } },
    ]));
    let imported = load("a.gltf", file);
    assert_eq!(platform(first(&imported, "denizen_platform")).stops, [[0.0; 3], [0.0, 3.0, 1.0]]);
    assert_eq!(link(first(&imported, "denizen_link")).to, [0.0, 2.0, 0.0]);
}

#[test]
fn an_area_is_always_a_convex_volume() {
    let area = |mesh| {
        with_floor(json!([{ "mesh": mesh, "extras": { "classname": "denizen_area", "area": "mud" } }]))
    };
    for imported in [load("a.gltf", area(CUBE)), warned("a.gltf", area(LIDLESS_CUBE), "the box round it")] {
        let entity = first(&imported, "denizen_area");
        assert_eq!(entity.role, Role::Area("mud".into()));
        assert!(entity.shapes[0].convex && entity.shapes[0].triangles.len() == 12);
    }
}

#[test]
fn a_material_is_inherited_until_it_is_replaced() {
    let file = with_floor(json!([
        { "children": [1, 2, 3], "extras": { "denizen_material": "water" } },
        { "mesh": CUBE },
        { "mesh": CUBE, "extras": { "denizen_material": "Clip" } },
        { "mesh": CUBE, "extras": { "denizen_material": "none" } },
    ]));
    let shapes = load("a.gltf", file).level.shapes;
    let found: Vec<_> = shapes.iter().map(|shape| (shape.material, shape.convex)).collect();
    assert_eq!(found, [(Material::Water, true), (Material::Clip, false), (Material::Solid, false)]);
}

#[test]
fn a_mistake_is_reported_with_the_node_s_name() {
    for (extras, words) in [
        (json!({ "denizen_material": "wet" }), "expected one of solid"),
        (json!({ "denizen_material": "water" }), "it is flat"),
        (json!({ "targetname": "gate" }), "no `classname`"),
        (json!({ "classname": "func_door" }), "use `denizen_door`"),
    ] {
        let file = with_floor(json!([{ "name": "Plane", "mesh": SQUARE, "extras": extras }]));
        assert!(warned("a.gltf", file, words).problems[0].message.contains("`Plane`"));
    }
}
