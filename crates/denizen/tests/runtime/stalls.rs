//! No NPC takes the tick from the rest, and nothing grows for ever.

use denizen::*;

use crate::support::*;

#[test]
fn the_corpses_of_those_who_are_replaced_leave_and_others_stay() {
    let summoner = Kind::new("summoner").on("spawned", |me| me.summon("monster", 1, None));
    let level = field().npc("monster", "placed", at(-9.0, 0.0), 0.0);
    let row = SpawnEntry::new(Spawn::of("monster").at(at(9.0, 0.0))).respawn(5.0, 5.0);
    let mut run = Run::of(&project(level, [summoner]).spawns([row]).build().unwrap());
    run.add("summoner", at(0.0, 9.0));
    let mut most = 0;
    for _ in 0..200 {
        run.pass(1.0);
        let monsters = run.npcs().filter(|npc| npc.kind() == Some("monster") && npc.is_alive());
        for id in monsters.map(|npc| npc.id()).collect::<Vec<_>>() {
            run.damage(id, 1e6, None).unwrap();
        }
        most = most.max(run.npcs().count());
    }
    assert!((10..=17).contains(&most), "{most}");
    assert_eq!(
        (run.named("placed").count(), run.npcs().filter(|npc| npc.master().is_some()).count()),
        (1, 0)
    );
}

/// A glass box that nobody can get into, and a wall with one far window.
fn aviary() -> LevelBuilder {
    let sides = [
        [[9.0, -2.1], [13.0, -2.0]],
        [[9.0, 2.0], [13.0, 2.1]],
        [[9.0, -2.1], [9.1, 2.1]],
        [[13.0, -2.1], [13.1, 2.1]],
    ];
    let boxed =
        sides.into_iter().fold(field(), |level, [[a, b], [c, d]]| level.glass([a, 0.0, b], [c, 4.0, d]));
    boxed.glass([9.0, 4.0, -2.1], [13.1, 4.1, 2.1])
}

#[test]
fn fliers_who_cannot_get_there_hold_up_nobody_and_a_save_keeps_their_search() {
    let project = project(aviary(), [Kind::new("bird").locomotion(Locomotion::Fly)]).build().unwrap();
    let mut run = Run::of(&project);
    let orders: Vec<OrderId> = (0..60)
        .map(|index| {
            let bird =
                run.add("bird", [(index % 8) as f32 * 1.5 - 10.0, 2.0, (index / 8) as f32 * 1.5 - 5.0]);
            run.order(bird, Order::move_to([11.0, 1.0, 0.0])).unwrap()
        })
        .collect();
    let walker = run.add("civilian", at(-15.0, 15.0));
    run.pass(0.2);
    assert!(run.path_queue().waiting > 30, "the searches are spread over ticks");
    run.order(walker, Order::move_to(at(15.0, 15.0))).unwrap();
    run.pass(0.2);
    assert!(run.position(walker)[0] > -14.8);
    let (mut loaded, _) = project.load_world(&run.save()).unwrap();
    let took = run.until(8.0, |run| orders.iter().all(|&order| run.outcome(order).is_some()));
    assert!(orders.iter().all(|&order| matches!(run.outcome(order), Some(OrderOutcome::Unreachable(_)))));
    (0..(took * 30.0).round() as u32).for_each(|_| loaded.step());
    assert_eq!(loaded.state_hash(), run.state_hash());
}

#[test]
fn a_long_chain_of_scenes_is_rehearsed_a_stretch_at_a_time() {
    let mark = |index: usize| at(if index == 299 { 100.0 } else { (index % 2) as f32 }, (index / 20) as f32);
    let chain =
        (0..300).fold(project(field().npc("civilian", "ada", at(0.0, 0.0), 0.0), []), |project, index| {
            let scene = Scene::new(&format!("s{index}"), "ada").mark(mark(index), 0.0, MoveMode::Run);
            project.scene(if index < 299 { scene.next(&format!("s{}", index + 1)) } else { scene })
        });
    let scenes = chain.build().unwrap().rehearse().unwrap();
    assert_eq!((scenes.len(), scenes[299].outcome), (300, SceneOutcome::Failed));
    for (lead, scene) in scenes[1..299].iter().enumerate() {
        assert_eq!(scene.outcome, SceneOutcome::Completed, "{scene:?}");
        let follows = |line: &String| line.ends_with(&format!("`s{lead}` was played first"));
        assert!(scene.assumed.iter().any(follows) && scene.assumed.len() < 25, "{scene:?}");
    }
}

#[test]
fn a_large_level_of_scenes_is_rehearsed_as_a_small_one_is() {
    let outcomes = |count: usize| {
        let place = |index: usize| [(index % 10) as f32 * 3.5 - 17.0, (index / 10) as f32 * 3.5 - 17.0];
        let level = (0..count).fold(field(), |level, index| {
            level.npc("civilian", &format!("a{index}"), at(place(index)[0], place(index)[1]), 0.0)
        });
        let project = (0..count).fold(project(level, []), |project, index| {
            let [x, z] = place(index);
            let mark = if index % 7 == 3 { at(x + 100.0, z) } else { at(x + 1.5, z) };
            let scene = Scene::new(&format!("s{index}"), &format!("a{index}"))
                .mark(mark, 0.0, MoveMode::Walk)
                .action("idle");
            project.scene(scene)
        });
        let scenes = project.build().unwrap().rehearse().unwrap();
        scenes.into_iter().map(|scene| (scene.name, scene.outcome, scene.reason)).collect::<Vec<_>>()
    };
    let (few, many) = (outcomes(20), outcomes(100));
    assert_eq!(few, many[..20]);
    assert!(
        many.iter().enumerate().all(|(index, scene)| (scene.1 == SceneOutcome::Failed) == (index % 7 == 3)),
        "{many:?}"
    );
}

#[cfg(feature = "luau")]
mod scripted {
    use super::*;

    const LOOPER: &str = "return npc 'x' { vars = { loops = true, calls = 0 }, brain = forever(function(me)
        me.vars.calls += 1
        while me.vars.loops do end
    end) }";

    #[test]
    fn a_runaway_is_called_ever_less_often_and_its_healthy_kin_go_on() {
        let build = |threads| {
            project(field(), []).threads(threads).script_text("x.luau", LOOPER).unwrap().build().unwrap()
        };
        let hashes = [1, 4].map(|threads| {
            let project = build(threads);
            let mut run = Run::of(&project);
            let ids: Vec<Id> = (0..200)
                .map(|index| run.add("x", at((index % 20) as f32 - 10.0, (index / 20) as f32)))
                .collect();
            run.set_var(ids[7], "loops", false).unwrap();
            run.pass(20.0);
            let calls = |id: Id| run.npc(id).unwrap().var("calls").unwrap().as_number().unwrap();
            assert!(
                calls(ids[0]) == 5.0 && calls(ids[7]) >= 199.0,
                "{} and {}",
                calls(ids[0]),
                calls(ids[7])
            );
            let in_full =
                run.faults().iter().filter(|fault| fault.message().contains("100000 steps")).count();
            assert!((1..=2).contains(&in_full), "{in_full}");
            let (mut loaded, _) = project.load_world(&run.save()).unwrap();
            (0..400).for_each(|_| loaded.step());
            (0..400).for_each(|_| run.step());
            assert_eq!(loaded.state_hash(), run.state_hash());
            run.state_hash()
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}
