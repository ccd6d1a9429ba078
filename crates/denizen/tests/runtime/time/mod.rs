//! Snapshots, saves, recordings, feeds and hot reload.

mod edits;
mod feeds;
mod patches;
mod recordings;
mod saves;
mod snapshots;

use denizen::*;

use crate::support::*;

/// Mobs from pools, monsters who throw things, a door, a wired trigger and a scene.
pub fn fair() -> ProjectBuilder {
    let level = walled(&[-8.0, 8.0])
        .door("door", Door::sliding([-0.1, 0.0, 7.0], [0.1, 3.0, 9.0], [0.0, 3.0, 0.0]))
        .relay("cue")
        .connect("cue", Wire::new("OnTrigger", "bow", "BeginSequence").delay(1.5));
    let bolt = Ability::new()
        .cast_time(1.0)
        .cooldown(2.0)
        .damage(3.0)
        .aura(Aura::new("chill").lasting(2.0).times("speed", 0.5));
    let gnoll = Kind::new("gnoll").extends("mob").health(40.0).wander(6.0).ability("bolt", bolt);
    let slinger = Kind::new("slinger")
        .extends("shooter")
        .weapon("gun", Weapon::projectile(9.0).damage(6.0).ammo("rounds"));
    let actor = Kind::new("actor").health(1e4).clip(Clip::new("bow", 3.0).speed(0.3));
    let entries = (0..6).map(|place| {
        SpawnEntry::new(Spawn::of("gnoll").at(at(-12.0, place as f32 * 3.0)).key(place + 1))
            .pool("camp")
            .respawn(3.0, 6.0)
    });
    let scene = Scene::new("bow", "player_of_parts")
        .mark(at(15.0, -15.0), 90.0, MoveMode::Walk)
        .action("bow")
        .repeatable(true)
        .no_interruptions(true);
    project(level, [gnoll, slinger, actor]).pool(SpawnPool::new("camp").cap(3)).spawns(entries).scene(scene)
}

/// What a host does before a tick. It depends only on the world, so a copy that is run on gets the same.
pub fn meddle(world: &mut World) {
    let (tick, mut dice) = (world.tick(), Dice(world.tick() * 7 + 1));
    let ids: Vec<Id> = world.npcs().map(|npc| npc.id()).collect();
    let near = |world: &World, dice: &mut Dice| {
        let centre = ids
            .get(dice.below(ids.len().max(1)))
            .map_or([0.0; 3], |&id| world.someone(id).unwrap().position());
        world.navigator().random_point(centre, 8.0, Seed(tick)).unwrap().unwrap_or(centre)
    };
    let fixtures: Vec<FixtureId> = world.fixtures().map(|fixture| fixture.0).collect();
    let obstacle = fixtures.iter().copied().find(|&id| world.fixture(id) == Ok(FixtureState::Obstacle));
    let (place, someone) = (near(world, &mut dice), ids.get(dice.below(ids.len().max(1))).copied());
    match (tick % 70, obstacle, someone) {
        (10 | 50, None, _) => _ = world.add_obstacle(Obstacle::block([1.5, 2.0, 1.0]), place, 30.0).unwrap(),
        (25, Some(obstacle), _) => world.move_obstacle(obstacle, place, 10.0).unwrap(),
        (40, Some(obstacle), _) => world.remove_fixture(obstacle).unwrap(),
        (15 | 45, ..) if !fixtures.is_empty() => {
            _ = world.operate(
                fixtures[(tick / 70 * (tick % 70 / 45)) as usize % fixtures.len()],
                Operation::Toggle,
            )
        }
        (20, _, Some(id)) => _ = world.order(id, Order::move_to(place).timeout(4.0)).unwrap(),
        (30 | 60, _, Some(id)) => world.damage(id, 25.0, ids.first().copied()).unwrap(),
        _ => {}
    }
}

pub fn people(project: &Project) -> World {
    let mut world = project.world(Seed(5)).unwrap();
    for place in 0..3 {
        world.spawn(Spawn::of("slinger").at(at(-3.0, place as f32 * 2.0)).facing(180.0)).unwrap();
    }
    world.spawn(Spawn::of("actor").at(at(12.0, -12.0)).named("player_of_parts")).unwrap();
    world.add_actor(Actor::player().at(at(-16.0, -6.0)).health(1e5)).unwrap();
    world.fire("cue", "Trigger", "").unwrap();
    world
}

/// The hash and the events after each tick.
pub fn run_on(world: &mut World, ticks: u64) -> Vec<(u64, Vec<Event>)> {
    let tick = |_| {
        meddle(world);
        world.step();
        (world.state_hash(), world.events().to_vec())
    };
    (0..ticks).map(tick).collect()
}
