//! How scenes end: completed, cancelled, interrupted or left without their actor.

use super::Stage;
use super::machine::LINGER;
use crate::brain::StopReason;
use crate::event::{Layer, SceneStage};
use crate::level::SceneData;
use crate::logic::{Handle, Targets};
use crate::population::PopulationView;

impl Stage<'_> {
    /// Acts on what has happened to a scene's actor. Says whether the scene goes on.
    pub(super) fn keeps_actor(&mut self, scene: u32, data: &SceneData) -> bool {
        self.take_cues(scene, data);
        let was_hurt = self.change_run(scene, |run| std::mem::take(&mut run.was_hurt));
        let run = self.run_of(scene);
        let (Some(id), has_started) = (run.actor, run.stage.has_started()) else { return false };
        let npc = self.npc(id).ok();
        let (is_dead, is_own) = (npc.is_some_and(|npc| !npc.is_alive()), self.scene_of(id) == Some(scene));
        let loops = if run.stage == SceneStage::PostIdle { data.loops_post_idle } else { data.loops_action };
        match npc {
            _ if is_own && was_hurt && run.is_interruptible => self.cancel_group(scene, "its actor was hurt"),
            _ if is_own && self.was_teleported(scene, id) => self.cut_to_end(scene, data),
            _ if is_own => return true,
            _ if (is_dead || npc.is_none()) && data.allows_death && has_started => {
                match data.rules.stops_on_death || loops {
                    true => self.cancel_scene(scene, "its actor died"),
                    false => return true,
                }
            }
            _ if is_dead => self.cancel_group(scene, "its actor died"),
            None => self.cancel_group(scene, "its actor left the world"),
            Some(npc) => self.cancel_group(scene, &format!("it lost its actor, because {}", npc.reason())),
        }
        false
    }

    fn cut_to_end(&mut self, scene: u32, data: &SceneData) {
        if self.run_of(scene).stage != SceneStage::PostIdle || !data.rules.ends_after_action {
            self.logic().output(scene, "OnEndSequence", None);
        }
        self.complete_scene(scene, data);
    }

    pub(super) fn complete_scene(&mut self, scene: u32, data: &SceneData) {
        let run = self.run_of(scene);
        let survivor = self.actor_of(scene).filter(|_| run.doom.is_none());
        let next = self.next_of(scene);
        let successor = next.or(run.queued).zip(survivor);
        self.change_run(scene, |run| {
            run.queued = run.queued.filter(|&queued| successor.is_none_or(|(heir, _)| heir != queued))
        });
        self.enter_stage(scene, SceneStage::Completed, "it ran to its end");
        self.tidy_up(scene);
        if !data.is_repeatable {
            self.logic().set_alarm(scene, LINGER);
        }
        if let Some((heir, id)) = successor {
            self.change_run(heir, |run| run.is_begun |= next.is_some());
            return self.with_scene(heir, |stage, data| stage.take_actor(heir, data, id));
        }
        self.let_actor_go(scene, "its scene is over");
        if let Some(id) = survivor.filter(|_| data.rules.leaves_alert) {
            self.live().as_me_now(id, |me| _ = me.set_state("alert"));
        }
        if let Some(name) = data.next.as_deref().filter(|name| !data.is_quiet && !self.could_resolve(name)) {
            self.logic()
                .report_once(Some(Handle::Entity(scene)), None, "next", |world| world.no_such_target(name));
        }
    }

    pub(super) fn cancel_group(&mut self, scene: u32, reason: &str) {
        self.cancel_scene(scene, reason);
        let shared = format!("another scene of its name was cancelled: {reason}");
        for member in self.group_of(scene) {
            self.cancel_scene(member, &shared);
        }
    }

    pub(super) fn cancel_scene(&mut self, scene: u32, reason: &str) {
        let stage = self.run_of(scene).stage;
        if !stage.is_at_rest() {
            self.abandon_scene(scene, reason);
            self.logic().output(scene, "OnCancelSequence", None);
            if !stage.has_started() {
                self.logic().output(scene, "OnCancelFailedSequence", None);
            }
        } else if stage == SceneStage::Inert {
            // It was about to start by itself.
            self.logic().clear_alarm(scene);
        }
    }

    /// Ends a scene with no outputs, as when it is removed.
    pub(super) fn abandon_scene(&mut self, scene: u32, reason: &str) {
        if !self.run_of(scene).stage.is_at_rest() {
            self.leave_queue(scene);
            self.let_actor_go(scene, &format!("its scene was cancelled: {reason}"));
            self.enter_stage(scene, SceneStage::Cancelled, reason);
            self.tidy_up(scene);
        }
    }

    fn tidy_up(&mut self, scene: u32) {
        let tick = self.tick();
        self.change_run(scene, |run| {
            run.is_begun = false;
            run.retry_on = tick;
        });
        self.release_queued(scene);
    }

    /// A scene that queued behind this one looks for an actor again.
    fn release_queued(&mut self, scene: u32) {
        if let Some(queued) = self
            .change_run(scene, |run| run.queued.take())
            .filter(|&queued| self.run_of(queued).stage == SceneStage::Queued)
        {
            self.change_run(queued, |run| run.retry_on = 0);
            self.enter_stage(queued, SceneStage::Searching, "the scene that it queued behind has ended");
        }
    }

    pub(super) fn let_actor_go(&mut self, scene: u32, reason: &str) {
        self.carry_out_doom(scene);
        if let Some(id) = self.actor_of(scene) {
            self.live().as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Done, reason));
        }
        self.release_queued(scene);
    }
}
