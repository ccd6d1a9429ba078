//! The two ways in which a kind chooses and keeps its enemy, and all that follows from which it has.

use super::Threat;
use crate::senses::{CompiledSenses, SenseTraits};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Targeting {
    /// As a monster does: the most hated and nearest that it sees.
    Sight,
    /// As a mob does.
    Threat(Threat),
}

impl Targeting {
    /// Its rules, if it keeps a threat table.
    #[inline]
    pub fn threat(&self) -> Option<&Threat> {
        match self {
            Self::Sight => None,
            Self::Threat(rules) => Some(rules),
        }
    }

    /// Whether it takes up the fights of its group, and answers calls for help.
    pub fn assists(&self) -> bool {
        self.threat().is_some()
    }

    /// Whether it hurts its target or nobody, and chases them however it is shot at, until its leash ends that.
    pub fn is_single_minded(&self) -> bool {
        self.threat().is_some()
    }

    /// Whether it is in its default state even before its first think.
    pub fn spawns_in_state(&self) -> bool {
        self.threat().is_some()
    }

    /// Whether it looks out for enemies. It `is_free` with no enemy, and its own brain in control.
    #[inline]
    pub fn seeks_enemies(&self, is_free: bool) -> bool {
        self.threat().is_none_or(|rules| is_free && !rules.is_passive)
    }

    pub fn compile_senses(&self, traits: SenseTraits) -> CompiledSenses {
        match self {
            Self::Sight => CompiledSenses::new(traits, None, true),
            Self::Threat(rules) => CompiledSenses::new(traits, Some(rules.aggro), false),
        }
    }

    /// Metres within which it calls for help of its own accord.
    pub fn help_radius(&self) -> f32 {
        self.threat().map_or(0.0, |rules| rules.help_radius)
    }

    /// Seconds before those whom it calls come.
    pub fn help_delay(&self) -> f32 {
        self.threat().copied().unwrap_or_default().help_delay
    }
}
