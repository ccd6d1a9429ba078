//! Turns a source into bytecode, and learns what the sandbox must know of it.

mod bytecode;
mod detours;
pub mod landmarks;
mod operators;
mod survey;

use denizen_core::{Error, ErrorKind, Result};
use mlua::chunk::Compiler;

use crate::Source;
use crate::failure::script_error;
use crate::sandbox::maths;
use bytecode::Chunk;
pub use detours::{ITERATE, POWER};
use landmarks::Landmarks;
pub use survey::{Mention, Survey};

/// Compiling takes some hundred times as much memory.
const LARGEST_FILE: usize = 8 << 20;

/// A compiled file. Every thread's VM runs the same one.
pub struct File {
    pub name: String,
    pub bytecode: Vec<u8>,
    pub survey: Survey,
    pub landmarks: Landmarks,
}

impl File {
    pub fn new(source: &Source) -> Result<Self> {
        Self::compile(source).map_err(|error| error.in_file(&source.name))
    }

    fn compile(source: &Source) -> Result<Self> {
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
        let compiled = compiler_for(text).compile(text).map_err(syntax_error)?;
        let unreadable = || script_error("this build of Luau writes bytecode that Denizen cannot check");
        let mut chunk = Chunk::read(&compiled).ok_or_else(unreadable)?;
        let mut survey = Survey::of(&chunk).ok_or_else(unreadable)?;
        let mut misused = operators::before_operators(text);
        misused.retain(|mention| survey.globals_read.binary_search(mention).is_ok());
        survey.conditions_before_operators = misused;
        detours::insert(&mut chunk)?;
        // A closure tells only the line that it began on, which several may share. With its index there
        // instead, it can be found in the survey.
        for (index, function) in chunk.functions.iter_mut().enumerate() {
            function.first_line = index as u32 + 1;
        }
        Ok(Self {
            name: source.name.clone(),
            bytecode: chunk.write(),
            survey,
            landmarks: Landmarks::of(text),
        })
    }
}

fn compiler_for(text: &str) -> Compiler {
    Compiler::new()
        // The optimiser works out constant powers with the platform's own `pow`.
        .set_optimization_level(if text.contains('^') { 0 } else { 1 })
        // For the names of captured locals.
        .set_debug_level(2)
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
