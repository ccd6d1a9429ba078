//! The globals that build kinds, nodes and conditions while a file loads.

mod animation;
mod combat;
mod composites;
mod effects;
mod keys;
mod kind;
pub mod paths;
pub mod piece;
mod reader;
mod stock;

use std::rc::Rc;

use denizen_core::internal::{stock_conditions, stock_tasks};
use denizen_core::{units, yards};
use mlua::{Lua, MultiValue, Result, Value};

use crate::failure::refusal;
use crate::models::Draft;
use crate::values::{self, describe};
use crate::vm::Context;
use piece::{Form, Piece};

pub fn install(lua: &Lua, context: &Rc<Context>) -> Result<()> {
    let add = |name: &str, form| lua.globals().set(name, Piece::bare(context, form));
    stock_tasks().try_for_each(|task| add(task.name, Form::StockTask(task)))?;
    stock_conditions().try_for_each(|condition| add(condition.name, Form::StockCondition(condition)))?;
    composites::BUILDERS.iter().try_for_each(|&(name, build)| add(name, Form::Builder(name, build)))?;
    add("inherited", Form::Inherited)?;
    for (name, in_metres) in [("units", units as fn(f32) -> f32), ("yards", yards)] {
        let what = format!("the argument of `{name}`");
        let convert = move |_: &Lua, count: Value| values::number(&what, &count).map(in_metres);
        lua.globals().set(name, lua.create_function(convert)?)?;
    }
    Ok(())
}

/// The kinds among what a file returned.
pub fn returned_kinds(context: &Context, returned: MultiValue) -> Result<Vec<Draft>> {
    let wrong = |what: &str| {
        refusal(format!(
            "the file must return `npc \"name\" {{ ... }}` or a list of them, but it returns {what}"
        ))
    };
    let items = match returned.into_vec().as_slice() {
        [] => return Err(wrong("nothing")),
        [list @ Value::Table(_)] => values::list(&context.budget, "the file's `return`", list)?,
        several => several.to_vec(),
    };
    if items.is_empty() {
        return Err(wrong("an empty list"));
    }
    let kind_of = |item: &Value| match Piece::of(item).as_deref().map(|piece| &piece.form) {
        Some(Form::Kind(draft)) => Ok(Draft::clone(draft)),
        _ => Err(wrong(&describe(item))),
    };
    items.iter().map(kind_of).collect()
}
