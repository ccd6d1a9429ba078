//! Either library's crowd, behind one interface.

use std::sync::Arc;

use denizen_nav::Workers;
use denizen_nav::crowd::{Agent, Body, Crowd, Goal, Travel};
use denizen_nav::mesh::NavMesh;
use denizen_nav::path::Limits;
use denizen_nav::space::{Changes, Site, Space};
use glam::Vec3;

use crate::Result;
use crate::detour::{self, Detour, Settings, Walker};
use crate::scenes::Scene;
use crate::trips::Trip;

pub const TICK: f32 = 1.0 / 30.0;
/// Polygons that Denizen's planner may visit in a tick.
const PATH_BUDGET: usize = 50_000;

pub trait Throng {
    fn tick(&mut self);
    fn positions(&self) -> Vec<Vec3>;
}

#[derive(Clone, Copy)]
pub enum Library {
    Detour(Settings),
    Denizen { threads: usize },
}

impl Library {
    /// A crowd with an agent on each trip, whose first paths are found already.
    /// Detour's crowd borrows its mesh, which is left in `store`.
    pub fn muster<'a>(
        self,
        scene: &Scene,
        walker: Walker,
        trips: &[Trip],
        store: &'a mut Option<Detour>,
    ) -> Result<Box<dyn Throng + 'a>> {
        match self {
            Self::Detour(settings) => {
                let detour = store.insert(Detour::new(&scene.mesh)?);
                let trips = detour.places(trips);
                let crowd = detour::Crowd::new(&mut detour.mesh, walker, settings, &trips);
                Ok(Box::new(crowd.ok_or("DetourCrowd refused an agent")?))
            }
            Self::Denizen { threads } => {
                let site = Site::new(&scene.shapes, None, &[], Vec::new());
                Ok(Box::new(Denizen::new(site, scene.mesh.clone(), walker, trips, threads)?))
            }
        }
    }

    pub fn threads(self) -> usize {
        match self {
            Self::Detour(_) => 1,
            Self::Denizen { threads } => threads,
        }
    }
}

impl Throng for detour::Crowd<'_> {
    fn tick(&mut self) {
        self.update(TICK);
    }

    fn positions(&self) -> Vec<Vec3> {
        detour::Crowd::positions(self)
    }
}

struct Denizen {
    crowd: Crowd,
    space: Space,
    changes: Changes,
    workers: Workers,
}

impl Denizen {
    fn new(site: Site, mesh: NavMesh, walker: Walker, trips: &[Trip], threads: usize) -> Result<Self> {
        let Walker { radius, height, speed, acceleration } = walker;
        let (mut crowd, mut space) = (Crowd::default(), Space::new(Arc::new(site)));
        let mesh = space.add_mesh(mesh)? as u16;
        let body = Body { radius, height, acceleration, travel: Travel::Walk, host_driven: false, mesh };
        let limits = Arc::new(Limits::default());
        for (slot, [from, to]) in trips.iter().enumerate() {
            crowd.insert(slot, body, from.position, &space);
            crowd.go(slot, Goal { point: to.position, within: 0.0, speed }, limits.clone());
        }
        let workers = Workers::new(threads);
        while crowd.path_waits().0 > 0 {
            crowd.plan(&space, &workers, PATH_BUDGET, TICK);
        }
        Ok(Self { crowd, space, changes: Changes::default(), workers })
    }
}

impl Throng for Denizen {
    fn tick(&mut self) {
        if self.space.advance(TICK, &mut self.changes).is_ok() {
            self.crowd.adapt(&self.space, &self.changes);
        }
        self.crowd.plan(&self.space, &self.workers, PATH_BUDGET, TICK);
        self.crowd.advance(&mut self.space, &self.workers, TICK);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.crowd.agents().iter().map(Agent::position).collect()
    }
}
