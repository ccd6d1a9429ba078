//! The plugin, and the order of its systems.

use std::path::Path;
use std::sync::Arc;

use bevy_app::{App, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::intern::Interned;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use denizen::ProjectBuilder;

use crate::events::{DenizenEvent, DenizenFailure, WorldReloaded};
use crate::project::Configure;
use crate::{
    arrivals, bodies, events, fixtures, inhabitants, poses, project, projectiles, source, tasks, world,
};

/// Runs Denizen's worlds. Add it after Bevy's `AssetPlugin`, without which projects do not load as assets.
#[derive(Clone)]
pub struct DenizenPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    hot_reload: Option<bool>,
    configure: Configure,
}

/// The plugin's work in each frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DenizenSystems {
    /// Worlds are made and reloaded, and take in new entities, transforms and the answers of tasks.
    Input,
    /// Worlds run the ticks that are due.
    Step,
    /// Entities take on what happened, and events are sent.
    Output,
}

impl Default for DenizenPlugin {
    fn default() -> Self {
        Self {
            schedule: RunFixedMainLoop.intern(),
            hot_reload: None,
            configure: Arc::new(|_, builder| Ok(builder)),
        }
    }
}

impl DenizenPlugin {
    /// Runs in this schedule. By default it runs once a frame, after the fixed schedules and before `Update`.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Whether a project is loaded again when its files change. By default it is if Bevy watches its own assets.
    #[must_use]
    pub fn hot_reload(self, is_on: bool) -> Self {
        Self { hot_reload: Some(is_on), ..self }
    }

    /// Adds to each project that is loaded or reloaded as an asset: kinds in Rust, threads or a cache.
    /// `configure` is also given the asset's path.
    #[must_use]
    pub fn configure(
        self,
        configure: impl Fn(&Path, ProjectBuilder) -> denizen::Result<ProjectBuilder> + Send + Sync + 'static,
    ) -> Self {
        Self { configure: Arc::new(configure), ..self }
    }
}

impl Plugin for DenizenPlugin {
    fn build(&self, app: &mut App) {
        use DenizenSystems::{Input, Output, Step};

        project::add_loader(app, self.configure.clone(), self.hot_reload);
        let input = (
            source::follow_projects,
            inhabitants::match_after_jumps,
            arrivals::leave_old_worlds,
            arrivals::admit,
            bodies::exchange_places,
            fixtures::exchange_places,
            tasks::answer,
        );
        let output = (
            inhabitants::match_after_jumps,
            inhabitants::follow_events,
            poses::follow_npcs,
            bodies::follow_actors,
            fixtures::follow,
            projectiles::follow,
            tasks::start_and_stop,
            events::send,
            // Last, so that observers of its last events and tasks still find an NPC's entity.
            inhabitants::see_off,
        );
        app.add_message::<DenizenEvent>()
            .add_message::<DenizenFailure>()
            .add_message::<WorldReloaded>()
            .init_resource::<tasks::Outfitters>()
            .add_observer(arrivals::leave)
            .configure_sets(
                self.schedule,
                (Input, Step, Output).chain().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(self.schedule, input.chain().in_set(Input))
            .add_systems(self.schedule, world::advance.in_set(Step))
            .add_systems(self.schedule, output.chain().in_set(Output));
        #[cfg(feature = "inspector")]
        app.add_systems(
            self.schedule,
            crate::inspector::follow_manual_worlds.in_set(Step).after(world::advance),
        );
        #[cfg(feature = "animation")]
        app.add_systems(
            self.schedule,
            crate::animation::show_clips.in_set(Output).after(inhabitants::see_off),
        );
    }
}

impl std::fmt::Debug for DenizenPlugin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DenizenPlugin")
            .field("schedule", &self.schedule)
            .field("hot_reload", &self.hot_reload)
            .finish_non_exhaustive()
    }
}
