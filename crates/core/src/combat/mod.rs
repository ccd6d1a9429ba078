//! Attacks, weapons, and the blows that they deal.

pub mod arsenal;
pub mod attacks;
pub mod blow;
pub mod cylinder;
pub mod engagement;
pub mod firing;
pub mod hindrance;
mod leap;
pub mod line_of_fire;
pub mod lob;
pub mod reach;
pub mod tasks;
pub mod weapon;

pub use blow::{Blow, Difficulty, HitGroup};
pub(crate) use tasks::{REACH, is_within_reach};
