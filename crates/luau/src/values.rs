//! Reads Luau's values as ours, and says plainly when one is of the wrong sort.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::str::FromStr;

use denizen_core::internal::{DEEPEST_VALUE, ValueInternals};
use denizen_core::{Frame, Id, Value as Plain};
use mlua::{ExternalResult, Lua, Result, Table, Value, Vector};

use crate::build::piece::Piece;
use crate::failure::{not_one_of, refusal, unknown};
use crate::sandbox::budget::Budget;
use crate::vm::Context;

/// Copying text costs a step for this many bytes, which bounds the memory that a script holds outside its VM.
pub const BYTES_PER_STEP: usize = 16;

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

pub fn count(what: &str, value: &Value) -> Result<u32> {
    let number = as_number(value).ok_or_else(|| mismatch(what, "a whole number", value))?;
    let count = Some(number as u32).filter(|&count| f64::from(count) == number);
    count.ok_or_else(|| refusal(format!("{what} must be a whole number, from 0 up, not {number}")))
}

/// An NPC's level.
pub fn level(what: &str, value: &Value) -> Result<u16> {
    u16::try_from(count(what, value)?).map_err(|_| refusal(format!("{what} must be at most {}", u16::MAX)))
}

pub fn find<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == word).map(|&(_, found)| found)
}

/// What a word stands for in a table. `sort` is what messages call such a word.
pub fn one_of<T: Copy>(sort: &str, table: &[(&str, T)], word: &str) -> Result<T> {
    find(table, word).ok_or_else(|| unknown(sort, word, table.iter().map(|&(known, _)| known)))
}

