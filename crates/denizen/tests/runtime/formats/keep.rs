//! The project that the files of format 1 were made from, and what its host does.

use std::path::{Path, PathBuf};

use denizen::*;

/// The ticks that had run when the save was made.
pub const SAVED_ON: u64 = 75;

pub fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1").join(name)
}

pub fn project() -> Project {
    Project::load(file("project")).unwrap()
}

pub fn one(world: &World, name: &str) -> Id {
    world.named(name).next().unwrap_or_else(|| panic!("nobody is called {name}"))
}

/// Hides nobody and spares nobody, but leaves its answers on a tape.
pub struct Bystander;

impl Host for Bystander {}

/// The inputs before a tick.
pub fn direct(world: &mut World) -> Result<()> {
    let fire = |world: &mut World, words: [&str; 2]| world.fire(words[0], words[1], "");
    match world.tick() {
        0 => {
            world.add_actor(Actor::player().named("hero").key(77).at([-7.5, 0.0, 0.0]).health(500.0))?;
            world.add_obstacle(Obstacle::block([1.0, 2.0, 1.0]), [4.0, 0.0, 0.0], 0.0)?;
            world.add_door(
                "hatch",
                Door::swinging([30.0, 0.0, 4.0], [30.2, 2.0, 5.0], [30.0, 0.0, 4.0], 90.0),
            )?;
            let pool = SpawnPool::new("guests").cap(1);
            let guest = |key| SpawnEntry::new(Spawn::of("rat").at([22.0, 0.0, 3.0]).key(key)).pool("guests");
            world.add_spawns([guest(20), guest(21)], [pool])?;
            world.order(one(world, "courier"), Order::move_to([8.0, 0.0, 0.0]).then("deliver"))?;
            world.order(one(world, "climber"), Order::move_to([13.0, 3.25, -7.0]))?;
            fire(world, ["proclamation", "BeginSequence"])?;
            fire(world, ["march", "StartSchedule"])?;
            fire(world, ["cart", "StartForward"])?;
        }
        10 => {
            let (hero, porter) = (one(world, "hero"), one(world, "porter"));
            world.damage(one(world, "ogre"), 30.0, Some(hero))?;
            world.damage(porter, 15.0, None)?;
            world.set_stat(porter, "armour", 4.0)?;
            world.apply_aura(porter, Aura::new("laden").lasting(60.0).times("speed", 0.5), None)?;
            world.set_feeling(porter, hero, Relationship::Ally)?;
        }
        30 => {
            world.damage(one(world, "king"), 99.0, None)?;
            world.remove(one(world, "courtier"))?;
            world.set_formation(
                one(world, "hatchling"),
                Some(Formation::new(one(world, "sentry"), 2.0, 90.0)),
            )?;
            fire(world, ["greeting", "BeginSentence"])?;
            fire(world, ["bell", "Press"])?;
            fire(world, ["kit", "ForceSpawn"])?;
            world.fire("flag", "AddOutput", "OnTrue log:Wave::1:2")?;
        }
        60 => fire(world, ["alarm", "Trigger"])?,
        72 => world.knock(one(world, "hatchling"), [1.0, 6.0, 0.0])?,
        SAVED_ON => world.interact(one(world, "ogre"), one(world, "hero"))?,
        _ => {}
    }
    Ok(())
}

/// Runs up to a tick, and makes the inputs before that.
pub fn world_at(project: &Project, tick: u64) -> World {
    let mut world = project.world(Seed(7)).unwrap();
    direct(&mut world).unwrap();
    while world.tick() < tick {
        world.step();
        direct(&mut world).unwrap();
    }
    world
}

pub fn record(project: &Project, path: &Path, ticks: u64) {
    let mut world = project.world(Seed(7)).unwrap();
    let mut recorder = Recorder::create(path, &mut world).unwrap();
    while world.tick() < ticks {
        direct(&mut world).unwrap();
        world.step_with(&mut Bystander);
        recorder.follow(&mut world).unwrap();
    }
    recorder.finish(&mut world).unwrap();
}
