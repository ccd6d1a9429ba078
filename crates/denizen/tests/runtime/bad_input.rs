use denizen::*;

use crate::support::*;

#[test]
fn a_number_that_is_not_finite_is_refused_and_changes_nothing() {
    let mut run = Run::new(field(), [Kind::new("puppet").host_driven(true).var("v", 0)]);
    let (id, player) = (run.add("puppet", at(0.0, 0.0)), run.player(at(3.0, 0.0)));
    let block = run.add_obstacle(Obstacle::block([1.0; 3]), at(8.0, 8.0), 0.0).unwrap();
    let before = run.state_hash();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (point, fine) = ([0.0, bad, 0.0], at(1.0, 1.0));
        let refusals = [
            run.spawn(Spawn::of("monster").at(point)).map(drop),
            run.spawn(Spawn::of("monster").facing(bad)).map(drop),
            run.add_actor(Actor::player().health(bad)).map(drop),
            run.add_actor(Actor::player().body(bad, 1.0)).map(drop),
            run.move_actor(player, point, 0.0),
            run.move_actor(player, fine, bad),
            run.report_body(id, point),
            run.teleport(id, point),
            run.knock(id, point),
            run.damage(id, bad, None),
            run.set_health(id, bad),
            run.set_var(id, "v", point),
            run.order(id, Order::move_to(point)).map(drop),
            run.order(id, Order::move_to(fine).speed(bad)).map(drop),
            run.order(id, Order::move_to(fine).paths(PathOptions::new().max_climb(-bad.abs()))).map(drop),
            run.advance(bad).map(drop),
            run.add_obstacle(Obstacle::block([1.0, bad, 1.0]), fine, 0.0).map(drop),
            run.add_obstacle(Obstacle::cylinder(bad, 1.0), fine, 0.0).map(drop),
            run.move_obstacle(block, point, 0.0),
            run.add_door("", Door::sliding(point, fine, fine)).map(drop),
            run.add_door("", Door::sliding(fine, [2.0; 3], fine).seconds(bad)).map(drop),
            run.navigator().path(point, fine).map(drop),
            run.navigator().nearest_point(point).map(drop),
            run.navigator().best_position(fine, &PositionSearch::within(bad)).map(drop),
            run.trace(fine, point).map(drop),
            field().block(point, fine).build().map(drop),
        ];
        for (index, refusal) in refusals.into_iter().enumerate() {
            assert_eq!(
                refusal.map_err(|error| error.kind()),
                Err(ErrorKind::InvalidValue),
                "case {index} with {bad}"
            );
        }
    }
    assert_eq!(run.state_hash(), before);
}

