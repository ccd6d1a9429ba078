//! Firing outputs, which puts their connections' inputs in the queue.

use std::sync::Arc;

use super::Entities;
use super::circuit::{Handle, News, Outlets};
use super::queue::{Address, Message, Queued, Trail};
use super::targets::Targets;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::level::{Connection, Lead};
use crate::population::PopulationView;
use crate::value::Id;

const MOST_QUEUED: usize = 100_000;
/// For each entity.
const MOST_ADDED: usize = 1024;

pub(crate) fn shared(text: &str) -> Arc<str> {
    // The empty one is static.
    if text.is_empty() { Arc::default() } else { text.into() }
}

impl Entities<'_> {
    /// Fires an entity's output that has no value.
    pub(crate) fn output(&mut self, entity: u32, output: &str, activator: Option<Handle>) {
        self.output_with(Handle::Entity(entity), output, "", activator);
    }

    /// Fires an output in the logic's phase, for when its event must not come before the one being told.
    pub(crate) fn post_output(&mut self, from: Handle, output: &str, activator: Option<Id>) {
        let output = self.catalog.wiring.output(output);
        self.circuit_mut().news.push_back(News::Output { from, output, activator });
    }

    pub(super) fn output_with(&mut self, from: Handle, output: &str, value: &str, activator: Option<Handle>) {
        let (catalog, value) = (self.catalog, shared(value));
        let event = EventKind::Output {
            class: self.class_of(from),
            output: catalog.wiring.output(output),
            value: value.clone(),
            activator: activator.and_then(Handle::being),
        };
        self.announce(from, event);
        let own = self.entity_of(from).map_or(&[][..], |entity| &catalog.wiring.part(entity).leads);
        let batch = match from {
            Handle::Being(id) => self.circuit().members.get(&id).map_or(0, |member| member.batch),
            Handle::Entity(entity) => self.instance(entity).copy.batch,
            Handle::Fixture(_) => 0,
        };
        for index in (0..self.leads(from).count()).rev() {
            let Some(Outlets { added, fired, redirect }) = self.outlets_mut(from) else { return };
            let lead = own.get(index).unwrap_or_else(|| &added[index - own.len()]);
            if !lead.output.eq_ignore_ascii_case(output) {
                continue;
            }
            if let Some(times) = lead.times {
                fired.resize(fired.len().max(index + 1), 0);
                if fired[index] >= times {
                    continue;
                }
                fired[index] += 1;
            }
            let redirected =
                redirect.as_ref().filter(|[old, _]| *old == lead.target && &*lead.input == "Use");
            let mut message = Message {
                to: Address::Target(redirected.map_or(&lead.target, |[_, new]| new).clone()),
                input: lead.input.clone(),
                parameter: if lead.parameter.is_empty() { &value } else { &lead.parameter }.clone(),
                activator,
                caller: Some(from),
                line: lead.line,
            };
            let delay = lead.delay;
            if let (Address::Target(target), Some(entity), 1..) =
                (&mut message.to, self.entity_of(from), batch)
            {
                *target = self.in_batch(entity, batch, target).into();
            }
            self.enqueue(message, delay);
        }
    }

    pub(crate) fn enqueue(&mut self, message: Message, delay: f32) {
        if self.circuit().queue.len() >= MOST_QUEUED {
            let cause = format!("{MOST_QUEUED} inputs are waiting, so more were dropped");
            return self.report_once(message.caller, None, "full", |_| Error::new(ErrorKind::Limit, cause));
        }
        let queued = if delay > 0.0 {
            let (tick, due) = self.later(delay);
            Queued { message, tick, due, trail: None }
        } else {
            let trail = self.circuit().cause.map_or(Trail::default(), |cause| cause.1);
            let trail = message.caller.map_or(trail, |caller| trail.through(caller));
            Queued { message, tick: self.tick(), due: self.now(), trail: Some(trail) }
        };
        self.circuit_mut().queue.push(queued);
    }

    pub(super) fn leads(&self, of: Handle) -> impl Iterator<Item = &Lead> {
        let own = self.entity_of(of).map_or(&[][..], |entity| &self.catalog.wiring.part(entity).leads);
        let added = match of {
            Handle::Entity(entity) => &self.instance(entity).outlets.added[..],
            Handle::Being(id) => {
                self.circuit().members.get(&id).map_or(&[][..], |member| &member.outlets.added)
            }
            Handle::Fixture(_) => &[],
        };
        own.iter().chain(added)
    }

    pub(super) fn is_connected(&self, from: Handle, output: &str) -> bool {
        self.leads(from).any(|lead| lead.output.eq_ignore_ascii_case(output))
    }

    pub(super) fn outlets_mut(&mut self, of: Handle) -> Option<&mut Outlets> {
        match of {
            Handle::Entity(entity) => Some(&mut self.instance_mut(entity).outlets),
            Handle::Being(id) => self.circuit_mut().members.get_mut(&id).map(|member| &mut member.outlets),
            Handle::Fixture(_) => None,
        }
    }

    /// Takes `OUTPUT TARGET:INPUT:PARAMETER:DELAY:TIMES`. Says whether the text was of that sort, and no key's.
    pub(super) fn add_output(&mut self, to: Handle, text: &str) -> Result<bool> {
        let Some((output, fields)) = text.trim().split_once(' ') else { return Ok(false) };
        let Some(separator) = [':', ','].into_iter().find(|&separator| fields.contains(separator)) else {
            return Ok(false);
        };
        let connection = Connection::parse(output, fields, separator)
            .map_err(|error| Error::new(error.kind(), format!("`AddOutput` cannot use `{text}`: {error}")))?;
        if let Some(id) = to.being() {
            self.enrol(id);
        }
        let Some(outlets) = self.outlets_mut(to) else { return Ok(false) };
        if outlets.added.len() >= MOST_ADDED {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("`AddOutput` has already added {MOST_ADDED} connections"),
            ));
        }
        outlets.added.push(Lead::from(&connection));
        if let Some(id) = to.being() {
            self.watch_if_connected(id);
        }
        Ok(true)
    }

    pub(super) fn announce(&mut self, about: Handle, event: EventKind) {
        let name = self.name_of(about);
        self.live().record(about.being(), name, event);
    }
}
