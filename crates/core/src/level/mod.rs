//! A level: geometry, entities and navmeshes. It never changes, and any number of worlds share it.

mod builder;
mod check;
mod data;
mod entities;
mod fittings;
mod frame;
mod hull;
mod meshes;
mod sizes;
mod spot;
mod terrain;
mod wiring;

use std::sync::{Arc, Mutex, OnceLock};

use denizen_nav::math::Bounds;
use denizen_nav::mesh::{AreaId, GROUND, LinkKind, WATER};
use denizen_nav::space::{Fitting, Site, Solid};
use denizen_nav::{Material, Shape};

use crate::error::{Error, ErrorKind, Result};
use check::check;
use meshes::Baked;

pub use builder::LevelBuilder;
pub(crate) use check::{check_entity, check_shape};
pub use data::{
    Archetype, AuthoredLink, Connection, Delivered, EntityData, Hull, LevelData, LinkData, MONSTER_CLIP,
    Role, StandIn, StandInAttack,
};
pub(crate) use entities::Wiring;
pub(crate) use entities::connection::Lead;
pub(crate) use entities::copies::{MOST_COPIES, PerEntity, copy_of, original, slot_of};
pub(crate) use entities::cue::{SCRIPT_EVENTS, SceneCue};
pub use entities::devices::{
    CornerData, Device, DoorLogic, DoorManners, Effect, Feeling, FilterTest, GlobalData, GlobalState, Logic,
    MakerData, NpcSetup, RelationshipData, Supply, TriggerData, UseRule,
};
pub use entities::directory::{Directory, name_matches};
pub(crate) use entities::directory::{folded, stem};
pub use entities::goals::{Aim, AssaultCue, Beat, Choreography, GoalData, LeadData, StationData};
pub(crate) use entities::ports::{CASES, TRIGGERS, spelt};
pub use entities::ports::{COMMON_INPUTS, COMMON_OUTPUTS, SCENE_OUTPUTS};
pub use entities::scenes::{
    BusyData, DirectiveData, Fallback, MoveMode, SceneData, SceneRules, SentenceData, Sleep, Start,
};
pub(crate) use entities::volume::{Motion, Volume};
pub use fittings::{Door, Platform, Shortcut};
pub use frame::{Frame, METRES, QUAKE, UpAxis, frame_of};
pub(crate) use hull::hull_of;
pub use meshes::{Bake, Bakery};
pub(crate) use spot::PASTIME;
pub use spot::Spot;
pub use terrain::{MOST_SAMPLES, Terrain, check_terrain};
pub use wiring::{Trigger, Wire};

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
    volumes: Vec<(AreaId, Shape)>,
    baked: Mutex<Vec<Baked>>,
    /// Of all that a bake is made from.
    fingerprint: OnceLock<u128>,
}

impl Level {
    /// Starts a level made in code.
    pub fn builder() -> LevelBuilder {
        LevelBuilder::default()
    }

    /// Checks an importer's or a file's data.
    pub(crate) fn from_data(mut data: LevelData) -> Result<Self> {
        for entity in &mut data.entities {
            entity.equip();
        }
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
            if let Role::Area(name) = &entity.role
                && !areas.contains(name)
            {
                areas.push(name.clone());
            }
        }
        if areas.len() > usize::from(AreaId::MAX) {
            return Err(in_file(Error::new(ErrorKind::Limit, "more than 253 areas")));
        }
        debug_assert_eq!((GROUND, WATER), (0, 1));
        // With a navmesh and nothing else, that is also what bodies land on.
        let floor = data.navmesh.as_ref().filter(|_| data.shapes.is_empty() && data.terrain.is_none());
        let mut volumes = Vec::new();
        for entity in &data.entities {
            if let Role::Area(name) = &entity.role
                && let Some(area) = areas.iter().position(|known| known == name)
            {
                volumes.extend(entity.shapes.iter().map(|shape| (area as AreaId, shape.clone())));
            }
        }
        let site = Arc::new(Site::new(
            floor.map_or(&data.shapes[..], std::slice::from_ref),
            data.terrain.clone(),
            &volumes,
            fittings,
        ));
        Ok(Self(Arc::new(Shared {
            data,
            site,
            fitted,
            areas,
            volumes,
            baked: Mutex::default(),
            fingerprint: OnceLock::new(),
        })))
    }

    pub(crate) fn data(&self) -> &LevelData {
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
        let ground = self.0.data.terrain.iter().flat_map(|map| map.triangles_under(map.bounds()));
        solid.flat_map(|shape| shape.corners()).chain(ground).map(|corners| corners.map(Into::into))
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
                landings: link.landings.iter().map(|&landing| landing.into()).collect(),
            })
        }
        _ => None,
    }
}
