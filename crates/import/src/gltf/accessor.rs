//! Reads numbers out of buffers. Every range is checked once, when an accessor is opened.
//!
//! The `gltf` crate's iterators trust counts and strides, and reach a sparse element only through all before it.

use denizen_core::Result;
use gltf::accessor::{DataType, Dimensions, Item};
use gltf::json::Index;
use gltf::json::buffer::View;

use super::buffers::{Buffers, slice};
use super::schema::{Document, item, known, size};
use super::within;
use crate::malformed;

/// A document with its buffers loaded.
pub struct Source<'a> {
    pub document: &'a Document,
    pub buffers: Buffers<'a>,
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
    component: DataType,
}

impl Source<'_> {
    pub fn elements<const N: usize>(&self, index: usize) -> Result<Elements<'_, N>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let open = || {
            let wanted = match N {
                1 => Dimensions::Scalar,
                3 => Dimensions::Vec3,
                4 => Dimensions::Vec4,
                _ => Dimensions::Mat4,
            };
            let found = known(accessor.type_, "type")?;
            if found != wanted {
                let [wanted, found] = [wanted, found].map(|shape| format!("{shape:?}").to_uppercase());
                return Err(malformed(format!("expected {wanted}, found {found}")));
            }
            let component = known(accessor.component_type, "component type")?.0;
            let (offset, count) = (accessor.byte_offset.map_or(0, size), size(accessor.count));
            let dense = accessor.buffer_view.map(|view| self.run::<N>(view, offset, component, count));
            let sparse = accessor.sparse.as_ref().map(|sparse| {
                let (indices, values, count) = (&sparse.indices, &sparse.values, size(sparse.count));
                let index_type = known(indices.component_type, "type of the sparse indices")?.0;
                Ok((
                    self.run::<1>(indices.buffer_view, size(indices.byte_offset), index_type, count)?,
                    self.run::<N>(values.buffer_view, size(values.byte_offset), component, count)?,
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

    fn run<const N: usize>(
        &self,
        index: Index<View>,
        offset: usize,
        component: DataType,
        count: usize,
    ) -> Result<Run<'_>> {
        let view = item(&self.document.buffer_views, index.value(), "buffer view")?;
        let viewed = self.buffers.view(index.value(), view)?;
        let flaw = |what: &str| malformed(format!("buffer view {index} {what}"));
        let element_bytes = component.size() * N;
        let stride = view.byte_stride.filter(|stride| stride.0 != 0).map_or(element_bytes, |stride| stride.0);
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
            let bytes = &self.bytes[index * self.stride + part * self.component.size()..];
            let (value, largest): (f64, f64) = match self.component {
                DataType::I8 => (i8::from_slice(bytes).into(), i8::MAX.into()),
                DataType::U8 => (u8::from_slice(bytes).into(), u8::MAX.into()),
                DataType::I16 => (i16::from_slice(bytes).into(), i16::MAX.into()),
                DataType::U16 => (u16::from_slice(bytes).into(), u16::MAX.into()),
                DataType::U32 => (u32::from_slice(bytes).into(), u32::MAX.into()),
                DataType::F32 => return f32::from_slice(bytes).into(),
            };
            if normalized { (value / largest).max(-1.0) } else { value }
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
