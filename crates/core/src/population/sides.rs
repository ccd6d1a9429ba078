//! Whose side someone is on, what factions think of them, and whether they can be fought at all.

use super::live::Live;
use super::view::PopulationView;
use crate::error::Result;
use crate::faction::Relationship;
use crate::value::Id;

impl Live<'_> {
    pub fn set_faction(&mut self, id: Id, faction: &str) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.set_faction(id, self.catalog.factions.id(faction)?);
        // Those who were fighting it may be its friends now, and so may its own enemy.
        let own = self.state.minds[id.slot()].senses.enemy.map(|_| id);
        let mut fighters: Vec<Id> = self.enemies_of(id).chain(own).collect();
        fighters.sort_by_key(|fighter| fighter.slot());
        for fighter in fighters {
            self.as_me_now(fighter, |me| me.make_peace_with_friends());
        }
        self.wake(id, self.tick());
        Ok(())
    }

    /// Those who have someone for their enemy. None such is dormant.
    fn enemies_of(&self, id: Id) -> impl Iterator<Item = Id> {
        let is_against =
            move |&slot: &usize| self.state.minds[slot].senses.enemy.is_some_and(|enemy| enemy.id == id);
        self.state.crowd.awake().iter().filter(is_against).map(|slot| self.state.roster.beings()[slot].id)
    }

    pub fn set_standing(&mut self, id: Id, faction: &str, feeling: Relationship) -> Result<()> {
        self.require_actor(id, "`set_faction` or `set_feeling`")?;
        let faction = self.catalog.factions.id(faction)?;
        let before = self.state.roster.beings()[id.slot()].standing_with(faction, &self.catalog.factions);
        self.state.roster.note_standing();
        self.change_stats(id, |stats| stats.set_standing(faction, feeling));
        let is_pardon = before >= Relationship::Dislike || feeling == Relationship::Ally;
        if is_pardon && feeling < Relationship::Dislike && feeling != before {
            let is_member =
                |fighter: &Id| self.state.roster.get(*fighter).is_some_and(|being| being.faction == faction);
            // Their pets were only in it for their sake.
            let wards = self.followers_of(id).into_iter().chain([id]);
            let fights = wards.flat_map(|ward| {
                let fighters = self.enemies_of(ward).chain(self.state.fights.against(ward));
                fighters.filter(is_member).map(move |fighter| (fighter, ward))
            });
            for (fighter, ward) in fights.collect::<Vec<_>>() {
                self.as_me_now(fighter, |me| me.pardon(ward));
                self.as_me_now(ward, |me| me.pardon(fighter));
            }
        }
        Ok(())
    }

    pub fn set_attackable(&mut self, id: Id, is_attackable: bool) -> Result<()> {
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].is_unattackable = !is_attackable;
        self.lose_as_enemy(id);
        Ok(())
    }

    pub fn set_unseen(&mut self, id: Id, is_unseen: bool) -> Result<()> {
        let is_solid = self.someone(id).map(|someone| someone.is_alive() && someone.has_body())?;
        self.state.roster.beings_mut()[id.slot()].is_unseen = is_unseen;
        self.state.crowd.set_passable(id.slot(), is_unseen || !is_solid);
        self.lose_as_enemy(id);
        Ok(())
    }

    /// Those who go by threat keep theirs, in case it can be attacked again.
    pub(super) fn lose_as_enemy(&mut self, id: Id) {
        if !self.state.roster.beings()[id.slot()].is_attackable() {
            for fighter in self.enemies_of(id).collect::<Vec<_>>() {
                self.as_me_now(fighter, |me| me.let_go_of(id, "they cannot be attacked"));
            }
        }
    }
}
