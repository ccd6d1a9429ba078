//! Checks a file's globals before it runs, so that a slip shows even in a function that is seldom called.

use denizen_core::internal::{did_you_mean, is_slip, stock_conditions, stock_tasks};
use denizen_core::{Error, Result};
use mlua::{Lua, Value};

use crate::compile::{Mention, Survey};
use crate::failure::{USE_VARS, script_error};

const WITHHELD: &[(&[&str], &str)] = &[
    (&["coroutine"], "a coroutine cannot be saved, so build a `sequence`"),
    (&["buffer", "newproxy", "_G"], USE_VARS),
    (&["os"], "scripts have no clock but `me.time`"),
    (&["io", "loadstring", "load", "dofile"], "a file gets at another by `require`"),
    (&["getfenv", "setfenv", "debug", "gcinfo", "collectgarbage"], "scripts cannot look into the VM"),
];

pub fn withheld() -> impl Iterator<Item = &'static str> {
    WITHHELD.iter().flat_map(|(names, _)| names.iter().copied())
}

pub fn check(lua: &Lua, survey: &Survey) -> Result<()> {
    if let Some(Mention { line, name }) = survey.globals_assigned.first() {
        let message = format!(
            "the global `{name}` cannot be assigned; make it `local`, or declare it in `vars` if it changes"
        );
        return Err(script_error(message).at_line(*line));
    }
    if let Some(Mention { line, name }) = survey.conditions_before_operators.first() {
        let message = format!(
            "Luau's `and` and `or` run once, at load; join `{name}` to another with `all {{ a, b }}` or `any {{ a, b }}`"
        );
        return Err(script_error(message).at_line(*line));
    }
    let known: Vec<String> = lua.globals().pairs::<String, Value>().flatten().map(|(name, _)| name).collect();
    match survey.globals_read.iter().find(|global| !known.contains(&global.name)) {
        Some(Mention { line, name }) => Err(script_error(missing(name, &known).message()).at_line(*line)),
        None => Ok(()),
    }
}

fn missing(name: &str, known: &[String]) -> Error {
    if let Some((_, reason)) = WITHHELD.iter().find(|(names, _)| names.contains(&name)) {
        return script_error(format!("`{name}` is not available: {reason}"));
    }
    if name == "me" {
        return script_error(
            "there is no `me` here; it is a function's first parameter, as in `function(me)`",
        );
    }
    let known = || known.iter().map(String::as_str);
    if !is_slip(name, known()) {
        let stem = name.split_inclusive('_').next().filter(|stem| stem.ends_with('_'));
        let kin = stock_conditions()
            .map(|stock| stock.name)
            .filter(|known| stem.is_some_and(|stem| known.starts_with(stem)));
        let hint = match kin.collect::<Vec<_>>().join("`, `") {
            kin if kin.is_empty() => "a kind's own names are written in quotes".to_owned(),
            kin => format!("there are `{kin}`, and a kind's own names are written in quotes"),
        };
        return script_error(format!("no task, condition or function `{name}`; {hint}"));
    }
    // Call it what the likeliest word is. A task wins a tie, as `chase` does over `chance`.
    let distance = |word: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), word);
    let sorts: [(&str, Vec<&str>); 3] = [
        ("task", stock_tasks().map(|task| task.name).collect()),
        ("condition", stock_conditions().map(|condition| condition.name).collect()),
        ("function", known().collect()),
    ];
    let likeliest = sorts.into_iter().min_by_key(|(_, names)| names.iter().map(distance).min());
    let (sort, names) = likeliest.unwrap_or_default();
    did_you_mean(sort, name, names)
}
