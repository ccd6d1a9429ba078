//! Splits a QC's text into words. Unlike a map's, its quotes have no escapes and its lines matter.

use std::str::Lines;

/// Carries a macro's definition on to the next line, and hides the rest of its own.
const CONTINUATION: &str = "\\\\";

pub struct Lexeme<'a> {
    pub text: &'a str,
    pub line: u32,
    pub quoted: bool,
    /// It is on a line that continues a `$definemacro`.
    pub in_macro: bool,
}

pub struct Lexer<'a> {
    lines: Lines<'a>,
    /// What is left of the current line.
    rest: &'a str,
    line: u32,
    in_macro: bool,
    macro_goes_on: bool,
    /// The line of a `/*` that is not closed yet.
    pub open_comment: Option<u32>,
    /// The first line on which a quote was not closed.
    pub open_quote: Option<u32>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            lines: text.lines(),
            rest: "",
            line: 0,
            in_macro: false,
            macro_goes_on: false,
            open_comment: None,
            open_quote: None,
        }
    }

    fn next_line(&mut self) -> Option<()> {
        self.rest = self.lines.next()?;
        self.line += 1;
        self.in_macro = std::mem::take(&mut self.macro_goes_on);
        if self.in_macro {
            self.cut_at_continuation();
        }
        Some(())
    }

    fn cut_at_continuation(&mut self) {
        if let Some((before, _)) = self.rest.split_once(CONTINUATION) {
            self.rest = before;
            self.macro_goes_on = true;
        }
    }

    /// `None` at the end of the text.
    fn skip_blanks(&mut self) -> Option<()> {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            if self.open_comment.is_some() {
                match self.rest.split_once("*/") {
                    Some((_, after)) => {
                        self.rest = after;
                        self.open_comment = None;
                    }
                    None => self.next_line()?,
                }
            } else if let Some(after) = self.rest.strip_prefix("/*") {
                self.rest = after;
                self.open_comment = Some(self.line);
            } else if self.rest.is_empty() || self.rest.starts_with([';', '#']) || self.rest.starts_with("//")
            {
                self.next_line()?;
            } else {
                return Some(());
            }
        }
    }

    fn take_quoted(&mut self) -> &'a str {
        let inside = &self.rest[1..];
        let (text, after) = inside.split_once('"').unwrap_or_else(|| {
            self.open_quote.get_or_insert(self.line);
            (inside.trim_end(), "")
        });
        self.rest = after;
        text
    }

    fn take_word(&mut self) -> &'a str {
        let ends_word = |next| is_blank(next) || matches!(next, '"' | ';' | '{' | '}');
        let mut word = &self.rest[..self.rest.find(ends_word).unwrap_or(self.rest.len()).max(1)];
        // A path may hold two slashes, but no number does.
        if let Some((before, after)) = word.split_once("//")
            && (after.is_empty() || before.parse::<f32>().is_ok())
        {
            word = before;
        }
        self.rest = &self.rest[word.len()..];
        word
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        self.skip_blanks()?;
        let quoted = self.rest.starts_with('"');
        let text = if quoted { self.take_quoted() } else { self.take_word() };
        if !quoted && !self.macro_goes_on && text.eq_ignore_ascii_case("$definemacro") {
            self.cut_at_continuation();
        }
        Some(Lexeme { text, line: self.line, quoted, in_macro: self.in_macro })
    }
}

/// Control characters count, such as the one with which DOS ended a file.
fn is_blank(character: char) -> bool {
    character <= ' ' || character.is_whitespace()
}
