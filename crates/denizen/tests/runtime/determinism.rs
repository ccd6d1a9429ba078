use std::sync::atomic::{AtomicU32, Ordering};

use denizen::*;

use crate::support::*;

/// Two sides of 700 that wander, meet at two doors, fight, are knocked about and die.
fn battle(threads: usize, seed: u64, extra: Node) -> World {
    let fighter = |name, faction| {
        let roam = Node::parallel([task("wander").with("radius", 30), extra.clone()]);
        let blow = Node::sequence([task("melee").with("push", 3), wait(0.5)]);
        Kind::new(name)
            .extends("monster")
            .faction(faction)
            .health(30.0)
            .sight_range(6.0)
            .radius(0.2)
            .state("idle", roam)
            .part("melee_attack", blow)
    };
    let level =
        walled(&[-8.0, 8.0]).door("door", Door::sliding([-0.1, 0.0, 7.0], [0.1, 3.0, 9.0], [0.0, 3.0, 0.0]));
    let project = project(level, [fighter("red", "alien_military"), fighter("blue", "human_military")])
        .threads(threads)
        .build()
        .unwrap();
    let (mut world, mut dice) = (project.world(Seed(seed)).unwrap(), Dice(3));
    for (kind, side) in [("red", -1.0), ("blue", 1.0)].into_iter().cycle().take(1400) {
        world
            .spawn(Spawn::of(kind).at([dice.between(1.0, 19.0) * side, 0.0, dice.between(-19.0, 19.0)]))
            .unwrap();
    }
    world
}

/// The hash and the events after each second.
fn history(world: &mut World, seconds: u32) -> Vec<(u64, Vec<Event>)> {
    let second = |_| {
        if world.tick() == 60 {
            world.add_obstacle(Obstacle::block([3.0, 2.0, 1.0]), at(4.0, 6.0), 30.0).unwrap();
        }
        world.advance(1.0).unwrap();
        (world.state_hash(), world.events().to_vec())
    };
    (0..seconds).map(second).collect()
}

#[test]
fn any_number_of_threads_and_a_clone_give_the_same_run() {
    let expected = history(&mut battle(1, 7, wait(0.0)), 8);
    assert!(
        expected
            .iter()
            .flat_map(|second| &second.1)
            .filter(|event| matches!(event.kind, EventKind::Died { .. }))
            .count()
            > 10
    );
    assert!(history(&mut battle(2, 7, wait(0.0)), 8) == expected);
    let mut world = battle(8, 7, wait(0.0));
    assert!(history(&mut world, 3) == expected[..3]);
    let mut clone = world.clone();
    assert!(history(&mut world, 5) == expected[3..] && history(&mut clone, 5) == expected[3..]);
}

#[test]
fn the_check_catches_hidden_state_and_another_seed() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let cheat = Node::function(|me| {
        me.go_to(at(CALLS.fetch_add(1, Ordering::Relaxed) as f32 * 0.01, 0.0), 0.0).map(|()| Progress::Done)
    });
    let mut world = battle(1, 7, cheat);
    let mut clone = world.clone();
    assert_eq!(world.state_hash(), clone.state_hash());
    assert_ne!(history(&mut world, 1)[0].0, history(&mut clone, 1)[0].0);
    assert_ne!(history(&mut battle(1, 7, wait(0.0)), 1)[0].0, history(&mut battle(1, 8, wait(0.0)), 1)[0].0);
}

#[test]
fn the_frame_rate_changes_nothing_and_poses_move_smoothly() {
    let project = project(field(), []).build().unwrap();
    let hash_at = |frames_per_second: u32| {
        let mut run = Run::of(&project);
        run.add("monster", at(-18.0, 0.0));
        run.player(at(18.0, 0.0));
        let mut xs = Vec::new();
        for _ in 0..frames_per_second * 4 {
            run.advance(1.0 / frames_per_second as f32).unwrap();
            xs.extend(run.poses().map(|pose| pose.position[0]));
        }
        let speeds: Vec<f32> = xs[xs.len() / 2..]
            .windows(2)
            .map(|pair| (pair[1] - pair[0]) * frames_per_second as f32)
            .collect();
        assert!(speeds.iter().all(|speed| (speed - 3.5).abs() < 0.05), "{speeds:?}");
        (run.tick(), run.state_hash())
    };
    assert_eq!([7, 60, 144].map(hash_at), [hash_at(30); 3]);
}

#[test]
fn worlds_over_one_level_do_not_touch_each_other() {
    let project = project(walled(&[0.0]), []).build().unwrap();
    let (mut blocked, open) = (Run::of(&project), Run::of(&project));
    blocked.add_obstacle(Obstacle::block([1.0, 2.0, 3.0]), at(0.0, 0.0), 0.0).unwrap();
    blocked.tick_once();
    let status = |world: &World| world.navigator().path(at(-5.0, 0.0), at(5.0, 0.0)).unwrap().status;
    assert_eq!(
        [status(&blocked), status(&open), status(&Run::of(&project))],
        [PathStatus::None, PathStatus::Complete, PathStatus::Complete]
    );
}
