//! Reads the keys of a kind that servers use.

use denizen_core::Kind;
use denizen_core::internal::THREAT_NUMBERS;
use mlua::{Result, Value};

use super::reader::Reader;
use super::{abilities, phases};
use crate::values::{self, mismatch};

pub const KEYS: &[&str] = &[
    "threat",
    "rank",
    "level",
    "corpse_time",
    "wander",
    "stats",
    "abilities",
    "at_health",
    "timers",
    "attackable",
    "unseen",
];

pub fn with_key(kind: Kind, reader: &Reader<'_>, key: &str, value: &Value) -> Result<Kind> {
    let what = &format!("`{key}`");
    Ok(match key {
        "threat" => threat(kind, reader, value)?,
        "rank" => kind.rank(values::parse(&reader.text(what, value)?)?),
        "level" => kind.level(values::level(what, value)?),
        "attackable" => kind.attackable(values::flag(what, value)?),
        "unseen" => kind.unseen(values::flag(what, value)?),
        "corpse_time" => kind.corpse_time(values::number(what, value)?),
        "wander" => kind.wander(values::number(what, value)?),
        "stats" => reader.fold_named(what, value, kind, |kind, _, name, value| {
            Ok(kind.stat(name, values::number(&format!("the stat `{name}`"), value)?))
        })?,
        "abilities" => reader.fold_named(what, value, kind, abilities::ability)?,
        "at_health" => phases::thresholds(kind, reader, value)?,
        _ => reader.fold_named(what, value, kind, phases::combat_timer)?,
    })
}

fn threat(kind: Kind, reader: &Reader<'_>, value: &Value) -> Result<Kind> {
    match value {
        Value::Boolean(true) => return Ok(kind.change_threat(|inherited| inherited)),
        Value::Table(_) => {}
        _ => return Err(mismatch("`threat`", "true or a table of rules", value)),
    }
    let known: Vec<_> = THREAT_NUMBERS.iter().map(|(name, _)| *name).chain(["passive"]).collect();
    let keys = reader.record("`threat`", value, &known)?;
    let is_passive = keys.flag("passive")?;
    let numbers = THREAT_NUMBERS.iter().map(|(name, _)| keys.number(name)).collect::<Result<Vec<_>>>()?;
    let aggro = keys.number("aggro")?;
    Ok(kind.change_threat(move |mut rules| {
        for (&(name, number), given) in THREAT_NUMBERS.iter().zip(&numbers) {
            let number = number(&mut rules);
            // Inherited bounds give way, or a small `aggro` would silently be raised to the least.
            *number = given.unwrap_or(match (name, aggro) {
                ("least_aggro", Some(aggro)) => number.min(aggro),
                ("most_aggro", Some(aggro)) => number.max(aggro),
                _ => *number,
            });
        }
        if let Some(is_passive) = is_passive {
            rules = rules.passive(is_passive);
        }
        rules
    }))
}
