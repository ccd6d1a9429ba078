//! Gives tasks and conditions their arguments.

use denizen_core::internal::{Declaration, TRAVEL_PARAMETERS};
use denizen_core::{Condition, Node, Value as Plain};
use mlua::{Result, Value};

use super::piece::Form;
use super::reader::Reader;
use crate::failure::refusal;
use crate::script::Script;
use crate::values::{self, Entries};

/// A node looks through all its arguments each time that it is given one.
const STEPS_PER_ARGUMENT: usize = 20;

enum Argument {
    Plain(Plain),
    Function(Script),
}

impl Argument {
    fn read(reader: &Reader<'_>, what: &str, value: &Value) -> Result<Self> {
        if value.is_function() {
            reader.script(what, value).map(Self::Function)
        } else {
            values::plain(reader.budget(), what, value).map(Self::Plain)
        }
    }

    fn give(self, node: Node, name: &str) -> Node {
        match self {
            Self::Plain(value) => node.with(name, value),
            Self::Function(script) => node.with_function(name, move |me| script.value(me)),
        }
    }
}

pub fn task(reader: &Reader<'_>, task: &Declaration, given: &[Value]) -> Result<Form> {
    let arguments = arguments(reader, task, given)?.into_iter();
    let node = arguments.fold(Node::named(task.name), |node, (name, value)| value.give(node, name));
    Ok(Form::Node(reader.mark(node)))
}

pub fn condition(reader: &Reader<'_>, stock: &Declaration, given: &[Value]) -> Result<Form> {
    let arguments = arguments(reader, stock, given)?.into_iter();
    let condition = arguments.fold(Condition::named(stock.name), |test, (name, value)| match value {
        Argument::Plain(value) => test.with(name, value),
        Argument::Function(script) => test.with_function(name, move |me| script.value(me)),
    });
    Ok(Form::Condition(reader.mark_condition(condition)))
}

/// For a part or a host task, which declares no parameters.
pub fn with_arguments(reader: &Reader<'_>, node: Node, table: &Value) -> Result<Form> {
    let node = reader.fold_record(&reader.what(), table, node, |node, reader, name, value| {
        reader.budget().charge(STEPS_PER_ARGUMENT)?;
        Ok(Argument::read(reader, &format!("`{name}`"), value)?.give(node, name))
    })?;
    Ok(Form::Node(reader.mark(node)))
}

/// Values in the declared order, of which the last may be a table of more, with or without names.
fn arguments(
    reader: &Reader<'_>,
    stock: &Declaration,
    given: &[Value],
) -> Result<Vec<(&'static str, Argument)>> {
    let owner = reader.what();
    let (leading, table) = match given {
        [leading @ .., table @ Value::Table(_)] if !values::is_list(table) => {
            (leading, Entries::of(reader.budget(), &owner, table)?)
        }
        _ => (given, Entries::default()),
    };
    let (count, most) = (leading.len() + table.listed.len(), stock.parameters.len());
    if count > most {
        let is_point =
            table.listed.len() == 3 && table.listed.iter().all(|part| part.is_number() || part.is_integer());
        let hint = if is_point { "; a point has braces of its own, as in `{ { 1, 0, 2 } }`" } else { "" };
        return Err(refusal(format!("{owner} takes at most {most} unnamed arguments, not {count}{hint}")));
    }
    let read = |name: &'static str, value: &Value| {
        Ok((name, Argument::read(reader, &format!("`{name}` of {owner}"), value)?))
    };
    let in_order = stock.parameters.iter().zip(leading.iter().chain(&table.listed));
    let in_order =
        in_order.filter(|(_, value)| !value.is_nil()).map(|(parameter, value)| read(parameter.name, value));
    let travel = if stock.travels { TRAVEL_PARAMETERS } else { &[] };
    let known = || stock.parameters.iter().chain(travel).map(|parameter| parameter.name);
    reader.fold(&table.named, in_order.collect::<Result<Vec<_>>>()?, |mut arguments, _, key, value| {
        let name = known().find(|name| *name == key);
        let name = name.ok_or_else(|| mlua::Error::external(stock.no_such_argument(key)))?;
        if arguments.iter().any(|(given, _)| *given == name) {
            return Err(refusal(format!("`{name}` of {owner} is given twice")));
        }
        arguments.push(read(name, value)?);
        Ok(arguments)
    })
}
