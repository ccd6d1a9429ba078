//! Source's AI goals and sounds.

use denizen::*;

use super::map::*;
use crate::support::*;

fn soldier(name: &str, x: i32, y: i32) -> String {
    format!("npc_combine_s {name}; additionalequipment=weapon_shotgun; origin={x} {y} 0\n")
}

fn walk(run: &mut Run, player: Id, to: [f32; 2], mut watch: impl FnMut(&Run)) {
    let goal = spot(to[0], to[1]);
    while apart(run.position(player), goal) > 0.1 {
        let (at, share) = (run.position(player), (0.08 / apart(run.position(player), goal)).min(1.0));
        run.move_actor(player, std::array::from_fn(|axis| at[axis] + (goal[axis] - at[axis]) * share), 0.0)
            .unwrap();
        run.tick_once();
        watch(run);
    }
}

#[test]
fn followers_keep_with_their_leader_while_the_goal_is_active() {
    let level = "npc_kleiner friend1; origin=-400 0 0
        npc_maker later; NPCType=npc_dog; NPCTargetname=friend2; StartDisabled=1; origin=-400 -300 0
        ai_goal_follow goal; actor=friend*; goal=!player; StartActive=1";
    let mut run = hammer(level);
    let player = run.hero(-350.0, 100.0);
    run.input("later Spawn");
    walk(&mut run, player, [400.0, 400.0], |_| {});
    assert_loads(&run);
    run.pass(6.0);
    ["friend1", "friend2"].iter().for_each(|name| run.assert_near(name, [400.0, 400.0, 0.0], 125.0));
    run.input("goal Deactivate");
    walk(&mut run, player, [-400.0, 400.0], |_| {});
    run.assert_near("friend1", [400.0, 400.0, 0.0], 125.0);
    assert_eq!(run.faults(), []);
}

#[test]
fn followers_with_no_goal_pass_over_a_dead_player() {
    let mut run =
        hammer("npc_kleiner friend; origin=-400 0 0\nai_goal_follow goal; actor=friend; StartActive=1");
    let first = run.hero(-350.0, 100.0);
    run.hero(100.0, 0.0);
    run.set_health(first, 0.0).unwrap();
    run.pass(12.0);
    run.assert_near("friend", [100.0, 0.0, 0.0], 125.0);
}

const ASSAULT: &str = "assault_rallypoint rally1; assaultpoint=first; priority=2; origin=-300 200 0
    assault_rallypoint rally2; assaultpoint=side; assaultdelay=2; priority=1; origin=-300 -200 0
    assault_assaultpoint first; nextassaultpoint=second; spawnflags=1; origin=0 200 0
    assault_assaultpoint second; assaulttimeout=2; origin=200 200 0
    assault_assaultpoint side; nevertimeout=1; strict=1; origin=-100 -200 0
    ai_goal_assault goal; actor=grunt*; rallypoint=rally*; AssaultCue=1; StartActive=1\n";

#[test]
fn an_assault_rallies_waits_for_its_cue_and_goes_from_point_to_point() {
    let mut run =
        hammer(&(ASSAULT.to_owned() + &soldier("grunt1", -400, -100) + &soldier("grunt2", -400, 100)));
    run.pass(8.0);
    run.assert_near("grunt1", [-300.0, 200.0, 0.0], 8.0);
    run.assert_near("grunt2", [-300.0, -200.0, 0.0], 8.0);
    assert_loads(&run);
    run.input("goal BeginAssault");
    run.pass(1.5);
    run.assert_near("grunt2", [-300.0, -200.0, 0.0], 8.0);
    run.until(15.0, |run| run.fired("second", "OnArrival") == 1);
    assert!((run.until(5.0, |run| run.fired("second", "OnAssaultClear") == 1) - 2.0).abs() < 0.5);
    run.pass(10.0);
    assert_eq!(["rally1", "rally2", "first", "side"].map(|point| run.outputs(point)), [["OnArrival"]; 4]);

    // At a strict point it shoots whoever comes in range, and does not go after them.
    let (player, leaver) = (run.hero(200.0, -200.0), run.one("grunt1"));
    run.remove(leaver).unwrap();
    run.pass(3.0);
    walk(&mut run, player, [500.0, 300.0], |run| run.assert_near("grunt2", [-100.0, -200.0, 0.0], 80.0));
    run.pass(8.0);
    run.assert_near("grunt2", [-100.0, -200.0, 0.0], 80.0);
    assert!(run.health(player) < 1e6 && run.faults().is_empty(), "{:?}", run.faults());
    run.input("side SetForceClear 1");
    run.until(15.0, |run| run.place("grunt2")[0] > 50.0);
}

