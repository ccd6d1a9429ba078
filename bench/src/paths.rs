//! Path queries: the search and the string-pulling, with the end polygons given.

use std::time::Instant;

use denizen_nav::math::flat;
use denizen_nav::mesh::NavMesh;
use denizen_nav::path::{Corridor, Filter, Limits};
use glam::Vec3;

use crate::detour::Detour;
use crate::targets::Targets;
use crate::trips::{Sampler, Trip};
use crate::{Result, iron_harvest, scenes};

const QUERIES: usize = 10_000;
/// The contenders take turns, and each keeps its best round, so that a busy moment favours none.
const ROUNDS: usize = 3;

#[derive(Clone, Copy)]
enum Contender {
    Detour { weight: f32 },
    Denizen { shortest: bool },
}

const CONTENDERS: [(&str, Contender); 4] = [
    ("Detour", Contender::Detour { weight: 1.0 }),
    ("Detour, weight 1.2", Contender::Detour { weight: 1.2 }),
    ("Denizen", Contender::Denizen { shortest: false }),
    ("Denizen, shortest", Contender::Denizen { shortest: true }),
];

pub fn town(_: &mut Targets) -> Result<()> {
    let mesh = scenes::town()?.mesh;
    let mut sampler = Sampler::new(&mesh);
    compare("town", &mesh, &sampler.trips(QUERIES, f32::INFINITY), None)?;
    compare("town, within 50 m", &mesh, &sampler.trips(QUERIES, 50.0), None)
}

pub fn dungeon(_: &mut Targets) -> Result<()> {
    let Some(corpus) = scenes::corpus() else { return skipped("dungeon") };
    let mesh = scenes::from_file(&corpus.join("nav/dungeon.obj"))?.mesh;
    compare("dungeon", &mesh, &Sampler::new(&mesh).trips(QUERIES, f32::INFINITY), None)
}

pub fn iron_harvest(_: &mut Targets) -> Result<()> {
    let Some(corpus) = scenes::corpus() else { return skipped("Iron Harvest") };
    let mesh = iron_harvest::mesh(&corpus.join("nav/scene_mp_2p_01.mesh"))?;
    let (trips, optima) = iron_harvest::queries(&corpus.join("nav/scene_mp_2p_01.mesh.scen"), &mesh)?;
    compare("Iron Harvest", &mesh, &trips, Some(optima))
}

fn skipped(title: &str) -> Result<()> {
    say!("\nPaths: {title} skipped; set DENIZEN_CORPUS to the folder of levels");
    Ok(())
}

/// Without `optima`, lengths are measured against the best that any contender found.
fn compare(title: &str, mesh: &NavMesh, trips: &[Trip], optima: Option<Vec<f32>>) -> Result<()> {
    let mut detour = Detour::new(mesh)?;
    let mut runs = CONTENDERS.map(|_| Run { micros: f64::INFINITY, lengths: Vec::new() });
    for _ in 0..ROUNDS {
        for (best, (_, contender)) in runs.iter_mut().zip(CONTENDERS) {
            let run = contender.run(mesh, &mut detour, trips);
            *best = Run { micros: run.micros.min(best.micros), ..run };
        }
    }
    let yardstick = if optima.is_some() { "over optimum" } else { "over best" };
    let best = |trip: usize| runs.iter().filter_map(|run| run.lengths[trip]).fold(f32::INFINITY, f32::min);
    let optima = optima.unwrap_or_else(|| (0..trips.len()).map(best).collect());
    say!("\nPaths: {title} ({} polygons, {} queries)", mesh.polys().count(), trips.len());
    say!("{:20}{:>10}{:>10}{yardstick:>14}{:>9}{:>8}", "", "µs/query", "speed-up", "worst", "solved");
    for (run, (name, _)) in runs.iter().zip(CONTENDERS) {
        let excess = |(length, optimum): (&Option<f32>, &f32)| Some(((*length)? / optimum - 1.0) * 100.0);
        let excesses: Vec<f32> = run.lengths.iter().zip(&optima).filter_map(excess).collect();
        say!(
            "{name:20}{:10.2}{:9.1}x{:13.2}%{:8.1}%{:8}",
            run.micros,
            runs[0].micros / run.micros,
            excesses.iter().sum::<f32>() / excesses.len() as f32,
            excesses.iter().copied().fold(0.0, f32::max),
            excesses.len(),
        );
    }
    Ok(())
}

struct Run {
    micros: f64,
    lengths: Vec<Option<f32>>,
}

impl Contender {
    fn run(self, mesh: &NavMesh, detour: &mut Detour, trips: &[Trip]) -> Run {
        match self {
            Self::Detour { weight } => timed(&detour.places(trips), |[from, to]| {
                length(detour.mesh.path(from, to, weight).iter().copied())
            }),
            Self::Denizen { shortest } => {
                let limits = Limits { shortest, ..Limits::default() };
                let (mut corridor, mut corners) = (Corridor::default(), Vec::new());
                timed(trips, |&[from, to]| {
                    let filter = Filter::new(mesh, &limits, &[]);
                    corridor.find_located(&filter, from, to.position, Some(to), &mut 0).ok()?;
                    corridor.corners(mesh, from, to, &mut corners);
                    length(corners.iter().map(|corner| corner.position))
                })
            }
        }
    }
}

fn timed<T>(trips: &[T], query: impl FnMut(&T) -> Option<f32>) -> Run {
    let start = Instant::now();
    let lengths = trips.iter().map(query).collect();
    Run { micros: start.elapsed().as_secs_f64() * 1e6 / trips.len() as f64, lengths }
}

/// As seen from above, since the libraries give corners slightly different heights.
fn length(corners: impl Iterator<Item = Vec3>) -> Option<f32> {
    let mut corners = corners.map(flat);
    let first = corners.next()?;
    Some(corners.fold((0.0, first), |(length, last), corner| (length + last.distance(corner), corner)).0)
}
