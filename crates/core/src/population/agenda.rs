//! Things that fall due for an NPC or an actor, whether or not it is thinking.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::live::Live;
use super::view::PopulationView;
use crate::clock::Clock;
use crate::error::Result;
use crate::threat::Rank;
use crate::value::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Chore {
    Auras,
    /// It joins a fight against them.
    Assist(Id),
    Decay,
    Expire,
    /// The corpse that a scene made on this tick goes.
    Fade(u64),
}

/// By tick. A chore checks that it is still wanted, so none need be taken back.
pub(crate) type Agenda = BTreeSet<(u64, Id, Chore)>;

impl Live<'_> {
    pub(crate) fn run_agenda(&mut self) {
        while let Some(&(_, id, chore)) = self.state.agenda.first().filter(|entry| entry.0 <= self.tick()) {
            self.state.agenda.pop_first();
            match chore {
                _ if self.state.roster.get(id).is_none() => {}
                Chore::Auras => self.pulse_auras(id),
                Chore::Assist(foe) => self.assist(id, foe),
                Chore::Decay if self.decays_on(id).is_some_and(|tick| tick <= self.tick()) => {
                    self.take_out(id, "its corpse decayed")
                }
                Chore::Fade(tick) if self.state.minds[id.slot()].died_on == Some(tick) => {
                    self.take_out(id, "its corpse faded")
                }
                Chore::Decay | Chore::Fade(_) => {}
                Chore::Expire => self.take_out(id, "its time was up"),
            }
        }
    }

    fn decays_on(&self, id: Id) -> Option<u64> {
        let (traits, mind) = (&self.frozen().species_of(id)?.traits, &self.state.minds[id.slot()]);
        let seconds = traits
            .corpse_time
            .or(traits.rank.map(|rank| rank.corpse_time()))
            .or(mind.is_replaceable.then(|| Rank::Normal.corpse_time()))
            .filter(|seconds| seconds.is_finite())?;
        Some(
            Clock { tick: mind.died_on?, ..self.state.clock }
                .after(seconds * if mind.rare.is_lootable { 2.0 } else { 1.0 }),
        )
    }

    pub(super) fn plan_decay(&mut self, id: Id) {
        if let Some(tick) = self.decays_on(id) {
            self.state.agenda.insert((tick, id, Chore::Decay));
        }
    }

    pub fn set_lootable(&mut self, id: Id, is_lootable: bool) -> Result<()> {
        self.npc(id)?;
        self.state.minds[id.slot()].rare.edit().is_lootable = is_lootable;
        self.plan_decay(id);
        Ok(())
    }
}
