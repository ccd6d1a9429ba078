//! Refuses a level's numbers that are not finite, out of range or point at nothing.

use denizen_nav::space::DoorMotion;
use denizen_nav::{Material, Shape};

use super::data::{EntityData, LevelData, Role};
use super::entities::devices::{Device, Effect, TriggerData};
use super::terrain::check_terrain;
use crate::error::Result;
use crate::value::{finite, invalid, position, within};

pub(super) fn check(data: &LevelData) -> Result<()> {
    within("the usual body's radius in metres", data.usual_body.radius, 0.0, 20.0)?;
    within("the usual body's height in metres", data.usual_body.height, 0.0, 50.0)?;
    within("metres per unit", data.frame.metres_per_unit(), 1e-5, 1e3)?;
    if let Some(terrain) = &data.terrain {
        check_terrain(terrain)?;
    }
    data.shapes.iter().chain(&data.navmesh).try_for_each(check_shape)?;
    for entity in &data.entities {
        check_entity(entity).map_err(|error| match entity.line {
            Some(line) => error.at_line(line),
            None => error,
        })?;
    }
    Ok(())
}

pub(crate) fn check_shape(shape: &Shape) -> Result<()> {
    shape.vertices.iter().try_for_each(|&vertex| position("a vertex", vertex).map(drop))?;
    match shape.triangles.iter().flatten().find(|&&index| index as usize >= shape.vertices.len()) {
        Some(index) => Err(invalid(format!(
            "a triangle names vertex {index}, but there are only {}",
            shape.vertices.len()
        ))),
        None if !shape.convex && matches!(shape.material, Material::Water | Material::Hazard) => {
            Err(invalid("a liquid must be convex"))
        }
        None => Ok(()),
    }
}

pub(crate) fn check_entity(entity: &EntityData) -> Result<()> {
    position("an entity's position", entity.position)?;
    finite("an entity's yaw", entity.yaw)?;
    entity.shapes.iter().try_for_each(check_shape)?;
    for connection in &entity.connections {
        within("a connection's delay", connection.delay, 0.0, f32::MAX)?;
    }
    if let Device::Trigger(TriggerData { effect: Effect::Fire { wait: Some(wait) }, .. }) =
        entity.logic.device
    {
        within("a trigger's wait", wait, 0.0, f32::MAX)?;
    }
    match &entity.logic.device {
        Device::Scene(scene) => scene.check()?,
        Device::Spot(spot) => spot.check()?,
        _ => {}
    }
    match &entity.role {
        Role::Door(door) => {
            within("a door's time", door.seconds, 0.0, f32::MAX)?;
            within(
                "the time for which a door stays open",
                door.stays_open.unwrap_or(0.0),
                0.0,
                f32::INFINITY,
            )?;
            match door.motion {
                DoorMotion::Slide { by } => position("a door's travel", by).map(drop),
                DoorMotion::Swing { pivot, degrees } => {
                    position("a door's hinge", pivot).and(finite("a door's swing", degrees)).map(drop)
                }
            }
        }
        Role::Platform(platform) => {
            within("a platform's speed", platform.speed, 0.0, f32::MAX)?;
            within("a platform's wait", platform.wait, 0.0, f32::INFINITY)?;
            if platform.turning.is_some_and(|turning| !turning.is_sound()) {
                return Err(invalid("a train turns about no place"));
            }
            for corner in &platform.corners {
                within("a train's wait", corner.wait, 0.0, f32::INFINITY)?;
                within("a train's speed", corner.speed.unwrap_or(0.0), 0.0, f32::MAX)?;
            }
            within(
                "the stop that a train goes back to",
                platform.loops_to.into(),
                0.0,
                platform.stops.len().max(1) as f32 - 1.0,
            )?;
            within("the number of a platform's stops", platform.stops.len() as f32, 1.0, 60_000.0)?;
            platform.stops.iter().try_for_each(|&stop| position("a platform's stop", stop).map(drop))
        }
        Role::Link(link) => {
            for &landing in &link.landings {
                position("a ladder's landing", landing)?;
            }
            position("a link's start", link.from).and(position("a link's end", link.to)).map(drop)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Shortcut;

    #[test]
    fn a_ladders_landing_must_be_finite() {
        for (height, is_taken) in [(2.0, true), (f32::NAN, false)] {
            let mut link = Shortcut::ladder([0.0; 3], [0.0, 4.0, 0.0]).0;
            link.landings.push([0.0, height, 0.0]);
            let ladder = EntityData::new("denizen_link", "", [0.0; 3], Role::Link(link));
            assert_eq!(check_entity(&ladder).is_ok(), is_taken);
        }
    }
}