/// One of a fixed set of words, such as a hit group.
pub fn parse<T: FromStr<Err = denizen_core::Error>>(word: &str) -> Result<T> {
    word.parse().into_lua_err()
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

pub fn distance(from: [f32; 3], to: [f32; 3]) -> f32 {
    from.iter().zip(to).map(|(from, to)| (to - from) * (to - from)).sum::<f32>().sqrt()
}

/// A vector, or a list of three numbers.
pub fn as_point(value: &Value) -> Option<[f32; 3]> {
    match value {
        Value::Vector(point) => Some([point.x(), point.y(), point.z()]),
        Value::Table(table) if !table.has_metatable() => {
            let part = |index: u8| as_number(&table.raw_get(index).ok()?).map(|part| part as f32);
            let point = [part(1)?, part(2)?, part(3)?];
            table.pairs::<Value, Value>().nth(3).is_none().then_some(point)
        }
        _ => None,
    }
}

pub fn point(what: &str, value: &Value) -> Result<[f32; 3]> {
    as_point(value).ok_or_else(|| mismatch(what, "a vector or a list of three numbers", value))
}

/// A list of exactly two, such as a range.
pub fn pair<T>(
    budget: &Budget,
    what: &str,
    value: &Value,
    read: fn(&str, &Value) -> Result<T>,
) -> Result<[T; 2]> {
    let each = format!("each item of {what}");
    match &list(budget, what, value)?[..] {
        [first, second] => Ok([read(&each, first)?, read(&each, second)?]),
        items => Err(refusal(format!("{what} must be a list of two, not of {}", items.len()))),
    }
}

/// `{ least, most }`, or just the most.
pub fn range(budget: &Budget, what: &str, value: &Value) -> Result<[f32; 2]> {
    if value.is_table() { pair(budget, what, value, number) } else { Ok([0.0, number(what, value)?]) }
}

/// Applies a builder's method that takes no argument, if the value is true.
pub fn switch<T>(what: &str, value: &Value, built: T, turn_on: fn(T) -> T) -> Result<T> {
    Ok(if flag(what, value)? { turn_on(built) } else { built })
}

/// What a variable or an argument can hold, other than an NPC or an actor.
pub fn plain(budget: &Budget, what: &str, value: &Value) -> Result<Plain> {
    plain_with(budget, what, value, &|_| None)
}

/// `someone` knows the values that stand for NPCs and actors.
pub fn plain_with(
    budget: &Budget,
    what: &str,
    value: &Value,
    someone: &dyn Fn(&Value) -> Option<Id>,
) -> Result<Plain> {
    nested(budget, what, value, someone, DEEPEST_VALUE)
}

fn nested(
    budget: &Budget,
    what: &str,
    value: &Value,
    someone: &dyn Fn(&Value) -> Option<Id>,
    depth: usize,
) -> Result<Plain> {
    if let Some(simple) = someone(value)
        .map(Plain::Id)
        .or(as_number(value).map(Plain::Number))
        .or_else(|| as_point(value).map(Plain::Point))
    {
        return Ok(simple);
    }
    match value {
        Value::Nil => Ok(Plain::Nothing),
        Value::Boolean(flag) => Ok(Plain::Flag(*flag)),
        Value::String(_) => text(budget, what, value).map(Plain::from),
        Value::Table(_) if depth == 0 => {
            Err(refusal(format!("{what} is over {DEEPEST_VALUE} deep; does it hold itself?")))
        }
        Value::Table(_) => {
            let Entries { listed, named } = Entries::of(budget, what, value)?;
            let inner = |item: &Value| nested(budget, what, item, someone, depth - 1);
            if named.is_empty() && (is_list(value) || !listed.is_empty()) {
                Ok(Plain::list(listed.iter().map(inner).collect::<Result<Vec<_>>>()?))
            } else if listed.is_empty() {
                let fields = named.iter().map(|(name, field)| Ok((name.as_str(), inner(field)?)));
                Ok(Plain::record(fields.collect::<Result<Vec<_>>>()?))
            } else {
                Err(refusal(format!(
                    "{what} has both numbers and names for keys; a list has only the first, and a record the second"
                )))
            }
        }
        _ => Err(mismatch(what, "a number, text, true, false, a vector, a list or a record", value)),
    }
}

/// Where a VM keeps the metatable that marks a list, and the key by which that is known.
const LIST_MARK: &str = "__denizen_list";

pub fn install_lists(lua: &Lua, context: &Rc<Context>) -> Result<()> {
    let mark = lua.create_table_from([(LIST_MARK, true)])?;
    mark.set_readonly(true);
    lua.set_named_registry_value(LIST_MARK, mark)?;
    let make = |lua: &Lua, context: &Rc<Context>, items: Value| {
        new_list(lua, if items.is_nil() { Vec::new() } else { list(&context.budget, "`list`", &items)? })
    };
    lua.globals().set("list", crate::sandbox::bind(lua, context, make)?)
}

pub fn is_list(value: &Value) -> bool {
    value.as_table().and_then(Table::metatable).is_some_and(|mark| mark.raw_get(LIST_MARK).unwrap_or(false))
}

pub fn new_list(lua: &Lua, items: Vec<Value>) -> Result<Table> {
    let list = lua.create_sequence_from(items)?;
    list.set_metatable(Some(lua.named_registry_value(LIST_MARK)?))?;
    Ok(list)
}

/// A list or a record as a fresh table, with `inner` for what it holds. Anything else is nil.
pub fn table_of(
    lua: &Lua,
    budget: &Budget,
    value: &Plain,
    inner: &dyn Fn(&Plain) -> Result<Value>,
) -> Result<Value> {
    match value {
        Plain::List(items) => {
            budget.charge(items.len())?;
            new_list(lua, items.iter().map(inner).collect::<Result<_>>()?).map(Value::Table)
        }
        Plain::Record(fields) => {
            budget.charge(fields.len())?;
            let record = lua.create_table()?;
            for (name, field) in fields.iter() {
                record.raw_set(&**name, inner(field)?)?;
            }
            Ok(Value::Table(record))
        }
        _ => Ok(Value::Nil),
    }
}

pub fn plain_table<'a>(what: &str, value: &'a Value) -> Result<&'a Table> {
    let Value::Table(table) = value else { return Err(mismatch(what, "a table", value)) };
    if table.has_metatable() && !is_list(value) {
        return Err(refusal(format!("{what} must be a plain table, with no metatable")));
    }
    Ok(table)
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
    not_one_of(&format!("key of {owner} called"), key, known)
}

/// All that a table holds, in an order that does not depend on how it is stored.
#[derive(Default)]
pub struct Entries {
    pub listed: Vec<Value>,
    pub named: BTreeMap<String, Value>,
}

impl Entries {
    pub fn of(budget: &Budget, what: &str, value: &Value) -> Result<Self> {
        let table = plain_table(what, value)?;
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

/// With each point in it taken from the level file's frame to the world's.
pub fn in_world(value: &Plain, frame: Frame) -> Plain {
    ValueInternals::map(value, &|part| {
        if let Plain::Point(point) = *part { frame.to_world(point).into() } else { part.clone() }
    })
}
