//! What the pages take for granted.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use denizen::*;
use tempfile::TempDir;

/// A working folder with a copy of `outpost`. One test at a time has one.
pub struct Desk {
    _folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

pub fn desk() -> Desk {
    static TURN: Mutex<()> = Mutex::new(());
    let (turn, folder) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), tempfile::tempdir().unwrap());
    std::env::set_current_dir(folder.path()).unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/outpost"), Path::new("outpost"));
    Desk { _folder: folder, _turn: turn }
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        std::fs::create_dir(to).unwrap();
        for name in std::fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(name));
        }
    } else {
        std::fs::copy(from, to).unwrap();
    }
}

pub fn field() -> LevelBuilder {
    Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
}

/// One NPC of a kind, in the middle of a field.
pub fn alone(kind: Kind) -> Result<(Project, World, Id)> {
    let spawn = Spawn::of(kind.name());
    let project = Project::builder(field().build()?).kind(kind).build()?;
    let mut world = project.world(Seed(1))?;
    let id = world.spawn(spawn)?;
    Ok((project, world, id))
}

/// A world in which a monster is about to attack a player.
pub fn skirmish() -> Result<(Project, World)> {
    let (project, mut world, _) = alone(Kind::new("ghoul").extends("monster"))?;
    world.add_actor(Actor::player().at([4.0, 0.0, 0.0]))?;
    Ok((project, world))
}

/// Gives what happened.
pub fn pass(world: &mut World, seconds: u32) -> Vec<EventKind> {
    let mut happened = Vec::new();
    for _ in 0..seconds * world.tick_rate() {
        world.step();
        happened.extend(world.events().iter().map(|event| event.kind.clone()));
    }
    happened
}
