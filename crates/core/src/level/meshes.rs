//! A level's navmeshes: one for each size of body, baked when it is first needed.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::{Arc, PoisonError};

use denizen_nav::Workers;
use denizen_nav::bake::{Terrain, bake};
use denizen_nav::mesh::{BodySize, GateId, MeshPlan, NavMesh, plan_from_polygons};
use glam::Vec3;

use super::Level;
use super::data::Role;
use crate::error::{Error, ErrorKind, Result};
use crate::hash::hash_of;
use crate::value::METRES_PER_UNIT;

/// Raise it whenever the same level would bake differently, so that caches go stale.
const BAKER_REVISION: u32 = 3;

/// Where bakes are kept between runs, and who hears of their progress.
pub trait Bakery: Sync {
    /// The bake that was stored under `key`, if it is there and intact.
    fn load(&self, _key: u128) -> Option<MeshPlan> {
        None
    }

    fn store(&self, _key: u128, _plan: &MeshPlan) {}

    /// Called from any thread.
    fn progress(&self, _tiles_done: usize, _tiles: usize) {}
}

impl Bakery for () {}

#[derive(Clone)]
pub(crate) struct Baked {
    pub plan: Arc<MeshPlan>,
    pub mesh: NavMesh,
    /// The links and platforms that found no floor to join.
    pub loose: Vec<GateId>,
}

impl Level {
    /// The size of mesh that serves a body. A host's navmesh serves all.
    pub(crate) fn size_for(&self, radius: f32, height: f32, own_step: Option<f32>) -> BodySize {
        let data = self.data();
        let (radius, height) = if data.navmesh.is_some() {
            (data.usual_body.radius, data.usual_body.height)
        } else {
            (radius, height)
        };
        // Eighteen of Quake's units, in proportion where a project has scaled its level.
        let step = METRES_PER_UNIT * 18.0 * (data.usual_body.radius / (METRES_PER_UNIT * 16.0));
        // A lower step needs no mesh of its own, since paths can leave out the steps that are too high.
        let own_step = own_step.map(|own| own.min(height * 0.75));
        let step = own_step.filter(|&own| own > step + 0.01 && data.navmesh.is_none()).unwrap_or(step);
        BodySize { radius, height, step }
    }

    pub(crate) fn baked(&self, size: BodySize, workers: &Workers, bakery: &dyn Bakery) -> Result<Baked> {
        let known = || self.0.baked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(baked) = known().iter().find(|baked| baked.plan.body == size) {
            return Ok(baked.clone());
        }
        let plan = self.plan(size, workers, bakery)?;
        let (mesh, loose) =
            self.site().fit(plan.clone(), workers).map_err(|error| self.beyond_limit(error))?;
        let baked = Baked { plan: Arc::new(plan), mesh, loose };
        known().push(baked.clone());
        Ok(baked)
    }

    /// The bakes made so far.
    pub(crate) fn plans(&self) -> Vec<MeshPlan> {
        let baked = self.0.baked.lock().unwrap_or_else(PoisonError::into_inner);
        baked.iter().map(|baked| MeshPlan::clone(&baked.plan)).collect()
    }

    fn plan(&self, size: BodySize, workers: &Workers, bakery: &dyn Bakery) -> Result<MeshPlan> {
        let data = self.data();
        if let Some(navmesh) = &data.navmesh {
            return Ok(plan_from_polygons(navmesh.corners(), size));
        }
        if let Some(shipped) = data.bakes.iter().find(|plan| plan.body == size) {
            return Ok(shipped.clone());
        }
        let (site, areas) = (self.site(), &self.0.volumes);
        let mut seeds: Vec<Vec3> = Vec::new();
        for entity in &data.entities {
            match &entity.role {
                Role::Marker | Role::PlayerStart | Role::Npc(_) => seeds.push(entity.position.into()),
                Role::Link(link) => seeds.extend([link.from, link.to].map(Vec3::from)),
                _ => {}
            }
        }
        let walls: Vec<_> = site.walls().into_iter().map(|(gate, wall)| (gate, wall.shapes())).collect();
        let key =
            hash_of(&(BAKER_REVISION, env!("CARGO_PKG_VERSION"), size, &data.shapes, areas, &seeds, walls));
        if let Some(cached) = bakery.load(key).filter(|plan| plan.body == size && plan.is_sound()) {
            return Ok(cached);
        }
        let terrain = Terrain { shapes: &data.shapes, collision: &site.collision, areas, seeds: &seeds };
        let mut plan = bake(terrain, size, workers, &|done, all| bakery.progress(done, all))
            .map_err(|error| self.beyond_limit(error))?;
        site.add_wall_tiles(&mut plan, workers).map_err(|error| self.beyond_limit(error))?;
        bakery.store(key, &plan);
        Ok(plan)
    }

    fn beyond_limit(&self, cause: impl std::fmt::Display) -> Error {
        let (error, file) = (Error::new(ErrorKind::Limit, cause.to_string()), &self.data().file);
        if file.is_empty() { error } else { error.in_file(file) }
    }
}
