//! Floors, gravity, sizes of body, flight and swimming.

use denizen::*;

use crate::support::*;

#[test]
fn one_spawned_above_the_floor_falls_and_joins_the_mesh() {
    let mut run = Run::new(field(), []);
    let id = run.add("civilian", [0.0, 10.0, 0.0]);
    run.order(id, Order::move_to(at(5.0, 0.0))).unwrap();
    assert!((run.until(3.0, |run| run.npc(id).unwrap().is_on_mesh()) - 1.0).abs() < 0.1);
    assert!(matches!(
        run.pick(|kind| if let EventKind::Landed { speed, .. } = kind { Some(*speed) } else { None })[..],
        [19.0..21.0]
    ));
    run.until(3.0, |run| apart(run.position(id), at(5.0, 0.0)) < 0.1);
}

#[test]
fn one_spawned_where_there_is_no_mesh_finds_its_way_onto_it() {
    let mut run = Run::new(
        field().block([-0.1, 0.0, -0.1], [0.1, 2.0, 0.1]).block([5.0, 0.0, 5.0], [5.6, 3.0, 9.0]),
        [],
    );
    for start in [[0.0, 2.0, 0.0], [5.1, 0.0, 7.0], [-3.0, -0.3, 0.0]] {
        let id = run.add("civilian", start);
        run.assert_gets_to(id, at(-8.0, start[2] + start[1] * 3.0));
    }
}

#[test]
fn stacked_floors_are_only_changed_by_the_stairs() {
    let stairs = (0..10).fold(field(), |level, step| {
        level.block([10.0, 0.0, step as f32 - 10.0], [13.0, step as f32 * 0.25 + 0.25, step as f32 - 9.0])
    });
    let mut run = Run::new(stairs.block([-10.0, 2.3, 0.0], [13.0, 2.5, 8.0]), []);
    let id = run.add("civilian", at(0.0, 4.0));
    for goal in [[0.0, 2.5, 4.0], at(0.0, 4.0)] {
        let order = run.order(id, Order::move_to(goal)).unwrap();
        let (mut last, mut furthest) = (run.position(id), 0.0_f32);
        run.until(30.0, |run| {
            let [x, y, z] = run.position(id);
            assert!((y - last[1]).abs() <= 0.51, "from {last:?} to {x},{y},{z}");
            assert!(
                run.trace([x, y + 0.3, z], [x, y - 0.55, z]).unwrap().is_some(),
                "nothing under {x},{y},{z}"
            );
            (last, furthest) = ([x, y, z], furthest.max(x));
            run.outcome(order).is_some()
        });
        assert!(apart(last, goal) < 0.1 && furthest > 9.0);
    }
}

#[test]
fn a_knock_stops_at_a_wall_and_carries_off_a_ledge() {
    let mut run = Run::new(walled(&[]).block([5.0, 0.0, -5.0], [10.0, 4.0, 5.0]), []);
    for speed in [5.0, 60.0, 900.0] {
        let id = run.add("civilian", at(-1.0, 10.0));
        run.knock(id, [speed, 0.0, 0.0]).unwrap();
        run.pass(2.0);
        assert!(
            run.npc(id).unwrap().is_on_mesh() && run.position(id)[0] < -0.5,
            "at {speed}: {:?}",
            run.position(id)
        );
        run.remove(id).unwrap();
    }
    let (perched, doomed) = (run.add("civilian", [9.0, 4.0, 0.0]), run.add("civilian", at(19.0, 0.0)));
    [perched, doomed].into_iter().for_each(|id| run.knock(id, [7.0, 3.0, 0.0]).unwrap());
    run.pass(4.0);
    assert!(
        run.npc(perched).unwrap().is_on_mesh() && run.position(perched)[1] == 0.0 && run.npc(doomed).is_err()
    );
    assert!(
        matches!(&run.events.last().unwrap().kind, EventKind::Removed { reason, .. } if reason.contains("fell out"))
    );
}

#[test]
fn each_size_of_body_takes_the_opening_that_it_fits() {
    // A crawlway at z = -8, a door at 0 and a gate at 12.
    let level = walled(&[-8.0, 0.0, 11.0, 13.0]).block([-0.2, 0.7, -9.0], [0.2, 3.0, -7.0]);
    let mut run = Run::new(
        level,
        [
            Kind::new("rat").radius(0.2).height(0.5),
            Kind::new("man"),
            Kind::new("ogre").radius(1.3).height(2.8),
        ],
    );
    for (kind, opening) in [("rat", -8.0), ("man", 0.0), ("ogre", 12.0)] {
        let id = run.add(kind, at(-5.0, -8.0));
        let order = run.order(id, Order::move_to(at(5.0, -8.0))).unwrap();
        run.until(20.0, |run| run.position(id)[0] > 0.0);
        assert!((run.position(id)[2] - opening).abs() < 1.0, "{kind} crossed at {:?}", run.position(id));
        assert_eq!(run.finish(order), OrderOutcome::Done);
        run.remove(id).unwrap();
    }
}

