//! What a host asks of points and pools.

use super::*;

fn objects(run: &Run) -> Vec<(u64, bool)> {
    run.pick(
        |kind| if let EventKind::Object { key, present, .. } = kind { Some((*key, *present)) } else { None },
    )
}

#[test]
fn switching_off_cancels_timers_and_leaves_the_living() {
    let mut run = den(5, 3);
    let first = present(&run);
    kill_at(&mut run, first[0]);
    run.set_pool_active("den", false).unwrap();
    kill_at(&mut run, first[1]);
    run.pass(6.0);
    assert_eq!((present(&run), pending(&run)), (vec![first[2]], vec![]));
    run.set_pool_active("den", true).unwrap();
    assert_eq!(run.spawn_pool("den").unwrap().present, 3);
    assert_refused(run.set_pool_active("dan", true), "did you mean `den`?");
}

#[test]
fn objects_are_announced_and_come_back_once_taken() {
    let mut run = run_of([chest(7)], []);
    run.tick_once();
    let point = run.spawn_point_by_identity(run.events[0].name.as_deref().unwrap()).unwrap().id();
    run.take_object(point).unwrap();
    assert_refused(run.take_object(point), "no object");
    run.pass(5.1);
    assert_eq!(run.clear_region(at(7.0, 0.0), 1.0, Clearing::StayOff), Ok(1));
    run.pass(6.0);
    assert_eq!((objects(&run), run.npcs().count()), (vec![(7, true), (7, true), (7, false)], 0));
}

#[test]
fn points_are_found_by_kind_key_place_and_npc() {
    let mut run = run_of([entry(1), entry(5), chest(4)], []);
    let of_kind = |kind| run.spawn_points_of_kind(kind).unwrap().map(|point| point.key()).collect::<Vec<_>>();
    assert_eq!(["RAT", "chest", "monster"].map(of_kind), [vec![1, 5], vec![4], vec![]]);
    let nearest = |kind| run.nearest_spawn_point(at(3.5, 0.0), kind).unwrap().map(|point| point.key());
    assert_eq!([None, Some("rat"), Some("monster")].map(nearest), [Some(4), Some(5), None]);
    assert_refused(run.nearest_spawn_point([0.0; 3], Some("ratt")), "did you mean `rat`?");
    assert_refused(run.nearest_spawn_point([f32::NAN; 3], None), "finite");
    assert_refused(run.spawn_point(SpawnPointId::from_number(3)), "no spawn point");
    let id = npc_at(&run, 5);
    assert_eq!((run.spawn_point_of(id).unwrap().unwrap().key(), run.npc(id).unwrap().key()), (5, 5));
    run.remove(id).unwrap();
    let stranger = run.add("rat", at(0.0, 0.0));
    assert!(run.spawn_point_of(stranger).unwrap().is_none());
}

#[test]
fn an_identity_is_the_key_or_else_the_kind_and_position() {
    let at = |position| SpawnEntry::new(Spawn::of("Rat").at(position));
    let run = run_of([at([1.5, -0.0, -2.004]), entry(12), at([1.5, 0.0, -2.0])], []);
    let identities: Vec<_> = run.spawn_points().map(|point| point.identity()).collect();
    assert_eq!(identities, ["rat@1.5,0,-2", "12", "rat@1.5,0,-2#2"]);
}

#[test]
fn spawning_at_a_point_takes_a_slot_if_there_is_one() {
    let mut run =
        run_of([entry(1).pool("den"), entry(2).pool("den").autospawn(false)], [SpawnPool::new("den").cap(1)]);
    let [first, second] = [1, 2].map(|key| point(&run, key));
    assert_refused(run.spawn_at(first), "occupied");
    let outsider = run.spawn_at(second).unwrap().unwrap();
    assert!(run.spawn_point_of(outsider).unwrap().is_none());
    kill_at(&mut run, 1);
    run.spawn_at(second).unwrap();
    assert_eq!((present(&run), pending(&run)), (vec![2], vec![]));
    kill_at(&mut run, 2);
    assert_eq!(pending(&run), [1]);
}

