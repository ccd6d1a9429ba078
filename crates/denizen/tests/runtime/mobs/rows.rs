//! What a real server's rows and scripts ask for.

use super::*;

#[test]
fn those_who_are_summoned_by_the_dying_outlive_them() {
    let split = |me: &mut Me<'_>| me.summon("mob", 2, None);
    let burst = calm().ability("burst", Ability::new().aim(Aim::Caster).manual().summon("mob", 2, None));
    let burst = burst.on("died", |me| me.trigger("burst", None).map(drop));
    for ooze in [calm().on("died", split), calm().on("dying", split), burst] {
        let (mut run, ooze) = Run::alone(ooze);
        run.damage(ooze, 1000.0, None).unwrap();
        run.pass(1.0);
        run.remove(ooze).unwrap();
        run.pass(1.0);
        assert_eq!(run.npcs().filter(|npc| npc.is_alive()).count(), 2);
    }
}

#[test]
fn one_who_cheats_death_summons_minions() {
    let (mut run, lich) = Run::alone(calm().on("dying", |me| {
        me.cheat_death();
        me.summon("mob", 2, None)
    }));
    run.damage(lich, 1000.0, None).unwrap();
    run.pass(0.2);
    assert_eq!(run.minions(lich).len(), 2);
}

/// A player, their pet, and a mob that is fighting the pet.
fn hunt() -> (Run, [Id; 3]) {
    let pet = Kind::new("pet").extends("mob").faction("player_ally").health(500.0).default_state("guard");
    let mut run = Run::new(field(), [calm(), pet]);
    let [player, pet, boar] =
        [run.player(at(-4.0, 0.0)), run.add("pet", at(2.0, 0.0)), run.add("orc", at(8.0, 0.0))];
    run.set_leader(pet, Some(player)).unwrap();
    run.damage(boar, 5.0, Some(pet)).unwrap();
    run.pass(3.0);
    assert_eq!(run.mob(boar).enemy(), Some(pet));
    (run, [player, pet, boar])
}

#[test]
fn a_mob_that_kills_a_pet_turns_on_its_owner() {
    let (mut run, [player, pet, boar]) = hunt();
    run.damage(pet, 500.0, Some(boar)).unwrap();
    run.pass(4.0);
    assert_eq!(run.mob(boar).enemy(), Some(player));
}

#[test]
fn a_pet_heals_between_fights_and_not_in_them() {
    let (mut run, [_, pet, boar]) = hunt();
    run.damage(pet, 400.0, Some(boar)).unwrap();
    run.remove(boar).unwrap();
    run.until(10.0, |run| run.health(pet) > 150.0);
    let second = run.add("orc", at(6.0, 3.0));
    run.damage(pet, 1.0, Some(second)).unwrap();
    run.pass(0.5);
    let wounded = run.health(pet);
    run.pass(4.0);
    assert!(run.health(pet) <= wounded);
    run.remove(second).unwrap();
    run.until(15.0, |run| run.health(pet) == 500.0);
}

#[test]
fn after_a_threat_wipe_the_fight_goes_on_and_the_first_blow_takes_it() {
    let wipe = |me: &mut Me<'_>| {
        me.reset_threat();
        Ok(())
    };
    let (mut run, boss, tank) = Run::duel(dummy().on("wipe", wipe).at_health(0.5, "wipe"), 2.0);
    let mage = run.player(at(10.0, 0.0));
    run.damage(boss, 10.0, Some(mage)).unwrap();
    run.taunt(boss, tank, 60.0).unwrap();
    run.damage(boss, 600.0, Some(tank)).unwrap();
    run.pass(5.0);
    assert_eq!(
        (run.mob(boss).enemy(), run.mob(boss).threat(tank), run.health(boss)),
        (Some(tank), Some(0.0), 390.0)
    );
    run.damage(boss, 1.0, Some(mage)).unwrap();
    run.pass(0.3);
    assert_eq!(run.mob(boss).enemy(), Some(mage));
}

#[test]
fn a_new_route_is_taken_at_once_from_its_first_stop() {
    let (mut run, guard) = Run::alone(calm());
    run.set_waypoints(guard, &[at(15.0, 0.0), at(15.0, 5.0)].map(Waypoint::at)).unwrap();
    run.pass(1.0);
    run.set_waypoints(guard, &[at(-3.0, 0.0), at(-3.0, 15.0)].map(Waypoint::at)).unwrap();
    run.until(4.0, |run| apart(run.position(guard), at(-3.0, 0.0)) < 0.5);
}

