//! An NPC's post: where it stood, and which way it faced, when something last disturbed it.

use denizen_nav::audit::{Audit, Modest, require};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::conditions::{
    Bits, DAMAGED, HAS_ENEMY, HEAR_SOUND, SEE_CORPSE, SEE_FEAR, SEE_FRIEND_HURT, SMELL_FOOD, SUSPICIOUS,
};

pub(crate) const DISTURBANCES: Bits =
    HAS_ENEMY | DAMAGED | HEAR_SOUND | SEE_FEAR | SEE_CORPSE | SEE_FRIEND_HURT | SMELL_FOOD | SUSPICIOUS;

/// It is at its post within this many metres, and this cosine of its facing.
pub(crate) const NEAR: f32 = 0.7;
pub(crate) const FACING: f32 = 0.985;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Post {
    pub position: Vec3,
    pub forward: Vec2,
}

impl Post {
    pub fn audit(self) -> Audit {
        require(self.position.is_modest() && self.forward.is_modest(), "a post is out of range")
    }
}
