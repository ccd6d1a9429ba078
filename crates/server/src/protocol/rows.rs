//! The calls that a client can make, and which zones carry out each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use denizen::{Id, Request, RequestId, Result, Someone, Value, World};
use denizen_calls::descriptions::{actor, blow, door, operation, order, prop, spawn, stimulus};
use denizen_calls::{Call, Item, Sort, handle, table};
use denizen_core::internal::{Border, did_you_mean};
use glam::Vec3;

/// The inputs and queries that the protocol lacks, each with the reason.
pub const LEFT_OUT: [(&str, &str); 10] = [
    ("take_npc", "zones hand NPCs over themselves"),
    ("put_npc", "zones hand NPCs over themselves"),
    ("import_respawns", "the logs keep respawn times"),
    ("export_respawns", "the logs keep respawn times"),
    ("skip_downtime", "a zone catches up by itself"),
    ("add_obstacle", "`add_prop` does it, by a name that every zone knows"),
    ("move_obstacle", "`move_prop` does it"),
    ("measure", "see `/metrics`"),
    ("metrics", "see `/metrics`"),
    ("spots", "each zone has its own users of a spot"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The zone that has its first argument.
    Someone,
    /// The zone that gave out its first argument.
    Handle,
    /// The zone of its first point.
    Place,
    /// Every zone of its world. It succeeds if any does, and their lists and counts are joined.
    Everywhere,
    /// One zone, since all agree.
    Anywhere,
    Gateway,
}

pub struct Row {
    call: Call,
    pub route: Route,
}

impl std::ops::Deref for Row {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

fn route_of(call: &Call) -> Route {
    let has = |sort: Sort| call.parameters.iter().any(|parameter| parameter.1 == sort);
    match (call.name, call.parameters.first().map(|parameter| parameter.1)) {
        ("open_instance" | "close_instance" | "instances", _) => Route::Gateway,
        ("hour" | "day" | "is_game_event_on", _) => Route::Anywhere,
        ("spawn" | "add_actor" | "emit" | "add_spot" | "add_spawns", _) => Route::Place,
        ("fire_as" | "respawn_region" | "clear_region" | "everyone" | "add_prop" | "move_prop", _) => {
            Route::Everywhere
        }
        (_, Some(Sort::Someone)) => Route::Someone,
        (_, Some(Sort::Handle)) => Route::Handle,
        _ if has(Sort::Point) => Route::Place,
        _ => Route::Everywhere,
    }
}

/// By name.
pub fn rows() -> &'static BTreeMap<&'static str, Row> {
    static ROWS: LazyLock<BTreeMap<&str, Row>> = LazyLock::new(|| {
        let shared =
            denizen_calls::calls().into_iter().filter(|call| LEFT_OUT.iter().all(|left| left.0 != call.name));
        let all = shared.chain(inputs()).chain(queries());
        all.map(|call| (call.name, Row { route: route_of(&call), call })).collect()
    });
    &ROWS
}

pub fn row(name: &str) -> Result<&'static Row> {
    rows().get(name).ok_or_else(|| did_you_mean("call", name, rows().keys().copied()))
}

fn done<T>(_: T) -> Value {
    Value::Nothing
}

fn inputs() -> Vec<Call> {
    table! { false;
        /// Adds an NPC, and gives its id. `spawn` is a record of `kind`, `at`, and any of `yaw`, `name`, `key`, `level`,
        /// `health`, `faction`, `phases`, `squad`, `group`, `wander`, `waypoints`, `default_state`, `on_spawn`,
        /// `lifetime`, `attackable`, `unseen`, and the records `stats` and `vars`.
        spawn(spawn: Description) -> Someone = |world, given| world.spawn(spawn(given.at(0))?).map(Into::into);
        /// Adds a player, or with a `faction` another character that the game runs, and gives their id. `actor` is a
        /// record of `at`, and any of `yaw`, `name`, `key`, `level`, `health`, `phases`, and `radius` with `height`.
        add_actor(actor: Description) -> Someone = |world, given| world.add_actor(actor(given.at(0))?).map(Into::into);
        /// Sends this client a feed of all that is within a radius of someone. With 0 it stops.
        set_feed(id: Someone, radius: Number) -> Nothing;
        /// Gives an NPC an order, and gives the number that its `order_ended` will have. `order` is a record of one of
        /// `move_to` (a point), `approach` (an id), `idle` (seconds) and `perform` (a part), and any of `range`, `angle`,
        /// `speed`, `timeout`, `stay`, `as_scene`, `then`, `otherwise`, `then_enter` and `arguments`.
        order(id: Someone, order: Description) -> Time =
            |world, given| Ok((world.order(given.id()?, order(given.at(1))?)?.to_number() as f64).into());
        /// As `damage`. `blow` is a record of `amount`, and any of `by`, `damage_type`, `group`, `position` and `push`.
        hit(target: Someone, blow: Description) -> Nothing = |world, given| world.hit(blow(given.id()?, given.at(1))?).map(done);
        /// Makes a sound or a scent. `stimulus` is a record of `sort`, `at`, `radius`, and any of `seconds` and `by`.
        emit(stimulus: Description) -> Nothing = |world, given| world.emit(stimulus(given.at(0))?).map(done);
        /// Ends a task that a `task` event began, with the reason as `failure` if it failed.
        answer(id: Someone, serial: Whole, failure: Value) -> Nothing = |world, given| {
            let failure = given.at(2).given().map(Item::text).transpose()?;
            world.answer(RequestId::from_parts(given.id()?, given.at(1).whole()?), failure.map_or(Ok(()), Err)).map(done)
        };
        /// Works a door, a platform, a wall or a link: `open`, `close`, `lock`, `unlock`, `jam`, `unjam`, `manual`,
        /// `automatic`, `enable`, `disable` or `toggle`.
        operate(name: Text, operation: Text) -> Nothing =
            |world, given| world.operate(world.fixture_named(given.at(0).text()?)?, operation(given.at(1))?).map(done);
        /// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
        /// `stays_open` and `locked`.
        add_door(name: Text, door: Description) -> Nothing =
            |world, given| world.add_door(given.at(0).text()?, door(given.at(1))?).map(done);
        /// Adds an obstacle. `hulls` is a list of lists of points, which are relative to `at`.
        add_prop(name: Text, hulls: Description, at: Point, yaw: Yaw) -> Nothing = |world, given| {
            let (at, yaw) = (given.at(2).point()?, given.at(3).number()?);
            world.add_prop(given.at(0).text()?, prop(given.at(1))?, at, yaw).map(done)
        };
        /// Moves a prop. NPCs in its way are pushed out.
        move_prop(name: Text, to: Point, yaw: Yaw) -> Nothing = |world, given| {
            world.move_obstacle(world.fixture_named(given.at(0).text()?)?, given.at(1).point()?, given.at(2).number()?).map(done)
        };
        /// Removes a prop or a door, even one of the level's.
        remove_fixture(name: Text) -> Nothing =
            |world, given| world.remove_fixture(world.fixture_named(given.at(0).text()?)?).map(done);
        /// Opens a world of its own, for batches that name it as their `instance`. It is made `of` one of the projects
        /// under `[instances]`, or else of the whole project, with a `seed` that is otherwise drawn.
        open_instance(name: Text, of: Value, seed: Value) -> Nothing;
        /// Closes an instance, and deletes it with everyone in it. No event tells of them.
        close_instance(name: Text) -> Nothing;
    }
}

fn own<'a>(world: &'a World, ids: impl Iterator<Item = Id> + 'a) -> impl Iterator<Item = Someone<'a>> {
    ids.filter(|&id| !Border(world).is_proxy(id)).filter_map(|id| world.someone(id).ok())
}

fn someone(world: &World, body: Someone<'_>) -> Value {
    let mut fields = vec![
        ("id", body.id().into()),
        ("kind", body.kind().into()),
        ("name", body.name().into()),
        ("key", handle(body.key())),
        ("faction", body.faction().into()),
        ("alive", body.is_alive().into()),
        ("health", body.health().into()),
        ("full_health", body.full_health().into()),
        ("position", body.position().into()),
        ("yaw", body.yaw().into()),
        ("radius", body.radius().into()),
        ("height", body.height().into()),
    ];
    if let Ok(npc) = world.npc(body.id()) {
        let threat =
            |(id, threat): (Id, f32)| Value::record([("id", Value::from(id)), ("threat", threat.into())]);
        fields.extend([
            ("state", npc.state().into()),
            ("doing", Value::list(npc.doing())),
            ("reason", npc.reason().into()),
            ("enemy", npc.enemy().into()),
            ("threats", Value::list(npc.threats().map(threat))),
            ("dormant", npc.is_dormant().into()),
        ]);
    }
    Value::record(fields)
}

fn task(request: &Request) -> Value {
    let arguments = Value::record(request.arguments.iter().map(|(name, value)| (&**name, value.clone())));
    let serial = f64::from(request.id.serial()).into();
    Value::record([
        ("id", request.npc.into()),
        ("serial", serial),
        ("task", (*request.task).into()),
        ("arguments", arguments),
    ])
}

fn is_kept(world: &World, record: &Value) -> bool {
    let word = |key: &str| record.field(key).and_then(Value::as_text);
    let own_name = word("name").filter(|_| record.field("kind").is_none());
    let leader = record.field("formation").and_then(|formation| formation.field("leader")?.as_text());
    let is_point = |word: &str| {
        world.spawn_point_by_identity(word).is_some()
            || world.spawn_points().any(|point| point.name() == Some(word))
    };
    [word("pool"), word("parent"), word("linked_to"), own_name]
        .into_iter()
        .flatten()
        .any(|name| world.spawn_pool(name).is_ok())
        || [word("linked_to"), leader].into_iter().flatten().any(is_point)
        || record
            .field("key")
            .and_then(Value::as_number)
            .is_some_and(|key| world.spawn_point_by_key(key as u64).is_some())
}

fn queries() -> Vec<Call> {
    table! { true;
        /// A record of `id`, `kind`, `name`, `key`, `faction`, `alive`, `health`, `full_health`, `position`, `yaw`, `radius`
        /// and `height`. An NPC's also has `state`, `doing`, `reason`, `enemy`, `threats` and `dormant`.
        someone(id: Someone) -> Description = |world, given| Ok(someone(world, world.someone(given.id()?)?));
        /// A list of such records, for all within a radius. One who is crossing a border just then may be in it twice, or not at all.
        everyone(centre: Point, radius: Number) -> Description = |world, given| {
            let (centre, radius) = (Vec3::from(given.at(0).point()?), given.at(1).number()?);
            let near = world.everyone().filter(|body| body.has_body() && centre.distance(body.position().into()) <= radius);
            Ok(Value::list(own(world, near.map(|body| body.id())).map(|body| someone(world, body))))
        };
        /// A list of the ids of all who have a name.
        named(name: Text) -> Description =
            |world, given| Ok(Value::list(world.named(given.at(0).text()?)));
        /// A list of the ids of all who have a key.
        keyed(key: Time) -> Description =
            |world, given| Ok(Value::list(world.keyed(given.at(0).handle()?)));
        /// One of an NPC's variables.
        var(id: Someone, name: Text) -> Value = |world, given| world.npc(given.id()?)?.var(given.at(1).text()?).cloned();
        /// The number of the zone that has someone now, for its inspector.
        zone_of(id: Someone) -> Whole;
        /// A list of the tasks that wait for an `answer`: records of `id`, `serial`, `task` and `arguments`.
        tasks() -> Description = |world, _| Ok(Value::list(Border(world).open_requests().map(task)));
        /// The spawn point with an identity, which is its key as text, and the `name` of its `object` events.
        spawn_point(identity: Text) -> Handle = |world, given| {
            let identity = given.at(0).text()?;
            let point = world.spawn_point_by_identity(identity).ok_or_else(|| did_you_mean("spawn point", identity, []))?;
            Ok(handle(point.id().to_number()))
        };
        /// How many zones keep a pool or an entry that these name, or that has one of their names or keys. `add_spawns` asks it.
        spawn_keepers(entries: Description, pools: Description) -> Whole = |world, given| {
            let records = (0..2).flat_map(|index| given.at(index).value.as_list().unwrap_or_default());
            Ok(i32::from(records.into_iter().any(|record| is_kept(world, record))).into())
        };
        /// A record of `status`, `reason`, `length` and `points`, for the usual body or for that of a `kind`.
        path(from: Point, to: Point, kind: Value) -> Description = |world, given| {
            let navigator = match given.at(2).given() {
                Some(kind) => world.navigator_for(kind.text()?)?,
                None => world.navigator(),
            };
            let path = navigator.path(given.at(0).point()?, given.at(1).point()?)?;
            let points = Value::list(path.points.iter().map(|point| point.position));
            let (status, reason) = (path.status.name().into(), path.reason.into());
            Ok(Value::record([("status", status), ("reason", reason), ("length", path.length.into()), ("points", points)]))
        };
        /// The nearest point of the navmesh, if there is one near.
        nearest_point(to: Point) -> PointOrNothing =
            |world, given| world.navigator().nearest_point(given.at(0).point()?).map(Into::into);
        /// Whether nothing that blocks sight stands between two points.
        has_clear_line(from: Point, to: Point) -> Flag =
            |world, given| world.has_clear_line(given.at(0).point()?, given.at(1).point()?).map(Into::into);
        /// The first point between two others at which a body would meet something solid.
        trace(from: Point, to: Point) -> PointOrNothing =
            |world, given| world.trace(given.at(0).point()?, given.at(1).point()?).map(Into::into);
        /// A list of the open instances: records of `name`, `of` and `zone`.
        instances() -> Description;
    }
}
