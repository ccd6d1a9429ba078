//! Only the tiles in use are in memory, and that shows in no result.

use super::*;

fn country() -> Project {
    let land = Land::hills(257, 4.0);
    let survey = Run::new(land.level(), []);
    let places = (0..400).map(|number| {
        on_ground(&survey, (number % 20) as f32 * 48.0 - 460.0, (number / 20) as f32 * 48.0 - 460.0)
    });
    let deer = places.map(|place| SpawnEntry::new(Spawn::of("deer").at(place)));
    project(land.level(), [walker("deer", 0.4, 1.8).wander(15.0)])
        .spawns(deer)
        .dormancy(Dormancy::new().dormant_beyond(60.0))
        .build()
        .unwrap()
}

/// A rider crosses the country, and a rock falls on the way.
fn ride(run: &mut Run, seconds: std::ops::Range<u32>) {
    let rider = run.everyone().find(|someone| someone.is_player()).unwrap().id();
    for tick in seconds.start * 30..seconds.end * 30 {
        let place = on_ground(run, tick as f32 * 0.3 - 480.0, 10.0);
        run.move_actor(rider, place, 0.0).unwrap();
        if tick == 300 {
            let rock = on_ground(run, -380.0, 24.0);
            run.add_obstacle(Obstacle::block([20.0, 9.0, 4.0]), [rock[0], rock[1] - 3.0, rock[2]], 0.0)
                .unwrap();
        }
        run.step();
    }
}

#[test]
fn tiles_come_and_go_as_a_player_travels_and_the_run_is_the_same() {
    let (project, other) = (country(), country());
    let [mut run, mut twin] = [&project, &other].map(Run::of);
    assert_eq!((run.metrics().tiles_in_memory, run.metrics().tiles >= 64), (0, true));
    for run in [&mut run, &mut twin] {
        run.player(at(-480.0, 10.0));
    }
    let mut most = 0;
    for leg in 0..10 {
        // This one has every tile at hand, and is loaded afresh from a save each time.
        twin = Run::in_world(other.load_world(&twin.save()).unwrap().0);
        assert!(!twin.navigator().polygons().is_empty());
        [&mut run, &mut twin].into_iter().for_each(|run| ride(run, leg * 10..leg * 10 + 10));
        assert_eq!(run.state_hash(), twin.state_hash(), "after leg {leg}");
        most = most.max(run.metrics().tiles_in_memory);
    }
    assert!((4..run.metrics().tiles / 3).contains(&most), "{most}");

    let (from, to) = (on_ground(&run, -380.0, 18.0), on_ground(&run, -380.0, 30.0));
    assert!(run.navigator().path(from, to).unwrap().length > 25.0, "the rock went with its tile");
}
