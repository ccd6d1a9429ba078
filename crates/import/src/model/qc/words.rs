//! A QC as one stream of words, with its includes, macros and variables expanded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use denizen_core::{Error, Problem, Result, Severity};
use glam::Vec3;

use super::lexer::{Lexeme, Lexer};
use super::paths::Folders;
use crate::report::{Report, excerpt};
use crate::{Scope, Text, filled_text, malformed, too_many};

/// Of includes and macros within each other.
const MAX_DEPTH: usize = 32;
/// Of all text read or expanded, with a charge for each word, since macros can double it at each level.
const MAX_BYTES: usize = 32 << 20;
const WORD_BYTES: usize = 48;

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub quoted: bool,
    pub starts_line: bool,
    /// How many includes and macros led to it.
    pub depth: usize,
    in_macro: bool,
    file: Rc<Path>,
    line: u32,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(text)
    }

    /// A second `$` marks a variable.
    pub fn is_command(&self) -> bool {
        !self.quoted && self.text.strip_prefix('$').is_some_and(|name| !name.contains('$'))
    }

    /// The compilers ignore what follows a number, as in `1.5f`.
    pub fn number(&self) -> Option<f32> {
        let digits =
            || self.text.split(|next| !matches!(next, '0'..='9' | '.' | '-' | '+')).next()?.parse().ok();
        self.text.parse().ok().or_else(digits).filter(|number: &f32| number.is_finite())
    }

    pub fn locate(&self, error: Error) -> Error {
        if error.file().is_some() { error } else { error.in_file(self.file.display()).at_line(self.line) }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.locate(malformed(message))
    }

    pub fn warn(&self, report: &Report, message: impl Into<String>) {
        self.report(report, Severity::Warning, message);
    }

    pub fn note(&self, report: &Report, message: impl Into<String>) {
        self.report(report, Severity::Note, message);
    }

    fn report(&self, report: &Report, severity: Severity, message: impl Into<String>) {
        report.add(Problem::new(severity, message, &self.file.display().to_string(), Some(self.line)));
    }
}

struct Macro {
    parameters: Vec<String>,
    body: Vec<Word>,
}

pub struct Words<'a> {
    pub folders: Folders<'a>,
    /// Whether it has used something that only Source's compiler knows.
    pub is_source: bool,
    pub lacks_include: bool,
    /// `$sequence` commands in the main file's macro definitions.
    pub sequences_in_macros: usize,
    /// `event` words anywhere in the main file.
    pub events_written: usize,
    /// In reverse, so that expanding a word is a push.
    pending: Vec<Word>,
    macros: BTreeMap<String, Rc<Macro>>,
    /// The options of each `$cmdlist`.
    lists: BTreeMap<String, Rc<Macro>>,
    variables: BTreeMap<String, String>,
    /// Each name is reported once, however often it is used.
    reported: BTreeSet<String>,
    spent: usize,
    report: &'a Report,
}

impl<'a> Words<'a> {
    pub fn open(path: &Path, scope: &'a Scope, report: &'a Report) -> Result<Self> {
        let mut words = Self {
            folders: Folders::new(path, scope),
            is_source: false,
            lacks_include: false,
            sequences_in_macros: 0,
            events_written: 0,
            pending: Vec::new(),
            macros: BTreeMap::new(),
            lists: BTreeMap::new(),
            variables: BTreeMap::new(),
            reported: BTreeSet::new(),
            spent: 0,
            report,
        };
        words.push_file(path, &filled_text(path, report)?, 0)?;
        words.events_written = words.pending.iter().filter(|word| word.is("event")).count();
        let has_command = words.pending.iter().any(|word| word.starts_line && word.is_command());
        match words.pending.last() {
            Some(_) if has_command => Ok(words),
            Some(word) => {
                Err(word
                    .error(format!("not a QC file: expected a `$command`, found `{}`", excerpt(&word.text))))
            }
            None => Err(malformed("the file is empty but for comments")),
        }
    }

    /// The next word, on whatever line.
    pub fn next(&mut self) -> Result<Option<Word>> {
        while let Some(word) = self.pop()? {
            if !word.is_command() || !self.expand(&word)? {
                return Ok(Some(word));
            }
        }
        Ok(None)
    }

    /// The next word as written, with nothing expanded.
    pub fn peek(&self) -> Option<&Word> {
        self.pending.last()
    }

    pub fn skip_line(&mut self) {
        while self.pending.pop_if(|word| !word.starts_line).is_some() {}
    }

    pub fn put_back(&mut self, word: Word) {
        self.pending.push(word);
    }

