//! One call of a test's built-in function. Points and lengths change units as they pass through here.

use std::rc::Rc;

use denizen_core::{Id, Value as Plain, World};
use mlua::{ExternalResult, IntoLua, Lua, MultiValue, Result, Table, Value};

use super::someone::{self, Handle};
use super::{Play, Stage};
use crate::build::reader::Reader;
use crate::failure::{refusal, script_error};
use crate::sandbox::budget::Budget;
use crate::values::{self, mismatch};
use crate::vm::running_line;

/// Acting on the world takes about as long as this many steps.
const STEPS_PER_ACT: usize = 50;

pub type Verb = (&'static str, fn(&Call<'_>) -> Result<Value>);

pub struct Call<'a> {
    pub lua: &'a Lua,
    pub play: &'a Rc<Play>,
    pub name: &'static str,
    pub given: Vec<Value>,
}

pub fn bind_all(lua: &Lua, play: &Rc<Play>, verbs: &[Verb], table: &Table) -> Result<()> {
    for &(name, verb) in verbs {
        let play = play.clone();
        let call = move |lua: &Lua, given: MultiValue| {
            verb(&Call { lua, play: &play, name, given: given.into_vec() })
        };
        table.set(name, lua.create_function(call)?)?;
    }
    Ok(())
}

/// Without the noise of widening, so that a health of 0.1 equals 0.1.
pub fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

impl Call<'_> {
    pub fn budget(&self) -> &Budget {
        &self.play.context.budget
    }

    pub fn read<T>(&self, read: impl FnOnce(&Reader<'_>) -> Result<T>) -> Result<T> {
        Reader::run(self.lua, &self.play.context, self.name, read).map(|(read, _)| read)
    }

    pub fn on_stage<T>(&self, act: impl FnOnce(&mut dyn Stage) -> denizen_core::Result<T>) -> Result<T> {
        let stage = self.play.stage.borrow().clone();
        let stage = stage.ok_or_else(|| refusal("there is a world only inside a test's function"))?;
        act(&mut *stage.borrow_mut()).into_lua_err()
    }

    pub fn look<T>(&self, look: impl FnOnce(&World) -> denizen_core::Result<T>) -> Result<T> {
        self.on_stage(|stage| look(stage.world()))
    }

    pub fn change<T>(&self, act: impl FnOnce(&mut World) -> denizen_core::Result<T>) -> Result<T> {
        self.budget().charge(STEPS_PER_ACT)?;
        self.on_stage(|stage| act(stage.world_mut()))
    }

    /// As `change`, for an act that gives the script nothing back.
    pub fn act<T>(&self, act: impl FnOnce(&mut World) -> denizen_core::Result<T>) -> Result<Value> {
        self.change(act).map(|_| Value::Nil)
    }

    /// Ends the test as one whose expectation was not met, at `line` or else at the line that is running.
    pub fn miss(&self, message: String, line: Option<u32>) -> mlua::Error {
        let mut error = script_error(message).in_file(&self.play.context.program.files[0].name);
        if let Some(line) = line.or(self.line()) {
            error = error.at_line(line);
        }
        self.play.missed.borrow_mut().get_or_insert(error.clone());
        self.budget().end_with(error)
    }

    pub fn line(&self) -> Option<u32> {
        running_line(self.lua).map(|(_, line)| line)
    }

    pub fn note(&self, id: Id) -> Id {
        self.play.looks.set(self.play.looks.get() + 1);
        self.play.log.borrow_mut().looked_at.insert(id, self.play.looks.get());
        id
    }

    pub fn what(&self, index: usize) -> String {
        format!("argument {} of `{}`", index + 1, self.name)
    }

    pub fn value(&self, index: usize) -> &Value {
        self.given.get(index).unwrap_or(&Value::Nil)
    }

    pub fn optional<T>(&self, index: usize, read: fn(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        (!self.value(index).is_nil()).then(|| read(self, index)).transpose()
    }

    pub fn number(&self, index: usize) -> Result<f32> {
        values::number(&self.what(index), self.value(index))
    }

    pub fn text(&self, index: usize) -> Result<String> {
        values::text(self.budget(), &self.what(index), self.value(index))
    }

    pub fn who(&self, index: usize) -> Result<Id> {
        let id = Handle::id_of(self.value(index));
        id.map(|id| self.note(id))
            .ok_or_else(|| mismatch(&self.what(index), "an NPC or a player", self.value(index)))
    }

    /// A point, or where someone stands.
    pub fn point(&self, index: usize) -> Result<[f32; 3]> {
        match Handle::id_of(self.value(index)) {
            Some(id) => self.look(|world| Ok(world.someone(self.note(id))?.position())),
            None if self.value(index).is_string() => {
                let name = self.text(index)?;
                self.look(|world| match (world.entity_named(&name), world.named(&name).next()) {
                    (Err(_), Some(id)) => Ok(world.someone(id)?.position()),
                    (entity, _) => Ok(entity?.position()),
                })
            }
            None => Ok(self.play.frame.to_world(values::point(&self.what(index), self.value(index))?)),
        }
    }

    pub fn plain(&self, what: &str, value: &Value) -> Result<Plain> {
        let plain = values::plain_with(self.budget(), what, value, &|value| {
            Handle::id_of(value).map(|id| self.note(id))
        })?;
        Ok(values::in_world(&plain, self.play.frame))
    }

    pub fn length(&self, metres: f32) -> f64 {
        rounded(metres / self.play.frame.metres_per_unit())
    }

    pub fn give(&self, plain: impl Into<Plain>) -> Result<Value> {
        match plain.into() {
            Plain::Flag(flag) => Ok(Value::Boolean(flag)),
            Plain::Number(number) => Ok(Value::Number(number)),
            Plain::Text(text) => (*text).into_lua(self.lua),
            Plain::Point(point) => {
                // To a thousandth, which hides the rounding of a change of units.
                let round = |part: f32| ((f64::from(part) * 1e3).round() / 1e3 + 0.0) as f32;
                Ok(values::vector(self.play.frame.to_editor(point).map(round)))
            }
            Plain::Id(id) => someone::handle(self.lua, self.play, id),
            other => values::table_of(self.lua, self.budget(), &other, &|item| self.give(item.clone())),
        }
    }

    pub fn give_list(&self, items: impl IntoIterator<Item = Result<Value>>) -> Result<Value> {
        let list = self.lua.create_table()?;
        for item in items {
            self.budget().charge(1)?;
            list.raw_push(item?)?;
        }
        Ok(Value::Table(list))
    }

    pub fn give_record(&self, fields: impl IntoIterator<Item = (&'static str, Plain)>) -> Result<Value> {
        let record = self.lua.create_table()?;
        for (key, value) in fields {
            record.raw_set(key, self.give(value)?)?;
        }
        Ok(Value::Table(record))
    }
}
