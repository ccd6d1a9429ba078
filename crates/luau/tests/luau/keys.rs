//! The keys of a kind.

use denizen_core::{Actor, Kind, Locomotion, Node, PathOptions, yards};

use crate::support::{Run, assert_does_not_build, assert_refused, load};

#[test]
fn every_key_does_what_its_rust_builder_does() {
    let text = "return npc 'a' {
        extends = 'monster', classname = { 'one', 'two' }, faction = 'machine', health = 7, speed = yards(2),
        acceleration = 3, turn_speed = 90, memory = 4, think_rate = 5, locomotion = 'walk', host_driven = false,
        body = { radius = 0.3, height = 1.2, eye_height = 1 }, sight = { range = 9, cone = 300 },
        paths = { step_height = 0.3, max_climb = 1, max_drop = 3, max_jump = 2, max_distance = 90, partial = true,
            shortest = true, ladders = false, doors = false, area_costs = { ground = 2 }, avoid = { 'water' } },
        vars = { z = 1, post = vector.create(1, 0, 2), a = 'text' }, signals = { 'alarm' }, host_tasks = { 'wave' },
        states = { alert = 'wave' },
    }";
    let lengths =
        PathOptions::new().step_height(0.3).max_climb(1.0).max_drop(3.0).max_jump(2.0).max_distance(90.0);
    let paths = lengths.partial(true).shortest(true).ladders(false).doors(false).area_cost("ground", 2.0);
    let kind = Kind::new("a").extends("monster").faction("machine").health(7.0).speed(yards(2.0));
    let kind =
        kind.acceleration(3.0).turn_speed(90.0).memory(4.0).think_rate(5.0).locomotion(Locomotion::Walk);
    let kind = kind.radius(0.3).height(1.2).eye_height(1.0).sight_range(9.0).sight_cone(300.0);
    let kind = kind.paths(paths.avoid("water")).var("z", 1).var("post", [1.0, 0.0, 2.0]).var("a", "text");
    let kind = kind.signal("alarm").host_task("wave").state("alert", Node::named("wave"));
    let [mut luau, rust] = [load(text).unwrap(), vec![kind]].map(|kinds| {
        let mut run = Run::of_kinds(kinds);
        run.world.add_actor(Actor::player().at([-3.0, 0.0, 6.0])).unwrap();
        run.ticks(90);
        run
    });
    assert!(luau.world.npc(luau.npc).unwrap().position()[2] > 0.5);
    assert_eq!((luau.world.state_hash(), &luau.events), (rust.world.state_hash(), &rust.events));
    let second = luau.world.spawn(denizen_core::Spawn::of("two")).unwrap();
    assert_eq!(luau.world.npc(second).unwrap().kind(), Some("a"));
}

#[test]
fn a_wrong_key_or_value_is_refused_at_its_own_line() {
    let cases = [
        ("helth = 1", "no key `helth`; did you mean `health`?"),
        ("brian = idle", "did you mean `brain`?"),
        ("extends = 'monster', factoin = 'player'", "did you mean `faction`?"),
        ("body = { radus = 1 }", "did you mean `radius`?"),
        ("sight = { con = 1 }", "did you mean `cone`?"),
        ("paths = { max_clim = 1 }", "did you mean `max_climb`?"),
        ("locomotion = 'swin'", "did you mean `swim`?"),
        ("brain = chase { witin = 1 }", "did you mean `within`?"),
        (
            "brain = wait_until(nearby { players = true })",
            "called `players`; it takes `kind`, `within`, `count`, `seen`, `faction`",
        ),
        ("brain = machine { state 'a' { idle, on_don = 'a' } }", "did you mean `on_done`?"),
        ("brain = schedule 'a' { interupts = {} }", "did you mean `interrupts`?"),
        ("brain = task { updte = print }", "did you mean `update`?"),
        ("brain = sequence { idle, on_fail = idle }", "has no key `on_fail`"),
        ("brain = sequence { idle, nil, idle }", "item 2 of `sequence` is nil"),
        ("brain = see_enemy", "not the condition `see_enemy`"),
        ("brain = wait(1, 2, 3)", "at most 2"),
        ("brain = wait { 1, seconds = 2 }", "given twice"),
        ("brain = times(1.5, idle)", "a whole number"),
        ("brain = guard(not see_enemy, idle)", "write `no`"),
        ("brain = choose { weight(2, idle) }", "would ignore"),
        ("health = '9'", "`health` must be a number"),
        ("vars = { list = { 1, a = 2 } }", "both numbers and names"),
        ("on = { died = 'x' }", "must be a function"),
        ("fight = idle", "extends nothing"),
    ];
    for (entry, words) in cases {
        assert_refused(&format!("return npc 'a' {{\n speed = 1,\n {entry},\n}}"), 3, words);
    }
}

#[test]
fn what_the_project_refuses_later_still_has_its_line() {
    let cases = [
        ("brain = sequence { idle,\n 'chace' }", "no task `chace`; did you mean `chase`?"),
        ("brain = sequence { idle,\n wait }", "needs `seconds`"),
        ("brain = machine { state 'a' { idle,\n on('has_enemi', 'a') } }", "did you mean `has_enemy`?"),
        ("extends = 'monster',\n figth = idle", "did you mean `fight`?"),
    ];
    for (entry, words) in cases {
        assert_does_not_build(&format!("return npc 'a' {{\n {entry},\n}}"), 3, words);
    }
}

#[test]
fn another_key_replaces_an_inherited_part() {
    let mut run =
        Run::of("return npc 'a' { extends = 'monster', fight = sequence { sound 'roar', inherited } }");
    let player = run.world.add_actor(Actor::player().at([2.0, 0.0, 0.0])).unwrap();
    assert_eq!(run.ticks(90).said()[0], "roar");
    let player = run.world.someone(player).unwrap();
    assert!(player.health() < player.full_health());
}

#[test]
fn two_kinds_of_one_name_are_both_pointed_out() {
    assert_does_not_build("return { npc 'a' {},\nnpc 'a' {} }", 2, "test.luau:1");
}
