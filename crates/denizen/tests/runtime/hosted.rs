//! The parts that a host can take over.

use denizen::*;
use glam::Vec3;

use crate::support::*;

#[test]
fn a_hosts_task_is_requested_answered_and_stopped() {
    let brain = Node::sequence([
        task("juggle").with("balls", 3),
        say("juggled"),
        Node::attempt(task("juggle")),
        task("juggle"),
    ]);
    let (mut run, id) = Run::alone(Kind::new("x").host_task("juggle").brain(brain));
    run.tick_once();
    let first = run.requests()[0].clone();
    assert_eq!(
        (first.npc, &*first.task, first.stop, &first.arguments[..]),
        (id, "juggle", None, &[("balls".into(), Value::Number(3.0))][..])
    );
    run.pass(1.0);
    assert!(run.messages().is_empty() && run.requests().is_empty());
    run.answer(first.id, Ok(())).unwrap();
    assert_eq!(run.answer(first.id, Ok(())).unwrap_err().kind(), ErrorKind::StaleId);
    run.tick_once();
    let stops = |run: &Run| run.requests().iter().map(|request| request.stop).collect::<Vec<_>>();
    assert_eq!(
        (stops(&run), run.messages()),
        (vec![Some(StopReason::Done), None], vec!["juggled".to_owned()])
    );
    let second = run.requests()[1].id;
    run.answer(second, Err("dropped one")).unwrap();
    run.tick_once();
    assert_eq!(stops(&run), [Some(StopReason::Failed), None]);
    let third = run.requests()[1].id;
    run.remove(id).unwrap();
    run.tick_once();
    assert_eq!((run.requests()[0].id, stops(&run)), (third, vec![Some(StopReason::Removed)]));
    assert_eq!(run.answer(third, Ok(())).unwrap_err().kind(), ErrorKind::StaleId);
}

struct Rules {
    sees: Option<bool>,
    armour: f32,
    thread: std::thread::ThreadId,
}

impl Host for Rules {
    fn see(&mut self, lines: &mut [SightLine]) {
        assert_eq!(std::thread::current().id(), self.thread);
        lines.iter_mut().for_each(|line| line.clear = self.sees);
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        blows.iter_mut().for_each(|blow| blow.amount -= self.armour);
    }
}

#[test]
fn a_host_decides_sight_and_damage_on_its_own_thread() {
    let project = project(walled(&[8.0]), []).threads(4).build().unwrap();
    // Each case: where the player stands, the host's answer, and whether they are then attacked.
    for (x, sees, is_attacked) in
        [(5.0, Some(true), true), (5.0, None, false), (-2.0, Some(false), false), (-2.0, None, true)]
    {
        let mut run = Run::of(&project);
        run.add("monster", at(-6.0, 0.0));
        (0..1100).for_each(|index| _ = run.add("inert", at(-19.0, index as f32 * 0.03 - 17.0)));
        let player = run.player(at(x, 0.0));
        let mut rules = Rules { sees, armour: 7.0, thread: std::thread::current().id() };
        let mut amounts = Vec::new();
        for _ in 0..300 {
            run.step_with(&mut rules);
            amounts.extend(run.events().iter().filter_map(|event| {
                if let EventKind::Damaged { amount, .. } = event.kind { Some(amount) } else { None }
            }));
        }
        assert_eq!(run.health(player) < 1e6, is_attacked, "{x} {sees:?}");
        assert!(amounts.iter().all(|&amount| amount == 3.0));
    }
}

/// Steps as a host with its own physics does, until the order ends. `physics` says where a move ends.
fn drive(run: &mut Run, id: Id, goal: [f32; 3], mut physics: impl FnMut(&Run, Vec3) -> Vec3) -> OrderOutcome {
    let order = run.order(id, Order::move_to(goal)).unwrap();
    for _ in 0..3000 {
        let before = run.position(id);
        run.tick_once();
        assert_eq!(run.position(id), before, "only the host may move it");
        if let Some(outcome) = run.outcome(order) {
            return outcome;
        }
        let moved = physics(run, Vec3::from(before) + Vec3::from(run.npc(id).unwrap().velocity()) / 30.0);
        run.report_body(id, moved.into()).unwrap();
    }
    panic!("the order never ended: {:?}", run.npc(id));
}

