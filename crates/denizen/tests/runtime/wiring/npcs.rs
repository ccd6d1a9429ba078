//! NPCs' own inputs, outputs and keys.

use denizen::*;

use super::map::*;
use crate::support::*;

#[test]
fn wounds_and_death_fire_outputs_for_named_npcs_only() {
    let mut run = Run::new(field(), []);
    let named = run.spawn(Spawn::of("civilian").named("n").health(10.0)).unwrap();
    let (nameless, player) = (run.add("civilian", at(9.0, 9.0)), run.player(at(-19.0, 0.0)));
    for (id, amount, by) in
        [(nameless, 1e3, None), (named, 1.0, Some(player)), (named, 5.0, None), (named, 9.0, None)]
    {
        run.damage(id, amount, by).unwrap();
    }
    run.remove(named).unwrap();
    run.tick_once();
    assert_eq!(
        run.outputs("n"),
        ["OnDamaged", "OnDamagedByPlayer", "OnDamaged", "OnHalfHealth", "OnDamaged", "OnDeath"]
    );
    assert_eq!(run.pick(|kind| matches!(kind, EventKind::Output { .. }).then_some(())).len(), 6);
}

#[test]
fn enemies_are_told_of_and_forgotten() {
    let mut run = Run::new(walled(&[]).npc("monster", "m", at(-9.0, 0.0), 0.0), []);
    let (id, player) = (run.one("m"), run.player(at(9.0, 0.0)));
    run.input("m UpdateEnemyMemory !player");
    assert_eq!(run.npc(id).unwrap().enemy(), Some(player));
    run.input("m ForgetEntity player");
    assert_eq!(run.outputs("m"), ["OnLostPlayer", "OnLostEnemy"], "it never saw them");
    run.input("m SetRelationship player D_LI 99");
    run.input("m UpdateEnemyMemory !player");
    assert_eq!(run.npc(id).unwrap().enemy(), None);
    run.fire_as(player, "m", "Use", "").unwrap();
    run.input("m Break");
    assert!(run.fired("m", "OnPlayerUse") == 1 && !run.npc(id).unwrap().is_alive());
}

#[test]
fn a_relationship_holds_for_newcomers_until_it_is_reverted() {
    let mut run = map("npc_zombie z; origin=0 0 0
        ai_relationship calm; subject=npc_zombie; target=!player; disposition=4; StartActive=1");
    run.pass(0.5);
    let player = run.player(spot(200.0, 0.0));
    let late = run.add("npc_zombie", spot(0.0, 60.0));
    run.pass(2.0);
    assert!(run.npcs().all(|npc| npc.enemy().is_none()));
    run.input("calm RevertRelationship");
    run.until(2.0, |run| run.npc(late).unwrap().enemy() == Some(player));
}

#[test]
fn other_inputs_go_to_the_kinds_handlers_and_signals_or_else_to_the_host() {
    let kind = Kind::new("bell")
        .signal("alarm")
        .brain(Node::choose([Branch::when(is("alarm"), say("alarmed"))]))
        .on("ring_twice", |me| {
            me.message(&format!("rung {}", me.argument("parameter").cloned().unwrap_or_default()), true);
            Ok(())
        });
    let mut run = Run::new(field().npc("bell", "b", at(0.0, 0.0), 0.0), [kind]);
    ["b RingTwice 3", "b Alarm", "b Ignite 5"].iter().for_each(|input| run.input(input));
    run.pass(0.3);
    assert_eq!(run.messages()[..2], ["rung 3", "alarmed"]);
    assert_eq!(run.heard(), ["Ignite 5"]);
}

#[test]
fn keys_override_variables() {
    let kind = Kind::new("npc_drone")
        .var("spikes", 6)
        .var("shy", false)
        .var("motto", "")
        .var("post", [0.0; 3])
        .var("rank", 1);
    let builder =
        open("goldsrc", "npc_drone d; origin=0 0 0; Spikes=2; shy=1; motto=12; post=100 200 0; rank=high");
    let mut run = Run::of(&builder.kind(kind).build().unwrap());
    run.tick_once();
    let npc = run.npc(run.one("d")).unwrap();
    let wanted: [Value; 5] = [2.into(), true.into(), "12".into(), spot(100.0, 200.0).into(), 1.into()];
    assert_eq!(["spikes", "shy", "motto", "post", "rank"].map(|name| npc.var(name).unwrap().clone()), wanted);
    assert!(
        run.faults()[0].to_string().contains("wired.map:14: npc_drone `d` at 0,0,0: its `rank` is \"high\"")
    );
}
