//! What a host can ask of a world, besides what it reads in every frame.

use denizen_core::{PointState, Value};

use crate::table;
use crate::table::{Call, handle};

fn texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Value {
    Value::list(texts.into_iter().map(Value::from))
}

fn number(number: impl Into<f64>) -> Value {
    Value::Number(number.into())
}

pub fn all() -> Vec<Call> {
    table! { true;
        /// One of someone's stats, with their auras counted.
        stat(id: Someone, name: Text) -> Number =
            |world, given| world.someone(given.id()?)?.stat(given.at(1).text()?).map(number);
        /// A list of the names of someone's auras, oldest first.
        auras(id: Someone) -> Description = |world, given| Ok(texts(world.someone(given.id()?)?.auras()));
        /// A record of someone's `level`, `phases`, `stunned`, `crouched`, `activity` and `aim`. An NPC's also has `leader`,
        /// `master`, `casting`, `home`, `default_state`, `group` and `spot`.
        details(id: Someone) -> Description = |world, given| {
            let someone = world.someone(given.id()?)?;
            let mut fields = vec![
                ("level", number(someone.level())),
                ("phases", number(someone.phases())),
                ("stunned", someone.is_stunned().into()),
                ("crouched", someone.is_crouched().into()),
                ("activity", someone.activity().into()),
                ("aim", someone.aim().into()),
            ];
            if let Ok(npc) = world.npc(someone.id()) {
                fields.extend([
                    ("leader", npc.leader().into()),
                    ("master", npc.master().into()),
                    ("casting", npc.casting().into()),
                    ("home", npc.home().into()),
                    ("default_state", npc.default_state().into()),
                    ("group", world.group_of(npc.id()).into()),
                    ("spot", npc.spot().map(|spot| handle(spot.to_number())).into()),
                ]);
            }
            Ok(Value::record(fields))
        };
        /// The time of day, from 0 up to 24.
        hour() -> Number = |world, _| Ok(number(world.hour()));
        /// How many midnights have passed.
        day() -> Whole = |world, _| Ok(number(world.day()));
        /// One of a group's shared variables. An empty name stands for all who are in no group.
        shared(group: Text, name: Text) -> Value =
            |world, given| world.shared(given.at(0).text()?, given.at(1).text()?).cloned();
        /// A list of every spot: records of `id`, `name`, `tags`, `at`, `yaw`, `slots`, `users` and `enabled`.
        spots() -> Description = |world, _| {
            Ok(Value::list(world.spots().map(|spot| {
                Value::record([
                    ("id", handle(spot.id.to_number())),
                    ("name", spot.name.into()),
                    ("tags", texts(spot.tags)),
                    ("at", spot.position.into()),
                    ("yaw", number(spot.yaw)),
                    ("slots", number(spot.slots)),
                    ("users", Value::list(spot.users)),
                    ("enabled", spot.is_enabled.into()),
                ])
            })))
        };
        /// A list of the items on the ground: records of `id`, `class` and `at`.
        items() -> Description = |world, _| {
            Ok(Value::list(world.items().map(|item| {
                Value::record([("id", handle(item.id.to_number())), ("class", item.class.into()), ("at", item.position.into())])
            })))
        };
        /// A list of every spawn point: records of `id`, `identity`, `key`, `kind`, `name`, `pool`, `at`, `yaw`, `active`,
        /// `object`, whether that or an NPC is `present`, the `npc`, and the `seconds_left` of one that is pending.
        spawn_points() -> Description = |world, _| {
            Ok(Value::list(world.spawn_points().map(|point| {
                let (npc, seconds_left) = match point.state() {
                    PointState::Living(id) => (Some(id), None),
                    PointState::Pending { seconds_left, .. } => (None, Some(seconds_left)),
                    _ => (None, None),
                };
                Value::record([
                    ("id", handle(point.id().to_number())),
                    ("identity", point.identity().into()),
                    ("key", handle(point.key())),
                    ("kind", point.kind().into()),
                    ("name", point.name().into()),
                    ("pool", point.pool().into()),
                    ("at", point.position().into()),
                    ("yaw", number(point.yaw())),
                    ("active", point.is_active().into()),
                    ("object", point.is_object().into()),
                    ("present", matches!(point.state(), PointState::Living(_) | PointState::Object).into()),
                    ("npc", npc.into()),
                    ("seconds_left", seconds_left.into()),
                ])
            })))
        };
        /// A list of the names of the level's global states that are on.
        globals() -> Description = |world, _| Ok(texts(world.globals()));
    }
}
