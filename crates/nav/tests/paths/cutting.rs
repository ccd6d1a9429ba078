use denizen_nav::Shape;
use denizen_nav::Workers;
use denizen_nav::mesh::{Cutter, GateId, NavMesh};
use denizen_nav::path::{Filter, Gate, Limits, NoPath};
use glam::Vec3;

use crate::support::*;

fn cutter(shape: Shape, gate: Option<GateId>) -> Cutter {
    Cutter::around(&shape.vertices.into_iter().map(Vec3::from).collect::<Vec<_>>(), BODY, gate).unwrap()
}

fn assert_same(mesh: &NavMesh, other: &NavMesh) {
    assert!(mesh.polys().eq(other.polys()));
    for poly in mesh.polys() {
        let sides = |mesh: &NavMesh| {
            mesh.sides(poly).iter().map(|side| (side.from, side.to, side.beyond)).collect::<Vec<_>>()
        };
        assert_eq!((mesh.piece(poly), sides(mesh)), (other.piece(poly), sides(other)));
    }
}

#[test]
fn an_obstacle_blocks_until_it_is_removed() {
    let mut mesh = mesh_of(&[floor(6.0)]);
    let (whole, from, to) = (mesh.clone(), at(-4.0, 0.0), at(4.0, 0.0));
    let (crate_, fence) =
        (cutter(wall([-1.0; 2], [1.0; 2]), None), cutter(wall([2.0, -6.0], [2.1, 6.0]), None));
    let both = [crate_.bounds(), fence.bounds()];
    mesh.recut(&both[..1], std::slice::from_ref(&crate_)).unwrap();
    assert!(walk(&mesh, from, to).unwrap().swerve() > 1.3);
    mesh.recut(&both[1..], &[crate_, fence]).unwrap();
    assert_eq!(walk(&mesh, from, to).unwrap_err(), NoPath::Unreachable);
    assert_eq!(walk(&whole, from, to).unwrap().points.len(), 2);
    mesh.recut(&both, &[]).unwrap();
    assert_same(&mesh, &whole);
}

#[test]
fn an_obstacle_overhead_cuts_nothing() {
    let overhead = cutter(block([-1.0, 2.0, -1.0], [1.0, 3.0, 1.0]), None);
    assert!(mesh_of(&[floor(6.0)]).recut(&[overhead.bounds()], &[overhead]).unwrap().is_empty());
}

#[test]
fn a_gate_bars_the_way_without_a_rebuild() {
    let mut mesh = mesh_of(&[floor(6.0), wall([0.0, -6.0], [0.3, -0.6]), wall([0.0, 0.6], [0.3, 6.0])]);
    let door = cutter(wall([0.1, -0.6], [0.2, 0.6]), Some(GateId(0)));
    mesh.recut(&[door.bounds()], &[door]).unwrap();
    let passes = |gate, doors| {
        let (limits, gates) = (Limits { doors, ..Limits::default() }, [gate]);
        search(&Filter::new(&mesh, &limits, &gates), at(-4.0, 2.0), at(4.0, 2.0)).0.is_ok()
    };
    assert!(passes(Gate::Open, false) && passes(Gate::Shut, true));
    assert!(!passes(Gate::Shut, false) && !passes(Gate::Barred, true));
}

#[test]
fn only_the_tile_and_its_neighbours_are_rebuilt() {
    let mut mesh = mesh_of(&[floor(45.0)]);
    let (before, small) = (mesh.clone(), cutter(wall([10.0; 2], [11.0; 2]), None));
    let rebuilt = mesh.recut(&[small.bounds()], &[small]).unwrap();
    assert_eq!((rebuilt.len(), mesh.tile_count()), (5, 16));
    let is_shared = |&poly: &_| std::ptr::eq(before.piece(poly), mesh.piece(poly));
    assert_eq!(before.polys().filter(|poly| !is_shared(poly)).count(), 1);
    // One of the five comes out as it was, and so stays shared.
    assert_eq!(before.polys().filter(|&poly| !std::ptr::eq(before.sides(poly), mesh.sides(poly))).count(), 4);
}

#[test]
fn recutting_equals_a_fresh_build() {
    let limits = Limits { max_climb: 1.5, max_drop: 3.0, shortest: true, ..Limits::default() };
    let mut excess = 0.0;
    for seed in 0..4 {
        let (plan, mut random) = (plan_of(&clutter(seed)), Random(seed));
        let (mut mesh, mut cutters) = (built(&plan), Vec::<Cutter>::new());
        for round in 0..15 {
            let shape = posed(wall([-1.5, -0.3], [1.5, 0.3]), random.between(0.0, 180.0), random.point(12.0));
            cutters.push(cutter(shape, random.chance(0.3).then_some(GateId(round))));
            let mut changed = vec![cutters[cutters.len() - 1].bounds()];
            changed.extend(random.chance(0.3).then(|| cutters.remove(0).bounds()));
            mesh.recut(&changed, &cutters).unwrap();
        }
        let fresh = NavMesh::new(&plan, &cutters, &Workers::new(1)).unwrap();
        assert_same(&mesh, &fresh);
        let mut totals = [0.0; 2];
        for _ in 0..200 {
            let (from, to) = (random.place(&mesh).position, random.place(&mesh).position);
            let lengths = [&mesh, &fresh].map(|mesh| path(mesh, &limits, from, to).map(|path| path.length()));
            assert_eq!(lengths[0].err(), lengths[1].err());
            totals = [0, 1].map(|index| totals[index] + lengths[index].unwrap_or(0.0));
        }
        // Their landmarks differ, so a few paths do.
        assert!((totals[0] / totals[1] - 1.0).abs() < 0.006, "{totals:?}");
        excess += (totals[0] / totals[1] - 1.0) / 4.0;
    }
    assert!(excess < 0.002, "{excess}");
}