/// Sends it, and checks that its middle never crosses a surface.
fn glide(run: &mut Run, id: Id, goal: [f32; 3], mut check: impl FnMut([f32; 3])) -> OrderOutcome {
    let middle = |run: &Run| {
        let [x, y, z] = run.position(id);
        [x, y + run.npc(id).unwrap().height() / 2.0, z]
    };
    let (order, mut last) = (run.order(id, Order::move_to(goal)).unwrap(), middle(run));
    run.until(60.0, |run| {
        assert_eq!(run.trace(last, middle(run)).unwrap(), None);
        last = middle(run);
        check(last);
        run.outcome(order).is_some()
    });
    run.outcome(order).unwrap()
}

#[test]
fn a_flier_goes_over_walls_and_through_windows_and_falls_when_it_dies() {
    // A tall wall that has only a window, high up, and a shut box.
    let wall =
        [[0.0, -20.0, 6.0, 20.0], [7.6, -20.0, 30.0, 20.0], [6.0, -20.0, 7.6, 3.0], [6.0, 4.6, 7.6, 20.0]];
    let level = wall
        .iter()
        .fold(field(), |level, part| level.block([-0.2, part[0], part[1]], [0.2, part[2], part[3]]));
    let mut run = Run::new(
        level.block([10.0, 0.0, -20.0], [10.4, 4.0, 20.0]),
        [Kind::new("bat").extends("flier").radius(0.3).height(0.6)],
    );
    let id = run.add("bat", [-6.0, 2.0, 0.0]);
    for goal in [[6.0, 2.0, 0.0], [15.0, 1.0, 0.0], [-6.0, 12.0, -3.0]] {
        assert_eq!(glide(&mut run, id, goal, |_| ()), OrderOutcome::Done);
        assert!(apart(run.position(id), goal) < 0.3, "{:?}", run.position(id));
    }
    assert!(run.time() < 30.0);
    run.damage(id, 1000.0, None).unwrap();
    run.pass(2.0);
    assert_eq!(run.position(id)[1], 0.0);
}

#[test]
fn a_swimmer_keeps_to_the_water() {
    let level =
        field().water([-15.0, 0.0, -15.0], [15.0, 4.0, 15.0]).block([-0.5, 0.0, -15.0], [0.5, 4.5, 5.0]);
    let mut run = Run::new(level, [Kind::new("eel").extends("swimmer").radius(0.3).height(0.6)]);
    let id = run.add("eel", [-6.0, 2.0, 0.0]);
    let wet = |[x, y, z]: [f32; 3]| assert!(y <= 4.01 && x.abs() <= 15.01 && z.abs() <= 15.01);
    assert_eq!(glide(&mut run, id, [6.0, 3.0, -3.0], wet), OrderOutcome::Done);
    assert_fails(glide(&mut run, id, [6.0, 8.0, -3.0], wet), "no path");
}

#[test]
fn a_turret_stays_put_turns_and_shoots() {
    let mut run = Run::new(field(), []);
    let (id, player) = (run.add("turret", [0.0, 3.0, 0.0]), run.player(at(0.0, -9.0)));
    run.knock(id, [5.0, 0.0, 0.0]).unwrap();
    assert_fails(run.send(id, at(3.0, 0.0)), "cannot move");
    run.pass(2.0);
    assert!(
        run.position(id) == [0.0, 3.0, 0.0]
            && (run.npc(id).unwrap().yaw() - 90.0).abs() < 10.0
            && run.health(player) < 1e6
    );
}

#[test]
fn a_turret_of_any_kind_is_switched_by_inputs() {
    let mut run = Run::new(field(), [Kind::new("gun").extends("turret")]);
    run.spawn(Spawn::of("gun").named("north")).unwrap();
    let player = run.player(at(0.0, -9.0));
    for (input, fires) in [("Disable", false), ("Enable", true), ("Toggle", false), ("Toggle", true)] {
        run.fire("north", input, "").unwrap();
        run.pass(0.2);
        let health = run.health(player);
        run.pass(3.0);
        assert_eq!(run.health(player) < health, fires, "{input}");
    }
}

