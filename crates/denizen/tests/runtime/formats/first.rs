//! The files of format 1, which every later release must open. Neither they nor their project may ever change.
//!
//! A later release need not run on from them tick for tick, so only what they hold, and what must come of that in
//! the end, is asserted.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use denizen::*;

use super::keep::{self, SAVED_ON, file, one};
use crate::support::{Run, apart};

const RECORDED_TICKS: u64 = 90;

#[test]
#[ignore = "it was run once, to make the files"]
fn make_the_files() {
    let paths = ["keep.save", "keep.rec", "keep.baked", "porter.npc"].map(file);
    assert!(paths.iter().all(|path| !path.exists()), "the files of a released format are never made again");
    let ([save, recording, baked, npc], project) = (paths, keep::project());
    let mut world = keep::world_at(&project, SAVED_ON);
    SaveFile::write(save, &world).unwrap();
    std::fs::write(npc, world.take_npc(one(&world, "porter")).unwrap()).unwrap();
    keep::record(&project, &recording, RECORDED_TICKS);
    project.write_baked(baked).unwrap();
}

fn loaded() -> Run {
    let mut run = Run::of(&keep::project());
    assert_eq!(SaveFile::load(file("keep.save"), &mut run), Ok(Vec::new()));
    run
}

fn npc<'a>(world: &'a World, name: &str) -> Npc<'a> {
    world.npc(one(world, name)).unwrap()
}

#[track_caller]
fn assert_is_the_porter(porter: Npc<'_>) {
    assert_eq!((porter.kind(), porter.health(), porter.full_health()), (Some("porter"), 45.0, 60.0));
    let variables = ["loads", "cargo", "is_tired"].map(|name| porter.var(name).unwrap().clone());
    assert_eq!(variables, [3.into(), "salt".into(), false.into()]);
    assert_eq!((porter.stat("armour"), porter.stat("speed")), (Ok(4.0), Ok(0.5)));
    assert_eq!(porter.auras().collect::<Vec<_>>(), ["laden"]);
}

#[test]
fn the_save_tells_of_itself() {
    let info = SaveFile::info(file("keep.save")).unwrap();
    assert_eq!((&*info.release, &*info.level), ("0.1.0", "keep.map"));
    assert_eq!((info.tick, info.tick_rate, info.seed, info.npcs, info.actors), (75, 30, 7, 16, 1));
}

#[test]
fn the_save_has_each_npc_at_its_task() {
    let run = loaded();
    let expected = [
        ("porter", 45.0, Layer::Own, Some("haul"), [-12.7, 0.0, 7.6]),
        ("courier", 30.0, Layer::Order, Some("order"), [-0.6, 0.0, -0.6]),
        ("climber", 30.0, Layer::Order, Some("order"), [9.7, 0.2, -8.0]),
        ("marcher", 30.0, Layer::Order, Some("order"), [4.2, 0.0, -2.5]),
        ("sentry", 30.0, Layer::Own, Some("patrol"), [6.3, 0.3, 8.6]),
        ("herald", 50.0, Layer::Scene, None, [-10.7, 0.0, -6.4]),
        ("archer", 40.0, Layer::Own, Some("wait"), [-1.0, 0.0, 7.6]),
        ("ogre", 170.0, Layer::Own, Some("cast_any"), [-12.8, 0.0, -2.0]),
        ("bat", 100.0, Layer::Own, Some("move_to"), [5.0, 2.7, 0.0]),
        ("hatchling", 30.0, Layer::Own, Some("wait"), [12.8, 0.5, 0.0]),
        ("king", 0.0, Layer::Dead, None, [17.8, 0.0, 0.0]),
    ];
    for (name, health, layer, task, place) in expected {
        let npc = npc(&run, name);
        assert_eq!((npc.health(), npc.layer(), npc.doing().pop()), (health, layer, task), "{name}");
        assert!(apart(npc.position(), place) < 0.5, "{npc:?}");
    }
    let (hero, ogre, archer) =
        (run.someone(one(&run, "hero")).unwrap(), npc(&run, "ogre"), npc(&run, "archer"));
    assert_eq!((run.tick(), run.npcs().count(), hero.key(), hero.health()), (75, 16, 77, 490.0));
    assert_is_the_porter(npc(&run, "porter"));
    assert_eq!((ogre.state(), ogre.casting(), ogre.threat(hero.id())), ("combat", Some("curse"), Some(30.0)));
    assert!(hero.has_aura("cursed") && npc(&run, "hermit").is_dormant());
    assert_eq!((ogre.var("mana"), archer.var("arrows")), (Ok(&40.into()), Ok(&8.into())));
    assert_eq!(archer.doing(), ["volley", "wait"]);
    assert_eq!(npc(&run, "courier").goal(), Some([8.0, 0.0, 0.0]));
    assert_eq!(run.npcs().filter(|imp| imp.master() == Some(ogre.id())).count(), 1);
}

