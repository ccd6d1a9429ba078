//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use denizen_core::{Problem, Result, Severity};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::report::Report;
use crate::{file, malformed};

const MAX_BYTES: u64 = 256 << 20;

/// Text as Denizen reads it: UTF-8, UTF-16 with a byte-order mark, or else the legacy code page that fits best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// With every line ending turned into `\n`.
    pub text: String,
    /// A warning that names the code page, if one had to be guessed.
    pub problem: Option<Problem>,
}

impl Text {
    /// Reads a file of at most 256 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes = file::read_bytes(path.as_ref(), MAX_BYTES);
        bytes.and_then(|bytes| Self::decode(&bytes, &name)).map_err(|error| error.in_file(&name))
    }

    /// Reads a stream, and gives each line as soon as it is whole. Warnings call the stream `name`.
    pub fn lines(stream: impl Read, name: &str) -> impl Iterator<Item = Result<Self>> {
        let unmarked = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
        BufReader::new(unmarked).split(b'\n').zip(1..).map(move |(bytes, number)| {
            let bytes = bytes.map_err(file::unreadable)?;
            let mut line =
                Self::decode(bytes.trim_ascii_end(), name).map_err(|error| error.at_line(number))?;
            if let Some(problem) = &mut line.problem {
                problem.line = Some(number);
            }
            Ok(line)
        })
    }

    pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<Self> {
        let (characters, encoding, is_damaged) = characters(bytes);
        // Old tools end a text with a NUL or a Ctrl-Z.
        let text = characters.strip_suffix(['\0', '\x1A']).unwrap_or(&characters);
        if is_binary(text) {
            let format =
                file::recognise_binary(bytes).unwrap_or("binary data, or UTF-16 with no byte-order mark");
            return Err(malformed(format!("expected text, but this is {format}")));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let warning = |message: String, before: &str| {
            Problem::new(Severity::Warning, message, name, Some(before.matches('\n').count() as u32 + 1))
        };
        let problem = if is_damaged {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Some(warning(format!("this line has bytes that are not {}", encoding.name()), before))
        } else if encoding.output_encoding() != UTF_8 {
            let before = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let page = encoding.name();
            Some(warning(
                format!("this line is not UTF-8, so all was read as {page}; save it as UTF-8"),
                before,
            ))
        } else {
            None
        };
        Ok(Self { text, problem })
    }

    pub(crate) fn reported(self, report: &Report) -> String {
        if let Some(problem) = self.problem {
            report.add(problem);
        }
        self.text
    }
}

/// With the encoding that they were read in, and whether any bytes did not fit it. A byte-order mark overrules the guess.
pub(crate) fn characters(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    // That encoding is made of ESC, with which Source separates fields.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes)
}

/// A few control characters are text: Quake's font uses them, and Source separates fields with ESC.
fn is_binary(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(4096)];
    let controls = start.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    text.contains('\0') || controls * 20 > start.len()
}