#[test]
fn a_chase_fails_for_a_body_that_cannot_move() {
    let chase = || task("chase").with("target", "player");
    let fixed = Kind::new("a").locomotion(Locomotion::Fixed).part("hunt", chase());
    for kind in [fixed, Kind::new("a").part("hunt", chase().with("speed", 0))] {
        let (mut run, id) = Run::alone(kind);
        run.player(at(9.0, 0.0));
        let order = run.order(id, Order::perform("hunt").timeout(2.0)).unwrap();
        assert_fails(run.finish(order), "cannot move");
    }
}

#[test]
fn paths_are_served_in_turn_and_the_wait_is_reported() {
    let pillars = (0..144).fold(field(), |level, index| {
        let (x, z) = ((index % 12) as f32 * 3.0 - 17.0, (index / 12) as f32 * 3.0 - 17.0);
        level.block([x, 0.0, z], [x + 1.0, 3.0, z + 1.0])
    });
    let mut run = Run::of(&project(pillars, []).path_budget(1).build().unwrap());
    let ids: Vec<Id> =
        (0..1500).map(|index| run.add("civilian", at(-19.0, index as f32 * 0.025 - 19.0))).collect();
    ids.iter().for_each(|&id| _ = run.order(id, Order::move_to(at(19.0, 19.0))).unwrap());
    run.tick_once();
    assert!(run.path_queue().waiting > 1000);
    let took = run.until(3.0, |run| {
        let waiting: Vec<bool> = ids.iter().map(|&id| run.npc(id).unwrap().is_waiting_for_path()).collect();
        assert!(waiting.is_sorted(), "one who asked later was served sooner");
        !waiting.contains(&true)
    });
    let queue = run.path_queue();
    assert!(
        queue.served >= 1500
            && (queue.longest_wait - took).abs() < 0.05
            && queue.mean_wait < queue.longest_wait,
        "{queue:?}"
    );
}

#[test]
fn crowds_bound_for_one_point_each_get_through_a_doorway() {
    for (east, west) in [(200, 0), (100, 100)] {
        let mut run = Run::new(walled(&[0.0]), []);
        let mut sent = Vec::new();
        for (count, side) in [(east, 1.0), (west, -1.0)] {
            for index in 0..count {
                let id =
                    run.add("civilian", at((4.0 + (index / 20) as f32) * -side, (index % 20) as f32 - 9.5));
                sent.push((
                    id,
                    side,
                    run.order(id, Order::move_to(at(13.0 * side, 0.0)).and_stay()).unwrap(),
                ));
            }
        }
        for (id, side, order) in sent {
            assert_eq!(run.finish(order), OrderOutcome::Done);
            assert!(
                apart(run.position(id), at(13.0 * side, 0.0)) < 11.0,
                "it stopped at {:?}",
                run.position(id)
            );
        }
    }
}

#[test]
fn a_kind_with_a_high_step_walks_up_steep_stairs() {
    let stairs = (0..5).fold(field(), |level, step| {
        level.block([step as f32 * 0.4, 0.0, -2.0], [9.0, step as f32 * 0.55 + 0.55, 2.0])
    });
    let mut run = Run::new(stairs, [Kind::new("strider").paths(PathOptions::new().step_height(0.6))]);
    let (short, tall) = (run.add("civilian", at(-3.0, 5.0)), run.add("strider", at(-3.0, 0.0)));
    assert_fails(run.send(short, [6.0, 2.75, 0.0]), "no path");
    run.assert_gets_to(tall, [6.0, 2.75, 0.0]);
    assert_eq!(run.links(), []);
}

#[test]
fn a_flier_is_pushed_out_of_an_obstacle() {
    let mut run = Run::new(field(), []);
    let id = run.add("flier", [0.0, 1.0, 0.0]);
    run.add_obstacle(Obstacle::block([4.0, 6.0, 3.0]), at(0.0, 0.0), 0.0).unwrap();
    assert_eq!(run.send(id, [9.0, 1.0, 0.0]), OrderOutcome::Done);
}

#[test]
fn a_chaser_goes_round_those_who_are_already_fighting() {
    for (radius, late) in [(0.4, 0.0), (0.4, 0.3), (0.6, 0.0), (0.6, -0.2)] {
        let mut run = Run::new(field(), [Kind::new("big").extends("mob").radius(radius)]);
        let player = run.player(at(0.0, 0.0));
        for (x, z) in [(3.0, 0.4), (3.0, -0.4), (4.0, 0.0)] {
            run.add("mob", at(x, z));
        }
        run.pass(2.0);
        let chaser = run.add("big", at(8.0, late));
        run.until(6.0, |run| {
            let mut blows = run.world.events().iter().filter(|event| event.id == Some(player));
            blows.any(|event| matches!(event.kind, EventKind::Damaged { by, .. } if by == Some(chaser)))
        });
    }
}
