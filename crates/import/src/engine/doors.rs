//! Doors, and the floors that mappers build out of them.

use denizen_core::internal::{DoorData, DoorMotion, Openers, PlatformData, Role, Service};
use glam::{Vec2, Vec3};

use super::{DOWN, Dialect, UP, angles, padded, solidity};
use crate::entity::{Entity, classes};

pub const STARTS_OPEN: u32 = 1;
pub const TOGGLES: u32 = 32;

pub const QUAKE_UNLINKED: u32 = 4;
const QUAKE_NEEDS_KEY: u32 = 8 | 16;

const SECRET_OPENS_ONCE: u32 = 1;
const SECRET_FIRST_LEFT: u32 = 2;
const SECRET_FIRST_DOWN: u32 = 4;

const GOLDSRC_REVERSED: u32 = 2;
const GOLDSRC_LEVEL_AXIS: u32 = 64 | 128;
pub const GOLDSRC_OPENS_ON_USE: u32 = 256;
pub const GOLDSRC_NO_MONSTERS: u32 = 512;

const SOURCE_OPENS_ON_TOUCH: u32 = 1024;
pub const SOURCE_LOCKED: u32 = 2048;

/// In seconds.
pub const QUAKE_WAIT: f32 = 3.0;

/// How far from a door the nodes that link through it are looked for.
const NODE_REACH: f32 = 256.0;

/// The narrowest slab that a body can stand on.
const BODY_WIDTH: f32 = 32.0;

pub fn is_door(entity: &Entity) -> bool {
    classes::is_door(&entity.class) || entity.class == "momentary_door"
}

/// Which doors do not open for whoever walks up to them.
pub struct Locks<'a> {
    dialect: Dialect,
    /// Quake works touching doors as one, so a lock on one leaf holds the other.
    locked_leaves: Vec<&'a Entity<'a>>,
    /// Where the nodes are that GoldSrc's monsters find their way by, in order of X.
    nodes: Vec<Vec3>,
}

impl<'a> Locks<'a> {
    pub fn new(entities: &'a [Entity<'a>], dialect: Dialect) -> Self {
        let leaves = entities.iter().filter(|door| joins_neighbours(door, dialect));
        let mut nodes: Vec<Vec3> =
            entities.iter().filter(|node| node.class == "info_node").map(|node| node.position).collect();
        nodes.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self { dialect, locked_leaves: leaves.filter(|door| has_lock(door, dialect)).collect(), nodes }
    }

    fn openers(&self, door: &Entity) -> Openers {
        match self.dialect {
            Dialect::Source if !is_prop(door) => Openers::Players,
            // A name stops only a player's touch, and monsters go wherever their nodes lead.
            Dialect::GoldSrc
                if door.class.starts_with("func_door")
                    && !door.name.is_empty()
                    && !door.flag(GOLDSRC_OPENS_ON_USE | GOLDSRC_NO_MONSTERS)
                    && door.keys.get("master").is_none()
                    && self.has_nodes_across(door) =>
            {
                Openers::Npcs
            }
            _ => Openers::Anyone,
        }
    }

    /// Whether there is a node straight before it and another behind.
    fn has_nodes_across(&self, door: &Entity) -> bool {
        let (across, along) = if door.size.x < door.size.y { (Vec3::X, Vec3::Y) } else { (Vec3::Y, Vec3::X) };
        let reach = across * NODE_REACH + (along + Vec3::Z) * door.size * 0.5;
        let first = self.nodes.partition_point(|node| node.x < door.position.x - reach.x);
        let offsets = self.nodes[first..]
            .iter()
            .map(|&node| node - door.position)
            .take_while(|offset| offset.x <= reach.x);
        let sides = offsets.filter(|offset| offset.abs().cmple(reach).all()).map(|offset| offset.dot(across));
        sides.clone().any(|side| side > 0.0) && sides.clone().any(|side| side < 0.0)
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
        Dialect::Source => {
            let answers = is_prop(door) || door.flag(GOLDSRC_OPENS_ON_USE | SOURCE_OPENS_ON_TOUCH);
            !answers || door.flag(GOLDSRC_NO_MONSTERS | SOURCE_LOCKED)
        }
    }
}

fn is_prop(door: &Entity) -> bool {
    door.class == "prop_door_rotating"
}

