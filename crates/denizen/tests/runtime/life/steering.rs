use denizen::{EventKind, Id, Node, Spawn};
use glam::Vec3;

use super::*;
use crate::support::*;

fn bearing(run: &Run, id: Id, centre: [f32; 3]) -> f32 {
    let offset = Vec3::from(run.position(id)) - Vec3::from(centre);
    denizen_core::internal::yaw_of(glam::Vec2::new(offset.x, offset.z))
}

#[test]
fn it_circles_a_target_that_moves_and_turns_back_at_a_wall() {
    let mut run =
        Run::new(walled(&[]), [person("a", task("circle").with("target", "player").with("side", "right"))]);
    let (id, player) = (run.add("a", at(-18.0, 0.0)), run.player(at(-10.0, 0.0)));
    run.pass(2.0);
    let (mut turned, mut last) = (0.0, bearing(&run, id, at(-10.0, 0.0)));
    for tick in 0..300 {
        let centre = at(-10.0, tick as f32 * 0.02);
        run.move_actor(player, centre, 0.0).unwrap();
        run.tick_once();
        turned += (bearing(&run, id, centre) - last + 540.0) % 360.0 - 180.0;
        last = bearing(&run, id, centre);
        assert!((3.0..5.0).contains(&apart(run.position(id), centre)));
    }
    assert!(turned > 360.0, "{turned}");
    run.move_actor(player, at(-1.0, 0.0), 0.0).unwrap();
    run.pass(4.0);
    let mut sides = Vec::new();
    for _ in 0..450 {
        run.tick_once();
        sides.push(run.position(id)[2] > 0.0);
    }
    sides.dedup();
    assert!(sides.len() >= 4, "{sides:?}");
}

#[test]
fn those_who_come_from_one_side_spread_evenly_round_a_target() {
    for (count, radius) in [(2, 0.35), (5, 0.35), (6, 0.7)] {
        let mut run = Run::new(
            field(),
            [person("a", task("surround").with("target", "player").with("radius", 4)).radius(radius)],
        );
        run.player(at(0.0, 0.0));
        let ids: Vec<Id> = (0..count).map(|index| run.add("a", at(-8.0 - index as f32 * 1.5, 0.0))).collect();
        run.pass(15.0);
        let mut bearings: Vec<f32> = ids.iter().map(|&id| bearing(&run, id, at(0.0, 0.0))).collect();
        bearings.sort_by(f32::total_cmp);
        assert!(
            bearings.windows(2).all(|pair| (pair[1] - pair[0] - 360.0 / count as f32).abs() < 20.0),
            "{bearings:?}"
        );
        assert!(ids.iter().all(|&id| (apart(run.position(id), at(0.0, 0.0)) - 4.0).abs() < 0.5));
    }
}

#[test]
fn a_flock_keeps_together_apart_and_near_home() {
    let mut run = Run::new(
        field().block([3.0, 0.0, 3.0], [5.0, 3.0, 5.0]),
        [person("a", task("flock").with("target", at(0.0, 0.0)).with("speed", 2))],
    );
    let ids: Vec<Id> = (0..8)
        .map(|index| {
            run.spawn(Spawn::of("a").at(at(index as f32 * 2.0 - 8.0, 0.0)).facing(index as f32 * 100.0))
                .unwrap()
        })
        .collect();
    run.pass(10.0);
    let (start, mut furthest) = (run.position(ids[0]), 0.0_f32);
    for _ in 0..60 {
        run.pass(1.0);
        let middle = ids.iter().map(|&id| Vec3::from(run.position(id))).sum::<Vec3>() / 8.0;
        assert!(
            ids.iter().all(|&id| apart(run.position(id), middle.into()) < 10.0) && middle.length() < 14.0,
            "{middle}"
        );
        furthest = furthest.max(apart(start, run.position(ids[0])));
    }
    assert!(furthest > 6.0);
}

#[test]
fn it_strafes_to_the_side_that_it_is_told_while_it_faces_its_target() {
    let strafe = task("strafe").with("target", "player").with("side", "right");
    let (mut run, id) = Run::alone(person("a", Node::sequence([strafe, task("idle")])));
    run.player(at(10.0, 0.0));
    run.pass(2.0);
    assert!(apart(run.position(id), at(0.0, 3.0)) < 0.1 && (run.npc(id).unwrap().yaw() - 16.7).abs() < 3.0);
}

#[test]
fn a_crouch_ends_with_whatever_ends_its_task() {
    let (mut run, id) = Run::alone(person("a", task("crouch")));
    assert_survives_saves(&mut run, 0.3);
    assert_eq!(run.npc(id).unwrap().height(), 0.9);
    run.hold(id).unwrap();
    run.pass(0.2);
    assert_eq!(run.npc(id).unwrap().height(), 1.8);
}

#[test]
fn stock_shooters_and_guards_of_any_height_reload_behind_low_cover() {
    for (base, height) in [("shooter", 1.8), ("guard", 1.8), ("shooter", 3.0), ("shooter", 1.0)] {
        let wall = field().block([0.0, 0.0, -2.0], [0.4, height * 0.62, 2.0]);
        let mut run = Run::new(wall, [Kind::new("a").extends(base).faction("human_military").height(height)]);
        let id = run.spawn(Spawn::of("a").at(at(-2.0, 3.2)).var("rounds", 1)).unwrap();
        let player = run.player(at(14.0, 0.0));
        run.until(8.0, |run| run.npc(id).unwrap().is_crouched());
        assert!(
            !run.has_clear_line(run.someone(player).unwrap().eyes(), run.npc(id).unwrap().eyes()).unwrap()
        );
        let health = run.health(player);
        run.until(8.0, |run| run.health(player) < health);
        assert!(!run.npc(id).unwrap().is_crouched() && run.position(id)[0] < 0.0, "{base} {height}");
    }
}

#[test]
fn it_peeks_round_a_corner_and_goes_back() {
    let peek = Node::sequence([task("peek").with("target", at(10.0, 0.0)), say("back"), task("idle")]);
    let mut run = Run::new(field().block([1.0, 0.0, -5.0], [1.4, 3.0, 1.0]), [person("a", peek)]);
    let id = run.add("a", at(0.0, 0.0));
    run.until(2.0, |run| run.has_clear_line(run.npc(id).unwrap().eyes(), [10.0, 1.6, 0.0]).unwrap());
    assert_survives_saves(&mut run, 3.0);
    assert!(run.messages() == ["back"] && apart(run.position(id), at(0.0, 0.0)) < 0.1);
}

#[test]
fn a_stock_squad_fires_at_where_a_player_hid_and_not_at_where_they_have_crept() {
    let mut run = Run::new(field().block([8.0, 0.0, -9.0], [8.4, 1.2, 9.0]), []);
    let ids = [-3.0, -1.0, 1.0, 3.0].map(|z| run.add("shooter", at(-12.0, z)));
    let player = run.player(at(9.0, 0.0));
    run.pass(1.5);
    run.set_crouched(player, true).unwrap();
    run.pass(1.0);
    run.move_actor(player, at(9.0, 6.0), 0.0).unwrap();
    run.events.clear();
    run.pass(2.0);
    let aims = run.pick(|kind| {
        if let EventKind::Shot { from, to, .. } = kind {
            Some((Vec3::from(*from), Vec3::from(*to)))
        } else {
            None
        }
    });
    assert!(
        !aims.is_empty()
            && aims.iter().all(|(from, to)| from.lerp(*to, (9.0 - from.x) / (to.x - from.x)).z.abs() < 3.5),
        "{aims:?}"
    );
    assert!(ids.iter().all(|&id| run.health(id) == 100.0));
}
