//! NPCs and actors as entities.

use denizen::{Dormancy, OrderOutcome};

use crate::support::*;

#[test]
fn an_npc_starts_at_its_transform_and_then_moves_it_on_every_frame() {
    let mut game = Game::new();
    let start = Transform::from_xyz(-5.0, 0.0, 1.0).looking_to(Vec3::Z, Vec3::Y).with_scale(Vec3::splat(2.0));
    let npc = game.spawn((SpawnNpc(Spawn::of("dummy").named("bob").key(9)), InWorld(game.home), start));
    game.app.update();
    let id = game.id(npc);
    assert_eq!((&**game.get::<NpcKind>(npc), game.get::<Name>(npc).as_str()), ("dummy", "bob"));
    assert_eq!((game.get::<Inhabitant>(npc).key(), game.world().entity_of(id)), (9, Some(npc)));
    assert!((game.world().someone(id).unwrap().yaw() + 90.0).abs() < 0.01);
    assert!(!game.has::<SpawnNpc>(npc));

    game.world().order(id, Order::move_to([5.0, 0.0, 1.0])).unwrap();
    game.pass(1.0);
    // There are two frames to a tick, and each must show some of the way.
    for _ in 0..6 {
        let before = game.position(npc);
        game.app.update();
        assert_near(game.position(npc) - before, [4.0 * FRAME, 0.0, 0.0], 0.01);
    }
    assert_near(*game.get::<Transform>(npc).forward(), [1.0, 0.0, 0.0], 0.01);
    assert_near(game.get::<NpcPose>(npc).local_velocity, [0.0, 0.0, -4.0], 0.1);
    game.until(5.0, |game| {
        game.count(npc, |kind| matches!(kind, EventKind::OrderEnded { outcome: OrderOutcome::Done, .. })) == 1
    });
    assert_near(game.position(npc), [5.0, 0.0, 1.0], 0.4);
    assert_eq!(game.get::<Transform>(npc).scale, Vec3::splat(2.0));
    game.world().set_stat(id, "scale", 3.0).unwrap();
    game.app.update();
    assert_eq!(game.get::<Transform>(npc).scale, Vec3::splat(3.0));
}

#[test]
fn with_no_transform_an_entity_is_given_one_from_its_description() {
    let mut game = Game::new();
    let npc = game.spawn((SpawnNpc(Spawn::of("dummy").at([3.0, 0.0, 4.0])), InWorld(game.home)));
    let actor =
        game.spawn((DenizenActor(Actor::player().at([1.0, 0.0, 2.0]).facing(180.0)), InWorld(game.home)));
    game.pass(0.1);
    assert_near(game.position(npc), [3.0, 0.0, 4.0], 0.01);
    assert_near(game.position(actor), [1.0, 0.0, 2.0], 0.01);
    assert_near(*game.get::<Transform>(actor).forward(), [-1.0, 0.0, 0.0], 0.01);
}

