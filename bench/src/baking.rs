//! Baking the town, from its triangles to a mesh that is ready to search.

use denizen_nav::bake::{TILE, cell_for};
use denizen_nav::{Shape, Workers};

use crate::Result;
use crate::clock::{self, Stopwatch};
use crate::recast::{Baked, Recipe};
use crate::scenes::{self, BODY};
use crate::targets::{Target, Targets};
use crate::trips::Sampler;

/// The contenders take turns, so that a slow spell falls on all of them.
const ROUNDS: usize = 5;
/// The share by which the two libraries' main floors may differ in area.
const SAME_FLOOR: f32 = 0.03;

#[derive(Clone, Copy)]
enum Contender {
    /// `coarseness` is its cell as a multiple of Denizen's.
    Recast {
        monotone: bool,
        coarseness: f32,
    },
    Denizen {
        threads: usize,
    },
}

const CONTENDERS: [(&str, Contender); 5] = [
    ("Recast, watershed", Contender::Recast { monotone: false, coarseness: 1.0 }),
    ("Recast, monotone", Contender::Recast { monotone: true, coarseness: 1.0 }),
    ("Recast, watershed, double cell", Contender::Recast { monotone: false, coarseness: 2.0 }),
    ("Denizen", Contender::Denizen { threads: 1 }),
    ("Denizen, 2 threads", Contender::Denizen { threads: 2 }),
];

pub fn town(targets: &mut Targets) -> Result<()> {
    let shapes = scenes::town()?.shapes;
    let mut runs = CONTENDERS.map(|_| Run::default());
    for _ in 0..ROUNDS {
        for (run, (_, contender)) in runs.iter_mut().zip(CONTENDERS) {
            let (seconds, floor) = contender.bake(&shapes)?;
            run.seconds.push(seconds);
            run.floor = floor;
        }
    }
    let [watershed, monotone, _, _, denizen] = &runs;
    say!("\nBaking: town, in cells of {} m and tiles of {TILE} cells", cell_for(BODY));
    say!("{:32}{:>10}{:>10}{:>17}", "", "seconds", "speed-up", "main floor, m²");
    for (run, (name, _)) in runs.iter().zip(CONTENDERS) {
        let speed_up = clock::median_ratio(&watershed.seconds, &run.seconds);
        say!("{name:32}{:10.2}{speed_up:9.1}x{:17.0}", clock::median(run.seconds.clone()), run.floor);
    }
    let rivals = [watershed, monotone];
    let [first, second] = rivals.map(|rival| clock::median_ratio(&rival.seconds, &denizen.seconds));
    let agree = rivals.iter().all(|rival| (denizen.floor / rival.floor - 1.0).abs() <= SAME_FLOOR);
    targets.add(
        "Baking on two threads, times faster than Recast on one",
        first.min(second),
        Target::AtLeast(1.5),
        &[(agree, "they found different floors")],
    );
    Ok(())
}

#[derive(Default)]
struct Run {
    seconds: Vec<f64>,
    floor: f32,
}

impl Contender {
    /// The seconds that it took, and the area of the largest connected floor.
    fn bake(self, shapes: &[Shape]) -> Result<(f64, f32)> {
        match self {
            Self::Recast { monotone, coarseness } => {
                let (vertices, triangles) = joined(shapes);
                let recipe = Recipe {
                    radius: BODY.radius,
                    height: BODY.height,
                    step: BODY.step,
                    cell: cell_for(BODY) * coarseness,
                    tile_cells: TILE as u32,
                    monotone,
                };
                let (seconds, mesh) = Stopwatch::once(1, || Baked::new(&vertices, &triangles, &recipe));
                Ok((seconds, mesh.ok_or("Recast could not bake the town")?.main_floor()))
            }
            Self::Denizen { threads } => {
                let workers = Workers::new(threads);
                let (seconds, mesh) = Stopwatch::once(threads, || scenes::mesh_of(shapes, BODY, &workers));
                Ok((seconds, Sampler::new(&mesh?).area()))
            }
        }
    }
}

/// The vertices and triangles of all the shapes.
fn joined(shapes: &[Shape]) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for shape in shapes {
        let first = vertices.len() as u32;
        triangles.extend(shape.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
        vertices.extend(&shape.vertices);
    }
    (vertices, triangles)
}
