//! [Denizen](denizen), the NPC runtime, as a Bevy plugin.
//!
//! A world is an entity, and so is each NPC, actor, door, obstacle, projectile and host task in it. The plugin
//! keeps those in step with the world, and draws nothing. For everything else, such as orders, threat, paths and
//! saves, a [`DenizenWorld`] has all the methods of a [`denizen::World`].
//!
//! Bevy's types are part of this API, so each release of it is for one release of Bevy: this one is for 0.19.
//!
//! ```no_run
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*, bevy_transform::prelude::*};
//! use denizen_bevy::denizen::{Actor, EventKind, Seed, Spawn};
//! use denizen_bevy::prelude::*;
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     let world = commands.spawn(WorldSource::new(assets.load("outpost/denizen.toml"), Seed(7))).id();
//!     commands.spawn((DenizenActor(Actor::player()), InWorld(world), Transform::from_xyz(0.0, 0.0, 6.5)));
//!     commands.spawn((SpawnNpc(Spawn::of("melon")), InWorld(world), Transform::from_xyz(4.0, 0.0, 6.5)));
//! }
//!
//! fn mourn(event: On<DenizenEvent>) {
//!     if let EventKind::Died { .. } = event.kind {
//!         println!("{} died", event.entity);
//!     }
//! }
//!
//! # let mut app = App::new();
//! app.add_plugins(DenizenPlugin::default()).add_systems(Startup, start).add_observer(mourn);
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

#[cfg(feature = "animation")]
mod animation;
mod arrivals;
mod bodies;
mod events;
mod fixtures;
mod inhabitants;
#[cfg(feature = "inspector")]
mod inspector;
mod placement;
mod plugin;
mod poses;
mod project;
mod projectiles;
mod reader;
mod source;
mod tasks;
mod world;

pub use denizen;
pub use prelude::*;

/// All of the plugin's own items. None shares a name with Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "animation")]
    pub use crate::animation::NpcAnimations;
    pub use crate::arrivals::{DenizenActor, InWorld, SpawnNpc, WorldMembers};
    pub use crate::events::{DenizenEvent, DenizenFailure, WorldReloaded};
    pub use crate::fixtures::{DenizenObstacle, Fixture};
    pub use crate::inhabitants::{Dormant, HostDriven, Inhabitant, NpcKind, Vitals};
    pub use crate::plugin::{DenizenPlugin, DenizenSystems};
    pub use crate::poses::{NpcClip, NpcPose};
    pub use crate::project::ProjectAsset;
    pub use crate::projectiles::NpcProjectile;
    pub use crate::source::WorldSource;
    pub use crate::tasks::{HostTask, HostTaskAppExt};
    pub use crate::world::{DenizenWorld, ManualStep};
}
