//! Those whom a mob summons.

use super::*;

fn pack(lifetime: Option<f32>) -> (Run, Id, Vec<Id>) {
    let howl = Ability::new().aim(Aim::Caster).summon("wolf", 2, lifetime).manual();
    let master = telling(dummy(), &["minion_died"]).ability("howl", howl);
    let wolf = telling(Kind::new("wolf").extends("orc"), &["died"]);
    let entry = SpawnEntry::new(Spawn::of("orc").squad("camp")).respawn(600.0, 600.0);
    let mut run = Run::of(&project(field(), [master, wolf]).spawns([entry]).build().unwrap());
    let master = run.npcs().next().unwrap().id();
    run.trigger(master, "howl", None).unwrap();
    run.tick_once();
    let wolves = run.minions(master);
    assert_eq!(wolves.len(), 2);
    (run, master, wolves)
}

#[test]
fn minions_share_their_summoners_group_expire_on_time_and_never_respawn() {
    let (mut run, master, wolves) = pack(Some(5.0));
    let mate = run.spawn(Spawn::of("orc").squad("camp").at(at(15.0, 0.0))).unwrap();
    let player = run.player(at(9.0, 0.0));
    assert_eq!(run.mob(wolves[0]).state(), "guard");
    run.damage(wolves[0], 1.0, Some(player)).unwrap();
    assert!([master, mate, wolves[1]].iter().all(|&id| run.mob(id).threat(player).is_some()));
    run.set_health(wolves[0], 0.0).unwrap();
    assert_about(run.until(6.0, |run| run.is_gone(wolves[1])), 5.0, 0.05);
    run.pass(90.0);
    assert_eq!((run.npcs().count(), run.messages().join(" ")), (2, "died minion_died".into()));
}

#[test]
fn minions_leave_when_their_master_dies_evades_or_leaves() {
    let ends: [fn(&mut World, Id) -> Result<()>; 3] = [
        |world, id| world.set_health(id, 0.0),
        |world, id| world.set_state(id, "evade"),
        |world, id| world.remove(id),
    ];
    for end in ends {
        let (mut run, master, wolves) = pack(None);
        end(&mut run, master).unwrap();
        run.tick_once();
        assert!(wolves.iter().all(|&wolf| run.is_gone(wolf)));
    }
}

#[test]
fn nobody_becomes_the_minion_of_a_corpse() {
    let (mut run, _, wolves) = pack(None);
    let corpse = run.add("orc", at(9.0, 0.0));
    run.set_health(corpse, 0.0).unwrap();
    assert!(run.spawn(Spawn::of("wolf").minion_of(corpse)).unwrap_err().message().contains("dead"));
    run.set_leader(wolves[0], Some(corpse)).unwrap();
    assert_eq!((run.minions(corpse), run.npcs().count()), (vec![], 4));
}

#[test]
fn a_resurrected_minion_is_back_in_its_masters_group() {
    let (mut run, master) = Run::alone(dummy());
    let minion = run.spawn(Spawn::of("orc").at(at(2.0, 0.0)).minion_of(master)).unwrap();
    let player = run.player(at(9.0, 0.0));
    run.set_health(minion, 0.0).and(run.resurrect(minion)).unwrap();
    run.add_threat(minion, player, 1.0).unwrap();
    assert_eq!(run.mob(master).threat(player), Some(0.0));
}

#[test]
fn a_players_pet_takes_their_side_and_a_totem_stays_put() {
    let (mut run, foe) = Run::alone(dummy());
    let player = run.player(at(-15.0, 0.0));
    let [pet, totem] = [("guard", 2.0), ("idle", -2.0)].map(|(state, z)| {
        run.spawn(Spawn::of("orc").at(at(-15.0, z)).minion_of(player).default_state(state)).unwrap()
    });
    run.stroll(player, at(-5.0, 0.0), 4.0);
    assert!(run.gap(pet, player) < yards(5.0) && run.position(totem) == at(-15.0, -2.0));
    run.damage(foe, 1.0, Some(player)).unwrap();
    run.until(0.3, |run| run.mob(pet).enemy() == Some(foe));
}

#[test]
fn minions_who_summon_minions_are_stopped_with_a_fault() {
    let (mut run, _) = Run::alone(calm().on("spawned", |me| me.summon("orc", 2, None)));
    run.pass(1.0);
    assert_eq!((run.npcs().count(), run.faults()[0].kind()), (31, ErrorKind::Limit));
}

#[test]
fn one_summoned_beside_a_wall_appears_on_its_masters_side() {
    let howl = Ability::new().aim(Aim::Caster).summon("orc", 4, None).manual();
    let level =
        Level::builder().block([-9.0, -1.0, -9.0], [5.4, 0.0, 9.0]).block([5.0, 0.0, -9.0], [5.4, 3.0, 9.0]);
    let project = project(level, [dummy().ability("howl", howl)]).build().unwrap();
    for step in 0..12 {
        let mut run = Run::of(&project);
        let master = run.spawn(Spawn::of("orc").at(at(3.4 + step as f32 * 0.1, 0.0))).unwrap();
        run.trigger(master, "howl", None).unwrap();
        run.pass(1.0);
        assert_eq!(run.npcs().filter(|npc| npc.is_on_mesh() && npc.position()[0] < 5.0).count(), 5, "{step}");
    }
}
