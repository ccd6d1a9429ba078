//! Finding bodies by place.

use denizen_nav::math::{closest_on_segment, flat};

use crate::arena::{Arena, at};

#[test]
fn bodies_are_found_however_they_came_to_be_there() {
    let mut arena = Arena::new(&[], 0.4, 8.0);
    let place = |number: usize| at((number * 37 % 41) as f32 - 20.0, (number * 53 % 43) as f32 - 21.0);
    (0..200).for_each(|number| _ = arena.send(place(number), place(number + 500), 0.0));
    let mut met = 0;
    for round in 0..120 {
        if round % 3 == 0 {
            arena.step();
        }
        // Now and then more are moved than the index keeps track of one by one.
        for change in 0..if round % 10 == 4 { 90 } else { round % 5 } {
            let (slot, to) = ((round * 7 + change * 3) % 200, place(round + change));
            match (round + change) % 5 {
                0 => arena.crowd.teleport(slot, to, &arena.space),
                1 => arena.crowd.nudge(slot, flat(to), &arena.space),
                2 => arena.crowd.resize(slot, 0.4 + (round % 4) as f32, 1.8),
                3 => arena.crowd.set_awake(slot, round % 2 == 0),
                _ => _ = arena.send(to, place(round), 0.0),
            }
        }
        arena.crowd.index_bodies();
        let (crowd, ends, mut found) = (&arena.crowd, [place(round + 1), place(round + 2)], Vec::new());
        crowd.bodies_along(ends, 3.0, |slot| found.push(slot));
        found.sort_unstable();
        let is_near = |&slot: &usize| {
            let (point, radius) = (flat(crowd.agents()[slot].position()), crowd.agents()[slot].body().radius);
            closest_on_segment(flat(ends[0]), flat(ends[1]), point).distance_squared(point)
                <= (3.0 + radius).powi(2)
        };
        assert_eq!(found, crowd.awake().iter().filter(is_near).collect::<Vec<_>>(), "in round {round}");
        met += found.len();
    }
    assert!(met > 1_000, "{met}");
}
