//! Counts Rust's heap allocations and their bytes, on every thread.

#![expect(unsafe_code, reason = "an allocator can only be replaced through an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

pub const MEGABYTE: f64 = 1e6;

static COUNT: AtomicUsize = AtomicUsize::new(0);
/// Bytes in use now, and the most since a gauge was last started.
static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE.fetch_sub(layout.size(), Ordering::Relaxed);
        note(size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

fn note(size: usize) {
    COUNT.fetch_add(1, Ordering::Relaxed);
    PEAK.fetch_max(LIVE.fetch_add(size, Ordering::Relaxed) + size, Ordering::Relaxed);
}

/// Bytes beyond those that were in use when a gauge started.
#[derive(Default)]
pub struct Memory {
    pub held: usize,
    pub peak: usize,
}

/// Only the newest gauge has a true peak.
pub struct Gauge(usize);

impl Gauge {
    pub fn start() -> Self {
        let live = LIVE.load(Ordering::Relaxed);
        PEAK.store(live, Ordering::Relaxed);
        Self(live)
    }

    pub fn read(&self) -> Memory {
        let [held, peak] = [&LIVE, &PEAK].map(|bytes| bytes.load(Ordering::Relaxed).saturating_sub(self.0));
        Memory { held, peak }
    }
}

/// How many blocks were allocated or resized while `work` ran.
pub fn during(work: impl FnOnce()) -> usize {
    let before = COUNT.load(Ordering::Relaxed);
    work();
    COUNT.load(Ordering::Relaxed) - before
}

/// The bytes that dropping a value gives back.
pub fn held_by<T>(value: T) -> usize {
    let before = LIVE.load(Ordering::Relaxed);
    drop(value);
    before.saturating_sub(LIVE.load(Ordering::Relaxed))
}
