//! Finds the colliders in a scene that never move.

use denizen::LevelBuilder;
use godot::classes::{AnimatableBody3D, CsgShape3D, GridMap, Shape3D, StaticBody3D};
use godot::prelude::*;

use super::shapes;
use crate::failure::Result;
use crate::nodes::{actor::DenizenActor, npc::DenizenNpc};

type Placed = (Gd<Shape3D>, Transform3D);

/// Adds those of `node` and all below it, in the tree's order, that are on one of the layers of `mask`.
pub fn gather(mut level: LevelBuilder, node: &Gd<Node>, mask: u32) -> Result<LevelBuilder> {
    let placed = match_class! { node.clone(),
        // A character's colliders move with it.
        _ @ DenizenNpc => return Ok(level),
        _ @ DenizenActor => return Ok(level),
        _ @ AnimatableBody3D => Vec::new(),
        body @ StaticBody3D => of_body(&body, mask),
        solid @ CsgShape3D => of_csg(solid, mask),
        grid @ GridMap => of_grid(&grid, mask),
        _ => Vec::new(),
    };
    for (shape, transform) in placed {
        level = shapes::add(level, shape, transform, node).map_err(|failure| failure.of(node))?;
    }
    node.get_children().iter_shared().try_fold(level, |level, child| gather(level, &child, mask))
}

/// By its shape owners, which also cover a `CollisionPolygon3D` and shapes that were added in code.
fn of_body(body: &Gd<StaticBody3D>, mask: u32) -> Vec<Placed> {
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
    if solid.get_meshes().is_empty() && solid.has_method("_update_shape") {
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
