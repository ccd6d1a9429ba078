//! Whether a level's navmeshes reach the places where its author meant NPCs to stand.

use denizen_core::internal::{EntityData, LevelInternals, Role};
use denizen_core::{Navigator, World};

use crate::Project;

/// In widths of the level's usual body, which is 32 of Quake's units.
const SIDEWAYS: f32 = 24.0 / 32.0;
const STEP: f32 = 18.0 / 32.0;

/// In metres.
const LONGEST_FALL: f32 = 200.0;

/// An `info_node`, or an NPC that walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GroundPoint {
    /// Its index among the level's entities.
    pub entity: usize,
    /// There is mesh close beside the floor beneath it, at most a step up or down.
    pub on_mesh: bool,
}

/// A node is tried on the mesh of the level's usual body, and an NPC on that of its own kind.
pub(crate) fn ground_points(project: &Project, world: &World) -> Vec<GroundPoint> {
    let entities = project.level().data().entities.iter().enumerate();
    let points = entities.filter(|(_, entity)| is_ground_point(project, entity));
    points
        .map(|(index, entity)| {
            let navigator = world.navigator_for(&entity.class).unwrap_or_else(|_| world.navigator());
            GroundPoint { entity: index, on_mesh: is_over_mesh(world, &navigator, entity.position) }
        })
        .collect()
}

pub(crate) fn is_over_mesh(world: &World, navigator: &Navigator, point: [f32; 3]) -> bool {
    let width = world.level().data().usual_body.radius * 2.0;
    floor_beneath(world, point, width * STEP).is_some_and(|floor| has_mesh(navigator, floor, width))
}

fn is_ground_point(project: &Project, entity: &EntityData) -> bool {
    match &entity.role {
        Role::Npc(_) => project.blueprint.facts_of(&entity.class).is_some_and(|kind| kind.walks()),
        _ => entity.class == "info_node",
    }
}

/// Mappers often sink a point a little into its floor, so the search starts a step above it.
fn floor_beneath(world: &World, [x, y, z]: [f32; 3], step: f32) -> Option<[f32; 3]> {
    world.trace([x, y + step, z], [x, y - LONGEST_FALL, z]).ok().flatten()
}

fn has_mesh(navigator: &Navigator, floor: [f32; 3], width: f32) -> bool {
    navigator.nearest_point(floor).ok().flatten().is_some_and(|nearest| {
        let [x, y, z] = [0, 1, 2].map(|axis| nearest[axis] - floor[axis]);
        (x * x + z * z).sqrt() <= width * SIDEWAYS && y.abs() <= width * STEP
    })
}

#[cfg(test)]
mod tests {
    use denizen_core::{Level, Seed};

    use super::*;

    #[test]
    fn a_point_needs_mesh_close_to_the_floor_beneath_it() {
        let level = Level::builder().block([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
        let with_post = level.block([4.9, 0.0, -0.1], [5.1, 2.0, 0.1]);
        let high_sunk_perched_and_adrift =
            [[0.0, 3.0, 0.0], [-5.0, -0.1, 0.0], [5.0, 2.0, 0.0], [20.0, 0.0, 0.0]];
        let level = high_sunk_perched_and_adrift
            .into_iter()
            .fold(with_post, |level, at| level.npc("monster", "", at, 0.0));
        let project = Project::builder(level.build().unwrap()).build().unwrap();
        let points = ground_points(&project, &project.world(Seed(0)).unwrap());
        assert_eq!(points.iter().map(|point| point.on_mesh).collect::<Vec<_>>(), [true, true, false, false]);
    }
}
