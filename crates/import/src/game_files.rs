//! Finds a game's models and scenes by the names that the game uses, loose or in its archives.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use denizen_core::Result;

use crate::mount::{Mounted, Whereabouts, folders_above};
use crate::scope::is_called;
use crate::vpk::{self, Archive};
use crate::{Scope, file, too_many};

const MAX_ARCHIVES: usize = 256;

/// The folders of a game, each of which may hold a `models` folder and `.vpk` archives.
#[derive(Debug)]
pub struct GameFiles {
    homes: Vec<PathBuf>,
    scope: Scope,
    /// Listed only once a name is not found loose.
    archives: OnceLock<Vec<Result<Archive>>>,
}

impl GameFiles {
    /// The first of `homes` that has a file wins, but any loose file wins over a packed one.
    pub fn new(homes: impl IntoIterator<Item = PathBuf>, scope: Scope) -> Self {
        let mut distinct = Vec::new();
        for home in homes.into_iter().filter_map(|home| home.real()) {
            if !distinct.contains(&home) {
                distinct.push(home);
            }
        }
        Self { homes: distinct, scope, archives: OnceLock::new() }
    }

    /// For the game that a model seems to be part of.
    pub fn round(model: &Path, scope: Scope) -> Self {
        let whole =
            Mounted::of(model).map_or_else(|| std::path::absolute(model).unwrap_or_default(), |it| it.real());
        let is_shelf = |folder: &&Path| is_called(folder, &["models", "modelsrc"]);
        let holder =
            vpk::split(&whole).map(|(archive, _)| archive).or_else(|| whole.ancestors().find(is_shelf));
        Self::new(holder.unwrap_or(&whole).parent().map(Path::to_owned), scope)
    }

    /// For the game that a level seems to be part of: in any project, beside the level, above it, and beside a
    /// `maps` folder that it is somewhere in.
    pub fn round_level(level: &Path, scope: Scope) -> Self {
        // A terrain may have no level.
        let whole =
            if level.as_os_str().is_empty() { PathBuf::new() } else { level.real().unwrap_or_default() };
        let is_maps = |folder: &&Path| is_called(folder, &["maps", "mapsrc"]);
        let game = whole.ancestors().find(is_maps).and_then(Path::parent);
        let homes = scope.project().into_iter().chain(folders_above(&whole).take(2)).chain(game);
        let homes: Vec<PathBuf> = homes.map(Path::to_owned).collect();
        Self::new(homes, scope)
    }

    pub fn homes(&self) -> &[PathBuf] {
        &self.homes
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// For a name such as `models/police.mdl`.
    pub fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        for home in &self.homes {
            if let Some(path) = self.scope.find(home, name)?.filter(|path| path.names_a_file()) {
                return Ok(Some(path));
            }
        }
        self.find_packed(name)
    }

    /// A path that leads into an archive. One that cannot be read is an error only if no other has the name.
    pub fn find_packed(&self, name: &str) -> Result<Option<PathBuf>> {
        let archives = self.archives.get_or_init(|| self.open_archives());
        let found = archives.iter().flatten().find_map(|archive| archive.find(name));
        match archives.iter().find_map(|archive| archive.as_ref().err()) {
            Some(error) if found.is_none() => Err(error.clone()),
            _ => Ok(found),
        }
    }

    /// Reads a file of at most `limit` bytes, whose path may lead into an archive.
    pub(crate) fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let Some((holder, name)) = vpk::split(path) else { return file::read_bytes(path, limit) };
        let mut open = self.archives.get().into_iter().flatten().flatten();
        match open.find(|archive| archive.path() == holder) {
            Some(archive) => archive.read(&name, &self.scope, limit),
            None => Archive::open(holder, &self.scope)?.read(&name, &self.scope, limit),
        }
    }

    fn open_archives(&self) -> Vec<Result<Archive>> {
        let mut archives = Vec::new();
        for path in self.homes.iter().flat_map(|home| vpk::files_in(home)) {
            if vpk::is_part(&path) || path.names_a_folder() {
                continue;
            }
            if archives.len() == MAX_ARCHIVES {
                archives.push(Err(too_many(MAX_ARCHIVES, "archives in one game").in_file(path.display())));
                break;
            }
            archives.push(Archive::open(&path, &self.scope));
        }
        archives
    }
}
