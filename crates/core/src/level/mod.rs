//! A level: geometry, entities and navmeshes. It never changes, and any number of worlds share it.

pub mod builder;
pub mod data;
pub mod frame;
mod hull;
pub mod meshes;
pub mod wiring;

use std::sync::{Arc, Mutex};

use denizen_nav::math::Bounds;
use denizen_nav::mesh::{AreaId, GROUND, LinkKind, WATER};
use denizen_nav::space::{Fitting, Site, Solid};
use denizen_nav::{Material, Shape};

use crate::error::{Error, ErrorKind, Result};
use crate::logic::data::{Device, Effect, TriggerData};
use crate::value::{finite, invalid, position, within};
use builder::LevelBuilder;
use data::{AuthoredLink, DoorMotion, EntityData, LevelData, Role};
use frame::Frame;
use meshes::Baked;

/// A place for NPCs to be. Clones share it, and the navmeshes baked for it.
#[derive(Clone)]
pub struct Level(Arc<Shared>);

struct Shared {
    data: LevelData,
    site: Arc<Site>,
    /// The entity of each of the site's fittings.
    fitted: Vec<usize>,
    /// By id, after the two stock areas.
    areas: Vec<String>,
    baked: Mutex<Vec<Baked>>,
}

impl Level {
    /// Starts a level made in code.
    pub fn builder() -> LevelBuilder {
        LevelBuilder::default()
    }

    /// Checks an importer's or a file's data.
    #[doc(hidden)]
    pub fn from_data(mut data: LevelData) -> Result<Self> {
        data.entities.iter_mut().for_each(EntityData::equip);
        let in_file = |error: Error| if data.file.is_empty() { error } else { error.in_file(&data.file) };
        check(&data).map_err(in_file)?;
        let (fitted, fittings) = data
            .entities
            .iter()
            .enumerate()
            .filter_map(|(index, entity)| Some((index, fitting_of(entity)?)))
            .unzip();
        let mut areas = vec!["ground".to_owned(), "water".to_owned()];
        for entity in &data.entities {
            if let Role::Area(name) = &entity.role {
                areas.extend((!areas.contains(name)).then(|| name.clone()));
            }
        }
        if areas.len() > usize::from(AreaId::MAX) {
            return Err(in_file(Error::new(ErrorKind::Limit, "more than 253 areas")));
        }
        debug_assert_eq!((GROUND, WATER), (0, 1));
        // With a navmesh and nothing else, that is also what bodies land on.
        let floor = data.navmesh.as_ref().filter(|_| data.shapes.is_empty());
        let site = Arc::new(Site::new(floor.map_or(&data.shapes[..], std::slice::from_ref), fittings));
        Ok(Self(Arc::new(Shared { data, site, fitted, areas, baked: Mutex::default() })))
    }

    #[doc(hidden)]
    pub fn data(&self) -> &LevelData {
        &self.0.data
    }

    /// The file that it came from. A baked level gives the name of its source.
    pub fn file(&self) -> Option<&str> {
        Some(self.0.data.file.as_str()).filter(|file| !file.is_empty())
    }

    /// The units and axes of the file that it came from.
    pub fn frame(&self) -> Frame {
        self.0.data.frame
    }

    /// The position of the first entity with this name.
    pub fn position_of(&self, name: &str) -> Option<[f32; 3]> {
        self.0.data.entities.iter().find(|entity| entity.name == name).map(|entity| entity.position)
    }

    /// The least and greatest corners of its solid geometry. `None` if it has none.
    pub fn bounds(&self) -> Option<[[f32; 3]; 2]> {
        Some(self.0.site.collision.bounds())
            .filter(|bounds| !bounds.is_empty())
            .map(|Bounds { min, max }| [min.into(), max.into()])
    }

    /// The fixed geometry that stops both bodies and sight, but for the sky, for a host to draw or to collide with.
    /// Each triangle is wound anticlockwise as seen from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        let solid = self.0.data.shapes.iter().filter(|shape| shape.material == Material::Solid);
        solid.flat_map(|shape| shape.corners()).map(|corners| corners.map(Into::into))
    }

    pub(crate) fn site(&self) -> &Arc<Site> {
        &self.0.site
    }

    /// The entities of the site's fittings, in order of their gates.
    pub(crate) fn fitted(&self) -> impl Iterator<Item = &EntityData> {
        self.0.fitted.iter().map(|&index| &self.0.data.entities[index])
    }

    /// The indices of those entities.
    pub(crate) fn fitted_indices(&self) -> &[usize] {
        &self.0.fitted
    }

    pub(crate) fn area(&self, name: &str) -> Option<AreaId> {
        self.0.areas.iter().position(|known| known == name).map(|index| index as AreaId)
    }

    /// An entity, as its author would look for it.
    pub(crate) fn describe(&self, entity: &EntityData) -> String {
        let [x, y, z] =
            self.frame().to_editor(entity.position).map(|value| (value * 100.0).round() / 100.0 + 0.0);
        let name = if entity.name.is_empty() { String::new() } else { format!(" `{}`", entity.name) };
        format!("{}{name} at {x},{y},{z}", entity.class)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Level").field("file", &self.0.data.file).finish_non_exhaustive()
    }
}

fn fitting_of(entity: &EntityData) -> Option<Fitting> {
    let solid = || Arc::new(Solid::new(entity.shapes.clone()));
    match &entity.role {
        Role::Door(door) => Some(Fitting::Door(solid(), door.clone())),
        Role::Platform(platform) => Some(Fitting::Platform(solid(), platform.clone())),
        Role::Wall { solid: is_solid } => Some(Fitting::Wall(solid(), *is_solid)),
        Role::Link(link) => {
            let kind = match link.kind {
                AuthoredLink::Ladder => LinkKind::Ladder,
                AuthoredLink::Teleport => LinkKind::Teleport,
                AuthoredLink::Jump => LinkKind::Leap,
            };
            Some(Fitting::Link {
                kind,
                from: link.from.into(),
                to: link.to.into(),
                two_way: link.two_way,
                enabled: link.enabled,
            })
        }
        _ => None,
    }
}

fn check(data: &LevelData) -> Result<()> {
    within("the usual body's radius", data.usual_body.radius, 0.0, 20.0)?;
    within("the usual body's height", data.usual_body.height, 0.0, 50.0)?;
    within("metres per unit", data.frame.metres_per_unit(), 1e-5, 1e3)?;
    data.shapes.iter().chain(&data.navmesh).try_for_each(check_shape)?;
    let at_line =
        |entity: &EntityData, error: Error| entity.line.map_or(error.clone(), |line| error.at_line(line));
    data.entities.iter().try_for_each(|entity| check_entity(entity).map_err(|error| at_line(entity, error)))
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
    if let Device::Scene(scene) = &entity.logic.device {
        scene.check()?;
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
            within("the number of a platform's stops", platform.stops.len() as f32, 1.0, 60_000.0)?;
            platform.stops.iter().try_for_each(|&stop| position("a platform's stop", stop).map(drop))
        }
        Role::Link(link) => {
            position("a link's start", link.from).and(position("a link's end", link.to)).map(drop)
        }
        _ => Ok(()),
    }
}
