use denizen::{Ability, Aim, Nearby, Node, Progress, Schedule, Seed, Spawn, Value, Waypoint};

use super::*;
use crate::support::*;

#[test]
fn no_write_to_a_shared_variable_is_lost_on_any_number_of_threads() {
    let count = Node::function(|me| {
        let next = me.shared("count")?.as_number().unwrap_or(0.0) + 1.0;
        me.set_shared("count", next).and(me.set_var("ticket", next)).map(|()| Progress::Done)
    });
    let kind = person("a", Node::sequence([count, task("idle")])).shared("count", 0).var("ticket", 0);
    let hashes = [1, 8].map(|threads| {
        let mut world =
            project(field(), [kind.clone()]).threads(threads).build().unwrap().world(Seed(1)).unwrap();
        for index in 0..900 {
            let place = at((index % 30) as f32 - 15.0, (index / 30) as f32 - 15.0);
            world.spawn(Spawn::of("a").at(place).group(["red", "blue", ""][index % 3])).unwrap();
        }
        world.step();
        for group in ["red", "blue", ""] {
            assert_eq!(world.shared(group, "count"), Ok(&Value::Number(300.0)));
        }
        assert_loads(&world);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_group_shares_slots_and_no_enemies() {
    let turn =
        Schedule::new("turn", [task("claim").with("name", "gate").with("slots", 2), say("in"), task("idle")]);
    let mut run = Run::new(
        walled(&[]),
        [person("a", turn.into()).group("watch"), Kind::new("b").extends("monster").group("watch")],
    );
    for z in 0..5 {
        run.add("a", at(-15.0, z as f32));
    }
    let (seer, other) = (run.add("b", at(3.0, 0.0)), run.add("b", at(-10.0, 10.0)));
    let player = run.player(at(12.0, 0.0));
    run.pass(1.0);
    assert_eq!(run.messages(), ["in", "in"]);
    assert_eq!([seer, other].map(|id| run.npc(id).unwrap().enemy()), [Some(player), None]);
}

#[test]
fn a_message_carries_typed_arguments_and_sets_a_signal() {
    let invite = Node::function(|me| {
        me.notify_group("invite", Value::record([("at", at(4.0, 0.0))])).map(|_| Progress::Done)
    });
    let guest = person(
        "guest",
        Node::sequence([
            Node::wait_until(is("invite")),
            task("move_to").with("target", "place"),
            task("idle"),
        ]),
    )
    .group("party")
    .signal("invite")
    .var("place", false)
    .var("host", false)
    .on("invite", |me| {
        me.set_var("place", me.argument("at").cloned()).and(me.set_var("host", me.argument("from").cloned()))
    });
    let mut run =
        Run::new(field(), [person("host", Node::sequence([invite, task("idle")])).group("party"), guest]);
    let (host, guest) = (run.add("host", at(0.0, 5.0)), run.add("guest", at(0.0, 0.0)));
    let stranger = run.spawn(Spawn::of("guest").at(at(0.0, -5.0)).group("")).unwrap();
    assert_survives_saves(&mut run, 2.0);
    assert!(
        apart(run.position(guest), at(4.0, 0.0)) < 0.1 && apart(run.position(stranger), at(0.0, -5.0)) < 0.1
    );
    assert_eq!(run.npc(guest).unwrap().var("host"), Ok(&Value::Id(host)));
    assert!(
        run.notify(guest, "invit", Value::Nothing).unwrap_err().message().contains("did you mean `invite`")
    );
}

#[test]
fn one_in_no_group_learns_that_it_has_none_to_tell() {
    let tell = || task("tell").with("name", "ping");
    let kind = person("a", task("idle"))
        .part("alone", tell())
        .part("joined", Node::sequence([task("join_group").with("name", "g"), tell()]))
        .signal("ping")
        .on("ask", |me| {
            let has_group = me.notify_group("ping", Value::Nothing)?;
            me.message(&has_group.to_string(), true);
            Ok(())
        });
    let (mut run, id) = Run::alone(kind);
    run.notify(id, "ask", Value::Nothing).unwrap();
    let order = run.order(id, denizen::Order::perform("alone")).unwrap();
    assert_fails(run.finish(order), "it is in no group");
    let order = run.order(id, denizen::Order::perform("joined")).unwrap();
    assert_eq!(run.finish(order), denizen::OrderOutcome::Done);
    run.notify(id, "ask", Value::Nothing).unwrap();
    run.pass(0.2);
    assert_eq!(run.messages(), ["false", "true"]);
}

#[test]
fn messages_that_answer_each_other_for_ever_are_cut_off() {
    let echo = person("a", task("idle"))
        .group("g")
        .on("ping", |me| me.notify_group("ping", Value::Nothing).map(drop));
    let mut run = Run::new(field(), [echo]);
    let ids = [0.0, 1.0, 2.0].map(|x| run.add("a", at(x, 0.0)));
    run.notify(ids[0], "ping", Value::Nothing).unwrap();
    run.pass(0.2);
    assert_eq!(run.faults().len(), 1);
}

#[test]
fn handlers_hear_of_a_mates_death_a_waypoint_and_a_named_ability() {
    let echo = |argument: &'static str| {
        move |me: &mut denizen::Me<'_>| {
            me.message(&format!("{argument} {}", me.argument(argument).unwrap()), Value::Nothing);
            Ok(())
        }
    };
    let kind = person("a", Node::forever(task("patrol")))
        .group("g")
        .ability("bless", Ability::new().aim(Aim::Caster))
        .on("mate_died", echo("mate"))
        .on("reached_waypoint", echo("number"))
        .on("hit_by_bless", echo("ability"))
        .on("hit_by_frost", echo("by"));
    let mut run = Run::new(field(), [kind]);
    let walker = run
        .spawn(Spawn::of("a").waypoints([at(2.0, 0.0), at(4.0, 0.0), at(6.0, 0.0)].map(Waypoint::at)))
        .unwrap();
    let mate = run.add("a", at(0.0, 5.0));
    run.until(5.0, |run| run.messages().len() == 4);
    run.set_waypoints(walker, &[]).unwrap();
    run.damage(mate, 1000.0, None).unwrap();
    run.trigger(walker, "bless", None).unwrap();
    run.tick_once();
    run.hit_with(walker, "frost", Some(mate)).unwrap();
    run.hit_with(walker, "fire", None).unwrap();
    run.tick_once();
    let expected = [
        "number 1",
        "number 2",
        "number 3",
        "number 2",
        &format!("mate #{mate}"),
        "ability bless",
        &format!("by #{mate}"),
    ];
    assert_eq!(run.messages(), expected);
}

#[test]
fn nearby_goes_by_kind_range_and_sight_and_finds_the_dormant() {
    let ask = |query: Nearby| {
        let asker = person("asker", task("idle"))
            .var("found", nobody())
            .on("ask", move |me| me.set_var("found", Value::list(me.nearby(&query)?)));
        let kinds = [asker, person("deer", task("idle")), Kind::new("stag").extends("deer")];
        let built = project(walled(&[]), kinds)
            .dormancy(denizen::Dormancy::new().dormant_beyond(5.0))
            .build()
            .unwrap();
        let mut run = Run::of(&built);
        let id = run.add("asker", at(-6.0, 0.0));
        for (kind, name, x) in [
            ("deer", "far", 15.0),
            ("stag", "ahead", -3.0),
            ("deer", "walled", 2.0),
            ("deer", "behind", -10.0),
            ("asker", "twin", -7.0),
        ] {
            run.spawn(Spawn::of(kind).named(name).at(at(x, 0.0))).unwrap();
        }
        run.notify(id, "ask", Value::Nothing).unwrap();
        let found = run.npc(id).unwrap().var("found").unwrap().as_list().unwrap().iter();
        found
            .map(|id| run.someone(id.as_id().unwrap()).unwrap().name().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(ask(Nearby::within(15.0).kind("deer")), "ahead behind walled");
    assert_eq!(ask(Nearby::within(15.0).kind("deer").seen()), "ahead");
    assert_eq!(ask(Nearby::within(f32::INFINITY).most(2).around(at(14.0, 0.0))), "far walled");
    assert_eq!(ask(Nearby::within(15.0).kind("stag")), "ahead");
}

#[test]
fn an_npc_knows_what_a_player_is_doing_and_aims_at() {
    let watch = Node::sequence([
        Node::wait_until(is("aimed_at")),
        say("aimed"),
        Node::wait_until(is("has_activity").with("name", "sneaking")),
        say("sneaking"),
        task("idle"),
    ]);
    let (mut run, _) = Run::alone(person("a", watch));
    let player = run.player(at(8.0, 0.0));
    run.set_aim(player, Some([0.0, 1.0, 3.0])).unwrap();
    run.pass(0.5);
    assert!(run.messages().is_empty());
    run.set_aim(player, Some([4.0, 1.4, 0.0])).unwrap();
    run.pass(0.5);
    assert_eq!(run.messages(), ["aimed"]);
    run.set_activity(player, "sneaking").unwrap();
    assert_survives_saves(&mut run, 0.3);
    assert_eq!(run.messages(), ["aimed", "sneaking"]);
}
