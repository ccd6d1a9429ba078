//! An approach has a deadline and a fallback.

use super::stage::*;

const MARK: [f32; 3] = [8.0, 0.0, 0.0];

#[derive(Clone, Copy, Debug)]
enum Block {
    LockedDoor,
    /// It is shut in the actor's face.
    LockedLater,
    /// The door seems to be one that opens.
    JammedDoor,
    Obstacle,
    /// Someone stands in the doorway.
    Body,
}

/// `a` sets off for a mark that lies through a doorway at x = 4.
fn blocked(block: Block, scene: Scene) -> Run {
    let level = field()
        .block([3.8, 0.0, -20.0], [4.2, 3.0, -0.6])
        .block([3.8, 0.0, 0.6], [4.2, 3.0, 20.0])
        .door("door", Door::sliding([3.9, 0.0, -0.6], [4.1, 3.0, 0.6], [0.0, 3.0, 0.0]));
    let mut run = settled(theatre(level, [scene.mark(MARK, 90.0, MoveMode::Walk).action("act")]));
    match block {
        Block::LockedDoor => run.input("door Lock"),
        Block::JammedDoor => run.input("door Jam"),
        Block::Obstacle => _ = run.add_obstacle(Obstacle::block([1.0, 2.0, 3.0]), at(4.0, 0.0), 0.0).unwrap(),
        Block::Body => {
            _ = run.add_actor(Actor::of("alien_monster").body(0.55, 1.8).at(at(4.0, 0.0))).unwrap()
        }
        Block::LockedLater => {}
    }
    run.pass(0.2);
    run.begin("s");
    if let Block::LockedLater = block {
        run.fire("door", "Lock", "").unwrap();
    }
    run
}

#[test]
fn a_blocked_approach_meets_its_deadline_with_each_fallback() {
    use Block::*;
    for block in [LockedDoor, LockedLater, JammedDoor, Obstacle, Body] {
        for (fallback, stage) in
            [(Fallback::Fail, Cancelled), (Fallback::Retry, Searching), (Fallback::Teleport, Action)]
        {
            for deadline in [Some(9.0), None] {
                let plain = Scene::new("s", "a").fallback(fallback);
                let mut run = blocked(block, deadline.into_iter().fold(plain, Scene::deadline));
                let seconds = run.until(40.0, |run| run.stage("s") != Approaching);
                assert_eq!(run.stage("s"), stage, "{block:?} {deadline:?}");
                deadline.into_iter().for_each(|deadline| assert_about(seconds, deadline.into()));
                if fallback == Fallback::Teleport {
                    run.assert_stands("a", MARK, 90.0);
                } else {
                    assert!(run.status("s").reason.starts_with("its actor cannot reach the mark"));
                    assert_eq!(run.who("a").layer(), Layer::Own);
                }
                assert_eq!(run.fired("s", "OnCancelFailedSequence"), usize::from(fallback == Fallback::Fail));
            }
        }
    }
}

#[test]
fn a_way_that_opens_is_taken_by_a_retry_or_within_a_deadline() {
    for scene in [Scene::new("s", "a").fallback(Fallback::Retry), Scene::new("s", "a").deadline(30.0)] {
        let mut run = blocked(Block::LockedDoor, scene);
        run.pass(6.5);
        assert!(run.status("s").reason.contains("way to the mark") || run.stage("s") == Searching);
        run.input("door Unlock");
        run.reach("s", Action);
        run.assert_stands("a", MARK, 90.0);
    }
}

#[test]
fn a_mark_that_keeps_running_away_is_given_up() {
    let scene = Scene::new("s", "a").mark(at(0.0, 4.0), 0.0, MoveMode::Walk).parent("b");
    let mut run = staged([scene]);
    let b = run.one("b");
    run.begin("s");
    for x in [15.0, -15.0].into_iter().cycle().take(20) {
        run.teleport(b, at(x, 4.0)).unwrap();
        run.pass(2.0);
    }
    assert_eq!(run.status("s").reason, "its actor cannot reach the mark: it missed its deadline");
}

#[test]
fn a_mark_against_a_wall_is_stepped_onto_and_walked_away_from() {
    let level = field().block([3.0, 0.0, -5.0], [4.0, 3.0, 5.0]);
    let mut run = settled(theatre(
        level,
        [Scene::new("s", "a").mark(at(2.95, 0.0), 180.0, MoveMode::Run).action("act")],
    ));
    run.begin("s");
    run.reach("s", Action);
    run.assert_stands("a", at(2.95, 0.0), 180.0);
    run.pass(2.0);
    let a = run.one("a");
    run.assert_gets_to(a, at(-3.0, 0.0));
}
