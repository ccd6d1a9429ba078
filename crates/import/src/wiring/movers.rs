//! Doors, buttons, trains and their corners.

use denizen_core::internal::{
    CornerData, Device, DoorLogic, DoorManners, EntityData, Role, Service, Turning, heading,
};
use glam::Vec3;

use super::reader::Reader;
use crate::Game;
use crate::engine::Dialect;
use crate::engine::doors::{
    GOLDSRC_NO_MONSTERS, GOLDSRC_OPENS_ON_USE, QUAKE_UNLINKED, QUAKE_WAIT, SOURCE_LOCKED, STARTS_OPEN,
    TOGGLES,
};
use crate::entity::box_around;
use crate::entity::classes::{is_door, is_train};

const FIXED_ORIENTATION: u32 = 16;
const BUTTON_STAYS: u32 = 1;
const PROP_SHUTS_ON_USE: u32 = 8192;
const PROP_IGNORES_USE: u32 = 32768;
const TOUCH_ACTIVATES: u32 = 256;

/// On a `path_corner` a train waits to be started again. On a `path_track` the way is shut.
const CORNER_STOPS: u32 = 1;

const MOST_LEAVES: usize = 16;
/// Leaves this many metres apart count as touching.
const GAP: f32 = 1e-3;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let is_locked = || entity.rules == Dialect::Source && entity.flag(SOURCE_LOCKED);
    Some(match (entity.class(), &entity.data.role) {
        ("path_corner" | "path_track", _) => {
            let is_track = entity.class() == "path_track";
            *starts_disabled = is_track && entity.flag(CORNER_STOPS);
            Device::Corner(CornerData {
                next: entity.target().filter(is_corner).map(|next| next.index),
                previous: None,
                speed: entity.length("speed").filter(|_| is_track),
                halts: !is_track
                    && ((entity.rules != Dialect::Quake && entity.flag(CORNER_STOPS))
                        || entity.number("wait").is_some_and(|wait| wait < 0.0)),
            })
        }
        ("func_button" | "func_rot_button", _) => {
            *starts_disabled = is_locked();
            button(entity)
        }
        (class, _) if is_door(class) => {
            *starts_disabled = is_locked();
            Device::Door(door(entity))
        }
        (class, Role::Platform(platform)) if is_train(class) => {
            let route = std::iter::successors(entity.target(), Reader::target);
            let corners: Vec<Reader> = route.take(platform.stops.len()).collect();
            let loops = corners.last().is_none_or(|last| last.target().is_some());
            Device::Platform {
                corners: corners.iter().map(|corner| corner.index).collect(),
                loops,
                top_speed: Some(speeds(entity).0),
            }
        }
        (class, _) if is_train(class) => tram(entity)?,
        _ => return None,
    })
}

fn is_corner(entity: &Reader) -> bool {
    matches!(entity.class(), "path_corner" | "path_track")
}

fn button(entity: &Reader) -> Device {
    let wait = entity.number("wait").filter(|&wait| wait != 0.0).unwrap_or(1.0);
    let toggles = entity.rules != Dialect::Quake && entity.flag(TOGGLES);
    let touch = match entity.rules {
        // One with health is shot, and not touched.
        Dialect::Quake => entity.positive("health").is_none(),
        _ => entity.flag(TOUCH_ACTIVATES),
    };
    Device::Button { wait: (wait > 0.0).then_some(wait), toggles, touch }
}

/// The old games' buttons fire when they are right in.
pub fn seconds_to_press(entity: &Reader) -> f32 {
    if entity.rules == Dialect::Source || entity.class() != "func_button" {
        return 0.0;
    }
    let corners = entity.data.shapes.iter().flat_map(|shape| &shape.vertices);
    let Some((low, high)) = box_around(corners.map(|&at| entity.level.frame.to_editor(at).into())) else {
        return 0.0;
    };
    let size = high - low;
    if entity.rules == Dialect::GoldSrc && entity.flag(BUTTON_STAYS) {
        return 0.0;
    }
    let depth = match entity.number("angle") {
        Some(-1.0 | -2.0) => size.z,
        _ => heading(entity.data.yaw).abs().dot(size.truncate()),
    };
    (depth - entity.positive("lip").unwrap_or(4.0)).max(0.0) / entity.positive("speed").unwrap_or(40.0)
}

fn door(entity: &Reader) -> DoorLogic {
    let (starts_open, shuts_itself) = match &entity.data.role {
        Role::Door(door) => (door.starts_open, !door.starts_open),
        Role::Platform(slab) => (slab.stops.first() != Some(&[0.0; 3]), false),
        _ => (entity.class() != "func_door_secret" && entity.flag(STARTS_OPEN), false),
    };
    let usual_wait = if entity.rules == Dialect::Quake { QUAKE_WAIT } else { -1.0 };
    let wait = entity.number("wait").filter(|&wait| wait != 0.0).unwrap_or(usual_wait);
    let toggles = entity.flag(TOGGLES) || matches!(entity.class(), "prop_door_rotating" | "func_movelinear");
    // A lift that NPCs call must stay where they have sent it.
    let is_lift = matches!(&entity.data.role, Role::Platform(slab) if slab.service == Service::OnCall);
    DoorLogic {
        toggles: toggles || is_lift,
        starts_open,
        rests_shut: entity.rules == Dialect::Source && entity.class() != "func_movelinear",
        returns_after: Some(wait).filter(|&wait| wait > 0.0 && !toggles && !shuts_itself && !is_lift),
        obeys_lock: entity.rules == Dialect::Source,
        partners: partners(entity),
        manners: manners(entity),
    }
}

