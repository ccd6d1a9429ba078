//! Each game's wiring.
