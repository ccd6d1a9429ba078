//! What the world is paused for.

use denizen_core::internal::did_you_mean;
use denizen_core::internal::peek::Peek;
use denizen_core::{Event, EventKind, Id, Result, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Schedule,
    State,
    Output,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
    sort: Sort,
    /// An output's may have its entity's name and a dot before it.
    pub name: String,
    /// `None` for anyone.
    id: Option<Id>,
}

impl Breakpoint {
    /// Refuses one that could never fire.
    pub fn check(&self, world: &World) -> Result<()> {
        let peek = Peek(world);
        let check = |field: &str, word: &str| {
            peek.check_word(field, &word.to_lowercase()).or_else(|_| peek.check_word(field, word))
        };
        match (self.sort, self.name.rsplit_once('.')) {
            (Sort::Schedule, _) => check("schedule", &self.name),
            (Sort::State, _) => check("state", &self.name),
            (Sort::Output, None) => check("output", &self.name),
            (Sort::Output, Some((entity, output))) => {
                if !peek.blueprint().directory().knows(entity) && world.named(entity).next().is_none() {
                    let names = peek.blueprint().entities().map(|known| known.name.as_str());
                    return Err(did_you_mean("entity called", entity, names));
                }
                check("output", output)
            }
        }
    }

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
