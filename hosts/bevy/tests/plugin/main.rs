//! The real plugin, in a real `App` with no window.

#[cfg(feature = "animation")]
mod animation;
mod assets;
mod bad_input;
#[cfg(feature = "animation")]
mod characters;
mod entities;
mod fixtures;
mod gameplay;
#[cfg(feature = "inspector")]
mod inspector;
mod saves;
mod support;
mod tasks;
mod worlds;
