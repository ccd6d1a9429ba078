//! Scenes that only pass the time, and give way to anything else.

use super::World;
use crate::brain::control::Layer;
use crate::brain::task::StopReason;
use crate::value::Id;

impl World {
    /// Gives an NPC back to its own brain, if it is at a pastime.
    pub(in crate::world) fn leave_pastime(&mut self, id: Id) {
        if self
            .scene_of(id)
            .and_then(|scene| self.scene_data(scene))
            .is_some_and(|data| data.rules.is_pastime)
        {
            self.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Preempted, "it was wanted"));
        }
    }

    /// Sends an NPC to a pastime, if that is free.
    pub(in crate::world::wiring) fn send_to_pastime(&mut self, scene: u32, id: Id, goal: u32) {
        self.change_run(scene, |run| (run.is_begun, run.sent_by) = (true, Some(goal)));
        self.with_scene(scene, |world, data| world.take_actor(scene, data, id));
    }

    pub(in crate::world::wiring) fn is_free_pastime(&self, scene: u32) -> bool {
        let run = self.run_of(scene);
        self.scene_data(scene).is_some_and(|data| data.rules.is_pastime)
            && self.instance(scene).is_present
            && self.instance(scene).is_enabled
            && run.stage.is_at_rest()
            && self.tick() >= run.retry_on
    }

    /// Cancels the pastimes that a goal has sent NPCs to.
    pub(in crate::world::wiring) fn recall_from_pastimes(&mut self, goal: u32) {
        let scenes: Vec<u32> = self
            .state
            .circuit
            .scenes
            .iter()
            .copied()
            .filter(|&scene| self.run_of(scene).sent_by == Some(goal))
            .collect();
        scenes.into_iter().for_each(|scene| self.cancel_scene(scene, "its goal was switched off"));
    }
}
