//! Doors' inputs, as work on their fixtures, and their outputs, from how those move.

use denizen_nav::mesh::GateId;
use denizen_nav::space::{Mechanism, Service};

use super::Entities;
use super::circuit::{Handle, Memory};
use super::dispatch::Input;
use super::targets::Targets;
use crate::error::Result;
use crate::fixture::Operation;
use crate::level::{Device, DoorLogic, Role};
use crate::population::PopulationView;

fn operation_of(input: &str) -> Operation {
    match input {
        "Open" | "OpenAwayFrom" => Operation::Open,
        "Close" => Operation::Close,
        "Lock" => Operation::Lock,
        "Unlock" => Operation::Unlock,
        "Jam" => Operation::Jam,
        "Unjam" => Operation::Unjam,
        "Manual" => Operation::Manual,
        "Automatic" => Operation::Automatic,
        "Enable" => Operation::Enable,
        "Disable" => Operation::Disable,
        _ => Operation::Toggle,
    }
}

impl Entities<'_> {
    pub(super) fn work_host_door(&mut self, gate: u32, input: Input<'_>) {
        self.operate(GateId(gate), operation_of(input.name));
    }

    pub(super) fn work_door(&mut self, entity: u32, door: &DoorLogic, input: Input<'_>) -> Result<()> {
        let (operation, (is_opening, is_at_rest)) = (operation_of(input.name), self.door_state(entity, door));
        let (manners, activator) = (door.manners, input.activator.and_then(Handle::being));
        let is_use_key =
            input.name == "Use" && input.caller.is_none() && activator.is_some_and(|id| self.is_player(id));
        let is_waiting = input.name == "Use" && !door.toggles && is_opening != door.rests_open();
        if (matches!(input.name, "Use" | "Toggle") && manners.needs_rest && (!is_at_rest || is_waiting))
            || (is_use_key
                && if is_opening { manners.player_cannot_shut } else { manners.player_cannot_open })
        {
            return Ok(());
        }
        if let Memory::Door { worked_by, .. } = self.memory(entity) {
            *worked_by = activator.filter(|_| manners.keeps_activator);
        }
        let opens = match operation {
            _ if input.name == "SetToggleState" => input.number()? == 0.0,
            _ if input.name == "SetPosition" => {
                // It goes to the nearer end here, and the host may show it part of the way.
                self.pass_on(Handle::Entity(entity), input);
                input.number()? >= 0.5
            }
            _ if input.name == "Use" && !self.is_allowed(entity) => return Ok(()),
            _ if input.name == "Use" && !door.toggles => !door.rests_open(),
            Operation::Toggle => !is_opening,
            Operation::Open | Operation::Close => operation == Operation::Open,
            _ => {
                if let Operation::Lock | Operation::Unlock = operation {
                    self.instance_mut(entity).is_enabled = operation == Operation::Unlock;
                }
                self.work_fixture(entity, operation);
                return Ok(());
            }
        };
        if opens && door.obeys_lock && !self.instance(entity).is_enabled {
            if input.name == "Use" {
                self.output(entity, "OnLockedUse", input.activator);
            }
            return Ok(());
        }
        self.move_door(entity, opens);
        let wiring = &self.catalog.wiring;
        // A leaf of the same name is sent the same input, and must not be worked twice.
        let is_namesake = |leaf: u32| {
            wiring.part(leaf).name.is_some()
                && wiring.entity(leaf).name.eq_ignore_ascii_case(&wiring.entity(entity).name)
        };
        for &leaf in door.partners.iter().filter(|&&leaf| !is_namesake(leaf)) {
            self.move_door(wiring.beside(entity, leaf), opens);
        }
        Ok(())
    }

    pub(super) fn move_door(&mut self, entity: u32, opens: bool) {
        let catalog = self.catalog;
        let Device::Door(logic) = catalog.wiring.device(entity) else { return };
        if !self.instance(entity).is_present {
            return;
        }
        self.clear_alarm(entity);
        match self.mechanism(entity) {
            Some(Mechanism::Door(door)) => door.set_open(opens),
            Some(Mechanism::Platform(platform)) => platform.send(u16::from(opens != logic.starts_open)),
            // With no fixture it is only a signal, and moves in no time.
            _ => return self.note_door(entity, logic, (opens, true)),
        }
        // It may be sent where it already is, and must still come back.
        if let Memory::Door { is_opening, has_arrived: true, .. } = *self.memory(entity)
            && is_opening == opens
        {
            self.rest_door(entity, logic, opens);
        }
    }

    /// Whether it is open or opening, and whether it has got there.
    fn door_state(&self, entity: u32, door: &DoorLogic) -> (bool, bool) {
        let gate = self.gate_of(entity);
        match (gate.and_then(|gate| self.npcs.space.mechanism(gate)), &self.instance(entity).memory) {
            (Some(Mechanism::Door(leaf)), _) => {
                (leaf.is_opening(), leaf.openness() == f32::from(u8::from(leaf.is_opening())))
            }
            (Some(Mechanism::Platform(slab)), _) => {
                ((slab.stop() == 0) == door.starts_open, slab.resting_at().is_some())
            }
            (_, &Memory::Door { is_opening, .. }) => (is_opening, true),
            _ => (false, true),
        }
    }

    pub(super) fn follow_door(&mut self, entity: u32, door: &DoorLogic) {
        if door.manners.is_locked_by_master {
            let is_locked = !self.is_allowed(entity);
            if matches!(self.mechanism(entity), Some(Mechanism::Door(leaf)) if leaf.is_locked() != is_locked)
            {
                self.work_fixture(entity, if is_locked { Operation::Lock } else { Operation::Unlock });
            }
        }
        self.note_door(entity, door, self.door_state(entity, door));
    }

    fn note_door(&mut self, entity: u32, door: &DoorLogic, (opens, is_there): (bool, bool)) {
        let Memory::Door { is_opening, has_arrived, worked_by } = self.memory(entity) else { return };
        let has_turned = std::mem::replace(is_opening, opens) != opens;
        let was_there = std::mem::replace(has_arrived, is_there) && !has_turned;
        let by = Some(worked_by.map_or(Handle::Entity(entity), Handle::Being));
        if has_turned {
            self.output(entity, if opens { "OnOpen" } else { "OnClose" }, by);
            // One who opens a leaf by walking up to it opens the others too.
            if opens {
                for &partner in &door.partners {
                    let leaf = self.catalog.wiring.beside(entity, partner);
                    if let Some(Mechanism::Door(other)) = self.mechanism(leaf)
                        && !other.is_opening()
                        && !other.is_locked()
                    {
                        self.move_door(leaf, true);
                    }
                }
            }
        }
        if is_there && !was_there {
            self.output(entity, if opens { "OnFullyOpen" } else { "OnFullyClosed" }, by);
            self.rest_door(entity, door, opens);
        }
    }

    fn rest_door(&mut self, entity: u32, door: &DoorLogic, is_open: bool) {
        // Left running, a slab that is no lift would go to and fro for ever.
        if matches!(&self.catalog.wiring.entity(entity).role, Role::Platform(slab) if slab.service != Service::OnCall)
        {
            self.work_fixture(entity, Operation::Disable);
        }
        if let Some(seconds) = door.returns_after.filter(|_| is_open != door.rests_open()) {
            self.set_alarm(entity, seconds);
        }
    }
}
