//! A server's whole world, most of it dormant, beside only its awake part.

use std::fmt::Write as _;
use std::time::Duration;

use denizen::{Actor, Dormancy, EventKind, Id, Kind, Level, Project, Seed, World};

use crate::Result;
use crate::allocations::{self, MEGABYTE};
use crate::clock::{self, Stopwatch, TIMED};
use crate::random::Random;
use crate::targets::Targets;

/// Zones along each side of the world, and the metres from one to the next.
const ZONES: usize = 50;
const PITCH: f32 = 100.0;
/// A zone is a square of plots. These have a rock on them.
const PLOTS: usize = 5;
const PLOT: f32 = 12.0;
const ROCKS: [usize; 3] = [6, 8, 16];
const MOBS_PER_ZONE: usize = 100;
/// Long enough for the first of the dead to be back.
const SETTLING_TICKS: usize = 900;

struct Row {
    zone: usize,
    position: [f32; 3],
}

/// One zone in each row of zones has a player.
fn has_player(zone: usize) -> bool {
    zone % ZONES == zone / ZONES * 7 % ZONES
}

/// A point of a zone's plot, by its shares of the plot's sides.
fn in_plot(zone: usize, plot: usize, [x, z]: [f32; 2]) -> [f32; 3] {
    let along = |zone: usize, plot: usize, share: f32| {
        (zone as f32 - ZONES as f32 * 0.5) * PITCH + (plot as f32 + share) * PLOT
    };
    [along(zone % ZONES, plot % PLOTS, x), 0.0, along(zone / ZONES, plot / PLOTS, z)]
}

fn open_plots() -> impl Iterator<Item = usize> + Clone {
    (0..PLOTS * PLOTS).filter(|plot| !ROCKS.contains(plot))
}

