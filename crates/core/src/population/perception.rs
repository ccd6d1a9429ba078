//! What a host tells NPCs' senses, and asks of them.

use super::live::Live;
use super::view::PopulationView;
use crate::error::Result;
use crate::faction::{Regard, Relationship};
use crate::roster::Character;
use crate::senses::Stimulus;
use crate::value::{Id, within};

impl Live<'_> {
    pub fn emit(&mut self, stimulus: Stimulus) -> Result<()> {
        self.spread(stimulus.checked()?);
        Ok(())
    }

    pub fn set_visibility(&mut self, id: Id, visibility: f32) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].visibility = within("visibility", visibility, 0.0, 1.0)?;
        Ok(())
    }

    pub fn set_loudness(&mut self, id: Id, loudness: f32) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].loudness = within("loudness", loudness, 0.0, 10.0)?;
        Ok(())
    }

    pub fn set_feeling(&mut self, id: Id, about: Id, feeling: Relationship) -> Result<()> {
        self.state.roster.require(about)?;
        self.give_feeling(id, Regard::Someone(about), feeling)
    }

    pub fn set_faction_feeling(&mut self, id: Id, faction: &str, feeling: Relationship) -> Result<()> {
        self.give_feeling(id, Regard::Faction(self.catalog.factions.id(faction)?), feeling)
    }

    fn give_feeling(&mut self, id: Id, regard: Regard, feeling: Relationship) -> Result<()> {
        self.npc(id)?;
        self.state.own_feelings.note();
        self.as_me_now(id, |me| me.feel(regard, feeling));
        Ok(())
    }

    pub(crate) fn hear_players(&mut self) {
        let state = &mut *self.state;
        // Ten times a second is enough, since each sound lasts longer than that.
        if !state.clock.tick.is_multiple_of((u64::from(state.clock.rate) / 10).max(1)) {
            return;
        }
        for &id in state.roster.players() {
            let (being, agent) = (&state.roster.beings()[id.slot()], &state.crowd.agents()[id.slot()]);
            if let Some(sound) = Stimulus::footsteps(Character { being, agent }).filter(|_| !being.is_unseen)
            {
                state.stimuli.add(sound, state.clock);
            }
        }
    }

    /// With no feeling, it goes back to its faction's. Actors have none to set.
    pub(crate) fn feel(&mut self, id: Id, about: Id, feeling: Option<Relationship>) {
        if id == about || self.npc(id).is_err() {
            return;
        }
        let forget = |world: &mut Self| {
            world.state.minds[id.slot()].rare.edit().senses.forget_feeling(Regard::Someone(about))
        };
        forget(self);
        let usual = self.frozen().seen_by(id, &self.state.minds[id.slot()]).feeling(about);
        // Setting even the usual feeling makes it give up an enemy whom it no longer dislikes.
        if self.set_feeling(id, about, feeling.unwrap_or(usual)).is_ok() && feeling.is_none() {
            forget(self);
        }
    }
}
