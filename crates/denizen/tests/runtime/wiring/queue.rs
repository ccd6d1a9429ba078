//! The order of delivery, targets, and the guards.

use denizen::*;

use super::map::*;
use crate::support::*;

/// A relay called `r`, and an entity of the host's called `log`.
fn wired(wires: impl IntoIterator<Item = Wire>) -> LevelBuilder {
    let level = field().relay("r").entity("lamp", "log", [0.0; 3], &[("Colour", "red")]);
    wires.into_iter().fold(level, |level, wire| level.connect("r", wire))
}

fn on(target: &str, input: &str) -> Wire {
    Wire::new("OnTrigger", target, input)
}

#[test]
fn inputs_arrive_by_time_and_then_first_in_first_out() {
    let wires =
        [on("log", "D").delay(0.51), on("log", "B"), on("log", "A").times(1), on("log", "C").delay(0.5)];
    let mut run = Run::new(wired(wires), []);
    run.fire("r", "Trigger", "").unwrap();
    run.input("log First");
    assert_eq!(run.heard(), ["First", "A", "B"]);
    run.pass(0.45);
    assert!(run.heard().is_empty());
    run.input("R trigger");
    assert_eq!(run.heard(), ["C", "D", "B"]);
}

#[test]
fn a_parameter_may_hold_commas_and_an_empty_one_passes_the_value_on() {
    let mut run = map("info_null log
        math_counter c; OutValue=log,Value,,0,-1; OutValue=log\x1bSay\x1bone, two\x1b0\x1b1");
    run.input("c Add 2.5");
    run.input("c Add 1");
    assert_eq!(run.heard(), ["Say one, two", "Value 2.5", "Value 3.5"]);
}

#[test]
fn a_delayed_input_reaches_what_is_spawned_meanwhile() {
    let mut run = Run::new(wired([on("Late", "SetHealth").parameter("7").delay(1.0)]), []);
    run.input("r Trigger");
    let late = run.spawn(Spawn::of("civilian").named("late")).unwrap();
    run.pass(1.0);
    assert_eq!((run.health(late), run.faults()), (7.0, vec![]));
}

#[test]
fn wildcards_match_names_and_classes_count_only_when_no_name_does() {
    let mut run = Run::new(field().npc("civilian", "guard_2", at(0.0, 0.0), 0.0), []);
    let [guard, nameless] = [run.one("guard_2"), run.add("civilian", at(5.0, 0.0))];
    run.input("Guard*ignored SetHealth 3");
    assert!(run.health(guard) == 3.0 && run.health(nameless) != 3.0);
    run.input("civilian SetHealth 4");
    assert_eq!([guard, nameless].map(|id| run.health(id)), [4.0; 2]);
    let namesake = run.add_actor(Actor::of("none").named("civilian")).unwrap();
    run.input("civilian SetHealth 5");
    assert_eq!([guard, nameless, namesake].map(|id| run.health(id)), [4.0, 4.0, 5.0]);
}

#[test]
fn special_targets_follow_the_chain() {
    let level = wired([on("second", "Trigger").delay(0.1)])
        .relay("second")
        .connect("second", on("!activator", "SetHealth").parameter("2"))
        .connect("second", on("!player", "SetHealth").parameter("3"))
        .connect("second", on("!self", "FireUser2"))
        .connect("second", Wire::new("OnUser2", "!caller", "Kill"));
    let mut run = Run::new(level, []);
    let (npc, player) = (run.add("civilian", at(0.0, 0.0)), run.player(at(9.0, 0.0)));
    run.fire_as(npc, "r", "Trigger", "").unwrap();
    run.pass(0.2);
    assert_eq!((run.health(npc), run.health(player), run.has("second")), (2.0, 3.0, false));
}

#[test]
fn add_output_connects_and_other_keys_go_to_the_host() {
    let mut run = Run::new(wired([]), []);
    run.input("r AddOutput OnTrigger log:Added:x:0:1");
    run.input("r AddOutput rendermode 2");
    (0..2).for_each(|_| run.input("r Trigger"));
    assert_eq!(run.heard(), ["AddOutput rendermode 2", "Added x"]);
}

#[test]
fn a_loop_with_no_delay_is_cut_and_names_its_entity_and_line() {
    let mut run = map("info_null log
        logic_relay side; spawnflags=2; OnTrigger=log,Echo,,0,1; OnTrigger=log,Later,,1,1
        logic_relay ring; spawnflags=2; OnTrigger=ring,Trigger,,0,-1; OnTrigger=ring,Trigger,,0,-1; OnTrigger=side,Trigger,,0,-1");
    run.input("ring Trigger");
    let (faults, fired) = (run.faults(), run.fired("ring", "OnTrigger"));
    assert!(faults.len() == 1 && faults[0].message().starts_with("logic_relay `ring`"), "{faults:?}");
    assert!(faults[0].line() == Some(25) && faults[0].file().unwrap().ends_with("wired.map"), "{faults:?}");
    run.pass(1.0);
    assert_eq!(run.heard(), ["Echo", "Later"]);
    assert_eq!(run.fired("ring", "OnTrigger"), fired);
}

#[test]
fn a_loop_that_ends_or_has_a_delay_runs_on_at_any_tick_rate() {
    let mut run = Run::new(wired([on("r", "Trigger").times(1000)]), []);
    run.input("r Trigger");
    assert_eq!((run.fired("r", "OnTrigger"), run.faults()), (1001, vec![]));
    for rate in [10, 30, 144] {
        let project = project(wired([on("r", "Trigger").delay(0.25)]), []).tick_rate(rate);
        let mut run = Run::of(&project.build().unwrap());
        run.input("r Trigger");
        run.pass(10.1);
        assert_eq!(run.fired("r", "OnTrigger"), 41, "at {rate} Hz");
    }
}

#[test]
fn mistakes_are_dropped_and_reported_once() {
    let mut run = Run::new(wired([on("lgo", "Use"), on("r", "Disabel"), on("log", "Kill")]), []);
    (0..3).for_each(|_| run.input("r Trigger"));
    let faults: Vec<String> = run.faults().iter().map(Error::to_string).collect();
    assert!(
        faults.len() == 2 && faults[0].ends_with("`Disable`?") && faults[1].ends_with("`log`?"),
        "{faults:?}"
    );
    assert!(run.fire("lgo", "Use", "").unwrap_err().message().ends_with("did you mean `log`?"));
    assert!(run.fire("r", "Triger", "").unwrap_err().message().ends_with("did you mean `Trigger`?"));
    assert!(
        field()
            .relay("relay")
            .connect("relya", on("a", "b"))
            .build()
            .unwrap_err()
            .message()
            .ends_with("`relay`?")
    );
    assert!(wired([on("a", "b").delay(f32::NAN)]).build().is_err());
}

#[test]
fn the_host_reads_entities_and_fires_their_outputs() {
    let level = wired([on("log", "Kill")]).connect("log", Wire::new("OnLit", "r", "Trigger"));
    let mut run = Run::new(level, []);
    let lamp = run.entity_named("LOG").unwrap();
    assert_eq!((lamp.class(), lamp.key("colour"), run.entities().count()), ("lamp", Some("red"), 2));
    let lamp = lamp.id();
    run.fire_output(lamp, "OnLit").unwrap();
    run.tick_once();
    assert_eq!((run.outputs("log"), run.heard()), (vec!["OnLit".to_owned()], vec!["Kill".to_owned()]));
    assert!(!run.has("log") && run.fire_output(lamp, "OnLit").is_err());
}

#[test]
fn the_console_fires_inputs_at_entities_and_at_the_hosts_doors() {
    let project = project(wired([]), []).build().unwrap();
    let mut run = Run::of(&project);
    let mut console = Console::new(&project, &mut run).unwrap();
    let door = run.add_door("gate", Door::sliding([0.0; 3], [1.0, 2.0, 0.2], [0.0, 2.0, 0.0])).unwrap();
    for line in ["fire log Say two words", "fire gate lock", "output log OnLit"] {
        console.command(&mut run, line).unwrap();
    }
    run.tick_once();
    assert_eq!((run.heard(), run.fired("log", "OnLit")), (vec!["Say two words".to_owned()], 1));
    assert!(matches!(run.fixture(door), Ok(FixtureState::Door { locked: true, .. })));
    assert!(console.command(&mut run, "fire gaet Open").unwrap_err().message().ends_with("`gate`?"));
}

/// Every sort of entity is sent every input with any parameter, and a clone must keep in step.
#[test]
fn any_inputs_in_any_order_are_safe_and_repeatable() {
    let mut run = map("logic_relay e0; OnTrigger=e*,Use,,0.1,9; parentname=e1
        logic_timer e1; RefireTime=1; OnTimer=e3,PickRandomShuffle,,0,-1; parentname=e0
        math_counter e2; max=3; OutValue=e3,InValue,,0,-1
        logic_case e3; Case01=1; OnCase01=e4,Spawn,,0,-1; OnCase02=e5,ForceSpawn,,0,-1
        npc_maker e4; NPCType=npc_citizen; NPCTargetname=e12; spawnflags=48; MaxLiveChildren=2; origin=0 0 0
        point_template e5; Template01=e*; spawnflags=1
        func_door e6; box=64 0 0 72 64 96
        func_breakable e7; health=5; box=-72 0 0 -64 64 96
        func_button e8; target=e6; box=0 100 32 8 108 40
        func_train e9; target=e10; box=0 -200 0 64 -136 8
        path_corner e10; target=e10; origin=0 -200 0
        func_tracktrain e11; target=e10; box=0 -200 0 64 -136 8
        npc_citizen e12; origin=100 100 0; OnDeath=e4,Spawn,,0,-1
        trigger_teleport e13; spawnflags=2; StartDisabled=1; target=e10; box=-99 -99 0 99 99 99
        ai_relationship e14; subject=e12; target=e*; disposition=1
        point_teleport e15; target=e*; origin=9 9 9");
    let inputs: Vec<&str> = "Use Trigger Toggle Enable Disable Spawn ForceSpawn Add Multiply Divide SetHitMin SetHealth \
        RefireTime SetMaxChildren SetMaxLiveChildren Open Close Lock Press Break StartForward StartBackward SetSpeed GoUp \
        BecomeRagdoll SetRelationship ApplyRelationship RevertRelationship Teleport AddOutput CancelPending Kill"
        .split_whitespace()
        .collect();
    let parameters = ["", "0", "-1", "3e38", "NaN", "é*", "e12 D_HT", "OnUser1 é:b:c:1e39", "off"];
    let (mut dice, mut twin) = (Dice(3), run.world.clone());
    for _ in 0..3000 {
        let (target, input) = (format!("e{}", dice.below(16)), inputs[dice.below(inputs.len())]);
        let parameter = parameters[dice.below(parameters.len())];
        assert_eq!(run.fire(&target, input, parameter), twin.fire(&target, input, parameter));
        run.step();
        twin.step();
    }
    assert_eq!(run.state_hash(), twin.state_hash());
    assert!(run.entities().all(|entity| entity.position().iter().all(|part| part.is_finite())));
}
