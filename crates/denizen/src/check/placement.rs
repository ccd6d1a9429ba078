//! NPCs that are in walls or off the navmesh.

use std::collections::BTreeSet;

use denizen_core::internal::peek::Peek;
use denizen_core::internal::{Bounds, Device, EntityData, LevelInternals, Material, Probe, Role, Supply};
use denizen_core::{MoveMode, Problem, Severity, World};
use glam::Vec3;

use super::graph::EntityGraph;
use super::ground::GroundPoint;

/// Metres by which a point must be inside a brush.
const DEPTH: f32 = 0.01;
/// Metres from a trigger within which a usual body touches it.
const TOUCH: f32 = 0.4;

pub fn check(graph: &EntityGraph<'_>, world: &World, points: &[GroundPoint], problems: &mut Vec<Problem>) {
    let npcs = graph.entities().filter(|(_, entity)| matches!(entity.role, Role::Npc(_)));
    let middles: Vec<(u32, Vec3)> = npcs
        .filter_map(|(index, entity)| {
            let kind = graph.blueprint.facts_of(&entity.class).filter(|kind| kind.moves())?;
            Some((index, Vec3::from(entity.position) + Vec3::Y * kind.height() * 0.5))
        })
        .collect();
    let (buried, fetched) = (buried(world, middles.clone()), put_elsewhere(graph));
    let conveyors = conveyors(graph);
    for (index, middle) in middles {
        let point = points.binary_search_by_key(&(index as usize), |point| point.entity).ok();
        let (severity, cause) = if buried.contains(&index) {
            (Severity::Error, "it is inside a wall")
        } else if point.is_some_and(|point| !points[point].on_mesh) {
            (Severity::Warning, "it is off the navmesh: there is no floor beneath it that its body fits on")
        } else {
            continue;
        };
        let waits = conveyors.iter().any(|&volume| is_bound_for(volume, graph.entity(index), middle, world));
        if !waits && !fetched.contains(&index) {
            problems.push(graph.problem(severity, index, cause));
        }
    }
}

/// Those whose middles are inside one of the level's brushes.
fn buried(world: &World, mut middles: Vec<(u32, Vec3)>) -> BTreeSet<u32> {
    middles.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
    let brushes =
        world.level().data().shapes.iter().filter(|shape| shape.convex && shape.material == Material::Solid);
    let mut buried = BTreeSet::new();
    for brush in brushes {
        let bounds = brush.bounds();
        let after = &middles[middles.partition_point(|(_, middle)| middle.x < bounds.min.x)..];
        for &(npc, middle) in after.iter().take_while(|(_, middle)| middle.x <= bounds.max.x) {
            let is_behind = |[a, b, c]: [Vec3; 3]| {
                (b - a).cross(c - a).try_normalize().is_none_or(|out| out.dot(middle - a) < -DEPTH)
            };
            if bounds.closest(middle) == middle && brush.corners().all(is_behind) {
                buried.insert(npc);
            }
        }
    }
    buried
}

/// Mappers keep an NPC anywhere if a maker copies it, or a teleport or a scene fetches it.
fn put_elsewhere(graph: &EntityGraph<'_>) -> BTreeSet<u32> {
    let mut names = BTreeSet::<&str>::new();
    for (_, entity) in graph.entities() {
        match &entity.logic.device {
            Device::Teleport { target, .. } => _ = names.insert(target),
            Device::Scene(scene) if scene.move_mode == MoveMode::Teleport => _ = names.insert(&scene.actor),
            Device::Maker(maker) => {
                if let Supply::Template(name) = &maker.supply {
                    names.insert(name);
                }
            }
            Device::TemplateMaker { template } => {
                for holder in graph.directory.named(template) {
                    if let Device::Template { holds } = graph.device(holder) {
                        names.extend(holds.iter().map(String::as_str));
                    }
                }
            }
            _ => {}
        }
    }
    names
        .into_iter()
        .flat_map(|name| graph.directory.named(name).chain(graph.directory.of_class(name)))
        .collect()
}

/// The volumes that take a monster out of the closet where it waits.
fn conveyors(graph: &EntityGraph<'_>) -> Vec<Bounds> {
    let conveys = |entity: &&EntityData| matches!(&*entity.class, "trigger_teleport" | "trigger_push");
    let entities = graph.entities().map(|(_, entity)| entity).filter(conveys);
    entities.flat_map(|entity| &entity.shapes).map(|shape| shape.bounds()).collect()
}

/// Whether an NPC is in a volume, or would drop into it if what it stands on moved away.
fn is_bound_for(volume: Bounds, npc: &EntityData, middle: Vec3, world: &World) -> bool {
    let reach = volume.grown(Vec3::new(TOUCH, middle.y - npc.position[1], TOUCH));
    let nearest = reach.closest(middle);
    let is_above = nearest == middle.with_y(nearest.y) && nearest.y < middle.y;
    let fixed = &Peek(world).space().site().collision;
    nearest == middle || (is_above && fixed.is_clear(middle, middle.with_y(volume.max.y), Probe::Body))
}
