//! Fits words to a usage, such as `npc add KIND [COUNT] [at X,Y,Z]`.
//!
//! What is in brackets comes last and may be left out. If it starts with a keyword it may come in any order.

use denizen_core::Error;

use super::words::{PLACEHOLDERS, Placeholder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Keyword(&'static str),
    Slot(&'static Placeholder),
}

impl Item {
    fn of(word: &'static str) -> Self {
        PLACEHOLDERS.iter().find(|known| known.name == word).map_or(Self::Keyword(word), Self::Slot)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword(keyword) => keyword,
            Self::Slot(placeholder) => placeholder.name,
        }
    }

    fn is_keyword(self, word: &str) -> bool {
        matches!(self, Self::Keyword(keyword) if keyword.eq_ignore_ascii_case(word))
    }
}

/// The word that was given for each keyword and placeholder.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Vec<(&'static str, String)>);

impl Arguments {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|given| given.0 == name).map(|given| given.1.as_str())
    }
}

/// How far a line's words follow one usage.
#[derive(Default)]
pub struct Fit {
    pub arguments: Arguments,
    /// How many words it took.
    pub taken: usize,
    /// What could have come after those.
    pub expected: Vec<Item>,
    /// Whether the line could have ended after those.
    pub is_whole: bool,
    /// What is wrong with the next word, if that was meant for a placeholder.
    pub fault: Option<Error>,
}

/// What a usage requires, and each of its options.
pub fn items(usage: &'static str) -> (Vec<Item>, Vec<Vec<Item>>) {
    let mut groups = usage.split('[').map(|group| {
        group.split([' ', ']']).filter(|word| !word.is_empty()).map(Item::of).collect::<Vec<_>>()
    });
    (groups.next().unwrap_or_default(), groups.collect())
}

impl Fit {
    pub fn new(usage: &'static str, words: &[String]) -> Self {
        let ((mut group, mut options), mut fit) = (items(usage), Self::default());
        while group.iter().all(|&item| fit.take(item, words)) {
            let Some(next) = words.get(fit.taken).and_then(|word| option_for(word, &options)) else {
                fit.expected = options.iter().map(|option| option[0]).collect();
                fit.is_whole = true;
                break;
            };
            group = options.remove(next);
        }
        fit
    }

    fn take(&mut self, item: Item, words: &[String]) -> bool {
        let rest = &words[self.taken..];
        let count = match (item, rest.first()) {
            (Item::Slot(slot), Some(_)) if slot.takes_the_rest() => rest.len(),
            (Item::Slot(slot), Some(word)) => {
                self.fault = slot.check(word).err();
                usize::from(self.fault.is_none())
            }
            (_, word) => usize::from(word.is_some_and(|word| item.is_keyword(word))),
        };
        if count == 0 {
            self.expected = vec![item];
            return false;
        }
        self.arguments.0.push((item.name(), rest[..count].join(" ")));
        self.taken += count;
        true
    }
}

fn option_for(word: &str, options: &[Vec<Item>]) -> Option<usize> {
    let firsts = || options.iter().map(|option| option[0]);
    let suits = |item| matches!(item, Item::Slot(slot) if slot.suits(word) || options.len() == 1);
    firsts().position(|item| item.is_keyword(word)).or_else(|| firsts().position(suits))
}
