//! Numbers, flags and points, as people and their programs spell them.

use denizen_core::{Error, ErrorKind, Result};

use crate::malformed;

const YES: [&str; 6] = ["true", "yes", "y", "t", "on", "1"];
const NO: [&str; 6] = ["false", "no", "n", "f", "off", "0"];
/// A double holds every whole number below this.
const EXACT: f64 = (1u64 << 53) as f64;

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

fn not_a(wanted: &str, cell: &str) -> Error {
    invalid(format!("`{cell:.60}` is not {wanted}"))
}

/// Refuses a cell that is under no header, which shows that the row's cells have slipped.
pub fn require_headers(cells: &[&str], has_header: impl Fn(usize) -> bool) -> Result<()> {
    match (0..cells.len()).find(|&place| !cells[place].is_empty() && !has_header(place)) {
        Some(place) => Err(malformed(format!(
            "column {}: `{:.60}` is under no header; a cell that holds the separator needs quotes",
            place + 1,
            cells[place]
        ))),
        None => Ok(()),
    }
}

pub fn flag(cell: &str) -> Result<bool> {
    let word = cell.strip_suffix(".0").unwrap_or(cell);
    let is_among = |words: [&str; 6]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(YES) || is_among(NO) { Ok(is_among(YES)) } else { Err(not_a("yes or no", cell)) }
}

/// Without the marks that never mean a decimal point.
fn plain(cell: &str) -> String {
    let letters = cell.chars().filter(|letter| !matches!(letter, '\'' | '’' | '\u{a0}' | '\u{202f}'));
    let text: String = letters.map(|letter| if letter == '−' { '-' } else { letter }).collect();
    let (units, rest) = text.split_at(text.find(['.', ',']).unwrap_or(text.len()));
    ungrouped(units, ' ').map(|units| units + rest).unwrap_or(text)
}

/// The digits of a whole number, if `mark` sets off its thousands.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.trim_start_matches(['-', '+']).split_once(mark)?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (leads && rest.split(mark).all(|group| group.len() == 3 && is_digits(group)))
        .then(|| text.replace(mark, ""))
}

fn with_decimal_mark(text: &str, mark: char) -> Option<f64> {
    let other = if mark == '.' { ',' } else { '.' };
    let number = match text.split_once(mark) {
        None if !text.contains(other) => text.parse(),
        parts => {
            let (units, decimals) = parts.unwrap_or((text, ""));
            let units = if units.contains(other) { ungrouped(units, other)? } else { units.to_owned() };
            format!("{units}.{decimals}").parse()
        }
    };
    number.ok().filter(|number: &f64| number.is_finite())
}

/// What a cell would be with a decimal point, and with a decimal comma.
fn readings(cell: &str) -> [Option<f64>; 2] {
    let text = plain(cell);
    ['.', ','].map(|mark| with_decimal_mark(&text, mark))
}

/// How a table writes decimals, as far as its own numbers show. That decides what `1,250` means.
#[derive(Clone, Copy)]
pub struct Decimals {
    has_points: bool,
    has_commas: bool,
    has_semicolons: bool,
}

impl Decimals {
    /// As level editors write them.
    pub const POINTS: Self = Self { has_points: true, has_commas: false, has_semicolons: false };

    pub fn new(separator: u8) -> Self {
        Self { has_points: false, has_commas: false, has_semicolons: separator == b';' }
    }

    pub fn observe(&mut self, cell: &str) {
        if cell.contains(['.', ',']) {
            let [by_point, by_comma] = readings(cell).map(|reading| reading.is_some());
            self.has_points |= by_point && !by_comma;
            self.has_commas |= by_comma && !by_point;
        }
    }

