//! What entities and brushes mean to the Quake, GoldSrc and Source engines, whatever file they came in.
//!
//! Lengths here are in map units with Z up, until they go into a role.

mod contents;
mod dialect;
pub mod doors;
mod floors;
mod links;
mod materials;
mod platforms;
mod solidity;

use denizen_core::Result;
use denizen_core::internal::{Frame, LevelData, Role};
use glam::Vec3;

use crate::convex::Solid;
use crate::entity::{Entity, EntityLookup, Keys, box_around, classes, numbers};
use crate::report::{Report, excerpt};
use crate::{at_any_line, malformed, too_many};
pub use contents::Contents;
pub use dialect::{Clues, Dialect};
use floors::Floors;
use solidity::Finish;
pub use solidity::is_world;

/// Each of these looks through other parts of the level. The engines allow far fewer.
const MAX_MECHANISMS: usize = 8192;

/// In map units. Editors round plane points, so corners miss the grid by about this much.
pub const WELD_DISTANCE: f64 = 0.01;

/// In map units: the narrowest wall that a ladder or a teleporter may end on.
const SLAB: f32 = 32.0;

#[derive(Clone)]
pub struct Brush {
    pub solid: Solid,
    pub contents: Contents,
}

impl Brush {
    fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.solid.vertices.iter().map(|corner| corner.as_vec3())
    }
}

/// Gives an entity its position, yaw and shapes.
pub fn place<'a>(
    keys: Keys,
    line: Option<u32>,
    mut brushes: Vec<Brush>,
    dialect: Dialect,
    frame: Frame,
    report: &'a Report,
) -> Result<Entity<'a>> {
    let mut entity = Entity::new(keys, line, frame, report);
    if entity.class.is_empty() {
        entity.warn("has no classname");
    }
    let pivot = brushes.iter().find(|brush| brush.contents == Contents::Origin);
    entity.origin = match pivot.and_then(|brush| box_around(brush.corners())) {
        Some((low, high)) => Some((low + high) * 0.5),
        None => written_origin(&entity).map_err(|error| at_any_line(error, line))?,
    };
    entity.position = entity.origin.unwrap_or_default() - Vec3::Z * origin_height(&entity, dialect);
    entity.yaw = Some(angles(&entity).y).filter(|yaw| ![UP, DOWN].contains(yaw)).unwrap_or(0.0);

    if !brushes.is_empty() {
        // A trigger's brush left among the walls was never meant to be one.
        let is_wall = match dialect {
            // Its mappers make unseen buttons and barriers that way.
            Dialect::Source => solidity::is_world(&entity.class),
            _ => solidity::is_tangible(&entity, dialect) && entity.class != "func_water" && !moves(&entity),
        };
        let finish = Finish::of(&entity, dialect);
        brushes.retain(|brush| finish.material(brush.contents).is_some());
        entity.enclose(brushes.iter().flat_map(Brush::corners));
        entity.shapes = brushes
            .iter()
            .filter(|brush| !(is_wall && brush.contents == Contents::Trigger))
            .filter_map(|brush| Some(brush.solid.to_shape(frame, finish.material(brush.contents)?)))
            .collect();
    }
    links::enclose_rungs(&mut entity);
    Ok(entity)
}

fn written_origin(entity: &Entity) -> Result<Option<Vec3>> {
    let Some(text) = entity.keys.get("origin") else {
        if classes::is_character(&entity.class) || classes::is_start(&entity.class) {
            entity.warn("has no `origin`, and is put at 0 0 0");
        }
        return Ok(None);
    };
    let unusable =
        || format!("{} has `origin` \"{}\": expected three numbers", entity.label(), excerpt(text));
    let written = numbers(text).ok_or_else(|| malformed(unusable()))?;
    if written.len() != 3 {
        entity.warn(&format!("has `origin` \"{}\", which is not three numbers", excerpt(text)));
    }
    Ok(Some(padded(&written)))
}

/// The engines read missing numbers as zero.
fn padded(numbers: &[f32]) -> Vec3 {
    Vec3::from(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)))
}

/// How far the origin is above the feet.
fn origin_height(entity: &Entity, dialect: Dialect) -> f32 {
    let class = entity.class.as_str();
    let hangs = || {
        matches!(class, "monster_barnacle" | "npc_barnacle" | "npc_turret_ceiling" | "npc_combine_camera")
            || class.ends_with("turret") && entity.number("orientation") == Some(1.0)
    };
    match dialect {
        Dialect::Quake if classes::is_npc(class) || classes::is_start(class) => 24.0,
        Dialect::GoldSrc if classes::is_start(class) => 36.0,
        Dialect::GoldSrc | Dialect::Source if classes::is_npc(class) && hangs() => {
            dialect.bestiary(entity.frame).stand_in(class).hull.height / entity.frame.metres_per_unit()
        }
        _ => 0.0,
    }
}

