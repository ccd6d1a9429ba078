//! Calls from JSON, and their answers to it.

use denizen::{Error, ErrorKind, Frame, Id, Result, Value};
use denizen_calls::json::{Writer, number};
use denizen_calls::{Sort, invalid};
use denizen_core::internal::{DEEPEST_VALUE, did_you_mean};
use serde_json::{Map, Value as Json, json};

use super::rows::{Route, Row, row};
use crate::ids::{Gid, ZoneId};
use crate::zone::ZoneCall;

/// The arguments and fields that are lengths, or speeds, and so are in the level file's units.
const LENGTHS: [&str; 8] = ["radius", "height", "wander", "distance", "ring", "range", "speed", "length"];
/// The fields that are ids, when they are numbers.
const PEOPLE: [&str; 3] = ["leader", "by", "approach"];
/// The fields whose own keys are a project's words, and mean nothing to us.
const PROJECTS_OWN: [&str; 5] = ["vars", "stats", "plus", "times", "arguments"];
/// The calls whose ids are those of items or spawn points.
const GIVE_HANDLES: [&str; 3] = ["items", "spawn_points", "add_spawns"];
/// In bytes, as zones are sent it.
const LARGEST_CALL: usize = 256 << 10;

pub struct Request {
    pub row: &'static Row,
    pub call: ZoneCall,
    /// The zone that its subject was born in, or that gave out its handle.
    pub origin: Option<ZoneId>,
    pub size: usize,
}

/// `frame_of` is given the request's origin.
pub fn read_call(mut json: Map<String, Json>, frame_of: &dyn Fn(Option<ZoneId>) -> Frame) -> Result<Request> {
    let name = json
        .get("call")
        .and_then(Json::as_str)
        .ok_or_else(|| invalid("it needs a `call`, which is a name".to_owned()))?;
    let row = row(name)?;
    let names = || row.parameters.iter().map(|parameter| parameter.0);
    if let Some(key) = json.keys().find(|key| *key != "call" && names().all(|name| name != *key)) {
        return Err(did_you_mean(&format!("argument of `{}` called", row.name), key, names()));
    }
    let wrong =
        |name: &str, sort: Sort| invalid(format!("`{name}` of `{}` must be {}", row.name, wanted(sort)));
    let mut call = ZoneCall { name: row.name.into(), subject: None, handle: None, arguments: Vec::new() };
    let mut origin = None;
    for (index, &(name, sort)) in row.parameters.iter().enumerate() {
        let mut given = json.get_mut(name).map(Json::take).unwrap_or_default();
        if name == "entries" {
            spell_out_keys(&mut given);
        }
        if index == 0 && row.route == Route::Handle {
            let (zone, number) = given.as_str().and_then(read_handle).ok_or_else(|| wrong(name, sort))?;
            (origin, call.handle) = (Some(zone), Some(number));
            continue;
        }
        if index == 0 && row.route == Route::Someone {
            call.subject = given.as_u64().map(Gid);
            origin = call.subject.map(Gid::birthplace);
        }
        call.arguments.push(read(name, sort, &given, frame_of(origin))?.ok_or_else(|| wrong(name, sort))?);
    }
    match postcard::experimental::serialized_size(&call) {
        Ok(size) if size <= LARGEST_CALL => Ok(Request { row, call, origin, size }),
        _ => Err(Error::new(ErrorKind::Limit, format!("a call may hold {} KiB", LARGEST_CALL >> 10))),
    }
}

/// Spawn entries refer to each other by key or name. As a number, a `leader` would be taken for an id.
fn spell_out_keys(entries: &mut Json) {
    for entry in entries.as_array_mut().into_iter().flatten() {
        for field in ["/formation/leader", "/linked_to"] {
            if let Some(key) = entry.pointer_mut(field).filter(|key| key.is_u64()) {
                *key = key.to_string().into();
            }
        }
    }
}

pub fn wanted(sort: Sort) -> &'static str {
    match sort {
        Sort::Nothing => "null",
        Sort::Someone => "an id",
        Sort::Anyone => "an id or null",
        Sort::Flag => "true or false",
        Sort::Number | Sort::Yaw | Sort::Time => "a number",
        Sort::Whole => "a whole number",
        Sort::Text | Sort::Path => "text",
        Sort::Point => "a point",
        Sort::PointOrNothing => "a point or null",
        Sort::Handle => "a handle",
        Sort::Value => "a value",
        Sort::Description => "a record or a list",
    }
}

pub fn is_optional(name: &str, sort: Sort) -> bool {
    matches!(sort, Sort::Anyone | Sort::PointOrNothing | Sort::Value)
        || ["formation", "points", "waypoints", "entries", "pools"].contains(&name)
}

fn read_handle(text: &str) -> Option<(ZoneId, u64)> {
    let (zone, number) = text.split_once('.')?;
    Some((zone.parse().ok()?, number.parse().ok()?))
}

