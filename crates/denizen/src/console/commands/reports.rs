//! Questions about one NPC, pool or entity.

use denizen_core::internal::peek::Peek;
use denizen_core::internal::{ValueInternals, did_you_mean};
use denizen_core::{Entity, FixtureState, Id, Npc, Result, Value, World};

use super::tables::{self, table};
use super::{Call, Command, command, print};
use crate::console::names::{called, place, resolve, rounded};

pub const COMMANDS: &[Command] = &[
    command("show [THING]", "Describes an NPC, an actor, a pool, a scene or another entity", show),
    command("threat [WHO]", "Shows its threat table, highest first", |call| call.each(threat)),
    command(
        "why [WHO]",
        "Says what it is doing and the reason, why it cannot attack, why it missed, and what is in its way",
        |call| {
            call.each(|call, id| {
                let npc = call.world.npc(id)?;
                let setbacks = Peek(call.world).setbacks(npc, &|id| call.called(id));
                call.say(format!("{}: {}, because {}", call.called(id), doing(npc), npc.reason()));
                for setback in setbacks {
                    call.say(format!("  it {setback}"));
                }
                Ok(())
            })
        },
    ),
    command("why WHO sees WHOM", "Says whether it would see someone, and why not", |call| {
        let target = call.whom_or_player()?;
        call.each(|call, id| {
            let answer = call.world.explain_sight(id, target)?;
            call.say(format!("{} looks for {}: {answer}", call.called(id), call.called(target)));
            Ok(())
        })
    }),
    command("why WHO hears SORT X,Y,Z RADIUS", "Says whether it would notice a sound or a scent", |call| {
        call.each(|call, id| {
            let answer = call.world.explain_hearing(id, call.stimulus()?)?;
            call.say(format!("{} listens: {answer}", call.called(id)));
            Ok(())
        })
    }),
];

fn doing(npc: Npc<'_>) -> String {
    let path = npc.doing();
    if path.is_empty() { npc.layer().name().to_owned() } else { path.join(" > ") }
}

fn threat(call: &mut Call<'_>, id: Id) -> Result<()> {
    let npc = call.world.npc(id)?;
    let mut threats: Vec<(Id, f32)> = npc.threats().collect();
    threats.sort_by(|a, b| b.1.total_cmp(&a.1));
    let entry = |&(about, threat): &(Id, f32)| {
        let mark = if npc.enemy() == Some(about) { " (its target)" } else { "" };
        format!("{} {}{mark}", call.called(about), rounded(threat))
    };
    let entries =
        if threats.is_empty() { vec!["none".to_owned()] } else { threats.iter().map(entry).collect() };
    call.say(format!("threat on {}: {}", call.called(id), entries.join(", ")));
    Ok(())
}

fn show(call: &mut Call<'_>) -> Result<()> {
    let (world, name) = (&*call.world, call.text("THING"));
    let ids = if call.has("THING") { resolve(world, name).unwrap_or_default() } else { call.who()? };
    let mut lines = Vec::new();
    for &id in &ids {
        lines.extend(describe(call, id)?);
    }
    if let Ok(pool) = world.spawn_pool(name) {
        let points = world.spawn_points().filter(|point| point.pool() == Some(pool.name));
        let inner = world.spawn_pools().filter(|inner| inner.parent == Some(pool.name));
        lines.extend(table(tables::POOL_HEADER, [pool].into_iter().chain(inner).map(tables::pool_row), ""));
        lines.extend(table(tables::POINT_HEADER, points.map(|point| tables::point_row(world, point)), ""));
    }
    if lines.is_empty() {
        let is_named = |entity: &Entity<'_>| entity.name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        lines.extend(world.entities().filter(is_named).flat_map(|entity| describe_entity(world, entity)));
    }
    if lines.is_empty() {
        let names = world.everyone().filter_map(|someone| someone.name());
        let others = world.entities().filter_map(|entity| entity.name());
        let pools = world.spawn_pools().map(|pool| pool.name);
        return Err(did_you_mean("NPC, pool or entity called", name, names.chain(others).chain(pools)));
    }
    print(call, lines)
}

/// A fact with nothing to say is left out.
fn sheet(title: String, facts: Vec<(&str, String)>) -> Vec<String> {
    let facts = facts.into_iter().filter(|fact| !fact.1.is_empty());
    [title].into_iter().chain(facts.map(|(label, fact)| format!("  {label:<10} {fact}"))).collect()
}

