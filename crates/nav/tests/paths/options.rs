use denizen_nav::mesh::{Link, LinkKind, NavMesh};
use denizen_nav::path::{Limits, NoPath};
use glam::Vec3;

use crate::support::*;

const WEST: Vec3 = Vec3::new(-4.0, 0.0, 0.0);
const EAST: Vec3 = Vec3::new(4.0, 0.0, 0.0);

/// The east half is raised.
fn ledge(height: f32) -> (NavMesh, Vec3) {
    (mesh_of(&[floor(6.0), block([0.0, 0.0, -6.0], [6.0, height, 6.0])]), EAST.with_y(height))
}

fn links(mesh: &NavMesh, limits: Limits, from: Vec3, to: Vec3) -> Result<Vec<LinkKind>, NoPath> {
    path(mesh, &limits, from, to).map(|path| path.links())
}

#[test]
fn max_climb_and_max_drop_each_allow_their_own_way() {
    let (mesh, top) = ledge(1.5);
    let limits = |max_climb, max_drop| Limits { max_climb, max_drop, ..Limits::default() };
    assert_eq!(links(&mesh, limits(1.5, 0.0), WEST, top), Ok(vec![LinkKind::Climb]));
    assert_eq!(links(&mesh, limits(1.4, 9.0), WEST, top), Err(NoPath::Unreachable));
    assert_eq!(links(&mesh, limits(0.0, 1.5), top, WEST), Ok(vec![LinkKind::Drop]));
    assert_eq!(links(&mesh, limits(9.0, 1.4), top, WEST), Err(NoPath::Unreachable));
}

#[test]
fn max_jump_is_from_take_off_to_landing() {
    let banks = vec![block([-6.0, -1.0, -2.0], [-1.0, 0.0, 2.0]), block([1.0, -1.0, -2.0], [6.0, 0.0, 2.0])];
    let limits = |max_jump| Limits { max_jump, ..Limits::default() };
    assert_eq!(links(&mesh_of(&banks), limits(3.1), WEST, EAST), Ok(vec![LinkKind::Jump]));
    assert_eq!(links(&mesh_of(&banks), limits(2.5), WEST, EAST), Err(NoPath::Unreachable));
    let walled = [banks, vec![wall([-0.1, -3.0], [0.1, 3.0])]].concat();
    assert_eq!(links(&mesh_of(&walled), limits(5.0), WEST, EAST), Err(NoPath::Unreachable));
}

#[test]
fn step_height_needs_no_rebake() {
    let (mesh, top) = ledge(0.3);
    let limits = |step, max_drop| Limits { step_height: Some(step), max_drop, ..Limits::default() };
    assert_eq!(links(&mesh, limits(0.3, 0.0), WEST, top), Ok(vec![]));
    assert_eq!(links(&mesh, limits(0.25, 0.0), WEST, top), Err(NoPath::Unreachable));
    assert_eq!(links(&mesh, limits(0.25, 0.0), top, WEST), Err(NoPath::Unreachable));
    assert_eq!(links(&mesh, limits(0.25, 1.0), top, WEST), Ok(vec![]));
    assert_eq!(links(&mesh, limits(0.25, 1.0), WEST, top), Err(NoPath::Unreachable));
    let (mesh, top) = ledge(0.7);
    assert_eq!(links(&mesh, limits(0.7, 0.0), WEST, top), Ok(vec![LinkKind::Climb]));
}

#[test]
fn max_distance_is_along_the_path() {
    let mesh = mesh_of(&[floor(8.0), wall([-0.2, -6.0], [0.2, 6.0])]);
    let whole = walk(&mesh, WEST, EAST).unwrap().length();
    let limits = |max_distance, partial| Limits { max_distance, partial, ..Limits::default() };
    assert_eq!(path(&mesh, &limits(whole + 0.01, false), WEST, EAST).unwrap().found.partial, None);
    assert_eq!(path(&mesh, &limits(whole - 0.1, false), WEST, EAST).unwrap_err(), NoPath::TooFar);
    for most in [0.0, 3.0, 8.0, 12.0] {
        let short = path(&mesh, &limits(most, true), WEST, EAST).unwrap();
        assert_eq!(short.found.partial, Some(NoPath::TooFar));
        assert!((most - 0.05..=most).contains(&short.length()), "{} of {most}", short.length());
    }
}

#[test]
fn a_partial_path_ends_as_near_as_it_can() {
    let mesh = mesh_of(&[floor(6.0), wall([0.0, -6.0], [1.0, 6.0])]);
    let partial = Limits { partial: true, ..Limits::default() };
    for (goal, reason) in [(EAST, NoPath::Unreachable), (at(90.0, 0.0), NoPath::GoalOffMesh)] {
        assert_eq!(walk(&mesh, WEST, goal).unwrap_err(), reason);
        let found = path(&mesh, &partial, WEST, goal).unwrap().found;
        assert_eq!(found.partial, Some(reason));
        assert!(found.end.position.distance(at(-BODY.radius, 0.0)) < 0.1);
    }
}

/// With area 2 filling a box on the floor.
fn with_area(corner: [f32; 3], opposite: [f32; 3]) -> NavMesh {
    built(&plan_with(&[floor(12.0)], &[(2, block(corner, opposite))], &[], 1))
}

fn costing(cost: f32) -> Limits {
    Limits { area_costs: [(2, cost)].into_iter().collect(), ..Limits::default() }
}

#[test]
fn a_dear_area_is_avoided_when_that_pays() {
    let mesh = with_area([-2.0, 0.0, -4.0], [2.0, 1.0, 4.0]);
    let swerve = |cost| path(&mesh, &costing(cost), WEST, EAST).unwrap().swerve();
    assert!(swerve(1.0) < 0.1 && swerve(1.2) < 0.1);
    assert!(swerve(6.0) > 3.9 && swerve(f32::INFINITY) > 3.9);
}

#[test]
fn a_forbidden_area_can_be_left_but_not_entered() {
    let mesh = with_area([-2.0, 0.0, -4.0], [2.0, 1.0, 4.0]);
    assert_eq!(path(&mesh, &costing(f32::INFINITY), WEST, Vec3::ZERO).unwrap_err(), NoPath::Unreachable);
    path(&mesh, &costing(f32::INFINITY), Vec3::ZERO, WEST).unwrap();
}

#[test]
fn a_cheap_area_draws_a_path_to_it() {
    let mesh = with_area([-12.0, 0.0, 2.0], [12.0, 1.0, 4.0]);
    assert!(path(&mesh, &costing(0.1), at(-10.0, 0.0), at(10.0, 0.0)).unwrap().swerve() > 1.9);
}

#[test]
fn authored_links_go_their_own_way_and_ladders_can_be_refused() {
    for kind in [LinkKind::Ladder, LinkKind::Teleport] {
        let mut plan = plan_of(&[floor(6.0), wall([0.0, -6.0], [1.0, 6.0])]);
        let link = Link { kind, from: at(-2.0, 3.0), to: at(3.0, 3.0), switch: None, passable: true };
        plan.links.extend(link.with_return(false));
        let mesh = built(&plan);
        assert_eq!(links(&mesh, Limits::default(), WEST, EAST), Ok(vec![kind]));
        assert_eq!(links(&mesh, Limits::default(), EAST, WEST), Err(NoPath::Unreachable));
        let refusing = links(&mesh, Limits { ladders: false, ..Limits::default() }, WEST, EAST);
        assert_eq!(refusing.is_ok(), kind != LinkKind::Ladder);
    }
}
