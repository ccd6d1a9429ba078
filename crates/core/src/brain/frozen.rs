//! The world as NPCs read it. Nothing in it changes while they do.

use derive_more::Deref;

use super::catalog::{Catalog, Words};
use super::mind::Mind;
use super::runaways::Runaways;
use super::species::Species;
use super::view::Someone;
use crate::animation::Animator;
use crate::combat::Difficulty;
use crate::movement::Navigator;
use crate::roster::WorldView;
use crate::senses::{Casualties, Stimuli, Viewpoint};
use crate::social::Society;
use crate::value::Id;

#[derive(Clone, Copy, Deref)]
pub(crate) struct Frozen<'a> {
    #[deref]
    pub view: WorldView<'a>,
    pub catalog: &'a Catalog,
    pub words: &'a Words,
    pub casualties: &'a Casualties,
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
            view: $crate::roster::WorldView {
                clock: $state.clock,
                roster: &$state.roster,
                players: $state.roster.players(),
                agents: $state.crowd.agents(),
                crowd: &$state.crowd,
                awake: $state.crowd.awake(),
                space: &$state.space,
                factions: &$catalog.factions,
            },
            catalog: $catalog,
            words: &$catalog.words,
            casualties: &$state.casualties,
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
    #[inline]
    pub fn at_slot(&self, slot: usize) -> Someone<'a> {
        Someone {
            being: &self.roster.beings()[slot],
            agent: &self.agents[slot],
            animator: &self.animators[slot],
            catalog: self.catalog,
        }
    }

    #[inline]
    pub fn someone(&self, id: Id) -> Option<Someone<'a>> {
        self.roster.get(id).map(|_| self.at_slot(id.slot()))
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

    /// As one NPC regards it.
    #[inline]
    pub fn seen_by<'b>(&'b self, id: Id, mind: &'b Mind) -> Viewpoint<'b> {
        Viewpoint { world: self, id, rare: &mind.rare.senses }
    }
}
