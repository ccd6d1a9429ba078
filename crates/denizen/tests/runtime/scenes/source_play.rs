//! How Source's `scripted_sequence` finds its actor and plays.

use super::stage::*;

#[test]
fn a_named_script_recruits_nobody_until_it_is_given_an_input() {
    let mut run = mapped(&source("s; actor=a; idle=wait; play=act"));
    run.pass(5.0);
    assert_eq!((run.stage("s"), run.owners("a")), (Inert, vec![]));
}

#[test]
fn an_unnamed_script_starts_searching_at_one_second() {
    let mut run = mapped(&source("; actor=a; play=act"));
    run.until(2.0, |run| run.shown("a").clip == "act");
    assert_about(run.time(), 1.0);
}

#[test]
fn flag_16_and_move_to_position_hold_the_actor_until_begin_sequence() {
    let mut run = mapped(&source("s; actor=a; play=act; flags=16\nt; actor=b; play=act"));
    run.input("t MoveToPosition");
    run.pass(9.0);
    for scene in ["s", "t"] {
        assert_eq!(run.stage(scene), Waiting);
        run.begin(scene);
        assert_eq!(run.stage(scene), Action);
    }
}

#[test]
fn the_earlier_eligible_npc_beats_a_nearer_one() {
    let mut run =
        mapped(&source("s; actor=npc_mime; play=act; origin=0 100 0\nt; actor=npc_mime; play=act; flags=64"));
    ["s", "t"].iter().for_each(|scene| run.begin(scene));
    assert_eq!([run.status("s").actor, run.status("t").actor], [Some(run.one("a")), Some(run.one("b"))]);
}

#[test]
fn radius_0_is_unlimited_and_other_radii_also_restrict_names() {
    for (radius, stage) in [(0, Action), (199, Searching), (201, Action)] {
        let mut run = mapped(&source(&format!("s; actor=a; play=act; origin=200 0 0; m_flRadius={radius}")));
        run.begin("s");
        assert_eq!(run.stage("s"), stage, "{radius}");
    }
}

#[test]
fn alert_npcs_are_taken_by_name_and_not_by_class_and_fighting_ones_need_flag_64() {
    let lines = "class; actor=npc_mime; play=act; m_flRadius=50
        name; actor=a; play=act
        forced; actor=npc_mime; play=act; flags=64";
    for (fights, expected) in [(false, [Searching, Action, Action]), (true, [Searching, Searching, Action])] {
        let stages = ["class", "name", "forced"].map(|scene| {
            let mut run = mapped(&source(lines));
            let a = run.one("a");
            if fights {
                _ = run.provoke()
            } else {
                run.set_state(a, "alert").unwrap()
            }
            run.begin(scene);
            run.stage(scene)
        });
        assert_eq!(stages, expected);
    }
}

#[test]
fn a_missing_actor_is_sought_every_second() {
    let mut run = mapped(&source("s; actor=late; play=act"));
    run.begin("s");
    run.pass(2.3);
    assert!(run.outputs("s").is_empty() && run.status("s").reason.contains("late"));
    run.spawn(Spawn::of("npc_mime").named("late").at(at(3.0, 0.0))).unwrap();
    assert_about(run.reach("s", Action), 0.7);
}

fn start_with_mode(mode: u32) -> Run {
    let keys = "m_iszCustomMove=stride; origin=150 -60 8; angles=0 210 0";
    let mut run = mapped(&source(&format!("s; actor=a; play=act; move={mode}; {keys}")));
    run.begin("s");
    run.reach("s", Action);
    run
}

#[test]
fn modes_1_to_4_begin_at_the_scripts_position_and_yaw() {
    (1..=4).for_each(|mode| start_with_mode(mode).assert_stands("a", spot(150.0, -60.0), 210.0));
}

#[test]
fn mode_5_changes_only_yaw_and_mode_0_changes_neither() {
    start_with_mode(5).assert_stands("a", [0.0; 3], 210.0);
    start_with_mode(0).assert_stands("a", [0.0; 3], 0.0);
}

#[test]
fn an_identical_idle_and_action_hold_frame_zero() {
    let mut run = mapped(&source("s; actor=a; idle=act; play=act; flags=16"));
    run.pass(4.5);
    assert_eq!((run.shown("a").clip, run.shown("a").phase), ("act", 0.0));
    run.begin("s");
    assert_about(run.reach("s", Completed), 1.0);
}

#[test]
fn on_begin_sequence_precedes_the_entry() {
    let story = mapped(&source("s; actor=a; entry=enter; play=act")).film("s BeginSequence", 1.0);
    assert_eq!(story, "OnFoundNPC OnBeginSequence enter act");
}

