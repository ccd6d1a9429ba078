//! Mistakes give errors, and the world runs on.

use denizen::Obstacle;

use crate::support::*;

#[test]
fn a_stale_id_is_refused_even_once_its_slot_is_reused() {
    let mut game = Game::new();
    let (npc, id) = game.npc("dummy", 0.0, 0.0);
    game.despawn(npc);
    let (heir, _) = game.npc("dummy", 0.0, 0.0);
    for stale in [id, Id::from_number(u64::MAX)] {
        assert_eq!(game.world().damage(stale, 1.0, None).unwrap_err().kind(), ErrorKind::StaleId);
        assert_eq!(game.world().order(stale, Order::idle(1.0)).unwrap_err().kind(), ErrorKind::StaleId);
        assert_eq!(game.world().entity_of(stale), None);
    }
    game.app.update();
    assert_eq!(game.get::<Vitals>(heir).health, 50.0);
}

#[test]
fn a_transform_that_is_not_finite_is_reported_once_and_a_good_one_mends_it() {
    let mut game = Game::new();
    let ((player, id), (puppet, _)) = (game.player(1.0, 1.0), game.npc("puppet", -3.0, 0.0));
    let crate_ = game.add(DenizenObstacle(Obstacle::block([1.0; 3])), 5.0, 5.0);
    let spoilt = [
        (player, Transform::from_xyz(f32::NAN, 0.0, 0.0)),
        (player, Transform::from_rotation(Quat::NAN)),
        (puppet, Transform::from_xyz(0.0, f32::INFINITY, 0.0)),
        (crate_, Transform::from_xyz(0.0, 0.0, f32::NAN)),
    ];
    for (entity, transform) in spoilt {
        game.insert(entity, transform);
        game.pass(0.2);
    }
    assert_eq!(game.failures(), spoilt.map(|(entity, _)| (entity, ErrorKind::InvalidValue)));
    assert_eq!(game.world().someone(id).unwrap().position(), [1.0, 0.0, 1.0]);
    game.insert(player, Transform::from_xyz(2.0, 0.0, 2.0));
    game.app.update();
    assert_eq!(game.world().someone(id).unwrap().position(), [2.0, 0.0, 2.0]);
}

#[test]
fn an_npcs_spoilt_transform_is_put_right() {
    let mut game = Game::new();
    let (npc, _) = game.npc("dummy", 1.0, 1.0);
    game.insert(npc, Transform::from_translation(Vec3::NAN));
    game.app.update();
    assert_near(game.position(npc), [1.0, 0.0, 1.0], 0.01);
}

#[test]
fn an_entity_that_is_refused_stays_out_with_one_failure() {
    let mut game = Game::new();
    let misspelt = game.add(SpawnNpc(Spawn::of("gohul")), 0.0, 0.0);
    let nowhere = game.add(DenizenActor(Actor::player()), f32::NAN, 0.0);
    let both = game.add((DenizenActor(Actor::player()), SpawnNpc(Spawn::of("dummy"))), 0.0, 0.0);
    let lost = game.spawn((SpawnNpc(Spawn::of("dummy")), InWorld(both)));
    game.pass(0.2);
    let invalid = [nowhere, both, lost].map(|entity| (entity, ErrorKind::InvalidValue));
    assert_eq!(game.failures(), [&[(misspelt, ErrorKind::UnknownName)][..], &invalid].concat());
    assert!(game.heard::<DenizenFailure>()[0].error.message().contains("did you mean `ghoul`?"));
    assert_eq!((game.world().everyone().count(), game.has::<InWorld>(misspelt)), (0, false));
}

#[test]
fn a_damaged_save_is_refused_and_the_entities_stay() {
    let mut game = Game::new();
    let (npc, id) = game.npc("dummy", 0.0, 0.0);
    let save = game.world().save();
    assert_eq!(game.world().load(&save[..save.len() / 2]).unwrap_err().kind(), ErrorKind::Format);
    game.app.update();
    assert_eq!(game.world().entity_of(id), Some(npc));
}

#[test]
fn observers_may_despawn_what_they_are_told_of() {
    let mut game = Game::new();
    game.app.add_observer(|added: On<Add, HostTask>, tasks: Query<&HostTask>, mut commands: Commands| {
        commands.entity(tasks.get(added.entity).unwrap().npc()).despawn();
    });
    game.app.add_observer(|added: On<Add, NpcKind>, kinds: Query<&NpcKind>, mut commands: Commands| {
        if &**kinds.get(added.entity).unwrap() == "puppet" {
            commands.entity(added.entity).despawn();
        }
    });
    game.app.add_observer(|event: On<DenizenEvent>, mut commands: Commands| {
        if let EventKind::Died { .. } = event.kind {
            commands.entity(event.world).try_despawn();
        }
    });
    let ids = ["monk", "puppet", "dummy", "dummy"].map(|kind| game.world().spawn(Spawn::of(kind)).unwrap());
    game.pass(0.3);
    assert_eq!(
        (game.world().npcs().count(), game.all::<NpcKind>().len(), game.all::<HostTask>().len()),
        (2, 2, 0)
    );
    game.world().damage(ids[2], 100.0, None).unwrap();
    game.world().remove(ids[3]).unwrap();
    game.world().spawn(Spawn::of("monk")).unwrap();
    game.pass(0.1);
    assert_eq!((game.exists(game.home), game.all::<InWorld>().len()), (false, 0));
}
