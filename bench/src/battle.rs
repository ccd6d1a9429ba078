//! The headline: a battle on the town, beside DetourCrowd's movement alone.

use denizen::{Id, Order, Project, World};
use denizen_nav::Shape;
use denizen_nav::math::Bounds;
use glam::Vec3;

use crate::armies::{self, Battle};
use crate::clock::{self, Stopwatch, TIMED, WARM_UP};
use crate::crowds::WALKER;
use crate::detour::Settings;
use crate::scenes::{self, Scene};
use crate::targets::Target::{AtLeast, AtMost};
use crate::targets::Targets;
use crate::throng::Library;
use crate::trips::Sampler;
use crate::{Result, allocations, villagers};

const NPCS: usize = 10_000;
/// In metres.
const DISTRICT: f32 = 50.0;
/// So many are sent across the town at once, every so many ticks.
const RALLIED: usize = 1_000;
const RALLY_PERIOD: u64 = 80;
/// The hits and the deaths of the timed ticks before any tuning: on the corpus's town, and on the generated one.
/// Keeping within a tenth of them shows that no gain has come from doing less.
const FIRST_COUNTS: [[u64; 2]; 2] = [[75_350, 4_725], [73_609, 4_677]];
/// The larger battle is on so many towns, side by side.
const TOWNS: [usize; 2] = [5, 2];

fn places(scene: &Scene, count: usize) -> Vec<Vec3> {
    Sampler::new(&scene.mesh).trips(count, f32::INFINITY).iter().map(|[start, _]| start.position).collect()
}

fn project(shapes: &[Shape], places: &[Vec3], threads: usize) -> Result<Project> {
    armies::muster(Project::builder(scenes::level_of(shapes)?), places, DISTRICT, threads)
}

/// Those who are next to be rallied, each with its goal.
fn rally(world: &World, goals: &[Vec3]) -> Vec<(Id, Vec3)> {
    let round = (world.tick() / RALLY_PERIOD) as usize;
    let living = world.npcs().filter(|npc| npc.is_alive()).map(|npc| npc.id());
    let chosen = living.skip(round % 8).step_by(8).take(RALLIED).zip(goals.iter().rev().copied());
    if world.tick().is_multiple_of(RALLY_PERIOD) { chosen.collect() } else { Vec::new() }
}

pub fn town(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let places = places(&scene, NPCS);
    let (alone, shared) = (project(&scene.shapes, &places, 1)?, project(&scene.shapes, &places, 2)?);
    let mut one = Battle::new(&alone, 1)?;

    let (mut two, mut rallied) = (Battle::new(&shared, 2)?, Battle::of(one.world.clone(), 1));
    let (mut store, mut stock) = (None, Stopwatch::new(1));
    let trips = Sampler::new(&scene.mesh).trips(NPCS, f32::INFINITY);
    let mut detour = Library::Detour(Settings::Stock).muster(&scene, WALKER, &trips, &mut store)?;
    (0..WARM_UP).for_each(|_| detour.tick());
    let mut ordered = 0;
    for contender in clock::turns(4) {
        match contender {
            0 => stock.time(|| detour.tick()),
            1 => one.timed_tick(|_| {}),
            2 => two.timed_tick(|_| {}),
            _ => {
                let orders = rally(&rallied.world, &places);
                rallied.timed_tick(|world| {
                    ordered += orders
                        .iter()
                        .filter(|(id, goal)| world.order(*id, Order::move_to((*goal).into())).is_ok())
                        .count();
                });
            }
        }
    }

    say!("\nThe battle: town, {NPCS} spawns, {TIMED} ticks");
    Battle::print_heading("");
    say!("{:24}{:12.3}", "DetourCrowd, stock", stock.micros_each(NPCS));
    for (name, battle) in
        [("Denizen", &one), ("Denizen, 2 threads", &two), ("Denizen, with rallies", &rallied)]
    {
        battle.print(name, NPCS);
    }
    let wait =
        [&one, &rallied].map(|battle| battle.world.path_queue().longest_wait).into_iter().fold(0.0, f64::max);
    say!("The longest wait for a path was {wait:.2} s. The state's hash is {:016x}", one.world.state_hash());

    say!(
        "The 99th-percentile tick is {:.2} times the median, and with rallies {:.2}",
        one.watch.jitter(),
        rallied.watch.jitter()
    );

    let first = FIRST_COUNTS[usize::from(scenes::corpus().is_none())];
    let is_as_bloody = [one.tally.hits, one.tally.deaths]
        .iter()
        .zip(first)
        .all(|(now, first)| now.abs_diff(first) * 10 <= first);
    let provisos = [
        (one.fewest[1] * 2 >= NPCS, "fewer than half were in a fight"),
        (wait <= 1.0, "a path took over a second"),
        (is_as_bloody, "hits or deaths are over a tenth from their first counts"),
        (one.tally.faults == 0, "a script failed"),
    ];
    targets.add(
        "Whole NPC in the battle, times faster than stock DetourCrowd",
        stock.median_ratio_to(&one.watch),
        AtLeast(5.0),
        &provisos,
    );
    let is_alike = [(one.world.state_hash() == two.world.state_hash(), "the hashes differ")];
    targets.add(
        "Two threads, times faster than one",
        one.wait.median_ratio_to(&two.wait),
        AtLeast(1.6),
        &is_alike,
    );
    let were_rallied =
        [(ordered == RALLIED * TIMED / RALLY_PERIOD as usize, "some orders were refused"), provisos[1]];
    targets.add(
        "99th-percentile tick, times the median",
        one.watch.jitter().max(rallied.watch.jitter()),
        AtMost(2.0),
        &were_rallied,
    );
    say!("By phase: {}", one.profile());
    say!("{} allocations in a tick", allocations::during(|| one.world.step()));
    let (bodies, bytes) = (one.world.npcs().count(), allocations::held_by(one.world));
    say!("{bodies} NPCs, with the corpses, hold {:.1} MB", bytes as f64 / 1e6);
    targets.add("Memory per awake NPC, in KiB", bytes as f64 / bodies as f64 / 1024.0, AtMost(2.0), &[]);
    Ok(())
}

