//! What the numbers in a world's state stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::Material;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::kinds::KindLegend;
use crate::blueprint::Blueprint;
use crate::brain::Intent;
use crate::combat::CombatIntent;
use crate::faction::FactionId;
use crate::hash::hash_of;
use crate::level::{Device, EntityData, Frame, Role};
use crate::matching::point_in;
use crate::population::PopulationView;
use crate::simulation::Simulation;
use crate::spawn::TableLegend;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Legend {
    /// Only those in use.
    pub kinds: BTreeMap<u16, KindLegend>,
    pub factions: Vec<String>,
    pub entities: Vec<EntityLegend>,
    /// The entity of each of the level's gates.
    pub fitted: Vec<usize>,
    pub meshes: Vec<u64>,
    pub spawns: TableLegend,
    /// The first release's saves lack it.
    #[serde(default)]
    pub water: Option<u64>,
}

pub(crate) fn water_print(blueprint: &Blueprint) -> u64 {
    let level = blueprint.catalog.level.data();
    let shapes = level.shapes.iter().chain(level.entities.iter().flat_map(|entity| &entity.shapes));
    let liquids = shapes.filter(|shape| matches!(shape.material, Material::Water | Material::Hazard));
    hash_of(&liquids.map(|shape| &shape.vertices).collect::<Vec<_>>()) as u64
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntityLegend {
    /// Its class and its name, or with no name its place.
    pub identity: String,
    /// Of the sort of thing that it is, its wiring, and all its keys as they were written.
    pub print: u64,
    /// The same without the order of its keys, its looks and an editor's bookkeeping. One in which this changes
    /// starts afresh. The first release's saves lack these two.
    #[serde(default)]
    pub essence: Option<u64>,
    #[serde(default)]
    pub position: Option<Vec3>,
}

const PLACE_KEYS: [&str; 5] = ["origin", "angle", "angles", "id", "model"];
/// Keys that begin so are an editor's, a compiler's or a renderer's.
const IDLE_KEYS: [&str; 11] = [
    "_",
    "comment",
    "disablereceiveshadows",
    "disableshadows",
    "editor",
    "hammerid",
    "light_origin",
    "mapversion",
    "render",
    "skin",
    "zhlt_",
];

/// A key and its value in one spelling, unless the key has no bearing on what the entity does.
fn essential(key: &str, value: &str) -> Option<(String, String)> {
    let (key, value) = (key.to_lowercase(), value.trim());
    let is_idle = PLACE_KEYS.contains(&key.as_str()) || IDLE_KEYS.iter().any(|idle| key.starts_with(idle));
    let value = value.parse::<f64>().map_or_else(|_| value.to_lowercase(), |number| number.to_string());
    // Editors add and drop these as they please.
    let is_blank = value.is_empty() || (key == "spawnflags" && value == "0");
    (!is_idle && !is_blank).then_some((key, value))
}

impl EntityLegend {
    pub fn of(entity: &EntityData) -> Self {
        let fixture = match &entity.role {
            Role::Door(door) => hash_of(&(door.motion, door.seconds, door.stays_open)),
            Role::Platform(platform) => hash_of(&(&platform.stops, platform.speed, platform.wait)),
            _ => 0,
        };
        Self::read_as(entity, &entity.logic.device, fixture)
    }

    /// Whether this is an entity that nobody has edited, from a release that made less of it.
    pub fn is_earlier_reading_of(&self, entity: &EntityData) -> bool {
        let tram =
            Device::Tram { first: 0, top_speed: 0.0, start_speed: 0.0, anchor: [0.0; 3], turning: None };
        let earlier = [Device::Unsimulated, Device::Wall, tram];
        earlier.iter().any(|device| self.is_like(&Self::read_as(entity, device, 0)))
    }

    fn read_as(entity: &EntityData, device: &Device, fixture: u128) -> Self {
        let [x, y, z] = entity.position.map(|metres| (metres * 100.0).round() as i64);
        let identity = if entity.name.is_empty() {
            format!("{} at {x},{y},{z} cm", entity.class)
        } else {
            format!("{} `{}`", entity.class, entity.name)
        };
        // Words, and not the device's own bytes, so that a later release's new fields change no print.
        let wires: Vec<_> =
            entity.connections.iter().map(|wire| (&wire.output, &wire.target, &wire.input)).collect();
        let keys = if matches!(entity.role, Role::Npc(_)) { &[][..] } else { &entity.keys };
        let written: Vec<_> = keys.iter().filter(|(key, _)| !PLACE_KEYS.contains(&key.as_str())).collect();
        let essentials: BTreeSet<_> = keys.iter().filter_map(|(key, value)| essential(key, value)).collect();
        let sort = device.inputs().first().zip(Some(device.outputs().first()));
        Self {
            identity,
            print: hash_of(&(fixture, sort, &wires, written)) as u64,
            essence: Some(hash_of(&(fixture, sort, &wires, essentials)) as u64),
            position: Some(entity.position.into()),
        }
    }

    /// For a message: with no name, it has its place in the level's own units.
    pub fn label(&self, frame: Frame) -> String {
        match self.parts() {
            (class, "", Some(position)) => {
                let [x, y, z] =
                    frame.to_editor(position.into()).map(|part| (part * 10.0).round() / 10.0 + 0.0);
                format!("{class} at {x},{y},{z}")
            }
            _ => self.identity.clone(),
        }
    }

    /// Whether the state that it had still suits it as it is now.
    pub fn is_like(&self, now: &Self) -> bool {
        if self.essence.is_some() { self.essence == now.essence } else { self.print == now.print }
    }

    /// Its class, its name, which may be empty, and its place if that is known.
    pub fn parts(&self) -> (&str, &str, Option<Vec3>) {
        if let Some((class, name)) = self.identity.split_once(" `") {
            return (class, name.strip_suffix('`').unwrap_or(name), self.position);
        }
        let (class, place) = self.identity.rsplit_once(" at ").unwrap_or((&self.identity, ""));
        let written = || Some(Vec3::from(point_in(place.strip_suffix(" cm")?)?) / 100.0);
        (class, "", self.position.or_else(written))
    }
}

impl Legend {
    pub fn of(world: &Simulation) -> Self {
        let (blueprint, meshes) = (&*world.blueprint, world.npcs.space.mesh_prints());
        let mut kinds: BTreeSet<u16> = world.everyone().filter_map(|someone| someone.being.species).collect();
        kinds.extend(world.npcs.flights.iter().map(|flight| flight.species));
        for (_, intent) in world.npcs.intents() {
            if let Intent::Combat(CombatIntent::Shoot(aiming)) = intent {
                kinds.insert(aiming.species());
            }
        }
        let faction = |index: usize| blueprint.catalog.factions.name(FactionId(index as u16)).to_owned();
        Self {
            kinds: kinds
                .into_iter()
                .map(|kind| (kind, KindLegend::of(blueprint.catalog.species(kind))))
                .collect(),
            factions: (0..blueprint.catalog.factions.count()).map(faction).collect(),
            entities: blueprint.entities().map(EntityLegend::of).collect(),
            fitted: blueprint.catalog.level.fitted_indices().to_vec(),
            meshes,
            spawns: TableLegend::of(&blueprint.spawns),
            water: Some(water_print(blueprint)),
        }
    }

    pub fn kind_name(&self, kind: u16) -> Arc<str> {
        self.kinds.get(&kind).map(|legend| legend.name.clone()).unwrap_or_default()
    }
}
