//! The manual's page of calls and events.

use super::rows::{LEFT_OUT, Row, rows};
use super::schema::{events, in_words};
use super::values::{is_optional, wanted};

fn table<'a>(rows: impl Iterator<Item = &'a Row>) -> String {
    let line = |row: &Row| {
        let argument =
            |&(name, sort): &(&str, _)| format!("`{name}`{}", if is_optional(name, sort) { "?" } else { "" });
        let arguments = row.parameters.iter().map(argument).collect::<Vec<_>>().join(", ");
        let answer = if row.answer == denizen_calls::Sort::Nothing { "" } else { wanted(row.answer) };
        format!("| `{}` | {arguments} | {answer} | {} |\n", row.name, in_words(row.doc))
    };
    format!("| Call | Arguments | Answer | |\n|---|---|---|---|\n{}", rows.map(line).collect::<String>())
}

pub fn reference() -> String {
    let event = |(name, text, fields): (&str, String, Vec<(&str, _)>)| {
        let fields: Vec<String> = fields.iter().map(|field| format!("`{}`", field.0)).collect();
        format!("| `{name}` | {} | {text} |\n", fields.join(", "))
    };
    let left_out: String = LEFT_OUT.iter().map(|(name, why)| format!("- `{name}`: {why}.\n")).collect();
    format!(
        "# The server's calls and events\n\n\
         This page is generated, as is [the schema](server-schema.json), which types each argument and each event's fields. \
         It leaves a record or a list untyped, in an argument or an answer, so go by the text here for their keys. \
         [The protocol](protocol.md) says how to send calls.\n\n\
         An argument with `?` may be null or left out. Where a text says metres, the protocol has the level file's units.\n\n\
         ## Inputs\n\n{}\n## Queries\n\n{}\n## Events\n\n\
         Each also has `type`, `tick` and `time`. One that is about someone has their `id` and, but for a `task`, their `name`.\n\n\
         | Type | Fields | |\n|---|---|---|\n{}\n## What a world has and the protocol lacks\n\n{left_out}",
        table(rows().values().filter(|row| !row.is_query)),
        table(rows().values().filter(|row| row.is_query)),
        events().map(event).collect::<String>(),
    )
}
