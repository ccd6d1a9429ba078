//! The world as NPCs read it. Nothing in it changes while they do.

use denizen_nav::crowd::Agent;
use denizen_nav::space::Space;

use super::blueprint::{Blueprint, Words};
use super::clock::Clock;
use super::roster::Roster;
use super::view::Someone;
use crate::kind::species::Species;
use crate::movement::navigator::Navigator;
use crate::value::Id;

#[derive(Clone, Copy)]
pub(crate) struct Frozen<'a> {
    pub blueprint: &'a Blueprint,
    pub words: &'a Words,
    pub clock: Clock,
    pub roster: &'a Roster,
    pub players: &'a [Id],
    pub agents: &'a [Agent],
    pub space: &'a Space,
}

impl<'a> Frozen<'a> {
    pub fn new(
        blueprint: &'a Blueprint,
        clock: Clock,
        roster: &'a Roster,
        agents: &'a [Agent],
        space: &'a Space,
    ) -> Self {
        Self { blueprint, words: &blueprint.words, clock, roster, players: roster.players(), agents, space }
    }

    #[inline]
    pub fn at_slot(&self, slot: usize) -> Someone<'a> {
        Someone { being: &self.roster.beings()[slot], agent: &self.agents[slot], blueprint: self.blueprint }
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
        Some(&self.blueprint.species[usize::from(self.roster.get(id)?.species?)])
    }

    pub fn navigator(&self, species: &Species) -> Navigator<'a> {
        Navigator {
            space: self.space,
            level: &self.blueprint.level,
            mesh: species.body.mesh.into(),
            eye_height: species.traits.eyes(),
            limits: species.journey.limits.clone(),
        }
    }
}
