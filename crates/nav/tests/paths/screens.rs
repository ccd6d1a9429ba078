//! Shapes that stop sight and nothing else.

use denizen_nav::collision::{Collision, Probe};
use denizen_nav::space::{Pose, Solid};
use denizen_nav::{Material, Shape};
use glam::Vec3;

use crate::support::*;

/// A wall across the floor at x = 0, which reaches far beyond it.
fn screen() -> Shape {
    Shape::block([-0.5, -9.0, -30.0], [0.5, 3.0, 30.0], Material::Screen)
}

#[test]
fn a_screen_stops_sight_and_no_body() {
    let collision = Collision::new(&[floor(5.0), screen()]);
    let (from, to) = (Vec3::new(-2.5, 1.0, 0.0), Vec3::new(2.5, 1.0, 0.0));
    let hit = collision.cast(from, to, Probe::Sight).unwrap();
    assert!(hit.material == Material::Screen && (hit.fraction - 0.4).abs() < 1e-5, "{hit:?}");
    assert!(!collision.is_clear(from, to, Probe::Sight));
    assert!(collision.is_clear(from, to, Probe::Body) && collision.cast(from, to, Probe::Body).is_none());
    assert_eq!(collision.closest(Vec3::new(-0.625, 1.0, 0.0), 2.0), Some(at(-0.625, 0.0)));
    assert_eq!(collision.bounds().min, Vec3::new(-5.0, -1.0, -5.0));
}

#[test]
fn a_screen_changes_no_bake() {
    for seed in 0..4 {
        let shapes = clutter(seed);
        let screens = [screen(), Shape { convex: false, ..posed(screen(), 60.0, Vec3::NEG_Y * 2.0) }];
        assert!(plan_of(&shapes) == plan_of(&[&shapes[..], &screens].concat()), "seed {seed}");
    }
}

#[test]
fn a_screen_moves_with_its_door() {
    let pane = |material| Shape::block([-0.1, 0.0, -1.0], [0.1, 2.0, 1.0], material);
    let door = Solid::new(vec![pane(Material::Clip), pane(Material::Screen)]);
    let hides =
        |pose| door.cast(pose, Vec3::new(-2.0, 1.0, 0.0), Vec3::new(2.0, 1.0, 0.0), Probe::Sight).is_some();
    assert_eq!([Pose::AS_DRAWN, Pose::moved(Vec3::Y * 2.0)].map(hides), [true, false]);
    assert_eq!(door.parts(Pose::AS_DRAWN).count(), 1);
}
