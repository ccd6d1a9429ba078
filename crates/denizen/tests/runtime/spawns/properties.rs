//! The invariants of pools hold through random play, on random trees of pools.

use std::collections::BTreeSet;

use super::*;

fn autospawns(key: u64) -> bool {
    !key.is_multiple_of(7)
}

fn random_pool(dice: &mut Dice, number: usize) -> SpawnPool {
    let pool =
        SpawnPool::new(&format!("p{number}")).cap(dice.below(4) as u32).weight(dice.below(3) as f32 * 20.0);
    let pool = pool.active(dice.below(8) > 0).group(dice.below(2) == 0);
    if number > 0 && dice.below(4) > 0 { pool.parent(&format!("p{}", dice.below(number))) } else { pool }
}

/// Keys 1 and 2 are bosses, in pools of their own.
fn random_entry(dice: &mut Dice, key: u64, pools: usize) -> SpawnEntry {
    let is_object = key.is_multiple_of(5);
    let spawn = Spawn::of(if is_object { "ore" } else { "rat" }).key(key);
    let entry = SpawnEntry::new(spawn.at(at(dice.between(-15.0, 15.0), dice.between(-15.0, 15.0))))
        .object(is_object)
        .autospawn(autospawns(key))
        .weight(dice.below(3) as f32 * 20.0)
        .respawn(dice.between(0.0, 0.5), dice.between(0.5, 3.0));
    let entry =
        if key > 2 && dice.below(6) == 0 { entry.linked_to(["1", "2"][dice.below(2)]) } else { entry };
    if key > 2 && dice.below(8) > 0 { entry.pool(&format!("p{}", dice.below(pools))) } else { entry }
}

/// A member, as the test works it out from the points alone.
#[derive(Clone, Copy, Default)]
struct Standing {
    is_present: bool,
    is_pending: bool,
    is_eligible: bool,
}

fn of_point(point: SpawnPoint<'_>) -> Standing {
    Standing {
        is_present: matches!(point.state(), PointState::Living(_) | PointState::Object),
        is_pending: matches!(point.state(), PointState::Pending { .. }),
        is_eligible: point.is_active() && autospawns(point.key()),
    }
}

/// `may_run` says that every pool round it runs.
fn check_pool(world: &World, pool: PoolStatus<'_>, may_run: bool) -> Standing {
    assert!(!pool.is_running || (may_run && pool.is_active), "{pool:?}");
    let points = world.spawn_points().filter(|point| point.pool() == Some(pool.name)).map(of_point);
    let inner = world.spawn_pools().filter(|inner| inner.parent == Some(pool.name));
    let members: Vec<Standing> =
        points.chain(inner.map(|inner| check_pool(world, inner, pool.is_running))).collect();
    let count = |test: fn(&Standing) -> bool| members.iter().filter(|member| test(member)).count() as u32;
    let (present, pending) = (count(|member| member.is_present), count(|member| member.is_pending));
    assert_eq!((present, pending), (pool.present, pool.pending), "{pool:?}");
    let cap = if pool.cap == 0 { u32::MAX } else { pool.cap };
    let wanted =
        if pool.is_running { count(|member| member.is_eligible || member.is_present) } else { present };
    assert_eq!(present + pending, wanted.min(cap), "{pool:?}");
    assert!(present == 0 || !may_run || !pool.is_active || pool.is_running, "{pool:?}");
    Standing {
        is_present: present > 0,
        is_pending: present == 0 && pending > 0,
        is_eligible: pool.is_active && count(|member| member.is_eligible) > 0,
    }
}

