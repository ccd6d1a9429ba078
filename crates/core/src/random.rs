//! Seeded random numbers.

use serde::{Deserialize, Serialize};

/// Where a world's random numbers start. The same seed and inputs give the same run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// A SplitMix64 stream. Its whole state is one number, so it saves as plain data.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: Seed, stream: u64) -> Self {
        Self(Self(Self(seed.0).bits() ^ stream).bits())
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Where it has got to.
    pub fn position(self) -> u64 {
        self.0
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// An index drawn in proportion to the weights. `None` if none is positive.
    pub fn weighted(&mut self, weights: &[f32]) -> Option<usize> {
        let mut left = self.unit() * weights.iter().map(|weight| weight.max(0.0)).sum::<f32>();
        let found = weights.iter().position(|weight| {
            left -= weight.max(0.0);
            left < 0.0
        });
        found.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }
}
