//! Hands each input and start to its entity's device.

use super::circuit::{Handle, Instance, Memory, News};
use super::places::Places;
use super::relays::AUTO_DELAY;
use super::targets::Targets;
use super::{Direction, Entities};
use crate::error::{Error, Result};
use crate::level::{Device, UseRule, original};
use crate::value::{Id, invalid};

/// An input that has reached its entity.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// As the device's table spells it.
    pub name: &'static str,
    pub parameter: &'a str,
    pub activator: Option<Handle>,
    /// `None` for the host.
    pub caller: Option<Handle>,
}

impl Input<'_> {
    /// An empty parameter is zero.
    pub(super) fn number(&self) -> Result<f32> {
        match self.parameter.trim() {
            "" => Ok(0.0),
            text => text
                .parse()
                .ok()
                .filter(|number: &f32| number.is_finite())
                .ok_or_else(|| self.needs("a number")),
        }
    }

    pub(super) fn needs(&self, what: &str) -> Error {
        invalid(format!("`{}` needs {what}, not `{}`", self.name, self.parameter))
    }

    /// What a switch becomes: `Use` goes by its parameter, and reverses it if that is neither `on` nor `off`.
    pub(super) fn switches(&self, is_on: bool) -> bool {
        match self.name {
            "Enable" => true,
            "Disable" | "DisableAndEndTouch" => false,
            "Use" if self.parameter.eq_ignore_ascii_case("on") => true,
            "Use" if self.parameter.eq_ignore_ascii_case("off") => false,
            _ => !is_on,
        }
    }
}