pub fn beside_villagers(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let places = places(&scene, NPCS);
    let mut battle = Battle::new(&project(&scene.shapes, &places, 1)?, 1)?;
    let (mut village, mut lines) = (Battle::new(&villagers::project(&scene.shapes, &places)?, 1)?, 0);
    for contender in clock::turns(2) {
        if contender == 0 {
            battle.timed_tick(|_| {});
        } else {
            village.timed_tick(|_| {});
            lines += villagers::lines_spoken(&village.world);
        }
    }
    say!("\nVillagers at noon, beside the battle: town, {NPCS} of each, {TIMED} ticks");
    Battle::print_heading("");
    battle.print("Fighters", NPCS);
    village.print("Villagers", NPCS);
    let walking = village.world.npcs().filter(|npc| npc.goal().is_some()).count();
    let talking = village.world.npcs().filter(|npc| npc.doing().contains(&"together")).count();
    say!(
        "At the end {walking} are walking and {talking} are in or waiting for a talk. They said {lines} lines"
    );
    let provisos = [
        (village.world.awake_count() == NPCS, "some were dormant"),
        (walking * 4 >= NPCS && lines > 0, "few were walking, or none spoke"),
        (village.tally.faults == 0, "a script failed"),
    ];
    targets.add(
        "A villager, times the time of a fighter",
        village.watch.median_ratio_to(&battle.watch),
        AtMost(1.0),
        &provisos,
    );
    say!("By phase: {}", village.profile());
    Ok(())
}

pub fn scale(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let bounds =
        Bounds::around(scene.shapes.iter().flat_map(|shape| &shape.vertices).map(|&corner| corner.into()));
    let offset = |town: usize| {
        (bounds.max - bounds.min) * Vec3::new((town % TOWNS[0]) as f32, 0.0, (town / TOWNS[0]) as f32)
    };
    let (many, mut shapes) = (NPCS * TOWNS[0] * TOWNS[1], Vec::new());
    for town in 0..TOWNS[0] * TOWNS[1] {
        shapes.extend(scene.shapes.iter().cloned().map(|mut shape| {
            shape
                .vertices
                .iter_mut()
                .for_each(|corner| *corner = (Vec3::from(*corner) + offset(town)).into());
            shape
        }));
    }
    let places = places(&scene, many);
    let spread: Vec<Vec3> =
        places.iter().enumerate().map(|(index, place)| place + offset(index / NPCS)).collect();
    let mut battles = [
        Battle::new(&project(&scene.shapes, &places[..NPCS], 1)?, 1)?,
        Battle::new(&project(&shapes, &spread, 1)?, 1)?,
    ];
    clock::turns(2).for_each(|contender| battles[contender].timed_tick(|_| {}));
    say!("\nThe battle, on one town and on ten");
    Battle::print_heading("Spawns");
    let [small, mut large] = battles;
    small.print(&NPCS.to_string(), NPCS);
    large.print(&many.to_string(), many);
    let is_as_busy = [(large.fewest[1] * 2 >= many, "fewer than half were in a fight")];
    targets.add(
        "100,000 NPCs, times the time of 10,000",
        large.watch.median_ratio_to(&small.watch),
        AtMost(13.0),
        &is_as_busy,
    );
    say!("By phase, of the larger: {}", large.profile());
    Ok(())
}
