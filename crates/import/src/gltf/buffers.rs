//! Fetches a document's buffers: from the binary chunk, a data URI or a file beside the level.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use denizen_core::Result;
use percent_encoding::percent_decode_str;

use super::schema::Buffer;
use super::{MAX_BYTES, within};
use crate::report::excerpt;
use crate::{Scope, file, malformed, too_many};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn load<'a>(
    buffers: &[Buffer],
    chunk: Option<&'a [u8]>,
    folder: &Path,
    scope: &Scope,
) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut loaded = Vec::new();
    let mut total = 0;
    for (index, buffer) in buffers.iter().enumerate() {
        let label = match buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")) {
            Some(uri) => format!("buffer {index} (`{}`)", excerpt(uri)),
            None => format!("buffer {index}"),
        };
        let bytes = match buffer.uri.as_deref() {
            Some(uri) => fetch(uri, folder, scope).map_err(|error| within(&label, &error))?.into(),
            // Other buffers with no URI are placeholders for extensions.
            None if index > 0 => {
                loaded.push(Cow::default());
                continue;
            }
            None => Cow::from(chunk.ok_or_else(|| malformed(format!("{label} has no data and no `uri`")))?),
        };
        if bytes.len() < buffer.byte_length {
            let (found, stated) = (bytes.len(), buffer.byte_length);
            return Err(malformed(format!("{label} is cut short: it has {found} of {stated} bytes")));
        }
        total += bytes.len() as u64;
        if total > MAX_BYTES {
            return Err(too_many((MAX_BYTES >> 20) as usize, "MiB of buffers"));
        }
        loaded.push(bytes);
    }
    Ok(loaded)
}

fn fetch(uri: &str, folder: &Path, scope: &Scope) -> Result<Vec<u8>> {
    if uri.starts_with("data:") {
        let decoded = uri.split_once(";base64,").and_then(|(_, encoded)| BASE64.decode(encoded).ok());
        return decoded.ok_or_else(|| malformed("the data URI is not valid base64"));
    }
    // Some exporters write the name as it is, even with a percent sign in it.
    let path = match scope.find(folder, uri)? {
        Some(literal) => literal,
        None => scope.locate(folder, &percent_decode_str(uri).decode_utf8_lossy())?,
    };
    file::read_bytes(&path, MAX_BYTES)
}
