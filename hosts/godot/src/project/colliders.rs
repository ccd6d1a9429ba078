//! Finds the parts of a scene that NPCs must know of, and reads their shapes.

use denizen::{LevelBuilder, Shortcut};
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, CsgShape3D, GridMap, PhysicsBody3D, RigidBody3D, Shape3D, StaticBody3D,
};
use godot::prelude::*;

use super::shapes;
use crate::failure::Result;
use crate::nodes::actor::DenizenActor;
use crate::nodes::child_of;
use crate::nodes::door::DenizenDoor;
use crate::nodes::npc::DenizenNpc;
use crate::nodes::platform::DenizenPlatform;
use crate::world::DenizenWorld;

// The bindings leave these out as experimental, so they are read by name.
const LINK: &str = "NavigationLink3D";
pub const OBSTACLE: &str = "NavigationObstacle3D";

type Placed = (Gd<Shape3D>, Transform3D);

/// What a node is to NPCs.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Fixed,
    /// The game moves it.
    Loose,
    Door,
    Platform,
    Link,
}

pub fn part_of(node: &Gd<Node>) -> Option<Part> {
    let part = match_class! { node.clone(),
        _ @ AnimatableBody3D => Part::Loose,
        _ @ RigidBody3D => Part::Loose,
        _ @ StaticBody3D => Part::Fixed,
        _ @ GridMap => Part::Fixed,
        solid @ CsgShape3D => solid.is_using_collision().then_some(Part::Fixed)?,
        _ => return node.is_class(LINK).then_some(Part::Link).or(node.is_class(OBSTACLE).then_some(Part::Loose)),
    };
    let door = child_of::<DenizenDoor>(node).map(|_| Part::Door);
    door.or(child_of::<DenizenPlatform>(node).map(|_| Part::Platform)).or(Some(part))
}

/// A character's colliders move with it.
pub fn is_character(node: &Gd<Node>) -> bool {
    match_class! { node.clone(),
        _ @ DenizenNpc => true,
        _ @ DenizenActor => true,
        _ @ CharacterBody3D => true,
        _ => false,
    }
}

/// The parts among `root` and all below it, in the tree's order.
pub fn under(root: &Gd<Node>) -> Vec<Gd<Node3D>> {
    let (mut parts, mut waiting) = (Vec::new(), vec![root.clone()]);
    while let Some(node) = waiting.pop() {
        if !is_character(&node) {
            parts.extend(part_of(&node).and_then(|_| node.clone().try_cast().ok()));
            let first = waiting.len();
            waiting.extend(node.get_children().iter_shared());
            waiting[first..].reverse();
        }
    }
    parts
}

/// By which a part is found again after a load.
pub fn fixture_name(part: &Gd<Node3D>, world: &DenizenWorld) -> String {
    format!("{NODE_PREFIX}{}", world.root_of_level().get_path_to(part))
}

pub const NODE_PREFIX: &str = "node:";

/// Adds a part to a level, if it is of a sort that is baked.
pub fn add(level: LevelBuilder, part: &Gd<Node3D>, world: &DenizenWorld) -> Result<LevelBuilder> {
    let node = part.clone().upcast();
    match part_of(&node) {
        Some(Part::Fixed) => {
            let mut placed = shapes_of(part, world.collision_mask).into_iter();
            placed.try_fold(level, |level, (shape, transform)| shapes::add(level, shape, transform, &node))
        }
        Some(Part::Platform) => match child_of::<DenizenPlatform>(&node) {
            Some(platform) => platform.bind().add_to(level, part),
            None => Ok(level),
        },
        Some(Part::Link) => Ok(level.link(&fixture_name(part, world), shortcut(part))),
        _ => Ok(level),
    }
}

fn shortcut(link: &Gd<Node3D>) -> Shortcut {
    let [from, to] = ["start_position", "end_position"].map(|end| link.to_global(link.get(end).to()));
    let is_ladder = (to - from).y.abs() > Vector2::new(to.x - from.x, to.z - from.z).length().max(2.0);
    let way = if is_ladder { Shortcut::ladder } else { Shortcut::jump }(from.to_array(), to.to_array());
    if link.get("bidirectional").booleanize() { way } else { way.one_way() }
}

