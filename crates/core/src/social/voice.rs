//! What one NPC has said, and what it is waiting to say.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, require};
use serde::{Deserialize, Serialize};

use crate::value::{Arguments, Id};

/// Something to say, for which no line has yet been chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub concept: Arc<str>,
    pub facts: Arguments,
    pub listener: Option<Id>,
    /// The first and the last tick on which it may be said.
    pub ticks: [u64; 2],
    /// It waits for nobody's turn.
    pub is_urgent: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Voice {
    /// Each line that it has said, with the tick on which it last did.
    said: Vec<(u64, u64)>,
    /// The next to be said comes first.
    pending: Vec<Remark>,
    /// What came of its last remark, in words.
    outcome: Option<Arc<str>>,
}

impl Voice {
    pub const SILENT: Self = Self { said: Vec::new(), pending: Vec::new(), outcome: None };

    #[inline]
    pub fn pending(&self) -> Option<&Remark> {
        self.pending.first()
    }

    pub fn outcome(&self) -> Option<&str> {
        self.outcome.as_deref()
    }

    pub fn lines_said(&self) -> impl Iterator<Item = u64> {
        self.said.iter().map(|said| said.0)
    }

    pub fn said_on(&self, line: u64) -> Option<u64> {
        self.said.iter().find(|said| said.0 == line).map(|said| said.1)
    }

    pub fn is_waiting_to_say(&self, concept: &str) -> bool {
        self.pending.iter().any(|remark| *remark.concept == *concept)
    }

    /// It takes the place of one of its concept. An urgent one goes before those that are not.
    pub fn queue(&mut self, remark: Remark) {
        const MOST_PENDING: usize = 8;
        self.pending.retain(|pending| pending.concept != remark.concept);
        let place = self.pending.iter().take_while(|pending| pending.is_urgent || !remark.is_urgent).count();
        self.pending.insert(place, remark);
        self.pending.truncate(MOST_PENDING);
    }

    /// Ends the remark that was next.
    pub fn conclude(&mut self, outcome: &str) {
        if !self.pending.is_empty() {
            self.outcome = Some(format!("`{}`: {outcome}", self.pending.remove(0).concept).into());
        }
    }

    pub fn note_said(&mut self, line: u64, tick: u64) {
        self.said.retain(|said| said.0 != line);
        self.said.push((line, tick));
    }

    pub fn audit(&self) -> Audit {
        let Self { pending, said: _, outcome: _ } = self;
        let mut facts = pending.iter().flat_map(|remark| &remark.facts);
        require(facts.all(|fact| fact.1.is_sound()), "a fact is out of range")
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { said, pending, outcome: _ } = self;
        change.convert(said.iter_mut().map(|said| &mut said.1));
        change.convert(pending.iter_mut().flat_map(|remark| &mut remark.ticks));
    }
}
