//! Choosing what to say: the most specific line that fits the moment, and that has not been worn out.

use std::sync::Arc;

use super::Me;
use crate::brain::condition::Test;
use crate::brain::names::Variable;
use crate::error::Result;
use crate::social::{Remark, SocialIntent};
use crate::value::{Arguments, Id, Value};

/// The usual seconds for which a remark waits for its turn.
const PATIENCE: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Once {
    #[default]
    No,
    ForEach,
    ForAll,
}

pub(crate) struct CompiledLine {
    /// From its concept and its words, so that it is the same line in every kind and after an edit.
    pub key: u64,
    pub words: Arc<str>,
    /// How many things must hold.
    pub specificity: usize,
    pub test: Option<Test>,
    pub facts: Arguments,
    pub once: Once,
    pub rest: f32,
    pub seconds: f32,
    pub reply: Option<Arc<str>>,
}

impl<'a> Me<'a> {
    /// Says its best [`Line`](crate::Line) for a concept, if it has one and gets a turn within 5 s.
    /// `facts` is a record or nothing. The listener, if there is one, makes any reply.
    pub fn bark(&mut self, concept: &str, facts: Value, listener: Option<Id>) -> Result<()> {
        let concept = self.world.catalog.glossary.concept(concept)?;
        self.remark(concept, facts.into_arguments("the facts")?, listener, Some(PATIENCE));
        Ok(())
    }

    /// As `bark`, but at once, over anyone else.
    pub fn bark_now(&mut self, concept: &str, facts: Value, listener: Option<Id>) -> Result<()> {
        let concept = self.world.catalog.glossary.concept(concept)?;
        self.remark(concept, facts.into_arguments("the facts")?, listener, None);
        Ok(())
    }

    /// With no patience it is urgent.
    pub(crate) fn remark(
        &mut self,
        concept: Arc<str>,
        facts: Arguments,
        listener: Option<Id>,
        patience: Option<f32>,
    ) {
        if self.species.barks.contains_key(&concept) {
            let ticks = [self.tick(), self.world.clock.after(patience.unwrap_or(0.5))];
            self.mind.rare.edit().voice.queue(Remark {
                concept,
                facts,
                listener,
                ticks,
                is_urgent: patience.is_none(),
            });
            self.intend(SocialIntent::Bark);
        }
    }

    /// Asks again to make the remark that is waiting.
    pub(super) fn await_turn(&mut self) {
        let Some(&Remark { ticks: [first, last], is_urgent, .. }) = self.mind.rare.voice.pending() else {
            return;
        };
        if self.tick() < first {
            self.wake_at(first);
        } else if self.tick() > last {
            self.mind.rare.edit().voice.conclude("it got no turn to speak");
        } else if is_urgent || self.is_quiet_nearby() {
            self.intend(SocialIntent::Bark);
        }
    }

    /// The line for a remark, with its facts filled in, or else why there is none.
    pub(crate) fn choose_line(
        &mut self,
        remark: &Remark,
    ) -> Result<(&'a CompiledLine, Arc<str>), &'static str> {
        let lines = self.species.barks.get(&remark.concept).map_or(&[][..], Vec::as_slice);
        let (lines_said, mut why) = (&self.world.society.lines_said, "no line fits");
        for peers in lines.chunk_by(|a, b| a.specificity == b.specificity) {
            let mut open = Vec::new();
            for line in peers {
                match self.fits(line, remark) {
                    true if self.is_spent(line) => why = "it has said all that fit",
                    true => open.push(line),
                    false => {}
                }
            }
            let stalest = open.iter().map(|line| lines_said.get(&line.key)).min();
            open.retain(|line| Some(lines_said.get(&line.key)) == stalest);
            if !open.is_empty() {
                let line = open[((self.random() * open.len() as f32) as usize).min(open.len() - 1)];
                return Ok((line, self.fill_in(&line.words, remark)));
            }
        }
        Err(why)
    }

    fn fits(&mut self, line: &CompiledLine, remark: &Remark) -> bool {
        let holds = |(name, wanted): &(Arc<str>, Value)| match (self.fact(name, remark), wanted) {
            (Some(Value::Id(id)), Value::Text(word)) => self.other(id).is_some_and(|other| {
                other.name() == Some(word) || other.is_of_kind(word) || other.faction() == &**word
            }),
            (fact, Value::Flag(is_set)) => fact.is_some_and(|fact| fact.is_set()) == *is_set,
            (fact, _) => fact.as_ref() == Some(wanted),
        };
        let lacks = |(quoted, name)| line.words.contains::<&str>(quoted) && self.fact(name, remark).is_none();
        ![("{listener}", "listener"), ("{enemy}", "enemy")].into_iter().any(lacks)
            && line.facts.iter().all(holds)
            && line.test.as_ref().is_none_or(|test| test.holds(self))
    }

    fn is_spent(&self, line: &CompiledLine) -> bool {
        let (clock, said_on) = (self.world.clock, self.mind.rare.voice.said_on(line.key));
        match line.once {
            Once::No => said_on
                .is_some_and(|tick| clock.seconds_at(clock.tick.saturating_sub(tick)) < line.rest.into()),
            Once::ForEach => said_on.is_some(),
            Once::ForAll => said_on.is_some() || self.world.society.lines_said.contains_key(&line.key),
        }
    }

    /// One that came with the remark, or else one that is always known.
    fn fact(&self, name: &str, remark: &Remark) -> Option<Value> {
        let find = |known: &[Arc<str>]| known.iter().position(|known| **known == *name);
        let variable = find(&self.species.variables)
            .map(Variable::Own)
            .or(find(&self.species.shared).map(Variable::Shared));
        let given = remark.facts.iter().find(|fact| *fact.0 == *name).map(|fact| &fact.1);
        given.or(variable.map(|variable| self.read(variable))).cloned().or_else(|| match name {
            "speaker" => Some(self.id.into()),
            "listener" => Some(remark.listener?.into()),
            "enemy" => Some(self.enemy()?.into()),
            _ => None,
        })
    }

    /// Braces round anything that is no fact are left as they are.
    fn fill_in(&self, words: &str, remark: &Remark) -> Arc<str> {
        let mut pieces = words.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let fact = piece.split_once('}').and_then(|(name, rest)| Some((self.fact(name, remark)?, rest)));
            filled += &match fact {
                Some((Value::Id(id), rest)) => {
                    format!("{}{rest}", self.other(id).map_or("someone", |other| other.label()))
                }
                Some((value, rest)) => format!("{value}{rest}"),
                None => format!("{{{piece}"),
            };
        }
        filled.into()
    }
}
