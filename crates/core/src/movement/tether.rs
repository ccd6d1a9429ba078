//! A circle that an NPC's own brain may not take it out of.

use std::sync::Arc;

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::crowd::Goal;
use denizen_nav::math::{flat, lift};
use denizen_nav::path::Limits;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::conditions::StimulusKind;
use crate::conditions::{Bits, HEAR_COMBAT};

const HEAR_DANGER: Bits = HEAR_COMBAT << StimulusKind::Danger as u32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tether {
    pub centre: Vec3,
    pub radius: f32,
    /// It holds even when the NPC hears danger.
    pub is_strict: bool,
}

impl Tether {
    /// A goal outside the circle becomes the nearest point of that, or as near to it as can be had.
    pub fn hold(self, goal: &mut Goal, limits: &mut Arc<Limits>, conditions: Bits) {
        let offset = flat(goal.point - self.centre);
        if offset.length() > self.radius + goal.within.min(self.radius)
            && (self.is_strict || conditions & HEAR_DANGER == 0)
        {
            goal.point = self.centre + lift(offset.clamp_length_max(self.radius), 0.0);
            goal.within = 0.1;
            // A way round a wall would leave the circle.
            let limits = Arc::make_mut(limits);
            limits.partial = true;
            limits.max_distance = limits.max_distance.min(self.radius * 3.0 + 2.0);
        }
    }

    pub fn audit(self) -> Audit {
        require(
            self.centre.is_modest() && self.radius.is_modest() && self.radius >= 0.0,
            "a tether is out of range",
        )
    }
}
