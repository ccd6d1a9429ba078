//! The table `host`, with which a test makes each of a host's inputs whose arguments are plain.

use std::rc::Rc;

use denizen_core::Value as Plain;
use denizen_core::internal::{ArgumentSort, INPUTS, Signature};
use mlua::{Lua, MultiValue, Result, Table, Value};

use super::Play;
use super::call::Call;
use crate::failure::{refusal, unknown};
use crate::values;

/// The parameters that a test gives in the level's units.
const LENGTHS: [&str; 2] = ["radius", "wander"];
/// Those that are no place, so that nobody can stand for one.
const DIRECTIONS: [&str; 1] = ["velocity"];

fn plain_inputs() -> impl Iterator<Item = &'static Signature> {
    INPUTS.iter().filter(|input| input.parameters.iter().all(|&(_, sort)| sort != ArgumentSort::Structured))
}

pub fn table(lua: &Lua, play: &Rc<Play>) -> Result<Table> {
    let host = lua.create_table()?;
    for input in plain_inputs() {
        let play = play.clone();
        let function = move |lua: &Lua, given: MultiValue| {
            make(input, &Call { lua, play: &play, name: input.name, given: given.into_vec() })
        };
        host.set(input.name, lua.create_function(function)?)?;
    }
    let missing = |_: &Lua, (_, name): (Value, String)| -> Result<()> {
        Err(unknown("input of `host` called", &name, plain_inputs().map(|input| input.name)))
    };
    host.set_metatable(Some(lua.create_table_from([("__index", lua.create_function(missing)?)])?))?;
    Ok(host)
}

fn make(input: &Signature, call: &Call<'_>) -> Result<Value> {
    if call.given.len() > input.parameters.len() {
        let names: Vec<&str> = input.parameters.iter().map(|&(name, _)| name).collect();
        return Err(refusal(format!("write `host.{}({})`", input.name, names.join(", "))));
    }
    let unit = f64::from(call.play.frame.metres_per_unit());
    let mut arguments = Vec::new();
    for (index, &(name, sort)) in input.parameters.iter().enumerate() {
        arguments.push(match sort {
            ArgumentSort::Point if DIRECTIONS.contains(&name) => {
                call.play.frame.to_world(values::point(&call.what(index), call.value(index))?).into()
            }
            ArgumentSort::Point if call.value(index).is_nil() => Plain::Nothing,
            ArgumentSort::Point => call.point(index)?.into(),
            _ => match call.plain(&call.what(index), call.value(index))? {
                Plain::Number(length) if LENGTHS.contains(&name) => Plain::Number(length * unit),
                other => other,
            },
        });
    }
    call.act(|world| input.call(world, &arguments))
}
