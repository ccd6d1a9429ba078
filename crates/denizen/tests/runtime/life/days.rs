use denizen::{Dormancy, Level, Node, Spot, State};

use super::*;
use crate::support::*;

fn day() -> Node {
    let at_spot = |tag: &str| task("use_spot").with("tag", tag).with("within", 500);
    Node::routine([(22.0, at_spot("bed")), (8.0, at_spot("field"))])
}

const BED: [f32; 3] = [0.0; 3];
const FIELD: [f32; 3] = [100.0, 0.0, 0.0];

fn valley(brain: Node, hour: f32, day_length: f32) -> Run {
    let level = Level::builder().block([-20.0, -1.0, -10.0], [300.0, 0.0, 10.0]);
    let project = project(level, [person("a", brain)])
        .spot(Spot::new("bed").at(BED))
        .spot(Spot::new("field").at(FIELD));
    Run::of(
        &project
            .dormancy(Dormancy::new().dormant_beyond(30.0))
            .clock(hour, day_length)
            .unwrap()
            .build()
            .unwrap(),
    )
}

#[test]
fn the_clock_runs_and_is_only_ever_nudged_back() {
    let mut run = valley(task("idle"), 23.0, 24.0);
    run.pass(2.0);
    assert_eq!((run.hour(), run.day()), (1.0, 1));
    for (hour, day) in [(0.9, 1), (6.0, 1), (5.0, 2), (23.95, 2), (0.05, 3), (23.98, 2)] {
        run.set_hour(hour).unwrap();
        assert_eq!((run.hour(), run.day()), (hour, day));
    }
    run.set_day_length(f32::INFINITY).unwrap();
    assert_survives_saves(&mut run, 1.0);
    assert_eq!(run.hour(), 23.98);
    assert!(
        run.set_hour(f32::NAN).is_err() && run.set_hour(25.0).is_err() && run.set_day_length(0.0).is_err()
    );
}

#[test]
fn a_routine_resumes_after_a_fright_at_the_hour_that_it_has_become() {
    let brain = Node::machine([
        State::new("living", day()).on(is("damaged"), "afraid"),
        State::new("afraid", wait(8.0)).on_done("living"),
    ]);
    let mut run = valley(brain, 7.0, 24.0 * 6.0);
    run.player(at(5.0, 5.0));
    let id = run.add("a", at(3.0, 0.0));
    run.pass(3.0);
    assert_eq!(run.npc(id).unwrap().doing(), ["living", "22:00", "use_spot"]);
    run.damage(id, 1.0, None).unwrap();
    run.pass(9.0);
    assert_eq!(run.npc(id).unwrap().doing(), ["living", "08:00", "use_spot"]);
    assert_survives_saves(&mut run, 0.5);
}

#[test]
fn a_dormant_npc_is_kept_where_its_routine_would_have_it() {
    let mut run = valley(day(), 7.0, 24.0 * 20.0);
    let (id, mut awake) = (run.add("a", at(50.0, 0.0)), 0);
    run.player(at(280.0, 0.0));
    for (hour, place) in [(7.5, BED), (9.0, FIELD), (23.0, BED), (9.0, FIELD)] {
        while (run.hour() - hour).abs() > 0.1 {
            run.tick_once();
            awake += u64::from(!run.npc(id).unwrap().is_dormant());
        }
        assert!(
            apart(run.position(id), place) < 0.5 && run.npc(id).unwrap().is_dormant(),
            "at {hour}: {:?}",
            run.npc(id)
        );
        assert_loads(&run);
    }
    assert!(awake * 50 < run.tick(), "it was awake for {awake} ticks of {}", run.tick());
}

#[test]
fn one_who_is_bound_for_where_a_player_is_comes_on_foot() {
    let mut run = valley(day(), 7.5, 24.0 * 20.0);
    let id = run.add("a", BED);
    run.player(at(105.0, 0.0));
    let mut last = run.position(id);
    while apart(last, FIELD) > 0.1 {
        run.tick_once();
        assert!(apart(last, run.position(id)) < 0.5 && run.time() < 60.0);
        last = run.position(id);
    }
}

#[test]
fn after_a_skip_the_dormant_are_there_at_once() {
    let mut run = valley(day(), 2.0, 1e6);
    let id = run.add("a", BED);
    run.player(at(105.0, 0.0));
    run.pass(3.0);
    run.set_hour(12.0).unwrap();
    assert!(apart(run.position(id), FIELD) < 0.5);
}

#[test]
fn a_dormant_npc_takes_every_step_of_a_stretch() {
    let at_spot = |tag: &str| task("use_spot").with("tag", tag).with("within", 500);
    let errand = [
        at_spot("field").with("seconds", 2),
        task("wait").with("seconds", 3),
        say("counted"),
        at_spot("bed"),
    ];
    let mut run =
        valley(Node::routine([(6.0, task("idle")), (8.0, Node::sequence(errand))]), 7.5, 24.0 * 20.0);
    let id = run.add("a", at(50.0, 0.0));
    run.player(at(280.0, 0.0));
    run.pass(70.0);
    assert_eq!(run.messages(), ["counted"]);
    assert!(apart(run.position(id), BED) < 0.5 && run.npc(id).unwrap().is_dormant());
}
