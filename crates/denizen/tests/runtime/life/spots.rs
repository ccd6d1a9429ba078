use denizen::{Clip, EventKind, Id, LevelBuilder, Node, Order, Spawn, Spot};

use super::*;
use crate::support::*;

fn sitter() -> Kind {
    let clips = ["idle", "sit_down", "sit", "get_up"].map(|name| Clip::new(name, 0.5));
    clips.into_iter().fold(person("a", task("use_spot").with("tag", "seat")), Kind::clip)
}

fn furnished(level: LevelBuilder, kind: Kind, spots: impl IntoIterator<Item = Spot>) -> Run {
    Run::of(
        &spots.into_iter().fold(project(level, [kind]), |project, spot| project.spot(spot)).build().unwrap(),
    )
}

fn uses(run: &Run) -> Vec<bool> {
    run.pick(|kind| if let EventKind::Spot { using, .. } = kind { Some(*using) } else { None })
}

fn users(run: &Run) -> Vec<Id> {
    run.spots().flat_map(|spot| spot.users).collect()
}

#[test]
fn it_walks_aligns_plays_each_clip_and_lets_go() {
    let seat = Spot::new("seat")
        .at(at(6.0, 3.0))
        .facing(135.0)
        .entry("sit_down")
        .action("sit")
        .exit("get_up")
        .lasting(2.0, 2.0)
        .rest(30.0);
    let mut run = furnished(field(), sitter(), [seat]);
    let (id, mut shown) = (run.add("a", at(0.0, 0.0)), Vec::new());
    run.until(5.0, |run| uses(run) == [true]);
    assert!(apart(run.position(id), at(6.0, 3.0)) < 0.01 && (run.npc(id).unwrap().yaw() - 135.0).abs() < 3.0);
    while uses(&run).len() == 1 {
        shown.push(run.poses().next().unwrap().clip.unwrap().clip.to_owned());
        assert_survives_saves(&mut run, 0.04);
    }
    shown.dedup();
    assert_eq!(shown, ["sit_down", "sit", "get_up"]);
    run.pass(5.0);
    assert!(
        users(&run).is_empty()
            && uses(&run).len() == 2
            && run.npc(id).unwrap().reason().contains("no `seat` spot")
    );
}

#[test]
fn a_crowd_of_any_size_of_body_fills_every_slot_once() {
    for radius in [0.2, 0.4, 0.7] {
        let table = field().block([-0.6, 0.0, -0.6], [0.6, 0.8, 0.6]);
        let spots = [
            Spot::new("seat").at([0.0, 0.8, 0.0]).slots(5).ring(1.0 + radius * 1.2),
            Spot::new("seat").at(at(8.0, 0.0)).slots(3),
        ];
        let mut run = furnished(table, sitter().radius(radius), spots);
        for z in 0..12 {
            run.add("a", at(-10.0, z as f32 * 1.6 - 9.0));
        }
        run.pass(20.0);
        assert_eq!((uses(&run), users(&run).len()), (vec![true; 8], 8), "with a radius of {radius}");
    }
}

#[test]
fn it_steps_onto_a_bed_and_can_leave_it() {
    let bed = field().block([4.0, 0.0, -0.5], [6.0, 0.6, 0.5]);
    let mut run = furnished(bed, sitter(), [Spot::new("seat").at([5.0, 0.6, 0.0])]);
    let id = run.add("a", at(0.0, 0.0));
    run.until(6.0, |run| uses(run) == [true]);
    assert!(apart(run.position(id), [5.0, 0.6, 0.0]) < 0.01);
    assert_eq!(run.send(id, at(-5.0, 0.0)), denizen::OrderOutcome::Done);
}

#[test]
fn it_passes_over_a_spot_that_it_cannot_get_to() {
    let spots = [Spot::new("seat").at(at(0.7, 0.0)), Spot::new("seat").at(at(-15.0, 0.0))];
    let mut run = furnished(walled(&[]), sitter(), spots);
    let id = run.add("a", at(-3.0, 0.0));
    run.until(10.0, |run| uses(run) == [true]);
    assert!(apart(run.position(id), at(-15.0, 0.0)) < 0.01);
}

#[test]
fn whatever_ends_a_visit_frees_the_spot() {
    let causes: [fn(&mut Run, Id); 7] = [
        |run, id| run.damage(id, 1000.0, None).unwrap(),
        |run, id| run.remove(id).unwrap(),
        |run, id| run.hold(id).unwrap(),
        |run, id| _ = run.order(id, Order::idle(60.0)).unwrap(),
        |run, id| _ = run.take_npc(id).unwrap(),
        |run, _| {
            let spot = run.spots().next().unwrap().id;
            run.remove_spot(spot).unwrap()
        },
        |run, _| _ = project(field(), [person("a", task("idle"))]).build().unwrap().reload(run).unwrap(),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        for seconds in [0.04, 0.5, 4.0] {
            let mut run = furnished(field(), sitter(), []);
            run.add_spot(Spot::new("seat").at(at(6.0, 0.0))).unwrap();
            let id = run.add("a", at(0.0, 0.0));
            run.pass(seconds);
            assert_eq!(users(&run), [id]);
            cause(&mut run, id);
            run.pass(0.2);
            assert_eq!(
                (users(&run), uses(&run)),
                (vec![], if seconds > 3.0 { vec![true, false] } else { vec![] }),
                "cause {index}"
            );
            assert_loads(&run);
        }
    }
}

