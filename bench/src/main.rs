//! Runs Denizen and C++ Detour on the same jobs in one run, and prints speed with quality beside it.
//!
//! `cargo run --release -p denizen-bench [SECTION]...`; docs/performance.md describes the method.

mod allocations;
mod clock;
mod crowds;
mod detour;
mod instances;
mod iron_harvest;
mod npcs;
mod paths;
mod random;
mod realm;
mod scenes;
mod steady;
mod throng;
mod time;
mod trips;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: &[Section] = &[
    ("paths-town", paths::town),
    ("paths-dungeon", paths::dungeon),
    ("paths-iron-harvest", paths::iron_harvest),
    ("crowd-town", crowds::town),
    ("crowd-doorway", crowds::doorway),
    ("npcs-town", npcs::town),
    ("mobs-world", realm::world),
    ("mobs-instances", instances::dungeon),
    ("mobs-steady", steady::one_mob),
    ("time-town", time::town),
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    match run(&words) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Runs the sections whose names contain any of the words, or all of them.
fn run(words: &[String]) -> Result<()> {
    if let Some(word) = words.iter().find(|&word| !SECTIONS.iter().any(|(name, _)| name.contains(word))) {
        let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
        return Err(format!("no section matches `{word}`; there are {}", names.join(", ")).into());
    }
    if cfg!(debug_assertions) {
        return Err("Denizen is not optimised in this build; run with --release".into());
    }
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    SECTIONS.iter().filter(|(name, _)| wanted(name)).try_for_each(|(_, section)| section())
}
