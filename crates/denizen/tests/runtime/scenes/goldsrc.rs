//! GoldSrc's `scripted_sequence` and `aiscripted_sequence`.

use super::stage::*;

#[test]
fn the_killtarget_precedes_the_target_and_cancellation_fires_neither() {
    let entities =
        goldsrc("s; actor=a; play=act; target=one; killtarget=two; delay=1") + "info_null one\ninfo_null two";
    let mut run = mapped(&entities);
    run.input("s Use");
    let a = run.one("a");
    run.damage(a, 1.0, None).unwrap();
    run.pass(4.0);
    assert!(run.stage("s") == Cancelled && run.heard().is_empty());
    run.film("s Use", 1.9);
    assert!(run.stage("s") == Completed && run.heard().is_empty());
    run.pass(0.3);
    assert_eq!(run.heard(), ["Kill", "Use"]);
}

#[test]
fn a_script_with_an_idle_recruits_at_once_and_waits_to_be_used() {
    let mut run =
        mapped(&goldsrc("s; actor=a; idle=wait; play=act; move=1; origin=60 0 0\n; actor=b; idle=wait"));
    run.pass(9.0);
    assert_eq!((run.stage("s"), run.shown("a").clip, run.shown("b").clip), (Waiting, "wait", "wait"));
    run.film("s Use", 0.5);
    run.input("s Use");
    assert_about(run.reach("s", Completed), 0.5);
}

#[test]
fn names_ignore_the_radius_and_classes_need_it() {
    for (actor, radius, stage) in [
        ("a", 10, Action),
        ("npc_mime", 10, Searching),
        ("npc_mime", 0, Searching),
        ("npc_mime", 210, Action),
    ] {
        let mut run =
            mapped(&goldsrc(&format!("s; actor={actor}; play=act; origin=200 0 0; m_flRadius={radius}")));
        run.input("s Use");
        assert_eq!(run.stage("s"), stage, "{actor} within {radius}");
    }
}

#[test]
fn only_walkers_and_runners_delay_a_group() {
    for (other, stage) in [("actor=late", Action), ("actor=b; move=2; origin=200 100 0", Waiting)] {
        let mut run = mapped(&goldsrc(&format!("s; actor=a; play=act\ns; {other}")));
        run.input("s Use");
        assert_eq!(run.stage("s"), stage);
    }
}

#[test]
fn lethal_damage_kills_once_the_script_releases_its_actor() {
    let endings: [fn(&mut Run, Id); 5] = [
        |run, _| assert_about(run.reach("s", Completed), 2.0),
        |run, _| run.input("s CancelSequence"),
        |run, _| run.input("s Kill"),
        |run, a| run.hold(a).unwrap(),
        |run, a| run.release(a).unwrap(),
    ];
    for end in endings {
        let mut run = mapped(&goldsrc("s; actor=a; play=long; flags=32"));
        run.film("s Use", 1.0);
        run.wound("a", 110.0);
        let (a, b) = (run.one("a"), run.one("b"));
        run.heal(a, 100.0, None).unwrap();
        assert!(run.stage("s") == Action && run.who("a").is_alive());
        end(&mut run, a);
        run.tick_once();
        assert_eq!(run.pick(|kind| if let EventKind::Died { by, .. } = kind { *by } else { None }), [b]);
    }
}

#[test]
fn no_scene_that_holds_makes_its_actor_immortal() {
    let deferring = || Scene::new("s", "a").defer_death(true).no_interruptions(true).action("act");
    for (scene, input, after, dies_in) in [
        (deferring().idle("wait"), "s MoveToPosition", 0.5, 0.0),
        (deferring().loop_action(true), "s Use", 0.5, 0.0),
        (deferring().no_interruptions(false), "s Use", 0.5, 0.0),
        (deferring().post_idle("rest").loop_post_idle(true), "s Use", 1.5, 0.0),
        (deferring().post_idle("rest").loop_post_idle(true), "s Use", 0.5, 0.5),
        (deferring().repeat(1000.0), "s Use", 0.5, 0.5),
        (deferring().repeatable(true).next("s"), "s Use", 0.5, 0.5),
        (deferring().action("feint"), "s Use", 0.1, 0.9),
    ] {
        let mut run = staged([scene]);
        run.film(input, after);
        run.wound("a", 110.0);
        assert_about(run.until(2.0, |run| !run.who("a").is_alive()), dies_in);
    }
}

#[test]
fn one_blow_kills_only_once() {
    let mut run = mapped(&goldsrc("s; actor=a; play=long; flags=32"));
    run.input("s Use");
    run.wound("a", 110.0);
    let a = run.one("a");
    run.set_health(a, 0.0).unwrap();
    run.resurrect(a).unwrap();
    run.pass(4.0);
    assert!(run.who("a").is_alive() && run.fired("a", "OnDeath") == 1);
}

#[test]
fn an_aiscripted_sequence_overrides_a_fight_and_is_in_no_group() {
    let forced = "aiscripted_sequence s; m_iszEntity=a; m_iszPlay=act; m_iFinishSchedule=1\n".to_owned();
    let mut run = mapped(&(forced + &goldsrc("s; actor=b; play=act; move=1; origin=-200 100 0; flags=64")));
    let player = run.provoke();
    run.input("s Use");
    assert_eq!(run.stages("s"), [Action, Approaching]);
    run.remove(player).unwrap();
    ["a", "b"].iter().for_each(|name| run.wound(name, 1.0));
    assert_eq!(run.stages("s"), [Action, Cancelled]);
    run.reach("s", Completed);
    assert_eq!(run.who("a").state(), "alert");
}
