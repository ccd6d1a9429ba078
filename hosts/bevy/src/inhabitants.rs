//! An entity for each NPC and actor, for as long as it is in its world.

use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use denizen::{EventKind, Id, Someone};

use crate::arrivals::{InWorld, dismiss};
use crate::placement::{Agreed, Place, Places};
use crate::poses::NpcPose;
use crate::world::DenizenWorld;

/// An NPC or an actor that is in a world. Despawning its entity takes it out.
#[derive(Component, Debug)]
#[component(immutable, on_discard = take_out)]
pub struct Inhabitant {
    id: Id,
    world: Entity,
    key: u64,
    kind: Option<Arc<str>>,
    name: Option<Arc<str>>,
}

impl Inhabitant {
    /// What its [`DenizenWorld`]'s methods know it by.
    pub fn id(&self) -> Id {
        self.id
    }

    /// The entity of that world.
    pub fn world(&self) -> Entity {
        self.world
    }

    /// The number that the game gave it, or 0.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Two pasts of a world can give one id to different people.
    fn is(&self, someone: &Someone) -> bool {
        (self.key, self.kind.as_deref(), self.name.as_deref())
            == (someone.key(), someone.kind(), someone.name())
    }
}

/// Marks an NPC, and derefs to the name of its kind. Observe `Add` of this to give it a model.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct NpcKind(Arc<str>);

