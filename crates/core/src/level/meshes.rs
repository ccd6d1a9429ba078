//! A level's navmeshes, each baked when it is first needed.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::{Arc, MutexGuard, PoisonError};

use denizen_nav::Workers;
use denizen_nav::bake::{Scenery, bake};
use denizen_nav::mesh::{BodySize, GateId, MeshPlan, NavMesh, PackedMesh, plan_from_polygons};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Level;
use super::data::{LevelData, Role};
use crate::error::{Error, ErrorKind, Result};
use crate::hash::hash_of;

/// Raise it whenever the same level would bake differently, so that caches go stale.
const BAKER_REVISION: u32 = 4;
/// A mesh with more polygons takes seconds to build from its plan, and so is kept packed. So is any on a terrain.
const MOST_UNPACKED: usize = 100_000;

/// A mesh, as it is stored.
#[derive(Clone, Serialize, Deserialize)]
pub enum Bake {
    Plan(Arc<MeshPlan>),
    Packed(PackedMesh),
}

/// Where bakes are kept between runs, and who hears of their progress.
pub trait Bakery: Sync {
    /// The bake that was stored under `key`, if it is there and intact.
    fn load(&self, _key: u128) -> Option<Bake> {
        None
    }

    fn store(&self, _key: u128, _bake: &Bake) {}

    /// Called from any thread.
    fn progress(&self, _tiles_done: usize, _tiles: usize) {}
}

impl Bakery for () {}

#[derive(Clone)]
pub(crate) struct Baked {
    stored: Bake,
    pub mesh: NavMesh,
    /// The links and platforms that found no floor to join.
    pub loose: Vec<GateId>,
}

impl Level {
    fn known(&self) -> MutexGuard<'_, Vec<Baked>> {
        self.0.baked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn baked(&self, size: BodySize, workers: &Workers, bakery: &dyn Bakery) -> Result<Baked> {
        if let Some(baked) = self.known().iter().find(|baked| baked.mesh.body() == size) {
            return Ok(baked.clone());
        }
        let data = self.data();
        let baked = if let Some(navmesh) = &data.navmesh {
            self.fit(plan_from_polygons(navmesh.corners(), size).into(), workers)?
        } else if let Some(shipped) = data.bakes.iter().find(|plan| plan.body == size) {
            self.fit(shipped.clone().into(), workers)?
        } else if let Some(baked) = data.packed.iter().find_map(|shipped| self.open(shipped.clone(), size)) {
            baked
        } else {
            self.bake_or_load(size, workers, bakery)?
        };
        self.known().push(baked.clone());
        Ok(baked)
    }

    /// Its data, with the bakes made so far.
    pub(crate) fn with_bakes(&self) -> LevelData {
        let mut data = LevelData { bakes: Vec::new(), packed: Vec::new(), ..self.data().clone() };
        for baked in self.known().iter() {
            match &baked.stored {
                Bake::Plan(plan) => data.bakes.push(MeshPlan::clone(plan)),
                Bake::Packed(mesh) => data.packed.push(mesh.clone()),
            }
        }
        data
    }

    fn fit(&self, plan: Arc<MeshPlan>, workers: &Workers) -> Result<Baked> {
        let fitted = self.site().fit(MeshPlan::clone(&plan), workers);
        let (mesh, loose) = fitted.map_err(|error| self.beyond_limit(error))?;
        Ok(Baked { stored: Bake::Plan(plan), mesh, loose })
    }

    fn open(&self, packed: PackedMesh, size: BodySize) -> Option<Baked> {
        if packed.body != size {
            return None;
        }
        let mesh = packed.open(self.data().terrain.as_ref())?;
        Some(Baked { mesh, loose: packed.loose.clone(), stored: Bake::Packed(packed) })
    }

    fn bake_or_load(&self, size: BodySize, workers: &Workers, bakery: &dyn Bakery) -> Result<Baked> {
        let (data, site, areas) = (self.data(), self.site(), &self.0.volumes);
        let mut seeds: Vec<Vec3> = Vec::new();
        for entity in &data.entities {
            match &entity.role {
                Role::Marker | Role::PlayerStart | Role::Npc(_) => seeds.push(entity.position.into()),
                Role::Link(link) => seeds.extend([link.from, link.to].map(Vec3::from)),
                _ => {}
            }
        }
        let walls: Vec<_> = site.walls().into_iter().map(|(gate, wall)| (gate, wall.shapes())).collect();
        let ground =
            *self.0.fingerprint.get_or_init(|| hash_of(&(&data.shapes, &data.terrain, areas, &seeds, walls)));
        let key = hash_of(&(BAKER_REVISION, env!("CARGO_PKG_VERSION"), size, ground));
        // A packed mesh has the doors, lifts and links in it.
        let packed_key =
            hash_of(&(key, Vec::from_iter(self.fitted().map(|entity| (&entity.role, &entity.shapes)))));
        if let Some(Bake::Packed(packed)) = bakery.load(packed_key)
            && let Some(baked) = self.open(packed, size)
        {
            return Ok(baked);
        }
        let plan = match bakery.load(key) {
            Some(Bake::Plan(plan)) if plan.body == size && plan.is_sound() => plan,
            _ => {
                let scenery =
                    Scenery { shapes: &data.shapes, collision: &site.collision, areas, seeds: &seeds };
                let mut plan = bake(scenery, size, workers, &|done, all| bakery.progress(done, all))
                    .map_err(|error| self.beyond_limit(error))?;
                site.add_wall_tiles(&mut plan, workers).map_err(|error| self.beyond_limit(error))?;
                let plan = Arc::new(plan);
                if data.terrain.is_none() {
                    bakery.store(key, &Bake::Plan(plan.clone()));
                }
                plan
            }
        };
        let baked = self.fit(plan, workers)?;
        if data.terrain.is_none() && baked.mesh.poly_count() <= MOST_UNPACKED {
            return Ok(baked);
        }
        let packed = PackedMesh::of(&baked.mesh, baked.loose.clone(), workers);
        bakery.store(packed_key, &Bake::Packed(packed.clone()));
        Ok(self.open(packed, size).unwrap_or(baked))
    }

    fn beyond_limit(&self, cause: impl std::fmt::Display) -> Error {
        let (error, file) = (Error::new(ErrorKind::Limit, cause.to_string()), &self.data().file);
        if file.is_empty() { error } else { error.in_file(file) }
    }
}
