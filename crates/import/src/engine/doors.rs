//! Doors, and the floors that mappers build out of them.

use denizen_core::internal::{DoorData, DoorMotion, PlatformData, Role, Service};
use glam::Vec3;

use super::{DOWN, Dialect, UP, angles, solidity};
use crate::entity::Entity;

const STARTS_OPEN: u32 = 1;
const TOGGLES: u32 = 32;

const QUAKE_UNLINKED: u32 = 4;
const QUAKE_NEEDS_KEY: u32 = 8 | 16;

const SECRET_OPENS_ONCE: u32 = 1;
const SECRET_FIRST_LEFT: u32 = 2;
const SECRET_FIRST_DOWN: u32 = 4;

const GOLDSRC_REVERSED: u32 = 2;
const GOLDSRC_LEVEL_AXIS: u32 = 64 | 128;
const GOLDSRC_OPENS_ON_USE: u32 = 256;
const GOLDSRC_NO_MONSTERS: u32 = 512;

/// The narrowest slab that a body can stand on.
const BODY_WIDTH: f32 = 32.0;

pub fn is_door(entity: &Entity) -> bool {
    matches!(
        entity.class.as_str(),
        "func_door" | "func_door_secret" | "func_door_rotating" | "momentary_door"
    )
}

/// Which doors do not open for whoever walks up to them.
pub struct Locks<'a> {
    dialect: Dialect,
    /// Quake works touching doors as one, so a lock on one leaf holds the other.
    locked_leaves: Vec<&'a Entity<'a>>,
}

impl<'a> Locks<'a> {
    pub fn new(entities: &'a [Entity<'a>], dialect: Dialect) -> Self {
        let leaves = entities.iter().filter(|door| joins_neighbours(door, dialect));
        Self { dialect, locked_leaves: leaves.filter(|door| has_lock(door, dialect)).collect() }
    }

    fn hold(&self, door: &Entity) -> bool {
        let touches = |other: &&Entity| {
            (other.position - door.position).abs().cmple((other.size + door.size) * 0.5).all()
        };
        has_lock(door, self.dialect)
            || joins_neighbours(door, self.dialect) && self.locked_leaves.iter().any(touches)
    }
}

fn joins_neighbours(door: &Entity, dialect: Dialect) -> bool {
    dialect == Dialect::Quake
        && door.class == "func_door"
        && !door.flag(QUAKE_UNLINKED)
        && !solidity::is_absent(door, dialect)
}

fn has_lock(door: &Entity, dialect: Dialect) -> bool {
    let named = !door.name.is_empty();
    match dialect {
        _ if matches!(door.class.as_str(), "func_door_secret" | "momentary_door") => true,
        Dialect::Quake => named || door.flag(QUAKE_NEEDS_KEY) || door.positive("health").is_some(),
        Dialect::GoldSrc => {
            let needs_trigger = named && !door.flag(GOLDSRC_OPENS_ON_USE);
            needs_trigger || door.flag(GOLDSRC_NO_MONSTERS) || door.keys.get("master").is_some()
        }
    }
}

pub fn role(door: &Entity, dialect: Dialect, locks: &Locks) -> Option<Role> {
    let is_secret = door.class == "func_door_secret";
    let starts_open = !is_secret && door.flag(STARTS_OPEN);
    let locked = locks.hold(door);
    let wait = wait(door, dialect);
    // One that starts open rests open, so it never shuts by itself.
    let stays_open = wait.filter(|_| !starts_open);
    let as_door = |motion, seconds| Role::Door(DoorData { motion, seconds, stays_open, locked, starts_open });

    let speed = if is_secret { 50.0 } else { door.positive("speed").unwrap_or(100.0) };
    if door.class == "func_door_rotating" {
        let degrees =
            door.number("distance").unwrap_or(90.0) * if door.flag(GOLDSRC_REVERSED) { -1.0 } else { 1.0 };
        return Some(as_door(swing(door, degrees)?, degrees.abs() / speed));
    }
    let (travel, seconds) = if is_secret {
        let [first, second] = secret_legs(door);
        // It rests for a second between its two legs.
        (first + second, (first.length() + second.length()) / speed + 1.0)
    } else {
        let travel = slide(door, dialect);
        (travel, travel.length() / speed)
    };
    let by = door.to_world(travel);
    if !is_floor(door.size, travel) {
        return Some(as_door(DoorMotion::Slide { by }, seconds));
    }
    Some(Role::Platform(PlatformData {
        stops: if starts_open { vec![by, [0.0; 3]] } else { vec![[0.0; 3], by] },
        speed: door.metres(speed),
        wait: wait.unwrap_or(0.0),
        service: if locked { Service::Parked } else { Service::OnCall },
    }))
}

