//! Users' files: as they are ordinarily saved, with slips in them, too large, reaching out, and damaged.

mod confinement;
mod limits;
mod mutations;
mod newcomers;
mod ordinary;
#[path = "../../../../../fuzz/src/readers.rs"]
mod readers;
mod slips;

use std::path::{Path, PathBuf};

use denizen::*;
use tempfile::TempDir;

const FLOOR: &str = "v 1 0 1\nv 1 0 7\nv 7 0 7\nv 7 0 1\nf 1 2 3 4\n";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    readers::folder_with(&files.iter().map(|&(name, text)| (name, text.as_bytes())).collect::<Vec<_>>())
}

/// A project with a floor and these files.
fn load(files: &[(&str, &str)]) -> Result<Project> {
    Project::load(folder_with(&[&[("floor.obj", FLOOR)], files].concat()).path())
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, words: &str) -> Error {
    let Err(error) = result else { panic!("it was not refused with `{words}`") };
    assert!(error.message().contains(words), "wanted `{words}` in: {error}");
    error
}

fn warnings(problems: &[Problem]) -> Vec<String> {
    problems.iter().filter(|problem| problem.severity == Severity::Warning).map(Problem::to_string).collect()
}
