//! Barks, as their authors write them.

use std::sync::Arc;

use crate::brain::{CompiledLine, Condition, ConditionForm, Once, Origin, Test};
use crate::error::Result;
use crate::hash::hash_of;
use crate::value::{Arguments, Value, builder_methods, within};

/// One thing that an NPC may say for a concept.
///
/// Of the lines that fit, it says the one that asks for the most. Among equals that is the one which has gone unsaid
/// longest. A fact's name in braces, such as `{listener}`, is filled in.
///
/// ```
/// use denizen::{Condition, Kind, Line, Node};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let at_night = Condition::named("hour_between").with("from", 21).with("to", 5);
/// let watchman = Kind::new("watchman")
///     .bark("greet", Line::new("Good day."))
///     .bark("greet", Line::new("You are out late.").when(at_night).once())
///     .brain(Node::sequence([Node::named("bark").with("concept", "greet"), Node::named("idle")]));
/// # denizen::Project::builder(level).kind(watchman).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Line {
    words: Arc<str>,
    pub(super) condition: Option<Condition>,
    facts: Arguments,
    once: Once,
    rest: f32,
    seconds: Option<f32>,
    pub(super) reply: Option<Arc<str>>,
    pub(super) origin: Origin,
}

impl Line {
    /// The words, or a name for the host to look up.
    #[track_caller]
    pub fn new(words: &str) -> Self {
        Self {
            words: words.into(),
            condition: None,
            facts: Vec::new(),
            once: Once::No,
            rest: 10.0,
            seconds: None,
            reply: None,
            origin: Origin::here(),
        }
    }

    builder_methods! {
        /// Only while this holds. Each part of a [`Condition::all`] makes it more specific.
        when(condition: Condition) { condition = Some(condition) }
        /// Each NPC says it once, ever.
        once() { once = Once::ForEach }
        /// It is said once in the world, by whoever comes to it first.
        once_for_all() { once = Once::ForAll }
        /// The seconds before the same NPC says it again: 10 by default.
        rest(seconds: f32) { rest = seconds }
        /// How long it takes to say. By default that goes by its length.
        lasting(seconds: f32) { seconds = Some(seconds) }
        /// When it is over, the listener barks this concept back, or else the nearest NPC who can.
        reply(concept: &str) { reply = Some(concept.into()) }
    }

    /// Only if a fact has this value. One that is someone matches their name, their kind or their faction.
    ///
    /// The facts are those given with the bark, the NPC's variables, and `speaker`, `listener` and `enemy`.
    #[must_use]
    pub fn fact(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    /// Those that it tests, and those that it quotes.
    pub(super) fn facts_named(&self) -> impl Iterator<Item = &str> {
        let quoted = self.words.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
        self.facts.iter().map(|fact| &*fact.0).chain(quoted)
    }

    pub(crate) fn written_at(self, file: &str, line: u32) -> Self {
        Self { origin: Origin::at(file, line), ..self }
    }

    pub(super) fn compile(&self, concept: &str, test: Option<Test>) -> Result<CompiledLine> {
        /// At an easy pace.
        const LETTERS_A_SECOND: f32 = 15.0;
        let usual = (self.words.chars().count() as f32 / LETTERS_A_SECOND).clamp(1.0, 20.0);
        let conditions = match self.condition.as_ref().map(|condition| &*condition.form) {
            Some(ConditionForm::All(list)) => list.len(),
            other => usize::from(other.is_some()),
        };
        Ok(CompiledLine {
            key: hash_of(&(concept, &self.words)) as u64,
            words: self.words.clone(),
            // One that is said only once comes before its equals, or it might never be heard.
            specificity: (conditions + self.facts.len()) * 2 + usize::from(self.once != Once::No),
            test,
            facts: self.facts.clone(),
            once: self.once,
            rest: within("a line's rest", self.rest, 0.0, f32::INFINITY)?,
            seconds: within("a line's time", self.seconds.unwrap_or(usual), 0.0, 600.0)?,
            reply: self.reply.clone(),
        })
    }
}
