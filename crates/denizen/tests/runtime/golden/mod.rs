//! Golden runs: their events and poses are pinned, so a change that should alter no behaviour can be shown not to.
//!
//! The maps of the wiring and scene tests are pinned as those tests play them.

pub mod digest;
#[cfg(feature = "luau")]
mod exchange;
#[cfg(feature = "luau")]
mod runs;
