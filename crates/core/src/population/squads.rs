//! Squads, as the commit and the host change them.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use glam::Vec3;

use super::live::Live;
use super::view::PopulationView;
use crate::error::Result;
use crate::social::Squad;
use crate::value::Id;

/// A squad that forms by itself has at most this many members, within this many metres of its first.
const SQUAD_SIZE: usize = 5;
const RECRUITING: f32 = 26.0;
impl Live<'_> {
    pub fn set_squad(&mut self, id: Id, name: &str) -> Result<()> {
        let is_alive = self.npc(id)?.is_alive();
        self.leave_squad(id);
        if is_alive && !name.is_empty() {
            let known = self.state.society.squad_names.get(name).copied();
            self.join_squad(id, known, name);
        }
        Ok(())
    }

    /// Joins the newest nameless squad of its kind that is in sight and has room, or starts one.
    pub(super) fn recruit(&mut self, id: Id) {
        const MOST_TRIED: usize = 16;
        let frozen = self.frozen();
        let me = frozen.at_slot(id.slot());
        let suits = |squad: &Squad| {
            let first = squad
                .members
                .first()
                .and_then(|&first| frozen.someone(first))
                .filter(|first| first.being.species == me.being.species);
            let is_in_sight = |eyes: Vec3| {
                eyes.distance(me.eyes().into()) <= RECRUITING
                    && frozen.space.is_clear(eyes, me.eyes().into(), Probe::Sight)
            };
            squad.name.is_empty()
                && squad.members.len() < SQUAD_SIZE
                && first.is_some_and(|first| is_in_sight(first.eyes().into()))
        };
        let found = self
            .state
            .society
            .squads
            .iter()
            .rev()
            .take(MOST_TRIED)
            .find(|(_, squad)| suits(squad))
            .map(|(&number, _)| number);
        self.join_squad(id, found, "");
    }

    pub(super) fn squad_name(&self, id: Id) -> Option<Arc<str>> {
        let squad = self.state.society.squads.get(&self.state.roster.get(id)?.squad?)?;
        Some(squad.name.clone()).filter(|name| !name.is_empty())
    }

    /// A new one if no number is given. Returns its number.
    pub(super) fn join_squad(&mut self, id: Id, number: Option<u32>, name: &str) -> u32 {
        let number = self.state.society.join_squad(id, number, name, &mut self.state.roster);
        self.inherit_foes(id, number);
        number
    }

    pub(super) fn leave_squad(&mut self, id: Id) {
        self.state.society.leave_squad(id, &mut self.state.roster);
    }
}