/// Yaws that stand for the two directions that no yaw has.
const UP: f32 = -1.0;
const DOWN: f32 = -2.0;

/// Pitch, yaw and roll. Editors leave `angles` at zero beside an older `angle`, and the reverse.
fn angles(entity: &Entity) -> Vec3 {
    let angles = entity.numbers("angles").map(|written| padded(&written)).filter(|&all| all != Vec3::ZERO);
    angles.unwrap_or_else(|| Vec3::Y * entity.number("angle").unwrap_or(0.0))
}

fn moves(entity: &Entity) -> bool {
    doors::is_door(entity)
        || classes::is_train(&entity.class)
        || matches!(entity.class.as_str(), "func_plat" | "func_platrot")
}

fn is_link(entity: &Entity) -> bool {
    matches!(
        entity.class.as_str(),
        "func_ladder" | "func_useableladder" | "info_node_climb" | "trigger_teleport"
    )
}

/// Decides every entity's role, and moves the shapes of those that stay still into the level's.
pub fn assemble(
    mut entities: Vec<Entity>,
    dialect: Dialect,
    frame: Frame,
    report: &Report,
) -> Result<LevelData> {
    if entities.iter().filter(|entity| moves(entity) || is_link(entity)).count() > MAX_MECHANISMS {
        return Err(too_many(MAX_MECHANISMS, "doors, platforms, ladders and teleporters"));
    }
    let bestiary = dialect.bestiary(frame);
    let lookup = EntityLookup::new(&entities, bestiary);
    let locks = doors::Locks::new(&entities, dialect);
    let mut roles: Vec<Role> = entities
        .iter()
        .map(|entity| mover_role(entity, dialect, &lookup, &locks).unwrap_or_else(|| lookup.role_of(entity)))
        .collect();

    let mut shapes = Vec::new();
    let walls = crate::wiring::Walls::new(&entities);
    for (entity, role) in entities.iter_mut().zip(&mut roles) {
        if entity.class == "func_monsterclip" {
            *role = solidity::monster_clip(entity);
        } else if *role == Role::Other && !entity.shapes.is_empty() && solidity::is_tangible(entity, dialect)
        {
            *role = walls.settle(entity, &mut shapes);
        }
    }

    // Links come last, because their ends are found on the floors.
    let is_slab = |(entity, role): &(&Entity, &Role)| {
        **role == Role::Wall { solid: true }
            && entity.size.truncate().min_element() >= SLAB.max(entity.size.z * 2.0)
    };
    let slabs = entities.iter().zip(&roles).filter(is_slab).flat_map(|(entity, _)| &entity.shapes);
    let (lookup, floors) =
        (EntityLookup::new(&entities, bestiary), Floors::new(shapes.iter().chain(slabs), frame));
    let climb_nodes: Vec<&Entity> =
        entities.iter().filter(|entity| entity.class == "info_node_climb").collect();
    for (entity, role) in entities.iter().zip(&mut roles) {
        if is_link(entity)
            && !solidity::is_absent(entity, dialect)
            && let Some(link) = links::link(entity, dialect, &lookup, &climb_nodes, &floors)
        {
            *role = Role::Link(link);
        }
    }

    let entities =
        entities.into_iter().zip(roles).map(|(entity, role)| entity.finish(role)).collect::<Result<_>>()?;
    Ok(LevelData::new(report.file().to_owned(), frame, bestiary.usual_body(), shapes, entities))
}

/// `None` leaves a mover where it is drawn, as one made of water always is.
fn mover_role(
    entity: &Entity,
    dialect: Dialect,
    lookup: &EntityLookup,
    locks: &doors::Locks,
) -> Option<Role> {
    let blocks = || entity.shapes.iter().any(|shape| shape.material.stops_bodies());
    if !(moves(entity) && blocks() && solidity::is_tangible(entity, dialect)) {
        return None;
    }
    match entity.class.as_str() {
        "func_plat" | "func_platrot" => Some(Role::Platform(platforms::lift(entity))),
        class if classes::is_train(class) => platforms::train(entity, dialect, lookup).map(Role::Platform),
        _ => doors::role(entity, dialect, locks),
    }
}