fn describe(call: &Call<'_>, id: Id) -> Result<Vec<String>> {
    let (world, someone) = (&*call.world, call.world.someone(id)?);
    let name = |id: Option<Id>| id.map(|id| called(world, id)).unwrap_or_default();
    let mut facts = vec![
        ("health", format!("{} of {}", rounded(someone.health()), rounded(someone.full_health()))),
        ("position", format!("{}, facing {}", place(world, someone.position()), rounded(someone.yaw()))),
        ("faction", someone.faction().to_owned()),
        ("level", someone.level().to_string()),
        ("phases", someone.phases().to_string()),
        ("auras", someone.auras().collect::<Vec<_>>().join(", ")),
    ];
    if !someone.has_body() {
        facts.clear();
    }
    if let Ok(npc) = world.npc(id) {
        let kind = call.console.kind_of(npc).unwrap_or_default();
        let stat = |&stat: &&str| Some(format!("{stat} {}", rounded(npc.stat(stat).ok()?)));
        let variable = |&(variable, _): &(&str, _)| {
            Some(format!("{variable} {}", spelled(world, npc.var(variable).ok()?)))
        };
        let usual = npc.default_state().map(|state| format!(" (default {state})")).unwrap_or_default();
        facts.extend([
            ("state", format!("{}{usual}", npc.state())),
            ("doing", format!("{}, because {}", doing(npc), npc.reason())),
            ("casting", npc.casting().unwrap_or_default().to_owned()),
            ("enemy", name(npc.enemy())),
            ("leader", name(npc.leader())),
            ("goal", npc.goal().map(|goal| place(world, goal)).unwrap_or_default()),
            ("point", world.spawn_point_of(id)?.map(|point| point.identity().to_owned()).unwrap_or_default()),
            ("stats", kind.stats.iter().filter_map(stat).collect::<Vec<_>>().join(", ")),
            ("variables", kind.variables.iter().filter_map(variable).collect::<Vec<_>>().join(", ")),
        ]);
        let shared = Peek(world).shared(npc).map(|(name, value)| format!("{name} {}", spelled(world, value)));
        facts.push(("shared", shared.collect::<Vec<_>>().join(", ")));
        facts.extend(Peek(world).life(npc, &|id| called(world, id)));
    }
    let own_name = someone.name().map(|name| format!("{name}: ")).unwrap_or_default();
    Ok(sheet(format!("{own_name}{} #{id}", someone.kind().unwrap_or("actor")), facts))
}

/// With its points in the level's own units.
fn spelled(world: &World, value: &Value) -> String {
    value
        .map(&|part| if let Value::Point(point) = *part { place(world, point).into() } else { part.clone() })
        .to_string()
}

fn describe_entity(world: &World, entity: Entity<'_>) -> Vec<String> {
    let absence = if entity.is_present() { "" } else { ", not in the world" };
    let title = format!(
        "{}: {} at {}{absence}",
        entity.name().unwrap_or_default(),
        entity.class(),
        place(world, entity.position())
    );
    let scene = tables::scene_row(world, entity);
    let status = scene.into_iter().flat_map(|row| tables::SCENE_HEADER.into_iter().zip(row).skip(1));
    let keys = entity.keys().filter(|(key, _)| !["classname", "targetname", "origin"].contains(key));
    let state = entity.fixture().and_then(|id| world.fixture(id).ok()).and_then(describe_fixture);
    let status = status.chain(state.map(|state| ("now", state)));
    sheet(title, status.chain(keys.map(|(key, value)| (key, value.to_owned()))).collect())
}

fn describe_fixture(state: FixtureState) -> Option<String> {
    let either = |flag: bool, words: [&str; 2]| words[usize::from(!flag)].to_owned();
    Some(match state {
        FixtureState::Door { openness, locked, .. } => {
            let gap = match openness {
                ..=0.0 => "shut".to_owned(),
                1.0.. => "open".to_owned(),
                _ => format!("{:.0}% open", openness * 100.0),
            };
            gap + &either(locked, [", and locked", ""])
        }
        FixtureState::Platform { running, .. } => either(running, ["running", "stopped"]),
        FixtureState::Wall { solid, .. } => either(solid, ["solid", "not solid"]),
        FixtureState::Link { enabled, .. } => either(enabled, ["on", "off"]),
        _ => return None,
    })
}
