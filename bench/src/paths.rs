//! Path queries: the search and the string-pulling, with the end polygons given.

use denizen_nav::math::flat;
use denizen_nav::mesh::NavMesh;
use denizen_nav::path::{Corridor, Filter, Limits, Waypoints};
use glam::Vec3;

use crate::clock::{self, Stopwatch};
use crate::detour::Detour;
use crate::targets::{Target, Targets};
use crate::trips::{Sampler, Trip};
use crate::{Result, iron_harvest, scenes};

const QUERIES: usize = 10_000;
/// The contenders take turns, so that a slow spell falls on all of them.
const ROUNDS: usize = 5;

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

pub fn town(targets: &mut Targets) -> Result<()> {
    let mesh = scenes::town()?.mesh;
    let mut sampler = Sampler::new(&mesh);
    for (title, within, row, least) in [
        ("town", f32::INFINITY, "Long paths, times faster than Detour at a weight of 1.2", 5.0),
        ("town, within 50 m", 50.0, "Short paths, times faster than Detour at a weight of 1.2", 2.5),
    ] {
        let [_, detour, denizen, _] = compare(title, &mesh, &sampler.trips(QUERIES, within), None)?;
        let provisos = [
            (denizen.lengths.iter().all(Option::is_some), "some were not found"),
            (denizen.length_beside(&detour) <= 1.0, "its paths were longer"),
            (denizen.worst <= 10.0, "one was over 10% longer than the best found"),
        ];
        targets.add(row, denizen.speed_up(&detour), Target::AtLeast(least), &provisos);
    }
    Ok(())
}

pub fn dungeon(_: &mut Targets) -> Result<()> {
    let Some(corpus) = scenes::corpus() else { return skipped("dungeon") };
    let mesh = scenes::from_file(&corpus.join("nav/dungeon.obj"))?.mesh;
    compare("dungeon", &mesh, &Sampler::new(&mesh).trips(QUERIES, f32::INFINITY), None).map(drop)
}

pub fn iron_harvest(_: &mut Targets) -> Result<()> {
    let Some(corpus) = scenes::corpus() else { return skipped("Iron Harvest") };
    let mesh = iron_harvest::mesh(&corpus.join("nav/scene_mp_2p_01.mesh"))?;
    let (trips, optima) = iron_harvest::queries(&corpus.join("nav/scene_mp_2p_01.mesh.scen"), &mesh)?;
    compare("Iron Harvest", &mesh, &trips, Some(optima)).map(drop)
}

fn skipped(title: &str) -> Result<()> {
    say!("\nPaths: {title} skipped; set DENIZEN_CORPUS to the folder of levels");
    Ok(())
}

/// Without `optima`, lengths are measured against the best that any contender found.
fn compare(title: &str, mesh: &NavMesh, trips: &[Trip], optima: Option<Vec<f32>>) -> Result<[Run; 4]> {
    let mut detour = Detour::new(mesh)?;
    let mut runs = CONTENDERS.map(|_| Run::default());
    for _ in 0..ROUNDS {
        for (run, (_, contender)) in runs.iter_mut().zip(CONTENDERS) {
            let (seconds, lengths) = contender.run(mesh, &mut detour, trips);
            run.micros.push(seconds * 1e6 / trips.len() as f64);
            run.lengths = lengths;
        }
    }
    let yardstick = if optima.is_some() { "over optimum" } else { "over best" };
    let best = |trip: usize| runs.iter().filter_map(|run| run.lengths[trip]).fold(f32::INFINITY, f32::min);
    let optima = optima.unwrap_or_else(|| (0..trips.len()).map(best).collect());
    say!("\nPaths: {title} ({} polygons, {} queries)", mesh.polys().count(), trips.len());
    say!("{:20}{:>10}{:>10}{yardstick:>14}{:>9}{:>8}", "", "µs/query", "speed-up", "worst", "solved");
    let plain = runs[0].micros.clone();
    for (run, (name, _)) in runs.iter_mut().zip(CONTENDERS) {
        let excess = |(length, optimum): (&Option<f32>, &f32)| Some(((*length)? / optimum - 1.0) * 100.0);
        let excesses: Vec<f32> = run.lengths.iter().zip(&optima).filter_map(excess).collect();
        run.worst = excesses.iter().copied().fold(0.0, f32::max);
        say!(
            "{name:20}{:10.2}{:9.1}x{:13.2}%{:8.1}%{:8}",
            clock::median(run.micros.clone()),
            clock::median_ratio(&plain, &run.micros),
            excesses.iter().sum::<f32>() / excesses.len() as f32,
            run.worst,
            excesses.len(),
        );
    }
    say!("Denizen's paths are {:.2}% of the length of Detour's", runs[2].length_beside(&runs[0]) * 100.0);
    Ok(runs)
}

type Lengths = Vec<Option<f32>>;

#[derive(Default)]
struct Run {
    /// For a query, in each round.
    micros: Vec<f64>,
    lengths: Lengths,
    /// The greatest excess length, in per cent.
    worst: f32,
}

impl Run {
    fn speed_up(&self, over: &Self) -> f64 {
        clock::median_ratio(&over.micros, &self.micros)
    }

    /// The total length of the paths that both found, as a multiple of the other's.
    fn length_beside(&self, other: &Self) -> f64 {
        let both = self.lengths.iter().zip(&other.lengths).filter_map(|(ours, theirs)| ours.zip(*theirs));
        both.clone().map(|pair| f64::from(pair.0)).sum::<f64>()
            / both.map(|pair| f64::from(pair.1)).sum::<f64>()
    }
}

impl Contender {
    fn run(self, mesh: &NavMesh, detour: &mut Detour, trips: &[Trip]) -> (f64, Lengths) {
        match self {
            Self::Detour { weight } => timed(&detour.places(trips), |[from, to]| {
                length(detour.mesh.path(from, to, weight).iter().copied())
            }),
            Self::Denizen { shortest } => {
                let limits = Limits { shortest, ..Limits::default() };
                let (mut corridor, mut corners) = (Corridor::default(), Waypoints::new());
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

fn timed<T>(trips: &[T], query: impl FnMut(&T) -> Option<f32>) -> (f64, Lengths) {
    Stopwatch::once(1, || trips.iter().map(query).collect())
}

/// As seen from above, since the libraries give corners slightly different heights.
fn length(corners: impl Iterator<Item = Vec3>) -> Option<f32> {
    let mut corners = corners.map(flat);
    let first = corners.next()?;
    Some(corners.fold((0.0, first), |(length, last), corner| (length + last.distance(corner), corner)).0)
}
