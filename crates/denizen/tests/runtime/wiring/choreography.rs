//! Choreographed scenes, from their files.

use denizen::*;

use super::map::*;
use crate::support::*;

const SCENE: &str = r#"// Choreo version 1
event section "wait"
{
  time 2.000000 -1.000000
  param "noaction"
}
actor "!Target1"
{
  channel "all"
  {
    event speak "hello"
    {
      time 0.500000 1.750000
      param "doc.hello"
      tags
      {
        "x" 0.5
      }
    }
    event moveto "go"
    {
      time 1.000000 2.000000
      param "!target2"
      param2 "Run"
      resumecondition
    }
    event firetrigger "there"
    {
      time 2.500000 -1.000000
      param "3"
    }
    event gesture "wave"
    {
      time 3.000000 5.000000
    }
  }
  channel "off"
  {
    event firetrigger "never"
    {
      time 1.000000 -1.000000
      param "1"
    }
    active "0"
  }
}
fps 60
"#;

const LEVEL: &str = "npc_kleiner doc; origin=-200 0 0\ninfo_target mark; origin=200 0 0
    scripted_sentence ahem; sentence=ahem; entity=doc; duration=2
    logic_choreographed_scene talk; SceneFile=Scenes\\Talk.vcd; target1=doc; target2=mark; busyactor=1";

fn project(scene: &str) -> Project {
    open_in_hammer(LEVEL, &[("scenes/talk.vcd", scene.as_bytes())]).build().unwrap()
}

fn until(run: &mut Run, output: &str) -> f64 {
    run.until(20.0, |run| run.fired("talk", output) > 0)
}

#[test]
fn it_speaks_moves_waits_and_fires_as_its_file_says() {
    for text in [SCENE.to_owned(), format!("\u{feff}{}", SCENE.replace('\n', "\r\n"))] {
        let mut run = Run::of(&project(&text));
        run.input("talk Start");
        run.pass(3.0);
        assert_loads(&run);
        assert!(until(&mut run, "OnTrigger3") > 1.5);
        run.assert_near("doc", [200.0, 0.0, 0.0], 8.0);
        assert!((until(&mut run, "OnCompletion") - 2.5).abs() < 0.1);
        assert_eq!(run.outputs("talk"), ["OnStart", "OnTrigger3", "OnCompletion"]);
        let said = run.pick(|kind| {
            if let EventKind::Speech { line, seconds, .. } = kind {
                Some((line.to_string(), *seconds))
            } else {
                None
            }
        });
        assert_eq!(said, [("doc.hello".to_owned(), 1.25)]);
    }
}

#[test]
fn it_waits_for_its_actor_pauses_and_ends_with_a_death() {
    let mut run = Run::of(&project(SCENE));
    let doc = run.one("doc");
    run.input("ahem BeginSentence");
    run.input("talk Start");
    assert!((until(&mut run, "OnStart") - 2.0).abs() < 0.2);
    run.input("talk Pause");
    run.pass(10.0);
    run.assert_near("doc", [-200.0, 0.0, 0.0], 1.0);
    run.input("talk Resume");
    run.pass(2.0);
    run.damage(doc, 1e3, None).unwrap();
    run.pass(10.0);
    assert_eq!(run.outputs("talk"), ["OnStart", "OnCanceled"]);
}

#[test]
fn it_loops_as_often_as_it_says() {
    for (count, fired) in [(2, 3), (-1, 10)] {
        let text = format!(
            "event firetrigger \"a\"\n{{\ntime 0.5 -1\nparam \"1\"\n}}\nevent loop \"b\"\n{{\ntime 1 -1\nparam \"0\"\nloopcount \"{count}\"\n}}"
        );
        let mut run = Run::of(&project(&text));
        run.input("talk Start");
        run.pass(10.0);
        assert_eq!(
            (run.fired("talk", "OnTrigger1"), run.fired("talk", "OnCompletion")),
            (fired, usize::from(count > 0))
        );
    }
}

#[test]
fn a_file_that_is_missing_or_damaged_is_named() {
    let missing = open_in_hammer(LEVEL, &[]).build().unwrap().check().unwrap().problems;
    assert!(missing.iter().any(|problem| {
        problem.message.contains("not found lasts 3 s, and fires no triggers: Scenes/Talk.vcd")
    }));
    let damaged = project(&SCENE.replace("time 2.500000", "time soon")).check().unwrap().problems;
    let problem = damaged.iter().find(|problem| problem.message.contains("no `time`")).unwrap();
    assert!(problem.line == Some(27) && problem.file.as_ref().unwrap().ends_with("talk.vcd"), "{problem:?}");
    for length in (0..SCENE.len()).step_by(41) {
        Run::of(&project(&SCENE[..length])).input("talk Start");
    }
}

#[test]
fn it_is_complete_at_its_stop_point_and_only_then() {
    let mut run = Run::of(&project("event stoppoint a\n{\ntime 1 -1\n}\nevent gesture b\n{\ntime 0 5\n}"));
    run.input("talk Start");
    assert!((until(&mut run, "OnCompletion") - 1.0).abs() < 0.15);
    run.pass(6.0);
    assert_eq!(run.outputs("talk"), ["OnStart", "OnCompletion"]);
}

#[test]
fn what_its_file_and_its_keys_disagree_on_is_named() {
    let level = LEVEL.replace("target1=doc; target2=mark", "target2=mrak; OnTrigger2=doc,Wake,,0,-1");
    let project = open_in_hammer(&level, &[("scenes/talk.vcd", SCENE.as_bytes())]).build().unwrap();
    let problems = format!("{:?}", project.check().unwrap().problems);
    for words in [
        "has no `target1`",
        "its mark is missing",
        "never fires OnTrigger2",
        "nothing in the level starts it",
    ] {
        assert!(problems.contains(words), "{words}: {problems}");
    }
}

#[test]
fn a_goal_leaves_an_actor_on_its_mark_until_the_scene_is_over() {
    let level = format!("{LEVEL}\nai_goal_follow stay_close; actor=doc; StartActive=1");
    let mut run = Run::of(&open_in_hammer(&level, &[("scenes/talk.vcd", SCENE.as_bytes())]).build().unwrap());
    run.hero(-260.0, 0.0);
    run.input("talk Start");
    until(&mut run, "OnCompletion");
    run.assert_near("doc", [200.0, 0.0, 0.0], 8.0);
    run.pass(1.5);
    assert_eq!(run.npc(run.one("doc")).unwrap().reason(), "ai_goal_follow `stay_close` sent it");
}
