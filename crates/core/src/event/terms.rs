//! The words that events are told in, which several subjects share.

use std::sync::Arc;

use denizen_nav::mesh::LinkKind;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, one_named};

/// An owner of an NPC. A later one displaces an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layer {
    /// Its kind's brain.
    #[default]
    Own,
    /// An order from the host.
    Order,
    /// A scene, which no order interrupts.
    Scene,
    /// Something holds it, and it does nothing.
    Held,
    /// It is dead.
    Dead,
}

impl Layer {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Order => "order",
            Self::Scene => "scene",
            Self::Held => "held",
            Self::Dead => "dead",
        }
    }
}

/// How an order ended. Every order reports exactly one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OrderOutcome {
    /// It was carried out.
    Done,
    /// Its time ran out.
    TimedOut,
    /// Whom it was to go to died or left the world.
    TargetLost,
    /// It could not get there, for this reason.
    Unreachable(Arc<str>),
    /// It was refused, or its part failed, for this reason.
    Failed(Arc<str>),
    /// Something else took control, for this reason.
    Cancelled(Arc<str>),
}

impl OrderOutcome {
    /// Its name in scripts and JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::TimedOut => "timed_out",
            Self::TargetLost => "target_lost",
            Self::Unreachable(_) => "unreachable",
            Self::Failed(_) => "failed",
            Self::Cancelled(_) => "cancelled",
        }
    }

    /// Why, for those that say.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Unreachable(reason) | Self::Failed(reason) | Self::Cancelled(reason) => Some(reason),
            _ => None,
        }
    }
}

/// The part of a body that is hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum HitGroup {
    #[default]
    Generic,
    Head,
    Chest,
    Stomach,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
}

impl HitGroup {
    const ALL: [Self; 8] = [
        Self::Generic,
        Self::Head,
        Self::Chest,
        Self::Stomach,
        Self::LeftArm,
        Self::RightArm,
        Self::LeftLeg,
        Self::RightLeg,
    ];

    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["generic", "head", "chest", "stomach", "left_arm", "right_arm", "left_leg", "right_leg"]
            [self as usize]
    }

    pub(crate) fn flinch(self) -> &'static str {
        [
            "",
            "flinch_head",
            "flinch_chest",
            "flinch_stomach",
            "flinch_leftarm",
            "flinch_rightarm",
            "flinch_leftleg",
            "flinch_rightleg",
        ][self as usize]
    }

    /// From how far up a body it is hit, from 0 to 1, and how far to its right, from -1 to 1.
    pub(crate) fn at(height: f32, right: f32) -> Self {
        let side = |left, right_one| if right < 0.0 { left } else { right_one };
        match height {
            0.85.. => Self::Head,
            ..0.45 => side(Self::LeftLeg, Self::RightLeg),
            _ if right.abs() > 0.75 => side(Self::LeftArm, Self::RightArm),
            0.62.. => Self::Chest,
            _ => Self::Stomach,
        }
    }
}

impl std::str::FromStr for HitGroup {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        one_named("hit group", word, &Self::ALL, Self::name)
    }
}

/// A stretch of a path that is not walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Link {
    /// Up onto a ledge.
    Climb,
    /// Down from a ledge.
    Drop,
    /// Across a gap.
    Jump,
    /// Up and over a fence or a railing, which needs both a climb and a drop.
    Vault,
    /// Up or down a ladder.
    Ladder,
    /// At once to another place.
    Teleport,
    /// Onto a platform, along with it, and off.
    Lift,
}

impl Link {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Climb => "climb",
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::Vault => "vault",
            Self::Ladder => "ladder",
            Self::Teleport => "teleport",
            Self::Lift => "lift",
        }
    }

    pub(crate) fn of(kind: LinkKind) -> Self {
        match kind {
            LinkKind::Climb => Self::Climb,
            LinkKind::Drop => Self::Drop,
            LinkKind::Jump | LinkKind::Leap => Self::Jump,
            LinkKind::Vault(_) => Self::Vault,
            LinkKind::Ladder | LinkKind::LadderAt(_) => Self::Ladder,
            LinkKind::Teleport => Self::Teleport,
            LinkKind::Lift { .. } => Self::Lift,
        }
    }
}

/// A step in a scene's flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SceneStage {
    /// Nothing has set it off.
    #[default]
    Inert,
    /// It looks for an actor, once a second.
    Searching,
    /// Its actor is still in another scene.
    Queued,
    /// Its actor is on the way to the mark.
    Approaching,
    /// Its actor is turning to its yaw.
    Turning,
    /// Its actor plays the idle, until it is begun and its group is ready.
    Waiting,
    /// Its actor plays the entry.
    Entry,
    /// Its actor plays the action.
    Action,
    /// Its actor plays the post idle.
    PostIdle,
    /// It ran to its end.
    Completed,
    /// It was cut short, and can be set off again.
    Cancelled,
}

impl SceneStage {
    pub(crate) const NAMES: [&'static str; 11] = [
        "inert",
        "searching",
        "queued",
        "approaching",
        "turning",
        "waiting",
        "entry",
        "action",
        "post_idle",
        "completed",
        "cancelled",
    ];

    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn is_at_rest(self) -> bool {
        matches!(self, Self::Inert | Self::Completed | Self::Cancelled)
    }

    /// `OnBeginSequence` has fired.
    pub(crate) fn has_started(self) -> bool {
        matches!(self, Self::Entry | Self::Action | Self::PostIdle)
    }

    pub(crate) fn has_actor(self) -> bool {
        matches!(self, Self::Approaching | Self::Turning | Self::Waiting) || self.has_started()
    }
}
