//! Does with a file all that a host might. Each trial says whether the file was taken. The fuzz targets share these.

use std::path::Path;

use denizen::*;
use denizen_core::internal::peek::Peek;

fn read_all(world: &World) {
    let peek = Peek(world);
    for npc in world.npcs() {
        _ = (npc.doing(), npc.state(), npc.casting(), npc.faction(), npc.link(), npc.default_state());
        _ = (
            peek.route(npc),
            peek.memories(npc).count(),
            world.spawn_point_of(npc.id()).map(|point| point.map(|point| point.state())),
        );
        peek.running(npc).for_each(|running| _ = peek.verdicts(npc, running.node));
    }
    for entity in world.entities() {
        _ = (entity.position(), entity.is_present(), entity.scene(), entity.fixture());
    }
    for (id, _) in world.fixtures() {
        _ = (world.fixture_triangles(id).map(Iterator::count), world.fixture_placement(id));
    }
    _ = (world.poses().count(), world.projectiles().count(), world.spawn_pools().count(), world.path_queue());
    _ = (world.export_respawns(0.0), Mirror::new().apply(&Observer::new().with_reasons().update(world)));
}

/// Sets off what would otherwise lie still, so that no fault hides there.
fn stir(world: &mut World, round: usize) {
    let ids: Vec<Id> = world.everyone().map(|someone| someone.id()).collect();
    for (index, &id) in ids.iter().enumerate() {
        let other = ids[(index + 1) % ids.len()];
        match (index + round) % 6 {
            0 => _ = world.damage(id, 1e9, Some(other)),
            1 => _ = world.resurrect(id).and(world.interact(id, other)),
            2 => _ = world.order(id, Order::approach(other)),
            3 if round > 0 => _ = world.remove(id),
            4 => _ = world.damage(id, 1.0, Some(other)),
            _ => {}
        }
    }
    let entities: Vec<EntityId> = world.entities().map(|entity| entity.id()).collect();
    entities.iter().zip(ids.iter().cycle()).for_each(|(&entity, &by)| _ = world.use_entity(entity, by));
    let fixtures: Vec<FixtureId> = world.fixtures().map(|fixture| fixture.0).collect();
    fixtures.last().into_iter().for_each(|&id| _ = world.remove_fixture(id));
    _ = world.add_actor(Actor::player()).and(world.add_item("item_coin", [0.0; 3]));
    _ = world.export_respawns(0.0).and_then(|rows| world.import_respawns(&rows, 1.0));
    _ = world.skip_downtime(1e4);
}

pub fn run(world: &mut World) {
    for round in 0..3 {
        read_all(world);
        (0..10).for_each(|_| world.step());
        if round < 2 {
            stir(world, round);
        }
    }
    read_all(world);
    _ = world.save();
}

/// `blank` is any world of the project.
pub fn save(blank: &World, save: &[u8]) -> bool {
    _ = SaveInfo::of(save);
    let mut world = blank.clone();
    let is_taken = world.load(save).is_ok();
    if is_taken {
        run(&mut world);
    } else {
        assert_eq!(world.state_hash(), blank.state_hash(), "a refused save changed the world");
    }
    is_taken
}

pub fn npc(blank: &World, npc: &[u8]) -> bool {
    let mut world = blank.clone();
    let put = world.put_npc(npc, [1.0, 0.0, 1.0], 0.0);
    if let Ok((id, _)) = put {
        (0..10).for_each(|_| world.step());
        read_all(&world);
        world.load(&world.save()).expect("a world's own save was refused");
        _ = world.take_npc(id);
    } else {
        assert_eq!(world.state_hash(), blank.state_hash(), "a refused NPC changed the world");
    }
    put.is_ok()
}

fn look_into(mirror: &Mirror) {
    assert!(mirror.figures().all(|figure| figure.health.is_finite()));
    _ = (mirror.fixtures().count(), mirror.missiles(), format!("{:?}", mirror.events()));
}

pub fn feed(updates: impl IntoIterator<Item = impl AsRef<[u8]>>) -> bool {
    let (mut mirror, mut is_taken) = (Mirror::new(), true);
    for update in updates {
        is_taken &= mirror.apply(update.as_ref()).is_ok();
        look_into(&mirror);
    }
    is_taken
}

/// `folder` is for its file.
pub fn recording(project: &Project, folder: &Path, bytes: &[u8]) -> bool {
    let path = folder.join("trial.rec");
    std::fs::write(&path, bytes).unwrap();
    let Ok(recording) = Recording::open(&path) else { return false };
    let [first, last] = recording.ticks();
    _ = (recording.triangles().count(), recording.events(0..u64::MAX));
    [first, first.midpoint(last), last]
        .iter()
        .flat_map(|&tick| recording.show(tick))
        .for_each(|mirror| look_into(&mirror));
    recording.world_at(project, last.saturating_sub(1)).iter().for_each(read_all);
    recording.replay(project).is_ok()
}

/// Stand-ins people it. One that needs a bake is put through that too.
pub fn baked(folder: &Path, bytes: &[u8]) -> bool {
    let path = folder.join("trial.baked");
    std::fs::write(&path, bytes).unwrap();
    let Ok(mut world) = Project::load(&path).and_then(|project| project.world(Seed(1))) else { return false };
    let places: Vec<[f32; 3]> = world.npcs().map(|npc| npc.position()).chain([[13.0, 3.25, -7.0]]).collect();
    for ends in places.windows(2) {
        _ = (
            world.navigator().path(ends[0], ends[1]),
            world.navigator().random_point(ends[0], 20.0, Seed(1)),
        );
    }
    _ = world.add_obstacle(Obstacle::block([2.0; 3]), places[0], 10.0);
    run(&mut world);
    true
}
