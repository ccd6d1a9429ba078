//! The one brain: schedules, states, machines and behaviour trees are all the same nodes.

pub mod compile;
pub mod condition;
pub mod control;
pub mod declaration;
pub mod graph;
pub mod hosted;
pub mod me;
pub mod mind;
pub mod node;
pub mod run;
pub mod target;
pub mod task;

use crate::stock::conditions::{HAS_LEADER, HAS_ROUTE};
use condition::Bits;
use me::Me;

/// Seconds for which an NPC does not think after a fault, so that a broken script costs little.
const FAULT_PAUSE: f32 = 1.0;

impl Me<'_> {
    /// Reads the conditions, and runs whichever layer is in control.
    pub(crate) fn think(&mut self, sensed: Bits) {
        let clock = self.world.clock;
        *self.due = clock.next_think(self.species.traits.think_rate, self.mind.phase);
        let duties = if self.leader().is_some() { HAS_LEADER } else { 0 }
            | if self.mind.route.is_some() { HAS_ROUTE } else { 0 };
        self.mind.conditions = sensed | duties | std::mem::take(&mut self.mind.latched);
        for (bit, test) in &self.species.graph.computed {
            let holds = test.holds(self);
            self.mind.conditions = self.mind.conditions & !bit | if holds { *bit } else { 0 };
        }
        self.act();
        if self.faulted {
            *self.due = clock.after(FAULT_PAUSE);
        }
        if !self.body().is_alive() && !self.mind.is_dying {
            *self.due = u64::MAX;
        }
    }
}
