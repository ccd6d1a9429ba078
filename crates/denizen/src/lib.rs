//! An NPC runtime for games. A host hands it a level, kinds of NPC and what the players do; it hands
//! back where each NPC is and what happened. It owns no window, renderer or physics engine.
//!
//! Lengths are in metres and times in seconds, with Y up and right-handed axes. A yaw is in degrees
//! anticlockwise from +X, seen from above.
//!
//! ```
//! use denizen::{Actor, EventKind, Kind, Level, Project, Seed, Spawn};
//!
//! let level = Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
//! let ghoul = Kind::new("ghoul").extends("monster").health(40.0).speed(4.0);
//! let project = Project::builder(level).kind(ghoul).build()?; // or Project::load("outpost")?
//!
//! let mut world = project.world(Seed(7))?;
//! world.spawn(Spawn::of("ghoul").at([-10.0, 0.0, 0.0]))?;
//! let player = world.add_actor(Actor::player().at([5.0, 0.0, 0.0]))?;
//!
//! let mut blows = 0;
//! for _frame in 0..600 {
//!     world.move_actor(player, [5.0, 0.0, 0.0], 180.0)?;
//!     world.advance(1.0 / 60.0)?;
//!     blows += world.events().iter().filter(|event| matches!(event.kind, EventKind::Damaged { .. })).count();
//!     for pose in world.poses() {
//!         // Draw the NPC at pose.position, facing pose.yaw.
//!     }
//! }
//! assert!(blows > 0);
//! # Ok::<(), denizen::Error>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Load or make content | [`Project`], [`Level`], [`Kind`], [`SpawnEntry`], [`Scene`] |
//! | Write a brain | [`Node`], [`Condition`], [`Task`], [`Me`] |
//! | Run it | [`World`], [`Actor`], [`Order`], [`Event`], [`Pose`], [`Host`] |
//! | Keep or send it | [`Snapshot`], [`SaveFile`], [`Recorder`], [`Observer`] |
//! | Ask why | [`Npc::reason`], [`World::explain_sight`], [`Console`], [`Project::check`] |
//!
//! The feature `luau`, on by default, reads scripts and needs a C++ compiler. `inspector` adds the debugger.
//!
//! Some types implement `Serialize` and `Deserialize`, since saves and recordings hold them. In a format that names
//! its fields, a later release reads what an earlier one wrote. The names themselves are not part of the API.

#![warn(missing_docs)]

mod cache;
mod check;
mod console;
mod determinism;
mod fgd;
mod folder;
mod game_models;
#[cfg(feature = "inspector")]
mod inspector;
#[doc(hidden)]
pub mod internal;
mod level_file;
mod listing;
mod manifest;
mod model_file;
mod outputs;
mod playtest;
mod project;
mod recording;
mod reload;
mod save_file;
#[cfg(feature = "luau")]
mod scenario;
mod sealed;
mod strays;

pub use check::{Findings, Rehearsal, SceneOutcome};
pub use console::{Console, ConsoleScript};
pub use denizen_core::api::*;
pub use denizen_import::fgd::{Editor, Fgd};
pub use denizen_import::{Files, Text, with_files};
pub use determinism::Divergence;
#[cfg(feature = "inspector")]
pub use inspector::{Inspector, InspectorBuilder, Screening};
pub use level_file::LevelInfo;
pub use model_file::{ClipEvent, ClipInfo, ModelFile};
pub use playtest::{Finding, FindingSort, Playtest, PlaytestReport, Style};
pub use project::{KindInfo, Project, ProjectBuilder};
pub use recording::{Recorder, Recording};
pub use reload::Watcher;
pub use save_file::SaveFile;
#[cfg(feature = "luau")]
pub use scenario::{Decision, NpcAccount, Scenarios, TestFailure, TestResult};
