//! Stats, and the timed effects that change them.

use super::*;

#[test]
fn auras_add_then_multiply_replace_their_namesakes_and_end_on_time() {
    let (mut run, mob) = Run::alone(calm().stat("armour", 10.0));
    let armour = |run: &Run| run.mob(mob).stat("armour").unwrap();
    run.apply_aura(mob, Aura::new("stone").times("armour", 2.0).lasting(1.0), None).unwrap();
    (0..2).for_each(|_| run.apply_aura(mob, Aura::new("bark").plus("armour", 5.0), None).unwrap());
    assert_eq!(armour(&run), 30.0);
    assert_about(run.until(2.0, |run| armour(run) == 15.0), 1.0, 0.05);
    run.remove_aura(mob, "bark").and(run.set_stat(mob, "armour", 3.0)).unwrap();
    assert_eq!(armour(&run), 3.0);
    assert!(run.set_stat(mob, "armor", 1.0).unwrap_err().to_string().contains("armour"));
    assert!(run.apply_aura(mob, Aura::new("odd").times("speed", f32::NAN), None).is_err());
}

#[test]
fn the_stock_stats_scale_size_speed_and_damage() {
    let (mut run, mob) = Run::alone(calm());
    let (radius, player) = (run.mob(mob).radius(), run.player(at(18.0, 0.0)));
    for (stat, value) in [("scale", 1.5), ("speed", 0.5), ("strength", 3.0), ("vulnerability", 0.25)] {
        run.set_stat(mob, stat, value).unwrap();
    }
    run.damage(mob, 100.0, Some(player)).unwrap();
    run.pass(1.0);
    assert_eq!((run.mob(mob).radius(), run.health(mob)), (radius * 1.5, 975.0));
    assert_about(run.mob(mob).velocity()[0], yards(3.5).into(), 0.01);
    run.until(9.0, |run| run.health(player) < 1e6);
    assert_eq!(run.health(player), 1e6 - 30.0);
}

#[test]
fn damage_and_healing_over_time_pulse_each_second_with_their_threat() {
    let (mut run, mob, player) = Run::duel(dummy(), 9.0);
    run.apply_aura(mob, Aura::new("poison").damage(10.0).lasting(3.0), Some(player)).unwrap();
    run.pass(5.0);
    assert_eq!((run.health(mob), run.mob(mob).threat(player)), (970.0, Some(130.0)));
    run.apply_aura(mob, Aura::new("salve").heal(4.0).lasting(2.0), Some(player)).unwrap();
    run.remove(player).unwrap();
    run.set_state(mob, "idle").unwrap();
    run.pass(3.0);
    assert_eq!((run.health(mob), run.faults()), (978.0, vec![]));
}

#[test]
fn a_stun_stops_a_mob_until_it_ends_or_damage_breaks_it() {
    for (breaks, seconds) in [(false, 2.0), (true, 0.0)] {
        let (mut run, mob, player) = Run::duel(calm(), 18.0);
        let aura = if breaks { stun(3.0).breaks_on_damage() } else { stun(3.0) };
        run.apply_aura(mob, aura, Some(player)).unwrap();
        let place = run.position(mob);
        run.pass(1.0);
        assert_eq!((run.mob(mob).state(), run.position(mob)), ("stunned", place));
        run.damage(mob, 1.0, Some(player)).unwrap();
        assert_about(run.until(3.0, |run| run.mob(mob).state() == "combat"), seconds, 0.05);
        run.until(4.0, |run| run.health(player) < 1e6);
    }
}

#[test]
fn a_mob_stunned_or_ordered_on_the_tick_that_it_sets_off_does_not_walk_on() {
    type Deed = fn(&mut Me<'_>, Id) -> Result<()>;
    let deeds: [Deed; 2] =
        [|me, mob| me.apply_aura(mob, stun(9.0)), |me, mob| me.order(mob, Order::perform("rest"))];
    for deed in deeds {
        let act = Node::function(move |me| deed(me, me.leader().unwrap()).map(|()| Progress::Done));
        let mut run =
            Run::new(field(), [Kind::new("meddler").part("act", act), calm().part("rest", endless("rest"))]);
        let [meddler, mob] = [("meddler", -3.0), ("orc", 0.0)].map(|(kind, x)| run.add(kind, at(x, 0.0)));
        run.set_leader(meddler, Some(mob)).and(run.order(meddler, Order::perform("act"))).unwrap();
        run.order(mob, Order::move_to(at(18.0, 0.0))).unwrap();
        run.pass(2.0);
        assert_eq!(run.position(mob), at(0.0, 0.0));
    }
}

#[test]
fn a_hold_and_a_stun_each_outlast_the_other() {
    let (mut run, mob) = Run::alone(calm());
    run.apply_aura(mob, stun(1.0), None).and(run.hold(mob)).unwrap();
    run.pass(2.0);
    assert_eq!(run.mob(mob).state(), "prone");
    run.apply_aura(mob, stun(1.0), None).and(run.release(mob)).unwrap();
    assert_eq!(run.mob(mob).state(), "stunned");
    run.until(1.1, |run| run.mob(mob).state() == "roam");
}

#[test]
fn immunity_keeps_off_damage_and_death_sheds_every_aura() {
    let (mut run, mob) = Run::alone(calm());
    run.apply_aura(mob, Aura::new("shield").immunity(), None).and(run.damage(mob, 5000.0, None)).unwrap();
    assert_eq!(run.health(mob), 1000.0);
    run.set_health(mob, 0.0).and(run.apply_aura(mob, stun(9.0), None)).unwrap();
    assert_eq!(run.mob(mob).auras().count(), 0);
}
