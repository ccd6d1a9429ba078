//! The memory that reads lend to the caller.

use std::alloc::Layout;
use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};

use bumpalo::Bump;
use bumpalo::collections::Vec as List;

use crate::pointers::{check_size, place, write_resized};
use crate::status::{DenizenStatus, Failure, Result};

/// A handle has a shelf for each of its reads, so that one read does not end another's loan.
#[derive(Default)]
pub(crate) struct Shelves(BTreeMap<&'static str, Shelf>);

impl Shelves {
    /// Takes back what this read lent last time, and keeps the memory.
    pub(crate) fn cleared(&mut self, read: &'static str) -> &Shelf {
        let shelf = self.0.entry(read).or_default();
        shelf.0.reset();
        shelf
    }
}

/// Nothing on it moves until it is cleared.
#[derive(Default)]
pub(crate) struct Shelf(Bump);

impl Shelf {
    /// No text is lent as empty text, so that the caller never has a null to check.
    pub(crate) fn text<'a>(&self, text: impl Into<Option<&'a str>>) -> *const c_char {
        let Some(text) = text.into() else { return c"".as_ptr() };
        let copy = self.0.alloc_slice_fill_copy(text.len() + 1, 0);
        copy[..text.len()].copy_from_slice(text.as_bytes());
        copy.as_ptr().cast()
    }

    pub(crate) fn array<T>(&self, items: impl ExactSizeIterator<Item = T>) -> *const T {
        self.0.alloc_slice_fill_iter(items).as_ptr()
    }

    pub(crate) fn list<T>(&self) -> List<'_, T> {
        List::new_in(&self.0)
    }

    /// Lays items out as an array whose stride is the size that the caller's header gives them, and counts them.
    pub(crate) fn spaced<T>(&self, items: impl Iterator<Item = T>, size: usize) -> Result<(*mut T, usize)> {
        check_size::<T>(size, "an item")?;
        // Making an item shelves its text, so the array can be laid out only once all are made.
        let items = List::from_iter_in(items, &self.0);
        let layout = Layout::from_size_align(size.saturating_mul(items.len()), align_of::<T>())
            .map_err(|_| Failure::new(DenizenStatus::Limit, "the list is too long"))?;
        let array = self.0.alloc_layout(layout).as_ptr();
        for (index, item) in items.iter().enumerate() {
            // SAFETY: the array has `size` bytes for each.
            unsafe { write_resized(item, array.add(index * size), size) };
        }
        Ok((array.cast(), items.len()))
    }

    /// Lends items that are `spaced`.
    pub(crate) unsafe fn lend<T>(
        &self,
        items: impl Iterator<Item = T>,
        size: usize,
        out: *mut *const T,
        count: *mut usize,
    ) -> Result<()> {
        let (out, count) = (place(out, "the list")?, place(count, "count")?);
        let (array, length) = self.spaced(items, size)?;
        out.write(array.cast_const());
        count.write(length);
        Ok(())
    }

    /// As `lend`, for a type that never grows.
    pub(crate) unsafe fn lend_fixed<T>(
        &self,
        items: impl Iterator<Item = T>,
        out: *mut *const T,
        count: *mut usize,
    ) -> Result<()> {
        self.lend(items, size_of::<T>(), out, count)
    }

    /// The bytes are made only once there is somewhere to put them.
    pub(crate) unsafe fn lend_bytes(
        &self,
        make: impl FnOnce() -> Vec<u8>,
        out: *mut *const c_void,
        length: *mut usize,
    ) -> Result<()> {
        let (out, length) = (place(out, "bytes")?, place(length, "length")?);
        let bytes = self.0.alloc_slice_copy(&make());
        out.write(bytes.as_ptr().cast());
        length.write(bytes.len());
        Ok(())
    }
}
