//! Lists, records, arguments that are worked out, and the stock brains as Luau.

use denizen_core::Spawn;
use denizen_core::internal::peek::Peek;
use denizen_core::internal::stock_kinds;

use crate::support::*;

fn steps(keys: &str, steps: &str) -> Vec<String> {
    Run::of(&format!("return npc 'a' {{ {keys}, brain = sequence {{ {steps}, idle }} }}")).ticks(12).said()
}

#[test]
fn three_numbers_are_a_point_unless_they_are_a_list() {
    let body = "function(me) print(typeof(me.vars.place), typeof(me.vars.three), #me.vars.three, me.vars.deep.of[1].who == nil) end";
    let said =
        steps("vars = { place = { 1, 2, 3 }, three = list { 1, 2, 3 }, deep = { of = list { {} } } }", body);
    assert_eq!(said[0].split_whitespace().collect::<Vec<_>>(), ["vector", "table", "3", "true"]);
}

#[test]
fn a_list_or_a_record_is_changed_in_place() {
    let change = "function(me)
        table.insert(me.vars.seen, me)
        table.insert(me.vars.seen, 'b')
        me.shared.notes.count += 1
        me.shared.notes.places = list { me.position }
    end";
    let read = "function(me) print(#me.vars.seen) print(me.vars.seen[1] == me) print(me.shared.notes.count) print(typeof(me.shared.notes.places[1])) end";
    assert_eq!(
        steps("vars = { seen = list {} }, shared = { notes = { count = 1 } }", &format!("{change}, {read}")),
        ["2", "true", "2", "vector"]
    );
}

#[test]
fn one_that_grows_too_large_or_holds_itself_is_a_fault() {
    assert_faults(
        "me.vars.count = list {} for i = 1, 1025 do table.insert(me.vars.count, i) end",
        1,
        "over 1024 values",
    );
    assert_faults("local ring = {} ring.ring = ring me.vars.count = ring", 1, "does it hold itself?");
}

#[test]
fn any_argument_may_be_a_function() {
    let nodes = "set('bag', list { 4 }), message(function() return 'sum' end, function(me) return me.vars.bag[1] + 1 end),
        move_to(function(me) return me end), wait 'pause', message 'done'";
    assert_eq!(steps("vars = { bag = false, pause = 0.1 }", nodes), ["sum=5", "done=nothing"]);
}

#[test]
fn go_to_takes_a_speed_and_a_gait() {
    for (options, speed) in [("{ gait = 'walk' }", 1.0), ("{ speed = 2.5, within = 1 }", 2.5), ("1", 4.0)] {
        let text = format!(
            "return npc 'a' {{ speed = 4, walk_speed = 1, brain = sequence {{ function(me) me:go_to({{ -15, 0, 0 }}, {options}) end, idle }} }}"
        );
        assert!((Run::of(&text).ticks(20).subject().velocity()[0] + speed).abs() < 0.01, "{options}");
    }
    assert_faults("me:go_to(me, { gait = 'crawl' })", 1, "crawl");
}

#[test]
fn a_function_can_find_whatever_a_task_can() {
    assert_eq!(
        printed("print(me:where 'home' == me.home) print(me:where 'fear') print(me:who 'self' == me)"),
        ["true", "nil", "true"]
    );
    assert_faults("me:where 'feer'", 1, "did you mean `fear`");
}

#[test]
fn a_part_or_a_timer_may_have_the_name_of_a_stock_task() {
    let kind = "return npc 'a' {
        parts = { strafe = message 'own' }, timers = { bark = { every = 9, message 'woof' } },
        on = { spawned = function(me) me:start_timer('bark', 0.2) end },
        brain = sequence { pick(function() return 'strafe' end), idle },
    }";
    assert_eq!(Run::of(kind).ticks(9).said()[..2], ["own=nothing", "woof=nothing"]);
}

#[test]
fn each_stock_brain_is_printed_as_luau_that_builds_it() {
    for stock in stock_kinds().iter().map(|kind| kind.name()) {
        let mut world = world_of(load(&denizen_core::stock_brain(stock).unwrap()).unwrap(), 1).unwrap();
        let ids =
            [stock.to_owned(), format!("my_{stock}")].map(|kind| world.spawn(Spawn::of(&kind)).unwrap());
        let [original, copy] = ids.map(|id| {
            let mut nodes: Vec<_> = Peek(&world)
                .graph(world.npc(id).unwrap())
                .1
                .into_iter()
                .map(|node| {
                    let words: Vec<_> = node.branches.iter().map(|branch| branch.words).collect();
                    format!("{} {:?} {:?} {words:?}", node.sort, node.name, node.detail)
                })
                .collect();
            nodes.sort();
            nodes
        });
        assert_eq!(copy, original, "{stock}");
    }
}

#[test]
fn a_list_stays_one_whatever_table_it_is_given() {
    let kind = "return npc 'a' { vars = { items = list {}, words = false }, brain = sequence {
        function(me) me.vars.items = {} end,
        function(me) table.insert(me.vars.items, 7); me:message('one', #me.vars.items); me.vars.items = { 1, 2, 3 } end,
        function(me) me:message('three', #me.vars.items); me.vars.words = string.split('a b', ' ') end,
        function(me) me:message('word', me.vars.words[2]) end,
        idle,
    } }";
    assert_eq!(Run::of(kind).ticks(20).said(), ["one=1", "three=3", "word=b"]);
}
