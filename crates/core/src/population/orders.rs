//! How a host takes control of an NPC, and gives it back.

use super::live::Live;
use super::view::PopulationView;
use crate::brain::{Assignment, Intent, Order, StopReason};
use crate::error::Result;
use crate::event::{EventKind, Layer, OrderId, OrderOutcome};
use crate::movement::MovementIntent;
use crate::value::Id;

impl Live<'_> {
    pub fn order(&mut self, id: Id, order: Order) -> Result<OrderId> {
        let assignment = order.resolve(self.npc(id)?.species, &self.frozen())?;
        Ok(self.assign(id, order.layer, Box::new(assignment), None))
    }

    pub fn order_because(&mut self, id: Id, order: Order, reason: &str) -> Result<OrderId> {
        let assignment = order.resolve(self.npc(id)?.species, &self.frozen())?;
        Ok(self.assign(id, order.layer, Box::new(assignment), Some(reason)))
    }

    pub(super) fn assign(
        &mut self,
        id: Id,
        layer: Layer,
        mut assignment: Box<Assignment>,
        reason: Option<&str>,
    ) -> OrderId {
        self.state.orders_given += 1;
        let given = *assignment.id.insert(OrderId(self.state.orders_given));
        let mut is_taken = false;
        self.as_me_now(id, |me| {
            let refusal = match me.mind.layer {
                present if present <= layer => {
                    let usual =
                        if layer == Layer::Scene { "a scene took it" } else { "it was given an order" };
                    me.hand_over(layer, StopReason::Preempted, reason.unwrap_or(usual));
                    me.mind.assignment = Some(assignment);
                    is_taken = true;
                    return;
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
        self.scratch.intents.push((id, Intent::Movement(MovementIntent::Halt)));
    }

    pub fn hold(&mut self, id: Id) -> Result<()> {
        self.state.minds[id.slot()].is_held = self.npc(id)?.is_alive();
        self.settle_hold(id);
        Ok(())
    }

    pub fn release(&mut self, id: Id) -> Result<()> {
        if matches!(self.npc(id)?.layer(), Layer::Order | Layer::Scene) {
            self.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Preempted, "it was released"));
        }
        self.state.minds[id.slot()].is_held = false;
        self.settle_hold(id);
        Ok(())
    }

    pub fn set_state(&mut self, id: Id, state: &str) -> Result<()> {
        self.npc(id)?.species.graph.state_named(state)?;
        self.as_me_now(id, |me| _ = me.set_state(state));
        Ok(())
    }

    pub fn set_default_state(&mut self, id: Id, state: &str) -> Result<()> {
        self.npc(id)?.species.graph.default_state_named(state)?;
        self.as_me_now(id, |me| _ = me.set_default_state(state));
        Ok(())
    }
}
