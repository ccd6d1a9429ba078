use denizen::*;

use super::*;

#[test]
fn a_restored_snapshot_runs_on_as_the_world_did() {
    let project = fair().build().unwrap();
    let (mut world, mut other) = (people(&project), project.world(Seed(77)).unwrap());
    let mut snapshot = other.snapshot();
    for _ in 0..12 {
        world.snapshot_into(&mut snapshot);
        assert_eq!((snapshot.tick(), snapshot.state_hash()), (world.tick(), world.state_hash()));
        let expected = run_on(&mut world, 33);
        for world in [&mut world, &mut other] {
            world.restore(&snapshot).unwrap();
            assert!(run_on(world, 33) == expected);
        }
    }
    let foreign = fair().build().unwrap().world(Seed(1)).unwrap().snapshot();
    assert!(world.restore(&foreign).unwrap_err().message().contains("another project"));
}

#[test]
fn the_hosts_tasks_are_told_of_a_restore_and_of_a_load() {
    let kind = Kind::new("x")
        .host_task("first")
        .host_task("second")
        .brain(Node::sequence([task("first"), task("second")]));
    let (mut run, _) = Run::alone(kind);
    run.tick_once();
    let (first, snapshot, save) = (run.requests()[0].id, run.snapshot(), run.save());
    for by_save in [false, true] {
        run.answer(first, Ok(())).unwrap();
        run.tick_once();
        assert_eq!(&*run.requests()[1].task, "second");
        if by_save { run.load(&save).map(drop) } else { run.restore(&snapshot) }.unwrap();
        run.tick_once();
        let told: Vec<_> =
            run.requests().iter().map(|request| (&*request.task, request.stop, request.resumed)).collect();
        assert_eq!(told, [("second", Some(StopReason::Restored), false), ("first", None, true)]);
    }
}
