//! Snapshots, saves, hot reload, recordings and feeds.

use denizen::*;

use crate::support::*;

#[test]
fn a_snapshot_is_restored() -> Result<()> {
    let (_, mut world) = skirmish()?;
    let mut snapshot = world.snapshot();
    pass(&mut world, 1);
    world.snapshot_into(&mut snapshot);   // reuses its memory: keep a ring of these
    let hash = world.state_hash();
    pass(&mut world, 1);
    world.restore(&snapshot)?;
    assert_eq!((world.tick(), world.state_hash()), (30, hash));
    Ok(())
}

#[test]
fn a_save_is_loaded() -> Result<()> {
    let (_desk, (_, mut world), seconds_since_the_save) = (desk(), skirmish()?, 60.0);
    pass(&mut world, 1);
    SaveFile::write("autosave", &world)?;                  // or `world.save()`, for bytes
    pass(&mut world, 1);
    let problems = SaveFile::load("autosave", &mut world)?; // or `world.load(&bytes)`, or `project.load_world(&bytes)`
    world.skip_downtime(seconds_since_the_save)?;
    assert_eq!((world.tick(), problems), (30, vec![]));
    Ok(())
}

#[test]
fn an_edit_is_taken_up() -> Result<()> {
    let _desk = desk();
    let mut world = Project::load("outpost")?.world(Seed(1))?;
    let report = |problems: Vec<Problem>| assert_eq!(problems, []);
    let report_error = |error: Error| panic!("{error}");
    let mut watcher = Watcher::new("outpost");
    std::fs::write("outpost/npcs/newt.luau", "return npc 'newt' {}").unwrap();
    // Now and then:
    match watcher.poll(Ok) {
        Some(Ok(project)) => report(project.reload(&mut world)?),
        Some(Err(error)) => report_error(error),   // the old version runs on
        None => {}
    }
    world.spawn(Spawn::of("newt"))?;
    Ok(())
}

#[test]
fn a_recording_replays() -> Result<()> {
    let (_desk, (project, mut world), frame_time) = (desk(), skirmish()?, 1.0 / 60.0);
    let mut recorder = Recorder::create("skirmish.rec", &mut world)?;
    loop {
        world.advance(frame_time)?;
        recorder.follow(&mut world)?;
        if world.tick() == 90 { break }
    }
    recorder.finish(&mut world)?;
    let recording = Recording::open("skirmish.rec")?;
    assert!(recording.is_whole() && recording.ticks() == [0, 90] && recording.replay(&project)?.is_none());
    Ok(())
}

#[expect(unused_variables, reason = "the page leaves its loops empty")]
#[test]
fn a_feed_shows_a_client_the_fight() -> Result<()> {
    let ((_, mut world), player_position) = (skirmish()?, [4.0, 0.0, 0.0]);
    let (mut observer, mut mirror, mut blows) = (Observer::new(), Mirror::new(), 0);
    for tick in 0..90 {
        world.step();
        let (is_time_to_send, mut received) = (tick % 3 == 0, Vec::new());
        let mut send = |bytes| received = bytes;
        // The server, after each step:
        observer.set_view(player_position, 60.0)?;
        if is_time_to_send { send(observer.update(&world)) } else { observer.follow(&world) }
        if received.is_empty() { continue }

        // The client:
        mirror.apply(&received)?;
        for figure in mirror.figures() { /* position, yaw, health, state, clips */ }
        for event in mirror.events() { /* sounds, blows, deaths */ }
        blows += mirror.events().iter().filter(|event| matches!(event.kind, EventKind::Damaged { .. })).count();
    }
    assert!(blows > 0 && mirror.figures().count() == 2);
    Ok(())
}

#[test]
fn a_snapshot_is_written_by_another_thread() -> Result<()> {
    let (_desk, (_, mut world)) = (desk(), skirmish()?);
let snapshot = world.snapshot();
let writer = std::thread::spawn(move || SaveFile::write_snapshot("autosave", &snapshot));
world.step();
writer.join().expect("the writer does not panic")?;
    SaveFile::load("autosave", &mut world)?;
    assert_eq!(world.tick(), 0);
    Ok(())
}

#[test]
fn a_world_is_measured() -> Result<()> {
    let (_, mut world) = skirmish()?;
world.measure(true);
world.step();
let metrics = world.metrics();
for (kind, own) in &metrics.kinds {
    println!("{kind}: {:?} in scripts, {} faults, {} evades", own.script_time, own.faults, own.evades);
}
    assert_eq!((metrics.ticks, metrics.awake), (1, 2));
    Ok(())
}
