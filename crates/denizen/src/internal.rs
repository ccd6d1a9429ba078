//! What the server's crate needs of this one. It may change in any release.

use std::path::Path;
use std::sync::Arc;

use denizen_core::Result;
use denizen_core::internal::Blueprint;

use crate::Project;
use crate::manifest::Manifest;
pub use crate::manifest::{Serving, Territories};

pub fn blueprint_of(project: &Project) -> Arc<Blueprint> {
    project.blueprint.clone()
}

/// Of a project folder or a level file.
pub fn serving(path: &Path) -> Result<Serving> {
    Manifest::find(path).map(|manifest| manifest.serving)
}
