//! The library that scripts get: Luau's own, less whatever keeps state or differs between runs.

pub mod budget;
pub mod freeze;
pub mod globals;
pub mod maths;
mod order;

use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, Result, StdLib, Table, Value, VmState};

use crate::compile::{ITERATE, MARKER, POWER, RAISE};
use crate::failure::{OUT_OF_MEMORY, explain, explain_text, out_of_memory};
use crate::values;
use crate::vm::{Context, running_line};

pub const PRELUDE_NAME: &str = "(prelude)";

/// Raising an error takes about as long as this many steps.
const STEPS_PER_ERROR: usize = 100;

/// A VM with its library, still open to more globals.
pub fn open(context: &Rc<Context>) -> Result<Lua> {
    let libraries =
        StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH | StdLib::VECTOR;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    maths::pin(&lua, context)?;
    values::install_lists(&lua, context)?;
    let helpers = lua.create_table()?;
    helpers.set("pow", lua.globals().get::<Table>("math")?.get::<Function>("pow")?)?;
    helpers.set("sorted_keys", bind(&lua, context, order::sorted_keys)?)?;
    helpers.set("needs_sorting", bind(&lua, context, order::needs_sorting)?)?;
    helpers.set("key_after", bind(&lua, context, order::key_after)?)?;
    helpers.set("caught", bind(&lua, context, caught)?)?;
    helpers
        .set("has_own_text", lua.create_function(|_, value: Value| has_metamethod(&value, "__tostring"))?)?;
    helpers.set(
        "charge",
        bind(&lua, context, |_, context, steps: f64| context.budget.charge(steps as usize))?,
    )?;
    helpers.set("send_print", bind(&lua, context, send_print)?)?;
    let prelude = lua.load(include_str!("prelude.luau")).set_name(format!("={PRELUDE_NAME}"));
    let (power, raise, iterate): (Function, Function, Function) = prelude.call(helpers)?;
    lua.globals().set(POWER, power)?;
    lua.globals().set(RAISE, raise)?;
    lua.globals().set(MARKER, lua.create_table()?)?;
    lua.globals().set(ITERATE, iterate)?;
    Ok(lua)
}

/// Takes away what scripts may not have, freezes the rest, and starts counting steps.
pub fn seal(lua: &Lua, context: &Rc<Context>, me: &Table) -> Result<()> {
    for name in globals::withheld() {
        lua.globals().raw_set(name, Value::Nil)?;
    }
    let shared = [lua.type_metatable::<mlua::LuaString>(), lua.type_metatable::<mlua::Vector>()];
    let roots = shared.into_iter().flatten().chain([lua.globals(), me.clone()]);
    freeze::all_reached(lua, &[], roots.map(Value::Table).collect())?;
    lua.globals().set_safeenv(true);
    let context = context.clone();
    lua.set_interrupt(move |lua| {
        let locate = || {
            let (file, line) = running_line(lua)?;
            Some((context.program.files.get(file)?.name.as_str(), line))
        };
        context.budget.step(locate).map(|()| VmState::Continue)
    });
    Ok(())
}

/// A built-in function that needs the context.
pub fn bind<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    context: &Rc<Context>,
    function: impl Fn(&Lua, &Rc<Context>, A) -> Result<R> + 'static,
) -> Result<Function> {
    let context = context.clone();
    lua.create_function(move |lua, arguments| function(lua, &context, arguments))
}

/// It looks past `__metatable`, as Luau itself does.
fn has_metamethod(value: &Value, name: &str) -> Result<bool> {
    let Some(metatable) = value.as_table().and_then(Table::metatable) else { return Ok(false) };
    Ok(!metatable.raw_get::<Value>(name)?.is_nil())
}

/// What `pcall` gives for an error. Running out of steps or memory is raised again.
fn caught(lua: &Lua, context: &Rc<Context>, error: Value) -> Result<Value> {
    context.budget.charge(STEPS_PER_ERROR)?;
    let error = match &error {
        Value::String(text) if *text == OUT_OF_MEMORY => out_of_memory(),
        Value::String(_) => explain_text(&values::text(&context.budget, "", &error)?, &context.program.files),
        Value::Error(error) => explain(error, &context.program.files),
        _ => return Ok(error),
    };
    if error.message() == out_of_memory().message() {
        return Err(context.budget.end_with(error));
    }
    lua.create_string(error.to_string()).map(Value::String)
}

fn send_print(_: &Lua, context: &Rc<Context>, text: Value) -> Result<()> {
    let text = values::text(&context.budget, "what is printed", &text)?;
    context.loan.with("`print`", |me| {
        me.message("print", text);
        Ok(())
    })
}
