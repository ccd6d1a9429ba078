//! Kinds written in Luau, loaded and run as a project would.

mod brains;
mod files;
mod keys;
mod language;
mod me;
mod melon;
mod mobs;
mod models;
mod orders;
mod outfit;
mod reference;
mod sandbox;
mod support;
mod threads;
