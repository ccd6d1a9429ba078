//! A newcomer's first project.

use std::path::Path;
use std::process::Command;

fn denizen(folder: &Path, words: &[&str]) -> (Option<i32>, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_denizen")).args(words).current_dir(folder).output().unwrap();
    (done.status.code(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

fn assert_passes(folder: &Path, words: &[&str], expected: &str) {
    let (code, said) = denizen(folder, words);
    assert!(code == Some(0) && said.contains(expected) && !said.contains("warning:"), "{words:?}: {said}");
}

#[test]
fn a_new_project_runs_and_passes_its_test() {
    let home = tempfile::tempdir().unwrap();
    assert_passes(home.path(), &["new", "my pit"], "yard.map");
    let project = home.path().join("my pit");
    assert_passes(&project, &["run", "."], "rex");
    assert_passes(&project, &["test", "."], "1 passed");
}

#[test]
fn a_new_project_overwrites_nothing() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(".gitignore"), "mine").unwrap();
    let (code, said) = denizen(home.path(), &["new", "."]);
    assert!(code == Some(2) && said.contains(".gitignore") && said.contains("there already"), "{said}");
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read(home.path().join(".gitignore")).unwrap(), b"mine");
    assert_eq!(denizen(home.path(), &["new", ".gitignore/within"]).0, Some(2));
}
