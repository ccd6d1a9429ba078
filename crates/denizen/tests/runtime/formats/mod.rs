//! Stored files: those of earlier releases, and those that have been tampered with.

mod first;
mod keep;
mod mutations;
mod mutator;
mod refusals;
mod sealing;
mod trials;
