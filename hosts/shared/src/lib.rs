//! What the C library and the Godot add-on have in common. It is built into each, and is no one's API.

#![forbid(unsafe_code)]

mod calls;
mod run;

pub use calls::calls;
pub use denizen_calls::descriptions::OPERATIONS;
pub use denizen_calls::{Call, Sort};
pub use denizen_core::internal::{Detail, EVENTS, INPUTS, describe};
pub use run::{Frame, Run};
