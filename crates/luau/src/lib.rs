//! Kinds written in Luau.

use denizen_core::{Error, ErrorKind, Kind, Result};

/// One Luau file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually its path.
    pub name: String,
    pub text: String,
}

/// The kinds that some files return, in order.
pub fn load_kinds(sources: &[Source]) -> Result<Vec<Kind>> {
    match sources.first() {
        Some(source) => {
            Err(Error::new(ErrorKind::Script, "this build cannot run Luau").in_file(&source.name))
        }
        None => Ok(Vec::new()),
    }
}
