//! Marking an NPC's post, and going back to it.

use denizen_nav::crowd::Footing;

use super::Me;
use crate::conditions::{Bits, HAS_LEADER, HAS_ROUTE, OFF_POST};
use crate::event::Layer;
use crate::movement::{DISTURBANCES, FACING, MovementIntent, NEAR, Post};
use crate::roster::Facing;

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
            if self.agent().goal().is_none() && !self.mind.threat.is_fighting {
                self.mind.post = None;
            }
        } else if self.mind.layer == Layer::Own && *self.agent().footing() != Footing::Air {
            self.mind.post.get_or_insert(Post { position, forward });
        }
        0
    }

    /// Turns to the way that it faced at its post, and forgets that.
    pub(crate) fn take_up_post(&mut self) {
        if let Some(post) = self.mind.post.take() {
            self.mind.conditions &= !OFF_POST;
            self.intend(MovementIntent::Face(Facing::Direction(post.forward)));
        }
    }
}
