//! The numbers by which a host knows fixtures. They outlast an edit to the level, which renumbers the gates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::save::audit::{Audit, require};

/// A fixture's number has 24 bits.
const MOST_ISSUED: u32 = 1 << 23;

/// Until an edit, this is empty and a gate's number is its index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FixtureNumbers {
    /// By gate. Later gates are numbered in order from `issued`.
    numbers: Vec<u32>,
    issued: u32,
    #[serde(skip)]
    gates: BTreeMap<u32, u32>,
}

impl FixtureNumbers {
    pub fn number(&self, gate: u32) -> u32 {
        let later = || (gate - self.numbers.len() as u32).saturating_add(self.issued);
        self.numbers.get(gate as usize).copied().unwrap_or_else(later)
    }

    pub fn gate(&self, number: u32) -> Option<u32> {
        let later = number.checked_sub(self.issued).map(|later| later + self.numbers.len() as u32);
        later.or_else(|| self.gates.get(&number).copied())
    }

    /// `places` has each old gate's index among the `count` that there now are.
    pub fn carry(&mut self, places: &[Option<usize>], count: usize) {
        if places.len() != count || (0..).zip(places).any(|(old, &new)| new != Some(old)) {
            let mut kept = vec![None; count];
            for (old, place) in (0..).zip(places) {
                if let Some(number) = place.and_then(|place| kept.get_mut(place)) {
                    *number = Some(self.number(old));
                }
            }
            let mut issued = self.number(places.len() as u32);
            let mut issue = || {
                issued += 1;
                issued - 1
            };
            self.numbers = kept.into_iter().map(|number| number.unwrap_or_else(&mut issue)).collect();
            self.issued = issued;
        }
        self.gates = self.numbers.iter().copied().zip(0..).collect();
    }

    /// Of one that was read back, beside so many gates.
    pub fn audit(&self, gates: usize) -> Audit {
        let mut sorted = self.numbers.clone();
        sorted.sort_unstable();
        let is_sound = sorted.len() <= gates
            && self.issued < MOST_ISSUED
            && sorted.is_sorted_by(|a, b| a < b)
            && sorted.last().is_none_or(|&last| last < self.issued);
        require(is_sound, "the numbers of the fixtures are out of range")
    }
}
