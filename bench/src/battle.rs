//! The headline: a battle on the town, beside DetourCrowd's movement alone.

use std::sync::Barrier;
use std::time::Duration;

use denizen::{Id, Order, Project, World};
use denizen_nav::Shape;
use denizen_nav::math::Bounds;
use glam::Vec3;

use crate::allocations::MEGABYTE;
use crate::armies::{self, Battle};
use crate::clock::TURN;
use crate::clock::{self, Stopwatch, TIMED, WARM_UP};
use crate::crowds::WALKER;
use crate::detour::Settings;
use crate::random::Random;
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
/// The thinks, hits and deaths of the timed ticks before any tuning: on the corpus's town, and on the generated one.
/// Keeping within a tenth of them shows that no gain has come from doing less.
const FIRST_COUNTS: [[u64; 3]; 2] = [[904_549, 76_231, 4_736], [904_549, 73_609, 4_677]];
/// The larger battle is on so many towns, side by side.
const TOWNS: [usize; 2] = [5, 2];

pub fn places(scene: &Scene, count: usize) -> Vec<Vec3> {
    Sampler::new(&scene.mesh).trips(count, f32::INFINITY).iter().map(|[start, _]| start.position).collect()
}

pub fn project(shapes: &[Shape], places: &[Vec3], threads: usize) -> Result<Project> {
    armies::muster(Project::builder(scenes::level_of(shapes)?), places, DISTRICT, threads)
}

/// Those who are next to be rallied, each with its goal.
fn rally(world: &World, goals: &[Vec3]) -> Vec<(Id, Vec3)> {
    let round = (world.tick() / RALLY_PERIOD) as usize;
    let living = world.npcs().filter(|npc| npc.is_alive()).map(|npc| npc.id());
    let chosen = living.skip(round % 8).step_by(8).take(RALLIED).zip(goals.iter().rev().copied());
    if world.tick().is_multiple_of(RALLY_PERIOD) { chosen.collect() } else { Vec::new() }
}

/// Steps two worlds at once, on a thread each, for one turn. That is the most that two cores give on this machine.
fn step_side_by_side(worlds: &mut [World; 2], watch: &mut Stopwatch) {
    let start = Barrier::new(2);
    let turn = |world: &mut World| {
        // A new thread's first tick loads the scripts.
        world.step();
        start.wait();
        Stopwatch::once(2, || (0..TURN).for_each(|_| world.step())).0
    };
    let [first, second] = worlds;
    let seconds = std::thread::scope(|scope| {
        let other = scope.spawn(|| turn(second));
        [turn(first), other.join().unwrap_or(f64::NAN)]
    });
    let ticks_per_second: f64 = seconds.iter().map(|seconds| TURN as f64 / seconds).sum();
    for _ in 0..TURN {
        watch.add(Duration::try_from_secs_f64(1.0 / ticks_per_second).unwrap_or_default());
    }
}

