//! How Source's `scripted_sequence` is cancelled, interrupted and bereaved, and what its clips' events do.

use super::stage::*;

/// As `mapped`, with a mime whose clip `numbered` lasts 2 s and has these events of a QC's, at 10 frames a second.
fn with_events(events: &str, lines: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mime.qc");
    let sequences =
        format!("$sequence idle \"idle\" loop ACT_IDLE 1\n$sequence numbered \"numbered\" fps 10 {events}");
    std::fs::write(&file, format!("$modelname \"mime.mdl\"\n{sequences}\n")).unwrap();
    let kind = mime().model(ModelFile::read([file]).unwrap().model).clip(Clip::new("numbered", 2.0));
    let entities =
        format!("npc_mime a; origin=0 0 0\nnpc_mime b; origin=0 100 0\ninfo_null bell\n{}", source(lines));
    settled(open("goldsrc", &entities).kind(kind))
}

#[test]
fn cancel_sequence_releases_at_once_and_fires_on_cancel_sequence_alone() {
    let mut run = mapped(&source("s; actor=a; play=long"));
    run.film("s BeginSequence", 1.0);
    run.input("s CancelSequence");
    assert_eq!(run.who("a").layer(), Layer::Own);
    run.pass(4.0);
    assert_eq!(run.outputs("s"), ["OnFoundNPC", "OnBeginSequence", "OnCancelSequence"]);
    run.begin("s");
    run.reach("s", Completed);
}

#[test]
fn an_unreachable_mark_fires_both_cancel_outputs() {
    let mut run = mapped(&(source("s; actor=a; play=act; move=1; origin=200 0 0") + WALL));
    run.begin("s");
    assert_about(run.reach("s", Cancelled), 1.0);
    assert_eq!(run.outputs("s"), ["OnFoundNPC", "OnCancelSequence", "OnCancelFailedSequence"]);
    assert!(run.status("s").reason.starts_with("its actor cannot reach the mark"));
}

#[test]
fn damage_cancels_the_group_and_seeing_an_enemy_does_not() {
    let mut run = mapped(&source("s; actor=a; play=long\ns; actor=b; play=long"));
    run.begin("s");
    run.provoke();
    let a = run.one("a");
    run.damage(a, 1.0, None).unwrap();
    run.pass(0.5);
    assert_eq!(run.stages("s"), [Action; 2], "only someone's blow interrupts");
    run.wound("b", 1.0);
    assert_eq!((run.stages("s"), run.fired("s", "OnCancelSequence")), (vec![Cancelled; 2], 2));
}

#[test]
fn flag_32_ignores_nonlethal_damage_and_event_1002_but_not_death() {
    let mut run = with_events("{ event 1002 1 }", "s; actor=a; play=numbered; flags=32");
    run.film("s BeginSequence", 0.5);
    run.wound("a", 50.0);
    assert_eq!(run.stage("s"), Action);
    run.wound("a", 50.0);
    assert_eq!((run.stage("s"), run.status("s").reason), (Cancelled, "its actor died"));
}

#[test]
fn events_1001_and_1002_switch_interruption_off_and_on() {
    let mut run = with_events("{ event 1001 1 } { event 1002 8 }", "s; actor=a; play=numbered");
    run.begin("s");
    for stage in [Action, Cancelled] {
        run.pass(0.5);
        run.wound("a", 1.0);
        assert_eq!(run.stage("s"), stage);
    }
}

#[test]
fn with_flag_4096_partners_continue_after_a_mid_action_death() {
    let mut run = mapped(&source("s; actor=a; play=long; flags=4096\ns; actor=b; play=long"));
    run.film("s BeginSequence", 1.0);
    run.wound("a", 110.0);
    assert_eq!(run.stages("s"), [Cancelled, Action]);
    run.pass(2.1);
    assert_eq!(run.stages("s"), [Cancelled, Completed]);
}

#[test]
fn event_1003_with_option_3_fires_on_script_event_03_and_option_9_fires_nothing() {
    let events = "{ event 1003 1 \"3\" } { event 1003 2 \"9\" } { event 1003 3 \"bell\" }";
    let mut run = with_events(events, "s; actor=a; play=numbered");
    assert_eq!(run.film("s BeginSequence", 1.0), "OnFoundNPC OnBeginSequence numbered OnScriptEvent03");
    assert_eq!((run.heard(), run.faults()), (vec!["Use".to_owned()], vec![]));
}

#[test]
fn event_1000_leaves_a_corpse_which_stays_only_with_flag_8() {
    for flags in [0, 8] {
        let mut run = with_events("{ event 1000 5 }", &format!("s; actor=a; play=numbered; flags={flags}"));
        run.film("s BeginSequence", 1.5);
        assert!(run.who("a").is_alive());
        run.pass(1.5);
        assert_eq!(
            (run.who("a").is_alive(), run.shown("a").clip, run.fired("a", "OnDeath")),
            (false, "numbered", 1)
        );
        run.pass(20.0);
        assert_eq!(run.has("a"), flags == 8);
    }
}

#[test]
fn event_1010_undoes_event_1000() {
    let mut run = with_events("{ event 1000 2 } { event 1010 6 }", "s; actor=a; play=numbered");
    run.film("s BeginSequence", 3.0);
    assert!(run.stage("s") == Completed && run.who("a").is_alive());
}

#[test]
fn an_actor_who_has_acted_its_death_dies_however_it_is_let_go() {
    let endings: [fn(&mut Run, Id); 4] = [
        |run, _| run.input("s CancelSequence"),
        |run, _| run.input("s Kill"),
        |run, a| run.hold(a).unwrap(),
        |run, _| run.pass(0.6),
    ];
    for end in endings {
        let mut run = mapped(&source("s; actor=a; play=perish; next=t\nt; play=act"));
        run.film("s BeginSequence", 0.5);
        let a = run.one("a");
        end(&mut run, a);
        run.tick_once();
        assert!(!run.who("a").is_alive() && run.stage("t") == Inert);
        run.resurrect(a).unwrap();
        run.pass(5.0);
        assert!(run.who("a").is_alive(), "only a corpse fades");
    }
}

#[test]
fn teleporting_an_actor_who_is_on_its_mark_ends_its_script_as_a_success() {
    for input in ["s MoveToPosition", "s BeginSequence"] {
        let mut run = mapped(
            &(source("s; actor=a; idle=wait; play=long") + "point_teleport p; target=a; origin=-99 0 0"),
        );
        run.film(input, 1.0);
        run.input("p Teleport");
        run.pass(1.0);
        assert_eq!((run.stage("s"), run.fired("s", "OnEndSequence")), (Completed, 1));
        run.assert_stands("a", spot(-99.0, 0.0), 0.0);
    }
}

#[test]
fn cancelling_a_script_does_not_strand_the_one_queued_behind_it() {
    let mut run = mapped(&source("s; actor=a; play=long\nt; actor=a; play=act; flags=64"));
    ["s BeginSequence", "t BeginSequence", "s CancelSequence"].iter().for_each(|input| run.input(input));
    assert_about(run.reach("t", Action), 0.0);
}
