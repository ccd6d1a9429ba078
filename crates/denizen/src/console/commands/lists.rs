//! Lists of what a world holds.

use super::tables::{
    POINT_HEADER, POOL_HEADER, SCENE_HEADER, SOMEONE_HEADER, or_dash, point_row, pool_row, scene_row,
    someone_row, table,
};
use super::{Command, command, print};
use crate::console::names::place;

pub const COMMANDS: &[Command] = &[
    command("list npcs [TEXT]", "Lists NPCs and actors, or those whose row holds some text", |call| {
        let rows = call.world.everyone().map(|someone| someone_row(call.world, someone));
        print(call, table(SOMEONE_HEADER, rows, call.text("TEXT")))
    }),
    command("list kinds [TEXT]", "Lists the kinds, with their classnames and states", |call| {
        let kinds = call.console.project.iter().flat_map(|project| project.blueprint().outlines());
        let rows = kinds.map(|kind| [kind.name.to_owned(), kind.classnames.join(" "), kind.states.join(" ")]);
        print(call, table(["kind", "classnames", "states"], rows, call.text("TEXT")))
    }),
    command("list spawns [TEXT]", "Lists the spawn points, with what is at each", |call| {
        let rows = call.world.spawn_points().map(|point| point_row(call.world, point));
        print(call, table(POINT_HEADER, rows, call.text("TEXT")))
    }),
    command("list pools [TEXT]", "Lists the pools, with their counts", |call| {
        print(call, table(POOL_HEADER, call.world.spawn_pools().map(pool_row), call.text("TEXT")))
    }),
    command("list spots [TEXT]", "Lists the spots, with their users", |call| {
        let frame = call.world.level().frame();
        let rows = call.world.spots().map(|spot| {
            let place =
                frame.to_editor(spot.position).map(|part| ((part * 10.0).round() / 10.0 + 0.0).to_string());
            let users: Vec<_> = spot.users.iter().map(ToString::to_string).collect();
            let now = if spot.is_enabled {
                format!("{} of {} {}", users.len(), spot.slots, users.join(" "))
            } else {
                "off".to_owned()
            };
            [spot.tags.join(" "), or_dash(spot.name), place.join(","), now.trim_end().to_owned()]
        });
        print(call, table(["tags", "name", "position", "in use"], rows, call.text("TEXT")))
    }),
    command("list scenes [TEXT]", "Lists the scenes, each with its stage and the reason", |call| {
        let rows = call.world.entities().filter_map(|entity| scene_row(call.world, entity));
        print(call, table(SCENE_HEADER, rows, call.text("TEXT")))
    }),
    command("list entities [TEXT]", "Lists the level's entities", |call| {
        let rows = call.world.entities().map(|entity| {
            let presence = if entity.is_present() { "yes" } else { "no" };
            [
                or_dash(entity.name()),
                entity.class().to_owned(),
                place(call.world, entity.position()),
                presence.to_owned(),
            ]
        });
        print(call, table(["name", "class", "position", "present"], rows, call.text("TEXT")))
    }),
];
