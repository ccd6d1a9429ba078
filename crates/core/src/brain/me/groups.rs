//! An NPC in its group: the variables that they share, and the messages that they send.

use std::sync::Arc;

use super::Me;
use crate::brain::intent::Intent;
use crate::brain::names::{Variable, index_of};
use crate::error::Result;
use crate::social::{SharedWrite, SocialIntent};
use crate::value::{Id, Value};

impl<'a> Me<'a> {
    /// The name of its group.
    pub fn group(&self) -> Option<&'a str> {
        self.world.society.groups.name_of(self.id).map(|name| &**name)
    }

    /// Joins a group, later in the tick. With an empty name it is in none.
    pub fn set_group(&mut self, name: &str) {
        self.intend(SocialIntent::Join(name.into()));
    }

    /// The other living members of its group, in order of id.
    pub fn group_mates(&self) -> impl Iterator<Item = Id> + use<'a> {
        let world = self.world;
        world.society.groups.mates_of(self.id).filter(|&id| world.living(id).is_some())
    }

    /// Whom the task `together` has paired it with.
    pub fn partner(&self) -> Option<Id> {
        self.world.society.meetings.partner_of(self.id)
    }

    /// One of the shared variables that its kind declares. All who are in no group share one set.
    pub fn shared(&self, name: &str) -> Result<&Value> {
        Ok(self.read(Variable::Shared(index_of("shared variable", name, &self.species.shared)?)))
    }

    /// Changes one. The members of a group think one after another, so the next sees it at once.
    pub fn set_shared(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        let variable = Variable::Shared(index_of("shared variable", name, &self.species.shared)?);
        self.write(variable, value.into().checked(name)?);
        Ok(())
    }

    fn fresh_write(&self, group: Option<&Arc<str>>, name: &str) -> Option<usize> {
        self.fresh_shared.iter().rposition(|write| *write.name == *name && write.group.as_ref() == group)
    }

    pub(crate) fn read(&self, variable: Variable) -> &Value {
        match variable {
            Variable::Own(index) => &self.mind.variables[index],
            Variable::Shared(index) => {
                let (groups, name) = (&self.world.society.groups, &self.species.shared[index]);
                let group = groups.name_of(self.id);
                let fresh = self.fresh_write(group, name).map(|place| &self.fresh_shared[place].value);
                let settled = || groups.get(group.map_or("", |group| group))?.variables.get(name);
                fresh.or_else(settled).unwrap_or(&self.species.first_shared[index])
            }
        }
    }

    pub(crate) fn write(&mut self, variable: Variable, value: Value) {
        match variable {
            Variable::Own(index) => self.mind.variables[index] = value,
            Variable::Shared(index) => {
                let (group, name) = (self.world.society.groups.name_of(self.id), &self.species.shared[index]);
                match self.fresh_write(group, name) {
                    Some(place) => self.fresh_shared[place].value = value,
                    None => self.fresh_shared.push(SharedWrite {
                        group: group.cloned(),
                        name: name.clone(),
                        value,
                    }),
                }
            }
        }
    }

    /// Sends a living NPC a message, later in the tick. That calls its handler and sets its signal of that name,
    /// if it has either. The handler gets the fields of `arguments`, which is a record or nothing, and `from`.
    pub fn notify(&mut self, target: Id, message: &str, arguments: Value) -> Result<()> {
        self.send_message(Some(target), message, arguments)
    }

    /// As `notify`, to the rest of its group. Returns whether it has a group to tell.
    pub fn notify_group(&mut self, message: &str, arguments: Value) -> Result<bool> {
        self.send_message(None, message, arguments)?;
        Ok(self.will_have_group())
    }

    /// Whether it is in a group, counting one that it has joined or left in this think.
    pub(crate) fn will_have_group(&self) -> bool {
        let mut own = self.intents.iter().rev().take_while(|(id, _)| *id == self.id);
        let latest = own.find_map(|(_, intent)| match intent {
            Intent::Social(SocialIntent::Join(name)) => Some(!name.is_empty()),
            _ => None,
        });
        latest.unwrap_or(self.group().is_some())
    }

    fn send_message(&mut self, target: Option<Id>, message: &str, arguments: Value) -> Result<()> {
        let message = self.world.catalog.glossary.message(message)?;
        self.intend(SocialIntent::Notify(
            target,
            message,
            Box::new(arguments.into_arguments("a message's arguments")?),
        ));
        Ok(())
    }
}
