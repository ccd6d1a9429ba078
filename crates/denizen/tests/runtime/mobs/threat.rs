//! Whom a mob fights, and when it starts.

use super::*;

fn target_after(run: &mut Run, mob: Id) -> Option<Id> {
    run.pass(0.2);
    run.mob(mob).enemy()
}

fn assert_takes_over_above(distance: f32, threat: f32) {
    let (mut run, mob, tank) = Run::duel(dummy(), 2.0);
    let rival = run.player(at(0.0, distance));
    run.damage(mob, threat, Some(rival)).unwrap();
    assert_eq!(target_after(&mut run, mob), Some(tank));
    run.damage(mob, 1.0, Some(rival)).unwrap();
    assert_eq!(target_after(&mut run, mob), Some(rival));
}

#[test]
fn against_100_a_melee_110_does_not_take_over_and_111_does() {
    assert_takes_over_above(2.0, 110.0);
}

#[test]
fn against_100_a_ranged_130_does_not_take_over_and_131_does() {
    assert_takes_over_above(12.0, 130.0);
}

#[test]
fn replacing_the_strategy_leaves_target_selection_unchanged() {
    let targets = |kind: Kind| {
        let (mut run, mob, tank) = Run::duel(kind, 1.5);
        let rival = run.player(at(0.0, 1.5));
        let chosen = [(rival, 105.0), (rival, 10.0), (tank, 20.0), (tank, 20.0)].map(|(who, amount)| {
            run.add_threat(mob, who, amount).unwrap();
            target_after(&mut run, mob) == Some(tank)
        });
        (chosen, run.messages())
    };
    let (chosen, calls) = targets(calm().part("strategy", endless("plan")));
    assert_eq!((chosen, targets(calm()).0), ([true, false, false, true], chosen));
    assert_eq!(calls.join(", "), "start plan, interrupted plan, start plan, interrupted plan, start plan");
}

#[test]
fn a_taunt_at_10_against_500_yields_500_and_holds_while_locked() {
    let (mut run, mob, mage) = Run::duel(dummy(), 2.0);
    let tank = run.player(at(0.0, 2.0));
    run.add_threat(mob, mage, 400.0).and(run.add_threat(mob, tank, 10.0)).unwrap();
    run.taunt(mob, tank, 3.0).unwrap();
    assert_eq!((run.mob(mob).threat(tank), run.mob(mob).enemy()), (Some(500.0), Some(tank)));
    run.add_threat(mob, mage, 5000.0).unwrap();
    assert_about(run.until(4.0, |run| run.mob(mob).enemy() == Some(mage)), 3.05, 0.1);
}

#[test]
fn a_mob_does_not_turn_back_when_a_taunt_wears_off() {
    for (lock, has_thought) in [(0.0, true), (1.0, true), (0.0, false), (1.0, false)] {
        let (mut run, mob) = Run::alone(dummy());
        let (mage, tank) = (run.player(at(2.0, 0.0)), run.player(at(0.0, 2.0)));
        run.add_threat(mob, mage, 500.0).unwrap();
        has_thought.then(|| run.pass(0.2));
        run.taunt(mob, tank, lock).unwrap();
        run.pass(3.0);
        assert_eq!(run.mob(mob).enemy(), Some(tank), "{lock} {has_thought}");
    }
}

#[test]
fn the_newest_taunt_wins_and_an_older_one_resumes() {
    let (mut run, mob, first) = Run::duel(dummy(), 2.0);
    let second = run.player(at(0.0, 2.0));
    run.taunt(mob, first, 5.0).and(run.taunt(mob, second, 1.0)).unwrap();
    assert_eq!(target_after(&mut run, mob), Some(second));
    run.until(1.0, |run| run.mob(mob).enemy() == Some(first));
}

#[test]
fn restoring_100_health_with_two_engaged_adds_25_each_and_overhealing_nothing() {
    let (mut run, mob, tank) = Run::duel(dummy(), 2.0);
    let (other, bystander) = (run.add("orc", at(0.0, 9.0)), run.add("orc", at(0.0, -9.0)));
    let healer = run.player(at(9.0, 0.0));
    run.add_threat(other, tank, 1.0).and(run.damage(tank, 100.0, None)).unwrap();
    for _ in 0..2 {
        run.heal(tank, 300.0, Some(healer)).unwrap();
        assert_eq!(
            [mob, other, bystander].map(|id| run.mob(id).threat(healer)),
            [Some(25.0), Some(25.0), None]
        );
    }
}

#[test]
fn a_foe_who_strikes_on_the_tick_that_threat_is_cleared_still_counts_for_healing() {
    let strike = Node::function(|me| me.damage(me.leader().unwrap(), 1.0).map(|()| Progress::Done));
    let kinds = [Kind::new("knight").part("strike", strike), dummy().part("forget", task("clear_threat"))];
    let mut run = Run::new(field(), kinds);
    let [knight, mob] = [("knight", -3.0), ("orc", 0.0)].map(|(kind, x)| run.add(kind, at(x, 0.0)));
    run.set_leader(knight, Some(mob)).and(run.add_threat(mob, knight, 9.0)).unwrap();
    run.order(knight, Order::perform("strike")).and(run.order(mob, Order::perform("forget"))).unwrap();
    let healer = run.player(at(9.0, 0.0));
    run.tick_once();
    run.damage(knight, 10.0, None).and(run.heal(knight, 10.0, Some(healer))).unwrap();
    assert_eq!(run.mob(mob).threats().collect::<Vec<_>>(), [(knight, 1.0), (healer, 5.0)]);
}

