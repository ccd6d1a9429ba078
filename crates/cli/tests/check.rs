//! `denizen check`, as a shell script uses it.

use std::process::Command;

use serde_json::{Value, json};

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/// A floor, a citizen called `bob`, and a scene for `actor` that starts on line 11.
fn map(actor: &str) -> String {
    let sides = [
        "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 )",
        "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 )",
        "( -256 0 0 ) ( -256 1 0 ) ( -256 0 1 )",
        "( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 )",
        "( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 )",
        "( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 )",
    ];
    let floor = sides.map(|side| format!("{side} stone 0 0 0 1 1\n")).concat();
    format!(
        r#"{{ "classname" "worldspawn" "denizen_game" "goldsrc"
        {{
        {floor} }} }}
        {{ "classname" "npc_citizen" "targetname" "bob" "origin" "0 0 0" }}
        {{ "classname" "scripted_sequence" "targetname" "walk" "origin" "96 32 0"
           "m_iszEntity" "{actor}" "m_fMoveTo" "1" }}"#
    )
}

/// The exit code and the output.
fn check(files: &[(&str, &str)], line: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    let done =
        command.args(["check", "--no-cache"]).args(line.split(' ')).current_dir(&folder).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap())
}

fn as_json((code, output): (i32, String)) -> (i32, Value) {
    (code, serde_json::from_str(&output).unwrap())
}

#[test]
fn a_sound_map_passes() {
    let (code, found) = as_json(check(&[("a.map", &map("bob"))], "a.map --rehearse --json"));
    assert_eq!((code, &found["ground_points"], &found["ground_points_on_mesh"]), (0, &json!(1), &json!(1)));
    let scene = &found["scenes"][0];
    assert_eq!([&scene["name"], &scene["outcome"]], ["walk", "completed"]);
    assert_eq!(scene["position"], json!([96.0, 32.0, 0.0]));
    assert!(scene["assumed"].is_array() && scene["reason"].is_string());
    assert!(as_json(check(&[("a.map", &map("bob"))], "a.map --json")).1.get("scenes").is_none());
}

#[test]
fn an_instance_that_does_not_load_is_an_error_at_its_line() {
    let manifest = "level = \"floor.obj\"\n[instances]\ncellar = \"floor.obj\"\ncrypt = \"nowhere\"\n";
    let (code, output) = check(&[("keep/floor.obj", FLOOR), ("keep/denizen.toml", manifest)], "keep");
    assert!(output.contains("denizen.toml:4: the instance `crypt` does not load: "), "{output}");
    assert!(code == 1 && output.contains("1 error,"), "{output}");
}

#[test]
fn a_misspelt_actor_fails_with_its_place() {
    let (code, output) = check(&[("a.map", &map("bbo"))], "a.map --rehearse");
    let error = "error: a.map:11: scripted_sequence `walk` at 96,32,0: its actor is missing: no NPC called `bbo`; \
        did you mean `bob`?";
    assert!(code == 1 && output.contains(error) && output.contains("1 failed"), "{output}");
}

#[test]
fn a_mistake_in_a_kind_is_a_problem_but_an_unusable_level_is_not() {
    let kind = "return npc \"imp\" {\n    extends = \"monstr\",\n}\n";
    let (code, found) = as_json(check(&[("floor.obj", FLOOR), ("npcs/imp.luau", kind)], ". --json"));
    let problem = &found["problems"][0];
    assert_eq!((code, &problem["severity"]), (1, &json!("error")), "{found}");
    assert!(problem["message"].as_str().unwrap().contains("did you mean `monster`?"));
    assert!(problem["file"].as_str().unwrap().ends_with("imp.luau") && problem["line"].is_u64());
    assert_eq!(check(&[("a.map", "{ \"classname\"")], "a.map").0, 2);
    assert_eq!(check(&[], "absent.map").0, 2);
}
