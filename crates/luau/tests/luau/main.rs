//! Kinds written in Luau, loaded and run as a project would.

mod melon;
mod support;
