//! A world's inputs and queries by name, with plain values. The C library, the Godot add-on and the server's protocol
//! are made from this table. It is no one's API.

pub mod descriptions;
mod inputs;
pub mod json;
mod queries;
mod table;

pub use table::{Action, Call, Given, Item, Sort, calls, handle, invalid};
