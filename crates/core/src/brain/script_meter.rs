//! The time that each kind's scripts take, while a world is being measured.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::me::Me;

/// By kind: calls, and nanoseconds. It is empty while nobody is measuring, and no result depends on it.
#[derive(Clone, Default)]
pub(crate) struct ScriptMeter(Arc<[[AtomicU64; 2]]>);

impl ScriptMeter {
    pub fn new(kinds: usize) -> Self {
        Self((0..kinds).map(|_| Default::default()).collect())
    }

    /// Each kind that has run a script, with its calls and their time.
    pub fn readings(&self) -> impl Iterator<Item = (u16, u64, Duration)> + '_ {
        let all = (0..).zip(&*self.0);
        let all = all.map(|(kind, [calls, nanos])| {
            (kind, calls.load(Relaxed), Duration::from_nanos(nanos.load(Relaxed)))
        });
        all.filter(|reading| reading.1 > 0)
    }
}

impl Me<'_> {
    /// When a call of a script began, if that is wanted.
    pub(crate) fn script_begins(&self) -> Option<Instant> {
        (!self.world.script_meter.0.is_empty()).then(Instant::now)
    }

    pub(crate) fn script_ended(&self, began: Instant) {
        let kind = self.body().being.species.map(usize::from);
        if let Some([calls, nanos]) = kind.and_then(|kind| self.world.script_meter.0.get(kind)) {
            calls.fetch_add(1, Relaxed);
            nanos.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        }
    }
}
