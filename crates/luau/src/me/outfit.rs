//! What `me` can do with its kind's weapons, model and effects, and with those round it.

use denizen_core::Stimulus;
use mlua::{ExternalResult, Result, Value};

use super::Methods;
use crate::values;

/// A shot casts rays, and may be many pellets.
const STEPS_PER_ATTACK: usize = 200;
const UP: [f32; 3] = [0.0, 1.0, 0.0];

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    for name in ["attack", "shoot"] {
        methods.add(name, |call, weapon: Value| {
            call.context.budget.charge(STEPS_PER_ATTACK)?;
            let weapon = call.text("a weapon's name", &weapon)?;
            call.me.attack(&weapon).into_lua_err()
        })?;
    }
    methods.add("reload", |call, ()| {
        call.me.reload();
        Ok(())
    })?;
    methods.add("heal", |call, (target, amount): (Value, Value)| {
        let target = call.id("the target", &target)?;
        call.me.heal(target, values::number("the healing", &amount)?).into_lua_err()
    })?;
    methods.add("squad_mates", |call, ()| call.list_of(call.me.squad_mates()))?;
    methods.add("attachment", |call, name: Value| {
        let name = call.text("an attachment's name", &name)?;
        call.me.body().attachment(&name).map(values::vector).into_lua_err()
    })?;
    methods.add("set_body_group", |call, (name, choice): (Value, Value)| {
        let name = call.text("a body group's name", &name)?;
        call.me.set_body_group(&name, values::count("the choice", &choice)?).into_lua_err()
    })?;
    add_effects(methods)
}

fn add_effects(methods: &Methods<'_>) -> Result<()> {
    methods.add("emit", |call, (sort, radius, seconds, at): (Value, Value, Value, Value)| {
        let sort = values::parse(&call.text("the sort of sound or scent", &sort)?)?;
        let at = if at.is_nil() { call.me.body().position() } else { call.point("the point", &at)? };
        let mut stimulus = Stimulus::new(sort, at, values::number("the radius", &radius)?);
        if !seconds.is_nil() {
            stimulus = stimulus.lasting(values::number("the seconds", &seconds)?);
        }
        call.me.emit(stimulus).into_lua_err()
    })?;
    methods.add("effect", |call, (name, at, direction): (Value, Value, Value)| {
        let (name, at) = (call.text("an effect's name", &name)?, call.point("the point", &at)?);
        let direction = if direction.is_nil() { UP } else { values::point("the direction", &direction)? };
        call.me.effect(&name, at, direction).into_lua_err()
    })?;
    methods.add("decal", |call, (name, at, normal): (Value, Value, Value)| {
        let (name, at) = (call.text("a decal's name", &name)?, call.point("the point", &at)?);
        call.me.decal(&name, at, values::point("the normal", &normal)?).into_lua_err()
    })
}
