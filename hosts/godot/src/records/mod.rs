//! The answers to queries. Each is a copy, which stays as it is when the world moves on.

pub mod figure;
pub mod place;
pub mod pose;
pub mod status;
