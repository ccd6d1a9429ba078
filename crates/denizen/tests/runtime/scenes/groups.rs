//! Scenes of one name, and chains of next scripts.

use super::stage::*;

#[test]
fn scenes_of_one_name_have_equal_phases_on_every_tick() {
    let part = |name: &str, actor: &str, z: f32, x: f32, mode| {
        Scene::new(name, actor)
            .mark(at(x, z), 45.0, mode)
            .entry("enter")
            .action("beat")
            .repeat(2.0)
            .post_idle("lacking")
    };
    let scenes = [
        part("s", "a", 0.0, 1.0, MoveMode::Teleport).next("t"),
        part("s", "b", 4.0, 7.0, MoveMode::Walk).next("t"),
        part("t", "b", 4.0, 7.0, MoveMode::Stay),
        part("t", "a", 0.0, -6.0, MoveMode::Run),
    ];
    for rate in [7, 30, 64] {
        let mut run = settled(theatre(field(), scenes.clone()).tick_rate(rate));
        run.begin("s");
        for name in ["s", "t"] {
            run.reach(name, Entry);
            let mut ticks = 0;
            while run.stage(name) != Completed {
                let [a, b] = ["a", "b"].map(|actor| (run.shown(actor).clip, run.shown(actor).phase));
                assert_eq!(a, b, "{name} at {rate} Hz");
                run.tick_once();
                ticks += 1;
            }
            assert!(ticks > 4 * rate && run.stages(name) == [Completed; 2]);
        }
    }
}

#[test]
fn a_group_waits_for_an_actor_who_is_still_on_the_way_through_another_scene() {
    let mut run = staged([
        Scene::new("quick", "a").action("rest").next("s"),
        Scene::new("slow", "b").action("long").next("s"),
        Scene::new("s", "a").action("act"),
        Scene::new("s", "b").action("act"),
    ]);
    ["quick", "slow"].iter().for_each(|scene| run.begin(scene));
    assert_about(run.reach("s", Action), 3.0);
    assert_eq!(run.stages("s"), [Action; 2]);
}

#[test]
fn scenes_of_one_name_that_want_one_actor_play_in_turn() {
    for class in [own, source, goldsrc] {
        let mut run = mapped(&class("s; actor=a; play=act\ns; actor=a; play=rest"));
        run.film("s Use", 4.0);
        assert_eq!(run.stages("s"), [Completed; 2]);
    }
}

#[test]
fn a_cycle_of_repeatable_scripts_goes_round_until_it_is_cancelled() {
    let link =
        |name: &str, next: &str, clip: &str| Scene::new(name, "a").action(clip).next(next).repeatable(true);
    for scenes in [vec![link("s", "s", "act")], vec![link("s", "t", "rest"), link("t", "s", "enter")]] {
        let names = ["s", "t"].into_iter().take(scenes.len());
        let mut run = staged(scenes);
        let story = run.film("s BeginSequence", 10.2);
        assert!(run.fired("s", "OnBeginSequence") == 11 && !story.contains("idle"), "{story}");
        names.for_each(|name| run.fire(name, "CancelSequence", "").unwrap());
        run.pass(1.1);
        assert_eq!(run.owners("a"), [Layer::Scene, Layer::Own]);
    }
}

#[test]
fn a_cycle_ends_at_a_script_that_is_spent() {
    let mut run = mapped(&source("s; actor=a; play=rest; next=t\nt; actor=a; play=rest; next=s"));
    run.film("s BeginSequence", 3.0);
    assert_eq!([run.fired("s", "OnEndSequence"), run.fired("t", "OnEndSequence")], [1, 1]);
    assert_eq!((run.who("a").layer(), run.faults()), (Layer::Own, vec![]));
}

#[test]
fn a_cycle_that_takes_no_time_goes_one_step_a_tick() {
    let by_next = Scene::new("s", "a").next("s");
    let by_wire = Scene::new("s", "a").wire(Wire::new("OnEndSequence", "s", "BeginSequence"));
    for scene in [by_next, by_wire] {
        let mut run = staged([scene.repeatable(true)]);
        run.film("s BeginSequence", 1.0);
        assert_eq!(run.fired("s", "OnEndSequence"), 30);
    }
}
