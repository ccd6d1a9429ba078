//! Reads a kind's `abilities`, and auras.

use denizen_core::{Ability, Aim, Aura, Kind};
use mlua::{Result, Value};

use super::reader::Reader;
use crate::failure::refusal;
use crate::sandbox::budget::Budget;
use crate::values::{self, mismatch};

const ABILITY_KEYS: &[&str] = &[
    "aim",
    "range",
    "cast_time",
    "pulses",
    "cooldown",
    "cost",
    "needs",
    "manual",
    "breaks_on_damage",
    "clip",
    "damage",
    "damage_type",
    "heal",
    "threat",
    "taunt",
    "radius",
    "lingers",
    "every",
    "auras",
    "summons",
    "on_land",
];
const AIMS: [(&str, Aim); 3] = [("enemy", Aim::Enemy), ("self", Aim::Caster), ("friend", Aim::Friend)];
pub const AURA_KEYS: &[&str] =
    &["seconds", "times", "plus", "damage", "heal", "stun", "immunity", "breaks_on_damage"];

pub fn ability(mut kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let keys = reader.record(&format!("the ability `{name}`"), value, ABILITY_KEYS)?;
    let mut ability = keys.fold(Ability::new(), with_ability_key)?;
    if let Some(pulses) = keys.count("pulses")? {
        ability = ability.channel(keys.need_number("cast_time")?, pulses);
    }
    if keys.has("lingers") || keys.has("every") {
        ability = ability.lingers(keys.need_number("lingers")?, keys.number("every")?.unwrap_or(1.0));
    }
    let on_land = keys.get("on_land", |reader, what, value| match value {
        Value::String(_) => Ok((reader.text(what, value)?, None)),
        Value::Function(_) => Ok((format!("when {name} lands"), Some(reader.script(what, value)?))),
        _ => Err(mismatch(what, "a function or a handler's name", value)),
    })?;
    if let Some((handler, script)) = on_land {
        ability = ability.then(&handler);
        if let Some(script) = script {
            kind = kind.on(&handler, move |me| script.handle(me));
        }
    }
    Ok(kind.ability(name, ability))
}

fn with_ability_key(
    ability: Ability,
    reader: &Reader<'_>,
    key: &str,
    what: &str,
    value: &Value,
) -> Result<Ability> {
    let (number, text) = (|| values::number(what, value), || reader.text(what, value));
    Ok(match key {
        "aim" => ability.aim(values::one_of("aim", &AIMS, &text()?)?),
        "range" => {
            let [least, most] = values::range(reader.budget(), what, value)?;
            ability.range(least, most)
        }
        "cast_time" => ability.cast_time(number()?),
        "cooldown" => ability.cooldown(number()?),
        "cost" => match &Vec::from_iter(values::record(reader.budget(), what, value)?)[..] {
            [(variable, amount)] => ability.cost(variable, values::number(what, amount)?),
            _ => return Err(refusal(format!("{what} must name one variable, as in `{{ mana = 10 }}`"))),
        },
        "needs" => ability.needs(reader.condition(value)?),
        "manual" => values::switch(what, value, ability, Ability::manual)?,
        "breaks_on_damage" => values::switch(what, value, ability, Ability::breaks_on_damage)?,
        "clip" => ability.clip(&text()?),
        "damage" => ability.damage(number()?),
        "damage_type" => ability.damage_type(&text()?),
        "heal" => ability.heal(number()?),
        "threat" => ability.threat(number()?),
        "taunt" => ability.taunt(number()?),
        "radius" => ability.radius(number()?),
        "auras" => reader.fold_named(what, value, ability, with_aura)?,
        "summons" => reader.fold_named(what, value, ability, with_summons)?,
        _ => ability,
    })
}

fn with_summons(ability: Ability, reader: &Reader<'_>, kind: &str, value: &Value) -> Result<Ability> {
    let owner = format!("`{kind}` in `summons`");
    if !value.is_table() {
        return Ok(ability.summon(kind, values::count(&owner, value)?, None));
    }
    let keys = reader.record(&owner, value, &["count", "lifetime"])?;
    let count = keys.count("count")?;
    Ok(ability.summon(kind, count.unwrap_or(1), keys.number("lifetime")?))
}

fn with_aura(ability: Ability, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Ability> {
    let keys = reader.record(&format!("the aura `{name}`"), value, AURA_KEYS)?;
    let aura = keys.fold(bare_aura(name, |key| keys.has(key))?, |aura, reader, key, what, value| {
        with_aura_key(reader.budget(), aura, key, what, value)
    })?;
    Ok(ability.aura(aura))
}

/// `has` says which keys its table holds.
pub fn bare_aura(name: &str, has: impl Fn(&str) -> bool) -> Result<Aura> {
    if has("damage") && has("heal") {
        return Err(refusal(format!("the aura `{name}` takes `damage` or `heal`, but not both")));
    }
    Ok(Aura::new(name))
}

/// `key` is one of [`AURA_KEYS`].
pub fn with_aura_key(budget: &Budget, aura: Aura, key: &str, what: &str, value: &Value) -> Result<Aura> {
    let number = || values::number(what, value);
    let each_stat = |aura, change: fn(Aura, &str, f32) -> Aura| {
        values::record(budget, what, value)?.iter().try_fold(aura, |aura, (stat, amount)| {
            Ok(change(aura, stat, values::number(&format!("`{stat}` in {what}"), amount)?))
        })
    };
    match key {
        "seconds" => Ok(aura.lasting(number()?)),
        "times" => each_stat(aura, Aura::times),
        "plus" => each_stat(aura, Aura::plus),
        "damage" => Ok(aura.damage(number()?)),
        "heal" => Ok(aura.heal(number()?)),
        "stun" => values::switch(what, value, aura, Aura::stun),
        "immunity" => values::switch(what, value, aura, Aura::immunity),
        _ => values::switch(what, value, aura, Aura::breaks_on_damage),
    }
}