impl Entities<'_> {
    pub(crate) fn run(&mut self) {
        self.hear_news();
        self.follow_movers();
        self.carry_solids();
        self.sense_touches();
        self.read_senses();
        self.ring_alarms();
        self.empty_queue();
    }

    /// An NPC has reached the stop of its route that the level's entity of this index marks.
    pub(crate) fn pass_corner(&mut self, id: Id, corner: u32) {
        if self.instance(corner).is_present {
            self.post_output(Handle::Entity(corner), "OnPass", Some(id));
        }
    }

    pub(super) fn hear_news(&mut self) {
        while let Some(news) = self.circuit_mut().news.pop_front() {
            match news {
                News::Output { from, output, activator } => {
                    self.output_with(from, &output, "", activator.map(Handle::Being))
                }
                News::Arrived(id) => self.relate_newcomer(id),
                News::Died(id) => self.free_slot(id),
                News::Left(id) => {
                    self.free_slot(id);
                    self.remove_member(id);
                }
                News::Harmed { entity, amount, by } => {
                    self.damage_entity(entity, amount, by.map(Handle::Being))
                }
            }
        }
    }

    /// Hands one of its own inputs to an entity's device.
    pub(super) fn receive(&mut self, entity: u32, mut input: Input<'_>) -> Result<()> {
        let catalog = self.catalog;
        match catalog.wiring.entity(entity).logic.on_use {
            _ if input.name != "Use" => {}
            UseRule::Usual | UseRule::Alerts | UseRule::Wakes | UseRule::Switches => {}
            UseRule::Toggles => input.parameter = "",
            UseRule::StartsOnce if std::mem::take(&mut self.instance_mut(entity).is_enabled) => {
                input.parameter = "on"
            }
            UseRule::StartsOnce | UseRule::Ignored => return Ok(()),
        }
        match catalog.wiring.device(entity) {
            Device::Unsimulated | Device::Npc | Device::Auto { .. } => {}
            Device::Trigger(trigger) => self.work_trigger(entity, trigger, input)?,
            Device::Filter { .. } => self.test_activator(entity, input),
            &Device::Relay { once, overlaps } => self.work_relay(entity, once, overlaps, input),
            Device::Timer { .. } => self.work_timer(entity, input)?,
            Device::Counter { .. } => self.work_counter(entity, input)?,
            Device::Branch { .. } => self.work_branch(entity, input)?,
            Device::Listener { .. } => self.review_branches(entity, true, input.activator),
            Device::Case { cases } => self.work_case(entity, cases, input),
            Device::Compare { .. } => self.work_compare(entity, input)?,
            Device::Global(global) => self.work_global(entity, global, input)?,
            Device::Gate => self.work_gate(entity, input),
            Device::Retarget { entity: whose, from, to } => {
                self.retarget(&self.as_meant_by(entity, whose), from, to)
            }
            Device::Maker(maker) => self.work_maker(entity, maker, input)?,
            Device::Template { .. } => self.spawn_template(entity, self.motion_of(entity))?,
            Device::TemplateMaker { template } => self.work_template_maker(entity, template, input)?,
            Device::Corner(_) => self.work_corner(entity, input),
            Device::Door(door) => self.work_door(entity, door, input)?,
            Device::Platform { .. } => self.work_platform(entity, input)?,
            &Device::Tram { top_speed, .. } => self.work_tram(entity, top_speed, input)?,
            Device::Switch | Device::Wall => self.work_switch(entity, input),
            &Device::Button { wait, toggles, .. } => self.work_button(entity, wait, toggles, input),
            Device::Breakable { .. } => self.work_breakable(entity, input)?,
            &Device::Teleport { ref target, sends_home } => {
                self.work_teleport(entity, target, sends_home, input)
            }
            Device::Relationship(relationship) => self.work_relationship(entity, relationship, input),
            Device::Scene(_)
            | Device::Sentence(_)
            | Device::Directive(_)
            | Device::Busy(_)
            | Device::Performance { .. }
            | Device::Goal(_) => self.stage(entity, Direction::Input(input)),
            Device::Station(_) => {
                self.keep_setting(entity, input.name, &(input.number()? != 0.0).to_string())
            }
            &Device::Noise { kind, radius, seconds, ref proxy } => {
                self.make_noise(entity, kind, [radius, seconds], proxy.as_deref(), input)?
            }
            Device::Prop => self.work_prop(entity, input),
            Device::Spot(_) => {
                let is_enabled = match input.name {
                    "EnableHint" | "DisableHint" => input.name == "EnableHint",
                    _ => input.switches(self.instance(entity).is_enabled),
                };
                self.set_enabled(entity, is_enabled);
                self.switch_spot(entity);
            }
        }
        Ok(())
    }

    /// An entity has come into the world, at its start or from a template, with fresh state.
    pub(super) fn begin(&mut self, entity: u32) {
        let catalog = self.catalog;
        let is_enabled = self.instance(entity).is_enabled;
        match catalog.wiring.device(entity) {
            Device::Global(global) => self.begin_global(global),
            Device::Spot(_) => self.switch_spot(entity),
            Device::Auto { .. } => self.set_alarm(entity, AUTO_DELAY),
            Device::Relay { .. } if self.is_connected(Handle::Entity(entity), "OnSpawn") => {
                self.set_alarm(entity, 0.0)
            }
            Device::Timer { .. } if is_enabled => self.wind_timer(entity),
            Device::Maker(maker) if is_enabled => self.set_alarm(entity, maker.first_after),
            Device::Scene(_) | Device::Sentence(_) | Device::Directive(_) => {
                self.stage(entity, Direction::Begin)
            }
            Device::Relationship(_) | Device::Busy(_) | Device::Goal(_) if is_enabled => {
                self.set_alarm(entity, 0.0)
            }
            _ => {}
        }
    }

    /// Brings an entity's spot, if it is one, in line with it.
    pub(crate) fn switch_spot(&mut self, entity: u32) {
        if let Some(&spot) = self.catalog.spot_entities.get(&original(entity)) {
            let is_on = self.instance(entity).is_present && self.instance(entity).is_enabled;
            _ = self.live().set_spot_enabled(spot, is_on);
        }
    }

    /// Calls `act` for an entity and for each copy of it.
    pub(super) fn each_copy(&mut self, entity: u32, mut act: impl FnMut(&mut Self, u32)) {
        let mut next = Some(entity);
        while let Some(entity) = next {
            act(self, entity);
            next = self.circuit().instances.copy_after(entity);
        }
    }

    pub(super) fn instance_mut(&mut self, entity: u32) -> &mut Instance {
        &mut self.circuit_mut().instances[entity]
    }

    pub(super) fn memory(&mut self, entity: u32) -> &mut Memory {
        &mut self.instance_mut(entity).memory
    }

    pub fn set_enabled(&mut self, entity: u32, is_enabled: bool) {
        self.instance_mut(entity).is_enabled = is_enabled;
    }

    /// The next of the entities' random numbers.
    pub fn random(&mut self) -> f32 {
        self.circuit_mut().random.unit()
    }

    /// Keeps an input's parameter, to use in place of the device's own data.
    pub(crate) fn keep_setting(&mut self, entity: u32, name: &str, value: &str) {
        self.instance_mut(entity).settings.insert(name.into(), value.trim().into());
    }
}
