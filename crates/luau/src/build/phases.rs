//! Reads `at_health` and timers, which make the phases of a fight.

use std::collections::BTreeMap;

use denizen_core::internal::{stock_tasks, timer_part};
use denizen_core::{Kind, Timer};
use mlua::{Result, Value};

use super::reader::Reader;
use crate::failure::refusal;
use crate::sandbox::budget::Budget;
use crate::values::{self, Entries, as_number};

pub const TIMER_KEYS: &[&str] = &["after", "every", "spread", "group"];

pub fn thresholds(kind: Kind, reader: &Reader<'_>, table: &Value) -> Result<Kind> {
    let mut entries = Vec::new();
    values::plain_table("`at_health`", table)?.for_each(|share: Value, reaction: Value| {
        let share = as_number(&share).filter(|share| (0.0..=1.0).contains(share));
        let wrong = || refusal("each key of `at_health` must be a share from 0 to 1, as in `[0.5] = ...`");
        entries.push((share.ok_or_else(wrong)?, reaction));
        reader.budget().charge(1)
    })?;
    entries.sort_by(|a, b| b.0.total_cmp(&a.0));
    entries.into_iter().try_fold(kind, |kind, (share, reaction)| {
        let share = share as f32;
        if reaction.is_string() {
            return Ok(kind.at_health(share, &reader.text("a name", &reaction)?));
        }
        // With the kind's name, so that it adds to an ancestor's at the same share.
        let name = format!("{} at {share} health", kind.name());
        Ok(with_reaction(kind, reader, &name, &[reaction])?.at_health(share, &name))
    })
}

pub fn combat_timer(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let owner = format!("the timer `{name}`");
    if !value.is_table() {
        return Ok(kind.combat_timer(Timer::new(name, values::number(&owner, value)?)));
    }
    let Entries { listed, named } = Entries::of(reader.budget(), &owner, value)?;
    reader.keys(&owner, named.clone(), TIMER_KEYS)?;
    let kind = kind.combat_timer(timer(reader.budget(), name, &named)?);
    if listed.is_empty() {
        Ok(kind)
    } else if stock_tasks().any(|task| task.name == name) {
        match &listed[..] {
            [Value::Function(_)] => with_reaction(kind, reader, name, &listed),
            steps => with_reaction(kind, reader, &timer_part(name), steps),
        }
    } else {
        with_reaction(kind, reader, name, &listed)
    }
}

/// `entries` holds only [`TIMER_KEYS`].
pub fn timer(budget: &Budget, name: &str, entries: &BTreeMap<String, Value>) -> Result<Timer> {
    let what = |key: &str| format!("`{key}` of the timer `{name}`");
    let number = |key| entries.get(key).map(|value| values::number(&what(key), value)).transpose();
    let every = number("every")?;
    let first = number("after")?
        .or(every)
        .ok_or_else(|| refusal(format!("the timer `{name}` needs `after` or `every`")))?;
    let mut timer = Timer::new(name, first);
    if let Some(every) = every {
        timer = timer.every(every);
    }
    if let Some(spread) = number("spread")? {
        timer = timer.spread(spread);
    }
    if let Some(group) = entries.get("group") {
        timer = timer.group(&values::text(budget, &what("group"), group)?);
    }
    Ok(timer)
}

/// A function on its own becomes a handler, so that it interrupts nothing. Anything else becomes a part.
fn with_reaction(kind: Kind, reader: &Reader<'_>, name: &str, steps: &[Value]) -> Result<Kind> {
    match steps {
        [function @ Value::Function(_)] => {
            let script = reader.script(name, function)?;
            Ok(kind.on(name, move |me| script.handle(me)))
        }
        _ => Ok(kind.part(name, reader.body(steps)?)),
    }
}
