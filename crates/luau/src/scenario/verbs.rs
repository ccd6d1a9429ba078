//! The functions with which a test sets its world up, runs it and looks at it.

use denizen_core::internal::did_you_mean;
use denizen_core::{Actor, EventKind, Id, Item, PointState, SpawnPointId, Value as Plain};
use mlua::{Result, Value};

use super::call::{Call, Verb};
use super::log::{self, ToPlain};
use super::{Stage, case};
use crate::build::reader::Reader;
use crate::build::{spawns, spots};
use crate::failure::refusal;
use crate::values;

/// These bound a test that never stops running its world.
const MOST_SECONDS: f64 = 3600.0;
const MOST_EVENTS: usize = 1_000_000;
/// What each tick adds to a test's allowance.
const STEPS_PER_TICK: usize = 5_000;
const STEPS_PER_COMMAND: usize = 500;

pub const GLOBALS: &[Verb] = &[
    ("test", case::declare),
    ("metres", |call| call.give(f64::from(call.number(0)? / call.play.frame.metres_per_unit()))),
    ("place_player", place_player),
    ("place_item", |call| {
        let (class, at) = (call.text(0)?, call.point(1)?);
        call.act(|world| world.add_item(&class, at))
    }),
    ("launch", |call| {
        let (kind, weapon, from, at) = (call.text(0)?, call.text(1)?, call.point(2)?, call.point(3)?);
        call.act(|world| world.launch(&kind, &weapon, from, at, None))
    }),
    ("take_object", |call| {
        let id: u64 = values::plain_table("an object", call.value(0))?.raw_get("id").unwrap_or(u64::MAX);
        call.act(|world| world.take_object(SpawnPointId::from_number(id)))
    }),
    ("console", |call| console(call, |stage, lines| stage.commands(lines))),
    ("console_file", |call| console(call, |stage, file| stage.commands_in(file))),
    ("the", the),
    ("everyone", everyone),
    ("items", |call| {
        let item = |item: Item<'_>| [("class", item.class.into()), ("position", item.position.into())];
        let items: Vec<_> = call.look(|world| Ok(world.items().map(item).collect()))?;
        call.give_list(items.into_iter().map(|item| call.give_record(item)))
    }),
    ("objects", objects),
    ("events", |call| {
        call.give_list(log::matching(call)?.into_iter().map(|fields| call.give_record(fields)))
    }),
    ("count", |call| call.give(log::matching(call)?.len() as f64)),
    ("times_said", times_said),
    ("findings", super::players::findings),
    ("time", |call| call.give(call.look(|world| Ok(world.time()))?)),
    ("hour", |call| call.give(call.look(|world| Ok(world.hour().plain()))?)),
    ("place_spot", |call| {
        let draft = call.read(|reader| spots::draft(reader, &call.text(0)?, call.value(1)))?;
        call.act(|world| world.add_spot(draft.finish(call.play.frame)))
    }),
    ("tick_rate", |call| call.give(call.look(|world| Ok(f64::from(world.tick_rate())))?)),
    ("distance", |call| {
        let (from, to) = (call.point(0)?, call.point(1)?);
        call.give(call.length(values::distance(from, to)))
    }),
    ("has_clear_line", |call| {
        let (from, to) = (call.point(0)?, call.point(1)?);
        call.give(call.look(|world| world.has_clear_line(from, to))?)
    }),
    ("trace", |call| {
        let (from, to) = (call.point(0)?, call.point(1)?);
        call.give(call.look(|world| world.trace(from, to))?.plain())
    }),
];

/// What the prelude builds the rest from.
pub const HELPERS: &[Verb] = &[
    ("place", |call| {
        let kind = call.text(0)?;
        let spawn = call.read(|reader| spawns::placed(reader, &kind, call.value(1), call.play.frame))?;
        call.give(call.note(call.change(|world| world.spawn(spawn))?))
    }),
    ("step", step),
    ("compared", super::log::check_comparison),
    ("line", |call| call.give(call.line().map_or(Plain::Nothing, |line| f64::from(line).into()))),
    ("miss", |call| Err(call.miss(call.text(0)?, call.optional(1, Call::number)?.map(|line| line as u32)))),
    ("refuse", |call| {
        let error = crate::failure::script_error(call.text(0)?).at_line(call.number(1)? as u32);
        Err(call.budget().end_with(error.in_file(&call.play.context.program.files[0].name)))
    }),
    ("unknown", |call| {
        let known = values::names(call.budget(), "", call.value(2))?;
        Err(crate::failure::unknown(&call.text(0)?, &call.text(1)?, known.iter().map(String::as_str)))
    }),
    ("print", |call| call.text(0).map(|line| call.play.log.borrow_mut().print(&line)).map(|()| Value::Nil)),
];

