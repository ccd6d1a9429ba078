//! Gets the document out of a `.gltf` or `.glb` file.

use denizen_core::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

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

/// The document, and the binary chunk if there is one. The content decides which sort of file it is.
pub fn open<'a>(bytes: &'a [u8], report: &Report) -> Result<(Document, Option<&'a [u8]>)> {
    let (document, binary) = read(bytes, report)?;
    check_extensions(&document, report)?;
    Ok((document, binary))
}

/// Reads only the parts of the JSON that `T` names.
pub fn read<'a, T: DeserializeOwned>(bytes: &'a [u8], report: &Report) -> Result<(T, Option<&'a [u8]>)> {
    let is_binary = !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic);
    let (json, binary) = if is_binary { chunks(bytes)? } else { (bytes, None) };
    // Some exporters pad the chunk with zeros instead of spaces.
    let padding = if is_binary { json.iter().rev().take_while(|&&byte| byte == 0).count() } else { 0 };
    let text = Text::decode(&json[..json.len() - padding], report.file())?.reported(report);
    Ok((parse(&text, !is_binary)?, binary))
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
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

    let (mut json, mut binary, mut at) = (None, None, HEADER_BYTES);
    while at < length {
        let body = word(at).and_then(|size| whole.get(at + 8..)?.get(..size));
        let body = body.ok_or_else(|| malformed(format!("the chunk at byte {at} runs past the end")))?;
        match &whole[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(body)),
            b"BIN\0" => binary = binary.or(Some(body)),
            _ => {}
        }
        at += 8 + body.len();
    }
    Ok((json.ok_or_else(|| malformed("the file has no JSON chunk"))?, binary))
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
    for (mark, limit, things) in [(b'{', MAX_OBJECTS, "JSON objects"), (b',', MAX_VALUES, "JSON values")] {
        if text.bytes().filter(|&byte| byte == mark).count() > limit {
            return Err(too_many(limit, things));
        }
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
        let compression = match name.as_str() {
            "KHR_draco_mesh_compression" => "Draco",
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
            _ if UNDERSTOOD.split(' ').any(|start| name.starts_with(start)) => continue,
            _ => {
                report.warn(None, format!("the required extension `{}` is not read", excerpt(name)));
                continue;
            }
        };
        return Err(malformed(format!(
            "the meshes are compressed with {compression}, which is not read; export without compression"
        )));
    }
    Ok(())
}
