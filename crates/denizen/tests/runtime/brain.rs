use denizen::*;

use crate::support::*;

/// Runs a node once, and then idles.
fn once(node: Node) -> Kind {
    let rest = |words| Node::sequence([say(words), task("idle")]);
    Kind::new("x").signal("a").signal("b").brain(Node::choose([
        Branch::always(Node::sequence([node, rest("done")])),
        Branch::always(rest("failed")),
    ]))
}

fn messages_of(node: Node, seconds: f32) -> Vec<String> {
    let (mut run, _) = Run::alone(once(node));
    run.pass(seconds);
    assert_eq!(run.faults(), []);
    run.messages()
}

#[test]
fn composites_end_as_they_say() {
    let brief = |name| Node::task(Probe(name, 0.5));
    let fail = || task("fail");
    let cases: [(Node, &[&str]); 9] = [
        (Node::sequence([brief("a"), brief("b")]), &["start a", "done a", "start b", "done b", "done"]),
        (Node::sequence([fail(), say("never")]), &["failed"]),
        (Node::attempt(fail()), &["done"]),
        (Node::times(3, say("again")), &["again", "again", "again", "done"]),
        (
            Node::choose([Branch::when(is("a"), say("a")), Branch::always(fail()), Branch::always(say("c"))]),
            &["c", "done"],
        ),
        (Node::parallel([brief("a"), say("b")]), &["start a", "b", "done a", "done"]),
        (
            Node::parallel([endless("a"), Node::sequence([wait(0.3), fail()])]),
            &["start a", "interrupted a", "failed"],
        ),
        (Node::race([endless("a"), brief("b")]), &["start a", "start b", "done b", "interrupted a", "done"]),
        (
            Node::best_of([
                Branch::always(say("low")),
                Branch::always(say("high")).score(|_| Ok(2.0)),
                Branch::when(is("a"), say("shut")).weight(9.0),
            ]),
            &["high", "done"],
        ),
    ];
    for (node, expected) in cases {
        assert_eq!(messages_of(node, 2.0), expected);
    }
}

#[test]
fn one_of_draws_by_weight() {
    let draw = Node::one_of([
        Branch::always(say("a")).weight(3.0),
        Branch::always(say("b")),
        Branch::always(say("c")).weight(0.0),
    ]);
    let said = messages_of(Node::forever(draw), 100.0);
    let count = |word: &str| said.iter().filter(|said| *said == word).count() as f32 / said.len() as f32;
    assert!((990..1010).contains(&said.len()) && (count("a") - 0.75).abs() < 0.05 && count("c") == 0.0);
}

#[test]
fn a_choice_is_made_on_entry_and_only_a_guard_aborts() {
    let choice = Node::choose([
        Branch::when(is("a"), endless("first")),
        Branch::always(Node::guard(!is("b"), endless("second"))),
    ]);
    let (mut run, id) = Run::alone(once(choice));
    run.pass(0.5);
    run.signal(id, "a").unwrap();
    run.pass(0.5);
    assert_eq!(run.messages(), ["start second"]);
    run.signal(id, "b").unwrap();
    run.pass(0.5);
    assert_eq!(run.messages(), ["start second", "interrupted second", "failed"]);
}

#[test]
fn schedules_and_states_give_their_reasons() {
    let work = Schedule::new("work", [endless("work")]).interrupt(is("bell"));
    let doomed = Schedule::new("doomed", [task("fail").with("reason", "no tools")])
        .on_fail(Schedule::new("sulk", [wait(0.2)]).into());
    let day = State::new(
        "day",
        Node::choose([Branch::when(is("bell"), doomed.into()), Branch::always(work.into())]),
    )
    .on_done("night");
    let (mut run, id) = Run::alone(
        Kind::new("x")
            .signal("bell")
            .brain(Node::machine([day, State::new("night", task("idle")).on(is("damaged"), "day")])),
    );
    run.pass(0.5);
    assert_eq!(run.npc(id).unwrap().doing(), ["day", "work"]);
    run.signal(id, "bell").unwrap();
    run.pass(1.0);
    assert_eq!((run.npc(id).unwrap().state(), run.npc(id).unwrap().reason()), ("night", "day is done"));
    run.damage(id, 1.0, None).unwrap();
    run.pass(0.1);
    let expected = [
        "day: it was spawned",
        "work: this did not hold: bell",
        "doomed: bell",
        "sulk: fail failed: no tools",
        "night: day is done",
        "day: damaged",
        "work: this did not hold: bell",
    ];
    assert_eq!(run.changes(), expected);
}

#[test]
fn an_event_is_latched_for_exactly_one_think() {
    let (mut run, id) = Run::alone(
        Kind::new("x")
            .think_rate(0.5)
            .brain(Node::forever(Node::sequence([Node::wait_until(is("damaged")), say("ow")]))),
    );
    run.pass(0.3);
    run.hold(id).unwrap();
    run.release(id).unwrap();
    run.damage(id, 1.0, None).unwrap();
    run.pass(10.0);
    assert_eq!(run.messages(), ["ow"]);
}

#[test]
fn a_brain_that_goes_round_in_circles_is_capped_and_reported() {
    let always = || Condition::all([]);
    let spinning = Node::machine([
        State::new("a", task("idle")).on(always(), "b"),
        State::new("b", task("idle")).on(always(), "a"),
    ]);
    let failing = Schedule::new("again", [task("fail")]).on_fail(task("other"));
    let kinds = [
        Kind::new("x").brain(spinning),
        Kind::new("x").brain(task("again")).part("again", failing).part("other", task("again")),
        Kind::new("x")
            .brain(task("ping"))
            .part("ping", Node::sequence([task("pong")]))
            .part("pong", Node::sequence([task("ping")])),
    ];
    for kind in kinds {
        let (mut run, _) = Run::alone(kind);
        run.pass(0.5);
        assert!(
            matches!(&run.faults()[..], [fault] if fault.message().contains("went round in circles")),
            "{:?}",
            run.faults()
        );
    }
}

