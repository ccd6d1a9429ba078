use denizen_nav::Workers;
use denizen_nav::crowd::{Status, Travel};
use denizen_nav::math::{heading, lift};

use crate::arena::*;

fn swapping(radius: f32, acceleration: f32) -> Arena {
    let mut arena = Arena::new(&doorway(2.0, 0.4), radius, acceleration);
    for index in 0..100 {
        let (x, z) = (5.0 + (index / 10) as f32 * 1.5, (index % 10) as f32 * 1.5 - 6.75);
        arena.send(at(x, z), at(-x, z), 0.0);
        arena.send(at(-x, z), at(x, z), 0.0);
    }
    arena
}

#[test]
fn two_hundred_swap_sides_through_one_doorway() {
    for (radius, acceleration) in [(0.3, 8.0), (0.4, 8.0), (0.4, f32::INFINITY), (0.6, 8.0)] {
        let mut arena = swapping(radius, acceleration);
        let (seconds, _) = arena.settle(400.0);
        assert_eq!(arena.count(Status::Arrived), 200, "radius {radius}, after {seconds} s");
        let strayed = arena.crowd.agents().iter().map(|agent| agent.position().distance(agent.last_goal()));
        let furthest = strayed.fold(0.0, f32::max);
        assert!(furthest < radius * 4.0, "radius {radius}: one was shoved {furthest} m from its goal");
    }
}

#[test]
fn a_horde_surrounds_its_target_without_piling_into_it() {
    for acceleration in [8.0, f32::INFINITY] {
        let mut arena = Arena::new(&[], 0.4, acceleration);
        arena.place(at(0.0, 0.0), Travel::Fixed);
        for index in 0..500 {
            let start = heading(index as f32 * 137.508) * (200.0 + index as f32 * 0.7).sqrt();
            arena.send(lift(start, 0.0), at(0.0, 0.0), 1.0);
        }
        let (seconds, least) = arena.settle(60.0);
        let distances = || arena.crowd.agents()[1..].iter().map(|agent| agent.position().length());
        let gap = arena.gaps().fold(f32::INFINITY, f32::min);
        assert_eq!(arena.count(Status::Arrived) + arena.count(Status::Queued), 500, "after {seconds} s");
        assert!(
            distances().filter(|&distance| distance < 1.4).count() >= 6
                && distances().all(|distance| (0.75..14.0).contains(&distance))
        );
        assert!(gap > 0.8 && least > 0.6, "gaps of {gap} at the end and {least} on the way");
    }
}

#[test]
fn a_jam_plays_out_the_same_on_any_number_of_threads() {
    let run = |threads| {
        let mut arena = swapping(0.4, 8.0);
        (0..400).for_each(|index| {
            _ = arena.send(at(-22.0 + (index % 40) as f32, 12.0 + (index / 40) as f32), at(9.0, -20.0), 0.0)
        });
        arena.workers = Workers::new(threads);
        (0..300).for_each(|_| arena.step());
        arena.crowd.agents().iter().map(|agent| agent.position()).collect::<Vec<_>>()
    };
    assert_eq!(run(1), run(4));
}
