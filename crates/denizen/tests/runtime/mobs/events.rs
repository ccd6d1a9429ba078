//! The handlers that a mob's life sets off, and their order.

use super::*;

const LIFE: [&str; 13] = [
    "activated",
    "spawned",
    "enter_combat",
    "leave_combat",
    "damage_received",
    "damage_dealt",
    "dying",
    "died",
    "minion_died",
    "killed",
    "healed",
    "debuffed",
    "target_out_of_range",
];

#[test]
fn spawning_raises_activated_then_spawned_then_the_entrys_hook_once_each() {
    let kind = telling(calm(), &["activated", "spawned", "from_entry"]);
    let entry = SpawnEntry::new(Spawn::of("orc").at(at(3.0, 4.0)).on_spawn("from_entry"));
    let mut run = Run::of(&project(field(), [kind]).spawns([entry]).build().unwrap());
    run.pass(1.0);
    assert_eq!(run.messages(), ["activated", "spawned", "from_entry"]);
    assert!(apart(run.npcs().next().unwrap().home(), at(3.0, 4.0)) < 0.01);
}

#[test]
fn a_mob_is_in_its_pools_group_before_it_is_activated() {
    let kind = calm().on("activated", |me| {
        me.message(&format!("{} mates", me.squad_mates().count()), true);
        Ok(())
    });
    let entries = [0.0, 3.0].map(|x| SpawnEntry::new(Spawn::of("orc").at(at(x, 0.0))).pool("camp"));
    let camp = project(field(), [kind]).pool(SpawnPool::new("camp").group(true)).spawns(entries);
    let mut run = Run::of(&camp.build().unwrap());
    run.tick_once();
    assert_eq!(run.messages(), ["0 mates", "1 mates"]);
}

#[test]
fn damage_received_precedes_damage_dealt_then_death_and_killed_fires_once() {
    let mut run = Run::new(field(), [telling(dummy(), &LIFE)]);
    let victim = run.add("orc", at(0.0, 0.0));
    let killer = run.add("orc", at(2.0, 0.0));
    run.tick_once();
    run.events.clear();
    run.damage(victim, 0.0, Some(killer)).unwrap();
    run.damage(victim, 1000.0, Some(killer)).unwrap();
    run.damage(victim, 1000.0, Some(killer)).unwrap();
    run.pass(1.0);
    assert_eq!(run.messages(), ["damage_received", "damage_dealt", "dying", "died", "killed"]);
}

#[test]
fn health_falls_only_after_both_parties_have_heard_of_the_blow() {
    let report = |me: &mut Me<'_>| {
        let victim = if let Some(&Value::Id(target)) = me.argument("target") { target } else { me.id() };
        me.message(&me.other(victim).unwrap().health().to_string(), true);
        Ok(())
    };
    let kind = dummy().on("damage_received", report).on("damage_dealt", report).on("damaged", report);
    let (mut run, victim) = Run::alone(kind);
    let attacker = run.add("orc", at(2.0, 0.0));
    run.damage(victim, 10.0, Some(attacker)).unwrap();
    run.tick_once();
    assert_eq!(run.messages(), ["1000", "1000", "990"]);
}

#[test]
fn a_whole_life_raises_every_event_in_order() {
    let kind = telling(dummy(), &LIFE).ability("slow", Ability::new().cast_time(30.0).manual());
    let (mut run, mob, player) = Run::duel(kind, 10.0);
    run.damage(mob, 10.0, Some(player)).unwrap();
    run.heal(mob, 5.0, None).unwrap();
    run.tick_once();
    run.apply_aura(mob, Aura::new("curse"), Some(player)).unwrap();
    run.apply_aura(mob, Aura::new("own"), Some(mob)).unwrap();
    assert_eq!(run.cast(mob, "slow", None).unwrap(), Progress::Running);
    run.damage(mob, 2000.0, Some(player)).unwrap();
    assert_eq!(run.mob(mob).casting(), None);
    run.pass(1.0);
    run.resurrect(mob).unwrap();
    run.pass(1.0);
    assert_eq!(
        run.messages().join(" "),
        "activated spawned enter_combat target_out_of_range damage_received healed debuffed \
         damage_received dying leave_combat died activated"
    );
    assert_eq!(run.times(|kind| matches!(kind, EventKind::CastFailed { .. })).len(), 1);
}

