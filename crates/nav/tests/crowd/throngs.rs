use denizen_nav::Workers;
use denizen_nav::crowd::{Status, Travel};
use denizen_nav::math::{heading, lift};
use glam::Vec3;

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
fn each_of_a_small_pack_gets_to_its_target_though_they_come_in_a_bunch() {
    let (target, mut left_behind) = (at(3.3, 2.7), Vec::new());
    for case in 0..60 {
        let mut arena = Arena::new(&[], 0.4, if case % 2 == 0 { 8.0 } else { f32::INFINITY });
        arena.place(target, Travel::Fixed);
        for index in 0..4 {
            let offset = heading((case * 5 + index) as f32 * 137.508) * (0.5 + index as f32 * 0.3);
            arena.send(target + at(8.0, 0.0) + lift(offset, 0.0), target, 1.1);
        }
        (0..450).for_each(|_| arena.step());
        let distances = arena.crowd.agents().iter().map(|agent| agent.position().distance(target));
        left_behind.extend(distances.filter(|&distance| distance > 1.6).map(|distance| (case, distance)));
    }
    assert_eq!(left_behind, []);
}

#[test]
fn the_second_row_moves_up_when_the_first_thins() {
    let (target, mut arena) = (at(3.3, 2.7), Arena::new(&[], 0.4, f32::INFINITY));
    arena.place(target, Travel::Fixed);
    for index in 0..16 {
        arena.send(target + at(6.0 + (index % 4) as f32, (index / 4) as f32), target, 1.1);
    }
    (0..900).for_each(|_| arena.step());
    let mut order: Vec<usize> = (1..=16).collect();
    let distance = |arena: &Arena, slot: usize| arena.crowd.agents()[slot].position().distance(target);
    order.sort_by(|&a, &b| distance(&arena, a).total_cmp(&distance(&arena, b)));
    let (gone, left) = (&order[2..14], [&order[..2], &order[14..]].concat());
    gone.iter().for_each(|&slot| arena.crowd.remove(slot));
    (0..450).for_each(|_| arena.step());
    assert!(left.iter().all(|&slot| distance(&arena, slot) < 1.6));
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

/// Sends a crowd through a doorway to one point, in a room 20 m deep and 40 m wide.
fn gathered(count: usize, radius: f32, goal: Vec3) -> Arena {
    let mut walls = doorway(2.0, 0.4);
    walls.extend([[20.0, -25.0, 25.0, 25.0], [-25.0, 20.0, 25.0, 25.0], [-25.0, -25.0, 25.0, -20.0]]);
    let (mut arena, gap) = (Arena::new(&walls, radius, 8.0), radius * 2.5);
    for index in 0..count {
        arena.send(at(-4.0 - (index / 20) as f32 * gap, ((index % 20) as f32 - 9.5) * gap), goal, 0.0);
    }
    arena.settle(240.0);
    arena
}

#[test]
fn a_crowd_gathers_compactly_beyond_the_door_that_it_came_through() {
    // The share is how much of a disc round the goal is floor: by a wall, in a corner, close to the door.
    for (count, radius, goal, share) in [
        (200, 0.4, at(13.0, 0.0), 1.0),
        (120, 0.6, at(13.0, 0.0), 0.95),
        (100, 0.5, at(10.0, 17.0), 0.7),
        (150, 0.4, at(18.0, 18.0), 0.35),
        (60, 0.4, at(5.0, 0.0), 0.8),
        (200, 0.3, at(6.0, 0.0), 0.85),
    ] {
        let (arena, case) = (gathered(count, radius, goal), format!("{count} of {radius} m to {goal}"));
        assert_eq!(arena.count(Status::Arrived) + arena.count(Status::Queued), count, "{case}");
        // Their bodies would cover a quarter of the floor within this distance.
        let reach = radius * 2.0 * (count as f32 / share).sqrt();
        for position in arena.crowd.agents().iter().map(|agent| agent.position()) {
            assert!(position.x > 0.2 && position.distance(goal) < reach, "{case}: one is at {position}");
        }
    }
}

#[test]
fn a_queue_round_a_hairpin_waits_and_nobody_gives_up() {
    // Before the bend, whoever is ahead is further from the goal as the crow flies.
    let walls = [
        [-25.0, -25.0, 25.0, -1.4],
        [-25.0, 1.4, 25.0, 25.0],
        [-25.0, -0.1, 20.0, 0.1],
        [21.3, -2.0, 25.0, 2.0],
    ];
    let mut arena = Arena::new(&walls, 0.4, 8.0);
    (0..30).for_each(|index| _ = arena.send(at(15.0 - index as f32 * 1.2, -0.75), at(16.0, 0.75), 0.0));
    arena.settle(120.0);
    assert_eq!(arena.count(Status::Arrived) + arena.count(Status::Queued), 30);
}

/// A horde of 120 runs for 30 s at some who stand 2.5 m apart. Returns the most that one turned about within four seconds.
fn rush(arena: &mut Arena, targets: usize, shift: f32) -> usize {
    let (radius, gap) = (arena.body.radius, arena.body.radius * 2.5);
    let target = |index: usize| at((index % 3) as f32 * 2.5 + 0.3, (index / 3) as f32 * 2.5 + 0.3);
    (0..targets).for_each(|index| _ = arena.place(target(index), Travel::Fixed));
    for index in 0..120 {
        let start = at(-6.0 - (index / 12) as f32 * gap, ((index % 12) as f32 - 6.0) * gap + shift);
        arena.send(start, target(index * 7 / 3 % targets), radius + 0.7);
    }

    let mut tracks: Vec<(Vec3, Vec3, Vec<usize>)> =
        arena.crowd.agents().iter().map(|agent| (agent.position(), Vec3::ZERO, Vec::new())).collect();
    let mut most = 0;
    for look in 0..300 {
        (0..3).for_each(|_| arena.step());
        for (agent, (position, way, turns)) in arena.crowd.agents().iter().zip(&mut tracks) {
            let moved = agent.position() - std::mem::replace(position, agent.position());
            if moved.length() > 0.1 && std::mem::replace(way, moved.normalize()).dot(moved.normalize()) < -0.7
            {
                turns.retain(|&turn| turn + 40 >= look);
                turns.push(look);
                most = most.max(turns.len());
            }
        }
    }
    most
}

#[test]
fn nobody_shuttles_at_a_corner_of_open_floor_on_the_way_round_a_huddle() {
    for (radius, shift) in [(0.3, 0.37), (0.3, 0.74), (0.4, 0.37), (0.4, 1.85), (0.6, 0.74), (0.6, 1.85)] {
        let turns = rush(&mut Arena::new(&[], radius, f32::INFINITY), 1, shift);
        assert!(turns < 8, "radius {radius}, {shift} m aside: one turned about {turns} times");
    }
}

#[test]
fn a_horde_after_several_who_stand_together_settles_and_does_not_press_into_itself() {
    for (targets, radius) in [(2, 0.4), (2, 0.6), (4, 0.3), (6, 0.4), (6, 0.6)] {
        let mut arena = Arena::new(&[], radius, f32::INFINITY);
        rush(&mut arena, targets, 0.0);
        let (gap, moving) = (arena.gaps().fold(f32::INFINITY, f32::min), arena.count(Status::Moving));
        let case = format!("{targets} targets, radius {radius}: a gap of {gap}, and {moving} on the move");
        assert!(gap > 0.7 && moving <= 2 && arena.count(Status::Arrived) >= 5, "{case}");
    }
}
