//! The console's language: one command a line.

use denizen_core::internal::did_you_mean;
use denizen_core::{Error, ErrorKind, Result, StimulusKind, Value};

/// In the level file's own units and axes.
pub type Point = [f32; 3];

const MOST_AT_ONCE: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    AddNpcs { kind: String, count: usize, at: Option<Point>, name: String },
    MoveNpc(String, Point),
    KnockNpc(String, Point),
    HoldNpc(String),
    ReleaseNpc(String),
    RemoveNpc(String),
    PlayerGoto(Point),
    PlayerWalk(Point),
    Damage { who: String, amount: f32, by: Option<String> },
    Set { who: String, what: String, value: Value },
    Signal(String, String),
    Fire { target: String, input: String, parameter: String },
    Output(String, String),
    AddObstacle { name: String, size: Point, at: Point },
    MoveObstacle(String, Point),
    RemoveObstacle(String),
    Why(String),
    WhySees(String, String),
    WhyHears(String, Noise),
    Noise(Noise),
    Use(String),
    AddItem(String, Point),
    Blast { at: Point, radius: f32, damage: f32 },
}

/// A sound or a scent, with its place and radius.
pub type Noise = (StimulusKind, Point, f32);

fn wrong(message: String) -> Error {
    Error::new(ErrorKind::Format, message)
}

/// A line's delay in seconds, and its command. `None` for a blank line or a comment.
pub fn parse_line(line: &str) -> Result<Option<(f64, Command)>> {
    let mut words = Words(split(line)?.into_iter().peekable());
    if words.0.peek().is_none() {
        return Ok(None);
    }
    let delay = if words.has("at") { words.number("a time in seconds")? } else { 0.0 };
    let command = words.command()?;
    match words.0.next() {
        Some(extra) => Err(wrong(format!("unexpected `{extra}` after the command"))),
        None if delay < 0.0 => Err(wrong("a time cannot be negative".to_owned())),
        None => Ok(Some((delay, command))),
    }
}

/// Words end at spaces, except within quotes or beside a comma.
fn split(line: &str) -> Result<Vec<String>> {
    let (mut words, mut rest) = (Vec::<String>::new(), line.trim());
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => {
                quoted.split_once('"').ok_or_else(|| wrong("a quote is not closed".to_owned()))?
            }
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
    Ok(words)
}

/// Reads `X,Y,Z`.
pub fn parse_point(word: &str) -> Option<Point> {
    let numbers =
        word.split(',').map(|part| part.trim().parse().ok().filter(|number: &f32| number.is_finite()));
    numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()
}

struct Words(std::iter::Peekable<std::vec::IntoIter<String>>);

impl Words {
    fn word(&mut self, wanted: &str) -> Result<String> {
        self.0.next().ok_or_else(|| wrong(format!("the line ends where {wanted} should be")))
    }

