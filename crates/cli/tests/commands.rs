//! The `denizen` program, as a shell script uses it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Shell(TempDir);

struct Answer {
    code: i32,
    output: String,
    errors: String,
}

fn outpost() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/outpost")
}

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            std::fs::create_dir_all(shell.0.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(shell.0.path().join(name), text).unwrap();
        }
        shell
    }

    /// The word `OUTPOST` stands for the example's folder.
    fn run(&self, line: &str) -> Answer {
        let words = line.split(' ').map(|word| word.replace("OUTPOST", outpost().to_str().unwrap()));
        let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
        let done = command.args(words).current_dir(&self.0).env("DENIZEN_CACHE", "cache").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer { code: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
    }

    fn json(&self, line: &str) -> Value {
        let answer = self.run(&format!("{line} --json"));
        assert_eq!(answer.code, 0, "{}", answer.errors);
        serde_json::from_str(&answer.output).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

#[test]
fn run_tells_a_short_story_and_draws_it() {
    let shell = Shell::with(&[]);
    let answer = shell.run("run OUTPOST --picture trails.png");
    assert!(answer.code == 0 && answer.errors.is_empty(), "{}", answer.errors);
    assert!(
        answer.output.lines().count() < 30 && answer.output.contains("player is hit by melon_yard"),
        "{}",
        answer.output
    );
    let picture = tiny_skia::Pixmap::decode_png(&shell.read("trails.png")).unwrap();
    let is_trail = |pixel: &&tiny_skia::PremultipliedColorU8| pixel.red() > 200 && pixel.blue() < 130;
    assert!(picture.pixels().iter().filter(is_trail).count() > 200);
}

#[test]
fn run_gives_json_and_events_in_the_maps_units() {
    let script = "damage melon_yard 10 by player\nnpc move melon_hall -224,300,0\nat 2 damage melon_yard 20";
    let shell = Shell::with(&[("script", script)]);
    let line = "run OUTPOST/outpost.map --seconds 3 --tick-rate 20 --script script";
    assert_eq!(shell.run(line).errors.matches("stand-in").count(), 1);
    let line = line.replace("/outpost.map", "");
    let result = shell.json(&format!("{line} --threads 1 --events events"));
    let npc = |name: &str| result["npcs"].as_array().unwrap().iter().find(|npc| npc["name"] == name).unwrap();
    let (yard, hall) = (npc("melon_yard"), npc("melon_hall"));
    assert_eq!(
        json!([result["ticks"], yard["alive"], yard["health"], yard["state"]]),
        json!([60, false, 0.0, "dead"])
    );
    assert_eq!(json!([hall["kind"], hall["on_mesh"], hall["yaw"]]), json!(["melon", true, 90.0]));
    assert!((hall["position"][1].as_f64().unwrap() - 300.0).abs() < 1.0);
    assert_eq!(shell.json(&format!("{line} --threads 8"))["state_hash"], result["state_hash"]);
    assert_ne!(shell.json(&format!("{line} --seed 5"))["state_hash"], result["state_hash"]);

    let events: Vec<Value> =
        serde_json::Deserializer::from_slice(&shell.read("events")).into_iter().map(Result::unwrap).collect();
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64()));
    let died = events.iter().find(|event| event["type"] == "died").unwrap();
    assert_eq!(
        json!([died["tick"], died["time"], died["id"], died["name"]]),
        json!([40, 2.0, yard["id"], "melon_yard"])
    );
    assert!(
        events.iter().any(|event| event["type"] == "state"
            && event["to"] == "attacking"
            && event["reason"].is_string())
    );
}

#[test]
fn path_takes_its_options_in_the_maps_units() {
    let shell = Shell::with(&[]);
    let off_crate =
        |drop: u32| shell.json(&format!("path OUTPOST --from -72,-490,64 --to -72,-400,0 --max-drop {drop}"));
    let dropped = off_crate(64);
    assert_eq!(
        json!([dropped["status"], dropped["links"][0]["link"], off_crate(60)["status"]]),
        json!(["complete", "drop", "none"])
    );
    assert_eq!(dropped["points"][0], json!([-72.0, -490.0, 64.0]));
    let path =
        |options: &str| shell.json(&format!("path OUTPOST --from 300,0,144 --to 300,-200,0 {options}"));
    assert_eq!(
        json!([path("--max-distance 100")["status"], path("--max-distance 100 --partial")["status"]]),
        json!(["none", "partial"])
    );
    let upstairs = |options: &str| {
        shell.json(&format!("path OUTPOST --from 60,512,0 --to -300,512,144 {options}"))["length"].as_f64()
    };
    assert!(upstairs("--step-height 12") < Some(420.0) && upstairs("--step-height 10") > Some(800.0));
}

