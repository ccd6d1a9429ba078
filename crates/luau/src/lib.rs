//! Kinds written in Luau.
//!
//! A file runs once, at load, and builds the same values as the Rust builders. Only the plain functions
//! that it hands over run later. They keep no state, so each thread calls them in a VM of its own, which
//! it makes by running the same files again.
//!
//! ```
//! use denizen_luau::{Source, load_kinds};
//!
//! let text = r#"return npc "rat" { health = 5, brain = forever { wander, wait(2) } }"#;
//! let kinds = load_kinds(&[Source { name: "rat.luau".into(), text: text.into() }])?;
//! assert_eq!(kinds[0].name(), "rat");
//! # Ok::<(), denizen_core::Error>(())
//! ```

mod build;
mod compile;
mod failure;
mod me;
mod sandbox;
mod script;
mod values;
mod vm;

use denizen_core::{Kind, Result};

/// One Luau file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually its path.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// The kinds that some files return, in order.
///
/// Names written as text, and the ranges of numbers, are checked later, when a project is built.
pub fn load_kinds(sources: &[Source]) -> Result<Vec<Kind>> {
    let files = sources.iter().map(compile::File::new).collect::<Result<_>>()?;
    vm::Vm::load(files).map(|(_, kinds)| kinds)
}
