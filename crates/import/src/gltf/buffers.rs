//! Fetches a document's buffers: from the binary chunk, a data URI or a file beside the level.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use denizen_core::Result;
use gltf::json::buffer::View;
use percent_encoding::percent_decode_str;

use super::schema::{Document, item, size};
use super::{MAX_BYTES, meshopt, within};
use crate::report::excerpt;
use crate::{Scope, file, malformed, too_many};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Buffers<'a> {
    loaded: Vec<Cow<'a, [u8]>>,
    is_compressed: bool,
    /// By view. Each is unpacked when first read, so normals and colours never are.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    total_bytes: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn load(document: &Document, chunk: Option<&'a [u8]>, folder: &Path, scope: &Scope) -> Result<Self> {
        let is_compressed = meshopt::is_required(document);
        let unpacked = vec![OnceCell::new(); document.buffer_views.len()];
        let mut buffers = Self { loaded: Vec::new(), is_compressed, unpacked, total_bytes: Cell::new(0) };
        for (index, buffer) in document.buffers.iter().enumerate() {
            // Only the first buffer can be the binary chunk. Others with no URI are placeholders for extensions.
            if (buffer.uri.is_none() && index > 0) || (is_compressed && meshopt::is_fallback(buffer)) {
                buffers.loaded.push(Cow::default());
                continue;
            }
            let label = match buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")) {
                Some(uri) => format!("buffer {index} (`{}`)", excerpt(uri)),
                None => format!("buffer {index}"),
            };
            let bytes = match buffer.uri.as_deref() {
                Some(uri) => fetch(uri, folder, scope).map_err(|error| within(&label, &error))?.into(),
                None => {
                    Cow::from(chunk.ok_or_else(|| malformed(format!("{label} has no data and no `uri`")))?)
                }
            };
            let (found, stated) = (bytes.len(), size(buffer.byte_length));
            if found < stated {
                return Err(malformed(format!("{label} is cut short: it has {found} of {stated} bytes")));
            }
            buffers.spend(found)?;
            buffers.loaded.push(bytes);
        }
        Ok(buffers)
    }

    /// The bytes of the document's view with this index.
    pub fn view(&self, index: usize, view: &View) -> Result<&[u8]> {
        if let Some(bytes) = self.unpacked[index].get() {
            return Ok(bytes);
        }
        let stored = |buffer, offset, length| {
            slice(item(&self.loaded, buffer, "buffer")?, offset, length)
                .ok_or_else(|| malformed(format!("buffer view {index} runs past the end of its buffer")))
        };
        let Some(extension) = meshopt::extension_of(view).filter(|_| self.is_compressed) else {
            return stored(view.buffer.value(), view.byte_offset.map_or(0, size), size(view.byte_length));
        };
        let explain = |error| within(&format!("buffer view {index}"), &error);
        let stream = meshopt::Stream::parse(extension).map_err(explain)?;
        let packed = stored(stream.buffer, stream.byte_offset, stream.byte_length)?;
        self.spend(stream.count.saturating_mul(stream.byte_stride))?;
        let bytes = stream.unpack(packed).map_err(explain)?;
        Ok(self.unpacked[index].get_or_init(|| bytes))
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        self.total_bytes.update(|total| total.saturating_add(bytes as u64));
        if self.total_bytes.get() > MAX_BYTES {
            return Err(too_many((MAX_BYTES >> 20) as usize, "MiB of buffers"));
        }
        Ok(())
    }
}

pub fn slice(bytes: &[u8], offset: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..length)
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
