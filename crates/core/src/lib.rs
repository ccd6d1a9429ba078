//! Denizen's world and its step. It has no files, clocks, sockets or scripting language.
//!
//! Depend on the `denizen` crate, which offers all of this and loads projects too.

#![warn(missing_docs)]

mod ability;
mod animation;
mod blueprint;
mod brain;
mod calendar;
mod clock;
mod combat;
mod conditions;
mod cylinder;
mod dormancy;
mod effects;
mod error;
mod event;
mod faction;
mod feed;
mod fixture;
mod hash;
mod intern;
#[doc(hidden)]
pub mod internal;
mod kind;
mod level;
mod logic;
mod matching;
mod movement;
mod parcel;
mod peek;
mod player;
mod population;
mod random;
mod roster;
mod save;
mod scene;
mod senses;
mod simulation;
mod social;
mod sparse;
mod spawn;
mod spots;
mod stock;
mod tasks;
mod threat;
mod value;
mod world;

pub use api::*;

/// All that the `denizen` crate offers of this one.
#[doc(hidden)]
pub mod api {
    pub use crate::ability::{Aim, Landing, Summons};
    pub use crate::animation::{Clip, Model};
    pub use crate::brain::{
        Branch, Condition, Landmark, Locomotion, Me, Nearby, Node, Npc, Order, Progress, Request, RequestId,
        Schedule, Someone, State, StopReason, Task, Timer,
    };
    pub use crate::calendar::GameEvent;
    pub use crate::combat::{Blow, Difficulty, Hindrance, Miss, Projectile, Weapon};
    pub use crate::dormancy::Dormancy;
    pub use crate::effects::{Asset, Sound};
    pub use crate::error::{Error, ErrorKind, Problem, Result, Severity};
    pub use crate::event::{
        EntityId, Event, EventKind, FixtureId, HitGroup, ItemId, Layer, Link, OrderId, OrderOutcome,
        Particles, SceneStage, SpotId,
    };
    pub use crate::faction::Relationship;
    pub use crate::feed::{Figure, Mirror, Missile, Observer, ShownClip, ShownFixture};
    pub use crate::fixture::{FixtureState, Obstacle, Operation, Prop};
    pub use crate::kind::{Ability, Attack, Kind, Line};
    pub use crate::level::{
        Door, Fallback, Frame, Level, LevelBuilder, MoveMode, Platform, Shortcut, Spot, Terrain, Trigger,
        Wire,
    };
    pub use crate::movement::{
        Formation, Navigator, Path, PathOptions, PathPoint, PathStatus, PositionSearch, PositionTest,
        Waypoint,
    };
    pub use crate::population::{Actor, Host, Spawn};
    pub use crate::random::Seed;
    pub use crate::roster::Aura;
    pub use crate::save::{Difference, SaveInfo};
    pub use crate::scene::{Scene, SceneStatus};
    pub use crate::senses::{Perception, SightLine, Stimulus, StimulusKind};
    pub use crate::spawn::{
        Clearing, EntryFormation, PointState, PoolStatus, Respawn, SpawnEntry, SpawnPoint, SpawnPointId,
        SpawnPool,
    };
    pub use crate::stock::stock_brain;
    pub use crate::threat::{Rank, Threat};
    pub use crate::value::{Id, Value, units, yards};
    pub use crate::world::{
        ClipPose, Entity, HoldUp, Item, KindMetrics, Metrics, PathQueue, Pose, Snapshot, SpotStatus,
        StuckNpc, World,
    };
}
