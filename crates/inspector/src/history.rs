//! A world's past: a copy now and then, and the tape that leads on from each.

use std::collections::VecDeque;

use denizen_core::World;
use denizen_core::internal::peek::Peek;
use denizen_core::internal::{TapeEntry, TapeOwner, WorldInternals};

/// The NPCs that all the copies may hold between them, at about 2 KiB each.
const ROOM: usize = 150_000;
/// What a copy of a world with nobody in it counts as.
const LEAST_WEIGHT: usize = 20;
/// A world of more than this many is copied less often.
const FEW: usize = 250;

struct Stretch {
    start: World,
    entries: Vec<TapeEntry>,
}

/// A world that is being played again.
pub struct Past {
    pub world: World,
    /// Its stretch's number, and the entries of that which it has played.
    stretch: u64,
    played: usize,
}

pub struct History {
    owner: TapeOwner,
    seconds: f32,
    stretches: VecDeque<Stretch>,
    /// The number of the first.
    first: u64,
}

impl History {
    pub fn new(seconds: f32) -> Self {
        Self { owner: TapeOwner::default(), seconds, stretches: VecDeque::new(), first: 0 }
    }

    /// The earliest tick that it can go back to.
    pub fn begins(&self) -> Option<u64> {
        self.stretches.front().map(|stretch| stretch.start.tick())
    }

    pub fn follow(&mut self, world: &mut World) {
        let population = Peek(world).population();
        let is_kept = self.seconds > 0.0 && population <= ROOM / 3;
        let tape = world.change_tape(&self.owner, is_kept).filter(|tape| !tape.is_broken);
        if !is_kept {
            return self.forget(self.stretches.len());
        }
        let period = u64::from(world.tick_rate()) * if population <= FEW { 1 } else { 3 };
        let is_due = match tape.zip(self.stretches.back_mut()) {
            Some((tape, last)) => {
                last.entries.extend(tape.entries);
                world.tick() >= last.start.tick() + period
            }
            None => true,
        };
        if is_due {
            self.add(world.clone(), Vec::new());
        }
    }

    /// Whatever it held from that tick on has been undone.
    pub fn add(&mut self, start: World, entries: Vec<TapeEntry>) {
        let oldest = start.time() - f64::from(self.seconds);
        while self.stretches.pop_back_if(|last| last.start.tick() >= start.tick()).is_some() {}
        self.stretches.push_back(Stretch { start, entries });
        let mut weight = 0;
        let fits = |stretch: &&Stretch| {
            weight += Peek(&stretch.start).population() + LEAST_WEIGHT;
            weight <= ROOM && stretch.start.time() >= oldest
        };
        let kept = self.stretches.iter().rev().take_while(fits).count().max(1);
        self.forget(self.stretches.len() - kept);
    }

    pub fn clear(&mut self) {
        self.forget(self.stretches.len());
    }

    fn forget(&mut self, count: usize) {
        self.stretches.drain(..count);
        self.first += count as u64;
    }

    /// Adds to the tape of the last copy.
    pub fn extend(&mut self, entries: Vec<TapeEntry>) {
        if let Some(last) = self.stretches.back_mut() {
            last.entries.extend(entries);
        }
    }

    /// The world when this many ticks had run, or as near to that as is kept.
    pub fn recall(&self, tick: u64) -> Option<Past> {
        let index = self.stretches.partition_point(|stretch| stretch.start.tick() <= tick).saturating_sub(1);
        let world = self.stretches.get(index)?.start.clone();
        let mut past = Past { world, stretch: self.first + index as u64, played: 0 };
        while past.world.tick() < tick && self.step(&mut past) {}
        Some(past)
    }

    /// Plays one tick again, and says whether there was one.
    pub fn step(&self, past: &mut Past) -> bool {
        let tick = past.world.tick();
        let Some(index) = past.stretch.checked_sub(self.first).map(|index| index as usize) else {
            return false;
        };
        let entries = self.stretches.get(index).map_or(&[][..], |stretch| &stretch.entries);
        let next = self.stretches.get(index + 1).map(|next| &next.start);
        // A tape may run on past the start of the next stretch, into what was undone.
        for entry in entries.iter().skip(past.played).filter(|_| next.is_none_or(|next| next.tick() > tick)) {
            past.played += 1;
            past.world.play_back(entry);
            if past.world.tick() > tick {
                return true;
            }
        }
        let Some(next) = next else { return false };
        *past = Past { world: next.clone(), stretch: past.stretch + 1, played: 0 };
        next.tick() > tick || self.step(past)
    }
}
