//! Stored files carry checksums, which would turn every input away. So an input is a list of changes to what a
//! genuine file holds, and the file is then sealed again.

#[path = "../../crates/denizen/tests/runtime/formats/sealing.rs"]
mod sealing;
#[path = "../../crates/denizen/tests/runtime/formats/trials.rs"]
mod trials;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use denizen::{Observer, Project, SaveFile, Seed, World};
use sealing::{seal, seal_blocks, unseal, unseal_blocks};

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::load(fixture("project")).unwrap());

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/denizen/tests/formats/1").join(name)
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn saved_world() -> World {
    let mut world = PROJECT.world(Seed(7)).unwrap();
    SaveFile::load(fixture("keep.save"), &mut world).unwrap();
    world
}

/// Each change is a place in three bytes, counted through all the parts, and the byte to put there.
fn change(mut parts: Vec<Vec<u8>>, changes: &[u8]) -> Vec<Vec<u8>> {
    let length: usize = parts.iter().map(Vec::len).sum();
    for &[low, middle, high, byte] in changes.as_chunks().0 {
        let place = u32::from_le_bytes([low, middle, high, 0]) as usize % length;
        *parts.iter_mut().flatten().nth(place).unwrap() = byte;
    }
    parts
}

fn forge(name: &str, changes: &[u8]) -> Vec<u8> {
    let file = read(name);
    seal(file.first_chunk().unwrap(), &change(vec![unseal(&file)], changes)[0])
}

pub fn save(changes: &[u8]) -> bool {
    static WORLD: LazyLock<World> = LazyLock::new(saved_world);
    trials::save(&WORLD, &forge("keep.save", changes))
}

pub fn npc(changes: &[u8]) -> bool {
    static WORLD: LazyLock<World> = LazyLock::new(saved_world);
    trials::npc(&WORLD, &forge("porter.npc", changes))
}

pub fn baked(changes: &[u8]) -> bool {
    trials::baked(tempfile::tempdir().unwrap().path(), &forge("keep.baked", changes))
}

pub fn recording(changes: &[u8]) -> bool {
    let blocks = change(unseal_blocks(&read("keep.rec")), changes);
    trials::recording(&PROJECT, tempfile::tempdir().unwrap().path(), &seal_blocks(blocks))
}

pub fn feed(changes: &[u8]) -> bool {
    static UPDATES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let (mut world, mut observer) = (saved_world(), Observer::new().with_reasons());
        let update = |_| {
            world.step();
            observer.update(&world)
        };
        (0..6).map(update).collect()
    });
    trials::feed(change(UPDATES.clone(), changes))
}
