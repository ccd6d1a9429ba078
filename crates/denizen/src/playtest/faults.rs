//! The faults that a playtest's worlds report, as findings.

use denizen_core::{Error, Event, EventKind, Id, Seed, World};

use super::{Finding, FindingSort, Referee, Style};

/// A message may hold a time or a position, and so be new each time. Past this many from one kind and line, more
/// count as like the first.
const MOST_MESSAGES: usize = 10;

/// One finding for each kind and error, in the order in which they first came.
#[derive(Default)]
pub struct Faults(pub Vec<Finding>);

impl Faults {
    /// Call it after each step, and after the referee has followed that.
    pub fn follow(&mut self, world: &World, referee: &Referee, style: Style, seed: Seed) {
        for Event { id, name, kind: event, .. } in world.events() {
            let EventKind::Fault { error, .. } = event else { continue };
            let culprit = id.and_then(|id| match world.npc(id) {
                Ok(npc) => Some((id, npc.kind()?, npc.position())),
                Err(_) => referee.last_seen(id).map(|(kind, position)| (id, kind, position)),
            });
            let (id, kind, position) = culprit.unwrap_or((Id::from_number(0), "", [0.0; 3]));
            if let Some(index) = self.index_of_like(kind, error) {
                self.0[index].count += 1;
                continue;
            }
            self.0.push(Finding {
                sort: FindingSort::Fault,
                id,
                name: name.as_deref().map(str::to_owned),
                kind: kind.to_owned(),
                style,
                seed,
                time: world.time(),
                seconds: 0.0,
                position,
                reason: error.to_string(),
                error: Some(error.clone()),
                count: 1,
                recording: None,
            });
        }
    }

    fn index_of_like(&self, kind: &str, error: &Error) -> Option<usize> {
        let (mut first, mut messages) = (None, 0);
        for (index, finding) in self.0.iter().enumerate() {
            let Some(known) = &finding.error else { continue };
            if finding.kind != kind || (known.file(), known.line()) != (error.file(), error.line()) {
                continue;
            }
            if known.message() == error.message() {
                return Some(index);
            }
            first = first.or(Some(index));
            messages += 1;
        }
        first.filter(|_| messages >= MOST_MESSAGES)
    }
}