fn check(world: &World) {
    let roots =
        world.spawn_pools().filter(|pool| pool.parent.is_none()).map(|pool| check_pool(world, pool, true));
    for root in roots.chain(world.spawn_points().filter(|point| point.pool().is_none()).map(of_point)) {
        assert_eq!(root.is_pending, root.is_eligible && !root.is_present);
    }
    let tenant = |point: SpawnPoint<'_>| {
        if let PointState::Living(id) = point.state() { Some((id, point.id())) } else { None }
    };
    let origin = |npc: Npc<'_>| world.spawn_point_of(npc.id()).unwrap().map(|point| (npc.id(), point.id()));
    assert_eq!(
        world.spawn_points().filter_map(tenant).collect::<BTreeSet<_>>(),
        world.npcs().filter(|npc| npc.is_alive()).filter_map(origin).collect()
    );
}

fn act(run: &mut Run, dice: &mut Dice, rows: &mut Vec<Respawn>) {
    let (points, pools) = (run.spawn_points().count(), run.spawn_pools().count());
    let wants_dead = dice.below(3) == 0;
    let npcs: Vec<Id> = run.npcs().filter(|npc| npc.is_alive() != wants_dead).map(|npc| npc.id()).collect();
    let npc = npcs.get(dice.below(npcs.len().max(1))).copied();
    let point = point(run, dice.below(points) as u64 + 1);
    let place = at(dice.between(-15.0, 15.0), dice.between(-15.0, 15.0));
    match (dice.below(30), npc) {
        (0..=7, Some(id)) if wants_dead => run.resurrect(id).unwrap(),
        (0..=7, Some(id)) => run.damage(id, dice.between(5.0, 60.0), None).unwrap(),
        (8..=10, Some(id)) => run.remove(id).unwrap(),
        (11, Some(id)) => run.hold(id).unwrap(),
        (12, Some(id)) => run.release(id).unwrap(),
        (13, Some(id)) => _ = run.order(id, Order::move_to(place)).unwrap(),
        (14..=16, _) => run.set_pool_active(&format!("p{}", dice.below(pools)), dice.below(3) > 0).unwrap(),
        (17, _) => run.set_point_active(point, dice.below(2) > 0).unwrap(),
        (18, _) => _ = run.spawn_at(point),
        (19 | 20, _) => _ = run.take_object(point),
        (21, _) => {
            _ = run.clear_region(place, 8.0, [Clearing::Respawn, Clearing::StayOff][dice.below(2)]).unwrap()
        }
        (22, _) => _ = run.respawn_region(place, 14.0).unwrap(),
        (23, _) => *rows = run.export_respawns(0.0).unwrap(),
        (24, _) => _ = run.import_respawns(rows, dice.between(0.0, 1.0).into()).unwrap(),
        (25, _) if points < 36 => {
            let pool = (dice.below(3) == 0).then(|| random_pool(dice, pools));
            let entry = random_entry(dice, points as u64 + 1, pools + pool.iter().count());
            run.add_spawns([entry], pool).unwrap();
        }
        _ => run.pass(dice.between(0.0, 0.6)),
    }
}

fn play(seed: u64) -> Run {
    let mut dice = Dice(seed);
    let pools: Vec<_> = (0..6).map(|number| random_pool(&mut dice, number)).collect();
    let entries: Vec<_> = (1..=24).map(|key| random_entry(&mut dice, key, pools.len())).collect();
    let (mut run, mut rows) = (run_of(entries, pools), Vec::new());
    for turn in 0..800 {
        check(&run);
        if turn % 40 == 0 {
            assert_loads(&run);
        }
        act(&mut run, &mut dice, &mut rows);
    }
    run
}

#[test]
fn living_plus_pending_is_the_target_and_no_point_has_two_whatever_is_done() {
    for seed in 0..30 {
        let mut run = play(seed);
        // With the bosses up, nothing stays pending for longer than its delay.
        for boss in [1, 2].map(|key| point(&run, key)) {
            run.set_point_active(boss, true).unwrap();
        }
        run.pass(3.1);
        assert_eq!((pending(&run), run.faults()), (vec![], vec![]), "seed {seed}");
    }
    assert_eq!(play(0).state_hash(), play(0).state_hash());
}
