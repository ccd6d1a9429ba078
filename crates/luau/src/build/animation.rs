//! Reads a kind's `model`, `events`, `attachments` and `clips`.

use std::collections::BTreeMap;

use denizen_core::{Clip, Kind};
use mlua::{Result, Value};

use super::reader::Reader;
use crate::failure::refusal;
use crate::models::{ModelSource, Wanted};
use crate::values::{self, Entries, as_number, mismatch};

const CLIP_KEYS: &[&str] = &["seconds", "activity", "weight", "loop", "speed", "rate", "events", "points"];

pub fn model(reader: &Reader<'_>, value: &Value) -> Result<Wanted> {
    let Entries { listed, named } = reader.one_or_entries("`model`", "a file or a list of files", value)?;
    let metres_per_unit =
        reader.keys("`model`", named, &["metres_per_unit"])?.get("metres_per_unit", scale)?;
    let paths =
        listed.iter().map(|path| reader.text("a file of `model`", path)).collect::<Result<Vec<_>>>()?;
    if paths.is_empty() {
        return Err(refusal("`model` needs a file"));
    }
    let (file, line) = reader.place();
    Ok(Wanted { source: ModelSource { paths, metres_per_unit }, file: file.to_owned(), line })
}

fn scale(_: &Reader<'_>, what: &str, value: &Value) -> Result<f32> {
    let scale = Some(values::number(what, value)?).filter(|scale| scale.is_finite() && *scale > 0.0);
    scale.ok_or_else(|| refusal(format!("{what} must be finite and above 0")))
}

/// A model numbers its events with gaps, so this table is neither a list nor a record.
pub fn events(kind: Kind, reader: &Reader<'_>, value: &Value) -> Result<Kind> {
    let mut names = BTreeMap::new();
    values::plain_table("`events`", value)?.for_each(|key: Value, name: Value| {
        reader.budget().charge(1)?;
        let key = match key {
            Value::Integer(number) => number.to_string(),
            Value::String(_) => reader.text("an event", &key)?,
            _ => return Err(refusal("`events` has a key that is neither a name nor a whole number")),
        };
        match names.insert(key.clone(), name) {
            Some(_) => Err(refusal(format!("`{key}` in `events` is given twice"))),
            None => Ok(()),
        }
    })?;
    reader.fold_by_name(&names, kind, |kind, reader, in_model, name| {
        Ok(kind.event(in_model, &reader.text(&format!("`{in_model}` in `events`"), name)?))
    })
}

pub fn attachment(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let keys = reader.record(&format!("the attachment `{name}`"), value, &["bone", "offset"])?;
    let offset = keys.point("offset")?;
    Ok(kind.attachment(name, &keys.need("bone", Reader::text)?, offset.unwrap_or_default()))
}

pub fn clip(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let owner = format!("the clip `{name}`");
    if !value.is_table() {
        let seconds = as_number(value).ok_or_else(|| mismatch(&owner, "its seconds or a table", value))?;
        return Ok(kind.clip(Clip::new(name, seconds as f32)));
    }
    let keys = reader.record(&owner, value, CLIP_KEYS)?;
    let clip = keys.number("seconds")?.map_or_else(|| Clip::named(name), |seconds| Clip::new(name, seconds));
    let clip = keys.fold(clip, |clip, reader, key, what, value| {
        let number = || values::number(what, value);
        Ok(match key {
            "activity" => clip.activity(&reader.text(what, value)?),
            "weight" => clip.weight(number()?),
            "loop" => clip.looping(values::flag(what, value)?),
            "speed" => clip.speed(number()?),
            "rate" => clip.rate(number()?),
            "events" => reader.fold_named(what, value, clip, clip_event)?,
            "points" => reader.fold_named(what, value, clip, clip_point)?,
            _ => clip,
        })
    })?;
    Ok(kind.clip(clip))
}

fn clip_event(clip: Clip, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Clip> {
    let what = format!("the time of the event `{name}`");
    let times = match value {
        Value::Table(_) => values::list(reader.budget(), &what, value)?,
        only => vec![only.clone()],
    };
    reader.budget().charge(times.len() * (name.len() / values::BYTES_PER_STEP))?;
    times.iter().try_fold(clip, |clip, time| Ok(clip.event(values::number(&what, time)?, name)))
}

fn clip_point(clip: Clip, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Clip> {
    let places = values::list(reader.budget(), &format!("`{name}` in `points`"), value)?;
    let each = format!("each place of `{name}`");
    Ok(clip.point(name, &places.iter().map(|place| values::point(&each, place)).collect::<Result<Vec<_>>>()?))
}
