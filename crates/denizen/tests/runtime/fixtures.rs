//! Doors, obstacles and platforms.

use denizen::*;

use crate::support::*;

fn door_at(z: f32) -> Door {
    Door::sliding([-0.1, 0.0, z - 1.0], [0.1, 3.0, z + 1.0], [0.0, 3.0, 0.0])
}

fn openness(run: &Run, door: FixtureId) -> f32 {
    let FixtureState::Door { openness, .. } = run.fixture(door).unwrap() else { panic!("not a door") };
    openness
}

/// Sends it through the wall, and returns where it crossed.
fn cross(run: &mut Run, id: Id) -> f32 {
    let side = run.position(id)[0].signum();
    let order = run.order(id, Order::move_to(at(-6.0 * side, 0.0))).unwrap();
    run.until(40.0, |run| run.position(id)[0] * side < 0.0);
    let z = run.position(id)[2];
    assert_eq!(run.finish(order), OrderOutcome::Done);
    z
}

fn sees_through(run: &Run) -> bool {
    run.has_clear_line([-3.0, 1.0, 0.0], [3.0, 1.0, 0.0]).unwrap()
}

#[test]
fn a_door_is_asked_for_waited_for_and_shuts_behind() {
    let mut run = Run::new(walled(&[0.0]).door("door", door_at(0.0).seconds(2.0)), []);
    let (id, door) = (run.add("civilian", at(-6.0, 0.0)), run.fixture_named("door").unwrap());
    assert!(!sees_through(&run));
    let order = run.order(id, Order::move_to(at(6.0, 0.0))).unwrap();
    run.until(10.0, |run| run.position(id)[0] > -0.4);
    assert!(openness(&run, door) == 1.0 && sees_through(&run));
    assert_eq!(run.finish(order), OrderOutcome::Done);
    run.pass(5.0);
    assert!(!sees_through(&run));
    let told = run.pick(|kind| match kind {
        EventKind::DoorRequested { .. } => Some("asked"),
        EventKind::Door { open, .. } => Some(if *open { "open" } else { "shutting" }),
        _ => None,
    });
    assert_eq!(told, ["asked", "open", "shutting"]);
}

#[test]
fn a_door_does_not_shut_on_one_who_stands_in_it() {
    let mut run = Run::new(walled(&[0.0]).door("door", door_at(0.0)), []);
    let (id, door) = (run.add("civilian", at(-6.0, 0.0)), run.fixture_named("door").unwrap());
    let order = run.order(id, Order::move_to(at(6.0, 0.0))).unwrap();
    run.until(10.0, |run| run.position(id)[0] > -0.1);
    run.hold(id).unwrap();
    run.operate(door, Operation::Close).unwrap();
    run.pass(8.0);
    assert!(openness(&run, door) == 1.0 && run.outcome(order).is_some());
}

#[test]
fn a_locked_door_is_planned_round_and_a_jammed_one_is_tried_first() {
    let mut run =
        Run::new(walled(&[0.0, 8.0, 16.0]).door("near", door_at(0.0)).door("far", door_at(8.0)), []);
    let id = run.add("civilian", at(-6.0, 0.0));
    let [near, far] = ["near", "far"].map(|name| run.fixture_named(name).unwrap());
    run.operate(near, Operation::Lock).unwrap();
    assert!((cross(&mut run, id) - 8.0).abs() < 1.0 && openness(&run, near) == 0.0);
    run.pass(6.0);
    run.operate(near, Operation::Unlock).unwrap();
    [near, far].into_iter().for_each(|door| run.operate(door, Operation::Jam).unwrap());
    run.events.clear();
    assert!(cross(&mut run, id) > 15.0);
    assert_eq!(
        run.pick(|kind| if let EventKind::DoorRequested { door, .. } = kind { Some(*door) } else { None }),
        [near, far]
    );
    run.operate(near, Operation::Unjam).unwrap();
    assert!(cross(&mut run, id).abs() < 1.0);
}

#[test]
fn a_manual_door_waits_for_the_host_who_may_refuse() {
    let mut run = Run::new(walled(&[0.0]), []);
    let door = run.add_door("door", door_at(0.0)).unwrap();
    run.operate(door, Operation::Manual).unwrap();
    let id = run.add("civilian", at(-6.0, 0.0));
    assert_fails(run.send(id, at(6.0, 0.0)), "a door that will not open");
    assert!(run.time() < 10.0 && run.position(id)[0] < -0.4);
    run.operate(door, Operation::Open).unwrap();
    run.pass(1.1);
    run.assert_gets_to(id, at(6.0, 0.0));
    run.operate(door, Operation::Close).unwrap();
    run.operate(door, Operation::Lock).unwrap();
    run.pass(1.1);
    run.remove_fixture(door).unwrap();
    assert!(sees_through(&run) && cross(&mut run, id).abs() < 1.0);
}

