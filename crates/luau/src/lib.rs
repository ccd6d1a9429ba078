//! Kinds written in Luau.
//!
//! A file runs once, at load, and builds the same values as the Rust builders. Only the plain functions
//! that it hands over run later. They keep no state, so each thread calls them in a VM of its own, which
//! it makes by running the same files again.
//!
//! ```
//! use denizen_core::{Error, ErrorKind};
//! use denizen_luau::{Source, load_kinds};
//!
//! let text = r#"return npc "rat" { health = 5, brain = forever { wander, wait(2) } }"#;
//! let sources = [Source { name: "rat.luau".into(), text: text.into() }];
//! let (kinds, _problems) = load_kinds(&sources, |_| Err(Error::new(ErrorKind::Io, "there are no models")))?;
//! assert_eq!(kinds[0].name(), "rat");
//! # Ok::<(), denizen_core::Error>(())
//! ```

mod build;
mod compile;
mod failure;
mod me;
mod models;
mod sandbox;
mod script;
mod values;
mod vm;

use denizen_core::{Kind, Model, Problem, Result};

pub use models::ModelSource;

/// One Luau file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually its path.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// The kinds that some files return, in order, and the problems of their models.
///
/// `load_model` is called once for each different `model`, and only before this returns.
/// Names written as text, and the ranges of numbers, are checked later, when a project is built.
pub fn load_kinds(
    sources: &[Source],
    load_model: impl FnMut(&ModelSource) -> Result<(Model, Vec<Problem>)>,
) -> Result<(Vec<Kind>, Vec<Problem>)> {
    let files = sources.iter().map(compile::File::new).collect::<Result<_>>()?;
    models::finish(vm::Vm::load(files)?.1, load_model)
}
