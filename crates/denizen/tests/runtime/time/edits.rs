//! Going on after kinds or the level have been edited: by a load, and by a hot reload.

use denizen::*;

use super::*;

/// Runs `check` on a world that took up another project by a load, and on one that did by a reload.
pub fn carried(run: &Run, edited: ProjectBuilder, check: impl Fn(Run, Vec<Problem>)) {
    let edited = edited.build().unwrap();
    let (world, problems) = edited.load_world(&run.save()).unwrap();
    check(Run::in_world(world), problems);
    let mut world = run.world.clone();
    let problems = edited.reload(&mut world).unwrap();
    check(Run::in_world(world), problems);
}

pub fn said(problems: &[Problem], words: &str) -> bool {
    problems.iter().any(|problem| problem.message.contains(words))
}

#[test]
fn what_matches_by_name_continues_though_every_number_has_moved() {
    let errand = |first: Vec<Node>| {
        Node::sequence(first.into_iter().chain([
            say("set off"),
            task("move_to").with("target", at(15.0, 0.0)),
            say("there"),
            task("idle"),
        ]))
    };
    let old = Kind::new("runner").var("laps", 0).var("gone", 1).signal("go").brain(Node::machine([
        State::new("rest", task("idle")).on(is("go"), "run"),
        State::new("run", errand(vec![])),
    ]));
    let (mut run, id) = Run::alone(old);
    run.set_var(id, "laps", 4).and(run.signal(id, "go")).and(run.damage(id, 50.0, None)).unwrap();
    run.pass(1.0);
    let states = [
        State::new("new", task("idle")),
        State::new("run", errand(vec![wait(9.0)])),
        State::new("rest", task("idle")),
    ];
    let new = Kind::new("runner")
        .health(300.0)
        .radius(0.6)
        .var("fresh", 2)
        .var("laps", 0)
        .signal("other")
        .signal("go")
        .brain(Node::machine(states));
    carried(&run, project(field(), [Kind::new("earlier"), new]).faction("aardvarks"), |mut run, problems| {
        assert!(
            problems.len() == 1 && said(&problems, "no longer has these variables: gone"),
            "{problems:?}"
        );
        let npc = run.npc(id).unwrap();
        assert_eq!((npc.state(), npc.health(), npc.radius()), ("run", 150.0, 0.6));
        assert_eq!((npc.var("laps"), npc.var("fresh")), (Ok(&Value::Number(4.0)), Ok(&Value::Number(2.0))));
        run.pass(4.0);
        assert_eq!(run.messages(), ["there"]);
    });
}

#[test]
fn the_rest_restarts_cleanly_and_is_reported() {
    let old =
        Kind::new("x").part("dance", endless("dance")).brain(task("move_to").with("target", at(15.0, 0.0)));
    let mut run = Run::new(field(), [old, Kind::new("doomed")]);
    let (walker, dancer, doomed) =
        (run.add("x", at(0.0, 0.0)), run.add("x", at(0.0, 5.0)), run.add("doomed", at(0.0, 9.0)));
    let order = run.order(dancer, Order::perform("dance")).unwrap();
    run.pass(1.0);
    carried(
        &run,
        project(field(), [Kind::new("x").brain(Node::sequence([say("new"), task("idle")]))]),
        |mut run, problems| {
            assert!(
                said(&problems, "chose afresh: #1, #2") && said(&problems, "`doomed` is gone"),
                "{problems:?}"
            );
            let before = run.position(walker);
            run.pass(1.0);
            assert!(apart(before, run.position(walker)) < 0.2 && run.someone(doomed).is_err());
            assert!(matches!(run.outcome(order), Some(OrderOutcome::Cancelled(_))));
            assert_eq!(run.messages().iter().filter(|message| *message == "new").count(), 2);
        },
    );
}

#[test]
fn a_reload_stops_a_task_with_the_code_that_started_it() {
    let (mut run, _) = Run::alone(Kind::new("x").brain(Node::sequence([endless("old")])));
    run.pass(0.5);
    project(field(), [Kind::new("x").brain(wait(5.0))]).build().unwrap().reload(&mut run.world).unwrap();
    run.tick_once();
    assert_eq!(run.messages(), ["start old", "interrupted old"]);
}

