//! Brings a world's entities in line with a level that has been edited.

use super::World;
use crate::logic::circuit::Memory;
use crate::scene::run::SceneStage;

impl World {
    /// Starts the entities that are new or changed, and frees whatever was waiting on one that is gone.
    pub(in crate::world) fn start_afresh(&mut self, fresh: &[u32]) -> crate::Result<()> {
        for scene in self.state.circuit.scenes.clone() {
            let is_awaited = self
                .state
                .circuit
                .instances
                .iter()
                .any(|other| matches!(&other.memory, Memory::Scene(run) if run.queued == Some(scene)));
            if let Memory::Scene(run) = self.memory(scene)
                && run.stage == SceneStage::Queued
                && !is_awaited
            {
                run.stage = SceneStage::Searching;
            }
        }
        let blueprint = self.blueprint.clone();
        let present = fresh.iter().filter(|&&entity| !blueprint.wiring.entity(entity).logic.starts_absent);
        present.into_iter().try_for_each(|&entity| self.bring_in(entity, Default::default()))
    }
}
