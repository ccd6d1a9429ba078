//! Reading files, whatever they turn out to hold.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use denizen_core::{Error, ErrorKind, Result};

use crate::malformed;

const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads a text file of at most 256 MiB, with every line ending turned into `\n`.
///
/// It takes UTF-8 and UTF-16, with or without a byte-order mark, and falls back on Latin-1.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path, MAX_TEXT_BYTES).and_then(decode).map_err(|error| error.in_file(path.display()))
}

/// Reads a regular file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::new(ErrorKind::Limit, format!("the file is larger than {} MiB", limit >> 20));
    if require_regular(path)? > limit {
        return Err(too_large());
    }
    // The file may be growing, so its stated length is not trusted.
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The file's length. Asked before opening, because opening a pipe can block for ever.
pub fn require_regular(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_file() {
        return Ok(metadata.len());
    }
    let found = if metadata.is_dir() { "a folder" } else { "a device, pipe or socket" };
    Err(Error::new(ErrorKind::Io, format!("this is {found}, not a file")))
}

pub fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::new(ErrorKind::Io, "no such file"),
        _ => Error::new(ErrorKind::Io, format!("cannot read the file: {error}")),
    }
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let format = recognise(&bytes);
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] => from_utf16(&bytes[2..], u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => from_utf16(&bytes[2..], u16::from_be_bytes)?,
        [9..=126, 0, 9..=126, 0, ..] => from_utf16(&bytes, u16::from_le_bytes)?,
        [0, 9..=126, 0, 9..=126, ..] => from_utf16(&bytes, u16::from_be_bytes)?,
        [0xEF, 0xBB, 0xBF, ..] => from_utf8_or_latin1(bytes[3..].to_vec()),
        _ => from_utf8_or_latin1(bytes),
    };
    if is_binary(&text) {
        return Err(malformed(format!("expected text, but this is {}", format.unwrap_or("binary data"))));
    }
    text.truncate(without_end_mark(&text).len());
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn from_utf8_or_latin1(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else {
        return Err(malformed("the UTF-16 text is cut short in the middle of a character"));
    };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// Old tools end a text with a NUL or a Ctrl-Z.
fn without_end_mark(text: &str) -> &str {
    text.strip_suffix(['\0', '\x1A']).unwrap_or(text)
}

/// A few control characters are text: Quake's font uses them, and Source separates fields with ESC.
fn is_binary(text: &str) -> bool {
    let text = without_end_mark(text);
    let start = &text.as_bytes()[..text.len().min(4096)];
    let controls = start.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    text.contains('\0') || controls * 20 > start.len()
}

/// Names a format that is often mistaken for a level, from the file's first bytes.
pub fn recognise(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: &[(&[&[u8]], &str)] = &[
        (&[b"\x89PNG"], "a PNG image"),
        (&[b"\xFF\xD8\xFF"], "a JPEG image"),
        (&[b"PK\x03\x04", b"\x1F\x8B"], "a compressed archive"),
        (&[b"glTF"], "a binary glTF file (.glb)"),
        (&[b"IDST", b"IDSQ", b"IDPO"], "a compiled model (.mdl)"),
        (&[b"Kaydara FBX"], "an FBX file; export it as glTF"),
        (&[b"BLENDER"], "a Blender file; export it as glTF"),
        (&[b"\x1D\0\0\0", b"\x1E\0\0\0", b"BSP2", b"IBSP", b"VBSP"], "a compiled map (.bsp)"),
        (&[b"version https://git-lfs"], "a Git LFS pointer; fetch the real file with `git lfs pull`"),
        (&[b"versioninfo", b"visgroups", b"viewsettings", b"world\n"], "a Hammer map (.vmf)"),
        (&[b"// Game:", b"// entity", b"{\n\"classname\"", b"{\r\n\"classname\""], "a .map file"),
        (&[b"# ", b"v ", b"o ", b"g ", b"mtllib "], "likely an .obj file"),
        (&[b"<"], "HTML or XML"),
    ];
    let bytes = bytes.trim_ascii_start();
    let found = SIGNATURES.iter().find(|(starts, _)| starts.iter().any(|start| bytes.starts_with(start)));
    found.map(|&(_, name)| name)
}
