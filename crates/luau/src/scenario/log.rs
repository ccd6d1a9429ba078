//! What has happened in a test's world, and the fields that a test sees of each event.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use denizen_core::internal::peek::Peek;
use denizen_core::internal::{Detail, EVENTS, Field, describe};
use denizen_core::{Event, Id, Value};
use mlua::Result;

use super::call::{Call, rounded};
use super::someone::Handle;
use crate::failure::{refusal, unknown};
use crate::values;

const MOST_PRINTED: usize = 50;
const LONGEST_PRINTED: usize = 500;
const COMMON_FIELDS: [&str; 3] = ["who", "name", "time"];

#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    /// The indices of each sort's events.
    by_sort: BTreeMap<&'static str, Vec<usize>>,
    pub printed: VecDeque<String>,
    /// When the test last looked at each.
    pub looked_at: BTreeMap<Id, u64>,
}

impl Log {
    pub fn add(&mut self, event: &Event) {
        self.by_sort.entry(event.kind.name()).or_default().push(self.events.len());
        self.events.push(event.clone());
    }

    pub fn print(&mut self, line: &str) {
        if self.printed.len() == MOST_PRINTED {
            self.printed.pop_front();
        }
        self.printed.push_back(line.chars().take(LONGEST_PRINTED).collect());
    }

    pub fn concerned(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.looked_at.keys().copied().collect();
        ids.sort_by_key(|id| std::cmp::Reverse(self.looked_at[id]));
        ids
    }

    pub fn of_sort(&self, sort: &str) -> impl ExactSizeIterator<Item = &Event> {
        self.by_sort.get(sort).map_or(&[][..], Vec::as_slice).iter().map(|&index| &self.events[index])
    }
}

type Fields = Vec<(&'static str, Value)>;

/// The events of the sort that is the first argument, whose fields are as the second has them.
pub fn matching(call: &Call<'_>) -> Result<Vec<Fields>> {
    let sort = call.text(0)?;
    let Some(&(_, own)) = EVENTS.iter().find(|(name, _)| *name == sort) else {
        return Err(unknown("sort of event called", &sort, EVENTS.iter().map(|&(name, _)| name)));
    };
    let known = || own.iter().copied().chain(COMMON_FIELDS);
    let filter =
        call.optional(1, |call, at| values::record(call.budget(), &call.what(at), call.value(at)))?;
    let wanted = filter.iter().flatten().map(|(key, value)| match known().position(|name| name == key) {
        Some(index) => {
            let wanted = call.plain(&format!("`{key}`"), value)?;
            if let Some(word) = wanted.as_text() {
                let field = if key == "to" { &sort } else { key };
                call.look(|world| Peek(world).check_word(field, word))?;
            }
            Ok((index, wanted))
        }
        None => Err(unknown(&format!("field of `{sort}` called"), key, known())),
    });
    let wanted = wanted.collect::<Result<Vec<_>>>()?;
    let rate = call.look(|world| Ok(f64::from(world.tick_rate())))?;
    let log = call.play.log.borrow();
    call.budget().charge(log.of_sort(&sort).len())?;
    let fields = log.of_sort(&sort).map(|event| {
        let mut values = Vec::new();
        describe(&event.kind, |_, detail| values.push(plain(detail, call.play.frame.metres_per_unit())));
        values.extend([event.id.plain(), event.name.plain(), Value::Number(event.tick as f64 / rate)]);
        known().zip(values).collect::<Fields>()
    });
    let mut found = Vec::new();
    for fields in fields {
        for (index, value) in &wanted {
            check_comparable(&fields[*index], value)?;
        }
        if wanted.iter().all(|(index, value)| fields[*index].1 == *value) {
            found.push(fields);
        }
    }
    Ok(found)
}

/// A filter of the wrong type would match nothing, and so let a test pass that should fail.
fn check_comparable((field, held): &(&str, Value), wanted: &Value) -> Result<()> {
    let sort = match held {
        // A variable's or an output's value may be of any type.
        _ if *field == "value" || discriminant(held) == discriminant(wanted) => return Ok(()),
        Value::Id(_) => "an NPC or a player, such as `the \"guard\"`",
        Value::Number(_) => "a number",
        Value::Text(_) => "text",
        Value::Flag(_) => "true or false",
        Value::Point(_) => "a point",
        _ => return Ok(()),
    };
    Err(refusal(format!("the filter's `{field}` must be {sort}")))
}

/// Given something, one of its fields and a word, refuses a word that the field can never hold. It returns the first.
pub fn check_comparison(call: &Call<'_>) -> Result<mlua::Value> {
    let subject = call.value(0);
    let is_event = |table: &mlua::Table| {
        ["who", "name"]
            .iter()
            .any(|key| table.raw_get::<mlua::Value>(*key).is_ok_and(|value| !value.is_nil()))
            && table.raw_get::<f64>("time").is_ok()
    };
    if Handle::id_of(subject).is_some() || subject.as_table().is_some_and(is_event) {
        let (field, word) = (call.text(1)?, call.text(2)?);
        call.look(|world| Peek(world).check_word(&field, &word))?;
    }
    Ok(subject.clone())
}

/// A value of the world's, as a test sees it.
pub trait ToPlain {
    fn plain(&self) -> Value;
}

impl<T: Field> ToPlain for T {
    fn plain(&self) -> Value {
        plain(self.detail(), 1.0)
    }
}

/// Points are left in metres, since they change units as they are given to the test.
fn plain(detail: Detail<'_>, metres_per_unit: f32) -> Value {
    match detail {
        Detail::Nothing | Detail::Someone(None) => Value::Nothing,
        Detail::Flag(flag) => flag.into(),
        Detail::Number(number) => rounded(number).into(),
        Detail::Length(metres) => rounded(metres / metres_per_unit).into(),
        Detail::Text(text) => text.into(),
        Detail::Point(point) => point.into(),
        Detail::Direction(way) => way.map(|part| part * metres_per_unit).into(),
        Detail::Angles([pitch, yaw]) => format!("{pitch},{yaw}").into(),
        Detail::Colour([red, green, blue]) => format!("{red},{green},{blue}").into(),
        Detail::Someone(Some(id)) => id.into(),
        Detail::Id(number) => (number as f64).into(),
        Detail::Particles(_) => true.into(),
        Detail::Value(value) => value.clone(),
        Detail::Error(error) => error.to_string().into(),
    }
}
