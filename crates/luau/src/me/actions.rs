//! What `me` can do, and ask of its own senses.

use denizen_core::Progress;
use denizen_core::internal::ValueInternals;
use mlua::{ExternalResult, IntoLuaMulti, Result, Value};

use super::Methods;
use crate::failure::not_one_of;
use crate::sandbox::maths;
use crate::script::RUNNING;
use crate::values;

/// A ray takes about as long as this many steps.
const STEPS_PER_RAY: usize = 20;

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    add_questions(methods)?;
    add_movement(methods)?;
    methods.add("signal", |call, name: Value| {
        let name = call.text("a signal's name", &name)?;
        call.me.signal(&name).into_lua_err()
    })?;
    methods.add("damage", |call, (target, amount): (Value, Value)| {
        let target = call.id("the target", &target)?;
        call.me.damage(target, values::number("the damage", &amount)?).into_lua_err()
    })?;
    methods.add("knock", |call, (target, velocity): (Value, Value)| {
        let target = call.id("the target", &target)?;
        let velocity = values::point("the velocity", &velocity)?;
        call.me.knock(target, velocity).into_lua_err()
    })?;
    methods.add("sound", |call, name: Value| {
        call.text("a sound's name", &name).map(|name| call.me.sound(&name))
    })?;
    methods.add("message", |call, (name, value): (Value, Value)| {
        let (name, value) = (call.text("a message's name", &name)?, call.plain("a message's value", &value)?);
        call.me.message(&name, value);
        Ok(())
    })?;
    methods.add("send", |call, (target, input, parameter): (Value, Value, Value)| {
        let target = call.text("the target", &target)?;
        let input = if input.is_nil() { String::new() } else { call.text("the input", &input)?.to_string() };
        let parameter = call.plain("the parameter", &parameter)?.as_parameter();
        call.me.send(&target, &input, &parameter);
        Ok(())
    })?;
    methods.add("remove", |call, ()| {
        call.me.remove();
        Ok(())
    })
}

fn add_questions(methods: &Methods<'_>) -> Result<()> {
    methods.add("random", |call, (first, second)| maths::random(call.me, first, second))?;
    methods
        .add("is", |call, name: Value| call.me.is(&call.text("a condition's name", &name)?).into_lua_err())?;
    methods.add("other", |call, id: Value| {
        let id = call.id("the argument of `other`", &id)?;
        call.someone(call.me.other(id).map(|other| other.id()))
    })?;
    methods.add("distance_to", |call, target: Value| {
        if call.is_gone(&target) {
            return Ok(f32::INFINITY);
        }
        let (from, to) = (call.me.body().position(), call.point("the target", &target)?);
        Ok(values::distance(from, to))
    })?;
    methods.add("has_clear_line", |call, target: Value| {
        call.context.budget.charge(STEPS_PER_RAY)?;
        if call.is_gone(&target) {
            return Ok(false);
        }
        call.me.has_clear_line(call.viewpoint("the target", &target)?).into_lua_err()
    })
}

fn add_movement(methods: &Methods<'_>) -> Result<()> {
    methods.add("go_to", |call, (goal, within): (Value, Value)| {
        let goal = call.point("the goal", &goal)?;
        let keys = match within {
            Value::Table(_) => call.keys("`go_to`", &within, &["within", "speed", "gait"])?,
            Value::Nil => [].into(),
            _ => [("within".to_owned(), within)].into(),
        };
        let number =
            |key: &str, what: &str| keys.get(key).map(|value| values::number(what, value)).transpose();
        let by_gait = match keys.get("gait").map(|gait| call.text("the gait", gait)).transpose()?.as_deref() {
            Some("walk") => Some(call.me.walk_speed()),
            Some("run") | None => None,
            Some(other) => return Err(not_one_of("gait", other, &["walk", "run"])),
        };
        let within = number("within", "the distance")?.unwrap_or(0.0);
        match number("speed", "the speed")?.or(by_gait) {
            Some(speed) => call.me.go_to_at(goal, within, speed),
            None => call.me.go_to(goal, within),
        }
        .into_lua_err()
    })?;
    // As a task says it, so that an update can be `return me:journey()`.
    methods.add("journey", |call, ()| match call.me.journey() {
        Progress::Done => true.into_lua_multi(call.lua),
        Progress::Failed(reason) => (false, &*reason).into_lua_multi(call.lua),
        _ => RUNNING.into_lua_multi(call.lua),
    })?;
    methods.add("face", |call, target: Value| {
        if call.is_gone(&target) {
            return Ok(());
        }
        let point = call.point("the target", &target)?;
        call.me.face(point).into_lua_err()
    })?;
    methods.add("halt", |call, ()| {
        call.me.halt();
        Ok(())
    })
}
