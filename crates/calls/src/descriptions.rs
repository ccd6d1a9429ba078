//! What Rust describes with a builder, read from a record.

use denizen_core::internal::not_among;
use denizen_core::{
    Actor, Aura, Blow, Door, EntryFormation, Formation, Id, Operation, Order, Prop, Respawn, Result, Spawn,
    SpawnEntry, SpawnPool, Spot, Stimulus, Value, Waypoint,
};

use crate::table::{Item, invalid};

/// Applies a builder's method that takes no argument, if a field is true.
fn switch<T>(built: T, field: Item<'_>, turn_on: fn(T) -> T) -> Result<T> {
    Ok(if field.flag()? { turn_on(built) } else { built })
}

/// A field, or its least and its `_max`.
fn range(record: Item<'_>, least: Item<'_>, most: &str) -> Result<[f32; 2]> {
    Ok([least.number()?, record.field(most).given().unwrap_or(least).number()?])
}

pub fn aura(record: Item<'_>) -> Result<Aura> {
    record.fold(Aura::new(record.field("name").text()?), |aura, key, field| match key {
        "name" => Ok(aura),
        "seconds" => Ok(aura.lasting(field.number()?)),
        "damage" => Ok(aura.damage(field.number()?)),
        "heal" => Ok(aura.heal(field.number()?)),
        "stun" => switch(aura, field, Aura::stun),
        "immunity" => switch(aura, field, Aura::immunity),
        "breaks_on_damage" => switch(aura, field, Aura::breaks_on_damage),
        "plus" => field.fold(aura, |aura, stat, amount| Ok(aura.plus(stat, amount.number()?))),
        "times" => field.fold(aura, |aura, stat, factor| Ok(aura.times(stat, factor.number()?))),
        _ => field.unknown("name seconds damage heal stun immunity breaks_on_damage plus times"),
    })
}

pub fn waypoint(item: Item<'_>) -> Result<Waypoint> {
    if let Some(point) = item.value.as_point() {
        return Ok(Waypoint::at(point));
    }
    item.fold(Waypoint::at(item.field("at").point()?), |stop, key, field| match key {
        "at" => Ok(stop),
        "pause" => Ok(stop.pause(field.number()?)),
        _ => field.unknown("at pause"),
    })
}

pub fn formation(record: Item<'_>) -> Result<Formation> {
    let [distance, angle] = ["distance", "angle"].map(|key| record.field(key).number());
    record.fold(
        Formation::new(record.field("leader").id()?, distance?, angle?),
        |place, key, field| match key {
            "leader" | "distance" | "angle" => Ok(place),
            "follows" => Ok(place.follows(field.flag()?)),
            "assists" => Ok(place.assists(field.flag()?)),
            "evades_together" => Ok(place.evades_together(field.flag()?)),
            _ => field.unknown("leader distance angle follows assists evades_together"),
        },
    )
}

pub fn spot(record: Item<'_>) -> Result<Spot> {
    let bare = Spot::new(record.field("tag").text()?).at(record.field("at").point()?);
    record.fold(bare, |spot, key, field| {
        Ok(match key {
            "tag" | "at" | "seconds_max" => spot,
            "tags" => field.each(Item::text)?.into_iter().fold(spot, Spot::tag),
            "name" => spot.named(field.text()?),
            "yaw" => spot.facing(field.number()?),
            "slots" => spot.slots(field.whole()?),
            "ring" => spot.ring(field.number()?),
            "entry" => spot.entry(field.text()?),
            "action" => spot.action(field.text()?),
            "exit" => spot.exit(field.text()?),
            "seconds" => {
                range(record, field, "seconds_max").map(|[least, most]| spot.lasting(least, most))?
            }
            "rest" => spot.rest(field.number()?),
            "owner" => spot.owner(field.text()?),
            "enabled" => spot.enabled(field.flag()?),
            _ => field.unknown(
                "tag tags name at yaw slots ring entry action exit seconds seconds_max rest owner enabled",
            )?,
        })
    })
}

pub fn door(record: Item<'_>) -> Result<Door> {
    let point = |key| record.field(key).point();
    let bare = match record.field("hinge").given() {
        Some(hinge) => Door::swinging(
            point("corner")?,
            point("opposite")?,
            hinge.point()?,
            record.field("degrees").number()?,
        ),
        None => Door::sliding(point("corner")?, point("opposite")?, point("by")?),
    };
    record.fold(bare, |door, key, field| match key {
        "corner" | "opposite" | "by" | "hinge" | "degrees" => Ok(door),
        "seconds" => Ok(door.seconds(field.number()?)),
        "stays_open" => Ok(door.stays_open(field.number()?)),
        "locked" => switch(door, field, Door::locked),
        _ => field.unknown("corner opposite by hinge degrees seconds stays_open locked"),
    })
}

pub fn prop(hulls: Item<'_>) -> Result<Prop> {
    Ok(hulls.each(|hull| hull.each(Item::point))?.iter().fold(Prop::new(), |prop, points| prop.hull(points)))
}

