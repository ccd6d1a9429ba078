//! What the plugin tells a game. Each of these is both a message and an event for observers.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use denizen::{Error, EventKind, Problem, Severity};

use crate::world::DenizenWorld;

/// Something that happened in a world. It has all the fields of a [`denizen::Event`].
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct DenizenEvent {
    /// The NPC, actor or door that it is about, or failing that its world.
    pub entity: Entity,
    /// The world that it happened in.
    pub world: Entity,
    /// What happened. [`DenizenWorld::entity_of`] gives the entities of other ids in it.
    pub event: denizen::Event,
}

impl Deref for DenizenEvent {
    type Target = denizen::Event;

    fn deref(&self) -> &denizen::Event {
        &self.event
    }
}

/// A world refused what an entity's components asked for, such as an unknown kind or a transform that is not
/// finite, and runs on as it was. It is also logged.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct DenizenFailure {
    /// The entity at fault.
    pub entity: Entity,
    /// The cause.
    pub error: Error,
}

/// A world went on with a new build of its project asset.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct WorldReloaded {
    /// The world.
    pub entity: Entity,
    /// What could not go on, and was restarted or dropped.
    pub problems: Vec<Problem>,
}

pub(crate) trait Announce {
    /// Writes it as a message, and triggers it.
    fn announce(&mut self, event: impl Message + for<'a> Event<Trigger<'a>: Default> + Clone);

    /// Announces an error as a [`DenizenFailure`].
    fn report<T>(&mut self, entity: Entity, outcome: denizen::Result<T>) -> Option<T> {
        let fail = |error| {
            tracing::warn!("{entity}: {error}");
            self.announce(DenizenFailure { entity, error });
        };
        outcome.map_err(fail).ok()
    }
}

impl Announce for Commands<'_, '_> {
    fn announce(&mut self, event: impl Message + for<'a> Event<Trigger<'a>: Default> + Clone) {
        self.write_message(event.clone());
        self.trigger(event);
    }
}

pub(crate) fn log_problems(problems: &[Problem]) {
    for problem in problems {
        match problem.severity {
            Severity::Note => tracing::info!("{problem}"),
            Severity::Error => tracing::error!("{problem}"),
            _ => tracing::warn!("{problem}"),
        }
    }
}

pub(crate) fn send(mut worlds: Query<(Entity, &mut DenizenWorld)>, mut commands: Commands) {
    for (home, world) in &mut worlds {
        let DenizenWorld { events, roll, .. } = world.into_inner();
        for event in events.drain(..) {
            if let EventKind::Fault { error, .. } = &event.kind {
                tracing::warn!("{error}");
            }
            let entity = match event.kind {
                EventKind::Door { door, .. } => roll.fixtures.get(&door),
                _ => event.id.and_then(|id| roll.inhabitants.get(&id)),
            };
            commands.announce(DenizenEvent { entity: entity.copied().unwrap_or(home), world: home, event });
        }
    }
}
