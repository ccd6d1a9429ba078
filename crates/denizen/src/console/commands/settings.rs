//! `set`: health, states, stats, variables and the like.

use denizen_core::internal::{KindOutline, did_you_mean};
use denizen_core::{Id, Result, Value};

use super::{Call, Command, command};
use crate::console::call::refusal;
use crate::console::words;

pub const COMMANDS: &[Command] = &[
    command(
        "set WHO WHAT VALUE",
        "Sets health, full_health, state, default_state, level, phases, visibility, squad, groupname, a variable or a stat",
        set,
    ),
    command(
        "s WHAT VALUE",
        "As `set`, on the selected NPC; also takes brain.state and brain.defaultstate",
        set,
    ),
];

type Setter = fn(&mut Call<'_>, Id, &str) -> Result<()>;

const SETTINGS: &[(&str, Setter)] = &[
    ("health", |call, id, word| call.world.set_health(id, number("health", word)?)),
    ("full_health", |call, id, word| call.world.set_full_health(id, number("full_health", word)?)),
    ("state", set_state),
    ("brain.state", set_state),
    ("default_state", set_default_state),
    ("brain.defaultstate", set_default_state),
    ("level", |call, id, word| call.world.set_level(id, whole("level", word, u16::MAX)?)),
    ("phases", |call, id, word| call.world.set_phases(id, whole("phases", word, u32::MAX)?)),
    ("visibility", |call, id, word| call.world.set_visibility(id, number("visibility", word)?)),
    ("squad", |call, id, word| call.world.set_squad(id, word)),
    ("groupname", |call, id, word| call.world.set_group(id, word)),
];

/// All that can be set on an NPC of this kind.
pub fn names<'a>(kind: &KindOutline<'a>) -> Vec<&'a str> {
    let own = kind.variables.iter().map(|variable| variable.0).chain(kind.stats.iter().copied());
    SETTINGS.iter().map(|setting| setting.0).chain(own).collect()
}

pub fn takes_a_state(what: &str) -> bool {
    SETTINGS.iter().any(|(name, _)| name.ends_with("state") && name.eq_ignore_ascii_case(what))
}

fn set(call: &mut Call<'_>) -> Result<()> {
    let (what, word) = (call.text("WHAT"), call.text("VALUE"));
    let stock = SETTINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(what));
    call.each(|call, id| match (stock, what.split_once('.')) {
        (Some((_, setter)), _) => setter(call, id, word),
        (_, Some(("var", name))) => set_variable(call, id, name, word),
        (_, Some(("stat", name))) => call.world.set_stat(id, name, number(name, word)?),
        _ if call.world.npc(id).is_ok_and(|npc| npc.var(what).is_ok()) => set_variable(call, id, what, word),
        _ if call.world.shared("", what).is_ok() => set_variable(call, id, what, word),
        _ if call.world.someone(id)?.stat(what).is_ok() => call.world.set_stat(id, what, number(what, word)?),
        _ => {
            let kind = call.world.npc(id).ok().and_then(|npc| call.console.kind_of(npc)).unwrap_or_default();
            Err(did_you_mean("setting, variable or stat", what, names(&kind)))
        }
    })
}

fn set_state(call: &mut Call<'_>, id: Id, word: &str) -> Result<()> {
    call.world.set_state(id, &call.state(id, word)?)
}

fn set_default_state(call: &mut Call<'_>, id: Id, word: &str) -> Result<()> {
    call.world.set_default_state(id, &call.state(id, word)?)
}

fn set_variable(call: &mut Call<'_>, id: Id, name: &str, word: &str) -> Result<()> {
    let point = || words::point(word).map(|point| Value::Point(call.world.level().frame().to_world(point)));
    let flag = word.parse().ok().map(Value::Flag);
    let value = flag.or_else(|| word.parse().ok().map(Value::Number)).or_else(point);
    let value = value.unwrap_or_else(|| word.into());
    if call.world.npc(id)?.var(name).is_err() && call.world.shared("", name).is_ok() {
        let group = call.world.group_of(id).unwrap_or_default().to_owned();
        return call.world.set_shared(&group, name, value);
    }
    call.world.set_var(id, name, value)
}

fn number(what: &str, word: &str) -> Result<f32> {
    word.parse().map_err(|_| refusal(format!("{what} must be a number, not `{word}`")))
}

/// In decimal, or after `0x` in hexadecimal.
fn whole<T: TryFrom<u64> + std::fmt::Display>(what: &str, word: &str, most: T) -> Result<T> {
    let number =
        word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| u64::from_str_radix(digits, 16));
    let number = number.ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| refusal(format!("{what} must be a whole number from 0 to {most}, not `{word}`")))
}
