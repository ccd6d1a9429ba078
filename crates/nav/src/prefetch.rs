//! Asks for memory before it is needed.

const LINE: usize = 64;

/// Starts bringing a value into the cache. It changes no result.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<i8>();
    (0..size_of_val(value)).step_by(LINE).for_each(|offset| line(start.wrapping_add(offset)));
    // One that does not start on a line reaches into one more.
    line(start.wrapping_add(size_of_val(value).saturating_sub(1)));
}

/// The same for the start of an item, whose index may be out of range.
#[inline(always)]
pub fn prefetch_at<T>(items: &[T], index: usize) {
    line(items.as_ptr().wrapping_add(index).cast());
}

#[cfg(target_arch = "x86_64")]
#[expect(
    unsafe_code,
    reason = "thinks, searches and moves wait on memory, and safe Rust has no way to ask for it early"
)]
#[inline(always)]
fn line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(target_arch = "aarch64")]
#[expect(unsafe_code, reason = "as on x86-64, and the intrinsic for it is not stable")]
#[inline(always)]
fn line(address: *const i8) {
    // SAFETY: every 64-bit ARM processor has PRFM, and it neither writes nor faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn line(_: *const i8) {}
