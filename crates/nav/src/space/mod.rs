//! One world's view of a level: its doors, platforms, obstacles and switches, and the meshes that they cut.

mod cuts;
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

pub use door::{Door, DoorData, DoorMotion, Openers};
pub use fixture::Mechanism;
use fixture::{Fixture, Footprint};
pub use platform::{Corner, Platform, PlatformData, Service, Turning};
pub use site::{Fitting, Site};
pub use solid::{Pose, Solid};

use crate::math::Bounds;
use crate::mesh::{GateId, NavMesh, TooDetailed};
use crate::path::{Filter, Gate, Limits};

/// Seconds that a solid must stand still before it is cut into the meshes.
const SETTLING: f32 = 0.5;
/// A packed tile is let go of once it has been idle for between one and two times this many seconds.
const IDLING: f32 = 4.0;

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
    /// Seconds since a mesh let go of its idle tiles, and whose turn is next.
    #[serde(skip)]
    release: (f32, usize),
}

impl Space {
    pub fn new(site: Arc<Site>) -> Self {
        let fixtures: Vec<Fixture> = site.fittings.iter().map(Fixture::of).collect();
        let (gates, bounds) = fixtures.iter().map(|fixture| (fixture.gate(), fixture.bounds())).unzip();
        let mut space = Self {
            site,
            meshes: Vec::new(),
            fixtures,
            gates,
            bounds,
            dirty: Vec::new(),
            cuts: Arc::default(),
            release: (0.0, 0),
        };
        for index in 0..space.fixtures.len() {
            space.review_footprint(index);
        }
        space.dirty.clear();
        space
    }

    /// A copy whose use of packed tiles does not keep them in memory for this one.
    pub fn for_world(&self) -> Self {
        let mut copy = self.clone();
        for mesh in &mut copy.meshes {
            mesh.release_tiles();
        }
        copy
    }

    /// The meshes take turns, so that no tick pays for them all.
    fn release_idle_tiles(&mut self, seconds: f32) {
        let (waited, next) = &mut self.release;
        *waited += seconds;
        if *waited * self.meshes.len() as f32 >= IDLING {
            (*waited, *next) = (0.0, (*next + 1) % self.meshes.len());
            self.meshes[*next].release_idle_tiles();
        }
    }

    /// Whether a fixture came after the level was loaded.
    pub fn is_added(&self, gate: GateId) -> bool {
        gate.0 as usize >= self.site.fittings.len()
    }

    #[inline]
    pub fn site(&self) -> &Site {
        &self.site
    }

    #[inline]
    pub fn meshes(&self) -> &[NavMesh] {
        &self.meshes
    }

