//! What a host does to NPCs and actors between steps. A refused input changes nothing.

use denizen_nav::math::heading;

use super::World;
use super::roster::Life;
use crate::brain::control::Layer;
use crate::brain::hosted::RequestId;
use crate::brain::task::StopReason;
use crate::combat::Blow;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::kind::species::Species;
use crate::movement::patrol::{Route, Waypoint};
use crate::movement::throw_velocity;
use crate::value::{Id, Value, finite, invalid, position, within};
use crate::world::tape::taped;

impl World {
    fn species(&self, id: Id) -> Result<&Species> {
        self.npc(id).map(|npc| npc.species)
    }

    /// Says where an actor's feet are, and which way it faces.
    pub fn move_actor(&mut self, id: Id, to: [f32; 3], yaw: f32) -> Result<()> {
        taped!(self.move_actor(id, to, yaw));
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
        taped!(self.report_body(id, at));
        if !self.species(id)?.body.host_driven {
            return Err(invalid(format!("the kind of {id} is not host-driven; use `teleport`")));
        }
        let at = position("the position", at)?;
        if at != self.state.crowd.agents()[id.slot()].position() {
            self.rouse(id);
        }
        self.state.crowd.report(id.slot(), at, &self.state.space);
        Ok(())
    }

    /// Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.
    pub fn teleport(&mut self, id: Id, to: [f32; 3]) -> Result<()> {
        taped!(self.teleport(id, to));
        self.state.roster.require(id)?;
        self.relocate(id, position("the position", to)?);
        Ok(())
    }

    pub(super) fn relocate(&mut self, id: Id, to: glam::Vec3) {
        self.rouse(id);
        self.state.minds[id.slot()].post = None;
        self.state.crowd.teleport(id.slot(), to, &self.state.space);
        if !self.state.roster.beings()[id.slot()].is_alive() {
            self.state.crowd.set_limp(id.slot(), true, &self.state.space);
        }
    }

    /// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
    pub fn knock(&mut self, id: Id, velocity: [f32; 3]) -> Result<()> {
        taped!(self.knock(id, velocity));
        self.species(id)?;
        let velocity = throw_velocity(velocity)?;
        self.rouse(id);
        self.state.crowd.knock(id.slot(), velocity);
        Ok(())
    }

