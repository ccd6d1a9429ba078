//! Keeps bakes between runs, each in a file named by a hash of all that went into it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use denizen_core::internal::{Bake, Bakery};
use denizen_core::{Problem, Severity};
use denizen_import::Scope;

use crate::sealed::{self, Format};

const FORMAT: Format = Format { signature: b"DENIZEN MESH", version: 1, name: "cached bake" };
const EXTENSION: &str = "navmesh";
/// Every edit to a level leaves a stale bake, so only this many of the newest are kept.
const MOST_FILES: usize = 64;
/// And of a continent's, only as many as take this many bytes.
const MOST_BYTES: u64 = 2 << 30;

pub type OnProgress = Arc<dyn Fn(usize, usize) + Send + Sync>;

/// A cache only saves time, so whatever goes wrong with it ends in a fresh bake and no error.
#[derive(Clone, Default)]
pub struct Cache {
    pub folder: Option<PathBuf>,
    /// Only read.
    pub shipped: Option<PathBuf>,
    pub on_progress: Option<OnProgress>,
}

impl Cache {
    /// Does without a folder that seems to be in the project, but is a link that leads out of it.
    pub fn confine(&mut self, project: &Path) -> Option<Problem> {
        let refusal = Scope::admit_output(project, self.folder.as_ref()?).err()?;
        let folder = self.folder.take()?.display().to_string();
        Some(Problem::new(Severity::Warning, format!("bakes are not cached: {refusal}"), &folder, None))
    }
}

fn file_for(folder: &Path, key: u128) -> PathBuf {
    folder.join(format!("{key:032x}.{EXTENSION}"))
}

impl Bakery for Cache {
    fn load(&self, key: u128) -> Option<Bake> {
        self.shipped.iter().chain(&self.folder).find_map(|folder| {
            let file = Some(file_for(folder, key)).filter(|file| !file.is_symlink())?;
            let (stored_key, bake): (u128, Bake) = sealed::read(&FORMAT, &file).ok()?;
            (stored_key == key).then_some(bake)
        })
    }

    fn store(&self, key: u128, bake: &Bake) {
        let Some(folder) = &self.folder else { return };
        if std::fs::create_dir_all(folder).is_ok()
            && sealed::write(&FORMAT, &file_for(folder, key), &(key, bake)).is_ok()
        {
            trim(folder);
        }
    }

    fn progress(&self, tiles_done: usize, tiles: usize) {
        if let Some(report) = &self.on_progress {
            report(tiles_done, tiles);
        }
    }
}

fn trim(folder: &Path) {
    let is_ours = |path: &Path| {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        path.extension().is_some_and(|extension| extension == EXTENSION)
            && stem.len() == 32
            && u128::from_str_radix(stem, 16).is_ok()
    };
    let entries =
        std::fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| is_ours(&entry.path()));
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort();
    let mut bytes = 0;
    for (count, (_, path)) in files.iter().rev().enumerate() {
        bytes += path.metadata().map_or(0, |file| file.len());
        if count >= MOST_FILES || bytes > MOST_BYTES {
            let _ = std::fs::remove_file(path);
        }
    }
}
