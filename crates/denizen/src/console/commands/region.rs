//! Spawn points and pools, as seen from where the player stands.

use denizen_core::internal::did_you_mean;
use denizen_core::{Clearing, Id, PointState, Result, yards};
use glam::Vec3;

use super::{Call, Command, command};
use crate::console::call::refusal;
use crate::console::names::{place, resolve};

pub const COMMANDS: &[Command] = &[
    command("npc goto WHO|KIND", "Puts the player at an NPC, or at a kind's nearest spawn point", go_to),
    command("npc spawn -c", "As `npc spawn`", spawn),
    command("npc spawn [KIND]", "Spawns the entry that is nearest to the player, now", spawn),
    command(
        "respawn [RADIUS]",
        "Switches on the points within 50 yards or a radius, and ends their waits",
        respawn,
    ),
    command(
        "clear [RADIUS]",
        "Removes all NPCs, or those near the player, and switches their points off",
        clear,
    ),
    command("rgn clear [RADIUS]", "As `clear`", clear),
    command("map clear [RADIUS]", "As `clear`", clear),
    command("pool POOL 0|1", "Switches a pool off or on", |call| {
        call.world.set_pool_active(call.text("POOL"), call.text("0|1") == "1")
    }),
];

fn go_to(call: &mut Call<'_>) -> Result<()> {
    let (position, there, what) = destination(call, call.text("WHO|KIND"))?;
    call.console.players.go_to(call.world, position)?;
    // What was selected elsewhere must not be taken for the NPC that belongs here.
    call.console.selected = there;
    call.say(format!("the player is at {what}: {}", place(call.world, position)));
    Ok(())
}

/// Its position, who is there, and what to call it.
fn destination(call: &Call<'_>, name: &str) -> Result<([f32; 3], Option<Id>, String)> {
    let (world, from) = (&*call.world, call.player_position().unwrap_or_default());
    let someone = |id| Ok((world.someone(id)?.position(), Some(id), call.called(id)));
    if let Ok(ids) = resolve(world, name) {
        return someone(ids[0]);
    }
    let named = world.spawn_points().find(|point| point.name() == Some(name));
    if let Some(point) = named.or_else(|| world.nearest_spawn_point(from, Some(name)).ok().flatten()) {
        let there = if let PointState::Living(id) = point.state() { Some(id) } else { None };
        return Ok((point.position(), there, format!("the spawn point `{}`", point.identity())));
    }
    let project = call.console.project.as_ref();
    let Some(kind) = project.and_then(|project| project.blueprint().outline(name)) else {
        let names = world.everyone().filter_map(|someone| someone.name());
        let entries = world.spawn_points().filter_map(|point| point.name());
        let kinds = project.into_iter().flat_map(crate::Project::kinds);
        return Err(did_you_mean("NPC or kind called", name, names.chain(entries).chain(kinds)));
    };
    let apart = |at: [f32; 3]| Vec3::from(at).distance_squared(from.into());
    let of_kind = world.npcs().filter(|npc| npc.kind() == Some(kind.name));
    let nearest = of_kind.min_by(|a, b| apart(a.position()).total_cmp(&apart(b.position())));
    let nearest =
        nearest.ok_or_else(|| refusal(format!("`{name}` has no spawn point, and none is in the world")))?;
    someone(nearest.id())
}

fn spawn(call: &mut Call<'_>) -> Result<()> {
    let nearest = call.world.nearest_spawn_point(call.player_position()?, call.arguments.get("KIND"))?;
    let point = nearest.ok_or_else(|| refusal("there is no spawn entry; use `npc add`"))?;
    let (id, kind, at) = (point.id(), point.kind().to_owned(), place(call.world, point.position()));
    let spawned = call.world.spawn_at(id)?;
    call.console.selected = spawned.or(call.console.selected);
    call.say(format!("spawned {} at {at}", spawned.map_or(kind, |id| call.called(id))));
    Ok(())
}

fn respawn(call: &mut Call<'_>) -> Result<()> {
    let radius = if call.has("RADIUS") { call.length("RADIUS") } else { yards(50.0) };
    let count = call.world.respawn_region(call.player_position()?, radius)?;
    call.say(format!("respawned {count}"));
    Ok(())
}

fn clear(call: &mut Call<'_>) -> Result<()> {
    let (centre, radius) = if call.has("RADIUS") {
        (call.player_position()?, call.length("RADIUS"))
    } else {
        ([0.0; 3], f32::INFINITY)
    };
    let count = call.world.clear_region(centre, radius, Clearing::StayOff)?;
    call.say(format!("removed {count}"));
    Ok(())
}
