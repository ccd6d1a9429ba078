//! What must hold on any level: paths keep to their options and clear of walls, and walkers arrive.

use denizen::*;
use glam::Vec3;

use crate::support::*;

fn above(point: [f32; 3], height: f32) -> [f32; 3] {
    (Vec3::from(point) + Vec3::Y * height).into()
}

/// Above any step that a path may graze.
const WAIST: f32 = 0.95;

struct Limits {
    climb: f32,
    drop: f32,
    jump: f32,
    distance: f32,
}

impl Limits {
    fn options(&self) -> PathOptions {
        PathOptions::new()
            .max_climb(self.climb)
            .max_drop(self.drop)
            .max_jump(self.jump)
            .max_distance(self.distance)
    }

    fn check(&self, world: &World, path: &Path) {
        assert!(path.length <= self.distance + 0.01);
        for pair in path.points.windows(2) {
            let (from, to) = (pair[0].position, pair[1].position);
            let (rise, span) = (to[1] - from[1], apart([from[0], 0.0, from[2]], [to[0], 0.0, to[2]]));
            match pair[0].link {
                Some(Link::Climb) => assert!(rise <= self.climb.max(0.46) + 0.01),
                Some(Link::Drop) => assert!(-rise <= self.drop.max(0.46) + 0.01),
                Some(Link::Jump) => assert!(span <= self.jump + 0.01),
                Some(Link::Vault) => assert!(rise <= self.climb.max(0.46) && -rise <= self.drop.max(0.46)),
                Some(_) => {}
                None => assert_eq!(
                    world.trace(above(from, WAIST), above(to, WAIST)).unwrap(),
                    None,
                    "from {from:?} to {to:?}"
                ),
            }
        }
    }
}

/// Tries `count` random journeys, and returns how many had a complete path.
pub fn check_level(project: &Project, seed: u64, count: usize) -> usize {
    let (mut run, mut dice) = (Run::of(project), Dice(seed));
    let natives: Vec<(Id, [f32; 3])> = run.npcs().map(|npc| (npc.id(), npc.position())).collect();
    natives.iter().for_each(|&(id, _)| run.remove(id).unwrap());
    // Paths are checked against rays, so the doors are taken out of a second world.
    let mut bare = run.world.clone();
    run.fixtures().for_each(|(id, _)| _ = bare.remove_fixture(id));
    bare.step();
    let starts: Vec<[f32; 3]> =
        run.navigator().main_floor().into_iter().chain(natives.iter().map(|native| native.1)).collect();
    let mut complete = 0;
    for _ in 0..count {
        let roaming =
            run.navigator().with(&PathOptions::new().max_climb(1.5).max_drop(3.0).max_jump(3.0)).unwrap();
        let ends: Vec<[f32; 3]> = roaming
            .random_points(starts[dice.below(starts.len())], 60.0, Seed(dice.0))
            .unwrap()
            .take(2)
            .collect();
        let [from, to] = ends[..] else { continue };
        let mut limit = |most: f32| if dice.below(3) == 0 { 0.0 } else { dice.between(0.0, most) };
        let limits =
            Limits { climb: limit(3.0), drop: limit(6.0), jump: limit(5.0), distance: 40.0 + limit(300.0) };
        limits.check(
            &bare,
            &bare.navigator().with(&limits.options().partial(true)).unwrap().path(from, to).unwrap(),
        );
        let path = run.navigator().with(&limits.options()).unwrap().path(from, to).unwrap();
        if path.status == PathStatus::Complete {
            complete += 1;
            walk(&mut run, &bare, &path, limits.options().max_distance(f32::INFINITY));
        }
    }
    complete
}

