//! The parts of a kind that living worlds use: groups, barks and directors.

use std::sync::Arc;

use super::Kind;
use super::line::Line;
use crate::brain::Locomotion;
use crate::value::Value;

impl Kind {
    /// A kind with no body, which watches the world and summons into it. It is never seen, hurt or dormant.
    ///
    /// It thinks twice a second by default, and is spawned, saved and inspected as any NPC is. A stock task that
    /// travels, such as `move_to`, fails at once.
    #[track_caller]
    pub fn director(name: &str) -> Self {
        let still = Self::new(name).locomotion(Locomotion::Fixed).sight_range(0.0).hears([]).think_rate(2.0);
        still.stat("vulnerability", 0.0).edit(|traits| traits.is_director = true)
    }

    /// The group that its NPCs start in. A group shares variables and slots, and nothing that its members sense.
    #[must_use]
    pub fn group(self, name: &str) -> Self {
        let name: Arc<str> = name.into();
        self.edit(move |traits| traits.group = Some(name.clone()))
    }

    /// Declares a variable that an NPC shares with its group, with its first value. Kinds share those of one name.
    #[must_use]
    pub fn shared(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.definitions.shared.push((name.into(), value.into()));
        self
    }

    /// Adds a line for a concept, such as `greet`, to those that it has or inherits.
    #[must_use]
    pub fn bark(mut self, concept: &str, line: Line) -> Self {
        self.definitions.barks.push((concept.into(), line));
        self
    }
}
