//! Leaders and those bound to them: followers, guards, formations and minions.

use smallvec::SmallVec;

use super::live::Live;
use super::remote::RemoteAction;

use super::view::PopulationView;
use crate::error::Result;

use crate::movement::Formation;
use crate::social::Bond;
use crate::value::{Id, invalid};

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

    /// Changes nothing else, and so wakes nobody.
    pub(crate) fn place_in_formation(&mut self, id: Id, formation: Formation) {
        self.forward_if_proxy(id, || RemoteAction::FormUp(id, formation));
        if self.check_leader(id, Some(formation.leader)).is_ok() {
            self.bind(id, Bond::Formation(Some(formation)));
        }
    }

    fn check_leader(&self, id: Id, leader: Option<Id>) -> Result<()> {
        self.npc(id)?;
        if let Some(leader) = leader {
            self.someone(leader)?;
        }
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

    pub(super) fn minions_of(&self, master: Id) -> impl Iterator<Item = Id> {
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
}
