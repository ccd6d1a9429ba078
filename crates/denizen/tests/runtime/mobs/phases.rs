//! The timers and health thresholds of a boss fight.

use super::*;

fn rounded(times: Vec<f64>) -> Vec<f64> {
    times.iter().map(|time| (time * 2.0).round() / 2.0).collect()
}

#[test]
fn a_boss_enrages_once_at_half_health_and_again_in_the_next_fight() {
    let enrage = Node::sequence([
        say("roar"),
        task("buff").with("name", "rage").with("scale", 1.2),
        task("summon").with("kind", "mob").with("count", 2),
        wait(1.0),
    ]);
    let (mut run, boss, player) = Run::duel(calm().part("enrage", enrage).at_health(0.5, "enrage"), 18.0);
    for fight in 1..=2 {
        run.damage(boss, 499.0, Some(player)).unwrap();
        run.pass(0.3);
        assert_eq!(run.count("roar"), fight - 1);
        run.damage(boss, 1.0, Some(player)).unwrap();
        run.pass(0.1);
        let place = run.position(boss);
        run.pass(0.8);
        assert_eq!((run.position(boss), run.mob(boss).state()), (place, "combat"));
        run.heal(boss, 400.0, None).unwrap();
        run.pass(0.5);
        run.damage(boss, 600.0, Some(player)).unwrap();
        run.pass(0.5);
        assert_eq!(
            (run.count("roar"), run.minions(boss).len(), run.mob(boss).stat("scale")),
            (fight, 2, Ok(1.2))
        );
        run.set_state(boss, "evade").unwrap();
        run.pass(5.0);
        assert_eq!((run.minions(boss).len(), run.mob(boss).stat("scale")), (0, Ok(1.0)));
    }
}

#[test]
fn one_blow_passes_several_thresholds_and_a_part_waits_for_a_stun() {
    let kind = telling(dummy(), &["third"]).part("first", say("first")).part("second", say("second"));
    let kind = kind.at_health(0.75, "first").at_health(0.5, "second").at_health(0.25, "third");
    let (mut run, boss, player) = Run::duel(kind, 2.0);
    run.apply_aura(boss, stun(1.0), None).and(run.damage(boss, 900.0, Some(player))).unwrap();
    run.pass(3.0);
    assert_eq!(run.messages(), ["third", "first", "second"]);
}

#[test]
fn combat_timers_repeat_through_a_fight_and_end_with_it() {
    let kind = telling(dummy(), &["once", "often"]).combat_timer(Timer::new("once", 1.5));
    let (mut run, boss, player) = Run::duel(kind.combat_timer(Timer::new("often", 1.0).every(2.0)), 2.0);
    run.pass(5.8);
    run.set_state(boss, "evade").unwrap();
    run.pass(4.0);
    run.add_threat(boss, player, 1.0).unwrap();
    run.pass(2.0);
    assert_eq!(rounded(run.times_of("once")), [1.5, 11.5]);
    assert_eq!(rounded(run.times_of("often")), [1.0, 3.0, 5.0, 11.0]);
}

#[test]
fn timers_are_delayed_and_cancelled_by_group() {
    let kind = telling(calm(), &["fire", "frost", "other"])
        .on("delay", |me| me.delay_timers("spells", 3.0))
        .on("cancel", |me| {
            me.cancel_timers("spells");
            Ok(())
        })
        .on("spawned", |me| {
            let spells =
                [("fire", 2.0), ("frost", 3.0)].map(|(name, first)| Timer::new(name, first).every(2.0));
            let others =
                [("other", 4.0), ("delay", 1.0), ("cancel", 7.5)].map(|(name, due)| Timer::new(name, due));
            spells
                .map(|timer| timer.group("spells"))
                .into_iter()
                .chain(others)
                .try_for_each(|timer| me.start_timer(timer))
        });
    let (mut run, _) = Run::alone(kind);
    run.pass(12.0);
    assert_eq!(
        ["fire", "frost", "other"].map(|name| rounded(run.times_of(name))),
        [&[5.0, 7.0][..], &[6.0], &[4.0]]
    );
}
