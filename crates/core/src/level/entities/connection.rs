//! Connections as they are written, and as a world keeps them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::directory::folded;
use crate::error::Result;
use crate::level::data::Connection;
use crate::value::invalid;

impl Connection {
    /// With no parameter, no delay and no limit. An empty input is `Use`.
    pub fn new(output: &str, target: &str, input: &str) -> Self {
        Self {
            output: output.to_owned(),
            target: target.to_owned(),
            input: if input.is_empty() { "Use" } else { input }.to_owned(),
            parameter: String::new(),
            delay: 0.0,
            times: None,
            line: None,
        }
    }

    /// Reads a target, an input, a parameter, a delay and a number of times. The last three may be left off.
    pub fn parse(output: &str, text: &str, separator: char) -> Result<Self> {
        let fields: Vec<&str> = text.split(separator).collect();
        if !(2..=5).contains(&fields.len()) {
            return Err(invalid("expected a target, an input, a parameter, a delay and a number of times"));
        }
        let number = |index: usize, what: &str| match fields.get(index).map_or("", |field| field.trim()) {
            "" => Ok(0.0),
            field => (field.parse::<f32>().ok().filter(|number| number.is_finite()))
                .ok_or_else(|| invalid(format!("its {what} is not a number"))),
        };
        Ok(Self {
            parameter: fields.get(2).copied().unwrap_or_default().to_owned(),
            delay: number(3, "delay")?.max(0.0),
            times: Some(number(4, "number of times")? as u32).filter(|&times| times > 0),
            ..Self::new(output, fields[0].trim(), fields[1].trim())
        })
    }
}

/// A connection whose words are shared, so that firing it allocates nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub output: Arc<str>,
    /// In lower case.
    pub target: Arc<str>,
    pub input: Arc<str>,
    pub parameter: Arc<str>,
    pub delay: f32,
    pub times: Option<u32>,
    pub line: Option<u32>,
}

impl From<&Connection> for Lead {
    fn from(connection: &Connection) -> Self {
        Self {
            output: connection.output.as_str().into(),
            target: folded(&connection.target).into(),
            input: if connection.input.is_empty() { "Use" } else { &connection.input }.into(),
            parameter: connection.parameter.as_str().into(),
            delay: connection.delay,
            times: connection.times,
            line: connection.line,
        }
    }
}
