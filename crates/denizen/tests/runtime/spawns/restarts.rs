//! Respawn deadlines, exported and imported.

use super::*;

const NOON: f64 = 1_800_000_000.0;

/// Key 1 is a rare mob with a timer of a week, and the rest share a cap of 2.
fn realm() -> Project {
    let common = (2..=9).map(|key| entry(key).pool("den").respawn(50.0, 90.0));
    planned(common.chain([entry(1).respawn(604_800.0, 604_800.0)]), [SpawnPool::new("den").cap(2)]).unwrap()
}

#[test]
fn a_restart_keeps_each_drawn_point_and_its_deadline() {
    let project = realm();
    let mut first = Run::of(&project);
    let victim = present(&first)[0];
    kill_at(&mut first, 1);
    kill_at(&mut first, victim);
    first.pass(10.1);
    for (seed, (exported, imported)) in (0..20).zip([(NOON, NOON + 30.0), (0.0, 30.0)].into_iter().cycle()) {
        let rows = first.export_respawns(exported).unwrap();
        let mut second = project.world(Seed(seed)).unwrap();
        assert_eq!(second.import_respawns(&rows, imported), Ok(vec![]));
        assert_eq!((present(&second), pending(&second)), (present(&first), pending(&first)));
        for key in pending(&first) {
            assert!((seconds_left(&first, key) - 30.0 - seconds_left(&second, key)).abs() < 1e-6);
        }
        second.step();
        let heard = second
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Spawned { .. } | EventKind::Removed { .. }));
        assert_eq!((heard.count(), second.npcs().count()), (1, 1), "{:?}", second.events());
    }
}

#[test]
fn a_deadline_that_passed_while_the_server_was_down_spawns_at_once() {
    let mut world = realm().world(Seed(1)).unwrap();
    let rows = [Respawn::new("1", Some(NOON)), Respawn::new("8", Some(NOON)), Respawn::new("9", None)];
    world.import_respawns(&rows, NOON + 1.0).unwrap();
    assert_eq!((present(&world), seconds_left(&world, 9)), (vec![8, 1], f64::INFINITY));
}

#[test]
fn a_dependant_that_was_held_is_held_again() {
    let project =
        planned([entry(1).linked_to("2"), entry(2).linked_to("3"), entry(3).respawn(99.0, 99.0)], [])
            .unwrap();
    let mut first = Run::of(&project);
    (1..=3).for_each(|key| _ = kill_at(&mut first, key));
    first.pass(6.0);
    let mut second = project.world(Seed(2)).unwrap();
    second.import_respawns(&first.export_respawns(0.0).unwrap(), 0.0).unwrap();
    assert_eq!(pending(&second), [1, 2, 3]);
}

#[test]
fn rows_find_entries_with_no_key_after_the_table_is_edited() {
    let rat_at = |x| SpawnEntry::new(Spawn::of("rat").at(at(x, 0.0)));
    let mut first = run_of([rat_at(1.0), rat_at(2.0)], []);
    first.clear_region(at(2.0, 0.0), 0.5, Clearing::Respawn).unwrap();
    let mut second = run_of([rat_at(2.0).weight(3.0), rat_at(7.0), rat_at(1.0)], []);
    second.import_respawns(&first.export_respawns(0.0).unwrap(), 0.0).unwrap();
    assert_eq!(second.npcs().map(|npc| npc.position()[0].round()).collect::<Vec<_>>(), [7.0, 1.0]);
}

#[test]
fn what_the_host_has_seen_is_taken_away_openly() {
    for (ticks, events) in [(0, 0), (1, 4)] {
        let mut run = run_of([entry(1), chest(2)], []);
        (0..ticks).for_each(|_| run.tick_once());
        run.import_respawns(&["1", "2"].map(|point| Respawn::new(point, Some(9.0))), 0.0).unwrap();
        run.tick_once();
        let told = |kind: &EventKind| {
            matches!(kind, EventKind::Spawned { .. } | EventKind::Removed { .. } | EventKind::Object { .. })
        };
        assert_eq!(run.events.iter().filter(|event| told(&event.kind)).count(), events);
    }
}

#[test]
fn bad_rows_change_nothing() {
    let mut world = realm().world(Seed(1)).unwrap();
    let (before, row) = (world.state_hash(), |point, due| Respawn::new(point, Some(due)));
    assert_refused(world.import_respawns(&[row("1", 9.0), row("2", f64::NAN)], 0.0), "row 2 (`2`)");
    assert_refused(world.import_respawns(&[row("1", 9.0), row("1", 9.0)], 0.0), "same point");
    assert_refused(world.import_respawns(&[row("1", 9.0)], f64::INFINITY), "finite");
    assert_eq!(world.import_respawns(&[row("deleted", 9.0)], 0.0).unwrap().len(), 1);
    assert_eq!(world.state_hash(), before);
    let skipped = world.import_respawns(&["2", "3", "4"].map(|point| row(point, 9.0)), 0.0).unwrap();
    assert_eq!(skipped[0].message, "row 3 (`4`) was skipped: earlier rows fill the pool `den`");
    assert_eq!((pending(&world), present(&world)), (vec![2, 3], vec![1]));
}
