//! Finds the files that a model names, which were mostly written on Windows.

use std::path::{Path, PathBuf};

use denizen_core::Result;

use crate::mount::Whereabouts;
use crate::{Scope, descend, too_many};

const MAX_SEARCHED: usize = 32;

/// The folders in which a QC's names are looked for: its own, and those of `$cd`, `$pushd` and `$addsearchdir`.
pub struct Folders<'a> {
    scope: &'a Scope,
    base: PathBuf,
    /// `None` for one that is not there.
    entered: Vec<Option<PathBuf>>,
    searched: Vec<PathBuf>,
}

impl<'a> Folders<'a> {
    pub fn new(qc: &Path, scope: &'a Scope) -> Self {
        Self { scope, base: qc.parent().unwrap_or(qc).to_owned(), entered: Vec::new(), searched: Vec::new() }
    }

    pub fn change(&mut self, name: &str) {
        self.entered = vec![descend(&self.base, name)];
    }

    pub fn push(&mut self, name: &str) {
        let current = self.entered.last().map_or(Some(&self.base), Option::as_ref);
        self.entered.push(current.and_then(|folder| descend(folder, name)));
    }

    pub fn search(&mut self, name: &str) -> Result<()> {
        if self.searched.len() == MAX_SEARCHED {
            return Err(too_many(MAX_SEARCHED, "folders to search"));
        }
        self.searched.extend(descend(&self.base, name));
        Ok(())
    }

    pub fn pop(&mut self) {
        self.entered.pop();
    }

    /// Falls back on the QC's own folder, since `$cd` often names one on its author's disk.
    /// An include is also looked for in `beside`.
    pub fn find(&self, name: &str, beside: Option<&Path>) -> Result<Option<PathBuf>> {
        let current = self.entered.last().and_then(Option::as_deref);
        let searched = self.searched.iter().map(PathBuf::as_path);
        let mut folders = current.into_iter().chain([self.base.as_path()]).chain(beside).chain(searched);
        // The compilers put the folder in front of a name, so a slash at its start is harmless.
        let name = name.trim_start_matches(['/', '\\']);
        let found = folders.find_map(|folder| descend(folder, name).filter(|path| path.names_a_file()));
        found.map(|path| self.scope.admit(&path).map(|()| path)).transpose()
    }
}