#[test]
fn removing_the_target_selects_the_highest_remaining_with_ties_to_the_earliest() {
    type Way = fn(&mut World, Id, Id) -> Result<()>;
    let ways: [Way; 3] = [
        |world, _, tank| world.remove(tank),
        |world, _, tank| world.set_health(tank, 0.0),
        |world, mob, tank| world.set_feeling(mob, tank, Relationship::Ally),
    ];
    for way in ways {
        let (mut run, mob, tank) = Run::duel(dummy(), 2.0);
        let [late, low, early] = [3.0, 6.0, 9.0].map(|z| run.player(at(0.0, z)));
        for (id, threat) in [(low, 50.0), (early, 51.0), (late, 51.0)] {
            run.add_threat(mob, id, threat).unwrap();
        }
        way(&mut run, mob, tank).unwrap();
        assert_eq!((target_after(&mut run, mob), run.mob(mob).threat(tank)), (Some(early), None));
    }
}

#[test]
fn the_suppressed_rank_last_and_suppressing_everyone_causes_no_evade() {
    for aura in [Aura::new("shield").immunity(), Aura::new("sheep").stun().breaks_on_damage()] {
        let (mut run, mob, tank) = Run::duel(dummy().rank(Rank::Boss), 2.0);
        let rogue = run.player(at(0.0, 2.0));
        run.add_threat(mob, rogue, 1.0).and(run.apply_aura(tank, aura.clone(), None)).unwrap();
        assert_eq!(target_after(&mut run, mob), Some(rogue));
        run.apply_aura(rogue, aura, None).unwrap();
        run.pass(30.0);
        assert_eq!((run.mob(mob).state(), run.mob(mob).enemy()), ("combat", Some(tank)));
    }
}

#[test]
fn a_boss_fights_on_when_every_target_is_stunned_or_immune() {
    for aura in [stun(60.0), Aura::new("shield").immunity()] {
        let (mut run, mob, tank) = Run::duel(calm().rank(Rank::Boss), 8.0);
        run.apply_aura(tank, aura, Some(mob)).unwrap();
        run.pass(30.0);
        assert!(run.changes().iter().all(|change| !change.starts_with("evade")), "{:?}", run.changes());
        assert_eq!(run.mob(mob).enemy(), Some(tank));
    }
}

#[test]
fn the_undetectable_keep_their_threat_but_are_not_chosen() {
    let (mut run, mob, rogue) = Run::duel(dummy(), 2.0);
    let tank = run.player(at(0.0, 2.0));
    run.add_threat(mob, tank, 1.0).and(run.set_visibility(rogue, 0.0)).unwrap();
    run.pass(10.0);
    assert_eq!((run.mob(mob).enemy(), run.mob(mob).threat(rogue)), (Some(tank), Some(100.0)));
    run.set_visibility(rogue, 1.0).unwrap();
    assert_eq!(target_after(&mut run, mob), Some(rogue));
}

#[test]
fn threat_is_damage_times_its_modifier_and_never_negative() {
    let (mut run, mob, player) = Run::duel(dummy(), 2.0);
    run.set_stat(player, "threat", 3.0).and(run.damage(mob, 10.0, Some(player))).unwrap();
    assert_eq!(run.mob(mob).threat(player), Some(130.0));
    run.add_threat(mob, player, -500.0).unwrap();
    assert_eq!((target_after(&mut run, mob), run.mob(mob).threat(player)), (Some(player), Some(0.0)));
    run.clear_threat(mob).unwrap();
    run.until(3.0, |run| run.mob(mob).state() == "roam");
}

#[test]
fn level_differences_of_0_minus_20_and_40_give_radii_of_20_5_and_45() {
    let project = project(road(), [orc().level(50)]).build().unwrap();
    for (level, radius) in [(50, 20.0), (70, 5.0), (10, 45.0), (47, 23.0)] {
        let mut run = Run::of(&project);
        let (mob, player) = (run.add("orc", at(0.0, 0.0)), run.player(at(yards(radius + 0.1), 0.0)));
        run.set_level(player, level).unwrap();
        assert_eq!(target_after(&mut run, mob), None);
        assert!(matches!(run.explain_sight(mob, player), Ok(Perception::TooFar { .. })));
        run.move_actor(player, at(yards(radius - 0.1), 0.0), 0.0).unwrap();
        assert_eq!(target_after(&mut run, mob), Some(player));
    }
}

#[test]
fn no_fight_starts_with_the_dead_the_friendly_the_unseen_or_through_a_wall() {
    let mut run = Run::new(walled(&[]), [orc()]);
    let mob = run.add("orc", at(5.0, 0.0));
    let [dead, hidden, _] = [7.0, 8.0, -3.0].map(|x| run.player(at(x, 0.0)));
    run.add_actor(Actor::of("alien_monster").at(at(5.0, 3.0))).unwrap();
    run.set_health(dead, 0.0).and(run.set_visibility(hidden, 0.0)).unwrap();
    run.pass(2.0);
    assert_eq!(run.mob(mob).threats().count(), 0);
}

#[test]
fn a_monster_can_go_by_threat() {
    let (mut run, monster) =
        Run::alone(Kind::new("ghoul").extends("monster").health(1e4).threat(Threat::new()));
    let (near, far) = (run.player(at(3.0, 0.0)), run.player(at(-12.0, 0.0)));
    run.until(5.0, |run| run.health(near) < 1e6);
    run.damage(monster, 5.0, Some(far)).unwrap();
    run.until(10.0, |run| run.health(far) < 1e6);
    run.remove(near).and(run.remove(far)).unwrap();
    run.until(3.0, |run| !run.mob(monster).is_fighting());
    assert_eq!(run.faults(), []);
}