fn walk(run: &mut Run, bare: &World, path: &Path, options: PathOptions) {
    let (from, to) = (path.points[0].position, path.points.last().unwrap().position);
    let id = run.add("civilian", from);
    let (order, mut last) =
        (run.order(id, Order::move_to(to).speed(5.0).paths(options)).unwrap(), (run.position(id), false));
    run.events.clear();
    run.until(f64::from(path.length) + 120.0, |run| {
        let now = (run.position(id), run.npc(id).unwrap().is_on_mesh());
        if now.1 && last.1 {
            assert_eq!(
                bare.trace(above(last.0, WAIST), above(now.0, WAIST)).unwrap(),
                None,
                "at {:?}, from {from:?} to {to:?}",
                now.0
            );
        }
        last = now;
        run.outcome(order).is_some()
    });
    // A platform may lie over the point, and then that is what it stands on.
    let floor = run.trace(above(to, 0.5), above(to, -0.1)).unwrap().unwrap_or(to);
    let is_there = apart(last.0, to).min(apart(last.0, floor)) < 0.1;
    assert!(
        run.outcome(order) == Some(OrderOutcome::Done) && is_there,
        "{:?} at {:?}, from {from:?} to {to:?}",
        run.outcome(order),
        last.0
    );
    let has_room = bare.trace(above(last.0, 0.5), above(last.0, 1.3)).unwrap().is_none();
    assert!(
        has_room && bare.trace(above(last.0, 0.5), above(last.0, -0.6)).unwrap().is_some(),
        "it ended inside or off the geometry at {:?}",
        last.0
    );
    run.remove(id).unwrap();
}

/// Walls, kerbs, crates, raised floors and slanted slabs, thrown together.
fn jumble(seed: u64) -> LevelBuilder {
    let mut dice = Dice(seed);
    (0..70).fold(field(), |level, _| {
        let corner = Vec3::new(dice.between(-20.0, 16.0), 0.0, dice.between(-20.0, 16.0));
        let mut size = |x: f32, y: f32, z: f32| {
            Vec3::new(dice.between(0.1, x), dice.between(0.1, y), dice.between(0.1, z))
        };
        let (wall, kerb, block, turn) =
            (size(9.0, 4.0, 0.4), size(6.0, 0.5, 6.0), size(4.0, 3.0, 4.0), size(3.0, 2.0, 3.0));
        let block_of =
            |level: LevelBuilder, low: Vec3, size: Vec3| level.block(low.into(), (low + size).into());
        match dice.below(6) {
            0 => block_of(level, corner, wall),
            1 => block_of(level, corner, Vec3::new(wall.z, wall.y, wall.x)),
            2 => block_of(level, corner, kerb),
            3 => block_of(level, corner, block),
            4 => block_of(level, corner + Vec3::Y * block.y, kerb),
            _ => {
                let (along, across) =
                    (Vec3::new(turn.x + 1.0, turn.y, turn.z), Vec3::new(-turn.z, 0.0, turn.x + 1.0));
                let top = [corner, corner + across, corner + across + along, corner + along];
                let vertices: Vec<[f32; 3]> =
                    top.into_iter().chain([top[2].with_y(0.0), top[3].with_y(0.0)]).map(Into::into).collect();
                level.mesh(&vertices, &[[0, 1, 2], [0, 2, 3], [1, 4, 2], [0, 3, 5], [3, 2, 4], [3, 4, 5]])
            }
        }
    })
}

#[test]
fn generated_levels() {
    let complete: usize =
        (0..12).map(|seed| check_level(&project(jumble(seed), []).build().unwrap(), seed, 40)).sum();
    assert!(complete > 250, "{complete}");
}

#[test]
fn a_jostling_crowd_never_gets_into_the_geometry() {
    let roamer = Kind::new("roamer")
        .paths(PathOptions::new().max_climb(1.0).max_drop(2.0))
        .brain(task("wander").with("radius", 30));
    let (mut run, mut dice) = (Run::new(jumble(99), [roamer]), Dice(1));
    let navigator = run.navigator();
    let starts: Vec<[f32; 3]> =
        navigator.random_points(navigator.main_floor().unwrap(), 99.0, Seed(2)).unwrap().take(300).collect();
    let ids: Vec<Id> = starts.iter().map(|&start| run.add("roamer", start)).collect();
    let mut last = starts;
    for _ in 0..600 {
        let _ = run.knock(
            ids[dice.below(300)],
            [dice.between(-9.0, 9.0), dice.between(0.0, 6.0), dice.between(-9.0, 9.0)],
        );
        run.step();
        for (npc, last) in ids.iter().zip(&mut last).filter_map(|(&id, last)| Some((run.npc(id).ok()?, last)))
        {
            let crossed = run.trace(above(*last, 0.9), above(npc.position(), 0.9)).unwrap();
            assert!(crossed.is_none() || npc.link().is_some(), "{npc:?} came from {last:?}");
            *last = npc.position();
        }
    }
}

#[test]
fn the_outpost() {
    assert!(check_level(&Project::load(outpost().join("outpost.map")).unwrap(), 1, 60) > 40);
}
