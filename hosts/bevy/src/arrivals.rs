//! How the game's own entities enter a world, move between worlds, and leave.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use denizen::{Actor, Error, ErrorKind, Id, Result, Spawn};

use crate::events::{Announce, log_problems};
use crate::fixtures::{self, DenizenObstacle, Fixture};
use crate::inhabitants::{Dormant, HostDriven, Inhabitant, NpcKind, Vitals, embody};
use crate::placement::{Agreed, Place, Places};
use crate::poses::NpcPose;
use crate::source::WorldSource;
use crate::world::DenizenWorld;

/// The world that an entity is in, or is waiting to enter while that loads.
///
/// Insert another to move an NPC, an actor or an obstacle there, and remove it to take one out. The plugin removes
/// it from an entity that its world refuses, and from an actor or an obstacle that is no longer there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = WorldMembers)]
pub struct InWorld(#[entities] pub Entity);

/// Every entity that is [`InWorld`] of this one, to read by `RelationshipTarget::iter`. They are despawned with it.
#[derive(Component, Debug, Default)]
#[relationship_target(relationship = InWorld, linked_spawn)]
pub struct WorldMembers(EntityHashSet);

/// Makes its entity an NPC of the world that it is [`InWorld`] of, and is then removed.
///
/// It starts at the entity's `Transform`, or with none, where the [`Spawn`] says.
#[derive(Component, Clone, Debug)]
pub struct SpawnNpc(pub Spawn);

/// Makes its entity an actor, such as a player, in the world that it is [`InWorld`] of. It is read on entry.
///
/// The actor's feet follow the entity's `Transform`. With none, it is given one where the [`Actor`] says.
#[derive(Component, Clone, Debug)]
pub struct DenizenActor(pub Actor);

/// All that the plugin gives an entity while it is in a world.
pub(crate) type Ties = (Inhabitant, NpcKind, NpcPose, Vitals, Dormant, HostDriven, Fixture, Agreed);

/// A player's entity may hold the camera, so the plugin does not despawn it on a world's say-so.
pub(crate) fn is_the_games(entity: &EntityWorldMut) -> bool {
    entity.contains::<DenizenActor>() || entity.contains::<DenizenObstacle>()
}

/// For an entity whose NPC, actor or fixture has left its world.
pub(crate) fn dismiss(entity: Entity, commands: &mut Commands) {
    commands.entity(entity).queue_silenced(|mut entity: EntityWorldMut| {
        let tied_to = entity.get().map(Inhabitant::world).or(entity.get().map(Fixture::world));
        let is_moving_on =
            entity.get::<InWorld>().is_some_and(|home| tied_to.is_some_and(|old| old != home.0));
        match (is_the_games(&entity), is_moving_on) {
            (true, true) => _ = entity.remove::<Ties>(),
            (true, false) => _ = entity.remove::<InWorld>(),
            (false, _) => entity.despawn(),
        }
    });
}

pub(crate) fn leave(removal: On<Remove, InWorld>, mut commands: Commands) {
    commands.entity(removal.entity).try_remove::<Ties>();
}

fn not_a_world(entity: Entity) -> Error {
    let message = format!("`InWorld` names {entity}, which has neither a `DenizenWorld` nor a `WorldSource`");
    Error::new(ErrorKind::InvalidValue, message)
}

/// Marks an NPC that is bound for a world which has not loaded yet.
#[derive(Component)]
pub(crate) struct Delayed;

type Traveller<'a> = (Entity, &'a InWorld, AnyOf<(&'a Inhabitant, &'a Fixture)>);
type MayBeMoving = Or<(Changed<InWorld>, With<Delayed>)>;
type MadeByTheGame = Or<(With<DenizenActor>, With<DenizenObstacle>)>;