#[test]
fn an_edited_level_keeps_its_doors_and_its_walkers_find_new_ways() {
    let door = || Door::sliding([-0.1, 0.0, 7.0], [0.1, 3.0, 9.0], [0.0, 3.0, 0.0]);
    let mut run =
        Run::new(walled(&[0.0, 8.0]).door("gate", door()).npc("civilian", "old", at(9.0, 9.0), 0.0), []);
    let (gate, id) = (run.fixture_named("gate").unwrap(), run.add("civilian", at(-10.0, 0.0)));
    run.operate(gate, Operation::Lock)
        .and(run.add_obstacle(Obstacle::block([1.0; 3]), at(15.0, 15.0), 0.0))
        .unwrap();
    let order = run.order(id, Order::move_to(at(10.0, 0.0))).unwrap();
    run.pass(1.0);
    let edited = walled(&[-8.0, 8.0]).npc("civilian", "new", at(9.0, -9.0), 0.0).door("gate", door());
    carried(&run, project(edited, []), |mut run, problems| {
        assert!(said(&problems, "no longer in the level: civilian `old`"), "{problems:?}");
        assert!(matches!(
            run.fixture(run.fixture_named("gate").unwrap()),
            Ok(FixtureState::Door { locked: true, .. })
        ));
        assert_eq!((run.named("old").count(), run.named("new").count(), run.fixtures().count()), (0, 1, 2));
        run.until(20.0, |run| run.position(id)[0] > 0.0);
        assert!(run.position(id)[2] < -6.0, "it went through at {:?}", run.position(id));
        assert_eq!(run.finish(order), OrderOutcome::Done);
    });
}

#[test]
fn a_busy_world_survives_any_edit_at_any_tick() {
    let project = fair().build().unwrap();
    let plain = |name: &'static str| move |_| Kind::new(name).extends("monster");
    let edits = [
        fair().customise("gnoll", plain("gnoll")).unwrap(),
        fair().customise("slinger", |_| Kind::new("slinger").extends("mob")).unwrap(),
        fair().customise("actor", plain("actor")).unwrap(),
        fair().customise("mob", |mob| mob.part("strategy", wait(1.0)).locomotion(Locomotion::Fly)).unwrap(),
        crate::support::project(field(), []),
    ];
    let (edits, mut world) = (edits.map(|edit| edit.build().unwrap()), people(&project));
    for _ in 0..16 {
        run_on(&mut world, 17);
        for edited in &edits {
            let (mut loaded, mut reloaded) = (edited.load_world(&world.save()).unwrap().0, world.clone());
            edited.reload(&mut reloaded).unwrap();
            for world in [&mut loaded, &mut reloaded] {
                let events = run_on(world, 20).into_iter().flat_map(|tick| tick.1);
                let faults = events.filter(|event| matches!(&event.kind, EventKind::Fault { error, .. } if !error.message().contains("bow")));
                assert_eq!(faults.collect::<Vec<_>>(), []);
                project.reload(world).unwrap();
                run_on(world, 5);
            }
        }
    }
}

#[cfg(feature = "luau")]
#[test]
fn a_watcher_reloads_a_saved_file_and_a_mistake_leaves_the_old_one_running() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("npcs")).unwrap();
    std::fs::write(folder.path().join("floor.obj"), "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n")
        .unwrap();
    let write = |step: &str| {
        std::fs::write(
            folder.path().join("npcs/x.luau"),
            format!("return npc 'x' {{ brain = forever {{ {step}, wait(1) }} }}"),
        )
        .unwrap()
    };
    write("message 'one'");
    let (mut run, mut watcher) =
        (Run::of(&Project::load(folder.path()).unwrap()), Watcher::new(folder.path()));
    run.add("x", at(0.0, 0.0));
    run.pass(0.5);
    assert!(watcher.poll(Ok).is_none());
    write("mesage 'a slip'");
    assert_eq!(watcher.poll(Ok).unwrap().unwrap_err().line(), Some(1));
    assert!(watcher.poll(Ok).is_none());
    run.pass(1.0);
    write("message 'three'");
    assert_eq!(watcher.poll(Ok).unwrap().unwrap().reload(&mut run.world), Ok(vec![]));
    run.pass(1.0);
    assert_eq!(run.messages(), ["one", "one", "three"]);
}
