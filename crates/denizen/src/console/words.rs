//! How a line falls into words, and what a usage's placeholders stand for.

use denizen_core::{Error, ErrorKind, Result, StimulusKind};

const MOST_AT_ONCE: usize = 1_000_000;

/// What a word may be. That decides how it is checked and how it is completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Someone,
    /// Someone, a kind, or the name of a spawn entry.
    Place,
    /// Someone, a pool or an entity.
    Thing,
    Entity,
    Kind,
    State,
    Ability,
    Part,
    Setting,
    Value,
    Input,
    Output,
    Obstacle,
    Pool,
    Stimulus,
    Switch,
    Count,
    Number,
    /// A number that is not negative.
    Amount,
    Point,
    Text,
    /// These two take the rest of the line.
    Parameter,
    Topic,
}

#[derive(Debug, PartialEq)]
pub struct Placeholder {
    pub name: &'static str,
    pub sort: Sort,
    /// What messages call it.
    pub wanted: &'static str,
}

const fn placeholder(name: &'static str, sort: Sort, wanted: &'static str) -> Placeholder {
    Placeholder { name, sort, wanted }
}

pub const PLACEHOLDERS: &[Placeholder] = &[
    placeholder("WHO", Sort::Someone, "a name or an id"),
    placeholder("WHOM", Sort::Someone, "a name or an id"),
    placeholder("WHO|KIND", Sort::Place, "a name, an id or a kind"),
    placeholder("THING", Sort::Thing, "a name or an id"),
    placeholder("ENTITY", Sort::Entity, "a name"),
    placeholder("KIND", Sort::Kind, "a kind"),
    placeholder("STATE", Sort::State, "a state"),
    placeholder("ABILITY", Sort::Ability, "an ability"),
    placeholder("PART", Sort::Part, "a part"),
    placeholder("WHAT", Sort::Setting, "`health`, a stat or a variable"),
    placeholder("VALUE", Sort::Value, "a value"),
    placeholder("INPUT", Sort::Input, "an input"),
    placeholder("OUTPUT", Sort::Output, "an output"),
    placeholder("OBSTACLE", Sort::Obstacle, "a name"),
    placeholder("POOL", Sort::Pool, "a pool"),
    placeholder("SORT", Sort::Stimulus, "a sort of sound or scent"),
    placeholder("0|1", Sort::Switch, "0 or 1"),
    placeholder("COUNT", Sort::Count, "a count"),
    placeholder("TICKS", Sort::Count, "a count"),
    placeholder("DEGREES", Sort::Number, "an angle"),
    placeholder("AMOUNT", Sort::Amount, "an amount"),
    placeholder("HOUR", Sort::Text, "an hour of the day"),
    placeholder("SECONDS", Sort::Amount, "a time in seconds"),
    placeholder("SPEED", Sort::Amount, "a speed"),
    placeholder("RADIUS", Sort::Amount, "a radius"),
    placeholder("LEAST", Sort::Amount, "a distance"),
    placeholder("MOST", Sort::Amount, "a distance"),
    placeholder("X,Y,Z", Sort::Point, "X,Y,Z"),
    placeholder("SIZE", Sort::Point, "a size"),
    placeholder("NAME", Sort::Text, "a name"),
    placeholder("CLASS", Sort::Text, "a class"),
    placeholder("SIGNAL", Sort::Text, "a signal"),
    placeholder("TEXT", Sort::Text, "some text"),
    placeholder("PARAMETER", Sort::Parameter, "a parameter"),
    placeholder("COMMAND", Sort::Topic, "a command"),
];

impl Placeholder {
    pub fn takes_the_rest(&self) -> bool {
        matches!(self.sort, Sort::Parameter | Sort::Topic)
    }

    /// Whether a word was meant for it, even if it is out of range.
    pub fn suits(&self, word: &str) -> bool {
        !matches!(self.sort, Sort::Count | Sort::Number | Sort::Amount) || word.parse::<f64>().is_ok()
    }

    /// As far as can be told without a world.
    pub fn check(&self, word: &str) -> Result<()> {
        let wanted = self.wanted;
        let fault = match self.sort {
            Sort::Count if !word.parse().is_ok_and(|count: usize| count <= MOST_AT_ONCE) => {
                format!("is not {wanted} from 0 to {MOST_AT_ONCE}")
            }
            Sort::Number | Sort::Amount if number(word).is_none() => format!("is not {wanted}"),
            Sort::Amount if number(word) < Some(0.0) => format!("is negative, which {wanted} cannot be"),
            Sort::Point if point(word).is_none() => "is not three numbers, as in X,Y,Z".to_owned(),
            Sort::Switch if !matches!(word, "0" | "1") => format!("is not {wanted}"),
            Sort::Stimulus => return word.parse::<StimulusKind>().map(drop),
            _ => return Ok(()),
        };
        Err(wrong(format!("`{word}` {fault}")))
    }
}

pub fn wrong(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}

pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `X,Y,Z`.
pub fn point(word: &str) -> Option<[f32; 3]> {
    let numbers =
        word.split(',').map(|part| part.trim().parse().ok().filter(|number: &f32| number.is_finite()));
    numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()
}

/// Adds the words of `text`, and gives its comment, without the `#`.
///
/// Words end at spaces, except within quotes or beside a comma.
pub fn split<'a>(text: &'a str, words: &mut Vec<String>) -> Result<Option<&'a str>> {
    let mut rest = text.trim();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').ok_or_else(|| wrong("a quote is not closed"))?,
            None => rest.split_at(
                rest.find(|letter: char| letter.is_whitespace() || letter == '#').unwrap_or(rest.len()),
            ),
        };
        match words.last_mut().filter(|last| last.ends_with(',') || word.starts_with(',')) {
            Some(last) => last.push_str(word),
            None => words.push(word.to_owned()),
        }
        rest = after.trim_start();
    }
    Ok(rest.strip_prefix('#'))
}

/// A name as it has to be typed.
pub fn quoted(name: &str) -> String {
    let is_plain = !name.contains(|letter: char| letter.is_whitespace() || letter == '#');
    if is_plain { name.to_owned() } else { format!("\"{name}\"") }
}
