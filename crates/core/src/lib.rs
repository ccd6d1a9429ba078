//! The world and its step.

mod error;
mod level;

pub use error::{Error, ErrorKind, Problem, Result, Severity};

/// What sibling crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::did_you_mean;
    pub use crate::level::data::*;
    pub use crate::level::frame::{Frame, UpAxis};
    pub use denizen_nav::math::WORLD_LIMIT;
    pub use denizen_nav::{Material, Shape};
}
