use denizen::{Condition, EventKind, Id, Line, Spawn, Value};

use super::*;
use crate::support::*;

fn said(run: &Run) -> Vec<String> {
    run.pick(|kind| if let EventKind::Speech { line, .. } = kind { Some(line.to_string()) } else { None })
}

fn talker(lines: impl IntoIterator<Item = Line>) -> Kind {
    lines
        .into_iter()
        .fold(person("a", task("idle")).var("mood", "calm"), |kind, line| kind.bark("greet", line))
}

/// Waits until the air is free again.
fn greet(run: &mut Run, id: Id, facts: Value) {
    run.bark(id, "greet", facts, None).unwrap();
    run.pass(4.0);
}

#[test]
fn the_most_specific_line_that_fits_is_said() {
    let hurt = || is("health_below").with("share", 0.5);
    let (mut run, id) = Run::alone(talker([
        Line::new("plain").rest(0.0),
        Line::new("{weather} today").fact("weather", true),
        Line::new("rain, and hurt").fact("weather", "rain").when(hurt()),
        Line::new("all {three").fact("weather", "rain").when(Condition::all([hurt(), is("mood")])).once(),
    ]));
    let rain = || Value::record([("weather", "rain")]);
    greet(&mut run, id, Value::Nothing);
    greet(&mut run, id, rain());
    run.set_health(id, 10.0).unwrap();
    (0..3).for_each(|_| greet(&mut run, id, rain()));
    assert_eq!(said(&run)[..4], ["plain", "rain today", "all {three", "rain, and hurt"]);
    assert!(
        run.bark(id, "gret", Value::Nothing, None).unwrap_err().message().contains("did you mean `greet`")
    );
}

#[test]
fn equals_go_round_before_any_comes_again_whoever_speaks() {
    let mut run = Run::new(field(), [talker(["a", "b", "c"].map(|words| Line::new(words).rest(0.0)))]);
    let ids = [0.0, 2.0].map(|x| run.add("a", at(x, 0.0)));
    (0..6).for_each(|turn| greet(&mut run, ids[turn % 2], Value::Nothing));
    let mut lines = said(&run);
    assert_eq!(lines[..3], lines[3..]);
    lines.sort();
    assert_eq!(lines, ["a", "a", "b", "b", "c", "c"]);
}

#[test]
fn once_outlasts_a_save_and_a_move_to_another_world() {
    let mut run = Run::new(
        field(),
        [talker([Line::new("each").once(), Line::new("all").once_for_all().fact("mood", "calm")])],
    );
    let ids = [0.0, 2.0].map(|x| run.add("a", at(x, 0.0)));
    for id in [ids[0], ids[1], ids[0], ids[1]] {
        greet(&mut run, id, Value::Nothing);
        let save = run.save();
        run.load(&save).unwrap();
    }
    let taken = run.take_npc(ids[0]).unwrap();
    let (id, _) = run.put_npc(&taken, at(0.0, 0.0), 0.0).unwrap();
    greet(&mut run, id, Value::Nothing);
    assert_eq!(said(&run), ["all", "each", "each"]);
}

#[test]
fn a_line_waits_its_turn_and_a_reply_comes_first() {
    let kind = talker([
        Line::new("Well, {listener}?").fact("listener", "Bram").reply("answer"),
        Line::new("Hello."),
    ]);
    let mut run = Run::new(field(), [kind.bark("answer", Line::new("Yes, {listener}."))]);
    let [ada, bram, cora] = [("Ada", 0.0), ("Bram", 4.0), ("Cora", 1.0)]
        .map(|(name, x)| run.spawn(Spawn::of("a").named(name).at(at(x, 0.0))).unwrap());
    run.bark(ada, "greet", Value::Nothing, Some(bram)).unwrap();
    run.bark(cora, "greet", Value::Nothing, None).unwrap();
    assert_survives_saves(&mut run, 6.0);
    assert_eq!(said(&run), ["Well, Bram?", "Yes, Ada.", "Hello."]);
}

#[test]
fn a_scene_keeps_its_actor_quiet() {
    for (allows, lines) in [(false, 0), (true, 1)] {
        let scene = denizen::Scene::new("s", "Ada").action("pray").loop_action(true).allow_speech(allows);
        let mut run =
            Run::of(&project(field(), [talker([Line::new("Hello.")])]).scene(scene).build().unwrap());
        let id = run.spawn(Spawn::of("a").named("Ada")).unwrap();
        run.fire("s", "BeginSequence", "").unwrap();
        run.pass(1.0);
        greet(&mut run, id, Value::Nothing);
        assert_eq!(said(&run).len(), lines);
    }
}

#[test]
fn barks_in_quick_succession_are_said_in_turn() {
    let kind = ["a", "b", "c"]
        .into_iter()
        .fold(talker([]), |kind, word| kind.bark(word, Line::new(word).lasting(0.1)));
    let (mut run, id) = Run::alone(kind.bark("d", Line::new("{listener}")));
    for concept in ["a", "b", "d", "c"] {
        run.bark(id, concept, Value::Nothing, None).unwrap();
        run.pass(0.2);
    }
    run.pass(6.0);
    assert_eq!(said(&run), ["a", "b", "c"]);
}
