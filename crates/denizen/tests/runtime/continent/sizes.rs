//! Many sizes of body on a few navmeshes.

use super::*;

fn many() -> impl Iterator<Item = Kind> {
    (0..220).map(|number| {
        walker(&format!("k{number}"), 0.2 + number as f32 * 0.007, 0.8 + (number % 23) as f32 * 0.15)
    })
}

#[test]
fn two_hundred_sizes_take_a_few_bakes_and_a_new_one_spoils_one_at_most() {
    let cache = tempfile::tempdir().unwrap();
    let bakes = |more: Option<Kind>| {
        project(walled(&[0.0]), many().chain(more)).cache(cache.path()).build().unwrap();
        std::fs::read_dir(cache.path()).unwrap().count()
    };
    assert_eq!([bakes(None), bakes(None), bakes(Some(walker("new", 0.5, 9.0)))], [4, 4, 5]);
}

#[test]
fn each_body_of_a_class_passes_a_door_of_its_own_size_and_none_that_is_much_smaller() {
    for (radius, height) in
        [(0.25, 1.0), (0.35, 1.5), (0.4, 1.8), (0.55, 2.2), (0.6, 2.1), (0.75, 2.9), (1.3, 3.6)]
    {
        for (half, lintel, fits) in
            [(radius, height, true), (radius * 0.72, 5.0, false), (2.0, height * 0.8, false)]
        {
            let level = Level::builder()
                .block([-6.0, -1.0, -6.0], [6.0, 0.0, 6.0])
                .block([-0.2, lintel, -6.0], [0.2, 6.0, 6.0]);
            let level = level
                .block([-0.2, 0.0, -6.0], [0.2, 6.0, 0.31 - half])
                .block([-0.2, 0.0, 0.31 + half], [0.2, 6.0, 6.0]);
            let mut run = Run::new(level, many().step_by(11).chain([walker("one", radius, height)]));
            let one = run.add("one", at(-4.0, -3.0));
            assert_eq!(
                run.send(one, at(4.0, 3.0)) == OrderOutcome::Done,
                fits,
                "{radius} by {height}, in {half} by {lintel}"
            );
        }
    }
}

#[test]
fn a_large_body_goes_round_by_the_gate_after_a_player_who_slips_through_a_gap() {
    let level = field().block([-0.2, 0.0, -20.0], [0.2, 3.0, -0.5]).block([-0.2, 0.0, 0.5], [0.2, 3.0, 9.0]);
    let mut run = Run::new(level, many().step_by(11).chain([walker("ogre", 0.75, 2.5)]));
    let (ogre, player) = (run.add("ogre", at(-12.0, 0.0)), run.player(at(-3.0, 0.0)));
    run.add_threat(ogre, player, 10.0).unwrap();
    for tick in 0..300 {
        run.move_actor(player, at((tick as f32 * 0.15 - 3.0).min(8.0), 0.0), 0.0).unwrap();
        run.tick_once();
        let [x, _, z] = run.position(ogre);
        assert!(x.abs() > 0.2 || z > 9.0, "it squeezed through at {z}");
    }
    assert!(run.health(player) < 1e6);
}

#[test]
fn a_door_whose_sides_lie_on_the_edges_of_cells_is_no_narrower() {
    for radius in [0.5, 0.6, 0.7] {
        let level = field()
            .block([-0.2, 0.0, -60.0], [0.2, 6.0, -radius])
            .block([-0.2, 0.0, radius], [0.2, 6.0, 60.0]);
        let mut run = Run::new(level, many().step_by(11).chain([walker("one", radius, 2.0)]));
        let one = run.add("one", at(-4.0, -3.0));
        assert_eq!(run.send(one, at(4.0, 3.0)), OrderOutcome::Done, "{radius}");
    }
}
