//! What a host can read of the level's entities.

use super::World;
use crate::error::Result;
use crate::event::{EntityId, FixtureId};
use crate::level::EntityData;
use crate::logic::{Handle, Memory, Places, Targets};
use crate::population::PopulationView;
use crate::scene::SceneStatus;
use crate::value::Id;

/// One of a level's entities, as it is now.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    world: &'a World,
    index: u32,
}

impl<'a> Entity<'a> {
    fn data(&self) -> &'a EntityData {
        self.world.sim.catalog().wiring.entity(self.index)
    }

    fn place(&self) -> ([f32; 3], f32) {
        let (at, yaw) = self.world.sim.place_of(Handle::Entity(self.index)).unwrap_or_default();
        (at.into(), yaw)
    }

    /// Its id.
    pub fn id(&self) -> EntityId {
        EntityId(self.index)
    }

    /// Its classname, in lower case.
    pub fn class(&self) -> &'a str {
        &self.data().class
    }

    /// Its targetname, with any suffix that a template has given this copy.
    pub fn name(&self) -> Option<&'a str> {
        let own = self.world.sim.instance(self.index).copy.name.as_deref();
        Some(own.unwrap_or(&self.data().name)).filter(|name| !name.is_empty())
    }

    /// The last value of a key, in any case, unless that is empty.
    pub fn key(&self, name: &str) -> Option<&'a str> {
        self.data().key(name)
    }

    /// Its keys and their values, as written.
    pub fn keys(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.data().keys.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Where it is, after its own moves and its parent's. For one made of shapes, their centre.
    pub fn position(&self) -> [f32; 3] {
        self.place().0
    }

    /// Its yaw, from 0 to 360.
    pub fn yaw(&self) -> f32 {
        self.place().1.rem_euclid(360.0) % 360.0
    }

    /// False once it has been removed, and while a template holds it back.
    pub fn is_present(&self) -> bool {
        let is_taken = matches!(self.world.sim.instance(self.index).memory,
            Memory::Item(item) if !self.world.sim.npcs.society.items.contains_key(&item));
        self.world.sim.is_there(self.world.sim.handle_of(self.index)) && !is_taken
    }

    /// The latest NPC that was made from it, while that is in the world.
    pub fn npc(&self) -> Option<Id> {
        self.world.sim.handle_of(self.index).being().filter(|_| self.is_present())
    }

    /// How it stands, if it is a scene.
    pub fn scene(&self) -> Option<SceneStatus<'a>> {
        match self.world.sim.directors.scenes.run(self.index) {
            Some(run) => Some(SceneStatus {
                stage: run.stage,
                actor: run.actor,
                reason: &run.reason,
                passes: run.passes,
            }),
            _ => self.world.sim.catalog().wiring.scene(self.index).map(|_| SceneStatus {
                stage: Default::default(),
                actor: None,
                reason: "",
                passes: 0,
            }),
        }
    }

    /// Its door, platform, wall or link.
    pub fn fixture(&self) -> Option<FixtureId> {
        let id = self.world.sim.npcs.fixtures.identify(self.world.sim.gate_of(self.index)?).0;
        self.world.fixture(id).is_ok().then_some(id)
    }
}

impl std::fmt::Debug for Entity<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entity")
            .field("class", &self.class())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

impl World {
    /// Every entity of the level, present or not, in the level's order, and then the further copies that templates have made.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.sim.directors.circuit.instances.iter().map(|(index, _)| Entity { world: self, index })
    }

    /// One of the level's entities.
    pub fn entity(&self, id: EntityId) -> Result<Entity<'_>> {
        Ok(Entity { world: self, index: self.sim.index_of(id)? })
    }

    /// The level's first entity with this name, in any case.
    pub fn entity_named(&self, name: &str) -> Result<Entity<'_>> {
        let drawn = self.sim.catalog().wiring.directory.named(name).min();
        let found = drawn.or_else(|| self.sim.entities_called(name).first().copied());
        found.map(|index| Entity { world: self, index }).ok_or_else(|| self.sim.no_such_target(name))
    }

    /// The global states that are on, in lower case, for a host to carry to the next level.
    pub fn globals(&self) -> impl Iterator<Item = &str> {
        let circuit = &self.sim.directors.circuit;
        circuit.globals.keys().map(String::as_str).filter(|name| circuit.is_global_on(name))
    }
}
