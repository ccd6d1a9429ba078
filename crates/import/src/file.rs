//! Reading files, whatever they turn out to hold.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use denizen_core::{Error, ErrorKind, Result};

use crate::mount::Mounted;

/// Reads a regular file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(mounted) = Mounted::of(path) {
        bytes = mounted.read().map_err(unreadable)?;
    } else if require_regular(path)? > limit {
        return Err(too_large(limit));
    } else {
        // The file may be growing, so its stated length is not trusted.
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    }
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub fn too_large(limit: u64) -> Error {
    Error::new(ErrorKind::Limit, format!("the file is larger than {} MiB", limit >> 20))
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

/// The ways in which a format's files may start, and its name.
type Signature = (&'static [&'static [u8]], &'static str);

const BINARY_FORMATS: &[Signature] = &[
    (&[b"\x89PNG"], "a PNG image"),
    (&[b"\xFF\xD8\xFF"], "a JPEG image"),
    (&[b"PK\x03\x04", b"\x1F\x8B"], "a compressed archive"),
    (&[b"glTF"], "a binary glTF file (.glb)"),
    (&[b"IDST", b"IDSQ", b"IDPO"], "a compiled model (.mdl)"),
    (&[b"Kaydara FBX"], "an FBX file; export it as glTF"),
    (&[b"BLENDER"], "a Blender file; export it as glTF"),
    (&[b"\x1D\0\0\0", b"\x1E\0\0\0", b"BSP2", b"IBSP", b"VBSP"], "a compiled map (.bsp)"),
];
const TEXT_FORMATS: &[Signature] = &[
    (&[b"version https://git-lfs"], "a Git LFS pointer; fetch the real file with `git lfs pull`"),
    (&[b"versioninfo", b"visgroups", b"viewsettings", b"world\n"], "a Hammer map (.vmf)"),
    (&[b"// Game:", b"// entity", b"{\n\"classname\"", b"{\r\n\"classname\""], "a .map file"),
    (&[b"# ", b"v ", b"o ", b"g ", b"mtllib "], "likely an .obj file"),
    (&[b"<"], "HTML or XML"),
];

/// Names a format that is often mistaken for a level, from the file's first bytes.
pub fn recognise(bytes: &[u8]) -> Option<&'static str> {
    recognise_binary(bytes).or_else(|| recognise_among(TEXT_FORMATS, bytes))
}

/// As `recognise`, for a file that is known not to be text.
pub fn recognise_binary(bytes: &[u8]) -> Option<&'static str> {
    recognise_among(BINARY_FORMATS, bytes)
}

fn recognise_among(signatures: &[Signature], bytes: &[u8]) -> Option<&'static str> {
    let bytes = bytes.trim_ascii_start();
    let found = signatures.iter().find(|(starts, _)| starts.iter().any(|start| bytes.starts_with(start)));
    found.map(|&(_, name)| name)
}
