//! Reading and writing through the caller's pointers.
//!
//! Each function here is safe if its pointer is null or is what the header says it is, for the length of the call.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{DenizenStatus, Failure, Result};

/// No struct will grow so far, so a larger size was never set.
const LARGEST_STRUCT: usize = 4096;

pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, what: &str) -> Result<&'a T> {
    // SAFETY: it is null or points to a `T`.
    unsafe { pointer.as_ref() }.ok_or_else(|| Failure::null(what))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str> {
    optional_text(pointer, what)?.ok_or_else(|| Failure::null(what))
}

pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>> {
    // SAFETY: it is not null, so it ends in a zero.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| Failure::invalid(format!("`{what}` is not UTF-8")))
}

pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, what: &str) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if pointer.is_null() {
        Err(Failure::null(what))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::invalid(format!("`{what}` cannot hold {count} items")))
    } else {
        // SAFETY: it is not null, so it points to that many.
        Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
    }
}

/// Refuses a size that no release's `T` could have.
pub(crate) fn check_size<T>(size: usize, what: &str) -> Result<()> {
    if (1..=LARGEST_STRUCT).contains(&size) && size.is_multiple_of(align_of::<T>()) {
        return Ok(());
    }
    Err(Failure::invalid(format!("the size of `{what}` is given as {size}: set it with sizeof")))
}

/// Copies a struct that starts with its own size, from a caller whose header may be older or newer.
/// All zeros must be a valid `T`.
pub(crate) unsafe fn sized<T>(pointer: *const T, what: &str) -> Result<T> {
    let size = *borrow(pointer.cast::<usize>(), what)?;
    check_size::<T>(size, what)?;
    let known = size.min(size_of::<T>());
    check_reserved(items(pointer.cast::<u8>().wrapping_add(known), size - known, what)?, what)?;
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both hold `known` bytes, and the fields after those stay zero.
    unsafe {
        copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(pointer.cast(), known);
        Ok(copy.assume_init())
    }
}

/// Refuses anything but zeros in an input's room for later fields, so that no program comes to rely on junk there.
pub(crate) fn check_reserved(room: &[u8], what: &str) -> Result<()> {
    if room.iter().all(|&byte| byte == 0) {
        return Ok(());
    }
    let message = format!("`{what}` sets a field that this release of the library does not know");
    Err(Failure::new(DenizenStatus::Unsupported, message))
}

/// Undoes `write_resized`. The fields that an older header lacks stay as they are. Any bytes must be a valid `T`.
pub(crate) unsafe fn read_resized<T>(item: &mut T, from: *const u8, size: usize) {
    // SAFETY: `from` has `size` bytes, and is no part of `item`.
    unsafe { from.copy_to_nonoverlapping(std::ptr::from_mut(item).cast(), size.min(size_of::<T>())) }
}

/// Writes a struct into `size` bytes: cut short for an older header, and followed by zeros for a newer.
pub(crate) unsafe fn write_resized<T>(item: &T, to: *mut u8, size: usize) {
    let known = size.min(size_of::<T>());
    // SAFETY: `to` has room for `size` bytes, and is no part of `item`.
    unsafe {
        to.copy_from_nonoverlapping(std::ptr::from_ref(item).cast(), known);
        to.add(known).write_bytes(0, size - known);
    }
}

pub(crate) unsafe fn put_sized<T>(out: *mut T, size: usize, item: &T, what: &str) -> Result<()> {
    check_size::<T>(size, what)?;
    if out.is_null() {
        return Err(Failure::null(what));
    }
    write_resized(item, out.cast(), size);
    Ok(())
}

/// A place for a result. Take it before doing anything, so that a null one changes nothing.
pub(crate) unsafe fn place<'a, T>(out: *mut T, what: &str) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: it is null or has room for a `T`.
    unsafe { out.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| Failure::null(what))
}

pub(crate) unsafe fn put<T>(out: *mut T, value: T, what: &str) -> Result<()> {
    place(out, what).map(|out| _ = out.write(value))
}

pub(crate) unsafe fn put_if_wanted<T>(out: *mut T, value: T) {
    if !out.is_null() {
        // SAFETY: it is not null, so it has room for a `T`.
        unsafe { out.write(value) }
    }
}
