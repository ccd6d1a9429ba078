//! The level's entities and scenes, as a save holds them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::faction::Relationship;
use crate::level::{GlobalState, Motion, PerEntity, slot_of};
use crate::logic::{Circuit, CopyOf, Instance, Member, Memory, Moment, News, Outlets, Queue, Trail};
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
    #[serde(default)]
    copies: BTreeMap<u32, StoredInstance>,
    #[serde(default)]
    batches: u32,
    #[serde(default)]
    class_feelings: BTreeMap<Id, Vec<(Arc<str>, Relationship)>>,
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
    #[serde(default)]
    copy: CopyOf,
}

/// Files have the variants of both in one list.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredMemory {
    Device(Memory),
    Scene(SceneMemory),
}

impl StoredInstance {
    fn of(instance: Instance, scene: &SceneMemory) -> Self {
        let Instance { is_present, is_enabled, memory, outlets, alarm, moved, settings, copy } = instance;
        let memory = match scene {
            SceneMemory::None => StoredMemory::Device(memory),
            scene => StoredMemory::Scene(scene.clone()),
        };
        Self { is_present, is_enabled, memory, outlets, alarm, moved, settings, copy }
    }

    fn into_live(self) -> (Instance, SceneMemory) {
        let Self { is_present, is_enabled, memory, outlets, alarm, moved, settings, copy } = self;
        let (memory, scene) = match memory {
            StoredMemory::Device(memory) => (memory, SceneMemory::None),
            StoredMemory::Scene(scene) => (Memory::Nothing, scene),
        };
        (Instance { is_present, is_enabled, memory, outlets, alarm, moved, settings, copy }, scene)
    }
}

impl StoredCircuit {
    #[rustfmt::skip]
    pub fn of(circuit: &Circuit, scenes: &Scenes) -> Self {
        let Circuit {
            instances: all, batches, members, names, enrolled, watchers, queue, alarms, news, cause, reported, random, globals,
            class_feelings,
        } = circuit.clone();
        let (mut instances, mut copies) = (Vec::new(), BTreeMap::new());
        for (entity, instance) in all.into_entries() {
            let stored = StoredInstance::of(instance, &scenes.memories()[entity]);
            if slot_of(entity) == 0 {
                instances.push(stored);
            } else {
                copies.insert(entity, stored);
            }
        }
        Self {
            scenes: scenes.active().clone(),
            instances, copies, batches, members, names, enrolled, watchers, queue, alarms, news, cause, reported, random, globals,
            class_feelings,
        }
    }

    #[rustfmt::skip]
    pub fn into_live(self) -> (Circuit, Scenes) {
        let Self {
            instances, copies, scenes,
            batches, members, names, enrolled, watchers, queue, alarms, news, cause, reported, random, globals,
            class_feelings,
        } = self;
        let (instances, memories) = instances.into_iter().map(StoredInstance::into_live).unzip();
        let numbers: Vec<u32> = copies.keys().copied().collect();
        let (copies, their_memories): (Vec<_>, Vec<_>) = copies.into_values().map(StoredInstance::into_live).unzip();
        let circuit = Circuit {
            instances: PerEntity::from_parts(instances, numbers.iter().copied().zip(copies)),
            batches, members, names, enrolled, watchers, queue, alarms, news, cause, reported, random, globals,
            class_feelings,
        };
        (circuit, Scenes::new(PerEntity::from_parts(memories, numbers.into_iter().zip(their_memories)), scenes))
    }
}
