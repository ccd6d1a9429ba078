//! Entities and their connections, made in code.

use super::builder::{LevelBuilder, block_entity};
use super::data::{Connection, EntityData, LevelData, Role};
use super::entities::devices::{Device, Effect, Logic, TriggerData};
use crate::error::{Result, did_you_mean};

/// A block that fires `OnStartTouch`, `OnTrigger` and `OnEndTouch` for the players in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    corners: [[f32; 3]; 2],
    data: TriggerData,
    starts_disabled: bool,
}

impl Trigger {
    fn new(corners: [[f32; 3]; 2], wait: Option<f32>) -> Self {
        let data = TriggerData {
            players: true,
            npcs: false,
            only_allies: false,
            facing: None,
            filter: None,
            effect: Effect::Fire { wait },
        };
        Self { corners, data, starts_disabled: false }
    }

    /// Between two opposite corners. It fires once, and is then removed.
    pub fn once(corner: [f32; 3], opposite: [f32; 3]) -> Self {
        Self::new([corner, opposite], None)
    }

    /// Between two opposite corners. It fires every so many seconds while someone is in it.
    pub fn every(seconds: f32, corner: [f32; 3], opposite: [f32; 3]) -> Self {
        Self::new([corner, opposite], Some(seconds))
    }

    /// Whether players set it off, as they do by default.
    #[must_use]
    pub fn players(mut self, players: bool) -> Self {
        self.data.players = players;
        self
    }

    /// Whether NPCs, and actors who are not players, set it off.
    #[must_use]
    pub fn npcs(mut self, npcs: bool) -> Self {
        self.data.npcs = npcs;
        self
    }

    /// Off until it is sent `Enable`.
    #[must_use]
    pub fn disabled(self) -> Self {
        Self { starts_disabled: true, ..self }
    }
}

/// A connection from an output to an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Wire(pub(crate) Connection);

impl Wire {
    /// Each time that `output` fires, it sends `input` to whatever `target` then matches.
    pub fn new(output: &str, target: &str, input: &str) -> Self {
        Self(Connection::new(output, target, input))
    }

    /// Sent with the input, in place of the output's own value.
    #[must_use]
    pub fn parameter(self, parameter: &str) -> Self {
        Self(Connection { parameter: parameter.to_owned(), ..self.0 })
    }

    /// The seconds until it is delivered.
    #[must_use]
    pub fn delay(self, seconds: f32) -> Self {
        Self(Connection { delay: seconds, ..self.0 })
    }

    /// It works only this many times.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self(Connection { times: Some(count), ..self.0 })
    }
}

impl LevelBuilder {
    /// A trigger.
    #[must_use]
    pub fn trigger(self, name: &str, trigger: Trigger) -> Self {
        let Trigger { corners: [corner, opposite], data, starts_disabled } = trigger;
        let class =
            if data.effect == (Effect::Fire { wait: None }) { "trigger_once" } else { "trigger_multiple" };
        let logic = Logic { device: Device::Trigger(data), starts_disabled, ..Logic::default() };
        self.place(EntityData { logic, ..block_entity(class, name, corner, opposite, Role::Other) })
    }

    /// Fires `OnTrigger` each time that it is sent `Trigger`, unless it has been sent `Disable`.
    #[must_use]
    pub fn relay(self, name: &str) -> Self {
        let logic = Logic { device: Device::Relay { once: false, overlaps: true }, ..Logic::default() };
        self.place(EntityData { logic, ..EntityData::new("logic_relay", name, [0.0; 3], Role::Other) })
    }

    /// An entity of the host's own, whatever its class. Its inputs come out as events, and the host fires its outputs.
    #[must_use]
    pub fn entity(self, class: &str, name: &str, position: [f32; 3], keys: &[(&str, &str)]) -> Self {
        let keys = keys.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
        self.place(EntityData { keys, ..EntityData::new(class, name, position, Role::Other) })
    }

    /// Connects an output of every entity with this name. One output's wires fire last first.
    #[must_use]
    pub fn connect(mut self, name: &str, wire: Wire) -> Self {
        self.connections.push((name.to_owned(), wire.0));
        self
    }

    pub(super) fn connected(self) -> Result<LevelData> {
        let Self { mut data, connections } = self;
        for (name, connection) in connections {
            let is_source = |entity: &EntityData| !name.is_empty() && entity.name.eq_ignore_ascii_case(&name);
            if !data.entities.iter().any(is_source) {
                return Err(did_you_mean(
                    "entity called",
                    &name,
                    data.entities.iter().map(|entity| &*entity.name),
                ));
            }
            for entity in data.entities.iter_mut().filter(|entity| is_source(entity)) {
                entity.connections.push(connection.clone());
            }
        }
        Ok(data)
    }
}
