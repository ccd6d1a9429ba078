//! The globals that build kinds, nodes and conditions while a file loads.

pub mod abilities;
mod animation;
mod combat;
mod composites;
mod effects;
pub mod keys;
mod kind;
mod mob;
pub mod paths;
pub mod phases;
pub mod piece;
pub mod reader;
pub mod scenes;
pub mod spawns;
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
use scenes::SceneDraft;
use spawns::Placement;

/// For all that files return, counted as if nothing were shared, since each use becomes a copy.
const MOST_STEPS_RETURNED: usize = 30_000_000;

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

/// What files have returned.
#[derive(Default)]
pub struct Returned {
    pub kinds: Vec<Draft>,
    pub placements: Vec<Rc<Placement>>,
    pub scenes: Vec<Rc<SceneDraft>>,
    steps: usize,
}

/// Adds what one file returned to `all`.
pub fn gather(context: &Context, returned: MultiValue, all: &mut Returned) -> Result<()> {
    let wrong = |what: &str| {
        refusal(format!(
            "the file must return `npc \"name\" {{ ... }}`, a `spawn`, a `pool`, a `scene` or a list of them, but it returns {what}"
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
    let steps = items.iter().filter_map(|item| Some(Piece::of(item)?.bulk.steps));
    all.steps = steps.fold(all.steps, usize::saturating_add);
    if all.steps > MOST_STEPS_RETURNED {
        return Err(refusal("the scripts return too much; does a loop use one large piece many times?"));
    }
    for item in &items {
        match Piece::of(item).as_deref().map(|piece| &piece.form) {
            Some(Form::Kind(draft)) => all.kinds.push(Draft::clone(draft)),
            Some(Form::Placement(placement)) => all.placements.push(placement.clone()),
            Some(Form::Scene(scene)) => all.scenes.push(scene.clone()),
            _ => return Err(wrong(&describe(item))),
        }
    }
    Ok(())
}
