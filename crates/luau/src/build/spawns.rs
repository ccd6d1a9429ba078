//! Reads the tables of `spawn "kind" { ... }` and `pool "name" { ... }`.

use std::rc::Rc;

use denizen_core::internal::{EntryInternals, PoolInternals, SpawnPlan, Written};
use denizen_core::{EntryFormation, Frame, Spawn, SpawnEntry, SpawnPool, Value as Plain, Waypoint};
use mlua::{Result, Value};

use super::keys::Keys;
use super::piece::Form;
use super::reader::Reader;
use crate::failure::refusal;
use crate::values::{self, Entries, as_number, mismatch};

const SPAWN_KEYS: &[&str] = &[
    "at",
    "facing",
    "name",
    "key",
    "object",
    "level",
    "health",
    "faction",
    "phases",
    "squad",
    "group",
    "wander",
    "waypoints",
    "default_state",
    "on_spawn",
    "lifetime",
    "stats",
    "vars",
    "respawn",
    "weight",
    "autospawn",
    "pool",
    "linked_to",
    "chance",
    "during",
    "formation",
    "attackable",
    "unseen",
];
const PLACE_KEYS: &[&str] = &[
    "at",
    "facing",
    "name",
    "level",
    "health",
    "faction",
    "squad",
    "group",
    "waypoints",
    "default_state",
    "stats",
    "vars",
    "attackable",
    "unseen",
];
const POOL_KEYS: &[&str] = &["cap", "parent", "weight", "group", "active", "chance", "during"];
pub const FORMATION_KEYS: &[&str] = &["leader", "distance", "angle", "follows", "assists", "evades_together"];
/// A Luau number holds every whole number below this.
const EXACT: f64 = (1u64 << 53) as f64;

/// A spawn or a pool.
pub struct Placement {
    /// The pool that it names for itself.
    pool: Option<String>,
    body: Body,
}

enum Body {
    Entry(Box<EntryDraft>),
    Pool { name: String, pool: SpawnPool, members: Vec<Rc<Placement>> },
}

/// Its positions are still in the level file's frame, which a VM does not know.
struct EntryDraft {
    spawn: Spawn,
    position: [f32; 3],
    waypoints: Vec<([f32; 3], f32)>,
    variables: Vec<(String, Plain)>,
    is_object: bool,
    respawn: Option<[f32; 2]>,
    weight: f32,
    chance: Option<f32>,
    during: Option<String>,
    formation: Option<EntryFormation>,
    autospawns: bool,
    boss: Option<String>,
    written: Written,
}

impl Placement {
    pub fn describe(&self) -> &'static str {
        match self.body {
            Body::Entry(_) => "a spawn",
            Body::Pool { .. } => "a pool",
        }
    }

    /// `within` is the pool in whose table it is listed.
    pub fn add_to(&self, plan: &mut SpawnPlan, within: Option<&str>, frame: Frame) {
        let within = within.or(self.pool.as_deref());
        match &self.body {
            Body::Entry(draft) => {
                let mut entry = draft.finish(frame);
                if let Some(pool) = within {
                    entry = entry.pool(pool);
                }
                plan.entries.push(entry);
            }
            Body::Pool { name, pool, members } => {
                let mut pool = pool.clone();
                if let Some(parent) = within {
                    pool = pool.parent(parent);
                }
                plan.pools.push(pool);
                for member in members {
                    member.add_to(plan, Some(name), frame);
                }
            }
        }
    }
}

impl EntryDraft {
    fn spawn(&self, frame: Frame) -> Spawn {
        let stops = self.waypoints.iter().map(|&(at, pause)| Waypoint::at(frame.to_world(at)).pause(pause));
        let spawn = self.spawn.clone().at(frame.to_world(self.position)).waypoints(stops);
        self.variables
            .iter()
            .fold(spawn, |spawn, (name, value)| spawn.var(name, values::in_world(value, frame)))
    }

