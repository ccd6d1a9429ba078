//! What the C library and the Godot add-on have in common. It is built into each, and is no one's API.

#![forbid(unsafe_code)]

mod events;
mod run;

pub use events::{Detail, EVENT_SORTS, describe};
pub use run::{Frame, Run};
