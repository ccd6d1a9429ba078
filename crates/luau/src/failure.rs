//! Carries errors into Luau and out again, and finds their file and line.

use denizen_core::internal::did_you_mean;
use denizen_core::{Error, ErrorKind};

use crate::compile::File;
use crate::sandbox::PRELUDE_NAME;

/// Why a script may not keep state, and what to do instead.
pub const USE_VARS: &str = "scripts keep no state, so declare it in `vars` and use `me.vars`";
/// Luau's own words.
pub const OUT_OF_MEMORY: &str = "not enough memory";

pub fn script_error(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Script, message)
}

/// An error to raise in Luau.
pub fn refusal(message: impl Into<String>) -> mlua::Error {
    mlua::Error::external(script_error(message))
}

/// Raises "no key `helth`; did you mean `health`?".
pub fn unknown<'a>(sort: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> mlua::Error {
    mlua::Error::external(did_you_mean(sort, word, known))
}

/// As [`unknown`], for a fixed set of words, which it may list.
pub fn not_one_of(sort: &str, word: &str, known: &[&str]) -> mlua::Error {
    mlua::Error::external(denizen_core::internal::not_among(sort, word, known))
}

pub fn out_of_memory() -> Error {
    script_error("the script used too much memory")
}

/// Luau shortens long names, so it knows each file by its index.
pub fn chunk_name(file: usize) -> String {
    format!("=#{file}")
}

/// Undoes [`chunk_name`].
pub fn file_of_chunk(name: &str) -> Option<usize> {
    name.strip_prefix("=#")?.parse().ok()
}

/// What came out of Luau, placed at the innermost line of a script that was running.
pub fn explain(error: &mlua::Error, files: &[File]) -> Error {
    let (error, traceback) = match error {
        mlua::Error::CallbackError { cause, traceback } => (explain(cause, files), traceback.as_str()),
        mlua::Error::RuntimeError(text) => {
            let (message, traceback) = text.rsplit_once("\nstack traceback:").unwrap_or((text, ""));
            (explain_text(message, files), traceback)
        }
        mlua::Error::MemoryError(_) => (out_of_memory(), ""),
        other => (other.downcast_ref().map_or_else(|| script_error(other.to_string()), as_script_error), ""),
    };
    match traceback.lines().find_map(|frame| split_place(frame.trim_start(), files)) {
        Some((file, line, _)) if error.file().is_none() => error.in_file(file).at_line(line),
        _ => error,
    }
}

fn as_script_error(error: &Error) -> Error {
    let plain = script_error(error.message());
    match error.file().zip(error.line()) {
        Some((file, line)) => plain.in_file(file).at_line(line),
        None => plain,
    }
}

/// As `table: 0x24e4040`, which differs between runs. Windows prints it with no `0x`.
fn is_address(words: &str) -> bool {
    let Some(("table" | "function" | "userdata", rest)) = words.split_once(": ") else { return false };
    rest.starts_with("0x") || rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8
}

/// One of Luau's own messages, or one given to `error`.
pub fn explain_text(text: &str, files: &[File]) -> Error {
    let reword = |words: &str| match words {
        "attempt to modify a readonly table" => script_error(format!("this table is frozen: {USE_VARS}")),
        "stack overflow" | "C stack overflow" => script_error("the script's calls are nested too deeply"),
        _ if is_address(words) => script_error("the script raised an error that is not text"),
        _ => script_error(words),
    };
    if let Some((file, line, words)) = split_place(text, files) {
        return reword(words).in_file(file).at_line(line);
    }
    let from_prelude = text.strip_prefix(PRELUDE_NAME).and_then(|rest| rest.split_once(": "));
    reword(from_prelude.map_or(text, |(_, words)| words))
}

/// Splits `#0:12: words`.
fn split_place<'a>(text: &'a str, files: &'a [File]) -> Option<(&'a str, u32, &'a str)> {
    let (file, rest) = text.strip_prefix('#')?.split_once(':')?;
    let (line, words) = rest.split_once(':')?;
    Some((&files.get(file.parse::<usize>().ok()?)?.name, line.parse().ok()?, words.trim_start()))
}
