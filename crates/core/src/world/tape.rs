//! A tape of all that a host does to a world, from which the same run can be made again.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::World;
use super::border::BorderInput;
use super::inputs::Input;
use crate::ability::Landing;
use crate::combat::Blow;
use crate::population::Host;
use crate::senses::SightLine;

/// One thing that the host did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry(Step);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Step {
    Input(Box<Input>),
    /// With the answers of the host's rules, if it had any, and the digest of the world after it.
    Tick(Option<Vec<Answer>>, u64),
    Border(Box<BorderInput>),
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
pub struct TapeOwner(Arc<()>);

/// Passes questions on to a host, and keeps its answers.
struct RecordingHost<'a, 'h> {
    host: &'a mut (dyn Host + 'h),
    answers: Vec<Answer>,
}

impl Host for RecordingHost<'_, '_> {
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
struct ReplayedHost<'a>(std::slice::Iter<'a, Answer>);

impl Host for ReplayedHost<'_> {
    fn see(&mut self, lines: &mut [SightLine]) {
        if let Some(Answer::Sight(answers)) = self.0.next() {
            for (line, &clear) in lines.iter_mut().zip(answers) {
                line.clear = clear;
            }
        }
    }

    fn abilities(&mut self, landings: &mut [Landing]) {
        if let Some(Answer::Abilities(answers)) = self.0.next() {
            for (landing, &taken_over) in landings.iter_mut().zip(answers) {
                landing.taken_over = taken_over;
            }
        }
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        if let Some(Answer::Damage(answers)) = self.0.next() {
            for (blow, answer) in blows.iter_mut().zip(answers) {
                blow.clone_from(answer);
            }
        }
    }
}

/// Each recorder's tape, and the world's count of jumps. A clone of the world is not being recorded.
#[derive(Default)]
pub(super) struct Tapes {
    tapes: Vec<(Weak<()>, Tape)>,
    pub jumps: u64,
}

impl Clone for Tapes {
    fn clone(&self) -> Self {
        Self { tapes: Vec::new(), jumps: self.jumps }
    }
}

impl Tapes {
    pub fn note_jump(&mut self) {
        self.jumps += 1;
        for (_, tape) in &mut self.tapes {
            tape.is_broken = true;
        }
    }

    #[inline]
    pub fn note(&mut self, input: impl FnOnce() -> Input) {
        if !self.tapes.is_empty() {
            self.add(Entry(Step::Input(Box::new(input()))));
        }
    }

    pub fn note_border(&mut self, input: &BorderInput) {
        if !self.tapes.is_empty() {
            self.add(Entry(Step::Border(input.clone().into())));
        }
    }

    fn add(&mut self, entry: Entry) {
        self.tapes.retain(|(recorder, _)| recorder.strong_count() > 0);
        let copies = std::iter::repeat_n(entry, self.tapes.len());
        for ((_, tape), entry) in self.tapes.iter_mut().zip(copies) {
            tape.entries.push(entry);
        }
    }
}

impl World {
    /// Runs one tick, and puts it on the tapes if there are any.
    pub(super) fn run_taped_tick(&mut self, host: Option<&mut (dyn Host + '_)>) {
        if self.tapes.tapes.is_empty() {
            return self.run_tick(host);
        }
        let mut recording = host.map(|host| RecordingHost { host, answers: Vec::new() });
        let digest = self.run_digested_tick(recording.as_mut().map(|recording| recording as &mut dyn Host));
        self.tapes.add(Entry(Step::Tick(recording.map(|recording| recording.answers), digest)));
    }

    fn run_digested_tick(&mut self, host: Option<&mut dyn Host>) -> u64 {
        let told = self.sim.npcs.pending.events.len();
        self.run_tick(host);
        self.digest(self.sim.npcs.pending.events.len().saturating_sub(told))
    }

    /// Starts a new tape for a recorder, or with `is_taping` false none, and returns the one that it had.
    pub(crate) fn change_tape(&mut self, owner: &TapeOwner, is_taping: bool) -> Option<Tape> {
        let (tapes, recorder) = (&mut self.tapes.tapes, Arc::downgrade(&owner.0));
        let old = tapes.iter().position(|known| known.0.ptr_eq(&recorder)).map(|at| tapes.remove(at).1);
        if is_taping {
            tapes.push((recorder, Tape::default()));
        }
        old
    }

    /// Does again what a host did. Says whether the world then was as it is now.
    pub(crate) fn play_back(&mut self, entry: &Entry) -> bool {
        match &entry.0 {
            Step::Input(input) => {
                // One that was refused when it was made is refused again.
                _ = Input::clone(input).apply(self);
                true
            }
            Step::Border(input) => {
                _ = self.apply_at_border(BorderInput::clone(input));
                true
            }
            Step::Tick(answers, digest) => {
                let mut replay = answers.as_ref().map(|answers| ReplayedHost(answers.iter()));
                let agrees =
                    self.run_digested_tick(replay.as_mut().map(|replay| replay as &mut dyn Host)) == *digest;
                self.publish();
                agrees
            }
        }
    }
}
