//! What the world is paused for.

use denizen_core::{Event, EventKind, Id};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Schedule,
    State,
    Output,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Breakpoint {
    sort: Sort,
    /// An output's may have its entity's name and a dot before it.
    name: String,
    /// `None` for anyone.
    id: Option<Id>,
}

impl Breakpoint {
    pub fn matches(&self, event: &Event) -> bool {
        let is_meant = match (&event.kind, self.sort) {
            (EventKind::Schedule { to, .. }, Sort::Schedule) | (EventKind::State { to, .. }, Sort::State) => {
                to.eq_ignore_ascii_case(&self.name)
            }
            (EventKind::Output { output, .. }, Sort::Output) => match self.name.rsplit_once('.') {
                Some((entity, name)) => {
                    output.eq_ignore_ascii_case(name)
                        && event.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(entity))
                }
                None => output.eq_ignore_ascii_case(&self.name),
            },
            _ => false,
        };
        is_meant && self.id.is_none_or(|id| event.id == Some(id))
    }
}
