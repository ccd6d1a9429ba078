//! The copies that templates make.

use denizen::*;

use super::map::*;
use crate::support::*;

const PAIR: &str = "npc_kleiner doc; origin=0 0 0; OnDeath=alarm,Trigger,,0.5,-1
    logic_relay alarm; OnTrigger=log,Ring,,0,-1
    info_null log
    env_entity_maker here; EntityTemplate=pair; origin=0 100 0
    env_entity_maker there; EntityTemplate=pair; origin=0 -100 0
    point_template pair; origin=0 0 0; Template01=doc; Template02=alarm";

#[test]
fn each_copy_is_wired_to_itself() {
    let mut run = hammer(PAIR);
    ["here ForceSpawn", "there ForceSpawn"].iter().for_each(|input| run.input(input));
    assert_loads(&run);
    let second = run.named("doc").nth(1).unwrap();
    run.damage(second, 1e3, None).unwrap();
    run.pass(1.0);
    assert_eq!(["alarm&0001", "alarm&0002"].map(|name| run.fired(name, "OnTrigger")), [0, 1]);
    assert_eq!(run.heard(), ["Ring"]);
    // The host reaches them all by the name that it knows.
    run.input("alarm Trigger");
    assert_eq!((run.heard().len(), run.faults()), (2, vec![]));
}

#[test]
fn a_template_may_keep_its_names() {
    let mut run = hammer(&format!("{PAIR}; spawnflags=2"));
    ["here ForceSpawn", "there ForceSpawn"].iter().for_each(|input| run.input(input));
    let first = run.one("doc");
    run.damage(first, 1e3, None).unwrap();
    run.pass(1.0);
    assert_eq!(run.fired("alarm", "OnTrigger"), 2);
}

#[test]
fn a_wire_from_outside_to_a_renamed_copy_is_pointed_out() {
    let project = open_in_hammer(&format!("{PAIR}\nlogic_relay far; OnTrigger=alarm,Trigger,,0,-1"), &[])
        .build()
        .unwrap();
    let problems = project.check().unwrap().problems;
    assert_eq!(
        problems.iter().filter(|problem| problem.message.contains("write `alarm*`")).count(),
        1,
        "{problems:?}"
    );
}

#[test]
fn each_copy_of_a_scene_plays_with_its_own_actor() {
    let level = PAIR.replace("Template02=alarm", "Template02=walk")
        + "\nscripted_sequence walk; origin=200 0 0; m_iszEntity=doc; m_fMoveTo=2; spawnflags=16";
    let mut run = hammer(&level);
    ["here ForceSpawn", "there ForceSpawn"].iter().for_each(|input| run.input(input));
    run.pass(1.0);
    assert_loads(&run);
    run.pass(5.0);
    run.assert_near("doc&0001", [200.0, 100.0, 0.0], 2.0);
    run.assert_near("doc&0002", [200.0, -100.0, 0.0], 2.0);
}

#[test]
fn solids_are_where_their_template_puts_them_and_nowhere_before() {
    for class in ["func_door", "func_breakable", "func_brush"] {
        let level = format!(
            "{class} slab; health=1; movedir=-90 0 0; box=-4 -512 0 4 512 128
            point_template kit; origin=0 0 0; Template01=slab
            env_entity_maker east; EntityTemplate=kit; origin=200 0 0
            env_entity_maker west; EntityTemplate=kit; origin=-200 0 0
            npc_kleiner a; origin=100 0 0"
        );
        let mut run = hammer(&level);
        let shut = |run: &Run| {
            [-200.0, 0.0, 200.0]
                .map(|x| !run.has_clear_line(point(x - 20.0, 0.0, 50.0), point(x + 20.0, 0.0, 50.0)).unwrap())
        };
        assert_eq!(shut(&run), [false; 3], "{class}");
        ["east ForceSpawn", "west ForceSpawn"].iter().for_each(|input| run.input(input));
        assert_eq!(shut(&run), [true, false, true], "{class}");
        assert_loads(&run);
        let id = run.one("a");
        run.assert_gets_to(id, spot(-100.0, 0.0));
        assert_loads(&run);
        assert!([-300.0, 300.0].iter().all(|&x| run.send(id, spot(x, 0.0)) != OrderOutcome::Done), "{class}");
        run.input("slab Kill");
        assert_eq!(shut(&run), [false; 3]);
        run.assert_gets_to(id, spot(-300.0, 0.0));
        run.assert_gets_to(id, spot(300.0, 0.0));
    }
}

#[test]
fn a_template_that_is_spawned_for_ever_takes_no_more_room() {
    let mut run = hammer("func_brush slab; box=0 0 0 8 8 64\npoint_template kit; Template01=slab");
    (0..600).for_each(|_| run.input("kit ForceSpawn"));
    assert_eq!(
        (run.fixtures().count(), run.entities().filter(|entity| entity.name() == Some("slab")).count()),
        (256, 256)
    );
    assert_loads(&run);
}