    /// Adds a mesh that was fitted to the site, and returns its number.
    pub fn add_mesh(&mut self, mut mesh: NavMesh) -> Result<usize, TooDetailed> {
        self.recut(&mut mesh, &self.all_footprints())?;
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

    pub fn pose_of(&self, gate: GateId) -> Pose {
        self.fixtures.get(gate.0 as usize).map_or(Pose::AS_DRAWN, Fixture::pose)
    }

    /// What someone rides who stands on a fixture: a platform, or a wall that is not where it was drawn.
    pub fn ridden_on(&self, gate: GateId) -> Option<GateId> {
        let fixture = self.fixtures.get(gate.0 as usize)?;
        match fixture.mechanism {
            Mechanism::Platform(_) => Some(gate),
            Mechanism::Wall(true) if fixture.footprint != Footprint::AsDrawn => {
                fixture.carrier.filter(|&carrier| self.platform(carrier).is_some()).or(Some(gate))
            }
            _ => None,
        }
    }

    /// The middle of a platform's deck, where it is now.
    pub fn deck(&self, gate: GateId) -> Option<Vec3> {
        let fixture = self.fixtures.get(gate.0 as usize)?;
        Some(fixture.solid.as_ref()?.deck(fixture.pose()))
    }

    /// Adds a door or an obstacle. It blocks sight at once, and paths from the next tick.
    pub fn add(&mut self, solid: Solid, mechanism: Mechanism) -> GateId {
        self.insert(Fixture::new(mechanism, Some(Arc::new(solid))))
    }

    /// Adds another of one of the level's fittings, as that starts.
    pub fn add_copy(&mut self, of: GateId) -> Option<GateId> {
        let fitting = self.site.fittings.get(of.0 as usize).filter(|fitting| fitting.solid().is_some())?;
        Some(self.insert(Fixture::of(fitting)))
    }

    /// Puts one of the level's fittings back as it starts.
    pub fn reset(&mut self, gate: GateId) {
        if let Some(fresh) = self.site.fittings.get(gate.0 as usize).map(Fixture::of) {
            self.replace(gate.0 as usize, fresh);
        }
    }

    /// Moves a door, a platform or a wall with its parent. One that `jumps` is taken to be at rest where it lands.
    pub fn carry(&mut self, gate: GateId, pose: Pose, carrier: Option<GateId>, jumps: bool) {
        let Some(fixture) = self.fixtures.get_mut(gate.0 as usize) else { return };
        fixture.carrier = carrier;
        if fixture.carried != pose && pose.is_sound() {
            fixture.carried = pose;
            fixture.settles_in = if jumps { 0.0 } else { SETTLING };
            self.bounds[gate.0 as usize] = fixture.bounds();
        }
    }

    fn insert(&mut self, fixture: Fixture) -> GateId {
        let is_free = |&index: &usize| matches!(self.fixtures[index].mechanism, Mechanism::Removed);
        let index =
            (self.site.fittings.len()..self.fixtures.len()).find(is_free).unwrap_or(self.fixtures.len());
        if index == self.fixtures.len() {
            self.fixtures.push(Fixture::REMOVED);
            self.gates.push(Gate::Open);
            self.bounds.push(Bounds::EMPTY);
        }
        self.gates[index] = fixture.gate();
        self.replace(index, fixture);
        GateId(index as u32)
    }

    /// The meshes keep the old one's footprint until the next tick.
    fn replace(&mut self, index: usize, new: Fixture) {
        self.change(index, |old| {
            *old = Fixture { footprint: old.footprint, is_missing: old.is_missing, ..new }
        });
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

    /// Removes anything that is solid.
    pub fn remove(&mut self, gate: GateId) {
        if self.solid_of(gate).is_some() {
            self.replace(gate.0 as usize, Fixture::REMOVED);
        }
    }

    fn change(&mut self, index: usize, edit: impl FnOnce(&mut Fixture)) {
        self.mark_footprint(index);
        edit(&mut self.fixtures[index]);
        self.bounds[index] = self.fixtures[index].bounds();
        self.mark_footprint(index);
    }

    /// Moves doors and platforms, and rebuilds the tiles that changes touched.
    ///
    /// A mesh that would become too detailed keeps its tiles as they were.
    pub fn advance(&mut self, seconds: f32, changes: &mut Changes) -> Result<(), TooDetailed> {
        self.release_idle_tiles(seconds);
        changes.gates = false;
        changes.doors.clear();
        changes.rebuilt.clear();
        for index in 0..self.fixtures.len() {
            let fixture = &mut self.fixtures[index];
            let pose = fixture.pose();
            fixture.settles_in = (fixture.settles_in - seconds).max(0.0);
            match &mut fixture.mechanism {
                Mechanism::Door(door) => door.advance(seconds),
                Mechanism::Platform(platform) => platform.advance(seconds),
                _ => {}
            }
            let is_door = matches!(fixture.mechanism, Mechanism::Door(_));
            if fixture.pose() != pose {
                self.bounds[index] = fixture.bounds();
                if !is_door {
                    fixture.settles_in = SETTLING;
                }
            }
            let new = match (&fixture.mechanism, self.site.fittings.get(index)) {
                // Its links are still in the meshes.
                (Mechanism::Removed, Some(Fitting::Platform(..))) => Gate::Barred,
                _ => fixture.gate(),
            };
            let old = std::mem::replace(&mut self.gates[index], new);
            changes.gates |= (old == Gate::Barred) != (new == Gate::Barred);
            if is_door && (old == Gate::Open) != (new == Gate::Open) {
                changes.doors.push((GateId(index as u32), new == Gate::Open));
            }
            self.review_footprint(index);
        }
        if self.dirty.is_empty() {
            return Ok(());
        }
        self.cuts = self.fixtures[self.site.fittings.len()..].into();
        let mut outcome = Ok(());
        let mut meshes = std::mem::take(&mut self.meshes);
        for mesh in &mut meshes {
            let rebuilt = self.recut(mesh, &self.dirty);
            if let Err(error) = rebuilt {
                outcome = Err(error);
            }
            changes.rebuilt.push(rebuilt.unwrap_or_default());
        }
        self.meshes = meshes;
        self.dirty.clear();
        outcome
    }
}
