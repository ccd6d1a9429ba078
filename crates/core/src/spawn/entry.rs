//! Entries and pools, as their authors write them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::formations::EntryFormation;
use crate::error::Error;
use crate::population::Spawn;

const USUAL_RESPAWN: f32 = 60.0;

/// What messages call the column that holds each field of a table's rows.
pub type ColumnLabels = Arc<BTreeMap<&'static str, String>>;

/// Where an entry or a pool was written.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "only sibling crates see these")]
pub struct Written {
    pub file: Arc<str>,
    pub line: u32,
    #[serde(skip)]
    pub columns: Option<ColumnLabels>,
}

impl Written {
    #[track_caller]
    fn here() -> Self {
        let caller = std::panic::Location::caller();
        Self { file: caller.file().into(), line: caller.line(), columns: None }
    }

    /// Places an error here, and in the column of `field` if this is a table's row.
    pub fn blame(&self, field: &str, error: Error) -> Error {
        let error = match self.columns.as_ref().and_then(|columns| columns.get(field)) {
            Some(column) => Error::new(error.kind(), format!("{column}: {}", error.message())),
            None => error,
        };
        error.in_file(&self.file).at_line(self.line)
    }
}

/// A spawn that comes back. Each world has one [`SpawnPoint`](crate::SpawnPoint) for it.
///
/// The [key](Spawn::key) of its spawn is the entry's key too, and no two entries may share one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpawnEntry {
    pub(super) spawn: Spawn,
    pub(super) is_object: bool,
    pub(super) respawn: [f32; 2],
    pub(super) weight: f32,
    pub(super) autospawns: bool,
    pub(super) pool: Option<Arc<str>>,
    pub(super) boss: Option<Arc<str>>,
    #[serde(default)]
    pub(super) is_chance: bool,
    #[serde(default)]
    pub(super) during: Option<Arc<str>>,
    #[serde(default)]
    pub(super) formation: Option<Box<EntryFormation>>,
    pub(super) written: Written,
}

impl SpawnEntry {
    /// In a pool of its own, and back 60 seconds after it dies or leaves.
    #[track_caller]
    pub fn new(spawn: Spawn) -> Self {
        Self {
            spawn,
            is_object: false,
            respawn: [USUAL_RESPAWN; 2],
            weight: 0.0,
            autospawns: true,
            pool: None,
            boss: None,
            is_chance: false,
            during: None,
            formation: None,
            written: Written::here(),
        }
    }

    /// Whether it is one of the host's own objects, such as a chest, and no NPC. The spawn's kind is then any
    /// class of the host's, and it may have only a position, a yaw, a name and a key.
    #[must_use]
    pub fn object(self, is_object: bool) -> Self {
        Self { is_object, ..self }
    }

    /// The range of seconds from being drawn as a successor to spawning. With infinity it never comes back.
    #[must_use]
    pub fn respawn(self, least: f32, most: f32) -> Self {
        Self { respawn: [least, most], ..self }
    }

    /// Its weight in its pool's draws, up to a million. The default of 0 counts as 100 over the number of candidates.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, is_chance: false, ..self }
    }

    /// In place of a weight, the percentage of its pool's draws that it wins. Members with none share what is left.
    #[must_use]
    pub fn chance(self, percent: f32) -> Self {
        Self { weight: percent, is_chance: true, ..self }
    }

    /// It is there only while a [`GameEvent`](crate::GameEvent) is on, or with `not` before the name, while that is off.
    #[must_use]
    pub fn during(self, event: &str) -> Self {
        Self { during: Some(event.into()), ..self }
    }

    /// It keeps formation on another entry's NPC, whenever both are there.
    #[must_use]
    pub fn formation(self, formation: EntryFormation) -> Self {
        Self { formation: Some(Box::new(formation)), ..self }
    }

    /// Without it, it is never drawn, and spawns only by [`World::spawn_at`](crate::World::spawn_at).
    #[must_use]
    pub fn autospawn(self, autospawns: bool) -> Self {
        Self { autospawns, ..self }
    }

    /// In the pool of this name.
    #[must_use]
    pub fn pool(self, name: &str) -> Self {
        Self { pool: Some(name.into()), ..self }
    }

    /// It does not respawn while its boss is dead. The boss is an entry's key or name, or a pool's name.
    #[must_use]
    pub fn linked_to(self, boss: &str) -> Self {
        Self { boss: Some(boss.into()), ..self }
    }

    #[must_use]
    pub(crate) fn written(self, written: Written) -> Self {
        Self { written, ..self }
    }
}

/// Entries and other pools that share a cap, and are switched on and off together.
///
/// ```
/// use denizen::{Project, Seed, Spawn, SpawnEntry, SpawnPool};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let den = |x| SpawnEntry::new(Spawn::of("mob").at([x, 0.0, 0.0])).pool("dens").respawn(30.0, 60.0);
/// let project = Project::builder(level).pool(SpawnPool::new("dens").cap(2)).spawns([-8.0, 0.0, 8.0].map(den));
/// assert_eq!(project.build()?.world(Seed(1))?.npcs().count(), 2);
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpawnPool {
    pub(super) name: Arc<str>,
    pub(super) cap: u32,
    pub(super) parent: Option<Arc<str>>,
    pub(super) weight: f32,
    pub(super) is_group: bool,
    pub(super) is_active: bool,
    #[serde(default)]
    pub(super) is_chance: bool,
    #[serde(default)]
    pub(super) during: Option<Arc<str>>,
    pub(super) written: Written,
}

impl SpawnPool {
    /// One with no cap, which starts switched on.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            cap: 0,
            parent: None,
            weight: 0.0,
            is_group: false,
            is_active: true,
            is_chance: false,
            during: None,
            written: Written::here(),
        }
    }

    /// The most members that are present or pending at once. 0 is no limit.
    #[must_use]
    pub fn cap(self, cap: u32) -> Self {
        Self { cap, ..self }
    }

    /// As one member of another pool. It runs from when it is drawn until the last of its spawns has gone.
    #[must_use]
    pub fn parent(self, name: &str) -> Self {
        Self { parent: Some(name.into()), ..self }
    }

    /// Its weight in its parent's draws. See [`SpawnEntry::weight`].
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, is_chance: false, ..self }
    }

    /// See [`SpawnEntry::chance`].
    #[must_use]
    pub fn chance(self, percent: f32) -> Self {
        Self { weight: percent, is_chance: true, ..self }
    }

    /// See [`SpawnEntry::during`].
    #[must_use]
    pub fn during(self, event: &str) -> Self {
        Self { during: Some(event.into()), ..self }
    }

    /// Whether its NPCs that name no squad join the one with the pool's name.
    #[must_use]
    pub fn group(self, is_group: bool) -> Self {
        Self { is_group, ..self }
    }

    /// Whether it starts switched on.
    #[must_use]
    pub fn active(self, is_active: bool) -> Self {
        Self { is_active, ..self }
    }

    #[must_use]
    pub(crate) fn written(self, written: Written) -> Self {
        Self { written, ..self }
    }
}
