//! What a host can do to points and pools.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Spawner;
use super::entry::{SpawnEntry, SpawnPool};
use super::ledger::Tenant;
use super::table::{Member, SpawnTable};
use super::view::{PointState, SpawnPointId};
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::population::PopulationView;
use crate::value::{Id, invalid, position, within};

/// What becomes of the spawn points of a region that is cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Clearing {
    /// They respawn, as after a death.
    Respawn,
    /// They are switched off, until [`respawn_region`](crate::World::respawn_region) or
    /// [`set_point_active`](crate::World::set_point_active).
    StayOff,
}

impl Spawner<'_> {
    pub fn add_spawns(
        &mut self,
        entries: Vec<SpawnEntry>,
        pools: Vec<SpawnPool>,
    ) -> Result<Vec<SpawnPointId>> {
        let first = self.tables().point_count();
        let table = SpawnTable::after(self.tables(), entries, &pools, self.npcs.catalog)?;
        for (identity, error) in table.faults_of_ground(self.npcs.catalog, &self.npcs.space) {
            self.live().record(None, Some(identity), EventKind::Fault { error });
        }
        self.directors.spawning_mut().added.append(table);
        self.directors.spawning_mut().followed = None;
        self.directors.spawning_mut().pools(self.npcs.clock).open(&self.npcs.calendar);
        self.run_spawns();
        Ok((first..self.tables().point_count()).map(|point| self.point_at(point).id()).collect())
    }

    pub fn set_pool_active(&mut self, name: &str, is_active: bool) -> Result<()> {
        let pool = self.tables().pool_named(name)?;
        self.pools().switch(Member::Pool(pool), is_active);
        self.run_spawns();
        Ok(())
    }

    pub fn set_point_active(&mut self, point: SpawnPointId, is_active: bool) -> Result<()> {
        let point = self.spawn_point(point)?.index;
        self.pools().switch(Member::Point(point), is_active);
        self.run_spawns();
        Ok(())
    }

    pub fn spawn_at(&mut self, point: SpawnPointId) -> Result<Option<Id>> {
        let point = self.spawn_point(point)?;
        if matches!(point.state(), PointState::Living(_) | PointState::Object) {
            return Err(invalid(format!("the spawn point `{}` is occupied", point.identity())));
        }
        let (index, is_object) = (point.index, point.is_object());
        if is_object && !self.pools().has_room(index) {
            let message =
                format!("the pool of the spawn point `{}` is full", self.point_at(index).identity());
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.fill_point(index)
    }

    pub fn take_object(&mut self, point: SpawnPointId) -> Result<()> {
        let point = self.spawn_point(point)?;
        if point.state() != PointState::Object {
            return Err(invalid(format!("there is no object at the spawn point `{}`", point.identity())));
        }
        let index = point.index;
        self.pools().vacate(index);
        Ok(())
    }

    pub fn respawn_region(&mut self, centre: [f32; 3], radius: f32) -> Result<usize> {
        let points = self.points_within(region(centre, radius)?);
        for &point in points.iter() {
            self.pools().switch(Member::Point(point), true);
        }
        let mut spawned = 0;
        for point in points {
            if let Tenant::Due(_) = self.ledger().tenant(point) {
                self.end_wait(point);
                spawned += 1;
            }
        }
        self.run_spawns();
        Ok(spawned)
    }

    pub fn clear_region(&mut self, centre: [f32; 3], radius: f32, clearing: Clearing) -> Result<usize> {
        let (centre, radius) = region(centre, radius)?;
        let inside = self.npcs().filter(|npc| centre.distance(npc.position().into()) <= radius);
        let npcs: Vec<Id> = inside.map(|npc| npc.id()).collect();
        let mut points = self.points_within((centre, radius));
        if clearing == Clearing::StayOff {
            let ledger = self.ledger();
            let held_by = |&id| ledger.origin(id).filter(|&point| ledger.tenant(point) == Tenant::Npc(id));
            let homes: Vec<u32> = npcs.iter().filter_map(held_by).collect();
            for &point in points.iter().chain(&homes) {
                self.pools().switch(Member::Point(point), false);
            }
        }
        for &id in npcs.iter() {
            self.live().take_out(id, "its region was cleared");
        }
        points.retain(|&point| self.ledger().tenant(point) == Tenant::Object);
        for &point in &points {
            self.pools().vacate(point);
            self.announce_object(point, false);
        }
        Ok(npcs.len() + points.len())
    }

    fn points_within(&self, (centre, radius): (Vec3, f32)) -> Vec<u32> {
        self.directors
            .spawning()
            .points(self.npcs.clock)
            .filter(|point| point.distance(centre) <= radius)
            .map(|point| point.index)
            .collect()
    }
}

fn region(centre: [f32; 3], radius: f32) -> Result<(Vec3, f32)> {
    Ok((position("the centre", centre)?, within("the radius", radius, 0.0, f32::INFINITY)?))
}
