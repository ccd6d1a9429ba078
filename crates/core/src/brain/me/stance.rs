//! Crouching. It lasts only while a timer runs, so nothing that cuts a task short can leave an NPC down.

use super::Me;
use crate::intern::intern;
use crate::movement::MovementIntent;

/// The timer that the task `crouch` winds on each think.
const CROUCHING: &str = "crouching";
/// The timer that runs once it has got behind low cover. Moving or attacking ends that.
pub(crate) const DUCKING: &str = "ducking";

impl Me<'_> {
    /// Until its next think.
    pub(crate) fn keep_crouching(&mut self) {
        self.get_down(CROUCHING, self.world.clock.tick_seconds());
    }

    pub(crate) fn duck(&mut self, seconds: f32) {
        self.get_down(DUCKING, seconds);
    }

    fn get_down(&mut self, timer: &str, seconds: f32) {
        self.cool_down(&intern(timer), seconds);
        if !self.body().is_crouched() {
            self.intend(MovementIntent::Crouch(true));
        }
    }

    /// It stands at the end of this think, unless a task crouches meanwhile.
    pub(crate) fn rise(&mut self) {
        for timer in [CROUCHING, DUCKING] {
            self.cool_down(&intern(timer), 0.0);
        }
    }

    pub(super) fn review_stance(&mut self) {
        let is_busy = self.is_on_a_journey() || self.mind.combat.engagement.is_attacking;
        if self.is_ready(CROUCHING) && (is_busy || self.is_ready(DUCKING)) {
            self.intend(MovementIntent::Crouch(false));
        }
    }
}
