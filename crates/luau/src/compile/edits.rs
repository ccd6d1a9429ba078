//! Changes to a source's text. None adds or removes a line, so Luau's messages keep their places.

use std::ops::Range;

use full_moon::node::Node;
use full_moon::tokenizer::Token;

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    range: Range<usize>,
    rank: Rank,
    text: String,
}

/// The order of edits at one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It ends what came before.
    Closing,
    Statement,
    /// It is part of what comes after.
    Opening,
    Replacement,
}

pub fn span(token: &Token) -> Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}

/// From its first token to its last, without the comments round it.
pub fn extent(node: &impl Node) -> Range<usize> {
    let spans = node.tokens().map(|token| span(token));
    spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or_default()
}

impl Edits {
    pub fn close(&mut self, at: usize) {
        self.0.push(Edit { range: at..at, rank: Rank::Closing, text: ")".into() });
    }

    pub fn add_statement(&mut self, at: usize, text: String) {
        self.0.push(Edit { range: at..at, rank: Rank::Statement, text });
    }

    /// Those at one place go in the order in which they were made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.0.push(Edit { range: at..at, rank: Rank::Opening, text: text.into() });
    }

    pub fn replace(&mut self, token: &Token, text: impl Into<String>) {
        self.0.push(Edit { range: span(token), rank: Rank::Replacement, text: text.into() });
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|edit| (edit.range.start, edit.rank));
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for Edit { range, text: new, .. } in self.0 {
            edited.push_str(text.get(done..range.start).unwrap_or_default());
            edited.push_str(&new);
            done = range.end;
        }
        edited + text.get(done..).unwrap_or_default()
    }
}
