//! Crowds: many agents across the town, and a jam in a doorway.

use std::time::{Duration, Instant};

use denizen_nav::mesh::BodySize;
use glam::Vec3;

use crate::Result;
use crate::detour::{Settings, Walker};
use crate::scenes::{self, BODY};
use crate::throng::{Library, TICK, Throng};
use crate::trips::{Sampler, Trip};

const WALKER: Walker = Walker { radius: BODY.radius, height: BODY.height, speed: 3.5, acceleration: 8.0 };
const LIBRARIES: [(&str, Library); 4] = [
    ("DetourCrowd, stock", Library::Detour(Settings::Stock)),
    ("DetourCrowd, tuned", Library::Detour(Settings::Tuned)),
    ("Denizen", Library::Denizen { threads: 1 }),
    ("Denizen, 2 threads", Library::Denizen { threads: 2 }),
];

pub fn town() -> Result<()> {
    let scene = scenes::town()?;
    for agents in [1_000, 10_000] {
        let trips = Sampler::new(&scene.mesh).trips(agents, f32::INFINITY);
        println!("\nCrowd: town, {agents} agents");
        println!(
            "{:20}{:>14}{:>10}{:>15}{:>18}",
            "", "µs/agent/tick", "speed-up", "metres gained", "close pairs/1000"
        );
        let mut stock = None;
        for (name, library) in LIBRARIES {
            let March { micros, gained, close } =
                library.run(&scene, WALKER, &trips, |throng| march(throng, &trips))?;
            let speed_up = *stock.get_or_insert(micros) / micros;
            println!("{name:20}{micros:14.3}{speed_up:9.1}x{gained:15.1}{close:18.2}");
        }
    }
    Ok(())
}

struct March {
    micros: f64,
    /// How much nearer to its goal the average agent has come, in a straight line.
    gained: f32,
    /// In an average timed tick, per thousand agents.
    close: f32,
}

fn march(throng: &mut dyn Throng, trips: &[Trip]) -> March {
    const WARM_UP: usize = 60;
    const TIMED: usize = 240;
    (0..WARM_UP).for_each(|_| throng.tick());
    let (mut spent, mut close) = (Duration::ZERO, 0);
    for _ in 0..TIMED {
        let start = Instant::now();
        throng.tick();
        spent += start.elapsed();
        close += close_pairs(throng.positions(), WALKER.radius);
    }
    let gain =
        |([from, to], now): (&Trip, Vec3)| from.position.distance(to.position) - now.distance(to.position);
    let samples = TIMED * trips.len();
    March {
        micros: spent.as_secs_f64() * 1e6 / samples as f64,
        gained: trips.iter().zip(throng.positions()).map(gain).sum::<f32>() / trips.len() as f32,
        close: close as f32 * 1000.0 / samples as f32,
    }
}

/// Two blocks of a hundred, each agent bound for its mirror image beyond the wall.
pub fn doorway() -> Result<()> {
    for radius in [0.4, 0.6] {
        let scene = scenes::doorway(BodySize { radius, ..BODY })?;
        let place = |x, z| scene.mesh.locate(Vec3::new(x, 0.0, z), scene.mesh.usual_reach(), |_| true);
        let trip = |index: usize| {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let (x, z) = (5.0 + (index / 20) as f32 * 1.5, (index / 2 % 10) as f32 * 1.5 - 6.75);
            Some([place(x * side, z)?, place(-x * side, z)?])
        };
        let trips: Vec<Trip> = (0..200).map(trip).collect::<Option<_>>().ok_or("the rooms have no floor")?;
        println!("\nCrowd: 200 agents of radius {radius} m swap sides through a 2 m doorway");
        println!("{:20}{:>9}{:>9}{:>9}{:>13}", "", "through", "arrived", "seconds", "close pairs");
        for (name, library) in &LIBRARIES[..3] {
            let Swap { through, arrived, seconds, close } =
                library.run(&scene, Walker { radius, ..WALKER }, &trips, |throng| {
                    swap(throng, &trips, radius)
                })?;
            let seconds = format!("{}{seconds:.0}", if arrived < trips.len() { ">" } else { "" });
            println!("{name:20}{through:9}{arrived:9}{seconds:>9}{close:13.2}");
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
    Swap {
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