#[test]
fn a_paused_route_outlasts_a_save_and_goes_on_to_the_same_stop() {
    let pause = |is_paused| {
        move |me: &mut Me<'_>| {
            me.pause_route(is_paused);
            Ok(())
        }
    };
    let project =
        project(field(), [calm().on("damaged", pause(true)).on("healed", pause(false))]).build().unwrap();
    let mut run = Run::of(&project);
    let guard = run.add("orc", at(0.0, 0.0));
    run.set_waypoints(guard, &[at(10.0, 0.0), at(0.0, 10.0)].map(Waypoint::at)).unwrap();
    run.pass(1.0);
    run.damage(guard, 1.0, None).unwrap();
    run.pass(1.0);
    let mut run = Run::in_world(project.load_world(&run.save()).unwrap().0);
    let stood = run.position(guard);
    run.pass(5.0);
    assert!(stood[0] < 4.0 && apart(run.position(guard), stood) < 0.01);
    run.heal(guard, 1.0, None).unwrap();
    run.until(5.0, |run| apart(run.position(guard), at(10.0, 0.0)) < 0.5);
}

#[test]
fn a_spawn_a_little_under_the_ground_is_put_on_it() {
    let sheet = |y| [[-9.0, y, -9.0], [-9.0, y, 9.0], [9.0, y, 9.0], [9.0, y, -9.0]];
    let with_sheet = |level: LevelBuilder, y| level.mesh(&sheet(y), &[[0, 1, 2], [0, 2, 3]]);
    let terrain = || with_sheet(Level::builder(), 0.0);
    let cases = [
        (terrain(), -1.0, 0.0),
        (terrain(), -3.5, 0.0),
        (Level::builder().block([-9.0, -1.3, -9.0], [9.0, 0.0, 9.0]), -1.2, 0.0),
        (with_sheet(terrain(), -30.0), -0.7, 0.0),
        // These are in a cellar, and only fall to its floor.
        (with_sheet(terrain(), -3.9), -3.0, -3.9),
    ];
    for (number, (level, height, floor)) in cases.into_iter().enumerate() {
        let sizes = [(0.3, 0.8), (0.4, 1.8), (1.0, 2.8)];
        let kind =
            |(radius, height)| Kind::new(&format!("k{height}")).extends("mob").radius(radius).height(height);
        let mut run = Run::new(level, sizes.map(kind));
        let all = sizes.map(|(_, tall)| run.add(&format!("k{tall}"), [tall * 4.0 - 6.0, height, 0.0]));
        run.pass(3.0);
        assert!(all.iter().all(|&id| (run.position(id)[1] - floor).abs() < 0.05), "case {number}");
    }
}

#[test]
fn thousands_of_factions_know_their_enemies_as_members_come_and_go() {
    let turncoat = orc().on("damaged", |me| me.set_faction("f4998"));
    let builder =
        (0..5000).fold(project(field(), [turncoat]), |all, number| all.faction(&format!("f{number}")));
    let project = builder.relationship("f4999", "f4998", Relationship::Hate).build().unwrap();
    let mut run = Run::of(&project);
    let [guard, stranger] = [("f4999", 0.0), ("f134", 6.0)]
        .map(|(faction, x)| run.spawn(Spawn::of("orc").faction(faction).at(at(x, 0.0))).unwrap());
    run.pass(1.0);
    assert_eq!(run.mob(guard).enemy(), None);
    let mut run = Run::in_world(project.load_world(&run.save()).unwrap().0);
    run.pass(0.2);
    run.damage(stranger, 1.0, None).unwrap();
    run.until(1.0, |run| run.mob(guard).enemy() == Some(stranger));
}

#[test]
fn a_cast_from_a_function_waits_for_the_one_that_has_begun_and_for_a_stun() {
    let slow = |seconds| Ability::new().manual().cast_time(seconds).damage(1.0);
    let kind = dummy()
        .ability("bolt", slow(2.0))
        .ability("nova", slow(1.0))
        .on("damaged", |me| me.cast("nova", None).map(drop));
    for is_stunned in [false, true] {
        let (mut run, boss, player) = Run::duel(kind.clone(), 6.0);
        let began = run.time();
        if is_stunned {
            run.apply_aura(boss, stun(2.0), None).unwrap();
        } else {
            run.cast(boss, "bolt", None).unwrap();
        }
        run.pass(0.5);
        run.damage(boss, 1.0, Some(player)).unwrap();
        run.stroll(player, at(9.0, 5.0), 0.5);
        assert_loads(&run);
        run.pass(4.0);
        let landed = run.times(|kind| matches!(kind, EventKind::CastLanded { .. }));
        assert_eq!(landed.len(), if is_stunned { 1 } else { 2 });
        assert_about(landed[landed.len() - 1] - began, 3.0, 0.25);
    }
}
