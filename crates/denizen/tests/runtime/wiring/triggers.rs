//! Volumes that bodies set off.

use denizen::*;

use super::map::*;
use crate::support::*;

#[test]
fn a_trigger_tells_of_touches_and_waits_between_firings() {
    let level = field()
        .trigger("often", Trigger::every(1.0, [0.0; 3], [2.0; 3]))
        .trigger("once", Trigger::once([0.0; 3], [2.0; 3]))
        .trigger("beasts", Trigger::once([0.0; 3], [2.0; 3]).players(false).npcs(true).disabled());
    let mut run = Run::new(level, []);
    run.add("civilian", at(1.8, 1.8));
    let player = run.player(at(-0.5, 0.5));
    run.pass(1.0);
    assert!(["often", "once", "beasts"].iter().all(|name| run.outputs(name).is_empty()));
    run.move_actor(player, at(-0.3, 0.5), 0.0).unwrap();
    run.pass(2.5);
    run.remove(player).unwrap();
    run.input("beasts Enable");
    run.tick_once();
    let often = [
        "OnStartTouch",
        "OnStartTouchAll",
        "OnTrigger",
        "OnTrigger",
        "OnTrigger",
        "OnEndTouch",
        "OnEndTouchAll",
    ];
    assert_eq!(run.outputs("often"), often);
    assert_eq!(
        (run.fired("once", "OnTrigger"), run.has("once"), run.fired("beasts", "OnTrigger")),
        (1, false, 1)
    );
}

#[test]
fn filters_choose_by_name_and_class() {
    let mut run = map("npc_citizen ann; origin=0 0 0
        npc_citizen bob; origin=64 0 0
        npc_barney bill; origin=-64 0 0
        filter_activator_name not_b; filtername=b*; Negated=1
        filter_activator_class citizens; filterclass=npc_citizen; Negated=Allow entities that match criteria
        filter_multi either; FilterType=1; Filter01=not_b; Filter02=citizens
        trigger_multiple t1; spawnflags=2; filtername=not_b; box=-99 -99 0 99 99 99
        trigger_multiple t2; spawnflags=2; filtername=citizens; box=-99 -99 0 99 99 99
        trigger_multiple t3; spawnflags=3; filtername=either; box=-99 -99 0 99 99 99");
    run.player(spot(0.0, 64.0));
    run.tick_once();
    assert_eq!(["t1", "t2", "t3"].map(|name| run.fired(name, "OnStartTouch")), [1, 2, 3]);
}

#[test]
fn a_look_must_be_held() {
    let mut run = map("info_target sight; origin=0 200 60
        trigger_look t; target=sight; LookTime=1; FieldOfView=0.9; spawnflags=128; box=-99 -99 0 99 99 99");
    let player = run.player(spot(0.0, 0.0));
    for (yaw, seconds, fired) in
        [(0.0, 2.0, 0), (90.0, 0.8, 0), (0.0, 0.1, 0), (90.0, 0.8, 0), (90.0, 3.0, 1)]
    {
        run.move_actor(player, spot(0.0, 0.0), yaw).unwrap();
        run.pass(seconds);
        assert_eq!(run.fired("t", "OnTrigger"), fired);
    }
}

#[test]
fn a_hurt_does_its_damage_each_second() {
    let mut run = map("trigger_hurt t; StartDisabled=0; spawnflags=1; damage=10; box=-99 -99 0 99 99 99");
    let player = run.player(spot(0.0, 0.0));
    run.pass(2.9);
    assert_eq!((run.health(player), run.fired("t", "OnHurtPlayer")), (1e6 - 30.0, 6));
}

#[test]
fn a_trigger_moves_with_its_parent_and_goes_with_it() {
    let mut run = map("func_door door; angle=0; wait=-1; speed=200; box=0 100 0 128 108 96
        trigger_once t; parentname=door; box=0 0 0 16 16 64
        info_target mark; parentname=t; origin=0 0 0");
    run.player(spot(140.0, 8.0));
    run.input("door Open");
    run.until(1.0, |run| run.fired("t", "OnTrigger") == 1);
    run.pass(1.0);
    assert!(apart(run.entity_named("mark").unwrap().position(), spot(128.0, 0.0)) < 0.01);
    let mut run = map("npc_citizen c; origin=0 0 0
        info_target hat; parentname=c,head; origin=10 0 0
        point_teleport p; target=c; origin=100 0 0; angles=0 90 0");
    run.input("p Teleport");
    let hat = run.entity_named("hat").unwrap();
    assert!(apart(hat.position(), spot(100.0, 10.0)) < 0.01 && (hat.yaw() - 90.0).abs() < 0.1);
    run.input("c KillHierarchy");
    assert!(!run.has("c") && !run.has("hat"));
}
