//! What a game's systems do to a world, and read from it.

use denizen::{Mirror, Observer, SpawnEntry, Stimulus, StimulusKind, Value};

use crate::support::*;

#[test]
fn a_blow_arrives_once_as_a_message_and_once_for_an_observer_of_its_target() {
    #[derive(Resource, Default)]
    struct Attackers(Vec<Option<Entity>>);

    let mut game = Game::new();
    let ((ghoul, id), (player, by)) = (game.npc("ghoul", -3.0, 0.0), game.player(3.0, 0.0));
    game.app.init_resource::<Attackers>().world_mut().entity_mut(player).observe(
        |event: On<DenizenEvent>, worlds: Query<&DenizenWorld>, mut attackers: ResMut<Attackers>| {
            if let EventKind::Damaged { by: Some(by), .. } = event.kind {
                attackers.0.push(worlds.get(event.world).unwrap().entity_of(by));
            }
        },
    );
    game.until(10.0, |game| game.get::<Vitals>(player).health < 1000.0);
    game.world().damage(id, 40.0, Some(by)).unwrap();
    game.pass(0.2);
    assert_eq!(game.app.world().resource::<Attackers>().0, [Some(ghoul)]);
    assert_eq!(game.count(player, |kind| matches!(kind, EventKind::Damaged { .. })), 1);
    assert_eq!(game.count(ghoul, |kind| matches!(kind, EventKind::Died { .. })), 1);
    let vitals = game.get::<Vitals>(ghoul);
    assert_eq!((vitals.health, vitals.full_health, vitals.is_alive), (0.0, 40.0, false));
}

#[test]
fn a_sound_made_in_a_system_is_heard() {
    let mut game = Game::new();
    let (_, id) = game.npc("ghoul", 0.0, 0.0);
    game.pass(0.5);
    assert!(!game.world().npc(id).unwrap().is("hear_combat").unwrap());
    game.app.add_systems(Update, |mut world: Single<&mut DenizenWorld>| -> Result {
        Ok(world.emit(Stimulus::new(StimulusKind::Combat, [-5.0, 1.0, 0.0], 20.0))?)
    });
    game.until(1.0, |game| game.world().npc(id).unwrap().is("hear_combat").unwrap());
}

#[test]
fn threat_variables_and_conditions_are_set_and_read() {
    let mut game = Game::new();
    let ((_, wolf), (_, dummy)) = (game.npc("wolf", -9.0, 0.0), game.npc("dummy", 0.0, -9.0));
    let (_, player) = game.player(9.0, 0.0);
    game.world().add_threat(wolf, player, 25.0).unwrap();
    game.world().set_var(dummy, "mood", 3).unwrap();
    game.world().signal(dummy, "bell").unwrap();
    game.until(0.2, |game| game.world().npc(dummy).unwrap().is("bell").unwrap());
    game.pass(0.3);
    let world = game.world();
    let (wolf, dummy) = (world.npc(wolf).unwrap(), world.npc(dummy).unwrap());
    assert_eq!((wolf.threat(player), wolf.enemy()), (Some(25.0), Some(player)));
    assert_eq!((dummy.var("mood"), dummy.is("cheerful")), (Ok(&Value::Number(3.0)), Ok(true)));
}

#[test]
fn a_spawn_point_fills_again_with_a_new_entity() {
    let mut game = Game::new();
    let entry = SpawnEntry::new(Spawn::of("dummy").at([2.0, 0.0, 2.0])).respawn(1.0, 1.0);
    game.world().add_spawns([entry], []).unwrap();
    game.app.update();
    let [first] = game.all::<NpcKind>()[..] else { panic!("there is not one NPC") };
    game.despawn(first);
    game.pass(0.5);
    assert!(game.all::<NpcKind>().is_empty());
    game.until(1.0, |game| game.all::<NpcKind>().len() == 1);
}

#[test]
fn a_system_feeds_a_client() {
    #[derive(Resource, Default)]
    struct Client(Observer, Mirror, usize);

    let mut game = Game::new();
    game.app.init_resource::<Client>().add_systems(
        Update,
        |world: Single<&DenizenWorld>, client: ResMut<Client>| {
            let Client(observer, mirror, blows) = client.into_inner();
            mirror.apply(&observer.update(&world)).unwrap();
            *blows += mirror
                .events()
                .iter()
                .filter(|event| matches!(event.kind, EventKind::Damaged { .. }))
                .count();
        },
    );
    let (npc, id) = game.npc("dummy", 0.0, 0.0);
    game.world().order(id, Order::move_to([3.0, 0.0, 0.0])).unwrap();
    game.world().damage(id, 5.0, None).unwrap();
    game.pass(3.0);
    let Client(_, mirror, blows) = game.app.world().resource();
    assert_near(game.position(npc), mirror.figure(id).unwrap().position, 0.02);
    assert_eq!((mirror.figure(id).unwrap().health, *blows), (45.0, 1));
}
