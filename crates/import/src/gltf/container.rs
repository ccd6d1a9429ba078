//! Gets the document out of a `.gltf` or `.glb` file.

use std::borrow::Cow;

use denizen_core::{Error, Result};
use gltf::binary::{self, Glb};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::meshopt;
use super::schema::Document;
use crate::report::{Report, excerpt};
use crate::{Text, file, malformed, too_many};

const MAGIC: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;

/// Each costs far more memory than its shortest spelling.
const MAX_OBJECTS: usize = 2_000_000;
const MAX_VALUES: usize = 16_000_000;

/// Beginnings of the names of extensions that are read, or that change only how a level looks.
const UNDERSTOOD: &str = "KHR_mesh_quantization EXT_mesh_gpu_instancing KHR_materials_ KHR_texture_ \
    EXT_texture_ MSFT_texture_ KHR_lights_ EXT_lights_ KHR_animation_";

type Chunk<'a> = Cow<'a, [u8]>;

/// The document, and the binary chunk if there is one. The content decides which sort of file it is.
pub fn open<'a>(bytes: &'a [u8], report: &Report) -> Result<(Document, Option<Chunk<'a>>)> {
    let (document, binary) = read(bytes, report)?;
    check_extensions(&document, report)?;
    Ok((document, binary))
}

/// Reads only the parts of the JSON that `T` names.
pub fn read<'a, T: DeserializeOwned>(bytes: &'a [u8], report: &Report) -> Result<(T, Option<Chunk<'a>>)> {
    let is_binary = !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic);
    let (json, binary) = if is_binary { chunks(bytes)? } else { (bytes.into(), None) };
    // Some exporters pad the chunk with zeros instead of spaces.
    let padding = if is_binary { json.iter().rev().take_while(|&&byte| byte == 0).count() } else { 0 };
    let text = Text::decode(&json[..json.len() - padding], report.file())?.reported(report);
    Ok((parse(&text, !is_binary)?, binary))
}

fn chunks(bytes: &[u8]) -> Result<(Chunk<'_>, Option<Chunk<'_>>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (Some(version), Some(length)) = (word(4), word(8)) else {
        return Err(malformed("the file is cut short inside its header"));
    };
    if version != 2 {
        return Err(wrong_version(&version.to_string()));
    }
    let Some(whole) = bytes.get(..length) else {
        return Err(malformed(format!("the file is cut short: it has {} of {length} bytes", bytes.len())));
    };
    // The crate would panic on a length that is less than the header's.
    if length <= HEADER_BYTES {
        return Err(malformed("the file has no JSON chunk"));
    }
    match (Glb::from_slice(whole), word(HEADER_BYTES)) {
        (Ok(Glb { json, bin, .. }), _) => Ok((json, bin)),
        // The format lets a chunk of any type follow the JSON, but the crate does not.
        (Err(gltf::Error::Binary(binary::Error::UnknownChunkType(_))), Some(size))
            if &whole[16..20] == b"JSON" =>
        {
            Ok((whole[20..][..size].into(), None))
        }
        (Err(error), _) => Err(malformed(format!("the file's chunks are damaged: {error}"))),
    }
}

fn parse<T: DeserializeOwned>(text: &str, has_lines: bool) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        asset: Option<Asset>,
    }
    #[derive(Deserialize)]
    struct Asset {
        version: String,
    }

    if text.trim().is_empty() {
        return Err(malformed("the file is empty"));
    }
    let seeming_format = file::recognise(text.as_bytes());
    if seeming_format.is_some() || !text.trim_start().starts_with('{') {
        return Err(malformed(format!(
            "not a glTF file: it is {}",
            seeming_format.unwrap_or("text that does not start with `{`")
        )));
    }
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    if count(b"{") > MAX_OBJECTS {
        return Err(too_many(MAX_OBJECTS, "JSON objects"));
    }
    // The first value of a list follows no comma.
    if count(b"[,") > MAX_VALUES {
        return Err(too_many(MAX_VALUES, "JSON values"));
    }

    // The version is read first, because glTF 1 lays out everything else differently.
    let explain = |error| json_error(&error, has_lines);
    match serde_json::from_str::<Header>(text).map_err(explain)?.asset {
        None => Err(malformed("not a glTF file: it is JSON with no `asset`")),
        Some(Asset { version }) if version.split('.').next() != Some("2") => Err(wrong_version(&version)),
        Some(_) => serde_json::from_str(text).map_err(explain),
    }
}

fn json_error(error: &serde_json::Error, has_lines: bool) -> Error {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
    let explained = malformed(match error.classify() {
        Category::Eof => "the file is cut short inside its JSON".to_owned(),
        _ => format!("the JSON is not valid glTF at column {}: {}", error.column(), excerpt(cause)),
    });
    if has_lines { explained.at_line(error.line() as u32) } else { explained }
}

fn wrong_version(version: &str) -> Error {
    malformed(format!("this is glTF {}; export it as glTF 2.0", excerpt(version)))
}

/// An extension that is used but not required leaves plain data to fall back on.
fn check_extensions(document: &Document, report: &Report) -> Result<()> {
    for name in &document.extensions_required {
        if name == "KHR_draco_mesh_compression" {
            return Err(malformed(
                "the meshes are compressed with Draco, which is not read; export without compression",
            ));
        }
        if !UNDERSTOOD.split(' ').chain(meshopt::EXTENSIONS).any(|start| name.starts_with(start)) {
            report.warn(None, format!("the required extension `{}` is not read", excerpt(name)));
        }
    }
    Ok(())
}
