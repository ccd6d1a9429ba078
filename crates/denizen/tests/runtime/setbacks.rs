//! Every no has a reason: why an NPC cannot attack, why it missed, and what is in its way.

use denizen::*;

use crate::support::*;

/// It stands and fires whenever it can.
fn sentry() -> Kind {
    let fight =
        Node::choose([Branch::when(is("can_range1"), task("range_attack1")), Branch::always(wait(0.1))]);
    Kind::new("sentry").extends("shooter").part("engage", fight)
}

fn why(project: &Project, run: &mut Run, id: Id) -> String {
    let mut console = Console::new(project, run).unwrap();
    console.command(run, &format!("why {id}")).unwrap();
    console.take_replies().join("\n")
}

#[test]
fn glass_is_named_with_its_place() {
    let project = project(field().glass([4.0, 0.0, -5.0], [4.1, 4.0, 5.0]), [sentry()]).build().unwrap();
    let mut run = Run::of(&project);
    let id = run.add("sentry", at(0.0, 0.0));
    assert!(run.explain_attacks(id).unwrap().contains(&("range1", Some(Hindrance::NoEnemy))));
    run.player(at(9.0, 0.0));
    run.pass(2.0);
    let words = why(&project, &mut run, id);
    assert!(words.contains("it cannot make range1: something solid is in the way at 4.0,"), "{words}");
    assert!(words.contains("it cannot make melee1: its enemy is 9.0 m off, and it reaches 1.6 m"), "{words}");
}

#[test]
fn a_friend_in_the_line_of_fire_is_named() {
    let project = project(field(), [sentry()]).build().unwrap();
    let mut run = Run::of(&project);
    let id = run.add("sentry", at(0.0, 0.0));
    run.spawn(Spawn::of("inert").at(at(4.0, 0.0)).named("rookie").faction("human_military")).unwrap();
    let player = run.player(at(9.0, 0.0));
    run.pass(3.0);
    let words = why(&project, &mut run, id);
    assert!(words.contains("it cannot make range1: rookie") && run.health(player) == 1e6, "{words}");
}

#[test]
fn a_blow_that_falls_short_says_by_how_much() {
    let mut run = Run::new(field(), []);
    let (id, player) = (run.add("monster", at(0.0, 0.0)), run.player(at(1.2, 0.0)));
    run.until(3.0, |run| run.npc(id).unwrap().doing().contains(&"attack"));
    run.move_actor(player, at(9.0, 0.0), 0.0).unwrap();
    run.until(1.0, |run| run.npc(id).unwrap().last_miss().is_some());
    let miss = run.npc(id).unwrap().last_miss();
    assert!(matches!(miss, Some(Miss::OutOfReach { by: 4.0..7.0, .. })), "{miss:?}");
}

#[test]
fn a_body_in_the_only_door_and_a_ledge_are_told_apart() {
    let level = [[-20.0, -0.5], [0.5, 20.0]]
        .into_iter()
        .fold(field(), |level, [from, to]| level.block([-0.2, 0.0, from], [0.2, 3.0, to]));
    let mut run = Run::new(level.block([10.0, 0.0, 10.0], [13.0, 3.0, 13.0]), []);
    let (walker, plug) = (run.add("civilian", at(-4.0, 0.0)), run.player(at(0.0, 0.0)));
    run.order(walker, Order::move_to(at(4.0, 0.0))).unwrap();
    run.until(
        5.0,
        |run| matches!(run.explain_hold_up(walker), Ok(Some(HoldUp::Body { id, .. })) if id == plug),
    );

    let chaser = run.add("monster", at(5.0, 11.5));
    run.player([10.5, 3.0, 11.5]);
    run.until(8.0, |run| {
        matches!(run.explain_hold_up(chaser), Ok(Some(HoldUp::NoWay { short: 2.9..4.0, .. })))
    });
}
