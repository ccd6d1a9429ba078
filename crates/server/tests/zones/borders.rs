use std::collections::BTreeSet;

use denizen::{
    Dormancy, EntryFormation, GameEvent, Kind, Node, Relationship, Spawn, SpawnEntry, SpawnPool, Waypoint,
};
use serde_json::json;

use crate::post::{Realm, marches};

fn entry(kind: &str, name: &str, x: f32) -> SpawnEntry {
    SpawnEntry::new(Spawn::of(kind).named(name).at([x, 0.0, 0.0])).respawn(3.0, 3.0)
}

#[test]
fn a_mob_of_any_size_chases_a_player_over_three_borders_and_goes_home() {
    for (radius, delay) in [(0.25, 1), (0.5, 3), (1.4, 8)] {
        let wolf = Kind::new("wolf").extends("mob").radius(radius).height(radius * 3.0);
        let mut realm = Realm::of(marches().kind(wolf).spawns([entry("wolf", "wolf", -45.0)]));
        realm.delay = delay;
        let (player, wolf) = (realm.player(-38.0, 1e6), realm.spawned("wolf")[0]);
        realm.call(json!({ "call": "add_threat", "id": wolf, "about": player, "amount": 500 }));
        realm.walk(player, [-38.0, 38.0], 4.0);
        realm.until(20.0, |realm| realm.owner(wolf) == Some(3));
        let seen = realm.call(json!({ "call": "someone", "id": wolf }));
        assert_eq!(
            (&seen["enemy"], &seen["threats"]),
            (&json!(player), &json!([{ "id": player, "threat": 500 }]))
        );
        assert_eq!(realm.count("enemy", wolf), 1, "it never lost them");

        realm.call(json!({ "call": "set_health", "id": player, "health": 1 }));
        realm.until(10.0, |realm| realm.count("died", player) == 1);
        assert_eq!(realm.told("died").next().unwrap()["by"], wolf);
        realm.until(40.0, |realm| realm.is_near(wolf, -45.0) && realm.owner(wolf) == Some(0));
        assert_eq!((realm.spawned("wolf").len(), realm.told("removed").count()), (1, 0));
    }
}

#[test]
fn a_player_who_dances_on_a_border_is_hit_from_both_sides() {
    let mut realm = Realm::of(marches().spawns([entry("mob", "west", -6.0), entry("mob", "east", 6.0)]));
    let player = realm.player(-3.0, 1e6);
    for _ in 0..8 {
        realm.walk(player, [-3.0, 3.0], 3.0);
        realm.walk(player, [3.0, -3.0], 3.0);
    }
    for name in ["west", "east"] {
        let blows = realm.told("damaged").filter(|event| event["by"] == realm.spawned(name)[0]).count();
        assert!(blows >= 6, "{name} landed {blows}");
    }
    let lost: f64 = realm.told("damaged").map(|event| event["amount"].as_f64().unwrap()).sum();
    realm.until(1.0, |realm| realm.body(player).is_some());
    assert!((1e6 - f64::from(realm.body(player).unwrap().health()) - lost).abs() < 20.0);
}

#[test]
fn npcs_who_stay_on_their_own_sides_fight_across_a_border() {
    let side = |name: &str| {
        Kind::new(name).extends("mob").faction(name).var("kills", 0).on("killed", |me| me.set_var("kills", 1))
    };
    let project = marches().faction("red").faction("blue").kind(side("red")).kind(side("blue"));
    let project = project.relationship("red", "blue", Relationship::Hate).relationship(
        "blue",
        "red",
        Relationship::Hate,
    );
    let mut realm = Realm::of(project);
    let red = realm.spawn(json!({ "kind": "red", "at": [-0.6, 0, 0], "health": 500 }));
    let blue = realm.spawn(json!({ "kind": "blue", "at": [0.6, 0, 0], "health": 20 }));
    realm.until(60.0, |realm| realm.count("died", blue) == 1);
    realm.run(1.0);
    assert_eq!([realm.owner(red), realm.owner(blue)], [Some(1), Some(2)]);
    assert!(realm.count("damaged", red) > 0);
    assert_eq!(realm.call(json!({ "call": "var", "id": red, "name": "kills" })), 1.0);
}

#[test]
fn a_call_for_help_is_heard_across_a_border() {
    let mut realm = Realm::of(marches().spawns([entry("mob", "west", -1.5), entry("mob", "east", 1.5)]));
    let (player, [west, east]) =
        (realm.player(-45.0, 100.0), ["west", "east"].map(|name| realm.spawned(name)[0]));
    realm.run(1.0);
    realm.call(json!({ "call": "damage", "target": west, "amount": 1, "by": player }));
    realm
        .until(4.0, |realm| realm.told("enemy").any(|event| event["id"] == east && event["enemy"] == player));
}

