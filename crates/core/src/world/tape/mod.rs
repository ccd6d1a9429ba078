//! A tape of all that a host does to a world, from which the same run can be made again.

#![expect(missing_docs, reason = "only sibling crates see these")]

mod digest;
pub(crate) mod inputs;

use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::World;
use super::host::Host;
use crate::ability::Landing;
use crate::combat::Blow;
use crate::senses::SightLine;
use inputs::Input;

/// One thing that the host did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry(Deed);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Deed {
    Input(Box<Input>),
    /// With the answers of the host's rules, if it had any, and the digest of the world after it.
    Tick(Option<Vec<Answer>>, u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Answer {
    Sight(Vec<Option<bool>>),
    Damage(Vec<Blow>),
    Abilities(Vec<bool>),
}

#[derive(Debug, Default)]
pub struct Tape {
    pub entries: Vec<Entry>,
    /// The world has been restored, loaded or reloaded, so the entries do not lead to it.
    pub is_broken: bool,
}

/// Stands for one who keeps a tape of a world. Once it is dropped, nothing more is kept for them.
#[derive(Debug, Default)]
pub struct Reel(Arc<()>);

/// Each keeper's tape.
#[derive(Default)]
pub(super) struct Reels(Vec<(Weak<()>, Tape)>);

/// Where a world keeps its tapes, and its count of jumps. A clone of the world is not being recorded.
#[derive(Default)]
pub(super) struct Deck(pub Option<Box<Reels>>, u64);

impl Clone for Deck {
    fn clone(&self) -> Self {
        Self(None, self.1)
    }
}

impl Deck {
    pub fn broken(mut self) -> Self {
        self.0.iter_mut().flat_map(|reels| &mut reels.0).for_each(|(_, tape)| tape.is_broken = true);
        self.1 += 1;
        self
    }

    pub fn jumps(&self) -> u64 {
        self.1
    }
}

/// Opens each of a world's inputs: puts the call on the tape, and makes it with the tape out, so that the inputs
/// which it calls in turn are not put there too.
macro_rules! taped {
    ($world:ident.$method:ident($($argument:ident),*)) => {
        if let Some(mut tape) = $world.tape.0.take() {
            tape.note($crate::world::tape::inputs::Input::$method($($argument.to_owned().into()),*));
            let outcome = $world.$method($($argument),*);
            $world.tape.0 = Some(tape);
            return outcome;
        }
    };
}
pub(super) use taped;

impl Reels {
    pub(super) fn note(&mut self, input: Input) {
        self.add(Entry(Deed::Input(Box::new(input))));
    }

    fn add(&mut self, entry: Entry) {
        self.0.retain(|(keeper, _)| keeper.strong_count() > 0);
        let copies = std::iter::repeat_n(entry, self.0.len());
        self.0.iter_mut().zip(copies).for_each(|((_, tape), entry)| tape.entries.push(entry));
    }
}

/// Passes questions on to a host, and keeps its answers.
struct Listener<'a, 'h> {
    host: &'a mut (dyn Host + 'h),
    answers: Vec<Answer>,
}

impl Host for Listener<'_, '_> {
    fn see(&mut self, lines: &mut [SightLine]) {
        self.host.see(lines);
        self.answers.push(Answer::Sight(lines.iter().map(|line| line.clear).collect()));
    }

    fn abilities(&mut self, landings: &mut [Landing]) {
        self.host.abilities(landings);
        self.answers.push(Answer::Abilities(landings.iter().map(|landing| landing.taken_over).collect()));
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        self.host.damage(blows);
        self.answers.push(Answer::Damage(blows.to_vec()));
    }
}

/// Gives the answers that a host once gave.
struct Parrot<'a>(std::slice::Iter<'a, Answer>);

impl Host for Parrot<'_> {
    fn see(&mut self, lines: &mut [SightLine]) {
        if let Some(Answer::Sight(answers)) = self.0.next() {
            lines.iter_mut().zip(answers).for_each(|(line, &clear)| line.clear = clear);
        }
    }

    fn abilities(&mut self, landings: &mut [Landing]) {
        if let Some(Answer::Abilities(answers)) = self.0.next() {
            landings
                .iter_mut()
                .zip(answers)
                .for_each(|(landing, &taken_over)| landing.taken_over = taken_over);
        }
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        if let Some(Answer::Damage(answers)) = self.0.next() {
            blows.iter_mut().zip(answers).for_each(|(blow, answer)| blow.clone_from(answer));
        }
    }
}

impl World {
    /// Runs one tick, and puts it on the tape if there is one.
    pub(super) fn run_taped_tick(&mut self, host: Option<&mut (dyn Host + '_)>) {
        let Some(mut tape) = self.tape.0.take() else { return self.run_tick(host) };
        let (mut listener, told) =
            (host.map(|host| Listener { host, answers: Vec::new() }), self.pending.events.len());
        self.run_tick(listener.as_mut().map(|listener| listener as &mut dyn Host));
        let digest = self.digest(self.pending.events.len().saturating_sub(told));
        tape.add(Entry(Deed::Tick(listener.map(|listener| listener.answers), digest)));
        self.tape.0 = Some(tape).filter(|reels| !reels.0.is_empty());
    }

    /// Puts a new tape on a reel, or with `is_taping` false none, and returns the one that was on it.
    pub(crate) fn change_tape(&mut self, reel: &Reel, is_taping: bool) -> Option<Tape> {
        let (mut reels, keeper) = (self.tape.0.take().unwrap_or_default(), Arc::downgrade(&reel.0));
        let old = reels.0.iter().position(|known| known.0.ptr_eq(&keeper)).map(|at| reels.0.remove(at).1);
        reels.0.extend(is_taping.then(|| (keeper, Tape::default())));
        self.tape.0 = Some(reels).filter(|reels| !reels.0.is_empty());
        old
    }

    /// Does again what a host did. Says whether the world then was as it is now.
    pub(crate) fn play_back(&mut self, entry: &Entry) -> bool {
        match &entry.0 {
            Deed::Input(input) => {
                Input::clone(input).apply(self);
                true
            }
            Deed::Tick(answers, digest) => {
                let (mut parrot, told) =
                    (answers.as_ref().map(|answers| Parrot(answers.iter())), self.pending.events.len());
                self.run_tick(parrot.as_mut().map(|parrot| parrot as &mut dyn Host));
                let agrees = self.digest(self.pending.events.len().saturating_sub(told)) == *digest;
                self.publish();
                agrees
            }
        }
    }

    /// A save for a recording, which spares itself the hash.
    pub(crate) fn keyframe(&self) -> Vec<u8> {
        self.save_with(0)
    }
}
