//! Keeps a world's meshes in step with its fixtures.

use std::collections::BTreeSet;

use glam::Vec3;

use super::fixture::{Footprint, Mechanism};
use super::{Fitting, Pose, Space};
use crate::math::Bounds;
use crate::mesh::{BodySize, Cutter, GateId, NavMesh, TooDetailed};

impl Space {
    /// Notes any change in how the meshes should have a fixture.
    pub(super) fn review_footprint(&mut self, index: usize) {
        let fixture = &self.fixtures[index];
        let carrier = fixture.carrier.and_then(|carrier| self.mechanism(carrier));
        let footprint = fixture.due_footprint(matches!(carrier, Some(Mechanism::Door(_))));
        let is_missing = match fixture.mechanism {
            Mechanism::Wall(is_solid) => !is_solid || footprint != Footprint::AsDrawn,
            _ => false,
        };
        if (footprint, is_missing) != (fixture.footprint, fixture.is_missing) {
            self.mark_footprint(index);
            self.fixtures[index].footprint = footprint;
            self.fixtures[index].is_missing = is_missing;
            self.mark_footprint(index);
        }
    }

    /// Has the tiles under a fixture's footprint cut again on the next tick.
    pub(super) fn mark_footprint(&mut self, index: usize) {
        let fixture = &self.fixtures[index];
        let solid = fixture.solid.as_ref().or_else(|| self.site.fittings.get(index)?.solid());
        let pose = match (&fixture.mechanism, fixture.footprint) {
            (&Mechanism::Obstacle(pose), _) | (_, Footprint::At(pose)) => pose,
            (_, Footprint::AsDrawn) => Pose::AS_DRAWN,
            (_, Footprint::Lifted) => return,
        };
        let bounds = solid.map_or(Bounds::EMPTY, |solid| solid.bounds(pose));
        if !bounds.is_empty() {
            self.dirty.push(bounds);
        }
    }

    /// Everywhere that the meshes may differ from how they were built.
    pub(super) fn all_footprints(&self) -> Vec<Bounds> {
        let mut all = Vec::new();
        let fitted = self.site.fittings.iter().zip(&self.fixtures);
        let moved = fitted.filter(|(_, fixture)| fixture.footprint != Footprint::AsDrawn);
        let solids = moved.map(|(fitting, fixture)| (fitting.solid(), fixture));
        for (solid, fixture) in solids.chain(self.cuts.iter().map(|cut| (cut.solid.as_ref(), cut))) {
            let Some(solid) = solid else { continue };
            all.push(solid.bounds(Pose::AS_DRAWN));
            if let (&Mechanism::Obstacle(pose), _) | (_, Footprint::At(pose)) =
                (&fixture.mechanism, fixture.footprint)
            {
                all.push(solid.bounds(pose));
            }
        }
        all.retain(|bounds| !bounds.is_empty());
        all
    }

    /// The cuts made since the level was loaded.
    fn cutters(&self, body: BodySize) -> Vec<Cutter> {
        let mut cutters = Vec::new();
        for (gate, (fitting, fixture)) in (0..).map(GateId).zip(self.site.fittings.iter().zip(&self.fixtures))
        {
            let Footprint::At(pose) = fixture.footprint else { continue };
            cutters.extend(match fitting {
                Fitting::Door(solid, _) => solid.cutters(pose, body, Some(gate)),
                Fitting::Wall(solid, _) => solid.cutters_above_step(pose, body, Some(gate)),
                Fitting::Platform(solid, _) => solid.cutters_above_step(pose, body, None),
                Fitting::Link { .. } => Vec::new(),
            });
        }
        let added = (0..).map(GateId).skip(self.site.fittings.len()).zip(&*self.cuts);
        cutters.extend(added.flat_map(|(gate, fixture)| fixture.cutters(gate, body)));
        cutters
    }

    /// Brings a mesh up to date round some footprints. Returns the tiles that were rebuilt.
    pub(super) fn recut(
        &self,
        mesh: &mut NavMesh,
        changed: &[Bounds],
    ) -> Result<BTreeSet<usize>, TooDetailed> {
        let (body, site) = (mesh.body(), &self.site);
        let mut dirty = mesh.swap_wall_tiles(
            |wall| self.fixtures.get(wall.0 as usize).is_some_and(|wall| wall.is_missing),
            |tile, walls| {
                let walls: Vec<_> = walls.iter().filter_map(|&wall| site.wall(wall)).collect();
                site.ground.bake_with(tile, &walls, body)
            },
        );
        let margin = Vec3::new(body.radius * 1.5, body.height, body.radius * 1.5);
        dirty.extend(changed.iter().map(|bounds| bounds.grown(margin)));
        let fitted = (0..).map(GateId).zip(&self.fixtures[..site.fittings.len()]);
        let lifted: Vec<GateId> = fitted
            .filter(|(_, fixture)| fixture.footprint != Footprint::AsDrawn)
            .map(|(gate, _)| gate)
            .collect();
        mesh.recut_without(&dirty, &self.cutters(body), &lifted)
    }
}