pub fn role(door: &Entity, dialect: Dialect, locks: &Locks) -> Option<Role> {
    if door.class == "func_movelinear" {
        return Some(linear_mover(door));
    }
    let is_secret = door.class == "func_door_secret";
    let spawn_position = door.number("spawnpos").map_or(0, |position| position as i32);
    let starts_open = !is_secret && door.flag(STARTS_OPEN) || matches!(spawn_position, 1 | 2);
    let (locked, openers) = (locks.hold(door), locks.openers(door));
    let wait = wait(door, dialect);
    // One that starts open rests open, so it never shuts by itself.
    let stays_open = wait.filter(|_| !starts_open);
    let as_door = |motion, seconds| {
        Role::Door(DoorData {
            motion,
            seconds,
            stays_open,
            locked: locked && openers != Openers::Npcs,
            starts_open,
            openers,
        })
    };

    let speed = if is_secret { 50.0 } else { door.positive("speed").unwrap_or(100.0) };
    if is_prop(door) {
        // Forwards, for a leaf that reaches to the left of its hinge, is clockwise.
        let backwards = spawn_position == 2 || spawn_position != 1 && door.number("opendir") == Some(2.0);
        let degrees = door.positive("distance").unwrap_or(90.0);
        let pivot = door.to_world(door.origin.unwrap_or_default());
        let motion = DoorMotion::Swing { pivot, degrees: if backwards { degrees } else { -degrees } };
        return Some(as_door(motion, degrees / speed));
    }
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
    let stops = if starts_open { vec![by, [0.0; 3]] } else { vec![[0.0; 3], by] };
    let service = if locked { Service::Parked } else { Service::OnCall };
    Some(Role::Platform(PlatformData::new(stops, door.metres(speed), wait.unwrap_or(0.0), service)))
}

/// It moves only on an input, and may be drawn anywhere along its way.
fn linear_mover(mover: &Entity) -> Role {
    let whole = match mover.positive("movedistance") {
        Some(distance) => direction(mover, Dialect::Source) * distance,
        None => slide(mover, Dialect::Source),
    };
    let done = mover.number("startposition").unwrap_or(0.0).clamp(0.0, 1.0);
    let (to_end, to_start) = (whole * (1.0 - done), whole * -done);
    let speed = mover.positive("speed").unwrap_or(100.0);
    // A cabin is too tall to pass for a slab, but has room to stand in.
    let is_cabin = whole.truncate() == Vec2::ZERO && mover.size.truncate().min_element() >= BODY_WIDTH * 2.0;
    if is_cabin || is_floor(mover.size, whole) {
        let ends = [to_end, to_start].into_iter().filter(|&end| end != Vec3::ZERO);
        let stops = [Vec3::ZERO].into_iter().chain(ends).map(|stop| mover.to_world(stop)).collect();
        return Role::Platform(PlatformData::new(stops, mover.metres(speed), 0.0, Service::Parked));
    }
    let travel = if done <= 0.5 { to_end } else { to_start };
    Role::Door(DoorData {
        motion: DoorMotion::Slide { by: mover.to_world(travel) },
        seconds: travel.length() / speed,
        stays_open: None,
        locked: true,
        starts_open: false,
        openers: Openers::Anyone,
    })
}

/// How long it waits before it returns; `None` if it never does.
fn wait(door: &Entity, dialect: Dialect) -> Option<f32> {
    let (for_good, default) = match dialect {
        _ if door.class == "func_door_secret" => (door.flag(SECRET_OPENS_ONCE), Some(5.0)),
        _ if is_prop(door) => return door.positive("returndelay"),
        Dialect::Quake => (door.flag(TOGGLES | QUAKE_NEEDS_KEY), Some(QUAKE_WAIT)),
        Dialect::GoldSrc => (door.flag(TOGGLES), None),
        Dialect::Source => (door.flag(TOGGLES), Some(4.0)),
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
    let direction = direction(door, dialect);
    let lip = door.number("lip").filter(|&lip| lip != 0.0);
    let length = match dialect {
        Dialect::Quake => direction.dot(door.size).abs() - lip.unwrap_or(8.0),
        Dialect::GoldSrc | Dialect::Source => direction.abs().dot(door.size) - lip.unwrap_or(0.0),
    };
    direction * length
}

fn direction(door: &Entity, dialect: Dialect) -> Vec3 {
    let angles = match dialect {
        Dialect::Source => padded(&door.numbers("movedir").unwrap_or_default()),
        _ => angles(door),
    };
    match angles {
        Vec3 { y: UP, .. } => Vec3::Z,
        Vec3 { y: DOWN, .. } => Vec3::NEG_Z,
        Vec3 { x: pitch, y: yaw, .. } => forward(pitch, yaw),
    }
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