/// Those that are on one of the layers of `mask`.
fn shapes_of(part: &Gd<Node3D>, mask: u32) -> Vec<Placed> {
    match_class! { part.clone(),
        body @ PhysicsBody3D => of_body(&body, mask),
        solid @ CsgShape3D => of_csg(solid, mask),
        grid @ GridMap => of_grid(&grid, mask),
        _ => Vec::new(),
    }
}

/// A part as it is now, in convex pieces and global coordinates.
pub fn hulls_of(part: &Gd<Node3D>, mask: u32) -> Vec<Vec<Vector3>> {
    if part.is_class(OBSTACLE) {
        return shapes::of_obstacle(part);
    }
    shapes_of(part, mask).into_iter().flat_map(|(shape, transform)| shapes::hulls(shape, transform)).collect()
}

pub fn bounds_of(hulls: &[Vec<Vector3>]) -> Option<Aabb> {
    hulls.iter().flatten().map(|&point| Aabb::new(point, Vector3::ZERO)).reduce(Aabb::merge)
}

/// A number that changes when its shapes are switched, added or taken off the layers. With none it is 0.
pub fn solidity(part: &Gd<Node3D>, mask: u32) -> u32 {
    match_class! { part.clone(),
        body @ PhysicsBody3D => {
            let owners = body.get_shape_owners();
            let owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
            let count = || owners.filter(|&owner| !body.is_shape_owner_disabled(owner)).count() as u32;
            if body.get_collision_layer() & mask == 0 { 0 } else { count() }
        },
        solid @ CsgShape3D => u32::from(solid.is_using_collision() && solid.get_collision_layer() & mask != 0),
        _ => {
            let is_on = ["avoidance_enabled", "affect_navigation_mesh"].iter().any(|&switch| part.get(switch).booleanize());
            u32::from(is_on || !part.is_class(OBSTACLE))
        }
    ,
    }
}

/// By its shape owners, which also cover a `CollisionPolygon3D` and shapes that were added in code.
fn of_body(body: &Gd<PhysicsBody3D>, mask: u32) -> Vec<Placed> {
    let mut placed = Vec::new();
    for owner in body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()) {
        if body.get_collision_layer() & mask != 0 && !body.is_shape_owner_disabled(owner) {
            let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
            let indices = 0..body.shape_owner_get_shape_count(owner);
            placed.extend(
                indices.filter_map(|index| Some((body.shape_owner_get_shape(owner, index)?, transform))),
            );
        }
    }
    placed
}

fn of_csg(mut solid: Gd<CsgShape3D>, mask: u32) -> Vec<Placed> {
    if !solid.is_root_shape() || !solid.is_using_collision() || solid.get_collision_layer() & mask == 0 {
        return Vec::new();
    }
    // Godot builds it at the end of the frame, and has no other way to ask for that sooner.
    if solid.bake_collision_shape().is_none_or(|shape| shape.get_faces().is_empty())
        && solid.has_method("_update_shape")
    {
        solid.call("_update_shape", &[]);
    }
    solid
        .bake_collision_shape()
        .map(|shape| (shape.upcast(), solid.get_global_transform()))
        .into_iter()
        .collect()
}

fn of_grid(grid: &Gd<GridMap>, mask: u32) -> Vec<Placed> {
    let Some(library) = grid.get_mesh_library().filter(|_| grid.get_collision_layer() & mask != 0) else {
        return Vec::new();
    };
    let (items, mut placed) = (library.get_item_list(), Vec::new());
    for cell in grid.get_used_cells().iter_shared().filter(|&cell| items.contains(grid.get_cell_item(cell))) {
        let basis = grid.get_cell_item_basis(cell).scaled(Vector3::splat(grid.get_cell_scale()));
        let transform = grid.get_global_transform() * Transform3D::new(basis, grid.map_to_local(cell));
        // Each shape is followed by its transform.
        let list: Vec<Variant> = library.get_item_shapes(grid.get_cell_item(cell)).iter_shared().collect();
        placed.extend(list.chunks_exact(2).filter_map(|pair| {
            Some((pair[0].try_to().ok()?, transform * pair[1].try_to::<Transform3D>().ok()?))
        }));
    }
    placed
}
