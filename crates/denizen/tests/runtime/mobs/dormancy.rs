//! Mobs far from every player.

use super::*;

const FAR: [f32; 3] = [150.0, 0.0, 0.0];

/// A mob that is far from the one player.
fn remote(kind: Kind, dormancy: Dormancy) -> (Run, Id, Id) {
    let entry = SpawnEntry::new(Spawn::of("orc").at(FAR)).respawn(5.0, 5.0);
    let mut run = Run::of(&project(road(), [kind]).spawns([entry]).dormancy(dormancy).build().unwrap());
    let (player, mob) = (run.player(at(0.0, 0.0)), run.npcs().next().unwrap().id());
    (run, mob, player)
}

fn asleep(kind: Kind) -> (Run, Id, Id) {
    let (run, mob, player) = remote(kind, Dormancy::new().dormant_beyond(40.0));
    assert!(run.mob(mob).is_dormant());
    (run, mob, player)
}

#[test]
fn a_mob_wakes_as_a_player_comes_and_goes_on_with_its_patrol_as_they_return() {
    let (mut run, mob, player) = asleep(calm());
    run.set_waypoints(mob, &[Waypoint::at(at(200.0, 0.0))]).unwrap();
    run.stroll(player, at(105.0, 0.0), 3.0);
    assert_eq!((run.position(mob), run.awake_count(), run.poses().count()), (FAR, 1, 0));
    run.stroll(player, at(110.0, 0.0), 1.0);
    assert!(!run.mob(mob).is_dormant());
    run.until(4.0, |run| run.mob(mob).is_dormant());
    let place = run.position(mob);
    run.pass(3.0);
    assert_eq!(run.position(mob), place);
    run.teleport(player, at(170.0, 6.0)).unwrap();
    run.until(25.0, |run| run.position(mob)[0] > 199.0);
}

#[test]
fn timers_for_respawns_corpses_and_auras_run_on() {
    let (mut run, mob, _) = asleep(calm().corpse_time(8.0));
    run.apply_aura(mob, Aura::new("doom").damage(500.0), None).unwrap();
    assert_about(run.until(3.0, |run| !run.mob(mob).is_alive()), 2.0, 0.1);
    assert_about(run.until(6.0, |run| run.npcs().count() == 2), 5.0, 0.1);
    assert_about(run.until(6.0, |run| run.is_gone(mob)), 3.0, 0.1);
    assert_eq!((run.awake_count(), run.npcs().next().unwrap().is_dormant()), (1, true));
}

#[test]
fn a_dormant_mob_that_is_hit_fights_evades_and_sleeps_again() {
    let (mut run, mob, player) = asleep(calm());
    run.damage(mob, 10.0, Some(player)).unwrap();
    run.until(20.0, |run| run.mob(mob).is_evading());
    run.until(20.0, |run| run.mob(mob).is_dormant());
    assert!(apart(run.position(mob), FAR) < 0.5 && run.health(mob) == 1000.0);
}

#[test]
fn an_idle_mob_that_was_hit_still_sleeps() {
    let (mut run, mob, player) = asleep(calm().default_state("idle"));
    run.damage(mob, 10.0, Some(player)).unwrap();
    run.until(5.0, |run| run.mob(mob).is_dormant());
}

#[test]
fn a_dormant_mob_carries_out_an_order_and_sleeps_again() {
    let (mut run, mob, _) = asleep(calm());
    run.assert_gets_to(mob, at(200.0, 0.0));
    run.until(2.1, |run| run.mob(mob).is_dormant());
}

#[test]
fn a_dormant_mob_thinks_about_what_woke_it_whichever_tick_that_was() {
    let listen = Node::sequence([Node::wait_until(is("bell")), say("heard"), wait(0.1)]);
    let (run, mob, _) = asleep(calm().signal("bell").state("roam", listen));
    for delay in 0..30 {
        let mut run = Run::in_world(run.world.clone());
        (0..delay).for_each(|_| run.tick_once());
        run.signal(mob, "bell").unwrap();
        assert!(run.until(2.1, |run| run.mob(mob).is_dormant()) >= 1.0);
        assert_eq!(run.count("heard"), 1);
    }
}

#[test]
fn a_teleported_sleeper_is_found_where_it_now_is() {
    let (mut run, mob, player) = asleep(orc());
    run.teleport(mob, [80.0, 6.0, 0.0]).unwrap();
    run.until(3.0, |run| run.mob(mob).is_dormant());
    assert!(apart(run.position(mob), at(80.0, 0.0)) < 0.01);
    run.teleport(player, FAR).unwrap();
    run.pass(1.0);
    assert!(run.mob(mob).is_dormant());
    run.teleport(mob, at(145.0, 0.0)).unwrap();
    run.until(0.3, |run| run.mob(mob).enemy() == Some(player));
}

