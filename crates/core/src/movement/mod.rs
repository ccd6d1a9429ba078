//! Getting about: path options and queries, the tasks that travel, and turning.

mod afloat;
mod cover;
mod facing;
mod following;
pub mod formation;
pub mod journey;
pub mod navigator;
pub mod options;
pub mod ordered;
pub mod patrol;
pub mod positions;
pub mod post;
pub mod pursuit;
pub mod tasks;
mod trips;
pub mod turning;

use glam::Vec3;

use crate::error::Result;
use crate::value::within;

pub(crate) fn throw_velocity(velocity: [f32; 3]) -> Result<Vec3> {
    within("the speed of the throw", Vec3::from(velocity).length(), 0.0, 1000.0).map(|_| velocity.into())
}