fn step(call: &Call<'_>) -> Result<Value> {
    if call.look(|world| Ok(world.time()))? >= MOST_SECONDS
        || call.play.log.borrow().events.len() > MOST_EVENTS
    {
        return Err(refusal(format!(
            "a test may run for {MOST_SECONDS} seconds and {MOST_EVENTS} events, and no more"
        )));
    }
    call.budget().extend(STEPS_PER_TICK);
    let fault = call.on_stage(|stage| {
        let replies = stage.step()?;
        let (mut log, events) = (call.play.log.borrow_mut(), stage.world().events());
        for reply in &replies {
            log.print(reply);
        }
        for event in events {
            log.add(event);
        }
        Ok(events.iter().find_map(|event| match &event.kind {
            EventKind::Fault { error, .. } => Some((event.id, error.clone())),
            _ => None,
        }))
    })?;
    super::players::heed_referee(call)?;
    let Some((id, error)) = fault.filter(|_| !call.play.case.borrow().allows_faults) else {
        return Ok(Value::Nil);
    };
    if let Some(id) = id {
        call.note(id);
    }
    Err(call.miss(format!("the world had a fault: {error}"), None))
}

fn console(
    call: &Call<'_>,
    send: fn(&mut dyn Stage, &str) -> denizen_core::Result<Vec<String>>,
) -> Result<Value> {
    let text = call.text(0)?;
    call.budget().charge(STEPS_PER_COMMAND * text.lines().count())?;
    let replies = call.on_stage(|stage| send(stage, &text))?;
    for reply in &replies {
        call.play.log.borrow_mut().print(reply);
    }
    call.give(replies.join("\n"))
}

/// It takes the place of any player of the same name, such as the level's own.
fn place_player(call: &Call<'_>) -> Result<Value> {
    let (actor, name) = call.read(|reader| {
        let keys = reader.record("`place_player`", call.value(0), &["at", "facing", "name", "health"])?;
        let at = call.play.frame.to_world(keys.need_point("at")?);
        let name = keys.get("name", Reader::text)?.unwrap_or_else(|| "player".to_owned());
        let mut actor = Actor::player().named(&name).at(at).facing(keys.number("facing")?.unwrap_or(0.0));
        if let Some(health) = keys.number("health")? {
            actor = actor.health(health);
        }
        Ok((actor, name))
    })?;
    let id = call.change(|world| {
        let is_player = |&id: &Id| world.someone(id).is_ok_and(|someone| someone.is_player());
        let old = world.named(&name).find(is_player);
        let new = world.add_actor(actor)?;
        if let Some(old) = old {
            world.remove(old)?;
        }
        Ok(new)
    })?;
    // With a body, it is carried by any lift that it stands on.
    call.on_stage(|stage| Ok(stage.body(id).0.id())).and_then(|id| call.give(id))
}

/// The living come before the dead.
fn the(call: &Call<'_>) -> Result<Value> {
    let name = call.text(0)?;
    let id = call.look(|world| {
        let named = world.everyone().filter(|someone| someone.name() == Some(&name));
        let first = named.min_by_key(|someone| !someone.is_alive()).map(|someone| someone.id());
        first.ok_or_else(|| {
            did_you_mean("NPC or player called", &name, world.everyone().filter_map(|someone| someone.name()))
        })
    })?;
    call.give(call.note(id))
}

fn everyone(call: &Call<'_>) -> Result<Value> {
    let (name, kind) = match call.value(0) {
        Value::Nil => (None, None),
        table => call.read(|reader| {
            let keys = reader.record("`everyone`", table, &["name", "kind"])?;
            Ok((keys.get("name", Reader::text)?, keys.get("kind", Reader::text)?))
        })?,
    };
    let fits = |wanted: &Option<String>, own: Option<&str>| wanted.is_none() || wanted.as_deref() == own;
    let ids: Vec<Id> = call.look(|world| {
        // A misspelt kind would otherwise pass for one that is absent.
        if let Some(kind) = &kind {
            world.navigator_for(kind)?;
        }
        let found =
            world.everyone().filter(|someone| fits(&name, someone.name()) && fits(&kind, someone.kind()));
        Ok(found.map(|someone| someone.id()).collect())
    })?;
    call.give_list(ids.into_iter().map(|id| call.give(id)))
}

fn objects(call: &Call<'_>) -> Result<Value> {
    let objects: Vec<_> = call.look(|world| {
        let out = world.spawn_points().filter(|point| matches!(point.state(), PointState::Object));
        let fields = out.map(|point| {
            let id = Plain::Number(point.id().to_number() as f64);
            [("id", id), ("class", point.kind().into()), ("position", point.position().into())]
        });
        Ok(fields.collect())
    })?;
    call.give_list(objects.into_iter().map(|object| call.give_record(object)))
}

fn times_said(call: &Call<'_>) -> Result<Value> {
    let (words, log) = (call.text(0)?, call.play.log.borrow());
    call.budget().charge(log.of_sort("speech").len())?;
    let says = |kind: &EventKind| matches!(kind, EventKind::Speech { line, .. } if line.contains(&words));
    Ok(Value::Number(log.of_sort("speech").filter(|event| says(&event.kind)).count() as f64))
}
