//! The world as NPCs read it. Nothing in it changes while they do.

use derive_more::Deref;

use super::catalog::Catalog;
use super::mind::Mind;
use super::runaways::Runaways;
use super::script_meter::ScriptMeter;
use super::species::Species;
use super::view::Someone;
use crate::animation::Animator;
use crate::calendar::Calendar;
use crate::combat::Difficulty;
use crate::dormancy::DormantIndex;
use crate::fixture::Fixtures;
use crate::movement::Navigator;
use crate::roster::WorldView;
use crate::senses::{Casualties, Stimuli, Viewpoint};
use crate::social::Society;
use crate::spots::{AllSpots, Spots};
use crate::value::Id;

#[derive(Clone, Copy, Deref)]
pub(crate) struct Frozen<'a> {
    #[deref]
    pub view: WorldView<'a>,
    pub catalog: &'a Catalog,
    pub casualties: &'a Casualties,
    pub animators: &'a [Animator],
    pub stimuli: &'a Stimuli,
    pub society: &'a Society,
    pub corpses: &'a [Id],
    pub runaways: &'a Runaways,
    pub difficulty: Difficulty,
    pub own_spots: &'a Spots,
    pub calendar: &'a Calendar,
    pub fixtures: &'a Fixtures,
    pub dormitory: &'a DormantIndex,
    pub script_meter: &'a ScriptMeter,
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
            casualties: &$state.casualties,
            animators: &$state.animators,
            stimuli: &$state.stimuli,
            society: &$state.society,
            corpses: &$state.corpses,
            runaways: &$state.runaways,
            difficulty: $state.difficulty,
            own_spots: &$state.spots,
            calendar: &$state.calendar,
            fixtures: &$state.fixtures,
            dormitory: &$state.dormitory,
            script_meter: &$state.script_meter,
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

    /// As `species_of`, and for a proxy the kind that it stands for.
    pub fn apparent_species_of(&self, id: Id) -> Option<&'a Species> {
        self.someone(id)?.apparent_species()
    }

    pub fn spots(&self) -> AllSpots<'a> {
        AllSpots { declared: &self.catalog.spots, own: self.own_spots }
    }

    /// Since the first day began, at a time in the world's seconds.
    pub fn hours_at(&self, seconds: f64) -> f64 {
        self.calendar.hours(self.catalog.hours).at(seconds)
    }

    pub fn living_players(&self) -> impl Iterator<Item = Someone<'a>> {
        self.players.iter().map(|id| self.at_slot(id.slot())).filter(|player| player.is_alive())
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
