//! What rehearsals need of a world, beyond what hosts do.

#![expect(missing_docs, reason = "only sibling crates see these")]

use super::World;
use super::entities::Entity;
use crate::event::EntityId;
use crate::logic::{Address, Handle, Message, Targets};
use crate::value::Id;

/// Entities are given by their indices in the blueprint's list.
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
        self.sim.logic().enqueue(Message::bare(Address::Direct(Handle::Entity(entity)), input), 0.0);
    }

    fn understudies(&self, actor: &str) -> Vec<Id> {
        [self.sim.npcs_called(actor).0, self.sim.npcs_called(&format!("{actor}&*")).0].concat()
    }

    fn running_scenes(&self) -> Vec<u32> {
        self.sim.directors.scenes.active().iter().copied().collect()
    }
}
