use denizen::*;

use super::*;
use crate::corpus::corpus;

/// Saves every so often, between an input and its step, and runs each save on beside the world that never stopped.
#[track_caller]
fn assert_saves_continue(
    project: &Project,
    fresh: &Project,
    mut world: World,
    ticks: u64,
    every: u64,
) -> Vec<Event> {
    const FOLLOWED: u64 = 25;
    let (mut saves, mut history) = (Vec::new(), Vec::new());
    for tick in 0..ticks + FOLLOWED {
        meddle(&mut world);
        saves.extend((tick % every == 0 && tick < ticks).then(|| (tick as usize, world.save())));
        world.step();
        history.push((world.state_hash(), world.events().to_vec()));
    }
    // Another thread has another script VM.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for (tick, save) in &saves {
                let (mut twin, problems) = fresh.load_world(save).unwrap();
                assert_eq!(problems, []);
                assert!(twin.save() == *save, "saved again at tick {tick}, it differs");
                twin.step();
                let mut own = vec![(twin.state_hash(), twin.events().to_vec())];
                own.extend(run_on(&mut twin, FOLLOWED - 1));
                let first = own.iter().zip(&history[*tick..]).position(|(own, expected)| own != expected);
                assert_eq!(first, None, "from tick {tick} of {:?}", project.level());
            }
        });
    });
    history.into_iter().flat_map(|tick| tick.1).collect()
}

#[test]
fn a_save_from_any_tick_continues_identically() {
    let (project, fresh) = (fair().build().unwrap(), fair().build().unwrap());
    let events = assert_saves_continue(&project, &fresh, people(&project), 360, 1);
    let has = |test: fn(&EventKind) -> bool| events.iter().any(|event| test(&event.kind));
    assert!(
        has(|kind| matches!(kind, EventKind::Launched { .. }))
            && has(|kind| matches!(kind, EventKind::CastLanded { .. }))
    );
    assert!(
        has(|kind| matches!(kind, EventKind::Scene { stage: SceneStage::Action, .. }))
            && has(|kind| matches!(kind, EventKind::Door { .. }))
    );
    assert!(
        has(|kind| matches!(kind, EventKind::Died { .. }))
            && has(|kind| matches!(kind, EventKind::OrderEnded { .. }))
    );
}

fn assert_project_continues(path: &std::path::Path, ticks: u64, every: u64) {
    let project = Project::open(path).unwrap().threads(2).build().unwrap();
    let mut world = project.world(Seed(2)).unwrap();
    let beside = world.npcs().next().map(|npc| npc.position()).unwrap_or_default();
    world.add_actor(Actor::player().at(beside).health(1e5)).unwrap();
    assert_saves_continue(&project, &project, world, ticks, every);
}

#[cfg(feature = "luau")]
#[test]
fn every_example_continues_from_a_save() {
    for example in std::fs::read_dir(outpost().parent().unwrap()).unwrap() {
        assert_project_continues(&example.unwrap().path(), 400, 7);
    }
}

#[test]
fn real_levels_continue_from_a_save() {
    let levels = [
        ("map", "gruntbattledemo.map"),
        ("map", "spiritdemo.map"),
        ("bsp", "tr1a2c.bsp"),
        ("vmf", "map_vape.vmf"),
    ];
    levels
        .iter()
        .flat_map(|(folder, name)| corpus(folder, name))
        .for_each(|file| assert_project_continues(&file, 300, 37));
}

fn rare() -> ProjectBuilder {
    let entries = (1..=8).map(|key| {
        SpawnEntry::new(Spawn::of("mob").at(at(key as f32 * 2.0, 0.0)).key(key))
            .pool("rare")
            .respawn(3000.0, 4000.0)
    });
    project(field(), []).pool(SpawnPool::new("rare").cap(1)).spawns(entries)
}

