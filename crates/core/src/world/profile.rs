//! What the benchmark reads of a world's work.

#![expect(missing_docs, reason = "only sibling crates see these")]

use super::World;
use crate::population::Effort;

pub trait Profiled {
    /// As `step`, for a world that is not being recorded. `done` is told of each phase as that ends.
    fn step_in_phases(&mut self, done: &mut dyn FnMut(&'static str));
    fn effort(&self) -> Effort;
}

impl Profiled for World {
    fn step_in_phases(&mut self, done: &mut dyn FnMut(&'static str)) {
        self.run_phases(None, done);
        self.publish();
    }

    fn effort(&self) -> Effort {
        self.sim.npcs.effort()
    }
}
