//! What checks and rehearsals need of a blueprint and a world, beyond what hosts do.

#![expect(missing_docs, reason = "only sibling crates see these")]

use denizen_nav::crowd::Travel;

use super::World;
use super::host::{Entity, EntityId};
use crate::kind::species::Species;
use crate::level::data::EntityData;
use crate::logic::circuit::Handle;
use crate::logic::data::Directory;
use crate::logic::queue::{Address, Message};
use crate::value::Id;
use crate::world::blueprint::Blueprint;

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
        let index = self.classes.get(kind).or_else(|| self.classes.get(&kind.to_lowercase()))?;
        Some(KindFacts(&self.species[usize::from(*index)]))
    }

    pub fn directory(&self) -> &Directory {
        &self.wiring.directory
    }

    /// An entity, as its author would look for it.
    pub fn describe(&self, entity: &EntityData) -> String {
        self.level.describe(entity)
    }

    /// The file and line of one of the project's spawn entries.
    pub fn source_of(&self, point: crate::SpawnPointId) -> Option<(&str, u32)> {
        let (file, line) = self.spawns.source_of(point.to_number() as usize)?;
        Some((file, *line))
    }
}

/// How a scene's reason starts when its actor does not get to the mark.
pub const OUT_OF_REACH: &str = "its actor cannot reach the mark";

/// Entities are given by their indices in [`Blueprint::entities`].
pub trait Backstage {
    fn entity_at(&self, entity: u32) -> Option<Entity<'_>>;
    /// Sends an input to one entity, whether or not it has a name.
    fn prompt(&mut self, entity: u32, input: &str);
    /// The living NPCs that a scene's actor means now.
    fn understudies(&self, actor: &str) -> Vec<Id>;
    fn running_scenes(&self) -> Vec<u32>;
}

impl Backstage for World {
    fn entity_at(&self, entity: u32) -> Option<Entity<'_>> {
        self.entity(EntityId::of(entity)).ok()
    }

    fn prompt(&mut self, entity: u32, input: &str) {
        self.enqueue(Message::bare(Address::Direct(Handle::Entity(entity)), input), 0.0);
    }

    fn understudies(&self, actor: &str) -> Vec<Id> {
        self.troupe(actor).0
    }

    fn running_scenes(&self) -> Vec<u32> {
        self.state.circuit.scenes.iter().copied().collect()
    }
}
