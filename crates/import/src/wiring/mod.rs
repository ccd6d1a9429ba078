//! Turns each game's keys and flags into connections and logic.

mod devices;
mod goals;
mod makers;
mod movers;
mod npcs;
mod performances;
mod reader;
mod scenes;
mod spots;
mod targets;
mod templates;
mod triggers;
mod unread;
mod walls;

use std::collections::BTreeMap;

use denizen_core::internal::{
    Connection, Device, Directory, EntityData, LevelData, Logic, PlatformData, Role, UseRule,
};

use crate::engine::{Dialect, is_world};
use crate::report::{Report, excerpt};
use crate::{Game, GameFiles};
use performances::Performances;
use reader::Reader;
pub use walls::Walls;

/// Quake's flags for "not on easy", "not on normal" and "not on hard".
const NOT_ON_SKILL: [u32; 3] = [256, 512, 1024];
const SOURCE_NPC_TEMPLATE: u32 = 2048;
const PLAT_TOGGLES: u32 = 1;
const SECRET_NOT_SHOT: u32 = 8;

/// Between the fields of a connection, when its parameter may hold commas.
const ESCAPE: char = '\x1b';

pub fn wire(level: &mut LevelData, game: Game, files: &GameFiles, report: &Report) {
    for entity in level.entities.iter_mut().filter(|entity| entity.connections.is_empty()) {
        entity.connections = written_connections(entity, report);
    }
    let (directory, mut performances) = (Directory::new(&level.entities), Performances::new(files, report));
    let (mut wired, mut held_back, mut renamed) = (Vec::new(), BTreeMap::new(), Vec::new());
    for index in 0..level.entities.len() {
        let entity = Reader::new(level, &directory, index, game, report);
        let mut logic = logic_of(&entity);
        if let Some(performance) = performances.read(&entity) {
            logic.device = performance;
        }
        for name in templates::held_back_by(&entity, &logic.device) {
            // Nothing holds itself back, so a name's holder is noted for as long as it is the only one.
            let holder = held_back.entry(name.to_ascii_lowercase()).or_insert(Some(index));
            *holder = holder.filter(|&only| only == index);
        }
        let connections = targets::connections(&entity, &logic.device);
        let role = match (&entity.data.role, &logic.device) {
            (Role::Platform(train), &Device::Platform { loops, .. }) => Some(Role::Platform(PlatformData {
                turning: movers::turning(&entity, loops),
                ..train.clone()
            })),
            _ => walls::unbuilt(&entity).or_else(|| npcs::role(&entity)),
        };
        renamed.extend(templates::renamed_by(&entity, &logic.device));
        wired.push((logic, connections, role));
    }
    for (entity, (logic, connections, role)) in level.entities.iter_mut().zip(wired) {
        entity.logic = logic;
        entity.connections.extend(connections);
        if let Some(role) = role {
            entity.role = role;
        }
    }
    for (name, &holder) in &held_back {
        for held in directory.named(name).map(|held| held as usize) {
            if Some(held) != holder {
                level.entities[held].logic.starts_absent = true;
            }
        }
    }
    for index in renamed {
        level.entities[index as usize].logic.is_renamed = true;
    }
    performances.note_missing();
    movers::link_corners_back(&mut level.entities);
    for entity in &mut level.entities {
        entity.logic.unsimulated = unread::settings_of(entity, game, report);
    }
}

