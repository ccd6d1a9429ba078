//! What the methods that are made from the table of calls have in common.

use denizen::Value;
use denizen_hosts_shared::Sort;
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{anyone, id_of, rotation_of, value_of, variant_of, yaw_of};
use crate::failure::{Result, reported};
use crate::project::files::global;

impl DenizenWorld {
    pub(super) fn call_by_name(&mut self, name: &str, arguments: &[(Sort, Variant)]) -> Result<Value> {
        let read = |(sort, given): &(Sort, Variant)| {
            Ok(match sort {
                Sort::Someone | Sort::Handle => id_of(given.to()).into(),
                Sort::Anyone => anyone(given.to()).into(),
                Sort::Yaw => Value::Number(yaw_of(given.to()).into()),
                Sort::Path => Value::Text(global(&given.to()).to_string_lossy().into()),
                Sort::Description => with_yaws(value_of(given)?, yaw_of),
                _ => value_of(given)?,
            })
        };
        let arguments = arguments.iter().map(read).collect::<Result<Vec<_>>>()?;
        Ok(self.run_mut()?.call(name, &arguments)?)
    }
}

/// Converts the `yaw` of a record, or of each in a list.
fn with_yaws(value: Value, convert: fn(f32) -> f32) -> Value {
    match value {
        Value::List(items) => Value::list(items.iter().map(|item| with_yaws(item.clone(), convert))),
        Value::Record(fields) => Value::record(fields.iter().map(|(name, field)| match (&**name, field) {
            ("yaw", &Value::Number(yaw)) => ("yaw", Value::Number(convert(yaw as f32).into())),
            (name, _) => (name, field.clone()),
        })),
        other => other,
    }
}

pub(super) trait Answered {
    /// A refusal is logged, and gives an empty value, or -1 for a handle.
    fn answer<T: FromGodot + Default>(self, sort: Sort) -> T;
}

impl Answered for Result<Value> {
    fn answer<T: FromGodot + Default>(self, sort: Sort) -> T {
        let variant = match (reported(self), sort) {
            (None, Sort::Handle) => (-1).to_variant(),
            (Some(Value::Number(number)), Sort::Whole) => (number as i64).to_variant(),
            (Some(value), Sort::Description) => variant_of(&with_yaws(value, rotation_of)),
            (value, _) => value.as_ref().map(variant_of).unwrap_or_default(),
        };
        variant.try_to().unwrap_or_default()
    }
}
