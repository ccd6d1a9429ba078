//! Whole NPCs through the public API, beside DetourCrowd's movement alone.

use std::time::Duration;

use denizen::{Actor, Id, Kind, Level, Node, Project, Seed, Spawn, World};
use glam::Vec3;

use crate::clock::{self, Stopwatch, TIMED, WARM_UP};
use crate::crowds::WALKER;
use crate::detour::Settings;
use crate::scenes::{self, Scene};
use crate::targets::Targets;
use crate::throng::Library;
use crate::trips::{Sampler, Trip};
use crate::{Result, allocations};

const NPCS: usize = 10_000;
const PLAYERS: usize = 8;
/// The longest walk from home to the next goal, in metres.
const ROAM: f32 = 50.0;
/// Long enough for the first journeys to end, so that new ones begin at a steady rate.
const SETTLING_TICKS: usize = 900;

pub fn town(_: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let trips = Sampler::new(&scene.mesh).trips(NPCS + PLAYERS, f32::INFINITY);
    let (npcs, players) = trips.split_at_checked(NPCS).ok_or("the town has no floor")?;
    let mut games = [Game::new(&scene, npcs, players, 1)?, Game::new(&scene, npcs, players, 2)?];
    let (mut store, mut stock) = (None, Stopwatch::new(1));
    let mut detour = Library::Detour(Settings::Stock).muster(&scene, WALKER, npcs, &mut store)?;
    (0..WARM_UP).for_each(|_| detour.tick());
    for index in clock::turns(games.len() + 1) {
        match games.get_mut(index) {
            Some(game) => game.timed_tick()?,
            None => stock.time(|| detour.tick()),
        }
    }

    say!("\nWhole NPCs: town, {NPCS} monsters and {PLAYERS} players");
    say!(
        "{:20}{:>12}{:>22}{:>12}{:>18}{:>18}",
        "",
        "µs/NPC/tick",
        "speed-up (by turn)",
        "slowest ms",
        "allocations/tick",
        "state hash"
    );
    say!("{:20}{:12.3}{:34.1}", "DetourCrowd, stock", stock.micros_each(NPCS), stock.slowest_millis());
    for (name, Game { world, watch, allocations, .. }) in ["Denizen", "Denizen, 2 threads"].iter().zip(&games)
    {
        say!(
            "{name:20}{:12.3}{:>22}{:12.1}{:18.2}  {:016x}",
            watch.micros_each(NPCS),
            watch.speed_up(&stock),
            watch.slowest_millis(),
            *allocations as f64 / TIMED as f64,
            world.state_hash()
        );
    }
    games[0].describe();
    if games[0].world.state_hash() != games[1].world.state_hash() {
        return Err("one thread and two ended in different states".into());
    }
    Ok(())
}

struct Game {
    world: World,
    players: Vec<(Id, Vec3)>,
    watch: Stopwatch,
    /// Over the timed ticks.
    allocations: usize,
    paths_before: u64,
    /// To build the project, to make an empty world, and to fill it.
    making: [Duration; 3],
}

impl Game {
    fn new(scene: &Scene, npcs: &[Trip], players: &[Trip], threads: usize) -> Result<Self> {
        let started = clock::thread_time();
        let project = project(scene, threads)?;
        let built = clock::thread_time();
        let mut world = project.world(Seed(1))?;
        let made = clock::thread_time();
        for [start, _] in npcs {
            world.spawn(Spawn::of("roamer").at(start.position.into()))?;
        }
        let making = [built - started, made - built, clock::thread_time() - made];
        // They outlive the run, so that the fights round them go on.
        let add = |[start, _]: &Trip| {
            Ok((world.add_actor(Actor::player().at(start.position.into()).health(1e6))?, start.position))
        };
        let players = players.iter().map(add).collect::<Result<Vec<_>>>()?;
        (0..SETTLING_TICKS).try_for_each(|_| tick(&mut world, &players))?;
        let paths_before = world.path_queue().served;
        Ok(Self { world, players, watch: Stopwatch::new(threads), allocations: 0, paths_before, making })
    }

    fn timed_tick(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        self.watch.time(|| {
            self.allocations += allocations::during(|| outcome = tick(&mut self.world, &self.players))
        });
        outcome
    }

    /// Shows that the NPCs were busy, and what their world took to make.
    fn describe(&self) {
        let moving = self.world.npcs().filter(|npc| Vec3::from(npc.velocity()).length() > 0.5).count();
        let fighting = self.world.npcs().filter(|npc| npc.enemy().is_some()).count();
        let paths = (self.world.path_queue().served - self.paths_before) as f64 / TIMED as f64;
        say!("{paths:.1} paths a tick; at the end {moving} were moving and {fighting} had an enemy");
        let [project, world, spawns] = self.making.map(|time| time.as_secs_f64() * 1e3);
        say!(
            "{project:.0} ms to build the project, {world:.3} ms for a world, {spawns:.1} ms for its spawns"
        );
    }
}

pub fn project(scene: &Scene, threads: usize) -> Result<Project> {
    let empty = Level::builder().usual_body(WALKER.radius, WALKER.height);
    let level = scene.shapes.iter().fold(empty, |level, shape| level.mesh(&shape.vertices, &shape.triangles));
    let roamer = Kind::new("roamer")
        .extends("monster")
        .radius(WALKER.radius)
        .height(WALKER.height)
        .speed(WALKER.speed)
        .acceleration(WALKER.acceleration)
        .state("idle", Node::named("wander").with("radius", ROAM));
    Ok(Project::builder(level.build()?).kind(roamer).threads(threads).build()?)
}

/// Each player paces round a small circle.
pub fn tick(world: &mut World, players: &[(Id, Vec3)]) -> Result<()> {
    let angle = world.time() as f32;
    let offset = Vec3::new(libm::cosf(angle), 0.0, -libm::sinf(angle)) * 0.5;
    for &(id, centre) in players {
        world.move_actor(id, (centre + offset).into(), (angle.to_degrees() + 90.0) % 360.0)?;
    }
    world.step();
    Ok(())
}
