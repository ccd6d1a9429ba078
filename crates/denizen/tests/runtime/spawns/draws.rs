//! Filling, drawing, delays, and the ways in which a slot is freed.

use super::*;

#[test]
fn a_pool_fills_at_once_to_its_cap_or_its_autospawning_points() {
    assert_eq!([0, 1, 3, 5, 9].map(|cap| den(5, cap).npcs().count()), [5, 1, 3, 5, 5]);
    let entries = (1..=4).map(|key| entry(key).pool("den").autospawn(key % 2 == 0));
    assert_eq!(present(&run_of(entries, [SpawnPool::new("den").cap(3)])), [2, 4]);
}

#[test]
fn the_first_fill_never_picks_a_point_twice_and_follows_the_seed() {
    let project = planned((1..=4).map(|key| entry(key).pool("den")), [SpawnPool::new("den").cap(3)]).unwrap();
    let mut left_out = [0; 4];
    for seed in 0..400 {
        let world = project.world(Seed(seed)).unwrap();
        assert_eq!((world.npcs().count(), present(&world).len()), (3, 3));
        assert_eq!(world.state_hash(), project.world(Seed(seed)).unwrap().state_hash());
        left_out[keys_where(&world, |state| state == PointState::Idle)[0] as usize - 1] += 1;
    }
    assert_shares(&left_out, &[0.25; 4]);
}

#[test]
fn of_ten_points_under_a_cap_of_two_nine_stand_equally_with_the_vacated_one_among_them() {
    let mut run = den(10, 2);
    let kept = present(&run)[0];
    let (mut wins, mut own_wins) = ([0; 10], [0; 2]);
    for _ in 0..18_000 {
        let vacated = present(&run).into_iter().find(|&key| key != kept).unwrap();
        let id = npc_at(&run, vacated);
        run.remove(id).unwrap();
        let [drawn] = pending(&run)[..] else { panic!("one successor is drawn at once") };
        wins[drawn as usize - 1] += 1;
        own_wins[usize::from(drawn != vacated)] += 1;
        hurry(&mut run);
    }
    assert_shares(
        &wins,
        &std::array::from_fn::<_, 10, _>(|at| if at as u64 + 1 == kept { 0.0 } else { 1.0 / 9.0 }),
    );
    assert_shares(&own_wins, &[1.0 / 9.0, 8.0 / 9.0]);
}

fn wins_by_weight(weights: &[f32], draws: u32) -> Vec<u32> {
    let entries = weights.iter().zip(1..).map(|(&weight, key)| chest(key).pool("den").weight(weight));
    let (mut run, mut wins) = (run_of(entries, [SpawnPool::new("den").cap(1)]), vec![0; weights.len()]);
    for _ in 0..draws {
        let key = present(&run)[0];
        wins[key as usize - 1] += 1;
        let point = point(&run, key);
        run.take_object(point).unwrap();
        hurry(&mut run);
    }
    wins
}

#[test]
fn a_weight_of_zero_counts_as_a_hundred_over_the_candidates() {
    // Enough draws to tell 9/29 from the 30% that a percentage would give.
    assert_shares(&wins_by_weight(&[30.0, 0.0, 0.0], 100_000), &[9.0 / 29.0, 10.0 / 29.0, 10.0 / 29.0]);
    let weights = [0.5, 7.0, 0.0, 40.0, 12.5];
    assert_shares(
        &wins_by_weight(&weights, 20_000),
        &[0.5, 7.0, 20.0, 40.0, 12.5].map(|weight| weight / 80.0),
    );
}

#[test]
fn the_delay_is_the_successors_and_uniform_in_its_range() {
    let entries = [entry(1).pool("den").respawn(10.0, 20.0), entry(2).pool("den").respawn(100.0, 100.0)];
    let (mut run, mut quarters) = (run_of(entries, [SpawnPool::new("den").cap(1)]), [0; 4]);
    for _ in 0..4000 {
        let id = npc_at(&run, present(&run)[0]);
        run.remove(id).unwrap();
        match (pending(&run)[0], seconds_left(&run, pending(&run)[0])) {
            (1, left @ 10.0..=20.0) => quarters[(((left - 10.0) / 2.5) as usize).min(3)] += 1,
            drawn => assert_eq!(drawn, (2, 100.0)),
        }
        hurry(&mut run);
    }
    assert_shares(&quarters, &[0.25; 4]);
}

