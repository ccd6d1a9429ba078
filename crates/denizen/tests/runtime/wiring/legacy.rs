//! GoldSrc's and Quake's wiring.

use denizen::*;

use super::map::*;
use crate::support::*;

#[test]
fn a_killtarget_goes_before_the_target_and_after_the_delay() {
    let mut run = map("info_null a
        info_null b
        trigger_relay r; target=a; killtarget=b; delay=1; triggerstate=1");
    run.input("r Use");
    assert!(run.heard().is_empty());
    run.pass(1.0);
    assert_eq!(run.heard(), ["Kill", "Use on"]);
}

#[test]
fn a_manager_fires_in_order_of_delay_and_ignores_uses_meanwhile() {
    let mut run = map("trigger_relay a; target=log; triggerstate=1
        trigger_relay b; target=log
        info_null log
        multi_manager m; a=1; b=0.5; a#1=0; origin=1 2 3");
    (0..2).for_each(|_| run.input("m Use"));
    run.pass(2.0);
    assert_eq!(run.heard(), ["Use on", "Use off", "Use on"]);
}

#[test]
fn a_master_holds_a_door_until_all_its_sources_are_on() {
    let mut run = map("multisource both
        func_button one; target=both; wait=-1; box=0 0 32 8 8 40
        func_button two; target=both; wait=1; box=0 20 32 8 28 40
        func_door d; master=both; wait=-1; target=log; box=100 0 0 164 8 96
        info_null log");
    run.input("two Use");
    run.pass(1.5);
    ["one Use", "d Use"].iter().for_each(|input| run.input(input));
    run.pass(1.0);
    assert!(run.outputs("d").is_empty());
    run.input("two Use");
    run.pass(0.2);
    run.input("d Use");
    run.pass(1.0);
    assert_eq!((run.fired("both", "OnTrigger"), run.heard()), (1, vec!["Use".to_owned()]));
}

#[test]
fn a_target_can_be_changed() {
    let mut run = map("trigger_relay r; target=a
        trigger_relay a
        trigger_relay b
        trigger_changetarget c; target=r; m_iszNewTarget=b");
    ["r Use", "c Use", "r Use", "r Use"].iter().for_each(|input| run.input(input));
    assert_eq!(["a", "b"].map(|name| run.fired(name, "OnTrigger")), [1, 2]);
}

#[test]
fn monsters_fire_their_trigger_targets_once() {
    let mut run = map("monster_scientist s; origin=0 0 0; TriggerCondition=10; TriggerTarget=seen
        monster_scientist h; origin=0 200 0; TriggerCondition=2; TriggerTarget=m
        trigger_relay seen
        monstermaker m; monstertype=monster_rat; monstercount=-1; spawnflags=4; netname=pup; origin=-200 -200 0");
    let player = run.player(spot(-100.0, 0.0));
    run.pass(0.3);
    assert_eq!(run.fired("seen", "OnTrigger"), 0);
    run.move_actor(player, spot(100.0, 0.0), 0.0).unwrap();
    for _ in 0..2 {
        let hurt = run.one("h");
        run.damage(hurt, 1.0, None).unwrap();
        run.pass(1.0);
    }
    assert_eq!((run.fired("seen", "OnTrigger"), run.named("pup").count()), (1, 1));
}

#[test]
fn quake_counts_deaths_opens_both_leaves_and_empties_its_closet() {
    let level = "monster_army a; target=count; origin=-200 0 24
        monster_army b; target=count; origin=-200 60 24
        trigger_counter count; target=go
        func_door go; wait=-1; angle=180; box=-64 -200 0 0 -192 96
        func_door; wait=-1; box=0 -200 0 64 -192 96
        monster_dog lurker; origin=200 200 24
        trigger_teleport go; target=out; box=180 180 0 220 220 64
        info_teleport_destination out; origin=0 0 0
        func_button b2; target=lurker; box=200 -200 32 208 -192 48";
    let mut run = Run::of(&open("quake", level).build().unwrap());
    let is_open = |run: &Run, id| matches!(run.fixture(id), Ok(FixtureState::Door { openness: 1.0, .. }));
    for (name, leaves, place) in [("a", 0, spot(200.0, 200.0)), ("b", 2, spot(0.0, 0.0))] {
        run.input(&format!("{name} SetHealth 0"));
        run.pass(1.5);
        assert_eq!(run.fixtures().filter(|&(id, _)| is_open(&run, id)).count(), leaves);
        assert!(apart(run.position(run.one("lurker")), place) < 0.1);
    }
    let player = run.player(spot(184.0, -196.0));
    run.pass(0.2);
    assert_eq!(
        (run.fired("b2", "OnPressed"), run.npc(run.one("lurker")).unwrap().enemy()),
        (1, Some(player))
    );
}
