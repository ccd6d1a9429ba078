//! Finds a table's separator and header, and splits the rows under it into cells.

use csv::{Reader, ReaderBuilder, StringRecord};
use denizen_core::Result;

use super::columns::is_known;
use crate::{malformed, too_many};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is among this many rows from the top.
const TITLE_ROWS: usize = 50;
/// Each costs far more memory than its shortest spelling.
const MAX_ROWS: usize = 4_000_000;
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 20_000;
/// How databases and spreadsheets write a cell that has no value.
const BLANKS: [&str; 3] = ["NULL", "\\N", "(null)"];

pub struct Sheet<'a> {
    text: &'a str,
    pub separator: u8,
    pub header: Vec<String>,
    pub header_line: u32,
}

impl<'a> Sheet<'a> {
    /// The header is the row that names the most columns, under whichever separator gives it the most.
    pub fn find(text: &'a str) -> Result<Self> {
        for (line, number) in text.lines().zip(1..) {
            if line.len() > MAX_LINE_BYTES {
                return Err(too_many(MAX_LINE_BYTES >> 20, "MiB in one row").at_line(number));
            } else if number as usize > MAX_ROWS {
                return Err(too_many(MAX_ROWS, "rows").at_line(number));
            }
        }
        let mut best: Option<(usize, Self)> = None;
        for separator in SEPARATORS {
            for record in reader(text, separator).records().take(TITLE_ROWS).flatten() {
                let known = record.iter().filter(|cell| is_known(clean(cell))).count();
                if known > best.as_ref().map_or(0, |best| best.0) {
                    if record.len() > MAX_COLUMNS {
                        return Err(too_many(MAX_COLUMNS, "columns").at_line(start(text, &record).1));
                    }
                    let header = record.iter().map(|cell| clean(cell).to_owned()).collect();
                    best =
                        Some((known, Self { text, separator, header, header_line: start(text, &record).1 }));
                }
            }
        }
        best.map(|best| best.1).ok_or_else(|| match text.trim() {
            "" => malformed("the file is empty"),
            _ => malformed("no row names the columns; a table needs a header such as `kind,x,y,z`"),
        })
    }

    /// Gives each row's line and cells, but not the blank rows, the comments or a header that is repeated.
    pub fn each_row(&self, mut visit: impl FnMut(u32, &[&str]) -> Result<()>) -> Result<()> {
        let (mut reader, mut record) = (reader(self.text, self.separator), StringRecord::new());
        while reader.read_record(&mut record).map_err(|error| malformed(error.to_string()))? {
            let (offset, line) = start(self.text, &record);
            if line <= self.header_line {
                continue;
            }
            // A quote that is left open would take the rows after it into one cell.
            let source = self.text.get(offset..reader.position().byte() as usize).unwrap_or_default();
            if source.trim_end().contains('\n') && source.matches('"').count() % 2 == 1 {
                return Err(malformed("a quote is opened here and never closed").at_line(line));
            }
            let cells: Vec<&str> = record.iter().map(clean).collect();
            // A row with numbers in it is data, even if it starts with `#N/A` or `#1`.
            let is_comment = cells.first().is_some_and(|first| first.starts_with('#'))
                && !cells
                    .iter()
                    .any(|cell| cell.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-'));
            if !is_comment && cells.iter().any(|cell| !cell.is_empty()) && cells != self.header {
                visit(line, &cells).map_err(|error| error.at_line(line))?;
            }
        }
        Ok(())
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// A record's offset and line. The reader's own come before any blank lines that it skipped.
fn start(text: &str, record: &StringRecord) -> (usize, u32) {
    let (offset, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
    let blanks = text.bytes().skip(offset).take_while(|&byte| byte == b'\n').count();
    (offset + blanks, (line + blanks) as u32)
}

/// Quotes that follow a space are still on the cell.
fn clean(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'));
    let cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim);
    if BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell)) { "" } else { cell }
}
