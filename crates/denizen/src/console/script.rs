//! A file of console commands.

use std::path::Path;

use denizen_core::{Error, ErrorKind, Problem, Result};
use denizen_import::Text;

use super::parse::{Statement, parse_line};

const MOST_LINES: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub statement: Statement,
    /// Its file and line.
    pub place: Option<(String, u32)>,
}

/// Console commands, one a line, with `#` for comments and `at SECONDS` before one to delay it.
#[derive(Clone, Debug, Default)]
pub struct ConsoleScript(pub(super) Vec<Line>, pub(super) Option<Problem>);

impl ConsoleScript {
    /// Reads a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let Text { text, problem, .. } = Text::read(&path)?;
        Ok(Self(Self::parse(&text, &path.as_ref().display().to_string())?.0, problem))
    }

    /// What was guessed while its file was read.
    pub fn problems(&self) -> &[Problem] {
        self.1.as_slice()
    }

    /// Reads text. Messages call it `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        if text.lines().nth(MOST_LINES).is_some() {
            return Err(Error::new(ErrorKind::Limit, format!("more than {MOST_LINES} lines")).in_file(name));
        }
        let lines = text.lines().zip(1..).filter_map(|(line, number)| {
            let parsed = parse_line(line).map_err(|error| error.in_file(name).at_line(number)).transpose()?;
            Some(parsed.map(|statement| Line { statement, place: Some((name.to_owned(), number)) }))
        });
        Ok(Self(lines.collect::<Result<_>>()?, None))
    }
}
