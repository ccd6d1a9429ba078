//! Composites, conditions and functions as tasks.

use denizen_core::internal::{stock_conditions, stock_tasks};

use crate::support::{Run, assert_faults, assert_refused, load};

/// The sounds that `node` makes in a second, and then how it ended.
fn story(node: &str) -> String {
    let text = format!(
        "return npc 'a' {{
            vars = {{ ammo = 1, none = 0 }},
            conditions = {{ can_fire = has 'ammo', also = can 'fire' }},
            parts = {{ shout = sound 'shout', echo = function(me) me:sound(me.args.word) end }},
            brain = sequence {{ choose {{ sequence {{ {node}, sound 'done' }}, sound 'failed' }}, idle }},
        }}"
    );
    Run::of(&text).ticks(30).said().join(" ")
}

#[test]
fn each_composite_runs_as_it_reads() {
    let cases = [
        ("'shout', use('echo', { word = 'hi' })", "shout hi done"),
        ("message { 'a', value = 2 }, message('b', { value = 3 }), message('c', 4)", "a=2 b=3 c=4 done"),
        ("choose { when('none', sound 'a'), when('also', sound 'b', sound 'c'), otherwise 'shout' }", "b c done"),
        ("choose { when(any { 'none', no(can 'fire') }, sound 'a'), otherwise 'shout' }", "shout done"),
        ("one_of { weight(0, sound 'a'), sound 'b', weight(9, when('none', sound 'c')) }", "b done"),
        ("best_of { weight(2, sound 'a'), weight(function(me) return 2 + me.vars.ammo end, sound 'b') }", "b done"),
        ("pick(function() return 'shout' end)", "shout done"),
        ("guard(all { 'ammo', function() return true end }, set('ammo', 0), idle)", "failed"),
        ("parallel { wait_until(no 'ammo'), set('ammo', 0) }", "done"),
        ("attempt(fail), times(2, 'shout')", "shout shout done"),
        ("race { wait(0.7), forever { 'shout', wait(0.5) } }", "shout shout done"),
        (
            "machine { state 'a' { fail, on_fail = 'b' }, state 'b' { 'shout', on_done = 'c' },
                state 'c' { set('ammo', 0), idle, on(no 'ammo', 'd') }, state 'd' { sound 'd', idle } }",
            "shout d",
        ),
        ("schedule 's' { fail, on_fail = 'shout' }", "shout done"),
        ("function() return false, 'no' end", "failed"),
        ("function(me) return me.task_time > 0.2 or 'running' end", "done"),
        (
            "race { wait(0.5), task { start = function() print 'start' end, update = function() return 'running' end,
                stop = function(_, reason) print(reason) end } }",
            "start interrupted done",
        ),
    ];
    for (node, expected) in cases {
        assert_eq!(story(node), expected, "{node}");
    }
}

#[test]
fn a_signal_interrupts_a_schedule_and_a_host_task_gets_its_arguments() {
    let mut run = Run::of(
        "return npc 'a' { signals = { 'alarm' }, host_tasks = { 'wave' },
            brain = schedule 'greet' { sound 'hello', use('wave', { hand = 'left' }), interrupts = { 'alarm' } } }",
    );
    let mut requests = String::new();
    for _ in 0..6 {
        requests += &format!("{:?}", run.ticks(1).world.requests());
    }
    assert!(requests.contains("wave") && requests.contains("left"), "{requests}");
    run.world.signal(run.npc, "alarm").unwrap();
    assert_eq!(run.ticks(9).said(), ["hello", "hello"]);
}

#[test]
fn no_other_global_hides_a_stock_task_or_condition() {
    let tasks = stock_tasks().map(|task| ("task", task.name));
    for (sort, name) in tasks.chain(stock_conditions().map(|condition| ("condition", condition.name))) {
        let error = load(&format!("return {name}")).unwrap_err();
        assert!(error.message().ends_with(&format!("the {sort} `{name}`")), "{error}");
    }
}

#[test]
fn a_function_that_misreports_or_builds_is_a_fault() {
    assert_faults("return 'runing'", 1, "what a task returns must be");
    assert_faults("\n sound 'x'", 2, "only while the file loads");
}

#[test]
fn a_loop_cannot_build_a_brain_without_bound() {
    assert_refused("local n = idle\nfor _ = 1, 50000 do n = attempt(n) end", 2, "nested over");
    assert_refused("local c = damaged\nfor _ = 1, 60 do c = all { c, c } end", 2, "pieces");
}
