//! Saves and recordings, from the command line.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn denizen(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    command
        .current_dir(folder)
        .env("DENIZEN_CACHE", folder.join("cache"))
        .args(words.split(' '))
        .arg("--json");
    command
}

fn json(output: Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

fn field(monsters: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("field.obj"),
        "v -40 0 -40\nv -40 0 40\nv 40 0 40\nv 40 0 -40\nf 1 2 3 4\n",
    )
    .unwrap();
    std::fs::write(
        folder.path().join("start.txt"),
        format!("player goto 0,0,0\nnpc add monster {monsters}\n"),
    )
    .unwrap();
    folder
}

#[test]
fn a_run_goes_on_from_a_save_and_a_recording_replays() {
    let folder = field(20);
    let run = |words: &str| json(denizen(folder.path(), words).output().unwrap());
    let whole = run("run field.obj --script start.txt --seconds 6 --tick-rate 20 --record whole.rec");
    let half = run("run field.obj --script start.txt --seconds 2 --tick-rate 20 --save half.sav");
    let rest = run("run field.obj --load half.sav --seconds 4 --tick-rate 20");
    assert_eq!(run("run field.obj --load half.sav --seconds 4")["ticks"], 180, "it takes the project's rate");
    assert_eq!((&rest["state_hash"], &rest["ticks"]), (&whole["state_hash"], &whole["ticks"]));
    let (save, recording) = (run("info half.sav"), run("info whole.rec"));
    assert_eq!((&save["state_hash"], &save["npcs"]), (&half["state_hash"], &20.into()));
    assert_eq!((&recording["ticks"], &recording["whole"]), (&120.into(), &true.into()));
    assert_eq!(run("replay field.obj whole.rec")["agrees"], true);
    assert_eq!(run("check field.obj --determinism")["determinism"]["agrees"], true);
    let refused = denizen(folder.path(), "run field.obj --load whole.rec").output().unwrap();
    assert_eq!((refused.status.code(), &json(refused)["error"]), (Some(2), &"not a save".into()));
}

#[test]
fn killing_the_process_during_a_save_leaves_the_last_one_whole() {
    let folder = field(8000);
    let saving = || denizen(folder.path(), "run field.obj --script start.txt --seconds 0 --save world.sav");
    assert!(saving().output().unwrap().status.success());
    let files = || std::fs::read_dir(folder.path()).unwrap().count();
    let (before, usual) = (std::fs::read(folder.path().join("world.sav")).unwrap(), files());
    // It is killed as soon as its half-written file appears, which it may be quick enough to have renamed.
    for _ in 0..5 {
        let mut child = saving().stdout(Stdio::null()).spawn().unwrap();
        while files() == usual && child.try_wait().unwrap().is_none() {}
        _ = child.kill();
        child.wait().unwrap();
        assert!(std::fs::read(folder.path().join("world.sav")).unwrap() == before);
        if files() > usual {
            break;
        }
    }
}
