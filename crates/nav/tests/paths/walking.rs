use denizen_nav::collision::{Collision, Probe};
use denizen_nav::math::{closest_in_convex, edges, flat};
use denizen_nav::mesh::{NavMesh, Place};
use denizen_nav::path::{Filter, Limits, polys_nearby};
use glam::{Vec2, Vec3};

use crate::support::*;

fn divided() -> (NavMesh, Place) {
    let mesh = mesh_of(&[floor(12.0), wall([0.0, -12.0], [0.1, 8.0])]);
    let start = place(&mesh, at(-2.0, -2.0)).unwrap();
    (mesh, start)
}

#[test]
fn a_line_stops_at_a_wall_and_a_slide_goes_along_it() {
    let (mesh, start) = divided();
    let (target, edge) = (Vec2::new(2.0, 2.0), -BODY.radius);
    let (line, slide) = (mesh.walk_line(start, target, |_| true), mesh.slide(start, target, |_| true));
    assert!(line.stopped_by.is_some() && line.place.position.distance(at(edge, edge)) < 0.1);
    assert!(slide.stopped_by.is_some() && slide.place.position.distance(at(edge, 2.0)) < 0.1);
}

#[test]
fn neither_enters_what_it_may_not() {
    let (mesh, start) = divided();
    let (target, own) = (Vec2::new(-2.0, 9.0), |poly| poly == start.poly);
    for ended in [mesh.walk_line(start, target, own), mesh.slide(start, target, own)] {
        assert!(ended.stopped_by.is_some() && ended.place.poly == start.poly);
    }
}

#[test]
fn a_target_that_is_no_number_moves_nothing_off_the_mesh() {
    let (mesh, start) = divided();
    for target in [Vec2::NAN, Vec2::INFINITY, Vec2::new(f32::NEG_INFINITY, 0.0), Vec2::MAX] {
        for ended in [mesh.walk_line(start, target, |_| true), mesh.slide(start, target, |_| true)] {
            assert!(place(&mesh, ended.place.position).is_some(), "{target}");
        }
    }
}

#[test]
fn wandering_stays_on_the_mesh_and_out_of_walls() {
    for seed in 0..4 {
        let (shapes, mut random) = (clutter(seed), Random(seed));
        let (mesh, collision) = (mesh_of(&shapes), Collision::new(&shapes));
        let mut now = random.place(&mesh);
        for round in 0..20_000 {
            if round % 200 == 0 {
                now = random.place(&mesh);
            }
            let target = flat(now.position + random.point(0.4));
            let next = if round % 2 == 0 {
                mesh.slide(now, target, |_| true)
            } else {
                mesh.walk_line(now, target, |_| true)
            }
            .place;
            let point = flat(next.position);
            assert!(closest_in_convex(edges(&mesh.piece(next.poly).outline), point).distance(point) < 2e-3);
            assert!(collision.is_clear(now.position + Vec3::Y, next.position + Vec3::Y, Probe::Body));
            now = next;
        }
    }
}

#[test]
fn nearby_is_by_the_walk_and_not_through_walls() {
    let ((mesh, start), limits) = (divided(), Limits::default());
    let behind = place(&mesh, at(2.0, -2.0)).unwrap();
    let distance_within = |distance| {
        let nearby = polys_nearby(&Filter::new(&mesh, &limits, &[]), start, distance);
        assert!(nearby.iter().any(|nearby| nearby.poly == start.poly));
        nearby
            .iter()
            .find(|nearby| nearby.poly == behind.poly)
            .map(|it| it.distance_to(flat(behind.position)))
    };
    assert_eq!(distance_within(8.0), None);
    let walked = walk(&mesh, start.position, behind.position).unwrap().length();
    assert!((distance_within(30.0).unwrap() - walked).abs() < 0.3);
}
