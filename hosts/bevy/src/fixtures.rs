//! An entity for each door, platform, wall, link and obstacle.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use denizen::{FixtureId, FixtureState, Obstacle, Result};

use crate::arrivals::{InWorld, dismiss};
use crate::events::Announce;
use crate::placement::{Agreed, Place, Places};
use crate::world::DenizenWorld;

/// Makes its entity an obstacle in the world that it is [`InWorld`] of. It is read on entry.
///
/// The middle of its base follows the entity's `Transform`, whose scale, pitch and roll are ignored.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct DenizenObstacle(pub Obstacle);

/// A door, a platform, a wall that can go, an authored link or an obstacle.
///
/// Its `Transform` takes the world's `fixture_triangles` to where they are now. Despawning a door or an obstacle
/// removes it from the world. The rest cannot be removed, and get new entities.
#[derive(Component, Debug)]
#[component(on_discard = take_out)]
pub struct Fixture {
    id: FixtureId,
    world: Entity,
    state: FixtureState,
}

impl Fixture {
    /// What its [`DenizenWorld`]'s methods know it by.
    pub fn id(&self) -> FixtureId {
        self.id
    }

    /// The entity of that world.
    pub fn world(&self) -> Entity {
        self.world
    }

    /// How it stands.
    pub fn state(&self) -> FixtureState {
        self.state
    }
}

fn take_out(mut ecs: DeferredWorld, context: HookContext) {
    let Some(&Fixture { id, world, .. }) = ecs.get(context.entity) else { return };
    let Some(mut world) = ecs.get_mut::<DenizenWorld>(world) else { return };
    if world.entity_of_fixture(id) == Some(context.entity) {
        world.roll.fixtures.remove(&id);
        if world.is_matched() {
            _ = world.remove_fixture(id);
        }
    }
}

fn place_of(world: &denizen::World, id: FixtureId) -> Result<Place> {
    world.fixture_placement(id).map(|(offset, degrees)| Place::turned(offset, degrees))
}

pub(crate) fn add(
    world: &mut DenizenWorld,
    home: Entity,
    DenizenObstacle(obstacle): &DenizenObstacle,
    place: Option<Place>,
    mut entity: EntityCommands,
) -> Result<()> {
    let in_game = place.unwrap_or(Place::turned([0.0; 3], 0.0));
    let id = world.add_obstacle(obstacle.clone(), in_game.position, in_game.turn())?;
    // The id may be one that a restore has freed, in which case its old entity goes.
    if let Some(old) = world.roll.fixtures.insert(id, entity.id()) {
        dismiss(old, &mut entity.commands());
    }
    let agreed = Agreed { in_world: place_of(world, id)?, in_game };
    entity.try_insert((Fixture { id, world: home, state: FixtureState::Obstacle }, agreed));
    Ok(())
}

pub(crate) fn exchange_places(
    mut obstacles: Query<(Entity, &Fixture, &mut Agreed)>,
    mut worlds: Query<&mut DenizenWorld>,
    mut places: Places,
    mut commands: Commands,
) {
    for (entity, &Fixture { id, world, .. }, mut agreed) in &mut obstacles {
        let Ok(mut world) = worlds.get_mut(world) else { continue };
        let (Ok(FixtureState::Obstacle), Ok(in_world)) = (world.fixture(id), place_of(&world, id)) else {
            continue;
        };
        places.follow(entity, &mut agreed, in_world);
        if let Some(place) = places.take_move(entity, &mut agreed) {
            commands.report(entity, world.move_obstacle(id, place.position, place.turn()));
            agreed.in_world = place_of(&world, id).unwrap_or(in_world);
        }
    }
}

/// No event tells of a fixture's coming or going, and a level has few, so each frame goes through them all.
pub(crate) fn follow(
    mut worlds: Query<(Entity, &mut DenizenWorld)>,
    mut fixtures: Query<(&mut Fixture, &mut Agreed)>,
    mut places: Places,
    mut commands: Commands,
) {
    for (home, world) in &mut worlds {
        let DenizenWorld { world, roll, .. } = world.into_inner();
        roll.fixtures.retain(|&id, &mut entity| {
            let Ok((mut fixture, mut agreed)) = fixtures.get_mut(entity) else { return false };
            let is_same_sort =
                |state: &_| std::mem::discriminant(state) == std::mem::discriminant(&fixture.state);
            let (Some(state), Ok(place)) = (world.fixture(id).ok().filter(is_same_sort), place_of(world, id))
            else {
                dismiss(entity, &mut commands);
                return false;
            };
            if fixture.state != state {
                fixture.state = state;
            }
            places.follow(entity, &mut agreed, place);
            true
        });
        for (id, name) in world.fixtures() {
            if roll.fixtures.contains_key(&id) {
                continue;
            }
            let (Ok(state), Ok(place)) = (world.fixture(id), place_of(world, id)) else { continue };
            let mut entity = commands.spawn((InWorld(home), place.transform(), Agreed::on(place)));
            if let Some(name) = name {
                entity.try_insert(Name::new(name.to_owned()));
            }
            roll.fixtures.insert(id, entity.try_insert(Fixture { id, world: home, state }).id());
        }
    }
}
