//! Giving up a fight, and getting home.

use super::*;

/// A mob in a fight, some way from its home at the origin.
fn drawn_out(kind: Kind, x: f32) -> (Run, Id, Id) {
    let mut run = Run::new(road(), [kind]);
    let (mob, player) = (run.add("orc", at(0.0, 0.0)), run.player(at(x + 3.0, 0.0)));
    run.teleport(mob, at(x, 0.0)).and(run.damage(mob, 400.0, Some(player))).unwrap();
    (run, mob, player)
}

fn evading(kind: Kind) -> (Run, Id, Id) {
    let (mut run, mob, player) = drawn_out(kind, 40.0);
    run.pass(0.2);
    run.set_state(mob, "evade").unwrap();
    run.until(0.2, |run| run.mob(mob).is_evading());
    (run, mob, player)
}

#[track_caller]
fn assert_back_home(run: &mut Run, mob: Id) {
    run.pass(0.2);
    assert_eq!((run.mob(mob).state(), run.health(mob)), ("roam", 1000.0));
    assert!(apart(run.position(mob), at(0.0, 0.0)) < 0.5, "{:?}", run.mob(mob));
}

#[test]
fn a_normal_mob_101_from_home_evades_after_6_quiet_seconds() {
    let (mut run, mob, player) = drawn_out(dummy(), yards(101.0));
    run.pass(4.0);
    run.damage(mob, 1.0, Some(player)).unwrap();
    assert_about(run.until(7.0, |run| run.mob(mob).is_evading()), 6.05, 0.1);
    let (mut run, mob, _) = drawn_out(dummy(), yards(99.0));
    run.pass(20.0);
    assert_eq!(run.mob(mob).state(), "combat");
}

#[test]
fn rares_and_bosses_turn_back_at_once() {
    for rank in [Rank::Rare, Rank::Boss] {
        let (mut run, mob, _) = drawn_out(dummy().rank(rank), yards(101.0));
        run.until(0.2, |run| run.mob(mob).is_evading());
    }
}

#[test]
fn a_mob_with_no_targets_evades_2_seconds_after_the_last_blow() {
    let (mut run, mob, player) = drawn_out(dummy(), 20.0);
    run.pass(0.5);
    run.remove(player).unwrap();
    assert_about(run.until(3.0, |run| run.mob(mob).is_evading()), 1.55, 0.1);
}

#[test]
fn ten_seconds_without_a_path_cause_an_evade() {
    let island = field().block([24.0, -1.0, -3.0], [30.0, 0.0, 3.0]);
    for (level, perch) in [(with_ledge(), LEDGE), (walled(&[]), at(3.0, 0.0)), (island, at(26.0, 0.0))] {
        let project = project(level, [calm()]).build().unwrap();
        for pacing in [0.0, 2.0] {
            let mut run = Run::of(&project);
            let (mob, player) = (run.add("orc", at(-5.0, 0.0)), run.player(perch));
            run.add_threat(mob, player, 1.0).unwrap();
            while !run.mob(mob).is_evading() && run.time() < 15.0 {
                let z = ((run.time() as f32 % 4.0 - 2.0).abs() - 1.0) * pacing;
                run.move_actor(player, [perch[0], perch[1], z], 0.0).unwrap();
                run.tick_once();
            }
            assert_about(run.time(), 10.2, 0.3);
            assert!(run.changes().contains(&"evade: unreachable".into()), "{:?}", run.changes());
        }
    }
}

#[test]
fn a_path_that_opens_in_time_or_a_blow_from_afar_keeps_the_fight_going() {
    let bolt = Ability::new().damage(1.0).cooldown(4.0);
    for (kind, comes_down) in [(calm(), true), (calm().ability("bolt", bolt), false)] {
        let mut run = Run::new(field().block([4.0, 0.0, -3.0], [9.0, 2.5, 3.0]), [kind]);
        let (mob, player) = (run.add("orc", at(-5.0, 0.0)), run.player([4.2, 6.0, 0.0]));
        run.add_threat(mob, player, 1.0).unwrap();
        run.pass(8.0);
        comes_down.then(|| run.move_actor(player, at(-15.0, 9.0), 0.0).unwrap());
        run.pass(20.0);
        assert_eq!(run.mob(mob).state(), "combat", "{:?}", run.changes());
    }
}

