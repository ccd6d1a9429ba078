//! Reads the keys of a kind that living worlds use, and routines.

use denizen_core::internal::LineInternals;
use denizen_core::{Kind, Line, Node};
use mlua::{Result, Value};

use super::piece::Form;
use super::reader::Reader;
use crate::failure::refusal;
use crate::values::{self, Entries, as_number, mismatch};

pub const KEYS: &[&str] = &["group", "shared", "barks"];
const LINE_KEYS: &[&str] = &["when", "facts", "once", "rest", "seconds", "reply"];

pub fn with_key(kind: Kind, reader: &Reader<'_>, key: &str, value: &Value) -> Result<Kind> {
    let what = &format!("`{key}`");
    match key {
        "group" => Ok(kind.group(&reader.text(what, value)?)),
        "shared" => reader.fold_named(what, value, kind, |kind, reader, name, value| {
            Ok(kind.shared(name, values::plain(reader.budget(), &format!("`{name}` in `shared`"), value)?))
        }),
        _ => reader.fold_named(what, value, kind, |kind, reader, concept, lines| {
            let what = format!("the barks for `{concept}`");
            let entries = reader.one_or_entries(&what, "a line or a list of lines", lines)?;
            // Keys at this level make it one line, and not a list of them.
            let lines = if entries.named.is_empty() { entries.listed } else { vec![lines.clone()] };
            lines.iter().try_fold(kind, |kind, written| Ok(kind.bark(concept, line(reader, written)?)))
        }),
    }
}

fn line(reader: &Reader<'_>, written: &Value) -> Result<Line> {
    let Entries { listed, named } =
        reader.one_or_entries("a line", "text, or a table that begins with that", written)?;
    let [words] = &listed[..] else {
        return Err(refusal(
            "a line with keys has its words first, and only those, as in `{ \"Halt!\", once = true }`",
        ));
    };
    let (file, number) = reader.place();
    let bare = Line::new(&reader.text("a line's words", words)?).written_at(file, number);
    reader.keys("a line", named, LINE_KEYS)?.fold(bare, |line, reader, key, what, value| {
        Ok(match (key, value) {
            ("when", _) => line.when(reader.condition(value)?),
            ("facts", _) => reader.fold_named(what, value, line, |line, reader, name, value| {
                Ok(line.fact(name, values::plain(reader.budget(), &format!("the fact `{name}`"), value)?))
            })?,
            ("once", Value::Boolean(_)) => values::switch(what, value, line, Line::once)?,
            ("once", Value::String(word)) if *word == "world" => line.once_for_all(),
            ("once", _) => return Err(mismatch(what, "true, or \"world\"", value)),
            ("rest", _) => line.rest(values::number(what, value)?),
            ("seconds", _) => line.lasting(values::number(what, value)?),
            _ => line.reply(&reader.text(what, value)?),
        })
    })
}

pub fn routine(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let usage = || {
        refusal(
            "`routine` takes a table of hours from 0 to 24, as in `routine { [6] = \"work\", [21.5] = \"sleep\" }`",
        )
    };
    let [table] = given else { return Err(usage()) };
    let mut hours = Vec::new();
    values::plain_table("`routine`", table)?.for_each(|hour: Value, node: Value| {
        hours.push((as_number(&hour).filter(|hour| (0.0..=24.0).contains(hour)).ok_or_else(usage)?, node));
        reader.budget().charge(1)
    })?;
    hours.sort_by(|a, b| a.0.total_cmp(&b.0));
    let stretches = hours.iter().map(|(hour, node)| Ok((*hour as f32, reader.node(node)?)));
    Ok(Form::Node(reader.mark(Node::routine(stretches.collect::<Result<Vec<_>>>()?))))
}
