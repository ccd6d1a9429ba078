//! `examples/warcamp`, played as a host would.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use denizen::*;

use crate::support::*;

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::load(folder()).unwrap());

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/warcamp")
}

/// From the map's own coordinates.
fn on_map(x: f32, y: f32) -> [f32; 3] {
    at(units(x), -units(y))
}

/// With a player who faces east.
fn visit(x: f32, y: f32) -> (Run, Id) {
    let mut run = Run::of(&PROJECT);
    let player = run.player(on_map(x, y));
    (run, player)
}

fn the(run: &Run, name: &str) -> Id {
    run.named(name).next().unwrap()
}

fn lines(run: &Run) -> Vec<String> {
    run.pick(|kind| if let EventKind::Speech { line, .. } = kind { Some(line.to_string()) } else { None })
}

fn times_said(run: &Run, words: &str) -> usize {
    lines(run).iter().filter(|line| line.contains(words)).count()
}

fn minions(run: &Run, master: Id) -> usize {
    run.npcs().filter(|npc| npc.master() == Some(master) && npc.kind() == Some("wolf")).count()
}

#[test]
fn the_warchief_turns_angry_at_half_health_once() {
    let (mut run, player) = visit(960.0, 0.0);
    let chief = the(&run, "warchief");
    let height = run.npc(chief).unwrap().height();
    run.damage(chief, 499.0, Some(player)).unwrap();
    run.pass(0.5);
    assert!(
        times_said(&run, "wolves") == 0 && run.npc(chief).unwrap().velocity()[0] < -1.0,
        "he is charging"
    );
    run.damage(chief, 1.0, Some(player)).unwrap();
    run.until(0.2, |run| times_said(run, "wolves") == 1);
    let stopped_at = run.position(chief);
    let pause = run.until(2.0, |run| run.npc(chief).unwrap().layer() == Layer::Own);
    assert!((pause - 1.0).abs() < 0.1 && apart(run.position(chief), stopped_at) < 0.3, "{pause}");
    run.damage(chief, 100.0, Some(player)).unwrap();
    run.pass(8.0);
    let angry = run.npc(chief).unwrap();
    assert!((angry.height() / height - 1.2).abs() < 1e-4);
    assert_eq!((times_said(&run, "wolves"), minions(&run, chief), angry.state()), (1, 2, "combat"));
    let is_stronger_stomp = |event: &Event| matches!(event.kind, EventKind::Damaged { amount: 22.5, by, .. } if by == Some(chief));
    assert!(angry.stat("strength") == Ok(1.5) && run.events.iter().any(is_stronger_stomp));
    assert_eq!(run.faults(), []);
}

#[test]
fn the_warchief_starts_afresh_after_an_evade() {
    let (mut run, player) = visit(1100.0, 0.0);
    let chief = the(&run, "warchief");
    run.damage(chief, 600.0, Some(player)).unwrap();
    run.pass(3.0);
    run.remove(player).unwrap();
    let player = run.player(on_map(960.0, 800.0));
    run.until(20.0, |run| run.npc(chief).unwrap().state() == "roam");
    run.pass(0.5);
    let calm = run.npc(chief).unwrap();
    assert_eq!((calm.health(), calm.stat("scale"), minions(&run, chief)), (1000.0, Ok(1.0), 0));
    run.damage(chief, 600.0, Some(player)).unwrap();
    run.pass(1.0);
    assert_eq!((times_said(&run, "wolves"), minions(&run, chief)), (2, 2));
}

