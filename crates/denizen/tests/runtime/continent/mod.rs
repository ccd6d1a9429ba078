//! Terrain, size classes, packed tiles, and running a large world.

mod files;
mod ground;
mod running;
mod sizes;
mod tiles;

use denizen::*;

use crate::support::*;

/// The samples 0 and 65,535 are this far apart, in metres.
const RISE: f32 = 100.0;

/// A square of ground with its middle at the origin.
struct Land {
    side: u32,
    spacing: f32,
    samples: Vec<u16>,
}

impl Land {
    fn new(side: u32, spacing: f32, height: impl Fn(f32, f32) -> f32) -> Self {
        let along = |index: u32| (index as f32 - (side - 1) as f32 * 0.5) * spacing;
        let sample =
            |index: u32| (height(along(index % side), along(index / side)) / RISE * 65_535.0).round() as u16;
        Self { side, spacing, samples: (0..side * side).map(sample).collect() }
    }

    /// Nowhere too steep to walk.
    fn hills(side: u32, spacing: f32) -> Self {
        Self::new(side, spacing, |x, z| 30.0 + 6.0 * wave(x / 70.0) + 4.0 * wave((x + z * 2.0) / 110.0))
    }

    fn terrain(&self) -> Terrain {
        Terrain::new(self.side, &self.samples).spacing(self.spacing).heights(0.0, RISE)
    }

    fn level(&self) -> LevelBuilder {
        Level::builder().terrain(self.terrain())
    }

    /// The same ground, as triangles.
    fn as_mesh(&self) -> LevelBuilder {
        let corners: Vec<[f32; 3]> = self.level().build().unwrap().triangles().flatten().collect();
        let triangles: Vec<[u32; 3]> =
            (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        Level::builder().mesh(&corners, &triangles)
    }
}

/// From -1 to 1, once in each unit, and smooth.
fn wave(turns: f32) -> f32 {
    let share = (turns.rem_euclid(1.0) * 2.0 - 1.0).abs();
    share * share * (6.0 - 4.0 * share) - 1.0
}

fn on_ground(world: &World, x: f32, z: f32) -> [f32; 3] {
    world.trace([x, 200.0, z], [x, -10.0, z]).unwrap().unwrap()
}

fn walker(name: &str, radius: f32, height: f32) -> Kind {
    Kind::new(name).extends("mob").radius(radius).height(height).speed(6.0)
}

fn is_complete(path: &Path) -> bool {
    path.reason.is_none() && !path.points.is_empty()
}
