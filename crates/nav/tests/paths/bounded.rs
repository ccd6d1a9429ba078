//! A search for an unreachable goal fails at once, and every search is bounded.

use denizen_nav::mesh::{Cutter, GateId, NavMesh};
use denizen_nav::path::{Filter, Gate, Limits, MOST_VISITS_PER_POLYGON, NoPath};
use denizen_nav::{Shape, Workers};
use glam::Vec3;

use crate::support::*;

#[test]
fn an_unreachable_goal_fails_without_a_search() {
    let pillar = |index: u8| {
        posed(
            wall([0.0; 2], [0.5; 2]),
            0.0,
            at((index % 10).into(), (index / 10).into()) * 2.5 - at(16.0, 12.0),
        )
    };
    let strip = || block([12.0, -1.0, -18.0], [13.0, 2.0, 18.0]);
    let terrace = |height| block([12.0, 0.0, -18.0], [18.0, height, 18.0]);
    let door: Vec<Vec3> = strip().vertices.into_iter().map(Vec3::from).collect();
    let usual = Limits::default;
    let cases: [(Option<Shape>, f32, Option<GateId>, Limits); 6] = [
        (Some(wall([12.0, -18.0], [13.0, 18.0])), 0.0, None, usual()),
        (Some(terrace(2.0)), 2.0, None, Limits { max_drop: 5.0, ..usual() }),
        (Some(terrace(0.4)), 0.4, None, Limits { step_height: Some(0.2), ..usual() }),
        (Some(terrace(0.4)), 0.4, None, Limits { step_height: Some(0.2), max_drop: 5.0, ..usual() }),
        (None, 0.0, Some(GateId(0)), usual()),
        (None, 0.0, None, Limits { area_costs: [(2, f32::INFINITY)].into_iter().collect(), ..usual() }),
    ];
    for (barrier, height, gate, limits) in cases {
        let shapes: Vec<Shape> = (0..100).map(pillar).chain([floor(18.0)]).chain(barrier).collect();
        let cutters: Vec<Cutter> =
            gate.and_then(|gate| Cutter::around(&door, BODY, Some(gate))).into_iter().collect();
        let mesh =
            NavMesh::new(&plan_with(&shapes, &[(2, strip())], &[], 1), &cutters, &Workers::new(1)).unwrap();
        let filter = Filter::new(&mesh, &limits, &[Gate::Barred]);
        let (outcome, work) = search(&filter, at(-17.0, -17.0), Vec3::new(16.0, height, 0.0));
        assert_eq!(outcome.unwrap_err(), if gate.is_some() { NoPath::Barred } else { NoPath::Unreachable });
        assert!(work < 10 && mesh.polys().count() > 150, "{work} with {limits:?}");
    }
}

#[test]
fn no_limits_or_goal_make_a_search_unbounded() {
    let areas = [(2, block([-5.0, 0.0, -14.0], [5.0, 3.0, 6.0]))];
    let mesh = built(&plan_with(&clutter(4), &areas, &[], 1));
    let most = mesh.polys().count() * (MOST_VISITS_PER_POLYGON + 1);
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-9, 0.3, 2.0];
    let mut random = Random(5);
    for _ in 0..3000 {
        let (start, mut goal) = (random.place(&mesh).position, random.place(&mesh).position);
        let [partial, shortest, odd_goal] = [0.5, 0.5, 0.1].map(|odds| random.chance(odds));
        let mut number = || odd[random.between(0.0, 8.99) as usize];
        if odd_goal {
            goal = Vec3::new(number(), number(), number());
        }
        let limits = Limits {
            step_height: Some(number()),
            max_climb: number(),
            max_drop: number(),
            max_jump: number(),
            max_distance: number(),
            area_costs: [(0, number()), (2, number())].into_iter().collect(),
            partial,
            shortest,
            ..Limits::default()
        };
        let (outcome, work) = search(&Filter::new(&mesh, &limits, &[]), start, goal);
        assert!(work <= most, "{work} with {limits:?}");
        assert!(outcome.iter().all(|path| path.length().is_finite()), "{goal} with {limits:?}");
    }
}
