//! What the server and the program need of this crate. It may change in any release.

use std::path::Path;
use std::sync::Arc;

use denizen_core::Result;
use denizen_core::internal::Blueprint;

use crate::Project;
pub use crate::console::names::called;
use crate::manifest::Manifest;
pub use crate::manifest::{InstanceSource, Serving, Territories};
pub use crate::sealed::{cannot_write, create_file, is_device, write_file};

pub fn blueprint_of(project: &Project) -> Arc<Blueprint> {
    project.blueprint.clone()
}

/// Of a project folder or a level file.
pub fn serving(path: &Path) -> Result<Serving> {
    Manifest::find(path).map(|manifest| manifest.serving)
}

/// Of the contents of the files that it was built from, wherever those lie.
pub fn fingerprint(project: &Project) -> u64 {
    let files = project.scope.used().into_iter().filter_map(|file| std::fs::read(file).ok());
    // One file may be listed by two paths.
    let hashes: std::collections::BTreeSet<u64> =
        files.map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes)).collect();
    hashes.into_iter().fold(0, u64::wrapping_add)
}
