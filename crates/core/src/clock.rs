//! Time, which is a count of ticks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// The tick that is running, or is next to.
    pub tick: u64,
    /// Ticks per second.
    pub rate: u32,
}

impl Clock {
    pub fn tick_seconds(self) -> f32 {
        1.0 / self.rate as f32
    }

    pub fn seconds_at(self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.rate)
    }

    /// The tick that is nearest to a time from now.
    pub fn after(self, seconds: f32) -> u64 {
        self.tick.saturating_add((f64::from(seconds) * f64::from(self.rate) + 0.5) as u64)
    }

    /// The first later tick on which a think falls. `phase`, from 0 to 1, staggers NPCs.
    pub fn next_think(self, thinks_per_second: f32, phase: f32) -> u64 {
        let (period, phase) = (f64::from(self.rate) / f64::from(thinks_per_second), f64::from(phase));
        let round = ((self.tick + 1) as f64 / period - phase).ceil();
        (((round + phase) * period) as u64).max(self.tick + 1)
    }
}
