//! Denizen's world and its step. It has no files, clocks, sockets or scripting language.
//!
//! Depend on the `denizen` crate, which offers all of this and loads projects too.

#![warn(missing_docs)]

mod ability;
mod animation;
mod brain;
mod combat;
mod effects;
mod error;
mod event;
mod faction;
mod feed;
mod hash;
#[doc(hidden)]
pub mod internal;
mod kind;
mod level;
mod logic;
mod movement;

mod player;
mod random;
mod save;
mod scene;
mod seldom;
mod senses;
mod social;
mod spawn;
mod stock;
mod threat;
mod value;
mod world;

pub use api::*;

/// All that the `denizen` crate offers of this one.
#[doc(hidden)]
pub mod api {
    pub use crate::ability::aura::Aura;
    pub use crate::ability::{Ability, Aim, Landing};
    pub use crate::animation::clip::{Clip, Model};
    pub use crate::brain::condition::Condition;
    pub use crate::brain::control::Layer;
    pub use crate::brain::hosted::{Request, RequestId};
    pub use crate::brain::me::Me;
    pub use crate::brain::node::{Branch, Node, Schedule, State};
    pub use crate::brain::order::{Order, OrderId, OrderOutcome};
    pub use crate::brain::task::{Progress, StopReason, Task};
    pub use crate::brain::timers::Timer;
    pub use crate::combat::attacks::Attack;
    pub use crate::combat::hindrance::{Hindrance, Miss};
    pub use crate::combat::weapon::Weapon;
    pub use crate::combat::{Blow, Difficulty, HitGroup};
    pub use crate::effects::{Asset, Particles, Sound};
    pub use crate::error::{Error, ErrorKind, Problem, Result, Severity};
    pub use crate::event::{Event, EventKind};
    pub use crate::faction::Relationship;
    pub use crate::feed::{Figure, Mirror, Missile, Observer, ShownClip, ShownFixture};
    pub use crate::kind::Kind;
    pub use crate::kind::traits::Locomotion;
    pub use crate::level::Level;
    pub use crate::level::builder::LevelBuilder;
    pub use crate::level::fittings::{Door, Platform, Shortcut};
    pub use crate::level::frame::Frame;
    pub use crate::logic::api::*;
    pub use crate::movement::formation::Formation;
    pub use crate::movement::navigator::{Navigator, Path, PathPoint, PathStatus};
    pub use crate::movement::options::{Link, PathOptions};
    pub use crate::movement::patrol::Waypoint;
    pub use crate::movement::positions::{PositionSearch, PositionTest};
    pub use crate::random::Seed;
    pub use crate::save::difference::Difference;
    pub use crate::senses::hearing::{Stimulus, StimulusKind};
    pub use crate::senses::{Perception, SightLine};
    pub use crate::spawn::api::*;
    pub use crate::spawn::request::Spawn;
    pub use crate::threat::{Rank, Threat};
    pub use crate::value::{Id, Value, units, yards};
    pub use crate::world::World;
    pub use crate::world::arrivals::Actor;
    pub use crate::world::dormancy::Dormancy;
    pub use crate::world::explain::HoldUp;
    pub use crate::world::fixtures::{FixtureId, FixtureState, Obstacle, Operation};
    pub use crate::world::host::Host;
    pub use crate::world::items::{Item, ItemId};
    pub use crate::world::pose::{ClipPose, Pose};
    pub use crate::world::projectiles::Projectile;
    pub use crate::world::queries::PathQueue;
    pub use crate::world::saving::SaveInfo;
    pub use crate::world::snapshot::Snapshot;
    pub use crate::world::view::{Npc, Someone};
}
