//! What an NPC thinks of others.

use serde::{Deserialize, Serialize};

use super::state::RareSenses;
use crate::faction::{Regard, Relationship};
use crate::roster::{Roster, WorldView};
use crate::value::Id;

/// The world as one NPC regards it. The NPC may have left, and then thinks nothing of anyone.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub world: &'a WorldView<'a>,
    pub id: Id,
    pub rare: &'a RareSenses,
}

impl Viewpoint<'_> {
    /// By its own feelings about them, then about their faction, then by their standing with its own.
    pub fn feeling(&self, other: Id) -> Relationship {
        let Some((own, being)) = self.world.roster.get(self.id).zip(self.world.roster.get(other)) else {
            return Relationship::Neutral;
        };
        let felt = |regard| self.rare.feelings.iter().find(|known| known.0 == regard).map(|known| known.1);
        let personal = felt(Regard::Someone(other)).or_else(|| felt(Regard::Faction(being.faction)));
        personal.unwrap_or_else(|| being.standing_with(own.faction, self.world.factions))
    }

    /// Allies are friends, and so are the members of a faction that has nothing against itself.
    pub fn is_friend(&self, other: Id) -> bool {
        let faction = |id: Id| self.world.roster.get(id).map(|being| being.faction);
        match self.feeling(other) {
            Relationship::Neutral => faction(self.id) == faction(other),
            feeling => feeling == Relationship::Ally,
        }
    }

    /// Whether someone is a friend or a squad mate, whom its weapons spare.
    pub fn is_on_side(&self, other: Id) -> bool {
        let squad = |id: Id| self.world.roster.get(id).and_then(|being| being.squad);
        (squad(self.id).is_some() && squad(self.id) == squad(other)) || self.is_friend(other)
    }
}

impl RareSenses {
    /// It also forgets those who have left, or an NPC that outlives many players would grow for ever.
    pub fn feel(&mut self, regard: Regard, feeling: Relationship, roster: &Roster) {
        let has_left = |known: Regard| matches!(known, Regard::Someone(id) if roster.get(id).is_none());
        self.0.feelings.retain(|known| known.0 != regard && !has_left(known.0));
        self.0.feelings.push((regard, feeling));
    }

    pub fn forget_feeling(&mut self, regard: Regard) {
        self.0.feelings.retain(|known| known.0 != regard);
    }
}

/// Whether any NPC in a world has had feelings of its own. From then on, any faction may be looked for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct OwnFeelings(pub(super) bool);

impl OwnFeelings {
    pub fn note(&mut self) {
        self.0 = true;
    }
}
