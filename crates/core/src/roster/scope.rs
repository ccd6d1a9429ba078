//! What a subject needs to check its part of a state that was read back.

use denizen_nav::audit::{Audit, require};

use super::Roster;
use crate::clock::Clock;
use crate::level::{MOST_COPIES, original, slot_of};
use crate::value::Id;

/// What the numbers in a state may refer to.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub clock: Clock,
    /// It has passed its own audit.
    pub roster: &'a Roster,
    pub entities: usize,
}

impl Scope<'_> {
    /// For ticks that are taken from the present one.
    pub fn past(self, ticks: impl IntoIterator<Item = u64>) -> Audit {
        require(ticks.into_iter().all(|tick| tick <= self.clock.tick), "something happened in the future")
    }

    /// For ids whose slots are looked up even once they are stale. Most ids may be any number at all.
    pub fn issued(self, ids: impl IntoIterator<Item = Id>) -> Audit {
        require(ids.into_iter().all(|id| self.roster.has_issued(id)), "an id is one that nobody has had")
    }

    pub fn entities(self, indices: impl IntoIterator<Item = u32>) -> Audit {
        require(
            indices
                .into_iter()
                .all(|index| (original(index) as usize) < self.entities && slot_of(index) < MOST_COPIES),
            "an entity that the level lacks is referred to",
        )
    }
}
