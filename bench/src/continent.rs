//! A generated continent of hills, woods and villages, with all its spawns and players.

use std::path::Path;

use denizen::{
    Actor, Dormancy, EventKind, Id, Kind, Level, LevelBuilder, Observer, Project, ProjectBuilder, Seed,
    Terrain, World,
};
use glam::{Vec2, Vec3};

use crate::Result;
use crate::allocations::{self, MEGABYTE};
use crate::clock::{self, Stopwatch, TIMED};
use crate::random::Random;
use crate::targets::Target::AtMost;
use crate::targets::Targets;

/// In metres.
const SIZE: Vec2 = Vec2::new(17_000.0, 10_000.0);
const SPACING: f32 = 4.0;
const HIGHEST: f32 = 400.0;
const DORMANT_BEYOND: f32 = 90.0;
const VIEW: f32 = 80.0;

const TREES: usize = 60_000;
const ROCKS: usize = 3_000;
const VILLAGES: usize = 60;
const KINDS: usize = 5_000;
const SIZES: usize = 220;
const CAMPS: usize = 25_000;
const PER_CAMP: usize = 10;
const PLAYERS: usize = 1_000;
/// Long enough for idle tiles to have gone, and for the first of the dead to be back.
const SETTLING_TICKS: usize = 1_050;

/// Value noise, from 0 to 1.
fn noise(point: Vec2) -> f32 {
    let (cell, within) = (point.floor(), point - point.floor());
    let corner = |x: f32, z: f32| {
        let mixed = ((cell.x + x) as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ ((cell.y + z) as i64 as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        Random(mixed ^ mixed >> 29).between(0.0, 1.0)
    };
    let eased = within * within * (3.0 - 2.0 * within);
    let along = |z: f32| corner(0.0, z) * (1.0 - eased.x) + corner(1.0, z) * eased.x;
    along(0.0) * (1.0 - eased.y) + along(1.0) * eased.y
}

/// Rolling hills, with crags on the higher ones.
fn height(point: Vec2) -> f32 {
    let upland = noise(point / 1100.0);
    let crags = noise(point / 70.0) * (upland - 0.6).max(0.0) * 300.0;
    upland * 180.0 + noise(point / 260.0) * 55.0 + noise(point / 45.0) * 7.0 + crags
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, height(point), point.y)
}

fn slope(point: Vec2) -> f32 {
    let rise = |way: Vec2| (height(point + way * SPACING) - height(point - way * SPACING)) / (SPACING * 2.0);
    Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length()
}

fn within(random: &mut Random, centre: Vec2, reach: Vec2) -> Vec2 {
    centre + Vec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0)) * reach
}

fn gentle_place(random: &mut Random) -> Vec2 {
    loop {
        let place = within(random, Vec2::ZERO, SIZE * 0.5 - 200.0);
        if slope(place) < 0.3 {
            return place;
        }
    }
}

fn block(level: LevelBuilder, base: Vec3, low: [f32; 3], high: [f32; 3]) -> LevelBuilder {
    level.block((base + Vec3::from(low)).into(), (base + Vec3::from(high)).into())
}

fn level() -> LevelBuilder {
    let [columns, rows] = (SIZE / SPACING + 1.0).as_uvec2().to_array();
    let point =
        |index: u32| Vec2::new((index % columns) as f32, (index / columns) as f32) * SPACING - SIZE * 0.5;
    let samples: Vec<u16> =
        (0..columns * rows).map(|index| (height(point(index)) / HIGHEST * 65_535.0) as u16).collect();
    let mut level =
        Level::builder().terrain(Terrain::new(columns, &samples).spacing(SPACING).heights(0.0, HIGHEST));
    let mut random = Random(1);
    for _ in 0..TREES / 100 {
        let wood = gentle_place(&mut random);
        for _ in 0..100 {
            let base = on_ground(within(&mut random, wood, Vec2::splat(120.0)));
            level = block(level, base, [-0.35, -3.0, -0.35], [0.35, 12.0, 0.35]);
        }
    }
    for _ in 0..ROCKS {
        level = block(level, on_ground(gentle_place(&mut random)), [-1.2, -1.0, -1.2], [1.2, 1.6, 1.2]);
    }
    // A hut has a roof, and a door in its eastern wall.
    let hut = [
        ([-4.0, -3.0], [4.0, -2.7]),
        ([-4.0, 2.7], [4.0, 3.0]),
        ([-4.0, -3.0], [-3.7, 3.0]),
        ([3.7, -3.0], [4.0, -0.6]),
        ([3.7, 0.6], [4.0, 3.0]),
    ];
    for _ in 0..VILLAGES {
        let village = gentle_place(&mut random);
        for _ in 0..8 {
            let base = on_ground(within(&mut random, village, Vec2::splat(50.0)));
            level = hut.iter().fold(level, |level, (low, high)| {
                block(level, base, [low[0], -2.0, low[1]], [high[0], 3.5, high[1]])
            });
            level = block(level, base, [-4.0, 3.5, -3.0], [4.0, 3.8, 3.0]);
        }
    }
    level
}

