//! Makers and templates.

use denizen::*;

use super::map::*;
use crate::support::*;

fn living(run: &Run) -> Vec<Id> {
    run.npcs().filter(|npc| npc.is_alive()).map(|npc| npc.id()).collect()
}

#[test]
fn every_way_of_leaving_frees_a_slot_exactly_once() {
    let ways: [fn(&mut Run, Id); 6] = [
        |run, id| run.damage(id, 1e3, None).unwrap(),
        |run, id| run.remove(id).unwrap(),
        |run, id| run.fire_as(id, "!activator", "Kill", "").unwrap(),
        |run, id| run.teleport(id, [100.0, 0.0, 0.0]).unwrap(),
        |run, id| run.set_health(id, 0.0).and_then(|()| run.remove(id)).unwrap(),
        |run, id| {
            run.set_health(id, 0.0).and_then(|()| run.resurrect(id)).unwrap();
            run.tick_once();
            run.set_health(id, 0.0).unwrap();
        },
    ];
    let mut run = map(
        "npc_maker m; NPCType=npc_citizen; MaxNPCCount=8; MaxLiveChildren=2; SpawnFrequency=0.2; origin=0 0 0",
    );
    let mut cleared = 0.0;
    let mut settle = |run: &mut Run| {
        for _ in 0..40 {
            run.pass(0.3);
            for id in living(run) {
                if apart(run.position(id), [0.0; 3]) < 0.1 {
                    cleared += 60.0;
                    run.teleport(id, spot(cleared - 280.0, 150.0)).unwrap();
                }
            }
        }
    };
    for (gone, way) in ways.into_iter().enumerate() {
        settle(&mut run);
        assert_eq!((living(&run).len(), run.fired("m", "OnSpawnNPC")), (2, gone + 2));
        let first = living(&run)[0];
        way(&mut run, first);
    }
    settle(&mut run);
    assert_eq!(
        ["OnSpawnNPC", "OnAllSpawned", "OnAllSpawnedDead"].map(|output| run.fired("m", output)),
        [8, 1, 0]
    );
    run.input("npc_citizen Kill");
    assert_eq!(["OnAllLiveChildrenDead", "OnAllSpawnedDead"].map(|output| run.fired("m", output)), [1, 1]);
}

#[test]
fn a_maker_waits_for_room_and_for_players_to_look_away() {
    let mut run = map(
        "npc_maker m; NPCType=npc_citizen; NPCTargetname=kid; spawnflags=176; SpawnFrequency=0.2; origin=0 0 90",
    );
    let player = run.player(spot(-200.0, 0.0));
    run.pass(1.0);
    assert_eq!(run.npcs().count(), 0);
    run.move_actor(player, spot(-200.0, 0.0), 180.0).unwrap();
    run.pass(3.0);
    assert_eq!(run.named("kid").count(), 1);
    run.input("m Disable");
    run.input("kid BecomeRagdoll");
    run.until(11.0, |run| run.npcs().count() == 0);
}

#[test]
fn a_template_maker_copies_its_npc_with_its_connections() {
    let mut run = map("info_null log
        npc_citizen model; spawnflags=2048; origin=200 200 0; OnDeath=log,Died,,0,1
        npc_template_maker m; TemplateName=model; StartDisabled=1; MaxNPCCount=3; spawnflags=256; Radius=150; origin=0 0 0");
    run.pass(1.0);
    assert!(!run.has("model"));
    run.input("m SpawnMultiple 5");
    assert!(run.npcs().count() == 3 && run.npcs().all(|npc| apart(npc.position(), [0.0; 3]) <= units(150.0)));
    run.input("model SetHealth 0");
    assert_eq!(run.heard(), ["Died"; 3]);
}

#[test]
fn what_a_template_holds_is_absent_until_it_is_spawned() {
    let mut run = map("npc_citizen kit_npc; origin=50 0 0
        item_battery kit_item; origin=0 0 0
        logic_relay kit_relay; OnSpawn=kit_npc,SetHealth,9,0,-1
        point_template t; Template01=kit*; origin=0 0 0
        env_entity_maker e; EntityTemplate=t; origin=-100 0 0; angles=0 90 0");
    run.input("kit_relay Trigger");
    assert!(run.outputs("kit_relay").is_empty() && run.npcs().count() + run.items().count() == 0);
    run.input("t ForceSpawn");
    run.input("e ForceSpawn");
    run.tick_once();
    let npcs: Vec<Npc> = run.npcs().collect();
    assert!(
        apart(npcs[0].position(), spot(50.0, 0.0)) < 0.01
            && apart(npcs[1].position(), spot(-100.0, 50.0)) < 0.01
    );
    assert_eq!((npcs[1].health(), run.items().count(), run.fired("t", "OnEntitySpawned")), (9.0, 2, 2));
}
