//! What a host can do to points and pools.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::view::{PointState, SpawnPointId};
use crate::error::{Error, ErrorKind, Result};
use crate::spawn::entry::{SpawnEntry, SpawnPool};
use crate::spawn::ledger::Tenant;
use crate::spawn::table::{Member, SpawnTable};
use crate::value::{Id, invalid, position, within};
use crate::world::World;
use crate::world::tape::taped;

/// What becomes of the spawn points of a region that is cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Clearing {
    /// They respawn, as after a death.
    Respawn,
    /// They are switched off, until [`World::respawn_region`] or [`World::set_point_active`].
    StayOff,
}

impl World {
    /// Adds entries and pools to this world alone, and fills them at once. They may name those that it has.
    /// If any is refused, none is added.
    pub fn add_spawns(
        &mut self,
        entries: impl IntoIterator<Item = SpawnEntry>,
        pools: impl IntoIterator<Item = SpawnPool>,
    ) -> Result<Vec<SpawnPointId>> {
        let entries: Vec<SpawnEntry> = entries.into_iter().collect();
        let pools: Vec<SpawnPool> = pools.into_iter().collect();
        taped!(self.add_spawns(entries, pools));

        let first = self.spawn_tables().point_count();
        let table = SpawnTable::after(self.spawn_tables(), entries, &pools, &self.blueprint)?;
        self.state.spawning.added.append(table);
        self.pools().open();
        self.run_spawns();
        Ok((first..self.spawn_tables().point_count()).map(|point| self.point_at(point).id()).collect())
    }

    /// Switches a pool, and so all inside it. On, it fills at once. Off, its timers are cancelled and its NPCs live on.
    pub fn set_pool_active(&mut self, name: &str, is_active: bool) -> Result<()> {
        taped!(self.set_pool_active(name, is_active));
        let pool = self.spawn_tables().pool_named(name)?;
        self.pools().switch(Member::Pool(pool), is_active);
        self.run_spawns();
        Ok(())
    }

    /// Switches one point. If it was pending and goes off, its pool draws another.
    pub fn set_point_active(&mut self, point: SpawnPointId, is_active: bool) -> Result<()> {
        taped!(self.set_point_active(point, is_active));
        let point = self.spawn_point(point)?.index;
        self.pools().switch(Member::Point(point), is_active);
        self.run_spawns();
        Ok(())
    }

    /// Spawns at a point that is not occupied, now, and gives the NPC. An object has no id.
    ///
    /// It takes a spare slot of its pool, or else a pending one. If the living fill the pool, an NPC is spawned
    /// outside it, and an object is refused.
    pub fn spawn_at(&mut self, point: SpawnPointId) -> Result<Option<Id>> {
        taped!(self.spawn_at(point));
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
        self.people_point(index)
    }

    /// Says that the object at a point has been taken, so that its pool draws a successor.
    pub fn take_object(&mut self, point: SpawnPointId) -> Result<()> {
        taped!(self.take_object(point));
        let point = self.spawn_point(point)?;
        if point.state() != PointState::Object {
            return Err(invalid(format!("there is no object at the spawn point `{}`", point.identity())));
        }
        let index = point.index;
        self.pools().vacate(index);
        Ok(())
    }

    /// Switches on the points within a radius, which may be infinite, and spawns now at each that is pending,
    /// even if it is held or would never come back. Returns how many that is.
    pub fn respawn_region(&mut self, centre: [f32; 3], radius: f32) -> Result<usize> {
        taped!(self.respawn_region(centre, radius));
        let points = self.points_within(region(centre, radius)?);
        points.iter().for_each(|&point| self.pools().switch(Member::Point(point), true));
        let mut spawned = 0;
        for point in points {
            if let Tenant::Due(_) = self.state.spawning.ledger.tenant(point) {
                self.end_wait(point);
                spawned += 1;
            }
        }
        self.run_spawns();
        Ok(spawned)
    }

    /// Removes the NPCs, corpses and objects within a radius, which may be infinite, and returns how many.
    ///
    /// `clearing` is for the points within it, and for those of the living that are removed.
    pub fn clear_region(&mut self, centre: [f32; 3], radius: f32, clearing: Clearing) -> Result<usize> {
        taped!(self.clear_region(centre, radius, clearing));
        let (centre, radius) = region(centre, radius)?;
        let inside = self.npcs().filter(|npc| centre.distance(npc.position().into()) <= radius);
        let npcs: Vec<Id> = inside.map(|npc| npc.id()).collect();
        let mut points = self.points_within((centre, radius));
        if clearing == Clearing::StayOff {
            let ledger = &self.state.spawning.ledger;
            let held_by = |&id| ledger.origin(id).filter(|&point| ledger.tenant(point) == Tenant::Npc(id));
            let homes: Vec<u32> = npcs.iter().filter_map(held_by).collect();
            points.iter().chain(&homes).for_each(|&point| self.pools().switch(Member::Point(point), false));
        }
        npcs.iter().for_each(|&id| self.take_out(id, "its region was cleared"));
        points.retain(|&point| self.state.spawning.ledger.tenant(point) == Tenant::Object);
        for &point in &points {
            self.pools().vacate(point);
            self.announce_object(point, false);
        }
        Ok(npcs.len() + points.len())
    }

    fn points_within(&self, (centre, radius): (Vec3, f32)) -> Vec<u32> {
        self.spawn_points()
            .filter(|point| point.distance(centre) <= radius)
            .map(|point| point.index)
            .collect()
    }
}

fn region(centre: [f32; 3], radius: f32) -> Result<(Vec3, f32)> {
    Ok((position("the centre", centre)?, within("the radius", radius, 0.0, f32::INFINITY)?))
}
