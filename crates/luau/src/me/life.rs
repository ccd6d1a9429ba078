//! What `me` can ask of the world round it, and how it deals with its group, speaks and summons.

use denizen_core::{FixtureState, Id, Me, Nearby, Summons, Value as Plain};
use mlua::{ExternalResult, Result, Table, Value};

use super::{Call, Methods};
use crate::failure::not_one_of;
use crate::values::{self, vector};

const STEPS_PER_QUERY: usize = 100;
const STEPS_PER_SUMMONS: usize = 2000;
const NEARBY_KEYS: &[&str] =
    &["within", "around", "kind", "name", "faction", "group", "seen", "players", "hostile", "dead", "most"];
const SUMMONS_KEYS: &[&str] =
    &["count", "lifetime", "at", "from", "to", "hidden_from", "free", "faction", "group", "into", "vars"];

type Bark = fn(&mut Me<'_>, &str, Plain, Option<Id>) -> denizen_core::Result<()>;

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    add_questions(methods)?;
    methods.add("group_mates", |call, ()| call.list_of(call.me.group_mates()))?;
    methods.add("set_group", |call, name: Value| {
        let name = if name.is_nil() { String::new() } else { call.text("a group's name", &name)? };
        call.me.set_group(&name);
        Ok(())
    })?;
    methods.add("tell", |call, (target, name, arguments): (Value, Value, Value)| {
        let (target, name) = (call.id("whom to tell", &target)?, call.text("a message's name", &name)?);
        call.me.notify(target, &name, call.plain("a message's arguments", &arguments)?).into_lua_err()
    })?;
    methods.add("tell_group", |call, (name, arguments): (Value, Value)| {
        call.context.budget.charge(STEPS_PER_QUERY)?;
        let name = call.text("a message's name", &name)?;
        call.me.notify_group(&name, call.plain("a message's arguments", &arguments)?).into_lua_err()
    })?;
    let barks: [(&str, Bark); 2] = [
        ("bark", |me, concept, facts, to| me.bark(concept, facts, to)),
        ("bark_now", |me, concept, facts, to| me.bark_now(concept, facts, to)),
    ];
    for (method, bark) in barks {
        methods.add(method, move |call, (concept, facts, listener): (Value, Value, Value)| {
            let (concept, facts) = (call.text("a concept", &concept)?, call.plain("the facts", &facts)?);
            let listener = call.id_or_nil("the listener", &listener)?;
            bark(call.me, &concept, facts, listener).into_lua_err()
        })?;
    }
    Ok(())
}

fn add_questions(methods: &Methods<'_>) -> Result<()> {
    methods.add("nearby", |call, query: Value| {
        call.context.budget.charge(STEPS_PER_QUERY)?;
        call.list_of(call.me.nearby(&nearby(call, &query)?).into_lua_err()?.into_iter())
    })?;
    methods.add("players", |call, ()| call.list_of(call.me.players()))?;
    methods.add("where", |call, target: Value| {
        Ok(call.me.locate(&call.text("a target", &target)?).into_lua_err()?.map(vector))
    })?;
    methods.add("who", |call, target: Value| {
        call.someone(call.me.who(&call.text("a target", &target)?).into_lua_err()?)
    })?;
    methods.add("sees", |call, target: Value| {
        call.context.budget.charge(STEPS_PER_QUERY)?;
        match call.as_id(&target) {
            Some(id) => Ok(call.me.sees(id)),
            None => call.me.sees_point(call.point("the target", &target)?).into_lua_err(),
        }
    })?;
    methods.add("free_spots", |call, (tag, within): (Value, Value)| {
        call.context.budget.charge(STEPS_PER_QUERY)?;
        let within = if within.is_nil() { f32::INFINITY } else { values::number("the distance", &within)? };
        let spots = call.me.free_spots(&call.text("a tag", &tag)?, within);
        call.to_luau(&Plain::list(spots.into_iter().map(|(_, position)| position)))
    })?;
    methods.add("entity", |call, name: Value| entity(call, &call.text("an entity's name", &name)?))
}