/// How long it waits before it returns; `None` if it never does.
fn wait(door: &Entity, dialect: Dialect) -> Option<f32> {
    let (for_good, default) = match dialect {
        _ if door.class == "func_door_secret" => (door.flag(SECRET_OPENS_ONCE), Some(5.0)),
        Dialect::Quake => (door.flag(TOGGLES | QUAKE_NEEDS_KEY), Some(3.0)),
        Dialect::GoldSrc => (door.flag(TOGGLES), None),
    };
    door.number("wait").filter(|&wait| wait != 0.0).or(default).filter(|&wait| wait > 0.0 && !for_good)
}

/// A slab wide enough to stand on. A block that slides sideways must be thin too, or it is a wall.
fn is_floor(size: Vec3, travel: Vec3) -> bool {
    let width = size.x.min(size.y);
    let thickest = if travel.truncate().length() < travel.z.abs() { width } else { width * 0.5 };
    width >= BODY_WIDTH && size.z <= thickest
}

/// Its own length in the direction that it moves, less the lip that stays in view.
fn slide(door: &Entity, dialect: Dialect) -> Vec3 {
    let direction = match angles(door) {
        Vec3 { y: UP, .. } => Vec3::Z,
        Vec3 { y: DOWN, .. } => Vec3::NEG_Z,
        Vec3 { x: pitch, y: yaw, .. } => forward(pitch, yaw),
    };
    let lip = door.number("lip").filter(|&lip| lip != 0.0);
    let length = match dialect {
        Dialect::Quake => direction.dot(door.size).abs() - lip.unwrap_or(8.0),
        Dialect::GoldSrc => direction.abs().dot(door.size) - lip.unwrap_or(0.0),
    };
    direction * length
}

/// First out of its wall, then along it.
fn secret_legs(door: &Entity) -> [Vec3; 2] {
    let turn = if door.flag(SECRET_FIRST_LEFT) { 90.0 } else { -90.0 };
    let out = if door.flag(SECRET_FIRST_DOWN) { Vec3::NEG_Z } else { forward(0.0, door.yaw + turn) };
    [(out, "t_width"), (forward(0.0, door.yaw), "t_length")]
        .map(|(direction, key)| direction * door.positive(key).unwrap_or(direction.dot(door.size).abs()))
}

fn swing(door: &Entity, degrees: f32) -> Option<DoorMotion> {
    if door.flag(GOLDSRC_LEVEL_AXIS) {
        // Swinging is only about an upright axis, but getting out of the way is what matters.
        if is_floor(door.size, Vec3::Z) {
            door.warn("is a hatch that tilts, which is not simulated; it stays as drawn");
            return None;
        }
        door.warn("tilts, which is not simulated; it slides up instead");
        return Some(DoorMotion::Slide { by: door.to_world(Vec3::Z * door.size.z) });
    }
    if door.origin.is_none() {
        door.warn("has no origin brush, so it turns about its middle");
    }
    Some(DoorMotion::Swing { pivot: door.to_world(door.origin.unwrap_or(door.position)), degrees })
}

/// A positive pitch points down.
fn forward(pitch: f32, yaw: f32) -> Vec3 {
    let [(pitch_sin, pitch_cos), (yaw_sin, yaw_cos)] =
        [pitch, yaw].map(|angle| libm::sincos(f64::from(angle).to_radians()));
    // Right angles come out exact, so that a door stays in its own plane.
    let exact = |part: f64| if part.abs() < 1e-9 { 0.0 } else { part as f32 };
    Vec3::from([pitch_cos * yaw_cos, pitch_cos * yaw_sin, -pitch_sin].map(exact))
}
