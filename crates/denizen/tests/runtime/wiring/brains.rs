//! Brains that name the level's entities, and send them inputs.

use denizen::*;

use super::map::*;
use crate::support::*;

const BELFRY: &str = "info_target bell; origin=200 0 0
    info_target gong; origin=-200 100 0
    logic_relay alarm; OnTrigger=!activator,Praise,,0,-1";

fn belfry(npcs: &str, kind: &str) -> Run {
    let script = format!("return npc 'npc_ringer' {{ {kind} }}");
    let project = open("goldsrc", &format!("{BELFRY}\n{npcs}")).script_text("ringer.luau", &script);
    Run::of(&project.unwrap().build().unwrap())
}

#[test]
fn a_brain_walks_to_an_entity_and_sets_off_a_relay_as_its_activator() {
    let kind = "vars = { praised = false }, on = { praise = function(me) me.vars.praised = true end },
        brain = sequence { move_to 'Bell', send('alarm', 'Trigger'), idle }";
    let mut run = belfry("npc_ringer ann; origin=0 0 0", kind);
    run.until(5.0, |run| run.fired("alarm", "OnTrigger") == 1);
    let ann = run.npc(run.one("ann")).unwrap();
    assert!(apart(ann.position(), spot(200.0, 0.0)) < 0.5, "{ann:?}");
    assert_eq!(ann.var("praised"), Ok(&true.into()));
}

#[test]
fn a_key_chooses_the_entity_and_a_connection_what_happens_there() {
    let kind =
        "vars = { post = 'bell' }, brain = sequence { move_to 'post', send('!self', 'FireUser1'), idle }";
    let mut run = belfry("npc_ringer ann; origin=0 0 0; post=gong; OnUser1=gong,Boom,loud,0,-1", kind);
    run.pass(5.0);
    assert!(apart(run.npc(run.one("ann")).unwrap().position(), spot(-200.0, 100.0)) < 0.5);
    assert_eq!(run.heard(), ["Boom loud"]);
}

#[test]
fn a_handler_sends_even_as_its_npc_leaves() {
    let kind = "on = { damaged = function(me) me:remove(); me:send('gong', 'Boom', me:distance_to('bell') > 4) end }";
    let mut run = belfry("npc_ringer ann; origin=0 0 0", kind);
    let ann = run.one("ann");
    run.damage(ann, 1.0, None).unwrap();
    run.pass(0.1);
    assert_eq!(run.heard(), ["Boom 1"]);
}

#[test]
fn an_input_to_nothing_is_one_fault() {
    let mut run = belfry("npc_ringer ann; origin=0 0 0", "brain = forever { send 'alram', wait(0.2) }");
    run.pass(1.0);
    let faults = run.faults();
    assert!(faults.len() == 1 && faults[0].message().contains("did you mean `alarm`?"), "{faults:?}");
}

#[test]
fn one_that_gives_up_its_search_does_not_go_back_to_the_fight() {
    let mut run = belfry("npc_ringer ann; origin=0 0 0", "extends = 'monster', search = forget_enemy");
    let player = run.add_actor(Actor::player().at(spot(220.0, 0.0))).unwrap();
    run.pass(0.5);
    run.set_visibility(player, 0.0).unwrap();
    run.pass(8.0);
    let states =
        run.pick(|kind| if let EventKind::State { to, .. } = kind { Some(to.to_string()) } else { None });
    assert!(states.ends_with(&["combat", "hunt", "alert"].map(String::from)), "{states:?}");
}
