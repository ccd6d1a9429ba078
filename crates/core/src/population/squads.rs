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
        let society = &mut self.state.society;
        society.squads_formed = society.squads_formed.wrapping_add(number.is_none().into());
        let number = number.unwrap_or(society.squads_formed);
        society
            .squads
            .entry(number)
            .or_insert_with(|| Squad { name: name.into(), members: Vec::with_capacity(1), sighting: None })
            .members
            .push(id);
        if !name.is_empty() && !society.squad_names.contains_key(name) {
            society.squad_names.insert(society.squads[&number].name.clone(), number);
        }
        self.state.roster.beings_mut()[id.slot()].squad = Some(number);
        self.note_mates(number);
        self.inherit_foes(id, number);
        number
    }

    pub(super) fn leave_squad(&mut self, id: Id) {
        let (squads, Some(number)) =
            (&mut self.state.society.squads, self.state.roster.beings_mut()[id.slot()].squad.take())
        else {
            return;
        };
        squads.entry(number).and_modify(|squad| squad.members.retain(|&member| member != id));
        if squads.get(&number).is_some_and(|squad| squad.members.is_empty()) {
            squads
                .remove(&number)
                .into_iter()
                .for_each(|squad| _ = self.state.society.squad_names.remove(&squad.name));
        }
        self.state.roster.beings_mut()[id.slot()].has_mates = false;
        self.note_mates(number);
    }

    /// After one has joined or left, which changes things only for the first member and the last.
    fn note_mates(&mut self, squad: u32) {
        let members = self.state.society.squads.get(&squad).map_or(&[][..], |squad| &squad.members);
        for member in members.first().into_iter().chain(members.last()) {
            self.state.roster.beings_mut()[member.slot()].has_mates = members.len() > 1;
        }
    }
}
