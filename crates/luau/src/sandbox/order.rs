//! The one order in which scripts visit a table's keys.

use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};

use super::has_metamethod;
use crate::failure::refusal;
use crate::values::{as_number, as_point};
use crate::vm::Context;

/// Looking at this many keys, or at this many bytes of one, takes about a step.
const KEYS_PER_STEP: usize = 2;
const BYTES_PER_STEP: usize = 64;

/// Numbers come first, and vectors last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(i64),
    Text(Vec<u8>),
    Flag(bool),
    Vector([i64; 3]),
}

impl Rank {
    fn of(context: &Context, key: &Value) -> Result<Self> {
        match key {
            Value::String(text) => {
                let bytes = text.as_bytes();
                context.budget.charge(bytes.len() / BYTES_PER_STEP).map(|()| Self::Text(bytes.to_vec()))
            }
            Value::Boolean(flag) => Ok(Self::Flag(*flag)),
            _ => (as_number(key).map(|number| Self::Number(sortable(number))))
                .or_else(|| as_point(key).map(|point| Self::Vector(point.map(|part| sortable(part.into())))))
                .ok_or_else(|| {
                    refusal("a table with a table, function or NPC for a key has no fixed order; key it by a name or an `id`")
                }),
        }
    }
}

/// A whole number that sorts as `number` does. Both zeros give the same.
fn sortable(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}

fn ranked_keys(context: &Context, table: &Table) -> Result<Vec<(Rank, Value)>> {
    let mut keys = Vec::new();
    table.for_each(|key: Value, _: Value| {
        context.budget.charge(usize::from(keys.len() % KEYS_PER_STEP == 0))?;
        keys.push((Rank::of(context, &key)?, key));
        Ok(())
    })?;
    Ok(keys)
}

/// False for a plain list, which Luau already visits in order, and for a table with its own iterator.
pub fn needs_sorting(_: &Lua, context: &Rc<Context>, value: Value) -> Result<bool> {
    let Value::Table(table) = &value else { return Ok(false) };
    if has_metamethod(&value, "__iter")? || has_metamethod(&value, "__call")? {
        return Ok(false);
    }
    let (mut count, mut is_list) = (0, true);
    table.for_each(|key: Value, _: Value| {
        count += 1;
        is_list &= key.as_usize() == Some(count);
        Ok(())
    })?;
    context.budget.charge(count / KEYS_PER_STEP)?;
    Ok(!is_list)
}

/// The keys in order, and each one's place among them.
pub fn sorted_keys(lua: &Lua, context: &Rc<Context>, table: Table) -> Result<(Table, Table)> {
    let mut keys = ranked_keys(context, &table)?;
    keys.sort_by(|a, b| a.0.cmp(&b.0));
    let in_order = || keys.iter().map(|(_, key)| key);
    Ok((lua.create_sequence_from(in_order())?, lua.create_table_from(in_order().zip(1..))?))
}

pub fn key_after(_: &Lua, context: &Rc<Context>, (table, key): (Table, Value)) -> Result<Value> {
    let previous = if key.is_nil() { None } else { Some(Rank::of(context, &key)?) };
    let later = ranked_keys(context, &table)?.into_iter().filter(|(rank, _)| Some(rank) > previous.as_ref());
    Ok(later.min_by(|a, b| a.0.cmp(&b.0)).map_or(Value::Nil, |(_, key)| key))
}
