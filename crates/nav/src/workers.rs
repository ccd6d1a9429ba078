//! The threads that share out baking and the parallel phases of a step.

use std::sync::Arc;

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

    /// Runs `job` on every piece, in any order. It allocates nothing, though a pool's queue takes a new
    /// block every few dozen calls.
    pub fn each<I>(&self, pieces: I, job: impl Fn(I::Item) + Sync)
    where
        I: ExactSizeIterator + Send,
    {
        let (Some(pool), 2..) = (&self.0, pieces.len()) else {
            return pieces.for_each(job);
        };
        let helpers = pool.current_num_threads().min(pieces.len());
        let pieces = std::sync::Mutex::new(pieces);
        let next = || pieces.lock().ok().and_then(|mut pieces| pieces.next());
        pool.install(|| {
            (0..helpers)
                .into_par_iter()
                .with_max_len(1)
                .for_each(|_| std::iter::from_fn(next).for_each(&job));
        });
    }

    /// `job` of each item, in the items' order.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
        match &self.0 {
            Some(pool) if items.len() > 1 => pool.install(|| items.par_iter().map(&job).collect()),
            _ => items.iter().map(job).collect(),
        }
    }
}
