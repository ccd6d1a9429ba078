//! Global states, which tell a level how far its story has got.

use super::Entities;
use super::circuit::{Circuit, Handle};
use super::dispatch::Input;
use super::targets::Targets;
use crate::error::Result;
use crate::level::{GlobalData, GlobalState, folded};

impl Circuit {
    /// One that nothing has set is off.
    pub fn is_global_on(&self, name: &str) -> bool {
        self.globals.get(&*folded(name)).is_some_and(|&(state, _)| state == GlobalState::On)
    }
}

impl Entities<'_> {
    pub fn set_global(&mut self, name: &str, is_on: bool) {
        let global = self.circuit_mut().globals.entry(folded(name).into()).or_default();
        global.0 = if is_on { GlobalState::On } else { GlobalState::Off };
    }

    /// Whether the global state that an entity waits for is on, if it names one.
    pub(super) fn has_its_global(&self, entity: u32) -> bool {
        let name = self.catalog.wiring.entity(entity).logic.global.as_deref();
        name.is_none_or(|name| self.circuit().is_global_on(name))
    }

    pub(super) fn begin_global(&mut self, data: &GlobalData) {
        if let Some(first) = data.starts {
            self.circuit_mut().globals.entry(folded(&data.name).into()).or_insert(first);
        }
    }

    pub(super) fn work_global(&mut self, entity: u32, data: &GlobalData, input: Input<'_>) -> Result<()> {
        // An input for its counter turns on a state that nothing has set.
        let unset = if input.name.ends_with("Counter") { GlobalState::On } else { GlobalState::Off };
        let (state, counter) =
            self.circuit_mut().globals.entry(folded(&data.name).into()).or_insert((unset, 0));
        let reversed = match state {
            GlobalState::Off => GlobalState::On,
            GlobalState::On => GlobalState::Off,
            GlobalState::Dead => GlobalState::Dead,
        };
        match input.name {
            "TurnOn" => *state = GlobalState::On,
            "TurnOff" => *state = GlobalState::Off,
            "Remove" => *state = GlobalState::Dead,
            "Toggle" => *state = reversed,
            "Use" => *state = data.on_use.unwrap_or(reversed),
            "SetCounter" => *counter = input.number()? as i32,
            "AddToCounter" => *counter = counter.saturating_add(input.number()? as i32),
            _ => {
                let count = counter.to_string();
                self.output_with(Handle::Entity(entity), "Counter", &count, input.activator);
            }
        }
        Ok(())
    }
}
