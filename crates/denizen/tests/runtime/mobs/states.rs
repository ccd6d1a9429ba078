//! A mob's states, their actions, and what is done in between.

use super::*;

fn chatty() -> Kind {
    ["roam", "idle", "combat"]
        .into_iter()
        .fold(calm(), |kind, state| kind.state(state, Node::task(Chatty(state))))
}

#[test]
fn each_start_has_one_stop_before_the_next_start_and_no_update_follows_it() {
    let (mut run, mob) = Run::alone(chatty().part("errand", Node::task(Chatty("errand"))));
    let player = run.player(at(3.0, 0.0));
    type Step<'a> = &'a dyn Fn(&mut World) -> Result<()>;
    let steps: [Step<'_>; 8] = [
        &|_| Ok(()),
        &|world| world.set_state(mob, "idle"),
        &|world| world.order(mob, Order::perform("errand")).map(drop),
        &|world| world.set_state(mob, "roam"),
        &|world| world.damage(mob, 1.0, Some(player)),
        &|world| world.apply_aura(mob, stun(0.2), None),
        &|world| world.set_health(mob, 0.0),
        &|_| Ok(()),
    ];
    for step in steps {
        step(&mut run).unwrap();
        run.pass(0.6);
    }
    let mut calls = run.messages();
    calls.dedup_by(|later, earlier| later == earlier && later.starts_with("update"));
    let whole = |name| ["start", "update", "stop"].map(|call| format!("{call} {name}"));
    assert_eq!(calls, ["roam", "idle", "errand", "roam", "combat", "combat"].map(whole).concat());
}

#[test]
fn requesting_the_present_state_causes_no_lifecycle_calls() {
    let (mut run, mob) = Run::alone(chatty());
    run.pass(0.5);
    run.events.clear();
    run.set_state(mob, "roam").and(run.set_default_state(mob, "roam")).unwrap();
    run.pass(0.5);
    assert_eq!(run.count("update roam"), run.events.len());
    assert!(run.count("update roam") >= 4);
}

#[test]
fn a_change_of_state_asked_for_by_a_task_waits_until_that_returns() {
    let leave = Node::function(|me| {
        me.set_state("idle")?;
        me.message("returned", true);
        Ok(Progress::Running)
    });
    let (mut run, _) = Run::alone(chatty().state("roam", leave));
    run.tick_once();
    assert_eq!(run.messages(), ["returned", "start idle"]);
}

fn patroller(run: &mut Run) -> Id {
    let stops =
        [Waypoint::at(at(0.0, 0.0)), Waypoint::at(at(6.0, 0.0)).pause(3.0), Waypoint::at(at(6.0, 6.0))];
    run.spawn(Spawn::of("orc").waypoints(stops)).unwrap()
}

#[test]
fn an_override_keeps_the_state_and_the_patrol_resumes_towards_the_same_waypoint() {
    let mut run = Run::new(field(), [calm()]);
    let mob = patroller(&mut run);
    run.until(5.0, |run| run.position(mob)[0] > 2.0);
    let order = run.order(mob, Order::move_to(at(6.0, 9.0))).unwrap();
    run.pass(0.5);
    assert_eq!((run.mob(mob).state(), run.mob(mob).layer()), ("roam", Layer::Order));
    assert_eq!(run.finish(order), OrderOutcome::Done);
    run.pass(0.2);
    assert_eq!(run.mob(mob).goal(), Some(at(6.0, 0.0)));
}

#[test]
fn under_an_override_threat_builds_up_but_nobody_is_looked_for() {
    let (mut run, mob) = Run::alone(orc());
    let order = run.order(mob, Order::idle(2.0)).unwrap();
    let (near, far) = (run.player(at(3.0, 0.0)), run.player(at(15.0, 0.0)));
    run.pass(1.0);
    assert_eq!(run.mob(mob).threats().count(), 0);
    run.damage(mob, 7.0, Some(far)).unwrap();
    run.pass(0.5);
    assert_eq!(
        (run.mob(mob).state(), run.mob(mob).threat(far), run.mob(mob).threat(near)),
        ("roam", Some(7.0), None)
    );
    assert_eq!(run.finish(order), OrderOutcome::Done);
    run.until(0.3, |run| run.mob(mob).state() == "combat");
}

#[test]
fn roaming_walks_waypoints_out_and_back_with_pauses_and_home_goes_with_it() {
    let mut run = Run::new(field(), [calm()]);
    let mob = patroller(&mut run);
    for (stop, pause) in [(at(6.0, 0.0), 3.0), (at(6.0, 6.0), 0.0), (at(6.0, 0.0), 3.0), (at(0.0, 0.0), 0.0)]
    {
        run.until(1.0, |run| run.mob(mob).goal() == Some(stop));
        assert!(apart(run.mob(mob).home(), run.position(mob)) < 0.5);
        assert_about(run.until(4.0, |run| apart(run.position(mob), stop) < 0.25), 2.4, 0.4);
        assert_about(run.until(4.0, |run| apart(run.position(mob), stop) > 0.4), pause + 0.2, 0.3);
    }
}

#[test]
fn roaming_without_waypoints_wanders_within_its_radius_or_stands() {
    let mut run = Run::new(field(), [calm()]);
    let (rover, stander) = (run.spawn(Spawn::of("orc").wander(5.0)).unwrap(), run.add("orc", at(12.0, 0.0)));
    let mut furthest = 0.0_f32;
    for _ in 0..120 {
        run.pass(0.5);
        furthest = furthest.max(apart(run.position(rover), at(0.0, 0.0)));
    }
    assert!((2.5..=5.01).contains(&furthest), "{furthest}");
    assert_eq!(run.position(stander), at(12.0, 0.0));
}

