//! One world's view of a level: its doors, platforms, obstacles and switches, and the meshes that they cut.

mod door;
mod fit;
mod fixture;
mod platform;
mod rays;
mod restore;
mod site;
mod solid;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use door::{Door, DoorData, DoorMotion};
use fixture::Fixture;
pub use fixture::Mechanism;
pub use platform::{Corner, Platform, PlatformData, Service};
pub use site::{Fitting, Site};
pub use solid::{Pose, Solid};

use crate::math::Bounds;
use crate::mesh::{BodySize, Cutter, GateId, NavMesh, TooDetailed};
use crate::path::{Filter, Gate, Limits};

/// What a tick changed, for those who hold paths.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// For each mesh, the tiles whose polygons were renumbered. Empty if there are none in any.
    pub rebuilt: Vec<BTreeSet<usize>>,
    /// A gate was barred, or stopped being so.
    pub gates: bool,
    /// Doors that have just come fully open (true) or stopped being so (false).
    pub doors: Vec<(GateId, bool)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Space {
    #[serde(skip, default = "Site::empty")]
    site: Arc<Site>,
    #[serde(skip)]
    meshes: Vec<NavMesh>,
    /// These three are indexed by gate. The site's fittings come first.
    fixtures: Vec<Fixture>,
    gates: Vec<Gate>,
    #[serde(skip)]
    bounds: Vec<Bounds>,
    /// Where cuts have come or gone since the last tick.
    dirty: Vec<Bounds>,
    /// The added fixtures as they were when the meshes were last cut.
    cuts: Arc<[Fixture]>,
}

