//! The warcamp and the hamlet for hours on end, with players coming, fighting and going.
//!
//! `DENIZEN_SOAK_HOURS=24 cargo test --test soak endures -- --nocapture` runs a day of each, and prints its
//! figures. `warcamp_endures` or `hamlet_endures` picks one.
//! `DENIZEN_SOAK_SEED` gives another day.

#![cfg(feature = "luau")]

#[path = "../../../../bench/src/allocations.rs"]
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod allocations;
mod hamlet;
mod players;
mod sabotage;
mod soak;
mod watch;

use soak::{Example, Soak};

fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    let parse =
        |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number, not `{text}`"));
    std::env::var(name).map_or(default, parse)
}

/// Each of `wanted` must have happened.
fn assert_endures(example: Example, wanted: &[&str]) {
    let mut soak = Soak::of(example, Ok, setting("DENIZEN_SOAK_SEED", 1));
    let outcome = soak.run(setting("DENIZEN_SOAK_HOURS", 0.5) * 3600.0, |_| {});
    println!("{soak}");
    outcome.unwrap_or_else(|complaint| panic!("{complaint}"));
    for what in wanted {
        assert!(soak.tally.count(what) > 0, "there were no {what}, so the soak proves little");
    }
}

#[test]
fn the_warcamp_endures() {
    let wanted = ["joins", "logouts in a fight", "perches", "fights", "evades", "player deaths", "respawns"];
    assert_endures(Example::Warcamp, &wanted);
}

#[test]
fn the_hamlet_endures() {
    assert_endures(Example::Hamlet, &["joins", "greetings", "frights", "NPC deaths", "routines kept"]);
}
