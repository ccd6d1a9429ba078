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
fn each_step_of_the_tutorial_works_in_a_new_project() {
    let home = tempfile::tempdir().unwrap();
    assert_passes(home.path(), &["new", "my pit"], "yard.map");
    let (project, mut tests) = (home.path().join("my pit"), 1);
    assert_passes(&project, &["run", "."], "rex");
    assert_passes(&project, &["test", "."], "1 passed");
    for block in include_str!("../../../docs/tutorial.md").split("```lua").skip(1) {
        let script = block.split("```").next().unwrap().trim_start();
        let name = script.lines().next().unwrap().strip_prefix("-- ").unwrap();
        std::fs::create_dir_all(project.join(name).parent().unwrap()).unwrap();
        std::fs::write(project.join(name), script).unwrap();
        tests += usize::from(name.starts_with("tests/"));
        assert_passes(&project, &["test", "."], &format!("{tests} passed"));
        assert_passes(&project, &["check", "."], "");
    }
    assert_eq!(tests, 4);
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
