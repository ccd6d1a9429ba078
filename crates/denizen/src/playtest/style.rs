//! The ways in which a bot plays.

use denizen_core::internal::not_among;
use denizen_core::{Error, Result};

/// How a bot plays against the NPC that it has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Style {
    /// It stands still and shoots.
    Stand,
    /// It shoots once, and then keeps running away, more slowly than the NPC can.
    RunAway,
    /// It goes round and round the NPC, shooting.
    Circle,
    /// It shoots, and sprints off whenever the NPC comes near.
    Kite,
    /// It steps out of cover to shoot, and back.
    Peek,
    /// It shoots from somewhere awkward: a ledge, a crate, a lift or water.
    Perch,
    /// It stands in a doorway and shoots.
    Block,
    /// It has a friendly NPC follow it about, fires in the air, and doubles back.
    Lead,
    /// It shoots from as far off as it can, up to 40 m.
    Snipe,
}

impl Style {
    /// Every style.
    pub fn all() -> impl Iterator<Item = Self> {
        use Style::*;
        [Stand, RunAway, Circle, Kite, Peek, Perch, Block, Lead, Snipe].into_iter()
    }

    /// Its name on the command line, in scripts and in JSON.
    pub fn name(self) -> &'static str {
        ["stand", "run_away", "circle", "kite", "peek", "perch", "block", "lead", "snipe"][self as usize]
    }
}

impl std::str::FromStr for Style {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let found = Self::all().find(|style| style.name() == word.replace(['-', ' '], "_"));
        found.ok_or_else(|| not_among("style", word, &Self::all().map(Self::name).collect::<Vec<_>>()))
    }
}
