//! Lifts and trains.

use denizen_core::internal::{PlatformData, Service};
use glam::Vec3;

use super::Dialect;
use crate::entity::{Entity, Roster};

const MAX_STOPS: usize = 256;

/// How much of a lift still shows when it is down, unless its `height` says otherwise.
const LIFT_LIP: f32 = 8.0;

/// A lift is drawn at the top. It rests at the bottom, unless it waits for a trigger.
pub fn lift(entity: &Entity) -> PlatformData {
    let drop = entity.number("height").filter(|&height| height != 0.0).unwrap_or(entity.size.z - LIFT_LIP);
    let (top, bottom) = ([0.0; 3], entity.to_world(Vec3::new(0.0, 0.0, -drop)));
    PlatformData {
        stops: if entity.name.is_empty() { vec![bottom, top] } else { vec![top, bottom] },
        speed: entity.metres(entity.positive("speed").unwrap_or(150.0)),
        wait: 3.0,
        service: Service::OnCall,
    }
}

pub fn train(entity: &Entity, dialect: Dialect, roster: &Roster) -> Option<PlatformData> {
    let mut corners: Vec<&Entity> = Vec::new();
    let mut next = roster.target_of(entity);
    while let Some(corner) = next.filter(|&next| !corners.iter().any(|&seen| std::ptr::eq(seen, next))) {
        if corners.len() == MAX_STOPS {
            entity.warn(&format!("has more than {MAX_STOPS} path corners; the rest are left out"));
            break;
        }
        corners.push(corner);
        next = roster.target_of(corner);
    }
    if corners.is_empty() {
        entity.warn("has no path, and stays as drawn");
        return None;
    }

    let on_track = entity.class != "func_train";
    // The point of the train that meets each corner.
    let anchor = match dialect {
        Dialect::Quake => entity.position - entity.size * 0.5,
        Dialect::Source if on_track => {
            entity.origin.unwrap_or(entity.position) - Vec3::Z * entity.number("height").unwrap_or(0.0)
        }
        Dialect::GoldSrc | Dialect::Source => entity.position,
    };
    // On a track, `speed` is what it sets off at, and `startspeed` its greatest.
    let speed = entity.positive("speed");
    let sets_off = if on_track { speed.is_some() } else { entity.name.is_empty() };
    let speed = speed.or_else(|| entity.positive("startspeed"));
    // A path with an end is run once, which no service does by itself.
    let circles = sets_off && next.is_some();
    Some(PlatformData {
        stops: corners.iter().map(|corner| entity.to_world(corner.position - anchor)).collect(),
        speed: entity.metres(speed.unwrap_or(100.0)),
        wait: corners.iter().filter_map(|corner| corner.number("wait")).fold(0.0, f32::max),
        service: if circles { Service::Circuit } else { Service::Parked },
    })
}