const OF_SPAWN: &str = "kind at yaw name key level health faction phases squad group wander waypoints default_state on_spawn lifetime attackable unseen stats vars";

pub fn spawn(record: Item<'_>) -> Result<Spawn> {
    record.fold((), |(), key, field| {
        if OF_SPAWN.split(' ').any(|known| known == key) { Ok(()) } else { field.unknown(OF_SPAWN) }
    })?;
    spawn_within(record)
}

/// It passes over the keys that are not a spawn's.
fn spawn_within(record: Item<'_>) -> Result<Spawn> {
    let bare = Spawn::of(record.field("kind").text()?).at(record.field("at").point()?);
    record.fold(bare, |spawn, key, field| {
        Ok(match key {
            "yaw" => spawn.facing(field.number()?),
            "name" => spawn.named(field.text()?),
            "key" => spawn.key(field.handle()?),
            "level" => spawn.level(field.whole()?),
            "health" => spawn.health(field.number()?),
            "faction" => spawn.faction(field.text()?),
            "phases" => spawn.phases(field.whole()?),
            "squad" => spawn.squad(field.text()?),
            "group" => spawn.group(field.text()?),
            "wander" => spawn.wander(field.number()?),
            "waypoints" => spawn.waypoints(field.each(waypoint)?),
            "default_state" => spawn.default_state(field.text()?),
            "on_spawn" => spawn.on_spawn(field.text()?),
            "attackable" => spawn.attackable(field.flag()?),
            "unseen" => spawn.unseen(field.flag()?),
            "lifetime" => spawn.lifetime(field.number()?),
            "stats" => field.fold(spawn, |spawn, name, stat| Ok(spawn.stat(name, stat.number()?)))?,
            "vars" => {
                field.fold(spawn, |spawn, name, variable| Ok(spawn.var(name, variable.value.clone())))?
            }
            _ => spawn,
        })
    })
}

pub fn entry(record: Item<'_>) -> Result<SpawnEntry> {
    record.fold(SpawnEntry::new(spawn_within(record)?), |entry, key, field| {
        Ok(match key {
            "respawn" => respawn_range(record, field).map(|[least, most]| entry.respawn(least, most))?,
            "pool" => entry.pool(field.text()?),
            "weight" => entry.weight(field.number()?),
            "chance" => entry.chance(field.number()?),
            "during" => entry.during(field.text()?),
            "formation" => entry.formation(entry_formation(field)?),
            "linked_to" => entry.linked_to(&name_or_key(field)?),
            "autospawn" => entry.autospawn(field.flag()?),
            "object" => entry.object(field.flag()?),
            _ if key == "respawn_max" || OF_SPAWN.split(' ').any(|known| known == key) => entry,
            _ => field
                .unknown(&format!("{OF_SPAWN} respawn respawn_max pool weight chance during formation linked_to autospawn object"))?,
        })
    })
}

fn respawn_range(record: Item<'_>, field: Item<'_>) -> Result<[f32; 2]> {
    let seconds = match (field.value.as_list(), field.value.as_text()) {
        _ if field.value.as_number().is_some() => return range(record, field, "respawn_max"),
        (Some([Value::Number(least), Value::Number(most)]), _) => [*least as f32, *most as f32],
        (_, Some("never")) => [f32::INFINITY; 2],
        _ => {
            let forms = "seconds, a list of the least and the most, or \"never\"";
            return Err(invalid(format!("respawn must be {forms}, not `{}`", field.value)));
        }
    };
    if record.field("respawn_max").given().is_some() {
        return Err(invalid("`respawn_max` goes only with a `respawn` that is a number".to_owned()));
    }
    Ok(seconds)
}

/// Of an entry.
fn name_or_key(field: Item<'_>) -> Result<String> {
    match field.value {
        Value::Number(_) => Ok(field.handle()?.to_string()),
        _ => field.text().map(str::to_owned),
    }
}

fn entry_formation(record: Item<'_>) -> Result<EntryFormation> {
    record.fold(
        EntryFormation::on(&name_or_key(record.field("leader"))?),
        |formation, key, field| match key {
            "leader" => Ok(formation),
            "distance" => Ok(formation.distance(field.number()?)),
            "angle" => Ok(formation.angle(field.number()?)),
            "follows" => Ok(formation.follows(field.flag()?)),
            "assists" => Ok(formation.assists(field.flag()?)),
            "evades_together" => Ok(formation.evades_together(field.flag()?)),
            _ => field.unknown("leader distance angle follows assists evades_together"),
        },
    )
}

pub fn pool(record: Item<'_>) -> Result<SpawnPool> {
    record.fold(SpawnPool::new(record.field("name").text()?), |pool, key, field| match key {
        "name" => Ok(pool),
        "cap" => Ok(pool.cap(field.whole()?)),
        "parent" => Ok(pool.parent(field.text()?)),
        "weight" => Ok(pool.weight(field.number()?)),
        "chance" => Ok(pool.chance(field.number()?)),
        "during" => Ok(pool.during(field.text()?)),
        "group" => Ok(pool.group(field.flag()?)),
        "active" => Ok(pool.active(field.flag()?)),
        _ => field.unknown("name cap parent weight chance during group active"),
    })
}

