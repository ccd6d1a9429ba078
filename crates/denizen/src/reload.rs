//! Hot reload: a running world takes up a project that has been edited.

use std::path::PathBuf;
use std::time::SystemTime;

use denizen_core::internal::WorldInternals;
use denizen_core::{Problem, Result, World};
use denizen_import::Scope;

use crate::folder::SOURCES;
use crate::listing::{Walk, has_extension};
use crate::manifest::Manifest;
use crate::{Project, ProjectBuilder};

impl Project {
    /// Has a running world go on with this project's kinds, spawns and level, in place of its own.
    ///
    /// What matches by name continues. The rest restarts, and is in the problems. A refusal changes nothing.
    pub fn reload(&self, world: &mut World) -> Result<Vec<Problem>> {
        world.reload(self.blueprint.clone())
    }
}

/// Notices when a project's files change, and builds it again.
#[derive(Debug)]
pub struct Watcher {
    path: PathBuf,
    /// Each file, with its length and its time.
    stamps: Vec<(PathBuf, u64, Option<SystemTime>)>,
}

impl Watcher {
    /// For a project folder or a level file, as it is now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let mut watcher = Self { path: path.into(), stamps: Vec::new() };
        watcher.has_changed();
        watcher
    }

    /// `None` unless a file has changed since the last call. An error is returned once for each change, and the
    /// worlds that are running go on as they were.
    ///
    /// `configure` adds whatever was added to the first build, such as kinds in Rust or a cache.
    pub fn poll(
        &mut self,
        configure: impl FnOnce(ProjectBuilder) -> Result<ProjectBuilder>,
    ) -> Option<Result<Project>> {
        self.has_changed().then(|| Project::open(&self.path).and_then(configure)?.build())
    }

    /// Whether a file has changed since the last call of this or `poll`, for a host that does its own building.
    pub fn has_changed(&mut self) -> bool {
        let mut files = vec![self.path.clone()];
        // A manifest with a mistake in it names nothing, but is itself still watched.
        let manifest = Manifest::find(&self.path).unwrap_or_default();
        let folder = match (manifest.folder.as_deref(), self.path.parent()) {
            (Some(folder), _) => folder,
            (None, Some(parent)) if has_extension(&self.path, &["toml"]) => parent,
            _ => self.path.as_path(),
        };
        let walk = Walk::under([folder.to_owned()], &Scope::of_folder(folder));
        files.extend(walk.files.into_iter().filter(|file| has_extension(file, SOURCES)));
        files.push(manifest.level);
        files.extend(manifest.navmesh);
        files.extend(manifest.terrain.map(|terrain| terrain.path));
        let stamp = |file: PathBuf| {
            std::fs::metadata(&file)
                .ok()
                .filter(|data| data.is_file())
                .map(|data| (file, data.len(), data.modified().ok()))
        };
        let stamps: Vec<_> = files.into_iter().filter_map(stamp).collect();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}
