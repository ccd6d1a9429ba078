use denizen::*;

use crate::support::*;

fn worker() -> Kind {
    let brain = Node::machine([
        State::new("early", task("set").with("name", "up")).on_done("late"),
        State::new("late", endless("own")),
    ]);
    Kind::new("x").var("up", false).brain(brain).part("act", endless("act")).on("arrived", |me| {
        me.message("arrived", true);
        Ok(())
    })
}

#[test]
fn a_higher_layer_preempts_a_lower_and_the_brain_keeps_its_state() {
    let (mut run, id) = Run::alone(worker());
    run.pass(0.5);
    let order = run.order(id, Order::move_to(at(15.0, 0.0))).unwrap();
    run.pass(0.5);
    let scene = run.order(id, Order::perform("act").as_scene()).unwrap();
    let refused = run.order(id, Order::move_to(at(-15.0, 0.0))).unwrap();
    run.pass(0.5);
    let stopped_at = run.position(id);
    assert_eq!(run.outcome(order), Some(OrderOutcome::Cancelled("a scene took it".into())));
    assert_fails(run.outcome(refused).unwrap(), "a scene has control");
    run.hold(id).unwrap();
    run.pass(0.5);
    assert_eq!(
        (run.npc(id).unwrap().layer(), run.outcome(scene)),
        (Layer::Held, Some(OrderOutcome::Cancelled("it is held".into())))
    );
    run.release(id).unwrap();
    run.pass(0.5);
    assert_eq!(run.messages(), ["start own", "preempted own", "start act", "preempted act", "start own"]);
    assert_eq!(run.changes().last().unwrap(), "late: it was released");
    assert_eq!((run.npc(id).unwrap().var("up").unwrap(), run.position(id)), (&Value::Flag(true), stopped_at));
}

#[test]
fn an_order_that_is_done_calls_its_continuation_and_hands_back() {
    let (mut run, id) = Run::alone(worker());
    let order = run.order(id, Order::move_to(at(6.0, 0.0)).speed(2.0).then("arrived")).unwrap();
    assert!((run.until(5.0, |run| run.outcome(order).is_some()) - 3.0).abs() < 0.15);
    assert!(run.messages().contains(&"arrived".to_owned()) && run.npc(id).unwrap().layer() == Layer::Own);
}

#[test]
fn one_told_to_stay_goes_back_to_its_post() {
    let (mut run, id) = Run::alone(worker());
    let order = run.order(id, Order::move_to(at(6.0, 0.0)).and_stay()).unwrap();
    assert_eq!(run.finish(order), OrderOutcome::Done);
    run.knock(id, [0.0, 4.0, 8.0]).unwrap();
    run.pass(0.4);
    assert!(apart(run.position(id), at(6.0, 0.0)) > 2.0);
    run.pass(3.0);
    assert!(apart(run.position(id), at(6.0, 0.0)) < 0.1 && run.npc(id).unwrap().layer() == Layer::Order);
    assert_eq!(run.pick(|kind| matches!(kind, EventKind::OrderEnded { .. }).then_some(())).len(), 1);
}

#[test]
fn death_is_final_bar_a_resurrection() {
    let (mut run, id) = Run::alone(worker());
    run.pass(0.5);
    run.damage(id, 500.0, None).unwrap();
    let order = run.order(id, Order::perform("act").as_scene()).unwrap();
    run.set_health(id, 50.0).unwrap();
    run.release(id).unwrap();
    run.damage(id, 5.0, None).unwrap();
    run.pass(1.0);
    assert_fails(run.outcome(order).unwrap(), "dead");
    assert_eq!((run.npc(id).unwrap().state(), run.health(id)), ("dead", 0.0));
    assert_eq!(run.messages(), ["start own", "died own"]);
    run.resurrect(id).unwrap();
    run.pass(0.5);
    assert_eq!((run.npc(id).unwrap().state(), run.health(id)), ("late", 100.0));
}

#[test]
fn one_told_to_stay_keeps_trying_while_its_post_is_out_of_reach() {
    let (mut run, id) = Run::alone(worker());
    let order = run.order(id, Order::move_to(at(6.0, 0.0)).and_stay()).unwrap();
    assert_eq!(run.finish(order), OrderOutcome::Done);
    let boulder = run.add_obstacle(Obstacle::block([5.0; 3]), at(6.0, 0.0), 0.0).unwrap();
    run.pass(5.0);
    run.remove_fixture(boulder).unwrap();
    run.pass(4.0);
    assert!(apart(run.position(id), at(6.0, 0.0)) < 0.1 && run.npc(id).unwrap().layer() == Layer::Order);
}
