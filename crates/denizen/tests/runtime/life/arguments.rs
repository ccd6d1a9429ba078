use denizen::{Condition, Node, Value};

use super::*;
use crate::support::*;

#[test]
fn a_variable_stands_for_a_number_and_is_read_when_the_task_starts() {
    let brain = Node::sequence([task("wait").with("seconds", "patience"), say("done"), task("idle")]);
    let (mut run, id) = Run::alone(person("a", brain).var("patience", 2));
    run.pass(0.5);
    run.set_var(id, "patience", 20).unwrap();
    assert_survives_saves(&mut run, 0.2);
    assert!((1.2..1.5).contains(&run.until(5.0, |run| !run.messages().is_empty())));
}

#[test]
fn a_function_gives_a_place_and_a_speed_and_they_outlast_a_save() {
    let trip = task("move_to")
        .with_function("target", |me| Ok([me.random() * 4.0 + 6.0, 0.0, 0.0].into()))
        .with_function("speed", |_| Ok(2.0.into()));
    let (mut run, id) = Run::alone(person("a", Node::sequence([trip, say("there"), task("idle")])));
    run.pass(1.0);
    let goal = run.npc(id).unwrap().goal().unwrap();
    assert!((run.npc(id).unwrap().velocity()[0] - 2.0).abs() < 0.01);
    assert_survives_saves(&mut run, 5.0);
    assert!(run.messages() == ["there"] && apart(run.position(id), goal) < 0.1);
}

#[test]
fn a_target_that_is_nothing_fails_and_a_bad_number_is_a_fault() {
    let (mut run, id) =
        Run::alone(person("a", task("move_to").with_function("target", |_| Ok(Value::Nothing))));
    run.pass(0.2);
    assert_eq!(
        (run.npc(id).unwrap().reason(), run.faults()),
        ("move_to failed: its `target` is nothing", vec![])
    );
    let (mut run, _) = Run::alone(person("a", task("wait").with_function("seconds", |_| Ok((-1).into()))));
    run.pass(0.2);
    assert!(run.faults()[0].message().contains("`seconds` of `wait`"), "{:?}", run.faults());
}

#[test]
fn slips_are_refused_when_the_project_is_built() {
    let refusal =
        |brain| project(field(), [person("a", brain).var("patience", 2)]).build().unwrap_err().to_string();
    assert!(refusal(task("wait").with("seconds", "patiense")).contains("did you mean `patience`"));
    assert!(
        refusal(task("wait").with_function("secnds", |_| Ok(1.into()))).contains("did you mean `seconds`")
    );
}

#[test]
fn a_condition_reads_its_variable_each_time() {
    let is_near = Condition::named("player_within").with("distance", "reach");
    let (mut run, id) = Run::alone(
        person("a", Node::sequence([Node::wait_until(is_near), say("near"), task("idle")])).var("reach", 2),
    );
    run.player(at(5.0, 0.0));
    run.pass(1.0);
    assert!(run.messages().is_empty());
    run.set_var(id, "reach", 6).unwrap();
    run.until(0.3, |run| run.messages() == ["near"]);
}

#[test]
fn lists_and_records_are_bounded_and_saved() {
    let (mut run, id) = Run::alone(person("a", task("idle")).var("bag", nobody()));
    let bag = Value::list([Value::record([("owner", Value::Id(id)), ("at", at(1.0, 2.0).into())]), 3.into()]);
    run.set_var(id, "bag", bag.clone()).unwrap();
    assert_loads(&run);
    assert!(run.set_var(id, "bag", Value::list(0..1025)).is_err());
    assert!(run.set_var(id, "bag", (0..9).fold(Value::Nothing, |inner, _| Value::list([inner]))).is_err());
    assert_eq!(run.npc(id).unwrap().var("bag"), Ok(&bag));
}