    /// Hurts an NPC or an actor at once. The host's own blows do not go through [`Host::damage`](crate::Host::damage).
    pub fn damage(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<()> {
        taped!(self.damage(target, amount, by));
        self.hit(Blow { by, ..Blow::new(target, amount) })
    }

    /// As `damage`, with a type, a hit group, a place for blood, or a push.
    pub fn hit(&mut self, blow: Blow) -> Result<()> {
        taped!(self.hit(blow));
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
        taped!(self.set_patrol(id, points));
        self.species(id)?;
        self.state.minds[id.slot()].route = Route::round(points.iter().copied().map(Waypoint::at).collect())?;
        Ok(())
    }

    /// Sets the health of someone living. At 0 they die. The dead stay dead.
    pub fn set_health(&mut self, id: Id, health: f32) -> Result<()> {
        taped!(self.set_health(id, health));
        let (is_alive, health) =
            (self.state.roster.require(id)?.is_alive(), within("health", health, 0.0, f32::MAX)?);
        match (is_alive, health > 0.0) {
            (false, _) => {}
            (true, true) => {
                self.state.roster.beings_mut()[id.slot()].health = health;
                self.wake(id, self.tick());
            }
            (true, false) => self.kill(id, None, false),
        }
        Ok(())
    }

    /// Brings someone back to life with full health. An NPC's brain starts from its default state.
    pub fn resurrect(&mut self, id: Id) -> Result<()> {
        taped!(self.resurrect(id));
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
            me.mind.states.iter_mut().take(1).for_each(|state| *state = me.mind.default_state);
            (me.mind.is_dying, me.mind.died_on) = (false, None);
            let mut rare = me.mind.rare.edit();
            (rare.wanted_state, rare.thresholds_passed, rare.is_lootable) = (None, 0, false);
            drop(rare);
            me.hand_over(Layer::Own, StopReason::Preempted, "it was resurrected");
        });
        let squad = self.state.minds[id.slot()].rare.edit().old_squad.take();
        if let Some(name) = squad {
            self.set_squad(id, &name)?;
        }
        self.state.minds[id.slot()].master().into_iter().for_each(|master| self.enlist(id, master));
        self.reclaim_point(id);
        self.handle(id, "activated", Vec::new);
        Ok(())
    }

    /// Takes an NPC or an actor out of the world.
    pub fn remove(&mut self, id: Id) -> Result<()> {
        taped!(self.remove(id));
        self.state.roster.require(id)?;
        self.take_out(id, "the host removed it");
        Ok(())
    }

    /// Changes one of an NPC's variables.
    pub fn set_var(&mut self, id: Id, name: &str, value: impl Into<Value>) -> Result<()> {
        let value: Value = value.into();
        taped!(self.set_var(id, name, value));
        let index = self.species(id)?.variable(name)?;
        self.state.minds[id.slot()].variables[index] = value.checked(name)?;
        Ok(())
    }

    /// Sets one of an NPC's signals, and has it think in the next step.
    pub fn signal(&mut self, id: Id, signal: &str) -> Result<()> {
        taped!(self.signal(id, signal));
        let bit = self.species(id)?.bit(signal)?;
        self.state.minds[id.slot()].latched |= bit;
        self.wake(id, self.tick());
        Ok(())
    }

    /// Ends one of the host's tasks, with a reason if it failed. A task that has been stopped is stale.
    pub fn answer(&mut self, request: RequestId, outcome: Result<(), &str>) -> Result<()> {
        taped!(self.answer(request, outcome));
        self.state.roster.require(request.npc)?;
        let mut rare = self.state.minds[request.npc.slot()].rare.edit();
        let mut tickets = rare.tickets.iter_mut();
        let ticket = tickets.find(|ticket| ticket.request.id == request && ticket.answer.is_none());
        let ticket = ticket.ok_or_else(|| {
            Error::new(ErrorKind::StaleId, "the request has already been answered or stopped")
        })?;
        ticket.answer = Some(outcome.map_err(Into::into));
        drop(rare);
        self.wake(request.npc, self.tick());
        Ok(())
    }

    /// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
    pub fn set_level(&mut self, id: Id, level: u16) -> Result<()> {
        taped!(self.set_level(id, level));
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].level = level;
        Ok(())
    }

    /// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
    pub fn set_phases(&mut self, id: Id, mask: u32) -> Result<()> {
        taped!(self.set_phases(id, mask));
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].phases = mask;
        self.state.crowd.set_phases(id.slot(), mask);
        Ok(())
    }

    /// Sets someone's full health. The living keep the share of it that they had.
    pub fn set_full_health(&mut self, id: Id, health: f32) -> Result<()> {
        taped!(self.set_full_health(id, health));
        self.state.roster.require(id).and(within("health", health, 0.001, f32::MAX))?;
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        let share = (being.health / being.full_health).min(1.0);
        (being.health, being.full_health) =
            (if being.is_alive() { (share * health).max(1e-6) } else { 0.0 }, health);
        Ok(())
    }

    /// Gives someone living health, up to their full health. Half of what is restored becomes the healer's threat,
    /// shared among the NPCs that are fighting them.
    pub fn heal(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<()> {
        taped!(self.heal(target, amount, by));
        [Some(target), by]
            .into_iter()
            .flatten()
            .try_for_each(|id| self.state.roster.require(id).map(drop))?;
        self.mend(target, within("the healing", amount, 0.0, f32::MAX)?, by);
        Ok(())
    }

    /// Gives an NPC waypoints to walk out and back while it has nothing else to do. With none it stops.
    pub fn set_waypoints(&mut self, id: Id, waypoints: &[Waypoint]) -> Result<()> {
        taped!(self.set_waypoints(id, waypoints));
        self.species(id)?;
        self.state.minds[id.slot()].route = Route::out_and_back(waypoints)?;
        Ok(())
    }

    /// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
    pub fn set_home(&mut self, id: Id, home: [f32; 3], wander: f32) -> Result<()> {
        taped!(self.set_home(id, home, wander));
        self.species(id)?;
        let (home, wander) = (position("the home", home)?, within("the wander radius", wander, 0.0, 1000.0)?);
        (self.state.minds[id.slot()].home, self.state.minds[id.slot()].wander) = (home, wander);
        Ok(())
    }
}
