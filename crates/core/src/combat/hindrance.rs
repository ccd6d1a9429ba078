//! Why an attack cannot be made, and why one that was made hurt nobody.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::value::Id;

/// The first thing that keeps an NPC from making an attack.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Hindrance {
    /// It has no enemy.
    NoEnemy,
    /// It does not see its enemy.
    Unseen,
    /// Its enemy is `distance` metres off, or will be when the blow falls, and the attack reaches `range`.
    #[non_exhaustive]
    TooFar { distance: f32, range: f32 },
    /// Its enemy is `distance` metres off, and must be beyond `range`.
    #[non_exhaustive]
    TooNear { distance: f32, range: f32 },
    /// The attack is ready again in `seconds`.
    #[non_exhaustive]
    CoolingDown { seconds: f32 },
    /// Its weapon has no round.
    NoAmmo,
    /// A wall, glass or a door at `position` is in the way.
    #[non_exhaustive]
    Blocked { position: [f32; 3] },
    /// The friend with this `id` is in the way.
    #[non_exhaustive]
    Friend { id: Id },
    /// No throw or leap gets to its enemy.
    NoArc,
    /// Its enemy is outside the attack's cone.
    NotFacing,
    /// The attack's `needs`, or the kind's own condition for it, does not hold.
    Needs,
}

impl Hindrance {
    /// Whether another place to attack from might cure it.
    pub(crate) fn is_obstacle(self) -> bool {
        matches!(self, Self::Blocked { .. } | Self::Friend { .. } | Self::NoArc)
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEnemy => f.write_str("it has no enemy"),
            Self::Unseen => f.write_str("it does not see its enemy"),
            Self::TooFar { distance, range } => {
                write!(f, "its enemy is {distance:.1} m off, and it reaches {range:.1} m")
            }
            Self::TooNear { distance, range } => {
                write!(f, "its enemy is {distance:.1} m off, and must be beyond {range:.1} m")
            }
            Self::CoolingDown { seconds } => write!(f, "it is ready again in {seconds:.1} s"),
            Self::NoAmmo => f.write_str("it has no round"),
            Self::Blocked { .. } => f.write_str("something solid is in the way"),
            Self::Friend { .. } => f.write_str("a friend is in the way"),
            Self::NoArc => f.write_str("no throw or leap gets to its enemy"),
            Self::NotFacing => f.write_str("it is not facing its enemy"),
            Self::Needs => f.write_str("what the attack needs does not hold"),
        }
    }
}

/// Why an attack hurt nobody.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variant's text covers its field")]
pub enum Miss {
    /// When the blow fell, its enemy was `by` metres out of reach.
    #[non_exhaustive]
    OutOfReach { by: f32 },
    /// When the blow fell, its enemy was to one side or behind it.
    Aside,
    /// Something solid was in the way, so the blow hit that or the shot was held.
    Blocked,
    /// A friend had come into the line of fire, so the shot was held.
    Friend,
    /// The shot, the blade or the leap went past.
    Wide,
}

impl From<Hindrance> for Miss {
    fn from(hindrance: Hindrance) -> Self {
        match hindrance {
            Hindrance::TooFar { distance, range } => Self::OutOfReach { by: distance - range },
            Hindrance::NotFacing => Self::Aside,
            Hindrance::Friend { .. } => Self::Friend,
            _ => Self::Blocked,
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfReach { by } => write!(f, "its enemy was {by:.1} m out of reach"),
            Self::Aside => f.write_str("its enemy had stepped aside"),
            Self::Blocked => f.write_str("something solid was in the way"),
            Self::Friend => f.write_str("a friend had come into the line of fire"),
            Self::Wide => f.write_str("it went wide"),
        }
    }
}
