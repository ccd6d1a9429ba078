//! Mobs who fight and march together.

use super::*;

#[test]
fn engaging_one_of_a_group_engages_all_at_any_distance_and_later_arrivals() {
    let entry = |x: f32| SpawnEntry::new(Spawn::of("orc").at(at(x, 0.0))).pool("camp").respawn(2.0, 2.0);
    for is_group in [true, false] {
        let camp = project(road(), [dummy()]).pool(SpawnPool::new("camp").group(is_group));
        let mut run = Run::of(&camp.spawns([0.0, 20.0, 200.0].map(entry)).build().unwrap());
        let (player, first) = (run.player(at(3.0, 3.0)), run.npcs().next().unwrap().id());
        // One blow kills it, before it has thought.
        run.damage(first, 5000.0, Some(player)).unwrap();
        let engaged = |run: &Run| run.npcs().filter(|npc| npc.enemy() == Some(player)).count();
        run.pass(0.2);
        assert_eq!(engaged(&run), if is_group { 2 } else { 0 });
        run.pass(2.2);
        assert_eq!(engaged(&run), if is_group { 3 } else { 0 });
    }
}

#[test]
fn a_mob_put_in_a_squad_by_hand_inherits_its_enemies() {
    let (mut run, mob, player) = Run::duel(dummy(), 2.0);
    let late = run.add("orc", at(-15.0, 0.0));
    run.set_squad(mob, "pair").and(run.set_squad(late, "pair")).unwrap();
    assert_eq!(run.mob(late).threat(player), Some(0.0));
}

#[test]
fn an_ally_at_4_assists_after_one_and_a_half_seconds_and_one_at_6_does_not() {
    let (mut run, mob) = Run::alone(dummy().change_threat(|_| Threat::new().passive(true)));
    let [near, far] = [4.0, -6.0].map(|z| run.add("orc", at(0.0, yards(z))));
    let (beyond, player) = (run.add("orc", at(0.0, yards(8.0))), run.player(at(9.0, 0.0)));
    run.damage(mob, 1.0, Some(player)).unwrap();
    assert_about(run.until(2.0, |run| run.mob(near).is_fighting()), 1.55, 0.1);
    // The call is made once in a fight, and is not passed on.
    run.teleport(far, at(-2.0, 0.0)).unwrap();
    run.pass(5.0);
    assert_eq!([far, beyond].map(|id| run.mob(id).is_fighting()), [false; 2]);
}

#[test]
fn a_guard_takes_up_its_leaders_fights_and_a_follower_does_not() {
    for (state, is_attacked) in [("guard", true), ("guard", false), ("follow", true)] {
        let (mut run, mob) = Run::alone(calm().default_state(state));
        let ward = run.add_actor(Actor::of("alien_monster").at(at(-2.0, 0.0))).unwrap();
        let player = run.player(at(9.0, 0.0));
        run.set_leader(mob, Some(ward)).unwrap();
        let (victim, attacker) = if is_attacked { (ward, player) } else { (player, ward) };
        run.damage(victim, 1.0, Some(attacker)).unwrap();
        run.pass(0.3);
        assert_eq!(run.mob(mob).enemy(), (state == "guard").then_some(player));
    }
}

fn formed(kind: Kind, change: fn(Formation) -> Formation) -> (Run, Id, [Id; 2]) {
    let (mut run, leader) = Run::alone(kind);
    let wings = [135.0, -135.0].map(|angle| {
        let wing = run.add("orc", at(-6.0, angle / -45.0));
        run.set_formation(wing, Some(change(Formation::new(leader, 3.0, angle)))).unwrap();
        wing
    });
    (run, leader, wings)
}

#[test]
fn a_formation_keeps_its_distance_and_angle_on_the_march_and_at_rest() {
    let (mut run, leader, wings) = formed(calm(), |formation| formation);
    let worst_lag = |run: &Run| {
        let [x, _, z] = run.position(leader);
        let lag = |wing, side: f32| apart(run.position(wing), at(x - 2.12, z + side * 2.12));
        lag(wings[0], -1.0).max(lag(wings[1], 1.0))
    };
    let order = run.order(leader, Order::move_to(at(18.0, 0.0)).speed(2.0).and_stay()).unwrap();
    run.pass(6.0);
    assert!(worst_lag(&run) < 1.0, "{}", worst_lag(&run));
    run.finish(order);
    run.pass(4.0);
    assert!(worst_lag(&run) < 0.6, "{}", worst_lag(&run));
    assert_eq!(run.mob(wings[0]).state(), "formation");
}

#[test]
fn a_formations_flags_are_independent() {
    type Flags = fn(Formation) -> Formation;
    let cases: [(Flags, [bool; 3]); 4] = [
        (|formation| formation, [true, true, false]),
        (|formation| formation.follows(false), [false, true, false]),
        (|formation| formation.assists(false), [true, false, false]),
        (|formation| formation.evades_together(true), [true, true, true]),
    ];
    for (flags, wanted) in cases {
        let (mut run, leader, [wing, other]) = formed(dummy(), flags);
        run.pass(5.0);
        let (follows, player) = (run.gap(wing, leader) < 4.0, run.player(at(9.0, 0.0)));
        run.damage(wing, 1.0, Some(player)).unwrap();
        run.pass(0.3);
        let assists = [leader, other].map(|id| run.mob(id).is_fighting());
        run.set_state(leader, "evade").unwrap();
        run.pass(1.0);
        assert_eq!(([follows, assists[0], !run.mob(wing).is_fighting()], assists[1]), (wanted, wanted[1]));
    }
}
