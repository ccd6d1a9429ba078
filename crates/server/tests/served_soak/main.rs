//! The warcamp's four zones for hours on end, with players, stalls, checkpoints and crashes. No clock is read.
//!
//! `DENIZEN_SOAK_HOURS=24 cargo test --test served_soak -- --nocapture` runs a day, and prints its figures.
//! `DENIZEN_SOAK_SEED` gives another day.

#[path = "../../../../bench/src/allocations.rs"]
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod allocations;
mod checks;
#[path = "../zones/dice.rs"]
mod dice;
mod players;
#[path = "../zones/post.rs"]
#[expect(dead_code, reason = "the tests of zones use the rest")]
mod post;
mod soak;

use soak::Soak;

fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    let parse =
        |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number, not `{text}`"));
    std::env::var(name).map_or(default, parse)
}

#[test]
fn the_served_warcamp_lasts() {
    let mut soak = Soak::new(setting("DENIZEN_SOAK_SEED", 1));
    soak.run(setting("DENIZEN_SOAK_HOURS", 0.2));
    println!("{soak}");
    soak.check_memory_is_flat();
    for what in [
        "joins",
        "logouts",
        "blows",
        "player deaths",
        "NPC deaths",
        "player crossings",
        "NPC crossings",
        "crashes",
    ] {
        assert!(soak.tally.contains_key(what), "there were no {what}, so the soak proves little");
    }
}
