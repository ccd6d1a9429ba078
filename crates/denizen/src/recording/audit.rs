//! What can be checked of a recording as it is opened. Its keyframes, inputs and poses are checked as they are used.

use denizen_core::Result;
use denizen_core::internal::{MOST_TICKS, WORLD_LIMIT};

use super::{Label, Opening, RECORDING};

fn require(holds: bool, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(RECORDING.unsound(cause)) }
}

impl Opening {
    pub(super) fn audit(&self) -> Result<()> {
        require((1..=1000).contains(&self.tick_rate), "its tick rate is out of range")?;
        require((1e-5..=1e3).contains(&self.frame.metres_per_unit()), "its level's scale is out of range")?;
        require(
            self.vertices.iter().flatten().all(|length| length.abs() <= WORLD_LIMIT)
                && self.triangles.iter().flatten().all(|&corner| (corner as usize) < self.vertices.len()),
            "its level's geometry is malformed",
        )
    }
}

impl Label {
    /// Of a block whose packed contents take `size` bytes.
    pub(super) fn audit(self, before: Option<Self>, size: usize) -> Result<()> {
        let [first, last] = self.ticks;
        // Each tick leaves a digest, which cannot be packed.
        require(
            first <= last && last < MOST_TICKS && last - first <= size as u64,
            "a block claims ticks that it does not hold",
        )?;
        let follows = before.is_some_and(|before| before.ticks[1] == first);
        require(
            if self.is_jump { self.has_keyframe } else { follows },
            "a block does not follow from the last",
        )
    }
}
