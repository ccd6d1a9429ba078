//! A priority queue for a search that usually goes on from where it has just been.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

/// Greater than any entry.
pub const NOTHING: u64 = u64::MAX;

/// Up to this many entries are quicker to look through than to sort.
const FEW: usize = 24;

/// Gives out the least entry first. The others are only sorted once one of them is wanted.
pub struct Queue {
    /// The least entry since the last was taken.
    held: u64,
    /// It may have holes of `NOTHING`.
    unsorted: Vec<u64>,
    sorted: BinaryHeap<Reverse<u64>>,
    /// The least in those two.
    runner_up: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self { held: NOTHING, unsorted: Vec::new(), sorted: BinaryHeap::new(), runner_up: NOTHING }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        (self.held, self.runner_up) = (NOTHING, NOTHING);
        self.unsorted.clear();
        self.sorted.clear();
    }

    /// `NOTHING` is left out. No branch depends on the entries, which a processor could not predict.
    #[inline(always)]
    pub fn add<const COUNT: usize>(&mut self, entries: [u64; COUNT]) {
        let (mut held, mut runner_up, mut count) = (self.held, self.runner_up, 0);
        let first = self.unsorted.len();
        self.unsorted.extend([NOTHING; COUNT]);
        let room = &mut self.unsorted[first..];
        for entry in entries {
            let other = held.max(entry);
            (held, runner_up, room[count]) = (held.min(entry), runner_up.min(other), other);
            count += usize::from(other != NOTHING);
        }
        self.unsorted.truncate(first + count);
        (self.held, self.runner_up) = (held, runner_up);
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<u64> {
        let held = std::mem::replace(&mut self.held, NOTHING);
        if held < self.runner_up {
            return Some(held);
        }
        if self.sorted.is_empty() && self.unsorted.len() <= FEW {
            let least = std::mem::replace(&mut self.runner_up, NOTHING);
            for entry in &mut self.unsorted {
                *entry = select_unpredictable(*entry == least, held, *entry);
                self.runner_up = self.runner_up.min(*entry);
            }
            return (least != NOTHING).then_some(least);
        }
        self.unsorted
            .drain(..)
            .filter(|&entry| entry != NOTHING)
            .for_each(|entry| self.sorted.push(Reverse(entry)));
        let least = match held {
            NOTHING => self.sorted.pop()?.0,
            _ => std::mem::replace(&mut self.sorted.peek_mut()?.0, held),
        };
        self.runner_up = self.sorted.peek().map_or(NOTHING, |next| next.0);
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn entries_come_out_least_first_however_long_the_queue() {
        for length in [0, 3, FEW / 2, FEW * 8] {
            let (mut queue, mut expected) = (Queue::default(), BTreeSet::new());
            for turn in 0..length as u64 {
                let entries = [0, 1, 2].map(|lane| (turn * 3 + lane).wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let entries = entries.map(|entry| if entry % 5 == 0 { NOTHING } else { entry });
                queue.add(entries);
                expected.extend(entries.into_iter().filter(|&entry| entry != NOTHING));
                assert_eq!(queue.take(), expected.pop_first());
            }
            assert!(std::iter::from_fn(|| queue.take()).eq(expected));
        }
    }
}
