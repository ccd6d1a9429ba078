//! What a host can read of the time of day, groups and spots.

use super::World;
use crate::calendar::{DAY, hour_of};
use crate::error::{Result, did_you_mean};
use crate::event::SpotId;
use crate::population::PopulationView;
use crate::value::{Id, Value};

/// A spot, as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpotStatus<'a> {
    /// Its id.
    pub id: SpotId,
    /// Its name.
    pub name: Option<&'a str>,
    /// Its tags.
    pub tags: Vec<&'a str>,
    /// Where it is.
    pub position: [f32; 3],
    /// The yaw of whoever uses it.
    pub yaw: f32,
    /// How many can use it at once.
    pub slots: u32,
    /// Those who use it or are on their way to.
    pub users: Vec<Id>,
    /// Whether it is switched on.
    pub is_enabled: bool,
}

impl World {
    /// The hour of the day, from 0 up to 24.
    pub fn hour(&self) -> f32 {
        hour_of(self.sim.frozen().hours_at(self.time()))
    }

    /// How many midnights have passed.
    pub fn day(&self) -> u32 {
        (self.sim.frozen().hours_at(self.time()) / DAY) as u32
    }

    /// Whether a [`GameEvent`](crate::GameEvent) is on.
    pub fn is_game_event_on(&self, name: &str) -> Result<bool> {
        self.sim.catalog().game_event(name).map(|_| self.sim.npcs.calendar.is_on(name))
    }

    /// The name of an NPC's group.
    pub fn group_of(&self, id: Id) -> Option<&str> {
        self.sim.npcs.society.groups.name_of(id).map(|name| &**name)
    }

    /// One of a group's shared variables. An empty name stands for all who are in no group.
    pub fn shared(&self, group: &str, name: &str) -> Result<&Value> {
        let (usual, groups) =
            (self.sim.catalog().glossary.first_shared(name)?, &self.sim.npcs.society.groups);
        let Some(found) = groups.get(group) else {
            return if group.is_empty() {
                Ok(usual)
            } else {
                Err(did_you_mean("group", group, groups.names()))
            };
        };
        let first_value = |&id: &Id| {
            let species = self.sim.frozen().species_of(id)?;
            species.first_shared.get(species.shared.iter().position(|known| **known == *name)?)
        };
        Ok(found.variables.get(name).or_else(|| found.members.iter().find_map(first_value)).unwrap_or(usual))
    }

    /// Every spot: the level's, the project's and those that were added.
    pub fn spots(&self) -> impl Iterator<Item = SpotStatus<'_>> {
        let spots = self.sim.frozen().spots();
        spots.iter().map(move |(id, spot)| SpotStatus {
            id,
            name: spot.name.as_deref(),
            tags: spot.tags.iter().map(|tag| &**tag).collect(),
            position: spot.position,
            yaw: spot.yaw,
            slots: spot.slots,
            users: self.sim.npcs.society.users_of(id).map(|(user, _)| user).collect(),
            is_enabled: spots.is_enabled(id, spot),
        })
    }
}
