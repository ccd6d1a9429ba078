//! Where words stand in a file.
//!
//! Luau knows the line of a call, but not of a key or a string in the table that it is given. These find
//! that line for messages, and the order in which keys were written.

use std::collections::BTreeMap;

/// Keeps a lookup short in a file that is all on one line.
const MOST_NAMESAKES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Before `=`.
    Key,
    Quoted,
    Bare,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub line: u32,
    offset: usize,
    /// How many brackets are open.
    depth: usize,
}

impl Location {
    pub fn start_of(line: u32) -> Self {
        Self { line, offset: 0, depth: 0 }
    }
}

#[derive(Default)]
pub struct Landmarks {
    words: BTreeMap<(Role, String), Vec<Location>>,
    /// For each line that opens brackets, the line on which the last of them closes.
    ends: BTreeMap<u32, u32>,
}

impl Landmarks {
    pub fn of(text: &str) -> Self {
        let (mut found, mut open, mut location) = (Self::default(), Vec::new(), Location::start_of(1));
        for token in tokens(text) {
            let after = &text[location.offset + token.len()..];
            let mut note =
                |role, word: &str| found.words.entry((role, word.into())).or_default().push(location);
            match token.as_bytes() {
                [b'(' | b'{'] => open.push(location.line),
                [b')' | b'}'] => {
                    if let Some(line) = open.pop() {
                        found.ends.insert(line, location.line);
                    }
                }
                [b'"' | b'\'', ..] => note(Role::Quoted, token.trim_matches(['"', '\''])),
                _ if token.starts_with(is_in_word) => {
                    let is_key =
                        after.trim_start().strip_prefix('=').is_some_and(|next| !next.starts_with('='));
                    note(if is_key { Role::Key } else { Role::Bare }, token);
                }
                _ => {}
            }
            location = Location {
                line: location.line + token.matches('\n').count() as u32,
                offset: location.offset + token.len(),
                depth: open.len(),
            };
        }
        found
    }

    /// The first such word at or after `from`, within the brackets that open on that line.
    /// Of keys it is the outermost, since a clip's `speed` may come before the kind's.
    pub fn find(&self, role: Role, word: &str, from: Location) -> Option<Location> {
        let locations = self.words.get(&(role, word.to_owned()))?;
        let last_line = *self.ends.get(&from.line).unwrap_or(&from.line);
        let later = locations[locations.partition_point(|location| *location < from)..].iter().copied();
        let mut within = later.take(MOST_NAMESAKES).take_while(|location| location.line <= last_line);
        match role {
            Role::Key => {
                within.filter(|location| location.depth > from.depth).min_by_key(|location| location.depth)
            }
            _ => within.next(),
        }
    }
}

/// Each comment, string, word and other character.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, text) = text.split_at(token_length(text));
        (!token.is_empty()).then_some(token)
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Of the comment, string, word or single character that `text` begins with.
fn token_length(text: &str) -> usize {
    let length = match text.chars().next() {
        Some('-') if text.starts_with("--") => {
            long_bracket_length(&text[2..]).map(|length| length + 2).or_else(|| text.find('\n'))
        }
        Some('[') => long_bracket_length(text).or(Some(1)),
        Some(quote @ ('"' | '\'' | '`')) => {
            let mut is_escaped = false;
            let closing = text[1..].find(|letter| {
                let closes = letter == quote && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            });
            closing.map(|at| at + 2)
        }
        Some(letter) if is_in_word(letter) => text.find(|letter| !is_in_word(letter)),
        other => other.map(char::len_utf8),
    };
    length.unwrap_or(text.len())
}

fn long_bracket_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level = inside.len() - inside.trim_start_matches('=').len();
    if !inside[level..].starts_with('[') {
        return None;
    }
    let closing = format!("]{}]", &inside[..level]);
    text.find(&closing).map(|at| at + closing.len())
}