    fn finish(&self, frame: Frame) -> SpawnEntry {
        let mut entry = SpawnEntry::new(self.spawn(frame))
            .object(self.is_object)
            .weight(self.weight)
            .autospawn(self.autospawns);
        if let Some([least, most]) = self.respawn {
            entry = entry.respawn(least, most);
        }
        if let Some(percent) = self.chance {
            entry = entry.chance(percent);
        }
        if let Some(event) = &self.during {
            entry = entry.during(event);
        }
        if let Some(formation) = &self.formation {
            entry = entry.formation(formation.clone());
        }
        if let Some(boss) = &self.boss {
            entry = entry.linked_to(boss);
        }
        entry.written(self.written.clone())
    }
}

pub fn spawn(reader: &Reader<'_>, kind: &str, table: &Value) -> Result<Form> {
    let keys = reader.record("a spawn", table, SPAWN_KEYS)?;
    let body = Body::Entry(Box::new(draft(reader, kind, &keys)?));
    Ok(Form::Placement(Rc::new(Placement { pool: keys.get("pool", Reader::text)?, body })))
}

/// One NPC that a test places, which belongs to no spawn point.
pub fn placed(reader: &Reader<'_>, kind: &str, table: &Value, frame: Frame) -> Result<Spawn> {
    Ok(draft(reader, kind, &reader.record("`place`", table, PLACE_KEYS)?)?.spawn(frame))
}

fn draft(reader: &Reader<'_>, kind: &str, keys: &Keys<'_>) -> Result<EntryDraft> {
    Ok(EntryDraft {
        spawn: keys.fold(Spawn::of(kind), with_key)?,
        position: keys.need_point("at")?,
        waypoints: keys.get("waypoints", waypoints)?.unwrap_or_default(),
        variables: keys.get("vars", variables)?.unwrap_or_default(),
        is_object: keys.flag("object")?.unwrap_or(false),
        respawn: keys.get("respawn", respawn)?,
        weight: keys.number("weight")?.unwrap_or(0.0),
        autospawns: keys.flag("autospawn")?.unwrap_or(true),
        boss: keys.get("linked_to", name_or_key)?,
        chance: chance(keys)?,
        during: keys.get("during", Reader::text)?,
        formation: keys.get("formation", formation)?,
        written: written(reader),
    })
}

pub fn pool(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    let Entries { listed, named } = Entries::of(reader.budget(), "a pool", table)?;
    let keys = reader.keys("a pool", named, POOL_KEYS)?;
    let member = |value: &Value| match reader.take(value) {
        Some(Form::Placement(member)) => match member.pool.as_ref().filter(|other| *other != name) {
            Some(other) => {
                Err(refusal(format!("{} in the pool `{name}` names another, `{other}`", member.describe())))
            }
            None => Ok(member),
        },
        _ => Err(mismatch("each member of a pool", "a spawn or a pool", value)),
    };
    let mut pool = SpawnPool::new(name)
        .cap(keys.count("cap")?.unwrap_or(0))
        .weight(keys.number("weight")?.unwrap_or(0.0))
        .group(keys.flag("group")?.unwrap_or(false))
        .active(keys.flag("active")?.unwrap_or(true))
        .written(written(reader));
    if let Some(percent) = chance(&keys)? {
        pool = pool.chance(percent);
    }
    if let Some(event) = keys.get("during", Reader::text)? {
        pool = pool.during(&event);
    }
    let body = Body::Pool {
        name: name.to_owned(),
        pool,
        members: listed.iter().map(member).collect::<Result<_>>()?,
    };
    Ok(Form::Placement(Rc::new(Placement { pool: keys.get("parent", Reader::text)?, body })))
}

fn name_or_key(reader: &Reader<'_>, what: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(_) => reader.text(what, value),
        _ => host_key(reader, what, value).map(|key| key.to_string()),
    }
}

fn chance(keys: &Keys<'_>) -> Result<Option<f32>> {
    if keys.has("chance") && keys.has("weight") {
        return Err(refusal("give `chance` or `weight`, but not both"));
    }
    keys.number("chance")
}

