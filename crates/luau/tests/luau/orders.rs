//! `me:order`.

use denizen_core::{Actor, Layer, Order, Spawn};

use crate::support::{Run, assert_faults};

/// A mob that runs `body` once, with `you` for a player who stands at x = -10 and faces it.
fn ordered(body: &str) -> Run {
    let mut run = Run::of(&format!(
        "return npc 'a' {{
            extends = 'mob', threat = {{ passive = true }}, parts = {{ bow = sound 'bow' }},
            on = {{
                spawned = function(me) me:start_timer('begin', 0) end,
                begin = function(me) local you = me.closest_player; if me.name then {body} end end,
                report = function(me) print(me.name, me.args.outcome, me.args.target ~= nil, me.args.word) end,
            }},
        }}"
    ));
    run.world.add_actor(Actor::player().at([-10.0, 0.0, 0.0])).unwrap();
    run
}

#[test]
fn each_form_ends_where_it_says() {
    let cases = [
        ("move_to = { 3, 0, 4 }", [3.0, 4.0], 0.1, false),
        ("approach = you", [-5.6, 0.0], 0.8, true),
        ("approach = you, range = { 14, 15 }", [4.5, 0.0], 0.6, true),
        ("approach = you, angle = 90, range = { 2, 3 }", [-10.0, -2.5], 1.6, true),
        ("in_front_of = you, range = 2", [-8.6, 0.0], 0.7, true),
        ("behind = you, range = { 2, 3 }", [-12.5, 0.0], 1.6, true),
        ("idle = 1", [0.0, 0.0], 0.01, false),
    ];
    for (keys, [x, z], within, has_target) in cases {
        let mut run =
            ordered(&format!("me:order {{ {keys}, on_done = 'report', args = {{ word = 'hi' }} }}"));
        assert_eq!(run.ticks(150).said(), [format!("subject done {has_target} hi")], "{keys}");
        let end = run.subject().position();
        assert!((end[0] - x).powi(2) + (end[2] - z).powi(2) <= within * within, "{keys}: {end:?}");
    }
}

#[test]
fn any_other_ending_calls_otherwise() {
    let cases = [
        ("approach = you, speed = 0.5, timeout = 1", "timed_out true"),
        ("move_to = { 15, 0, 0 }, paths = { max_distance = 5, partial = false }", "unreachable false"),
    ];
    for (keys, outcome) in cases {
        let mut run = ordered(&format!("me:order {{ {keys}, otherwise = 'report', enter = 'idle' }}"));
        assert_eq!(run.ticks(90).said(), [format!("subject {outcome} nil")]);
        assert_eq!(run.subject().state(), "roam");
    }
}

#[test]
fn an_order_can_enter_a_state_stay_or_outrank_others() {
    let mut run = ordered("me:order(me, { perform = 'bow', enter = 'idle' })");
    assert_eq!(run.ticks(15).said(), ["bow"]);
    assert_eq!(run.subject().state(), "idle");
    let mut run = ordered("me:order { idle = 0, stay = true }");
    assert_eq!(run.ticks(15).subject().layer(), Layer::Order);
    let mut run = ordered("me:order { idle = 9, scene = true }");
    run.ticks(3);
    run.world.order(run.npc, Order::idle(0.0)).unwrap();
    assert_eq!(run.ticks(15).subject().layer(), Layer::Scene);
}

#[test]
fn another_npc_takes_an_order_and_calls_its_own_handler() {
    let mut run = ordered("me:order(me:followers()[1], { approach = me, on_done = 'report' })");
    let other = run.world.spawn(Spawn::of("a").at([0.0, 0.0, 12.0])).unwrap();
    run.world.set_leader(other, Some(run.npc)).unwrap();
    assert_eq!(run.ticks(90).said(), ["nil done true nil"]);
}

#[test]
fn a_wrong_order_faults_at_its_line() {
    let cases = [
        ("me:order { idle = 1, timout = 2 }", "did you mean `timeout`?"),
        ("me:order { behind = me.enemy }", "exactly one of"),
        ("me:order { idle = 1, behind = me }", "exactly one of"),
        ("me:order { idle = 1, range = 2 }", "takes no `range`"),
        ("me:order { idle = 1, on_done = 'missing' }", "no handler `missing`"),
        ("me:order { idle = -1 }", "the time"),
        ("me:order { move_to = me, paths = { laders = true } }", "did you mean `ladders`?"),
        ("me:order(me.enemy, { idle = 1 })", "whom the order is for"),
        ("me:order(me)", "an order must be a table"),
    ];
    cases.into_iter().for_each(|(body, words)| assert_faults(&format!("\n{body}"), 2, words));
    assert!(ordered("me:order(you, { idle = 1 })").ticks(3).faults()[0].message().contains("an actor"));
}
