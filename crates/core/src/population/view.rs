//! Reading a population.

use super::State;
use crate::brain::{Catalog, Frozen, Npc, Someone, freeze};
use crate::error::Result;
use crate::faction::Relationship;
use crate::movement::Navigator;
use crate::value::{Id, invalid};

pub(crate) trait PopulationView {
    fn parts(&self) -> (&Catalog, &State);

    #[inline]
    fn catalog(&self) -> &Catalog {
        self.parts().0
    }

    #[inline]
    fn state(&self) -> &State {
        self.parts().1
    }

    #[inline]
    fn tick(&self) -> u64 {
        self.state().clock.tick
    }

    #[inline]
    fn frozen(&self) -> Frozen<'_> {
        let (catalog, state) = self.parts();
        freeze!(catalog, state)
    }

    fn someone(&self, id: Id) -> Result<Someone<'_>> {
        self.state().roster.require(id).map(|_| self.frozen().at_slot(id.slot()))
    }

    fn everyone(&self) -> impl Iterator<Item = Someone<'_>> {
        let frozen = self.frozen();
        frozen.roster.beings().iter().filter_map(move |being| frozen.someone(being.id))
    }

    fn npc(&self, id: Id) -> Result<Npc<'_>> {
        self.as_npc(self.someone(id)?).ok_or_else(|| invalid(format!("{id} is an actor, not an NPC")))
    }

    fn npcs(&self) -> impl Iterator<Item = Npc<'_>> {
        self.everyone().filter_map(|someone| self.as_npc(someone))
    }

    #[inline]
    fn as_npc<'a>(&'a self, outside: Someone<'a>) -> Option<Npc<'a>> {
        let species = self.catalog().species(outside.being.species?);
        Some(Npc { outside, mind: &self.state().minds[outside.id().slot()], species })
    }

    fn navigator_for(&self, kind: &str) -> Result<Navigator<'_>> {
        let catalog = self.catalog();
        Ok(self.frozen().navigator(catalog.species(catalog.species_named(kind)?)))
    }

    fn is_player(&self, id: Id) -> bool {
        self.state().roster.get(id).is_some_and(|being| being.is_player)
    }

    /// The scene that has control of someone.
    fn scene_of(&self, id: Id) -> Option<u32> {
        self.state().roster.get(id).and_then(|_| self.state().minds[id.slot()].rare.scene)
    }

    /// Whether an NPC is speaking a scripted line.
    fn is_speaking(&self, id: Id) -> bool {
        !self.state().minds[id.slot()].cooldowns.is_ready(SPEAKING, self.state().clock)
    }

    fn dislikes(&self, id: Id, other: Id) -> bool {
        id != other
            && self.frozen().seen_by(id, &self.state().minds[id.slot()]).feeling(other)
                >= Relationship::Dislike
    }
}

/// The timer that runs while an NPC speaks a scripted line.
pub(crate) const SPEAKING: &str = "speaking a line";
