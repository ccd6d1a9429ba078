//! Ladders and teleporters.

use denizen_core::internal::{AuthoredLink, LinkData};
use glam::{Vec2, Vec3};

use super::Dialect;
use super::floors::{Floors, Gap};
use crate::entity::{Entity, Roster};

/// The same bit shuts monsters out in Quake and lets them through in GoldSrc.
const TELEPORT_FILTER: u32 = 1;

/// How far from a ladder its ends lie: half a body, and a little.
const STAND_OFF: f32 = 24.0;

/// Distances from a ladder at which a wall is looked for, past the rungs that are drawn there.
const WALL_PROBES: [f32; 2] = [7.0, 15.0];

/// How far above or below its brush a link's floor may be.
const REACH: f32 = 96.0;

pub fn link(entity: &Entity, dialect: Dialect, roster: &Roster, floors: &Floors) -> Option<LinkData> {
    if entity.class == "func_ladder" {
        ladder(entity, floors)
    } else {
        teleporter(entity, dialect, roster, floors)
    }
}

fn teleporter(entity: &Entity, dialect: Dialect, roster: &Roster, floors: &Floors) -> Option<LinkData> {
    let (takes_monsters, waits) = match dialect {
        Dialect::Quake => (!entity.flag(TELEPORT_FILTER), !entity.name.is_empty()),
        Dialect::GoldSrc => (entity.flag(TELEPORT_FILTER), entity.keys.get("master").is_some()),
    };
    if !takes_monsters {
        return None;
    }
    let destination = roster.target_of(entity)?;
    // Quake puts the traveller's origin, which is 24 above the feet, at the target; or 27 above this class.
    let feet_above_target = match dialect {
        Dialect::Quake if destination.class == "info_teleport_destination" => 3.0,
        Dialect::Quake => -24.0,
        Dialect::GoldSrc => 0.0,
    };

    // Triggers are often sunk into the floor, or hover over it.
    let (middle, (bottom, top)) = (entity.position.truncate(), heights(entity));
    let gaps = floors.gaps_at(middle);
    let inside =
        gaps.iter().find(|gap| gap.ceiling > bottom + 1.0 && (bottom - REACH..top).contains(&gap.floor));
    Some(LinkData {
        kind: AuthoredLink::Teleport,
        from: entity.to_world(middle.extend(inside.map_or(bottom, |gap| gap.floor))),
        to: entity.to_world(destination.origin.unwrap_or(destination.position) + Vec3::Z * feet_above_target),
        two_way: false,
        enabled: !waits,
    })
}

/// A ladder's brush does not say which way it faces, so its ends are found from the floors round it.
fn ladder(entity: &Entity, floors: &Floors) -> Option<LinkData> {
    let (bottom, top) = heights(entity);
    let halfway = entity.position.z;
    let (thin, wide) = if entity.size.x <= entity.size.y { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
    let sides = [thin, -thin, wide, -wide];
    let beside = |side: Vec2, distance: f32| {
        entity.position.truncate() + side * (entity.size.truncate() * 0.5 + distance)
    };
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
    Some(LinkData {
        kind: AuthoredLink::Ladder,
        from: entity.to_world(foot_at.extend(foot.floor)),
        to: entity.to_world(landing_at.extend(landing.floor)),
        two_way: true,
        enabled: true,
    })
}

fn heights(entity: &Entity) -> (f32, f32) {
    (entity.position.z - entity.size.z * 0.5, entity.position.z + entity.size.z * 0.5)
}
