//! Sets of slots, so that a phase skips those that need nothing from it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SlotSet {
    words: Vec<u64>,
    count: usize,
}

impl SlotSet {
    /// Runs of slots start and end on a multiple of this.
    pub const GRAIN: usize = 64;

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / Self::GRAIN).is_some_and(|word| word >> (slot % Self::GRAIN) & 1 == 1)
    }

    /// Whether one that was read back is true to its count, and within so many slots.
    pub fn is_sound(&self, slots: usize) -> bool {
        self.iter().count() == self.count && self.iter().all(|slot| slot < slots)
    }

    pub(crate) fn set(&mut self, slot: usize, is_in: bool) {
        if self.contains(slot) != is_in {
            self.words.resize(self.words.len().max(slot / Self::GRAIN + 1), 0);
            self.words[slot / Self::GRAIN] ^= 1 << (slot % Self::GRAIN);
            self.count = if is_in { self.count + 1 } else { self.count - 1 };
        }
    }

    /// In order.
    #[inline]
    pub fn iter(&self) -> Slots<'_> {
        self.run(0, usize::MAX)
    }

    /// Those among `length` slots, counted from `first`.
    #[inline]
    pub fn run(&self, first: usize, length: usize) -> Slots<'_> {
        let words = self.words.get(first / Self::GRAIN..).unwrap_or_default();
        Slots { words: words[..words.len().min(length / Self::GRAIN)].iter(), word: 0, end: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Slots<'a> {
    words: std::slice::Iter<'a, u64>,
    /// What is left of the present word, and the slot just past it.
    word: u64,
    end: usize,
}

impl Iterator for Slots<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            (self.word, self.end) = (*self.words.next()?, self.end + SlotSet::GRAIN);
        }
        let slot = self.end - SlotSet::GRAIN + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(slot)
    }
}
