//! Groups, messages and meetings, as the commit and the host change them.

use std::sync::Arc;

use denizen_nav::collision::Probe;

use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::error::{Result, did_you_mean};
use crate::social::SharedWrite;
use crate::value::{Arguments, Id, Value};

impl Live<'_> {
    pub fn set_group(&mut self, id: Id, name: &str) -> Result<()> {
        self.npc(id)?;
        self.state.society.set_group(id, name);
        Ok(())
    }

    pub fn set_shared(&mut self, group: &str, name: &str, value: Value) -> Result<()> {
        self.catalog.glossary.first_shared(name)?;
        let groups = &self.state.society.groups;
        if !group.is_empty() && groups.get(group).is_none() {
            return Err(did_you_mean("group", group, groups.names()));
        }
        let group = (!group.is_empty()).then(|| group.into());
        self.state.society.write_shared([SharedWrite {
            group,
            name: name.into(),
            value: value.checked(name)?,
        }]);
        Ok(())
    }

    pub fn notify(&mut self, id: Id, message: &str, arguments: Value) -> Result<()> {
        let species = self.npc(id)?.species;
        if species.own_handler(message).is_none()
            && !species.conditions.own.iter().any(|known| **known == *message)
        {
            let known = species.handler_names.iter().chain(&species.conditions.own).map(|name| &**name);
            return Err(did_you_mean("handler or signal", message, known));
        }
        self.deliver(id, message, &arguments.into_arguments("a message's arguments")?);
        Ok(())
    }

    /// With no target it goes to the rest of the sender's group.
    pub(super) fn send_message(
        &mut self,
        from: Id,
        target: Option<Id>,
        message: &str,
        mut arguments: Arguments,
    ) {
        if arguments.iter().all(|(name, _)| **name != *"from") {
            arguments.push(("from".into(), from.into()));
        }
        let mates = || self.state.society.groups.mates_of(from).collect();
        for id in target.map_or_else(mates, |target| vec![target]) {
            self.deliver(id, message, &arguments);
        }
    }

    pub(super) fn deliver(&mut self, id: Id, message: &str, arguments: &Arguments) {
        self.forward_if_proxy(id, || RemoteAction::Notify(id, message.into(), arguments.clone()));
        let Some(species) = self.frozen().living(id).and(self.frozen().species_of(id)) else { return };
        let is_signal = species.conditions.own.iter().any(|known| **known == *message);
        let signal = if is_signal { species.bit(message).ok() } else { None };
        let handler = species.own_handler(message);
        if let Some(bit) = signal {
            self.latch(id, bit);
        }
        if let Some(handler) = handler {
            self.call_handler(id, handler, arguments);
        }
    }

    /// Its living squad mates and group mates, if any kind would care.
    pub(super) fn mates_of(&self, id: Id) -> Vec<Id> {
        if !self.catalog.glossary.has_message("mate_died") {
            return Vec::new();
        }
        let society = &self.state.society;
        let squad = self.state.roster.beings()[id.slot()].squad.and_then(|squad| society.squads.get(&squad));
        let mates = squad
            .into_iter()
            .flat_map(|squad| squad.members.iter().copied())
            .chain(society.groups.mates_of(id));
        let mut mates: Vec<Id> = mates.filter(|&mate| self.frozen().living(mate).is_some()).collect();
        mates.sort_unstable();
        mates.dedup();
        mates
    }

    /// Pairs it with the nearest in sight who wants the same, or else has it wait for one.
    pub(super) fn seek_partner(&mut self, id: Id, topic: Arc<str>, radius: f32) {
        if self.state.society.meetings.partner_of(id).is_some() {
            return;
        }
        self.state.crowd.index_bodies();
        let (world, mut seekers) = (self.frozen(), Vec::new());
        let me = world.at_slot(id.slot());
        world.crowd.bodies_along([me.agent.position(); 2], radius, |slot| {
            let other = world.at_slot(slot);
            if other.id() != id
                && other.phases() & me.phases() != 0
                && world.society.meetings.sought_by(other.id()) == Some(&topic)
            {
                seekers.push((other.agent.position().distance(me.agent.position()).to_bits(), other.id()));
            }
        });
        seekers.sort_unstable();
        let is_in_sight = |other: &Id| {
            world.space.is_clear(me.eyes().into(), world.at_slot(other.slot()).eyes().into(), Probe::Sight)
        };
        match seekers.into_iter().map(|(_, other)| other).find(is_in_sight) {
            Some(other) => self.state.society.pair(id, other),
            None => self.state.society.seek_partner(id, topic),
        }
    }
}
