//! The one brain: schedules, states, machines and behaviour trees are all the same nodes.

mod audit;
mod catalog;
mod condition;
mod control;
mod declaration;
mod frozen;
mod graph;
mod hosted;
mod intent;
mod late;
mod me;
mod mind;
mod names;
mod node;
mod order;
mod routine;
mod run;
mod runaways;
mod script_meter;
mod spare_minds;
mod species;
mod states;
mod target;
mod task;
mod tick_rate;
mod timers;
mod traits;
mod view;

use crate::conditions::{Bits, FIGHTING, HAS_LEADER, HAS_ROUTE, WANDERS};

pub(crate) use catalog::{Catalog, Glossary, SpawnNames, Words, model_key, variant_name};
pub use condition::Condition;
pub(crate) use condition::{Check, ConditionForm, Test};
pub(crate) use control::Assignment;
pub use declaration::{Declaration, Fallback, Parameter, Sort, TRAVEL_PARAMETERS};
pub(crate) use declaration::{Given, Maker, parameter};
pub(crate) use frozen::{Frozen, freeze};
pub(crate) use graph::{BranchOp, Compiled, DEFAULT_STATE, Graph, NodeId, Op, StateOp};
pub(crate) use hosted::Ticket;
pub use hosted::{Request, RequestId};
pub(crate) use intent::{ControlIntent, EntityIntent, Intent};
pub(crate) use late::{Argument, Binding, Late, Written};
pub use me::Me;
pub(crate) use me::barks::{CompiledLine, Once};
pub use me::entities::Landmark;
pub use me::nearby::Nearby;
pub(crate) use me::pursuit::{Approach, MOVING};
pub(crate) use me::spots::SpotQuery;
pub(crate) use me::stance::DUCKING;
pub(crate) use mind::{Frame, Mind, Rare};
pub use names::Usage;
pub(crate) use names::{ConditionNames, FIRST_OWN_BIT, Names, Setting, Variable, index_of};
pub use node::{Branch, Node, Schedule, State};
pub(crate) use node::{Choosing, Form, Origin, Weight};
pub use order::Order;
pub(crate) use routine::{LAG, Stretch};
pub use runaways::{RESTING, Ration};
pub(crate) use runaways::{Rest, Runaways};
pub(crate) use script_meter::ScriptMeter;
pub(crate) use spare_minds::SpareMinds;
pub(crate) use species::Species;
pub use species::timer_part;
pub(crate) use target::Target;
pub(crate) use task::{Function, Updater};
pub use task::{Progress, StopReason, Task};
pub(crate) use timers::Alarm;
pub use timers::Timer;
pub use traits::Locomotion;
pub(crate) use traits::{RED, Traits, USUAL_SPEED};
pub use view::{Npc, Someone};

/// Seconds for which an NPC does not think after a fault, so that a broken script costs little.
const FAULT_PAUSE: f32 = 1.0;

impl Me<'_> {
    /// Reads the conditions, and runs whichever layer is in control.
    pub(crate) fn think(&mut self, sensed: Bits) {
        let (clock, usual_rate) = (self.world.clock, self.species.traits.think_rate);
        let slow =
            self.world.catalog.dormancy.slow.filter(|_| self.mind.is_far && !self.mind.threat.is_fighting);
        *self.due =
            clock.next_think(slow.map_or(usual_rate, |(_, rate)| rate.min(usual_rate)), self.mind.phase);
        self.before_think();
        let duties = if self.leader().is_some() { HAS_LEADER } else { 0 }
            | if self.mind.route.is_some() { HAS_ROUTE } else { 0 }
            | if self.mind.wander > 0.0 { WANDERS } else { 0 }
            | if self.mind.threat.is_fighting { FIGHTING } else { 0 };
        self.mind.conditions = sensed | duties | self.mind.latched;
        self.mind.conditions |= self.watch_post(self.mind.conditions) | self.watch_leader();
        if !self.is_occupied() {
            self.mind.latched = 0;
        }
        for (bit, test) in &self.species.graph.computed {
            let holds = test.holds(self);
            self.mind.conditions = self.mind.conditions & !bit | if holds { *bit } else { 0 };
        }
        let was_occupied = self.is_occupied();
        self.act();
        self.after_think(was_occupied);
        if self.faulted {
            *self.due = clock.after(FAULT_PAUSE);
        }
        if !self.body().is_alive() && !self.mind.is_dying {
            *self.due = u64::MAX;
        }
    }
}
