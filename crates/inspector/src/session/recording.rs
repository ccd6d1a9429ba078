//! A recording that a session shows as its past.

use denizen_core::internal::TapeEntry;
use denizen_core::{Event, Id, Mirror, World};
use serde_json::{Value, json};

use super::{Session, Terminal};
use crate::journal::Journal;
use crate::screening::RecordingSource;

/// Where a project stops giving what a recording holds.
pub struct Departure {
    /// The first tick that differs.
    pub tick: u64,
    pub difference: Option<String>,
    pub has_other_level: bool,
}

pub(super) struct Recording {
    pub source: Box<dyn RecordingSource>,
    pub departure: Option<Departure>,
    /// Its last tick, or the one from which the world was resumed.
    pub ends: u64,
    /// Until then time stops at its end.
    pub is_resumed: bool,
    pub shown: Option<(u64, Mirror)>,
}

impl Recording {
    /// Whether to play this tick again would show something that never happened.
    pub fn departs_by(&self, tick: u64) -> bool {
        let is_recorded = tick < self.ends || !self.is_resumed;
        is_recorded && self.departure.as_ref().is_some_and(|departure| departure.tick <= tick)
    }

    pub fn status(&self, tick: u64) -> Value {
        let departure = self.departure.as_ref().filter(|departure| departure.tick < self.ends).map(|departure| {
            json!({ "tick": departure.tick, "difference": departure.difference, "hasOtherLevel": departure.has_other_level })
        });
        json!({ "ends": self.ends, "isResumed": self.is_resumed, "departure": departure, "isDeparted": self.departs_by(tick) })
    }
}

impl<T: Terminal> Session<T> {
    /// Forgets its own past, for that which `remember` is about to give.
    pub fn begin_recording(&mut self, source: Box<dyn RecordingSource>, departure: Option<Departure>) {
        self.history.clear();
        self.hub.journal = Journal::default();
        self.recording =
            Some(Recording { ends: source.ticks()[1], source, departure, is_resumed: false, shown: None });
    }

    /// Takes a stretch of a recording for its own past, which it then shows from the start.
    pub fn remember(&mut self, start: Option<World>, entries: Vec<TapeEntry>, events: &[Event]) {
        match start {
            Some(start) => self.history.add(start, entries),
            None => self.history.extend(entries),
        }
        for event in events {
            self.hub.journal.add(event);
        }
    }

    pub fn rewind(&mut self, world: &mut World) {
        self.history.follow(world);
        self.tick = Some(world.tick());
        if let Some(player) = &mut self.player {
            *player = Default::default();
        }
        self.seek(world, 0);
    }

    pub fn show_findings(&mut self, list: Value) {
        self.hub.findings = list.into();
    }

    /// A viewer, and the index of the finding that it has clicked.
    pub fn take_wanted_finding(&mut self) -> Option<(usize, usize)> {
        self.wanted_finding.take()
    }

    pub fn go_to(&mut self, world: &World, viewer: usize, id: Option<Id>, tick: u64) {
        self.seek(world, tick);
        self.hub.viewers[viewer].make_select(id, id.is_some());
    }
}