#[test]
fn only_roam_guard_and_formation_start_fights() {
    let cases = [("roam", true), ("guard", true), ("formation", true), ("idle", false), ("follow", false)];
    for (state, fights) in cases {
        for is_hit in [false, true] {
            let mut run = Run::new(field(), [if is_hit { calm() } else { orc() }]);
            let leader = run.add_actor(Actor::of("alien_monster").at(at(-2.0, 0.0))).unwrap();
            let mob = run.spawn(Spawn::of("orc").default_state(state)).unwrap();
            run.set_leader(mob, Some(leader)).unwrap();
            let player = run.player(at(5.0, 0.0));
            is_hit.then(|| run.damage(mob, 1.0, Some(player)).unwrap());
            run.pass(4.0);
            assert_eq!(run.mob(mob).state(), if fights { "combat" } else { state });
            assert_eq!(run.health(player) < 1e6, fights, "{state}");
        }
    }
}

#[test]
fn idle_drops_the_target_and_stands() {
    let (mut run, mob, _) = Run::duel(telling(calm(), &["enter_combat", "leave_combat"]), 18.0);
    run.set_state(mob, "idle").unwrap();
    run.pass(0.3);
    let place = run.position(mob);
    run.pass(5.0);
    assert_eq!((run.mob(mob).state(), run.mob(mob).enemy(), run.position(mob)), ("idle", None, place));
    assert_eq!(run.messages(), ["enter_combat", "leave_combat"]);
}

#[test]
fn following_and_guarding_stay_within_five_yards_until_the_leader_goes() {
    for state in ["follow", "guard"] {
        let (mut run, mob) = Run::alone(calm());
        let leader = run.add_actor(Actor::of("alien_monster").at(at(2.0, 0.0))).unwrap();
        run.set_leader(mob, Some(leader)).and(run.set_state(mob, state)).unwrap();
        for step in 1..=8 {
            run.stroll(leader, at(2.0 + step as f32 * 2.0, 0.0), 1.0);
            assert!(run.gap(mob, leader) <= yards(5.0), "{state}: {}", run.gap(mob, leader));
        }
        run.remove(leader).unwrap();
        run.until(0.5, |run| run.mob(mob).state() == "roam");
    }
}

#[test]
fn the_dead_do_nothing() {
    let (mut run, mob, player) = Run::duel(orc(), 10.0);
    run.set_health(mob, 0.0).unwrap();
    run.pass(4.0);
    run.events.clear();
    run.set_state(mob, "combat").and(run.taunt(mob, player, 3.0)).unwrap();
    run.pass(4.0);
    assert_eq!((run.mob(mob).state(), run.mob(mob).enemy(), &run.events[..]), ("dead", None, &[][..]));
}

#[test]
fn changing_the_default_state_switches_at_once_only_from_the_old_default() {
    let (mut run, mob) = Run::alone(dummy());
    run.set_default_state(mob, "idle").unwrap();
    assert_eq!((run.mob(mob).state(), run.mob(mob).default_state()), ("idle", Some("idle")));
    let (mut run, mob, player) = Run::duel(dummy(), 2.0);
    run.set_default_state(mob, "idle").unwrap();
    run.pass(1.0);
    assert_eq!(run.mob(mob).state(), "combat");
    run.remove(player).unwrap();
    run.until(3.0, |run| run.mob(mob).state() == "idle");
    assert!(run.set_state(mob, "roamm").unwrap_err().to_string().contains("roam"));
}

#[test]
fn a_state_with_nothing_to_do_falls_back_to_the_default() {
    for state in ["follow", "guard", "combat", "evade"] {
        let (mut run, mob) = Run::alone(calm());
        run.set_state(mob, state).unwrap();
        run.until(1.0, |run| run.mob(mob).state() == "roam");
    }
}

#[test]
fn no_default_state_keeps_a_lone_mob_busy_or_out_of_harms_reach() {
    for state in ["combat", "evade"] {
        let (mut run, mob) = Run::alone(calm());
        assert!(run.set_default_state(mob, state).unwrap_err().message().contains("for ever"));
        assert!(run.spawn(Spawn::of("orc").default_state(state)).is_err());
        assert!(project(field(), [calm().default_state(state)]).build().is_err());
    }
    for state in ["roam", "idle", "follow", "guard", "formation"] {
        let (mut run, mob) = Run::alone(calm().default_state(state));
        run.pass(1.0);
        run.events.clear();
        run.pass(20.0);
        assert_eq!(run.events.len(), 0, "{state}: {:?}", run.events.first());
        assert!(!run.mob(mob).is_evading(), "{state}");
    }
}

#[test]
fn a_chasing_or_waiting_mob_sends_no_events() {
    let mut run = Run::new(road(), [orc()]);
    let (mob, player) = (run.add("orc", at(0.0, 0.0)), run.player(at(12.0, 0.0)));
    run.pass(0.3);
    run.events.clear();
    run.stroll(player, at(72.0, 0.0), 9.0);
    assert!(run.position(mob)[0] > 50.0 && run.events.is_empty(), "{:?}", run.events);
    let mut run = Run::new(with_ledge(), [calm()]);
    let (mob, player) = (run.add("orc", at(0.0, 0.0)), run.player(LEDGE));
    run.add_threat(mob, player, 1.0).unwrap();
    run.pass(0.3);
    run.events.clear();
    run.pass(9.0);
    assert_eq!((run.mob(mob).state(), &run.events[..]), ("combat", &[][..]));
}
