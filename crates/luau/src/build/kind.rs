//! Reads the table of `npc "name" { ... }`.

use std::rc::Rc;

use denizen_core::{Kind, Locomotion, PathOptions};
use mlua::{Result, Value};

use super::paths;
use super::piece::{Form, Piece};
use super::reader::Reader;
use crate::failure::{is_slip, refusal, unknown};
use crate::values::{self, unknown_key};

const TEXT_KEYS: &[&str] = &["extends", "classname", "faction", "locomotion", "signals", "host_tasks"];
const OTHER_KEYS: &[&str] = &[
    "health",
    "speed",
    "acceleration",
    "turn_speed",
    "memory",
    "think_rate",
    "host_driven",
    "body",
    "sight",
    "paths",
    "vars",
    "conditions",
    "parts",
    "states",
    "on",
    "brain",
];
const LOCOMOTIONS: [(&str, Locomotion); 4] = [
    ("walk", Locomotion::Walk),
    ("fly", Locomotion::Fly),
    ("swim", Locomotion::Swim),
    ("fixed", Locomotion::Fixed),
];

pub fn read(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    let entries = values::record(reader.budget(), "a kind", table)?;
    let (file, line) = reader.place();
    let kind =
        reader.fold(&entries, Kind::new(name).written_at(file, line), |kind, reader, key, value| {
            if TEXT_KEYS.contains(&key) || OTHER_KEYS.contains(&key) {
                with_key(kind, reader, key, value)
            } else {
                with_replacement(kind, reader, key, value, entries.contains_key("extends"))
            }
        })?;
    Ok(Form::Kind(Rc::new(kind)))
}

fn with_key(kind: Kind, reader: &Reader<'_>, key: &str, value: &Value) -> Result<Kind> {
    let what = &format!("`{key}`");
    let (number, text) = (|| values::number(what, value), || reader.text(what, value));
    let each_name = |kind, add: fn(Kind, &str) -> Kind| {
        values::names(reader.budget(), what, value)
            .map(|names| names.iter().fold(kind, |kind, name| add(kind, name)))
    };
    Ok(match key {
        "extends" => kind.extends(&text()?),
        "faction" => kind.faction(&text()?),
        "locomotion" => kind.locomotion(locomotion(&text()?)?),
        "classname" => each_name(kind, Kind::classname)?,
        "signals" => each_name(kind, Kind::signal)?,
        "host_tasks" => each_name(kind, Kind::host_task)?,
        "health" => kind.health(number()?),
        "speed" => kind.speed(number()?),
        "acceleration" => kind.acceleration(number()?),
        "turn_speed" => kind.turn_speed(number()?),
        "memory" => kind.memory(number()?),
        "think_rate" => kind.think_rate(number()?),
        "host_driven" => kind.host_driven(values::flag(what, value)?),
        "brain" => kind.brain(reader.node(value)?),
        "paths" => kind.paths(reader.fold_record(
            what,
            value,
            PathOptions::new(),
            |options, reader, key, value| paths::with_option(reader.budget(), options, key, value),
        )?),
        table => reader.fold_record(what, value, kind, |kind, reader, name, value| {
            with_entry(kind, reader, table, name, value)
        })?,
    })
}

/// One entry of a table such as `body` or `vars`.
fn with_entry(kind: Kind, reader: &Reader<'_>, table: &str, name: &str, value: &Value) -> Result<Kind> {
    let what = &format!("`{name}` in `{table}`");
    let number = || values::number(what, value);
    Ok(match (table, name) {
        ("body", "radius") => kind.radius(number()?),
        ("body", "height") => kind.height(number()?),
        ("body", "eye_height") => kind.eye_height(number()?),
        ("body", _) => return Err(unknown_key("`body`", name, &["radius", "height", "eye_height"])),
        ("sight", "range") => kind.sight_range(number()?),
        ("sight", "cone") => kind.sight_cone(number()?),
        ("sight", _) => return Err(unknown_key("`sight`", name, &["range", "cone"])),
        ("vars", _) => kind.var(name, values::plain(reader.budget(), what, value)?),
        ("conditions", _) => kind.condition(name, reader.condition(value)?),
        ("parts", _) => kind.part(name, reader.node(value)?),
        ("states", _) => kind.state(name, reader.node(value)?),
        _ => {
            let script = reader.script(what, value)?;
            kind.on(name, move |me| script.handle(me))
        }
    })
}

fn locomotion(word: &str) -> Result<Locomotion> {
    let found = LOCOMOTIONS.iter().find(|(name, _)| *name == word).map(|(_, locomotion)| *locomotion);
    found.ok_or_else(|| unknown("locomotion", word, LOCOMOTIONS.map(|(name, _)| name)))
}

/// Whether an ancestor has the part is known only when the project is built.
fn with_replacement(
    kind: Kind,
    reader: &Reader<'_>,
    key: &str,
    value: &Value,
    extends: bool,
) -> Result<Kind> {
    let is_built = Piece::of(value)
        .is_some_and(|piece| matches!(piece.form, Form::Node(_) | Form::StockTask(_) | Form::Inherited));
    // A slip is only for a key that could take this value, or `fight` would be mistaken for `sight`.
    let rivals = match value {
        Value::String(_) => [TEXT_KEYS, &["brain"]].concat(),
        _ if is_built || value.is_function() => vec!["brain"],
        _ => return Err(unknown("key", key, [TEXT_KEYS, OTHER_KEYS].concat())),
    };
    if is_slip(key, rivals.iter().copied()) {
        return Err(unknown("key", key, rivals));
    }
    if !extends {
        return Err(refusal(format!(
            "no key `{key}`, and a kind that extends nothing has no part to replace; new parts go in `parts`"
        )));
    }
    Ok(kind.replace_part(key, reader.node(value)?))
}
