//! Spawn points and pools.

use denizen::{SpawnEntry, SpawnPointId, SpawnPool, World};
use godot::prelude::*;

use super::DenizenWorld;
use super::cast::is_present;
use super::start::those_of;
use crate::convert::whole;
use crate::failure::{Code, Failure, Result, invalid, reported};
use crate::nodes::key_of;
use crate::nodes::spawn::DenizenSpawn;

#[godot_api(secondary)]
impl DenizenWorld {
    /// Adds a pool for spawn nodes that are still to come, with the most NPCs that it has at once. 0 is no limit.
    #[func]
    fn add_pool(&mut self, pool: String, cap: i64) -> Code {
        self.change(|world| Ok(world.add_spawns([], [pool_of(&pool, cap)?]).map(drop)?))
    }

    /// Switches a pool. On, it fills at once. Off, its timers are cancelled and its NPCs live on.
    #[func]
    fn set_pool_active(&mut self, pool: String, active: bool) -> Code {
        self.change(|world| Ok(world.set_pool_active(&pool, active)?))
    }

    /// Says that the world was down for this many seconds, so that respawns catch up.
    #[func]
    fn skip_downtime(&mut self, seconds: f64) -> Code {
        self.change(|world| Ok(world.skip_downtime(seconds)?))
    }
}

fn pool_of(name: &str, cap: i64) -> Result<SpawnPool> {
    Ok(SpawnPool::new(name).cap(whole("a pool's cap", cap)?))
}

impl DenizenWorld {
    pub(super) fn pools_given(&self) -> Result<Vec<SpawnPool>> {
        self.pools.iter_shared().map(|(name, cap)| pool_of(&name.to_string(), cap)).collect()
    }

    pub(super) fn add_pools(&self, world: &mut World) -> Result<()> {
        let pools = self.pools_given()?;
        if !pools.is_empty() {
            world.add_spawns([], pools)?;
        }
        Ok(())
    }

    fn key_of_point(&self, node: InstanceId) -> Option<u64> {
        self.spawns.iter().find(|(_, spawn)| spawn.instance_id_unchecked() == node).map(|(&key, _)| key)
    }

    pub fn point_of(&self, node: InstanceId) -> Result<SpawnPointId> {
        let world = self.world()?;
        let point =
            self.key_of_point(node).and_then(|key| world.spawn_point_by_key(key)).map(|point| point.id());
        point.ok_or_else(|| Failure::new(Code::ERR_DOES_NOT_EXIST, "the spawn node is not in the world"))
    }

    /// All at once, so that a pool's first draw is among them all.
    /// It must come after the scenery, since a point with no floor is a fault, and a moving body may be that floor.
    pub(super) fn add_points(&mut self, nodes: &[Gd<Node3D>]) {
        let points = those_of::<DenizenSpawn>(nodes);
        let mut new = Vec::new();
        for node in &points {
            let entry = reported(self.register(node).map_err(|failure| failure.of(node))).flatten();
            new.extend(entry.map(|entry| (node, entry)));
        }
        let Some(run) = self.run.as_mut().filter(|_| !new.is_empty()) else { return };
        if run.world.add_spawns(new.iter().map(|(_, entry)| entry.clone()), []).is_err() {
            for (node, entry) in new {
                reported(run.world.add_spawns([entry], []).map_err(|error| Failure::from(error).of(node)));
            }
        }
    }

    /// Gives the entry to add, unless the world has the point from a save or from an earlier node.
    fn register(&mut self, node: &Gd<DenizenSpawn>) -> Result<Option<SpawnEntry>> {
        let known = self.key_of_point(node.instance_id());
        let key = known.unwrap_or_else(|| key_of(&node.clone().upcast(), node.bind().key, &self.to_gd()));
        if known.is_none() && self.spawns.get(&key).is_some_and(is_present) {
            return Err(invalid(format!("another spawn node has the key {key}")));
        }
        self.spawns.insert(key, node.clone());
        let world = self.world_mut()?;
        match world.spawn_point_by_key(key).map(|point| point.id()) {
            None => return node.bind().entry(key).map(Some),
            Some(point) if known.is_none() => world.set_point_active(point, true)?,
            Some(_) => {}
        }
        Ok(None)
    }

    pub(super) fn close_departed_points(&mut self) {
        let Some(run) = &mut self.run else { return };
        for (key, _) in self.spawns.extract_if(.., |_, node| !is_present(node)) {
            if let Some(point) = run.world.spawn_point_by_key(key).map(|point| point.id()) {
                reported(run.world.set_point_active(point, false).map_err(Into::into));
            }
        }
    }
}
