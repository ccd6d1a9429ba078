use denizen::*;

use crate::support::*;

/// Two ledges 2 m high with a gap of 2 m between them.
fn ledges() -> LevelBuilder {
    field().block([-10.0, 0.0, -3.0], [-1.0, 2.0, 3.0]).block([1.0, 0.0, -3.0], [10.0, 2.0, 3.0])
}

#[test]
fn each_limit_opens_its_own_sort_of_link_and_the_crossing_is_announced() {
    let project = project(ledges(), []).build().unwrap();
    let (west, east, ground) = ([-6.0, 2.0, 0.0], [6.0, 2.0, 0.0], at(-6.0, 8.0));
    type Limit = fn(PathOptions, f32) -> PathOptions;
    let cases: [(_, _, Limit, f32, Link); 3] = [
        (ground, west, PathOptions::max_climb, 2.0, Link::Climb),
        (west, ground, PathOptions::max_drop, 2.0, Link::Drop),
        (west, east, PathOptions::max_jump, 3.1, Link::Jump),
    ];
    for (from, to, limit, enough, link) in cases {
        let mut run = Run::of(&project);
        let id = run.add("civilian", from);
        let refused =
            run.order(id, Order::move_to(to).paths(limit(PathOptions::new(), enough * 0.85))).unwrap();
        assert_fails(run.finish(refused), "no path");
        assert!(run.time() < 0.1, "an unreachable goal fails at once");
        let order = run.order(id, Order::move_to(to).paths(limit(PathOptions::new(), enough))).unwrap();
        run.until(5.0, |run| run.poses().any(|pose| pose.link == Some(link)));
        assert_eq!((run.finish(order), run.links()), (OrderOutcome::Done, vec![link]));
        assert!(apart(run.position(id), to) < 0.1);
    }
}

#[test]
fn a_kind_has_defaults_that_a_task_can_override() {
    let climber = Kind::new("climber")
        .paths(PathOptions::new().max_climb(2.0))
        .part("timid", task("move_to").with("target", [-6.0, 2.0, 0.0]).with("max_climb", 0));
    let mut run = Run::new(ledges(), [climber]);
    let id = run.add("climber", at(-6.0, 8.0));
    let order = run.order(id, Order::perform("timid")).unwrap();
    assert_fails(run.finish(order), "no path");
    run.assert_gets_to(id, [-6.0, 2.0, 0.0]);
}

#[test]
fn a_partial_journey_goes_as_near_as_it_can_and_says_why() {
    let mut run = Run::new(walled(&[]), [Kind::new("keen").paths(PathOptions::new().partial(true))]);
    let id = run.add("keen", at(-9.0, 0.0));
    assert_fails(run.send(id, at(5.0, 4.0)), "as near as it could");
    assert!(apart(run.position(id), at(-0.6, 4.0)) < 0.3);
    let order =
        run.order(id, Order::move_to(at(-15.0, 4.0)).paths(PathOptions::new().max_distance(5.0))).unwrap();
    assert_fails(run.finish(order), "longer than the maximum distance");
    assert!(apart(run.position(id), at(-5.6, 4.0)) < 0.3);
}

#[test]
fn authored_links_are_one_or_two_way_and_can_be_switched() {
    let level = ledges()
        .link("ladder", Shortcut::ladder(at(-6.0, 3.6), [-6.0, 2.0, 2.4]))
        .link("portal", Shortcut::teleport([-8.0, 2.0, 0.0], [8.0, 2.0, 0.0]).one_way().disabled());
    let mut run = Run::new(level, []);
    let (id, portal) = (run.add("civilian", at(-6.0, 8.0)), run.fixture_named("portal").unwrap());
    run.assert_gets_to(id, [-4.0, 2.0, 0.0]);
    run.assert_gets_to(id, at(-6.0, 8.0));
    assert_fails(run.send(id, [4.0, 2.0, 0.0]), "no path");
    run.operate(portal, Operation::Enable).unwrap();
    let order = run.order(id, Order::move_to([4.0, 2.0, 0.0])).unwrap();
    run.pass(0.5);
    run.operate(portal, Operation::Disable).unwrap();
    assert_fails(run.finish(order), "no path");
    run.operate(portal, Operation::Toggle).unwrap();
    run.assert_gets_to(id, [4.0, 2.0, 0.0]);
    assert_fails(run.send(id, [-4.0, 2.0, 0.0]), "no path");
    assert_eq!(run.links(), [Link::Ladder, Link::Ladder, Link::Ladder, Link::Teleport]);
}

