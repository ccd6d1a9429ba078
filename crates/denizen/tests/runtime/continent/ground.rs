//! A terrain is walked and seen as a mesh of the same ground is.

use super::*;

#[test]
fn rays_meet_a_terrain_where_they_meet_its_triangles() {
    let land = Land::hills(33, 2.0);
    let ([terrain, mesh], mut dice, mut hits) =
        ([land.level(), land.as_mesh()].map(|level| Run::new(level, [])), Dice(1), 0);
    for number in 0..4000 {
        let mut point = || [dice.between(-40.0, 40.0), dice.between(15.0, 45.0), dice.between(-40.0, 40.0)];
        let (from, mut to) = (point(), point());
        // Some run along an axis, and so along no square's side or along one exactly.
        if number % 4 < 3 {
            to[number % 4] = from[number % 4];
        }
        let [own, other] = [&terrain, &mesh].map(|run| run.trace(from, to).unwrap());
        assert_eq!(own.is_some(), other.is_some(), "{from:?} to {to:?}");
        assert!(own.zip(other).is_none_or(|(own, other)| apart(own, other) < 0.02), "{own:?} and {other:?}");
        hits += usize::from(own.is_some());
    }
    assert!(hits > 1000, "{hits}");
}

/// A plateau 12 m high in the east, with one ramp up to it at z = 20.
fn plateau(spacing: f32) -> Land {
    Land::new((96.0 / spacing) as u32 + 1, spacing, |x, z| {
        let ramp = ((x + 24.0) * 0.5).clamp(0.0, 12.0);
        10.0 + if x >= 0.0 {
            12.0
        } else if (z - 20.0).abs() <= 4.0 {
            ramp
        } else {
            0.0
        }
    })
}

#[test]
fn paths_on_a_terrain_are_as_long_as_on_its_triangles() {
    let (land, mut dice) = (plateau(2.0), Dice(2));
    let furnished = |level: LevelBuilder| {
        let level = level
            .block([-30.0, 9.0, -20.0], [-29.0, 13.0, 5.0])
            .block([10.0, 20.0, -3.0], [11.0, 30.0, -2.0]);
        Run::new(level, [])
    };
    let [terrain, mesh] = [land.level(), land.as_mesh()].map(furnished);
    let mut place = || loop {
        let point = on_ground(&mesh, dice.between(-45.0, 45.0), dice.between(-45.0, 45.0));
        let is_floor =
            mesh.navigator().nearest_point(point).unwrap().is_some_and(|near| apart(near, point) < 0.1);
        if is_floor && (point[1] - 13.0).abs() > 0.1 && point[1] < 25.0 {
            break point;
        }
    };
    for _ in 0..150 {
        let (from, to, shortest) = (place(), place(), PathOptions::new().shortest(true));
        let [own, other] =
            [&terrain, &mesh].map(|run| run.navigator().with(&shortest).unwrap().path(from, to).unwrap());
        assert!(is_complete(&own) && is_complete(&other), "{from:?} to {to:?}: {own:?}");
        assert!((own.length - other.length).abs() < other.length * 0.05 + 0.5, "{own:?} and {other:?}");
    }
}

