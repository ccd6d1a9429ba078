//! The builders that combine nodes and conditions.

use denizen_core::{Branch, Condition, Node, Schedule, State};
use mlua::{Result, Value};

use super::piece::{Build, Finish, Form, Piece};
use super::reader::Reader;
use super::{kind, life, scenes, spawns, spots, stock};
use crate::failure::refusal;
use crate::script::ScriptTask;
use crate::values::{self, Entries, as_number, mismatch, unknown_key};

pub const BUILDERS: &[(&str, Build)] = &[
    ("npc", |reader, given| heading(reader, given, kind::npc)),
    ("director", |reader, given| heading(reader, given, kind::director)),
    ("spot", |reader, given| heading(reader, given, spots::spot)),
    ("routine", life::routine),
    ("spawn", |reader, given| heading(reader, given, spawns::spawn)),
    ("pool", |reader, given| heading(reader, given, spawns::pool)),
    ("scene", |reader, given| heading(reader, given, scenes::scene)),
    ("state", |reader, given| heading(reader, given, state)),
    ("schedule", |reader, given| heading(reader, given, schedule)),
    ("sequence", |reader, given| group(reader, given, Node::sequence)),
    ("parallel", |reader, given| group(reader, given, Node::parallel)),
    ("race", |reader, given| group(reader, given, Node::race)),
    ("choose", |reader, given| node(reader, Node::choose(branches(reader, given, false)?))),
    ("one_of", |reader, given| node(reader, Node::one_of(branches(reader, given, true)?))),
    ("best_of", |reader, given| node(reader, Node::best_of(branches(reader, given, true)?))),
    ("when", when),
    ("otherwise", |reader, given| Ok(unweighted(Branch::always(body(reader, given)?)))),
    ("weight", weight),
    ("pick", pick),
    ("guard", guard),
    ("wait_until", |reader, given| node(reader, Node::wait_until(only_condition(reader, given)?))),
    ("attempt", |reader, given| node(reader, Node::attempt(body(reader, given)?))),
    ("forever", |reader, given| node(reader, Node::forever(body(reader, given)?))),
    ("times", times),
    ("machine", machine),
    ("on", exit),
    ("after_job", exit_after_job),
    ("task", task),
    ("use", use_part),
    ("all", |reader, given| condition(reader, Condition::all(reader.conditions(&reader.items(given)?)?))),
    ("any", |reader, given| condition(reader, Condition::any(reader.conditions(&reader.items(given)?)?))),
    ("no", |reader, given| condition(reader, !only_condition(reader, given)?)),
    ("has", |reader, given| condition(reader, Condition::named(&only_name(reader, given)?))),
    ("can", |reader, given| {
        condition(reader, Condition::named(&format!("can_{}", only_name(reader, given)?)))
    }),
];

fn node(reader: &Reader<'_>, node: Node) -> Result<Form> {
    Ok(Form::Node(reader.mark(node)))
}

fn condition(reader: &Reader<'_>, condition: Condition) -> Result<Form> {
    Ok(Form::Condition(reader.mark_condition(condition)))
}

fn unweighted(branch: Branch) -> Form {
    Form::Branch { branch, is_weighted: false }
}

fn usage(reader: &Reader<'_>, arguments: &str) -> mlua::Error {
    refusal(format!("{} takes {arguments}", reader.what()))
}

fn body(reader: &Reader<'_>, given: &[Value]) -> Result<Node> {
    reader.body(&reader.items(given)?)
}

fn only_name(reader: &Reader<'_>, given: &[Value]) -> Result<String> {
    match given {
        [name @ Value::String(text)] if !text.as_bytes().is_empty() => reader.text("a name", name),
        _ => Err(usage(reader, &format!("a name, as in `{} \"name\"`", reader.builder))),
    }
}

fn only_condition(reader: &Reader<'_>, given: &[Value]) -> Result<Condition> {
    let [test] = &reader.items(given)?[..] else { return Err(usage(reader, "one condition")) };
    reader.condition(test)
}

/// The first argument, and the nodes after it as one.
fn first_and_body(reader: &Reader<'_>, given: &[Value], first: &str) -> Result<(Value, Node)> {
    match &reader.items(given)?[..] {
        [first, rest @ ..] if !rest.is_empty() => Ok((first.clone(), body(reader, rest)?)),
        _ => Err(usage(reader, &format!("{first} and then a node"))),
    }
}

fn heading(reader: &Reader<'_>, given: &[Value], finish: Finish) -> Result<Form> {
    Ok(Form::Heading { builder: reader.builder, name: only_name(reader, given)?, finish })
}

fn group(reader: &Reader<'_>, given: &[Value], make: fn(Vec<Node>) -> Node) -> Result<Form> {
    node(reader, make(reader.nodes(&reader.items(given)?)?))
}

fn is_branch(value: &Value) -> bool {
    Piece::of(value).is_some_and(|piece| matches!(piece.form, Form::Branch { .. }))
}

fn branch(reader: &Reader<'_>, value: &Value, may_be_weighted: bool) -> Result<Branch> {
    match is_branch(value).then(|| reader.take(value)).flatten() {
        Some(Form::Branch { branch, is_weighted }) if may_be_weighted || !is_weighted => Ok(branch),
        Some(_) => {
            Err(refusal(format!("{} would ignore this `weight`; use `one_of` or `best_of`", reader.what())))
        }
        None => reader.node(value).map(Branch::always),
    }
}

