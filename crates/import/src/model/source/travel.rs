//! The movement that the compiler took out of an animation.

use denizen_core::Result;
use glam::Vec3;

use crate::bytes::Record;
use crate::too_many;

/// Far above the compiler's own limit.
const MAX_STRETCHES: usize = 1024;

/// Where the model has got to, in the file's units and axes.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub position: Vec3,
    /// Degrees about Z.
    pub turn: f32,
}

impl Progress {
    pub fn halfway_to(self, other: Self) -> Self {
        Self { position: self.position.midpoint(other.position), turn: self.turn.midpoint(other.turn) }
    }
}

/// For each of the animation's frames. Each stretch is straight, and its speed changes evenly.
pub fn read(animation: Record, frames: usize) -> Result<Vec<Progress>> {
    if animation.size(20)? > MAX_STRETCHES {
        return Err(too_many(MAX_STRETCHES, "movements in one animation"));
    }
    let mut travel = vec![Progress::default()];
    let mut reached = Progress::default();
    for stretch in animation.own_table([20, 24], 44, "movements")? {
        let (start, end) = (travel.len() - 1, stretch.size(0)?);
        let (first_speed, last_speed) = (stretch.float(8)?, stretch.float(12)?);
        let (turn, direction) = (stretch.float(16)?, stretch.vector(20)?);
        for frame in start + 1..=end.min(frames - 1) {
            let share = (frame - start) as f32 / (end - start) as f32;
            let distance = share * (first_speed + (last_speed - first_speed) * share / 2.0);
            travel.push(Progress {
                position: reached.position + direction * distance,
                turn: reached.turn + (turn - reached.turn) * share,
            });
        }
        reached = Progress { position: stretch.vector(32)?, turn };
    }
    travel.resize(frames, reached);
    Ok(travel)
}
