//! The events that explain a run, for the timeline and for each NPC's history.

use std::collections::VecDeque;

use denizen_core::{Event, EventKind, Id};
use serde::Serialize;

const MOST_EVENTS: usize = 200_000;
const MOST_DECISIONS: usize = 80;
/// Of those, the ones that are still to come after a rewind. More would push the present out of view.
const MOST_LATER: usize = 3;
/// The timeline is marked in this many parts.
const PARTS: u64 = 400;
/// The bits of a part, as the page's timeline reads them.
const OWN: u8 = 1;
const HIT: u8 = 2;
const DEATH: u8 = 4;
const LOGIC: u8 = 8;
const FAULT: u8 = 16;

/// An event, in words.
#[derive(Serialize)]
pub struct Decision {
    pub tick: u64,
    pub sort: &'static str,
    pub what: String,
    pub reason: String,
}

impl Decision {
    pub fn of(event: &Event, called: &dyn Fn(Id) -> String) -> Option<Self> {
        let by = |by: &Option<Id>| by.map(|by| format!("by {}", called(by))).unwrap_or_default();
        let (sort, what, reason) = match &event.kind {
            EventKind::State { to, reason, .. } => ("state", to.to_string(), reason.to_string()),
            EventKind::Schedule { to, reason, .. } => ("schedule", to.to_string(), reason.to_string()),
            EventKind::Control { to, reason, .. } => ("control", to.name().to_owned(), reason.to_string()),
            EventKind::Enemy { enemy, reason, .. } => {
                ("enemy", enemy.map_or_else(|| "none".to_owned(), called), reason.to_string())
            }
            EventKind::OrderEnded { outcome, .. } => {
                ("order", outcome.name().to_owned(), outcome.reason().unwrap_or_default().to_owned())
            }
            EventKind::Damaged { amount, by: who, .. } => ("hit", format!("for {amount:.0}"), by(who)),
            EventKind::Died { by: who, .. } => ("died", String::new(), by(who)),
            EventKind::Removed { reason, .. } => ("removed", String::new(), reason.to_string()),
            EventKind::Stuck { reason, .. } => ("stuck", String::new(), reason.to_string()),
            EventKind::CastBegan { ability, target, .. } => {
                ("cast", ability.to_string(), format!("on {}", called(*target)))
            }
            EventKind::CastFailed { ability, reason, .. } => {
                ("cast failed", ability.to_string(), reason.to_string())
            }
            EventKind::Sleep { asleep, reason, .. } => {
                (if *asleep { "asleep" } else { "awake" }, String::new(), reason.to_string())
            }
            EventKind::Scene { stage, reason, .. } => (
                "scene",
                format!("{} {}", event.name.as_deref().unwrap_or_default(), stage.name()),
                reason.to_string(),
            ),
            EventKind::Output { output, activator, .. } => ("output", output.to_string(), by(activator)),
            EventKind::Fault { error, .. } => ("fault", String::new(), error.to_string()),
            _ => return None,
        };
        Some(Self { tick: event.tick, sort, what, reason })
    }
}

/// Its bit on the timeline, unless it is not kept.
fn mark(event: &Event) -> Option<u8> {
    use EventKind::*;
    Some(match event.kind {
        // An NPC's own outputs only repeat its other events.
        Output { .. } if event.id.is_some() => return None,
        Damaged { .. } => HIT,
        Died { .. } => DEATH,
        Scene { .. } | Output { .. } => LOGIC,
        Fault { .. } => FAULT,
        State { .. } | Schedule { .. } | Control { .. } | Enemy { .. } | OrderEnded { .. } => 0,
        Removed { .. } | Stuck { .. } | CastBegan { .. } | CastFailed { .. } | Sleep { .. } => 0,
        _ => return None,
    })
}

fn concerns(event: &Event, id: Id) -> bool {
    event.id == Some(id) || matches!(event.kind, EventKind::Scene { actor, .. } if actor == Some(id))
}

/// In order of time.
#[derive(Default)]
pub struct Journal(VecDeque<Event>);

impl Journal {
    pub fn add(&mut self, event: &Event) {
        if mark(event).is_some() {
            self.forget_from(event.tick + 1);
            self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_EVENTS));
            self.0.push_back(event.clone());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Event> {
        self.0.iter()
    }

    pub fn forget_from(&mut self, tick: u64) {
        while self.0.pop_back_if(|event| event.tick >= tick).is_some() {}
    }

    /// The latest first. With a tick in the past, they are those round it.
    pub fn decisions(&self, id: Id, tick: u64, called: &dyn Fn(Id) -> String) -> Vec<Decision> {
        let (split, own) =
            (self.0.partition_point(|event| event.tick < tick), |event: &&Event| concerns(event, id));
        let mut later: Vec<&Event> = self.0.range(split..).filter(own).take(MOST_LATER).collect();
        later.reverse();
        let events = later.into_iter().chain(self.0.range(..split).rev().filter(own));
        events.filter_map(|event| Decision::of(event, called)).take(MOST_DECISIONS).collect()
    }

    /// The bits of what happened in each part of some ticks.
    pub fn marks(&self, [first, last]: [u64; 2], selected: Option<Id>) -> Vec<u8> {
        let mut parts = vec![0; PARTS as usize];
        for event in self.0.iter().filter(|event| (first..last).contains(&event.tick)) {
            let is_own = selected.is_some_and(|id| concerns(event, id));
            let part = u128::from(event.tick - first) * u128::from(PARTS) / u128::from(last - first);
            parts[part as usize] |= mark(event).unwrap_or(0) | if is_own { OWN } else { 0 };
        }
        parts
    }
}
