//! Keeping a place beside a leader.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::value::{Id, finite, within};

/// A place beside a leader, and what it binds its holder to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    pub(crate) leader: Id,
    pub(crate) distance: f32,
    pub(crate) angle: f32,
    pub(crate) follows: bool,
    pub(crate) assists: bool,
    pub(crate) evades_together: bool,
}

impl Formation {
    /// `distance` from a leader, at `angle` degrees anticlockwise from the way that they face.
    pub fn new(leader: Id, distance: f32, angle: f32) -> Self {
        Self { leader, distance, angle, follows: true, assists: true, evades_together: false }
    }

    /// Whether it keeps to that place: true by default.
    #[must_use]
    pub fn follows(self, follows: bool) -> Self {
        Self { follows, ..self }
    }

    /// Whether it and its leader join each other's fights: true by default.
    #[must_use]
    pub fn assists(self, assists: bool) -> Self {
        Self { assists, ..self }
    }

    /// Whether it and its leader evade when either does: false by default.
    #[must_use]
    pub fn evades_together(self, evades_together: bool) -> Self {
        Self { evades_together, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        within("the formation's distance in metres", self.distance, 0.0, 1000.0)?;
        Ok(Self { angle: finite("the formation's angle", self.angle)? % 360.0, ..self })
    }
}
