//! Baking and path search, through the crate's public interface.

mod baking;
mod bounded;
mod cutting;
mod generated;
mod iron_harvest;
mod options;
mod screens;
mod support;
mod walking;