#[test]
fn a_restart_keeps_the_drawn_point_and_its_deadline() {
    let project = rare().build().unwrap();
    let mut world = project.world(Seed(9)).unwrap();
    let first = world.npcs().next().unwrap().id();
    world.remove(first).unwrap();
    world.advance(1.0).unwrap();
    let rows = world.export_respawns(0.0).unwrap();
    // With a table that has since grown, too.
    let grown = rare()
        .spawns([SpawnEntry::new(Spawn::of("mob").at(at(0.0, 9.0)).key(99)).pool("rare")])
        .build()
        .unwrap();
    for project in [&project, &grown] {
        let (mut restarted, problems) = project.load_world(&world.save()).unwrap();
        assert_eq!(
            (problems, restarted.npcs().count(), restarted.export_respawns(0.0).unwrap()),
            (vec![], 0, rows.clone())
        );
        restarted.skip_downtime(rows[0].due.unwrap() - 10.0).unwrap();
        (0..9).for_each(|_| _ = restarted.advance(1.0));
        assert_eq!(restarted.npcs().count(), 0);
        (0..2).for_each(|_| _ = restarted.advance(1.0));
        assert_eq!(
            restarted.npcs().map(|npc| npc.key().to_string()).collect::<Vec<_>>(),
            [rows[0].point.clone()]
        );
    }
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_changes_nothing() {
    let project = fair().build().unwrap();
    let mut world = people(&project);
    run_on(&mut world, 40);
    let (save, hash) = (world.save(), world.state_hash());
    let changed = |at: usize, to: u8| [&save[..at], &[to], &save[at + 1..]].concat();
    let cases = [
        (Vec::new(), "empty"),
        (save[..5].to_vec(), "cut short"),
        (save[..save.len() - 1].to_vec(), "cut short"),
        (changed(200, !save[200]), "damaged"),
        (b"PK\x03\x04 an archive of something else".to_vec(), "not a save"),
        (changed(12, 2), "newer release"),
    ];
    for (bytes, words) in cases {
        let error = world.load(&bytes).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!(world.state_hash(), hash);
    }
}

#[test]
fn an_npc_goes_from_one_world_to_another() {
    let pet =
        || Kind::new("pet").extends("mob").var("tricks", 0).var("friend", Value::Nothing).stat("armour", 1.0);
    let mut home = Run::new(field(), [pet().var("collar", "red")]);
    let id = home.spawn(Spawn::of("pet").named("Rex").key(7).level(12).default_state("idle")).unwrap();
    home.set_var(id, "tricks", 3)
        .and(home.set_var(id, "friend", id))
        .and(home.set_stat(id, "armour", 9.0))
        .unwrap();
    home.damage(id, 30.0, None)
        .and(home.apply_aura(id, Aura::new("haste").lasting(3.0).times("speed", 2.0), None))
        .unwrap();
    home.pass(1.0);
    let bytes = home.take_npc(id).unwrap();
    assert_eq!(home.npcs().count(), 0);

    let mut away = Run::of(&project(field(), [pet()]).tick_rate(60).build().unwrap());
    let (id, problems) = away.put_npc(&bytes, at(3.0, 4.0), 90.0).unwrap();
    assert!(problems.len() == 1 && problems[0].message.contains("collar"), "{problems:?}");
    away.pass(1.8);
    let npc = away.npc(id).unwrap();
    assert_eq!(
        (npc.name(), npc.key(), npc.level(), npc.health(), npc.state()),
        (Some("Rex"), 7, 12, 70.0, "idle")
    );
    assert_eq!((npc.var("tricks"), npc.var("friend")), (Ok(&Value::Number(3.0)), Ok(&Value::Nothing)));
    assert_eq!((npc.stat("armour"), npc.stat("speed")), (Ok(9.0), Ok(2.0)));
    away.pass(0.4);
    assert_eq!(away.npc(id).unwrap().stat("speed"), Ok(1.0));
    assert!(
        Run::new(field(), [])
            .put_npc(&bytes, at(0.0, 0.0), 0.0)
            .unwrap_err()
            .message()
            .contains("no kind `pet`")
    );
}

#[test]
fn the_determinism_check_names_what_a_task_hides() {
    use std::sync::atomic::{AtomicU32, Ordering};
    let honest = fair().build().unwrap();
    assert_eq!(honest.check_determinism(&people(&honest), 4), Ok(None));
    let calls = AtomicU32::new(0);
    let count = Node::function(move |me| {
        me.set_var("count", calls.fetch_add(1, Ordering::Relaxed) as i32).map(|()| Progress::Running)
    });
    let cheat =
        project(field(), [Kind::new("cheat").var("count", 0).brain(Node::sequence([wait(1.5), count]))])
            .build()
            .unwrap();
    let mut world = cheat.world(Seed(1)).unwrap();
    let id = world.spawn(Spawn::of("cheat").named("sly")).unwrap();
    let found = cheat.check_determinism(&world, 4).unwrap().unwrap();
    let first = &found.differences[0];
    assert_eq!(
        (found.tick, first.id, &*first.entity, &*first.field),
        (45, Some(id), "sly", "mind.variables.count")
    );
}
