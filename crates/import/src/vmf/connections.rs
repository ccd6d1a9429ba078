//! The lines of a `connections` block.

use denizen_core::internal::Connection;

use super::blocks::Pair;
use super::document::Reader;
use crate::report::excerpt;

const ESCAPE: char = '\x1B';

/// Target, input, parameter, delay and times. What cannot be read is reported.
pub fn parse(pair: &Pair, reader: &Reader) -> Option<Connection> {
    let warn =
        |flaw: String| reader.warn(pair.line, format!("the connection from `{}` {flaw}", excerpt(pair.key)));
    let separator = if pair.value.contains(ESCAPE) { ESCAPE } else { ',' };
    let fields: Vec<&str> = pair.value.split(separator).collect();
    let (target, input, parameter, delay, times) = match fields[..] {
        [target, input] => (target, input, String::new(), "", ""),
        [target, input, parameter] => (target, input, parameter.to_owned(), "", ""),
        [target, input, parameter, delay] => (target, input, parameter.to_owned(), delay, ""),
        // Only a parameter has a reason to hold commas of its own.
        [target, input, ref parameter @ .., delay, times] => {
            (target, input, parameter.join(","), delay, times)
        }
        _ => {
            warn(format!("is \"{}\", and is left out: expected a target and an input", excerpt(pair.value)));
            return None;
        }
    };
    let number = |text: &str, field: &str| {
        let number = text.trim().parse::<f32>().ok().filter(|number| number.abs() < 1e12);
        if number.is_none() && !text.trim().is_empty() {
            warn(format!("has the {field} \"{}\", which is ignored: expected a number", excerpt(text)));
        }
        number.unwrap_or(0.0)
    };
    Some(Connection {
        output: pair.key.to_owned(),
        target: target.trim().to_owned(),
        input: if input.trim().is_empty() { "Use" } else { input.trim() }.to_owned(),
        parameter,
        delay: number(delay, "delay").max(0.0),
        times: Some(number(times, "count") as u32).filter(|&times| times > 0),
        line: Some(pair.line),
    })
}
