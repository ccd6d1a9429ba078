//! Many instances of one dungeon.

use denizen::{Level, Project, Seed, Spawn, SpawnEntry, World};

use crate::Result;
use crate::allocations::{self, MEGABYTE};
use crate::clock::{self, Stopwatch};
use crate::targets::Targets;

const INSTANCES: usize = 500;
/// Rooms along each side of the dungeon, their width in metres, and the mobs in each.
const ROOMS: usize = 6;
const ROOM: f32 = 16.0;
const MOBS_PER_ROOM: usize = 6;

/// A grid of rooms, with a doorway in every wall between two.
fn project() -> Result<Project> {
    let side = ROOMS as f32 * ROOM;
    let (mut level, mut entries) = (Level::builder().block([0.0, -1.0, 0.0], [side, 0.0, side]), Vec::new());
    for room in 0..ROOMS * ROOMS {
        let [x, z] = [room % ROOMS, room / ROOMS].map(|place| place as f32 * ROOM);
        for (from, to) in [(0.0, ROOM * 0.5 - 1.5), (ROOM * 0.5 + 1.5, ROOM)] {
            level = level.block([x, 0.0, z + from], [x + 0.4, 4.0, z + to]);
            level = level.block([x + from, 0.0, z], [x + to, 4.0, z + 0.4]);
        }
        let spawn = |mob: usize| Spawn::of("mob").at([x + 3.0 + mob as f32 * 2.0, 0.0, z + 4.0]);
        entries
            .extend((0..MOBS_PER_ROOM).map(|mob| SpawnEntry::new(spawn(mob).squad(&format!("room {room}")))));
    }
    Ok(Project::builder(level.build()?).spawns(entries).build()?)
}

pub fn dungeon(_: &mut Targets) -> Result<()> {
    let (gauge, started) = (allocations::Gauge::start(), clock::thread_time());
    let project = project()?;
    let (building, shared) = (clock::thread_time() - started, gauge.read().held);
    let (gauge, mut watch, mut worlds) = (allocations::Gauge::start(), Stopwatch::new(1), Vec::new());
    (0..INSTANCES).for_each(|seed| watch.time(|| worlds.push(project.world(Seed(seed as u64)))));
    let worlds = worlds.into_iter().collect::<denizen::Result<Vec<World>>>()?;
    if worlds.iter().any(|world| !std::ptr::eq(world.level(), project.level())) {
        return Err("an instance has a level of its own".into());
    }
    say!("\n{INSTANCES} instances of a dungeon with {} mobs", worlds[0].npcs().count());
    say!(
        "The project, which all share: {:.0} ms and {:.2} MB",
        building.as_secs_f64() * 1e3,
        shared as f64 / MEGABYTE
    );
    say!(
        "Each instance: {:.2} ms (at most {:.2}) and {:.2} MB",
        watch.micros_each(1) / 1e3,
        watch.slowest_millis(),
        gauge.read().held as f64 / MEGABYTE / INSTANCES as f64
    );
    Ok(())
}
