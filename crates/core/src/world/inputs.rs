//! What a host does to NPCs and actors between steps. A refused input changes nothing.

use denizen_nav::math::heading;

use super::World;
use super::roster::Life;
use crate::brain::control::{Assignment, Deed, Layer, Order, OrderId, OrderOutcome};
use crate::brain::hosted::RequestId;
use crate::brain::task::StopReason;
use crate::combat::Blow;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::kind::species::Species;
use crate::movement::patrol::{Route, Waypoint};
use crate::movement::tasks::Journey;
use crate::movement::throw_velocity;
use crate::value::{Id, Value, finite, invalid, position, within};

impl World {
    fn species(&self, id: Id) -> Result<&Species> {
        self.npc(id).map(|npc| npc.species)
    }

    /// Says where an actor's feet are, and which way it faces.
    pub fn move_actor(&mut self, id: Id, to: [f32; 3], yaw: f32) -> Result<()> {
        if self.state.roster.require(id)?.species.is_some() {
            return Err(invalid(format!("{id} is an NPC, not an actor; use `teleport` or `report_body`")));
        }
        let (to, forward) = (position("the position", to)?, heading(finite("the yaw", yaw)? % 360.0));
        self.state.roster.beings_mut()[id.slot()].forward = forward;
        self.state.crowd.report(id.slot(), to, &self.state.space);
        Ok(())
    }

    /// Says where the feet of a host-driven NPC really are.
    ///
    /// After each step, move the body by its [`velocity`](crate::Someone::velocity) and report where it
    /// got to. If that is not where it meant to go, it finds a new path from there.
    pub fn report_body(&mut self, id: Id, at: [f32; 3]) -> Result<()> {
        if !self.species(id)?.body.host_driven {
            return Err(invalid(format!("the kind of {id} is not host-driven; use `teleport`")));
        }
        self.state.crowd.report(id.slot(), position("the position", at)?, &self.state.space);
        Ok(())
    }

    /// Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.
    pub fn teleport(&mut self, id: Id, to: [f32; 3]) -> Result<()> {
        let is_dead = !self.state.roster.require(id)?.is_alive();
        self.state.crowd.teleport(id.slot(), position("the position", to)?, &self.state.space);
        if is_dead {
            self.state.crowd.set_limp(id.slot(), true, &self.state.space);
        }
        Ok(())
    }

    /// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
    pub fn knock(&mut self, id: Id, velocity: [f32; 3]) -> Result<()> {
        self.species(id)?;
        self.state.crowd.knock(id.slot(), throw_velocity(velocity)?);
        Ok(())
    }

