//! The level's entities and scenes, as a save holds them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{GlobalState, Motion};
use crate::logic::{Circuit, Instance, Member, Memory, Moment, News, Outlets, Queue, Trail};
use crate::random::Random;
use crate::scene::{SceneMemory, Scenes};
use crate::value::Id;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCircuit {
    instances: Vec<StoredInstance>,
    members: BTreeMap<Id, Member>,
    names: BTreeMap<Arc<str>, BTreeSet<Id>>,
    enrolled: u64,
    watchers: BTreeSet<Id>,
    scenes: BTreeSet<u32>,
    queue: Queue,
    alarms: BTreeSet<(u64, Moment, u32)>,
    news: VecDeque<News>,
    cause: Option<(Moment, Trail)>,
    reported: BTreeSet<u64>,
    random: Random,
    #[serde(default)]
    globals: BTreeMap<String, (GlobalState, i32)>,
}

#[derive(Serialize, Deserialize)]
struct StoredInstance {
    is_present: bool,
    is_enabled: bool,
    memory: StoredMemory,
    outlets: Outlets,
    alarm: Option<(u64, Moment)>,
    moved: Motion,
    #[serde(default)]
    settings: BTreeMap<Arc<str>, Arc<str>>,
}

/// Files have the variants of both in one list.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredMemory {
    Device(Memory),
    Scene(SceneMemory),
}

impl StoredCircuit {
    pub fn of(circuit: &Circuit, scenes: &Scenes) -> Self {
        let Circuit {
            instances,
            members,
            names,
            enrolled,
            watchers,
            queue,
            alarms,
            news,
            cause,
            reported,
            random,
            globals,
        } = circuit.clone();
        let store = |(instance, scene): (Instance, &SceneMemory)| {
            let Instance { is_present, is_enabled, memory, outlets, alarm, moved, settings } = instance;
            let memory = match scene {
                SceneMemory::None => StoredMemory::Device(memory),
                scene => StoredMemory::Scene(scene.clone()),
            };
            StoredInstance { is_present, is_enabled, memory, outlets, alarm, moved, settings }
        };
        let instances = instances.into_iter().zip(scenes.memories()).map(store).collect();
        let scenes = scenes.active().clone();
        Self {
            instances,
            scenes,
            members,
            names,
            enrolled,
            watchers,
            queue,
            alarms,
            news,
            cause,
            reported,
            random,
            globals,
        }
    }

    pub fn into_live(self) -> (Circuit, Scenes) {
        let Self {
            instances,
            scenes,
            members,
            names,
            enrolled,
            watchers,
            queue,
            alarms,
            news,
            cause,
            reported,
            random,
            globals,
        } = self;
        let split = |stored: StoredInstance| {
            let StoredInstance { is_present, is_enabled, memory, outlets, alarm, moved, settings } = stored;
            let (memory, scene) = match memory {
                StoredMemory::Device(memory) => (memory, SceneMemory::None),
                StoredMemory::Scene(scene) => (Memory::Nothing, scene),
            };
            (Instance { is_present, is_enabled, memory, outlets, alarm, moved, settings }, scene)
        };
        let (instances, memories) = instances.into_iter().map(split).unzip();
        (
            Circuit {
                instances,
                members,
                names,
                enrolled,
                watchers,
                queue,
                alarms,
                news,
                cause,
                reported,
                random,
                globals,
            },
            Scenes::new(memories, scenes),
        )
    }
}
