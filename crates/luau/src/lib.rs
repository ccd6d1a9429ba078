//! Kinds, spawns, pools and scenes written in Luau.
//!
//! A file runs once, at load, and builds the same values as the Rust builders. Only the plain functions
//! that it hands over run later. They keep no state, so each thread calls them in a VM of its own, which
//! it makes by running the same files again.
//!
//! ```
//! use denizen_core::internal::METRES;
//! use denizen_core::{Error, ErrorKind};
//! use denizen_luau::{Source, load};
//!
//! let text = r#"return npc "rat" { health = 5, brain = forever { wander, wait(2) } }"#;
//! let sources = [Source { name: "rat.luau".into(), text: text.into() }];
//! let none = || Error::new(ErrorKind::Io, "there are no other files");
//! let loaded = load(&sources, METRES, |_, _| Err(none()), |_| Err(none()))?;
//! assert_eq!(loaded.kinds[0].name(), "rat");
//! # Ok::<(), denizen_core::Error>(())
//! ```

mod build;
mod compile;
mod failure;
mod me;
mod models;
mod modules;
mod sandbox;
pub mod scenario;
mod script;
mod values;
mod vm;

use std::sync::Arc;

use compile::File;
use denizen_core::internal::{KindInternals, ScriptWords as Words, SpawnPlan};
use denizen_core::{Frame, Kind, Model, Problem, Result, Scene, Severity, Spot};
pub use script::collect_garbage;

pub use models::ModelSource;

/// One Luau file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually its path.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// What some files return, in order.
#[derive(Debug)]
pub struct Loaded {
    /// The kinds, with their models.
    pub kinds: Vec<Kind>,
    /// The entries and pools.
    pub spawns: SpawnPlan,
    /// The scenes.
    pub scenes: Vec<Scene>,
    /// The spots.
    pub spots: Vec<Spot>,
    /// The problems of the models and of the scripts.
    pub problems: Vec<Problem>,
}

/// Runs some files. `frame` is the level's, which the positions of spawns and scenes are written in.
///
/// `load_module` is given the name of a file and a name that it requires.
/// `load_model` is called once for each different `model`, and only before this returns.
/// Names written as text, and the ranges of numbers, are checked later, when a project is built.
pub fn load(
    sources: &[Source],
    frame: Frame,
    mut load_module: impl FnMut(&str, &str) -> Result<Source>,
    load_model: impl FnMut(&ModelSource) -> Result<(Model, Vec<Problem>)>,
) -> Result<Loaded> {
    let files = Arc::<[File]>::from(modules::in_order(sources, &mut load_module)?);
    let words = files.iter().flat_map(|file| &file.survey.words);
    let words: Words = words.map(|(usage, word)| (*usage, word.as_str().into())).collect();
    let returned = vm::Vm::load(files.clone())?.1;
    let (kinds, mut problems) = models::finish(returned.kinds, load_model)?;
    for file in files.iter() {
        for key in &file.survey.repeated_keys {
            let message = format!("`{}` is given twice in one table, and only the last counts", key.name);
            problems.push(Problem::new(Severity::Warning, message, &file.name, Some(key.line)));
        }
    }
    let kinds = kinds.into_iter().map(|kind| kind.beside_words(words.clone())).collect();
    let mut spawns = SpawnPlan::default();
    for placement in &returned.placements {
        placement.add_to(&mut spawns, None, frame);
    }
    for kind in &returned.directors {
        spawns.add_director(kind);
    }
    let scenes = returned.scenes.iter().map(|scene| scene.finish(frame)).collect();
    let spots = returned.spots.iter().map(|spot| spot.finish(frame)).collect();
    Ok(Loaded { kinds, spawns, scenes, spots, problems })
}