#[test]
fn on_end_sequence_precedes_the_post_idle() {
    let story = mapped(&source("s; actor=a; play=act; post=rest")).film("s BeginSequence", 2.0);
    assert_eq!(story, "OnFoundNPC OnBeginSequence act OnEndSequence rest OnPostIdleEndSequence idle");
}

#[test]
fn a_looping_post_idle_fires_on_post_idle_end_sequence_every_pass() {
    let mut run = mapped(&source("s; actor=a; play=act; post=rest; flags=256"));
    run.film("s BeginSequence", 4.2);
    assert_eq!([run.fired("s", "OnEndSequence"), run.fired("s", "OnPostIdleEndSequence")], [1, 6]);
}

#[test]
fn a_looping_action_never_fires_on_end_sequence() {
    let mut run = mapped(&source("s; actor=a; play=act; m_bLoopActionSequence=1"));
    assert_eq!(run.film("s BeginSequence", 10.0), "OnFoundNPC OnBeginSequence act");
    assert_eq!(run.film("s CancelSequence", 1.0), "OnCancelSequence idle");
}

#[test]
fn the_repeat_time_changes_nothing() {
    let mut run = mapped(&source("s; actor=a; play=act; m_flRepeat=5000"));
    run.begin("s");
    assert_about(run.reach("s", Completed), 1.0);
}

#[test]
fn only_repeatable_scripts_can_complete_twice() {
    let mut run = mapped(&source("s; actor=a; play=rest\nt; actor=b; play=rest; flags=4"));
    for scene in ["s", "s", "t", "t"] {
        run.begin(scene);
        run.reach(scene, Completed);
    }
    run.pass(1.0);
    assert_eq!([run.fired("s", "OnEndSequence"), run.fired("t", "OnEndSequence")], [1, 2]);
    assert!(!run.has("s") && run.fired("s", "OnCancelSequence") == 0);
}

#[test]
fn next_script_skips_the_post_idle_and_keeps_the_actor_with_no_ai_between() {
    let mut run =
        mapped(&source("s; actor=a; play=act; post=rest; next=t; flags=256\nt; actor=b; play=long"));
    let story = run.film("s BeginSequence", 2.0);
    assert!(
        story.ends_with("act OnEndSequence OnPostIdleEndSequence OnFoundNPC OnBeginSequence long"),
        "{story}"
    );
    assert_eq!((run.owners("a"), run.owners("b")), (vec![Layer::Scene], vec![]));
}

#[test]
fn a_queued_script_waits_for_the_action_but_cuts_off_a_post_idle() {
    for (after, waits) in [(0.4, 0.6), (3.2, 0.0)] {
        let mut run =
            mapped(&source("s; actor=a; play=act; post=long; flags=256\nt; actor=a; play=act; flags=64"));
        run.film("s BeginSequence", after);
        run.begin("t");
        assert_about(run.reach("t", Action), waits);
        assert_eq!((run.stage("s"), run.owners("a")), (Completed, vec![Layer::Scene]));
    }
}

#[test]
fn without_flag_64_a_script_keeps_retrying_and_does_not_queue() {
    let mut run = mapped(&source("s; actor=a; play=act\nt; actor=a; play=act"));
    run.film("s MoveToPosition", 1.0);
    run.begin("t");
    assert_eq!((run.stage("t"), run.status("t").reason), (Searching, "its actor `a` is in another scene"));
    run.begin("s");
    run.reach("t", Completed);
}

#[test]
fn a_newcomer_evicts_a_queued_script_unless_it_has_priority_or_is_the_next_script() {
    for (next, flags, heir) in [("", 64, "u"), ("", 576, "t"), ("t", 64, "t")] {
        let mut run = mapped(&source(&format!(
            "s; actor=a; play=act; next={next}\nt; actor=a; play=act; flags={flags}\nu; actor=a; play=act; flags=64"
        )));
        ["s", "t", "u"].iter().for_each(|scene| run.begin(scene));
        run.reach("s", Completed);
        assert_eq!(run.stage(heir), Action);
        assert_eq!(run.fired("t", "OnCancelFailedSequence"), usize::from(heir == "u"));
    }
}

#[test]
fn same_name_scripts_wait_for_the_last_actor_and_then_play_in_phase() {
    let mut run =
        mapped(&source("s; actor=a; play=long; move=4\ns; actor=b; play=long; move=1; origin=200 100 0"));
    run.begin("s");
    assert!(run.reach("s", Action) > 1.0);
    while run.stage("s") == Action {
        assert_eq!(run.shown("a").phase, run.shown("b").phase);
        run.tick_once();
    }
    assert_eq!(run.stages("s"), [Completed; 2]);
}