#[test]
fn a_mob_that_is_shot_from_three_zones_away_finds_whoever_has_since_moved() {
    let mut realm = Realm::of(
        marches().dormancy(Dormancy::new().dormant_beyond(15.0)).spawns([entry("mob", "mob", -30.0)]),
    );
    let (player, mob) = (realm.player(45.0, 1e6), realm.spawned("mob")[0]);
    realm.call(json!({ "call": "damage", "target": mob, "amount": 1, "by": player }));
    realm.call(json!({ "call": "teleport", "id": player, "to": [20, 0, 15] }));
    realm.until(25.0, |realm| realm.told("damaged").any(|event| event["id"] == player && event["by"] == mob));
}

#[test]
fn an_order_an_aura_and_a_lifetime_run_their_course_over_borders() {
    let mut realm = Realm::of(marches());
    // The zones' clocks differ by ten seconds.
    realm.down[2] = 300;
    realm.run(11.0);
    let (mob, born) = (realm.spawn(json!({ "kind": "mob", "at": [-30, 0, 0], "lifetime": 25 })), realm.tick);
    realm.call(json!({ "call": "apply_aura", "id": mob, "aura": { "name": "haste", "seconds": 8 } }));
    let order = realm.call(
        json!({ "call": "order", "id": mob, "order": { "move_to": [10, 0, 9], "speed": 4, "stay": true } }),
    );
    let seconds_to = |realm: &mut Realm, sort: &str| {
        realm.until(30.0, |realm| realm.count(sort, mob) == 1);
        (realm.tick - born) as f32 / 30.0
    };
    assert!((8.0..8.5).contains(&seconds_to(&mut realm, "aura_ended")));
    assert!((10.0..12.5).contains(&seconds_to(&mut realm, "order_ended")));
    let ended = realm.told("order_ended").next().unwrap();
    assert_eq!((&ended["order"], &ended["outcome"], &ended["zone"]), (&order, &json!("done"), &json!(2)));
    assert!((25.0..25.5).contains(&seconds_to(&mut realm, "removed")));
    realm.run(3.0);
    assert_eq!(realm.try_call(json!({ "call": "someone", "id": mob })).unwrap_err().code, "stale_id".into());
    assert!(realm.zones.iter().all(|zone| zone.world.everyone().count() == 0));
}

#[test]
fn a_patrol_in_formation_keeps_its_route_and_its_ranks() {
    let route = [-35.0, 35.0].map(|x| Waypoint::at([x, 0.0, 0.0]));
    let leader = SpawnEntry::new(Spawn::of("mob").named("leader").at([-35.0, 0.0, 0.0]).waypoints(route));
    let follower = entry("mob", "follower", -38.0).formation(EntryFormation::on("leader"));
    let mut realm = Realm::of(marches().spawns([leader, follower]));
    realm.run(0.1);
    let (leader, follower) = (realm.spawned("leader")[0], realm.spawned("follower")[0]);
    realm.until(60.0, |realm| realm.is_near(leader, 35.0));
    assert!(realm.body(follower).unwrap().position()[0] > 28.0);
    realm.until(30.0, |realm| realm.is_near(leader, -10.0));

    // Its successor spawns in another zone, and takes its place.
    realm.call(json!({ "call": "damage", "target": follower, "amount": 1e6 }));
    realm.until(5.0, |realm| realm.spawned("follower").len() == 2);
    let follower = realm.spawned("follower")[1];
    realm.until(90.0, |realm| {
        realm.is_near(leader, 35.0) && realm.body(follower).is_some_and(|body| body.position()[0] > 28.0)
    });
}

#[test]
fn minions_cross_with_their_master_and_go_when_it_dies() {
    let master = Kind::new("master").extends("mob").on("enter_combat", |me| me.summon("mob", 3, None));
    let mut realm = Realm::of(marches().kind(master).spawns([entry("master", "master", -35.0)]));
    let (player, master) = (realm.player(-28.0, 1e6), realm.spawned("master")[0]);
    realm.run(1.0);
    realm.walk(player, [-28.0, 15.0], 4.0);
    realm.run(3.0);
    let minions: Vec<u64> = realm
        .told("spawned")
        .filter(|event| event["kind"] == "mob")
        .map(|event| event["id"].as_u64().unwrap())
        .collect();
    assert_eq!(minions.iter().map(|&minion| realm.owner(minion)).collect::<Vec<_>>(), [Some(2); 3]);
    assert_eq!(realm.call(json!({ "call": "details", "id": minions[0] }))["master"], master);
    realm.call(json!({ "call": "damage", "target": master, "amount": 1e6 }));
    assert!(minions.iter().all(|&minion| realm.count("removed", minion) == 1));
}

