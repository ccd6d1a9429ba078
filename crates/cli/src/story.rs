//! Tells a run in a few lines: the first time that each notable thing happened, and how it all ended.

use std::collections::{BTreeMap, BTreeSet};

use denizen::{Error, EventKind, Id, World};

use crate::narration::{gist, narrate, subject};
use crate::terminal;
use crate::words::{called, counted, hash, rounded, timed};

/// How many lines there may be before the lesser ones are left out, and before all are.
const MOST_LESSER: usize = 14;
const MOST_LINES: usize = 22;
/// How many may be told of as doing the same lesser thing.
const MOST_ALIKE: usize = 3;
const MOST_FAULTS: usize = 20;

#[derive(Default)]
pub struct Story {
    lines: Vec<String>,
    left_out: usize,
    /// Who has done what, so that it is told only once.
    told: BTreeSet<(Option<Id>, String)>,
    /// How many have done each thing.
    doers: BTreeMap<String, usize>,
    blows: usize,
    faults: Vec<Error>,
    replies: Vec<String>,
}

/// A function that keeps running away does so in other words, at the same line.
fn is_alike(known: &Error, error: &Error) -> bool {
    let is_script = known.kind() == denizen::ErrorKind::Script && known.line().is_some();
    known == error || (is_script && (known.file(), known.line()) == (error.file(), error.line()))
}

impl Story {
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    pub fn replies(&self) -> &[String] {
        &self.replies
    }

    /// What a script asked to be told is never left out.
    pub fn reply(&mut self, world: &World, reply: String) {
        self.lines.push(timed(world.time(), &reply));
        self.replies.push(reply);
    }

    pub fn follow(&mut self, world: &World) {
        for event in world.events() {
            match &event.kind {
                EventKind::Damaged { .. } => self.blows += 1,
                EventKind::Fault { error, .. }
                    if self.faults.len() < MOST_FAULTS
                        && !self.faults.iter().any(|known| is_alike(known, error)) =>
                {
                    terminal::show_error("warning", error);
                    self.faults.push(error.clone());
                }
                _ => {}
            }
            let Some((phrase, is_major)) = narrate(world, event) else { continue };
            let entity = event.name.as_deref().filter(|_| event.id.is_none()).unwrap_or_default();
            if !self.told.insert((event.id, format!("{entity} {}", gist(&phrase)))) {
                continue;
            }
            let (doers, told) = (
                self.doers.entry(gist(&phrase).to_owned()).or_default(),
                self.lines.len() - self.replies.len(),
            );
            *doers += 1;
            if told >= MOST_LINES || !is_major && (told >= MOST_LESSER || *doers > MOST_ALIKE) {
                self.left_out += 1;
                continue;
            }
            let seconds = event.tick as f64 / f64::from(world.tick_rate());
            self.lines.push(timed(seconds, &format!("{} {phrase}", subject(world, event))));
        }
    }

    /// What has happened, with no summary.
    pub fn into_lines(mut self) -> Vec<String> {
        if self.left_out > 0 {
            self.lines.push(format!("          and {} more", self.left_out));
        }
        self.lines
    }

    pub fn tell(self, world: &World, title: &str) -> Vec<String> {
        let mut states = BTreeMap::<&str, usize>::new();
        for npc in world.npcs() {
            let is_own = matches!(npc.layer(), denizen::Layer::Own | denizen::Layer::Dead);
            *states.entry(if is_own { npc.state() } else { "under orders or held" }).or_default() += 1;
        }
        let states: Vec<String> = states.iter().map(|(state, count)| format!("{count} {state}")).collect();
        let players = world.everyone().filter(|someone| someone.is_player()).map(|player| {
            let name = called(world, player.id());
            if player.is_alive() {
                format!("{name} has {} health", rounded(player.health()))
            } else {
                format!("{name} is dead")
            }
        });
        let mut ending = Vec::new();
        if !states.is_empty() {
            ending.push(states.join(", "));
        }
        ending.extend(players);
        ending.push(format!("{} landed", counted(self.blows, "blow")));
        let mut lines = vec![format!(
            "{title}: {}, {} s at {} Hz",
            counted(world.npcs().count(), "NPC"),
            (world.time() * 100.0).round() / 100.0,
            world.tick_rate()
        )];
        lines.extend(self.lines);
        if self.left_out > 0 {
            lines.push(format!("          and {} more; --events FILE lists everything", self.left_out));
        }
        lines.push(format!("At the end: {}.", ending.join("; ")));
        lines.push(format!("State hash: {}", hash(world.state_hash())));
        lines
    }
}
