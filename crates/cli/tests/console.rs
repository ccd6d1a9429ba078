//! `denizen console` with piped input, what its line editor is offered, and `denizen fgd`.

use std::io::Write;
use std::process::{Command, Stdio};

use denizen::{Ability, Console, Project, Seed};
use serde_json::{Value, json};

const CAMP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/camp");

/// Standard output and standard error.
fn denizen(words: &[&str], input: &[u8]) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    command.args(words).args([CAMP, "--no-cache"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let done = child.wait_with_output().unwrap();
    let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(done.status.success(), "{errors}");
    (output, errors)
}

/// Lines are separated by `; `. What is wanted must be printed in that order.
#[track_caller]
fn expect(lines: &str, wanted: &[&str]) {
    let (output, errors) = denizen(&["console"], lines.replace("; ", "\n").as_bytes());
    assert_eq!(errors, "");
    wanted.iter().fold(output.as_str(), |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in its place in:\n{output}")).1
    });
}

#[test]
fn one_mob_is_tried_alone_with_wcells_spellings() {
    expect(
        "rgn clear; list npcs orc; npc goto orc; npc spawn -c; s health 40; s Brain.DefaultState Idle; s level 7; \
         s phases 0x3; s strength 2; s coins 9; step; show; s brain.state roam; run 1; threat; respawn; list spawns",
        &[
            "removed 3",
            "there are none",
            "the spawn point `orc@600,0,0`",
            "spawned Gor at 600,0,0",
            "(tick 1)",
            "40 of 100",
            "level      7",
            "phases     3",
            "(default idle)",
            "strength 2",
            "coins 9",
            "threat on Gor: player 0 (its target)",
            "respawned",
        ],
    );
}

#[test]
fn a_fight_is_steered_and_told() {
    expect(
        "select Gor; damage Gor 10 by player; heal Gor 4; taunt; step; threat; stun for 1; \
         step; list npcs Gor; run 2; set Gor state evade; step; kill; step; list pools; resurrect; step; sleep; step; wake; step",
        &[
            "threat on Gor: player 10",
            "Gor gains the aura stun: for 1 s",
            "stunned",
            "Gor evades",
            "Gor is killed",
            "camp",
            "Gor comes back to life",
            "Gor falls asleep",
            "Gor wakes",
        ],
    );
}

#[test]
fn orders_and_scenes_tell_their_outcomes() {
    expect(
        "set player visibility 0; fire bow BeginSequence; run 0.2; list scenes; run 8; select Gor; \
         order Gor move 0,0,0 timeout 0.5; run 1; ai come; run 30; ai follow; step; list npcs Gor; ai active 0; list npcs Gor",
        &[
            "the scene bow calls Gor to its mark",
            "bow    approaching  Gor",
            "no clip bow",
            "the scene bow is completed",
            "Gor runs out of time",
            "Gor has done as ordered",
            "the player as its leader",
            "follow",
            "prone",
        ],
    );
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let input =
        b"\xef\xbb\xbfs health 5\r\nstpe\n\xff\nat 0.1 kill nobody\nat 0.1 kill #1\nrun 1\nquit\nstep\n";
    let (output, errors) = denizen(&["console", "--json"], input);
    let answer: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&answer["ticks"], &answer["npcs"][0]["alive"]), (&json!(30), &json!(false)));
    assert_eq!(answer["errors"].as_array().unwrap().len(), 4);
    assert!(
        errors.contains("line 1: no NPC is selected")
            && errors.contains("line 2: no command `stpe`; did you mean `step`?")
    );
}

#[test]
fn a_script_does_what_the_console_does() {
    let lines =
        "npc add orc 3\nstep 7\nplayer walk 0,0,0\nat 1 s health 9\nrun 2\nnpc come\nstep 23\nkill Gor\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("script.txt");
    std::fs::write(&file, lines).unwrap();
    let told = denizen(&["run", "--seconds", "3", "--script", file.to_str().unwrap()], b"").0;
    assert_eq!(denizen(&["console"], lines.as_bytes()).0.lines().last(), told.lines().last());
}

#[test]
fn completion_hints_and_help_follow_the_usages() {
    let project = Project::open(CAMP).unwrap().customise("orc", |orc| orc.ability("bolt", Ability::new()));
    let project = project.unwrap().build().unwrap();
    let mut world = project.world(Seed(0)).unwrap();
    let mut console = Console::new(&project, &mut world).unwrap();
    console.command(&mut world, "select Gor").unwrap();
    let cases = [
        ("res", "respawn resurrect"),
        ("at 2 npc add o", "orc"),
        ("npc add orc 3 ", "at named"),
        ("kill \"the c", "\"the cook\""),
        ("s brain.state f", "follow formation"),
        ("set Gor co", "coins"),
        ("fire bow be", "BeginSequence"),
        ("output bow OnEnd", "OnEndSequence"),
        ("cast Gor ", "bolt"),
        ("nonsense é", ""),
    ];
    for (line, wanted) in cases {
        assert_eq!(console.complete(&world, line).1.join(" "), wanted, "{line}");
    }
    assert_eq!(console.complete(&world, "kill \"the c").0, 5);
    assert_eq!(Console::hint("npc add orc ").unwrap(), "[COUNT] [at X,Y,Z] [named NAME]");
    console.command(&mut world, "help heal").unwrap();
    assert_eq!(console.take_replies()[0], "heal WHO AMOUNT [by WHOM]");
    let error = console.command(&mut world, "heal Gor").unwrap_err();
    assert!(error.message().ends_with("an amount should be (usage: heal WHO AMOUNT [by WHOM])"));
}

#[test]
fn definitions_go_to_standard_output_or_to_a_folder_for_each_editor() {
    let (printed, warnings) = denizen(&["fgd"], b"");
    assert!(printed.contains("= npc_orc :") && warnings.contains("the first value of `motto` is left out"));
    let folder = tempfile::tempdir().unwrap();
    denizen(&["fgd", "--out", folder.path().to_str().unwrap()], b"");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("hammer/denizen.fgd"), printed);
    assert_eq!(read("jack/denizen.fgd"), denizen(&["fgd", "--editor", "jack"], b"").0);
    assert!(read("trenchbroom/GameConfig.cfg").contains("denizen.fgd"));
}
