//! Entity inputs and outputs.

mod brains;
mod corpus;
mod devices;
mod engines;
mod legacy;
mod makers;
pub mod map;
mod npcs;
mod queue;
mod solids;
mod triggers;
