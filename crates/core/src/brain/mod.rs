//! The one brain: schedules, states, machines and behaviour trees are all the same nodes.

mod audit;
pub mod compile;
pub mod condition;
pub mod control;
pub mod declaration;
pub mod graph;
pub mod hosted;
pub mod me;
pub mod mind;
pub mod node;
pub mod order;
pub mod run;
pub mod runaways;
mod states;
pub mod target;
pub mod task;
pub mod timers;

use crate::stock::conditions::{FIGHTING, HAS_LEADER, HAS_ROUTE, WANDERS};
use condition::Bits;
use me::Me;

/// Seconds for which an NPC does not think after a fault, so that a broken script costs little.
const FAULT_PAUSE: f32 = 1.0;

impl Me<'_> {
    /// Reads the conditions, and runs whichever layer is in control.
    pub(crate) fn think(&mut self, sensed: Bits) {
        let (clock, usual_rate) = (self.world.clock, self.species.traits.think_rate);
        let slow = self.world.blueprint.dormancy.slow.filter(|_| self.mind.is_far && !self.mind.is_fighting);
        *self.due =
            clock.next_think(slow.map_or(usual_rate, |(_, rate)| rate.min(usual_rate)), self.mind.phase);
        if self.body().is_alive() {
            self.go_on_casting();
            self.watch_phases();
        }
        let duties = if self.leader().is_some() { HAS_LEADER } else { 0 }
            | if self.mind.route.is_some() { HAS_ROUTE } else { 0 }
            | if self.mind.wander > 0.0 { WANDERS } else { 0 }
            | if self.mind.is_fighting { FIGHTING } else { 0 };
        self.mind.conditions = sensed | duties | self.mind.latched;
        self.mind.conditions |= self.watch_post(self.mind.conditions) | self.watch_leader();
        // While it casts, its brain does not run, and events wait for that.
        self.mind.latched = if self.mind.cast.is_some() { self.mind.latched } else { 0 };
        for (bit, test) in &self.species.graph.computed {
            let holds = test.holds(self);
            self.mind.conditions = self.mind.conditions & !bit | if holds { *bit } else { 0 };
        }
        let was_casting = self.mind.cast.is_some();
        self.act();
        // The task that waited for the cast has been told.
        if self.mind.rare.cast_failure.is_some() && !was_casting {
            self.mind.rare.edit().cast_failure = None;
        }
        self.make_way_for_state();
        self.watch_evade();
        if self.faulted {
            *self.due = clock.after(FAULT_PAUSE);
        }
        if !self.body().is_alive() && !self.mind.is_dying {
            *self.due = u64::MAX;
        }
    }
}