fn formation(reader: &Reader<'_>, what: &str, value: &Value) -> Result<EntryFormation> {
    let keys = reader.record(what, value, FORMATION_KEYS)?;
    let mut formation = EntryFormation::on(&keys.need("leader", name_or_key)?)
        .follows(keys.flag("follows")?.unwrap_or(true))
        .assists(keys.flag("assists")?.unwrap_or(true))
        .evades_together(keys.flag("evades_together")?.unwrap_or(false));
    if let Some(metres) = keys.number("distance")? {
        formation = formation.distance(metres);
    }
    if let Some(degrees) = keys.number("angle")? {
        formation = formation.angle(degrees);
    }
    Ok(formation)
}

fn written(reader: &Reader<'_>) -> Written {
    let (file, line) = reader.place();
    Written { file: file.into(), line, columns: None }
}

/// Takes the keys that a `Spawn` holds just as they are written.
fn with_key(spawn: Spawn, reader: &Reader<'_>, key: &str, what: &str, value: &Value) -> Result<Spawn> {
    let (number, text) = (|| values::number(what, value), || reader.text(what, value));
    Ok(match key {
        "facing" => spawn.facing(number()?),
        "name" => spawn.named(&text()?),
        "key" => spawn.key(host_key(reader, what, value)?),
        "level" => spawn.level(values::level(what, value)?),
        "health" => spawn.health(number()?),
        "faction" => spawn.faction(&text()?),
        "phases" => spawn.phases(values::count(what, value)?),
        "squad" => spawn.squad(&text()?),
        "group" => spawn.group(&text()?),
        "wander" => spawn.wander(number()?),
        "default_state" => spawn.default_state(&text()?),
        "on_spawn" => spawn.on_spawn(&text()?),
        "attackable" => spawn.attackable(values::flag(what, value)?),
        "unseen" => spawn.unseen(values::flag(what, value)?),
        "lifetime" => spawn.lifetime(number()?),
        "stats" => reader.fold_named(what, value, spawn, |spawn, _, name, value| {
            Ok(spawn.stat(name, values::number(&format!("`{name}` in `stats`"), value)?))
        })?,
        _ => spawn,
    })
}

fn host_key(reader: &Reader<'_>, what: &str, value: &Value) -> Result<u64> {
    let key = match as_number(value) {
        Some(number) => ((0.0..EXACT).contains(&number) && number.fract() == 0.0).then_some(number as u64),
        None => reader.text(what, value).ok().and_then(|digits| digits.parse().ok()),
    };
    key.ok_or_else(|| {
        refusal(format!("{what} must be a whole number from 0 up, in quotes if it is over 53 bits"))
    })
}

fn respawn(reader: &Reader<'_>, what: &str, value: &Value) -> Result<[f32; 2]> {
    match value {
        Value::Table(_) => values::pair(reader.budget(), what, value, values::number),
        Value::String(word) if *word == "never" => Ok([f32::INFINITY; 2]),
        _ => as_number(value)
            .map(|seconds| [seconds as f32; 2])
            .ok_or_else(|| mismatch(what, "seconds, a list of the least and the most, or \"never\"", value)),
    }
}

fn waypoints(reader: &Reader<'_>, what: &str, value: &Value) -> Result<Vec<([f32; 3], f32)>> {
    let stop = |stop: &Value| match stop {
        Value::Table(table) if table.raw_len() == 0 => {
            let keys = reader.record("a waypoint", stop, &["at", "pause"])?;
            Ok((keys.need_point("at")?, keys.number("pause")?.unwrap_or(0.0)))
        }
        _ => Ok((values::point("a waypoint", stop)?, 0.0)),
    };
    values::list(reader.budget(), what, value)?.iter().map(stop).collect()
}

fn variables(reader: &Reader<'_>, what: &str, table: &Value) -> Result<Vec<(String, Plain)>> {
    reader.fold_named(what, table, Vec::new(), |mut all, reader, name, value| {
        all.push((name.to_owned(), values::plain(reader.budget(), &format!("`{name}` in `vars`"), value)?));
        Ok(all)
    })
}
