//! The ten steps of a scene, and the four things that modify them, under the default options.

use super::stage::*;

fn whole() -> Scene {
    Scene::new("s", "a").idle("wait").entry("enter").action("act").post_idle("rest")
}

#[test]
fn step_1_it_is_inert_until_it_is_begun() {
    let mut run = staged([whole()]);
    run.pass(5.0);
    assert_eq!((run.stage("s"), run.who("a").layer(), run.outputs("s").len()), (Inert, Layer::Own, 0));
    run.begin("s");
    assert_eq!((run.who("a").layer(), run.who("a").state()), (Layer::Scene, "script"));
    assert_eq!(run.who("a").scene(), Some(run.entity_named("s").unwrap().id()));
}

#[test]
fn step_2_it_takes_the_nearest_npc() {
    for (z, nearest) in [(1.0, "a"), (3.0, "b")] {
        let mut run =
            staged([Scene::new("s", "npc_mime").mark(at(0.0, z), 0.0, MoveMode::Stay).action("act")]);
        run.begin("s");
        let id = run.one(nearest);
        assert_eq!(run.status("s").actor, Some(id));
        let found = run.pick(|kind| match kind {
            EventKind::Output { output, activator, .. } if &**output == "OnFoundNPC" => *activator,
            _ => None,
        });
        assert_eq!(found, [id]);
    }
}

#[test]
fn step_3_the_actor_goes_to_the_mark_or_stands_still() {
    let mut run =
        staged([whole().mark(at(3.0, 0.0), 90.0, MoveMode::Walk), Scene::new("t", "b").action("long")]);
    let b = run.one("b");
    let order = run.order(b, Order::move_to(at(-15.0, 4.0))).unwrap();
    run.pass(1.0);
    ["s", "t"].iter().for_each(|scene| run.begin(scene));
    let stopped_at = run.position(b);
    assert!(run.stage("s") == Approaching && matches!(run.outcome(order), Some(OrderOutcome::Cancelled(_))));
    run.pass(1.0);
    assert_eq!(run.position(b), stopped_at);
    run.reach("s", Entry);
    run.assert_stands("a", at(3.0, 0.0), 90.0);
}

#[test]
fn step_4_the_idle_plays_only_if_there_is_something_to_wait_for() {
    let mut run = staged([whole()]);
    assert_eq!(run.film("s MoveToPosition", 4.1), "OnFoundNPC wait");
    assert_eq!(run.status("s").passes, 4);
    let mut run = staged([whole().idle("lacking")]);
    assert_eq!(run.film("s BeginSequence", 0.2), "OnFoundNPC OnBeginSequence enter");
    assert!(run.events.iter().all(|event| !matches!(event.kind, EventKind::StandIn { .. })));
}

#[test]
fn steps_5_to_9_come_in_order_and_take_their_clips_time() {
    let story = staged([whole()]).film("s BeginSequence", 3.0);
    assert_eq!(story, "OnFoundNPC OnBeginSequence enter act rest OnPostIdleEndSequence OnEndSequence idle");
    let mut run = staged([whole()]);
    run.begin("s");
    for (stage, seconds) in [(Entry, 0.0), (Action, 0.5), (PostIdle, 1.0), (Completed, 0.5)] {
        assert_about(run.reach("s", stage), seconds);
    }
}

#[test]
fn steps_6_to_8_are_each_skipped_without_a_clip() {
    for (scene, clips) in [
        (whole().entry(""), "act rest"),
        (whole().action(""), "enter rest"),
        (whole().post_idle(""), "enter act"),
    ] {
        let expected = format!("OnFoundNPC OnBeginSequence {clips} OnPostIdleEndSequence OnEndSequence idle");
        assert_eq!(staged([scene]).film("s BeginSequence", 3.0), expected);
    }
}

#[test]
fn step_10_the_actor_is_handed_on_and_then_goes_back_to_its_brain() {
    let mut run = staged([whole().next("t"), Scene::new("t", "nobody").action("long")]);
    let ends = "OnPostIdleEndSequence OnEndSequence";
    assert_eq!(
        run.film("s BeginSequence", 6.0),
        format!(
            "OnFoundNPC OnBeginSequence enter act rest {ends} OnFoundNPC OnBeginSequence long {ends} idle"
        )
    );
    assert_eq!(run.owners("a"), [Layer::Scene, Layer::Own]);
    run.provoke();
    run.until(1.0, |run| run.who("a").state() == "combat");
}

