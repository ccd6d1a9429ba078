//! What Quake, GoldSrc and Source do with their own keys, flags and inputs.

use denizen::*;

use super::map::*;
use crate::support::*;

const SQUARE: &str = "path_corner b; target=c; origin=100 0 0
    path_corner c; target=d; origin=100 100 0
    func_train train; target=a; speed=100; box=-200 -200 0 -190 -190 8";

/// The seconds until each of these corners is next passed, from one to the next.
fn laps<const N: usize>(run: &mut Run, corners: [&str; N]) -> [f64; N] {
    corners.map(|corner| {
        let before = run.fired(corner, "OnPass");
        (run.until(30.0, |run| run.fired(corner, "OnPass") > before) * 5.0).round() / 5.0
    })
}

#[test]
fn quake_leaves_out_what_is_not_for_the_difficulty() {
    let level = "monster_dog always; origin=0 0 24
        monster_dog not_easy; origin=64 0 24; spawnflags=256
        monster_dog only_hard; origin=128 0 24; spawnflags=768
        monster_dog not_hard; origin=192 0 24; spawnflags=1024
        func_door gate; spawnflags=1024; box=0 100 0 64 108 96";
    for (difficulty, present, doors) in [
        (Difficulty::Easy, [true, false, false, true], 1),
        (Difficulty::Normal, [true, true, false, true], 1),
        (Difficulty::Hard, [true, true, true, false], 0),
    ] {
        let run = Run::of(&open("quake", level).difficulty(difficulty).build().unwrap());
        assert_eq!(["always", "not_easy", "only_hard", "not_hard"].map(|name| run.has(name)), present);
        assert_eq!(run.fixtures().count(), doors);
    }
}

#[test]
fn what_waits_for_a_global_state_works_only_once_that_is_on() {
    let level = "info_null log
        trigger_auto later; globalstate=Alarm; target=log; triggerstate=1
        multisource gate; globalstate=alarm
        trigger_relay relay; master=gate; target=log; triggerstate=2
        env_global switch; globalstate=alarm; triggermode=3";
    let mut run = of("goldsrc", level);
    run.pass(1.0);
    run.input("relay Use");
    assert!(run.heard().is_empty());
    ["switch Use", "relay Use"].iter().for_each(|input| run.input(input));
    assert_eq!(run.heard(), ["Use toggle"]);
    assert_eq!(run.globals().collect::<Vec<_>>(), ["alarm"]);
    assert_loads(&run);
    ["switch Remove", "switch Use"].iter().for_each(|input| run.input(input));
    assert_eq!(run.globals().count(), 0);

    let mut from_the_host = of("goldsrc", level);
    from_the_host.set_global("ALARM", true);
    let mut from_the_level = of("goldsrc", &format!("{level}; spawnflags=1; initialstate=1"));
    for run in [&mut from_the_host, &mut from_the_level] {
        run.pass(1.0);
        assert_eq!(run.heard(), ["Use on"]);
    }
}

#[test]
fn goldsrc_trains_and_hurts_toggle_whatever_a_relay_says() {
    let mut run = of(
        "goldsrc",
        &format!(
            "{SQUARE}
            path_corner a; target=b; origin=0 0 0
            path_corner d; target=a; origin=0 100 0
            trigger_relay go; target=train
            trigger_relay burn; target=fire
            trigger_hurt fire; spawnflags=2; dmg=10; box=-250 200 0 -150 250 64"
        ),
    );
    let player = run.player(spot(-200.0, 225.0));
    ["go Use", "burn Use"].iter().for_each(|input| run.input(input));
    assert_eq!(laps(&mut run, ["b"]), [1.0]);
    assert!(run.health(player) < run.someone(player).unwrap().full_health());
}

#[test]
fn only_quakes_triggers_can_be_used() {
    for (game, fired) in [("quake", 1), ("goldsrc", 0)] {
        let mut run = of(game, "info_null log\ntrigger_once once; target=log; box=100 100 0 164 164 64");
        run.input("once Use");
        assert_eq!((run.heard().len(), run.faults().len()), (fired, 0), "{game}");
    }
}

#[test]
fn a_quake_train_runs_on_when_it_is_used_again() {
    let ends = "path_corner a; target=b; origin=0 0 0\npath_corner d; target=a; origin=0 100 0";
    let mut run = of("quake", &format!("{SQUARE}\n{ends}"));
    run.input("train Use");
    run.pass(0.4);
    run.input("train Use");
    run.pass(4.2);
    assert_eq!(["b", "c", "d", "a"].map(|corner| run.fired(corner, "OnPass")), [1; 4]);
}

