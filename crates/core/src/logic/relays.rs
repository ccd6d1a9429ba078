//! Devices that pass a signal on: at once, later, over and over, or when others agree.

use super::Entities;
use super::circuit::{Handle, Memory};
use super::dispatch::Input;
use super::targets::Targets;
use crate::error::Result;
use crate::level::{Device, folded, original};

/// Seconds after the world begins.
pub(super) const AUTO_DELAY: f32 = 0.2;
const SHORTEST_PERIOD: f32 = 0.01;

impl Entities<'_> {
    pub(super) fn ring_auto(&mut self, entity: u32, once: bool) {
        if !self.has_its_global(entity) {
            return;
        }
        if self.is_connected(Handle::Entity(entity), "OnNewGame") {
            self.output(entity, "OnNewGame", None);
        }
        self.output(entity, "OnMapSpawn", None);
        if once {
            self.remove_entity(entity);
        }
    }

    pub(super) fn work_relay(&mut self, entity: u32, once: bool, overlaps: bool, input: Input<'_>) {
        let (me, now, is_enabled) = (Handle::Entity(entity), self.now(), self.instance(entity).is_enabled);
        match input.name {
            "Trigger" | "Use" => {
                let is_deaf =
                    matches!(*self.memory(entity), Memory::Relay { deaf_until: Some(until) } if now <= until);
                if !is_enabled || is_deaf || !self.is_allowed(entity) {
                    return;
                }
                self.output(entity, "OnTrigger", input.activator);
                if once {
                    self.remove_entity(entity);
                } else if !overlaps {
                    let leads = self.leads(me).filter(|lead| lead.output.eq_ignore_ascii_case("OnTrigger"));
                    let longest = leads.map(|lead| lead.delay).fold(0.0, f32::max);
                    *self.memory(entity) = Memory::Relay { deaf_until: Some(now.after(longest)) };
                }
            }
            "EnableRefire" => *self.memory(entity) = Memory::Relay { deaf_until: None },
            "CancelPending" => {
                self.circuit_mut().queue.cancel_from(me);
                *self.memory(entity) = Memory::Relay { deaf_until: None };
            }
            _ => self.instance_mut(entity).is_enabled = input.switches(is_enabled),
        }
    }

    pub(super) fn work_timer(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let was_enabled = self.instance(entity).is_enabled;
        let Memory::Timer { period, .. } = self.memory(entity) else { return Ok(()) };
        match input.name {
            "LowerRandomBound" => period[0] = input.number()?,
            "UpperRandomBound" => period[1] = input.number()?,
            "RefireTime" => {
                *period = [input.number()?; 2];
                self.wind_timer(entity);
            }
            "AddToTimer" | "SubtractFromTimer" => {
                let change = input.number()? * if input.name == "AddToTimer" { 1.0 } else { -1.0 };
                if let Some((_, due)) = self.instance(entity).alarm {
                    self.set_alarm(entity, (due.since(self.now()) + change).max(0.0));
                }
            }
            "ResetTimer" => self.wind_timer(entity),
            "FireTimer" if was_enabled => self.ring_timer(entity),
            "FireTimer" => {}
            _ => {
                self.instance_mut(entity).is_enabled = input.switches(was_enabled);
                self.wind_timer(entity);
            }
        }
        Ok(())
    }

    /// Starts its next period, if it is enabled.
    pub(super) fn wind_timer(&mut self, entity: u32) {
        self.clear_alarm(entity);
        let instance = self.instance(entity);
        if let Memory::Timer { period: [least, most], .. } = instance.memory
            && instance.is_enabled
        {
            let spread = most - least;
            let period = least + spread * self.random();
            self.set_alarm(entity, period.max(SHORTEST_PERIOD));
        }
    }

    pub(super) fn ring_timer(&mut self, entity: u32) {
        let alternates = matches!(self.catalog.wiring.device(entity), Device::Timer { alternates: true, .. });
        let Memory::Timer { is_high, .. } = self.memory(entity) else { return };
        let output = match std::mem::replace(is_high, !*is_high) {
            _ if !alternates => "OnTimer",
            true => "OnTimerHigh",
            false => "OnTimerLow",
        };
        self.output(entity, output, Some(Handle::Entity(entity)));
        self.wind_timer(entity);
    }

    /// A use by the host, or by anything else that is no source of it, stands for the first source that is off.
    pub(super) fn work_gate(&mut self, entity: u32, input: Input<'_>) {
        let (catalog, caller) =
            (self.catalog, input.caller.and_then(|caller| self.entity_of(caller)).map(original));
        let sources = &catalog.wiring.part(entity).linked;
        let Memory::Gate(on) = self.memory(entity) else { return };
        let first_off = || sources.iter().copied().find(|source| !on.contains(source));
        match caller.filter(|caller| sources.contains(caller)).or_else(first_off) {
            Some(source) if on.contains(&source) => on.retain(|&known| known != source),
            Some(source) => on.push(source),
            None => {}
        }
        if on.len() == sources.len() && self.has_its_global(entity) {
            self.output(entity, "OnTrigger", input.activator);
        }
    }

    /// Whether an entity's master lets it work. One that is missing, or is no gate, does.
    pub(super) fn is_allowed(&self, entity: u32) -> bool {
        let wiring = &self.catalog.wiring;
        let Some(name) = &wiring.entity(entity).logic.master else { return true };
        let master = self
            .entities_called(&self.as_meant_by(entity, name))
            .into_iter()
            .find(|&master| self.instance(master).is_present);
        master.is_none_or(|master| match &self.instance(master).memory {
            Memory::Gate(on) => on.len() == wiring.part(master).linked.len() && self.has_its_global(master),
            _ => true,
        })
    }

    pub(super) fn retarget(&mut self, whose: &str, from: &str, to: &str) {
        let first = self.called(whose).first().copied();
        if let Some(outlets) = first.and_then(|first| self.outlets_mut(first)) {
            outlets.redirect = Some([from, to].map(|name| folded(name).into()));
        }
    }
}
