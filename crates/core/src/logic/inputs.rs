//! What a host can do to the level's entities.

use super::Entities;
use super::circuit::Handle;
use super::delivery::no_such_input;
use super::outputs::shared;
use super::queue::{Address, Message};
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::event::EntityId;
use crate::level::folded;
use crate::value::{Id, invalid};

impl Entities<'_> {
    pub fn fire(&mut self, target: &str, input: &str, parameter: &str) -> Result<()> {
        self.fire_from_host(None, target, input, parameter)
    }

    pub fn fire_as(&mut self, activator: Id, target: &str, input: &str, parameter: &str) -> Result<()> {
        self.npcs.roster.require(activator)?;
        self.fire_from_host(Some(Handle::Being(activator)), target, input, parameter)
    }

    pub fn use_entity(&mut self, entity: EntityId, by: Id) -> Result<()> {
        self.index_of(entity)?;
        self.npcs.roster.require(by)?;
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
        let found = self.resolve(target, activator, None);
        let input = if input.is_empty() { "Use" } else { input };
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

    pub fn fire_output(&mut self, entity: EntityId, output: &str) -> Result<()> {
        self.fire_output_with(entity, output, "", None)
    }

    pub fn fire_output_with(
        &mut self,
        entity: EntityId,
        output: &str,
        value: &str,
        activator: Option<Id>,
    ) -> Result<()> {
        if let Some(id) = activator {
            self.npcs.roster.require(id)?;
        }
        let from = self.handle_of(self.index_of(entity)?);
        if !self.is_there(from) {
            let entity = self.catalog.level.describe(self.catalog.wiring.entity(entity.0));
            return Err(invalid(format!("{entity} is not in the world")));
        }
        self.output_with(from, output, value, activator.map(Handle::Being));
        Ok(())
    }
}
