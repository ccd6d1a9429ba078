//! Collision, baking, paths and crowds. This crate knows nothing of NPCs, files or clocks.
//!
//! It is an internal part of Denizen, and may change in any release.

pub mod audit;
pub mod bake;
mod capacity;
pub mod collision;
pub mod crowd;
mod height_map;
pub mod math;
mod merge;
pub mod mesh;
pub mod path;
mod prefetch;
mod rate_change;
mod sets;
mod shape;
mod slots;
pub mod space;
mod workers;

pub use capacity::{make_room, trim};
pub use height_map::HeightMap;
pub use prefetch::prefetch;
pub use rate_change::RateChange;
pub use shape::{Material, Shape};
pub use slots::SlotSet;
pub use workers::Workers;
