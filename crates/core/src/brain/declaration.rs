//! How stock tasks and conditions are declared. One declaration serves Rust, Luau and the reference.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::Arc;

use super::condition::Test;
use super::names::{Names, Usage};
use super::target::Target;
use super::task::Task;
use crate::conditions::Bits;
use crate::error::{Error, Result, did_you_mean, is_slip, not_among};
use crate::movement::{Journey, PathOptions};
use crate::value::{Arguments, Value, invalid, within};

/// What an argument may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// From the first to the second.
    Number(f32, f32),
    Flag,
    Text,
    /// A point, a word such as `enemy` or `home`, a variable, or the name of one of the level's entities.
    Target,
    Any,
}

impl Sort {
    pub(crate) const AMOUNT: Self = Self::Number(0.0, 1e9);
    pub(crate) const LENGTH: Self = Self::Number(0.0, f32::INFINITY);
}

/// What an argument is when it is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    Required,
    /// Its description says what happens without it.
    Unset,
    Number(f32),
    Flag(bool),
    Text(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub sort: Sort,
    pub fallback: Fallback,
    pub about: &'static str,
}

pub(crate) const fn parameter(
    name: &'static str,
    sort: Sort,
    fallback: Fallback,
    about: &'static str,
) -> Parameter {
    Parameter { name, sort, fallback, about }
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: &'static str,
    pub about: &'static str,
    /// In the order in which they may be given without names.
    pub parameters: &'static [Parameter],
    /// It also takes `speed` and the path options.
    pub travels: bool,
    pub(crate) make: Maker,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Maker {
    Task(fn(&Given<'_>) -> Result<Arc<dyn Task>>),
    Test(fn(&Given<'_>) -> Result<Test>),
    /// A condition that the senses or the world set.
    Bit(Bits),
}

/// What every task that travels takes, besides its own parameters.
pub const TRAVEL_PARAMETERS: &[Parameter] = &[
    parameter(
        "speed",
        Sort::Number(0.0, 1000.0),
        Fallback::Unset,
        "Metres per second. The kind's by default.",
    ),
    parameter("gait", Sort::Text, Fallback::Text("run"), "`walk` or `run`: which of the kind's two speeds."),
    parameter("step_height", Sort::LENGTH, Fallback::Unset, "The highest step to walk up or down."),
    parameter("max_climb", Sort::LENGTH, Fallback::Unset, "The highest ledge to climb."),
    parameter("max_drop", Sort::LENGTH, Fallback::Unset, "The highest ledge to drop from."),
    parameter("max_jump", Sort::LENGTH, Fallback::Unset, "The longest jump across a gap."),
    parameter("max_distance", Sort::LENGTH, Fallback::Unset, "The longest path."),
    parameter(
        "partial",
        Sort::Flag,
        Fallback::Unset,
        "Go as near as possible to a goal that is out of reach.",
    ),
    parameter("shortest", Sort::Flag, Fallback::Unset, "Search longer for a shorter path."),
];

impl Declaration {
    pub(crate) const fn task(
        name: &'static str,
        about: &'static str,
        parameters: &'static [Parameter],
        make: fn(&Given<'_>) -> Result<Arc<dyn Task>>,
    ) -> Self {
        Self { name, about, parameters, travels: false, make: Maker::Task(make) }
    }

    pub(crate) const fn travelling(self) -> Self {
        Self { travels: true, ..self }
    }

    pub(crate) const fn test(
        name: &'static str,
        about: &'static str,
        parameters: &'static [Parameter],
        make: fn(&Given<'_>) -> Result<Test>,
    ) -> Self {
        Self { name, about, parameters, travels: false, make: Maker::Test(make) }
    }

    pub(crate) const fn bit(name: &'static str, about: &'static str, bit: Bits) -> Self {
        Self { name, about, parameters: &[], travels: false, make: Maker::Bit(bit) }
    }

    fn all_parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().chain(if self.travels { TRAVEL_PARAMETERS } else { &[] })
    }

    pub(crate) fn sort_of(&self, name: &str) -> Option<Sort> {
        self.all_parameters().find(|parameter| parameter.name == name).map(|parameter| parameter.sort)
    }

    /// A number's name means one unit throughout the stock, bar `from`, `to` and `speed`.
    /// `seconds` and `degrees` say their own.
    fn unit_of(&self, parameter: &Parameter) -> Option<&'static str> {
        match (parameter.name, parameter.sort) {
            (_, sort) if sort == Sort::LENGTH => Some("metres"),
            ("radius" | "within" | "distance" | "spacing", Sort::Number(..)) => Some("metres"),
            ("from" | "to", Sort::Number(..)) if self.name == "summon" => Some("metres"),
            ("speed", Sort::Number(..)) if self.travels => Some("metres a second"),
            ("push", Sort::Number(..)) => Some("metres a second"),
            ("up_to" | "patience" | "lifetime" | "rejoin" | "replan", Sort::Number(..)) => Some("seconds"),
            _ => None,
        }
    }

    /// The refusal of an argument that it does not take: with the likely one, or else with all that it takes.
    pub fn no_such_argument(&self, name: &str) -> Error {
        let known: Vec<&str> = self.all_parameters().map(|parameter| parameter.name).collect();
        let error = did_you_mean(&format!("argument to `{}` called", self.name), name, known.iter().copied());
        if is_slip(name, known.iter().copied()) {
            return error;
        }
        let taken = if known.is_empty() { "none".to_owned() } else { format!("`{}`", known.join("`, `")) };
        Error::new(error.kind(), format!("{error}; it takes {taken}"))
    }

    /// Checks the arguments, and fills in those left out.
    pub(crate) fn check<'a>(&self, arguments: &Arguments, names: &'a Names<'a>) -> Result<Given<'a>> {
        let known = || self.all_parameters().map(|parameter| parameter.name);
        if let Some((name, _)) = arguments.iter().find(|(name, _)| known().all(|known| known != &**name)) {
            return Err(self.no_such_argument(name));
        }
        let value_of = |parameter: &Parameter| {
            let given =
                arguments.iter().find(|(name, _)| **name == *parameter.name).map(|(_, value)| value.clone());
            let value = match (given, parameter.fallback) {
                (Some(value), _) if parameter.sort.check("", value.clone()).is_ok() => value,
                (Some(value), _) => {
                    let unit =
                        self.unit_of(parameter).map(|unit| format!(", in {unit},")).unwrap_or_default();
                    parameter.sort.check(&format!("`{}` of `{}`{unit}", parameter.name, self.name), value)?
                }
                (None, Fallback::Required) => {
                    return Err(invalid(format!("`{}` needs `{}`", self.name, parameter.name)));
                }
                (None, Fallback::Unset) => Value::Nothing,
                (None, Fallback::Number(number)) => number.into(),
                (None, Fallback::Flag(flag)) => flag.into(),
                (None, Fallback::Text(text)) => text.into(),
            };
            Ok((parameter.name, value))
        };
        Ok(Given { values: self.all_parameters().map(value_of).collect::<Result<_>>()?, names })
    }
}

impl Sort {
    fn check(self, what: &str, value: Value) -> Result<Value> {
        let wanted = match (self, &value) {
            (Self::Number(least, most), Value::Number(number)) => {
                return within(what, *number as f32, least, most).map(|_| value);
            }
            (Self::Flag, Value::Flag(_)) | (Self::Text | Self::Target, Value::Text(_)) => return Ok(value),
            (Self::Target, Value::Point(_) | Value::Id(_)) | (Self::Any, _) => return value.checked(what),
            (Self::Number(..), _) => "a number",
            (Self::Flag, _) => "true or false",
            (Self::Text, _) => "text",
            (Self::Target, _) => "a point or a name",
        };
        Err(invalid(format!("{what} must be {wanted}, not `{value}`")))
    }
}

/// Checked arguments.
pub(crate) struct Given<'a> {
    values: Vec<(&'static str, Value)>,
    pub names: &'a Names<'a>,
}

impl Given<'_> {
    pub fn value(&self, name: &str) -> Value {
        self.values
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    }

    pub fn optional(&self, name: &str) -> Option<f32> {
        self.value(name).as_number().map(|number| number as f32)
    }

    pub fn number(&self, name: &str) -> f32 {
        self.optional(name).unwrap_or(0.0)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(self.value(name)).filter(|value| *value != Value::Nothing).map(|value| value.is_set())
    }

    pub fn text(&self, name: &str) -> Arc<str> {
        self.value(name).as_text().unwrap_or_default().into()
    }

    /// Its `name`, which means something only if it is used elsewhere too.
    pub fn word(&self, usage: Usage) -> Arc<str> {
        self.word_in("name", usage)
    }

    pub fn word_in(&self, parameter: &str, usage: Usage) -> Arc<str> {
        let word = self.text(parameter);
        self.names.words_used.borrow_mut().push((usage, word.clone()));
        word
    }

    pub fn optional_target(&self, name: &str) -> Result<Option<Target>> {
        self.value(name).is_set().then(|| self.target(name)).transpose()
    }

    /// One time for `seconds`, or a range with `up_to`.
    pub fn duration(&self) -> Option<[f32; 2]> {
        let least = self.optional("seconds")?;
        Some([least, self.optional("up_to").unwrap_or(least)])
    }

    pub fn target(&self, name: &str) -> Result<Target> {
        Target::resolve(&self.value(name), self.names)
    }

    pub fn journey(&self, partial: Option<bool>) -> Result<Journey> {
        let options = PathOptions {
            step_height: self.optional("step_height"),
            max_climb: self.optional("max_climb"),
            max_drop: self.optional("max_drop"),
            max_jump: self.optional("max_jump"),
            max_distance: self.optional("max_distance"),
            partial: self.flag("partial").or(partial),
            shortest: self.flag("shortest"),
            ..PathOptions::default()
        };
        let usual = self.names.journey;
        let speed = match &*self.text("gait") {
            "run" => usual.speed,
            "walk" => self.names.walk_speed,
            other => return Err(not_among("gait", other, &["walk", "run"])),
        };
        Ok(Journey {
            speed: self.optional("speed").unwrap_or(speed),
            limits: options.limits(&usual.limits, self.names.level)?.into(),
        })
    }
}
