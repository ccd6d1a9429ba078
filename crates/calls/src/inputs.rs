//! The inputs that take more than plain values, or that answer.

use denizen_core::{Clearing, ItemId, KindMetrics, Metrics, Progress, SpawnPointId, SpotId, Value};

use crate::descriptions::{aura, door, entry, formation, pool, prop, respawn, spot, waypoint};
use crate::table;
use crate::table::{Call, Item, handle};

fn done<T>(_: T) -> Value {
    Value::Nothing
}

fn count(number: usize) -> Value {
    Value::Number(number as f64)
}

fn metrics(all: &Metrics) -> Value {
    let kind = |kind: &KindMetrics| {
        let counts = [kind.script_calls, kind.faults, kind.evades, kind.stuck].map(|count| count as f64);
        let counts = ["script_calls", "faults", "evades", "stuck"].into_iter().zip(counts);
        Value::record(counts.chain([("script_seconds", kind.script_time.as_secs_f64())]))
    };
    Value::record([
        ("ticks", Value::Number(all.ticks as f64)),
        ("slowest_tick", all.slowest_tick.as_secs_f64().into()),
        ("awake", count(all.awake)),
        ("paths_waiting", count(all.paths.waiting)),
        ("longest_path_wait", all.paths.longest_wait.into()),
        ("phases", Value::record(all.phases.iter().map(|&(phase, time)| (phase, time.as_secs_f64())))),
        ("kinds", Value::record(all.kinds.iter().map(|(name, own)| (name.as_str(), kind(own))))),
    ])
}