fn branches(reader: &Reader<'_>, given: &[Value], may_be_weighted: bool) -> Result<Vec<Branch>> {
    reader.items(given)?.iter().map(|item| branch(reader, item, may_be_weighted)).collect()
}

fn when(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let (test, then) = first_and_body(reader, given, "a condition")?;
    Ok(unweighted(Branch::when(reader.condition(&test)?, then)))
}

fn weight(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let (amount, branch) = match given {
        [amount, option] if is_branch(option) => (amount.clone(), branch(reader, option, false)?),
        _ => first_and_body(reader, given, "a number or a function")
            .map(|(amount, then)| (amount, Branch::always(then)))?,
    };
    let branch = match as_number(&amount) {
        Some(weight) => branch.weight(weight as f32),
        None if amount.is_function() => {
            let script = reader.script("a weight", &amount)?;
            branch.score(move |me| script.score(me))
        }
        None => return Err(mismatch("a weight", "a number or a function", &amount)),
    };
    Ok(Form::Branch { branch, is_weighted: true })
}

fn pick(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let [function] = given else { return Err(usage(reader, "one function")) };
    let script = reader.script("the argument of `pick`", function)?;
    node(reader, Node::pick(move |me| script.pick(me)))
}

fn guard(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let (test, then) = first_and_body(reader, given, "a condition")?;
    node(reader, Node::guard(reader.condition(&test)?, then))
}

fn times(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let (count, then) = first_and_body(reader, given, "a count")?;
    let count = as_number(&count).filter(|&count| f64::from(count as u32) == count);
    let count = count.ok_or_else(|| usage(reader, "a whole number, from 0 up, and then a node"))?;
    node(reader, Node::times(count as u32, then))
}

fn machine(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let state_of = |item: &Value| match reader.take(item) {
        Some(Form::State(state)) => Ok(state),
        _ => Err(mismatch("each item of `machine`", "a `state \"name\" { ... }`", item)),
    };
    node(reader, Node::machine(reader.items(given)?.iter().map(state_of).collect::<Result<Vec<_>>>()?))
}

fn exit(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    read_exit(reader, given, false)
}

fn exit_after_job(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    read_exit(reader, given, true)
}

fn read_exit(reader: &Reader<'_>, given: &[Value], waits: bool) -> Result<Form> {
    let [test, to] = given else { return Err(usage(reader, "a condition and the name of a state")) };
    Ok(Form::Exit(reader.condition(test)?, reader.text("the state that `on` leads to", to)?, waits))
}

fn state(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    let Entries { listed, named } = Entries::of(reader.budget(), "a state", table)?;
    let is_exit = |item: &Value| Piece::of(item).is_some_and(|piece| matches!(piece.form, Form::Exit(..)));
    let (exits, steps): (Vec<_>, Vec<_>) = listed.into_iter().partition(is_exit);
    let mut state = State::new(name, reader.body(&steps)?);
    for exit in &exits {
        if let Some(Form::Exit(test, to, waits)) = reader.take(exit) {
            state = if waits { state.after_job(test, &to) } else { state.on(test, &to) };
        }
    }
    let state = reader.fold(&named, state, |state, reader, key, value| match key {
        "on_done" => Ok(state.on_done(&reader.text("`on_done`", value)?)),
        "on_fail" => Ok(state.on_fail(&reader.text("a state's `on_fail`", value)?)),
        "peaceful" => values::switch("`peaceful`", value, state, State::peaceful),
        _ => Err(unknown_key("a state", key, &["on_done", "on_fail", "peaceful"])),
    })?;
    Ok(Form::State(state))
}

fn schedule(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    let Entries { listed, named } = Entries::of(reader.budget(), "a schedule", table)?;
    let schedule = Schedule::new(name, reader.nodes(&listed)?);
    let schedule = reader.fold(&named, schedule, |schedule, reader, key, value| match key {
        "interrupts" => {
            let tests = match value {
                Value::Table(_) => values::list(reader.budget(), "`interrupts`", value)?,
                only => vec![only.clone()],
            };
            Ok(reader.conditions(&tests)?.into_iter().fold(schedule, Schedule::interrupt))
        }
        "hears" => Ok(schedule.hears(kind::stimuli(reader, value)?)),
        "on_fail" => Ok(schedule.on_fail(reader.node(value)?)),
        _ => Err(unknown_key("a schedule", key, &["interrupts", "hears", "on_fail"])),
    })?;
    node(reader, schedule.into())
}

fn task(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let [table] = given else { return Err(usage(reader, "a table of `start`, `update` and `stop`")) };
    let task =
        reader.fold_record("`task`", table, ScriptTask::default(), |mut task, reader, key, value| {
            let slot = match key {
                "start" => &mut task.start,
                "update" => &mut task.update,
                "stop" => &mut task.stop,
                _ => return Err(unknown_key("a task", key, &["start", "update", "stop"])),
            };
            *slot = Some(reader.script(&format!("`{key}`"), value)?);
            Ok(task)
        })?;
    if task.start.is_none() && task.update.is_none() {
        return Err(refusal("`task` needs `start` or `update`"));
    }
    node(reader, Node::task(task))
}

fn use_part(reader: &Reader<'_>, given: &[Value]) -> Result<Form> {
    let named = |name| reader.text("the name given to `use`", name).map(|name| Node::named(&name));
    match given {
        [name] => node(reader, named(name)?),
        [name, table] => stock::with_arguments(reader, named(name)?, table),
        _ => Err(usage(reader, "a name and a table of arguments")),
    }
}
