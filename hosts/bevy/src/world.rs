//! A world as a component, and its step.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_time::Time;
use denizen::{Event, FixtureId, Host, Id, Problem, Project, Request, RequestId, Result, Seed};

use crate::arrivals::{Ties, is_the_games};

/// One running world. It has all the methods of a [`denizen::World`].
///
/// Whatever is done through those, be it a spawn, a removal, a restore or a load, shows in the entities after its
/// next step. Despawning its entity despawns all that is [`InWorld`](crate::InWorld) of it.
#[derive(Component)]
#[component(on_discard = release_members)]
pub struct DenizenWorld {
    pub(crate) world: denizen::World,
    project: Project,
    pub(crate) roll: Roll,
    /// What steps have published since the plugin's systems last ran.
    pub(crate) events: Vec<Event>,
    pub(crate) requests: Vec<Request>,
    /// How the game has ended its tasks, until the world is told.
    pub(crate) answers: Vec<(RequestId, Result<(), String>)>,
    /// The world's count of jumps when its entities were last matched to it.
    pub(crate) matched_at: Option<u64>,
    /// The same, when it last stepped. Until it steps again, the open tasks are those of before the jump.
    pub(crate) stepped_at: u64,
    #[cfg(feature = "inspector")]
    pub(crate) inspector: crate::inspector::Slot,
}

/// The entity of each thing in a world.
#[derive(Default)]
pub(crate) struct Roll {
    pub inhabitants: BTreeMap<Id, Entity>,
    pub fixtures: BTreeMap<FixtureId, Entity>,
    pub projectiles: BTreeMap<u64, Entity>,
    pub tasks: BTreeMap<RequestId, Entity>,
    /// Those who have left the world in this frame, and whose entities are about to go.
    pub leaving: Vec<Id>,
}

/// Keeps the plugin from stepping this entity's world, for a game that pauses it, steps it in lockstep, or has
/// a [`Host`] of its own. Its entities and events still follow each step that the game makes.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ManualStep;

impl DenizenWorld {
    /// A new world of a project that is already built. [`WorldSource`](crate::WorldSource) makes one from an asset.
    pub fn new(project: &Project, seed: Seed) -> Result<Self> {
        Ok(Self {
            world: project.world(seed)?,
            project: project.clone(),
            roll: Roll::default(),
            events: Vec::new(),
            requests: Vec::new(),
            answers: Vec::new(),
            matched_at: None,
            stepped_at: 0,
            #[cfg(feature = "inspector")]
            inspector: crate::inspector::Slot::default(),
        })
    }

    /// The project that it runs.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The entity of an NPC or an actor. [`Inhabitant::id`](crate::Inhabitant::id) goes the other way.
    pub fn entity_of(&self, id: Id) -> Option<Entity> {
        self.roll.inhabitants.get(&id).copied()
    }

    /// The entity of a door, a platform, a wall, a link or an obstacle.
    pub fn entity_of_fixture(&self, id: FixtureId) -> Option<Entity> {
        self.roll.fixtures.get(&id).copied()
    }

    /// Goes on with another build of its project, as [`Project::reload`] does.
    pub fn reload(&mut self, project: &Project) -> Result<Vec<Problem>> {
        let problems = project.reload(&mut self.world)?;
        self.project = project.clone();
        #[cfg(feature = "inspector")]
        if let Some(inspector) = self.inspector.get() {
            inspector.set_project(project);
            inspector.show_problems(&problems);
        }
        Ok(problems)
    }

    /// Runs one tick. Unlike the world's own method, this keeps its events and requests for the plugin to deliver.
    pub fn step(&mut self) {
        self.world.step();
        self.collect();
    }

    /// As [`step`](Self::step), with the game's own rules.
    pub fn step_with(&mut self, host: &mut dyn Host) {
        self.world.step_with(host);
        self.collect();
    }

    /// Runs the ticks that are due after a frame of this length, as [`step`](Self::step) does, and returns how many.
    pub fn advance(&mut self, seconds: f32) -> Result<u32> {
        let seconds = self.pace(seconds);
        self.world.advance(seconds).inspect(|_| self.collect())
    }

    /// As [`advance`](Self::advance), with the game's own rules.
    pub fn advance_with(&mut self, seconds: f32, host: &mut dyn Host) -> Result<u32> {
        let seconds = self.pace(seconds);
        self.world.advance_with(seconds, host).inspect(|_| self.collect())
    }

    fn pace(&mut self, seconds: f32) -> f32 {
        // A pause must not hide a bad time from the world, which refuses it.
        #[cfg(feature = "inspector")]
        if let Some(inspector) = self.inspector.get().filter(|_| (0.0..=f32::MAX).contains(&seconds)) {
            return inspector.pace(seconds);
        }
        seconds
    }

    fn collect(&mut self) {
        self.events.extend_from_slice(self.world.events());
        self.requests.extend_from_slice(self.world.requests());
        self.stepped_at = self.world.jumps();
        // Last, since the page may rewind the world.
        #[cfg(feature = "inspector")]
        self.inspect();
    }

    /// Whether the roll's ids still mean what they did, which they need not after a restore or a load.
    pub(crate) fn is_matched(&self) -> bool {
        self.matched_at == Some(self.world.jumps())
    }
}

impl Deref for DenizenWorld {
    type Target = denizen::World;

    fn deref(&self) -> &denizen::World {
        &self.world
    }
}

impl DerefMut for DenizenWorld {
    fn deref_mut(&mut self) -> &mut denizen::World {
        &mut self.world
    }
}

impl std::fmt::Debug for DenizenWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("DenizenWorld").field(&self.world).finish()
    }
}

/// The game's actors and obstacles stay [`InWorld`](crate::InWorld), to join whichever world the entity is given next.
fn release_members(mut ecs: DeferredWorld, context: HookContext) {
    let Some(mut world) = ecs.get_mut::<DenizenWorld>(context.entity) else { return };
    let Roll { inhabitants, fixtures, projectiles, tasks, .. } = std::mem::take(&mut world.roll);
    world.matched_at = None;
    let things = tasks.into_values().chain(projectiles.into_values()).chain(fixtures.into_values());
    for entity in things.chain(inhabitants.into_values()) {
        ecs.commands().entity(entity).queue_silenced(|mut entity: EntityWorldMut| {
            if is_the_games(&entity) { _ = entity.remove::<Ties>() } else { entity.despawn() }
        });
    }
}

pub(crate) fn advance(mut worlds: Query<&mut DenizenWorld, Without<ManualStep>>, time: Res<Time>) {
    // Only a time that is negative or not finite is refused, and a `Duration` is neither.
    worlds.par_iter_mut().for_each(|mut world| _ = world.advance(time.delta_secs()));
}