    /// Hurts an NPC or an actor at once. The host's own blows do not go through [`Host::damage`](crate::Host::damage).
    pub fn damage(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<()> {
        self.hit(Blow { by, ..Blow::new(target, amount) })
    }

    /// As `damage`, with a type, a hit group, a place for blood, or a push.
    pub fn hit(&mut self, blow: Blow) -> Result<()> {
        [Some(blow.target), blow.by]
            .into_iter()
            .flatten()
            .try_for_each(|id| self.state.roster.require(id).map(drop))?;
        blow.check()?;
        self.land(blow);
        Ok(())
    }

    /// Gives an NPC points to walk round for ever while it is idle. With none it stops.
    pub fn set_patrol(&mut self, id: Id, points: &[[f32; 3]]) -> Result<()> {
        self.species(id)?;
        self.state.minds[id.slot()].route = Route::round(points.iter().copied().map(Waypoint::at).collect())?;
        Ok(())
    }

    /// Sets the health of someone living. At 0 they die. The dead stay dead.
    pub fn set_health(&mut self, id: Id, health: f32) -> Result<()> {
        let (is_alive, health) =
            (self.state.roster.require(id)?.is_alive(), within("health", health, 0.0, f32::MAX)?);
        match (is_alive, health > 0.0) {
            (false, _) => {}
            (true, true) => self.state.roster.beings_mut()[id.slot()].health = health,
            (true, false) => self.kill(id, None, false),
        }
        Ok(())
    }

    /// Brings someone back to life with full health. An NPC's brain starts from its first state.
    pub fn resurrect(&mut self, id: Id) -> Result<()> {
        if self.state.roster.require(id)?.is_alive() {
            return Ok(());
        }
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        (being.life, being.health) = (Life::Alive, being.full_health.max(1.0));
        self.state.crowd.set_limp(id.slot(), false, &self.state.space);
        self.state.corpses.retain(|&corpse| corpse != id);
        self.tell(id, EventKind::Resurrected);
        self.as_me_now(id, |me| {
            me.mind.states.fill(0);
            me.mind.is_dying = false;
            me.hand_over(Layer::Own, StopReason::Preempted, "it was resurrected");
        });
        self.reclaim_point(id);
        Ok(())
    }

    /// Takes an NPC or an actor out of the world.
    pub fn remove(&mut self, id: Id) -> Result<()> {
        self.state.roster.require(id)?;
        self.take_out(id, "the host removed it");
        Ok(())
    }

    /// Changes one of an NPC's variables.
    pub fn set_var(&mut self, id: Id, name: &str, value: impl Into<Value>) -> Result<()> {
        let index = self.species(id)?.variable(name)?;
        self.state.minds[id.slot()].variables[index] = value.into().checked(name)?;
        Ok(())
    }

    /// Sets one of an NPC's signals, and has it think in the next step.
    pub fn signal(&mut self, id: Id, signal: &str) -> Result<()> {
        let bit = self.species(id)?.bit(signal)?;
        self.state.minds[id.slot()].latched |= bit;
        self.wake(id, self.tick());
        Ok(())
    }

    /// Ends one of the host's tasks, with a reason if it failed. A task that has been stopped is stale.
    pub fn answer(&mut self, request: RequestId, outcome: Result<(), &str>) -> Result<()> {
        self.state.roster.require(request.npc)?;
        let mut tickets = self.state.minds[request.npc.slot()].tickets.iter_mut();
        let ticket = tickets.find(|ticket| ticket.serial == request.serial && ticket.answer.is_none());
        let ticket = ticket.ok_or_else(|| {
            Error::new(ErrorKind::StaleId, "the request has already been answered or stopped")
        })?;
        ticket.answer = Some(outcome.map_err(Into::into));
        self.wake(request.npc, self.tick());
        Ok(())
    }

    /// Gives an NPC an order, which displaces its brain and any earlier order.
    ///
    /// Exactly one [`EventKind::OrderEnded`] follows. The order fails if a higher layer has control.
    pub fn order(&mut self, id: Id, order: Order) -> Result<OrderId> {
        let (species, given) = (self.species(id)?, OrderId(self.state.orders_given + 1));
        let (node, destination) = match &order.deed {
            Deed::Perform(part) => (species.part(part)?, None),
            Deed::MoveTo(point) => {
                let speed = within("the speed", order.speed.unwrap_or(species.journey.speed), 0.0, 1000.0)?;
                let journey =
                    Journey { speed, limits: order.options.limits(&species.journey.limits, self.level())? };
                (species.graph.ordered_move, Some((position("the goal", *point)?, journey)))
            }
        };
        let then = order.then.as_deref().map(|handler| species.handler(handler)).transpose()?;
        let assignment =
            Assignment { id: given, node, destination, stays: order.stays, then, reported: false };
        self.state.orders_given += 1;
        self.as_me_now(id, |me| {
            let refusal = match me.mind.layer {
                layer if layer <= order.layer => {
                    me.hand_over(
                        order.layer,
                        StopReason::Preempted,
                        if order.layer == Layer::Scene { "a scene took it" } else { "it was given an order" },
                    );
                    return me.mind.assignment = Some(Box::new(assignment));
                }
                Layer::Dead => "it is dead",
                Layer::Held => "it is held",
                _ => "a scene has control of it",
            };
            me.tell(EventKind::OrderEnded { order: given, outcome: OrderOutcome::Failed(refusal.into()) });
        });
        Ok(given)
    }

    /// Holds an NPC, as a net or a barnacle does. It does nothing until it is released.
    pub fn hold(&mut self, id: Id) -> Result<()> {
        if self.npc(id)?.layer() < Layer::Held {
            self.as_me_now(id, |me| {
                me.hand_over(Layer::Held, StopReason::Preempted, "it is held");
                me.halt();
            });
        }
        Ok(())
    }

    /// Gives an NPC back to its own brain, from an order, a scene or a hold.
    pub fn release(&mut self, id: Id) -> Result<()> {
        if !matches!(self.npc(id)?.layer(), Layer::Own | Layer::Dead) {
            self.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Preempted, "it was released"));
        }
        Ok(())
    }
}
