//! Lifts and trains.

use denizen_core::internal::{Corner, PlatformData, Service};
use glam::Vec3;

use super::Dialect;
use crate::entity::{Entity, EntityLookup};

const MAX_STOPS: usize = 256;
const CORNER_TELEPORTS: u32 = 2;
const TRACK_TELEPORTS: u32 = 16;
/// Seconds that a Quake train spends at a corner with no wait.
const QUAKE_PAUSE: f32 = 0.1;

/// How much of a lift still shows when it is down, unless its `height` says otherwise.
const LIFT_LIP: f32 = 8.0;

/// A lift is drawn at the top. It rests at the bottom, unless it waits for a trigger.
pub fn lift(entity: &Entity) -> PlatformData {
    let drop = entity.number("height").filter(|&height| height != 0.0).unwrap_or(entity.size.z - LIFT_LIP);
    let (top, bottom) = ([0.0; 3], entity.to_world(Vec3::new(0.0, 0.0, -drop)));
    let stops = if entity.name.is_empty() { vec![bottom, top] } else { vec![top, bottom] };
    PlatformData::new(stops, entity.metres(entity.positive("speed").unwrap_or(150.0)), 3.0, Service::OnCall)
}

pub fn train(entity: &Entity, dialect: Dialect, lookup: &EntityLookup) -> Option<PlatformData> {
    let mut corners: Vec<&Entity> = Vec::new();
    let mut next = lookup.target_of(entity);
    while let Some(corner) = next.filter(|&next| !corners.iter().any(|&seen| std::ptr::eq(seen, next))) {
        if corners.len() == MAX_STOPS {
            entity.warn(&format!("has more than {MAX_STOPS} path corners; the rest are left out"));
            break;
        }
        corners.push(corner);
        next = lookup.target_of(corner);
    }
    if corners.is_empty() {
        entity.warn("has no path, and stays as drawn");
        return None;
    }

    let on_track = entity.class != "func_train";
    // The point of the train that meets each corner.
    let anchor = match dialect {
        Dialect::Quake => entity.position - entity.size * 0.5,
        _ if on_track => {
            entity.origin.unwrap_or(entity.position) - Vec3::Z * entity.number("height").unwrap_or(0.0)
        }
        Dialect::GoldSrc | Dialect::Source => entity.position,
    };
    // On a track one key is what it sets off at and the other its greatest, and Source swapped the two.
    let [first, greatest] =
        if dialect == Dialect::Source { ["speed", "startspeed"] } else { ["startspeed", "speed"] };
    let (sets_off, speed) = match on_track {
        true => (entity.positive(first).is_some(), entity.positive(first).or(entity.positive(greatest))),
        false => (entity.name.is_empty(), entity.positive("speed")),
    };
    // A path with an end is run once, which no service does by itself.
    let loops_to = next.and_then(|next| corners.iter().position(|&seen| std::ptr::eq(seen, next)));
    Some(PlatformData {
        stops: corners.iter().map(|corner| entity.to_world(corner.position - anchor)).collect(),
        speed: entity.metres(speed.unwrap_or(100.0)),
        wait: corners.iter().filter_map(|corner| corner.number("wait")).fold(0.0, f32::max),
        service: if sets_off && next.is_some() { Service::Circuit } else { Service::Parked },
        corners: corners.iter().map(|corner| manner_at(corner, dialect, on_track)).collect(),
        loops_to: loops_to.unwrap_or(0) as u16,
        turning: None,
    })
}

fn manner_at(corner: &Entity, dialect: Dialect, on_track: bool) -> Corner {
    let wait = corner.positive("wait").filter(|_| !on_track);
    if dialect == Dialect::Quake {
        return Corner { wait: wait.unwrap_or(QUAKE_PAUSE), speed: None, is_teleport: false };
    }
    let teleport_flag = match (on_track, dialect) {
        (false, _) => CORNER_TELEPORTS,
        (true, Dialect::Source) => TRACK_TELEPORTS,
        (true, _) => 0,
    };
    Corner {
        wait: wait.unwrap_or(0.0),
        speed: corner.positive("speed").map(|speed| corner.metres(speed)),
        is_teleport: corner.flag(teleport_flag),
    }
}
