//! Loads small models.

use denizen_core::internal::BonePose;
use denizen_core::{Error, Result};
use denizen_import::{ImportedModel, Options, is_model, load_model};
use glam::{Quat, Vec3};

/// Writes the files and loads those that are models, or else the first, at a metre to the unit.
pub fn try_model(files: &[(&str, &[u8])]) -> Result<ImportedModel> {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = Vec::new();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        if paths.is_empty() || (name.ends_with(".glb") && is_model(&path)) {
            paths.push(path);
        }
    }
    load_model(&paths, &Options { metres_per_unit: Some(1.0) })
}

/// Expects an error that names the last file and holds these words.
#[track_caller]
pub fn refused_model(files: &[(&str, &[u8])], words: &str) -> Error {
    let error = try_model(files).unwrap_err();
    assert!(error.message().contains(words), "wanted `{words}` in: {error}");
    assert!(std::path::Path::new(error.file().unwrap()).ends_with(files.last().unwrap().0), "{error}");
    error
}

pub fn place(pose: BonePose, offset: impl Into<Vec3>) -> Vec3 {
    Vec3::from(pose.position) + Quat::from_array(pose.rotation) * offset.into()
}