#[test]
fn one_who_stands_off_does_not_advance() {
    let advance = |is_active: u8| {
        let mut run = hammer(
            &(soldier("grunt", -480, -480)
                + &format!("ai_goal_standoff; actor=grunt; StartActive={is_active}")),
        );
        run.hero(480.0, 0.0);
        run.pass(15.0);
        assert_eq!(run.faults(), []);
        apart(run.position(run.one("grunt")), spot(-480.0, -480.0)) / units(1.0)
    };
    assert!(advance(0) > 400.0 && advance(1) < 230.0, "{} {}", advance(0), advance(1));
}

#[test]
fn a_leader_waits_for_the_player_goes_back_for_them_and_arrives() {
    let level = "npc_kleiner guide; origin=-400 0 0\ninfo_target lab; origin=450 0 0\nai_goal_lead goal; actor=guide; goal=lab";
    let mut run = hammer(level);
    let player = run.hero(-450.0, 60.0);
    run.input("goal Activate");
    let mut furthest = f32::MIN;
    run.until(30.0, |run| run.place("guide")[0] > -250.0);
    run.until(30.0, |run| {
        furthest = furthest.max(run.place("guide")[0]);
        run.place("guide")[0] < -350.0
    });
    assert!(furthest < -150.0, "{furthest}");
    assert_loads(&run);
    walk(&mut run, player, [250.0, 100.0], |_| {});
    run.until(30.0, |run| !run.outputs("goal").is_empty());
    assert_eq!(run.outputs("goal"), ["OnArrival", "OnArrivalDone"]);
    walk(&mut run, player, [430.0, 45.0], |_| {});
    run.pass(1.0);
    assert_eq!(run.outputs("goal")[2..], ["OnSuccess", "OnDone"]);
}

#[test]
fn a_sound_for_npcs_is_heard_as_far_as_it_says() {
    let level = "npc_kleiner near; origin=60 0 0\nnpc_kleiner far; origin=-400 0 0; OnHearCombat=log,Ring,,0,-1\ninfo_null log
        ai_sound grenade; soundtype=8; volume=120; duration=2; origin=0 0 8
        ai_sound shot; soundtype=1; volume=120; locationproxy=near; origin=-400 20 8";
    let mut run = hammer(level);
    ["grenade EmitAISound", "shot EmitAISound"].iter().for_each(|input| run.input(input));
    run.pass(2.0);
    assert!(run.place("near")[0].hypot(run.place("near")[1]) > 110.0 && run.heard().is_empty());
    run.input("shot InsertSound 2000");
    run.pass(0.5);
    assert_eq!(run.heard(), ["Ring"]);
}

#[test]
fn a_sound_or_a_weapon_that_is_not_known_is_named() {
    let level = "ai_sound a; soundtype=256\nai_sound b; soundtype=8; soundcontext=8388608
        npc_metropolice c; additionalequipment=weapon_pistol\nnpc_metropolice d; additionalequipment=weapon_shotgn";
    let problems = format!("{:?}", open_in_hammer(level, &[]).build().unwrap().problems());
    for words in ["`soundtype` 256", "`soundcontext`", "did you mean `weapon_shotgun`"] {
        assert!(problems.contains(words), "{words}: {problems}");
    }
}
