//! A project's entries and pools, before they are checked.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::Arc;

use super::entry::{SpawnEntry, SpawnPool};
use crate::brain::Catalog;
use crate::error::Result;
use crate::level::{Frame, Level};
use crate::population::Spawn;
use crate::value::{Value, finite, invalid, position};

#[derive(Clone, Debug, Default)]
pub struct SpawnPlan {
    pub entries: Vec<SpawnEntry>,
    pub pools: Vec<SpawnPool>,
    pub sources: Vec<Arc<dyn SpawnSource>>,
}

impl SpawnPlan {
    /// One NPC of a director's kind, which has that for its name, and never comes back.
    pub fn add_director(&mut self, kind: &str) {
        self.entries.push(SpawnEntry::new(Spawn::of(kind).named(kind)).respawn(f32::INFINITY, f32::INFINITY));
    }

    /// The names that its entries give their NPCs, without those of its sources.
    pub(crate) fn npc_names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_object)
            .filter_map(|entry| entry.spawn.arrival.name.as_ref())
    }

    pub fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.pools.extend(other.pools);
        self.sources.extend(other.sources);
    }
}

/// Text that can be read only once the kinds are known, since they say what its columns mean.
pub trait SpawnSource: std::fmt::Debug + Send + Sync {
    fn read(&self, rules: SpawnRules<'_>) -> Result<(Vec<SpawnEntry>, Vec<SpawnPool>)>;
}

/// What a source may ask of the project.
#[derive(Clone, Copy)]
pub struct SpawnRules<'a>(&'a Catalog);

impl<'a> SpawnRules<'a> {
    pub fn level(self) -> &'a Level {
        &self.0.level
    }

    pub fn frame(self) -> Frame {
        self.0.level.frame()
    }

    /// A kind's variables, with their first values.
    pub fn variables_of(self, kind: &str) -> Result<impl Iterator<Item = (&'a str, &'a Value)> + use<'a>> {
        let species = &self.0.species[usize::from(self.0.species_named(kind)?)];
        Ok(species.variables.iter().map(|name| &**name).zip(&species.first_values))
    }

    /// The variables of every kind.
    pub fn variables(self) -> impl Iterator<Item = &'a str> {
        self.0.species.iter().flat_map(|species| &species.variables).map(|name| &**name)
    }

    /// Whether an entry can hold this spawn. Gives the kind's own name, or the object's class.
    pub fn check(self, spawn: &Spawn, is_object: bool) -> Result<Arc<str>> {
        if is_object {
            return check_object(spawn).map(|()| spawn.kind.clone());
        }
        if spawn.master.is_some() {
            return Err(invalid("a minion never respawns, so it cannot be an entry"));
        }
        let ready = spawn.check(self.0)?;
        let species = &self.0.species[usize::from(ready.species)];
        if ready.health.map_or(species.traits.health.contains(&0.0), |health| health == 0.0) {
            return Err(invalid("an entry's health must be above 0; leave it out for the kind's"));
        }
        Ok(species.name.clone())
    }

    pub(crate) fn of(catalog: &'a Catalog) -> Self {
        Self(catalog)
    }
}

fn check_object(spawn: &Spawn) -> Result<()> {
    let arrival = &spawn.arrival;
    position("the position", arrival.position)?;
    finite("the yaw", arrival.yaw)?;
    let bare = Spawn::of(&spawn.kind).at(arrival.position).facing(arrival.yaw).key(arrival.key);
    if spawn.kind.is_empty() {
        Err(invalid("an object needs a class"))
    } else if *spawn != bare.named(arrival.name.as_deref().unwrap_or_default()) {
        Err(invalid(format!("the object `{}` takes only a position, a yaw, a name and a key", spawn.kind)))
    } else {
        Ok(())
    }
}
