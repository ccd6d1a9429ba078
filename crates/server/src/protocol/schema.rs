//! The protocol as a JSON Schema, from which clients' types can be generated.

use denizen_calls::Sort;
use denizen_core::internal::{EVENT_SIGNATURES, EVENTS};
use serde_json::{Map, Value, json};

use super::events::{HANDLES, TASK};
use super::rows::{Row, rows};
use super::values::is_optional;
use super::{MOST_CALLS, VERSION};

type Fields = Vec<(&'static str, Value)>;
type Words = &'static [&'static str];

fn of(sort: &str) -> Value {
    json!({ "type": sort })
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn or_null(schema: Value) -> Value {
    json!({ "anyOf": [schema, of("null")] })
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

/// A field whose name ends in `?` may be left out.
fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, schema) in fields {
        properties.insert(name.trim_end_matches('?').to_owned(), schema);
        if !name.ends_with('?') {
            required.push(name);
        }
    }
    json!({ "type": "object", "properties": properties, "required": required })
}

fn tag(name: &str) -> (&'static str, Value) {
    ("type", json!({ "const": name }))
}

/// One paragraph, with Rust's links turned into their words.
pub fn in_words(doc: &[&str]) -> String {
    let mut words =
        doc.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    while let Some((start, length)) =
        words.find("](").and_then(|start| Some((start, words[start..].find(')')?)))
    {
        words.replace_range(start..=start + length, "");
    }
    words.replace(['[', ']'], "").replace("World::", "").replace("`None`", "null")
}

fn of_sort(sort: Sort) -> Value {
    match sort {
        Sort::Nothing => of("null"),
        Sort::Someone => defined("id"),
        Sort::Anyone => or_null(defined("id")),
        Sort::Flag => of("boolean"),
        Sort::Number | Sort::Yaw | Sort::Time => of("number"),
        Sort::Whole => of("integer"),
        Sort::Text | Sort::Path | Sort::Handle => of("string"),
        Sort::Point => defined("point"),
        Sort::PointOrNothing => or_null(defined("point")),
        Sort::Value => json!({}),
        Sort::Description => json!({ "type": ["object", "array", "string", "null"] }),
    }
}

fn call(row: &Row) -> Value {
    let names: Vec<String> = row
        .parameters
        .iter()
        .map(|&(name, sort)| format!("{name}{}", if is_optional(name, sort) { "?" } else { "" }))
        .collect();
    let parameters =
        names.iter().zip(&row.parameters).map(|(name, parameter)| (name.as_str(), of_sort(parameter.1)));
    let mut schema = record([("call", json!({ "const": row.name }))].into_iter().chain(parameters));
    schema["additionalProperties"] = json!(false);
    schema["description"] = json!(in_words(row.doc));
    schema["x-answer"] = of_sort(row.answer);
    schema
}

/// From a field's type as the table of events has it.
fn of_type(written: &str) -> Value {
    let written = written.replace(' ', "");
    if let Some(inner) = written.strip_prefix("Option<").and_then(|rest| rest.strip_suffix('>')) {
        return or_null(of_type(inner));
    }
    match &*written {
        "Id" => or_null(defined("id")),
        "bool" => of("boolean"),
        "f32" => of("number"),
        "u64" | "OrderId" | "FixtureId" | "EntityId" => of("integer"),
        "[f32;3]" => defined("point"),
        "[f32;2]" | "[u8;3]" => list(of("number")),
        "Value" => json!({}),
        _ => of("string"),
    }
}

