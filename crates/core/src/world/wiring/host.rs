//! What a host can read of the level's entities, and do to them.

use serde::{Deserialize, Serialize};

use super::World;
use super::delivery::no_such_input;
use super::outputs::shared;
use crate::error::{Error, ErrorKind, Result};
use crate::level::data::EntityData;
use crate::logic::circuit::{Handle, Memory};
use crate::logic::directory::folded;
use crate::logic::queue::{Address, Message};
use crate::scene::run::SceneStatus;
use crate::value::{Id, invalid};
use crate::world::fixtures::FixtureId;
use crate::world::tape::taped;

/// One of a level's entities. It is the same in every world of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(u32);

impl EntityId {
    pub(crate) fn of(index: u32) -> Self {
        Self(index)
    }

    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0.into()
    }

    /// Undoes [`EntityId::to_number`]. Any other number gives an id that every world calls stale.
    pub fn from_number(number: u64) -> Self {
        Self(u32::try_from(number).unwrap_or(u32::MAX))
    }
}

/// One of a level's entities, as it is now.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    world: &'a World,
    index: u32,
}

impl<'a> Entity<'a> {
    fn data(&self) -> &'a EntityData {
        self.world.blueprint.wiring.entity(self.index)
    }

    fn place(&self) -> ([f32; 3], f32) {
        let (at, yaw) = self.world.place_of(Handle::Entity(self.index)).unwrap_or_default();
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

    /// Its targetname.
    pub fn name(&self) -> Option<&'a str> {
        Some(self.data().name.as_str()).filter(|name| !name.is_empty())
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
        let is_taken = matches!(self.world.instance(self.index).memory,
            Memory::Item(item) if !self.world.state.society.items.contains_key(&item));
        self.world.is_there(self.world.handle_of(self.index)) && !is_taken
    }

    /// The latest NPC that was made from it, while that is in the world.
    pub fn npc(&self) -> Option<Id> {
        self.world.handle_of(self.index).being().filter(|_| self.is_present())
    }

    /// How it stands, if it is a scene.
    pub fn scene(&self) -> Option<SceneStatus<'a>> {
        match &self.world.instance(self.index).memory {
            Memory::Scene(run) => Some(SceneStatus {
                stage: run.stage,
                actor: run.actor,
                reason: &run.reason,
                passes: run.passes,
            }),
            _ => self.world.scene_data(self.index).map(|_| SceneStatus {
                stage: Default::default(),
                actor: None,
                reason: "",
                passes: 0,
            }),
        }
    }

    /// Its door, platform, wall or link.
    pub fn fixture(&self) -> Option<FixtureId> {
        let id = self.world.state.identify(self.world.blueprint.wiring.part(self.index).gate?).0;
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
    /// Every entity of the level, present or not, in the level's order.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        (0..self.state.circuit.instances.len() as u32).map(|index| Entity { world: self, index })
    }

    /// One of the level's entities.
    pub fn entity(&self, id: EntityId) -> Result<Entity<'_>> {
        let is_known = (id.0 as usize) < self.state.circuit.instances.len();
        let stale = || Error::new(ErrorKind::StaleId, "the entity is of another level");
        is_known.then_some(Entity { world: self, index: id.0 }).ok_or_else(stale)
    }

    /// The level's first entity with this name, in any case.
    pub fn entity_named(&self, name: &str) -> Result<Entity<'_>> {
        let found = self.blueprint.wiring.directory.named(name).min();
        found.map(|index| Entity { world: self, index }).ok_or_else(|| self.no_such_target(name))
    }

    /// Sends an input, in the next step, to all that a target then matches. The parameter may be empty.
    ///
    /// It refuses a target that nothing in the level or the world could match, and an input that no match has.
    pub fn fire(&mut self, target: &str, input: &str, parameter: &str) -> Result<()> {
        taped!(self.fire(target, input, parameter));
        self.fire_from_host(None, target, input, parameter)
    }

    /// As `fire`, with someone as the `!activator` of all that follows.
    pub fn fire_as(&mut self, activator: Id, target: &str, input: &str, parameter: &str) -> Result<()> {
        taped!(self.fire_as(activator, target, input, parameter));
        self.state.roster.require(activator)?;
        self.fire_from_host(Some(Handle::Being(activator)), target, input, parameter)
    }

    /// Has someone press the use key on an entity, whether or not that has a name.
    pub fn use_entity(&mut self, entity: EntityId, by: Id) -> Result<()> {
        taped!(self.use_entity(entity, by));
        self.entity(entity).and(self.state.roster.require(by))?;
        let message = Message::bare(Address::Direct(self.handle_of(entity.0)), "Use");
        self.enqueue(Message { activator: Some(Handle::Being(by)), ..message }, 0.0);
        Ok(())
    }

    fn fire_from_host(
        &mut self,
        activator: Option<Handle>,
        target: &str,
        input: &str,
        parameter: &str,
    ) -> Result<()> {
        let (found, input) =
            (self.resolve(target, activator, None), if input.is_empty() { "Use" } else { input });
        match found.first() {
            None if !self.could_resolve(target) => return Err(self.no_such_target(target)),
            Some(&first) if !found.iter().any(|&handle| self.device_of(handle).accepts(input)) => {
                let error = no_such_input(self.device_of(first), input);
                return Err(Error::new(
                    error.kind(),
                    format!("{} `{target}` has {error}", self.class_of(first)),
                ));
            }
            _ => {}
        }
        let message = Message::bare(Address::Target(folded(target).into()), input);
        self.enqueue(Message { parameter: shared(parameter), activator, ..message }, 0.0);
        Ok(())
    }

    /// Fires any output of an entity, as when something happens to one that the host runs.
    /// Its connections are delivered from the next step.
    pub fn fire_output(&mut self, entity: EntityId, output: &str) -> Result<()> {
        taped!(self.fire_output(entity, output));
        self.fire_output_with(entity, output, "", None)
    }

    /// As `fire_output`, with a value for the connections that have no parameter, and an activator.
    pub fn fire_output_with(
        &mut self,
        entity: EntityId,
        output: &str,
        value: &str,
        activator: Option<Id>,
    ) -> Result<()> {
        taped!(self.fire_output_with(entity, output, value, activator));
        activator.map(|id| self.state.roster.require(id)).transpose()?;
        let from = self.handle_of(self.entity(entity)?.index);
        if !self.is_there(from) {
            let entity = self.level().describe(self.blueprint.wiring.entity(entity.0));
            return Err(invalid(format!("{entity} is not in the world")));
        }
        self.output_with(from, output, value, activator.map(Handle::Being));
        Ok(())
    }
}
