//! Finds the files that a model names, which were mostly written on Windows.

use std::path::{Path, PathBuf};

use crate::file::find;

/// The folders in which a QC's names are looked for: its own, and those of `$cd` and `$pushd`.
#[derive(Clone)]
pub struct Folders {
    base: PathBuf,
    /// `None` for one that is not there.
    entered: Vec<Option<PathBuf>>,
}

impl Folders {
    pub fn new(qc: &Path) -> Self {
        Self { base: qc.parent().unwrap_or(qc).to_owned(), entered: Vec::new() }
    }

    pub fn change(&mut self, name: &str) {
        self.entered = vec![find(&self.base, name)];
    }

    pub fn push(&mut self, name: &str) {
        let current = self.entered.last().map_or(Some(&self.base), Option::as_ref);
        self.entered.push(current.and_then(|folder| find(folder, name)));
    }

    pub fn pop(&mut self) {
        self.entered.pop();
    }

    /// Falls back on the QC's own folder, since `$cd` often names one on its author's disk.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let current = self.entered.last().into_iter().flatten();
        current.chain([&self.base]).find_map(|folder| find(folder, name).filter(|path| path.is_file()))
    }
}
