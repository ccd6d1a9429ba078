//! What scenes let NPCs say, and scripted sentences.

use super::stage::*;

fn lines(run: &Run) -> Vec<String> {
    let spoken = run.events.iter().filter_map(|event| match &event.kind {
        EventKind::Speech { line, .. } => Some(format!("{}: {line}", event.name.as_deref()?)),
        _ => None,
    });
    spoken.collect()
}

fn can_speak(run: &mut Run) -> bool {
    run.pass(3.0);
    run.world.say(run.one("a"), "hello", 0.5).unwrap()
}

#[test]
fn a_scene_keeps_its_actor_quiet_unless_it_or_the_actor_allows_speech() {
    let mut run = mapped(&own("s; actor=a\nt; actor=a; denizen_speech=1"));
    for (input, speaks) in [
        ("s MoveToPosition", false),
        ("a EnableSpeakWhileScripting", true),
        ("a DisableSpeakWhileScripting", false),
        ("s CancelSequence", true),
        ("a Sleep", false),
        ("t MoveToPosition", true),
    ] {
        run.input(input);
        assert_eq!(can_speak(&mut run), speaks, "after {input}");
    }
    run.tick_once();
    assert_eq!(lines(&run), ["a: hello"; 3]);
}

#[test]
fn a_sentence_is_spoken_to_its_listener_fires_its_target_and_rests() {
    let mut run = mapped(
        "scripted_sentence line; sentence=!HI; entity=a; listener=npc_mime; duration=2; refire=1; volume=5; target=log
        info_null log",
    );
    run.input("line Use");
    assert_eq!((lines(&run), run.heard()), (vec!["a: !HI".to_owned()], vec!["Use".to_owned()]));
    assert!(run.events.iter().any(|event| matches!(event.kind, EventKind::Sound { volume: 0.5, .. })));
    assert!(!run.world.say(run.one("a"), "aside", 1.0).unwrap(), "it does not talk over itself");
    assert_about(run.until(3.0, |run| run.fired("line", "OnEndSentence") == 1), 2.0);
    run.assert_stands("a", [0.0; 3], 90.0);
    for spoken in [1, 2] {
        run.film("line BeginSentence", 1.1);
        assert_eq!(run.fired("line", "OnBeginSentence"), spoken);
    }
}

#[test]
fn a_sentence_is_spoken_in_a_scene_and_with_flag_1_only_once() {
    let mut run = mapped(
        &(own("s; actor=a") + "scripted_sentence line; sentence=HI; entity=a; duration=1; spawnflags=1"),
    );
    run.input("s MoveToPosition");
    (0..2).for_each(|_| _ = run.film("line Use", 2.0));
    assert!(lines(&run) == ["a: HI"] && !run.has("line"));
}

#[test]
fn a_sentence_waits_for_a_speaker_in_range_who_follows_a_player() {
    let mut run = mapped(
        "scripted_sentence line; sentence=HI; entity=npc_mime; radius=50; spawnflags=2; origin=0 100 0",
    );
    let player = run.player(spot(-40.0, 100.0));
    for (follower, spoken) in [("a", vec![]), ("b", vec!["b: HI"])] {
        let id = run.one(follower);
        run.hold(id).unwrap();
        run.set_leader(id, Some(player)).unwrap();
        run.film("line Use", 0.7);
        assert_eq!(lines(&run), spoken);
    }
}

#[test]
fn a_sentence_cuts_in_only_with_flag_4_and_silences_others_with_flag_8() {
    for flags in [0, 12] {
        let mut run = mapped(&format!(
            "scripted_sentence one; sentence=ONE; entity=a; duration=2
            scripted_sentence two; sentence=TWO; entity=a; duration=2; spawnflags={flags}"
        ));
        ["one Use", "two Use"].iter().for_each(|input| run.input(input));
        assert_about(run.until(3.0, |run| lines(run).len() == 2), if flags == 0 { 2.0 } else { 0.0 });
        assert_eq!(run.world.say(run.one("b"), "aside", 1.0).unwrap(), flags == 0);
    }
}