#[test]
fn being_rooted_stunned_or_crowded_out_is_not_having_no_path() {
    for aura in [Aura::new("root").times("speed", 0.0), Aura::new("slow").times("speed", 0.02), stun(60.0)] {
        let (mut run, mob, player) = Run::duel(calm(), 15.0);
        run.apply_aura(mob, aura, Some(player)).unwrap();
        run.pass(40.0);
        assert_eq!((run.mob(mob).is_fighting(), run.faults()), (true, vec![]), "{:?}", run.changes());
        assert_eq!(run.times(|kind| matches!(kind, EventKind::Stuck { .. })).len(), 0);
    }
    let mut run = Run::new(field(), [calm().squads(false)]);
    let player = run.player(at(15.0, 0.0));
    for number in 0..40 {
        let mob = run.add("orc", at((number % 6) as f32 * -1.5, (number / 6) as f32 * 1.5));
        run.add_threat(mob, player, 1.0).unwrap();
    }
    run.pass(40.0);
    assert_eq!(run.npcs().filter(|npc| npc.is_fighting()).count(), 40);
}

#[test]
fn an_evade_rejects_damage_and_threat_and_restores_health_at_home() {
    let (mut run, mob, player) = drawn_out(calm(), 40.0);
    run.apply_aura(mob, Aura::new("curse"), Some(player)).unwrap();
    run.apply_aura(mob, Aura::new("innate"), None).unwrap();
    run.pass(0.2);
    run.set_state(mob, "evade").unwrap();
    run.pass(0.2);
    run.damage(mob, 100.0, Some(player)).and(run.add_threat(mob, player, 9.0)).unwrap();
    run.taunt(mob, player, 9.0).and(run.apply_aura(mob, stun(9.0), Some(player))).unwrap();
    run.pass(0.2);
    let npc = run.mob(mob);
    assert_eq!((npc.state(), npc.health(), npc.enemy(), npc.threats().count()), ("evade", 600.0, None, 0));
    assert_eq!(npc.auras().collect::<Vec<_>>(), ["innate"]);
    assert_about(run.until(15.0, |run| !run.mob(mob).is_evading()), 6.0, 0.5);
    assert_back_home(&mut run, mob);
}

#[test]
fn an_evade_ends_in_bounded_time_whatever_interrupts_it() {
    type Interruption = fn(&mut World, Id) -> Result<()>;
    let interruptions: [(&str, Interruption); 10] = [
        ("an order", |world, mob| world.order(mob, Order::idle(1.0)).map(drop)),
        ("a scene", |world, mob| world.order(mob, Order::idle(1.0).as_scene()).map(drop)),
        ("a hold", |world, mob| world.hold(mob)),
        ("a stun", |world, mob| world.apply_aura(mob, stun(99.0), None)),
        ("a root", |world, mob| world.set_stat(mob, "speed", 0.0)),
        ("a state", |world, mob| world.set_state(mob, "idle")),
        ("a new default", |world, mob| world.set_default_state(mob, "idle")),
        ("death", |world, mob| world.set_health(mob, 0.0).and_then(|()| world.resurrect(mob))),
        ("a throw", |world, mob| world.knock(mob, [9.0, 9.0, 0.0])),
        ("a long cast", |world, mob| world.cast(mob, "pray", None).map(drop)),
    ];
    for (name, interrupt) in interruptions {
        let pray = Ability::new().aim(Aim::Caster).cast_time(99.0).manual();
        let (mut run, mob, player) = evading(dummy().ability("pray", pray));
        run.pass(1.0);
        interrupt(&mut run, mob).unwrap();
        run.until(14.1, |run| !run.mob(mob).is_evading());
        run.release(mob).unwrap();
        run.pass(1.5);
        run.damage(mob, 1.0, Some(player)).unwrap();
        assert_eq!((run.health(mob), run.mob(mob).casting()), (999.0, None), "{name}");
    }
}

