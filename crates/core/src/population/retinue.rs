//! Leaders and those bound to them: followers, guards, formations and minions.

use std::sync::Arc;

use denizen_nav::math::{heading, lift};
use smallvec::SmallVec;

use super::live::Live;
use super::request::Spawn;
use super::view::PopulationView;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::movement::Formation;
use crate::social::Bond;
use crate::value::{Id, invalid};

/// Minions who summon minions would otherwise fill the world.
const MOST_MINIONS: usize = 1000;
const LONGEST_CHAIN: usize = 4;

impl Live<'_> {
    pub fn set_leader(&mut self, id: Id, leader: Option<Id>) -> Result<()> {
        self.check_leader(id, leader)?;
        let can_be_master = leader.is_some_and(|leader| self.frozen().living(leader).is_some());
        let is_minion = can_be_master && self.state.minds[id.slot()].rare.ties.is_minion;
        self.bind(id, Bond::Master(leader, is_minion));
        self.wake(id, self.tick());
        Ok(())
    }

    pub fn set_formation(&mut self, id: Id, formation: Option<Formation>) -> Result<()> {
        self.check_leader(id, formation.map(|formation| formation.leader))?;
        let formation = formation.map(Formation::checked).transpose()?;
        self.bind(id, Bond::Formation(formation));
        if formation.is_some_and(|formation| formation.follows) {
            // A kind with no such state keeps formation by a task of its own.
            self.as_me_now(id, |me| _ = me.set_default_state("formation"));
        }
        Ok(())
    }

    fn check_leader(&self, id: Id, leader: Option<Id>) -> Result<()> {
        self.npc(id)?;
        leader.map(|leader| self.someone(leader)).transpose()?;
        if leader == Some(id) { Err(invalid(format!("{id} cannot be its own leader"))) } else { Ok(()) }
    }

    pub(super) fn bind(&mut self, id: Id, bond: Bond) {
        self.state.society.bind(id, &mut self.state.minds[id.slot()].rare.edit().ties, bond);
    }

    pub(super) fn followers_of(&self, leader: Id) -> SmallVec<[Id; 8]> {
        self.state.society.followers_of(leader).filter(|&id| self.state.roster.get(id).is_some()).collect()
    }

    /// An NPC's leader and fellows, and its own followers, as far as their places bind them.
    pub(super) fn formation_of(&self, id: Id, binds: fn(&Formation) -> bool) -> SmallVec<[Id; 8]> {
        let leader_of = |id: Id| {
            self.state.minds[id.slot()].rare.ties.formation.filter(binds).map(|formation| formation.leader)
        };
        let leader = leader_of(id).filter(|&leader| self.state.roster.get(leader).is_some());
        let members = |leader: Id| {
            self.followers_of(leader).into_iter().filter(move |&member| leader_of(member) == Some(leader))
        };
        leader
            .into_iter()
            .chain(leader.into_iter().chain([id]).flat_map(members))
            .filter(|&other| other != id)
            .collect()
    }

    fn minions_of(&self, master: Id) -> impl Iterator<Item = Id> {
        let serves = move |id: &Id| self.state.minds[id.slot()].rare.ties.master() == Some(master);
        self.followers_of(master).into_iter().filter(serves)
    }

    pub(super) fn dismiss_minions(&mut self, master: Id, reason: &str) {
        let minions: SmallVec<[Id; 8]> = self.minions_of(master).collect();
        // All are freed first, so that a ring of masters ends.
        for &minion in &minions {
            self.bind(minion, Bond::Leader(None));
        }
        for minion in minions {
            self.take_out(minion, reason);
        }
    }

    /// Binds a minion to its master, and puts the two in one squad.
    pub(super) fn enlist(&mut self, id: Id, master: Id) {
        self.bind(id, Bond::Master(Some(master), true));
        if self.frozen().species_of(master).is_some() {
            self.leave_squad(id);
            let squad = self.state.roster.beings()[master.slot()]
                .squad
                .unwrap_or_else(|| self.join_squad(master, None, ""));
            self.join_squad(id, Some(squad), "");
        }
    }

    /// Spawns minions in a ring round their master.
    pub(super) fn summon(&mut self, master: Id, kind: &Arc<str>, count: u32, lifetime: Option<f32>) {
        let Some(body) = self.frozen().someone(master).filter(|body| body.is_alive() && !body.is_evading())
        else {
            return;
        };
        let centre = body.agent.position();
        let forward = body.being.forward;
        let yaw = body.yaw();
        let radius = body.radius();
        let masters =
            std::iter::successors(Some(master), |id| self.state.minds[id.slot()].rare.ties.master());
        if masters.take(LONGEST_CHAIN + 1).count() > LONGEST_CHAIN
            || self.minions_of(master).count() + count as usize > MOST_MINIONS
        {
            let message = format!(
                "an NPC may have {MOST_MINIONS} minions, and their masters may go {LONGEST_CHAIN} deep"
            );
            return self.tell(master, EventKind::Fault { error: Error::new(ErrorKind::Limit, message) });
        }
        for number in 0..count {
            let bearing = heading(90.0 + number as f32 * 360.0 / count as f32).rotate(forward);
            let place = centre + lift(bearing * (radius + 1.2).max(count as f32 * 0.16), 0.0);
            // On the mesh, since one put down inside a thin wall may be pushed out on its far side.
            let open = self.navigator_for(kind).ok().and_then(|navigator| {
                let place = navigator.nearest_point(place.into()).ok()??;
                navigator.can_walk_straight(centre.into(), place).ok()?.then_some(place)
            });
            let spawn = Spawn::of(kind).at(open.unwrap_or(centre.into())).facing(yaw).minion_of(master);
            if let Err(error) = self.spawn(lifetime.into_iter().fold(spawn, Spawn::lifetime)) {
                return self.tell(master, EventKind::Fault { error });
            }
        }
    }
}