fn nearby(call: &Call<'_, '_>, table: &Value) -> Result<Nearby> {
    let keys = if table.is_nil() { [].into() } else { call.keys("`nearby`", table, NEARBY_KEYS)? };
    let within = keys
        .get("within")
        .map_or(Ok(f32::INFINITY), |within| values::number("`within` of `nearby`", within))?;
    keys.iter().try_fold(Nearby::within(within), |query, (key, value)| {
        let what = &format!("`{key}` of `nearby`");
        Ok(match key.as_str() {
            "around" => query.around(call.point(what, value)?),
            "kind" => query.kind(&call.text(what, value)?),
            "name" => query.named(&call.text(what, value)?),
            "faction" => query.faction(&call.text(what, value)?),
            "group" => query.group(&call.text(what, value)?),
            "seen" => values::switch(what, value, query, Nearby::seen)?,
            "players" => values::switch(what, value, query, Nearby::players)?,
            "hostile" => values::switch(what, value, query, Nearby::hostile)?,
            "dead" => values::switch(what, value, query, Nearby::dead)?,
            "most" => query.most(values::count(what, value)?),
            _ => query,
        })
    })
}

fn entity(call: &Call<'_, '_>, name: &str) -> Result<Table> {
    let landmark = call.me.entity(name).into_lua_err()?;
    let table = call.lua.create_table_from([("position", vector(landmark.position))])?;
    table.raw_set("yaw", landmark.yaw)?;
    match landmark.state {
        Some(FixtureState::Door { openness, locked, .. }) => {
            table.raw_set("openness", openness)?;
            table.raw_set("is_open", openness > 0.5)?;
            table.raw_set("is_locked", locked)?;
        }
        Some(FixtureState::Platform { running, .. }) => table.raw_set("is_running", running)?,
        Some(FixtureState::Wall { solid, .. }) => table.raw_set("is_solid", solid)?,
        Some(FixtureState::Link { enabled, .. }) => table.raw_set("is_enabled", enabled)?,
        _ => {}
    }
    Ok(table)
}

pub(super) fn summon(call: &mut Call<'_, '_>, kind: &str, table: &Value) -> Result<()> {
    call.context.budget.charge(STEPS_PER_SUMMONS)?;
    let keys = call.keys("`summon`", table, SUMMONS_KEYS)?;
    let number = |key: &str| {
        keys.get(key).map(|value| values::number(&format!("`{key}` of `summon`"), value)).transpose()
    };
    let bare = Summons::of(kind);
    let bare = match (number("from")?, number("to")?) {
        (None, None) => bare,
        (from, Some(to)) => bare.between(from.unwrap_or(0.0), to),
        (Some(from), None) => bare.beyond(from),
    };
    let summons = keys.iter().try_fold(bare, |summons, (key, value)| {
        let what = &format!("`{key}` of `summon`");
        Ok(match key.as_str() {
            "count" => summons.count(values::count(what, value)?),
            "lifetime" => summons.lifetime(values::number(what, value)?),
            "at" => summons.at(call.point(what, value)?),
            "hidden_from" => match call.text(what, value)?.as_str() {
                "players" => summons.hidden(),
                other => return Err(not_one_of("value for `hidden_from`", other, &["players"])),
            },
            "free" => values::switch(what, value, summons, Summons::free)?,
            "faction" => summons.faction(&call.text(what, value)?),
            "group" => summons.group(&call.text(what, value)?),
            "into" => summons.listed_in(&call.text(what, value)?),
            "vars" => values::record(&call.context.budget, what, value)?
                .iter()
                .try_fold(summons, |summons, (name, value)| {
                    call.plain(what, value).map(|value| summons.var(name, value))
                })?,
            _ => summons,
        })
    })?;
    call.me.summon_with(summons).into_lua_err()
}