pub(crate) fn leave_old_worlds(
    travellers: Query<Traveller, MayBeMoving>,
    made_by_the_game: Query<(), MadeByTheGame>,
    mut worlds: Query<&mut DenizenWorld>,
    sources: Query<(), With<WorldSource>>,
    places: Places,
    mut commands: Commands,
) {
    for (entity, &InWorld(to), (inhabitant, fixture)) in &travellers {
        let from = inhabitant.map(Inhabitant::world).or(fixture.map(Fixture::world));
        let Some(from) = from.filter(|&from| from != to) else { continue };
        if made_by_the_game.contains(entity) {
            commands.entity(entity).try_remove::<Ties>();
            continue;
        }
        let outcome = match (worlds.get_many_mut([from, to]), inhabitant) {
            (Ok([mut old, mut new]), Some(npc)) => transfer(npc.id(), &mut old, &mut new, places.get(entity))
                .map(|id| embody(&mut new, to, id, commands.entity(entity), ())),
            (_, None) => Err(Error::new(ErrorKind::InvalidValue, "a level's fixture cannot change worlds")),
            _ if sources.contains(to) => {
                commands.entity(entity).try_insert(Delayed);
                continue;
            }
            _ => Err(not_a_world(to)),
        };
        commands.entity(entity).try_remove::<Delayed>().try_insert_if(InWorld(from), || outcome.is_err());
        commands.report(entity, outcome);
    }
}

fn transfer(id: Id, from: &mut DenizenWorld, to: &mut DenizenWorld, place: Option<Place>) -> Result<Id> {
    let npc = from.npc(id)?;
    let Place { position, yaw } = place.unwrap_or(Place::of(&npc));
    // It cannot be put back as it was, so first make sure that the other world knows its kind and the place.
    to.navigator_for(npc.kind().unwrap_or_default())?.nearest_point(position)?;
    let yaw = if yaw.is_finite() { yaw } else { npc.yaw() };
    let (new_id, problems) = to.put_npc(&from.take_npc(id)?, position, yaw)?;
    from.roll.inhabitants.remove(&id);
    log_problems(&problems);
    Ok(new_id)
}

type Newcomer<'a> = (Entity, &'a InWorld, AnyOf<(&'a SpawnNpc, &'a DenizenActor, &'a DenizenObstacle)>);

pub(crate) fn admit(
    newcomers: Query<Newcomer, (Without<Inhabitant>, Without<Fixture>)>,
    mut worlds: Query<&mut DenizenWorld>,
    sources: Query<(), With<WorldSource>>,
    places: Places,
    mut commands: Commands,
) {
    let mut newcomers: Vec<_> = newcomers.iter().collect();
    // Ids are given in this order, which would otherwise hang on what other components each has.
    newcomers.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, &InWorld(home), wish) in newcomers {
        let (place, target) = (places.get(entity), commands.entity(entity));
        let outcome = match (worlds.get_mut(home), wish) {
            (Err(_), _) if sources.contains(home) => continue,
            (Err(_), _) => Err(not_a_world(home)),
            (Ok(mut world), (Some(npc), None, None)) => spawn_npc(&mut world, home, npc, place, target),
            (Ok(mut world), (None, Some(actor), None)) => add_actor(&mut world, home, actor, place, target),
            (Ok(mut world), (None, None, Some(obstacle))) => {
                fixtures::add(&mut world, home, obstacle, place, target)
            }
            _ => Err(Error::new(
                ErrorKind::InvalidValue,
                "an entity can have only one of `SpawnNpc`, `DenizenActor` and `DenizenObstacle`",
            )),
        };
        if outcome.is_err() {
            commands.entity(entity).try_remove::<InWorld>();
        }
        commands.report(entity, outcome);
    }
}

fn spawn_npc(
    world: &mut DenizenWorld,
    home: Entity,
    SpawnNpc(spawn): &SpawnNpc,
    place: Option<Place>,
    mut entity: EntityCommands,
) -> Result<()> {
    let id =
        world.spawn(place.iter().fold(spawn.clone(), |spawn, at| spawn.at(at.position).facing(at.yaw)))?;
    let start = world.someone(id).map_or(Transform::IDENTITY, |npc| Place::of(&npc).transform());
    entity.try_remove::<SpawnNpc>().try_insert_if_new(start);
    embody(world, home, id, entity, ());
    Ok(())
}

fn add_actor(
    world: &mut DenizenWorld,
    home: Entity,
    DenizenActor(actor): &DenizenActor,
    place: Option<Place>,
    mut entity: EntityCommands,
) -> Result<()> {
    let id = world
        .add_actor(place.iter().fold(actor.clone(), |actor, at| actor.at(at.position).facing(at.yaw)))?;
    let in_world = Place::of(&world.someone(id)?);
    entity.try_insert_if_new(in_world.transform());
    embody(
        world,
        home,
        id,
        entity,
        place.map_or(Agreed::on(in_world), |in_game| Agreed { in_world, in_game }),
    );
    Ok(())
}