#[test]
fn start_on_spawn_and_move_to_position_wait_for_begin_sequence() {
    for on_spawn in [true, false] {
        let mut run = staged([whole().mark(at(2.0, 0.0), 0.0, MoveMode::Run).start_on_spawn(on_spawn)]);
        if !on_spawn {
            run.input("s MoveToPosition");
        }
        run.pass(8.0);
        assert_eq!((run.stage("s"), run.shown("a").clip), (Waiting, "wait"));
        assert_eq!(run.status("s").reason, "it has not been sent BeginSequence");
        assert_eq!(run.film("s BeginSequence", 0.2), "OnBeginSequence enter");
    }
}

#[test]
fn a_scene_idles_until_the_others_of_its_name_are_in_position() {
    let mut run =
        staged([whole(), Scene::new("s", "b").mark(at(5.0, 4.0), 0.0, MoveMode::Walk).action("act")]);
    assert_eq!(run.film("s BeginSequence", 1.0), "OnFoundNPC OnFoundNPC wait");
    assert_eq!(run.status("s").reason, "another scene of its name is not ready");
    run.reach("s", Entry);
    assert_eq!(run.stages("s"), [Entry, Action]);
}

#[test]
fn a_sleeping_actor_wakes_without_on_wake() {
    let mut run = staged([whole()]);
    run.input("a Sleep");
    run.begin("s");
    run.pass(3.0);
    assert_eq!((run.who("a").state(), run.outputs("a")), ("idle", vec!["OnSleep".to_owned()]));
}

#[test]
fn an_idle_that_is_the_action_holds_its_first_frame_and_fires_nothing() {
    let mut run = staged([Scene::new("s", "a").idle("BEAT").action("beat")]);
    assert_eq!(run.film("s MoveToPosition", 3.0), "OnFoundNPC beat");
    assert_eq!(run.shown("a").phase, 0.0);
    let story = run.film("s BeginSequence", 1.0);
    assert_eq!(story, "OnBeginSequence OnScriptEvent01 OnPostIdleEndSequence OnEndSequence idle");
}

#[test]
fn a_cancel_waits_for_the_action_but_not_for_anything_else() {
    let mut run = staged([whole().loop_action(true)]);
    run.begin("s");
    assert_eq!(run.film("s CancelSequence", 1.3), "act");
    assert_about(run.reach("s", Cancelled), 0.2);
    run.input("s MoveToPosition");
    assert_eq!(run.film("s CancelSequence", 0.1), "OnCancelSequence OnCancelFailedSequence idle");
    assert_eq!((run.fired("s", "OnCancelSequence"), run.fired("s", "OnEndSequence")), (2, 0));
}

#[test]
fn all_eight_script_events_fire_and_reach_their_wires() {
    let scene = Scene::new("s", "a")
        .action("cues")
        .wire(Wire::new("OnScriptEvent08", "b", "SetHealth").parameter("8"));
    let mut run = staged([scene]);
    let events: Vec<String> = (1..=8).map(|number| format!("OnScriptEvent0{number}")).collect();
    assert!(run.film("s Use", 2.0).contains(&events.join(" ")));
    assert_eq!(run.who("b").health(), 8.0);
}

#[test]
fn a_scene_that_is_removed_frees_its_actor_and_fires_nothing() {
    let mut run = staged([whole()]);
    run.begin("s");
    assert_eq!(run.film("s Kill", 1.0), "idle");
    assert_eq!(run.who("a").layer(), Layer::Own);
}

#[test]
fn bad_numbers_are_refused() {
    let nowhere = whole().mark([f32::NAN; 3], 0.0, MoveMode::Walk);
    let unturned = whole().mark([0.0; 3], f32::NAN, MoveMode::Turn);
    for scene in
        [whole().radius(-1.0), whole().deadline(f32::NAN), whole().repeat(f32::INFINITY), nowhere, unturned]
    {
        assert!(theatre(field(), [scene.clone()]).build().is_err(), "{scene:?}");
    }
}
