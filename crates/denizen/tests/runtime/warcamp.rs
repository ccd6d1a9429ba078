//! The warcamp's scenario tests, and what they cannot say because it is true of no one run.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use denizen::*;

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::load(folder()).unwrap());

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/warcamp")
}

#[test]
fn its_scenarios_pass() {
    crate::creatures::assert_scenarios_pass(&folder(), 11);
}

#[test]
fn it_loads_with_no_problems() {
    assert_eq!(PROJECT.problems(), []);
}

#[test]
fn greymane_is_rare() {
    let has_him = |seed: &u64| PROJECT.world(Seed(*seed)).unwrap().named("greymane").next().is_some();
    // He wins one of the den's two draws about 8 times in 100.
    assert!((15..50).contains(&(0..400).filter(has_him).count()));
}