fn puppet() -> Kind {
    Kind::new("puppet").host_driven(true).paths(PathOptions::new().max_jump(4.0))
}

#[test]
fn a_host_driven_body_is_steered_round_walls_and_from_wherever_it_is_put() {
    let mut run = Run::new(walled(&[8.0]), [puppet()]);
    let id = run.add("puppet", at(-6.0, 0.0));
    let outcome = drive(&mut run, id, at(6.0, 0.0), |run, to| {
        assert!(to.x.abs() > 0.3 || (to.z - 8.0).abs() < 1.0, "it was steered into the wall at {to}");
        if run.tick() == 40 { Vec3::new(-15.0, 0.0, -15.0) } else { to }
    });
    assert!(outcome == OrderOutcome::Done && apart(run.position(id), at(6.0, 0.0)) < 0.3);
}

#[test]
fn a_host_driven_body_that_cannot_move_is_stuck_and_says_so() {
    let mut run = Run::new(field(), [puppet()]);
    let id = run.add("puppet", at(-6.0, 0.0));
    assert_fails(
        drive(&mut run, id, at(6.0, 0.0), |_, to| to.with_x(to.x.min(0.0))),
        "stuck against something that is not on the navmesh",
    );
    assert_eq!(
        run.pick(|kind| if let EventKind::Stuck { gave_up, .. } = kind { Some(*gave_up) } else { None }),
        [false, false, false, true]
    );
}

#[test]
fn a_failed_crossing_replans_from_where_the_body_really_is() {
    // Two ledges with a gap between them, and a pit from which a ladder leads up the far one.
    let ledges =
        field().block([-10.0, 0.0, -3.0], [-1.0, 3.0, 3.0]).block([1.0, 0.0, -3.0], [10.0, 3.0, 3.0]);
    let mut run =
        Run::new(ledges.link("ladder", Shortcut::ladder(at(5.0, 3.6), [5.0, 3.0, 2.4])), [puppet()]);
    let id = run.add("puppet", [-6.0, 3.0, 0.0]);
    let outcome = drive(&mut run, id, [8.0, 3.0, 0.0], |run, to| {
        let falls = run.npc(id).unwrap().link().is_some_and(|(link, _)| link == Link::Jump) && to.x > -0.5;
        if falls { Vec3::new(0.0, 0.0, to.z) } else { to }
    });
    let ends = run.pick(|kind| {
        if let EventKind::LinkEnded { link, crossed, .. } = kind { Some((*link, *crossed)) } else { None }
    });
    assert_eq!((outcome, ends), (OrderOutcome::Done, vec![(Link::Jump, false), (Link::Ladder, true)]));
}

#[test]
fn a_hosts_navmesh_is_walked_as_given() {
    // An L, whose second arm rises.
    let vertices = [
        [0.0, 0.0, 0.0],
        [8.0, 0.0, 0.0],
        [10.0, 0.0, 0.0],
        [10.0, 0.0, 2.0],
        [8.0, 0.0, 2.0],
        [0.0, 0.0, 2.0],
        [10.0, 2.0, 10.0],
        [8.0, 2.0, 10.0],
    ];
    let triangles = [[0, 5, 4], [0, 4, 1], [1, 4, 3], [1, 3, 2], [4, 7, 6], [4, 6, 3]];
    let mut run = Run::new(Level::builder().navmesh(&vertices, &triangles), [Kind::new("giant").radius(3.0)]);
    let path = run.navigator().path([1.0, 0.0, 1.0], [9.0, 1.75, 9.0]).unwrap();
    assert_eq!(
        path.points.iter().map(|point| point.position).collect::<Vec<_>>(),
        [[1.0, 0.0, 1.0], [8.0, 0.0, 2.0], [9.0, 1.75, 9.0]]
    );
    let id = run.add("giant", [1.0, 2.0, 1.0]);
    run.assert_gets_to(id, [9.0, 1.75, 9.0]);
}