impl Space {
    pub fn new(site: Arc<Site>) -> Self {
        let fixtures: Vec<Fixture> = site.fittings.iter().map(Fixture::of).collect();
        let (gates, bounds) = fixtures.iter().map(|fixture| (fixture.gate(), fixture.bounds())).unzip();
        Self { site, meshes: Vec::new(), fixtures, gates, bounds, dirty: Vec::new(), cuts: Arc::default() }
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn meshes(&self) -> &[NavMesh] {
        &self.meshes
    }

    /// Adds a mesh that was fitted to the site, and returns its number.
    pub fn add_mesh(&mut self, mut mesh: NavMesh) -> Result<usize, TooDetailed> {
        let cutters = self.cutters(mesh.body());
        mesh.recut(&cutters.iter().map(Cutter::bounds).collect::<Vec<_>>(), &cutters)?;
        self.meshes.push(mesh);
        Ok(self.meshes.len() - 1)
    }

    #[inline]
    pub fn filter<'a>(&'a self, mesh: usize, limits: &'a Limits) -> Filter<'a> {
        Filter::new(&self.meshes[mesh], limits, &self.gates)
    }

    pub fn mechanism(&self, gate: GateId) -> Option<&Mechanism> {
        self.fixtures.get(gate.0 as usize).map(|fixture| &fixture.mechanism)
    }

    /// Changes take effect on the next tick. Move an obstacle with `place` instead.
    pub fn mechanism_mut(&mut self, gate: GateId) -> Option<&mut Mechanism> {
        self.fixtures.get_mut(gate.0 as usize).map(|fixture| &mut fixture.mechanism)
    }

    pub fn platform(&self, gate: GateId) -> Option<&Platform> {
        match self.mechanism(gate)? {
            Mechanism::Platform(platform) => Some(platform),
            _ => None,
        }
    }

    pub fn bounds_of(&self, gate: GateId) -> Bounds {
        self.bounds.get(gate.0 as usize).copied().unwrap_or(Bounds::EMPTY)
    }

    /// A fixture's solid, and how that has been moved. A link has none.
    pub fn solid_of(&self, gate: GateId) -> Option<(&Solid, Pose)> {
        let fixture = self.fixtures.get(gate.0 as usize)?;
        Some((fixture.solid.as_deref()?, fixture.pose()))
    }

    /// The middle of a platform's deck, where it is now.
    pub fn deck(&self, gate: GateId) -> Option<Vec3> {
        let fixture = self.fixtures.get(gate.0 as usize)?;
        Some(fixture.solid.as_ref()?.deck(fixture.pose()))
    }

    /// Adds a door or an obstacle. It blocks sight at once, and paths from the next tick.
    pub fn add(&mut self, solid: Solid, mechanism: Mechanism) -> GateId {
        let fixture = Fixture { mechanism, solid: Some(Arc::new(solid)) };
        let is_free = |&index: &usize| matches!(self.fixtures[index].mechanism, Mechanism::Removed);
        let index =
            (self.site.fittings.len()..self.fixtures.len()).find(is_free).unwrap_or(self.fixtures.len());
        if index == self.fixtures.len() {
            self.fixtures.push(Fixture::REMOVED);
            self.gates.push(Gate::Open);
            self.bounds.push(Bounds::EMPTY);
        }
        self.gates[index] = fixture.gate();
        self.change(index, |slot| *slot = fixture);
        GateId(index as u32)
    }

    pub fn place(&mut self, obstacle: GateId, pose: Pose) {
        if matches!(self.mechanism(obstacle), Some(Mechanism::Obstacle(old)) if *old != pose) {
            self.change(obstacle.0 as usize, |fixture| fixture.mechanism = Mechanism::Obstacle(pose));
        }
    }

    /// Makes a wall solid or not: for sight at once, and for paths from the next tick.
    pub fn set_solid(&mut self, wall: GateId, is_solid: bool) {
        if let Some(Mechanism::Wall(old)) = self.mechanism_mut(wall) {
            *old = is_solid;
            self.bounds[wall.0 as usize] = self.fixtures[wall.0 as usize].bounds();
        }
    }

    /// Removes a door or an obstacle.
    pub fn remove(&mut self, gate: GateId) {
        if matches!(self.mechanism(gate), Some(Mechanism::Door(_) | Mechanism::Obstacle(_))) {
            self.change(gate.0 as usize, |fixture| *fixture = Fixture::REMOVED);
        }
    }

    fn change(&mut self, index: usize, edit: impl FnOnce(&mut Fixture)) {
        let footprint = |fixture: &Fixture| match (&fixture.mechanism, &fixture.solid) {
            (Mechanism::Door(_), Some(solid)) => solid.bounds(Pose::AS_DRAWN),
            _ => fixture.bounds(),
        };
        let before = footprint(&self.fixtures[index]);
        edit(&mut self.fixtures[index]);
        self.bounds[index] = self.fixtures[index].bounds();
        self.dirty.extend(
            [before, footprint(&self.fixtures[index])].into_iter().filter(|bounds| !bounds.is_empty()),
        );
    }

    /// The cuts made since the level was loaded.
    fn cutters(&self, body: BodySize) -> Vec<Cutter> {
        let added = (0..).map(GateId).skip(self.site.fittings.len()).zip(&*self.cuts);
        added.flat_map(|(gate, fixture)| fixture.cutters(gate, body)).collect()
    }

    /// Moves doors and platforms, and rebuilds the tiles that changes touched.
    ///
    /// A mesh that would become too detailed keeps its tiles as they were.
    pub fn advance(&mut self, seconds: f32, changes: &mut Changes) -> Result<(), TooDetailed> {
        changes.gates = false;
        changes.doors.clear();
        changes.rebuilt.clear();
        for (index, fixture) in self.fixtures.iter_mut().enumerate() {
            let pose = fixture.pose();
            match &mut fixture.mechanism {
                Mechanism::Door(door) => door.advance(seconds),
                Mechanism::Platform(platform) => platform.advance(seconds),
                _ => {}
            }
            if fixture.pose() != pose {
                self.bounds[index] = fixture.bounds();
            }
            let (old, new) = (std::mem::replace(&mut self.gates[index], fixture.gate()), fixture.gate());
            changes.gates |= (old == Gate::Barred) != (new == Gate::Barred);
            if matches!(fixture.mechanism, Mechanism::Door(_)) && (old == Gate::Open) != (new == Gate::Open) {
                changes.doors.push((GateId(index as u32), new == Gate::Open));
            }
        }
        let mut outcome = Ok(());
        if !self.dirty.is_empty() {
            self.cuts = self.fixtures[self.site.fittings.len()..].into();
        }
        for index in (0..self.meshes.len()).filter(|_| !self.dirty.is_empty()) {
            let body = self.meshes[index].body();
            let margin = Vec3::new(body.radius * 1.5, body.height, body.radius * 1.5);
            let dirty: Vec<Bounds> = self.dirty.iter().map(|bounds| bounds.grown(margin)).collect();
            let cutters = self.cutters(body);
            let rebuilt =
                self.meshes[index].recut(&dirty, &cutters).inspect_err(|&error| outcome = Err(error));
            changes.rebuilt.push(rebuilt.unwrap_or_default());
        }
        self.dirty.clear();
        outcome
    }
}