#[test]
fn the_save_has_the_level_as_it_stood() {
    let run = loaded();
    let arrows: Vec<_> = run.projectiles().map(|arrow| (arrow.weapon, arrow.owner)).collect();
    assert_eq!(arrows, [("arrow", Some(one(&run, "archer")))]);
    let gate = run.fixture(run.fixture_named("gate").unwrap()).unwrap();
    assert!(matches!(gate, FixtureState::Door { openness: 0.6..0.63, .. }), "{gate:?}");
    assert!(run.fixture_named("hatch").is_ok());
    assert_eq!(run.has_clear_line([3.0, 1.0, 0.0], [5.0, 1.0, 0.0]), Ok(false), "the obstacle is in the way");
    let scene = run.entity_named("proclamation").unwrap().scene().unwrap();
    assert_eq!((scene.stage, scene.actor), (SceneStage::Action, Some(one(&run, "herald"))));
    let [king, courtier] = [4, 5].map(|key| run.spawn_point_by_key(key).unwrap().state());
    assert!(matches!(king, PointState::Pending { seconds_left: 98.5, .. }), "{king:?}");
    assert!(matches!(courtier, PointState::Pending { is_held: true, .. }), "{courtier:?}");
    assert_eq!(run.spawn_pool("guests").map(|pool| pool.present), Ok(1));
}

#[test]
fn the_world_runs_on_from_the_save() {
    let mut run = loaded();
    run.tick_once();
    let haul = run.requests().iter().find(|request| request.resumed).unwrap().clone();
    assert_eq!((&*haul.task, haul.npc), ("haul", one(&run, "porter")));
    run.answer(haul.id, Ok(())).unwrap();
    assert_eq!(npc(&run, "ogre").body_group("helmet"), Ok(1), "what the last input set off is carried out");
    run.pass(15.0);
    let mut heard = run.pick(|kind| match kind {
        EventKind::Input { input, parameter, .. } => Some(format!("{input}({parameter})")),
        _ => None,
    });
    heard.sort();
    assert_eq!(heard, ["Applaud()", "Ring(twice)"]);
    let (porter, courier) = (npc(&run, "porter"), npc(&run, "courier"));
    assert_eq!((porter.state(), porter.var("loads")), ("resting", Ok(&4.into())));
    assert_eq!((courier.layer(), courier.var("delivered")), (Layer::Own, Ok(&true.into())));
    assert!(apart(courier.position(), [8.0, 0.0, 0.0]) < 0.5, "{courier:?}");
    assert!(npc(&run, "climber").position()[1] > 3.0 && run.health(one(&run, "hero")) < 490.0);
    run.skip_downtime(100.0).unwrap();
    run.pass(1.0);
    assert!(
        [4, 5]
            .iter()
            .all(|&key| matches!(run.spawn_point_by_key(key).unwrap().state(), PointState::Living(_)))
    );
    assert_eq!(run.faults(), []);
}

#[test]
fn the_taken_npc_is_who_it_was() {
    let mut run = Run::of(&keep::project());
    let (id, problems) =
        run.put_npc(&std::fs::read(file("porter.npc")).unwrap(), [2.0, 0.0, 2.0], 0.0).unwrap();
    run.pass(1.0);
    let porter = run.npc(id).unwrap();
    assert_eq!((problems, porter.name(), porter.doing().pop()), (vec![], Some("porter"), Some("haul")));
    assert_is_the_porter(porter);
}

