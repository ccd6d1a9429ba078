//! Deaths that wait until a scene lets its actor go.

use super::Stage;
use super::run::Doom;
use crate::event::SceneStage;
use crate::population::PopulationView;
use crate::value::Id;

impl Stage<'_> {
    /// Says whether a lethal blow is to kill later. Only an action that will end puts it off, so that no scene
    /// makes its actor immortal.
    pub(crate) fn defer_death(&mut self, id: Id, by: Option<Id>, gibbed: bool) -> bool {
        let Some(scene) = self.scene_of(id) else { return false };
        let run = self.run_of(scene);
        let defers = self
            .catalog
            .wiring
            .scene(scene)
            .is_some_and(|data| data.rules.defers_death && !data.loops_action)
            && matches!(run.stage, SceneStage::Entry | SceneStage::Action)
            && !run.is_interruptible;
        if defers && !run.is_slain() {
            self.change_run(scene, |run| run.doom = Some(Doom::Dealt { by, gibbed }));
        }
        defers
    }

    /// One who has died does not die again of the same cause, if it is resurrected.
    pub(super) fn lift_doom(&mut self, id: Id) {
        let awaits = |&scene: &u32| self.run_of(scene).actor == Some(id) && self.run_of(scene).doom.is_some();
        if let Some(scene) = self.active().iter().copied().find(awaits) {
            self.change_run(scene, |run| run.doom = None);
        }
    }

    /// It does so however the scene ends, and whoever has the actor by now.
    pub(super) fn carry_out_doom(&mut self, scene: u32) {
        let (doom, actor) = self.change_run(scene, |run| (run.doom.take(), run.actor));
        match doom.zip(actor.filter(|&id| self.frozen().living(id).is_some())) {
            Some((Doom::Dealt { by, gibbed }, id)) => {
                let by = by.filter(|&by| self.npcs.roster.get(by).is_some());
                self.live().kill(id, by, gibbed);
            }
            Some((Doom::Acted, id)) => {
                let stays = self.catalog.wiring.scene(scene).is_some_and(|data| data.leaves_corpse);
                self.live().leave_dead(id, stays);
            }
            None => {}
        }
    }
}