#[test]
fn an_owner_goes_to_its_own_from_any_distance_and_nobody_else_does() {
    let spots = [Spot::new("seat").at(at(18.0, 18.0)).owner("Ada"), Spot::new("seat").at(at(-18.0, -15.0))];
    let mut run = furnished(field(), sitter(), spots);
    let ada = run.spawn(Spawn::of("a").named("Ada").at(at(-18.0, -18.0))).unwrap();
    run.add("a", at(17.0, 15.0));
    run.until(20.0, |run| uses(run) == [true]);
    assert!(users(&run) == [ada] && apart(run.position(ada), at(18.0, 18.0)) < 0.01);
}

#[test]
fn an_edit_that_moves_a_spot_moves_its_user() {
    let build = |x| {
        project(field(), [sitter()]).spot(Spot::new("seat").named("stool").at(at(x, 0.0))).build().unwrap()
    };
    let mut run = Run::of(&build(3.0));
    let id = run.add("a", at(0.0, 0.0));
    run.pass(3.0);
    build(-4.0).reload(&mut run).unwrap();
    run.pass(4.0);
    assert!(apart(run.position(id), at(-4.0, 0.0)) < 0.01 && uses(&run) == [true, false, true]);
}

#[test]
fn two_meet_and_face_each_other_and_a_third_is_left_out() {
    let talk = Node::choose([
        denizen::Branch::always(Node::sequence([
            task("together").with("seconds", 3),
            say("talked"),
            task("idle"),
        ])),
        denizen::Branch::always(Node::sequence([say("alone"), task("idle")])),
    ]);
    let mut run = Run::new(field(), [person("a", talk)]);
    let ids = [at(0.0, 0.0), at(6.0, 0.0), at(0.0, 9.0)].map(|place| run.add("a", place));
    assert_survives_saves(&mut run, 3.0);
    assert!(apart(run.position(ids[0]), run.position(ids[1])) < 2.0);
    for (one, other) in [(ids[0], ids[1]), (ids[1], ids[0])] {
        let ([x, _, z], [to_x, _, to_z]) = (run.position(one), run.position(other));
        let bearing = libm::atan2f(z - to_z, to_x - x).to_degrees();
        assert!((run.npc(one).unwrap().yaw() - bearing).abs() < 5.0);
    }
    run.pass(4.0);
    assert_eq!(run.messages(), ["talked", "talked", "alone"]);
}

#[test]
fn a_stock_kind_that_is_given_a_clip_for_a_spot_keeps_its_attacks() {
    let sitter = Kind::new("sitter").extends("shooter").clip(Clip::new("sit", 1.0));
    let biter = Kind::new("biter").extends("sitter").clip(Clip::new("melee_attack1", 1.0));
    let mut run = Run::new(field(), [sitter, biter.brain(task("play").with("name", "sit"))]);
    let attacks = ["sitter", "biter"].map(|kind| {
        let id = run.add(kind, at(0.0, 0.0));
        run.explain_attacks(id).unwrap().into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    });
    assert_eq!(attacks, [vec!["melee1", "range1"], vec!["melee1"]]);
}

#[test]
fn check_finds_spots_in_walls_and_slips_in_their_names() {
    let level = field().block([4.0, 0.0, -4.0], [9.0, 3.0, 4.0]).npc("a", "Alan", at(0.0, 0.0), 0.0);
    let seat = |x| Spot::new("seat").at(at(x, 0.0));
    let spots = [seat(-3.0), seat(6.0), seat(-5.0).ring(48.0), seat(-7.0).owner("Allan").action("sit_dwon")];
    let project = spots.into_iter().fold(project(level, [sitter()]), |project, spot| project.spot(spot));
    let problems = project.build().unwrap().check().unwrap().problems;
    let count = |words| problems.iter().filter(|problem| problem.message.contains(words)).count();
    assert_eq!(["in a wall", "did you mean `Alan`", "did you mean `sit_down`"].map(count), [2, 1, 1]);
}

#[test]
fn both_who_meet_are_told_who_the_other_is() {
    let kind = person("a", Node::sequence([task("together"), task("idle")])).on("met", |me| {
        me.message(&me.argument("partner").unwrap().to_string(), denizen::Value::Nothing);
        Ok(())
    });
    let mut run = Run::new(field(), [kind]);
    let ids = [0.0, 4.0].map(|x| denizen::Value::from(run.add("a", at(x, 0.0))).to_string());
    run.pass(5.0);
    assert!(run.messages().len() == 2 && ids.iter().all(|id| run.messages().iter().any(|said| said == id)));
}
