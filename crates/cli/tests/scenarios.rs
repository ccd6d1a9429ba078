//! `denizen test`, and the scenes that Luau files hold.

use std::path::Path;
use std::process::Command;

use denizen::{Project, Recording};
use serde_json::{Value, json};
use tempfile::TempDir;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
const GUARD: &str = r#"return npc "guard" {
    clips = { idle = 1, bow = 1 },
    brain = machine { state "calm" { idle, on(player_within(3), "wary") }, state "wary" { idle } },
    on = { damaged = function(me) error("ouch") end },
}"#;
const FAILING: &str = r#"test("it passes", function() expect(time()).to_be(0) end)
test("it stays calm", function()
    local guard = place "guard" { name = "gate", at = { 0, 0, 0 } }
    console "player goto 8,0,0\nat 1 player goto 2,0,0"
    print("placed", guard)
    expect_never("it is wary", function() return guard.state == "wary" end)
    run(3)
end)"#;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("yard.obj", FLOOR), ("npcs/guard.luau", GUARD)].iter().chain(files) {
            std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn testing(text: &str) -> Self {
        Self::with(&[("tests/a.luau", text)])
    }

    /// The exit code, and both outputs together.
    fn run(&self, line: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
        let done = command
            .args(line.split(' '))
            .current_dir(&self.0)
            .env("DENIZEN_CACHE", "cache")
            .output()
            .unwrap();
        (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
    }

    fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json")).1;
        serde_json::Deserializer::from_str(&output).into_iter().next().unwrap().unwrap()
    }

    #[track_caller]
    fn assert_says(&self, line: &str, code: i32, phrases: &[&str]) {
        let (given, output) = self.run(line);
        assert!(
            given == code && phrases.iter().all(|words| output.contains(words)),
            "{phrases:?}, {given}: {output}"
        );
    }
}

#[test]
fn a_failure_says_where_and_why_and_leaves_a_recording_that_replays() {
    let folder = Folder::testing(FAILING);
    let phrases = [
        "ok    it passes (10 runs)",
        "FAIL  it stays calm (10 of 10 runs)",
        "a.luau:6: this was never to happen: it is wary",
        "with seed 0, at 30 Hz, after 1.",
        "gate (guard #1) is in state wary",
        "s  state wary: player_within(3)",
        "printed: placed gate #1",
        ".denizen",
        "1 passed, 1 failed",
    ];
    folder.assert_says("test .", 1, &phrases);

    let report = folder.json("test . calm --seed 7 --recordings kept");
    let (test, failure) = (&report["tests"][0], &report["tests"][0]["failure"]);
    assert_eq!(
        json!([
            report["passed"],
            test["runs"],
            failure["seed"],
            failure["line"],
            failure["npcs"][0]["state"]
        ]),
        json!([false, 1, 7, 6, "wary"])
    );
    let path = Path::new(failure["recording"].as_str().unwrap());
    let (recording, project) =
        (Recording::open(folder.0.path().join(path)).unwrap(), Project::load(&folder.0).unwrap());
    assert!(path.starts_with("kept") && recording.is_whole() && recording.seed() == 7);
    assert!(recording.replay(&project).unwrap().is_none());
    let world = recording.world_at(&project, recording.ticks()[1]).unwrap();
    assert_eq!(world.npcs().next().unwrap().state(), "wary");
}

