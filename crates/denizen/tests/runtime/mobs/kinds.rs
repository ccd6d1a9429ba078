//! Customising kinds, vendors, levels and phasing.

use super::*;

#[test]
fn customising_a_kind_changes_those_that_extend_it_and_also_on_adds_to_a_handler() {
    let tell = |words: &'static str| {
        move |me: &mut Me<'_>| {
            me.message(words, true);
            Ok(())
        }
    };
    let builder = project(field(), [calm().also_on("activated", tell("orc"))]);
    assert!(builder.clone().customise("ork", |kind| kind).unwrap_err().to_string().contains("orc"));
    let builder = builder.customise("mob", |kind| kind.level(7).on("activated", tell("mob"))).unwrap();
    let builder = builder.customise("orc", |kind| kind.also_on("activated", tell("later"))).unwrap();
    let mut run = Run::of(&builder.build().unwrap());
    let (usual, veteran) = (run.add("orc", at(0.0, 0.0)), run.spawn(Spawn::of("mob").level(9)).unwrap());
    run.tick_once();
    assert_eq!(run.messages(), ["mob", "orc", "later", "mob"]);
    assert_eq!([usual, veteran].map(|id| run.mob(id).level()), [7, 9]);
}

#[test]
fn a_new_full_health_keeps_the_share() {
    let (mut run, mob) = Run::alone(calm());
    run.set_health(mob, 250.0).and(run.set_full_health(mob, 200.0)).unwrap();
    assert_eq!((run.health(mob), run.mob(mob).full_health()), (50.0, 200.0));
}

#[test]
fn a_vendor_pauses_and_faces_whoever_talks_to_it_and_then_walks_on() {
    for (stays, seconds) in [(true, 19.0), (false, 0.0)] {
        let mut run = Run::new(field(), []);
        let stops = [at(-15.0, 0.0), at(15.0, 0.0)].map(Waypoint::at);
        let vendor = run.spawn(Spawn::of("vendor").at(at(-15.0, 0.0)).waypoints(stops)).unwrap();
        run.until(9.0, |run| run.position(vendor)[0] >= 0.0);
        let (place, player) = (run.position(vendor), run.player(at(0.0, 3.0)));
        run.interact(vendor, player).unwrap();
        run.pass(1.0);
        assert_eq!((run.position(vendor), run.mob(vendor).state()), (place, "roam"));
        assert_about(run.mob(vendor).yaw(), -90.0, 3.0);
        (!stays).then(|| run.teleport(player, at(0.0, 15.0)).unwrap());
        assert_about(run.until(21.0, |run| run.mob(vendor).goal() == Some(at(15.0, 0.0))), seconds, 0.2);
    }
}

#[test]
fn those_in_different_phases_do_not_see_or_hear_each_other() {
    let (mut run, mob) = Run::alone(orc().hears([StimulusKind::Combat]));
    let player = run.add_actor(Actor::player().at(at(5.0, 0.0)).phases(0b10)).unwrap();
    let noise = Stimulus::new(StimulusKind::Combat, at(5.0, 0.0), 20.0).from(player);
    run.pass(1.0);
    assert_eq!(run.mob(mob).enemy(), None);
    assert_eq!(
        [run.explain_sight(mob, player), run.explain_hearing(mob, noise)],
        [const { Ok(Perception::OutOfPhase) }; 2]
    );
    run.set_phases(mob, 0b11).unwrap();
    assert_eq!(run.explain_hearing(mob, noise), Ok(Perception::Noticed));
    run.until(0.2, |run| run.mob(mob).enemy() == Some(player));
}

#[test]
fn no_weapon_hits_someone_in_another_phase() {
    let weapons = [
        Weapon::melee(3.0),
        Weapon::hitscan(30.0),
        Weapon::projectile(20.0),
        Weapon::grenade(1.0, 9.0),
        Weapon::blast(6.0),
    ];
    for (number, weapon) in weapons.into_iter().enumerate() {
        let fire = Node::sequence([task("fire").with("weapon", "arm"), wait(2.0)]);
        let (mut run, _, player) = Run::duel(calm().weapon("arm", weapon).part("strategy", fire), 2.5);
        let ghost = run.add_actor(Actor::player().at(at(1.3, 0.0)).phases(2)).unwrap();
        run.pass(5.0);
        let blows = run.times(|kind| matches!(kind, EventKind::Damaged { .. }));
        assert!(run.health(player) < 1e6 && blows.iter().any(|&time| time > 1.9), "weapon {number}");
        assert_eq!(run.health(ghost), 100.0, "weapon {number}");
    }
}

#[test]
fn those_in_different_phases_walk_through_each_other() {
    for (phases, passes_through) in [(1, false), (2, true)] {
        let (mut run, mob) = Run::alone(calm());
        let other = run.spawn(Spawn::of("orc").at(at(6.0, 0.0)).phases(phases)).unwrap();
        run.order(mob, Order::move_to(at(12.0, 0.0)).speed(2.0)).unwrap();
        let gaps = (0..200).map(|_| {
            run.tick_once();
            run.gap(mob, other)
        });
        assert_eq!(gaps.fold(f32::MAX, f32::min) < 0.1, passes_through);
    }
}
