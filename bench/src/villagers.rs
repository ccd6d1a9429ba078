//! The hamlet's villagers, all awake, on the battle's town.

use denizen::{EventKind, Project, Relationship, Spawn, SpawnEntry, Spot, World};
use denizen_nav::Shape;
use glam::Vec3;

use crate::Result;
use crate::scenes;

/// In metres. Those in one square are a group, with a green of their own.
const PARISH: f32 = 25.0;
/// Noon falls some seconds before the timed ticks, so they are the busiest: everyone walks, pairs off and talks.
const HOUR: f32 = 11.6;
const DAY_LENGTH: f32 = 720.0;

/// Each starts at a place, and has work at one.
pub fn project(shapes: &[Shape], places: &[Vec3]) -> Result<Project> {
    let script = scenes::examples().join("hamlet/npcs/villager.luau");
    let mut builder = Project::builder(scenes::level_of(shapes)?)
        .faction("villagers")
        .relationship("villagers", "villagers", Relationship::Ally)
        .clock(HOUR, DAY_LENGTH)?
        .script(script)?
        .customise("villager", |kind| kind.var("green", [0.0; 3]))?;
    let mut greens = std::collections::BTreeMap::new();
    for place in places {
        let parish = [place.x, place.z].map(|metres| (metres / PARISH).floor() as i32);
        let green = *greens.entry(parish).or_insert(place.to_array());
        let spawn =
            Spawn::of("villager").at((*place).into()).group(&format!("{parish:?}")).var("green", green);
        let work = Spot::new("field").at((*place).into()).action("work").lasting(5.0, 15.0);
        builder = builder.spot(work).spawns([SpawnEntry::new(spawn)]);
    }
    Ok(builder.build()?)
}

pub fn lines_spoken(world: &World) -> usize {
    world.events().iter().filter(|event| matches!(event.kind, EventKind::Speech { .. })).count()
}