pub fn all() -> Vec<Call> {
    table! { false;
        /// Has an NPC begin to cast an ability, and says whether it could.
        cast(id: Someone, ability: Text, target: Anyone) -> Flag = |world, given| {
            let progress = world.cast(given.id()?, given.at(1).text()?, given.at(2).anyone()?)?;
            Ok((!matches!(progress, Progress::Failed(_))).into())
        };
        /// Has one of an NPC's abilities land in the next step, with no cast. Says whether it will.
        trigger(id: Someone, ability: Text, target: Anyone) -> Flag =
            |world, given| world.trigger(given.id()?, given.at(1).text()?, given.at(2).anyone()?).map(Into::into);
        /// Cuts short an NPC's cast, and says whether there was one.
        interrupt(id: Someone) -> Flag = |world, given| world.interrupt(given.id()?).map(Into::into);
        /// Has an NPC say a line, and says whether it did. It does not if someone near it has just spoken.
        say(id: Someone, line: Text, seconds: Number) -> Flag =
            |world, given| world.say(given.id()?, given.at(1).text()?, given.at(2).number()?).map(Into::into);
        /// Gives someone an aura. That is a record of `name` and any of `seconds`, `damage` and `heal` for each second,
        /// `stun`, `immunity`, `breaks_on_damage`, and `plus` and `times`, which are records of stats.
        apply_aura(id: Someone, aura: Description, by: Anyone) -> Nothing =
            |world, given| world.apply_aura(given.id()?, aura(given.at(1))?, given.at(2).anyone()?).map(done);
        /// Gives an NPC a list of points to walk round while it is idle. With none it stops.
        set_patrol(id: Someone, points: Description) -> Nothing =
            |world, given| world.set_patrol(given.id()?, &given.at(1).each(Item::point)?).map(done);
        /// Gives an NPC a list to walk out and back, or round if the last is the first. Each is a point, or a record of
        /// `at` and `pause`.
        set_waypoints(id: Someone, waypoints: Description) -> Nothing =
            |world, given| world.set_waypoints(given.id()?, &given.at(1).each(waypoint)?).map(done);
        /// Gives an NPC a place in a formation, or with nothing takes that away. That is a record of `leader`, `distance`,
        /// `angle` in degrees, and any of `follows`, `assists` and `evades_together`.
        set_formation(id: Someone, formation: Description) -> Nothing =
            |world, given| world.set_formation(given.id()?, given.at(1).given().map(formation).transpose()?).map(done);
        /// Adds a spot. That is a record of `tag`, `at`, and any of `tags`, `name`, `yaw`, `slots`, `ring`, `entry`, `action`,
        /// `exit`, `seconds`, `seconds_max`, `rest`, `owner` and `enabled`.
        add_spot(spot: Description) -> Handle = |world, given| Ok(handle(world.add_spot(spot(given.at(0))?)?.to_number()));
        /// Removes a spot that was added, or switches off one of the project's. Its users leave.
        remove_spot(spot: Handle) -> Nothing =
            |world, given| world.remove_spot(SpotId::from_number(given.at(0).handle()?)).map(done);
        /// Switches a spot on or off. Off, its users leave.
        set_spot_enabled(spot: Handle, is_enabled: Flag) -> Nothing =
            |world, given| world.set_spot_enabled(SpotId::from_number(given.at(0).handle()?), given.at(1).flag()?).map(done);
        /// Puts down something for NPCs to pick up.
        add_item(item_class: Text, at: Point) -> Handle =
            |world, given| Ok(handle(world.add_item(given.at(0).text()?, given.at(1).point()?)?.to_number()));
        /// Takes an item away, and says whether it was still there.
        remove_item(item: Handle) -> Flag =
            |world, given| Ok(world.remove_item(ItemId::from_number(given.at(0).handle()?)).into());
        /// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
        /// `stays_open` and `locked`.
        add_door(name: Text, door: Description) -> Handle =
            |world, given| Ok(handle(world.add_door(given.at(0).text()?, door(given.at(1))?)?.to_number()));
        /// Adds a solid that is cheap to move as an obstacle in every frame, and carries whoever stands on it. `hulls` is a
        /// list of lists of points, which are relative to `at`.
        add_prop(name: Text, hulls: Description, at: Point, yaw: Yaw) -> Handle = |world, given| {
            let (at, yaw) = (given.at(2).point()?, given.at(3).number()?);
            Ok(handle(world.add_prop(given.at(0).text()?, prop(given.at(1))?, at, yaw)?.to_number()))
        };
        /// Has someone press the use key on the level's first entity of a name.
        use_entity(entity: Text, by: Someone) -> Nothing =
            |world, given| world.use_entity(world.entity_named(given.at(0).text()?)?.id(), given.at(1).id()?).map(done);
        /// Fires an output of the level's first entity of a name.
        fire_output(entity: Text, output: Text) -> Nothing =
            |world, given| world.fire_output(world.entity_named(given.at(0).text()?)?.id(), given.at(1).text()?).map(done);
        /// Fires an output, with a value for the connections that have no parameter, and an activator.
        fire_output_with(entity: Text, output: Text, value: Text, activator: Anyone) -> Nothing = |world, given| {
            let entity = world.entity_named(given.at(0).text()?)?.id();
            world.fire_output_with(entity, given.at(1).text()?, given.at(2).text()?, given.at(3).anyone()?).map(done)
        };
        /// Adds lists of spawn entries and pools, and gives a list of the points. An entry is a record of `kind`, `at`,
        /// `yaw`, `respawn`, `respawn_max` and the other keys of a script's `spawn`. A pool has `name` and those of a `pool`.
        add_spawns(entries: Description, pools: Description) -> Description = |world, given| {
            let points = world.add_spawns(given.at(0).each(entry)?, given.at(1).each(pool)?)?;
            Ok(Value::list(points.into_iter().map(|point| handle(point.to_number()))))
        };
        /// Switches one spawn point. If it was pending and goes off, its pool draws another.
        set_point_active(point: Handle, is_active: Flag) -> Nothing =
            |world, given| world.set_point_active(SpawnPointId::from_number(given.at(0).handle()?), given.at(1).flag()?).map(done);
        /// Spawns at a point that is not occupied, now, and gives the NPC. An object is nobody.
        spawn_at(point: Handle) -> Anyone =
            |world, given| world.spawn_at(SpawnPointId::from_number(given.at(0).handle()?)).map(Into::into);
        /// Says that the object at a point has been taken, so that its pool draws a successor.
        take_object(point: Handle) -> Nothing =
            |world, given| world.take_object(SpawnPointId::from_number(given.at(0).handle()?)).map(done);
        /// Switches on the points within a radius, spawns now at each that is pending, and gives how many that is.
        respawn_region(centre: Point, radius: Number) -> Whole =
            |world, given| world.respawn_region(given.at(0).point()?, given.at(1).number()?).map(count);
        /// Removes the NPCs, corpses and objects within a radius, and gives how many. Their points stay off, or respawn.
        clear_region(centre: Point, radius: Number, stay_off: Flag) -> Whole = |world, given| {
            let clearing = if given.at(2).flag()? { Clearing::StayOff } else { Clearing::Respawn };
            world.clear_region(given.at(0).point()?, given.at(1).number()?, clearing).map(count)
        };
        /// Has each row's point due at its time, by the host's clock. Gives a list of why any rows were skipped.
        import_respawns(rows: Description, now: Time) -> Description = |world, given| {
            let problems = world.import_respawns(&given.at(0).each(respawn)?, given.at(1).time()?)?;
            Ok(Value::list(problems.iter().map(|problem| Value::from(&*problem.to_string()))))
        };
        /// Gives the rows for a database: records of `point`, `pool`, `due` by the host's clock, and `present`.
        export_respawns(now: Time) -> Description = |world, given| {
            let rows = world.export_respawns(given.at(0).time()?)?.into_iter().map(|row| {
                Value::record([
                    ("point", Value::from(&*row.point)),
                    ("pool", row.pool.as_deref().into()),
                    ("due", row.due.into()),
                    ("present", row.is_present.into()),
                ])
            });
            Ok(Value::list(rows))
        };
        /// Whether a game event is on.
        is_game_event_on(name: Text) -> Flag = |world, given| world.is_game_event_on(given.at(0).text()?).map(Into::into);
        /// What a faction thinks of someone, such as `hate`.
        standing(id: Someone, faction: Text) -> Description =
            |world, given| Ok(world.someone(given.id()?)?.standing(given.at(1).text()?)?.name().into());
        /// Starts its metrics from nothing, or stops them.
        measure(is_on: Flag) -> Nothing = |world, given| given.at(0).flag().map(|is_on| world.measure(is_on)).map(done);
        /// Gives a record of `ticks`, `slowest_tick`, `awake`, `paths_waiting` and `longest_path_wait`; `phases`, a record
        /// of seconds; and `kinds`, each a record of `script_calls`, `script_seconds`, `faults`, `evades` and `stuck`.
        metrics() -> Description = |world, _| Ok(metrics(&world.metrics()));
    }
}
