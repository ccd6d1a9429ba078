//! An NPC's cast, from when it begins until it lands or is cut short.

use std::sync::Arc;

use denizen_nav::RateChange;
use derive_more::{Deref, From};
use educe::Educe;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::data::CompiledAbility;
use crate::clock::Clock;
use crate::combat::{Cooldown, Cooldowns};
use crate::intern::intern;
use crate::random::{Random, Seed};
use crate::value::{Id, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    #[serde(rename = "spell")]
    pub ability: usize,
    pub(super) target: Id,
    pub(super) began: u64,
    pub(super) landed: u32,
}

/// An NPC's casting. All may read it, and only this module changes it.
#[derive(Educe, Debug, Default, Deref, From, Serialize)]
#[educe(Clone)]
pub(crate) struct Abilities(AbilitiesData);

#[derive(Educe, Debug, Default, Serialize)]
#[educe(Clone)]
pub(crate) struct AbilitiesData {
    pub cast: Option<Box<Cast>>,
    /// Seeds the order in which it tries its abilities in this fight.
    pub ability_order: u32,
}

/// Why an NPC's last cast was cut short, until the task that waited for it has been told.
#[derive(Clone, Debug, PartialEq, Deref, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct CastFailure(Option<Arc<str>>);

impl CastFailure {
    pub const NONE: Self = Self(None);

    pub fn set(&mut self, failure: Option<&str>) {
        self.0 = failure.map(intern);
    }
}

impl Abilities {
    pub fn change_rate(&mut self, change: RateChange) {
        let AbilitiesData { cast, ability_order: _ } = &mut self.0;
        if let Some(Cast { ability: _, target: _, began, landed: _ }) = cast.as_deref_mut() {
            *began = change.tick(*began);
        }
    }

    /// For a kind that has been edited. A cast ends if its ability is gone, or has fewer pulses than have landed.
    pub fn renumber(&mut self, index: impl Fn(usize) -> Option<usize>, abilities: &[CompiledAbility]) {
        let AbilitiesData { cast, ability_order: _ } = &mut self.0;
        *cast = cast.take().and_then(|mut cast| {
            cast.ability = index(cast.ability).filter(|&new| cast.landed <= abilities[new].pulses)?;
            Some(cast)
        });
    }

    pub fn shuffle(&mut self, random: &mut Random) {
        self.0.ability_order = random.unit().to_bits();
    }

    /// Each of so many abilities, in the order for this fight.
    pub fn order(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let mut random = Random::new(Seed(self.ability_order.into()), 0);
        let mut order: SmallVec<[(u32, usize); 8]> =
            (0..count).map(|index| (random.unit().to_bits(), index)).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, index)| index)
    }

    pub fn begin(&mut self, ability: usize, target: Id, tick: u64) {
        self.0.cast = Some(Box::new(Cast { ability, target, began: tick, landed: 0 }));
    }

    pub fn count_pulse(&mut self) {
        if let Some(cast) = &mut self.0.cast {
            cast.landed += 1;
        }
    }

    /// Returns the ability that it was casting.
    pub fn end(&mut self) -> Option<usize> {
        self.0.cast.take().map(|cast| cast.ability)
    }
}

impl CompiledAbility {
    /// The variable that it is paid from, and what that would be left with.
    pub(super) fn balance(&self, variables: &[Value]) -> Option<(usize, f64)> {
        let (variable, (_, cost)) = self.cost_variable.zip(self.cost.as_ref())?;
        Some((variable, variables[variable].as_number().unwrap_or(0.0) - f64::from(*cost)))
    }

    pub fn pay(&self, variables: &mut [Value]) {
        if let Some((variable, left)) = self.balance(variables) {
            variables[variable] = Value::Number(left);
        }
    }

    /// Even with no cooldown, it is not cast twice in a tick.
    pub fn cool_down(&self, cooldowns: &mut Cooldowns, clock: Clock) {
        let seconds = self.requirements().cooldown.max(clock.tick_seconds());
        cooldowns.start(Cooldown::Named(self.name.clone()), seconds, clock);
    }
}
