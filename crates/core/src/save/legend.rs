//! What the numbers in a world's state stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kinds::KindLegend;
use crate::faction::FactionId;
use crate::hash::hash_of;
use crate::level::data::{EntityData, Role};
use crate::spawn::carry::TableLegend;
use crate::world::blueprint::Blueprint;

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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntityLegend {
    /// Its class and its name, or with no name its place.
    pub identity: String,
    /// Of the sort of thing that it is, and of the numbers that its state is measured against. One whose print
    /// changes starts afresh.
    pub print: u64,
}

impl EntityLegend {
    pub fn of(entity: &EntityData) -> Self {
        let [x, y, z] = entity.position.map(|metres| (metres * 100.0).round() as i64);
        let identity = if entity.name.is_empty() {
            format!("{} at {x},{y},{z} cm", entity.class)
        } else {
            format!("{} `{}`", entity.class, entity.name)
        };
        let (fixture, device) = (
            match &entity.role {
                Role::Door(door) => hash_of(&(door.motion, door.seconds, door.stays_open)),
                Role::Platform(platform) => hash_of(&(&platform.stops, platform.speed, platform.wait)),
                _ => 0,
            },
            &entity.logic.device,
        );
        // Words, and not the device's own bytes, so that a later release's new fields change no print.
        let wires: Vec<_> =
            entity.connections.iter().map(|wire| (&wire.output, &wire.target, &wire.input)).collect();
        let keys = entity.keys.iter().filter(|(key, _)| {
            !matches!(entity.role, Role::Npc(_))
                && !["origin", "angle", "angles", "id", "model"].contains(&&**key)
        });
        let sort = device.inputs().first().zip(Some(device.outputs().first()));
        Self { identity, print: hash_of(&(fixture, sort, wires, keys.collect::<Vec<_>>())) as u64 }
    }
}

impl Legend {
    pub fn of(blueprint: &Blueprint, kinds: BTreeSet<u16>, meshes: Vec<u64>) -> Self {
        let faction = |index: usize| blueprint.factions.name(FactionId(index as u8)).to_owned();
        Self {
            kinds: kinds
                .into_iter()
                .map(|kind| (kind, KindLegend::of(&blueprint.species[usize::from(kind)])))
                .collect(),
            factions: (0..blueprint.factions.count()).map(faction).collect(),
            entities: blueprint.entities().map(EntityLegend::of).collect(),
            fitted: blueprint.level.fitted_indices().to_vec(),
            meshes,
            spawns: TableLegend::of(&blueprint.spawns),
        }
    }

    pub fn kind_name(&self, kind: u16) -> Arc<str> {
        self.kinds.get(&kind).map(|legend| legend.name.clone()).unwrap_or_default()
    }
}