fn with_kinds(project: ProjectBuilder) -> ProjectBuilder {
    let kind = |number: usize| {
        let share = (number % SIZES) as f32 / SIZES as f32;
        let radius = 0.25 + share * share * 1.3;
        let kind =
            Kind::new(&format!("beast{number}")).extends("mob").radius(radius).height(0.6 + radius * 3.0);
        kind.level(1 + (number % 10) as u16).wander(if number.is_multiple_of(2) { 8.0 } else { 0.0 })
    };
    (0..KINDS)
        .map(kind)
        .fold(project, ProjectBuilder::kind)
        .dormancy(Dormancy::new().dormant_beyond(DORMANT_BEYOND))
}

/// Camp by camp, from west to east in strips. Heights are a little out, as a database's are.
fn rows() -> Vec<String> {
    let mut random = Random(2);
    let mut camps: Vec<Vec2> = (0..CAMPS).map(|_| gentle_place(&mut random)).collect();
    camps.sort_by_key(|camp| ((camp.y / 500.0).floor() as i32, camp.x as i32));
    let row = |number: usize| {
        let camp = number / PER_CAMP;
        let Vec3 { x, y, z } = on_ground(within(&mut random, camps[camp], Vec2::splat(22.0)));
        format!("beast{},{x},{},{z},{},20..30", camp % KINDS, y + random.between(-0.8, 0.8), number + 1)
    };
    (0..CAMPS * PER_CAMP).map(row).collect()
}

fn write_table(path: &Path, rows: &[String]) -> Result<()> {
    Ok(std::fs::write(path, format!("kind,x,y,z,key,respawn\n{}\n", rows.join("\n")))?)
}

/// The world, and how many warnings its project has.
fn open(level: &Path, table: &Path) -> Result<(World, usize)> {
    let project = with_kinds(Project::open(level)?).spawn_table(table)?.build()?;
    Ok((project.world(Seed(1))?, project.problems().len()))
}

struct Player {
    id: Id,
    /// It runs round this, on a circle of 150 m.
    centre: Vec2,
    foe: Option<Id>,
    observer: Observer,
}

struct Server {
    world: World,
    players: Vec<Player>,
    starting: f64,
    astray: usize,
    memory: allocations::Memory,
    steps: Stopwatch,
    feeds: Stopwatch,
    bytes_sent: usize,
    deaths: usize,
}

impl Server {
    fn start(level: &Path, table: &Path, starting: f64) -> Result<Self> {
        let (gauge, mut random) = (allocations::Gauge::start(), Random(3));
        let (mut world, astray) = open(level, table)?;
        let player = |_| {
            let id = world.add_actor(Actor::player().health(1e7).level(10))?;
            Ok(Player { id, centre: gentle_place(&mut random), foe: None, observer: Observer::new() })
        };
        let players = (0..PLAYERS).map(player).collect::<Result<_>>()?;
        let (steps, feeds, memory) = (Stopwatch::new(1), Stopwatch::new(1), Default::default());
        let mut server =
            Self { world, players, starting, astray, memory, steps, feeds, bytes_sent: 0, deaths: 0 };
        (0..SETTLING_TICKS).try_for_each(|_| server.tick())?;
        (server.steps, server.feeds, server.bytes_sent, server.memory) =
            (Stopwatch::new(1), Stopwatch::new(1), 0, gauge.read());
        server.world.measure(true);
        Ok(server)
    }