    fn has(&mut self, keyword: &str) -> bool {
        self.0.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    fn keyword(&mut self, sort: &str, known: &[&'static str]) -> Result<&'static str> {
        let word = self.word(&format!("one of {}", known.join(", ")))?;
        known
            .iter()
            .copied()
            .find(|known| known.eq_ignore_ascii_case(&word))
            .ok_or_else(|| did_you_mean(sort, &word, known.iter().copied()))
    }

    fn number(&mut self, wanted: &str) -> Result<f64> {
        let word = self.word(wanted)?;
        word.parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| wrong(format!("`{word}` is not {wanted}")))
    }

    fn point(&mut self) -> Result<Point> {
        let word = self.word("X,Y,Z")?;
        parse_point(&word).ok_or_else(|| wrong(format!("`{word}` is not three numbers, as in X,Y,Z")))
    }

    fn who(&mut self) -> Result<String> {
        self.word("a name or an id")
    }

    fn command(&mut self) -> Result<Command> {
        Ok(
            match self.keyword(
                "command",
                &[
                    "npc", "player", "damage", "set", "signal", "fire", "output", "obstacle", "noise",
                    "item", "blast", "why",
                ],
            )? {
                "npc" => self.npc_command()?,
                "player" => match self.keyword("player command", &["goto", "walk", "use"])? {
                    "goto" => Command::PlayerGoto(self.point()?),
                    "use" => Command::Use(self.who()?),
                    _ => Command::PlayerWalk(self.point()?),
                },
                "damage" => Command::Damage {
                    who: self.who()?,
                    amount: self.number("an amount")? as f32,
                    by: self.has("by").then(|| self.who()).transpose()?,
                },
                "set" => Command::Set {
                    who: self.who()?,
                    what: self.word("`health` or a variable")?,
                    value: value_of(&self.word("a value")?),
                },
                "signal" => Command::Signal(self.who()?, self.word("a signal")?),
                "fire" => Command::Fire {
                    target: self.word("a name")?,
                    input: self.word("an input")?,
                    parameter: self.0.by_ref().collect::<Vec<_>>().join(" "),
                },
                "output" => Command::Output(self.word("a name")?, self.word("an output")?),
                "obstacle" => match (
                    self.keyword("obstacle command", &["add", "move", "remove"])?,
                    self.word("a name")?,
                ) {
                    ("add", name) => Command::AddObstacle {
                        name,
                        size: self.point()?,
                        at: self.keyword("word", &["at"]).and_then(|_| self.point())?,
                    },
                    ("move", name) => Command::MoveObstacle(name, self.point()?),
                    (_, name) => Command::RemoveObstacle(name),
                },
                "noise" => Command::Noise(self.noise()?),
                "item" => Command::AddItem(self.word("a class")?, self.point()?),
                "blast" => Command::Blast {
                    at: self.point()?,
                    radius: self.number("a radius")? as f32,
                    damage: self.number("an amount")? as f32,
                },
                _ => match self.who()? {
                    who if self.has("sees") => Command::WhySees(who, self.who()?),
                    who if self.has("hears") => Command::WhyHears(who, self.noise()?),
                    who => Command::Why(who),
                },
            },
        )
    }

    fn noise(&mut self) -> Result<Noise> {
        Ok((self.word("a sort of sound or scent")?.parse()?, self.point()?, self.number("a radius")? as f32))
    }

    fn npc_command(&mut self) -> Result<Command> {
        Ok(match self.keyword("npc command", &["add", "move", "knock", "hold", "release", "remove"])? {
            "add" => self.addition()?,
            "move" => Command::MoveNpc(self.who()?, self.point()?),
            "knock" => Command::KnockNpc(self.who()?, self.point()?),
            "hold" => Command::HoldNpc(self.who()?),
            "release" => Command::ReleaseNpc(self.who()?),
            _ => Command::RemoveNpc(self.who()?),
        })
    }

    fn addition(&mut self) -> Result<Command> {
        let kind = self.word("a kind")?;
        let count = match self.0.next_if(|word| word.parse::<f64>().is_ok()) {
            Some(word) => word
                .parse()
                .ok()
                .filter(|&count| count <= MOST_AT_ONCE)
                .ok_or_else(|| wrong(format!("`{word}` is not a count from 0 to {MOST_AT_ONCE}")))?,
            None => 1,
        };
        let (mut at, mut name) = (None, String::new());
        while self.0.peek().is_some() {
            match self.keyword("word", &["at", "named"])? {
                "at" => at = Some(self.point()?),
                _ => name = self.word("a name")?,
            }
        }
        Ok(Command::AddNpcs { kind, count, at, name })
    }
}

fn value_of(word: &str) -> Value {
    let flag = word.parse().ok().map(Value::Flag);
    flag.or_else(|| word.parse().ok().map(Value::Number))
        .or_else(|| parse_point(word).map(Value::Point))
        .unwrap_or_else(|| word.into())
}
