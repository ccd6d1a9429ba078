//! Root motion, stand-in clips, and marks that move.

use super::stage::*;

#[test]
fn root_motion_adds_up_along_the_marks_yaw_at_any_tick_rate() {
    let scene = Scene::new("s", "a")
        .mark(at(5.0, 5.0), 90.0, MoveMode::Teleport)
        .entry("stride")
        .action("creep")
        .repeat(1.5);
    for rate in [5, 16, 30, 100] {
        let mut run = settled(theatre(field(), [scene.clone()]).tick_rate(rate));
        run.begin("s");
        run.pass(0.6);
        assert!((run.who("a").position()[2] - 3.8).abs() < 0.1, "it moves as it plays");
        run.pass(4.0);
        run.assert_stands("a", at(5.0, 2.0), 90.0);
    }
}

#[test]
fn an_idle_has_no_root_motion_and_nothing_shoves_an_actor() {
    let mut run = staged([Scene::new("s", "a").idle("stride")]);
    run.film("s MoveToPosition", 1.5);
    let a = run.one("a");
    run.knock(a, [5.0, 5.0, 0.0]).unwrap();
    run.pass(2.0);
    run.assert_stands("a", [0.0; 3], 0.0);
}

#[test]
fn an_actor_who_is_taken_in_the_air_lands_and_then_moves_with_its_clip() {
    let mut run = staged([Scene::new("s", "a").action("stride")]);
    let a = run.one("a");
    run.teleport(a, [0.0, 0.4, 0.0]).unwrap();
    run.film("s BeginSequence", 2.0);
    let [x, y, _] = run.position(a);
    assert!((1.2..2.0).contains(&x) && y.abs() < 0.02, "{x} {y}");
}

#[test]
fn an_actor_whom_a_clip_leaves_in_a_wall_is_not_lost() {
    for (width, seconds) in [(3.0, 1.0), (14.0, 4.0)] {
        let level = field().block([1.0, -1.0, -9.0], [1.0 + width, 4.0, 9.0]);
        let mut run = settled(theatre(level, [Scene::new("s", "a").action("stride").repeat(seconds)]));
        run.film("s BeginSequence", 8.0);
        let a = run.one("a");
        run.assert_gets_to(a, at(-3.0, 0.0));
    }
}

#[test]
fn root_motion_slides_along_a_wall_and_climbs_steps() {
    let scene =
        |yaw| Scene::new("s", "a").mark([0.0; 3], yaw, MoveMode::Teleport).action("stride").repeat(1.5);
    for rate in [10, 30, 100] {
        let thin = field().block([1.0, -1.0, -9.0], [1.05, 4.0, 9.0]);
        let steps = field().block([1.0, 0.0, -9.0], [9.0, 0.3, 9.0]).block([2.0, 0.0, -9.0], [9.0, 0.6, 9.0]);
        for (level, yaw, end) in [
            (thin.clone(), 0.0, [0.6, 0.0, 0.0]),
            (thin, 45.0, [0.6, 0.0, -2.83]),
            (steps, 0.0, [4.0, 0.6, 0.0]),
        ] {
            let mut run = settled(theatre(level, [scene(yaw)]).tick_rate(rate));
            run.begin("s");
            run.pass(4.0);
            let at = run.who("a").position();
            assert!(
                (0..3).all(|axis| (at[axis] - end[axis]).abs() < 0.15),
                "{at:?} at {rate} Hz, and not {end:?}"
            );
        }
    }
}

#[test]
fn an_actor_who_is_handed_on_stays_where_it_is() {
    let level = field().block([3.0, 0.0, -5.0], [4.0, 3.0, 5.0]);
    let first = Scene::new("s", "a").mark(at(2.95, 0.0), 0.0, MoveMode::Teleport).action("rest").next("t");
    let mut run = settled(theatre(level, [first, Scene::new("t", "a").action("long")]));
    run.film("s BeginSequence", 2.0);
    run.assert_stands("a", at(2.95, 0.0), 0.0);
}

#[test]
fn a_clip_that_the_kind_lacks_is_stood_in_for_and_told_of() {
    let mut run = staged([Scene::new("s", "a").action("juggle").repeat(3.0)]);
    run.begin("s");
    run.pass(1.0);
    let shown = run.shown("a");
    assert_eq!((shown.clip, shown.is_stand_in, shown.phase), ("juggle", true, 0.5));
    assert_about(run.reach("s", Completed), 3.0);
    let told = run
        .pick(|kind| if let EventKind::StandIn { clip, .. } = kind { Some(clip.to_string()) } else { None });
    assert!(told == ["juggle"] && !run.shown("a").is_stand_in);
}

#[test]
fn an_actor_rides_with_a_mark_that_has_a_moving_parent() {
    let track = "path_track t1; target=t2; origin=0 0 200
        path_track t2; origin=200 0 200
        func_tracktrain tram; target=t1; speed=50; spawnflags=8; box=-32 -32 196 32 32 204\n";
    let mut run = mapped(&(own("s; actor=a; idle=wait; move=4; origin=10 0 204; parentname=tram") + track));
    run.input("s MoveToPosition");
    let start = run.who("a").position();
    run.input("tram StartForward");
    for _ in 0..90 {
        run.tick_once();
        run.assert_stands("a", run.entity_named("s").unwrap().position(), 180.0);
    }
    assert!((apart(start, run.who("a").position()) - units(150.0)).abs() < 0.1);
}

#[test]
fn an_actor_swings_round_with_its_marks_parent() {
    let door = Door::swinging([5.0, 0.0, -0.1], [7.0, 2.0, 0.1], [5.0, 0.0, 0.0], 90.0).stays_open(100.0);
    let scene = Scene::new("s", "a").mark([7.0, 2.0, 0.0], 0.0, MoveMode::Teleport).parent("gate");
    let mut run = settled(theatre(field().door("gate", door), [scene]));
    run.input("s MoveToPosition");
    run.film("gate Open", 4.0);
    run.assert_stands("a", [5.0, 2.0, -2.0], 90.0);
}

#[test]
fn a_mark_that_its_own_actor_carries_does_not_lead_it_on() {
    for mode in [MoveMode::Walk, MoveMode::Teleport] {
        let mut run =
            staged([Scene::new("s", "a").mark(at(3.0, 0.0), 0.0, mode).parent("a").action("stride")]);
        let a = run.one("a");
        run.teleport(a, at(-10.0, 0.0)).unwrap();
        run.begin("s");
        run.reach("s", Completed);
        run.assert_stands("a", at(-5.0, 0.0), 0.0);
    }
}