#[test]
fn a_region_is_cleared_and_respawned() {
    let mut run = run_of([1, 2, 3, 10].map(entry), []);
    kill_at(&mut run, 3);
    assert_eq!(run.clear_region(at(0.0, 0.0), 4.0, Clearing::StayOff), Ok(3));
    run.pass(6.0);
    assert_eq!((present(&run), pending(&run), run.npcs().count()), (vec![10], vec![], 1));
    assert_eq!(run.respawn_region(at(0.0, 0.0), 2.5), Ok(2));
    assert_eq!(run.clear_region(at(0.0, 0.0), f32::INFINITY, Clearing::Respawn), Ok(3));
    assert_eq!(pending(&run), [1, 2, 10]);
    assert_refused(run.clear_region(at(0.0, 0.0), -1.0, Clearing::Respawn), "radius");
}

#[test]
fn entries_and_pools_are_added_to_one_running_world_or_not_at_all() {
    let project = planned([entry(1).pool("den")], [SpawnPool::new("den").cap(2)]).unwrap();
    let mut run = Run::of(&project);
    let before = run.state_hash();
    assert_refused(run.add_spawns([entry(2), entry(1)], [SpawnPool::new("annex")]), "already has the key 1");
    assert_eq!(run.state_hash(), before);
    let entries = [entry(2).pool("annex"), entry(3).pool("annex"), entry(4).linked_to("1")];
    let added = run.add_spawns(entries, [SpawnPool::new("annex").parent("den").cap(1)]).unwrap();
    assert_eq!((added.len(), present(&run).len(), run.spawn_pool("den").unwrap().present), (3, 3, 2));
    kill_at(&mut run, 4);
    run.pass(5.1);
    assert_eq!(present(&run).len(), 3);
    assert_eq!(project.world(Seed(1)).unwrap().spawn_points().count(), 1);
}

#[test]
fn an_added_entry_with_nowhere_to_stand_is_taken_and_reported() {
    let mut run = run_of([entry(1)], []);
    let route = [at(3.0, 0.0), at(3.0, 80.0)].map(Waypoint::at);
    let rover = SpawnEntry::new(Spawn::of("rat").key(3).at(at(3.0, 0.0)).waypoints(route));
    assert_eq!(run.add_spawns([entry(2), rover, entry(90), chest(91)], []).unwrap().len(), 4);
    run.pass(0.1);
    let faults = run.faults();
    assert_eq!(faults.len(), 2, "{faults:?}");
    assert!(faults[0].message().contains("has a waypoint at 3,0,80 that is off the navmesh"), "{faults:?}");
    assert!(
        faults[1].message().contains("rat at 90,0,0 is off the navmesh; its nearest floor"),
        "{faults:?}"
    );
    let faulted = run.events.iter().filter(|event| matches!(event.kind, EventKind::Fault { .. }));
    assert_eq!(faulted.map(|event| event.name.as_deref()).collect::<Vec<_>>(), [Some("3"), Some("90")]);
}

#[test]
fn a_bad_entry_is_refused_where_it_was_written() {
    let of = SpawnEntry::new;
    let bad = [
        (of(Spawn::of("rta")), "did you mean `rat`?"),
        (of(Spawn::of("rat").health(0.0)), "above 0"),
        (of(Spawn::of("rat").minion_of(Id::from_number(1))), "never respawns"),
        (of(Spawn::of("chest").health(3.0)).object(true), "takes only"),
        (entry(1).respawn(5.0, 4.0), "longest respawn"),
        (entry(1).respawn(f32::NAN, 4.0), "respawn time"),
        (entry(1).respawn(0.0, f32::INFINITY), "finite"),
        (entry(1).weight(-1.0), "weight"),
        (entry(1).pool("den"), "no pool `den`"),
    ];
    bad.into_iter().for_each(|(entry, words)| _ = assert_refused(planned([entry], []), words));
    let error = assert_refused(planned([], [SpawnPool::new("a"), SpawnPool::new("a")]), "already a pool");
    assert_eq!((error.file(), error.line()), (Some(file!()), Some(line!() - 1)));
}
