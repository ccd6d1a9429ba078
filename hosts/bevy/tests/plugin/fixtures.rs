//! Doors and obstacles as entities.

use denizen::{FixtureState, Obstacle};

use crate::support::*;

fn length_across(game: &mut Game) -> f32 {
    game.pass(0.1);
    game.world().navigator().path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).unwrap().length
}

fn wall() -> DenizenObstacle {
    DenizenObstacle(Obstacle::block([0.5, 2.0, 8.0]))
}

#[test]
fn paths_go_round_an_obstacle_as_it_is_added_turned_moved_and_despawned() {
    let mut game = Game::new();
    let wall = game.add(wall(), 0.0, 0.0);
    assert!(length_across(&mut game) > 13.0);
    game.get_mut::<Transform>(wall).rotate_y(45f32.to_radians());
    assert!((11.0..13.0).contains(&length_across(&mut game)));
    let end = *game.get::<Transform>(wall) * Vec3::new(0.0, 1.0, 3.5);
    assert_eq!(game.world().has_clear_line((end + Vec3::Y * 3.0).into(), end.into()), Ok(false));
    game.get_mut::<Transform>(wall).translation.z = 5.0;
    assert!(length_across(&mut game) < 10.1);
    *game.get_mut::<Transform>(wall) = Transform::IDENTITY;
    assert!(length_across(&mut game) > 13.0);
    game.despawn(wall);
    assert!(length_across(&mut game) < 10.1);
    assert_eq!(game.all::<Fixture>().len(), 1, "only the level's door is left");
}

#[test]
fn an_input_opens_a_door_whose_transform_follows() {
    let mut game = Game::new();
    game.app.update();
    let [door] = game.all::<Fixture>()[..] else { panic!("there is not one fixture") };
    let id = game.get::<Fixture>(door).id();
    assert_eq!((game.world().entity_of_fixture(id), game.get::<Name>(door).as_str()), (Some(door), "gate"));
    game.world().fire("gate", "Open", "").unwrap();
    game.until(3.0, |game| game.count(door, |kind| matches!(kind, EventKind::Door { open: true, .. })) == 1);
    assert!(matches!(game.get::<Fixture>(door).state(), FixtureState::Door { openness: 1.0, .. }));

    let transform = *game.get::<Transform>(door);
    let corners: Vec<_> = game.world().fixture_triangles(id).unwrap().flatten().collect();
    let moved = || corners.iter().map(|&corner| transform * Vec3::from(corner));
    assert_near(moved().reduce(Vec3::min).unwrap(), [9.0, 0.0, 8.0], 0.01);
    assert_near(moved().reduce(Vec3::max).unwrap(), [9.2, 2.5, 10.0], 0.01);
}

#[test]
fn a_restore_puts_an_obstacle_back_and_unties_one_that_was_not_there() {
    let mut game = Game::new();
    let old = game.add(wall(), 0.0, 0.0);
    let snapshot = game.world().snapshot();
    game.get_mut::<Transform>(old).translation.z = 6.0;
    let new = game.add(wall(), 3.0, 0.0);
    game.world().restore(&snapshot).unwrap();
    game.pass(0.1);
    assert_near(game.position(old), [0.0; 3], 0.001);
    assert!(game.exists(new) && !game.has::<Fixture>(new) && !game.has::<InWorld>(new));
    assert_eq!(game.world().fixtures().count(), 2);
}
