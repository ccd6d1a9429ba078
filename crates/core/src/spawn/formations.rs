//! Entries whose NPCs keep formation on another entry's.

use std::sync::Arc;

use denizen_nav::math::{flat, yaw_of};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Spawner;
use super::ledger::Tenant;
use super::links;
use super::table::{Member, Tables};
use crate::error::Result;
use crate::movement::Formation;
use crate::value::{Id, builder_methods, invalid};

/// An entry's place beside a leader, for [`SpawnEntry::formation`](crate::SpawnEntry::formation).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntryFormation {
    leader: Arc<str>,
    distance: Option<f32>,
    angle: Option<f32>,
    follows: bool,
    assists: bool,
    evades_together: bool,
}

impl EntryFormation {
    /// On the entry with this key or name. By default it keeps the place that it has beside that as they spawn.
    pub fn on(leader: &str) -> Self {
        Self {
            leader: leader.into(),
            distance: None,
            angle: None,
            follows: true,
            assists: true,
            evades_together: false,
        }
    }

    builder_methods! {
        /// Metres from its leader.
        distance(metres: f32) { distance = Some(metres) }
        /// Degrees anticlockwise from the way that its leader faces.
        angle(degrees: f32) { angle = Some(degrees) }
        /// See [`Formation::follows`].
        follows(follows: bool) { follows = follows }
        /// See [`Formation::assists`].
        assists(assists: bool) { assists = assists }
        /// See [`Formation::evades_together`].
        evades_together(evades_together: bool) { evades_together = evades_together }
    }

    /// Its leader's point, and its place. A table may list a leader as its own follower, which means nothing.
    pub(super) fn resolve(&self, point: u32, tables: Tables<'_, 3>) -> Result<Option<(u32, Formation)>> {
        let Member::Point(leader) = links::find(&self.leader, tables)? else {
            return Err(invalid(format!(
                "a leader is one entry, and `{}` is a pool or names several",
                self.leader
            )));
        };
        let [own, other] = [point, leader].map(|point| tables.entry(point));
        if own.is_object || other.is_object {
            return Err(invalid("an object has no place in a formation"));
        }
        let offset = flat(Vec3::from(own.spawn.arrival.position) - Vec3::from(other.spawn.arrival.position));
        let formation = Formation {
            leader: Id::from_number(0),
            distance: self.distance.unwrap_or(offset.length()),
            angle: self.angle.unwrap_or(yaw_of(offset) - other.spawn.arrival.yaw),
            follows: self.follows,
            assists: self.assists,
            evades_together: self.evades_together,
        };
        Ok(Some((leader, formation.checked()?)).filter(|_| leader != point))
    }
}

pub(super) fn refuse_ring(point: u32, tables: Tables<'_, 3>) -> Result<()> {
    const LONGEST_FILE: usize = 256;
    let leader_of = |&point: &u32| tables.entry(point).formation.as_ref().map(|formation| formation.0);
    match std::iter::successors(Some(point), leader_of).nth(LONGEST_FILE) {
        Some(_) => Err(invalid(format!(
            "its leaders follow each other in a ring, or in a file of over {LONGEST_FILE}"
        ))),
        None => Ok(()),
    }
}

impl Spawner<'_> {
    /// Binds the NPC that has come to a point to its leader, and its followers to it.
    pub(super) fn form_up(&mut self, point: u32) {
        let (tables, ledger) = (self.tables(), self.ledger());
        let bond = |follower: u32| {
            let (leader, place) = **tables.entry(follower).formation.as_ref()?;
            let (Tenant::Npc(id), Tenant::Npc(leader)) = (ledger.tenant(follower), ledger.tenant(leader))
            else {
                return None;
            };
            Some((id, Formation { leader, ..place }))
        };
        let bonds: Vec<_> = tables.followers_of(point).chain([point]).filter_map(bond).collect();
        for (id, formation) in bonds {
            self.live().place_in_formation(id, formation);
        }
    }
}
