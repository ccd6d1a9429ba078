//! `me`: one frozen table for each VM, which stands for whichever NPC is being called for.

mod actions;
mod life;
pub mod loan;
mod mob;
mod navigation;
mod orders;
mod outfit;
mod someone;
pub mod variables;

use std::collections::BTreeMap;
use std::rc::Rc;

use denizen_core::{Id, Me, Value as Plain};
use mlua::{FromLuaMulti, IntoLua, IntoLuaMulti, Lua, LuaString, Result, Table, Value};

use crate::failure::{refusal, unknown};
use crate::values::{self, as_number, as_point, mismatch};
use crate::vm::Context;
use someone::Other;
use variables::Scope;

const FIELDS: [&str; 16] = [
    "hour",
    "day",
    "group",
    "partner",
    "at_spot",
    "args",
    "time",
    "task_time",
    "difficulty",
    "enemy",
    "leader",
    "closest_player",
    "state",
    "home",
    "is_fighting",
    "casting",
];
const ME_IN_REGISTRY: &str = "denizen.me";

/// What one of `me`'s fields or methods works with.
struct Call<'a, 'w> {
    lua: &'a Lua,
    context: &'a Rc<Context>,
    me: &'a mut Me<'w>,
}

/// Adds functions to a table that stands for the NPC.
struct Methods<'a> {
    lua: &'a Lua,
    context: &'a Rc<Context>,
    table: Table,
}

impl<'a> Methods<'a> {
    fn new(lua: &'a Lua, context: &'a Rc<Context>) -> Result<Self> {
        Ok(Self { lua, context, table: lua.create_table()? })
    }

    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        method: impl Fn(&mut Call<'_, '_>, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let context = self.context.clone();
        let function = self.lua.create_function(move |lua, (this, arguments): (Value, A)| {
            if !this.is_table() {
                return Err(refusal(format!("call it with a colon: `me:{name}(...)`")));
            }
            context.loan.with("`me`", |me| method(&mut Call { lua, context: &context, me }, arguments))
        })?;
        self.table.set(name, function)
    }

    /// Makes these the metamethods of `table`, where scripts cannot get at them.
    fn govern(self, table: &Table) -> Result<()> {
        self.table.set("__metatable", false)?;
        table.set_metatable(Some(self.table))
    }
}

pub fn install(lua: &Lua, context: &Rc<Context>) -> Result<Table> {
    let methods = Methods::new(lua, context)?;
    actions::add_to(&methods)?;
    navigation::add_to(&methods)?;
    outfit::add_to(&methods)?;
    mob::add_to(&methods)?;
    orders::add_to(&methods)?;
    someone::add_to(&methods)?;
    life::add_to(&methods)?;
    let me = methods.table;
    me.set("vars", variables::table(lua, context, Scope::Own)?)?;
    me.set("shared", variables::table(lua, context, Scope::Shared)?)?;
    let own: Vec<String> = me.pairs::<String, Value>().map(|pair| Ok(pair?.0)).collect::<Result<_>>()?;
    let meta = Methods::new(lua, context)?;
    meta.add("__index", move |call, key: LuaString| {
        let key = key.to_str()?;
        call.field(&key)?.ok_or_else(|| {
            let known = own.iter().map(String::as_str).chain(FIELDS).chain(someone::FIELDS);
            unknown("field of `me` called", &key, known)
        })
    })?;
    meta.add("__newindex", |_, key: String| {
        Err::<(), _>(refusal(format!("`me.{key}` cannot be assigned; what changes belongs in `me.vars`")))
    })?;
    meta.add("__tostring", |call, ()| Ok(Plain::Id(call.me.id()).to_string()))?;
    meta.govern(&me)?;
    lua.set_named_registry_value(ME_IN_REGISTRY, &me)?;
    // mlua builds a type's metatable on first use, which must not be charged to whichever call comes first.
    lua.create_userdata(Other { id: Id::from_number(0), context: context.clone() })?;
    Ok(me)
}

/// Whom a value stands for. `own` is whom `me` does.
pub fn id_of(lua: &Lua, value: &Value, own: Id) -> Option<Id> {
    match value {
        Value::UserData(data) => data.borrow::<Other>().ok().map(|other| other.id),
        Value::Table(table) => {
            (*table == lua.named_registry_value::<Table>(ME_IN_REGISTRY).ok()?).then_some(own)
        }
        _ => None,
    }
}

