//! Abilities that stay on the ground.

use super::*;

fn witch() -> Kind {
    dummy().ability("mire", Ability::new().manual().radius(3.0).lingers(6.0, 1.0).damage(10.0))
}

#[test]
fn it_hurts_whoever_stands_in_it_even_after_its_caster_has_gone() {
    let (mut run, witch, player) = Run::duel(witch(), 8.0);
    let (friend, late) = (run.add("orc", at(8.0, 2.0)), run.player(at(8.0, 15.0)));
    run.trigger(witch, "mire", Some(player)).unwrap();
    run.pass(1.5);
    run.stroll(player, at(15.0, 0.0), 0.3);
    run.remove(witch).unwrap();
    run.stroll(late, at(9.0, 0.0), 1.5);
    assert_loads(&run);
    run.pass(8.0);
    assert_eq!([player, late, friend].map(|id| run.health(id)), [1e6 - 20.0, 1e6 - 30.0, 1000.0]);
    let left = run.pick(|kind| {
        if let EventKind::GroundEffect { seconds, .. } = kind { Some(seconds.round()) } else { None }
    });
    assert_eq!(left, [6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
}

#[test]
fn it_reaches_no_other_storey_nor_through_a_wall_and_ends_with_an_evade() {
    let level = field().block([9.0, 0.0, -5.0], [9.2, 2.5, 5.0]).block([5.0, 2.5, -5.0], [12.0, 2.8, 5.0]);
    let mut run = Run::new(level, [witch()]);
    let witch = run.add("orc", at(0.0, 0.0));
    let [victim, behind, above] =
        [at(8.0, 0.0), at(10.0, 0.0), [8.0, 2.8, 0.0]].map(|place| run.player(place));
    run.add_threat(witch, victim, 10.0).unwrap();
    run.pass(0.2);
    run.trigger(witch, "mire", Some(victim)).unwrap();
    run.pass(1.5);
    run.set_state(witch, "evade").unwrap();
    run.pass(6.0);
    assert_eq!([victim, behind, above].map(|id| 1e6 - run.health(id)), [20.0, 0.0, 0.0]);
}
