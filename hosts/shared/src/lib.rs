//! What the C library and the Godot add-on have in common. It is built into each, and is no one's API.

#![forbid(unsafe_code)]

mod calls;
mod descriptions;
mod queries;
mod run;
mod table;

pub use denizen_core::internal::{Detail, EVENTS, INPUTS, describe};
pub use run::{Frame, Run};
pub use table::{Call, Sort, calls};