#[test]
fn a_train_waits_hurries_and_jumps_as_each_corner_says() {
    let ends = "path_corner a; target=b; origin=0 0 0; spawnflags=2\npath_corner d; target=a; origin=0 100 0; wait=3; speed=50";
    let mut run = of("goldsrc", &format!("{SQUARE}\n{ends}"));
    run.input("train Use");
    assert_eq!(laps(&mut run, ["b", "c", "d", "a", "b"]), [1.0, 1.0, 1.0, 3.0, 2.0]);
    assert_loads(&run);
}

#[test]
fn a_path_may_loop_back_to_its_middle() {
    let ends = "path_corner a; target=b; origin=0 0 0\npath_corner d; target=c; origin=0 100 0";
    let mut run = of("goldsrc", &format!("{SQUARE}\n{ends}"));
    run.input("train Use");
    run.pass(6.5);
    assert_eq!(["b", "c", "d"].map(|corner| run.fired(corner, "OnPass")), [1, 3, 2]);
}

#[test]
fn a_hurt_that_fires_for_players_ignores_monsters() {
    let mut run = of(
        "goldsrc",
        "info_null log
        monster_scientist doc; origin=20 20 0
        trigger_hurt fire; spawnflags=16; dmg=1; target=log; box=0 0 0 200 200 64",
    );
    run.pass(0.2);
    assert_eq!((run.fired("fire", "OnHurt"), run.heard().len()), (1, 0));
    run.player(spot(150.0, 150.0));
    run.pass(0.5);
    assert_eq!(run.heard().len(), 1);
}

#[test]
fn a_source_door_that_starts_open_stays_shut_once_it_is_closed() {
    let mut run = of("goldsrc", "func_door d; spawnflags=1; wait=1; StartDisabled=0; box=0 0 0 64 8 96");
    run.input("d Close");
    run.pass(6.0);
    assert_eq!(run.outputs("d"), ["OnClose", "OnFullyClosed"]);
    run.input("d Open");
    run.pass(6.0);
    assert_eq!(run.outputs("d")[2..], ["OnOpen", "OnFullyOpen", "OnClose", "OnFullyClosed"]);
}

#[test]
fn a_maker_puts_several_children_in_its_radius_or_in_a_line() {
    let level = "npc_citizen model; origin=200 200 0; spawnflags=2048
        npc_template_maker maker; TemplateName=model; Radius=150; MaxNPCCount=9; StartDisabled=1; origin=0 0 0";
    let mut run = of("goldsrc", level);
    ["maker SpawnMultiple 4", "maker SpawnNPCInRadius"].iter().for_each(|input| run.input(input));
    assert_eq!(run.npcs().filter(|npc| apart(npc.position(), spot(0.0, 0.0)) <= units(151.0)).count(), 5);
    let mut run = of("goldsrc", level);
    (0..3).for_each(|_| run.input("maker SpawnNPCInLine"));
    let line: Vec<[f32; 3]> = run.npcs().map(|npc| npc.position()).collect();
    assert!(
        line.len() == 3 && line.is_sorted_by(|a, b| a[0] > b[0]) && line.iter().all(|at| at[2].abs() < 0.1),
        "{line:?}"
    );
}

#[test]
fn an_endless_makers_corpses_fade() {
    let mut run = of(
        "goldsrc",
        "npc_maker maker; NPCType=npc_citizen; NPCTargetname=kid; spawnflags=32; MaxLiveChildren=1; origin=0 0 0",
    );
    run.pass(0.5);
    let first = run.one("kid");
    run.input("kid BecomeRagdoll");
    run.pass(11.0);
    assert!(run.someone(first).is_err());
}

const POLICE: &str = "npc_metropolice cop; origin=0 0 0
    ai_relationship truce; subject=cop; target=!player; disposition=3; StartActive=1
    ai_relationship hunt; subject=cop; target=!player; disposition=1";

#[test]
fn a_relationship_that_starts_active_holds_from_the_first_look() {
    let mut run = of("goldsrc", POLICE);
    run.player(spot(100.0, 0.0));
    run.pass(1.0);
    assert_eq!(run.fired("cop", "OnFoundEnemy"), 0);
}