#[test]
fn a_vetoed_death_leaves_one_health() {
    let kind = telling(dummy(), &["died"]).on("dying", |me| {
        me.cheat_death();
        Ok(())
    });
    let (mut run, mob, player) = Run::duel(kind, 2.0);
    run.damage(mob, 5000.0, Some(player)).unwrap();
    run.pass(0.5);
    assert_eq!((run.health(mob), run.mob(mob).state(), run.count("died")), (1.0, "combat", 0));
}

#[test]
fn the_target_is_out_of_range_once_each_time_that_it_leaves() {
    let (mut run, _, player) = Run::duel(telling(dummy(), &["target_out_of_range"]), 2.0);
    for (x, times) in [(3.0, 0), (9.0, 1), (12.0, 1), (2.0, 1), (9.0, 2)] {
        run.move_actor(player, at(x, 0.0), 0.0).unwrap();
        run.pass(1.0);
        assert_eq!(run.count("target_out_of_range"), times, "at {x}");
    }
}

#[test]
fn a_mob_killed_on_the_tick_that_it_engages_never_leaves_combat_before_entering_it() {
    let slay = Node::function(|me| {
        let victim = me.squad_mates().next().unwrap();
        me.damage(victim, 5000.0).map(|()| Progress::Running)
    });
    let kinds =
        [Kind::new("slayer").brain(slay), telling(dummy(), &["enter_combat", "leave_combat", "died"])];
    let mut run = Run::new(field(), kinds);
    let slayer = run.add("slayer", at(-3.0, 0.0));
    let (mob, player) = (run.add("orc", at(0.0, 0.0)), run.player(at(2.0, 0.0)));
    run.add_threat(mob, player, 1.0).unwrap();
    run.set_squad(slayer, "pair").and(run.set_squad(mob, "pair")).unwrap();
    run.tick_once();
    assert_eq!(run.messages(), ["died"]);
}

#[test]
fn a_corpse_lasts_by_rank_and_twice_as_long_with_loot() {
    let ranks = [(Rank::Normal, 60.0), (Rank::Rare, 300.0), (Rank::Elite, 3600.0), (Rank::Boss, 3600.0)];
    let kinds = ranks.map(|(rank, seconds)| (calm().rank(rank), seconds));
    for (kind, seconds) in kinds.into_iter().chain([(calm().corpse_time(7.0), 7.0)]) {
        let mut run = Run::of(&project(field(), [kind]).tick_rate(2).build().unwrap());
        let [bare, rich, looted] = [0.0, 3.0, 6.0].map(|x| run.add("orc", at(x, 0.0)));
        [bare, rich, looted].into_iter().for_each(|id| run.set_health(id, 0.0).unwrap());
        run.set_lootable(rich, true).and(run.set_lootable(looted, true)).unwrap();
        assert_about(run.until(1e4, |run| run.is_gone(bare)), seconds, 0.6);
        run.pass(1.0);
        run.set_lootable(looted, false).unwrap();
        run.tick_once();
        assert!(run.is_gone(looted));
        run.until(1e4, |run| run.is_gone(rich));
        assert_about(run.time(), seconds * 2.0, 0.6);
    }
}

#[test]
fn a_resurrected_mob_starts_afresh_in_its_squad_and_does_not_decay() {
    let (mut run, mob, player) = Run::duel(calm().corpse_time(3.0), 2.0);
    run.set_squad(mob, "camp").unwrap();
    run.damage(mob, 1000.0, Some(player)).unwrap();
    run.pass(2.0);
    run.resurrect(mob).unwrap();
    run.pass(5.0);
    let risen = run.mob(mob);
    assert_eq!((risen.state(), risen.health(), risen.threats().count()), ("roam", 1000.0, 0));
    let mate = run.spawn(Spawn::of("orc").at(at(-9.0, 0.0)).squad("camp")).unwrap();
    run.damage(mate, 1.0, Some(player)).unwrap();
    run.until(1.0, |run| run.mob(mob).enemy() == Some(player));
}
