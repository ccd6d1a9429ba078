//! Ladders and teleporters.

use denizen_core::internal::{AuthoredLink, LinkData};
use glam::{Vec2, Vec3};

use super::floors::{Floors, Gap};
use super::{Dialect, padded};
use crate::entity::{Entity, EntityLookup};

/// The same bit shuts monsters out in Quake and lets them through in GoldSrc.
const TELEPORT_FILTER: u32 = 1;

/// How far from a ladder its ends lie: half a body, and a little.
const STAND_OFF: f32 = 24.0;

/// Distances from a ladder at which a wall is looked for, past the rungs that are drawn there.
const WALL_PROBES: [f32; 2] = [7.0, 15.0];

/// How far above or below its brush a link's floor may be.
const REACH: f32 = 96.0;

/// Floors that are nearer in height than this count as one.
const STOREY: f32 = 48.0;

/// Source's flags for a trigger that NPCs set off, and one that anything does.
const SOURCE_TAKES_NPCS: u32 = 2 | 64;
/// Those that keep it to allies, and to NPCs in vehicles.
const SOURCE_SOME_NPCS: u32 = 16 | 2048;

/// Half the width of a body on a ladder.
const CLIMBER: Vec3 = Vec3::new(16.0, 16.0, 0.0);

pub fn link(
    entity: &Entity,
    dialect: Dialect,
    lookup: &EntityLookup,
    climb_nodes: &[&Entity],
    floors: &Floors,
) -> Option<LinkData> {
    match entity.class.as_str() {
        "info_node_climb" => climb(entity, climb_nodes, floors),
        _ if entity.size == Vec3::ZERO => None,
        "trigger_teleport" => teleporter(entity, dialect, lookup, floors),
        _ => ladder(entity, entity.position, entity.size, floors),
    }
}

/// Source's ladder is no brush, but the two ends of the line that a climber's feet follow.
pub fn enclose_rungs(entity: &mut Entity) {
    if entity.class == "func_useableladder" {
        match ["point0", "point1"].map(|key| entity.numbers(key).map(|written| padded(&written))) {
            [Some(first), Some(second)] => {
                entity.enclose([first, second].into_iter().flat_map(|end| [end - CLIMBER, end + CLIMBER]));
            }
            _ => entity.warn("does nothing: it needs `point0` and `point1`"),
        }
    }
}

/// A climb node leads to the next one straight above it.
fn climb(node: &Entity, all: &[&Entity], floors: &Floors) -> Option<LinkData> {
    let offsets = all.iter().map(|other| other.position - node.position);
    let above = offsets.filter(|offset| offset.z > CLIMBER.x && offset.truncate().length() <= CLIMBER.x);
    let rise = above.min_by(|a, b| a.z.total_cmp(&b.z))?;
    ladder(node, node.position + rise * 0.5, rise.abs() + CLIMBER * 2.0, floors)
}

fn teleporter(entity: &Entity, dialect: Dialect, lookup: &EntityLookup, floors: &Floors) -> Option<LinkData> {
    let (takes_monsters, waits) = match dialect {
        Dialect::Quake => (!entity.flag(TELEPORT_FILTER), !entity.name.is_empty()),
        Dialect::GoldSrc => (entity.flag(TELEPORT_FILTER), entity.keys.get("master").is_some()),
        Dialect::Source => (
            // Whom a filter lets through is not known until it is asked.
            entity.flag(SOURCE_TAKES_NPCS)
                && !entity.flag(SOURCE_SOME_NPCS)
                && entity.keys.get("filtername").is_none(),
            entity.switch("startdisabled") == Some(true),
        ),
    };
    if !takes_monsters {
        return None;
    }
    let destination = lookup.target_of(entity)?;
    // Quake puts the traveller's origin, which is 24 above the feet, at the target; or 27 above this class.
    let feet_above_target = match dialect {
        Dialect::Quake if destination.class == "info_teleport_destination" => 3.0,
        Dialect::Quake => -24.0,
        Dialect::GoldSrc | Dialect::Source => 0.0,
    };

    // Triggers are often sunk into the floor, or hover over it.
    let (middle, (bottom, top)) = (entity.position.truncate(), heights(entity.position, entity.size));
    let gaps = floors.gaps_at(middle);
    let inside =
        gaps.iter().find(|gap| gap.ceiling > bottom + 1.0 && (bottom - REACH..top).contains(&gap.floor));
    let from = middle.extend(inside.map_or(bottom, |gap| gap.floor));
    // The traveller ends as far from the destination as it was from the landmark.
    let landmark = (dialect == Dialect::Source).then(|| lookup.named_by(entity, "landmark")).flatten();
    let offset = landmark.map_or(Vec3::Z * feet_above_target, |landmark| from - landmark.position);
    Some(LinkData {
        kind: AuthoredLink::Teleport,
        from: entity.to_world(from),
        to: entity.to_world(destination.origin.unwrap_or(destination.position) + offset),
        two_way: false,
        enabled: !waits,
        landings: Vec::new(),
    })
}

