//! Inputs on their way, in the order in which they will arrive.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use super::circuit::Handle;
use super::migration::Renumbering;
use crate::clock::Clock;

/// Microseconds since the world began. Delays add up in these, so a chain does not drift by rounding to ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(u64);

impl Moment {
    pub const NEVER: Self = Self(u64::MAX);

    pub fn of(tick: u64, clock: Clock) -> Self {
        Self(tick.saturating_mul(1_000_000) / u64::from(clock.rate))
    }

    pub fn after(self, seconds: f32) -> Self {
        Self(self.0.saturating_add((f64::from(seconds) * 1e6 + 0.5) as u64))
    }

    /// The nearest tick.
    pub fn tick(self, clock: Clock) -> u64 {
        self.0.saturating_mul(clock.rate.into()).saturating_add(500_000) / 1_000_000
    }

    /// In seconds.
    pub fn since(self, earlier: Self) -> f32 {
        (self.0.saturating_sub(earlier.0) as f64 / 1e6) as f32
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Address {
    /// In lower case. It is resolved on delivery.
    Target(Arc<str>),
    Direct(Handle),
}

/// What is known of the chain of inputs, with no delay between them, that led to one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail {
    hops: u32,
    landmark: Option<Handle>,
    /// An entity that the chain has gone through twice.
    pub looped_at: Option<Handle>,
}

impl Trail {
    pub fn handles(self) -> [Option<Handle>; 2] {
        [self.landmark, self.looped_at]
    }

    /// Brent's method: a landmark that moves ever less often is sure to be met again in a loop.
    pub fn through(self, entity: Handle) -> Self {
        let hops = self.hops.saturating_add(1);
        Self {
            hops,
            landmark: if hops.is_power_of_two() { Some(entity) } else { self.landmark },
            looped_at: self.looped_at.or(self.landmark.filter(|&landmark| landmark == entity)),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    pub to: Address,
    pub input: Arc<str>,
    pub parameter: Arc<str>,
    pub activator: Option<Handle>,
    /// `None` for the host.
    pub caller: Option<Handle>,
    /// Of its connection.
    pub line: Option<u32>,
}

impl Message {
    /// From no entity, with no parameter and no activator.
    pub fn bare(to: Address, input: &str) -> Self {
        Self { to, input: input.into(), parameter: Arc::default(), activator: None, caller: None, line: None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Queued {
    pub message: Message,
    pub tick: u64,
    pub due: Moment,
    /// One with no delay has this, and goes behind all that are already due on its tick.
    pub trail: Option<Trail>,
}

impl Queued {
    fn rank(&self) -> (u64, Moment) {
        (self.tick, if self.trail.is_some() { Moment::NEVER } else { self.due })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Queue(VecDeque<Queued>);

impl Queue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Queued> {
        self.0.iter()
    }

    pub fn push(&mut self, queued: Queued) {
        self.0.insert(self.0.partition_point(|earlier| earlier.rank() <= queued.rank()), queued);
    }

    pub fn pop_due(&mut self, tick: u64) -> Option<Queued> {
        if self.0.front()?.tick <= tick { self.0.pop_front() } else { None }
    }

    pub fn migrate(&mut self, entity: Renumbering<'_>) {
        self.0 = self.0.drain(..).filter_map(|queued| queued.migrated(entity)).collect();
    }

    /// Returns each as `target.Input`.
    pub fn take_addressed_to(&mut self, names: &BTreeSet<String>) -> Vec<String> {
        let mut taken = Vec::new();
        self.0.retain(|Queued { message, .. }| match &message.to {
            Address::Target(name) if names.contains(&**name) => {
                taken.push(format!("{name}.{}", message.input));
                false
            }
            _ => true,
        });
        taken
    }

    pub fn cancel_from(&mut self, caller: Handle) {
        self.0.retain(|queued| queued.message.caller != Some(caller));
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.0.iter_mut().map(|queued| &mut queued.tick));
        // Ticks that were apart may now be one.
        self.0.make_contiguous().sort_by_key(Queued::rank);
    }
}
