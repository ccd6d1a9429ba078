//! From Godot's paths to those of real files, which are all that Denizen reads.

use std::path::{Path, PathBuf};

use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings, ResourceUid};
use godot::prelude::*;

use crate::failure::{Code, Failure, Result};

const UNPACKED: &str = "user://denizen/projects";

/// The editor's file picker stores some paths as `uid://`.
pub fn resolved(path: &GString) -> GString {
    ResourceUid::ensure_path(path)
}

pub fn global(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// A folder or a file, which is first copied out if it is inside a pack.
pub fn on_disk(path: &GString) -> Result<PathBuf> {
    let path = resolved(path);
    let is_loose = Os::singleton().has_feature("editor") && global(&path).exists();
    if is_loose || !path.begins_with("res://") {
        return Ok(global(&path));
    }
    let is_folder = DirAccess::open(&path).is_some();
    if !is_folder && !FileAccess::file_exists(&path) {
        let message = format!("there is nothing at `{path}`; an export must include the project's files");
        return Err(Failure::new(Code::ERR_CANT_OPEN, message));
    }
    let home = global(&UNPACKED.into()).join(path.md5_text().to_string());
    let copy = home.join(path.get_file().to_string());
    // What an older version of the game left there must not be loaded.
    let cleared = if home.exists() { std::fs::remove_dir_all(&home) } else { Ok(()) };
    let copied = cleared
        .and_then(|()| std::fs::create_dir_all(&home))
        .and_then(|()| if is_folder { copy_folder(&path, &copy) } else { copy_file(&path, &copy) });
    copied.map_err(|error| Failure::new(Code::ERR_CANT_OPEN, format!("cannot unpack `{path}`: {error}")))?;
    Ok(copy)
}

fn copy_file(from: &GString, to: &Path) -> std::io::Result<()> {
    std::fs::write(to, FileAccess::get_file_as_bytes(from).as_slice())
}

fn copy_folder(from: &GString, to: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(to)?;
    for name in DirAccess::get_files_at(from).as_slice() {
        copy_file(&from.path_join(name), &to.join(name.to_string()))?;
    }
    for name in DirAccess::get_directories_at(from).as_slice() {
        copy_folder(&from.path_join(name), &to.join(name.to_string()))?;
    }
    Ok(())
}
