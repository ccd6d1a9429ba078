//! Denizen's world and its step. It has no files, clocks, sockets or scripting language.
//!
//! Depend on the `denizen` crate, which offers all of this and loads projects too.

#![warn(missing_docs)]

mod animation;
mod brain;
mod combat;
mod effects;
mod error;
mod event;
mod faction;
mod kind;
mod level;
mod movement;
mod random;
mod senses;
mod social;
mod stock;
mod value;
mod world;

pub use animation::clip::{Clip, Model};
pub use brain::condition::Condition;
pub use brain::control::{Layer, Order, OrderId, OrderOutcome};
pub use brain::hosted::{Request, RequestId};
pub use brain::me::Me;
pub use brain::node::{Branch, Node, Schedule, State};
pub use brain::task::{Progress, StopReason, Task};
pub use combat::attacks::Attack;
pub use combat::weapon::Weapon;
pub use combat::{Blow, Difficulty, HitGroup};
pub use effects::{Asset, Particles, Sound};
pub use error::{Error, ErrorKind, Problem, Result, Severity};
pub use event::{Event, EventKind};
pub use faction::Relationship;
pub use kind::Kind;
pub use kind::traits::Locomotion;
pub use level::Level;
pub use level::builder::{Door, LevelBuilder, Platform, Shortcut};
pub use level::frame::Frame;
pub use movement::navigator::{Navigator, Path, PathPoint, PathStatus};
pub use movement::options::{Link, PathOptions};
pub use movement::positions::{PositionSearch, PositionTest};
pub use random::Seed;
pub use senses::hearing::{Stimulus, StimulusKind};
pub use senses::{Perception, SightLine};
pub use value::{Id, Value, units, yards};
pub use world::arrivals::{Actor, Spawn};
pub use world::company::ItemId;
pub use world::fixtures::{FixtureId, FixtureState, Obstacle, Operation};
pub use world::host::Host;
pub use world::pose::{ClipPose, Pose};
pub use world::projectiles::Projectile;
pub use world::view::{Npc, Someone};
pub use world::{PathQueue, World};

/// What sibling crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::animation::data::*;
    pub use crate::brain::declaration::{Declaration, Fallback, Parameter, Sort, TRAVEL_PARAMETERS};
    pub use crate::error::did_you_mean;
    pub use crate::faction::stock_factions;
    pub use crate::level::data::*;
    pub use crate::level::frame::{Frame, UpAxis};
    pub use crate::level::meshes::Bakery;
    pub use crate::stock::kinds::stock_kinds;
    pub use crate::stock::{stock_conditions, stock_tasks};
    pub use crate::world::blueprint::{Blueprint, Recipe};
    pub use denizen_nav::math::{WORLD_LIMIT, yaw_of};
    pub use denizen_nav::mesh::MeshPlan;
    pub use denizen_nav::{Material, Shape};
}
