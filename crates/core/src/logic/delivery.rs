//! Emptying the queue, and telling of the inputs that go astray.

use super::Entities;
use super::circuit::Handle;
use super::dispatch::Input;
use super::outputs::shared;
use super::queue::{Address, Message, Queued};
use super::targets::Targets;
use crate::error::{Error, ErrorKind, Result, did_you_mean};
use crate::event::EventKind;
use crate::hash::hash_of;
use crate::level::{COMMON_INPUTS, COMMON_OUTPUTS, Device, DoorLogic, DoorManners, original};

/// After this many inputs in a tick have gone round a loop, the rest of those are dropped.
const MOST_LOOPED: usize = 4096;
/// And after this many of any sort, all that are due.
const MOST_DELIVERED: usize = 200_000;
const MOST_REPORTED: usize = 1000;

/// What a door that the host added acts as.
static HOST_DOOR: Device = Device::Door(DoorLogic {
    toggles: true,
    starts_open: false,
    rests_shut: false,
    returns_after: None,
    obeys_lock: false,
    partners: Vec::new(),
    manners: DoorManners {
        keeps_activator: false,
        needs_rest: false,
        player_cannot_open: false,
        player_cannot_shut: false,
        is_locked_by_master: false,
    },
});

impl Entities<'_> {
    pub(crate) fn empty_queue(&mut self) {
        let (mut looped, mut delivered) = (0, 0);
        while let Some(Queued { message, due, trail, .. }) =
            self.directors.circuit_mut().queue.pop_due(self.npcs.clock.tick)
        {
            let trail = trail.unwrap_or_default();
            looped += usize::from(trail.looped_at.is_some());
            delivered += 1;
            let stopped = match trail.looped_at {
                Some(_) if looped > MOST_LOOPED => {
                    Some("its outputs come back to it with no delay, so the loop was cut")
                }
                _ if delivered > MOST_DELIVERED => {
                    Some("it set off too many inputs at once, so the rest were dropped")
                }
                _ => None,
            };
            if let Some(cause) = stopped {
                let culprit = trail.looped_at.or(message.caller);
                self.report_once(culprit, None, cause, |_| Error::new(ErrorKind::Limit, cause));
                continue;
            }
            self.circuit_mut().cause = Some((due, trail));
            self.deliver(&message);
            self.hear_news();
        }
        self.circuit_mut().cause = None;
    }

    fn deliver(&mut self, message: &Message) {
        let Message { activator, caller, line, input, .. } = message;
        let targets = match &message.to {
            Address::Direct(handle) => smallvec::smallvec![*handle],
            Address::Target(target) => self.resolve(target, *activator, *caller),
        };
        // It is no mistake to send to something that has gone, or has yet to come.
        if let Address::Target(target) = &message.to
            && targets.is_empty()
            && !self.could_resolve(target)
        {
            self.report_once(*caller, *line, target, |world| world.no_such_target(target));
        }
        for target in targets {
            if self.is_there(target)
                && let Err(error) = self.hand_input(target, message)
            {
                let topic = format!("{} {input}", self.class_of(target));
                let error = Error::new(error.kind(), format!("{}: {error}", self.describe(target)));
                self.report_once(*caller, *line, &topic, |_| error);
            }
        }
    }

    pub(super) fn device_of(&self, handle: Handle) -> &Device {
        match handle {
            Handle::Entity(entity) => self.catalog.wiring.device(entity),
            Handle::Being(_) => &Device::Npc,
            Handle::Fixture(_) => &HOST_DOOR,
        }
    }

    fn hand_input(&mut self, to: Handle, message: &Message) -> Result<()> {
        let device = self.device_of(to);
        let Some(name) = device.spelling(&message.input) else {
            // In the engines anything can be used, often to no effect.
            if !device.accepts(&message.input) && !message.input.eq_ignore_ascii_case("Use") {
                return Err(no_such_input(device, &message.input));
            }
            let is_taken = to
                .being()
                .is_some_and(|id| self.offer_to_kind(id, message) || self.switch_npc(id, &message.input));
            if !is_taken {
                self.pass_to_host(to, &message.input, &message.parameter, message.activator);
            }
            return Ok(());
        };
        let input = Input {
            name,
            parameter: &message.parameter,
            activator: message.activator,
            caller: message.caller,
        };
        match (name, to) {
            ("Kill" | "KillHierarchy", _) => self.kill_with_children(to, input),
            ("AddOutput", _) => {
                if !self.add_output(to, input.parameter)? {
                    self.pass_on(to, input);
                }
            }
            _ if name.starts_with("FireUser") => {
                let output = COMMON_OUTPUTS.iter().find(|output| output.ends_with(&name["Fire".len()..]));
                if let Some(output) = output {
                    self.output_with(to, output, "", input.activator);
                }
            }
            (_, Handle::Entity(entity)) => self.receive(entity, input)?,
            (_, Handle::Being(id)) => self.work_being(id, input)?,
            (_, Handle::Fixture(gate)) => self.work_host_door(gate, input),
        }
        Ok(())
    }

    pub(crate) fn pass_on(&mut self, to: Handle, input: Input<'_>) {
        self.pass_to_host(to, input.name, input.parameter, input.activator);
    }

    pub(super) fn pass_to_host(
        &mut self,
        to: Handle,
        input: &str,
        parameter: &str,
        activator: Option<Handle>,
    ) {
        let event = EventKind::Input {
            class: self.class_of(to),
            input: self.device_of(to).host_spelling(input).unwrap_or(input).into(),
            parameter: shared(parameter),
            activator: activator.and_then(Handle::being),
        };
        self.announce(to, event);
    }

    /// Tells of a fault with the entity that is to blame and its line, unless it has told of this `topic` for that one.
    pub(crate) fn report_once(
        &mut self,
        blamed: Option<Handle>,
        line: Option<u32>,
        topic: &str,
        fault: impl FnOnce(&Self) -> Error,
    ) {
        let entity = blamed.and_then(|blamed| self.entity_of(blamed));
        let reported = &mut self.circuit_mut().reported;
        if reported.len() >= MOST_REPORTED || !reported.insert(hash_of(&(entity.map(original), topic)) as u64)
        {
            return;
        }
        let mut error = fault(self);
        if let Some(blamed) = blamed {
            error = Error::new(error.kind(), format!("{}: {error}", self.describe(blamed)));
        }
        if let Some(entity) = entity {
            let data = self.catalog.wiring.entity(entity);
            if let Some(file) = data.file.as_deref().or(self.catalog.level.file()) {
                error = error.in_file(file);
            }
            if let Some(line) = line.or(data.line) {
                error = error.at_line(line);
            }
        }
        match blamed {
            Some(blamed) => self.announce(blamed, EventKind::Fault { error }),
            None => self.live().record(None, None, EventKind::Fault { error }),
        }
    }

    fn describe(&self, handle: Handle) -> String {
        match (self.entity_of(handle), self.name_of(handle)) {
            (Some(entity), _) => self.catalog.level.describe(self.catalog.wiring.entity(entity)),
            (None, Some(name)) => format!("{} `{name}`", self.class_of(handle)),
            (None, None) => self.class_of(handle).to_string(),
        }
    }
}

pub(crate) fn no_such_input(device: &Device, input: &str) -> Error {
    did_you_mean("input", input, device.inputs().iter().chain(COMMON_INPUTS).copied())
}
