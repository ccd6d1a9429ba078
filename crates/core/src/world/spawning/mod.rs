//! How pools fill, and what a host can ask of them.

use super::World;
use crate::error::Result;
use crate::value::Id;

impl World {
    pub(super) fn fill_pools(&mut self) -> Result<()> {
        Ok(())
    }

    pub(super) fn run_spawns(&mut self) {}

    /// Someone has died or is leaving the world. One who does both comes here twice.
    pub(super) fn vacate_point(&mut self, _: Id) {}

    /// Someone is alive again.
    pub(super) fn reclaim_point(&mut self, _: Id) {}
}
