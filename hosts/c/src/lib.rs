//! Denizen's C interface. `tests/bindings.rs` makes the header and C#'s declarations from these sources, so the
//! comments on public items are written for a C programmer.
//!
//! Every exported function is unsafe for one reason: it trusts that each pointer is null or is what the header says
//! it is. Only `pointers`, `handle` and `shelf` read or write through one.

#![allow(unsafe_op_in_unsafe_fn, reason = "the exported functions only pass their own contract on")]

mod calling;
mod handle;
mod pointers;
mod shelf;

// The header declares things in this order.
mod version;

mod status;

mod value;

mod level;

mod project;

mod world;

mod arrivals;

mod inputs;

mod orders;

mod minds;

mod places;

mod paths;

mod reads;

mod events;

mod tasks;

mod rules;

mod saves;

mod observer;

mod mirror;

mod inspector;

mod calls;