pub fn town(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let places = places(&scene, NPCS);
    // It outlives the world, so that what worlds share is not counted as this one's memory.
    let project = project(&scene.shapes, &places, 1)?;
    let mut one = Battle::new(&project, 1)?;
    let mut rallied = Battle::of(one.world.clone(), 1);
    let trips = Sampler::new(&scene.mesh).trips(NPCS, f32::INFINITY);
    let (mut stores, mut peers) = ([None, None], Vec::new());
    for (settings, store) in [Settings::Stock, Settings::Tuned].into_iter().zip(&mut stores) {
        let mut crowd = Library::Detour(settings).muster(&scene, WALKER, &trips, store)?;
        (0..WARM_UP).for_each(|_| crowd.tick());
        peers.push((crowd, Stopwatch::new(1)));
    }
    let mut ordered = 0;
    for contender in clock::turns(4) {
        if let Some((crowd, watch)) = peers.get_mut(contender) {
            watch.time(|| crowd.tick());
        } else if contender == 2 {
            one.timed_tick(|_| {});
        } else {
            let orders = rally(&rallied.world, &places);
            rallied.timed_tick(|world| {
                for (id, goal) in orders {
                    ordered += usize::from(world.order(id, Order::move_to(goal.into())).is_ok());
                }
            });
        }
    }
    let (stock, tuned) = (&peers[0].1, &peers[1].1);

    say!("\nThe battle: town, {NPCS} spawns, {TIMED} ticks");
    Battle::print_heading("");
    say!("{:24}{:12.3}", "DetourCrowd, stock", stock.micros_each(NPCS));
    say!("{:24}{:12.3}", "DetourCrowd, tuned", tuned.micros_each(NPCS));
    one.print("Denizen");
    rallied.print("Denizen, with rallies");
    let wait =
        [&one, &rallied].map(|battle| battle.world.path_queue().longest_wait).into_iter().fold(0.0, f64::max);
    say!(
        "On average {:.0} were alive. Poses took {:.0}% of the time",
        one.living(),
        (1.0 - one.wait.median_ratio_to(&one.watch)) * 100.0
    );
    say!("The longest wait for a path was {wait:.2} s. The state's hash is {:016x}", one.world.state_hash());

    let first = FIRST_COUNTS[usize::from(scenes::corpus().is_none())];
    let counts = [one.tally.thinks, one.tally.hits, one.tally.deaths];
    let provisos = [
        (one.fewest[1] * 2 >= NPCS, "fewer than half were in a fight"),
        (wait <= 1.0, "a path took over a second"),
        (
            counts.iter().zip(first).all(|(now, first)| now.abs_diff(first) * 10 <= first),
            "thinks, hits or deaths are over a tenth from their pins",
        ),
        (one.tally.faults == 0, "a script failed"),
    ];
    for (name, peer, least) in [
        ("A living NPC, times faster than stock DetourCrowd's movement", stock, 8.0),
        ("A living NPC, times faster than tuned DetourCrowd's movement", tuned, 4.5),
    ] {
        let ratio = peer.median_ratio_to(&one.watch) * one.living() / NPCS as f64;
        targets.add(name, ratio, AtLeast(least), &provisos);
    }
    let were_rallied =
        [(ordered == RALLIED * TIMED / RALLY_PERIOD as usize, "some orders were refused"), provisos[1]];
    targets.add(
        "99th-percentile tick, times the median",
        one.watch.jitter().max(rallied.watch.jitter()),
        AtMost(2.0),
        &were_rallied,
    );

    say!("By phase: {}", one.profile());
    let allocated = allocations::during(|| (0..TIMED).for_each(|_| one.world.step()));
    targets.add(
        "Allocations in an average tick of the battle",
        allocated as f64 / TIMED as f64,
        AtMost(10.0),
        &[],
    );
    let (bodies, living) = (one.world.npcs().count(), one.world.npcs().filter(|npc| npc.is_alive()).count());
    let bytes = allocations::held_by(one.world) as f64;
    say!("{living} living NPCs and {} corpses hold {:.1} MB", bodies - living, bytes / MEGABYTE);
    targets.add("Memory for each living NPC, in KiB", bytes / living as f64 / 1024.0, AtMost(1.75), &[]);
    Ok(())
}

pub fn threads(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let places = places(&scene, NPCS);
    let mut one = Battle::new(&project(&scene.shapes, &places, 1)?, 1)?;
    let mut two = Battle::new(&project(&scene.shapes, &places, 2)?, 2)?;
    let (mut pair, mut side_by_side) = ([one.world.clone(), one.world.clone()], Stopwatch::by_wall());
    for _ in 0..TIMED / TURN {
        (0..TURN).for_each(|_| one.timed_tick(|_| {}));
        (0..TURN).for_each(|_| two.timed_tick(|_| {}));
        step_side_by_side(&mut pair, &mut side_by_side);
    }

    say!("\nThe battle's step on two threads");
    say!(
        "Two threads are {:.2} times as fast as one. Two worlds at once are {:.2} times",
        one.wait.median_ratio_to(&two.wait),
        one.wait.median_ratio_to(&side_by_side)
    );
    let is_alike = [(one.world.state_hash() == two.world.state_hash(), "the hashes differ")];
    let share = side_by_side.median_ratio_to(&two.wait) * 100.0;
    targets.add("Two threads, in per cent of two one-thread worlds at once", share, AtLeast(90.0), &is_alike);
    say!("By phase, on two threads: {}", two.profile());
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
    battle.print("Fighters");
    village.print("Villagers");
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
        village.cost_beside(&battle),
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
    // The places are random, and so each spawn lies anywhere in any town.
    let mut random = Random(5);
    let towns = (TOWNS[0] * TOWNS[1]) as f32;
    let spread: Vec<Vec3> =
        places.iter().map(|place| place + offset(random.between(0.0, towns) as usize)).collect();
    let mut battles = [
        Battle::new(&project(&scene.shapes, &places[..NPCS], 1)?, 1)?,
        Battle::new(&project(&shapes, &spread, 1)?, 1)?,
    ];
    clock::turns(2).for_each(|contender| battles[contender].timed_tick(|_| {}));
    say!("\nThe battle, on one town and on ten");
    Battle::print_heading("Spawns");
    let [small, mut large] = battles;
    small.print(&NPCS.to_string());
    large.print(&many.to_string());
    let is_as_busy = [(large.fewest[1] * 2 >= many, "fewer than half were in a fight")];
    targets.add(
        "100,000 NPCs, times the time of 10,000",
        large.watch.median_ratio_to(&small.watch),
        AtMost(12.0),
        &is_as_busy,
    );
    say!("By phase, of the larger: {}", large.profile());
    Ok(())
}
