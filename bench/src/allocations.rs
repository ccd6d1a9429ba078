//! Counts Rust's heap allocations and their bytes, on every thread.

#![expect(unsafe_code, reason = "an allocator can only be replaced through an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};

pub const MEGABYTE: f64 = 1e6;

static COUNT: AtomicUsize = AtomicUsize::new(0);
/// Bytes in use now, from an arbitrary zero, and the most since a gauge was last started.
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
/// Threads would fight over the counters, so they are left alone while no gauge is running.
static GAUGES: AtomicUsize = AtomicUsize::new(0);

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
        forget(layout.size());
        note(size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        forget(layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

fn note(size: usize) {
    if GAUGES.load(Relaxed) > 0 {
        COUNT.fetch_add(1, Relaxed);
        PEAK.fetch_max(LIVE.fetch_add(size as isize, Relaxed) + size as isize, Relaxed);
    }
}

fn forget(size: usize) {
    if GAUGES.load(Relaxed) > 0 {
        LIVE.fetch_sub(size as isize, Relaxed);
    }
}

/// Bytes beyond those that were in use when a gauge started.
#[derive(Default)]
pub struct Memory {
    pub held: usize,
    pub peak: usize,
}

/// Only the newest gauge has a true peak.
pub struct Gauge(isize);

impl Gauge {
    pub fn start() -> Self {
        GAUGES.fetch_add(1, Relaxed);
        PEAK.store(LIVE.load(Relaxed), Relaxed);
        Self(LIVE.load(Relaxed))
    }

    pub fn read(&self) -> Memory {
        let [held, peak] = [&LIVE, &PEAK].map(|bytes| (bytes.load(Relaxed) - self.0).max(0) as usize);
        Memory { held, peak }
    }
}

impl Drop for Gauge {
    fn drop(&mut self) {
        GAUGES.fetch_sub(1, Relaxed);
    }
}

/// How many blocks were allocated or resized while `work` ran.
pub fn during(work: impl FnOnce()) -> usize {
    let (_gauge, before) = (Gauge::start(), COUNT.load(Relaxed));
    work();
    COUNT.load(Relaxed) - before
}

/// The bytes that dropping a value gives back.
pub fn held_by<T>(value: T) -> usize {
    let gauge = Gauge::start();
    drop(value);
    (gauge.0 - LIVE.load(Relaxed)).max(0) as usize
}
