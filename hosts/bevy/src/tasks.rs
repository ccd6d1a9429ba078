//! Host tasks as entities, which the game's systems carry out.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use denizen::{Request, StopReason, Value};

use crate::arrivals::InWorld;
use crate::world::DenizenWorld;

/// One run of a task that a kind declares with `host_task`. It has an entity of its own for as long as it lasts.
///
/// End it with [`finish`](Self::finish) or [`fail`](Self::fail). However it ends, the entity is despawned once, so
/// clean up in an observer of `Remove`. If the game despawns it first, the task fails.
#[derive(Component, Debug)]
#[component(on_discard = abandon)]
pub struct HostTask {
    request: Request,
    npc: Entity,
    world: Entity,
    outcome: Option<Result<(), String>>,
    is_answered: bool,
}

impl HostTask {
    /// The name that the kind declared it under.
    pub fn name(&self) -> &str {
        &self.request.task
    }

    /// Whose task it is. A game that despawns NPCs may find this gone, until the task is stopped in the next frame.
    pub fn npc(&self) -> Entity {
        self.npc
    }

    /// The world that it runs in.
    pub fn world(&self) -> Entity {
        self.world
    }

    /// One of the arguments that the brain gave it.
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// All of those.
    pub fn arguments(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.request.arguments.iter().map(|(name, value)| (&**name, value))
    }

    /// Whether it was already under way in the snapshot or save that the world has gone back to.
    pub fn is_resumed(&self) -> bool {
        self.request.resumed
    }

    /// Why it stopped, for an observer of its removal. `None` until then, and if the game despawned it or its world.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.request.stop
    }

    /// Whether it has been finished or failed. Its entity lasts until the NPC has thought about that.
    pub fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    /// Ends it with success. Only the first ending counts.
    pub fn finish(&mut self) {
        self.outcome.get_or_insert(Ok(()));
    }

    /// Ends it with a failure. Only the first ending counts.
    pub fn fail(&mut self, reason: impl Into<String>) {
        self.outcome.get_or_insert_with(|| Err(reason.into()));
    }
}

type Outfitter = Arc<dyn Fn(EntityWorldMut) + Send + Sync>;

/// By the names of tasks.
#[derive(Resource, Default)]
pub(crate) struct Outfitters(BTreeMap<String, Outfitter>);

mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy_app::App {}
}

/// Ties the names of host tasks to components. Only [`App`] can implement it.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::prelude::*, denizen_bevy::prelude::*};
/// #[derive(Component)]
/// struct Pray(Timer);
///
/// fn pray(mut prayers: Query<(&mut HostTask, &mut Pray)>, time: Res<Time>) {
///     for (mut task, mut prayer) in &mut prayers {
///         if prayer.0.tick(time.delta()).is_finished() {
///             task.finish();
///         }
///     }
/// }
///
/// # let mut app = App::new();
/// app.add_host_task("pray", |_| Pray(Timer::from_seconds(2.0, TimerMode::Once))).add_systems(Update, pray);
/// ```
pub trait HostTaskAppExt: sealed::Sealed {
    /// Gives each [`HostTask`] of this name the components that `start` makes, so that systems can query for it.
    /// A later call with the same name replaces this one.
    fn add_host_task<B: Bundle>(
        &mut self,
        name: &str,
        start: impl Fn(&HostTask) -> B + Send + Sync + 'static,
    ) -> &mut Self;
}

impl HostTaskAppExt for App {
    fn add_host_task<B: Bundle>(
        &mut self,
        name: &str,
        start: impl Fn(&HostTask) -> B + Send + Sync + 'static,
    ) -> &mut Self {
        let outfit = move |mut entity: EntityWorldMut| {
            if let Some(bundle) = entity.get().map(&start) {
                entity.insert(bundle);
            }
        };
        self.world_mut().get_resource_or_init::<Outfitters>().0.insert(name.to_owned(), Arc::new(outfit));
        self
    }
}

fn abandon(mut ecs: DeferredWorld, context: HookContext) {
    let Some(task) = ecs.get::<HostTask>(context.entity) else { return };
    let (id, home, outcome, is_answered) =
        (task.request.id, task.world, task.outcome.clone(), task.is_answered);
    let Some(mut world) = ecs.get_mut::<DenizenWorld>(home) else { return };
    if world.roll.tasks.get(&id) == Some(&context.entity) {
        world.roll.tasks.remove(&id);
        if !is_answered {
            world.answers.push((id, outcome.unwrap_or_else(|| Err("its entity was despawned".to_owned()))));
        }
    }
}

pub(crate) fn answer(
    mut tasks: Query<&mut HostTask, Changed<HostTask>>,
    mut worlds: Query<&mut DenizenWorld>,
) {
    for mut task in tasks.iter_mut().filter(|task| !task.is_answered) {
        if let (Some(outcome), Ok(mut world)) = (task.outcome.clone(), worlds.get_mut(task.world)) {
            world.answers.push((task.request.id, outcome));
            task.is_answered = true;
        }
    }
    // After a restore the same id may name a resumed task, which the old run must not end. So answers wait for the
    // step after a jump, whose requests say which runs are over.
    for world in
        worlds.iter_mut().filter(|world| !world.answers.is_empty() && world.stepped_at == world.jumps())
    {
        let DenizenWorld { world, answers, requests, .. } = world.into_inner();
        for (id, outcome) in
            answers.drain(..).filter(|(id, _)| requests.iter().all(|request| request.id != *id))
        {
            // The only refusal is that the task has stopped meanwhile, and that stop is on its way.
            _ = world.answer(id, outcome.as_ref().copied().map_err(String::as_str));
        }
    }
}

pub(crate) fn start_and_stop(
    mut worlds: Query<(Entity, &mut DenizenWorld)>,
    outfitters: Res<Outfitters>,
    mut commands: Commands,
) {
    for (home, world) in &mut worlds {
        let DenizenWorld { requests, answers, roll, .. } = world.into_inner();
        for request in requests.drain(..) {
            answers.retain(|(id, _)| *id != request.id);
            if let Some(entity) = roll.tasks.remove(&request.id) {
                let reason = request.stop.unwrap_or(StopReason::Restored);
                commands.entity(entity).queue_silenced(move |mut entity: EntityWorldMut| {
                    if let Some(mut task) = entity.get_mut::<HostTask>() {
                        task.request.stop = Some(reason);
                    }
                    entity.despawn();
                });
            }
            let (None, Some(&npc)) = (request.stop, roll.inhabitants.get(&request.npc)) else { continue };
            let (id, outfit) = (request.id, outfitters.0.get(&*request.task).cloned());
            let task = HostTask { request, npc, world: home, outcome: None, is_answered: false };
            let mut entity = commands.spawn((task, InWorld(home)));
            roll.tasks.insert(id, entity.id());
            if let Some(outfit) = outfit {
                entity.queue_silenced(move |entity: EntityWorldMut| outfit(entity));
            }
        }
    }
}
