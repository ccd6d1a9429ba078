//! A save made on one platform goes on identically on another.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;

use denizen::*;

use super::digest::Digest;
use super::runs::{EXAMPLES, example};

/// `.ci/platforms` makes it, for each platform to leave its saves in. Without it, there are only this platform's.
const MEETING_PLACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/tmp/platforms");

fn outcome_of(world: &mut World) -> String {
    let (before, mut digest) = (world.state_hash(), Digest::default());
    for _ in 0..300 {
        world.step();
        digest.follow(world);
    }
    format!("{before:016x} {:016x} {}", world.state_hash(), digest.line("on"))
}

#[test]
fn every_platforms_saves_go_on_alike() {
    let alone = tempfile::tempdir().unwrap();
    let place = Some(Path::new(MEETING_PLACE)).filter(|place| place.is_dir()).unwrap_or(alone.path());
    let own = place.join(format!("{ARCH}-{OS}"));
    fs::create_dir_all(&own).unwrap();
    for name in EXAMPLES {
        let project = Project::open(example(name)).unwrap().build().unwrap();
        let mut world = project.world(Seed(2)).unwrap();
        let mut console = Console::new(&project, &mut world).unwrap();
        console.queue(&world, ConsoleScript::read(example(name).join("tour.txt")).unwrap());
        while world.time() < 15.0 {
            console.update(&mut world).unwrap();
            world.step();
        }
        fs::write(own.join(name), world.save()).unwrap();
        let outcome = outcome_of(&mut world);
        for theirs in fs::read_dir(place).unwrap().map(|folder| folder.unwrap().path().join(name)) {
            let (mut world, problems) = project.load_world(&fs::read(&theirs).unwrap()).unwrap();
            assert!(problems.is_empty(), "{}: {problems:?}", theirs.display());
            assert_eq!(outcome_of(&mut world), outcome, "{}", theirs.display());
        }
    }
}
