//! Turns a source into bytecode, and learns what the sandbox must know of it.

mod edits;
pub mod landmarks;
mod rewrite;
mod survey;

use std::collections::BTreeMap;

use denizen_core::{Error, ErrorKind, Result};
use full_moon::LuaVersion;
use full_moon::visitors::Visitor;
use mlua::chunk::Compiler;

use crate::Source;
use crate::failure::script_error;
use crate::sandbox::maths;
use edits::Edits;
use landmarks::Landmarks;
use rewrite::Rewriter;
pub use rewrite::{COMPARED, ITERATE, POWER, RAISE};
use survey::Surveyor;
pub use survey::{MARKER, Mention, Survey};

/// Compiling takes some hundred times as much memory.
const LARGEST_FILE: usize = 8 << 20;

/// The parser recurses as deeply as Luau lets a file nest. Only what is touched of this is ever in memory,
/// except in WebAssembly, whose memory never shrinks.
const PARSER_STACK: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 256 << 20 };

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Project,
    Test,
}

/// A compiled file. Every thread's VM runs the same one.
pub struct File {
    pub name: String,
    /// Of its text.
    pub hash: u64,
    pub bytecode: Vec<u8>,
    pub survey: Survey,
    pub landmarks: Landmarks,
    /// The index of each file that it requires, by the name that it gives.
    pub modules: BTreeMap<String, usize>,
    /// It is one of the project's own files, a module, or both.
    pub is_source: bool,
    pub is_required: bool,
}

impl File {
    pub fn new(source: &Source, purpose: Purpose) -> Result<Self> {
        Self::compile(source, purpose).map_err(|error| error.in_file(&source.name))
    }

    fn compile(source: &Source, purpose: Purpose) -> Result<Self> {
        let text = source.text.strip_prefix('\u{feff}').unwrap_or(&source.text);
        if text.len() > LARGEST_FILE {
            let message = format!("the script is larger than {} MiB; split it up", LARGEST_FILE >> 20);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        // Luau would take a NUL for the end of the file.
        if let Some((before, _)) = text.split_once('\0') {
            let line = before.matches('\n').count() as u32 + 1;
            return Err(script_error("this is not Luau text: it holds a NUL byte").at_line(line));
        }
        // Luau's own words for a mistake are the best, and it refuses what nests too deeply.
        compiler().compile(text).map_err(syntax_error)?;
        let (rewritten, survey) = stacker::grow(PARSER_STACK, || rewrite(text, purpose))?;
        Ok(Self {
            name: source.name.clone(),
            hash: xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
            bytecode: compiler().compile(rewritten).map_err(syntax_error)?,
            survey,
            landmarks: Landmarks::of(text),
            modules: BTreeMap::new(),
            is_source: false,
            is_required: false,
        })
    }
}

fn rewrite(text: &str, purpose: Purpose) -> Result<(String, Survey)> {
    let tree = full_moon::parse_fallible(text, LuaVersion::luau()).into_result().map_err(|errors| {
        let placed = |error: &full_moon::Error| {
            let message = format!("Denizen cannot read this Luau: {}", error.error_message());
            script_error(message).at_line(error.range().0.line() as u32)
        };
        errors.first().map_or_else(|| script_error("Denizen cannot read this Luau"), placed)
    })?;
    let mut edits = Edits::default();
    let mut surveyor = Surveyor::new(tree.nodes(), &mut edits);
    surveyor.visit_ast(&tree);
    let survey = surveyor.survey;
    if let Some(Mention { line, name }) = &survey.reserved {
        return Err(script_error(format!("the name `{name}` is kept for Denizen's own use")).at_line(*line));
    }
    Rewriter { edits: &mut edits, purpose }.visit_ast(&tree);
    Ok((edits.apply(text), survey))
}

fn compiler() -> Compiler {
    Compiler::new()
        // At 2 it would inline functions, which must stay apart for their captures to be checked.
        .set_optimization_level(1)
        // The sandbox replaces these, and Luau must not take its short cuts to the originals.
        .set_disabled_builtins(maths::pinned_names())
        .set_mutable_globals(["pairs", "next", "pcall", "xpcall", "tostring"])
}

fn syntax_error(error: mlua::Error) -> Error {
    let mlua::Error::SyntaxError { message, .. } = error else { return script_error(error.to_string()) };
    let placed = message.trim_start_matches(':').split_once(": ");
    match placed.and_then(|(line, words)| Some((line.parse().ok()?, words))) {
        Some((line, words)) => script_error(words).at_line(line),
        None => script_error(message),
    }
}