#[test]
fn a_change_of_speed_on_a_link_does_not_make_a_body_jump() {
    let level = ledges().link("ladder", Shortcut::ladder(at(-6.0, 3.6), [-6.0, 2.0, 2.4]));
    let leaper = Kind::new("leaper").paths(PathOptions::new().max_jump(3.1));
    let project = project(level, [leaper]).build().unwrap();
    for to in [at(-6.0, 8.0), [6.0, 2.0, 0.0]] {
        for [first, second] in [[8.0, 1.0], [1.0, 8.0]] {
            let mut run = Run::of(&project);
            let id = run.add("leaper", [-6.0, 2.0, 0.0]);
            run.order(id, Order::move_to(to).speed(first)).unwrap();
            run.until(10.0, |run| run.poses().any(|pose| pose.link.is_some()));
            run.pass(0.25);
            run.order(id, Order::move_to(to).speed(second)).unwrap();
            for _ in 0..15 {
                let before = run.position(id);
                run.tick_once();
                assert!(apart(run.position(id), before) < 0.5, "from {before:?} to {:?}", run.position(id));
            }
        }
    }
}

#[test]
fn a_crowd_gets_up_one_ladder() {
    let mut run = Run::new(ledges().link("ladder", Shortcut::ladder(at(-6.0, 3.6), [-6.0, 2.0, 2.4])), []);
    let send = |index: usize| {
        let id = run.add("civilian", at(index as f32 - 15.0, 9.0));
        run.order(id, Order::move_to([(index % 7) as f32 * 1.1 - 9.0, 2.0, (index / 7) as f32 * 1.1 - 2.2]))
            .unwrap()
    };
    for order in (0..21).map(send).collect::<Vec<_>>() {
        assert_eq!(run.finish(order), OrderOutcome::Done);
    }
    assert!(run.npcs().all(|npc| npc.position()[1] == 2.0));
}

#[test]
fn areas_cost_more_or_are_kept_out_of() {
    let run = Run::new(
        walled(&[0.0, 10.0])
            .area("mud", [-3.0, -1.0, -2.0], [3.0, 1.0, 2.0])
            .water([-3.0, 0.0, 8.0], [3.0, 1.0, 12.0]),
        [],
    );
    let path = |options: PathOptions| {
        run.navigator().with(&options).unwrap().path(at(-8.0, 0.0), at(8.0, 0.0)).unwrap()
    };
    assert!(path(PathOptions::new().area_cost("mud", 1.5)).length < 16.1);
    assert!(
        path(PathOptions::new().area_cost("mud", 5.0)).length > 24.0
            && path(PathOptions::new().avoid("mud")).length > 24.0
    );
    assert_eq!(path(PathOptions::new().avoid("mud").avoid("water")).status, PathStatus::None);
}

#[test]
fn a_thin_fence_is_vaulted_by_one_who_may_both_climb_and_drop() {
    for thickness in [0.05, 0.3, 0.7] {
        let mut run = Run::new(field().block([0.0, 0.0, -20.0], [thickness, 1.2, 20.0]), []);
        let id = run.add("civilian", at(-4.0, 0.0));
        let mut send = |climb, drop| {
            let order = run
                .order(
                    id,
                    Order::move_to(at(4.0, 0.0)).paths(PathOptions::new().max_climb(climb).max_drop(drop)),
                )
                .unwrap();
            run.until(10.0, |run| {
                let [x, y, _] = run.position(id);
                assert!(!(0.0..thickness).contains(&x) || y > 1.19, "through the fence at {x},{y}");
                run.outcome(order).is_some()
            });
            run.outcome(order).unwrap()
        };
        assert_fails(send(1.1, 5.0), "no path");
        assert_fails(send(5.0, 1.1), "no path");
        assert_eq!(send(1.2, 1.2), OrderOutcome::Done);
        assert!(run.links() == [Link::Vault] || thickness > 0.6, "{:?}", run.links());
    }
}