#[test]
fn an_actor_follows_its_transform_through_parents_and_a_teleport_moves_that() {
    let mut game = Game::new();
    let cart = game.spawn(Transform::from_xyz(4.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    let player = game.add((DenizenActor(Actor::player()), ChildOf(cart)), 0.0, -1.0);
    let id = game.id(player);
    game.get_mut::<Transform>(cart).translation.z = 3.0;
    game.app.update();
    assert_near(game.world().someone(id).unwrap().position(), [5.0, 0.0, 3.0], 0.001);
    assert!(game.world().someone(id).unwrap().yaw().abs() < 0.01);

    game.world().teleport(id, [-2.0, 0.0, -2.0]).unwrap();
    game.get_mut::<Transform>(player).translation.x += 0.1;
    game.pass(0.1);
    assert_near(game.position(player), [-2.0, 0.0, -2.0], 0.001);
    assert_near(game.world().someone(id).unwrap().position(), [-2.0, 0.0, -2.0], 0.001);
}

#[test]
fn an_npc_with_a_parent_is_still_drawn_where_it_is() {
    let mut game = Game::new();
    let folder = game.spawn(Transform::from_xyz(100.0, 5.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    let (npc, _) = game.npc("dummy", 2.0, 3.0);
    game.insert(npc, ChildOf(folder));
    game.app.update();
    assert_near(game.position(npc), [2.0, 0.0, 3.0], 0.001);
}

#[test]
fn those_whom_the_world_adds_and_removes_gain_and_lose_entities() {
    #[derive(Component)]
    struct Model(Vec3);

    let mut game = Game::new();
    game.app.add_observer(
        |added: On<Add, NpcKind>, npcs: Query<(&Transform, &Inhabitant)>, mut commands: Commands| {
            commands.entity(added.entity).insert(Model(npcs.get(added.entity).unwrap().0.translation));
        },
    );
    game.app.add_observer(|event: On<DenizenEvent>, models: Query<&Model>| {
        assert!(models.contains(event.entity), "an observer of {:?} found no entity", event.kind);
    });
    game.app.update();
    let id = game.world().spawn(Spawn::of("dummy").at([1.0, 0.0, 1.0]).lifetime(1.0)).unwrap();
    game.app.update();
    let npc = game.world().entity_of(id).unwrap();
    assert_near(game.get::<Model>(npc).0, [1.0, 0.0, 1.0], 0.01);
    game.pass(1.5);
    assert_eq!(
        game.count(npc, |kind| matches!(kind, EventKind::Spawned { .. } | EventKind::Removed { .. })),
        2
    );
    assert!(!game.exists(npc) && game.world().entity_of(id).is_none());
}

#[test]
fn despawning_an_entity_or_removing_in_world_takes_it_out() {
    let mut game = Game::new();
    let ((npc, _), (player, player_id)) = (game.npc("dummy", 0.0, 0.0), game.player(3.0, 0.0));
    game.despawn(npc);
    game.app.world_mut().entity_mut(player).remove::<InWorld>();
    game.pass(0.1);
    assert_eq!(game.world().everyone().count(), 0);
    assert!(game.exists(player) && !game.has::<Inhabitant>(player));

    game.insert(player, InWorld(game.home));
    game.app.update();
    let id = game.id(player);
    assert_ne!(id, player_id);
    game.world().remove(id).unwrap();
    game.pass(0.1);
    assert!(game.exists(player) && !game.has::<InWorld>(player) && !game.has::<Vitals>(player));
    assert_eq!(game.world().everyone().count(), 0);
}

#[test]
fn the_game_moves_a_host_driven_npc() {
    let mut game = Game::new();
    let (npc, id) = game.npc("puppet", -4.0, 0.0);
    game.world().order(id, Order::move_to([4.0, 0.0, 2.0])).unwrap();
    game.pass(0.3);
    assert_near(game.position(npc), [-4.0, 0.0, 0.0], 0.001);
    game.app.add_systems(
        Update,
        |mut bodies: Query<(&mut Transform, &NpcPose), With<HostDriven>>, time: Res<Time>| {
            bodies
                .iter_mut()
                .for_each(|(mut body, pose)| body.translation += pose.velocity * time.delta_secs());
        },
    );
    game.until(6.0, |game| {
        game.count(npc, |kind| matches!(kind, EventKind::OrderEnded { outcome: OrderOutcome::Done, .. })) == 1
    });
    assert_near(game.position(npc), [4.0, 0.0, 2.0], 0.5);
    assert_near(*game.get::<Transform>(npc).forward(), [0.97, 0.0, 0.24], 0.1);
    game.world().teleport(id, [0.0, 0.0, -6.0]).unwrap();
    game.pass(0.5);
    assert_near(game.position(npc), [0.0, 0.0, -6.0], 0.5);
}

#[test]
fn the_dormant_are_marked() {
    let mut game = Game::of(&field().dormancy(Dormancy::new().dormant_beyond(6.0)).build().unwrap());
    let ((player, _), (npc, _)) = (game.player(-10.0, 0.0), game.npc("dummy", 10.0, 0.0));
    assert!(game.has::<Dormant>(npc));
    game.get_mut::<Transform>(player).translation.x = 8.0;
    game.until(3.0, |game| !game.has::<Dormant>(npc));
    game.get_mut::<Transform>(player).translation.x = -10.0;
    game.until(10.0, |game| game.has::<Dormant>(npc));
    assert_near(game.position(npc), [10.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_projectile_is_an_entity_while_it_flies() {
    let mut game = Game::new();
    let ((player, by), _) = (game.player(-5.0, 0.0), game.npc("dummy", 5.0, 0.0));
    game.world().launch("dummy", "dart", [-4.0, 1.0, 0.0], [5.0, 1.0, 0.0], Some(by)).unwrap();
    game.pass(0.5);
    let [dart] = game.all::<NpcProjectile>()[..] else { panic!("there is not one projectile") };
    assert_eq!(
        (&*game.get::<NpcProjectile>(dart).weapon, game.get::<NpcProjectile>(dart).owner),
        ("dart", Some(player))
    );
    assert_near(game.position(dart), [1.0, 1.0, 0.0], 0.7);
    assert_near(*game.get::<Transform>(dart).forward(), [1.0, 0.0, 0.0], 0.01);
    game.until(1.0, |game| !game.exists(dart));
}