#[test]
fn bake_writes_a_level_that_runs_the_same() {
    let shell = Shell::with(&[("level/yard.obj", FLOOR), ("script", "npc add monster 5\nplayer goto 0,0,0")]);
    assert_eq!(shell.json("bake level")["file"], Path::new("level").join("yard.baked").to_str().unwrap());
    let hash =
        |path: &str| shell.json(&format!("run {path} --seconds 2 --script script"))["state_hash"].clone();
    assert_eq!(hash("level/yard.baked"), hash("level"));
    let info = shell.json("info level/yard.baked");
    assert_eq!(
        json!([info["format"], info["triangles"], shell.json("info OUTPOST/outpost.map")["brushes"]]),
        json!(["baked", 2, 97])
    );
}

#[test]
fn unusable_input_exits_with_2_and_names_the_cause() {
    let map = std::fs::read_to_string(outpost().join("outpost.map")).unwrap();
    let shell = Shell::with(&[
        ("empty.map", ""),
        ("cut.map", &map[..map.find("( ").unwrap() + 30]),
        ("wrong.map", FLOOR),
        ("notes.txt", "hello"),
        ("script", "\nnpc move nobody 0,0,0"),
        ("typo/a.obj", FLOOR),
        ("typo/npcs/a.luau", "return npc 'a' {\n  brain = chace,\n}"),
        ("endless/a.obj", FLOOR),
        ("endless/npcs/a.luau", "\nwhile true do end"),
        ("stateful/a.obj", FLOOR),
        ("stateful/npcs/a.luau", "local count = 0\nreturn npc 'a' { brain = function() count += 1 end }"),
    ]);
    let cases = [
        ("run missing.map", "missing.map: "),
        ("info empty.map", "empty.map: the file is empty"),
        ("run cut.map", "cut.map:"),
        ("run wrong.map", "wrong.map:1: "),
        ("info notes.txt", "notes.txt: not a level"),
        ("run typo", "a.luau:2: no task `chace`; did you mean `chase`?\n     2 | brain = chace,"),
        ("run endless", "a.luau:2: "),
        ("run stateful", "vars"),
        ("run OUTPOST --script script", "script:2: no NPC or actor called `nobody`"),
        ("run OUTPOST --events no/such/folder", "cannot write"),
        ("run OUTPOST --seconds NaN", "must be a number"),
        ("run OUTPOST --threads 0", "--threads"),
        ("path OUTPOST --from 0,NaN,0 --to 0,0,0", "three numbers"),
        ("path OUTPOST --from 0,1e30,0 --to 0,0,0", "within 32000 m"),
    ];
    for line in ["run missing.map --json", "run OUTPOST --seconds NaN --json"] {
        assert!(serde_json::from_str::<Value>(&shell.run(line).output).unwrap()["error"].is_string());
    }
    for (line, words) in cases {
        let answer = shell.run(line);
        assert!(
            answer.code == 2 && answer.output.is_empty() && answer.errors.contains(words),
            "{line}: {}",
            answer.errors
        );
    }
}

#[test]
fn a_script_that_fails_while_it_runs_is_reported_once_and_the_world_runs_on() {
    let kind = "return npc 'a' {\n  brain = function() while true do end end,\n}";
    let shell = Shell::with(&[("a.obj", FLOOR), ("npcs/a.luau", kind), ("script", "npc add a 3")]);
    let answer = shell.run("run . --seconds 5 --script script");
    assert!(answer.code == 0 && answer.errors.matches("a.luau:2: ").count() == 1, "{}", answer.errors);
}

#[test]
fn a_missing_argument_is_named_in_json() {
    let answer = Shell::with(&[]).run("path OUTPOST --from 0,0,0 --json");
    let error: Value = serde_json::from_str(&answer.output).unwrap();
    assert!(answer.code == 2 && error["error"].as_str().unwrap().contains("--to"), "{error}");
}

#[test]
fn play_takes_the_tick_rate_of_a_recording() {
    use std::io::BufRead;
    let shell = Shell::with(&[("floor.obj", FLOOR)]);
    shell.json("run floor.obj --seconds 1 --tick-rate 20 --record slow.rec");
    let mut play = Command::new(env!("CARGO_BIN_EXE_denizen"))
        .args("play slow.rec --project floor.obj --no-open --no-cache --json".split(' '))
        .current_dir(shell.0.path())
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let answer = std::io::BufReader::new(play.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    _ = play.kill();
    play.wait().unwrap();
    assert!(answer.contains("http://") || answer.contains("has no inspector"), "{answer}");
}

#[test]
fn the_user_may_allow_a_folder_outside_the_project() {
    let shell = Shell::with(&[("game/a.obj", FLOOR), ("mod/denizen.toml", "level = '../game/a.obj'")]);
    let refusal = shell.run("bake mod");
    assert!(refusal.code == 2 && refusal.errors.contains("DENIZEN_ALLOW"), "{}", refusal.errors);
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    command.args(["bake", "mod"]).current_dir(&shell.0).env("DENIZEN_ALLOW", "game");
    assert!(command.output().unwrap().status.success());
    assert!(!shell.read("mod/a.baked").is_empty() && !shell.0.path().join("game/a.baked").exists());
}
