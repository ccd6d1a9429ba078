//! Getting about: path options and queries, searches for a position, routes, posts and formations.

mod afloat;
mod cover;
mod formation;
mod journey;
mod navigator;
mod options;
mod ordered;
mod patrol;
mod positions;
mod post;
mod tether;

use std::sync::Arc;

use denizen_nav::crowd::Goal;
use denizen_nav::path::Limits;
use glam::Vec3;

use crate::error::Result;
use crate::roster::Facing;
use crate::value::{Id, within};

pub(crate) use afloat::Medium;
pub(crate) use cover::is_hidden;
pub use formation::Formation;
pub(crate) use journey::Journey;
pub use navigator::{Navigator, Path, PathPoint, PathStatus};
pub use options::PathOptions;
pub(crate) use ordered::{Errand, Station};
pub use patrol::Waypoint;
pub(crate) use patrol::{Pace, Route};
pub use positions::{PositionSearch, PositionTest};
pub(crate) use post::{DISTURBANCES, FACING, NEAR, Post};
pub(crate) use tether::Tether;

pub(crate) fn throw_velocity(velocity: [f32; 3]) -> Result<Vec3> {
    within("the speed of the throw in metres a second", Vec3::from(velocity).length(), 0.0, 1000.0)
        .map(|_| velocity.into())
}

/// What an NPC wants done with a body.
#[derive(Clone, Debug)]
pub(crate) enum MovementIntent {
    Go(Goal, Arc<Limits>),
    Halt,
    Face(Facing),
    Knock(Id, Vec3),
    Teleport(Vec3),
    /// Holds it at a spot, on the mesh or off it.
    Pin(Vec3),
    Unpin,
    Crouch(bool),
}
