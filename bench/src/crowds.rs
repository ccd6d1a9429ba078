//! Crowds: many agents across the town, and a jam in a doorway.

use denizen_nav::mesh::BodySize;
use glam::Vec3;

use crate::clock::{self, Stopwatch, TIMED, WARM_UP};
use crate::detour::{Settings, Walker};
use crate::scenes::{self, BODY};
use crate::targets::{Target, Targets};
use crate::throng::{Library, TICK, Throng};
use crate::trips::{Sampler, Trip};
use crate::{Result, allocations};

pub const WALKER: Walker = Walker { radius: BODY.radius, height: BODY.height, speed: 3.5, acceleration: 8.0 };
/// The size of the crowd that the targets are set for.
const JUDGED: usize = 10_000;
const LIBRARIES: [(&str, Library); 4] = [
    ("DetourCrowd, stock", Library::Detour(Settings::Stock)),
    ("DetourCrowd, tuned", Library::Detour(Settings::Tuned)),
    ("Denizen", Library::Denizen { threads: 1 }),
    ("Denizen, 2 threads", Library::Denizen { threads: 2 }),
];

pub fn town(targets: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    for agents in [1_000, JUDGED] {
        let trips = Sampler::new(&scene.mesh).trips(agents, f32::INFINITY);
        say!("\nCrowd: town, {agents} agents");
        say!(
            "{:20}{:>14}{:>22}{:>15}{:>18}",
            "",
            "µs/agent/tick",
            "speed-up (by turn)",
            "metres gained",
            "close pairs/1000"
        );
        let (mut stores, mut marches) = (LIBRARIES.map(|_| None), Vec::new());
        for ((_, library), store) in LIBRARIES.iter().zip(&mut stores) {
            let mut throng = library.muster(&scene, WALKER, &trips, store)?;
            (0..WARM_UP).for_each(|_| throng.tick());
            marches.push(March {
                throng,
                watch: Stopwatch::new(library.threads()),
                close: 0,
                allocations: 0,
            });
        }
        for index in clock::turns(marches.len()) {
            let March { throng, watch, close, allocations } = &mut marches[index];
            watch.time(|| *allocations += allocations::during(|| throng.tick()));
            *close += close_pairs(throng.positions(), WALKER.radius);
        }
        for ((name, _), march) in LIBRARIES.iter().zip(&marches) {
            let (micros, speed_up) =
                (march.watch.micros_each(agents), march.watch.speed_up(&marches[0].watch));
            let close = march.close as f32 * 1000.0 / (TIMED * agents) as f32;
            say!("{name:20}{micros:14.3}{speed_up:>22}{:15.1}{close:18.2}", march.gained(&trips));
        }
        for ((name, library), march) in LIBRARIES.iter().zip(&marches) {
            if matches!(library, Library::Denizen { .. }) {
                say!("{name}: {:.2} allocations a tick", march.allocations as f64 / TIMED as f64);
            }
        }
        if let (JUDGED, [stock, tuned, denizen, ..]) = (agents, &marches[..]) {
            judge(stock, tuned, denizen, &trips, targets);
        }
    }
    Ok(())
}

fn judge(stock: &March<'_>, tuned: &March<'_>, denizen: &March<'_>, trips: &[Trip], targets: &mut Targets) {
    let provisos = [
        (denizen.gained(trips) >= stock.gained(trips) * 0.95, "it made under 95% of stock's progress"),
        (denizen.close <= tuned.close, "it overlapped more than tuned"),
    ];
    for (name, rival, least) in [
        ("Crowd alone, times faster than stock DetourCrowd", stock, 10.0),
        ("Crowd alone, times faster than tuned DetourCrowd", tuned, 5.0),
    ] {
        targets.add(name, rival.watch.median_ratio_to(&denizen.watch), Target::AtLeast(least), &provisos);
    }
}

struct March<'a> {
    throng: Box<dyn Throng + 'a>,
    watch: Stopwatch,
    /// These two are summed over the timed ticks.
    close: usize,
    allocations: usize,
}

