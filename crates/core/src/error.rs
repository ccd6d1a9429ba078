//! Errors that stop an operation, and problems that are only reported.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file is empty, cut short, malformed or of another format.
    Format,
    /// A script failed to load or to run.
    Script,
    /// A name matches no kind, task, variable or the like.
    UnknownName,
    /// An id belongs to something that has left the world.
    StaleId,
    /// A value is not finite or is out of range.
    InvalidValue,
    /// The input is larger than a stated limit.
    Limit,
}

/// A refusal, with its cause and, where there is one, the file and line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<u32>,
}

impl Error {
    /// An error with no place yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), file: None, line: None }))
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line, counted from 1, unless the error already names one.
    #[must_use]
    pub fn at_line(mut self, line: u32) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_placed(f, self.file(), self.line(), self.message())
    }
}

impl std::error::Error for Error {}

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// Something was skipped or guessed.
    Warning,
    /// A mistake, which fails a check.
    Error,
}

/// Something that a user should know about a project that loaded all the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// What was found, and what was done about it.
    pub message: String,
    /// The file that it is in.
    pub file: Option<String>,
    /// Its line, counted from 1.
    pub line: Option<u32>,
}

impl Problem {
    /// A problem in `file`.
    pub fn new(severity: Severity, message: impl Into<String>, file: &str, line: Option<u32>) -> Self {
        Self { severity, message: message.into(), file: (!file.is_empty()).then(|| file.to_owned()), line }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_placed(f, self.file.as_deref(), self.line, &self.message)
    }
}

fn write_placed(
    f: &mut fmt::Formatter<'_>,
    file: Option<&str>,
    line: Option<u32>,
    text: &str,
) -> fmt::Result {
    match (file, line) {
        (Some(file), Some(line)) => write!(f, "{file}:{line}: {text}"),
        (Some(file), None) => write!(f, "{file}: {text}"),
        (None, Some(line)) => write!(f, "line {line}: {text}"),
        (None, None) => f.write_str(text),
    }
}

/// The error "no task `chace`; did you mean `chase`?", for any sort of name.
pub fn did_you_mean<'a>(sort: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let hint = likeliest(word, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    let word = if word.len() > LONGEST_NAME { &format!("{word:.60}...") } else { word };
    Error::new(ErrorKind::UnknownName, format!("no {sort} `{word}`{hint}"))
}

/// Comparing two names costs the product of their lengths, and nobody mistypes a paragraph.
const LONGEST_NAME: usize = 200;

/// The one of `known` that `word` is near enough to be taken for.
pub fn likeliest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_NAME {
        return None;
    }
    let lower = word.to_lowercase();
    let length = lower.chars().count();
    let allowed = (length / 3).max(1);
    let near = known.into_iter().filter(|name| name.chars().count().abs_diff(length) <= allowed);
    let distances = near.map(|name| (strsim::damerau_levenshtein(&lower, &name.to_lowercase()), name));
    distances.filter(|&(distance, _)| distance <= allowed).min().map(|(_, name)| name)
}

/// Whether `word` is near enough to one of `known` to be taken for it.
pub fn is_slip<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> bool {
    likeliest(word, known).is_some()
}

/// As [`did_you_mean`], for words of ours. If there are few and none is likely, it lists them.
pub fn not_among(sort: &str, word: &str, known: &[&str]) -> Error {
    const MOST_LISTED: usize = 8;
    let error = did_you_mean(sort, word, known.iter().copied());
    if is_slip(word, known.iter().copied()) || !(1..=MOST_LISTED).contains(&known.len()) {
        return error;
    }
    Error::new(error.kind(), format!("{error}; the choices are `{}`", known.join("`, `")))
}

/// The one of an enum's values that a word names, in any case.
pub(crate) fn one_named<T: Copy>(
    sort: &str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let found = all.iter().copied().find(|&known| name(known).eq_ignore_ascii_case(word));
    found.ok_or_else(|| not_among(sort, word, &all.iter().copied().map(name).collect::<Vec<_>>()))
}
