//! The `denizen_*` classes, which mean the same in every format.

use denizen_core::internal::{
    AuthoredLink, DoorData, DoorMotion, LinkData, PlatformData, Role, Service, did_you_mean,
};
use glam::Vec3;

use super::{Entity, EntityLookup, classes, slips};
use crate::report::excerpt;
use crate::table::{POOL_CLASS, SPAWN_CLASS, is_placed, misspelt_keys};

const CLASSES: [&str; 8] = [
    "denizen_link",
    "denizen_area",
    "denizen_door",
    "denizen_platform",
    "denizen_scene",
    "denizen_spot",
    SPAWN_CLASS,
    POOL_CLASS,
];

/// `None` for another class, or for one of ours that lacks something, which is reported.
pub fn role(entity: &Entity, lookup: &EntityLookup) -> Option<Role> {
    match entity.class.as_str() {
        class if classes::is_own_volume(class) && entity.shapes.is_empty() => {
            lacks(entity, "a brush or a mesh")
        }
        "denizen_link" => link(entity, lookup),
        "denizen_area" => area(entity),
        "denizen_door" => Some(door(entity)),
        "denizen_platform" => platform(entity),
        // These are read later, from their keys.
        "denizen_scene" | "denizen_spot" => Some(Role::Marker),
        POOL_CLASS => None,
        class if is_placed(class) => {
            for doubt in misspelt_keys(class, &entity.keys.0) {
                entity.warn(&format!("has {doubt}"));
            }
            Some(Role::Marker)
        }
        class if slips::seems_ours(class, &CLASSES) => {
            entity.warn(&format!("does nothing: {}", did_you_mean("class", &excerpt(class), CLASSES)));
            None
        }
        _ => None,
    }
}

fn lacks(entity: &Entity, what: &str) -> Option<Role> {
    entity.warn(&format!("does nothing: it needs {what}"));
    None
}

/// The first choice is the default.
fn choice<T: Copy>(entity: &Entity, key: &str, choices: [(&str, T); 3]) -> T {
    let [(first, default), (second, _), (third, _)] = choices;
    let chosen = entity.text(key).and_then(|word| {
        let known = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        known.or_else(|| entity.ignore(key, &format!("{first}, {second} or {third}")))
    });
    chosen.map_or(default, |&(_, value)| value)
}

fn link(entity: &Entity, lookup: &EntityLookup) -> Option<Role> {
    use AuthoredLink::{Jump, Ladder, Teleport};
    let Some(far_end) = lookup.target_of(entity) else {
        return lacks(entity, "a `target` that names the entity at its far end");
    };
    let kind = choice(entity, "kind", [("jump", Jump), ("ladder", Ladder), ("teleport", Teleport)]);
    Some(Role::Link(LinkData {
        kind,
        from: entity.to_world(entity.position),
        to: entity.to_world(far_end.position),
        two_way: entity.switch("two_way").unwrap_or(kind == Ladder),
        enabled: entity.switch("enabled").unwrap_or(true),
        landings: Vec::new(),
    }))
}

fn area(entity: &Entity) -> Option<Role> {
    let name = entity.text("area");
    name.map(|name| Role::Area(name.to_owned())).or_else(|| lacks(entity, "a name in `area`"))
}

fn door(entity: &Entity) -> Role {
    let motion = match entity.number("swing").filter(|&degrees| degrees != 0.0) {
        Some(degrees) => {
            DoorMotion::Swing { pivot: entity.to_world(entity.origin.unwrap_or(entity.position)), degrees }
        }
        None => {
            let [_, height, _] = entity.to_world(entity.size);
            DoorMotion::Slide { by: offsets(entity).first().copied().unwrap_or([0.0, height, 0.0]) }
        }
    };
    Role::Door(DoorData {
        motion,
        seconds: entity.positive("seconds").unwrap_or(1.0),
        stays_open: Some(entity.number("wait").unwrap_or(3.0)).filter(|&wait| wait >= 0.0),
        locked: entity.switch("locked").unwrap_or(false),
        starts_open: entity.switch("starts_open").unwrap_or(false),
        openers: Default::default(),
    })
}

fn platform(entity: &Entity) -> Option<Role> {
    use Service::{Circuit, OnCall, Parked};
    let further_stops = offsets(entity);
    if further_stops.is_empty() {
        return lacks(entity, "`rise` or `move`");
    }
    Some(Role::Platform(PlatformData::new(
        [[0.0; 3]].into_iter().chain(further_stops).collect(),
        entity.positive("speed").map_or(2.0, |speed| entity.metres(speed)),
        entity.number("wait").unwrap_or(3.0).max(0.0),
        choice(entity, "service", [("call", OnCall), ("circuit", Circuit), ("parked", Parked)]),
    )))
}

/// Where it goes, from where it is drawn: straight up by each `rise`, or by each triple in `move`.
fn offsets(entity: &Entity) -> Vec<[f32; 3]> {
    if let Some(heights) = entity.numbers("rise") {
        return heights.into_iter().map(|height| [0.0, entity.metres(height), 0.0]).collect();
    }
    match entity.numbers("move").unwrap_or_default().as_chunks::<3>() {
        (triples, []) => triples.iter().map(|&triple| entity.to_world(Vec3::from(triple))).collect(),
        _ => entity.ignore("move", "three numbers for each stop").unwrap_or_default(),
    }
}
