//! Reads the table of `npc "name" { ... }`.

use std::rc::Rc;

use denizen_core::internal::{KindInternals, is_slip};
use denizen_core::{Kind, Locomotion, PathOptions, Rank, StimulusKind};
use mlua::{Result, Value};

use super::piece::{Form, Piece};
use super::reader::Reader;
use super::{animation, combat, effects, life, mob, paths};
use crate::failure::{not_one_of, refusal, unknown};
use crate::models::Draft;
use crate::values::{self, unknown_key};

const TEXT_KEYS: &[&str] = &[
    "extends",
    "classname",
    "formerly",
    "faction",
    "locomotion",
    "signals",
    "host_tasks",
    "host_events",
    "hears",
    "model",
    "default_state",
];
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
    "vars_formerly",
    "conditions",
    "parts",
    "states",
    "on",
    "also_on",
    "brain",
    "walk_speed",
    "hearing",
    "through_walls",
    "notices_corpses",
    "squads",
    "talks",
    "awareness",
    "blood",
    "damage_scales",
    "hit_groups",
    "body_groups",
    "assets",
    "events",
    "attachments",
    "clips",
    "weapons",
    "attacks",
    "sounds",
    "effects",
];
const LOCOMOTIONS: [(&str, Locomotion); 4] = [
    ("walk", Locomotion::Walk),
    ("fly", Locomotion::Fly),
    ("swim", Locomotion::Swim),
    ("fixed", Locomotion::Fixed),
];

pub fn npc(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    read(reader, Kind::new(name), table).map(Form::Kind)
}

pub fn director(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    read(reader, Kind::director(name), table).map(Form::Director)
}

fn read(reader: &Reader<'_>, bare: Kind, table: &Value) -> Result<Rc<Draft>> {
    let entries = values::record(reader.budget(), "a kind", table)?;
    let (file, line) = reader.place();
    let (mut model, extends) = (None, entries.contains_key("extends"));
    let kind = reader.fold(&entries, bare.written_at(file, line), |kind, reader, key, value| {
        if key == "model" {
            model = Some(animation::model(reader, value)?);
            Ok(kind)
        } else if extends && names_a_part(key, value) {
            with_replacement(kind, reader, key, value, extends)
        } else if mob::KEYS.contains(&key) {
            mob::with_key(kind, reader, key, value)
        } else if life::KEYS.contains(&key) {
            life::with_key(kind, reader, key, value)
        } else if key == "also_on" {
            Ok(kind)
        } else if TEXT_KEYS.contains(&key) || OTHER_KEYS.contains(&key) {
            with_key(kind, reader, key, value)
        } else {
            with_replacement(kind, reader, key, value, extends)
        }
    })?;
    // Last, or the kind's own `on` would replace what these add.
    let added = entries.into_iter().filter(|(key, _)| key == "also_on").collect();
    let kind = reader.fold(&added, kind, with_key)?;
    Ok(Rc::new(Draft { kind, model }))
}

fn is_node(value: &Value) -> bool {
    let is_built = |form: &Form| matches!(form, Form::Node(_) | Form::StockTask(_) | Form::Inherited);
    value.is_function() || Piece::of(value).is_some_and(|piece| is_built(&piece.form))
}

