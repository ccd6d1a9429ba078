//! Spots that nobody could use as their authors meant.

use std::collections::BTreeSet;

use denizen_core::internal::{SpotInternals, likeliest};
use denizen_core::{Problem, Severity, World};
use glam::{Vec3, Vec3Swizzles};

use super::graph::EntityGraph;

const MOST_LISTED: usize = 100;
/// The metres that a usual body steps from the navmesh onto a spot.
const LAST_STEP: f32 = 1.6;

pub fn check(graph: &EntityGraph<'_>, world: &World, problems: &mut Vec<Problem>) {
    let blueprint = graph.blueprint;
    let placed = world.everyone().filter_map(|someone| someone.name());
    let names: BTreeSet<&str> = placed.chain(world.spawn_points().filter_map(|point| point.name())).collect();
    let kinds = blueprint.kinds().filter_map(|kind| blueprint.facts_of(kind));
    let clips: BTreeSet<&str> = kinds.flat_map(|kind| kind.clips()).collect();
    let doubts = blueprint.own_spots().flat_map(|spot| {
        let is_astray = spot.places().into_iter().any(|place| can_be_reached(world, place) != Some(true));
        let astray = is_astray.then(|| "has a slot that is in a wall or far from the navmesh".to_owned());
        let owner = spot.owner_name().and_then(|owner| slip("an owner", owner, &names));
        let clips = spot.clips().into_iter().filter_map(|clip| slip("a clip", clip, &clips));
        let middle = spot.places().iter().sum::<Vec3>() / spot.places().len() as f32;
        let [x, y, z] =
            world.level().frame().to_editor(middle.into()).map(|part| (part * 100.0).round() / 100.0 + 0.0);
        astray
            .into_iter()
            .chain(owner)
            .chain(clips)
            .map(move |doubt| format!("{} at {x},{y},{z} {doubt}", spot.label()))
    });
    problems.extend(doubts.take(MOST_LISTED).map(|doubt| Problem::new(Severity::Warning, doubt, "", None)));
}

/// A host may add an NPC of any name, and play any clip, so only a near miss is doubted.
fn slip(sort: &str, word: &str, known: &BTreeSet<&str>) -> Option<String> {
    if known.contains(word) {
        return None;
    }
    let meant = likeliest(word, known.iter().copied())?;
    Some(format!("has {sort} `{word}`; did you mean `{meant}`?"))
}

fn can_be_reached(world: &World, place: Vec3) -> Option<bool> {
    let below = world.trace((place + Vec3::Y * 0.45).into(), (place - Vec3::Y * 50.0).into()).ok()?;
    let floor = below.map_or(place, Vec3::from);
    let near = Vec3::from(world.navigator().nearest_point(floor.into()).ok()??);
    let [from, to] = [near, floor].map(|feet| (feet + Vec3::Y * 1.2).into());
    Some((near - floor).xz().length() <= LAST_STEP && world.has_clear_line(from, to).ok()?)
}
