use denizen_nav::crowd::{Failure, Obstruction, Status, Travel};

use crate::arena::*;

#[test]
fn two_that_meet_head_on_pass_without_touching_where_there_is_room() {
    for acceleration in [8.0, f32::INFINITY] {
        for walls in [vec![], doorway(2.0, 0.4), doorway(2.0, 12.0)] {
            let mut arena = Arena::new(&walls, 0.4, acceleration);
            arena.send(at(-9.0, 0.0), at(9.0, 0.0), 0.0);
            arena.send(at(9.0, 0.0), at(-9.0, 0.0), 0.0);
            let (seconds, gap) = arena.settle(30.0);
            assert_eq!(arena.count(Status::Arrived), 2, "{walls:?}");
            assert!(seconds < 7.0 && gap > 0.9, "{seconds} s, gap {gap}, {walls:?}, {acceleration}");
        }
    }
}

#[test]
fn two_that_meet_head_on_get_past_where_only_one_fits() {
    for acceleration in [8.0, f32::INFINITY] {
        for (width, depth) in [(0.8, 0.4), (0.8, 12.0), (1.0, 12.0), (1.4, 12.0)] {
            let mut arena = Arena::new(&doorway(width, depth), 0.4, acceleration);
            arena.send(at(-9.0, 0.0), at(9.0, 0.0), 0.0);
            arena.send(at(9.0, 0.0), at(-9.0, 0.0), 0.0);
            let (seconds, _) = arena.settle(30.0);
            assert!(arena.count(Status::Arrived) == 2 && seconds < 13.0, "{seconds} s in {width} by {depth}");
        }
    }
}

#[test]
fn one_file_backs_out_of_a_narrow_passage_for_the_other() {
    for (width, each_way) in [(1.0, 1), (1.4, 1), (1.0, 3)] {
        let mut arena = Arena::new(&doorway(width, 6.0), 0.4, 8.0);
        for index in 0..each_way {
            let (start, goal) = (5.0 + index as f32 * 1.2, 15.0 - index as f32 * 1.2);
            arena.send(at(-start, 0.0), at(goal, 0.0), 0.0);
            arena.send(at(start, 0.0), at(-goal, 0.0), 0.0);
        }
        let (seconds, gap) = arena.settle(40.0);
        assert_eq!(arena.count(Status::Arrived), each_way * 2);
        assert!(seconds < 20.0 && gap > 0.85, "{each_way} in {width} m: {seconds} s, gap {gap}");
    }
}

#[test]
fn one_who_cannot_back_out_is_squeezed_past() {
    for side in [1.0, -1.0] {
        let mut walls = doorway(1.0, 12.0);
        walls.push([side * 6.0 - 0.2, -1.0, side * 6.0 + 0.2, 1.0]);
        let mut arena = Arena::new(&walls, 0.4, 8.0);
        arena.send(at(side * 4.0, 0.0), at(side * -12.0, 0.0), 0.0);
        arena.send(at(0.0, 0.0), at(side * 5.0, 0.0), 0.0);
        let (seconds, _) = arena.settle(40.0);
        let statuses: Vec<_> = arena.crowd.agents().iter().map(|agent| agent.status()).collect();
        assert!(statuses == [Status::Arrived; 2] && seconds < 20.0, "{side}: {statuses:?} after {seconds} s");
    }
}

#[test]
fn a_walker_steps_round_an_actor_even_beside_a_wall() {
    for aside in [-0.45, -0.1, 0.0, 0.1, 0.45] {
        let mut arena = Arena::new(&doorway(2.6, 12.0), 0.4, 8.0);
        arena.place(at(0.0, aside * 1.5), Travel::Fixed);
        arena.send(at(-9.0, aside * 1.9), at(9.0, aside * 1.9), 0.0);
        let (seconds, gap) = arena.settle(30.0);
        assert!(
            arena.count(Status::Arrived) == 1 && seconds < 9.0 && gap > 0.95,
            "{aside}: {seconds} s, gap {gap}"
        );
    }
}

#[test]
fn a_walker_shut_out_by_an_actor_gives_up_and_says_why() {
    let mut arena = Arena::new(&doorway(1.2, 2.0), 0.4, 8.0);
    arena.place(at(0.0, 0.0), Travel::Fixed);
    arena.send(at(-9.0, 0.0), at(9.0, 0.0), 0.0);
    let (seconds, gap) = arena.settle(60.0);
    assert_eq!(arena.count(Status::Failed(Failure::Stuck(Obstruction::Actor))), 1);
    assert!(seconds < 20.0 && gap > 0.95, "{seconds} s, gap {gap}");
}

#[test]
fn an_idler_in_a_doorway_is_nudged_out_of_it() {
    let mut arena = Arena::new(&doorway(1.0, 1.0), 0.4, 8.0);
    arena.place(at(0.0, 0.0), Travel::Walk);
    arena.send(at(-9.0, 0.0), at(9.0, 0.0), 0.0);
    let (seconds, _) = arena.settle(30.0);
    assert!(arena.count(Status::Arrived) == 1 && seconds < 14.0, "{seconds} s");
}

#[test]
fn bodies_put_on_one_spot_come_apart() {
    let mut arena = Arena::new(&[], 0.4, 8.0);
    (0..30).for_each(|_| _ = arena.place(at(1.0, 1.0), Travel::Walk));
    (0..300).for_each(|_| arena.step());
    assert!(arena.gaps().all(|gap| gap > 0.9));
}