    /// The next word, if it is on the same line and is neither a brace nor a command.
    pub fn optional(&mut self) -> Result<Option<Word>> {
        let ends = |word: &Word| word.starts_line || word.is("{") || word.is("}") || word.is_command();
        if self.pending.last().is_none_or(ends) { Ok(None) } else { self.pop() }
    }

    pub fn optional_number(&mut self) -> Result<Option<f32>> {
        let Some(word) = self.optional()? else { return Ok(None) };
        let number = word.number();
        if number.is_none() {
            self.put_back(word);
        }
        Ok(number)
    }

    pub fn argument(&mut self, of: &Word, wanted: &str) -> Result<Word> {
        self.optional()?.ok_or_else(|| of.error(format!("`{}` needs {wanted}", excerpt(&of.text))))
    }

    pub fn number(&mut self, of: &Word) -> Result<f32> {
        self.number_or(of, 0.0)
    }

    /// `usual` stands for a variable that is not defined.
    pub fn number_or(&mut self, of: &Word, usual: f32) -> Result<f32> {
        let word = self.argument(of, "a number")?;
        let (owner, found) = (excerpt(&of.text), excerpt(&word.text));
        if word.text.matches('$').count() > 1 {
            word.warn(
                self.report,
                format!("the variable `{found}` is not defined, so `{owner}` takes {usual}"),
            );
            return Ok(usual);
        }
        word.number().ok_or_else(|| word.error(format!("`{owner}` needs a number, found `{found}`")))
    }

    pub fn vector(&mut self, of: &Word) -> Result<Vec3> {
        Ok(Vec3::new(self.number(of)?, self.number(of)?, self.number(of)?))
    }

    /// The words up to the brace that closes `opening`.
    pub fn block(&mut self, opening: &Word) -> Result<Vec<Word>> {
        let (mut inside, mut depth) = (Vec::new(), 1);
        loop {
            let word = self.next()?.ok_or_else(|| opening.error("this `{` is never closed"))?;
            depth += i32::from(word.is("{")) - i32::from(word.is("}"));
            if depth == 0 {
                return Ok(inside);
            }
            inside.push(word);
        }
    }

    pub fn report_unknown(&mut self, command: &Word) {
        if self.reported.insert(command.text.to_ascii_lowercase()) {
            let name = excerpt(&command.text);
            command
                .warn(self.report, format!("`{name}` is no command or macro that is known, and is ignored"));
        }
    }

    pub fn note_unapplied(&mut self, word: &Word, name: &str) {
        if self.reported.insert(name.to_owned()) {
            let outcome = "poses and root motion may differ from the game's";
            word.note(self.report, format!("`{name}` is not applied, here or later; {outcome}"));
        }
    }

    pub fn define_list(&mut self, command: &Word) -> Result<()> {
        let name = self.argument(command, "a name")?.text.to_ascii_lowercase();
        let mut body = Vec::new();
        while let Some(word) = self.optional()? {
            body.push(word);
        }
        if let Some(opening) = self.pending.pop_if(|word| word.is("{")) {
            body.extend(self.block(&opening)?);
        }
        self.lists.insert(name, Rc::new(Macro { parameters: Vec::new(), body }));
        Ok(())
    }

    /// Puts a `$cmdlist`'s options next.
    pub fn use_list(&mut self, option: &Word) -> Result<()> {
        let name = self.argument(option, "a name")?;
        match self.lists.get(&name.text.to_ascii_lowercase()).cloned() {
            Some(list) => self.call(option, &list)?,
            None => {
                name.warn(self.report, format!("there is no `$cmdlist` called `{}`", excerpt(&name.text)))
            }
        }
        Ok(())
    }

    fn pop(&mut self) -> Result<Option<Word>> {
        let Some(mut word) = self.pending.pop() else { return Ok(None) };
        word.text =
            substitute(&word.text, &self.variables, &mut self.spent).map_err(|error| word.locate(error))?;
        Ok(Some(word))
    }

    /// False for a command that is not about the text itself.
    fn expand(&mut self, command: &Word) -> Result<bool> {
        let name = command.text[1..].to_ascii_lowercase();
        match name.as_str() {
            "include" => self.include(command)?,
            "cd" | "pushd" => {
                let folder = self.argument(command, "a folder")?.text;
                if name == "cd" { self.folders.change(&folder) } else { self.folders.push(&folder) }
            }
            "addsearchdir" => {
                let folder = self.argument(command, "a folder")?;
                self.folders.search(&folder.text).map_err(|error| folder.locate(error))?;
            }
            "popd" => self.folders.pop(),
            "definevariable" | "redefinevariable" => {
                let variable = self.argument(command, "a name")?.text.to_ascii_lowercase();
                let value = self.argument(command, "a value")?.text;
                // The compiler keeps every definition, and finds the first.
                if name == "redefinevariable" || !self.variables.contains_key(&variable) {
                    self.variables.insert(variable, value);
                }
            }
            "definemacro" => self.define(command)?,
            _ => match self.macros.get(&name).cloned() {
                Some(called) => self.call(command, &called)?,
                None => return Ok(false),
            },
        }
        self.is_source |= !matches!(name.as_str(), "include" | "cd");
        Ok(true)
    }