/// A ladder's brush does not say which way it faces, so its ends are found from the floors round it.
fn ladder(entity: &Entity, centre: Vec3, size: Vec3, floors: &Floors) -> Option<LinkData> {
    let (bottom, top) = heights(centre, size);
    let halfway = centre.z;
    let (thin, wide) = if size.x <= size.y { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
    let sides = [thin, -thin, wide, -wide];
    let beside = |side: Vec2, distance: f32| centre.truncate() + side * (size.truncate() * 0.5 + distance);
    let gaps_on = |side: Vec2| {
        let at = beside(side, STAND_OFF);
        floors.gaps_at(at).into_iter().map(move |gap| (at, gap))
    };
    // There may be a floor behind the wall that the ladder hangs on.
    let is_open = |side: &Vec2| {
        let spans_middle = |gap: &Gap| (gap.floor..gap.ceiling).contains(&halfway);
        WALL_PROBES.iter().all(|&distance| floors.gaps_at(beside(*side, distance)).iter().any(spans_middle))
    };

    // Rounded, so that the broad sides, which come first, win between floors that are about level.
    let miss = |gap: &Gap, height: f32| ((gap.floor - height).abs() / 16.0).round() as i32;
    let lacks = |end: &str| {
        entity.warn(&format!("has no fixed floor beside its {end}, so NPCs do not climb it"));
        None
    };
    let (foot_at, foot) = sides
        .into_iter()
        .filter(is_open)
        .flat_map(gaps_on)
        .filter(|(_, gap)| (bottom - REACH..halfway).contains(&gap.floor) && gap.ceiling > halfway)
        .min_by_key(|(_, gap)| miss(gap, bottom))
        .or_else(|| lacks("foot"))?;
    // A floor above the climber's ceiling is the outside of the shaft.
    let (landing_at, landing) = sides
        .into_iter()
        .flat_map(gaps_on)
        .filter(|(_, gap)| (halfway..foot.ceiling.min(top + REACH)).contains(&gap.floor))
        .min_by_key(|(_, gap)| miss(gap, top))
        .or_else(|| lacks("top"))?;
    let round_climber =
        [2.0, 3.0].into_iter().flat_map(|far| sides.map(|side| foot_at + side * STAND_OFF * far));
    let near: Vec<Vec2> =
        sides.map(|side| beside(side, STAND_OFF)).into_iter().chain(round_climber).collect();
    let landings = landings(foot_at, &near, [foot.floor, landing.floor], floors);
    Some(LinkData {
        kind: AuthoredLink::Ladder,
        from: entity.to_world(foot_at.extend(foot.floor)),
        to: entity.to_world(landing_at.extend(landing.floor)),
        two_way: true,
        enabled: true,
        landings: landings.into_iter().map(|landing| entity.to_world(landing)).collect(),
    })
}

/// The floors between two heights that a climber at a place can step onto, the lowest first.
fn landings(climber: Vec2, near: &[Vec2], [low, high]: [f32; 2], floors: &Floors) -> Vec<Vec3> {
    let mut found: Vec<Vec3> = Vec::new();
    for &at in near {
        for Gap { floor, .. } in floors.gaps_at(at) {
            let has_room = |step: u8| {
                let gaps = floors.gaps_at(climber.lerp(at, f32::from(step) / 8.0));
                gaps.iter().any(|gap| gap.floor <= floor + 1.0 && gap.ceiling >= floor + STOREY)
            };
            let is_new = found.iter().all(|known| (known.z - floor).abs() >= STOREY);
            if (low + STOREY..=high - STOREY).contains(&floor) && is_new && (0..=8).all(has_room) {
                found.push(at.extend(floor));
            }
        }
    }
    found.sort_by(|a, b| a.z.total_cmp(&b.z));
    found
}

fn heights(centre: Vec3, size: Vec3) -> (f32, f32) {
    (centre.z - size.z * 0.5, centre.z + size.z * 0.5)
}
