//! Reads numbers out of buffers. Every range is checked once, when an accessor is opened.

use std::borrow::Cow;

use denizen_core::Result;

use super::schema::{Document, item};
use super::within;
use crate::malformed;
use crate::report::excerpt;

/// A document with its buffers loaded.
pub struct Source<'a> {
    pub document: &'a Document,
    pub buffers: Vec<Cow<'a, [u8]>>,
}

/// A list of elements of `N` numbers each.
pub struct Elements<'a, const N: usize> {
    pub count: usize,
    normalized: bool,
    /// All zeros when absent.
    dense: Option<Run<'a>>,
    /// Ascending indices, and the elements that replace those.
    sparse: Option<(Run<'a>, Run<'a>)>,
}

/// Evenly spaced elements, all of which lie inside `bytes`.
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: Component,
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Source<'_> {
    pub fn elements<const N: usize>(&self, index: usize) -> Result<Elements<'_, N>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let open = || {
            let wanted = match N {
                1 => "SCALAR".to_owned(),
                16 => "MAT4".to_owned(),
                _ => format!("VEC{N}"),
            };
            if accessor.element_type != wanted {
                return Err(malformed(format!(
                    "expected {wanted}, found {}",
                    excerpt(&accessor.element_type)
                )));
            }
            let (code, count) = (accessor.component_type, accessor.count);
            let dense = accessor.buffer_view.map(|view| self.run(view, accessor.byte_offset, code, N, count));
            let sparse = accessor.sparse.as_deref().map(|sparse| {
                let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count);
                Ok((
                    self.run(indices.buffer_view, indices.byte_offset, indices.component_type, 1, count)?,
                    self.run(values.buffer_view, values.byte_offset, code, N, count)?,
                ))
            });
            if dense.is_none() && sparse.is_none() {
                return Err(malformed("it has no data; if the meshes are compressed, export them without"));
            }
            let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
            Ok(Elements { count, normalized: accessor.normalized, dense, sparse })
        };
        open().map_err(|error| within(&format!("accessor {index}"), &error))
    }

    fn run(
        &self,
        view_index: usize,
        offset: usize,
        code: u32,
        width: usize,
        count: usize,
    ) -> Result<Run<'_>> {
        let view = item(&self.document.buffer_views, view_index, "buffer view")?;
        let flaw = |what: &str| malformed(format!("buffer view {view_index} {what}"));
        let viewed = slice(item(&self.buffers, view.buffer, "buffer")?, view.byte_offset, view.byte_length)
            .ok_or_else(|| flaw("runs past the end of its buffer"))?;

        let component = Component::from_code(code)?;
        let element_bytes = component.bytes() * width;
        let stride = view.byte_stride.filter(|&stride| stride != 0).unwrap_or(element_bytes);
        if stride < element_bytes {
            return Err(flaw("has a stride shorter than one element"));
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element_bytes));
        let bytes = slice(viewed, offset, length)
            .ok_or_else(|| flaw(&format!("is too short for {count} elements")))?;
        Ok(Run { bytes, stride, count, component })
    }
}

fn slice(bytes: &[u8], offset: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..length)
}

impl<const N: usize> Elements<'_, N> {
    pub fn get(&self, index: usize) -> Result<[f64; N]> {
        if index >= self.count {
            return Err(malformed(format!(
                "element {index} is asked of an accessor that has {}",
                self.count
            )));
        }
        let replaced =
            self.sparse.as_ref().and_then(|(indices, values)| Some((values, indices.find(index)?)));
        let found = replaced.or(self.dense.as_ref().map(|run| (run, index)));
        Ok(found.map_or([0.0; N], |(run, index)| run.read(index, self.normalized)))
    }
}

impl Run<'_> {
    fn read<const N: usize>(&self, index: usize, normalized: bool) -> [f64; N] {
        std::array::from_fn(|part| {
            self.component
                .read(&self.bytes[index * self.stride + part * self.component.bytes()..], normalized)
        })
    }

    /// Where a run of ascending indices holds this one.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match self.read(middle, false).map(|index| index as usize) {
                [index] if index == wanted => return Some(middle),
                [index] if index < wanted => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }
}

impl Component {
    fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(malformed(format!("there is no component type {code}"))),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, bytes: &[u8], normalized: bool) -> f64 {
        let bits = bytes[..self.bytes()].iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (value, largest): (f64, f64) = match self {
            Self::I8 => ((bits as i8).into(), i8::MAX.into()),
            Self::U8 => (bits.into(), u8::MAX.into()),
            Self::I16 => ((bits as i16).into(), i16::MAX.into()),
            Self::U16 => (bits.into(), u16::MAX.into()),
            Self::U32 => (bits.into(), u32::MAX.into()),
            Self::F32 => return f32::from_bits(bits).into(),
        };
        if normalized { (value / largest).max(-1.0) } else { value }
    }
}
