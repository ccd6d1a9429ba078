//! What a host can read of points and pools.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Spawning;
use super::ledger::{NEVER, Tenant};
use super::table::{Entry, Member};
use crate::clock::Clock;
use crate::error::{Error, ErrorKind, Result};
use crate::value::Id;

/// One of a world's spawn points. To find it again in a later run, keep its [`identity`](SpawnPoint::identity).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpawnPointId(pub(crate) u64);

impl SpawnPointId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }

    /// Undoes [`SpawnPointId::to_number`].
    pub fn from_number(number: u64) -> Self {
        Self(number)
    }
}

/// What is at a spawn point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PointState {
    /// Nothing, and it has not been drawn.
    Idle,
    /// It has been drawn.
    #[non_exhaustive]
    Pending {
        /// Until it is due. Infinite for one that never comes back.
        seconds_left: f64,
        /// Its boss is dead, so it will not spawn even when it is due.
        is_held: bool,
    },
    /// Its NPC, which may have walked off.
    Living(Id),
    /// One of the host's objects.
    Object,
}

/// An entry, as it stands in one world.
#[derive(Clone, Copy)]
pub struct SpawnPoint<'a> {
    spawning: &'a Spawning,
    clock: Clock,
    pub(super) index: u32,
}

impl<'a> SpawnPoint<'a> {
    fn entry(&self) -> &'a Entry {
        self.spawning.tables().entry(self.index)
    }

    /// Its id in this world.
    pub fn id(&self) -> SpawnPointId {
        SpawnPointId(self.index.into())
    }

    /// A name that is unique and survives edits to other entries: its key in decimal, or with no key, its kind
    /// and its position in the level file's units, such as `wolf@128,-64,0`.
    pub fn identity(&self) -> &'a str {
        &self.entry().identity
    }

    /// The name of its kind, or the class of its object.
    pub fn kind(&self) -> &'a str {
        &self.entry().kind
    }

    /// The name that its NPC or object is given.
    pub fn name(&self) -> Option<&'a str> {
        self.entry().spawn.arrival.name.as_deref()
    }

    /// The host's key, or 0.
    pub fn key(&self) -> u64 {
        self.entry().spawn.arrival.key
    }

    /// Where it spawns.
    pub fn position(&self) -> [f32; 3] {
        self.entry().spawn.arrival.position
    }

    /// Which way its spawn faces.
    pub fn yaw(&self) -> f32 {
        self.entry().spawn.arrival.yaw
    }

    /// Whether it is for one of the host's objects.
    pub fn is_object(&self) -> bool {
        self.entry().is_object
    }

    /// The name of its pool, unless that is private.
    pub fn pool(&self) -> Option<&'a str> {
        self.entry().pool.map(|pool| &*self.spawning.tables().pool(pool).name)
    }

    /// False once the point itself has been switched off, whatever its pool is.
    pub fn is_active(&self) -> bool {
        !self.spawning.ledger.seat(Member::Point(self.index)).is_off
    }

    /// What is there now.
    pub fn state(&self) -> PointState {
        let (ledger, clock) = (&self.spawning.ledger, self.clock);
        match ledger.tenant(self.index) {
            Tenant::Nobody => PointState::Idle,
            Tenant::Due(tick) => PointState::Pending {
                seconds_left: match tick {
                    NEVER => f64::INFINITY,
                    _ => clock.seconds_at(tick.saturating_sub(clock.tick)),
                },
                is_held: self.entry().boss.is_some_and(|boss| ledger.seat(boss).has_fallen),
            },
            Tenant::Npc(id) => PointState::Living(id),
            Tenant::Object => PointState::Object,
        }
    }

    pub(crate) fn distance(&self, from: Vec3) -> f32 {
        from.distance(self.position().into())
    }
}

impl std::fmt::Debug for SpawnPoint<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpawnPoint")
            .field("identity", &self.identity())
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}

/// A pool, as it stands in one world. The counts are of its own members, a pool inside it being one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolStatus<'a> {
    /// Its name.
    pub name: &'a str,
    /// The pool that it is a member of.
    pub parent: Option<&'a str>,
    /// 0 is no limit.
    pub cap: u32,
    /// Whether it is switched on.
    pub is_active: bool,
    /// Whether it draws: it is on, and any pool round it runs and has drawn it.
    pub is_running: bool,
    /// The members that have an NPC or an object in the world.
    pub present: u32,
    /// The members that have been drawn, and have none yet.
    pub pending: u32,
}

impl Spawning {
    pub(crate) fn pool_at(&self, index: u32) -> PoolStatus<'_> {
        let (tables, ledger) = (self.tables(), &self.ledger);
        let (pool, record) = (tables.pool(index), &ledger.pools[index as usize]);
        PoolStatus {
            name: &pool.name,
            parent: pool.parent.map(|parent| &*tables.pool(parent).name),
            cap: if pool.cap == u32::MAX { 0 } else { pool.cap },
            is_active: !record.seat.is_off,
            is_running: ledger.is_running(index, tables),
            present: record.present,
            pending: record.pending,
        }
    }

    pub fn point_at(&self, index: u32, clock: Clock) -> SpawnPoint<'_> {
        SpawnPoint { spawning: self, clock, index }
    }

    pub fn points(&self, clock: Clock) -> impl Iterator<Item = SpawnPoint<'_>> {
        (0..self.tables().point_count()).map(move |index| self.point_at(index, clock))
    }

    pub fn point(&self, id: SpawnPointId, clock: Clock) -> Result<SpawnPoint<'_>> {
        match u32::try_from(id.0) {
            Ok(index) if index < self.tables().point_count() => Ok(self.point_at(index, clock)),
            _ => Err(Error::new(
                ErrorKind::StaleId,
                format!("no spawn point has the id {}: it is from another world", id.0),
            )),
        }
    }
}
