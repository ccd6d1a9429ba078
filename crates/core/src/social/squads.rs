//! Squads, and who is in each.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Society, SocietyData};
use crate::intern::intern;
use crate::roster::Roster;
use crate::senses::Enemy;
use crate::value::Id;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Squad {
    /// Empty for one that formed by itself.
    pub name: Arc<str>,
    pub members: SmallVec<[Id; 2]>,
    /// The last that any member saw of an enemy.
    pub sighting: Option<Enemy>,
}

impl Society {
    /// A new one if no number is given. Returns its number.
    pub fn join_squad(&mut self, id: Id, number: Option<u32>, name: &str, roster: &mut Roster) -> u32 {
        let SocietyData { squads, squad_names, squads_formed, .. } = &mut self.0;
        let number = number.unwrap_or_else(|| {
            *squads_formed = squads_formed.wrapping_add(1);
            *squads_formed
        });
        let new = || Squad { name: intern(name), members: SmallVec::new(), sighting: None };
        let squad = squads.entry(number).or_insert_with(new);
        squad.members.push(id);
        if !name.is_empty() && !squad_names.contains_key(name) {
            squad_names.insert(squad.name.clone(), number);
        }
        roster.beings_mut()[id.slot()].squad = Some(number);
        squad.note_mates(roster);
        number
    }

    pub fn leave_squad(&mut self, id: Id, roster: &mut Roster) {
        let being = &mut roster.beings_mut()[id.slot()];
        let Some(number) = being.squad.take() else { return };
        being.has_mates = false;
        let Some(squad) = self.0.squads.get_mut(&number) else { return };
        squad.members.retain(|member| *member != id);
        squad.note_mates(roster);
        if squad.members.is_empty() {
            self.0.squad_names.remove(&squad.name);
            self.0.squads.remove(&number);
        }
    }

    pub fn share(&mut self, squad: Option<u32>, enemy: Enemy) {
        if let Some(squad) = squad.and_then(|squad| self.0.squads.get_mut(&squad)) {
            squad.sighting = Some(enemy);
        }
    }
}

impl Squad {
    /// After one has joined or left, which changes things only for the first member and the last.
    fn note_mates(&self, roster: &mut Roster) {
        for member in self.members.first().into_iter().chain(self.members.last()) {
            roster.beings_mut()[member.slot()].has_mates = self.members.len() > 1;
        }
    }
}
