//! The examples, playtests of them, and a battle of their kinds.

use std::path::PathBuf;

use denizen::*;

use super::digest::{Digest, assert_pinned};
use crate::support::*;

pub const EXAMPLES: [&str; 4] = ["outpost", "warcamp", "hamlet", "heist"];

pub fn example(name: &str) -> PathBuf {
    outpost().with_file_name(name)
}

/// `play` shows each tick of a run on so many threads. A line is pinned for every 10 s, to tell when a run departs.
fn assert_golden(name: &str, play: impl Fn(usize, &mut dyn FnMut(&World))) {
    let [one, eight] = [1, 8].map(|threads| {
        let (mut digest, mut lines) = (Digest::default(), Vec::new());
        play(threads, &mut |world| {
            digest.follow(world);
            if world.tick() % 300 == 0 {
                lines.push(digest.line(name));
            }
        });
        lines
    });
    assert!(!one.is_empty());
    assert_eq!(one, eight);
    one.into_iter().for_each(assert_pinned);
}

#[test]
fn the_examples_tours() {
    for name in EXAMPLES {
        assert_golden(name, |threads, show| {
            let project = Project::open(example(name)).unwrap().threads(threads).build().unwrap();
            let mut world = project.world(Seed(1)).unwrap();
            let mut console = Console::new(&project, &mut world).unwrap();
            console.queue(&world, ConsoleScript::read(example(name).join("tour.txt")).unwrap());
            while world.time() < 60.0 {
                console.update(&mut world).unwrap();
                world.step();
                show(&world);
            }
        });
    }
}

#[test]
fn a_playtest_of_each_example_in_each_style() {
    for name in ["outpost", "warcamp"] {
        let build = |threads| Project::open(example(name)).unwrap().threads(threads).build().unwrap();
        let projects = [1, 8].map(build);
        for style in Style::all() {
            assert_golden(&format!("{name}-{}", style.name()), |threads, show| {
                let playtest = Playtest::new().seconds(60.0).seeds(1).style(style);
                playtest.watch(&projects[usize::from(threads > 1)], show).unwrap();
            });
        }
    }
}

/// The benchmark's three armies, in a smaller town.
fn battle(threads: usize) -> Project {
    const ARMIES: [(&str, &[&str]); 3] = [
        ("human_military", &["soldier"]),
        ("alien_monster", &["pit_drone", "pit_drone", "skeleton"]),
        ("orcs", &["orc", "orc", "orc", "shaman", "mender"]),
    ];
    let lot = |index: usize| [(index % 12) as f32 * 12.5, (index / 12) as f32 * 12.5];
    let ground = Level::builder().block([0.0, -1.0, 0.0], [150.0, 0.0, 150.0]);
    let town = (0..144)
        .map(lot)
        .fold(ground, |town, [x, z]| town.block(at(x + 5.0, z + 5.0), [x + 12.0, 4.0, z + 12.0]));
    let mut builder = project(town, []).faction("orcs").threads(threads);
    for script in ["soldier", "pit_drone", "skeleton"] {
        builder = builder.script(example("outpost").join(format!("npcs/{script}.luau"))).unwrap();
    }
    builder = builder.script(example("warcamp").join("npcs/orcs.luau")).unwrap();
    for (faction, _) in ARMIES {
        for (other, _) in ARMIES {
            let feeling = if other == faction { Relationship::Ally } else { Relationship::Hate };
            builder = builder.relationship(faction, other, feeling);
        }
    }
    let mut dice = Dice(3);
    let entry = |index: usize| {
        let [x, z] = lot(index % 144);
        let (_, kinds) = ARMIES[((x / 25.0) as usize + (z / 25.0) as usize) % 3];
        let place = at(x + dice.between(1.0, 4.0), z + dice.between(1.0, 12.0));
        let spawn = Spawn::of(kinds[index / 144 % kinds.len()]).at(place).facing(dice.between(-180.0, 180.0));
        SpawnEntry::new(spawn).respawn(1.0, 3.0)
    };
    builder.spawns((0..900).map(entry)).build().unwrap()
}

#[test]
fn a_battle_of_three_armies() {
    assert_golden("battle", |threads, show| {
        let (mut world, mut deaths) = (battle(threads).world(Seed(1)).unwrap(), 0);
        while world.time() < 20.0 {
            world.step();
            deaths +=
                world.events().iter().filter(|event| matches!(event.kind, EventKind::Died { .. })).count();
            show(&world);
        }
        assert!(deaths > 100, "{deaths}");
    });
}

#[test]
fn a_digest_notices_a_hair_of_difference_in_a_pose_or_an_event() {
    let line = |x: f32, words: &str| {
        let kind = Kind::new("x").brain(Node::sequence([wait(0.1), say(words), task("idle")]));
        let (mut run, mut digest) = (Run::new(field(), [kind]), Digest::default());
        let id = run.add("x", at(0.0, 0.0));
        run.teleport(id, at(x, 0.0)).unwrap();
        for _ in 0..10 {
            run.step();
            digest.follow(&run);
        }
        digest.line("x")
    };
    assert_eq!(line(1.0, "a"), line(1.0, "a"));
    assert_ne!(line(1.0, "a"), line(1.000_001, "a"));
    assert_ne!(line(1.0, "a"), line(1.0, "b"));
}
