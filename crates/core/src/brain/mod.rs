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

use condition::Bits;
use me::Me;

/// Seconds for which an NPC does not think after a fault, so that a broken script costs little.
const FAULT_PAUSE: f32 = 1.0;

impl Me<'_> {
    /// Reads the conditions, and runs whichever layer is in control.
    pub(crate) fn think(&mut self, sensed: Bits) {
        let clock = self.world.clock;
        *self.due = clock.next_think(self.species.traits.think_rate, self.mind.phase);
        self.mind.conditions = sensed | std::mem::take(&mut self.mind.latched);
        for (bit, test) in &self.species.graph.computed {
            let holds = test.holds(self);
            self.mind.conditions = self.mind.conditions & !bit | if holds { *bit } else { 0 };
        }
        self.act();
        if self.faulted {
            *self.due = clock.after(FAULT_PAUSE);
        }
    }
}