#[test]
fn an_evade_cut_short_on_the_tick_that_it_begins_leaves_nobody_invulnerable() {
    type Deed = fn(&mut Me<'_>, Id) -> Result<()>;
    let deeds: [Deed; 3] = [
        |me, mob| me.damage(mob, 5000.0),
        |me, mob| me.apply_aura(mob, stun(0.5)),
        |me, mob| me.order(mob, Order::idle(0.5)),
    ];
    for deed in deeds {
        let act = Node::function(move |me| deed(me, me.leader().unwrap()).map(|()| Progress::Done));
        let mut run = Run::new(field(), [Kind::new("meddler").part("act", act), calm()]);
        let [meddler, mob] = [("meddler", -3.0), ("orc", 0.0)].map(|(kind, x)| run.add(kind, at(x, 0.0)));
        run.teleport(mob, at(9.0, 0.0)).and(run.set_leader(meddler, Some(mob))).unwrap();
        run.set_state(mob, "evade").and(run.order(meddler, Order::perform("act"))).unwrap();
        run.pass(20.0);
        run.resurrect(mob).unwrap();
        assert!(!run.mob(mob).is_evading());
    }
}

#[test]
fn a_replaced_evade_action_cannot_make_an_evade_endless() {
    let (mut run, mob, _) = evading(dummy().state("evade", endless("sulk")));
    assert_about(run.until(16.0, |run| !run.mob(mob).is_evading()), 15.0, 0.1);
    assert_back_home(&mut run, mob);
    assert_eq!(run.messages(), ["start sulk", "interrupted sulk"]);
    for action in [say("done"), task("fail")] {
        let (mut run, mob, _) = drawn_out(dummy().state("evade", action), 40.0);
        run.set_state(mob, "evade").unwrap();
        run.pass(0.2);
        assert_eq!(
            (run.mob(mob).state(), run.mob(mob).is_evading(), run.health(mob)),
            ("roam", false, 1000.0)
        );
    }
}

#[test]
fn a_blocked_or_overlong_way_home_ends_with_a_teleport() {
    let (mut run, mob, _) = evading(dummy());
    run.add_obstacle(Obstacle::block([1.0, 5.0, 20.0]), at(10.0, 0.0), 0.0).unwrap();
    run.until(2.0, |run| !run.mob(mob).is_evading());
    assert_back_home(&mut run, mob);
    let (mut run, mob, _) = drawn_out(dummy().rank(Rank::Boss), 200.0);
    run.pass(0.2);
    assert_about(run.until(16.0, |run| !run.mob(mob).is_evading()), 14.9, 0.2);
    assert_back_home(&mut run, mob);
}

#[test]
fn a_timers_part_waits_until_the_mob_is_home() {
    let kind = dummy()
        .part("cheer", say("hooray"))
        .on("leave_combat", |me| me.start_timer(Timer::new("cheer", 1.0)));
    let (mut run, mob, _) = evading(kind);
    run.until(8.0, |run| run.count("hooray") == 1);
    assert_back_home(&mut run, mob);
}

#[test]
fn a_mob_with_a_leader_goes_back_to_them_without_evading() {
    let (mut run, mob, player) = drawn_out(dummy().default_state("guard"), 40.0);
    let leader = run.add_actor(Actor::of("alien_monster").at(at(60.0, 0.0))).unwrap();
    run.set_leader(mob, Some(leader)).unwrap();
    run.pass(0.5);
    run.remove(player).unwrap();
    run.until(8.0, |run| run.mob(mob).is_evading() || run.gap(mob, leader) < yards(5.0));
    // It has had one second of a pet's rest, and not an evade's full health.
    assert_eq!((run.mob(mob).state(), run.health(mob)), ("guard", 700.0));
}