#[test]
fn a_body_walks_round_one_that_is_another_zones() {
    let mut realm = Realm::of(marches().kind(Kind::new("ox").extends("mob").radius(1.2)));
    let ox = realm.spawn(json!({ "kind": "ox", "at": [25.3, 0, 0] }));
    let mob = realm.spawn(json!({ "kind": "mob", "at": [15, 0, 0.1] }));
    realm.call(json!({ "call": "order", "id": mob, "order": { "move_to": [35, 0, 0], "stay": true } }));
    realm.until(10.0, |realm| {
        let [one, other] = [mob, ox].map(|id| realm.body(id).map(|body| glam::Vec3::from(body.position())));
        assert!(one.zip(other).is_none_or(|(one, other)| one.distance(other) > 1.3), "{one:?} {other:?}");
        realm.is_near(mob, 35.0)
    });
}

#[test]
fn a_hosts_task_is_started_once_and_answered_wherever_its_npc_is() {
    let smith = Kind::new("smith").host_task("forge").brain(Node::named("forge").with("item", "sword"));
    let mut realm = Realm::of(marches().kind(smith));
    let smith = realm.spawn(json!({ "kind": "smith", "at": [-40, 0, 0] }));
    realm.call(json!({ "call": "teleport", "id": smith, "to": [40, 0, 0] }));
    realm.run(1.0);
    realm.checkpoint(3);
    realm.crash(3);
    realm.run(1.0);
    let task = realm.told("task").next().unwrap().clone();
    assert_eq!((realm.count("task", smith), &task["arguments"]), (1, &json!({ "item": "sword" })));
    realm.call(json!({ "call": "answer", "id": smith, "serial": task["serial"] }));
    realm.until(1.0, |realm| realm.told("task").any(|event| event["stop"] == "done" && event["zone"] == 3));
}

#[test]
fn a_pool_and_a_link_that_span_zones_keep_their_rules() {
    let dens = [-40.0, -10.0, 10.0, 40.0].map(|x| entry("mob", "rare", x).pool("dens"));
    let linked =
        [entry("mob", "boss", 45.0).respawn(20.0, 20.0), entry("mob", "guard", -45.0).linked_to("boss")];
    let mut realm = Realm::of(marches().pool(SpawnPool::new("dens").cap(1)).spawns(dens).spawns(linked));
    let mut zones = BTreeSet::new();
    for round in 1..=12 {
        realm.until(5.0, |realm| realm.spawned("rare").len() == round);
        realm.run(5.0);
        let rares = realm.spawned("rare");
        assert_eq!(rares.len(), round);
        zones.extend(realm.owner(rares[round - 1]));
        realm.call(json!({ "call": "damage", "target": rares[round - 1], "amount": 1e6 }));
    }
    assert!(zones.len() >= 3, "{zones:?}");

    for name in ["boss", "guard"] {
        realm.call(json!({ "call": "damage", "target": realm.spawned(name)[0], "amount": 1e6 }));
    }
    realm.run(19.0);
    assert_eq!(realm.spawned("guard").len(), 1);
    realm.run(3.0);
    assert_eq!((realm.spawned("boss").len(), realm.spawned("guard").len()), (2, 2));
}

#[test]
fn the_end_of_a_game_event_sends_away_those_who_have_gone_abroad() {
    let herald = Kind::new("herald").extends("mob").on("finish", |me| me.set_game_event("fair", false));
    let project = marches().kind(herald).game_event(GameEvent::new("fair").starts_on(true));
    let mut realm = Realm::of(project.spawns([entry("mob", "juggler", -40.0).during("fair")]));
    let (herald, juggler) =
        (realm.spawn(json!({ "kind": "herald", "at": [10, 0, 0] })), realm.spawned("juggler")[0]);
    realm.call(json!({ "call": "order", "id": juggler, "order": { "move_to": [40, 0, 0], "stay": true } }));
    realm.until(30.0, |realm| realm.is_near(juggler, 40.0));
    realm.call(json!({ "call": "notify", "id": herald, "message": "finish" }));
    realm.until(3.0, |realm| realm.count("removed", juggler) == 1);
    assert_eq!(realm.told("game_event").filter(|event| event["on"] == false).count(), 1);
}

#[test]
fn a_feed_shows_both_sides_of_a_border_and_follows_its_player() {
    let mut realm = Realm::of(marches().spawns([entry("vendor", "near", 5.0), entry("vendor", "far", 40.0)]));
    let player = realm.player(-5.0, 100.0);
    realm.call(json!({ "call": "set_feed", "id": player, "radius": 15 }));
    let names = |realm: &mut Realm| {
        realm.run(1.0);
        let sights = realm.zones[realm.owner(player).unwrap() as usize].sights(&Default::default());
        sights[""]
            .figures
            .iter()
            .map(|figure| figure.look.name.as_deref().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&mut realm), ["near"]);
    realm.walk(player, [-5.0, 30.0], 10.0);
    assert_eq!(names(&mut realm), ["far"]);
    let refusal = realm.try_call(json!({ "call": "set_feed", "id": player, "radius": 23 })).unwrap_err();
    assert_eq!(refusal.message, "a feed's radius must be from 0 to 22, which is the zones' margin");
}
