use std::collections::{BTreeMap, BTreeSet};

use denizen::{Dormancy, Kind, Spawn, SpawnEntry, SpawnPool};
use serde_json::json;

use crate::dice::Dice;
use crate::post::{Realm, marches};

fn run(seed: u64) {
    let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1);
    let mut below = |most: u64| dice.below(most as usize) as u64;
    let entry = |kind: &str, name: &str, x: i32, z: f32| {
        SpawnEntry::new(Spawn::of(kind).named(name).at([x as f32, 0.0, z]).wander(12.0)).respawn(1.0, 2.0)
    };
    let caller = Kind::new("caller").extends("mob").on("enter_combat", |me| me.summon("mob", 2, Some(8.0)));
    let project = marches()
        .kind(caller)
        .dormancy(Dormancy::new().dormant_beyond(18.0))
        .pool(SpawnPool::new("dens").cap(1));
    let project = project.spawns((-2..2).map(|n| entry("caller", "rare", n * 25 + 12, -10.0).pool("dens")));
    let mut realm = Realm::of(project.spawns((-5..=5).map(|n| entry("mob", "common", n * 9, 4.0))));
    let players = [realm.player(-30.0, 1e9), realm.player(30.0, 1e9)];
    let living = |realm: &Realm| {
        let ids =
            |sort: &str| realm.told(sort).map(|event| event["id"].as_u64().unwrap()).collect::<BTreeSet<_>>();
        &(&ids("spawned") - &ids("died")) - &ids("removed")
    };
    for _ in 0..250 {
        let (zone, player) = (below(4) as usize, players[below(2) as usize]);
        let everyone = Vec::from_iter(living(&realm));
        let (someone, to) =
            (everyone[below(everyone.len() as u64) as usize], [below(96) as f32 - 48.0, 0.0, -3.0]);
        let amount = if players.contains(&someone) || below(2) == 0 { 1.0 } else { 1e6 };
        match below(10) {
            0 => realm.crash(zone),
            1 => realm.checkpoint(zone),
            2 => realm.down[zone] = below(90) as u32,
            3 => realm.delay = 1 + below(20),
            4 | 5 => drop(realm.try_call(json!({ "call": "teleport", "id": someone, "to": to }))),
            6 => drop(realm.call(json!({ "call": "teleport", "id": player, "to": to }))),
            _ => drop(
                realm
                    .try_call(json!({ "call": "damage", "target": someone, "amount": amount, "by": player })),
            ),
        }
        realm.run(below(10) as f32 / 10.0);
        let alive = living(&realm);
        assert!(realm.spawned("rare").iter().filter(|id| alive.contains(id)).count() <= 1, "seed {seed}");
        alive.iter().for_each(|&id| _ = realm.owner(id));
    }
    for player in players {
        realm.call(json!({ "call": "remove", "id": player }));
    }
    realm.run(90.0);

    let mut names = BTreeMap::new();
    let mut residents = BTreeSet::new();
    for zone in &realm.zones {
        for (id, local) in zone.residents() {
            let body = zone.world.someone(local).unwrap();
            assert!(body.is_alive() && residents.insert(id.0), "seed {seed}: {body:?}");
            *names.entry(body.name().unwrap_or("minion")).or_insert(0) += 1;
        }
        assert_eq!(zone.undelivered().count(), 0, "seed {seed}");
    }
    assert_eq!(names, BTreeMap::from([("common", 11), ("rare", 1)]), "seed {seed}");
    assert_eq!(residents, living(&realm), "seed {seed}");
    let abroad =
        residents.iter().filter(|&&id| realm.owner(id) != Some(denizen_server::Gid(id).birthplace())).count();
    let bodies: usize = realm.zones.iter().map(|zone| zone.world.everyone().count()).sum();
    assert_eq!(bodies, residents.len() + abroad, "seed {seed}: only birthplaces keep proxies of the dormant");
    assert!(
        realm.told("died").count() > 10
            && realm.told("died").all(|event| realm.count("died", event["id"].as_u64().unwrap()) == 1)
    );
    (0..4).for_each(|zone| realm.crash(zone));
}

#[test]
fn crashes_stalls_and_a_slow_post_conserve_every_npc_and_pool() {
    (0..6).for_each(run);
}