#[test]
fn a_sleeper_with_an_obstacle_put_on_it_walks_on_when_it_wakes() {
    for is_removed in [false, true] {
        let (mut run, mob, player) = asleep(orc());
        let rock = run.add_obstacle(Obstacle::block([3.0, 3.0, 3.0]), FAR, 0.0).unwrap();
        run.pass(3.0);
        is_removed.then(|| run.remove_fixture(rock).unwrap());
        run.pass(3.0);
        run.teleport(player, at(125.0, 0.0)).unwrap();
        run.pass(0.5);
        run.assert_gets_to(mob, at(165.0, 3.0));
        assert_eq!(run.faults(), []);
    }
}

#[test]
fn a_pet_does_not_fall_asleep_behind_its_player() {
    let (mut run, _, player) = asleep(calm());
    let pet = run.spawn(Spawn::of("orc").at(at(2.0, 0.0)).minion_of(player)).unwrap();
    run.teleport(player, at(90.0, 0.0)).unwrap();
    run.until(20.0, |run| run.gap(pet, player) < yards(5.0));
}

#[test]
fn far_mobs_think_slowly_until_a_player_comes_near() {
    let kind = calm().state("roam", Node::task(Chatty("roam")));
    let (mut run, _, player) = remote(kind, Dormancy::new().slow_beyond(40.0, 0.1));
    run.pass(30.0);
    assert_about(run.count("update roam") as f64, 3.0, 1.0);
    run.until(11.0, |run| {
        run.world.events().iter().any(|event| matches!(event.kind, EventKind::Message { .. }))
    });
    run.teleport(player, at(130.0, 0.0)).unwrap();
    run.pass(1.1);
    run.events.clear();
    run.pass(2.0);
    assert_eq!(run.count("update roam"), 20);
}

#[test]
fn a_slow_thinker_who_fell_asleep_notices_at_once_a_player_who_appears_beside_it() {
    let (mut run, mob, player) = remote(orc(), Dormancy::new().slow_beyond(20.0, 0.02).dormant_beyond(40.0));
    run.teleport(player, at(120.0, 0.0)).unwrap();
    run.pass(3.0);
    run.teleport(player, at(0.0, 0.0)).unwrap();
    run.until(2.0, |run| run.mob(mob).is_dormant());
    run.teleport(player, at(145.0, 0.0)).unwrap();
    run.until(0.15, |run| run.mob(mob).enemy() == Some(player));
}

#[test]
fn a_world_with_sleepers_has_the_same_hash_on_one_thread_and_two() {
    let hashes = |threads: usize| {
        let place = |number: u16| at(f32::from(number / 6) * 1.8, f32::from(number % 6) * 2.0 - 5.0);
        let entries =
            (0..700).map(|number| SpawnEntry::new(Spawn::of("orc").at(place(number))).respawn(1.0, 3.0));
        let dormancy = Dormancy::new().slow_beyond(20.0, 2.0).dormant_beyond(30.0);
        let builder =
            project(road(), [orc().wander(4.0)]).spawns(entries).dormancy(dormancy).threads(threads);
        let mut run = Run::of(&builder.build().unwrap());
        let player = run.add_actor(Actor::player().at(at(100.0, 7.0)).health(1e9)).unwrap();
        let hashes = [0, 1, 2, 3].map(|leg| {
            run.stroll(player, at(125.0 + leg as f32 * 25.0, 7.0), 2.0);
            let victim = run.npcs().nth(leg * 170).unwrap().id();
            run.damage(victim, 5000.0, Some(player)).unwrap();
            run.state_hash()
        });
        assert!((50..600).contains(&run.awake_count()), "{}", run.awake_count());
        hashes
    };
    assert_eq!(hashes(1), hashes(2));
}

#[test]
fn a_blast_or_a_missile_reaches_a_sleeper_and_its_friends_come() {
    for is_missile in [false, true] {
        let (mut run, mob, player) = asleep(orc().weapon("arrow", Weapon::projectile(90.0).damage(10.0)));
        let friend = run.add("orc", at(152.0, 3.0));
        run.until(3.0, |run| run.mob(friend).is_dormant());
        if is_missile {
            run.launch("orc", "arrow", [1.0, 1.0, 0.0], [150.0, 1.0, 0.0], Some(player)).unwrap();
        } else {
            run.blast([149.0, 1.0, 0.0], 1.5, 10.0, Some(player)).unwrap();
        }
        run.until(2.0, |run| run.health(mob) < 1000.0);
        run.until(2.0, |run| [mob, friend].iter().all(|&id| run.mob(id).enemy() == Some(player)));
    }
}
