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
}

impl Fixture {
    pub const REMOVED: Self = Self { mechanism: Mechanism::Removed, solid: None };

    /// As the level starts.
    pub fn of(fitting: &Fitting) -> Self {
        match fitting.clone() {
            Fitting::Door(solid, data) => {
                Self { mechanism: Mechanism::Door(Door::new(data)), solid: Some(solid) }
            }
            Fitting::Platform(solid, data) => {
                Self { mechanism: Mechanism::Platform(Platform::new(data)), solid: Some(solid) }
            }
            Fitting::Wall(solid, is_solid) => {
                Self { mechanism: Mechanism::Wall(is_solid), solid: Some(solid) }
            }
            Fitting::Link { enabled, .. } => Self { mechanism: Mechanism::Switch(enabled), solid: None },
        }
    }

    pub fn pose(&self) -> Pose {
        match &self.mechanism {
            Mechanism::Door(door) => door.pose(),
            Mechanism::Platform(platform) => Pose::moved(platform.offset()),
            Mechanism::Obstacle(pose) => *pose,
            Mechanism::Wall(_) | Mechanism::Switch(_) | Mechanism::Removed => Pose::AS_DRAWN,
        }
    }

    pub fn gate(&self) -> Gate {
        match &self.mechanism {
            Mechanism::Door(door) => door.gate(),
            Mechanism::Platform(platform) => platform.gate(),
            Mechanism::Wall(true) | Mechanism::Switch(false) => Gate::Barred,
            _ => Gate::Open,
        }
    }

    pub fn bounds(&self) -> Bounds {
        let solid = self.solid.as_ref().filter(|_| !matches!(self.mechanism, Mechanism::Wall(false)));
        solid.map_or(Bounds::EMPTY, |solid| solid.bounds(self.pose()))
    }

    pub fn cutters(&self, gate: GateId, body: BodySize) -> Vec<Cutter> {
        match (&self.mechanism, &self.solid) {
            (Mechanism::Door(_), Some(solid)) => solid.cutters(Pose::AS_DRAWN, body, Some(gate)),
            (Mechanism::Obstacle(pose), Some(solid)) => solid.cutters(*pose, body, None),
            _ => Vec::new(),
        }
    }
}
