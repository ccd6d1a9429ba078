//! What a host does to NPCs and actors between steps. A refused input changes nothing.

use denizen_nav::math::heading;

use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::brain::{RequestId, Species, StopReason};
use crate::combat::{Blow, Difficulty};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{EventKind, Layer};
use crate::movement::{Route, Waypoint, throw_velocity};
use crate::roster::Life;
use crate::value::{Id, Value, finite, invalid, position, within};

impl Live<'_> {
    fn species(&self, id: Id) -> Result<&Species> {
        self.npc(id).map(|npc| npc.species)
    }

    /// Refuses a stale id for the target of an input, or for whoever it is from.
    pub(super) fn require_both(&self, target: Id, by: Option<Id>) -> Result<()> {
        self.state.roster.require(target)?;
        if let Some(by) = by {
            self.state.roster.require(by)?;
        }
        Ok(())
    }

    pub(super) fn require_actor(&self, id: Id, for_npcs: &str) -> Result<()> {
        match self.state.roster.require(id)?.species {
            Some(_) => Err(invalid(format!("{id} is an NPC, not an actor; use {for_npcs}"))),
            None => Ok(()),
        }
    }

    pub fn set_aim(&mut self, id: Id, at: Option<[f32; 3]>) -> Result<()> {
        self.require_actor(id, "an attack")?;
        self.state.animators[id.slot()].aim = at.map(|at| position("the aim", at)).transpose()?;
        Ok(())
    }

    pub fn move_actor(&mut self, id: Id, to: [f32; 3], yaw: f32) -> Result<()> {
        self.require_actor(id, "`teleport` or `report_body`")?;
        let (to, forward) = (position("the position", to)?, heading(finite("the yaw", yaw)? % 360.0));
        self.state.roster.beings_mut()[id.slot()].forward = forward;
        self.state.crowd.report(id.slot(), to, &self.state.space);
        Ok(())
    }

    pub fn report_body(&mut self, id: Id, at: [f32; 3]) -> Result<()> {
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

    pub fn teleport(&mut self, id: Id, to: [f32; 3]) -> Result<()> {
        self.state.roster.require(id)?;
        self.relocate(id, position("the position", to)?);
        Ok(())
    }

    pub(crate) fn relocate(&mut self, id: Id, to: glam::Vec3) {
        if self.forward_if_proxy(id, || RemoteAction::Teleport(id, to)) {
            return;
        }
        self.rouse(id);
        self.state.minds[id.slot()].post = None;
        self.state.crowd.teleport(id.slot(), to, &self.state.space);
        if !self.state.roster.beings()[id.slot()].is_alive() {
            self.state.crowd.set_limp(id.slot(), true, &self.state.space);
        }
    }

    pub fn knock(&mut self, id: Id, velocity: [f32; 3]) -> Result<()> {
        self.species(id)?;
        self.throw(id, throw_velocity(velocity)?);
        Ok(())
    }

    pub(super) fn throw(&mut self, id: Id, velocity: glam::Vec3) {
        if !self.forward_if_proxy(id, || RemoteAction::Knock(id, velocity))
            && self.state.roster.get(id).is_some()
        {
            self.state.crowd.knock(id.slot(), velocity);
            self.rouse(id);
        }
    }

    pub fn damage(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<()> {
        self.hit(Blow { by, ..Blow::new(target, amount) })
    }

    pub fn hit(&mut self, blow: Blow) -> Result<()> {
        self.require_both(blow.target, blow.by)?;
        blow.check()?;
        self.land_blow(blow);
        Ok(())
    }

    pub fn set_patrol(&mut self, id: Id, points: &[[f32; 3]]) -> Result<()> {
        self.species(id)?;
        self.state.minds[id.slot()].route = Route::round(points.iter().copied().map(Waypoint::at).collect())?;
        Ok(())
    }

    pub fn set_health(&mut self, id: Id, health: f32) -> Result<()> {
        let is_alive = self.state.roster.require(id)?.is_alive();
        let health = within("health", health, 0.0, f32::MAX)?;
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

    pub fn resurrect(&mut self, id: Id) -> Result<()> {
        if self.state.roster.require(id)?.is_alive() {
            return Ok(());
        }
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        (being.life, being.health) = (Life::Alive, being.full_health.max(1.0));
        self.state.crowd.set_limp(id.slot(), false, &self.state.space);
        self.set_unseen(id, self.state.roster.beings()[id.slot()].is_unseen)?;
        self.state.corpses.retain(|&corpse| corpse != id);
        self.tell(id, EventKind::Resurrected);
        self.as_me_now(id, |me| {
            me.mind.states.fill(0);
            if let Some(state) = me.mind.states.first_mut() {
                *state = me.mind.default_state;
            }
            me.mind.is_dying = false;
            me.mind.died_on = None;
            let mut rare = me.mind.rare.edit();
            rare.wanted_state = None;
            rare.thresholds_passed = 0;
            rare.is_lootable = false;
            drop(rare);
            me.hand_over(Layer::Own, StopReason::Preempted, "it was resurrected");
        });
        let squad = self.state.minds[id.slot()].rare.edit().ties.keep_squad(None);
        if let Some(name) = squad {
            self.set_squad(id, &name)?;
        }
        if let Some(master) = self.state.minds[id.slot()].rare.ties.master() {
            self.enlist(id, master);
        }
        self.tell_directors(|directors, npcs| directors.reclaim_point(npcs, id));
        self.handle(id, "activated", Vec::new);
        Ok(())
    }

    pub fn remove(&mut self, id: Id) -> Result<()> {
        self.state.roster.require(id)?;
        self.take_out(id, "the host removed it");
        Ok(())
    }

    pub fn set_var(&mut self, id: Id, name: &str, value: Value) -> Result<()> {
        let index = self.species(id)?.variable(name)?;
        self.state.minds[id.slot()].variables[index] = value.checked(name)?;
        Ok(())
    }

    pub fn signal(&mut self, id: Id, signal: &str) -> Result<()> {
        let bit = self.species(id)?.bit(signal)?;
        self.latch(id, bit);
        Ok(())
    }

    pub fn answer(&mut self, request: RequestId, failure: Option<String>) -> Result<()> {
        self.state.roster.require(request.npc)?;
        let mut rare = self.state.minds[request.npc.slot()].rare.edit();
        let mut tickets = rare.tickets.iter_mut();
        let ticket = tickets.find(|ticket| ticket.request.id == request && ticket.answer.is_none());
        let ticket = ticket.ok_or_else(|| {
            Error::new(ErrorKind::StaleId, "the request has already been answered or stopped")
        })?;
        ticket.answer = Some(failure.map_or(Ok(()), |reason| Err(reason.into())));
        drop(rare);
        self.wake(request.npc, self.tick());
        Ok(())
    }

    pub fn set_level(&mut self, id: Id, level: u16) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].level = level;
        Ok(())
    }

    pub fn set_yaw(&mut self, id: Id, yaw: f32) -> Result<()> {
        self.state.roster.require(id)?;
        let forward = heading(finite("the yaw", yaw)? % 360.0);
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        being.forward = forward;
        being.faced = forward;
        Ok(())
    }

    pub fn set_phases(&mut self, id: Id, mask: u32) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].phases = mask;
        self.state.crowd.set_phases(id.slot(), mask);
        Ok(())
    }

    pub fn set_full_health(&mut self, id: Id, health: f32) -> Result<()> {
        self.state.roster.require(id)?;
        within("health", health, 0.001, f32::MAX)?;
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        let share = (being.health / being.full_health).min(1.0);
        being.health = if being.is_alive() { (share * health).max(1e-6) } else { 0.0 };
        being.full_health = health;
        Ok(())
    }

    pub fn heal(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<()> {
        self.require_both(target, by)?;
        self.restore_health(target, within("the healing", amount, 0.0, f32::MAX)?, by);
        Ok(())
    }

    pub fn set_waypoints(&mut self, id: Id, waypoints: &[Waypoint]) -> Result<()> {
        self.species(id)?;
        self.state.minds[id.slot()].route = Route::out_and_back(waypoints)?;
        Ok(())
    }

    pub fn set_home(&mut self, id: Id, home: [f32; 3], wander: f32) -> Result<()> {
        self.species(id)?;
        let (home, wander) =
            (position("the home", home)?, within("the wander radius in metres", wander, 0.0, 1000.0)?);
        self.state.minds[id.slot()].home = home;
        self.state.minds[id.slot()].wander = wander;
        Ok(())
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.state.difficulty = difficulty;
    }
}
