//! Buttons, breakables, props, noises, and the walls and links that are switched on and off.

use denizen_nav::collision::Probe;
use denizen_nav::space::Mechanism;
use glam::Vec3;

use super::Entities;
use super::circuit::{Handle, Memory, News};
use super::dispatch::Input;
use super::places::Places;
use super::queue::{Address, Message};
use super::targets::Targets;
use crate::error::Result;
use crate::level::{Device, Motion};
use crate::population::PopulationView;
use crate::senses::{Stimulus, StimulusKind};
use crate::value::{Id, position};

/// A shot that ends within this many metres of a breakable has hit it.
const GRAZE: f32 = 0.02;
/// In metres.
const LOUDEST: f32 = 1000.0;

impl Entities<'_> {
    /// One that has no fixture is the host's to switch.
    pub(super) fn work_switch(&mut self, entity: u32, input: Input<'_>) {
        let was_on = match self.mechanism(entity) {
            Some(&mut (Mechanism::Wall(is_on) | Mechanism::Switch(is_on))) => is_on,
            _ => return self.pass_on(Handle::Entity(entity), input),
        };
        self.switch_fixture(entity, input.switches(was_on));
    }

    pub(super) fn work_prop(&mut self, entity: u32, input: Input<'_>) {
        self.pass_on(Handle::Entity(entity), input);
        match input.name {
            "EnableCollision" => self.switch_fixture(entity, true),
            "DisableCollision" => self.switch_fixture(entity, false),
            _ => self.set_breakable_health(entity, 0.0, input.activator),
        }
    }

    pub(super) fn make_noise(
        &mut self,
        entity: u32,
        kind: StimulusKind,
        [radius, seconds]: [f32; 2],
        proxy: Option<&str>,
        input: Input<'_>,
    ) -> Result<()> {
        let unit = self.catalog.level.frame().metres_per_unit();
        let radius = if input.name == "InsertSound" { input.number()? * unit } else { radius };
        let proxy =
            proxy.map(|name| self.resolve(&self.as_meant_by(entity, name), input.activator, input.caller));
        let source = proxy.and_then(|found| found.first().copied()).unwrap_or(Handle::Entity(entity));
        let (at, _) = self.place_of(source).unwrap_or_default();
        self.live().emit(Stimulus::new(kind, at.into(), radius.clamp(0.0, LOUDEST)).lasting(seconds))
    }

    /// Whether a touch would press it.
    pub(super) fn is_pressable(&self, button: u32) -> bool {
        let instance = self.instance(button);
        instance.is_enabled && matches!(instance.memory, Memory::Flag(false)) && self.is_allowed(button)
    }

    pub(super) fn work_button(&mut self, entity: u32, wait: Option<f32>, toggles: bool, input: Input<'_>) {
        let is_in = matches!(self.memory(entity), Memory::Flag(true));
        match input.name {
            "Lock" | "Unlock" => self.instance_mut(entity).is_enabled = input.name == "Unlock",
            _ if !self.instance(entity).is_enabled || !self.is_allowed(entity) => {
                if input.name == "Use" {
                    self.output(entity, "OnUseLocked", input.activator);
                }
            }
            "PressOut" | "Press" | "Use" if is_in && (toggles || input.name == "PressOut") => {
                self.output(entity, "OnPressed", input.activator);
                self.release_button(entity, input.activator);
            }
            _ if is_in || input.name == "PressOut" => {}
            _ => {
                *self.memory(entity) = Memory::Flag(true);
                self.output(entity, "OnPressed", input.activator);
                self.output(entity, "OnIn", input.activator);
                if let Some(wait) = wait.filter(|_| !toggles) {
                    self.set_alarm(entity, wait);
                }
            }
        }
    }

    pub(super) fn release_button(&mut self, entity: u32, activator: Option<Handle>) {
        self.clear_alarm(entity);
        *self.memory(entity) = Memory::Flag(false);
        self.output(entity, "OnOut", activator);
    }

    pub(super) fn work_breakable(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let Memory::Health(health) = *self.memory(entity) else { return Ok(()) };
        let health = match input.name {
            "SetHealth" => input.number()?,
            "AddHealth" => (health + input.number()?).min(f32::MAX),
            "RemoveHealth" => (health - input.number()?).min(f32::MAX),
            _ => 0.0,
        };
        self.set_breakable_health(entity, health, input.activator);
        Ok(())
    }

    fn set_breakable_health(&mut self, entity: u32, health: f32, by: Option<Handle>) {
        *self.memory(entity) = Memory::Health(health);
        if health <= 0.0 {
            self.output(entity, "OnBreak", by);
            self.remove_entity(entity);
            if let &Device::Breakable { blast: Some([radius, damage]), .. } =
                self.catalog.wiring.device(entity)
            {
                let (centre, _) = self.place_of(Handle::Entity(entity)).unwrap_or_default();
                let by = by.and_then(Handle::being).filter(|&by| self.npcs.roster.get(by).is_some());
                _ = self.live().blast(centre.into(), radius, damage, by);
            }
        } else if let &Device::Breakable { health: full, .. } = self.catalog.wiring.device(entity) {
            self.output_number(entity, "OnHealthChanged", (health / full.unwrap_or(1.0)).min(1.0), by);
        }
    }

    pub(super) fn damage_entity(&mut self, entity: u32, amount: f32, by: Option<Handle>) {
        match self.instance(entity).memory {
            _ if !self.instance(entity).is_present => {}
            Memory::Health(health) => self.set_breakable_health(entity, health - amount, by),
            _ => {
                let message = Message::bare(Address::Direct(Handle::Entity(entity)), "Use");
                self.enqueue(Message { activator: by, caller: Some(Handle::Entity(entity)), ..message }, 0.0);
            }
        }
    }

    pub(super) fn note_shot(&mut self, by: Id, weapon: &str, end: Vec3) {
        if self.catalog.wiring.breakables.is_empty() {
            return;
        }
        let weapons = self.frozen().species_of(by).map_or(&[][..], |species| &species.arsenal.weapons);
        if let Some(armed) = weapons.iter().find(|armed| *armed.name == *weapon) {
            self.harm_breakables(end, 0.0, armed.weapon.damage[self.npcs.difficulty as usize], Some(by));
        }
    }

    /// Damages the breakables at a point, or those in the open within a radius of it, less with distance.
    pub(crate) fn harm_breakables(&mut self, point: Vec3, radius: f32, damage: f32, by: Option<Id>) {
        let catalog = self.catalog;
        for &(entity, ref volume) in &catalog.wiring.breakables {
            let least_damage = match *catalog.wiring.device(entity) {
                Device::Breakable { health: None, .. } => continue,
                Device::Breakable { least_damage, .. } => least_damage,
                _ => 0.0,
            };
            self.each_copy(entity, |logic, entity| {
                let motion = logic.motion_of(entity);
                let nearest = motion.apply(volume.bounds.closest(motion.undo(point)));
                let distance = nearest.distance(point);
                let amount =
                    if distance <= GRAZE { damage } else { damage * (1.0 - distance / radius.max(GRAZE)) };
                let is_in_open = || {
                    logic.npcs.space.is_clear_between(point, nearest.move_towards(point, GRAZE), Probe::Body)
                };
                if amount > 0.0
                    && amount >= least_damage
                    && logic.instance(entity).is_present
                    && (distance <= GRAZE || is_in_open())
                {
                    logic.circuit_mut().news.push_back(News::Harmed { entity, amount, by });
                }
            });
        }
    }

    pub(super) fn work_teleport(&mut self, entity: u32, target: &str, sends_home: bool, input: Input<'_>) {
        let Some(own) = self.place_of(Handle::Entity(entity)) else { return };
        for handle in self.resolve(&self.as_meant_by(entity, target), input.activator, input.caller) {
            let home =
                self.entity_of(handle).map(|drawn| self.catalog.wiring.entity(drawn)).filter(|_| sends_home);
            let (at, yaw) = home.map_or(own, |home| (home.position.into(), home.yaw));
            match handle {
                Handle::Being(id) => self.live().put(id, at, yaw),
                Handle::Entity(moved) if position("the place", at.into()).is_ok() => {
                    let data = self.catalog.wiring.entity(moved);
                    self.instance_mut(moved).moved =
                        Motion::between(data.position.into(), at, yaw - data.yaw);
                    self.carry_solid(moved, true);
                }
                _ => {}
            }
            // The host moves its own actors and entities, so it has to follow.
            if handle.being().is_none_or(|id| self.npc(id).is_err()) {
                let destination = self.name_of(Handle::Entity(entity)).unwrap_or_default();
                self.pass_to_host(handle, "Teleport", &destination, input.activator);
            }
        }
    }
}
