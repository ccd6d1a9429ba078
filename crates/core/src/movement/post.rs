//! An NPC's post: where it stood, and which way it faced, when something last disturbed it.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::crowd::Footing;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::journey::Journey;
use super::turning::Facing;
use crate::brain::condition::Bits;
use crate::brain::control::Layer;
use crate::brain::me::Me;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::stock::conditions::{
    DAMAGED, HAS_ENEMY, HAS_LEADER, HAS_ROUTE, HEAR_SOUND, OFF_POST, SEE_CORPSE, SEE_FEAR, SEE_FRIEND_HURT,
    SMELL_FOOD, SUSPICIOUS,
};
use crate::world::intent::Intent;

const DISTURBANCES: Bits =
    HAS_ENEMY | DAMAGED | HEAR_SOUND | SEE_FEAR | SEE_CORPSE | SEE_FRIEND_HURT | SMELL_FOOD | SUSPICIOUS;
/// It is at its post within this many metres, and this cosine of its facing.
const NEAR: f32 = 0.7;
const FACING: f32 = 0.985;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Post {
    pub position: Vec3,
    forward: Vec2,
}

impl Post {
    pub fn audit(self) -> Audit {
        require(self.position.is_modest() && self.forward.is_modest(), "a post is out of range")
    }
}

impl Me<'_> {
    /// Marks its post when it is disturbed, and forgets that once it is back. One with a leader or a route has none.
    pub(crate) fn watch_post(&mut self, conditions: Bits) -> Bits {
        let is_disturbed = conditions & DISTURBANCES != 0;
        if !is_disturbed && self.mind.post.is_none() {
            return 0;
        }
        let (position, forward) = (self.agent().position(), self.body().being.forward);
        let is_away =
            |post: &Post| post.position.distance(position) > NEAR || post.forward.dot(forward) < FACING;
        if conditions & (HAS_LEADER | HAS_ROUTE) != 0 {
            self.mind.post = None;
        } else if self.mind.post.as_ref().is_some_and(is_away) {
            return OFF_POST;
        } else if !is_disturbed {
            self.mind.post =
                self.mind.post.filter(|_| self.agent().goal().is_some() || self.mind.is_fighting);
        } else if self.mind.layer == Layer::Own && *self.agent().footing() != Footing::Air {
            self.mind.post.get_or_insert(Post { position, forward });
        }
        0
    }

    /// Turns to the way that it faced at its post, and forgets that.
    pub(crate) fn take_up_post(&mut self) {
        if let Some(post) = self.mind.post.take() {
            self.mind.conditions &= !OFF_POST;
            self.intend(Intent::Face(Facing::Direction(post.forward)));
        }
    }
}

pub(super) struct GoToPost(pub Journey);

impl Task for GoToPost {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(post) = me.mind.post else { return Ok(Progress::Done) };
        if post.position.distance(me.agent().position()) > NEAR {
            return Ok(self.0.begin(me, post.position, 0.0));
        }
        me.take_up_post();
        Ok(Progress::Done)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(progress) = Journey::progress(me) else { return self.start(me) };
        if progress != Progress::Running {
            me.take_up_post();
        }
        Ok(progress)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