#[test]
fn timers_speeds_and_turns_agree_across_tick_rates() {
    for rate in [16, 30, 60, 144] {
        let steps = [
            wait(1.0),
            say("rested"),
            task("face").with("target", at(-5.0, 0.0)),
            say("turned"),
            task("move_to").with("target", at(-8.0, 0.0)),
            say("there"),
            task("idle"),
        ];
        let kind = Kind::new("x").speed(2.0).turn_speed(85.0).brain(Node::sequence(steps));
        let mut run = Run::of(&project(field(), [kind]).tick_rate(rate).build().unwrap());
        run.add("x", at(0.0, 0.0));
        for (count, seconds) in [(1, 1.0), (2, 2.0), (3, 4.0)] {
            let took = run.until(10.0, |run| run.messages().len() == count);
            assert!(
                (took - seconds).abs() <= 0.11 + 1.0 / f64::from(rate),
                "{took} s for {seconds} at {rate} Hz"
            );
        }
    }
}

fn random_node(dice: &mut Dice, depth: u32) -> Node {
    const NAMES: [&str; 3] = ["a", "b", "c"];
    let condition = is("chance").with("probability", dice.between(0.05, 0.95));
    let sort = if depth == 0 { dice.below(3) } else { dice.below(12) };
    let mut child = || random_node(dice, depth - 1);
    match sort {
        0 | 1 => Node::task(Probe(NAMES[dice.below(3)], dice.below(3) as f64 * 0.3)),
        2 => task("fail"),
        3 => Node::sequence([child(), child()]),
        4 => Node::parallel([child(), child(), child()]),
        5 => Node::race([child(), child()]),
        6 => Node::guard(condition, child()),
        7 => Node::choose([Branch::when(condition, child()), Branch::always(child())]),
        8 => Node::times(2, child()),
        9 => Node::forever(child()),
        10 => Schedule::new("plan", [child(), child()]).interrupt(condition).on_fail(child()).into(),
        _ => Node::machine([
            State::new("p", child()).on(condition, "q"),
            State::new("q", child()).on_done("p").on_fail("p"),
        ]),
    }
}

#[test]
fn every_start_gets_exactly_one_stop_whatever_happens() {
    let mut dice = Dice(5);
    let kinds: Vec<Kind> = (0..150)
        .map(|number| {
            Kind::new(&format!("k{number}"))
                .brain(random_node(&mut dice, 4))
                .part("deed", random_node(&mut dice, 2))
        })
        .collect();
    let mut run = Run::new(field(), kinds);
    let ids: Vec<Id> = (0..150)
        .map(|number| {
            run.add(&format!("k{number}"), at(dice.between(-19.0, 19.0), dice.between(-19.0, 19.0)))
        })
        .collect();
    let mut orders = Vec::new();
    for _ in 0..600 {
        let id = ids[dice.below(ids.len())];
        match dice.below(7) {
            0 => run.hold(id).unwrap(),
            1 => run.release(id).unwrap(),
            2 => run.damage(id, 60.0, None).unwrap(),
            3 => run.resurrect(id).unwrap(),
            4 => orders.push(run.order(id, Order::perform("deed").as_scene()).unwrap()),
            _ => orders.push(run.order(id, Order::perform("deed")).unwrap()),
        }
        run.tick_once();
    }
    ids.iter().for_each(|&id| run.remove(id).unwrap());
    run.tick_once();
    let mut running = std::collections::BTreeMap::<(Id, char), i32>::new();
    for event in &run.events {
        if let EventKind::Message { message, .. } = &event.kind {
            let count = running.entry((event.id.unwrap(), message.chars().last().unwrap())).or_default();
            *count += if message.starts_with("start") { 1 } else { -1 };
            assert!(*count >= 0);
        }
    }
    assert!(running.len() > 200 && running.values().all(|&count| count == 0));
    let mut ended =
        run.pick(|kind| if let EventKind::OrderEnded { order, .. } = kind { Some(*order) } else { None });
    ended.sort();
    assert_eq!(ended, orders);
}

#[test]
fn a_branch_of_bare_tasks_has_its_own_reason() {
    let choice = Node::choose([Branch::when(is("bell"), wait(5.0)), Branch::always(wait(0.05))]);
    let (mut run, id) =
        Run::alone(Kind::new("x").signal("bell").brain(Node::machine([State::new("day", choice)])));
    run.pass(0.5);
    for _ in 0..6 {
        run.signal(id, "bell").unwrap();
        run.tick_once();
    }
    run.pass(1.0);
    assert_eq!(run.npc(id).unwrap().reason(), "bell");
    run.pass(5.0);
    assert_eq!(run.npc(id).unwrap().reason(), "this did not hold: bell");
}

#[test]
fn a_guard_against_a_condition_gives_that_as_its_reason() {
    let day = State::new("day", Node::guard(!is("bell"), task("idle"))).on_fail("night");
    let brain = Node::machine([day, State::new("night", task("idle"))]);
    let (mut run, id) = Run::alone(Kind::new("x").signal("bell").brain(brain));
    run.pass(0.5);
    run.signal(id, "bell").unwrap();
    run.pass(0.5);
    assert_eq!((run.npc(id).unwrap().state(), run.npc(id).unwrap().reason()), ("night", "bell"));
}