#[test]
fn a_relationship_reverts_to_the_one_before_or_to_the_factions() {
    for (revert, fights) in [("RevertRelationship", false), ("RevertToDefaultRelationship", true)] {
        let mut run = of("goldsrc", POLICE);
        let (cop, player) = (run.one("cop"), run.player(spot(100.0, 0.0)));
        run.input("hunt ApplyRelationship");
        run.pass(0.5);
        assert_eq!(run.npc(cop).unwrap().enemy(), Some(player));
        run.input(&format!("hunt {revert}"));
        run.pass(0.5);
        assert_eq!(run.npc(cop).unwrap().enemy().is_some(), fights, "{revert}");
    }
}

#[test]
fn a_teleport_keeps_the_offset_from_its_landmark_and_moves_players() {
    let mut run = of(
        "goldsrc",
        "info_target mark; origin=0 0 0
        info_target there; origin=-100 200 0; angles=0 90 0
        trigger_teleport gate; target=there; landmark=mark; spawnflags=1; StartDisabled=0; box=0 -50 0 200 50 64",
    );
    let player = run.player(spot(100.0, 0.0));
    run.tick_once();
    assert!(apart(run.position(player), spot(0.0, 200.0)) < 0.01);
    assert_eq!((run.someone(player).unwrap().yaw(), run.heard()), (0.0, vec!["Teleport there".to_owned()]));
}

#[test]
fn source_triggers_tell_allies_from_foes_and_nobody_is_in_a_vehicle() {
    for (flags, expected) in
        [(16, [0, 1, 0]), (2, [0, 1, 1]), (33, [0, 0, 0]), (512, [1, 0, 0]), (2050, [0, 0, 0])]
    {
        let touches = ["", "npc_citizen n; origin=50 50 0", "npc_zombie n; origin=50 50 0"].map(|npc| {
            let trigger =
                format!("trigger_multiple t; StartDisabled=0; spawnflags={flags}; box=0 0 0 100 100 64");
            let mut run = of("goldsrc", format!("{trigger}\n{npc}").trim());
            if npc.is_empty() {
                run.player(spot(50.0, 50.0));
            }
            run.tick_once();
            run.fired("t", "OnStartTouch")
        });
        assert_eq!(touches, expected, "flags {flags}");
    }
}

#[test]
fn inputs_change_a_timers_next_time_and_a_hurts_damage() {
    let mut run = of(
        "goldsrc",
        "logic_timer timer; RefireTime=2
        trigger_hurt fire; damage=2; StartDisabled=1; spawnflags=1; box=0 0 0 100 100 64",
    );
    let player = run.player(spot(50.0, 50.0));
    ["timer AddToTimer 3", "timer SubtractFromTimer 1", "fire SetDamage 40", "fire Enable"]
        .iter()
        .for_each(|input| run.input(input));
    run.pass(0.2);
    assert_eq!(run.someone(player).unwrap().full_health() - run.health(player), 20.0);
    run.until(9.0, |run| run.fired("timer", "OnTimer") == 1);
    assert!((run.time() - 4.0).abs() < 0.1, "{}", run.time());
    assert_loads(&run);
}

#[test]
fn check_names_what_is_not_simulated_and_groups_dead_wires() {
    let level = "npc_citizen c; origin=0 0 0; ammosupply=Pistol; skin=2; spawnflags=1048576
        logic_relay a; OnTrigger=lamp,TurnOn,,0,-1; OnTrigger=lamp,TurnOff,,1,-1
        logic_relay b; OnTrigger=intro,BeginSequence,,0,-1";
    let problems = open("goldsrc", level).build().unwrap().check().unwrap().problems;
    let about = |word: &str| -> Vec<_> {
        let found = problems.iter().filter(|problem| problem.message.contains(word));
        found.map(|problem| (problem.severity, problem.message.as_str())).collect()
    };
    assert!(
        problems[0].severity == Severity::Error && problems[0].message.contains("`intro`"),
        "{problems:#?}"
    );
    assert!(
        matches!(about("`lamp`")[..], [(Severity::Warning, text)] if text.contains("as one more connection does"))
    );
    assert!(
        matches!(about("not simulated")[..], [(Severity::Note, text)] if text.ends_with("ammosupply (1), flag 1048576 (1)")),
        "{problems:#?}"
    );
}