#[test]
fn a_stale_id_is_refused_even_after_its_slot_is_reused() {
    let mut run = Run::new(field(), []);
    let gone = run.add("monster", at(0.0, 0.0));
    run.remove(gone).unwrap();
    let heir = run.add("monster", at(0.0, 0.0));
    for id in [gone, Id::from_number(0), Id::from_number(999), Id::from_number(u64::MAX)] {
        let refusals = [
            run.npc(id).map(drop),
            run.move_actor(id, at(0.0, 0.0), 0.0),
            run.teleport(id, at(0.0, 0.0)),
            run.damage(id, 1.0, None),
            run.damage(heir, 1.0, Some(id)),
            run.order(id, Order::move_to(at(1.0, 1.0))).map(drop),
            run.hold(id),
            run.resurrect(id),
            run.remove(id),
        ];
        assert!(refusals.into_iter().all(|refusal| refusal.unwrap_err().kind() == ErrorKind::StaleId));
    }
    let block = run.add_obstacle(Obstacle::block([1.0; 3]), at(8.0, 8.0), 0.0).unwrap();
    run.remove_fixture(block).unwrap();
    run.add_obstacle(Obstacle::block([1.0; 3]), at(8.0, 8.0), 0.0).unwrap();
    assert_eq!(run.move_obstacle(block, at(0.0, 0.0), 0.0).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(run.health(heir), 100.0);
}

#[test]
fn a_level_with_no_floor_still_runs() {
    let project = project(Level::builder(), []).build().unwrap();
    assert!(project.problems()[0].message.contains("no floor"));
    let mut run = Run::of(&project);
    let ids = ["monster", "flier", "swimmer", "turret"].map(|kind| run.add(kind, at(0.0, 0.0)));
    run.player(at(5.0, 0.0));
    run.pass(10.0);
    assert_eq!(ids.map(|id| run.npc(id).is_ok()), [false, true, true, true]);
    assert_eq!(run.navigator().path(at(0.0, 0.0), at(1.0, 0.0)).unwrap().status, PathStatus::None);
}

/// Every input, in any order, with any finite values, on a level with one of everything.
#[test]
fn no_run_of_valid_inputs_panics_or_loses_a_body() {
    use Operation::*;
    let level = walled(&[-8.0, 8.0])
        .door("door", Door::swinging([-0.1, 0.0, 7.0], [0.1, 3.0, 9.0], at(0.0, 7.0), 90.0))
        .block([8.0, 0.0, -20.0], [20.0, 3.0, -10.0])
        .platform("lift", Platform::lift([5.6, -0.2, -16.0], [8.0, 0.0, -13.6], &[[0.0, 3.0, 0.0]]))
        .link("ladder", Shortcut::ladder(at(12.0, -9.4), [12.0, 3.0, -10.6]))
        .link("portal", Shortcut::teleport(at(-15.0, 15.0), at(15.0, 15.0)))
        .water([-18.0, 0.0, -18.0], [-8.0, 3.0, -8.0]);
    let agile = Kind::new("agile")
        .extends("monster")
        .acceleration(8.0)
        .paths(PathOptions::new().max_climb(4.0).max_drop(4.0).max_jump(4.0));
    let project =
        project(level, [agile, Kind::new("puppet").host_driven(true), Kind::new("big").radius(0.9)])
            .build()
            .unwrap();
    for seed in 0..6 {
        let (mut run, mut dice) = (Run::of(&project), Dice(seed));
        run.player(at(3.0, 3.0));
        for _ in 0..2500 {
            let point = [dice.between(-21.0, 21.0), dice.below(3) as f32 * 1.6, dice.between(-21.0, 21.0)];
            let ids: Vec<Id> = run.everyone().map(|someone| someone.id()).collect();
            let fixtures: Vec<FixtureId> = run.fixtures().map(|(id, _)| id).collect();
            let (id, fixture) = (
                ids.get(dice.below(ids.len() + 1)).copied().unwrap_or(Id::from_number(0)),
                fixtures[dice.below(fixtures.len())],
            );
            let kind = ["agile", "puppet", "big", "flier", "swimmer", "turret", "civilian"][dice.below(7)];
            let _ = match dice.below(22) {
                0 | 1 => run.spawn(Spawn::of(kind).at(point)).map(drop),
                2 => run.remove(id),
                3 => run.teleport(id, point),
                4 => run.knock(id, point),
                5 => run.damage(id, 70.0, None),
                6 => run.resurrect(id),
                7 => run.report_body(id, point),
                8 if fixtures.len() < 12 => {
                    run.add_obstacle(Obstacle::cylinder(dice.between(0.1, 3.0), 2.0), point, 0.0).map(drop)
                }
                9 if fixtures.len() < 12 => run
                    .add_door(
                        "",
                        Door::sliding(point, [point[0] + 2.0, 4.0, point[2] + 0.2], [0.0, 4.0, 0.0]),
                    )
                    .map(drop),
                10 => run.move_obstacle(fixture, point, point[0] * 9.0),
                11 => run.remove_fixture(fixture),
                12 | 13 => run.operate(
                    fixture,
                    [Open, Close, Lock, Unlock, Jam, Unjam, Enable, Disable, Toggle][dice.below(9)],
                ),
                _ => run.order(id, Order::move_to(point).paths(PathOptions::new().partial(true))).map(drop),
            };
            run.step();
            assert!(run.poses().all(|pose| {
                pose.position.iter().chain(&pose.velocity).chain([&pose.yaw]).all(|value| value.abs() < 1e4)
            }));
        }
    }
}
