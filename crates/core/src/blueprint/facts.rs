//! What checks and rehearsals need of a blueprint.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::collections::BTreeSet;

use denizen_nav::crowd::Travel;

use super::Blueprint;
use crate::brain::Species;
use crate::level::{Directory, EntityData, PASTIME, Spot};
use crate::spawn::SpawnRules;

#[derive(Clone, Copy)]
pub struct KindFacts<'a>(&'a Species);

impl<'a> KindFacts<'a> {
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// It is alive, and goes about on the navmesh.
    pub fn walks(self) -> bool {
        self.0.body.travel == Travel::Walk && self.moves()
    }

    pub fn moves(self) -> bool {
        self.0.body.travel != Travel::Fixed && self.0.traits.health.iter().any(|&health| health > 0.0)
    }

    pub fn radius(self) -> f32 {
        self.0.body.radius
    }

    /// Its range and its cone.
    pub fn sight(self) -> [f32; 2] {
        [self.0.traits.senses.sight_range, self.0.traits.senses.sight_cone]
    }

    pub fn height(self) -> f32 {
        self.0.body.height
    }

    /// Its clips are those that the game will play, so one that it lacks is a mistake.
    pub fn has_own_clips(self) -> bool {
        !self.0.rig.is_placeholder && !self.0.rig.clips.is_empty()
    }

    /// Whether a scene would find a clip or an activity of this name.
    pub fn has_clip(self, name: &str) -> bool {
        !self.0.rig.scene_choice(name).is_empty()
    }

    pub fn clips(self) -> impl Iterator<Item = &'a str> {
        self.0.rig.clips.iter().map(|clip| &*clip.name)
    }
}

impl Blueprint {
    /// By name or classname, in any case.
    pub fn facts_of(&self, kind: &str) -> Option<KindFacts<'_>> {
        let index =
            self.catalog.classes.get(kind).or_else(|| self.catalog.classes.get(&kind.to_lowercase()))?;
        Some(KindFacts(&self.catalog.species[usize::from(*index)]))
    }

    pub fn directory(&self) -> &Directory {
        &self.catalog.wiring.directory
    }

    pub fn share_template(&self, entity: u32, other: u32) -> bool {
        self.catalog.wiring.share_template(entity, other)
    }

    /// An entity, as its author would look for it.
    pub fn describe(&self, entity: &EntityData) -> String {
        self.catalog.level.describe(entity)
    }

    pub fn spawn_rules(&self) -> SpawnRules<'_> {
        SpawnRules::of(&self.catalog)
    }

    /// The name of the kind that one of the level's NPCs has.
    pub fn kind_of<'a>(&'a self, entity: &'a EntityData) -> &'a str {
        self.catalog.kind_of(entity)
    }

    /// The names of the kinds with a body that the level's NPCs, its makers and the spawns have.
    pub fn placed_kinds(&self) -> BTreeSet<&str> {
        let makes_npc = self.entities().filter(|entity| entity.npc_class().is_some());
        let named = makes_npc.map(|entity| self.kind_of(entity)).chain(self.spawns.npc_kinds());
        let kinds =
            named.filter_map(|name| self.catalog.heir_of(name)).map(|index| self.catalog.species(index));
        kinds.filter(|species| !species.traits.is_director).map(|species| &*species.name).collect()
    }

    /// Those that an author has placed as spots, which leaves out Source's hints.
    pub fn own_spots(&self) -> impl Iterator<Item = &Spot> {
        self.catalog.spots.iter().map(|(_, spot)| spot).filter(|spot| *spot.tags[0] != *PASTIME)
    }
}
