//! Relays, timers, counters and their like.

use super::map::*;
use crate::support::*;

#[test]
fn an_auto_fires_after_a_fifth_of_a_second() {
    let mut run = map("logic_auto a; spawnflags=1");
    let took = run.until(1.0, |run| run.fired("a", "OnMapSpawn") == 1);
    assert!((took - 0.2).abs() < 0.05 && !run.has("a"), "{took}");
}

#[test]
fn a_relay_is_deaf_until_its_longest_delay_and_can_cancel() {
    let mut run = map("info_null log
        logic_relay r; OnTrigger=log,Late,,1,-1
        logic_relay once; spawnflags=1; StartDisabled=1");
    (0..2).for_each(|_| run.input("r Trigger"));
    run.pass(1.1);
    run.input("r Trigger");
    run.input("r CancelPending");
    run.pass(1.1);
    assert_eq!((run.fired("r", "OnTrigger"), run.heard().len()), (2, 1));
    ["Trigger", "Enable", "Trigger", "Trigger"].iter().for_each(|input| run.input(&format!("once {input}")));
    assert_eq!(run.fired("once", "OnTrigger"), 1);
}

#[test]
fn timers_keep_their_periods() {
    let mut run = map("logic_timer t; RefireTime=0.25
        logic_timer both; RefireTime=4; spawnflags=1
        logic_timer random; UseRandomTime=1; LowerRandomBound=1; UpperRandomBound=2");
    run.pass(10.1);
    run.input("t Disable");
    assert!(
        run.outputs("both") == ["OnTimerLow", "OnTimerHigh"]
            && (6..10).contains(&run.fired("random", "OnTimer"))
    );
    run.pass(1.0);
    assert_eq!(run.fired("t", "OnTimer"), 40);
}

#[test]
fn a_counter_hits_each_bound_once() {
    let mut run = map("info_null log
        math_counter c; min=0; max=2; OnHitMax=log,Max,,0,-1; OnHitMin=log,Min,,0,-1; OnGetValue=log,Is,,0,-1");
    for input in [
        "Add 1",
        "Add 1",
        "Add 5",
        "GetValue",
        "Subtract 9",
        "Disable",
        "Add 2",
        "Enable",
        "SetValue 2",
        "Add x",
    ] {
        run.input(&format!("c {input}"));
    }
    assert_eq!(run.heard(), ["Max", "Is 2", "Min", "Max"]);
    assert!(run.faults()[0].message().contains("`Add` needs a number, not `x`"));
}

#[test]
fn branches_tell_their_listener() {
    let mut run = map("logic_branch a
        logic_branch b
        logic_branch_listener l; Branch01=a; Branch02=b");
    ["a Test", "a SetValueTest 1", "b Toggle", "b SetValue 1", "a SetValue 0", "b Toggle"]
        .iter()
        .for_each(|input| run.input(input));
    assert_eq!(run.outputs("a"), ["OnFalse", "OnTrue"]);
    assert_eq!(run.outputs("l"), ["OnMixed", "OnAllTrue", "OnMixed", "OnAllFalse"]);
}

#[test]
fn a_case_matches_values_and_shuffles_without_repeats() {
    let mut run = map("info_null log
        logic_case c; Case01=red; Case03=2; OnCase01=log,A,,0,-1; OnCase03=log,B,,0,-1; OnCase09=log,C,,0,-1; OnDefault=log,No,,0,-1");
    ["c InValue 2.0", "c InValue Red", "c InValue 7"].iter().for_each(|input| run.input(input));
    assert_eq!(run.heard(), ["B", "A", "No 7"]);
    (0..30).for_each(|_| run.input("c PickRandomShuffle"));
    let picks = run.heard();
    assert!(picks.len() == 30 && picks.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(picks.chunks(3).all(|round| round[0] != round[2]));
}

#[test]
fn a_comparison_fires_by_its_values() {
    let mut run = map("logic_compare c; CompareValue=2");
    ["c SetValueCompare 1", "c SetValue 2", "c Compare"].iter().for_each(|input| run.input(input));
    assert_eq!(run.outputs("c"), ["OnNotEqualTo", "OnLessThan", "OnEqualTo"]);
}

#[test]
fn a_choreographed_scene_completes_unless_cancelled() {
    let mut run = map("logic_choreographed_scene s");
    for (input, seconds) in [("s Start", 1.0), ("s Start", 2.1), ("s Start", 1.0), ("s Cancel", 5.0)] {
        run.input(input);
        run.pass(seconds);
    }
    assert_eq!(run.outputs("s"), ["OnStart", "OnCompletion", "OnStart", "OnCanceled"]);
}

#[test]
fn a_teleport_moves_and_turns_its_target() {
    let mut run = map("npc_citizen c; origin=0 0 0
        point_teleport p; target=c; origin=100 50 0; angles=0 90 0");
    run.input("p Teleport");
    let npc = run.npc(run.one("c")).unwrap();
    assert!(apart(npc.position(), spot(100.0, 50.0)) < 0.01 && (npc.yaw() - 90.0).abs() < 0.1);
}
