//! What a zone cannot read is told as a fault, and leaves nobody half way.

use std::sync::Arc;

use denizen::{Kind, Node, Progress, Spawn, SpawnEntry};
use denizen_server::zone::Posted;
use serde_json::json;

use crate::post::{Realm, marches};

/// Changes a name within a letter's parcels for another as long. The letter itself holds no names of fields.
fn rename(posted: &mut Posted, old: &str, new: &str) {
    let mut bytes = postcard::to_stdvec(&*posted.letter).unwrap();
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old.as_bytes()) {
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
    }
    posted.letter = Arc::new(postcard::from_bytes(&bytes).unwrap());
}

/// The wolf is born in zone 0, and then put at `x`.
fn realm_with_wolf_at(x: f32) -> (Realm, u64) {
    let den = SpawnEntry::new(Spawn::of("mob").named("wolf").at([-40.0, 0.0, 0.0])).respawn(3.0, 3.0);
    let mut realm = Realm::of(marches().spawns([den]));
    realm.run(1.0);
    let wolf = realm.spawned("wolf")[0];
    send(&mut realm, wolf, x);
    realm.until(30.0, |realm| realm.is_near(wolf, x));
    realm.allows_faults = true;
    (realm, wolf)
}

fn send(realm: &mut Realm, id: u64, x: f32) {
    realm.call(json!({ "call": "order", "id": id, "order": { "move_to": [x, 0, 0], "stay": true } }));
}

fn faults(realm: &Realm) -> Vec<&str> {
    realm.told("fault").map(|event| event["error"].as_str().unwrap()).collect()
}

#[test]
fn a_party_that_the_next_zone_cannot_read_goes_back_and_crosses_later() {
    let (mut realm, wolf) = realm_with_wolf_at(-10.0);
    realm.call(json!({ "call": "set_level", "id": wolf, "level": 9 }));
    // As if zone 2 were of a release that spelt a field otherwise.
    realm.tamper = |posted| match posted.to {
        2 => rename(posted, "members", "membres"),
        _ => rename(posted, "membres", "members"),
    };
    send(&mut realm, wolf, 10.0);
    realm.until(20.0, |realm| realm.told("fault").count() > 0);
    realm.until(1.0, |realm| realm.owner(wolf) == Some(1));
    realm.checkpoint(1);
    realm.run(4.0);
    (0..4).for_each(|zone| realm.crash(zone));
    let told = faults(&realm);
    assert!(
        told.len() == 1 && told[0].starts_with(&format!("zone 2 sent {wolf} back to zone 1: ")),
        "{told:?}"
    );
    assert_eq!(realm.owner(wolf), Some(1));

    realm.tamper = |_| {};
    realm.until(10.0, |realm| realm.owner(wolf) == Some(2) && realm.is_near(wolf, 10.0));
    assert_eq!(realm.call(json!({ "call": "details", "id": wolf }))["level"], 9);
    assert_eq!((realm.spawned("wolf").len(), realm.told("removed").count()), (1, 0));
}

#[test]
fn a_party_that_no_zone_can_read_is_removed_and_its_spawn_point_fills_again() {
    // Its birthplace is the zone that it leaves, the one that it makes for, and neither.
    for (from, to) in [(-35.0, -15.0), (-15.0, -35.0), (-10.0, 10.0)] {
        let (mut realm, wolf) = realm_with_wolf_at(from);
        realm.tamper = |posted| rename(posted, "members", "membres");
        send(&mut realm, wolf, to);
        realm.until(30.0, |realm| realm.spawned("wolf").len() == 2);
        realm.run(3.0);

        let told = faults(&realm);
        assert!(told.len() == 2 && told[1].contains(&format!("lost {wolf}, ")), "{told:?}");
        assert_eq!((realm.count("removed", wolf), realm.owner(wolf)), (1, None));
        let removal = realm.told("removed").next().unwrap();
        assert!(removal["name"] == "wolf" && removal["reason"] == "it could not cross a border", "{removal}");
        let refusal = realm.try_call(json!({ "call": "someone", "id": wolf })).unwrap_err();
        assert_eq!(&*refusal.code, "stale_id");
        (0..4).for_each(|zone| realm.crash(zone));
    }
}

#[test]
fn an_action_that_cannot_be_read_is_told_as_a_fault() {
    let (mut realm, wolf) = realm_with_wolf_at(-20.0);
    realm.run(1.0);
    realm.tamper = |posted| rename(posted, "Blow", "Blew");
    realm.call(json!({ "call": "blast", "centre": [-26, 1, 0], "radius": 12, "damage": 20 }));
    realm.run(1.0);
    let told = faults(&realm);
    assert!(
        told.len() == 1 && told[0].starts_with("zone 1 dropped an action from another zone: "),
        "{told:?}"
    );
    assert_eq!(realm.count("damaged", wolf), 0);
}

#[test]
fn actions_on_someone_in_a_zone_that_is_long_down_are_dropped_with_a_fault() {
    let sting = Node::function(|me| {
        me.enemy().map(|enemy| me.damage(enemy, 1.0)).transpose()?;
        Ok(Progress::Running)
    });
    let wasp = Kind::new("wasp").faction("alien_monster").sight_cone(360.0).think_rate(30.0).brain(sting);
    let mut realm = Realm::of(marches().kind(wasp));
    let player = realm.player(5.0, 1e6);
    realm.spawn(json!({ "kind": "wasp", "at": [-5, 0, 0] }));
    realm.until(5.0, |realm| realm.count("damaged", player) > 0);
    realm.down[2] = u32::MAX;
    realm.run(90.0);
    realm.allows_faults = true;
    realm.run(15.0);
    let expected = format!("zone 1 dropped an action on {player}: zone 2 has yet to take 3000 letters");
    assert_eq!(faults(&realm).first(), Some(&&*expected));
}