impl std::ops::Deref for NpcKind {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A copy of someone's health. To change it, use the world's `damage`, `heal` or `set_health`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vitals {
    /// Never below 0.
    pub health: f32,
    /// What it starts with.
    pub full_health: f32,
    /// Whether it is alive.
    pub is_alive: bool,
}

impl Vitals {
    pub(crate) fn of(someone: &Someone) -> Self {
        Self { health: someone.health(), full_health: someone.full_health(), is_alive: someone.is_alive() }
    }
}

/// Marks an NPC that has stopped because every player is far off. Its components stay as they were until it wakes.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dormant;

/// Marks an NPC of a `host_driven` kind. The game moves its `Transform` by [`NpcPose::velocity`], and the plugin
/// reports where it got to.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HostDriven;

fn take_out(mut ecs: DeferredWorld, context: HookContext) {
    let Some(&Inhabitant { id, world, .. }) = ecs.get(context.entity) else { return };
    let Some(mut world) = ecs.get_mut::<DenizenWorld>(world) else { return };
    if world.entity_of(id) == Some(context.entity) {
        world.roll.inhabitants.remove(&id);
        // Straight after a load, the entity stands for nobody. Otherwise the only refusal is that it has gone.
        if world.is_matched() {
            _ = world.remove(id);
        }
    }
}

/// Makes `entity` stand for someone. `Inhabitant` and `NpcKind` come last, so that their observers find the rest.
pub(crate) fn embody(
    world: &mut DenizenWorld,
    home: Entity,
    id: Id,
    mut entity: EntityCommands,
    body: impl Bundle,
) {
    let Ok(someone) = world.world.someone(id) else { return };
    world.roll.inhabitants.insert(id, entity.id());
    let (kind, name) = (someone.kind().map(Arc::from), someone.name().map(Arc::from));
    let inhabitant = Inhabitant { id, world: home, key: someone.key(), kind: kind.clone(), name };
    let common = (inhabitant, Vitals::of(&someone), body);
    if let Some(name) = someone.name() {
        entity.try_insert_if_new(Name::new(name.to_owned()));
    }
    mark(world, id, &mut entity);
    match kind {
        Some(kind) => entity.try_insert_if_new(NpcPose::default()).try_insert((common, NpcKind(kind))),
        None => entity.try_insert(common),
    };
}

fn mark(world: &DenizenWorld, id: Id, entity: &mut EntityCommands) {
    let Ok(npc) = world.npc(id) else { return };
    if npc.is_dormant() {
        entity.try_insert_if_new(Dormant);
    } else {
        entity.try_remove::<Dormant>();
    }
    if npc.is_host_driven() {
        entity.try_insert_if_new((HostDriven, Agreed::on(Place::of(&npc))));
    } else {
        entity.try_remove::<(HostDriven, Agreed)>();
    }
}

/// Gives an entity to someone who came in by the level, a spawn point, a save or a call on the world.
fn welcome(world: &mut DenizenWorld, home: Entity, id: Id, commands: &mut Commands) {
    let Some(someone) = world.someone(id).ok().filter(|_| world.entity_of(id).is_none()) else { return };
    let (place, is_actor) = (Place::of(&someone), someone.kind().is_none());
    let mut entity = commands.spawn(InWorld(home));
    entity.try_insert_if(Agreed::on(place), || is_actor);
    embody(world, home, id, entity, place.transform());
}

/// Brings up to date what poses do not, since the dormant have none.
#[derive(bevy_ecs::system::SystemParam)]
pub(crate) struct Sleepers<'w, 's> {
    vitals: Query<'w, 's, &'static mut Vitals>,
    places: Places<'w, 's>,
}

impl Sleepers<'_, '_> {
    fn refresh(&mut self, world: &DenizenWorld, id: Id, commands: &mut Commands) {
        let (Some(entity), Ok(npc)) = (world.entity_of(id), world.npc(id)) else { return };
        mark(world, id, &mut commands.entity(entity));
        if let (true, Ok(mut vitals)) = (npc.is_dormant(), self.vitals.get_mut(entity)) {
            vitals.set_if_neq(Vitals::of(&npc));
            self.places.set(entity, Place::of(&npc));
        }
    }
}

/// A new world, a restore, a load and a reload all change who is there with no event to say so.
pub(crate) fn match_after_jumps(
    mut worlds: Query<(Entity, &mut DenizenWorld)>,
    inhabitants: Query<&Inhabitant>,
    mut sleepers: Sleepers,
    mut commands: Commands,
) {
    for (home, mut world) in worlds.iter_mut().filter(|(_, world)| !world.is_matched()) {
        let world = &mut *world;
        let mut strays = Vec::new();
        world.roll.inhabitants.retain(|&id, &mut entity| {
            let Ok(known) = inhabitants.get(entity) else { return world.world.someone(id).is_ok() };
            let is_there = world.world.someone(id).is_ok_and(|someone| known.is(&someone));
            if !is_there {
                strays.push((entity, known));
            }
            is_there
        });
        for (entity, known) in strays {
            // A save from another run may know the same key by another id.
            let is_heir =
                |&id: &Id| world.entity_of(id).is_none() && world.someone(id).is_ok_and(|it| known.is(&it));
            let heir = world.keyed(known.key).find(is_heir);
            match heir {
                Some(id) => embody(world, home, id, commands.entity(entity), ()),
                None => dismiss(entity, &mut commands),
            }
        }
        for id in world.everyone().map(|someone| someone.id()).collect::<Vec<_>>() {
            sleepers.refresh(world, id, &mut commands);
            welcome(world, home, id, &mut commands);
        }
        world.matched_at = Some(world.jumps());
    }
}

pub(crate) fn follow_events(
    mut worlds: Query<(Entity, &mut DenizenWorld)>,
    mut sleepers: Sleepers,
    mut commands: Commands,
) {
    for (home, mut world) in &mut worlds {
        for index in 0..world.events.len() {
            let Some(id) = world.events[index].id else { continue };
            match world.events[index].kind {
                EventKind::Spawned { .. } => welcome(&mut world, home, id, &mut commands),
                EventKind::Removed { .. } if world.someone(id).is_err() => world.roll.leaving.push(id),
                EventKind::Dormancy { .. } | EventKind::Healed { .. } => {
                    sleepers.refresh(&world, id, &mut commands)
                }
                _ => {}
            }
        }
    }
}

pub(crate) fn see_off(mut worlds: Query<&mut DenizenWorld>, mut commands: Commands) {
    for world in &mut worlds {
        let roll = &mut world.into_inner().roll;
        let entities = roll.leaving.drain(..).filter_map(|id| roll.inhabitants.remove(&id));
        entities.for_each(|entity| dismiss(entity, &mut commands));
    }
}
