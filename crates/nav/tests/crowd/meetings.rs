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
fn two_that_meet_head_on_squeeze_past_where_only_one_fits() {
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
