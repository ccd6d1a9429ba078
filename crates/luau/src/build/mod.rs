//! The globals that build kinds, nodes and conditions while a file loads.

pub mod abilities;
mod animation;
mod combat;
mod composites;
mod effects;
pub mod keys;
mod kind;
mod life;
mod mob;
pub mod paths;
pub mod phases;
pub mod piece;
pub mod reader;
pub mod scenes;
pub mod spawns;
pub mod spots;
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
use spots::SpotDraft;

/// For all that files return, counted as if nothing were shared, since each use becomes a copy.
const MOST_STEPS_RETURNED: usize = 30_000_000;

pub fn install(lua: &Lua, context: &Rc<Context>) -> Result<()> {
    let add = |name: &str, form| lua.globals().set(name, Piece::bare(context, form));
    for task in stock_tasks() {
        add(task.name, Form::StockTask(task))?;
    }
    for condition in stock_conditions() {
        add(condition.name, Form::StockCondition(condition))?;
    }
    for &(name, build) in composites::BUILDERS {
        add(name, Form::Builder(name, build))?;
    }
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
    pub spots: Vec<Rc<SpotDraft>>,
    /// The kinds of which each world starts with one.
    pub directors: Vec<String>,
    steps: usize,
}

/// Whether a file returned what [`gather`] takes.
pub fn holds_contents(returned: &MultiValue) -> bool {
    let first = match returned.front() {
        Some(Value::Table(list)) => list.raw_get(1).ok(),
        other => other.cloned(),
    };
    first.as_ref().and_then(Piece::of).is_some_and(|piece| {
        matches!(
            piece.form,
            Form::Kind(_) | Form::Director(_) | Form::Placement(_) | Form::Scene(_) | Form::Spot(_)
        )
    })
}

/// Adds what one file returned to `all`.
pub fn gather(context: &Context, returned: MultiValue, all: &mut Returned) -> Result<()> {
    let wrong = |what: &str| {
        refusal(format!(
            "the file must return `npc \"name\" {{ ... }}`, a `spawn`, a `pool`, a `scene`, a `spot`, a `director` or a list of them, but it returns {what}"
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
            Some(Form::Spot(spot)) => all.spots.push(spot.clone()),
            Some(Form::Director(draft)) => {
                all.directors.push(draft.kind.name().to_owned());
                all.kinds.push(Draft::clone(draft));
            }
            Some(Form::Scene(scene)) => all.scenes.push(scene.clone()),
            _ => return Err(wrong(&describe(item))),
        }
    }
    Ok(())
}
