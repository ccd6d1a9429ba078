//! Finds the command that a line means, or says what is wrong with it.

use denizen_core::internal::did_you_mean;
use denizen_core::{Error, ErrorKind, Result};

use super::commands::{self, Action, Command};
use super::usage::{Arguments, Fit, Item};
use super::words::{self, Sort, wrong};

const LONGEST_LINE: usize = 65_536;

/// A command, with the words that it was given.
#[derive(Clone, Debug)]
pub struct Statement {
    /// In seconds.
    pub delay: f64,
    pub command: &'static Command,
    pub arguments: Arguments,
}

/// `None` for a blank line or a comment.
pub fn parse_line(line: &str) -> Result<Option<Statement>> {
    let all = words_of(line)?;
    if all.is_empty() {
        return Ok(None);
    }
    let (delay, words) = without_delay(&all)?;
    let mut fits = best_fits(words);
    let Some(found) = fits.iter().position(|(_, fit)| fit.is_whole && fit.taken == words.len()) else {
        return Err(complaint(words, &fits));
    };
    let (command, Fit { arguments, .. }) = fits.swap_remove(found);
    if delay > 0.0 && !matches!(command.action, Action::Do(_)) {
        return Err(wrong(format!("`{}` cannot be delayed with `at`", words[0])));
    }
    Ok(Some(Statement { delay, command, arguments }))
}

/// Reports write an id as `#12`, so where someone is expected, that is no comment.
pub fn words_of(line: &str) -> Result<Vec<String>> {
    if line.len() > LONGEST_LINE {
        return Err(Error::new(ErrorKind::Limit, format!("the line is longer than {LONGEST_LINE} bytes")));
    }
    let mut words = Vec::new();
    let mut comment = words::split(line, &mut words)?;
    while let Some(text) = comment.filter(|text| text.starts_with(|first: char| first.is_ascii_digit())) {
        let fits = without_delay(&words).map(|(_, words)| fits_so_far(words)).unwrap_or_default();
        let takes_id = |item: &Item| matches!(item, Item::Slot(slot) if matches!(slot.sort, Sort::Someone | Sort::Place | Sort::Thing));
        if !fits.iter().flat_map(|(_, fit)| &fit.expected).any(takes_id) {
            break;
        }
        comment = words::split(text, &mut words)?;
    }
    Ok(words)
}

pub fn without_delay(words: &[String]) -> Result<(f64, &[String])> {
    match words {
        [at] if at.eq_ignore_ascii_case("at") => {
            Err(wrong("the line ends where a time in seconds should be"))
        }
        [at, time, rest @ ..] if at.eq_ignore_ascii_case("at") => match words::number(time) {
            Some(seconds) if seconds >= 0.0 => Ok((seconds, rest)),
            Some(_) => Err(wrong("a time cannot be negative")),
            None => Err(wrong(format!("`{time}` is not a time in seconds"))),
        },
        _ => Ok((0.0, words)),
    }
}

/// The commands that take the most of these words.
fn best_fits(words: &[String]) -> Vec<(&'static Command, Fit)> {
    let is_named = |command: &&Command| words.first().is_some_and(|first| command.begins_with(first));
    let is_known = commands::all().any(|command| is_named(&command));
    let candidates = commands::all().filter(|command| !is_known || is_named(command));
    let mut fits: Vec<_> = candidates.map(|command| (command, Fit::new(command.usage, words))).collect();
    let most = fits.iter().map(|(_, fit)| fit.taken).max();
    fits.retain(|(_, fit)| Some(fit.taken) == most);
    fits
}

/// The commands that could begin with these words.
pub fn fits_so_far(words: &[String]) -> Vec<(&'static Command, Fit)> {
    best_fits(words).into_iter().filter(|(_, fit)| fit.taken == words.len()).collect()
}

fn complaint(words: &[String], fits: &[(&Command, Fit)]) -> Error {
    let taken = fits.first().map_or(0, |(_, fit)| fit.taken);
    let (mut keywords, mut wanted) = (Vec::new(), None);
    for &item in fits.iter().flat_map(|(_, fit)| &fit.expected) {
        match item {
            Item::Keyword(keyword) if !keywords.contains(&keyword) => keywords.push(keyword),
            Item::Keyword(_) => {}
            Item::Slot(slot) => wanted = wanted.or(Some(slot.wanted)),
        }
    }
    let error = match (words.get(taken), fits.iter().find_map(|(_, fit)| fit.fault.clone())) {
        (_, Some(fault)) => fault,
        (None, _) if taken == 0 => wrong("the line ends where a command should be"),
        (None, _) => {
            let wanted = wanted.map_or_else(|| format!("one of {}", keywords.join(", ")), str::to_owned);
            wrong(format!("the line ends where {wanted} should be"))
        }
        (Some(word), _) => {
            let sort = if taken == 0 { "command".to_owned() } else { format!("`{}` command", words[0]) };
            let likely = did_you_mean(if fits.len() == 1 { "word" } else { &sort }, word, keywords);
            if !likely.message().ends_with('?') && fits.iter().any(|(_, fit)| fit.is_whole) {
                wrong(format!("unexpected `{word}` after the command"))
            } else {
                likely
            }
        }
    };
    match fits {
        [(command, _)] => Error::new(error.kind(), format!("{} (usage: {})", error.message(), command.usage)),
        _ => error,
    }
}
