//! What the player that tools drive may ask.

use super::Peek;
use crate::error::Result;
use crate::movement::{Navigator, PathOptions};

impl<'a> Peek<'a> {
    /// Paths that a player can take by running and jumping.
    pub fn player_navigator(self) -> Result<Navigator<'a>> {
        let usual = self.0.navigator();
        let agile = PathOptions::new().max_climb(1.1).max_drop(6.0).max_jump(3.5);
        Ok(Navigator { limits: agile.limits(&usual.limits, usual.level)?, ..usual })
    }
}
