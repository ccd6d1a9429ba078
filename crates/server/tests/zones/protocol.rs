use denizen::PointState;
use denizen_core::internal::INPUTS;
use denizen_server::protocol::{LEFT_OUT, reference, rows, schema};
use serde_json::json;

use crate::post::{Realm, marches};

#[test]
fn every_input_is_a_call_or_has_a_reason_not_to_be() {
    let is_covered = |name: &&str| rows().contains_key(name) || LEFT_OUT.iter().any(|left| left.0 == *name);
    assert_eq!(
        INPUTS.iter().map(|input| input.name).filter(|name| !is_covered(name)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn the_schema_and_the_reference_are_current() {
    let schema = serde_json::to_string_pretty(&schema()).unwrap() + "\n";
    for (name, text) in [("server-schema.json", schema), ("server-calls.md", reference())] {
        let path = format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("DENIZEN_BLESS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace('\r', "") == text,
            "set DENIZEN_BLESS=1 to rewrite {name}"
        );
    }
}

/// The call that adds one mob in the last zone, with these keys besides.
fn adding(mut entry: serde_json::Value) -> serde_json::Value {
    entry["kind"] = json!("mob");
    entry["at"] = json!([40, 0, 0]);
    json!({ "call": "add_spawns", "entries": [entry] })
}

#[test]
fn an_entry_takes_the_forms_of_a_scripts() {
    let mut realm = Realm::of(marches());
    realm.call(adding(json!({ "key": 3, "name": "chief", "respawn": "never" })));
    let formation = json!({ "leader": 3, "distance": 2 });
    realm.call(adding(
        json!({ "key": 4, "name": "guard", "respawn": [30, 60], "formation": formation, "linked_to": 3 }),
    ));
    realm.run(0.2);
    for name in ["guard", "chief"] {
        let id = realm.spawned(name)[0];
        realm.call(json!({ "call": "set_health", "id": id, "health": 0 }));
    }
    realm.run(0.2);
    let wait = |key| match realm.zones[3].world.spawn_point_by_key(key).unwrap().state() {
        PointState::Pending { seconds_left, is_held, .. } => (seconds_left, is_held),
        other => panic!("point {key} is {other:?}"),
    };
    assert_eq!(wait(3), (f64::INFINITY, false));
    assert!((29.0..=60.0).contains(&wait(4).0) && wait(4).1, "{:?}", wait(4));
}

#[test]
fn spawn_points_say_which_objects_are_there() {
    let mut realm = Realm::of(marches());
    let vein = |x: i32| json!({ "kind": "ore", "object": true, "at": [x, 0, 0], "pool": "veins" });
    let pools = json!([{ "name": "veins", "cap": 1 }]);
    realm.call(json!({ "call": "add_spawns", "entries": [vein(40), vein(42)], "pools": pools }));
    let present = |realm: &mut Realm| {
        let points = realm.call(json!({ "call": "spawn_points" }));
        let there = points.as_array().unwrap().iter().filter(|point| point["present"].as_bool().unwrap());
        there.map(|point| point["id"].clone()).collect::<Vec<_>>()
    };
    let there = present(&mut realm);
    assert_eq!(there.len(), 1);
    realm.call(json!({ "call": "take_object", "point": there[0] }));
    assert!(present(&mut realm).is_empty());
}

#[test]
fn a_wrong_call_is_told_why() {
    let mut realm = Realm::of(marches());
    let player = realm.player(30.0, 100.0);
    for (call, words) in [
        (json!({ "call": "move_actr" }), "did you mean `move_actor`?".to_owned()),
        (json!({ "call": "move_actor", "id": player, "too": [0, 0, 0] }), "did you mean `to`?".to_owned()),
        (
            json!({ "call": "move_actor", "id": player, "to": [0, 0], "yaw": 0 }),
            "`to` of `move_actor` must be a point".to_owned(),
        ),
        (json!({ "call": "move_actor", "id": "7", "to": [0, 0, 0], "yaw": 0 }), "must be an id".to_owned()),
        (
            json!({ "call": "move_actor", "id": player, "to": [1e30, 0, 0], "yaw": 0 }),
            "must be finite".to_owned(),
        ),
        (json!({ "call": "hold", "id": player }), format!("{player} is an actor")),
        (
            json!({ "call": "damage", "target": player, "amount": 1, "by": 131_072_000 }),
            "the id 131072000".to_owned(),
        ),
        (
            json!({ "call": "spawn", "spawn": { "kind": "mob", "at": [0, 0, 0], "helth": 1 } }),
            "did you mean `health`?".to_owned(),
        ),
        (adding(json!({ "facing": 90 })), "did you mean `yaw`?".to_owned()),
        (adding(json!({ "respawn": "soon" })), "or \"never\", not `soon`".to_owned()),
        (adding(json!({ "respawn": [1, 2], "respawn_max": 3 })), "`respawn_max` goes only".to_owned()),
        (json!({ "call": "spawn" }), "must be a record or a list".to_owned()),
        (json!({ "call": "order", "id": player, "order": {} }), "needs one of".to_owned()),
        (json!({ "call": "remove_item", "item": 3 }), "must be a handle".to_owned()),
    ] {
        let refusal = realm.try_call(call.clone()).unwrap_err();
        assert!(refusal.message.contains(&words), "{call}: {}", refusal.message);
    }
}

#[test]
fn no_argument_of_any_call_does_harm() {
    let mut realm = Realm::of(marches());
    let (player, mob) = (realm.player(-40.0, 1e9), realm.spawn(json!({ "kind": "mob", "at": [-35, 0, 0] })));
    let values = [
        json!(mob),
        json!(player),
        json!(null),
        json!(-1e300),
        json!("mob"),
        json!("0.1"),
        json!([1, 0, 1]),
        json!([[]]),
        json!({ "id": mob }),
        json!({ "at": [0, 0, 0], "kind": "mob" }),
        json!(true),
    ];
    let mut taken = 0;
    for row in rows().values().filter(|row| !["remove", "clear_region"].contains(&row.name)) {
        for round in 0..values.len() * 3 {
            let mut call = json!({ "call": row.name });
            for (index, parameter) in row.parameters.iter().enumerate() {
                let shift = if index == 0 && round >= values.len() {
                    round % 2
                } else {
                    round + index * (round / values.len())
                };
                call[parameter.0] = values[shift % values.len()].clone();
            }
            taken += usize::from(realm.try_call(call).is_ok());
        }
    }
    assert!(taken > 300, "{taken}");
    (0..4).for_each(|zone| realm.crash(zone));
}
