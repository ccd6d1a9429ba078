//! Holds back a script's function that has run away, so that it cannot take the tick from everyone else.
//!
//! The NPC that it ran away in does not call it for a while, which doubles each time. Meanwhile everyone else gives it
//! only a small allowance, which is plenty for one that loops only on some NPCs' data.

use std::collections::BTreeMap;

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use super::me::Me;
use crate::clock::Clock;

/// In seconds.
const PROBATION: f32 = 60.0;
/// The first rest is a second long.
const MOST_DOUBLINGS: u8 = 5;

/// The message of a call that is not made. It fails its task, and is no fresh fault.
pub const RESTING: &str = "this function ran away, and is not called for a while";

/// What a function may spend on one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ration {
    /// All of its allowance.
    Full,
    /// A small part of that.
    Short,
    /// Nothing: it is not to be called.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rest {
    function: u64,
    pub until: u64,
    doublings: u8,
}

/// The functions that are on probation, each with the tick on which that ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runaways(BTreeMap<u64, u64>);

impl Runaways {
    #[inline]
    pub fn add(&mut self, functions: impl IntoIterator<Item = u64>, clock: Clock) {
        for function in functions {
            self.0.retain(|_, until| *until > clock.tick);
            self.0.insert(function, clock.after(PROBATION));
        }
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.0.values_mut());
    }
}

impl Me<'_> {
    /// `function` is any number that stands for the same function in every build of the project.
    pub(crate) fn ration(&self, function: u64) -> Ration {
        let is_on_probation = self.world.runaways.0.get(&function).is_some_and(|&until| until > self.tick());
        if self.mind.rare.rests.iter().any(|rest| rest.function == function && rest.until > self.tick()) {
            Ration::Nothing
        } else if is_on_probation || self.fresh_runaways.contains(&function) {
            Ration::Short
        } else {
            Ration::Full
        }
    }

    /// The function has used up its ration.
    pub(crate) fn ran_away(&mut self, function: u64) {
        // A short ration proves nothing, and must not keep an honest function on probation.
        if self.ration(function) == Ration::Full {
            self.fresh_runaways.push(function);
        }
        let (clock, mut rare) = (self.world.clock, self.mind.rare.edit());
        rare.rests.retain(|rest| Clock { tick: rest.until, ..clock }.after(PROBATION) > clock.tick);
        let last = rare.rests.extract_if(.., |rest| rest.function == function).next();
        let doublings = last.map_or(0, |rest| rest.doublings.saturating_add(1).min(MOST_DOUBLINGS));
        rare.rests.push(Rest { function, until: clock.after(f32::from(1_u8 << doublings)), doublings });
    }
}
