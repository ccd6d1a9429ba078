//! The clips that an NPC plays.

use super::Me;

impl Me<'_> {
    pub(crate) fn has_room_to_fall(&self, forwards: bool) -> bool {
        let centre = self.agent().centre();
        let length = self.agent().body().height * if forwards { 0.9 } else { -0.9 };
        self.world.space.is_clear(
            centre,
            centre + denizen_nav::math::lift(self.body().being.forward * length, 0.0),
            denizen_nav::collision::Probe::Body,
        )
    }
}
