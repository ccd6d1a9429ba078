//! Reads Luau's values as ours, and says plainly when one is of the wrong sort.

use std::collections::BTreeMap;

use denizen_core::Value as Plain;
use mlua::{Result, Value, Vector};

use crate::build::piece::Piece;
use crate::failure::{refusal, unknown};
use crate::sandbox::budget::Budget;

/// Copying text costs a step for this many bytes, which bounds the memory that a script holds outside its VM.
const BYTES_PER_STEP: usize = 16;

pub fn mismatch(what: &str, wanted: &str, value: &Value) -> mlua::Error {
    refusal(format!("{what} must be {wanted}, not {}", describe(value)))
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(_) | Value::Number(_) => "a number".into(),
        Value::String(text) => format!("the text \"{:.40}\"", text.to_string_lossy()),
        Value::UserData(data) => {
            data.borrow::<Piece>().map_or("an NPC or actor".into(), |piece| piece.describe())
        }
        other => format!("a {}", other.type_name()),
    }
}

pub fn as_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

pub fn number(what: &str, value: &Value) -> Result<f32> {
    as_number(value).map(|number| number as f32).ok_or_else(|| mismatch(what, "a number", value))
}

pub fn flag(what: &str, value: &Value) -> Result<bool> {
    value.as_boolean().ok_or_else(|| mismatch(what, "true or false", value))
}

pub fn text(budget: &Budget, what: &str, value: &Value) -> Result<String> {
    let Value::String(text) = value else { return Err(mismatch(what, "text", value)) };
    budget.charge(text.as_bytes().len() / BYTES_PER_STEP)?;
    Ok(text.to_string_lossy())
}

/// One name, or a list of them.
pub fn names(budget: &Budget, what: &str, value: &Value) -> Result<Vec<String>> {
    match value {
        Value::String(_) => Ok(vec![text(budget, what, value)?]),
        Value::Table(_) => {
            let each = format!("each of {what}");
            list(budget, what, value)?.iter().map(|name| text(budget, &each, name)).collect()
        }
        _ => Err(mismatch(what, "a name or a list of names", value)),
    }
}

pub fn vector([x, y, z]: [f32; 3]) -> Value {
    Value::Vector(Vector::new(x, y, z))
}

pub fn as_point(value: &Value) -> Option<[f32; 3]> {
    if let Value::Vector(point) = value { Some([point.x(), point.y(), point.z()]) } else { None }
}

/// What a variable or an argument can hold, other than an NPC or an actor.
pub fn plain(budget: &Budget, what: &str, value: &Value) -> Result<Plain> {
    match value {
        Value::Nil => Ok(Plain::Nothing),
        Value::Boolean(flag) => Ok(Plain::Flag(*flag)),
        Value::String(_) => text(budget, what, value).map(Plain::from),
        _ => (as_number(value).map(Plain::Number).or_else(|| as_point(value).map(Plain::Point)))
            .ok_or_else(|| mismatch(what, "a number, text, true, false or a vector", value)),
    }
}

/// A table with no named entries.
pub fn list(budget: &Budget, what: &str, value: &Value) -> Result<Vec<Value>> {
    let entries = Entries::of(budget, what, value)?;
    match entries.named.keys().next() {
        Some(key) => Err(refusal(format!("{what} takes a list, so it has no key `{key}`"))),
        None => Ok(entries.listed),
    }
}

/// A table with only named entries.
pub fn record(budget: &Budget, what: &str, value: &Value) -> Result<BTreeMap<String, Value>> {
    let entries = Entries::of(budget, what, value)?;
    match entries.listed.first() {
        Some(item) => {
            Err(refusal(format!("{what} takes `name = value`, but {} has no name", describe(item))))
        }
        None => Ok(entries.named),
    }
}

pub fn unknown_key(owner: &str, key: &str, known: &[&str]) -> mlua::Error {
    unknown(&format!("key of {owner} called"), key, known.iter().copied())
}

/// All that a table holds, in an order that does not depend on how it is stored.
#[derive(Default)]
pub struct Entries {
    pub listed: Vec<Value>,
    pub named: BTreeMap<String, Value>,
}

impl Entries {
    pub fn of(budget: &Budget, what: &str, value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return Err(mismatch(what, "a table", value)) };
        if table.has_metatable() {
            return Err(refusal(format!("{what} must be a plain table, with no metatable")));
        }
        let (mut numbered, mut named) = (BTreeMap::new(), BTreeMap::new());
        table.for_each(|key: Value, value: Value| {
            budget.charge(1)?;
            match key {
                Value::Integer(index @ 1..) => numbered.insert(index, value),
                Value::String(_) => named.insert(text(budget, what, &key)?, value),
                _ => {
                    return Err(refusal(format!(
                        "{what} has a key that is neither a name nor a place in a list"
                    )));
                }
            };
            Ok(())
        })?;
        match numbered.keys().zip(1..).find(|(index, expected)| **index != *expected) {
            Some((_, gap)) => Err(refusal(format!("item {gap} of {what} is nil"))),
            None => Ok(Self { listed: numbered.into_values().collect(), named }),
        }
    }
}
