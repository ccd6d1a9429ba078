use std::path::Path;

use denizen::*;

use super::*;

/// Halves every third blow, by a count that no world knows of.
struct Fickle(u32);

impl Host for Fickle {
    fn damage(&mut self, blows: &mut [Blow]) {
        for blow in blows {
            self.0 += 1;
            blow.amount *= if self.0.is_multiple_of(3) { 0.5 } else { 1.0 };
        }
    }

    fn see(&mut self, lines: &mut [SightLine]) {
        lines.iter_mut().for_each(|line| line.clear = self.0.is_multiple_of(5).then_some(false));
    }
}

/// Returns the world after each tick, the first being before any.
fn record(project: &Project, file: &Path, ticks: u64) -> Vec<World> {
    let (mut world, mut host) = (people(project), Fickle(1));
    let (mut recorder, mut history) = (Recorder::create(file, &mut world).unwrap(), vec![world.clone()]);
    for _ in 0..ticks {
        meddle(&mut world);
        world.step_with(&mut host);
        recorder.follow(&mut world).unwrap();
        history.push(world.clone());
    }
    recorder.finish(&mut world).unwrap();
    history
}

#[test]
fn a_recording_replays_seeks_and_shows_with_its_reasons() {
    let (project, folder) = (fair().build().unwrap(), tempfile::tempdir().unwrap());
    let history = record(&project, &folder.path().join("run"), 700);
    let recording = Recording::open(folder.path().join("run")).unwrap();
    assert_eq!(
        (recording.ticks(), recording.is_whole(), recording.replay(&project)),
        ([0, 700], true, Ok(None))
    );
    assert!(recording.triangles().count() >= 48);
    for tick in [0, 99, 300, 333, 699, 700] {
        let world = &history[tick as usize];
        assert_eq!(recording.world_at(&project, tick).unwrap().state_hash(), world.state_hash(), "at {tick}");
        let shown = recording.show(tick).unwrap();
        assert_eq!((shown.tick(), shown.figures().count()), (tick, world.everyone().count()));
        assert!(
            shown
                .figures()
                .all(|figure| apart(figure.position, world.someone(figure.id).unwrap().position()) < 0.01)
        );
    }
    let expected: Vec<Event> = history[101..=400].iter().flat_map(|world| world.events()).cloned().collect();
    assert!(
        expected
            .iter()
            .any(|event| matches!(&event.kind, EventKind::State { reason, .. } if !reason.is_empty()))
    );
    assert!(recording.events(100..400).unwrap() == expected);
    assert!(recording.show(701).unwrap_err().message().contains("does not hold"));
}

#[test]
fn a_replay_names_the_first_tick_that_differs_and_then_the_entity_and_field() {
    let counting = |step: i32| {
        let brain =
            Node::sequence([wait(4.0), task("set").with("name", "count").with("value", step), task("idle")]);
        fair()
            .customise("actor", |actor| actor.var("count", 0))
            .unwrap()
            .kind(Kind::new("counter").var("count", 0).brain(brain))
            .spawns([SpawnEntry::new(Spawn::of("counter").at(at(18.0, 18.0)).named("tally"))])
            .build()
            .unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let history = record(&counting(1), &folder.path().join("run"), 400);
    let counted =
        |world: &World| world.named("tally").any(|id| world.npc(id).unwrap().var("count").unwrap().is_set());
    let found = Recording::open(folder.path().join("run")).unwrap().replay(&counting(2)).unwrap().unwrap();
    assert_eq!((found.tick + 1, found.compared_at), (history.iter().position(counted).unwrap() as u64, 300));
    assert_eq!(
        (&*found.differences[0].entity, &*found.differences[0].field),
        ("tally", "mind.variables.count")
    );
}

#[test]
fn a_recording_that_was_cut_off_is_read_to_its_last_whole_block() {
    let (project, folder) = (fair().build().unwrap(), tempfile::tempdir().unwrap());
    let (file, mut longest) = (folder.path().join("run"), 0);
    record(&project, &file, 150);
    let bytes = std::fs::read(&file).unwrap();
    for end in (0..bytes.len()).step_by(bytes.len() / 40) {
        std::fs::write(&file, &bytes[..end]).unwrap();
        match Recording::open(&file) {
            Ok(recording) => {
                assert!(
                    !recording.is_whole()
                        && recording.ticks()[1] >= longest
                        && recording.replay(&project) == Ok(None)
                );
                longest = recording.ticks()[1];
            }
            Err(error) => assert!(longest == 0 && error.file().is_some(), "{error}"),
        }
    }
    assert_eq!(longest, 150);
}

#[test]
fn a_recording_follows_a_rollback() {
    let (project, folder) = (fair().build().unwrap(), tempfile::tempdir().unwrap());
    let mut world = people(&project);
    let (mut recorder, mut snapshot) =
        (Recorder::create(folder.path().join("run"), &mut world).unwrap(), world.snapshot());
    for step in 0..120 {
        match step {
            40 => world.snapshot_into(&mut snapshot),
            75 => world.restore(&snapshot).unwrap(),
            _ => {}
        }
        run_on(&mut world, 1);
        recorder.follow(&mut world).unwrap();
    }
    recorder.finish(&mut world).unwrap();
    let recording = Recording::open(folder.path().join("run")).unwrap();
    assert_eq!((recording.ticks(), recording.replay(&project)), ([0, 85], Ok(None)));
    assert_eq!(recording.world_at(&project, 85).unwrap().state_hash(), world.state_hash());
}