    pub fn double(self, cell: &str) -> Result<f64> {
        match readings(cell) {
            [None, None] => Err(not_a("a number", cell)),
            [Some(by_point), Some(by_comma)] if by_point != by_comma => {
                match (self.has_points, self.has_commas) {
                    (true, false) => Ok(by_point),
                    (false, true) => Ok(by_comma),
                    (false, false) if cell.contains('.') && !self.has_semicolons => Ok(by_point),
                    (false, false) if cell.contains(',') && self.has_semicolons => Ok(by_comma),
                    _ => Err(invalid(format!(
                        "`{cell}` could be {by_point} or {by_comma}; leave out the thousands mark, or add a fourth decimal"
                    ))),
                }
            }
            [Some(number), _] | [_, Some(number)] => Ok(number),
        }
    }

    pub fn number(self, cell: &str) -> Result<f32> {
        self.double(cell).map(|number| number as f32)
    }

    /// Exact to 64 bits, so it takes no exponent: that is how a spreadsheet shows a key whose digits it has lost.
    pub fn whole<T: TryFrom<u64>>(self, cell: &str, most: u64) -> Result<T> {
        let number = match cell.strip_prefix("0x").or_else(|| cell.strip_prefix("0X")) {
            Some(digits) => u64::from_str_radix(digits, 16).ok(),
            None if cell.contains(['.', ',']) && !cell.contains(['e', 'E']) => {
                let number = self.double(cell)?;
                (number.fract() == 0.0 && (0.0..EXACT).contains(&number)).then_some(number as u64)
            }
            None => plain(cell).parse().ok(),
        };
        let number = number.filter(|&number| number <= most).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| not_a(&format!("a whole number from 0 to {most}"), cell))
    }

    /// Numbers between spaces, or with no spaces, between commas. Brackets round them are allowed.
    pub fn numbers(self, cell: &str) -> Result<Vec<f32>> {
        let inside = cell.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']).trim();
        let has_spaces = inside.contains(char::is_whitespace);
        let parts =
            inside.split(|letter: char| if has_spaces { letter.is_whitespace() } else { letter == ',' });
        parts
            .map(|part| part.trim_end_matches(','))
            .filter(|part| !part.is_empty())
            .map(|part| self.number(part))
            .collect()
    }

    pub fn point(self, cell: &str) -> Result<[f32; 3]> {
        self.numbers(cell)?.try_into().map_err(|_| not_a("a position, such as `128 -64 0`", cell))
    }

    /// Stops between `|` or `;`, each with its position and its pause.
    pub fn waypoints(self, cell: &str) -> Result<Vec<([f32; 3], f32)>> {
        let stop = |stop: &str| match self.numbers(stop)?[..] {
            [x, y, z] => Ok(([x, y, z], 0.0)),
            [x, y, z, pause] => Ok(([x, y, z], pause)),
            _ => {
                Err(not_a("a waypoint: write `x y z` or `x y z pause`, with `|` between stops", stop.trim()))
            }
        };
        cell.split(['|', ';', '\n']).filter(|stop| !stop.trim().is_empty()).map(stop).collect()
    }

    /// With or without a percent sign.
    pub fn weight(self, cell: &str) -> Result<f32> {
        self.number(cell.trim_end_matches(['%', ' ']))
    }

    pub fn seconds(self, cell: &str) -> Result<f32> {
        if cell.eq_ignore_ascii_case("never") { Ok(f32::INFINITY) } else { self.number(cell) }
    }

    /// Such as `30`, `30-60`, `30..60` or `never`.
    pub fn range(self, cell: &str) -> Result<[f32; 2]> {
        let mut splits = ["..", "-", "–", " to "].into_iter().filter_map(|mark| cell.split_once(mark));
        let Some((least, most)) = splits.find(|(least, _)| !least.is_empty() && !least.ends_with(['e', 'E']))
        else {
            return self.seconds(cell).map(|seconds| [seconds; 2]);
        };
        let ends = self.number(least.trim()).and_then(|least| Ok([least, self.number(most.trim())?]));
        ends.map_err(|_| not_a("seconds, a range such as `30..60`, or `never`", cell))
    }
}
