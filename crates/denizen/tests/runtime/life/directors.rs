use denizen::{Dormancy, Id, Node, Summons, Value};

use super::*;
use crate::support::*;

fn directed(level: denizen::LevelBuilder, summons: Summons) -> (Run, Id) {
    let director = Kind::director("night")
        .var("come", nobody())
        .on("go", move |me| me.summon_with(summons.clone().listed_in("come")));
    let director = director.on("summons_arrived", |me| {
        me.message(&me.argument("who").and_then(Value::as_list).unwrap().len().to_string(), Value::Nothing);
        Ok(())
    });
    let project = project(level, [person("imp", task("idle")).var("rank", 0)]).director(director);
    let run = Run::of(&project.dormancy(Dormancy::new().dormant_beyond(100.0)).build().unwrap());
    let id = run.named("night").next().unwrap();
    (run, id)
}

fn come(run: &Run, director: Id) -> Vec<Id> {
    run.npc(director)
        .unwrap()
        .var("come")
        .unwrap()
        .as_list()
        .unwrap()
        .iter()
        .filter_map(Value::as_id)
        .collect()
}

#[test]
fn it_summons_out_of_every_players_sight_with_a_way_to_them() {
    let (mut run, id) = directed(
        walled(&[15.0]),
        Summons::of("imp").count(4).between(5.0, 25.0).hidden().faction("insect").var("rank", 2),
    );
    let players = [at(-8.0, 8.0), at(-5.0, 0.0)].map(|place| run.player(place));
    for _ in 0..10 {
        run.notify(id, "go", Value::Nothing).unwrap();
        run.tick_once();
        for imp in run.npcs().filter(|npc| npc.kind() == Some("imp") && npc.var("rank") == Ok(&2.into())) {
            assert!(players.iter().all(|&player| {
                !run.has_clear_line(run.someone(player).unwrap().eyes(), imp.eyes()).unwrap()
            }));
            assert_eq!((imp.faction(), imp.master()), ("insect", None));
        }
        for imp in come(&run, id) {
            run.set_var(imp, "rank", 0).unwrap();
        }
    }
    assert!(come(&run, id).len() >= 20, "{:?}", run.messages());
    assert_loads(&run);
}

#[test]
fn with_nowhere_to_hide_nobody_comes_and_it_is_told() {
    let (mut run, id) = directed(field(), Summons::of("imp").hidden());
    run.player(at(0.0, 0.0));
    run.notify(id, "go", Value::Nothing).unwrap();
    run.tick_once();
    assert!(run.messages() == ["0"] && come(&run, id).is_empty());
}

#[test]
fn its_list_loses_the_dead_and_the_gone() {
    let (mut run, id) = directed(field(), Summons::of("imp").count(3).at(at(5.0, 5.0)));
    run.notify(id, "go", Value::Nothing).unwrap();
    run.tick_once();
    let imps = come(&run, id);
    assert!(imps.iter().all(|&imp| apart(run.position(imp), at(5.0, 5.0)) < 1.0));
    run.damage(imps[0], 1000.0, None).unwrap();
    run.remove(imps[2]).unwrap();
    assert_eq!(come(&run, id), [imps[1]]);
}

#[test]
fn it_is_never_drawn_hurt_hunted_or_dormant() {
    let (mut run, id) = directed(field(), Summons::of("imp"));
    let monster = run.add("monster", at(2.0, 0.0));
    run.set_feeling(monster, id, denizen::Relationship::Nemesis).unwrap();
    run.damage(id, 1e6, None).unwrap();
    run.pass(3.0);
    let director = run.npc(id).unwrap();
    assert!(director.is_alive() && !director.is_dormant() && !director.has_body());
    assert!(run.poses().all(|pose| pose.id != id) && run.npc(monster).unwrap().enemy().is_none());
}

#[test]
fn free_summons_that_summon_more_are_bounded() {
    let spread = Node::forever(task("summon").with("kind", "imp").with("count", 50).with("free", true));
    let project =
        project(field(), [person("imp", spread).locomotion(denizen::Locomotion::Fixed).sight_range(0.0)]);
    let mut run = Run::of(&project.build().unwrap());
    run.add("imp", at(0.0, 0.0));
    run.until(1.0, |run| !run.faults().is_empty());
    assert!(run.npcs().count() <= 10_001);
}

#[test]
fn a_task_that_travels_fails_at_once_and_says_why() {
    for name in ["move_to", "chase", "follow", "circle"] {
        let director = Kind::director("night").brain(task(name).with("target", "player"));
        let mut run = Run::of(&project(field(), []).director(director).build().unwrap());
        let id = run.named("night").next().unwrap();
        run.player(at(5.0, 0.0));
        run.pass(2.0);
        let director = run.npc(id).unwrap();
        assert_eq!(director.reason(), format!("{name} failed: a director has no body to move"));
        assert!(director.doing().is_empty());
    }
}
