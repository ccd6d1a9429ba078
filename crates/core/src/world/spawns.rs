//! What a host can ask of spawn points and pools.

use super::World;
use crate::error::Result;
use crate::population::PopulationView;
use crate::spawn::{PoolStatus, Respawn, SpawnPoint, SpawnPointId};
use crate::value::{Id, position};

impl World {
    /// A spawn point.
    pub fn spawn_point(&self, id: SpawnPointId) -> Result<SpawnPoint<'_>> {
        self.sim.directors.spawning.point(id, self.sim.npcs.clock)
    }

    /// Every spawn point.
    pub fn spawn_points(&self) -> impl Iterator<Item = SpawnPoint<'_>> {
        self.sim.directors.spawning.points(self.sim.npcs.clock)
    }

    /// The points of a kind, by name or classname, or of a class of object.
    pub fn spawn_points_of_kind(&self, kind: &str) -> Result<impl Iterator<Item = SpawnPoint<'_>> + use<'_>> {
        let tables = self.sim.directors.spawning.tables();
        let name = match tables.of_kind(kind).next() {
            Some(_) => kind,
            None => &self.sim.catalog().species[usize::from(self.sim.catalog().species_named(kind)?)].name,
        };
        Ok(tables.of_kind(name).map(|index| self.point_at(index)))
    }

    /// The point whose entry has this key.
    pub fn spawn_point_by_key(&self, key: u64) -> Option<SpawnPoint<'_>> {
        self.spawn_point_by_identity(&key.to_string())
    }

    /// The point with this [`identity`](SpawnPoint::identity).
    pub fn spawn_point_by_identity(&self, identity: &str) -> Option<SpawnPoint<'_>> {
        self.sim.directors.spawning.tables().identified(identity).map(|index| self.point_at(index))
    }

    /// The point that is nearest to a position, of one kind or of any. It looks at each such point.
    pub fn nearest_spawn_point(&self, to: [f32; 3], kind: Option<&str>) -> Result<Option<SpawnPoint<'_>>> {
        let to = position("the position", to)?;
        let nearer = |a: &SpawnPoint<'_>, b: &SpawnPoint<'_>| a.distance(to).total_cmp(&b.distance(to));
        Ok(match kind {
            Some(kind) => self.spawn_points_of_kind(kind)?.min_by(nearer),
            None => self.spawn_points().min_by(nearer),
        })
    }

    /// The point that an NPC, living or dead, came from. One that is outside every pool has none.
    pub fn spawn_point_of(&self, id: Id) -> Result<Option<SpawnPoint<'_>>> {
        self.sim.npcs.roster.require(id)?;
        Ok(self.sim.directors.spawning.ledger().origin(id).map(|index| self.point_at(index)))
    }

    /// The pool of this name.
    pub fn spawn_pool(&self, name: &str) -> Result<PoolStatus<'_>> {
        let spawning = &self.sim.directors.spawning;
        Ok(spawning.pool_at(spawning.tables().pool_named(name)?))
    }

    /// Every pool but the private ones.
    pub fn spawn_pools(&self) -> impl Iterator<Item = PoolStatus<'_>> {
        (0..self.sim.directors.spawning.tables().pool_count())
            .map(|index| self.sim.directors.spawning.pool_at(index))
    }

    fn point_at(&self, index: u32) -> SpawnPoint<'_> {
        self.sim.directors.spawning.point_at(index, self.sim.npcs.clock)
    }

    /// A row for each pending point. Points that are occupied under a cap have one too, due `now`, so that a
    /// restart is no second chance in the draw.
    ///
    /// `now` is the host's clock in seconds, such as Unix time. With 0, each row holds the seconds left.
    pub fn export_respawns(&self, now: f64) -> Result<Vec<Respawn>> {
        self.sim.directors.spawning.export(now, self.sim.npcs.clock)
    }
}
