use denizen::PositionTest::*;
use denizen::*;

use crate::support::*;

fn raised([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, y + 1.62, z]
}

#[test]
fn nearest_points_and_straight_walks() {
    let run = Run::new(walled(&[8.0]).block([-9.0, 2.5, -9.0], [-5.0, 2.7, -5.0]), []);
    let navigator = run.navigator();
    assert!(apart(navigator.nearest_point([-0.1, 0.5, 0.0]).unwrap().unwrap(), at(-0.6, 0.0)) < 0.15);
    assert!(apart(navigator.nearest_point([500.0, 0.0, 3.0]).unwrap().unwrap(), at(19.6, 3.0)) < 0.15);
    let cases = [
        (at(-5.0, 8.0), at(5.0, 8.0), true),
        (at(-5.0, 0.0), at(5.0, 0.0), false),
        (at(-12.0, -7.0), at(-7.0, -7.0), true),
        (at(-12.0, -7.0), [-7.0, 2.7, -7.0], false),
    ];
    for (from, to, is_straight) in cases {
        assert_eq!(navigator.can_walk_straight(from, to).unwrap(), is_straight, "{from:?} to {to:?}");
    }
}

#[test]
fn random_points_are_reachable_near_and_spread_evenly() {
    let run = Run::new(walled(&[15.0]), []);
    let (navigator, from) = (run.navigator(), at(-2.0, 0.0));
    let points: Vec<[f32; 3]> = navigator.random_points(from, 8.0, Seed(1)).unwrap().take(2000).collect();
    assert!(points.iter().all(|&point| point[0] < 0.0 && apart(point, from) <= 8.01));
    let share = points.iter().filter(|point| point[2] > 0.0).count() as f32 / 2000.0;
    assert!(
        (share - 0.5).abs() < 0.05 && points.iter().filter(|&&point| apart(point, from) > 7.0).count() > 300
    );
    assert_eq!(navigator.random_point(from, 8.0, Seed(1)).unwrap(), Some(points[0]));
}

#[test]
fn the_best_position_weighs_its_tests() {
    // A pillar to hide behind, and a nearer hiding place that is walled off.
    let run = Run::new(walled(&[]).block([-8.0, 0.0, 3.0], [-6.0, 3.0, 5.0]), []);
    let (navigator, from, eye) = (run.navigator(), at(-2.0, 0.0), raised(at(-7.0, -8.0)));
    let best = |search: PositionSearch| navigator.best_position(from, &search).unwrap();
    let hidden = || PositionSearch::within(10.0).require(HiddenFrom(eye)).prefer(Near(from), 1.0);
    assert!(best(hidden()).unwrap()[0] > 0.0);
    let cover = best(hidden().require(Reachable)).unwrap();
    assert!(apart(cover, at(-7.0, 5.5)) < 1.5 && !run.has_clear_line(eye, raised(cover)).unwrap());
    assert_eq!(best(hidden().require(Sees(eye))), None);
    let torn = |fear: f32| {
        best(
            PositionSearch::within(10.0)
                .require(Reachable)
                .prefer(Near(eye), 1.0)
                .prefer(HiddenFrom(eye), fear),
        )
        .unwrap()
    };
    assert!(torn(0.1)[2] < -7.0 && torn(5.0)[2] > 5.0);
}

#[test]
fn stock_tasks_take_cover_flee_flank_and_wander() {
    let project = project(
        field().block([2.0, 0.0, 3.0], [4.0, 3.0, 5.0]),
        ["take_cover", "flee", "flank", "wander"].map(|name| {
            let node = if name == "wander" {
                task(name).with("radius", 5)
            } else {
                task(name).with("target", "player")
            };
            Kind::new(name).part("go", node)
        }),
    );
    let (project, threat) = (project.build().unwrap(), at(-6.0, 0.0));
    let end_of = |kind: &str| {
        let mut run = Run::of(&project);
        let (id, _) = (run.add(kind, at(0.0, 0.0)), run.player(threat));
        let order = run.order(id, Order::perform("go")).unwrap();
        assert_eq!(run.finish(order), OrderOutcome::Done);
        (run.position(id), run.has_clear_line(raised(threat), raised(run.position(id))).unwrap())
    };
    assert!(matches!(end_of("take_cover"), (end, false) if apart(end, at(0.0, 0.0)) < 8.0));
    assert!(apart(end_of("flee").0, threat) > 15.0);
    assert!(matches!(end_of("flank"), (end, true) if end[0] < -7.0));
    assert!((0.1..5.01).contains(&apart(end_of("wander").0, at(0.0, 0.0))));
}
