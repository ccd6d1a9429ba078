//! Monsters that roam the town, and the players whom they go for.

use denizen::{Id, Kind, Node, Project, World};
use glam::Vec3;

use crate::Result;
use crate::crowds::WALKER;
use crate::scenes::{self, Scene};

/// The longest walk from home to the next goal, in metres.
const ROAM: f32 = 50.0;

pub fn project(scene: &Scene) -> Result<Project> {
    let roamer = Kind::new("roamer")
        .extends("monster")
        .radius(WALKER.radius)
        .height(WALKER.height)
        .speed(WALKER.speed)
        .acceleration(WALKER.acceleration)
        .state("idle", Node::named("wander").with("radius", ROAM));
    Ok(Project::builder(scenes::level_of(&scene.shapes)?).kind(roamer).threads(1).build()?)
}

/// Each player paces round a small circle.
pub fn tick(world: &mut World, players: &[(Id, Vec3)]) -> Result<()> {
    let angle = world.time() as f32;
    let offset = Vec3::new(libm::cosf(angle), 0.0, -libm::sinf(angle)) * 0.5;
    for &(id, centre) in players {
        world.move_actor(id, (centre + offset).into(), (angle.to_degrees() + 90.0) % 360.0)?;
    }
    world.step();
    Ok(())
}