/// With its navmesh given, as a server has it.
fn level() -> Result<Level> {
    let (mut level, mut vertices, mut triangles) = (Level::builder(), Vec::new(), Vec::new());
    let at_height = |[x, _, z]: [f32; 3], y: f32| [x, y, z];
    for zone in 0..ZONES * ZONES {
        let far_corner = in_plot(zone, PLOTS * PLOTS - 1, [1.0; 2]);
        level = level.block(at_height(in_plot(zone, 0, [0.0; 2]), -1.0), far_corner);
        for rock in ROCKS {
            level =
                level.block(in_plot(zone, rock, [0.05; 2]), at_height(in_plot(zone, rock, [0.95; 2]), 4.0));
        }
        for plot in open_plots() {
            let first = vertices.len() as u32;
            vertices
                .extend([[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]].map(|at| in_plot(zone, plot, at)));
            triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
    }
    Ok(level.navmesh(&vertices, &triangles).build()?)
}

fn rows() -> Vec<Row> {
    let (mut random, mut rows) = (Random(1), Vec::new());
    for zone in 0..ZONES * ZONES {
        for plot in open_plots().cycle().take(MOBS_PER_ZONE) {
            let shares = [random.between(0.05, 0.95), random.between(0.05, 0.95)];
            rows.push(Row { zone, position: in_plot(zone, plot, shares) });
        }
    }
    rows
}

fn boar() -> Kind {
    Kind::new("boar").extends("mob").wander(8.0)
}

pub fn world(_: &mut Targets) -> Result<()> {
    let mut rows = rows();
    let mut realms = vec![
        Realm::new("Awake ones alone", rows.iter().filter(|row| has_player(row.zone)))?,
        Realm::new("All, in zone order", rows.iter())?,
    ];
    Random(2).shuffle(&mut rows);
    realms.push(Realm::new("All, shuffled", rows.iter())?);
    for index in clock::turns(realms.len()) {
        realms[index].timed_tick()?;
    }

    say!("\nA server's world: {} zones of {MOBS_PER_ZONE} mobs, and {ZONES} players", ZONES * ZONES);
    say!(
        "{:20}{:>8}{:>8}{:>9}{:>9}{:>9}{:>20}{:>12}{:>18}",
        "",
        "spawns",
        "load s",
        "held MB",
        "peak MB",
        "ms/tick",
        "ratio (by turn)",
        "slowest ms",
        "allocations/tick"
    );
    for realm in &realms {
        say!(
            "{:20}{:8}{:8.2}{:9.0}{:9.0}{:9.3}{:>20}{:12.1}{:18.1}",
            realm.name,
            realm.world.spawn_points().count(),
            realm.loading.as_secs_f64(),
            realm.memory.held as f64 / MEGABYTE,
            realm.memory.peak as f64 / MEGABYTE,
            realm.watch.micros_each(1) / 1e3,
            realm.watch.cost_beside(&realms[0].watch),
            realm.watch.slowest_millis(),
            realm.allocations as f64 / TIMED as f64,
        );
    }
    say!(
        "{:20}{:>8}{:>8}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}",
        "",
        "awake",
        "moving",
        "fighting",
        "paths",
        "blows",
        "deaths",
        "respawns",
        "events"
    );
    realms.iter().for_each(Realm::describe);
    Ok(())
}

/// Over the timed ticks.
#[derive(Default)]
struct Work {
    paths_before: u64,
    blows: usize,
    deaths: usize,
    respawns: usize,
    events: usize,
}

struct Realm {
    name: &'static str,
    world: World,
    /// Each with the mob that it is fighting.
    players: Vec<(Id, Option<Id>)>,
    loading: Duration,
    memory: allocations::Memory,
    watch: Stopwatch,
    allocations: usize,
    work: Work,
}

impl Realm {
    fn new<'a>(name: &'static str, rows: impl Iterator<Item = &'a Row>) -> Result<Self> {
        let mut table = String::from("kind,x,y,z,key,respawn\n");
        for (index, Row { position: [x, y, z], .. }) in rows.enumerate() {
            writeln!(table, "boar,{x},{y},{z},{},10..20", index + 1)?;
        }
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("spawns.csv");
        std::fs::write(&path, table)?;

        let (gauge, started) = (allocations::Gauge::start(), clock::thread_time());
        let project = Project::builder(level()?).kind(boar()).dormancy(Dormancy::new().dormant_beyond(50.0));
        let mut world = project.spawn_table(&path)?.build()?.world(Seed(1))?;
        let loading = clock::thread_time() - started;
        let add = |zone: usize| {
            let place = in_plot(zone, PLOTS * PLOTS / 2, [0.5; 2]);
            // They outlive the run, and their level draws only the nearer mobs.
            Ok((world.add_actor(Actor::player().at(place).health(1e7).level(10))?, None))
        };
        let players = (0..ZONES * ZONES).filter(|&zone| has_player(zone)).map(add).collect::<Result<_>>()?;
        let (memory, work) = Default::default();
        let mut realm =
            Self { name, world, players, loading, memory, watch: Stopwatch::new(1), allocations: 0, work };
        for _ in 0..SETTLING_TICKS {
            realm.world.step();
            realm.play()?;
        }
        realm.work = Work { paths_before: realm.world.path_queue().served, ..Work::default() };
        realm.memory = gauge.read();
        Ok(realm)
    }

    fn timed_tick(&mut self) -> Result<()> {
        self.watch.time(|| self.allocations += allocations::during(|| self.world.step()));
        self.play()
    }

    /// Once a second, each player strikes back at one of its attackers.
    fn play(&mut self) -> Result<()> {
        self.work.events += self.world.events().len();
        for event in self.world.events() {
            match event.kind {
                EventKind::Damaged { by, .. } => {
                    self.work.blows += 1;
                    let victim = self.players.iter_mut().find(|player| Some(player.0) == event.id);
                    if let Some((_, foe)) = victim {
                        *foe = foe.or(by);
                    }
                }
                EventKind::Died { .. } => self.work.deaths += 1,
                EventKind::Spawned { .. } => self.work.respawns += 1,
                EventKind::Fault { ref error, .. } => return Err(error.clone().into()),
                _ => {}
            }
        }
        let rate = self.world.tick_rate() as usize;
        for (player, foe) in self.players.iter_mut().skip(self.world.tick() as usize % rate).step_by(rate) {
            *foe = foe.filter(|&foe| self.world.npc(foe).is_ok_and(|npc| npc.is_alive()));
            foe.map(|foe| self.world.damage(foe, 25.0, Some(*player))).transpose()?;
        }
        Ok(())
    }

    /// Shows that the worlds did the same work.
    fn describe(&self) {
        let awake = || self.world.npcs().filter(|npc| npc.is_alive() && !npc.is_dormant());
        let Work { paths_before, blows, deaths, respawns, events } = self.work;
        say!(
            "{:20}{:8}{:8}{:9}{:9}{blows:9}{deaths:9}{respawns:9}{events:9}",
            self.name,
            awake().count(),
            awake().filter(|npc| glam::Vec3::from(npc.velocity()).length() > 0.5).count(),
            awake().filter(|npc| npc.is_fighting()).count(),
            self.world.path_queue().served - paths_before,
        );
    }
}