impl Call<'_, '_> {
    fn field(&self, key: &str) -> Result<Option<Value>> {
        Ok(Some(match key {
            "time" => Value::Number(self.me.time()),
            "task_time" => Value::Number(self.me.task_time()),
            "difficulty" => self.me.difficulty().name().into_lua(self.lua)?,
            "leader" => self.someone(self.me.leader())?,
            "enemy" => self.someone(self.me.enemy())?,
            "closest_player" => self.someone(self.me.closest_player())?,
            "state" => self.me.state().into_lua(self.lua)?,
            "home" => values::vector(self.me.home()),
            "is_fighting" => Value::Boolean(self.me.is_fighting()),
            "hour" => Value::Number(self.me.hour().into()),
            "day" => Value::Number(self.me.day().into()),
            "group" => self.me.group().into_lua(self.lua)?,
            "partner" => self.someone(self.me.partner())?,
            "at_spot" => Value::Boolean(self.me.spot().is_some()),
            "casting" => self.me.casting().into_lua(self.lua)?,
            "args" => {
                let arguments = self.lua.create_table()?;
                for (name, value) in self.me.arguments() {
                    arguments.raw_set(name, self.to_luau(value)?)?;
                }
                Value::Table(arguments)
            }
            _ => return someone::field(self, self.me.body(), key),
        }))
    }

    /// The NPC itself is always `me`, so that `==` finds it.
    fn someone(&self, id: Option<Id>) -> Result<Value> {
        match id {
            None => Ok(Value::Nil),
            Some(id) if id == self.me.id() => self.lua.named_registry_value(ME_IN_REGISTRY),
            Some(id) => Other { id, context: self.context.clone() }.into_lua(self.lua),
        }
    }

    fn list_of(&self, ids: impl Iterator<Item = Id>) -> Result<Table> {
        let list = ids.map(|id| self.someone(Some(id))).collect::<Result<Vec<_>>>()?;
        self.context.budget.charge(list.len())?;
        values::new_list(self.lua, list)
    }

    fn to_luau(&self, value: &Plain) -> Result<Value> {
        match value {
            Plain::Flag(flag) => Ok(Value::Boolean(*flag)),
            Plain::Number(number) => Ok(Value::Number(*number)),
            Plain::Text(text) => (&**text).into_lua(self.lua),
            Plain::Point(point) => Ok(values::vector(*point)),
            Plain::Id(id) => self.someone(Some(*id)),
            _ => values::table_of(self.lua, &self.context.budget, value, &|item| self.to_luau(item)),
        }
    }

    fn as_id(&self, value: &Value) -> Option<Id> {
        id_of(self.lua, value, self.me.id())
    }

    /// Whether a value stands for someone who has left the world.
    fn is_gone(&self, value: &Value) -> bool {
        self.as_id(value).is_some_and(|id| self.me.other(id).is_none())
    }

    fn plain(&self, what: &str, value: &Value) -> Result<Plain> {
        values::plain_with(&self.context.budget, what, value, &|value| self.as_id(value))
    }

    fn text(&self, what: &str, value: &Value) -> Result<String> {
        values::text(&self.context.budget, what, value)
    }

    /// An NPC or an actor, or the number that is its `id`.
    fn id(&self, what: &str, value: &Value) -> Result<Id> {
        let numbered = || as_number(value).filter(|number| number.fract() == 0.0);
        (self.as_id(value).or_else(|| numbered().map(|number| Id::from_number(number as u64))))
            .ok_or_else(|| mismatch(what, "an NPC or an actor", value))
    }

    fn id_or_nil(&self, what: &str, value: &Value) -> Result<Option<Id>> {
        (!value.is_nil()).then(|| self.id(what, value)).transpose()
    }

    /// A table with only these keys.
    fn keys(&self, owner: &str, table: &Value, known: &[&str]) -> Result<BTreeMap<String, Value>> {
        let entries = values::record(&self.context.budget, owner, table)?;
        match entries.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(values::unknown_key(owner, key, known)),
            None => Ok(entries),
        }
    }

    /// A vector, or where it believes someone's feet to be.
    fn point(&self, what: &str, value: &Value) -> Result<[f32; 3]> {
        self.locate(what, value, |someone| someone.position())
    }

    /// A vector, or someone's eyes.
    fn viewpoint(&self, what: &str, value: &Value) -> Result<[f32; 3]> {
        self.locate(what, value, |someone| someone.eyes())
    }

    fn locate(
        &self,
        what: &str,
        value: &Value,
        part: fn(denizen_core::Someone<'_>) -> [f32; 3],
    ) -> Result<[f32; 3]> {
        match self.as_id(value) {
            Some(id) => Ok(match self.me.other(id) {
                Some(other) => someone::as_known(self.me, other, part(other)),
                None => someone::place_of_gone(self.me),
            }),
            None if value.is_string() => {
                self.me.landmark(&self.text(what, value)?).map_err(mlua::Error::external)
            }
            None => as_point(value)
                .ok_or_else(|| mismatch(what, "a vector, an NPC, an actor or an entity's name", value)),
        }
    }
}