#[test]
fn bodies_of_three_sizes_chase_a_player_up_a_ramp_and_round_trunks() {
    for (spacing, radius, height) in [(1.0, 0.25, 0.6), (2.0, 0.4, 1.8), (4.0, 1.2, 3.5)] {
        let trunks = [[-30.0, 14.0], [-34.0, 6.0], [8.0, 18.0], [14.0, 10.0]];
        let level = trunks.iter().fold(plateau(spacing).level(), |level, &[x, z]| {
            level.block([x - 0.4, 5.0, z - 0.4], [x + 0.4, 32.0, z + 0.4])
        });
        let mut run = Run::new(level, [walker("bear", radius, height)]);
        let (bear, player) = (run.add("bear", [-38.0, 10.0, -4.0]), run.player([-32.0, 10.0, 10.0]));
        run.add_threat(bear, player, 10.0).unwrap();
        let way =
            [[-32.0, 10.0], [-28.0, 20.0], [4.0, 20.0], [20.0, 6.0], [20.0, -20.0]].map(glam::Vec2::from);
        for leg in way.windows(2) {
            let ticks = (leg[0].distance(leg[1]) / 5.0 * 30.0) as u32;
            for tick in 0..ticks {
                let place = leg[0].lerp(leg[1], tick as f32 / ticks as f32);
                let feet = on_ground(&run, place.x, place.y);
                run.move_actor(player, feet, 0.0).unwrap();
                run.tick_once();
                let [x, y, z] = run.position(bear);
                assert!((y - on_ground(&run, x, z)[1]).abs() < 0.3, "radius {radius} at {x},{y},{z}");
                assert!(trunks.iter().all(|trunk| apart(at(x, z), at(trunk[0], trunk[1])) > radius + 0.2));
            }
        }
        let health = run.health(player);
        run.until(6.0, |run| run.health(player) < health);
    }
}

#[test]
fn a_hut_on_a_slope_is_entered_by_its_door_and_its_floor_is_walked_on() {
    let land = Land::new(33, 4.0, |x, _| 20.0 + x * 0.05);
    let walls = [
        [-4.0, -4.0, 4.0, -3.8],
        [-4.0, 3.8, 4.0, 4.0],
        [-4.0, -4.0, -3.8, 4.0],
        [3.8, -4.0, 4.0, -0.5],
        [3.8, 0.5, 4.0, 4.0],
    ];
    let level = walls
        .iter()
        .fold(land.level(), |level, wall| level.block([wall[0], 19.0, wall[1]], [wall[2], 23.0, wall[3]]));
    let mut run = Run::new(
        level.block([-4.0, 19.0, -4.0], [4.0, 20.4, 4.0]),
        [walker("man", 0.4, 1.8), walker("ogre", 0.9, 2.4)],
    );
    let (man, ogre) = (run.add("man", [-20.0, 19.0, 0.0]), run.add("ogre", [20.0, 21.0, 9.0]));
    run.assert_gets_to(man, [-2.0, 20.4, 2.0]);
    assert!(matches!(run.send(ogre, [-2.0, 20.4, -2.0]), OrderOutcome::Unreachable(_)));
}

#[test]
fn a_hole_leads_down_into_a_cave() {
    let land = Land::new(41, 1.0, |x, z| if (0.0..=8.0).contains(&x) && z.abs() <= 1.0 { 0.0 } else { 20.0 });
    let ramp =
        [[-1.0, 20.0], [9.0, 16.0], [-1.0, 15.0], [9.0, 15.0]].map(|[x, y]| [[x, y, -2.0], [x, y, 2.0]]);
    let level = Level::builder()
        .terrain(land.terrain().hole(0))
        .hull(ramp.as_flattened())
        .block([9.0, 15.0, -6.0], [18.0, 16.0, 6.0]);
    let mut run = Run::new(level, [walker("man", 0.4, 1.8)]);
    let man = run.add("man", [14.0, 20.0, 4.0]);
    run.assert_gets_to(man, [14.0, 16.0, 4.0]);
    assert!(!run.has_clear_line([14.0, 17.0, 4.0], [14.0, 22.0, 4.0]).unwrap());
    run.assert_gets_to(man, [14.0, 20.0, 4.0]);
}

#[test]
fn a_lake_and_a_pond_are_water() {
    for reach in [3.0, 30.0] {
        let level =
            Land::new(65, 2.0, |_, _| 10.0).level().water([-reach, 9.0, -reach], [reach, 11.0, reach]);
        let (run, dry) = (Run::new(level, []), PathOptions::new().avoid("water"));
        let ends = [[-reach - 4.0, 10.0, 0.0], [reach + 4.0, 10.0, 0.0]];
        let [wet, dry] = [PathOptions::new(), dry]
            .map(|options| run.navigator().with(&options).unwrap().path(ends[0], ends[1]).unwrap());
        assert!(
            (wet.length - reach * 2.0 - 8.0).abs() < 0.01
                && is_complete(&dry)
                && dry.length > wet.length + reach * 0.5,
            "{dry:?}"
        );
    }
}

