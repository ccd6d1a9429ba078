//! A project's own scenes.

use denizen_core::Scene;

use crate::ProjectBuilder;

impl ProjectBuilder {
    /// Adds a scene, beside the level's.
    #[must_use]
    pub fn scene(mut self, scene: Scene) -> Self {
        self.recipe.scenes.push(scene);
        self
    }
}
