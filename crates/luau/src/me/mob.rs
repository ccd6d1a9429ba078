//! What `me` can do with threat, abilities, states and timers, and with those whom it leads or follows.

use denizen_core::{Formation, Id, Progress, Timer, Waypoint};
use mlua::{ExternalResult, IntoLuaMulti, Result, Value};

use super::{Call, Methods};
use crate::build::spawns::FORMATION_KEYS;
use crate::build::{abilities, phases};
use crate::values;

/// Choosing a target casts rays, and an ability may land on many.
const STEPS_PER_CAST: usize = 200;
const STEPS_PER_MINION: usize = 50;
/// In metres, as for the stock task.
const HELP_RADIUS: f32 = 10.0;

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    add_threat(methods)?;
    add_abilities(methods)?;
    add_phases(methods)?;
    add_route(methods)?;
    add_company(methods)
}

fn number_or_nil(what: &str, value: &Value) -> Result<Option<f32>> {
    (!value.is_nil()).then(|| values::number(what, value)).transpose()
}

fn add_threat(methods: &Methods<'_>) -> Result<()> {
    methods.add("threat", |call, who: Value| {
        let who = call.id("the argument of `threat`", &who)?;
        Ok(call.me.threats().find(|&(id, _)| id == who).map(|(_, threat)| threat))
    })?;
    methods.add("threats", |call, ()| {
        let mut table: Vec<(Id, f32)> = call.me.threats().collect();
        table.sort_by(|a, b| b.1.total_cmp(&a.1));
        call.list_of(table.into_iter().map(|(id, _)| id))
    })?;
    methods.add("add_threat", |call, (who, amount): (Value, Value)| {
        let who = call.id("the target", &who)?;
        call.me.add_threat(who, values::number("the threat", &amount)?).into_lua_err()
    })?;
    methods.add("clear_threat", |call, ()| {
        call.me.clear_threat();
        Ok(())
    })?;
    methods.add("reset_threat", |call, ()| {
        call.me.reset_threat();
        Ok(())
    })?;
    methods.add("call_for_help", |call, radius: Value| {
        call.me.call_for_help(number_or_nil("the radius", &radius)?.unwrap_or(HELP_RADIUS)).into_lua_err()
    })
}

fn ability_and_target(
    call: &Call<'_, '_>,
    (ability, target): (Value, Value),
) -> Result<(String, Option<Id>)> {
    call.context.budget.charge(STEPS_PER_CAST)?;
    Ok((call.text("an ability's name", &ability)?, call.id_or_nil("the target", &target)?))
}

fn add_abilities(methods: &Methods<'_>) -> Result<()> {
    // Never "running": a task that returned that would be called again, and cast again.
    methods.add("cast", |call, given| {
        let (ability, target) = ability_and_target(call, given)?;
        match call.me.cast(&ability, target).into_lua_err()? {
            Progress::Failed(reason) => (false, &*reason).into_lua_multi(call.lua),
            _ => true.into_lua_multi(call.lua),
        }
    })?;
    methods.add("trigger", |call, given| {
        let (ability, target) = ability_and_target(call, given)?;
        call.me.trigger(&ability, target).into_lua_err()
    })?;
    methods.add("apply_aura", |call, (who, name, table): (Value, Value, Value)| {
        let (who, name) = (call.id("the target", &who)?, call.text("an aura's name", &name)?);
        let owner = format!("the aura `{name}`");
        let keys = if table.is_nil() { [].into() } else { call.keys(&owner, &table, abilities::AURA_KEYS)? };
        let bare = abilities::bare_aura(&name, |key| keys.contains_key(key))?;
        let aura = keys.iter().try_fold(bare, |aura, (key, value)| {
            abilities::with_aura_key(&call.context.budget, aura, key, &format!("`{key}` of {owner}"), value)
        })?;
        call.me.apply_aura(who, aura).into_lua_err()
    })?;
    methods.add("remove_aura", |call, (who, name): (Value, Value)| {
        let (who, name) = (call.id("the target", &who)?, call.text("an aura's name", &name)?);
        call.me.remove_aura(who, &name);
        Ok(())
    })?;
    methods.add("set_stat", |call, (name, value): (Value, Value)| {
        let name = call.text("a stat's name", &name)?;
        call.me.set_stat(&name, values::number("a stat", &value)?).into_lua_err()
    })?;
    methods.add("summon", |call, (kind, count, lifetime): (Value, Value, Value)| {
        let kind = call.text("a kind's name", &kind)?;
        if count.is_table() {
            return super::life::summon(call, &kind, &count);
        }
        let count = if count.is_nil() { 1 } else { values::count("the number summoned", &count)? };
        call.me.summon(&kind, count, number_or_nil("the lifetime", &lifetime)?).into_lua_err()?;
        call.context.budget.charge(STEPS_PER_MINION * count as usize)
    })
}

