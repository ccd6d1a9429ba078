//! Pools inside pools, and linked respawn.

use super::*;

/// One of two camps at a time: keys 1 and 2 in the north, 3 and 4 in the south.
fn camps() -> Run {
    let entries = (1..=4).map(|key| entry(key).pool(if key < 3 { "north" } else { "south" }));
    let camp = |name, weight| SpawnPool::new(name).parent("camps").weight(weight);
    run_of(entries, [camp("north", 75.0), camp("south", 25.0), SpawnPool::new("camps").cap(1)])
}

#[test]
fn a_child_keeps_its_slot_until_its_last_spawn_goes_and_is_then_drawn_by_weight() {
    let (mut run, mut wins) = (camps(), [0; 2]);
    for _ in 0..3000 {
        let [first, last] = present(&run)[..] else { panic!("one whole camp is up") };
        wins[first as usize / 2] += 1;
        let ids = [first, last].map(|key| npc_at(&run, key));
        run.remove(ids[0]).unwrap();
        assert_eq!(pending(&run), [first]);
        run.remove(ids[1]).unwrap();
        assert_eq!(hurry(&mut run), 2);
    }
    assert_shares(&wins, &[0.75, 0.25]);
}

#[test]
fn a_child_that_wins_again_keeps_its_timers() {
    let pools = [SpawnPool::new("all"), SpawnPool::new("den").parent("all")];
    let mut run = run_of((1..=2).map(|key| entry(key).pool("den")), pools);
    kill_at(&mut run, 1);
    run.pass(3.0);
    kill_at(&mut run, 2);
    assert_eq!([1, 2].map(|key| seconds_left(&run, key)), [2.0, 5.0]);
}

#[test]
fn a_child_that_is_off_or_empty_is_not_drawn() {
    let child = |name| SpawnPool::new(name).parent("all").weight(1e6);
    let pools = [SpawnPool::new("all").cap(1), child("empty"), child("shut").active(false)];
    assert_eq!(present(&run_of([entry(1).pool("all").weight(0.001), entry(2).pool("shut")], pools)), [1]);
}

#[test]
fn switching_a_parent_switches_all_inside_it() {
    let mut run = camps();
    let up = present(&run);
    kill_at(&mut run, up[0]);
    run.set_pool_active("camps", false).unwrap();
    run.pass(6.0);
    assert_eq!((present(&run), pending(&run)), (vec![up[1]], vec![]));
    run.set_pool_active("camps", true).unwrap();
    assert_eq!(present(&run), up);
}

#[test]
fn dependants_are_held_while_their_boss_is_dead() {
    let mut run = run_of([entry(1).linked_to("2"), entry(2).respawn(20.0, 20.0)], []);
    kill_at(&mut run, 1);
    run.pass(5.1);
    kill_at(&mut run, 1);
    kill_at(&mut run, 2);
    run.pass(19.0);
    let state = run.spawn_point_by_key(1).unwrap().state();
    assert!(matches!(state, PointState::Pending { seconds_left: 0.0, is_held: true, .. }), "{state:?}");
    run.until(2.0, |run| !present(run).is_empty());
    assert_eq!(present(&run), [1, 2]);
}

#[test]
fn a_boss_may_be_a_name_or_a_pool_and_may_never_come_back() {
    let chief = SpawnEntry::new(Spawn::of("rat").named("chief").key(9)).respawn(f32::INFINITY, f32::INFINITY);
    let lair = (3..=4).map(|key| entry(key).pool("lair").respawn(8.0, 8.0));
    let entries = [entry(1).linked_to("chief"), entry(2).linked_to("lair"), chief].into_iter().chain(lair);
    let mut run = run_of(entries, [SpawnPool::new("lair").cap(1)]);
    let chief = npc_at(&run, 9);
    present(&run).into_iter().for_each(|key| _ = kill_at(&mut run, key));
    run.pass(7.0);
    assert!(present(&run).is_empty());
    run.pass(2.0);
    assert_eq!(pending(&run), [1, 9]);
    run.resurrect(chief).unwrap();
    run.tick_once();
    assert!(pending(&run).is_empty());
}

#[test]
fn rings_and_links_that_could_stall_are_refused() {
    let inside = |name, parent| SpawnPool::new(name).parent(parent);
    assert_refused(
        planned([], [inside("c", "a"), inside("a", "b"), inside("b", "a")]),
        "`a` is inside itself",
    );
    let tower = (0..20).map(|floor| SpawnPool::new(&floor.to_string()).parent(&(floor + 1).to_string()));
    assert_refused(planned([], tower.chain([SpawnPool::new("20")])), "more than 16 deep");
    assert_refused(planned([entry(1).linked_to("1")], []), "this entry itself");
    assert_refused(planned([entry(1).linked_to("2"), entry(2).linked_to("1")], []), "ring of links");
    let den = || [SpawnPool::new("den").cap(1)];
    assert_refused(planned([entry(1).linked_to("den"), entry(2).pool("den").linked_to("1")], den()), "ring");
    assert_refused(
        planned([entry(1).pool("den"), entry(2).pool("den").linked_to("1")], den()),
        "shares the cap",
    );
    assert_refused(planned([entry(1).linked_to("dem")], den()), "did you mean `den`?");
}
