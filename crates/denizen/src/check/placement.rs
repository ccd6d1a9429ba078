//! NPCs and spawn entries that are in walls or off the navmesh.

use denizen_core::internal::{Device, LevelInternals, Material, Role, Shape, Supply, name_matches};
use denizen_core::{MoveMode, Problem, Severity, World};
use glam::Vec3;

use super::chart::Chart;
use super::ground::{GroundPoint, is_over_mesh};

/// A table may have a great many entries, all wrong for one reason.
const MOST_ENTRIES_LISTED: usize = 100;
/// Metres by which a point must be inside a brush.
const DEPTH: f32 = 0.01;

pub fn check(chart: &Chart<'_>, world: &World, points: &[GroundPoint], problems: &mut Vec<Problem>) {
    for (index, entity) in chart.entities().filter(|(_, entity)| matches!(entity.role, Role::Npc(_))) {
        let Some(kind) = chart.blueprint.facts_of(&entity.class).filter(|kind| kind.moves()) else {
            continue;
        };
        let point = points.binary_search_by_key(&(index as usize), |point| point.entity).ok();
        let (severity, cause) = if is_buried(world, entity.position, kind.height()) {
            (Severity::Error, "it is inside a wall")
        } else if point.is_some_and(|point| !points[point].on_mesh) {
            (Severity::Warning, "it is off the navmesh: there is no floor beneath it that its body fits on")
        } else {
            continue;
        };
        problems.extend((!is_put_elsewhere(chart, index)).then(|| chart.problem(severity, index, cause)));
    }
    check_entries(chart, world, problems);
}

/// Whether the middle of a body is inside one of the level's brushes.
fn is_buried(world: &World, feet: [f32; 3], height: f32) -> bool {
    let middle = Vec3::from(feet) + Vec3::Y * height * 0.5;
    let is_round = |shape: &Shape| {
        let is_behind = |[a, b, c]: [Vec3; 3]| {
            (b - a).cross(c - a).try_normalize().is_none_or(|out| out.dot(middle - a) < -DEPTH)
        };
        shape.corners().all(is_behind) && shape.bounds().closest(middle) == middle
    };
    world
        .level()
        .data()
        .shapes
        .iter()
        .any(|shape| shape.convex && shape.material == Material::Solid && is_round(shape))
}

/// Mappers keep an NPC anywhere if a maker copies it, or a teleport or a scene fetches it.
fn is_put_elsewhere(chart: &Chart<'_>, npc: u32) -> bool {
    let entity = chart.entity(npc);
    let means_it = |name: &str| name_matches(name, &entity.name) || name_matches(name, &entity.class);
    chart.entities().any(|(_, other)| match &other.logic.device {
        Device::Teleport { target } => means_it(target),
        Device::Scene(scene) => scene.move_mode == MoveMode::Teleport && means_it(&scene.actor),
        Device::Maker(maker) => matches!(&maker.supply, Supply::Template(name) if means_it(name)),
        Device::TemplateMaker { template } => {
            let mut holders = chart.directory.suppliers_of_name(&entity.name);
            holders.any(|holder| name_matches(template, &chart.entity(holder).name))
        }
        _ => false,
    })
}

fn check_entries(chart: &Chart<'_>, world: &World, problems: &mut Vec<Problem>) {
    let walks = |kind: &str| chart.blueprint.facts_of(kind).is_some_and(|kind| kind.walks());
    let mut astray =
        world.spawn_points().filter(|point| !point.is_object() && walks(point.kind())).filter(|point| {
            world
                .navigator_for(point.kind())
                .is_ok_and(|navigator| !is_over_mesh(world, &navigator, point.position()))
        });
    for point in astray.by_ref().take(MOST_ENTRIES_LISTED) {
        let [x, y, z] = world
            .level()
            .frame()
            .to_editor(point.position())
            .map(|part| (part * 100.0).round() / 100.0 + 0.0);
        let name = point.name().map(|name| format!(" `{name}`")).unwrap_or_default();
        let message = format!("the spawn entry for {}{name} at {x},{y},{z} is off the navmesh", point.kind());
        let (file, line) = chart.blueprint.source_of(point.id()).unzip();
        problems.push(Problem::new(Severity::Warning, message, file.unwrap_or_default(), line));
    }
    if let more @ 1.. = astray.count() {
        let message = format!("{more} more spawn entries are off the navmesh");
        problems.push(Problem::new(Severity::Warning, message, "", None));
    }
}
