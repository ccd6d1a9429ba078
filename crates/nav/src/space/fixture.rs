//! One thing in a world that can bar the way: a door, a platform, an obstacle, a wall or a link's switch.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::door::Door;
use super::platform::Platform;
use super::site::Fitting;
use super::solid::{Pose, Solid};
use crate::math::Bounds;
use crate::mesh::{BodySize, Cutter, GateId};
use crate::path::Gate;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mechanism {
    Door(Door),
    Platform(Platform),
    Obstacle(Pose),
    /// Part of the level that can be broken or switched off. True while it is solid.
    Wall(bool),
    /// Of an authored link.
    Switch(bool),
    Removed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fixture {
    pub mechanism: Mechanism,
    pub solid: Option<Arc<Solid>>,
    /// How a parent or a template has moved it, on top of its own motion.
    #[serde(default)]
    pub carried: Pose,
    /// The door or platform that it is part of.
    #[serde(default)]
    pub carrier: Option<GateId>,
    /// Seconds until it has stood still for long enough to be cut into the meshes.
    #[serde(default)]
    pub settles_in: f32,
    /// These two are how the meshes have it.
    #[serde(default)]
    pub footprint: Footprint,
    #[serde(default)]
    pub is_missing: bool,
}

/// What moves is left out of the meshes until it stops, since a new cut spoils the paths round it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Footprint {
    #[default]
    AsDrawn,
    Lifted,
    At(Pose),
}

impl Fixture {
    pub const REMOVED: Self = Self::new(Mechanism::Removed, None);

    pub const fn new(mechanism: Mechanism, solid: Option<Arc<Solid>>) -> Self {
        Self {
            mechanism,
            solid,
            carried: Pose::AS_DRAWN,
            carrier: None,
            settles_in: 0.0,
            footprint: Footprint::AsDrawn,
            is_missing: false,
        }
    }

    /// As the level starts.
    pub fn of(fitting: &Fitting) -> Self {
        let mechanism = match fitting {
            Fitting::Door(_, data) => Mechanism::Door(Door::new(data.clone())),
            Fitting::Platform(_, data) => Mechanism::Platform(Platform::new(data.clone())),
            &Fitting::Wall(_, is_solid) => Mechanism::Wall(is_solid),
            &Fitting::Link { enabled, .. } => Mechanism::Switch(enabled),
        };
        Self::new(mechanism, fitting.solid().cloned())
    }

    pub fn pose(&self) -> Pose {
        let own = match &self.mechanism {
            Mechanism::Door(door) => door.pose(),
            Mechanism::Platform(platform) => platform.pose(),
            Mechanism::Obstacle(pose) => *pose,
            Mechanism::Wall(_) | Mechanism::Switch(_) | Mechanism::Removed => Pose::AS_DRAWN,
        };
        own.then(self.carried)
    }

    pub fn gate(&self) -> Gate {
        match &self.mechanism {
            Mechanism::Door(door) => door.gate(),
            // Its landings are where it was drawn.
            Mechanism::Platform(_) if self.carried != Pose::AS_DRAWN => Gate::Barred,
            Mechanism::Platform(platform) => platform.gate(),
            Mechanism::Wall(true) | Mechanism::Switch(false) => Gate::Barred,
            _ => Gate::Open,
        }
    }

    pub fn bounds(&self) -> Bounds {
        let solid = self.solid.as_ref().filter(|_| !matches!(self.mechanism, Mechanism::Wall(false)));
        solid.map_or(Bounds::EMPTY, |solid| solid.bounds(self.pose()))
    }

    /// How the meshes should have it now.
    pub fn due_footprint(&self, is_part_of_door: bool) -> Footprint {
        let pose = match &self.mechanism {
            Mechanism::Obstacle(_) | Mechanism::Switch(_) => return Footprint::AsDrawn,
            Mechanism::Removed if self.footprint == Footprint::AsDrawn => return Footprint::AsDrawn,
            Mechanism::Removed => return Footprint::Lifted,
            // The door's own gate stands for it, or nobody would try to open that.
            Mechanism::Wall(_) if is_part_of_door => return Footprint::Lifted,
            Mechanism::Platform(platform) if !platform.is_lift() => self.pose(),
            _ if self.carried == Pose::AS_DRAWN && self.carrier.is_none() => return Footprint::AsDrawn,
            Mechanism::Platform(_) | Mechanism::Wall(_) => self.pose(),
            Mechanism::Door(_) => self.carried,
        };
        if self.settles_in > 0.0 { Footprint::Lifted } else { Footprint::At(pose) }
    }

    /// Of one that was added to its world.
    pub fn cutters(&self, gate: GateId, body: BodySize) -> Vec<Cutter> {
        let Some(solid) = &self.solid else { return Vec::new() };
        match (&self.mechanism, self.footprint) {
            (Mechanism::Obstacle(pose), _) => solid.cutters(*pose, body, None),
            (Mechanism::Door(_), Footprint::AsDrawn) => solid.cutters(Pose::AS_DRAWN, body, Some(gate)),
            (Mechanism::Door(_), Footprint::At(pose)) => solid.cutters(pose, body, Some(gate)),
            (Mechanism::Wall(_), Footprint::AsDrawn) => {
                solid.cutters_above_step(Pose::AS_DRAWN, body, Some(gate))
            }
            (Mechanism::Wall(_), Footprint::At(pose)) => solid.cutters_above_step(pose, body, Some(gate)),
            (Mechanism::Platform(_), Footprint::At(pose)) => solid.cutters_above_step(pose, body, None),
            _ => Vec::new(),
        }
    }
}
