//! NPCs and actors, as scripts see them.

use std::rc::Rc;

use denizen_core::{Id, Me, Someone, Value as Plain};
use mlua::{
    ExternalResult, IntoLua, Lua, LuaString, MetaMethod, Result, Table, UserData, UserDataMethods, Value,
};

use super::{Call, ME_IN_REGISTRY, Methods};
use crate::failure::{refusal, unknown};
use crate::values::{new_list, vector};
use crate::vm::Context;

pub const FIELDS: [&str; 29] = [
    "activity",
    "aim",
    "aiming_at",
    "is_crouched",
    "id",
    "exists",
    "name",
    "key",
    "kind",
    "faction",
    "is_player",
    "is_alive",
    "health",
    "full_health",
    "position",
    "true_position",
    "is_sensed",
    "eyes",
    "velocity",
    "yaw",
    "radius",
    "height",
    "level",
    "phases",
    "auras",
    "is_stunned",
    "is_evading",
    "is_attackable",
    "is_unseen",
];
/// They are kept in `me`, and answer for whomever they are called on.
const METHODS: [&str; 2] = ["stat", "has_aura"];

/// Metres from the NPC to the place of one who has left. With none, the direction to them would be NaN.
const GONE_OFFSET: f32 = 0.01;

/// It is about nobody if they have left the world.
type Question = fn(&Me<'_>, Option<Someone<'_>>, &str) -> Result<Value>;

pub(super) fn add_to(methods: &Methods<'_>) -> Result<()> {
    let questions: [Question; 2] = [
        |me, someone, name| {
            let stat = match someone {
                Some(someone) => someone.stat(name),
                // A slip in the name is still refused.
                None => me.body().stat(name).map(|_| 0.0),
            };
            Ok(Value::Number(stat.into_lua_err()?.into()))
        },
        |_, someone, name| Ok(Value::Boolean(someone.is_some_and(|someone| someone.has_aura(name)))),
    ];
    for (method, ask) in METHODS.into_iter().zip(questions) {
        let context = methods.context.clone();
        let function = methods.lua.create_function(move |lua, (this, name): (Value, Value)| {
            context.loan.with("an NPC or actor", |me| {
                let call = Call { lua, context: &context, me };
                let without_colon = || refusal(format!("call it with a colon: `who:{method}(...)`"));
                let id = call.as_id(&this).ok_or_else(without_colon)?;
                ask(call.me, call.me.other(id), &call.text("the name", &name)?)
            })
        })?;
        methods.table.set(method, function)?;
    }
    Ok(())
}

/// A point of someone's body, moved to where the NPC believes them to be.
pub fn as_known(me: &Me<'_>, someone: Someone<'_>, point: [f32; 3]) -> [f32; 3] {
    let truth = someone.position();
    match me.known_position(someone.id()).filter(|known| *known != truth) {
        Some([x, y, z]) => [x, y + (point[1] - truth[1]), z],
        None => point,
    }
}

pub(super) fn field(call: &Call<'_, '_>, someone: Someone<'_>, key: &str) -> Result<Option<Value>> {
    let (lua, me) = (call.lua, &*call.me);
    let is_sensed = || me.knows_where(someone.id());
    let number = |number: f32| Value::Number(number.into());
    Ok(Some(match key {
        "id" => Value::Number(someone.id().to_number() as f64),
        "exists" => Value::Boolean(true),
        "name" => someone.name().into_lua(lua)?,
        // As text, since a number would lose the low bits of a large key.
        "key" => someone.key().to_string().into_lua(lua)?,
        "kind" => someone.kind().into_lua(lua)?,
        "faction" => someone.faction().into_lua(lua)?,
        "is_player" => Value::Boolean(someone.is_player()),
        "is_alive" => Value::Boolean(someone.is_alive()),
        "health" => number(someone.health()),
        "full_health" => number(someone.full_health()),
        "position" => vector(as_known(me, someone, someone.position())),
        "true_position" => vector(someone.position()),
        "is_sensed" => Value::Boolean(is_sensed()),
        "eyes" => vector(as_known(me, someone, someone.eyes())),
        "velocity" => vector(if is_sensed() { someone.velocity() } else { [0.0; 3] }),
        "yaw" => number(someone.yaw()),
        "radius" => number(someone.radius()),
        "height" => number(someone.height()),
        "level" => number(someone.level().into()),
        "phases" => Value::Number(someone.phases().into()),
        "auras" => Value::Table(new_list(
            lua,
            someone.auras().map(|aura| aura.into_lua(lua)).collect::<Result<_>>()?,
        )?),
        "activity" => someone.activity().into_lua(lua)?,
        "aim" => someone.aim().map_or(Value::Nil, vector),
        "aiming_at" => call.someone(me.aimed_at_by(someone.id()))?,
        "is_crouched" => Value::Boolean(someone.is_crouched()),
        "is_stunned" => Value::Boolean(someone.is_stunned()),
        "is_attackable" => Value::Boolean(someone.is_attackable()),
        "is_unseen" => Value::Boolean(someone.is_unseen()),
        "is_evading" => Value::Boolean(someone.is_evading()),
        _ => return Ok(None),
    }))
}

/// Stands in for the place of one who has left the world. An NPC that makes for it stays where it is.
pub fn place_of_gone(me: &Me<'_>) -> [f32; 3] {
    let [x, y, z] = me.body().position();
    [x + GONE_OFFSET, y, z]
}

/// A blow, an order or a variable can outlast whom it names, so each field still has a value of its type.
fn field_of_gone(lua: &Lua, me: &Me<'_>, id: Id, key: &str) -> Result<Option<Value>> {
    Ok(Some(match key {
        "id" => Value::Number(id.to_number() as f64),
        "exists" | "is_alive" | "is_player" | "is_sensed" | "is_crouched" | "is_stunned"
        | "is_attackable" | "is_unseen" | "is_evading" => Value::Boolean(false),
        "name" | "kind" | "activity" | "aim" | "aiming_at" => Value::Nil,
        "key" => "0".into_lua(lua)?,
        "faction" => "none".into_lua(lua)?,
        "health" | "yaw" | "radius" | "height" | "level" | "phases" => Value::Number(0.0),
        // Scripts divide by it.
        "full_health" => Value::Number(1.0),
        "position" | "true_position" | "eyes" => vector(place_of_gone(me)),
        "velocity" => vector([0.0; 3]),
        "auras" => Value::Table(new_list(lua, Vec::new())?),
        _ => return Ok(None),
    }))
}

/// Anyone but `me`. It holds only an id, which is looked up on each use.
pub struct Other {
    pub id: Id,
    pub context: Rc<Context>,
}

impl Other {
    fn get(&self, lua: &Lua, key: &str) -> Result<Value> {
        if METHODS.contains(&key) {
            return lua.named_registry_value::<Table>(ME_IN_REGISTRY)?.raw_get(key);
        }
        let found = self.context.loan.with("an NPC or actor", |me| match me.other(self.id) {
            Some(someone) => field(&Call { lua, context: &self.context, me }, someone, key),
            None => field_of_gone(lua, me, self.id, key),
        })?;
        found
            .ok_or_else(|| unknown("field of an NPC or actor called", key, FIELDS.into_iter().chain(METHODS)))
    }
}

impl UserData for Other {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, this, key: LuaString| this.get(lua, &key.to_str()?));
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: mlua::AnyUserData| {
            Ok(other.borrow::<Self>().is_ok_and(|other| other.id == this.id))
        });
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| Ok(Plain::Id(this.id).to_string()));
    }
}
