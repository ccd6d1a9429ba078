//! Scenes that only pass the time, and give way to anything else.

use super::Stage;
use crate::logic::Targets;
use crate::population::PopulationView;
use crate::value::Id;

impl Stage<'_> {
    /// Sends an NPC to a pastime, if that is free.
    pub(super) fn send_to_pastime(&mut self, scene: u32, id: Id, goal: u32) {
        self.change_run(scene, |run| (run.is_begun, run.sent_by) = (true, Some(goal)));
        self.with_scene(scene, |world, data| world.take_actor(scene, data, id));
    }

    pub(super) fn is_free_pastime(&self, scene: u32) -> bool {
        let run = self.run_of(scene);
        self.catalog.wiring.scene(scene).is_some_and(|data| data.rules.is_pastime)
            && self.instance(scene).is_present
            && self.instance(scene).is_enabled
            && run.stage.is_at_rest()
            && self.tick() >= run.retry_on
    }

    /// Cancels the pastimes that a goal has sent NPCs to.
    pub(super) fn recall_from_pastimes(&mut self, goal: u32) {
        let scenes: Vec<u32> =
            self.active().iter().copied().filter(|&scene| self.run_of(scene).sent_by == Some(goal)).collect();
        for scene in scenes {
            self.cancel_scene(scene, "its goal was switched off");
        }
    }
}
