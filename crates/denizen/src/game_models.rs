//! Finds the game's own models for the classes that have no kind.

use std::path::{Path, PathBuf};

use denizen_core::internal::{Costume, Wardrobe};
use denizen_core::{Problem, Severity};
use denizen_import::{Options, Scope, descend};

use crate::listing::{files_in, has_extension};
use crate::manifest::Manifest;

#[derive(Debug)]
pub struct GameModels {
    /// Each is called `models`. The first that has a model wins.
    folders: Vec<PathBuf>,
    scope: Scope,
    metres_per_unit: Option<f32>,
}

impl GameModels {
    /// Looks in the project, beside the level, above it, and beside a `maps` folder that it is somewhere in.
    pub fn round(manifest: &Manifest) -> Self {
        let whole = std::fs::canonicalize(&manifest.level).unwrap_or_default();
        let is_maps =
            |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps"));
        let game = whole.ancestors().find(is_maps).and_then(Path::parent);
        let homes =
            manifest.folder.as_deref().into_iter().chain(whole.ancestors().skip(1).take(2)).chain(game);
        let folders = homes.filter_map(|home| descend(home, "models")).filter(|folder| folder.is_dir());
        Self {
            folders: folders.collect(),
            scope: manifest.scope.clone(),
            metres_per_unit: manifest.metres_per_unit,
        }
    }

    /// For a path under `models` with no ending: the compiled model, and then its sources.
    fn files_for(&self, stem: &str) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for folder in &self.folders {
            let endings = ["mdl", "qc", "glb", "gltf"];
            files.extend(endings.iter().filter_map(|ending| descend(folder, &format!("{stem}.{ending}"))));
            let sources = descend(folder, stem).and_then(|own| files_in(&own).ok()).unwrap_or_default();
            files.extend(sources.into_iter().filter(|file| has_extension(file, &["qc"])));
        }
        files.retain(|file| file.is_file());
        files
    }
}

/// A key's path under `models`, without its ending.
fn stem_of(key: &str) -> Option<String> {
    let key = key.trim().to_ascii_lowercase().replace('\\', "/");
    let path = key.strip_prefix("models/").unwrap_or(&key);
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    (!stem.is_empty()).then(|| stem.to_owned())
}

impl Wardrobe for GameModels {
    fn costume(&self, class: &str, model: &str, problems: &mut Vec<Problem>) -> Option<Costume> {
        let stem = stem_of(model)?;
        if stem.split(['/', '\\']).any(|part| part == "..") {
            return None;
        }
        let mut refusal = None;
        for file in self.files_for(&stem) {
            let is_in_map_units = has_extension(&file, &["mdl", "qc"]);
            let options = Options { metres_per_unit: self.metres_per_unit.filter(|_| is_in_map_units) };
            let load = |()| denizen_import::load_model_in(&self.scope, std::slice::from_ref(&file), &options);
            match self.scope.admit(&file).and_then(load) {
                Ok(read) => return Some(Costume { model: read.model, is_whole: !read.facts.lacks_include }),
                Err(error) => _ = refusal.get_or_insert((file, error)),
            }
        }
        let (file, error) = refusal?;
        let message =
            format!("stand-in clips play for {class}, since its model is not read: {}", error.message());
        let file = error.file().map_or_else(|| file.display().to_string(), str::to_owned);
        problems.push(Problem::new(Severity::Note, message, &file, error.line()));
        None
    }
}
