//! Casts, triggers and channels.

use super::*;

fn bolt() -> Ability {
    Ability::new().damage(10.0).cast_time(2.0)
}

fn landings(run: &Run) -> Vec<f64> {
    run.times(|kind| matches!(kind, EventKind::CastLanded { .. }))
}

fn failures(run: &Run) -> Vec<String> {
    run.pick(
        |kind| if let EventKind::CastFailed { reason, .. } = kind { Some(reason.to_string()) } else { None },
    )
}

#[test]
fn a_2_second_cast_suspends_updates_for_2_seconds_and_a_trigger_suspends_none() {
    for (is_cast, pause) in [(true, 2.05), (false, 0.1)] {
        let kind = calm().ability("bolt", bolt()).part("strategy", Node::task(Chatty("plan")));
        let (mut run, mob, player) = Run::duel(kind, 9.0);
        run.pass(0.5);
        if is_cast {
            run.cast(mob, "bolt", None).map(drop)
        } else {
            run.trigger(mob, "bolt", None).map(drop)
        }
        .unwrap();
        run.pass(3.0);
        let updates = run.times_of("update plan");
        assert_about(updates.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max), pause, 0.06);
        assert_eq!((run.health(player), run.count("start plan")), (1e6 - 10.0, 1));
    }
}

#[test]
fn a_trigger_ignores_the_range_cost_and_cooldown_that_a_cast_obeys() {
    let ability = Ability::new().damage(1.0).range(3.0, 10.0).cost("mana", 4.0).cooldown(1.0).manual();
    let (mut run, mob, player) = Run::duel(dummy().var("mana", 9).ability("zap", ability), 5.0);
    let tries =
        [(2.0, 0.0, "near"), (11.0, 0.0, "range"), (5.0, 0.0, ""), (5.0, 0.5, "cooling"), (5.0, 0.6, "")];
    for (x, delay, refusal) in tries.into_iter().chain([(5.0, 2.0, "cost")]) {
        run.move_actor(player, at(x, 0.0), 0.0).unwrap();
        run.pass(delay);
        match run.cast(mob, "zap", None).unwrap() {
            Progress::Failed(why) => assert!(!refusal.is_empty() && why.contains(refusal), "{why}"),
            progress => assert_eq!((progress, refusal), (Progress::Done, "")),
        }
        assert!(run.trigger(mob, "zap", None).unwrap());
    }
    run.tick_once();
    assert_eq!((run.health(player), run.mob(mob).var("mana").unwrap().as_number()), (1e6 - 8.0, Some(1.0)));
}

#[test]
fn the_stock_strategy_casts_what_is_ready_and_otherwise_closes_to_melee() {
    let kind = calm().ability("bolt", bolt().cooldown(6.0)).ability("secret", bolt().manual());
    let never = Ability::new().needs(is("health_below").with("share", 0.1));
    let (mut run, mob, player) = Run::duel(kind.ability("last_resort", never), 12.0);
    run.pass(1.5);
    assert_eq!((run.mob(mob).casting(), run.position(mob)), (Some("bolt"), at(0.0, 0.0)));
    run.pass(9.0);
    assert!(run.gap(mob, player) < 2.5 && run.health(player) < 1e6 - 20.0);
    let landed = landings(&run);
    assert!(landed.len() == 2 && (8.0..9.0).contains(&(landed[1] - landed[0])), "{landed:?}");
}

#[test]
fn the_order_of_abilities_is_shuffled_for_each_fight() {
    let names = ["fire", "frost", "shadow"];
    let (mut run, mob) = Run::alone(names.iter().fold(calm(), |kind, name| kind.ability(name, bolt())));
    let (player, mut openers) = (run.player(at(9.0, 0.0)), std::collections::BTreeSet::new());
    for _ in 0..20 {
        run.add_threat(mob, player, 1.0).unwrap();
        run.pass(0.3);
        openers.insert(run.mob(mob).casting().unwrap().to_owned());
        run.set_state(mob, "evade").unwrap();
        run.pass(0.5);
    }
    assert!(openers.iter().eq(names));
}