fn manners(entity: &Reader) -> DoorManners {
    let (is_hammers, is_prop) = (entity.game == Game::Source, entity.class() == "prop_door_rotating");
    let is_brush = entity.class().starts_with("func_door");
    DoorManners {
        keeps_activator: entity.rules != Dialect::Source,
        needs_rest: is_brush && (is_hammers || entity.rules == Dialect::GoldSrc),
        player_cannot_open: is_hammers
            && if is_prop { entity.flag(PROP_IGNORES_USE) } else { !entity.flag(GOLDSRC_OPENS_ON_USE) },
        player_cannot_shut: is_hammers
            && if is_prop { !entity.flag(PROP_SHUTS_ON_USE) } else { !entity.flag(GOLDSRC_OPENS_ON_USE) },
        is_locked_by_master: entity.rules == Dialect::GoldSrc
            && entity.text("master").is_some()
            && !entity.flag(GOLDSRC_NO_MONSTERS)
            && (entity.data.name.is_empty() || entity.flag(GOLDSRC_OPENS_ON_USE)),
    }
}

/// Quake works touching doors as one. Source names the second leaf, or gives both one name.
fn partners(entity: &Reader) -> Vec<u32> {
    if let Some(name) =
        entity.text("slavename").or((entity.class() == "prop_door_rotating").then_some(&entity.data.name))
    {
        return entity
            .named(name)
            .filter(|leaf| is_door(leaf.class()))
            .take(MOST_LEAVES)
            .map(|leaf| leaf.index)
            .filter(|&leaf| leaf != entity.index)
            .collect();
    }
    let joins =
        |door: &Reader| door.game == Game::Quake && door.class() == "func_door" && !door.flag(QUAKE_UNLINKED);
    let extent = |door: &Reader| {
        box_around(door.data.shapes.iter().flat_map(|shape| &shape.vertices).map(|&at| at.into()))
    };
    let Some((low, high)) = extent(entity).filter(|_| joins(entity)) else {
        return Vec::new();
    };
    let leaves = entity.of_class("func_door").filter(|leaf| leaf.index != entity.index);
    let touches = |leaf: &Reader| {
        extent(leaf).is_some_and(|(its_low, its_high)| {
            (its_low - GAP).cmple(high).all() && (low - GAP).cmple(its_high).all()
        })
    };
    leaves.filter(|leaf| joins(leaf) && touches(leaf)).map(|leaf| leaf.index).collect()
}

/// A train's greatest, and that at which it sets off.
fn speeds(entity: &Reader) -> (f32, f32) {
    match (entity.class(), entity.rules) {
        ("func_train", _) => {
            let speed = entity.length("speed").unwrap_or(entity.metres(100.0));
            (speed, if entity.data.name.is_empty() { speed } else { 0.0 })
        }
        // Source swapped the meanings of the two keys.
        (_, Dialect::Source) => (
            entity.length("startspeed").unwrap_or(entity.metres(100.0)),
            entity.length("speed").unwrap_or(0.0),
        ),
        _ => (
            entity.length("speed").unwrap_or(entity.metres(100.0)),
            entity.length("startspeed").unwrap_or(0.0),
        ),
    }
}

fn tram(entity: &Reader) -> Option<Device> {
    let first = entity.target().filter(is_corner)?.index;
    let (top_speed, start_speed) = speeds(entity);
    let anchor = pivot(entity) - Vec3::Y * entity.length("height").unwrap_or(0.0);
    Some(Device::Tram {
        first,
        top_speed,
        start_speed,
        anchor: anchor.into(),
        turning: turning(entity, false),
    })
}

fn pivot(entity: &Reader) -> Vec3 {
    entity.data.pivot.unwrap_or(entity.data.position).into()
}

/// How a train on a track faces along that.
pub fn turning(entity: &Reader, loops: bool) -> Option<Turning> {
    let is_sources = entity.rules == Dialect::Source;
    if entity.class() == "func_train" || (is_sources && entity.flag(FIXED_ORIENTATION)) {
        return None;
    }
    Some(Turning {
        pivot: pivot(entity).into(),
        // GoldSrc's are drawn facing west.
        front: if is_sources { 0.0 } else { 180.0 },
        look_ahead: entity.length("wheels").unwrap_or(entity.metres(100.0)),
        only_at_start: is_sources && entity.number("orientationtype") == Some(0.0),
        loops,
    })
}

pub fn link_corners_back(entities: &mut [EntityData]) {
    for index in 0..entities.len() {
        if let Device::Corner(CornerData { next: Some(next), .. }) = entities[index].logic.device
            && let Device::Corner(corner) = &mut entities[next as usize].logic.device
        {
            corner.previous.get_or_insert(index as u32);
        }
    }
}
