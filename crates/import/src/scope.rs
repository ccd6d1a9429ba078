//! The one rule for which files a project, a level or a model may name. Any of them may come from a stranger.

use std::collections::BTreeSet;
use std::path::{self, Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use denizen_core::{Error, ErrorKind, Result};

use crate::mount::{Mounted, Whereabouts, folders_above};
use crate::report::excerpt;
use crate::vpk;

/// Lists more folders that may be used, as `PATH` does.
const VARIABLE: &str = "DENIZEN_ALLOW";
/// A file under one of these belongs with all the rest of it.
const SHELVES: [&str; 4] = ["maps", "mapsrc", "models", "modelsrc"];
/// A game keeps these beside its maps.
const NEIGHBOURS: [&str; 3] = ["models", "instances", "scenes"];
/// In bytes. No system opens a longer path.
const LONGEST_NAME: usize = 4096;

/// The folders whose files may be used. Links are followed, and count as where they lead.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    folders: Vec<PathBuf>,
    project: Option<PathBuf>,
    /// What it and its clones have admitted, so that no output replaces one of them.
    used: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Scope {
    /// For a project.
    pub fn of_folder(folder: &Path) -> Self {
        let listed = std::env::var_os(VARIABLE).unwrap_or_default();
        let allowed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let spellings =
            |folder: PathBuf| [path::absolute(here(&folder)).ok(), here(&folder).canonicalize().ok()];
        let folders = allowed.chain([folder.to_owned()]).flat_map(spellings).flatten().collect();
        Self { folders, project: Some(folder.to_owned()), used: Arc::default() }
    }

    /// For a file that the user named: its folder, its shelf, and the game's folders and archives beside either.
    pub fn round(file: &Path) -> Self {
        if let Some((archive, _)) = vpk::split(file) {
            return Self::of_folder(archive.parent().unwrap_or(archive));
        }
        let mut scope = Self::of_folder(file.parent().unwrap_or(file));
        let real = resolve(file).unwrap_or_default();
        let shelf = real.ancestors().skip(1).find(|folder| is_called(folder, &SHELVES));
        for home in real.parent().into_iter().chain(shelf) {
            // These are not resolved, so one that is a link admits nothing.
            let beside =
                folders_above(home).take(1).flat_map(|game| NEIGHBOURS.map(|name| descend(game, name)));
            scope.folders.extend(beside.flatten().chain([home.to_owned()]));
            scope.folders.extend(folders_above(home).take(1).flat_map(vpk::files_in));
        }
        scope
    }

    /// The folder that it was made for.
    pub(crate) fn project(&self) -> Option<&Path> {
        self.project.as_deref()
    }

    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.folders.extend(other.folders);
        self
    }

    /// Refuses a path that leads outside, whether or not anything is there yet.
    pub fn admit(&self, path: &Path) -> Result<()> {
        match resolve(path) {
            Some(real) if self.holds(&real) => {
                self.note_use(&real);
                Ok(())
            }
            Some(_) => Err(outside(&path.display().to_string())),
            None => Err(Error::new(ErrorKind::Io, format!("`{}` is a broken link", path.display()))),
        }
    }

    /// For a file that the user named, which needs no admission.
    pub fn note_use(&self, path: &Path) {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).extend(path::absolute(path));
    }

    pub fn used(&self) -> BTreeSet<PathBuf> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// As `admit`, for a place to write that the user chose. It is refused only if it seems to be in `project`.
    pub fn admit_output(project: &Path, path: &Path) -> Result<()> {
        let descends = |rest: &Path| rest.components().all(|part| matches!(part, Component::Normal(_)));
        if path.strip_prefix(project).is_ok_and(descends) {
            Self::of_folder(project).admit(path)
        } else {
            Ok(())
        }
    }

    /// The file or folder that a name in `folder` means, if it is there.
    ///
    /// Old files often give paths on their authors' disks, so an absolute one that is outside only finds nothing.
    pub fn find(&self, folder: &Path, name: &str) -> Result<Option<PathBuf>> {
        let found = if is_absolute(name) {
            self.absolute(name).filter(|path| path.names_anything())
        } else {
            descend(folder, name)
        };
        found.map(|path| self.admit(&path).map(|()| path)).transpose()
    }

    /// As `find`, for a file that is needed. If it is not there, opening the result says so.
    pub fn locate(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        if name.len() > LONGEST_NAME {
            return Err(Error::new(ErrorKind::Limit, format!("the path `{}` is too long", excerpt(name))));
        }
        let path = if is_absolute(name) {
            self.absolute(name).ok_or_else(|| outside(name))?
        } else {
            descend(folder, name).unwrap_or_else(|| folder.join(name.replace('\\', "/")))
        };
        self.admit(&path).map(|()| path)
    }

    /// Judged by its spelling first, since on Windows even looking for a file can call another machine.
    fn absolute(&self, name: &str) -> Option<PathBuf> {
        Some(PathBuf::from(name.replace('\\', "/"))).filter(|path| self.holds(path))
    }

    fn holds(&self, path: &Path) -> bool {
        Mounted::of(path).is_some() || self.folders.iter().any(|folder| path.starts_with(folder))
    }
}

fn outside(path: &str) -> Error {
    let fix = format!("move it in, or name its folder in the environment variable {VARIABLE}");
    Error::new(ErrorKind::Io, format!("`{path:.300}` leads outside the folder that may be used; {fix}"))
}

fn here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

pub(crate) fn is_called(path: &Path, names: &[&str]) -> bool {
    path.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// On any system, so that a project means the same on all. A colon marks a drive, a stream or a URL.
fn is_absolute(name: &str) -> bool {
    name.starts_with(['/', '\\']) || name.contains(':')
}

/// Where a path leads, though its end may not exist. `None` if it passes through a broken link.
fn resolve(path: &Path) -> Option<PathBuf> {
    if let Some(mounted) = Mounted::of(path) {
        return Some(mounted.real());
    }
    let whole = path::absolute(here(path)).ok()?;
    let known = whole.ancestors().find(|start| start.symlink_metadata().is_ok())?;
    let mut real = known.canonicalize().ok()?;
    for part in whole.strip_prefix(known).ok()?.components() {
        if part == Component::ParentDir { _ = real.pop() } else { real.push(part) }
    }
    Some(real)
}

/// Follows a relative name, mostly written on Windows: with either slash, and in any case if no name is exact.
///
/// What it finds must still be admitted.
pub fn descend(folder: &Path, name: &str) -> Option<PathBuf> {
    if is_absolute(name) || name.len() > LONGEST_NAME {
        return None;
    }
    let mut path = folder.to_owned();
    for part in name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        let exact = path.join(part);
        path = if exact.names_anything() {
            as_stored(exact)
        } else {
            let names = path.names_within().ok()?.into_iter();
            let lower = part.to_lowercase();
            path.join(names.filter(|name| name.to_string_lossy().to_lowercase() == lower).min()?)
        };
    }
    Some(path)
}

/// Where case is ignored any spelling opens a file, but paths are compared by the one on the disk.
fn as_stored(path: PathBuf) -> PathBuf {
    let ignores_case = cfg!(any(windows, target_os = "macos")) && Mounted::of(&path).is_none();
    let real = ignores_case.then(|| path.canonicalize().ok()).flatten();
    let lower = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    match real.as_deref().filter(|real| lower(real) == lower(&path)).and_then(Path::file_name) {
        Some(name) => path.with_file_name(name),
        None => path,
    }
}
