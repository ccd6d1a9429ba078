//! Finds the game's own models for the classes that have no kind.

use std::path::{Path, PathBuf};

use denizen_core::internal::{FoundModel, ModelFinder};
use denizen_core::{Problem, Result, Severity};
use denizen_import::{GameFiles, Options, Whereabouts, descend};

use crate::listing::{files_in, has_extension};
use crate::manifest::Manifest;

#[derive(Debug)]
pub struct GameModels {
    /// Each is called `models`. The first that has a model wins.
    folders: Vec<PathBuf>,
    game: GameFiles,
    metres_per_unit: Option<f32>,
}

impl GameModels {
    pub fn round(manifest: &Manifest) -> Self {
        let game = GameFiles::round_level(&manifest.level, manifest.scope.clone());
        let folders = game
            .homes()
            .iter()
            .filter_map(|home| descend(home, "models"))
            .filter(|folder| folder.names_a_folder());
        Self { folders: folders.collect(), game, metres_per_unit: manifest.metres_per_unit }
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
        files.retain(|file| file.names_a_file());
        files
    }

    fn read(&self, file: &Path) -> Result<FoundModel> {
        let is_in_map_units = has_extension(file, &["mdl", "qc"]);
        let options = Options { metres_per_unit: self.metres_per_unit.filter(|_| is_in_map_units) };
        self.game.scope().admit(file).map_err(|error| error.in_file(file.display()))?;
        let read = denizen_import::load_game_model(&self.game, file, &options)?;
        Ok(FoundModel { model: read.model, is_whole: !read.facts.lacks_include })
    }
}

/// A key's path under `models`, without its ending.
fn stem_of(key: &str) -> Option<String> {
    let key = key.trim().to_ascii_lowercase().replace('\\', "/");
    let path = key.strip_prefix("models/").unwrap_or(&key);
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    (!stem.is_empty()).then(|| stem.to_owned())
}

impl ModelFinder for GameModels {
    fn find_model(&self, class: &str, model: &str, problems: &mut Vec<Problem>) -> Option<FoundModel> {
        let stem = stem_of(model)?;
        if stem.split(['/', '\\']).any(|part| part == "..") {
            return None;
        }
        let mut refusal = None;
        // The archives are opened only if no loose file serves.
        let packed = std::iter::once_with(|| self.game.find_packed(&format!("models/{stem}.mdl")));
        for file in self.files_for(&stem).into_iter().map(Ok).chain(packed.filter_map(Result::transpose)) {
            match file.and_then(|file| self.read(&file)) {
                Ok(found) => return Some(found),
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        let error = refusal?;
        let message =
            format!("stand-in clips play for {class}, since its model is not read: {}", error.message());
        problems.push(Problem::new(Severity::Note, message, error.file().unwrap_or_default(), error.line()));
        None
    }
}