#[test]
fn a_one_point_pool_respawns_for_ever_while_its_corpses_lie() {
    for mut run in [run_of([entry(1)], []), den(1, 1)] {
        for corpses in 1..=6 {
            kill_at(&mut run, 1);
            let took = run.until(6.0, |run| present(run) == [1]);
            assert!((5.0..5.05).contains(&took), "{took}");
            assert_eq!(run.npcs().filter(|npc| !npc.is_alive()).count(), corpses);
        }
    }
}

#[test]
fn every_way_of_leaving_frees_the_slot_exactly_once() {
    let ways: [fn(&mut Run, Id); 5] = [
        |run, id| run.remove(id).unwrap(),
        |run, id| run.damage(id, 10.0, None).unwrap(),
        |run, id| run.damage(id, 1000.0, None).unwrap(),
        |run, id| run.set_health(id, 0.0).and_then(|()| run.remove(id)).unwrap(),
        |run, id| {
            run.teleport(id, [100.0, 0.0, 0.0]).unwrap();
            run.until(30.0, |run| run.npc(id).is_err());
        },
    ];
    for leave in ways {
        let mut run = den(6, 2);
        let id = npc_at(&run, present(&run)[0]);
        leave(&mut run, id);
        assert_eq!((present(&run).len(), pending(&run).len()), (1, 1));
        run.pass(5.1);
        run.remove(id).ok();
        assert_eq!((present(&run).len(), pending(&run).len()), (2, 0));
    }
}

#[test]
fn one_that_removes_itself_as_it_spawns_comes_back_once_a_tick() {
    let mayfly = Kind::new("mayfly").brain(task("idle")).on("hatch", |me| {
        me.remove();
        Ok(())
    });
    let entry = SpawnEntry::new(Spawn::of("mayfly").on_spawn("hatch")).respawn(0.0, 0.0);
    let mut run = Run::of(&project(field(), [mayfly]).spawns([entry]).build().unwrap());
    run.pass(1.0);
    assert_eq!(run.pick(|kind| matches!(kind, EventKind::Spawned { .. }).then_some(())).len(), 30);
}

#[test]
fn resurrection_reclaims_a_pending_slot_or_leaves_the_pool() {
    let mut run = den(10, 2);
    let before = present(&run);
    let id = kill_at(&mut run, before[0]);
    run.resurrect(id).unwrap();
    assert_eq!((present(&run), pending(&run)), (before.clone(), vec![]));

    kill_at(&mut run, before[0]);
    run.pass(5.1);
    let replaced = present(&run);
    assert_eq!(run.spawn_point_of(id).unwrap().unwrap().key(), before[0]);
    run.resurrect(id).unwrap();
    assert!(run.spawn_point_of(id).unwrap().is_none());
    run.set_health(id, 0.0).unwrap();
    assert_eq!((present(&run), pending(&run)), (replaced, vec![]));
}

#[test]
fn a_group_shares_a_squad_through_respawns_and_resurrections() {
    let mates = rat().on("count", |me| {
        me.message(&me.squad_mates().count().to_string(), true);
        Ok(())
    });
    let entry = |key| SpawnEntry::new(Spawn::of("rat").key(key).on_spawn("count")).pool("pack");
    let project =
        project(field(), [mates]).spawns((1..=3).map(entry)).pool(SpawnPool::new("pack").group(true));
    let mut run = Run::of(&project.build().unwrap());
    let raised = kill_at(&mut run, 1);
    run.resurrect(raised).unwrap();
    kill_at(&mut run, 2);
    hurry(&mut run);
    run.tick_once();
    assert_eq!(run.messages(), ["0", "1", "2", "2"]);
}

#[test]
fn percentages_are_won_that_often_and_the_rest_share_what_is_left() {
    let entries =
        [entry(1).chance(70.0), entry(2).chance(10.0), entry(3), entry(4)].map(|entry| entry.pool("den"));
    let (project, mut counts) = (planned(entries, [SpawnPool::new("den").cap(1)]).unwrap(), [0; 4]);
    (0..3000).for_each(|seed| counts[present(&project.world(Seed(seed)).unwrap())[0] as usize - 1] += 1);
    assert_shares(&counts, &[0.7, 0.1, 0.1, 0.1]);
}