impl March<'_> {
    /// How much nearer to its goal the average agent has come, in a straight line.
    fn gained(&self, trips: &[Trip]) -> f32 {
        let gain = |([from, to], now): (&Trip, Vec3)| {
            from.position.distance(to.position) - now.distance(to.position)
        };
        trips.iter().zip(self.throng.positions()).map(gain).sum::<f32>() / trips.len() as f32
    }
}

/// Two blocks of a hundred, each agent bound for its mirror image beyond the wall.
pub fn doorway(_: &mut Targets) -> Result<()> {
    for radius in [0.4, 0.6] {
        let scene = scenes::doorway(BodySize { radius, ..BODY })?;
        let place = |x, z| scene.mesh.locate(Vec3::new(x, 0.0, z), scene.mesh.usual_reach(), |_| true);
        let trip = |index: usize| {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let (x, z) = (5.0 + (index / 20) as f32 * 1.5, (index / 2 % 10) as f32 * 1.5 - 6.75);
            Some([place(x * side, z)?, place(-x * side, z)?])
        };
        let trips: Vec<Trip> = (0..200).map(trip).collect::<Option<_>>().ok_or("the rooms have no floor")?;
        say!("\nCrowd: 200 agents of radius {radius} m swap sides through a 2 m doorway");
        say!(
            "{:20}{:>9}{:>9}{:>9}{:>13}{:>10}",
            "",
            "through",
            "arrived",
            "seconds",
            "close pairs",
            "furthest"
        );
        for (name, library) in &LIBRARIES[..3] {
            let mut store = None;
            let mut throng = library.muster(&scene, Walker { radius, ..WALKER }, &trips, &mut store)?;
            let Swap { through, arrived, seconds, close, furthest } = swap(&mut *throng, &trips, radius);
            let seconds = format!("{}{seconds:.0}", if arrived < trips.len() { ">" } else { "" });
            say!("{name:20}{through:9}{arrived:9}{seconds:>9}{close:13.2}{furthest:10.1}");
        }
    }
    Ok(())
}

struct Swap {
    /// On their goal's side of the wall at the end.
    through: usize,
    /// Have been within a diameter of their goal.
    arrived: usize,
    seconds: f32,
    /// In an average tick.
    close: f32,
    /// The greatest distance from an agent to its goal at the end.
    furthest: f32,
}

fn swap(throng: &mut dyn Throng, trips: &[Trip], radius: f32) -> Swap {
    const PATIENCE: f32 = 400.0;
    let (mut ticks, mut close, mut arrived) = (0, 0, vec![false; trips.len()]);
    while arrived.contains(&false) && (ticks as f32) * TICK < PATIENCE {
        throng.tick();
        let positions = throng.positions();
        for ((arrived, now), [_, goal]) in arrived.iter_mut().zip(&positions).zip(trips) {
            *arrived |= now.distance(goal.position) <= radius * 2.0;
        }
        (ticks, close) = (ticks + 1, close + close_pairs(positions, radius));
    }
    let is_through = |([_, goal], now): &(&Trip, Vec3)| now.x * goal.position.x > 0.0;
    let off_goal = |([_, goal], now): (&Trip, Vec3)| now.distance(goal.position);
    Swap {
        furthest: trips.iter().zip(throng.positions()).map(off_goal).fold(0.0, f32::max),
        through: trips.iter().zip(throng.positions()).filter(is_through).count(),
        arrived: arrived.iter().filter(|&&arrived| arrived).count(),
        seconds: ticks as f32 * TICK,
        close: close as f32 / ticks as f32,
    }
}

/// The pairs that are closer than 0.9 diameters.
fn close_pairs(mut positions: Vec<Vec3>, radius: f32) -> usize {
    let limit = radius * 2.0 * 0.9;
    positions.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let close_to = |(index, own): (usize, &Vec3)| {
        let beside = positions[index + 1..].iter().take_while(|other| other.x - own.x < limit);
        beside.filter(|other| other.distance(*own) < limit).count()
    };
    positions.iter().enumerate().map(close_to).sum()
}
