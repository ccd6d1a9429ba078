//! Collects what a user should know about a file that loads all the same.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use denizen_core::{Problem, Severity};

/// Past this many, problems are only counted.
const MAX_LISTED: usize = 200;

/// Shared by reference, so that reading a key can warn without borrowing its entity mutably.
pub struct Report {
    file: String,
    listed: RefCell<Vec<Problem>>,
    unlisted: Cell<usize>,
    /// For each class, the keys that have been asked for, in lower case, and the flags.
    read: RefCell<BTreeMap<String, (BTreeSet<String>, u32)>>,
}

impl Report {
    pub fn new(file: String) -> Self {
        Self { file, listed: RefCell::default(), unlisted: Cell::new(0), read: RefCell::default() }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn warn(&self, line: Option<u32>, message: impl Into<String>) {
        self.add(Problem::new(Severity::Warning, message, &self.file, line));
    }

    pub fn note(&self, line: Option<u32>, message: impl Into<String>) {
        self.add(Problem::new(Severity::Note, message, &self.file, line));
    }

    /// For a problem in another file, which this one refers to.
    pub fn add(&self, problem: Problem) {
        let mut listed = self.listed.borrow_mut();
        if listed.len() == MAX_LISTED {
            self.unlisted.update(|count| count + 1);
        } else if !listed.contains(&problem) {
            listed.push(problem);
        }
    }

    pub fn note_key(&self, class: &str, key: &str) {
        self.read.borrow_mut().entry(class.to_owned()).or_default().0.insert(key.to_ascii_lowercase());
    }

    pub fn note_flags(&self, class: &str, bits: u32) {
        self.read.borrow_mut().entry(class.to_owned()).or_default().1 |= bits;
    }

    pub fn read_of(&self, class: &str) -> (BTreeSet<String>, u32) {
        self.read.borrow().get(class).cloned().unwrap_or_default()
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems = self.listed.into_inner();
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        if self.unlisted.get() > 0 {
            let message = format!("{} more problems are not listed", self.unlisted.get());
            problems.push(Problem::new(Severity::Warning, message, &self.file, None));
        }
        problems
    }
}

/// A piece of the input, short and printable enough for a message.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { '?' } else { character });
    let start: String = characters.by_ref().take(60).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
