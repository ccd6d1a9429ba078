//! The tokenizer for the text formats of Quake's and Valve's tools.

use denizen_core::{Error, Result};

use crate::malformed;
use crate::report::excerpt;

const SYMBOLS: [char; 6] = ['{', '}', '(', ')', '[', ']'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Symbol(char),
    Word(&'a str),
    /// Without its quotes. Backslashes stay, since they are mostly parts of paths.
    Quoted(&'a str),
    End,
}

/// Reads text whose lines end in `\n`, skipping `//` and `/* */` comments.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    rest_line: u32,
    token_line: u32,
    /// Whether `;` and `#` start comments too.
    is_map: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, rest_line: 1, token_line: 1, is_map: false }
    }

    /// With the further comments that map compilers allow.
    pub fn of_map(text: &'a str) -> Self {
        Self { is_map: true, ..Self::new(text) }
    }

    /// The line of the latest token other than the end, counted from 1.
    pub fn line(&self) -> u32 {
        self.token_line
    }

    pub fn peek(&self) -> Result<Token<'a>> {
        self.clone().take()
    }

    pub fn take(&mut self) -> Result<Token<'a>> {
        self.take_with(&SYMBOLS)
    }

    /// Takes a token in which symbols are ordinary letters, as in the texture names `{fence` and `#water`.
    pub fn take_name(&mut self) -> Result<Token<'a>> {
        self.take_with(&[])
    }

    /// Takes a token in which only braces are symbols, as in a `.vmf`.
    pub fn take_braced(&mut self) -> Result<Token<'a>> {
        self.take_with(&['{', '}'])
    }

    fn skip_line(&mut self) {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
    }

    pub fn expect(&mut self, symbol: char) -> Result<()> {
        match self.take()? {
            token if token == Token::Symbol(symbol) => Ok(()),
            other => Err(self.unexpected(other, &format!("`{symbol}`"))),
        }
    }

    /// Takes a finite number.
    pub fn number(&mut self) -> Result<f64> {
        let token = self.take()?;
        let number = if let Token::Word(word) = token { word.parse::<f64>().ok() } else { None };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.unexpected(token, "a finite number"))
    }

    /// The error for having just taken `found`.
    pub fn unexpected(&self, found: Token, wanted: &str) -> Error {
        self.error(match found {
            Token::End => format!("the file is cut short: expected {wanted}"),
            Token::Symbol(symbol) => format!("expected {wanted}, found `{symbol}`"),
            Token::Word(word) => format!("expected {wanted}, found `{}`", excerpt(word)),
            Token::Quoted(text) => format!("expected {wanted}, found \"{}\"", excerpt(text)),
        })
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        malformed(message).at_line(self.token_line)
    }

    fn take_with(&mut self, symbols: &[char]) -> Result<Token<'a>> {
        self.skip_blanks(symbols.is_empty())?;
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        self.token_line = self.rest_line;
        if first == '"' {
            return self.take_quoted();
        }
        if symbols.contains(&first) {
            self.advance(1);
            return Ok(Token::Symbol(first));
        }
        let ends_word = |next| is_blank(next) || next == '"' || symbols.contains(&next);
        let ends_at_comment = self.is_map && !symbols.is_empty();
        let end = self.rest.find(|next| ends_word(next) || (ends_at_comment && next == ';'));
        Ok(Token::Word(self.advance(end.unwrap_or(self.rest.len()))))
    }

    fn take_quoted(&mut self) -> Result<Token<'a>> {
        let inside = &self.rest[1..];
        for (index, found) in inside.match_indices(['"', '\n']) {
            if found == "\n" {
                return Err(self.error("a quote is not closed on its line"));
            }
            // TrenchBroom writes an inner quote as \", but a path may also end in a backslash.
            let after = inside[index + 1..].trim_start_matches([' ', '\t']);
            let ends_line =
                after.is_empty() || after.starts_with(['\n', '}']) || self.is_comment(after, false);
            if ends_line || !inside[..index].ends_with('\\') {
                self.advance(index + 2);
                return Ok(Token::Quoted(&inside[..index]));
            }
        }
        Err(self.error("the file is cut short inside quotes"))
    }

    fn is_comment(&self, text: &str, wants_name: bool) -> bool {
        text.starts_with("//") || (self.is_map && !wants_name && text.starts_with([';', '#']))
    }

    fn skip_blanks(&mut self, wants_name: bool) -> Result<()> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            if self.is_comment(self.rest, wants_name) {
                self.skip_line();
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let unclosed = || malformed("a `/*` comment is never closed").at_line(self.rest_line);
                self.advance(comment.find("*/").ok_or_else(unclosed)? + 4);
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.rest_line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        passed
    }
}

/// DOS editors end a file with a control character.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{1A}'
}

#[cfg(test)]
mod tests {
    use super::Token::{End, Quoted, Symbol, Word};
    use super::*;

    #[test]
    fn lines_are_counted_through_comments() {
        let mut tokens = Tokens::new("// one\n(-1e-005)/* two\n */ \"http://a {b}\"\n\n");
        let wanted = [(Symbol('('), 2), (Word("-1e-005"), 2), (Symbol(')'), 2), (Quoted("http://a {b}"), 3)];
        for pair in wanted.into_iter().chain([(End, 3)]) {
            assert_eq!((tokens.take().unwrap(), tokens.line()), pair);
        }
    }

    #[test]
    fn a_backslash_escapes_only_a_quote_inside_the_line() {
        let mut tokens = Tokens::new("\"c:\\wads\\\"\n\"say \\\"hi\\\" now\"\n{fence");
        assert_eq!(tokens.take().unwrap(), Quoted("c:\\wads\\"));
        assert_eq!(tokens.take().unwrap(), Quoted("say \\\"hi\\\" now"));
        assert_eq!(tokens.take_name().unwrap(), Word("{fence"));
    }
}