#[test]
fn a_channel_lands_each_pulse_evenly_until_it_is_cut_short() {
    let (mut run, mob, _) = Run::duel(calm().ability("drain", bolt().channel(3.0, 3).cooldown(1.0)), 19.0);
    run.pass(5.3);
    assert!(run.interrupt(mob).unwrap() && !run.interrupt(mob).unwrap());
    run.pass(0.9);
    assert_eq!(landings(&run).iter().map(|time| time.round()).collect::<Vec<_>>(), [1.0, 2.0, 3.0, 5.0]);
}

#[test]
fn whatever_interrupts_a_cast_says_why_and_it_does_not_land() {
    type Upset = fn(&mut World, Id, Id) -> Result<()>;
    let upsets: [(Upset, &str); 9] = [
        (|world, mob, _| world.interrupt(mob).map(drop), "interrupted"),
        (|world, mob, player| world.damage(mob, 1.0, Some(player)), "hurt"),
        (|world, mob, _| world.apply_aura(mob, stun(0.1), None), "stunned"),
        (|world, mob, _| world.hold(mob), "held"),
        (|world, mob, _| world.set_state(mob, "idle"), "state"),
        (|world, mob, _| world.set_health(mob, 0.0), "died"),
        (|world, _, player| world.remove(player), "gone"),
        (|world, _, player| world.teleport(player, at(19.0, 0.0)), "range"),
        (|world, _, player| world.set_phases(player, 2), "sight"),
    ];
    for (upset, why) in upsets {
        let ability = bolt().range(0.0, 10.0).cooldown(60.0).breaks_on_damage();
        let (mut run, mob, player) = Run::duel(calm().ability("bolt", ability), 9.0);
        upset(&mut run, mob, player).unwrap();
        run.pass(4.0);
        assert!(
            matches!(&failures(&run)[..], [reason] if reason.contains(why)),
            "{why}: {:?}",
            failures(&run)
        );
        assert_eq!((landings(&run).len(), run.faults()), (0, vec![]));
    }
}

#[test]
fn an_area_reaches_enemies_and_a_heal_the_most_hurt_friend() {
    let nova = Ability::new().aim(Aim::Caster).radius(5.0).damage(10.0).aura(stun(9.0).breaks_on_damage());
    let mend = Ability::new().aim(Aim::Friend).heal(50.0).then("mended");
    let kind =
        telling(dummy(), &["mended"]).stat("strength", 2.0).ability("nova", nova).ability("mend", mend);
    let (mut run, mob, near) = Run::duel(kind, 4.0);
    let (far, friend) = (run.player(at(6.0, 0.0)), run.add("orc", at(-3.0, 0.0)));
    run.set_squad(mob, "pair").and(run.set_squad(friend, "pair")).unwrap();
    run.damage(mob, 100.0, None).and(run.damage(friend, 200.0, None)).unwrap();
    run.cast(mob, "nova", None).and(run.cast(mob, "mend", None)).unwrap();
    run.tick_once();
    assert_eq!([near, far, mob, friend].map(|id| run.health(id)), [1e6 - 20.0, 1e6, 900.0, 850.0]);
    assert_eq!((run.someone(near).unwrap().is_stunned(), run.count("mended")), (true, 1));
}

#[test]
fn a_host_can_take_over_what_an_ability_does() {
    struct Rules(Vec<Id>);
    impl Host for Rules {
        fn abilities(&mut self, landings: &mut [Landing]) {
            self.0.extend(landings.iter().map(|landing| landing.target));
            landings.iter_mut().for_each(|landing| landing.taken_over = &*landing.ability == "theirs");
        }
    }
    let kind = dummy().ability("ours", bolt()).ability("theirs", bolt().damage(500.0).aura(stun(9.0)));
    let ((mut run, mob, player), mut rules) = (Run::duel(kind, 9.0), Rules(Vec::new()));
    run.trigger(mob, "ours", None).and(run.trigger(mob, "theirs", None)).unwrap();
    run.step_with(&mut rules);
    let taken = |event: &Event| match event.kind {
        EventKind::CastLanded { taken_over, .. } => Some(taken_over),
        _ => None,
    };
    assert!(run.world.events().iter().filter_map(taken).eq([false, true]));
    assert_eq!((rules.0, run.health(player)), (vec![player; 2], 1e6 - 10.0));
    assert!(!run.someone(player).unwrap().is_stunned());
}