    /// Players run at 5 m/s, and once a second strike back at whoever last struck them.
    fn tick(&mut self) -> Result<()> {
        let (tick, world) = (self.world.tick() as usize, &mut self.world);
        for (number, player) in self.players.iter_mut().enumerate() {
            let angle = number as f32 + tick as f32 / 30.0 * 5.0 / 150.0;
            let feet =
                on_ground(player.centre + Vec2::new(libm::cosf(angle), libm::sinf(angle)) * 150.0).into();
            world.move_actor(player.id, feet, 0.0)?;
            player.observer.set_view(feet, VIEW)?;
            player.foe =
                player.foe.filter(|&foe| world.npc(foe).is_ok_and(|npc| npc.is_alive() && npc.is_fighting()));
            if let Some(foe) = player.foe.filter(|_| (tick + number).is_multiple_of(30)) {
                world.damage(foe, 35.0, Some(player.id))?;
            }
        }
        self.steps.time(|| world.step());
        self.feeds.time(|| {
            self.bytes_sent +=
                self.players.iter_mut().map(|player| player.observer.update(world).len()).sum::<usize>()
        });
        for event in world.events() {
            match event.kind {
                EventKind::Damaged { by, .. } => {
                    if let Ok(number) = self.players.binary_search_by_key(&event.id, |player| Some(player.id))
                    {
                        self.players[number].foe = self.players[number].foe.or(by);
                    }
                }
                EventKind::Died { .. } => self.deaths += 1,
                EventKind::Fault { ref error, .. } => return Err(error.clone().into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn describe(&self, name: &str) {
        let metrics = self.world.metrics();
        say!(
            "{name:10}{:9.2}{:9.0}{:9.0}{:9.2}{:9.2}{:12.1}{:8}{:10}{:8}{:10}{:12.0}",
            self.starting,
            self.memory.held as f64 / MEGABYTE,
            self.memory.peak as f64 / MEGABYTE,
            self.steps.micros_each(1) / 1e3,
            self.feeds.micros_each(1) / 1e3,
            self.steps.slowest_millis(),
            metrics.awake,
            self.world.npcs().filter(|npc| npc.is_fighting()).count(),
            self.deaths,
            metrics.tiles_in_memory,
            self.bytes_sent as f64 * 30.0 / (TIMED * PLAYERS) as f64,
        );
    }
}

pub fn world(targets: &mut Targets) -> Result<()> {
    let (folder, area) = (tempfile::tempdir()?, f64::from(SIZE.element_product()) / 1e6);
    let (file, level) = (folder.path().join("continent.baked"), level());
    let (baking, project) = Stopwatch::once(1, || with_kinds(Project::builder(level.build()?)).build());
    project?.write_baked(&file)?;
    let (opening, bare) = Stopwatch::once(1, || Project::load(&file)?.world(Seed(1)));
    let tiles = bare?.metrics().tiles;
    say!(
        "\nA continent of {area:.0} km², {} spawns of {KINDS} kinds in {SIZES} sizes, and {PLAYERS} players",
        CAMPS * PER_CAMP
    );
    say!(
        "baked in {baking:.1} s for all sizes, to {:.0} MB; {tiles} tiles for the usual body; opens bare in {opening:.2} s",
        file.metadata()?.len() as f64 / MEGABYTE
    );

    let mut rows = rows();
    let tables = ["in_order.csv", "shuffled.csv"].map(|name| folder.path().join(name));
    write_table(&tables[0], &rows)?;
    Random(4).shuffle(&mut rows);
    write_table(&tables[1], &rows)?;
    // Starts are timed apart, since counting allocations slows them, and before any world fills the memory.
    let starts = tables.each_ref().map(|table| Stopwatch::once(1, || open(&file, table)).0);
    let mut servers =
        [Server::start(&file, &tables[0], starts[0])?, Server::start(&file, &tables[1], starts[1])?];
    clock::turns(2).try_for_each(|index| servers[index].tick())?;
    let [in_order, shuffled] = &servers;
    say!(
        "{:10}  start s  held MB  peak MB  step ms feeds ms  slowest ms   awake  fighting  deaths     tiles  feed B/s",
        ""
    );
    in_order.describe("In order");
    shuffled.describe("Shuffled");
    let metrics = in_order.world.metrics();
    let phases = metrics
        .phases
        .iter()
        .map(|(phase, time)| format!("{phase} {:.2}", time.as_secs_f64() * 1e3 / TIMED as f64));
    say!("ms by phase: {}", phases.collect::<Vec<_>>().join(", "));
    let stuck: u64 = metrics.kinds.values().map(|kind| kind.stuck).sum();
    let (first_pause, mut snapshot) = Stopwatch::once(1, || in_order.world.snapshot());
    let pause = Stopwatch::once(1, || in_order.world.snapshot_into(&mut snapshot)).0;
    let (saving, save) = Stopwatch::once(1, || snapshot.save());
    say!(
        "{} warnings at load; {stuck} stuck; a save pauses {:.0} ms at first and then {:.0}, and takes {saving:.2} s more for {:.0} MB",
        in_order.astray,
        first_pause * 1e3,
        pause * 1e3,
        save.len() as f64 / MEGABYTE
    );

    let is_same = in_order.world.state_hash() == shuffled.world.state_hash();
    targets.add("Continent: CPU seconds to bake a km², for all sizes", baking / area, AtMost(1.0), &[]);
    targets.add("Continent: seconds to open its baked level", opening, AtMost(2.0), &[]);
    targets.add(
        "Continent: seconds to start, with all its spawns",
        in_order.starting.max(shuffled.starting),
        AtMost(5.0),
        &[],
    );
    targets.add(
        "Continent: peak GB",
        in_order.memory.peak.max(shuffled.memory.peak) as f64 / 1e9,
        AtMost(1.0),
        &[],
    );
    targets.add(
        "Continent: tick when shuffled / in order",
        shuffled.steps.median_ratio_to(&in_order.steps),
        AtMost(1.15),
        &[(is_same, "the two worlds differ")],
    );
    Ok(())
}