#[test]
fn each_run_starts_afresh_with_its_own_seed_and_a_pass_leaves_nothing() {
    let folder = Folder::testing(
        r#"local runs = 0
        test("fresh", { tick_rates = { 10, 20 } }, function()
            runs += 1
            expect({ runs, #everyone(), time() }).to_be { 1, 0, 0 }
            place "guard" { at = { 0, 0, 0 } }
            run(1)
        end)
        test("pinned", { seed = 4 }, function() end)
        test("lucky", function()
            console "npc add guard named stray"
            expect(the("stray").position.x).to_be_above(0)
        end)"#,
    );
    folder.assert_says("test . FRESH --seeds 3", 0, &["fresh (6 runs)", "1 passed, 0 failed"]);
    folder.assert_says("test . pinned", 0, &["pinned (1 run)"]);
    assert!(!folder.0.path().join(".denizen").exists());
    let lucky = &folder.json("test . lucky --seeds 30")["tests"][0];
    assert!((1..30).contains(&lucky["failed_runs"].as_u64().unwrap()), "{lucky}");
    folder.assert_says(&format!("test . lucky --seed {}", lucky["failure"]["seed"]), 1, &["1 of 1 run"]);
}

#[test]
fn whatever_goes_wrong_in_a_test_fails_it_at_its_line() {
    let cases = [
        ("expect(1).to_be(2)", "expected 1 to be 2"),
        ("expect({ 1 }).to_be { 1, 2 }", "expected { 1 } to be { 1, 2 }"),
        ("expect(1, 'it').not_to_be(1)", "expected it not to be 1, but it is 1"),
        ("expect(1).to_be_above(1)", "to be above 1"),
        ("expect(1).to_be_below(1)", "to be below 1"),
        ("expect(1).to_be_at_least(2)", "to be at least 2"),
        ("expect(1).to_be_at_most(0)", "to be at most 0"),
        ("expect(0 / 0).to_be_between(0, 1)", "to be between 0 and 1"),
        ("expect(guard.position).to_be_near({ 2, 0, 0 }, 1)", "give or take 1"),
        ("expect('abc').to_contain('.')", "to contain \".\""),
        ("pcall(function() expect(1).to_be(2) end)", "expected 1 to be 2"),
        ("run_until('it flies', 1, function() return false end)", "within 1 s: it flies"),
        ("guard:damage(1) run(1)", "guard.luau:4: ouch"),
        ("expect(false)", "checks nothing by itself"),
        ("place 'guard'", "needs a table"),
        ("expect(1).to_bee(1)", "did you mean `to_be`?"),
        ("print(guard.helth)", "did you mean `health`?"),
        ("guard.health = 1", "cannot be assigned"),
        ("guard.damage(1)", "with a colon"),
        ("place 'gaurd' { at = { 0, 0, 0 } }", "did you mean `guard`?"),
        ("place 'guard' { at = { 0, 0, 0 }, facng = 1 }", "did you mean `facing`?"),
        ("guard:teleport { 0 / 0, 0, 0 }", "must be finite"),
        ("count 'damagd'", "did you mean `damaged`?"),
        ("count('damaged', { amont = 1 })", "did you mean `amount`?"),
        ("run_until('it dies', 1, function() return count 'died' end)", "not a number"),
        ("each_tick(function() run(1) end) run(1)", "cannot run it"),
        ("console 'damage nobody 1'", "nobody"),
        ("console_file '../other.txt'", "leads outside the folder"),
        ("while true do pcall(function() while true do end end) end", "loop for ever"),
        ("local all = {} while true do table.insert(all, table.create(1e6, 0)) end", "too much memory"),
        ("guard:remove() run(math.huge)", "3600 seconds"),
    ];
    let test = |(index, (code, _)): (usize, &(&str, &str))| {
        format!(
            "test('{index}', function() local guard = place 'guard' {{ at = {{ 0, 0, 0 }} }}\n{code}\nend)\n"
        )
    };
    let report =
        Folder::testing(&cases.iter().enumerate().map(test).collect::<String>()).json("test . --seeds 1");
    for (index, (code, words)) in cases.into_iter().enumerate() {
        let failure = &report["tests"][index]["failure"];
        // Luau does not say where it ran out of memory, so that is put at the test's first line.
        let line = index * 3 + if words.contains("memory") { 1 } else { 2 };
        let has_words = failure["message"].as_str().is_some_and(|message| message.contains(words));
        assert!(has_words && failure["line"] == line, "{code}: {failure}");
    }
}

#[test]
fn a_test_may_allow_faults_and_look_at_them() {
    let folder = Folder::testing(
        r#"test("it complains", { allow_faults = true }, function()
            place "guard" { at = { 0, 0, 0 } }:damage(1)
            run(1)
            expect(events("fault")[1].error).to_contain("ouch")
        end)"#,
    );
    folder.assert_says("test . --seeds 1", 0, &["1 passed"]);
}

#[test]
fn names_stay_text_in_the_xml_and_on_the_terminal() {
    let folder = Folder::testing(
        r#"test("../<a b=\"c\"> & ]]> \27[2J\n", function() expect("</failure>").to_be(1) end)
        test("broken", function() error("no") end)
        test("fine", function() end)"#,
    );
    let (code, output) = folder.run("test . --junit out.xml");
    let xml = std::fs::read_to_string(folder.0.path().join("out.xml")).unwrap();
    assert!(code == 1 && !output.contains('\u{1b}'), "{output}");
    assert!(xml.contains(r#"<testsuites tests="3" failures="1" errors="1">"#), "{xml}");
    assert!(xml.contains(r#"name="../&lt;a b=&quot;c&quot;&gt; &amp; ]]&gt; \u{1b}[2J&#10;""#), "{xml}");
    assert_eq!(["</failure>", "</error>", "<testcase "].map(|tag| xml.matches(tag).count()), [1, 1, 3]);
    assert_eq!(std::fs::read_dir(folder.0.path().join(".denizen/failures")).unwrap().count(), 2);
}

#[test]
fn unusable_tests_exit_with_2() {
    let cases = [
        ("", "the file has no tests"),
        ("\ntest('a', function(", "a.luau:2: "),
        ("test('a', function()\nexpct(1) end)", "a.luau:2: no function `expct`; did you mean `expect`?"),
        ("test('a', function() os.exit() end)", "`os` is not available"),
        (
            "test('a', {\ntick_rate = 1 }, function() end)",
            "a.luau:2: no key of a test called `tick_rate`; did you",
        ),
        ("test('a', { tick_rates = { 0 } }, function() end)", "from 1 to 1000"),
        ("test('a', function() end)\ntest('a', function() end)", "a.luau:2: there is already a test"),
        ("run(1)", "only inside a test"),
        ("while true do end", "loop for ever"),
    ];
    cases.into_iter().for_each(|(text, words)| Folder::testing(text).assert_says("test .", 2, &[words]));
    Folder::with(&[]).assert_says("test .", 2, &["it has no tests"]);
    let folder = Folder::testing(FAILING);
    folder.assert_says("test . clam", 2, &["did you mean `calm`?"]);
    folder.assert_says("test . --seeds 0", 2, &["--seeds"]);
    folder.assert_says("test . passes --junit no/such/folder", 2, &["cannot write"]);
    folder.assert_says("test . --recordings yard.obj", 1, &["no recording: "]);
}

#[test]
fn scenes_in_luau_play_and_fire_their_wires() {
    let first = r#"return scene "first" {
        actor = "gate", at = { 4, 0, 0 }, facing = 90, action = "bow", play_on_spawn = true, start_on_spawn = false,
        wires = { { on = "OnEndSequence", target = "second", input = "BeginSequence", delay = 2 } },
    }"#;
    let others = r#"return {
        spawn "guard" { name = "gate", at = { 0, 0, 0 } },
        scene "second" { actor = "gate", at = { -4, 0, 0 }, move = "teleport", action = "bow", repeat_for = 3 },
    }"#;
    let test = r#"test("both play", function()
        local gate = the "gate"
        run_until("it bows", 10, function() return gate.clip == "bow" end)
        expect(gate.position).to_be_near({ 4, 0, 0 }, 0.1)
        expect(gate.yaw).to_be_near(90, 1)
        expect(run_until("it is moved", 5, function() return gate.position.x < 0 end)).to_be_near(3, 0.3)
        expect(run_until("it is let go", 5, function() return gate.control == "own" end)).to_be_near(3, 0.3)
    end)"#;
    let folder = Folder::with(&[("scenes/a.luau", first), ("npcs/b.luau", others), ("tests/a.luau", test)]);
    folder.assert_says("test . --seeds 1", 0, &["1 passed"]);
}

#[test]
fn a_slip_in_a_scene_names_its_line_and_the_likely_word() {
    let cases = [
        ("acton = 'bow'", "a.luau:2: no key of a scene called `acton`; did you mean `action`?"),
        ("move = 'wlak'", "a.luau:2: no way to move `wlak`; did you mean `walk`?"),
        ("wires = { { on = 'OnEndSequnce', target = 'a', input = 'b' } }", "a.luau:2: no output of a scene"),
        ("wires = { { on = 'OnEndSequence', traget = 'a', input = 'b' } }", "did you mean `target`?"),
        ("repeatable = 1", "a.luau:2: `repeatable` of a scene must be true or false"),
        ("move = 'run'", "a.luau:1: a scene needs `at`"),
        ("deadline = -1", "a.luau:1: a scene's deadline is -1"),
    ];
    for (key, words) in cases {
        let text = format!("return scene 'a' {{ actor = 'guard',\n{key} }}");
        Folder::with(&[("scenes/a.luau", &text)]).assert_says("run . --seconds 0", 2, &[words]);
    }
}

#[test]
fn a_test_that_passes_shows_what_it_printed_and_can_be_drawn() {
    let folder = Folder::testing(
        r#"test("a walk", function()
            local player = place_player { at = { -5, 0, 0 } }
            player:walk_to { 5, 0, 0 }
            run(4)
            print("it got to", math.round(player.position.x))
        end)"#,
    );
    folder.assert_says("test . --picture walk.png", 0, &["ok    a walk", "  it got to 5"]);
    assert!(std::fs::read(folder.0.path().join("walk.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_playtest_reports_each_finding_with_its_recording() {
    let kinds = r#"return npc "statue" { extends = "monster", engage = idle }"#;
    let spawns = "kind,name,x,y,z\nstatue,marble,2,0,3\n";
    let folder = Folder::with(&[("npcs/statue.luau", kinds), ("spawns/yard.csv", spawns)]);
    let line = "playtest . --seeds 1 --seconds 20 --style stand";
    let phrases = ["idle_under_fire: statue marble #1 at 2,0,3: it was hurt", "to watch it: denizen play"];
    folder.assert_says(&format!("{line} --picture found.png"), 1, &phrases);
    assert!(std::fs::read(folder.0.path().join("found.png")).unwrap().starts_with(b"\x89PNG"));

    let report = folder.json(line);
    let found = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|found| found["sort"] == "idle_under_fire")
        .unwrap();
    assert_eq!(
        json!([
            report["npcs_met"],
            found["id"],
            found["kind"],
            found["style"],
            found["seed"],
            found["position"]
        ]),
        json!([1, 1, "statue", "stand", 0, [2.0, 0.0, 3.0]])
    );
    assert!(report["faulty_seconds"].as_f64() >= found["seconds"].as_f64().map(|seconds| seconds - 0.1));
    assert!(Recording::open(folder.0.path().join(found["recording"].as_str().unwrap())).unwrap().is_whole());
    folder.assert_says("playtest . --style hop", 2, &["hop"]);
    folder.assert_says("playtest . --seconds 0", 2, &["more than 0"]);
}

#[test]
fn a_playtest_reports_each_fault_once_for_each_kind_and_message() {
    let kinds = r#"return npc "brute" { extends = "monster",
    on = { damaged = function(me) error("ouch") end } }"#;
    let cue =
        r#"return director "cue" { brain = forever { function(me) error(`at {me.time}`) end, wait(0.2) } }"#;
    let spawns = "kind,x,y,z\nbrute,2,0,3\nbrute,-2,0,-6\n";
    let folder =
        Folder::with(&[("npcs/brute.luau", kinds), ("npcs/cue.luau", cue), ("spawns/yard.csv", spawns)]);
    let line = "playtest . --seeds 2 --seconds 20 --style stand";
    folder.assert_says(line, 1, &["fault: brute #", "brute.luau:2: ouch", "1. fault: cue"]);

    let report = folder.json(line);
    let faults_of = |kind: &str| -> Vec<&Value> {
        let all = report["findings"].as_array().unwrap().iter();
        all.filter(|found| found["sort"] == "fault" && found["kind"] == kind).collect()
    };
    let brutes = faults_of("brute");
    assert!(brutes.len() == 1 && brutes[0]["line"] == 2 && brutes[0]["count"].as_u64() > Some(1), "{report}");
    assert!(brutes[0]["file"].as_str().unwrap().ends_with("brute.luau"));
    assert!(
        Recording::open(folder.0.path().join(brutes[0]["recording"].as_str().unwrap())).unwrap().is_whole()
    );
    assert_eq!(faults_of("cue").len(), 10, "a message that is always new is not listed without end");
}

#[test]
fn a_playtest_reports_a_fault_that_is_no_npcs() {
    let scene =
        r#"return scene "bow" { actor = "nobody", at = { 0, 0, 0 }, action = "bow", play_on_spawn = true }"#;
    let folder = Folder::with(&[("scenes/bow.luau", scene)]);
    let line = "playtest . --seeds 1 --seconds 3 --style stand";
    folder.assert_says(
        &format!("{line} --picture found.png"),
        1,
        &["1. fault: ", "nobody", "1 finding in 1 run"],
    );
    let found = &folder.json(line)["findings"][0];
    assert_eq!(
        json!([found["id"], found["kind"], found["position"], found["line"]]),
        json!([null, "", null, 1])
    );
}

#[test]
fn in_a_test_a_fault_is_left_to_allow_faults_and_not_to_the_referee() {
    let test = |options: &str| {
        let body = "place 'guard' { at = { 0, 0, 0 } }:damage(1) run(1) expect(#findings()).to_be(0)";
        Folder::testing(&format!("test('t', {{ {options} }}, function() {body} end)"))
    };
    test("referee = true, allow_faults = true").assert_says("test . --seeds 1", 0, &["1 passed"]);
    test("referee = true").assert_says("test . --seeds 1", 1, &["the world had a fault"]);
    test("allow_findings = { 'fault' }").assert_says("test . --seeds 1", 2, &["`allow_faults = true`"]);
}

#[test]
fn a_playtest_names_the_kinds_that_no_bot_met() {
    let cue = r#"return director "cue" { brain = idle }"#;
    let spawns = "kind,x,y,z\nmonster,2,0,3\ninert,-8,0,-8\n";
    let folder = Folder::with(&[("npcs/cue.luau", cue), ("spawns/yard.csv", spawns)]);
    let line = "playtest . --seeds 1 --seconds 10 --style stand";
    folder.assert_says(line, 0, &["Kinds that no bot met: inert\n"]);
    assert_eq!(folder.json(line)["kinds_not_met"], json!(["inert"]));
}

#[test]
fn a_failure_says_why_an_npc_cannot_attack() {
    let folder = Folder::testing(
        r#"test("it bites", function()
            local monster = place "monster" { at = { -8, 0, 0 }, facing = 0 }
            place_player { at = { 8, 0, 0 } }
            run(0.5)
            expect(monster.health).to_be(0)
        end)"#,
    );
    folder.assert_says("test . --seeds 1", 1, &["  it cannot make melee1: its enemy is "]);
    let report = folder.json("test . --seeds 1");
    let first = report["tests"][0]["failure"]["npcs"][0]["setbacks"][0].as_str();
    assert!(first.is_some_and(|words| words.starts_with("cannot make melee1")), "{report}");
}

#[test]
fn a_spawns_name_in_place_of_an_entitys_is_explained() {
    let advice = r#"that names a spawn, so get its NPC in a function, with `me:nearby { name = "grum" }[1]`"#;
    let script = ("spawns/yard.luau", r#"return { spawn "guard" { at = { 2, 0, 3 }, name = "grum" } }"#);
    let table = ("spawns/yard.csv", "kind,name,x,y,z\nguard,grum,2,0,3\n");
    let walker = ("npcs/pup.luau", r#"return npc "pup" { brain = move_to "grum" }"#);
    Folder::with(&[walker, script]).assert_says("check .", 1, &["no target `grum`", advice]);
    Folder::with(&[walker, table]).assert_says("check .", 1, &["no target `grum`; if that names a spawn"]);

    let cue = r#"return director "cue" { brain = wait_until(function(me) return #me:nearby { around = "grum" } > 0 end) }"#;
    for spawns in [script, table] {
        let folder = Folder::with(&[("npcs/cue.luau", cue), spawns]);
        folder.assert_says("run . --seconds 1", 0, &["no entity called `grum`", advice]);
    }
}

#[test]
fn a_spawn_that_puts_itself_to_sleep_waits_for_its_cue() {
    let kind = r#"return npc "sleeper" { extends = "monster", on = { doze = function(me) me:send("!self", "Sleep") end } }"#;
    let spawns = r#"return { spawn "sleeper" { at = { 0, 0, 0 }, name = "pup", on_spawn = "doze" } }"#;
    let test = r#"test("it sleeps", function()
        local pup, player = the "pup", place_player { at = { 1.5, 0, 0 }, health = 1000 }
        run(2)
        pup:damage(1, player)
        run(2)
        expect({ pup.state, player.health }).to_be { "asleep", 1000 }
        host.fire("pup", "Wake", "")
        run_until("it bites", 5, function() return player.health < 1000 end)
    end)"#;
    let folder =
        Folder::with(&[("npcs/sleeper.luau", kind), ("spawns/yard.luau", spawns), ("tests/a.luau", test)]);
    folder.assert_says("test . --seeds 2", 0, &["1 passed"]);
}
