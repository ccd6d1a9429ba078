//! The manual's Rust, line for line, with assertions that it does what its page says.
//!
//! The program's test `manual` fails if a page has a block that is not here. These are a binary of their own because
//! they change the working folder.

#![cfg(feature = "luau")]

#[rustfmt::skip]
mod authoring;
#[rustfmt::skip]
mod embedding;
#[rustfmt::skip]
mod readme;
mod support;
#[rustfmt::skip]
mod time;
#[rustfmt::skip]
mod tools;
