//! The part of a level that every world shares.

use std::sync::Arc;

use glam::Vec3;

use super::door::DoorData;
use super::platform::PlatformData;
use super::solid::Solid;
use crate::bake::{BakeError, Ground, Wall};
use crate::collision::Collision;
use crate::math::Bounds;
use crate::mesh::{AreaId, GateId, LinkKind, MeshPlan};
use crate::shape::{Material, Shape, Volume};
use crate::{HeightMap, Workers};

/// Something of the level's that can change. Its place in the list is its gate.
#[derive(Clone, Debug)]
pub enum Fitting {
    Door(Arc<Solid>, DoorData),
    Platform(Arc<Solid>, PlatformData),
    /// With whether it is solid at first.
    Wall(Arc<Solid>, bool),
    Link {
        kind: LinkKind,
        from: Vec3,
        to: Vec3,
        two_way: bool,
        enabled: bool,
        /// The floors that a ladder passes.
        landings: Vec<Vec3>,
    },
}

impl Fitting {
    pub(super) fn solid(&self) -> Option<&Arc<Solid>> {
        match self {
            Self::Door(solid, _) | Self::Platform(solid, _) | Self::Wall(solid, _) => Some(solid),
            Self::Link { .. } => None,
        }
    }
}

#[derive(Debug)]
pub struct Site {
    pub collision: Collision,
    pub(super) fittings: Vec<Fitting>,
    waters: Vec<Volume>,
    /// Empty if there are no walls.
    pub(super) ground: Ground,
}

impl Site {
    pub fn new(
        shapes: &[Shape],
        terrain: Option<Arc<HeightMap>>,
        areas: &[(AreaId, Shape)],
        fittings: Vec<Fitting>,
    ) -> Self {
        let waters =
            shapes.iter().filter(|shape| shape.material == Material::Water).map(Volume::of).collect();
        let has_walls = fittings.iter().any(|fitting| matches!(fitting, Fitting::Wall(..)));
        let ground = if has_walls { Ground::new(shapes, areas, terrain.clone()) } else { Ground::default() };
        Self { collision: Collision::new(shapes).on(terrain), fittings, waters, ground }
    }

    pub(super) fn wall(&self, gate: GateId) -> Option<Wall<'_>> {
        match self.fittings.get(gate.0 as usize)? {
            Fitting::Wall(solid, _) => Some((gate, solid)),
            _ => None,
        }
    }

    pub fn walls(&self) -> Vec<(GateId, &Solid)> {
        (0..self.fittings.len() as u32).filter_map(|gate| self.wall(GateId(gate))).collect()
    }

    /// Gives a bake of the fixed shapes the floor that is on walls.
    pub fn add_wall_tiles(&self, plan: &mut MeshPlan, workers: &Workers) -> Result<(), BakeError> {
        self.ground.add_wall_tiles(plan, &self.walls(), &self.collision, workers)
    }

    pub fn has_water(&self) -> bool {
        !self.waters.is_empty()
    }

    /// Whether any part of a line is in water, however thin a sheet that is.
    pub fn meets_water(&self, from: Vec3, to: Vec3) -> bool {
        let meets = |volume: &Volume| {
            let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
            for &(normal, offset) in &volume.planes {
                let [start, end] = [from, to].map(|point| normal.dot(point) - offset);
                match (start > 0.0, end > 0.0) {
                    (true, true) => return false,
                    (true, false) => enters = enters.max(start / (start - end)),
                    (false, true) => leaves = leaves.min(start / (start - end)),
                    (false, false) => {}
                }
            }
            enters <= leaves
        };
        let reach = Bounds::around([from, to]);
        self.waters.iter().any(|volume| volume.bounds.overlaps(&reach) && meets(volume))
    }

    pub fn is_in_water(&self, point: Vec3) -> bool {
        self.waters.iter().any(|volume| volume.contains(point))
    }
}
