//! Buffer views that are compressed with meshopt.

use denizen_core::{Error, Result};
use gltf::json::buffer::{Buffer, View};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;
use serde_json::Value;

use super::schema::Document;
use crate::malformed;
use crate::report::excerpt;

/// They have the same fields. The second adds a newer coding of attributes, and a filter for colours.
pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Where a view's packed bytes are, and how they are packed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream<'a> {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    mode: &'a str,
    filter: Option<&'a str>,
}

/// If it is not, the file has plain data as well, which is read instead.
pub fn is_required(document: &Document) -> bool {
    document.extensions_required.iter().any(|name| EXTENSIONS.contains(&name.as_str()))
}

/// Whether the buffer is only for readers that cannot unpack, and so may be absent.
pub fn is_fallback(buffer: &Buffer) -> bool {
    let Some(extensions) = &buffer.extensions else { return false };
    EXTENSIONS.iter().filter_map(|&name| extensions.others.get(name)).any(|fields| fields["fallback"] == true)
}

pub fn extension_of(view: &View) -> Option<&Value> {
    EXTENSIONS.iter().find_map(|&name| view.extensions.as_ref()?.others.get(name))
}

impl<'a> Stream<'a> {
    pub fn parse(extension: &'a Value) -> Result<Self> {
        Self::deserialize(extension).map_err(damaged)
    }

    /// The decoder's own `decode_buffer_view` refuses the newer coding.
    pub fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>> {
        let decode = match self.mode {
            "ATTRIBUTES" => codec::decode_vertex_buffer,
            "TRIANGLES" => codec::decode_index_buffer,
            "INDICES" => codec::decode_index_sequence,
            other => return Err(damaged(format!("there is no mode `{other}`"))),
        };
        let mut workspace = Workspace::default();
        let mut bytes = decode(self.count, self.byte_stride, packed, &mut workspace).map_err(damaged)?;
        let filter = match self.filter.unwrap_or("NONE") {
            "NONE" => return Ok(bytes),
            "OCTAHEDRAL" => codec::decode_filter_oct,
            "QUATERNION" => codec::decode_filter_quat,
            "EXPONENTIAL" => codec::decode_filter_exp,
            "COLOR" => codec::decode_filter_color,
            other => return Err(damaged(format!("there is no filter `{other}`"))),
        };
        filter(&mut bytes, self.count, self.byte_stride, &mut workspace).map_err(damaged)?;
        Ok(bytes)
    }
}

fn damaged(cause: impl ToString) -> Error {
    malformed(format!("its meshopt data is damaged: {}", excerpt(&cause.to_string())))
}
