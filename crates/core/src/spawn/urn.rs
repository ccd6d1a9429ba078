//! A pool's members, from which candidates are drawn by weight in logarithmic time.

use serde::{Deserialize, Serialize};

use super::table::Member;
use crate::random::Random;

/// Weights are summed as whole numbers of this many to 1, so that no run of changes makes a sum drift.
/// Saves hold the sums, which a load checks, so this must not change.
const GRAINS: f64 = 1e5;
/// What those with no weight share, as if every candidate had none.
const AVERAGE: f64 = 100.0 * GRAINS;
const WEIGHTED: usize = 0;
const UNWEIGHTED: usize = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Urn {
    members: Vec<Member>,
    /// Two Fenwick trees over the candidates: of their weights, and of a 1 for each that has none.
    sums: Vec<[u64; 2]>,
    candidates: u32,
}

impl Urn {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Adds a member that is no candidate yet, and gives its place.
    pub fn push(&mut self, member: Member) -> u32 {
        let place = self.members.len();
        let first = place & (place + 1);
        self.sums
            .push([WEIGHTED, UNWEIGHTED].map(|tree| self.before(place, tree) - self.before(first, tree)));
        self.members.push(member);
        place as u32
    }

    /// Only for a change: it must not be so already.
    pub fn set_candidate(&mut self, place: u32, weight: f32, is_candidate: bool) {
        let tree = if weight > 0.0 { WEIGHTED } else { UNWEIGHTED };
        let sign = if is_candidate { 1 } else { -1 };
        let change = ((f64::from(weight) * GRAINS).round() as i64).max(1) * i64::from(sign);
        let mut node = place as usize;
        while let Some(sums) = self.sums.get_mut(node) {
            sums[tree] = sums[tree].wrapping_add_signed(change);
            node |= node + 1;
        }
        self.candidates = self.candidates.wrapping_add_signed(sign);
    }

    /// With `has_chances` the weights are percentages, and those with none share what is left of 100.
    pub fn draw(&self, random: &mut Random, has_chances: bool) -> Option<Member> {
        if self.candidates == 0 {
            return None;
        }
        let totals = [WEIGHTED, UNWEIGHTED].map(|tree| self.before(self.members.len(), tree));
        let weighted = totals[WEIGHTED] as f64;
        let shared = totals[UNWEIGHTED] as f64 * AVERAGE / f64::from(self.candidates);
        let all = if has_chances { weighted.max(AVERAGE) } else { weighted + shared };
        let tree =
            if totals[UNWEIGHTED] == 0 || fine_unit(random) * all < weighted { WEIGHTED } else { UNWEIGHTED };
        let mark = ((fine_unit(random) * totals[tree] as f64) as u64).min(totals[tree] - 1);
        Some(self.members[self.place_of(mark, tree)])
    }

    /// The sum over the places before `end`.
    fn before(&self, mut end: usize, tree: usize) -> u64 {
        let mut sum = 0;
        while end > 0 {
            sum += self.sums[end - 1][tree];
            end &= end - 1;
        }
        sum
    }

    /// The place at which the running sum passes `mark`.
    fn place_of(&self, mut mark: u64, tree: usize) -> usize {
        let mut place = 0;
        for stride in (0..=self.sums.len().ilog2()).rev().map(|bit| 1 << bit) {
            if let Some(sums) = self.sums.get(place + stride - 1).filter(|sums| sums[tree] <= mark) {
                mark -= sums[tree];
                place += stride;
            }
        }
        place
    }
}

/// From 0 up to 1, in 48 bits. The usual 24 would favour some members of a large pool.
fn fine_unit(random: &mut Random) -> f64 {
    f64::from(random.unit()) + f64::from(random.unit()) / f64::from(1 << 24)
}
