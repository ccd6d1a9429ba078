//! Source's choreographed scenes, as Faceposer saves them: when things happen, and how long it all takes.

use denizen_core::Result;
use denizen_core::internal::{Beat, Choreography};

use crate::tokens::{Token, Tokens};
use crate::{malformed, too_many};

pub const MAX_BYTES: u64 = 16 << 20;
const MAX_EVENTS: usize = 65_536;
/// Braces count too. Each costs far more memory than its shortest spelling.
const MAX_WORDS: usize = 1_000_000;
const MAX_DEPTH: usize = 16;
/// The actor of an event that is outside any. Baked levels hold it, so it is the same on every platform.
const NO_ACTOR: usize = u32::MAX as usize;
/// In seconds.
const LONGEST: f32 = 1e5;

/// A line of words, and the lines in any braces that follow it.
#[derive(Default)]
struct Entry<'a> {
    words: Vec<&'a str>,
    line: u32,
    entries: Vec<Entry<'a>>,
}

impl<'a> Entry<'a> {
    fn word(&self, index: usize) -> &'a str {
        self.words.get(index).copied().unwrap_or_default()
    }

    fn is(&self, key: &str) -> bool {
        self.word(0).eq_ignore_ascii_case(key)
    }

    fn all(&self, key: &'static str) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter(move |entry| entry.is(key))
    }

    /// Empty if it has none.
    fn value(&self, key: &'static str) -> &'a str {
        self.all(key).last().map_or("", |entry| entry.word(1))
    }

    fn is_active(&self) -> bool {
        self.value("active") != "0" && !self.word(2).eq_ignore_ascii_case("NULL")
    }
}

/// `words` counts those of the whole file.
fn entries<'a>(tokens: &mut Tokens<'a>, depth: usize, words: &mut usize) -> Result<Vec<Entry<'a>>> {
    let mut all: Vec<Entry<'a>> = Vec::new();
    loop {
        if *words > MAX_WORDS {
            return Err(too_many(MAX_WORDS, "words").at_line(tokens.line()));
        }
        *words += 1;
        match (tokens.take_braced()?, all.last_mut()) {
            (Token::End, _) if depth == 0 => return Ok(all),
            (Token::Symbol('}'), _) if depth > 0 => return Ok(all),
            (Token::Symbol('{'), _) if depth == MAX_DEPTH => {
                return Err(tokens.error("its braces are nested too deeply"));
            }
            (Token::Symbol('{'), Some(last)) => {
                last.entries = entries(tokens, depth + 1, words)?;
                // Whatever follows the braces is another entry.
                all.push(Entry::default());
            }
            (Token::Word(word) | Token::Quoted(word), Some(last)) if last.line == tokens.line() => {
                last.words.push(word)
            }
            (Token::Word(word) | Token::Quoted(word), _) => {
                all.push(Entry { words: vec![word], line: tokens.line(), entries: Vec::new() })
            }
            (found, _) => {
                return Err(tokens.unexpected(found, if depth == 0 { "a word" } else { "a word or `}`" }));
            }
        }
    }
}

/// The scene and its length in seconds. Its names are as written, such as `!target1`.
pub fn parse(text: &str, metres_per_unit: f32) -> Result<(Choreography, f32)> {
    let root = Entry { entries: entries(&mut Tokens::new(text), 0, &mut 0)?, ..Entry::default() };
    let mut scene = Choreography::default();
    let mut events: Vec<(usize, &Entry)> = root.all("event").map(|event| (NO_ACTOR, event)).collect();
    for actor in root.all("actor").filter(|actor| actor.is_active()) {
        let channels = actor.all("channel").filter(|channel| channel.is_active());
        events.extend(
            channels.flat_map(|channel| channel.all("event")).map(|event| (scene.actors.len(), event)),
        );
        scene.actors.push(actor.word(1).to_owned());
    }
    if events.len() > MAX_EVENTS {
        return Err(too_many(MAX_EVENTS, "events"));
    }
    if events.is_empty()
        && scene.actors.is_empty()
        && root.all("fps").chain(root.all("scalesettings")).next().is_none()
    {
        return Err(malformed("not a choreographed scene: it has no actors or events"));
    }
    let mut length = 0.0_f32;
    for (actor, event) in events {
        let time = |index: usize| {
            let time = event.all("time").last().and_then(|time| time.word(index).parse::<f32>().ok());
            time.filter(|time| time.abs() <= LONGEST)
        };
        let Some(start) = time(1) else {
            return Err(malformed("an event has no `time` in seconds").at_line(event.line));
        };
        let end = time(2).unwrap_or(start).max(start);
        length = length.max(end);
        if event.is_active()
            && let Some(beat) = beat_of(event, actor, end - start, metres_per_unit)
        {
            scene.beats.push((start, beat));
        }
    }
    // What starts with a pause starts before it.
    let is_last = |beat: &Beat| matches!(beat, Beat::Section { .. } | Beat::Loop { .. });
    scene.beats.sort_by(|a, b| a.0.total_cmp(&b.0).then(is_last(&a.1).cmp(&is_last(&b.1))));
    Ok((scene, length))
}

fn beat_of(event: &Entry, actor: usize, seconds: f32, metres_per_unit: f32) -> Option<Beat> {
    let parameter = event.value("param");
    let number =
        |text: &str| text.trim().parse::<f32>().ok().filter(|number| (0.0..=LONGEST).contains(number));
    Some(match event.word(1).to_ascii_lowercase().as_str() {
        "speak" if !parameter.is_empty() => Beat::Speak { actor, line: parameter.to_owned(), seconds },
        "face" => Beat::Face { actor, target: parameter.to_owned() },
        "moveto" => Beat::Move {
            actor,
            target: parameter.to_owned(),
            runs: event.value("param2").to_ascii_lowercase().contains("run"),
            within: number(event.value("distancetotarget")).unwrap_or(0.0) * metres_per_unit,
            is_awaited: event.all("resumecondition").next().is_some(),
        },
        "firetrigger" => Beat::Trigger((number(parameter)? as usize).checked_sub(1)?),
        "stoppoint" => Beat::StopPoint,
        "loop" => Beat::Loop { to: number(parameter)?, times: event.value("loopcount").parse().ok() },
        "section" => match parameter.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["automate", action @ ("cancel" | "resume"), ref rest @ ..] => Beat::Section {
                seconds: rest.first().and_then(|delay| number(delay)).filter(|&delay| delay > 0.0),
                cancels: action == "cancel",
            },
            _ => Beat::Section { seconds: None, cancels: false },
        },
        _ => return None,
    })
}
