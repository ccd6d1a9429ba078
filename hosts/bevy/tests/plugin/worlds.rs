//! Many worlds, and the ways to step them.

use bevy_asset::AssetPlugin;
use denizen::{Blow, Host, Kind};

use crate::support::*;

#[test]
fn many_worlds_run_apart_and_just_as_a_plain_one_does() {
    let mut game = Game::with(DenizenPlugin::default(), AssetPlugin::default());
    let (ghoul, player) = (Spawn::of("ghoul").at([-4.0, 0.0, 0.0]), Actor::player().at([2.0, 0.0, 0.0]));
    let homes: Vec<_> =
        (0..8).map(|seed| game.spawn(DenizenWorld::new(&FIELD, Seed(seed)).unwrap())).collect();
    for &home in &homes {
        game.spawn((SpawnNpc(ghoul.clone()), InWorld(home)));
        game.spawn((DenizenActor(player.clone()), InWorld(home)));
    }
    game.pass(4.0);
    for (seed, &home) in (0..).zip(&homes) {
        let (world, mut plain) = (game.get::<DenizenWorld>(home), FIELD.world(Seed(seed)).unwrap());
        plain.spawn(ghoul.clone()).and(plain.add_actor(player.clone())).unwrap();
        let mut events = Vec::new();
        while plain.tick() < world.tick() {
            plain.step();
            events.extend_from_slice(plain.events());
        }
        let heard = game.heard::<DenizenEvent>().iter().filter(|event| event.world == home);
        assert!(events.iter().any(|event| matches!(event.kind, EventKind::Damaged { .. })));
        assert_eq!(heard.map(|event| event.event.clone()).collect::<Vec<_>>(), events);
        assert_eq!((world.tick(), world.state_hash()), (120, plain.state_hash()));
    }
    game.despawn(homes[0]);
    game.app.update();
    assert_eq!((game.all::<Inhabitant>().len(), game.all::<Fixture>().len()), (14, 7));
}

#[test]
fn an_npc_and_an_actor_move_to_another_world() {
    let mut game = Game::new();
    let other = game.spawn(DenizenWorld::new(&FIELD, Seed(1)).unwrap());
    let ((npc, id), (player, _)) = (game.npc("dummy", 1.0, 0.0), game.player(4.0, 0.0));
    game.world().damage(id, 20.0, None).unwrap();
    game.insert(npc, (InWorld(other), Transform::from_xyz(-3.0, 0.0, -3.0)));
    game.insert(player, InWorld(other));
    game.pass(0.1);
    assert_eq!((game.world().everyone().count(), game.get::<DenizenWorld>(other).everyone().count()), (0, 2));
    game.despawn(game.home);
    game.pass(0.1);
    assert_eq!([npc, player].map(|entity| game.get::<Inhabitant>(entity).world()), [other; 2]);
    assert_eq!((game.get::<Vitals>(npc).health, game.all::<Inhabitant>().len()), (30.0, 2));
    assert_near(game.position(npc), [-3.0, 0.0, -3.0], 0.01);
}

#[test]
fn a_player_can_leave_a_world_in_the_frame_that_ends_it() {
    let mut game = Game::new();
    let other = game.spawn(DenizenWorld::new(&FIELD, Seed(1)).unwrap());
    let (player, _) = game.player(4.0, 0.0);
    game.insert(player, InWorld(other));
    game.despawn(game.home);
    game.app.update();
    assert_eq!(game.get::<Inhabitant>(player).world(), other);
}

#[test]
fn an_npc_stays_put_if_the_other_world_lacks_its_kind() {
    let mut game = Game::of(&field().kind(Kind::new("local")).build().unwrap());
    let other = game.spawn(DenizenWorld::new(&FIELD, Seed(1)).unwrap());
    let (npc, id) = game.npc("local", 0.0, 0.0);
    game.insert(npc, InWorld(other));
    game.pass(0.1);
    assert_eq!(game.failures(), [(npc, ErrorKind::UnknownName)]);
    assert_eq!((game.get::<InWorld>(npc).0, game.id(npc)), (game.home, id));
    assert!(game.world().npc(id).is_ok());
}

#[test]
fn a_new_world_on_the_same_entity_keeps_the_player_and_not_the_npcs() {
    let mut game = Game::new();
    let ((npc, _), (player, _)) = (game.npc("dummy", 1.0, 0.0), game.player(4.0, 0.0));
    game.insert(game.home, DenizenWorld::new(&FIELD, Seed(2)).unwrap());
    game.app.update();
    let everyone: Vec<_> = game.world().everyone().map(|someone| someone.id()).collect();
    assert_eq!((everyone, game.exists(npc)), (vec![game.id(player)], false));
}

#[test]
fn a_game_steps_a_world_itself_with_its_own_rules_and_loses_no_event() {
    struct Armour;

    impl Host for Armour {
        fn damage(&mut self, blows: &mut [Blow]) {
            blows.iter_mut().for_each(|blow| blow.amount = 1.0);
        }
    }

    let mut game = Game::new();
    game.insert(game.home, ManualStep);
    let (_, (player, _)) = (game.npc("ghoul", -2.0, 0.0), game.player(1.0, 0.0));
    game.pass(0.5);
    assert_eq!(game.world().tick(), 0);
    (0..200).for_each(|_| game.world().step_with(&mut Armour));
    game.app.update();
    let blows = game.count(player, |kind| matches!(kind, EventKind::Damaged { amount: 1.0, .. }));
    assert!(blows > 2);
    assert_eq!(game.get::<Vitals>(player).health, 1000.0 - blows as f32);
}

#[test]
fn worlds_keep_to_bevys_clock_in_any_schedule() {
    for plugin in [DenizenPlugin::default(), DenizenPlugin::default().in_schedule(FixedUpdate)] {
        let mut game = Game::with(plugin, AssetPlugin::default());
        game.insert(game.home, DenizenWorld::new(&FIELD, Seed(7)).unwrap());
        game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
        game.pass(1.0);
        game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        game.pass(1.0);
        assert_eq!(game.world().tick(), 60);
    }
}
