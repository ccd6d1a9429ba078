//! Times ticks in a way that other work on the machine disturbs little.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const WARM_UP: usize = 60;
pub const TIMED: usize = 240;
/// Ticks in a turn: enough that refilling the caches is a small part of it.
pub const TURN: usize = 20;

/// Which contender runs each timed tick. They take turns, so that a slow spell falls on all of them.
pub fn turns(contenders: usize) -> impl Iterator<Item = usize> {
    (0..TIMED * contenders).map(move |tick| tick / TURN % contenders)
}

pub struct Stopwatch {
    now: fn() -> Duration,
    ticks: Vec<Duration>,
}

impl Stopwatch {
    /// One thread is charged its CPU time. Several are there to cut the wait, so the wait is measured.
    pub fn new(threads: usize) -> Self {
        Self { now: if threads == 1 { thread_time } else { wall_time }, ticks: Vec::with_capacity(TIMED) }
    }

    pub fn by_wall() -> Self {
        Self { now: wall_time, ticks: Vec::with_capacity(TIMED) }
    }

    pub fn time(&mut self, tick: impl FnOnce()) {
        let start = (self.now)();
        tick();
        self.ticks.push((self.now)() - start);
    }

    /// The seconds that one job takes, and its result.
    pub fn once<R>(threads: usize, job: impl FnOnce() -> R) -> (f64, R) {
        let now = Self::new(threads).now;
        let (start, result) = (now(), job());
        ((now() - start).as_secs_f64(), result)
    }

    pub fn add(&mut self, tick: Duration) {
        self.ticks.push(tick);
    }

    /// Per agent, in an average tick.
    pub fn micros_each(&self, agents: usize) -> f64 {
        seconds(&self.ticks) * 1e6 / (self.ticks.len() * agents) as f64
    }

    pub fn slowest_millis(&self) -> f64 {
        self.ticks.iter().max().map_or(0.0, |tick| tick.as_secs_f64() * 1e3)
    }

    /// Its 99th-percentile tick as a multiple of its median.
    pub fn jitter(&self) -> f64 {
        let mut ticks: Vec<f64> = self.ticks.iter().map(Duration::as_secs_f64).collect();
        ticks.sort_by(f64::total_cmp);
        ticks
            .get((ticks.len() * 99).div_ceil(100).wrapping_sub(1))
            .map_or(f64::NAN, |slow| slow / median(ticks.clone()))
    }

    /// Over the whole run, then in the worst and the best turn.
    pub fn speed_up(&self, over: &Self) -> String {
        let [whole, worst, best] = over.ratios_to(self);
        format!("{whole:.1}x ({worst:.1}-{best:.1})")
    }

    /// Its time as a multiple of another's: over the whole run, then in the best and the worst turn.
    pub fn cost_beside(&self, other: &Self) -> String {
        let [whole, best, worst] = self.ratios_to(other);
        format!("{whole:.2} ({best:.2}-{worst:.2})")
    }

    /// Its time as a multiple of another's, in the median turn.
    pub fn median_ratio_to(&self, other: &Self) -> f64 {
        let turns = self.ticks.chunks(TURN).zip(other.ticks.chunks(TURN));
        median(turns.map(|(ours, theirs)| seconds(ours) / seconds(theirs)).collect())
    }

    fn ratios_to(&self, other: &Self) -> [f64; 3] {
        let turns = self.ticks.chunks(TURN).zip(other.ticks.chunks(TURN));
        let ratios = turns.map(|(ours, theirs)| seconds(ours) / seconds(theirs));
        let (least, most) = (ratios.clone().fold(f64::INFINITY, f64::min), ratios.fold(0.0, f64::max));
        [seconds(&self.ticks) / seconds(&other.ticks), least, most]
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let middle = |index: usize| values.get(index / 2).copied().unwrap_or(f64::NAN);
    middle(values.len()).midpoint(middle(values.len().saturating_sub(1)))
}

/// One contender's time as a multiple of another's, in the median round.
pub fn median_ratio(times: &[f64], others: &[f64]) -> f64 {
    median(times.iter().zip(others).map(|(time, other)| time / other).collect())
}

fn seconds(ticks: &[Duration]) -> f64 {
    ticks.iter().sum::<Duration>().as_secs_f64()
}

fn wall_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(unix)]
pub fn thread_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Other systems count a thread's time too coarsely for one tick.
#[cfg(not(unix))]
pub fn thread_time() -> Duration {
    wall_time()
}