/// A mob's keys are such common words that a part may share one. The value tells them apart.
fn names_a_part(key: &str, value: &Value) -> bool {
    (mob::KEYS.contains(&key) || life::KEYS.contains(&key))
        && (is_node(value) || (value.is_string() && !["rank", "group"].contains(&key)))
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
        "default_state" => kind.default_state(&text()?),
        "locomotion" => kind.locomotion(locomotion(&text()?)?),
        "classname" => each_name(kind, Kind::classname)?,
        "formerly" => each_name(kind, Kind::formerly)?,
        "signals" => each_name(kind, Kind::signal)?,
        "host_tasks" => each_name(kind, Kind::host_task)?,
        "host_events" => each_name(kind, Kind::host_event)?,
        "health" => kind.health_by_difficulty(reader.by_difficulty(what, value)?),
        "walk_speed" => kind.walk_speed(number()?),
        "hearing" => kind.hearing(number()?),
        "through_walls" => kind.through_walls(number()?),
        "speed" => kind.speed(number()?),
        "acceleration" => kind.acceleration(number()?),
        "turn_speed" => kind.turn_speed(number()?),
        "memory" => kind.memory(number()?),
        "think_rate" => kind.think_rate(number()?),
        "host_driven" => kind.host_driven(values::flag(what, value)?),
        "notices_corpses" => kind.notices_corpses(values::flag(what, value)?),
        "squads" => kind.squads(values::flag(what, value)?),
        "talks" => kind.talks(values::flag(what, value)?),
        "hears" => kind.hears(stimuli(reader, value)?),
        "awareness" => {
            let keys = reader.record(what, value, &["notice", "forget"])?;
            kind.awareness(keys.need_number("notice")?, keys.need_number("forget")?)
        }
        "blood" => kind.blood(effects::blood(value)?),
        "events" => animation::events(kind, reader, value)?,
        "attachments" => reader.fold_named(what, value, kind, animation::attachment)?,
        "clips" => reader.fold_named(what, value, kind, animation::clip)?,
        "weapons" => reader.fold_named(what, value, kind, combat::weapon)?,
        "attacks" => reader.fold_named(what, value, kind, combat::attack)?,
        "sounds" => reader.fold_named(what, value, kind, effects::sound)?,
        "effects" => reader.fold_named(what, value, kind, effects::effect)?,
        "assets" => reader.fold_named(what, value, kind, effects::assets)?,
        "damage_scales" | "hit_groups" | "body_groups" => {
            reader.fold_named(what, value, kind, |kind, reader, name, value| {
                with_entry(kind, reader, key, name, value)
            })?
        }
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
        ("body", "from_model") if values::flag(what, value)? => kind.sized_by_model(),
        ("body", "from_model") => kind,
        ("body", _) => {
            return Err(unknown_key("`body`", name, &["radius", "height", "eye_height", "from_model"]));
        }
        ("sight", "range") => kind.sight_range(number()?),
        ("sight", "cone") => kind.sight_cone(number()?),
        ("sight", _) => return Err(unknown_key("`sight`", name, &["range", "cone"])),
        ("damage_scales", _) => kind.damage_scale(name, number()?),
        ("hit_groups", _) => kind.hit_group_scale(values::parse(name)?, number()?),
        ("body_groups", _) => kind.body_group(name, values::count(what, value)?),
        ("vars", _) => kind.var(name, values::plain(reader.budget(), what, value)?),
        ("vars_formerly", _) => {
            let names = values::names(reader.budget(), what, value)?;
            names.iter().fold(kind, |kind, former| kind.var_formerly(name, former))
        }
        ("conditions", _) => kind.condition(name, reader.condition(value)?),
        ("parts", _) => kind.part(name, reader.node(value)?),
        ("states", _) => kind.state(name, reader.node(value)?),
        ("also_on", _) => {
            let script = reader.script(what, value)?;
            kind.also_on(name, move |me| script.handle(me))
        }
        _ => {
            let script = reader.script(what, value)?;
            kind.on(name, move |me| script.handle(me))
        }
    })
}

/// The `hears` of a kind or a schedule.
pub fn stimuli(reader: &Reader<'_>, value: &Value) -> Result<Vec<StimulusKind>> {
    values::names(reader.budget(), "`hears`", value)?.iter().map(|name| values::parse(name)).collect()
}

fn locomotion(word: &str) -> Result<Locomotion> {
    values::find(&LOCOMOTIONS, word)
        .ok_or_else(|| not_one_of("locomotion", word, &LOCOMOTIONS.map(|(name, _)| name)))
}

/// Whether an ancestor has the part is known only when the project is built.
fn with_replacement(
    kind: Kind,
    reader: &Reader<'_>,
    key: &str,
    value: &Value,
    extends: bool,
) -> Result<Kind> {
    // A slip is only for a key that could take this value, or `fight` would be mistaken for `sight`.
    let rivals = match value {
        Value::String(word) if word.to_string_lossy().parse::<Rank>().is_ok() => {
            [TEXT_KEYS, &["brain", "rank"]].concat()
        }
        Value::String(_) => [TEXT_KEYS, &["brain"]].concat(),
        _ if is_node(value) => vec!["brain"],
        Value::Table(list) if list.raw_get(1).is_ok_and(|first| is_node(&first)) => {
            return Err(refusal(format!("`{key}` takes one node; put several in `sequence {{ ... }}`")));
        }
        _ => return Err(unknown("key", key, [TEXT_KEYS, OTHER_KEYS, mob::KEYS, life::KEYS].concat())),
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
