//! Deaths that wait until a scene lets its actor go.

use super::World;
use crate::animation::animator::Part;
use crate::scene::run::{Doom, SceneStage};
use crate::value::Id;
use crate::world::agenda::Chore;

/// Seconds until the corpse that a clip made has faded.
const FADING: f32 = 3.0;

impl World {
    /// Says whether a lethal blow is to kill later. Only an action that will end puts it off, so that no scene
    /// makes its actor immortal.
    pub(in crate::world) fn defer_death(&mut self, id: Id, by: Option<Id>, gibbed: bool) -> bool {
        let Some(scene) = self.scene_of(id) else { return false };
        let run = self.run_of(scene);
        let defers = self.scene_data(scene).is_some_and(|data| data.rules.defers_death && !data.loops_action)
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
        if let Some(scene) = self.state.circuit.scenes.iter().copied().find(awaits) {
            self.change_run(scene, |run| run.doom = None);
        }
    }

    /// It does so however the scene ends, and whoever has the actor by now.
    pub(super) fn carry_out_doom(&mut self, scene: u32) {
        let (doom, actor) = self.change_run(scene, |run| (run.doom.take(), run.actor));
        match doom.zip(actor.filter(|&id| self.frozen().living(id).is_some())) {
            Some((Doom::Dealt { by, gibbed }, id)) => {
                self.kill(id, by.filter(|&by| self.state.roster.get(by).is_some()), gibbed)
            }
            Some((Doom::Acted, id)) => {
                self.leave_dead(id, self.scene_data(scene).is_some_and(|data| data.leaves_corpse))
            }
            None => {}
        }
    }

    /// It stays as its clip left it, and plays no other death.
    fn leave_dead(&mut self, id: Id, stays: bool) {
        let pose = self.state.animators[id.slot()].whole;
        self.kill(id, None, false);
        if self.state.roster.get(id).is_some() {
            let (state, slot) = (&mut self.state, id.slot());
            (state.minds[slot].is_dying, state.animators[slot].whole) = (false, pose);
            state.animators[slot].rest(Part::Whole);
            state.crowd.set_passable(slot, true);
            state
                .agenda
                .extend((!stays).then(|| (state.clock.after(FADING), id, Chore::Fade(state.clock.tick))));
        }
    }
}
