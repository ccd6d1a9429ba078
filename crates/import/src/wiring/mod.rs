//! Turns each game's keys and flags into connections and logic.

use denizen_core::internal::LevelData;

use crate::Game;
use crate::report::Report;

pub fn wire(_: &mut LevelData, _: Game, _: &Report) {}