#[test]
fn the_recording_shows_with_no_project() {
    let recording = Recording::open(file("keep.rec")).unwrap();
    assert_eq!((recording.release(), recording.level(), recording.is_whole()), ("0.1.0", "keep.map", true));
    assert_eq!((recording.ticks(), recording.tick_rate(), recording.seed()), ([0, RECORDED_TICKS], 30, 7));
    assert_eq!((recording.triangles().count(), recording.frame().metres_per_unit()), (72, 0.0254));

    let shown = recording.show(75).unwrap();
    let figure = |name| shown.figures().find(|figure| figure.name == Some(name)).unwrap();
    let (ogre, hero) = (figure("ogre"), figure("hero"));
    assert_eq!((shown.tick(), shown.figures().count()), (75, 16));
    assert_eq!(
        (ogre.kind, ogre.state, ogre.health, ogre.full_health),
        (Some("ogre"), Some("combat"), 170.0, 200.0)
    );
    assert_eq!((hero.kind, hero.faction, hero.key, hero.position), (None, "player", 77, [-7.5, 0.0, 0.0]));
    assert_eq!(figure("herald").clip.map(|clip| clip.clip), Some("proclaim"));
    assert_eq!(shown.missiles().iter().map(|missile| &*missile.weapon).collect::<Vec<_>>(), ["arrow"]);
    let states: Vec<FixtureState> = shown.fixtures().map(|fixture| fixture.state).collect();
    use FixtureState::{Door, Obstacle, Platform, Wall};
    assert!(
        matches!(
            states[..],
            [Door { openness: 0.6..0.63, .. }, Platform { .. }, Wall { .. }, Obstacle, Door { .. }]
        ),
        "{states:?}"
    );

    let events = recording.events(0..RECORDED_TICKS).unwrap();
    let when = |name: &str, test: &dyn Fn(&EventKind) -> bool| {
        events
            .iter()
            .find(|event| event.name.as_deref() == Some(name) && test(&event.kind))
            .map(|event| event.tick)
    };
    let is_wound = |kind: &EventKind| matches!(kind, EventKind::Damaged { amount: 30.0, by, .. } if *by == Some(hero.id));
    assert_eq!(when("ogre", &is_wound), Some(10));
    assert_eq!(when("king", &|kind| matches!(kind, EventKind::Died { .. })), Some(30));
    assert_eq!(
        when("porter", &|kind| matches!(kind, EventKind::Speech { line, .. } if line.contains("HAIL"))),
        Some(30)
    );
    let is_explained = |kind: &EventKind| matches!(kind, EventKind::Schedule { to, reason, .. } if &**to == "volley" && &**reason == "it was spawned");
    assert_eq!(when("archer", &is_explained), Some(0));
}

#[test]
fn the_inputs_of_the_recording_are_still_understood() {
    let world = Recording::open(file("keep.rec")).unwrap().world_at(&keep::project(), 40).unwrap();
    assert_eq!((world.tick(), world.keyed(77).count(), npc(&world, "king").is_alive()), (40, 1, false));
    assert_is_the_porter(npc(&world, "porter"));
}

#[test]
fn the_baked_level_loads_with_no_bake_and_answers_a_path() {
    let info = LevelInfo::read(file("keep.baked")).unwrap();
    assert_eq!((info.format, info.npcs, info.makers, info.brushes), ("baked", 7, 1, 13));
    let tiles = Arc::new(AtomicUsize::new(0));
    let counter = tiles.clone();
    let builder = Project::open(file("keep.baked")).unwrap().script(file("project/npcs/keep.luau")).unwrap();
    let project =
        builder.on_progress(move |_, _| _ = counter.fetch_add(1, Ordering::Relaxed)).build().unwrap();
    assert_eq!((tiles.load(Ordering::Relaxed), project.problems()), (0, &[][..]));

    let mut run = Run::of(&project);
    let path = run.navigator().path([-5.0, 0.0, 5.0], [5.0, 0.0, 5.0]).unwrap();
    assert!(
        path.status == PathStatus::Complete && (12.5..14.0).contains(&path.length),
        "through the gate: {path:?}"
    );
    run.assert_gets_to(one(&run, "climber"), [13.0, 3.25, -7.0]);
    run.fire("alarm", "Trigger", "").unwrap();
    run.until(6.0, |run| {
        run.events
            .iter()
            .any(|event| matches!(&event.kind, EventKind::Input { input, .. } if &**input == "Ring"))
    });
}
