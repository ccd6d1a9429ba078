//! Denizen through its public API, as a host uses it.

mod animation;
mod bad_input;
mod bodies;
mod brain;
mod check;
mod combat;
mod continent;
mod control;
mod corpus;
#[cfg(feature = "luau")]
mod creatures;
mod determinism;
mod fixtures;
#[cfg(feature = "luau")]
mod formats;
mod golden;
mod hosted;
mod hosting;
#[cfg(feature = "luau")]
mod input;
mod kinds;
mod life;
mod links;
#[cfg(feature = "luau")]
mod melon;
mod mobs;
mod monsters;
mod playtests;
mod projects;
mod properties;
mod queries;
mod scenes;
mod senses;
mod setbacks;
#[cfg(feature = "luau")]
mod slips;
mod spawns;
mod stalls;
mod support;
mod table;
mod time;
#[cfg(feature = "luau")]
mod warcamp;
mod weapons;
mod wiring;