/// Each sort's name, its text, and its own fields.
pub fn events() -> impl Iterator<Item = (&'static str, String, Fields)> {
    let event = |(&(name, fields), &(doc, types)): (&(&'static str, Words), &(Words, Words))| {
        let field = |(index, &name): (usize, &&'static str)| match (name, types.get(index)) {
            ("particles", _) => vec![],
            ("scene", _) => vec![("entity", of("integer"))],
            ("error", _) => {
                vec![(name, of("string")), ("file", or_null(of("string"))), ("line", or_null(of("integer")))]
            }
            _ if HANDLES.contains(&name) => vec![(name, of("string"))],
            (_, written) => {
                vec![(name, written.map_or(or_null(of("string")), |written| of_type(written)))]
            }
        };
        (name, in_words(doc), fields.iter().enumerate().flat_map(field).collect())
    };
    let task = vec![
        ("serial", of("integer")),
        ("task", of("string")),
        ("arguments", of("object")),
        ("stop", or_null(of("string"))),
    ];
    let text = "It wants the game to start one of its tasks, which `answer` ends, or with a reason as `stop` to stop that.";
    EVENTS.iter().zip(EVENT_SIGNATURES).map(event).chain([(TASK, text.to_owned(), task)])
}

fn figure() -> Value {
    let words = ["kind?", "name?", "faction?", "state?", "clip?"].map(|name| (name, or_null(of("string"))));
    let numbers = ["yaw?", "health?", "full_health?", "radius?", "height?"].map(|name| (name, of("number")));
    let first = [("id", defined("id")), ("position?", defined("point")), ("key?", of("integer"))];
    record(first.into_iter().chain(words).chain(numbers))
}

pub fn schema() -> Value {
    let event = |(name, text, fields): (&str, String, Vec<(&'static str, Value)>)| {
        let usual = [
            tag(name),
            ("tick", of("integer")),
            ("time", of("number")),
            ("id?", or_null(defined("id"))),
            ("name?", of("string")),
        ];
        let mut schema = record(usual.into_iter().chain(fields));
        schema["description"] = json!(text);
        schema
    };
    let positions = json!({ "type": "object", "additionalProperties": of("integer") });
    let error = [("code", of("string")), ("message", of("string"))];
    let stream = [("stream", of("string")), ("instance?", of("string")), ("position", of("integer"))];
    let feed = [
        ("player", defined("id")),
        ("tick", of("integer")),
        ("whole", of("boolean")),
        ("figures", list(defined("figure"))),
        ("left", list(defined("id"))),
    ];
    let from_client = [
        record([
            tag("hello"),
            ("version", json!({ "const": VERSION })),
            ("client?", of("string")),
            ("events?", or_null(list(of("string")))),
            ("resume?", or_null(positions.clone())),
        ]),
        record([
            tag("batch"),
            ("id?", json!({})),
            ("instance?", or_null(of("string"))),
            ("calls", json!({ "type": "array", "items": defined("call"), "maxItems": MOST_CALLS })),
        ]),
    ];
    let from_server = [
        record([
            tag("welcome"),
            ("version", of("integer")),
            ("tick_rate", of("integer")),
            ("metres_per_unit", of("number")),
            ("zones", of("integer")),
            ("resume", positions),
        ]),
        record([tag("answers"), ("id", json!({})), ("answers", list(defined("answer")))]),
        record(
            [tag("events"), ("missed?", of("integer")), ("events", list(defined("event")))]
                .into_iter()
                .chain(stream),
        ),
        record([tag("feeds"), ("feeds", list(record(feed)))]),
        record([tag("error"), ("id?", json!({}))].into_iter().chain(error.clone())),
    ];
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Denizen's server protocol, version {VERSION}"),
        "oneOf": [defined("from_client"), defined("from_server")],
        "$defs": {
            "id": { "type": "integer", "minimum": 0 },
            "point": { "type": "array", "items": of("number"), "minItems": 3, "maxItems": 3 },
            "from_client": { "oneOf": from_client },
            "from_server": { "oneOf": from_server },
            "answer": { "oneOf": [record([("ok", json!({}))]), record([("error", record(error))])] },
            "figure": figure(),
            "call": { "oneOf": rows().values().map(call).collect::<Vec<_>>() },
            "event": { "oneOf": events().map(event).collect::<Vec<_>>() },
        },
    })
}
