//! Collision, baking, paths and crowds.

pub mod math;
mod shape;

pub use shape::{Material, Shape};
