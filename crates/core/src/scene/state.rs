//! What has become of one world's scenes.

use std::collections::BTreeSet;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, each};
use serde::{Deserialize, Serialize, Serializer};

use super::goals::GoalRun;
use super::performances::Performance;
use super::run::{March, SceneRun, Speech};
use crate::event::SceneStage;
use crate::level::PerEntity;
use crate::logic::{Renumbering, entities_among};
use crate::roster::Scope;

/// What an entity that directs NPCs keeps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum SceneMemory {
    #[default]
    None,
    Scene(Box<SceneRun>),
    Sentence(Speech),
    Marches(Vec<March>),
    Goal(GoalRun),
    Performance(Box<Performance>),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Scenes {
    #[serde(serialize_with = "those_in_use")]
    pub(super) memories: PerEntity<SceneMemory>,
    /// The scenes that are under way.
    pub(super) active: BTreeSet<u32>,
    /// A working list, which is empty between ticks.
    #[serde(skip)]
    pub(super) due: Vec<u32>,
}

/// A copy that keeps nothing may have an entry or not, which must not show in the state's hash.
fn those_in_use<S: Serializer>(memories: &PerEntity<SceneMemory>, serializer: S) -> Result<S::Ok, S::Error> {
    let used: Vec<_> = memories.iter().filter(|(_, memory)| !matches!(memory, SceneMemory::None)).collect();
    used.serialize(serializer)
}

impl Scenes {
    pub fn new(memories: PerEntity<SceneMemory>, active: BTreeSet<u32>) -> Self {
        Self { memories, active, due: Vec::new() }
    }

    pub fn memories(&self) -> &PerEntity<SceneMemory> {
        &self.memories
    }

    pub fn active(&self) -> &BTreeSet<u32> {
        &self.active
    }

    pub fn run(&self, scene: u32) -> Option<&SceneRun> {
        if let SceneMemory::Scene(run) = &self.memories[scene] { Some(run) } else { None }
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let Self { memories, active, due: _ } = self;
        scope.entities(active.iter().copied())?;
        each("entity", memories.iter(), |(_, memory)| match memory {
            SceneMemory::Scene(run) => run.audit(scope),
            SceneMemory::Marches(marches) => {
                scope.entities(entities_among(marches.iter().map(|march| Some(march.goal))))
            }
            SceneMemory::Goal(run) => scope.entities(run.duties.iter().filter_map(|duty| duty.station)),
            SceneMemory::None | SceneMemory::Sentence(_) | SceneMemory::Performance(_) => Ok(()),
        })
    }

    /// Goes over to a level of `count` entities, of which those in `fresh` start again.
    pub fn migrate(&mut self, count: usize, entity: Renumbering<'_>, fresh: &[u32]) {
        let Self { memories, active, due: _ } = self;
        let kept = |old: u32| entity(old).filter(|new| fresh.binary_search(new).is_err());
        *active = active.iter().filter_map(|&scene| kept(scene)).collect();
        for (old, mut memory) in std::mem::replace(memories, PerEntity::new(count)).into_entries() {
            match &mut memory {
                SceneMemory::Scene(run) => run.queued = run.queued.and_then(entity),
                SceneMemory::Marches(marches) => marches
                    .retain_mut(|march| march.goal.migrated(entity).map(|goal| march.goal = goal).is_some()),
                SceneMemory::Goal(run) => {
                    for duty in &mut run.duties {
                        duty.station = duty.station.and_then(entity);
                    }
                }
                SceneMemory::None | SceneMemory::Sentence(_) | SceneMemory::Performance(_) => {}
            }
            if let Some(new) = kept(old) {
                memories[new] = memory;
            }
        }
    }

    /// For an entity that a save has as a scene, and that is none now.
    pub fn forget(&mut self, entity: u32) {
        self.active.remove(&entity);
        self.memories[entity] = SceneMemory::None;
    }

    /// After an edit, a scene that queued behind one that is gone looks for an actor again.
    pub fn free_the_queued(&mut self) {
        let awaited: BTreeSet<u32> =
            self.memories.iter().filter_map(|(scene, _)| self.run(scene)?.queued).collect();
        for scene in self.active.difference(&awaited) {
            if let SceneMemory::Scene(run) = &mut self.memories[*scene]
                && run.stage == SceneStage::Queued
            {
                run.stage = SceneStage::Searching;
            }
        }
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { memories, active: _, due: _ } = self;
        for memory in memories.values_mut() {
            match memory {
                SceneMemory::Scene(run) => run.change_rate(change),
                // These count in seconds.
                SceneMemory::Goal(_) | SceneMemory::Performance(_) => {}
                SceneMemory::None | SceneMemory::Sentence(_) | SceneMemory::Marches(_) => {}
            }
        }
    }
}
