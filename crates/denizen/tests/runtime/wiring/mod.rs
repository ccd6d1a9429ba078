//! Entity inputs and outputs.

mod brains;
mod choreography;
mod corpus;
mod creatures;
mod devices;
mod engines;
mod floors;
mod goals;
mod legacy;
mod makers;
pub mod map;
mod npcs;
mod queue;
mod solids;
mod templates;
mod triggers;