#[test]
fn entries_are_put_on_the_ground_and_those_that_cannot_be_are_named() {
    let places = [
        [-30.0, 11.5, -30.0],
        [-30.0, 8.0, -20.0],
        [-1.6, 12.0, -20.0],
        [-20.0, 10.0, -10.0],
        [-30.0, -40.0, 0.0],
        [90.0, 10.0, 0.0],
    ];
    let entries = (1..)
        .zip(places)
        .map(|(key, place)| SpawnEntry::new(Spawn::of("mob").key(key).named(&format!("m{key}")).at(place)));
    let level = plateau(2.0).level().block([-20.5, 5.0, -10.5], [-19.5, 20.0, -9.5]);
    let project = project(level, []).spawns(entries).build().unwrap();
    let named =
        |name: &str| project.problems().iter().any(|problem| problem.message.contains(&format!("`{name}`")));
    assert_eq!(
        ["m1", "m2", "m3", "m4", "m5", "m6"].map(named),
        [false, false, false, false, true, true],
        "{:?}",
        project.problems()
    );
    let mut run = Run::of(&project);
    for _ in 0..2 {
        for npc in run.npcs().filter(|npc| npc.key() <= 4) {
            assert!(
                npc.is_on_mesh() && apart(npc.position(), places[npc.key() as usize - 1]) < 7.0,
                "{npc:?}"
            );
        }
        run.pass(2.0);
    }
}

#[test]
fn a_terrain_that_is_ragged_or_out_of_the_world_is_refused() {
    let flat = [0; 9];
    let wrong = [
        Terrain::new(0, &flat),
        Terrain::new(2, &flat),
        Terrain::new(9, &flat),
        Terrain::new(3, &flat).spacing(f32::NAN),
        Terrain::new(3, &flat).corner(4e4, 0.0),
        Terrain::new(3, &flat).heights(5.0, 1.0),
    ];
    for terrain in wrong {
        assert!(Level::builder().terrain(terrain).build().unwrap_err().message().contains("terrain"));
    }
}

#[test]
fn a_route_that_lies_under_the_ground_is_walked_and_one_far_from_it_is_named() {
    let patrol = |depth: f32| {
        let route = [0.0, 20.0].map(|x| Waypoint::at([x, 30.0 - depth, 0.0]));
        let entry = SpawnEntry::new(Spawn::of("mob").at([0.0, 30.0, 0.0]).waypoints(route));
        Project::builder(Land::new(33, 4.0, |_, _| 30.0).level().build().unwrap())
            .spawns([entry])
            .build()
            .unwrap()
    };
    for depth in [0.4, 0.6, 3.0] {
        let mut run = Run::of(&patrol(depth));
        run.until(20.0, |run| run.npcs().any(|mob| mob.position()[0] > 19.0));
        assert_eq!(patrol(depth).problems(), []);
    }
    assert!(patrol(30.0).problems()[0].message.contains("has a waypoint at 0,0,0 that is off the navmesh"));
}

#[test]
fn chances_that_cannot_hold_are_named() {
    let entry = |chance: f32| SpawnEntry::new(Spawn::of("mob").at(at(chance / 10.0, 0.0))).chance(chance);
    let entries = [entry(5.0), entry(80.0).pool("dens"), entry(70.0).pool("dens")];
    let project = project(field(), []).pool(SpawnPool::new("dens").cap(1)).spawns(entries).build().unwrap();
    let [lone, over] = project.problems() else { panic!("{:?}", project.problems()) };
    assert!(lone.message.contains("always spawns") && over.message.contains("`dens` add up to over 100"));
}
