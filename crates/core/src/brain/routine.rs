//! The time of day, as a brain reads it, and which part of a routine that calls for.

use std::sync::Arc;

use super::graph::{Graph, NodeId, Op};
use super::me::Me;
use super::mind::Frame;
use crate::calendar::DAY;

/// Each NPC follows the clock by up to this many seconds, so that a village does not rise as one.
pub(crate) const LAG: f64 = 3.0;

/// One part of a routine. They are kept in order of hour.
pub(crate) struct Stretch {
    pub hour: f32,
    /// Such as `06:30`.
    pub name: Arc<str>,
    pub reason: Arc<str>,
    pub node: NodeId,
}

impl Me<'_> {
    /// The hour of the world's day, from 0 up to 24.
    pub fn hour(&self) -> f32 {
        crate::calendar::hour_of(self.world.hours_at(self.time()))
    }

    /// How many midnights have passed.
    pub fn day(&self) -> u32 {
        (self.world.hours_at(self.time()) / DAY) as u32
    }

    /// Before the first hour, the last stretch is still running from the day before.
    pub(super) fn stretch_due(&self, stretches: &[Stretch]) -> usize {
        let hour =
            crate::calendar::hour_of(self.world.hours_at(self.time() - LAG * f64::from(self.mind.phase)));
        stretches
            .partition_point(|stretch| stretch.hour <= hour)
            .checked_sub(1)
            .unwrap_or(stretches.len() - 1)
    }
}

impl Graph {
    /// The hours since a routine that is running last moved on, and until it next does.
    pub fn changes_round(&self, frames: &[Frame], hours: f64) -> Option<[f64; 2]> {
        let stretches = frames.iter().flat_map(|frame| match &self.nodes[usize::from(frame.node)].op {
            Op::Routine(stretches) => &stretches[..],
            _ => &[],
        });
        let ages = stretches.map(|stretch| (hours - f64::from(stretch.hour)).rem_euclid(DAY));
        ages.map(|age| [age, DAY - age]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
    }
}
