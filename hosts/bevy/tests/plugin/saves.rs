//! Entities follow a world through snapshots and saves.

use denizen::SaveFile;

use crate::support::*;

#[test]
fn a_restore_keeps_removes_and_brings_back_entities() {
    let mut game = Game::new();
    let ((kept, id), (lost, lost_id)) = (game.npc("dummy", 0.0, 0.0), game.npc("dummy", 0.0, 4.0));
    let (player, _) = game.player(5.0, 5.0);
    let snapshot = game.world().snapshot();

    game.world().order(id, Order::move_to([-6.0, 0.0, 0.0])).unwrap();
    game.world().damage(id, 10.0, None).unwrap();
    game.get_mut::<Transform>(player).translation.x = 8.0;
    game.despawn(lost);
    let (late, _) = game.npc("monk", 0.0, -4.0);
    game.pass(1.0);

    game.world().restore(&snapshot).unwrap();
    game.app.update();
    assert_near(game.position(kept), [0.0; 3], 0.01);
    assert_near(game.position(player), [5.0, 0.0, 5.0], 0.001);
    assert_eq!((game.get::<Vitals>(kept).health, game.exists(late)), (50.0, false));
    let back = game.world().entity_of(lost_id).unwrap();
    assert_near(game.position(back), [0.0, 0.0, 4.0], 0.01);
    assert_eq!((game.all::<Inhabitant>().len(), game.all::<HostTask>().len()), (3, 0));
}

#[test]
fn an_id_that_was_anothers_in_that_past_gets_its_own_entity() {
    let mut game = Game::new();
    let empty = game.world().snapshot();
    let (_, id) = game.npc("dummy", 0.0, 0.0);
    let with_dummy = game.world().snapshot();
    game.world().restore(&empty).unwrap();
    let (dancer, same_id) = game.npc("dancer", 0.0, 0.0);
    assert_eq!(id, same_id);
    game.world().restore(&with_dummy).unwrap();
    game.app.update();
    let dummy = game.world().entity_of(id).unwrap();
    assert_eq!((&**game.get::<NpcKind>(dummy), game.exists(dancer)), ("dummy", false));
}

#[test]
fn a_save_loads_in_another_app_whose_player_is_known_by_key() {
    let hero = || DenizenActor(Actor::player().key(77));
    let mut first = Game::new();
    let (_, id) = first.npc("dummy", -6.0, 0.0);
    let old_player = first.add(hero(), 5.0, 5.0);
    first.world().order(id, Order::move_to([6.0, 0.0, 0.0])).unwrap();
    first.pass(1.0);
    let save = first.world().save();

    let mut second = Game::new();
    let player = second.add(hero(), 0.0, -8.0);
    assert_ne!(second.id(player), first.id(old_player));
    assert_eq!(second.world().load(&save), Ok(vec![]));
    for game in [&mut first, &mut second] {
        game.insert(game.home, ManualStep);
        for _ in 0..90 {
            game.app.update();
            game.world().step();
        }
    }
    assert_eq!(first.world().state_hash(), second.world().state_hash());
    assert_eq!((second.id(player), second.all::<Inhabitant>().len()), (first.id(old_player), 2));
    assert_near(second.position(player), [5.0, 0.0, 5.0], 0.001);
    let npc = second.world().entity_of(id).unwrap();
    assert_near(second.position(npc), [6.0, 0.0, 0.0], 0.4);
}

#[test]
fn clearing_the_old_entities_after_a_load_does_not_empty_the_loaded_world() {
    let (mut game, folder) = (Game::new(), tempfile::tempdir().unwrap());
    let (npc, id) = game.npc("dummy", 0.0, 0.0);
    SaveFile::write(folder.path().join("slot"), &game.world()).unwrap();
    SaveFile::load(folder.path().join("slot"), &mut game.world()).unwrap();
    game.despawn(npc);
    game.app.update();
    assert!(game.world().entity_of(id).is_some_and(|entity| entity != npc));
}
