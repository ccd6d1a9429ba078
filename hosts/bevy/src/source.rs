//! Worlds that are made from a project asset, and follow it when it changes.

use std::sync::Arc;

use bevy_asset::{Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use denizen::{Project, Seed};

use crate::events::{Announce, WorldReloaded, log_problems};
use crate::project::ProjectAsset;
use crate::world::DenizenWorld;

/// Gives its entity a [`DenizenWorld`] once the project has loaded, and carries that over each reload.
///
/// Inserting another starts a new world, which the old one's actors and obstacles join.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = end_world)]
#[require(Tried)]
pub struct WorldSource {
    project: Handle<ProjectAsset>,
    seed: Seed,
}

impl WorldSource {
    /// For a world of this project.
    pub fn new(project: Handle<ProjectAsset>, seed: Seed) -> Self {
        Self { project, seed }
    }

    /// Its project.
    pub fn project(&self) -> &Handle<ProjectAsset> {
        &self.project
    }
}

/// The last build of the project that was offered to the world, so that a refusal is reported once.
#[derive(Component, Default)]
pub(crate) struct Tried(Option<Arc<Project>>);

fn end_world(mut ecs: DeferredWorld, context: HookContext) {
    if let Some(mut tried) = ecs.get_mut::<Tried>(context.entity) {
        tried.0 = None;
    }
    ecs.commands().entity(context.entity).try_remove::<DenizenWorld>();
}

pub(crate) fn follow_projects(
    mut sources: Query<(Entity, &WorldSource, &mut Tried, Option<&mut DenizenWorld>)>,
    projects: If<Res<Assets<ProjectAsset>>>,
    mut commands: Commands,
) {
    for (entity, source, mut tried, world) in &mut sources {
        let Some(ProjectAsset(project)) = projects.get(&source.project) else { continue };
        if tried.0.as_ref().is_some_and(|tried| Arc::ptr_eq(tried, project)) {
            continue;
        }
        tried.0 = Some(project.clone());
        let outcome = match world {
            Some(mut world) => world.reload(project).map(|problems| {
                log_problems(&problems);
                commands.announce(WorldReloaded { entity, problems });
            }),
            None => DenizenWorld::new(project, source.seed)
                .map(|world| _ = commands.entity(entity).try_insert(world)),
        };
        commands.report(entity, outcome);
    }
}