fn logic_of(entity: &Reader) -> Logic {
    let mut logic = Logic {
        starts_disabled: entity.switch("StartDisabled"),
        starts_absent: entity.is_npc() && entity.rules == Dialect::Source && entity.flag(SOURCE_NPC_TEMPLATE),
        master: entity.name_in("master"),
        // An attachment may follow the name.
        parent: entity
            .text("parentname")
            .or(entity.text("movewith"))
            .and_then(|name| name.split(',').next())
            .map(str::to_owned),
        sleep: npcs::sleep(entity),
        is_prisoner: npcs::is_prisoner(entity),
        absent_on: NOT_ON_SKILL
            .map(|flag| entity.rules == Dialect::Quake && !is_world(entity.class()) && entity.flag(flag)),
        global: entity.name_in("globalstate").filter(|_| entity.class() != "env_global"),
        on_use: use_rule(entity),
        unsimulated: Vec::new(),
        is_renamed: false,
        heeds_clip: npcs::heeds_clip(entity),
        setup: npcs::setup(entity),
        is_shootable: is_shootable(entity),
        device: Device::Unsimulated,
    };
    let readers = [triggers::read, makers::read, movers::read, scenes::read, goals::read, devices::read];
    logic.device =
        readers.iter().find_map(|read| read(entity, &mut logic.starts_disabled)).unwrap_or_default();
    logic
}

fn is_shootable(entity: &Reader) -> bool {
    match (entity.rules, entity.class()) {
        (Dialect::Quake, "func_door_secret") => entity.data.name.is_empty() && !entity.flag(SECRET_NOT_SHOT),
        (Dialect::Quake, "func_door" | "trigger_once" | "trigger_multiple")
        | (Dialect::Quake | Dialect::GoldSrc, "func_button") => entity.positive("health").is_some(),
        _ => false,
    }
}

/// Most classes either have no use at all in their own engine, or pay no heed to "on" and "off".
fn use_rule(entity: &Reader) -> UseRule {
    let is_trigger = matches!(
        entity.class(),
        "trigger_once" | "trigger_multiple" | "trigger_teleport" | "trigger_hurt" | "trigger_look"
    );
    match (entity.rules, entity.class()) {
        _ if entity.game == Game::Own => UseRule::Usual,
        _ if entity.is_npc() => npcs::use_rule(entity),
        (Dialect::GoldSrc, "func_breakable") if entity.number("material") == Some(devices::BULLETPROOF) => {
            UseRule::Ignored
        }
        (Dialect::Quake, "func_plat") => UseRule::StartsOnce,
        (Dialect::GoldSrc, "func_plat" | "func_platrot") if !entity.flag(PLAT_TOGGLES) => UseRule::StartsOnce,
        (Dialect::Quake, "func_train") => UseRule::StartsOnce,
        (Dialect::Quake, "trigger_hurt") => UseRule::Ignored,
        (Dialect::Quake, _) => UseRule::Usual,
        (_, "func_train") | (Dialect::GoldSrc, "trigger_hurt") => UseRule::Toggles,
        (Dialect::GoldSrc, _) if is_trigger => UseRule::Ignored,
        _ if is_trigger && entity.game == Game::Source => UseRule::Ignored,
        _ => UseRule::Usual,
    }
}

/// Reads a key as Source's editors write a connection. `None` if it is some other key.
fn as_connection(key: &str, value: &str) -> Option<denizen_core::Result<Connection>> {
    // Formats that cannot repeat a key tell its repeats apart by a suffix.
    let output = key.split('#').next().unwrap_or(key);
    let follows =
        |start: &str| output.strip_prefix(start).is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let separator = if value.contains(ESCAPE) { ESCAPE } else { ',' };
    let parsed = Connection::parse(output, value, separator);
    let has_words = value.split(separator).take(2).all(|field| field.trim().parse::<f32>().is_err());
    let is_whole = parsed.is_ok()
        && has_words
        && value.split(separator).count() == 5
        && !key.eq_ignore_ascii_case("message");
    (is_whole || ((follows("On") || follows("Out")) && value.contains(separator))).then_some(parsed)
}

fn written_connections(entity: &EntityData, report: &Report) -> Vec<Connection> {
    let read = |(key, value): &(String, String)| match as_connection(key, value)? {
        Ok(connection) => Some(Connection { line: entity.line, ..connection }),
        Err(error) => {
            let (label, key, value) = (reader::label(entity), excerpt(key), excerpt(value));
            report.warn(entity.line, format!("{label} has `{key}` \"{value}\", which is ignored: {error}"));
            None
        }
    };
    entity.keys.iter().filter_map(read).collect()
}
