//! Abilities: what NPCs cast and summon. The auras and stats that those change are in the roster.

mod cast;
mod caster;
mod data;
mod ground;
mod landing;
mod summons;

use std::sync::Arc;

use crate::roster::Aura;
use crate::value::Id;

pub(crate) use cast::{Abilities, AbilitiesData, Cast, CastFailure};
pub(crate) use caster::{CastStep, Caster};
pub use data::Aim;
pub(crate) use data::{AbilityData, CompiledAbility, MOST_SUMMONED};
pub(crate) use ground::{GroundEffect, GroundEffects, MOST_GROUND_EFFECTS};
pub use landing::Landing;
pub(crate) use summons::Manner;
pub use summons::Summons;

impl From<Summons> for AbilityIntent {
    fn from(Summons { kind, count, lifetime, manner }: Summons) -> Self {
        Self::Summon { kind, count, lifetime, manner: Box::new(manner) }
    }
}

/// What an NPC does with abilities, auras and stats.
#[derive(Clone, Debug)]
pub(crate) enum AbilityIntent {
    /// One of its abilities, by its index.
    Land(usize, Landing),
    Aura(Id, Arc<Aura>),
    Dispel(Id, Arc<str>),
    Stat(Arc<str>, f32),
    Summon {
        kind: Arc<str>,
        count: u32,
        lifetime: Option<f32>,
        manner: Box<Manner>,
    },
}
