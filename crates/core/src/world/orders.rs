//! How a host takes control of an NPC, and gives it back.

use super::World;
use super::intent::Intent;
use crate::brain::control::{Assignment, Layer};
use crate::brain::order::{Order, OrderId, OrderOutcome};
use crate::brain::task::StopReason;
use crate::error::Result;
use crate::event::EventKind;
use crate::value::Id;
use crate::world::tape::taped;

impl World {
    /// Gives an NPC an order, which displaces its brain and any earlier order.
    ///
    /// Exactly one [`EventKind::OrderEnded`] follows. The order fails if a higher layer has control.
    pub fn order(&mut self, id: Id, order: Order) -> Result<OrderId> {
        taped!(self.order(id, order));
        let assignment = order.resolve(self.npc(id)?.species, &self.frozen())?;
        Ok(self.assign(id, order.layer, Box::new(assignment)))
    }

    pub(super) fn assign(&mut self, id: Id, layer: Layer, mut assignment: Box<Assignment>) -> OrderId {
        self.leave_pastime(id);
        self.state.orders_given += 1;
        let given = *assignment.id.insert(OrderId(self.state.orders_given));
        let mut is_taken = false;
        self.as_me_now(id, |me| {
            let refusal = match me.mind.layer {
                present if present <= layer => {
                    let reason =
                        if layer == Layer::Scene { "a scene took it" } else { "it was given an order" };
                    me.hand_over(layer, StopReason::Preempted, reason);
                    return (me.mind.assignment, is_taken) = (Some(assignment), true);
                }
                Layer::Dead => "it is dead",
                Layer::Held => "it is held",
                _ => "a scene has control of it",
            };
            me.tell(EventKind::OrderEnded { order: given, outcome: OrderOutcome::Failed(refusal.into()) });
        });
        if is_taken {
            self.halt_after_commit(id);
        }
        given
    }

    /// Control can pass between an NPC's think and the commit of a journey that it began in that think.
    pub(super) fn halt_after_commit(&mut self, id: Id) {
        self.scratch.intents.push((id, Intent::Halt));
    }

    /// Holds an NPC, as a net or a barnacle does. It does nothing until it is released.
    pub fn hold(&mut self, id: Id) -> Result<()> {
        taped!(self.hold(id));
        self.state.minds[id.slot()].is_held = self.npc(id)?.is_alive();
        self.settle_hold(id);
        Ok(())
    }

    /// Gives an NPC back to its own brain, from an order, a scene or a hold. A stun runs its course.
    pub fn release(&mut self, id: Id) -> Result<()> {
        taped!(self.release(id));
        if matches!(self.npc(id)?.layer(), Layer::Order | Layer::Scene) {
            self.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Preempted, "it was released"));
        }
        self.state.minds[id.slot()].is_held = false;
        self.settle_hold(id);
        Ok(())
    }

    /// Changes the state of an NPC's outermost machine, which cancels an order. Asking for the present state
    /// does nothing.
    pub fn set_state(&mut self, id: Id, state: &str) -> Result<()> {
        taped!(self.set_state(id, state));
        self.npc(id)?.species.graph.state_named(state)?;
        self.as_me_now(id, |me| _ = me.set_state(state));
        Ok(())
    }

    /// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
    pub fn set_default_state(&mut self, id: Id, state: &str) -> Result<()> {
        taped!(self.set_default_state(id, state));
        self.npc(id)?.species.graph.default_state_named(state)?;
        self.as_me_now(id, |me| _ = me.set_default_state(state));
        Ok(())
    }
}