pub fn respawn(record: Item<'_>) -> Result<Respawn> {
    let bare =
        Respawn::new(record.field("point").text()?, record.field("due").given().map(Item::time).transpose()?);
    record.fold(bare, |row, key, field| match key {
        "point" | "due" | "pool" => Ok(row),
        "present" => Ok(row.present(field.flag()?)),
        _ => field.unknown("point due pool present"),
    })
}

pub fn actor(record: Item<'_>) -> Result<Actor> {
    let bare = match record.field("faction").given().map(Item::text).transpose()? {
        None | Some("player") => Actor::player(),
        Some(faction) => Actor::of(faction),
    };
    record.fold(bare.at(record.field("at").point()?), |actor, key, field| {
        Ok(match key {
            "at" | "faction" => actor,
            "yaw" => actor.facing(field.number()?),
            "name" => actor.named(field.text()?),
            "key" => actor.key(field.handle()?),
            "level" => actor.level(field.whole()?),
            "health" => actor.health(field.number()?),
            "phases" => actor.phases(field.whole()?),
            "radius" | "height" => {
                actor.body(record.field("radius").number()?, record.field("height").number()?)
            }
            _ => field.unknown("at faction yaw name key level health phases radius height")?,
        })
    })
}

pub fn order(record: Item<'_>) -> Result<Order> {
    let given = ["move_to", "approach", "idle", "perform"].map(|key| record.field(key).given());
    let bare = match given {
        [Some(point), None, None, None] => Order::move_to(point.point()?),
        [None, Some(target), None, None] => Order::approach(target.id()?),
        [None, None, Some(seconds), None] => Order::idle(seconds.number()?),
        [None, None, None, Some(part)] => Order::perform(part.text()?),
        _ => {
            return Err(invalid(
                "an order needs one of `move_to`, `approach`, `idle` and `perform`".to_owned(),
            ));
        }
    };
    record.fold(bare, |order, key, field| {
        Ok(match key {
            "move_to" | "approach" | "idle" | "perform" => order,
            "range" => match field.each(Item::number)?[..] {
                [least, most] => order.range(least, most),
                _ => return Err(invalid("`range` must be the least and the greatest distance".to_owned())),
            },
            "angle" => order.angle(field.number()?),
            "speed" => order.speed(field.number()?),
            "timeout" => order.timeout(field.number()?),
            "stay" => switch(order, field, Order::and_stay)?,
            "as_scene" => switch(order, field, Order::as_scene)?,
            "then" => order.then(field.text()?),
            "otherwise" => order.otherwise(field.text()?),
            "then_enter" => order.then_enter(field.text()?),
            "arguments" => field.fold(order, |order, name, value| Ok(order.with(name, value.value.clone())))?,
            _ => field.unknown(
                "move_to approach idle perform range angle speed timeout stay as_scene then otherwise then_enter arguments",
            )?,
        })
    })
}

pub fn blow(target: Id, record: Item<'_>) -> Result<Blow> {
    record.fold(Blow::new(target, record.field("amount").number()?), |mut blow, key, field| {
        match key {
            "amount" => {}
            "by" => blow.by = field.anyone()?,
            "damage_type" => blow.damage_type = Some(field.text()?.into()),
            "group" => blow.group = field.text()?.parse()?,
            "position" => blow.position = Some(field.point()?),
            "push" => blow.push = field.point()?,
            _ => field.unknown("amount by damage_type group position push")?,
        }
        Ok(blow)
    })
}

pub fn stimulus(record: Item<'_>) -> Result<Stimulus> {
    let sort = record.field("sort").text()?.parse()?;
    let bare = Stimulus::new(sort, record.field("at").point()?, record.field("radius").number()?);
    record.fold(bare, |stimulus, key, field| match key {
        "sort" | "at" | "radius" => Ok(stimulus),
        "seconds" => Ok(stimulus.lasting(field.number()?)),
        "by" => Ok(match field.anyone()? {
            Some(id) => stimulus.from(id),
            None => stimulus,
        }),
        _ => field.unknown("sort at radius seconds by"),
    })
}

pub const OPERATIONS: [(&str, Operation); 11] = [
    ("open", Operation::Open),
    ("close", Operation::Close),
    ("lock", Operation::Lock),
    ("unlock", Operation::Unlock),
    ("jam", Operation::Jam),
    ("unjam", Operation::Unjam),
    ("manual", Operation::Manual),
    ("automatic", Operation::Automatic),
    ("enable", Operation::Enable),
    ("disable", Operation::Disable),
    ("toggle", Operation::Toggle),
];

pub fn operation(item: Item<'_>) -> Result<Operation> {
    let word = item.text()?;
    match OPERATIONS.iter().find(|(name, _)| *name == word) {
        Some(&(_, operation)) => Ok(operation),
        None => Err(not_among("operation", word, &OPERATIONS.map(|(name, _)| name))),
    }
}
