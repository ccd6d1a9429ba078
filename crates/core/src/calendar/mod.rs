//! The time of day, and the dormant NPCs who wait for an hour.

mod game_events;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::audit::{Audit, require};
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::error::Result;
use crate::value::{Id, within};

pub use game_events::GameEvent;

pub(crate) const DAY: f64 = 24.0;
/// A change of less than this many hours only keeps the clock in step with a host's.
pub(crate) const NUDGE: f64 = 0.25;
/// Since the start of the first day.
const MOST_HOURS: f64 = 1e12;
/// Hours for each second, when a day takes one.
const FASTEST: f64 = DAY;

/// How the hours pass, from the moment at which that was last set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hours {
    /// In the world's seconds.
    set_at: f64,
    /// Since the start of the first day, then.
    hours: f64,
    per_second: f64,
}

impl Default for Hours {
    /// From noon, with a minute for each hour.
    fn default() -> Self {
        Self { set_at: 0.0, hours: 12.0, per_second: 1.0 / 60.0 }
    }
}

impl Hours {
    /// A world that starts at this hour.
    pub fn starting_at(self, hour: f32) -> Result<Self> {
        Ok(Self { hours: within("the hour", hour, 0.0, 24.0)?.into(), ..self })
    }

    /// With a day of this many seconds.
    pub fn with_day_of(self, seconds: f32) -> Result<Self> {
        Ok(Self {
            per_second: DAY / f64::from(within("the length of a day", seconds, 1.0, f32::INFINITY)?),
            ..self
        })
    }

    /// Since the start of the first day, at a time. Before it was set, as it was set.
    #[inline]
    pub(crate) fn at(self, seconds: f64) -> f64 {
        self.hours + (seconds - self.set_at).max(0.0) * self.per_second
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Calendar {
    /// `None` until a host changes the project's.
    own: Option<Hours>,
    /// Each with the second of the day, counted from the first, at which its routine moves on.
    sleepers: BTreeSet<(u64, Id)>,
    #[serde(default)]
    game_events: BTreeMap<Arc<str>, game_events::Switch>,
    #[serde(default)]
    switches: u64,
}

fn second_of(hours: f64) -> u64 {
    (hours * 3600.0) as u64
}

impl Calendar {
    #[inline]
    pub fn hours(&self, usual: Hours) -> Hours {
        self.own.unwrap_or(usual)
    }

    fn rebased(&self, usual: Hours, clock: Clock) -> Hours {
        let (old, set_at) = (self.hours(usual), clock.seconds_at(clock.tick));
        Hours { set_at, hours: old.at(set_at), ..old }
    }

    /// Goes on to the next time that it is this hour, or back by a nudge. Returns by how many hours that moved it.
    pub fn set_hour(&mut self, hour: f32, usual: Hours, clock: Clock) -> Result<f64> {
        let (hour, now) = (within("the hour", hour, 0.0, 24.0)?, self.rebased(usual, clock));
        let moved = (f64::from(hour) - now.hours + NUDGE).rem_euclid(DAY) - NUDGE;
        // From the day's number, so that the hour comes out as it was given.
        let day = ((now.hours + moved - f64::from(hour)) / DAY).round().max(0.0);
        self.own = Some(Hours { hours: (day * DAY + f64::from(hour)).min(MOST_HOURS), ..now });
        Ok(moved)
    }

    pub fn skip(&mut self, seconds: f64, usual: Hours, clock: Clock) {
        let now = self.rebased(usual, clock);
        self.own = Some(Hours { hours: (now.hours + seconds * now.per_second).min(MOST_HOURS), ..now });
    }

    pub fn set_day_length(&mut self, seconds: f32, usual: Hours, clock: Clock) -> Result<()> {
        self.own = Some(self.rebased(usual, clock).with_day_of(seconds)?);
        Ok(())
    }

    pub fn wake_at(&mut self, hours: f64, id: Id) {
        self.sleepers.insert((second_of(hours).saturating_add(1), id));
    }

    pub fn has_sleepers(&self) -> bool {
        !self.sleepers.is_empty()
    }

    /// The next who is due by then.
    pub fn take_due(&mut self, hours: f64) -> Option<Id> {
        if self.sleepers.first()?.0 > second_of(hours) {
            return None;
        }
        self.sleepers.pop_first().map(|(_, id)| id)
    }

    pub fn audit(&self) -> Audit {
        let Self { own, sleepers: _, game_events: _, switches: _ } = self;
        let is_sound = |own: Hours| {
            [own.set_at, own.hours].iter().all(|count| (0.0..=MOST_HOURS).contains(count))
                && (0.0..=FASTEST).contains(&own.per_second)
        };
        require(own.is_none_or(is_sound), "the time of day is out of range")
    }
}

pub(crate) fn hour_of(hours: f64) -> f32 {
    (hours % DAY) as f32 % 24.0
}

/// Whether an hour of the day is in a stretch, which may pass midnight.
pub(crate) fn is_between(hour: f32, from: f32, to: f32) -> bool {
    if from <= to { (from..to).contains(&hour) } else { hour >= from || hour < to }
}

/// Such as `06:30`.
pub fn clock_face(hour: f32) -> String {
    let minutes = (hour * 60.0 + 0.01) as u32;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}
