//! The warcamp for hours on end, with players coming, fighting and going.
//!
//! `DENIZEN_SOAK_HOURS=24 cargo test --test soak endures -- --nocapture` runs a day, and prints its figures.
//! `DENIZEN_SOAK_SEED` gives another day.

#![cfg(feature = "luau")]

#[path = "../../../../bench/src/allocations.rs"]
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod allocations;
mod players;
mod sabotage;
mod soak;
mod watch;

use soak::Soak;

fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    let parse =
        |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number, not `{text}`"));
    std::env::var(name).map_or(default, parse)
}

#[test]
fn the_warcamp_endures() {
    let mut soak = Soak::new(Ok, setting("DENIZEN_SOAK_SEED", 1));
    let outcome = soak.run(setting("DENIZEN_SOAK_HOURS", 0.5) * 3600.0, |_| {});
    println!("{soak}");
    outcome.unwrap_or_else(|complaint| panic!("{complaint}"));
    for deed in ["joins", "logouts in a fight", "perches", "fights", "evades", "player deaths", "respawns"] {
        assert!(soak.tally.count(deed) > 0, "there were no {deed}, so the soak proves little");
    }
}