#[test]
fn bandits_surround_the_player_and_speak_before_they_attack() {
    let (mut run, player) = visit(-1024.0, 0.0);
    let bandits = [the(&run, "bandit_chief"), the(&run, "bandit")];
    run.until(10.0, |run| times_said(run, "Take it") == 1);
    let ahead = bandits.map(|id| run.position(id)[0] - run.position(player)[0]);
    assert!((1.0..3.1).contains(&ahead[0]) && (-3.1..-1.0).contains(&ahead[1]), "{ahead:?}");
    assert_eq!((times_said(&run, "purse"), times_said(&run, "No way back"), run.health(player)), (1, 1, 1e6));
    run.pass(4.0);
    let hitters = run.pick(|kind| if let EventKind::Damaged { by, .. } = kind { *by } else { None });
    assert!(bandits.iter().all(|id| hitters.contains(id)));
    assert_eq!((lines(&run).len(), run.faults()), (3, vec![]));
}

#[test]
fn spearmen_keep_formation_on_their_sergeant_and_on_his_successor() {
    let (mut run, _) = visit(-700.0, -400.0);
    let assert_in_step = |run: &mut Run| {
        let sergeant = run.named("sergeant").find(|&id| run.health(id) > 0.0).unwrap();
        let start = run.position(sergeant);
        run.pass(12.0);
        let gaps: Vec<_> =
            run.named("spearman").map(|id| apart(run.position(id), run.position(sergeant))).collect();
        assert!(apart(start, run.position(sergeant)) > 15.0);
        assert!(gaps.len() == 2 && gaps.iter().all(|gap| (1.0..3.0).contains(gap)), "{gaps:?}");
        sergeant
    };
    let first = assert_in_step(&mut run);
    run.damage(first, 200.0, None).unwrap();
    run.pass(61.0);
    assert_ne!(assert_in_step(&mut run), first);
}

#[test]
fn the_campfire_fights_as_one_with_a_caster_and_a_healer() {
    let (mut run, player) = visit(160.0, 0.0);
    let [brute, shaman] = ["brute", "shaman"].map(|name| the(&run, name));
    let post = run.position(shaman);
    run.damage(brute, 60.0, Some(player)).unwrap();
    run.pass(4.0);
    assert_eq!((run.health(brute), run.position(shaman)), (70.0, post));
    assert!(run.someone(player).unwrap().has_aura("chilled"));
    run.until(20.0, |run| apart(run.position(shaman), run.position(player)) < 3.0);
    assert_eq!(run.npc(shaman).unwrap().var("mana").unwrap().as_number(), Some(0.0));
}

#[test]
fn two_veins_of_ore_are_out_and_a_mined_one_is_replaced() {
    let (mut run, _) = visit(-1504.0, 0.0);
    let veins = |run: &Run| {
        let is_out = |point: &SpawnPoint<'_>| matches!(point.state(), PointState::Object);
        run.spawn_points().filter(is_out).map(|point| point.id()).collect::<Vec<_>>()
    };
    let out = veins(&run);
    run.take_object(out[0]).unwrap();
    assert_eq!((out.len(), veins(&run).len()), (2, 1));
    assert!(run.until(181.0, |run| veins(run).len() == 2) > 119.0);
}

#[test]
fn greymane_is_rare() {
    let has_him = |seed: &u64| PROJECT.world(Seed(*seed)).unwrap().named("greymane").next().is_some();
    // He wins one of the den's two draws about 8 times in 100.
    assert!((15..50).contains(&(0..400).filter(has_him).count()));
}

#[test]
fn the_tour_shows_the_trader_the_ambush_and_the_warchief() {
    let mut run = Run::of(&PROJECT);
    let mut console = Console::new(&PROJECT, &mut run).unwrap();
    console.queue(&run, Script::read(folder().join("tour.txt")).unwrap());
    while run.time() < 60.0 {
        console.update(&mut run).unwrap();
        run.tick_once();
    }
    assert_eq!(["I buy ore", "purse", "No way back", "wolves"].map(|words| times_said(&run, words)), [1; 4]);
    assert_eq!((run.health(the(&run, "warchief")), run.faults()), (0.0, vec![]));
    assert!(run.npc(the(&run, "trader")).unwrap().is_dormant());
    assert_eq!(PROJECT.problems(), []);
}
