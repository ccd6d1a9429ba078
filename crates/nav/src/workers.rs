//! The threads that share out baking and the parallel phases of a step.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

/// A thread pool, or just the caller's thread. Clones share the pool.
///
/// Work is cut into pieces that do not depend on the number of threads, so neither do results.
#[derive(Clone, Debug, Default)]
pub struct Workers(Option<Arc<rayon::ThreadPool>>);

impl Workers {
    /// With one thread, or where the system refuses more, everything runs on the caller's.
    pub fn new(threads: usize) -> Self {
        let build = || {
            let builder = rayon::ThreadPoolBuilder::new().thread_name(|index| format!("denizen-{index}"));
            builder.num_threads(threads).build().ok()
        };
        Self((threads > 1).then(build).flatten().map(Arc::new))
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Runs `job` on every piece, in any order. The caller's thread takes part, since the pool's are slow to wake.
    /// With a pool it allocates a few bytes for each thread.
    pub fn each<I>(&self, pieces: I, job: impl Fn(I::Item) + Sync)
    where
        I: ExactSizeIterator + DoubleEndedIterator + Send,
    {
        /// About as long as going to sleep and being woken would take.
        const MOST_SPINS: usize = 4_000;
        let (Some(pool), 2..) = (&self.0, pieces.len()) else {
            return pieces.for_each(job);
        };
        let helpers = pool.current_num_threads().min(pieces.len()) - 1;
        let (pieces, busy) = (Mutex::new(pieces), AtomicUsize::new(helpers));
        // From opposite ends, a thread tends to get the same pieces in each phase, and still has them in its cache.
        let work = |next: fn(&mut I) -> Option<I::Item>| {
            std::iter::from_fn(|| next(&mut *pieces.lock().ok()?)).for_each(&job)
        };
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    work(I::next_back);
                    busy.fetch_sub(1, Relaxed);
                });
            }
            work(I::next);
            for _ in 0..MOST_SPINS {
                if busy.load(Relaxed) == 0 {
                    break;
                }
                std::hint::spin_loop();
            }
        });
        for _ in 0..helpers {
            pool.spawn(linger);
        }
    }

    /// `job` of each item, in the items' order.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
        match &self.0 {
            Some(pool) if items.len() > 1 => pool.install(|| items.par_iter().map(&job).collect()),
            _ => items.iter().map(job).collect(),
        }
    }
}

/// Keeps a thread awake until its next job, or for about half a millisecond. The gaps between a step's phases are
/// shorter than that, and waking from sleep for each would cost a good part of them.
fn linger() {
    const ROUNDS: usize = 400;
    const SPINS_EACH: usize = 64;
    for _ in 0..ROUNDS {
        if rayon::yield_now() != Some(rayon::Yield::Idle) {
            break;
        }
        for _ in 0..SPINS_EACH {
            std::hint::spin_loop();
        }
    }
}