fn add_phases(methods: &Methods<'_>) -> Result<()> {
    methods.add("set_state", |call, state: Value| {
        let state = call.text("a state's name", &state)?;
        call.me.set_state(&state).into_lua_err()
    })?;
    methods.add("set_default_state", |call, state: Value| {
        let state = call.text("a state's name", &state)?;
        call.me.set_default_state(&state).into_lua_err()
    })?;
    methods.add("start_timer", |call, (name, timing): (Value, Value)| {
        let name = call.text("a timer's name", &name)?;
        let owner = format!("the timer `{name}`");
        let timer = if timing.is_table() {
            phases::timer(&call.context.budget, &name, &call.keys(&owner, &timing, phases::TIMER_KEYS)?)?
        } else {
            Timer::new(&name, values::number(&owner, &timing)?)
        };
        call.me.start_timer(timer).into_lua_err()
    })?;
    methods.add("cancel_timers", |call, name: Value| {
        call.text("a timer's name", &name).map(|name| call.me.cancel_timers(&name))
    })?;
    methods.add("delay_timers", |call, (name, seconds): (Value, Value)| {
        let name = call.text("a timer's name", &name)?;
        call.me.delay_timers(&name, values::number("the delay", &seconds)?).into_lua_err()
    })?;
    methods.add("cheat_death", |call, ()| {
        call.me.cheat_death();
        Ok(())
    })
}

fn add_route(methods: &Methods<'_>) -> Result<()> {
    methods.add("set_home", |call, (home, wander): (Value, Value)| {
        let home = call.point("the home", &home)?;
        call.me.set_home(home, number_or_nil("the wander radius", &wander)?).into_lua_err()
    })?;
    methods.add("set_waypoints", |call, list: Value| {
        let stops = values::list(&call.context.budget, "`set_waypoints`", &list)?;
        let stops = stops.iter().map(|stop| waypoint(call, stop)).collect::<Result<Vec<_>>>()?;
        call.me.set_waypoints(&stops).into_lua_err()
    })?;
    for (name, is_paused) in [("pause_route", true), ("resume_route", false)] {
        methods.add(name, move |call, ()| {
            call.me.pause_route(is_paused);
            Ok(())
        })?;
    }
    Ok(())
}

fn waypoint(call: &Call<'_, '_>, stop: &Value) -> Result<Waypoint> {
    if call.as_id(stop).is_some() || stop.as_table().is_none_or(|table| table.raw_len() > 0) {
        return call.point("a waypoint", stop).map(Waypoint::at);
    }
    let keys = call.keys("a waypoint", stop, &["at", "pause"])?;
    let given = |key: &str| keys.get(key).unwrap_or(&Value::Nil);
    let pause = number_or_nil("`pause` of a waypoint", given("pause"))?.unwrap_or(0.0);
    Ok(Waypoint::at(call.point("`at` of a waypoint", given("at"))?).pause(pause))
}

fn add_company(methods: &Methods<'_>) -> Result<()> {
    methods.add("say", |call, line: Value| call.text("the line", &line).map(|line| call.me.say(&line)))?;
    methods.add("yell", |call, line: Value| call.text("the line", &line).map(|line| call.me.yell(&line)))?;
    methods.add("followers", |call, ()| call.list_of(call.me.followers()))?;
    methods.add("set_faction", |call, faction: Value| {
        let faction = call.text("a faction's name", &faction)?;
        call.me.set_faction(&faction).into_lua_err()
    })?;
    methods.add("feeling", |call, who: Value| {
        Ok(call.me.feeling(call.id("the argument of `feeling`", &who)?).name())
    })?;
    methods.add("set_standing", |call, (who, feeling, faction): (Value, Value, Value)| {
        let (who, feeling) =
            (call.id("the player", &who)?, values::parse(&call.text("a feeling", &feeling)?)?);
        let faction = (!faction.is_nil()).then(|| call.text("a faction's name", &faction)).transpose()?;
        call.me.set_standing(who, feeling, faction.as_deref()).into_lua_err()
    })?;
    methods.add("set_attackable", |call, flag: Value| {
        values::flag("the argument of `set_attackable`", &flag).map(|flag| call.me.set_attackable(flag))
    })?;
    methods.add("set_unseen", |call, flag: Value| {
        values::flag("the argument of `set_unseen`", &flag).map(|flag| call.me.set_unseen(flag))
    })?;
    methods.add("set_game_event", |call, (name, is_on): (Value, Value)| {
        let (name, is_on) =
            (call.text("a game event's name", &name)?, values::flag("whether it is on", &is_on)?);
        call.me.set_game_event(&name, is_on).into_lua_err()
    })?;
    methods.add("set_leader", |call, leader: Value| {
        call.id_or_nil("the leader", &leader).map(|leader| call.me.set_leader(leader))
    })?;
    methods.add("set_formation", |call, table: Value| {
        let formation = (!table.is_nil()).then(|| formation(call, &table)).transpose()?;
        call.me.set_formation(formation).into_lua_err()
    })
}

fn formation(call: &Call<'_, '_>, table: &Value) -> Result<Formation> {
    let keys = call.keys("a formation", table, FORMATION_KEYS)?;
    let given = |key: &str| keys.get(key).unwrap_or(&Value::Nil);
    let formation = Formation::new(
        call.id("`leader` of a formation", given("leader"))?,
        values::number("`distance` of a formation", given("distance"))?,
        number_or_nil("`angle` of a formation", given("angle"))?.unwrap_or(180.0),
    );
    keys.iter().try_fold(formation, |formation, (key, value)| {
        let flag = || values::flag(&format!("`{key}` of a formation"), value);
        Ok(match key.as_str() {
            "follows" => formation.follows(flag()?),
            "assists" => formation.assists(flag()?),
            "evades_together" => formation.evades_together(flag()?),
            _ => formation,
        })
    })
}
