//! Range and cooldown, which attacks and abilities have alike.

use std::sync::Arc;

use denizen_nav::RateChange;
use derive_more::{Deref, From};
use serde::Serialize;
use thin_vec::ThinVec;

use super::hindrance::Hindrance;
use crate::clock::Clock;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Requirements {
    /// In metres. Its target must be further than the first, and no further than the second.
    pub from: f32,
    pub to: f32,
    /// In seconds.
    pub cooldown: f32,
}

impl Requirements {
    #[inline]
    pub fn check_range(self, distance: f32) -> Result<(), Hindrance> {
        if distance > self.to {
            Err(Hindrance::TooFar { distance, range: self.to.max(0.0) })
        } else if distance <= self.from {
            Err(Hindrance::TooNear { distance, range: self.from })
        } else {
            Ok(())
        }
    }
}

/// What a cooldown is for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) enum Cooldown {
    /// By its place in `ATTACKS`.
    Attack(usize),
    /// An ability, a sound, or whatever else a kind names.
    Named(Arc<str>),
}

/// An NPC's cooldowns, each with the tick on which it ends: the named ones, oldest first, and then its attacks' in
/// their order. A save holds the two sorts apart, and so gives them back as they were.
#[derive(Clone, Debug, Default, Deref, From, Serialize)]
pub(crate) struct Cooldowns(ThinVec<(Cooldown, u64)>);

impl Cooldowns {
    pub fn start(&mut self, cooldown: Cooldown, seconds: f32, clock: Clock) {
        self.0.retain(|(known, ends)| *known != cooldown && *ends > clock.tick);
        let attack =
            |known: &Cooldown| if let Cooldown::Attack(attack) = *known { Some(attack) } else { None };
        let place = self.partition_point(|known| attack(&known.0) <= attack(&cooldown));
        self.0.reserve_exact(1);
        self.0.insert(place, (cooldown, clock.after(seconds)));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The tick from which an attack is ready.
    #[inline]
    pub fn of_attack(&self, attack: usize) -> u64 {
        self.iter().find(|known| known.0 == Cooldown::Attack(attack)).map_or(0, |known| known.1)
    }

    pub fn named(&self) -> impl Iterator<Item = (&Arc<str>, u64)> {
        self.iter().filter_map(|(cooldown, ends)| match cooldown {
            Cooldown::Named(name) => Some((name, *ends)),
            Cooldown::Attack(_) => None,
        })
    }

    pub fn is_ready(&self, name: &str, clock: Clock) -> bool {
        self.named().all(|(known, ends)| **known != *name || ends <= clock.tick)
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.0.iter_mut().map(|(_, ends)| ends));
    }
}
