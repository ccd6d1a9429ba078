//! The examples' kinds in three hostile armies, and a count of what they do to each other.

use std::hint::black_box;
use std::time::Duration;

use denizen::{EventKind, Project, ProjectBuilder, Relationship, Seed, Spawn, SpawnEntry, World};
use denizen_core::internal::WorldInternals;
use glam::Vec3;

use crate::Result;
use crate::clock::{self, Stopwatch};
use crate::random::Random;
use crate::scenes;

const SCRIPTS: [&str; 4] = [
    "outpost/npcs/soldier.luau",
    "outpost/npcs/pit_drone.luau",
    "outpost/npcs/skeleton.luau",
    "warcamp/npcs/orcs.luau",
];
/// Each faction, with the kinds that its spawns are drawn from.
const ARMIES: [(&str, &[&str]); 3] = [
    ("human_military", &["soldier"]),
    ("alien_monster", &["pit_drone", "pit_drone", "skeleton"]),
    ("orcs", &["orc", "orc", "orc", "shaman", "mender"]),
];
/// In seconds.
const RESPAWN: [f32; 2] = [1.0, 3.0];
const CORPSE_TIME: f32 = 3.0;
/// Long enough for deaths and respawns to come at a steady rate.
const SETTLING_TICKS: usize = 600;

/// The level is cut into squares of `district` metres. Each is one army's, and borders on both the others'.
pub fn muster(builder: ProjectBuilder, places: &[Vec3], district: f32, threads: usize) -> Result<Project> {
    let examples = scenes::examples();
    let mut builder = SCRIPTS
        .iter()
        .try_fold(builder.faction("orcs"), |builder, script| builder.script(examples.join(script)))?;
    for (faction, kinds) in ARMIES {
        for (other, _) in ARMIES {
            builder = builder.relationship(
                faction,
                other,
                if other == faction { Relationship::Ally } else { Relationship::Hate },
            );
        }
        builder = kinds.iter().try_fold(builder, |builder, name| {
            builder.customise(name, |kind| kind.corpse_time(CORPSE_TIME))
        })?;
    }
    let mut random = Random(3);
    let entries = places.iter().map(|place| {
        let [column, row] = [place.x, place.z].map(|metres| (metres / district).floor() as i32);
        let (_, kinds) = ARMIES[(column + row).rem_euclid(3) as usize];
        let kind = kinds[random.between(0.0, kinds.len() as f32) as usize % kinds.len()];
        let spawn = Spawn::of(kind).at((*place).into()).facing(random.between(-180.0, 180.0));
        SpawnEntry::new(spawn).respawn(RESPAWN[0], RESPAWN[1])
    });
    Ok(builder.spawns(entries).threads(threads).build()?)
}

/// Over the timed ticks.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ticks: u64,
    /// Those who were alive after each tick.
    pub living: u64,
    pub thinks: u64,
    pub rays: u64,
    pub paths: u64,
    pub hits: u64,
    pub deaths: u64,
    pub faults: u64,
}

pub struct Battle {
    pub world: World,
    pub watch: Stopwatch,
    /// Of the step alone, by the wall clock.
    pub wait: Stopwatch,
    pub tally: Tally,
    /// The fewest that were alive after any timed tick, and the fewest in a fight.
    pub fewest: [usize; 2],
}

impl Battle {
    pub fn new(project: &Project, threads: usize) -> Result<Self> {
        let mut world = project.world(Seed(1))?;
        (0..SETTLING_TICKS).for_each(|_| world.step());
        Ok(Self::of(world, threads))
    }

    pub fn of(world: World, threads: usize) -> Self {
        Self {
            world,
            watch: Stopwatch::new(threads),
            wait: Stopwatch::by_wall(),
            tally: Tally::default(),
            fewest: [usize::MAX; 2],
        }
    }

    /// The inputs are timed with the step, and so is reading every pose, as a host that draws them would.
    pub fn timed_tick(&mut self, inputs: impl FnOnce(&mut World)) {
        let Self { world, watch, wait, tally, fewest } = self;
        let (effort, paths) = (world.effort(), world.path_queue().served);
        watch.time(|| {
            inputs(world);
            wait.time(|| world.step());
            for pose in world.poses() {
                black_box(&pose);
            }
        });
        tally.ticks += 1;
        tally.thinks += world.effort().thinks - effort.thinks;
        tally.rays += world.effort().rays - effort.rays;
        tally.paths += world.path_queue().served - paths;
        for event in world.events() {
            tally.hits += u64::from(matches!(event.kind, EventKind::Damaged { .. }));
            tally.deaths += u64::from(matches!(event.kind, EventKind::Died { .. }));
            tally.faults += u64::from(matches!(event.kind, EventKind::Fault { .. }));
        }
        let living = || world.npcs().filter(|npc| npc.is_alive());
        let (alive, fighting) = (living().count(), living().filter(|npc| npc.is_fighting()).count());
        tally.living += alive as u64;
        *fewest = [fewest[0].min(alive), fewest[1].min(fighting)];
    }

    /// After an average timed tick. Corpses cost time and memory, but do not count.
    pub fn living(&self) -> f64 {
        self.tally.living as f64 / self.tally.ticks as f64
    }

    /// The time for each of its living, as a multiple of another's, in the median turn.
    pub fn cost_beside(&self, other: &Self) -> f64 {
        self.watch.median_ratio_to(&other.watch) * other.living() / self.living()
    }

    pub fn print_heading(first: &str) {
        say!(
            "{first:24}{:>12}{:>10}{:>10}{:>9}{:>8}{:>8}{:>8}{:>9}",
            "µs/NPC/tick",
            "thinks",
            "rays",
            "paths",
            "hits",
            "deaths",
            "alive",
            "fighting"
        );
    }

    pub fn print(&self, name: &str) {
        let (Tally { thinks, rays, paths, hits, deaths, .. }, [alive, fighting]) = (self.tally, self.fewest);
        say!(
            "{name:24}{:12.3}{thinks:10}{rays:10}{paths:9}{hits:8}{deaths:8}{alive:8}{fighting:9}",
            self.watch.micros_each(1) / self.living()
        );
    }

    /// Runs on, and says what share of the time each phase takes.
    pub fn profile(&mut self) -> String {
        self.world.measure(true);
        (0..clock::TIMED / 2).for_each(|_| self.world.step());
        let mut spent = self.world.metrics().phases;
        self.world.measure(false);
        let all: Duration = spent.iter().map(|&(_, time)| time).sum();
        spent.retain(|&(_, time)| time > all / 200);
        spent.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        let shares =
            spent.iter().map(|(phase, time)| format!("{phase} {:.0}%", time.div_duration_f64(all) * 100.0));
        shares.collect::<Vec<_>>().join(", ")
    }
}