#[test]
fn obstacles_come_move_and_go_and_walkers_replan() {
    let mut run = Run::new(walled(&[0.0, 8.0]), []);
    let id = run.add("civilian", at(-9.0, 0.0));
    let order = run.order(id, Order::move_to(at(6.0, 0.0))).unwrap();
    run.pass(1.0);
    let boulder = run.add_obstacle(Obstacle::cylinder(1.2, 2.0), at(0.0, 0.0), 0.0).unwrap();
    run.until(20.0, |run| run.position(id)[0] > 0.0);
    assert!(!sees_through(&run) && run.position(id)[2] > 7.0 && run.finish(order) == OrderOutcome::Done);
    run.move_obstacle(boulder, at(0.0, 8.0), 0.0).unwrap();
    assert!(sees_through(&run) && cross(&mut run, id).abs() < 1.0);
    let fence = run.add_obstacle(Obstacle::block([3.0, 2.0, 0.2]).see_through(), at(0.0, 0.0), 90.0).unwrap();
    assert!(sees_through(&run));
    assert_fails(run.send(id, at(6.0, 0.0)), "no path");
    run.remove_fixture(fence).unwrap();
    run.assert_gets_to(id, at(6.0, 0.0));
}

#[test]
fn a_moving_obstacle_pushes_bodies_out_of_its_way() {
    let mut run = Run::new(field(), []);
    let ids = [0.0, 0.7, -0.3].map(|z| run.add("civilian", at(z * 6.0, z)));
    let cart = run.add_obstacle(Obstacle::block([2.0, 2.0, 2.0]), at(-8.0, 0.0), 0.0).unwrap();
    for tick in 0..150 {
        let x = tick as f32 * 0.1 - 8.0;
        run.move_obstacle(cart, at(x, 0.0), 0.0).unwrap();
        run.tick_once();
        assert!(
            ids.iter()
                .map(|&id| run.position(id))
                .all(|at| (at[0] - x).abs().max(at[2].abs()) > 1.3 && at[1] == 0.0)
        );
    }
}

fn tower() -> LevelBuilder {
    field()
        .block([2.0, 0.0, -8.0], [14.0, 5.0, 8.0])
        .platform("lift", Platform::lift([-1.0, -0.2, -1.5], [2.0, 0.05, 1.5], &[[0.0, 4.95, 0.0]]))
}

#[test]
fn a_lift_is_called_awaited_boarded_and_ridden() {
    let mut run = Run::new(tower(), []);
    let (id, lift) = (run.add("civilian", [8.0, 5.0, 0.0]), run.fixture_named("lift").unwrap());
    for goal in [at(-8.0, 0.0), [8.0, 5.0, 0.0]] {
        let order = run.order(id, Order::move_to(goal)).unwrap();
        run.until(30.0, |run| {
            let ([x, y, z], FixtureState::Platform { offset, .. }) =
                (run.position(id), run.fixture(lift).unwrap())
            else {
                panic!()
            };
            assert!(
                !(-1.0..2.0).contains(&x) || z.abs() > 1.5 || (y - offset[1] - 0.05).abs() < 0.06,
                "at {x},{y} with the lift at {offset:?}"
            );
            run.outcome(order).is_some()
        });
        assert!(apart(run.position(id), goal) < 0.1);
    }
    assert_eq!(run.links(), [Link::Lift, Link::Lift]);
    run.operate(lift, Operation::Disable).unwrap();
    assert_fails(run.send(id, at(-8.0, 0.0)), "no path");
}

#[test]
fn a_lift_serves_crowds_going_both_ways() {
    let mut run = Run::new(tower(), []);
    let mut orders = Vec::new();
    for index in 0..10 {
        let (low, high) = (at(-9.0, index as f32 * 1.2 - 6.0), [11.0, 5.0, index as f32 * 1.2 - 6.0]);
        for (from, to) in [(low, high), (high, low)] {
            let id = run.add("civilian", from);
            orders.push(run.order(id, Order::move_to(to)).unwrap());
        }
    }
    orders.into_iter().for_each(|order| assert_eq!(run.finish(order), OrderOutcome::Done));
}

#[test]
fn a_train_carries_whoever_lands_on_it_and_ferries_walkers() {
    let banks = Level::builder()
        .block([-12.0, -1.0, -5.0], [-5.0, 0.0, 5.0])
        .block([8.0, -1.0, -5.0], [15.0, 0.0, 5.0]);
    let mut run = Run::new(
        banks.platform("ferry", Platform::train([-5.0, -0.3, -1.5], [-2.0, 0.0, 1.5], &[[10.0, 0.0, 0.0]])),
        [],
    );
    let (rider, walker) = (run.add("civilian", [-3.0, 1.0, 0.5]), run.add("civilian", at(12.0, 0.0)));
    run.pass(7.5);
    assert!(apart(run.position(rider), at(7.0, 0.5)) < 0.05, "{:?}", run.position(rider));
    run.assert_gets_to(rider, at(12.0, 3.0));
    run.assert_gets_to(walker, at(-9.0, 0.0));
}