pub fn write_handle(zone: ZoneId, number: u64) -> Json {
    format!("{zone}.{number}").into()
}

fn point_in(json: &Json, frame: Frame) -> Option<Value> {
    let [x, y, z] = <&[Json; 3]>::try_from(&json.as_array()?[..]).ok()?.each_ref().map(Json::as_f64);
    Some(frame.to_world([x?, y?, z?].map(|length| length as f32)).into())
}

fn read(name: &str, sort: Sort, json: &Json, frame: Frame) -> Result<Option<Value>> {
    Ok(match sort {
        _ if json.is_null() => is_optional(name, sort).then_some(Value::Nothing),
        Sort::Someone | Sort::Anyone => json.as_u64().map(|id| Gid(id).as_id().into()),
        Sort::Flag => json.as_bool().map(Into::into),
        Sort::Number | Sort::Yaw | Sort::Time | Sort::Whole if json.is_number() => {
            Some(value_in(Some(name), json, frame, 0)?)
        }
        Sort::Text | Sort::Path => json.as_str().map(Into::into),
        Sort::Point | Sort::PointOrNothing => point_in(json, frame),
        Sort::Value => Some(value_in(None, json, frame, 0)?),
        Sort::Description => Some(value_in(Some(name), json, frame, 0)?),
        _ => None,
    })
}

/// With no key it is a project's own value, in which only three numbers, and a record of `id` alone, are special.
fn value_in(key: Option<&str>, json: &Json, frame: Frame, depth: usize) -> Result<Value> {
    if depth > DEEPEST_VALUE {
        return Err(Error::new(ErrorKind::Limit, format!("a value may be {DEEPEST_VALUE} deep")));
    }
    let is = |keys: &[&str]| key.is_some_and(|key| keys.contains(&key));
    Ok(match json {
        Json::Null => Value::Nothing,
        Json::Bool(flag) => (*flag).into(),
        Json::String(text) => text.as_str().into(),
        Json::Number(id) if is(&PEOPLE) => {
            Gid(id.as_u64().ok_or_else(|| invalid(format!("{id} is no id")))?).as_id().into()
        }
        Json::Number(key) if key.as_u64().is_some_and(|key| key > 1 << 53) && is(&["key"]) => {
            return Err(invalid(format!(
                "the key {key} has over 53 bits, which JSON does not carry everywhere"
            )));
        }
        Json::Number(number) => {
            let scale = if is(&LENGTHS) { frame.metres_per_unit().into() } else { 1.0 };
            (number.as_f64().unwrap_or_default() * scale).into()
        }
        Json::Array(items) => match point_in(json, frame) {
            Some(point) => point,
            None => Value::list(
                items.iter().map(|item| value_in(key, item, frame, depth + 1)).collect::<Result<Vec<_>>>()?,
            ),
        },
        Json::Object(fields) => match fields.get("id").and_then(Json::as_u64).filter(|_| fields.len() == 1) {
            Some(id) => Gid(id).as_id().into(),
            None => {
                let is_ours = key.is_some() && !is(&PROJECTS_OWN);
                let mut record = Vec::new();
                for (name, field) in fields {
                    record.push((name.as_str(), value_in(is_ours.then_some(name), field, frame, depth + 1)?));
                }
                Value::record(record)
            }
        },
    })
}

pub fn write_answer(
    row: &Row,
    answer: &Value,
    zone: ZoneId,
    frame: Frame,
    number_of: &dyn Fn(Id) -> Option<u64>,
) -> String {
    let writer = Writer { frame, tick_rate: 1, number_of };
    let gives_handles = row.answer == Sort::Handle || GIVE_HANDLES.contains(&row.name);
    match row.answer {
        Sort::Nothing => "null".to_owned(),
        Sort::Value => writer.value(answer).to_string(),
        _ => described("", answer, writer, (zone, gives_handles)).to_string(),
    }
}

fn described(key: &str, value: &Value, writer: Writer<'_>, (zone, gives_handles): (ZoneId, bool)) -> Json {
    match value {
        Value::Id(id) if key == "key" => json!(id.to_number()),
        Value::Id(id) if key == "spot" || (gives_handles && key != "npc") => {
            write_handle(zone, id.to_number())
        }
        &Value::Number(metres) if LENGTHS.contains(&key) => {
            json!(number(metres as f32 / writer.frame.metres_per_unit()))
        }
        // A typed client takes no fraction where it expects a count.
        &Value::Number(whole) if whole.fract() == 0.0 && whole.abs() <= (1_u64 << 53) as f64 => {
            json!(whole as i64)
        }
        &Value::Number(amount) => json!(number(amount as f32)),
        Value::List(items) => {
            items.iter().map(|item| described(key, item, writer, (zone, gives_handles))).collect()
        }
        Value::Record(fields) if !PROJECTS_OWN.contains(&key) => fields
            .iter()
            .map(|(key, field)| (&**key, described(key, field, writer, (zone, gives_handles))))
            .collect(),
        _ => writer.value(value),
    }
}
