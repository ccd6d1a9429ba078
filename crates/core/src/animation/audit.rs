//! Whether what an NPC plays, as it was read back, suits its kind.

use denizen_nav::audit::{Audit, Modest, require};

use super::animator::{Animator, Playing};
use super::rig::Rig;
use crate::clock::Clock;

/// A clip's highest rate times a task's, and a little for rounding.
const HIGHEST_RATE: f32 = 10_001.0;

impl Playing {
    /// A time past the end, or much to spare, would have a looping clip go round for ever.
    pub fn audit(&self, rig: &Rig, weapons: usize, clock: Clock) -> Audit {
        let Some(clip) = rig.clips.get(usize::from(self.clip)) else {
            return require(false, "a clip that the kind lacks is playing");
        };
        let has_blade = self.blade.is_none_or(|blade| usize::from(blade) < weapons);
        require(has_blade, "a blade that the kind lacks is swung")?;
        require(
            (-1.0..=clip.seconds * 1.01).contains(&self.time)
                && (0.0..=HIGHEST_RATE).contains(&self.rate)
                && (0.0..=clock.tick_seconds()).contains(&self.spare),
            "a clip's time or rate is out of range",
        )
    }
}

impl Animator {
    pub fn audit(&self, rig: &Rig, weapons: usize, clock: Clock) -> Audit {
        #[rustfmt::skip]
        let Self {
            whole, stand_in, fading, upper, upper_weight, aim,
            gait: _, random: _, body_groups: _, touched: _,
        } = self;
        let (fading, left) = fading.unzip();
        let phase = stand_in.as_ref().map(|clip| clip.phase);
        require(
            [left, phase, Some(*upper_weight)].is_modest() && aim.is_modest(),
            "a clip's weight or an aim is out of range",
        )?;
        [*whole, *upper, fading].iter().flatten().try_for_each(|playing| playing.audit(rig, weapons, clock))
    }
}
