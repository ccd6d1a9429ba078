//! Runs Denizen and C++ Detour on the same jobs in one run, and prints speed with quality beside it.
//!
//! `cargo run --release -p denizen-bench [--json] [SECTION]...`; docs/performance.md describes the method.

/// Prints a line for people. With `--json` that goes to standard error.
macro_rules! say {
    ($($words:tt)*) => {
        if std::env::args_os().any(|word| word == "--json") { eprintln!($($words)*) } else { println!($($words)*) }
    };
}

mod allocations;
mod armies;
mod baking;
mod battle;
mod brains;
mod clock;
mod continent;
mod crowds;
mod detour;
mod instances;
mod iron_harvest;
mod levels;
mod paths;
mod random;
mod realm;
mod recast;
mod roamers;
mod scenes;
#[cfg(target_os = "linux")]
mod serving;
mod steady;
mod targets;
mod throng;
mod time;
mod trips;
mod villagers;

use std::process::ExitCode;

use targets::Targets;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = (&'static str, fn(&mut Targets) -> Result<()>);

const SECTIONS: &[Section] = &[
    ("battle-town", battle::town),
    ("battle-threads", battle::threads),
    ("villagers", battle::beside_villagers),
    ("paths-town", paths::town),
    ("paths-dungeon", paths::dungeon),
    ("paths-iron-harvest", paths::iron_harvest),
    ("crowd-town", crowds::town),
    ("crowd-doorway", crowds::doorway),
    ("brain", brains::reactive),
    ("bake-town", baking::town),
    ("battle-scale", battle::scale),
    ("levels", levels::real),
    ("mobs-world", realm::world),
    ("mobs-continent", continent::world),
    ("mobs-instances", instances::dungeon),
    ("mobs-steady", steady::one_mob),
    #[cfg(target_os = "linux")]
    ("serve", serving::cost),
    ("time-town", time::town),
];

fn main() -> ExitCode {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let (json, words): (Vec<_>, Vec<_>) = words.partition(|word| word == "--json");
    match run(&words) {
        Ok(targets) => {
            targets.print();
            if !json.is_empty() {
                println!("{}", targets.json());
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Runs the sections whose names contain any of the words, or all of them.
fn run(words: &[String]) -> Result<Targets> {
    if let Some(word) = words.iter().find(|&word| !SECTIONS.iter().any(|(name, _)| name.contains(word))) {
        let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
        return Err(format!("no section matches `{word}`; there are {}", names.join(", ")).into());
    }
    if cfg!(debug_assertions) {
        return Err("Denizen is not optimised in this build; run with --release".into());
    }
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let mut targets = Targets::default();
    SECTIONS.iter().filter(|(name, _)| wanted(name)).try_for_each(|(_, section)| section(&mut targets))?;
    Ok(targets)
}
