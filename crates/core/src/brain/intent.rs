//! What an NPC wants done to the world. Thinks only make these; the commit applies them.

use std::sync::Arc;

use derive_more::From;

use super::control::Assignment;
use super::hosted::Request;
use crate::ability::AbilityIntent;
use crate::animation::AnimationIntent;
use crate::combat::CombatIntent;
use crate::event::{EventKind, Layer};
use crate::movement::MovementIntent;
use crate::senses::SensesIntent;
use crate::social::SocialIntent;
use crate::threat::ThreatIntent;
use crate::value::{Arguments, Id};

#[derive(Clone, Debug, From)]
pub(crate) enum Intent {
    Movement(MovementIntent),
    Animation(AnimationIntent),
    Senses(SensesIntent),
    Combat(CombatIntent),
    Threat(ThreatIntent),
    Ability(AbilityIntent),
    Social(SocialIntent),
    Control(ControlIntent),
    Entity(EntityIntent),
    Tell(EventKind),
}

impl Intent {
    /// Whether applying it can run a handler, and so lead to more.
    pub fn sets_off_handlers(&self) -> bool {
        match self {
            Self::Combat(_) => true,
            Self::Animation(intent) => matches!(intent, AnimationIntent::Cue(..)),
            Self::Threat(intent) => matches!(intent, ThreatIntent::Fighting(_)),
            Self::Ability(intent) => !matches!(intent, AbilityIntent::Stat(..)),
            Self::Social(intent) => {
                matches!(intent, SocialIntent::Take(_) | SocialIntent::Notify(..) | SocialIntent::Bark)
            }
            Self::Control(intent) => matches!(intent, ControlIntent::Handle(..) | ControlIntent::Order(..)),
            Self::Movement(_) | Self::Senses(_) | Self::Entity(_) | Self::Tell(_) => false,
        }
    }
}

/// What follows from who is in control of an NPC.
#[derive(Clone, Debug)]
pub(crate) enum ControlIntent {
    /// Calls a handler, by its index in the species.
    Handle(usize, Arguments),
    Request(Request),
    Remove,
    /// Its death is over, and others may walk through it.
    Settle,
    Order(Id, Layer, Box<Assignment>),
    Awaken(Id),
    LeaveScene,
}

/// What an NPC does to the level's entities.
#[derive(Clone, Debug)]
pub(crate) enum EntityIntent {
    /// It has reached the stop that the level's entity of this index marks.
    Passed(u32),
    /// A target, an input and a parameter.
    Send(Box<[Arc<str>; 3]>),
}
