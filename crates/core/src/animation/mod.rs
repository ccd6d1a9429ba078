//! The animation clock. The host only shows the clips that it is told to, at the given phase and weight.

pub mod animator;
mod audit;
pub mod clip;
pub mod data;
pub mod rig;
pub mod tasks;
