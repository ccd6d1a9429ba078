//! How an NPC reaches the level's entities.

use super::Me;
use crate::brain::intent::EntityIntent;
use crate::error::{Result, did_you_mean};

impl Me<'_> {
    /// Sends an input to all that a target matches, as a connection would, with itself as the activator.
    /// The parameter may be empty. A target or an input that does not exist gives a fault.
    pub fn send(&mut self, target: &str, input: &str, parameter: &str) {
        self.intend(EntityIntent::Send([target, input, parameter].map(Into::into).into()));
    }

    /// Where the level's first entity of a name, in any case, was placed.
    pub fn landmark(&self, name: &str) -> Result<[f32; 3]> {
        let catalog = self.world.catalog;
        let names = || catalog.wiring.entities().map(|entity| &*entity.name).filter(|name| !name.is_empty());
        self.find_landmark(name).ok_or_else(|| did_you_mean("entity called", name, names()))
    }

    pub(crate) fn find_landmark(&self, name: &str) -> Option<[f32; 3]> {
        let wiring = &self.world.catalog.wiring;
        wiring.directory.named(name).min().map(|index| wiring.entity(index).position)
    }
}
