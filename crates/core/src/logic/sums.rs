//! Devices that keep a value and fire by it: counters, branches, cases and comparisons.

use super::Entities;
use super::circuit::{Handle, Memory};
use super::dispatch::Input;
use super::targets::Targets;
use crate::error::Result;
use crate::level::{CASES, Device};

const MOST_CASES: usize = CASES.len() - 1;

impl Entities<'_> {
    pub(super) fn output_number(&mut self, entity: u32, output: &str, value: f32, activator: Option<Handle>) {
        // Adding zero turns -0 into 0.
        self.output_with(Handle::Entity(entity), output, &(value + 0.0).to_string(), activator);
    }

    pub(super) fn work_counter(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let instance = self.instance_mut(entity);
        let Memory::Counter { value, bounds, has_hit } = &mut instance.memory else { return Ok(()) };
        let new = match input.name {
            "Enable" | "Disable" => {
                instance.is_enabled = input.name == "Enable";
                return Ok(());
            }
            "GetValue" => {
                let value = *value;
                self.output_number(entity, "OnGetValue", value, input.activator);
                return Ok(());
            }
            "SetHitMin" => {
                *bounds = [input.number()?, bounds[1].max(input.number()?)];
                *value
            }
            "SetHitMax" => {
                *bounds = [bounds[0].min(input.number()?), input.number()?];
                *value
            }
            _ if !instance.is_enabled => return Ok(()),
            "Use" => *value + 1.0,
            "Add" => *value + input.number()?,
            "Subtract" => *value - input.number()?,
            "Multiply" => *value * input.number()?,
            "Divide" if input.number()? == 0.0 => return Err(input.needs("a number other than zero")),
            "Divide" => *value / input.number()?,
            _ => input.number()?,
        };
        let is_bounded = *bounds != [0.0; 2];
        let [least, most] = if is_bounded { *bounds } else { [f32::MIN, f32::MAX] };
        *value = new.max(least).min(most);
        let (value, hits) = (*value, [is_bounded && new <= least, is_bounded && new >= most]);
        if input.name == "SetValueNoFire" {
            *has_hit = [has_hit[0] && hits[0], has_hit[1] && hits[1]];
            return Ok(());
        }
        let before = std::mem::replace(has_hit, hits);
        for (side, output) in ["OnHitMin", "OnHitMax"].into_iter().enumerate() {
            if hits[side] && !before[side] && self.is_allowed(entity) {
                self.output(entity, output, input.activator);
            }
        }
        self.output_number(entity, "OutValue", value, input.activator);
        Ok(())
    }

    pub(super) fn work_branch(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let Memory::Flag(old) = *self.memory(entity) else { return Ok(()) };
        let new = match input.name {
            "SetValue" | "SetValueTest" => match input.parameter.trim().to_ascii_lowercase().parse() {
                Ok(flag) => flag,
                Err(_) => input.number()? != 0.0,
            },
            "Toggle" | "ToggleTest" => !old,
            _ => old,
        };
        *self.memory(entity) = Memory::Flag(new);
        if input.name.ends_with("Test") {
            self.output(entity, if new { "OnTrue" } else { "OnFalse" }, input.activator);
        }
        if new == old {
            return Ok(());
        }
        let catalog = self.catalog;
        for &listener in &catalog.wiring.part(entity).linked {
            let listener = catalog.wiring.beside(entity, listener);
            self.review_branches(listener, false, input.activator);
        }
        Ok(())
    }

    /// A listener fires when its verdict changes, or when it is asked.
    pub(super) fn review_branches(&mut self, listener: u32, is_asked: bool, activator: Option<Handle>) {
        let wiring = &self.catalog.wiring;
        let Device::Listener { branches } = wiring.device(listener) else { return };
        let mut found = [false; 2];
        for branch in branches.iter().flat_map(|name| self.entities_called(&self.as_meant_by(listener, name)))
        {
            let instance = self.instance(branch);
            if let (Device::Branch { .. }, &Memory::Flag(value), true) =
                (wiring.device(branch), &instance.memory, instance.is_present)
            {
                found[usize::from(value)] = true;
            }
        }
        let instance = self.instance_mut(listener);
        let (Memory::Listener(last), true) = (&mut instance.memory, instance.is_present) else { return };
        if last.replace(found) != Some(found) || is_asked {
            let output = match found {
                [false, true] => "OnAllTrue",
                [true, false] => "OnAllFalse",
                _ => "OnMixed",
            };
            self.output(listener, output, activator);
        }
    }

    pub(super) fn work_case(&mut self, entity: u32, cases: &[String], input: Input<'_>) {
        let (me, value) = (Handle::Entity(entity), input.parameter.trim());
        if input.name == "InValue" {
            let number = |text: &str| text.parse::<f32>().ok();
            let is_match = |case: &String| {
                !case.is_empty()
                    && (case.eq_ignore_ascii_case(value)
                        || number(case).is_some_and(|case| number(value) == Some(case)))
            };
            return match cases.iter().take(MOST_CASES).position(is_match) {
                Some(case) => self.output(entity, CASES[case], input.activator),
                None => self.output_with(me, "OnDefault", value, input.activator),
            };
        }
        let mut connected: Vec<u8> =
            (0..MOST_CASES as u8).filter(|&case| self.is_connected(me, CASES[usize::from(case)])).collect();
        let draw = self.random();
        let Memory::Case { unpicked, last } = self.memory(entity) else { return };
        let shuffles = input.name == "PickRandomShuffle";
        if shuffles && unpicked.is_empty() {
            unpicked.clone_from(&connected);
            // A new round does not begin with the case that ended the last.
            if connected.len() > 1 {
                connected.retain(|&case| Some(case) != *last);
            }
        } else if shuffles {
            connected.clone_from(unpicked);
        }
        let Some(&case) = connected.get((draw * connected.len() as f32) as usize) else { return };
        if shuffles {
            unpicked.retain(|&left| left != case);
            *last = Some(case);
        }
        self.output(entity, CASES[usize::from(case)], input.activator);
    }

    pub(super) fn work_compare(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let Memory::Compare { value, against } = self.memory(entity) else { return Ok(()) };
        match input.name {
            "SetValue" | "SetValueCompare" => *value = input.number()?,
            "SetCompareValue" => *against = input.number()?,
            _ => {}
        }
        let outputs: &[&str] = match *value {
            _ if !input.name.ends_with("Compare") => &[],
            value if value == *against => &["OnEqualTo"],
            value if value < *against => &["OnNotEqualTo", "OnLessThan"],
            _ => &["OnNotEqualTo", "OnGreaterThan"],
        };
        let value = *value;
        for output in outputs.iter() {
            self.output_number(entity, output, value, input.activator);
        }
        Ok(())
    }
}
