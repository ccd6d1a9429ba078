//! What the C library and the Godot add-on have in common. It is built into each, and is no one's API.

#![forbid(unsafe_code)]

mod run;

pub use denizen_core::internal::{Detail, EVENTS, describe};
pub use run::{Frame, Run};
