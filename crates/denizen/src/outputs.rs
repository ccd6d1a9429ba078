//! Keeps an output from replacing what a project is made of.

use std::path::Path;

use denizen_core::{Error, ErrorKind, Result};

use crate::Project;
use crate::folder::SOURCES;
use crate::listing::has_extension;

impl Project {
    /// Refuses a path for writing if it leads to a file that this project was read from, or to any level, model,
    /// script or table in its folder.
    pub fn check_output(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else { return Ok(()) };
        let folder =
            self.folder.as_deref().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
        let is_in_folder =
            folder.is_some_and(|folder| real.starts_with(folder)) && has_extension(&real, SOURCES);
        // By identity, since a hard link has another name.
        let is_it = |used: &Path| used.is_file() && same_file::is_same_file(used, &real).unwrap_or(false);
        if is_in_folder || self.scope.used().iter().any(|used| is_it(used)) {
            let message = "this file is part of the project, so it was not replaced; choose another name";
            return Err(Error::new(ErrorKind::Io, message).in_file(path.display()));
        }
        Ok(())
    }
}
