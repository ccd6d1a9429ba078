//! The keys of a `denizen_scene`.

use super::stage::*;

#[test]
fn clips_are_found_by_name_or_activity_in_any_case() {
    let mut run = mapped(&own("s; actor=A; idle=Wait; entry=ENTER; play=ACT_FLOURISH; post=rest; next=t
        t; play=long"));
    assert_eq!(run.film("s MoveToPosition", 1.0), "OnFoundNPC wait");
    assert!(run.film("s BeginSequence", 3.0).starts_with("OnBeginSequence enter act rest"));
    assert_eq!(run.shown("a").clip, "long");
}

#[test]
fn each_move_mode_gets_there_in_its_own_way() {
    let play = |mode: u32| {
        let keys = "m_iszCustomMove=creep; origin=200 0 0; angles=0 90 0";
        let mut run = mapped(&own(&format!("s; actor=a; play=act; move={mode}; {keys}")));
        run.begin("s");
        run.pass(0.8);
        let clip = run.shown("a").clip.to_owned();
        let seconds = run.reach("s", Action);
        let place = if mode == 0 || mode == 5 { [0.0; 3] } else { spot(200.0, 0.0) };
        run.assert_stands("a", place, if mode == 0 { 0.0 } else { 90.0 });
        (clip, seconds)
    };
    let modes = [0, 1, 2, 3, 4, 5].map(play);
    assert_eq!(modes.each_ref().map(|mode| &*mode.0)[..5], ["act", "walk", "run", "creep", "act"]);
    // Creeping covers half a metre a second.
    assert!(modes[2].1 < modes[1].1 && (9.0..11.5).contains(&modes[3].1), "{modes:?}");
}

#[test]
fn an_action_repeats_for_a_time_or_for_ever() {
    let mut run = mapped(&own("s; actor=a; play=act; m_flRepeat=2500
        t; actor=b; play=beat; m_bLoopActionSequence=1"));
    ["t", "s"].iter().for_each(|scene| run.begin(scene));
    assert_about(run.reach("s", Completed), 3.0);
    run.pass(10.2);
    let passes = run.status("t").passes as usize;
    assert!(run.stage("t") == Action && passes > 25);
    assert_eq!(run.fired("t", "OnScriptEvent01"), passes + 1, "a looping clip's events fire once a pass");
}

#[test]
fn post_idles_start_together_only_if_they_are_synchronised() {
    for (key, clip, other) in [(0, "play", Action), (1, "play", PostIdle), (1, "entry", PostIdle)] {
        let mut run = mapped(&own(&format!(
            "s; actor=a; play=act; post=rest; m_bSynchPostIdles={key}\ns; actor=b; {clip}=long; post=rest"
        )));
        run.begin("s");
        run.reach("s", PostIdle);
        run.pass(0.2);
        assert_eq!(run.stages("s"), [PostIdle, other]);
        assert_eq!(run.shown("a").phase == run.shown("b").phase, key == 1);
    }
}

#[test]
fn the_radius_limits_the_search() {
    let mut run = mapped(&own("s; actor=a; play=act; m_flRadius=50; origin=100 0 0"));
    run.begin("s");
    assert_eq!(run.status("s").reason, "its actor `a` is outside its radius");
    let a = run.one("a");
    run.teleport(a, spot(60.0, 0.0)).unwrap();
    assert_about(run.reach("s", Action), 1.0);
}

#[test]
fn an_actor_that_ignores_gravity_plays_in_the_air_and_then_falls() {
    for (key, height) in [(0, 0.0), (1, units(80.0))] {
        let mut run =
            mapped(&own(&format!("s; actor=a; play=long; move=4; origin=0 0 80; m_bIgnoreGravity={key}")));
        run.begin("s");
        run.pass(2.0);
        run.assert_stands("a", [0.0, height, 0.0], 0.0);
        run.pass(3.0);
        run.assert_stands("a", [0.0; 3], 0.0);
    }
}

#[test]
fn others_pass_through_an_actor_without_collisions_only_during_its_scene() {
    let nearest = |run: &mut Run, to: f32| {
        let (a, b, mut nearest) = (run.one("a"), run.one("b"), f32::MAX);
        let order = run.order(b, Order::move_to(spot(0.0, to))).unwrap();
        run.until(20.0, |run| {
            nearest = nearest.min(apart(run.position(a), run.position(b)));
            run.outcome(order).is_some()
        });
        nearest
    };
    for key in [0, 1] {
        let mut run = mapped(&own(&format!("s; actor=a; m_bDisableNPCCollisions={key}")));
        run.input("s MoveToPosition");
        assert_eq!(nearest(&mut run, -100.0) < 0.3, key == 1);
        run.input("s CancelSequence");
        assert!(nearest(&mut run, 100.0) > 0.3);
    }
}

#[test]
fn a_players_death_cancels_only_the_scenes_that_ask_for_it() {
    let mut run = mapped(&own("s; actor=a; play=long; onplayerdeath=1\nt; actor=b; play=long"));
    ["s", "t"].iter().for_each(|scene| run.begin(scene));
    run.input("t ScriptPlayerDeath");
    let player = run.player(spot(-200.0, 0.0));
    run.set_health(player, 0.0).unwrap();
    run.tick_once();
    assert_eq!([run.stage("s"), run.stage("t")], [Cancelled, Action]);
    assert_eq!(run.status("s").reason, "a player died");
}

#[test]
fn the_deadline_and_the_fallback_are_read() {
    let keys = "actor=a; play=act; move=1; origin=200 0 0; denizen_deadline=4; denizen_fallback=Teleport";
    for class in [own, source, goldsrc] {
        let mut run = mapped(&(class(&format!("s; {keys}")) + WALL));
        run.begin("s");
        assert_about(run.reach("s", Action), 4.0);
        run.assert_stands("a", spot(200.0, 0.0), 0.0);
    }
}

#[test]
fn a_key_that_means_nothing_is_reported_with_its_line() {
    let project = open("goldsrc", &own("s; actor=a; move=7; denizen_fallback=panic")).build().unwrap();
    let problems = format!("{:?}", project.problems());
    assert!(
        problems.contains("expected 0 to 5") && problems.contains("expected fail, retry or teleport"),
        "{problems}"
    );
}