    fn include(&mut self, command: &Word) -> Result<()> {
        let name = self.argument(command, "a file")?.text;
        let found = self.folders.find(&name, command.file.parent()).map_err(|error| command.locate(error))?;
        let Some(path) = found else {
            self.lacks_include = true;
            command.warn(self.report, format!("the included file `{}` is missing", excerpt(&name)));
            return Ok(());
        };
        self.push_file(&path, &Text::read(&path)?.reported(self.report), deeper(command)?)
            .map_err(|error| error.in_file(path.display()))
    }

    fn push_file(&mut self, path: &Path, text: &str, depth: usize) -> Result<()> {
        spend(&mut self.spent, text.len() + 1024)?;
        let (file, first) = (Rc::<Path>::from(path), self.pending.len());
        let (mut lexer, mut previous_line) = (Lexer::new(text), 0);
        for Lexeme { text, line, quoted, in_macro } in &mut lexer {
            spend(&mut self.spent, WORD_BYTES)?;
            let starts_line = line != previous_line;
            previous_line = line;
            let text = text.to_owned();
            self.pending.push(Word { text, quoted, starts_line, depth, in_macro, file: file.clone(), line });
        }
        for (line, message) in [
            (lexer.open_quote, "a quote is not closed, so it is taken to end with its line"),
            (lexer.open_comment, "a `/*` comment is never closed, so it hides the rest of the file"),
        ] {
            if line.is_some() {
                self.report.add(Problem::new(Severity::Warning, message, &path.display().to_string(), line));
            }
        }
        self.pending[first..].reverse();
        Ok(())
    }

    fn define(&mut self, command: &Word) -> Result<()> {
        let name = self.argument(command, "a name")?.text.to_ascii_lowercase();
        let (mut parameters, mut body) = (Vec::new(), Vec::new());
        while let Some(word) = self.pending.pop_if(|word| !word.starts_line) {
            parameters.push(word.text.to_ascii_lowercase());
        }
        while let Some(word) = self.pending.pop_if(|word| word.in_macro) {
            self.sequences_in_macros += usize::from(word.depth == 0 && word.is("$sequence"));
            body.push(Word { in_macro: false, ..word });
        }
        self.macros.insert(name, Rc::new(Macro { parameters, body }));
        Ok(())
    }

    fn call(&mut self, command: &Word, called: &Macro) -> Result<()> {
        let (depth, mut arguments) = (deeper(command)?, BTreeMap::new());
        for parameter in &called.parameters {
            let value = self.argument(command, &format!("a value for `{}`", excerpt(parameter)))?;
            arguments.insert(parameter.clone(), value.text);
        }
        for word in called.body.iter().rev() {
            let text = spend(&mut self.spent, WORD_BYTES + word.text.len())
                .and_then(|()| substitute(&word.text, &arguments, &mut self.spent))
                .map_err(|error| command.locate(error))?;
            self.pending.push(Word { text, depth, file: word.file.clone(), ..*word });
        }
        Ok(())
    }
}

fn deeper(command: &Word) -> Result<usize> {
    if command.depth == MAX_DEPTH {
        return Err(
            command.error(format!("includes and macros nest over {MAX_DEPTH} deep; does one use itself?"))
        );
    }
    Ok(command.depth + 1)
}

fn spend(spent: &mut usize, bytes: usize) -> Result<()> {
    *spent += bytes;
    if *spent > MAX_BYTES { Err(too_many(MAX_BYTES >> 20, "MiB of expanded text")) } else { Ok(()) }
}

/// Replaces each `$name$` that has a value.
fn substitute(mut text: &str, values: &BTreeMap<String, String>, spent: &mut usize) -> Result<String> {
    let mut result = String::new();
    while let Some((before, after)) = text.split_once('$')
        && let Some((name, rest)) = after.split_once('$')
    {
        result.push_str(before);
        if let Some(value) = values.get(&name.to_ascii_lowercase()) {
            spend(spent, value.len())?;
            result.push_str(value);
        } else {
            result.extend(["$", name, "$"]);
        }
        text = rest;
    }
    Ok(result + text)
}
