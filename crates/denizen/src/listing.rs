//! Lists a project's folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use denizen_core::{Error, ErrorKind, Result};
use denizen_import::{Scope, Whereabouts};

const DEEPEST: usize = 32;
const MOST_ENTRIES: usize = 100_000;

/// A folder's entries in order of name, without the hidden ones that editors and archivers leave.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error: std::io::Error| {
        Error::new(ErrorKind::Io, format!("cannot list the folder: {error}")).in_file(folder.display())
    };
    let mut names = folder.names_within().map_err(failed)?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The files under some folders, at any depth. They have yet to be admitted.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    /// Why the first folder that was left out was.
    pub fault: Option<Error>,
    /// Each is entered once, however many links lead to it.
    entered: BTreeSet<PathBuf>,
}

impl Walk {
    pub fn under(folders: impl IntoIterator<Item = PathBuf>, scope: &Scope) -> Self {
        let mut walk = Self::default();
        for folder in folders {
            walk.add(&folder, scope, 0);
        }
        walk
    }

    fn add(&mut self, folder: &Path, scope: &Scope, depth: usize) {
        if let Err(error) = self.enter(folder, scope, depth) {
            self.fault.get_or_insert(error.in_file(folder.display()));
        }
    }

    fn enter(&mut self, folder: &Path, scope: &Scope, depth: usize) -> Result<()> {
        let too_many = |things: String| Err(Error::new(ErrorKind::Limit, format!("more than {things}")));
        scope.admit(folder)?;
        if !self.entered.insert(folder.real().unwrap_or_default()) {
            return Ok(());
        }
        if depth > DEEPEST {
            return too_many(format!("{DEEPEST} folders inside one another"));
        }
        for path in files_in(folder)? {
            if self.files.len() + self.entered.len() > MOST_ENTRIES {
                return too_many(format!("{MOST_ENTRIES} files and folders"));
            } else if path.names_a_folder() {
                self.add(&path, scope, depth + 1);
            } else {
                self.files.push(path);
            }
        }
        Ok(())
    }
}
