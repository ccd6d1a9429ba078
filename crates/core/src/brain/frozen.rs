//! The world as NPCs read it. Nothing in it changes while they do.

use denizen_nav::crowd::Agent;
use denizen_nav::space::Space;

use super::catalog::{Catalog, Words};
use super::mind::Mind;
use super::runaways::Runaways;
use super::species::Species;
use super::view::Someone;
use crate::animation::Animator;
use crate::clock::Clock;
use crate::combat::Difficulty;
use crate::faction::{Regard, Relationship};
use crate::movement::Navigator;
use crate::roster::Roster;
use crate::senses::{Casualties, Stimuli};
use crate::social::Society;
use crate::value::Id;

#[derive(Clone, Copy)]
pub(crate) struct Frozen<'a> {
    pub catalog: &'a Catalog,
    pub words: &'a Words,
    pub clock: Clock,
    pub roster: &'a Roster,
    pub players: &'a [Id],
    pub agents: &'a [Agent],
    pub crowd: &'a denizen_nav::crowd::Crowd,
    pub casualties: &'a Casualties,
    pub awake: &'a denizen_nav::SlotSet,
    pub space: &'a Space,
    pub animators: &'a [Animator],
    pub stimuli: &'a Stimuli,
    pub society: &'a Society,
    pub corpses: &'a [Id],
    pub runaways: &'a Runaways,
    pub difficulty: Difficulty,
}

/// Freezes a world. As a macro it borrows field by field, which leaves the minds free to change.
macro_rules! freeze {
    ($catalog:expr, $state:expr) => {
        $crate::brain::Frozen {
            catalog: $catalog,
            words: &$catalog.words,
            clock: $state.clock,
            roster: &$state.roster,
            players: $state.roster.players(),
            agents: $state.crowd.agents(),
            crowd: &$state.crowd,
            casualties: &$state.casualties,
            awake: $state.crowd.awake(),
            space: &$state.space,
            animators: &$state.animators,
            stimuli: &$state.stimuli,
            society: &$state.society,
            corpses: &$state.corpses,
            runaways: &$state.runaways,
            difficulty: $state.difficulty,
        }
    };
}
pub(crate) use freeze;

impl<'a> Frozen<'a> {
    /// What an NPC thinks of someone: by its own feelings about them, then about their faction, then by its faction's.
    pub fn feeling(&self, mind: &Mind, own: Id, other: Id) -> Relationship {
        let Some((own, being)) = self.roster.get(own).zip(self.roster.get(other)) else {
            return Relationship::Neutral;
        };
        let felt = |regard: Regard| {
            mind.rare.feelings.iter().find(|feeling| feeling.0 == regard).map(|feeling| feeling.1)
        };
        let personal = felt(Regard::Someone(other)).or_else(|| felt(Regard::Faction(being.faction)));
        personal.unwrap_or_else(|| self.catalog.factions.between(own.faction, being.faction))
    }

    /// Allies are friends, and so are the members of a faction that has nothing against itself.
    pub fn are_friends(&self, mind: &Mind, own: Id, other: Id) -> bool {
        let faction = |id: Id| self.roster.get(id).map(|being| being.faction);
        match self.feeling(mind, own, other) {
            Relationship::Neutral => faction(own) == faction(other),
            feeling => feeling == Relationship::Ally,
        }
    }

    /// Whether someone is a friend or a squad mate, whom an NPC's weapons spare.
    pub fn is_on_side_of(&self, mind: &Mind, own: Id, other: Id) -> bool {
        let squad = |id: Id| self.roster.get(id).and_then(|being| being.squad);
        (squad(own).is_some() && squad(own) == squad(other)) || self.are_friends(mind, own, other)
    }

    #[inline]
    pub fn at_slot(&self, slot: usize) -> Someone<'a> {
        Someone {
            being: &self.roster.beings()[slot],
            agent: &self.agents[slot],
            animator: &self.animators[slot],
            catalog: self.catalog,
        }
    }

    /// Asks for what anyone can know of whoever is in a slot.
    #[inline]
    pub fn prefetch(&self, slot: usize) {
        if let Some((being, agent)) = self.roster.beings().get(slot).zip(self.agents.get(slot)) {
            denizen_nav::prefetch(being);
            agent.prefetch_outside();
        }
    }

    #[inline]
    pub fn someone(&self, id: Id) -> Option<Someone<'a>> {
        self.roster.get(id).map(|_| self.at_slot(id.slot()))
    }

    /// The body of someone who is in the world and alive.
    #[inline]
    pub fn living(&self, id: Id) -> Option<&'a Agent> {
        self.roster.get(id).filter(|being| being.is_alive()).map(|_| &self.agents[id.slot()])
    }

    #[inline]
    pub fn species_of(&self, id: Id) -> Option<&'a Species> {
        Some(&self.catalog.species[usize::from(self.roster.get(id)?.species?)])
    }

    pub fn navigator(&self, species: &Species) -> Navigator<'a> {
        Navigator {
            space: self.space,
            level: &self.catalog.level,
            mesh: species.body.mesh.into(),
            eye_height: species.traits.eyes(),
            size: [species.body.radius, species.body.height],
            afloat: None,
            limits: (*species.journey.limits).clone(),
        }
    }
}
