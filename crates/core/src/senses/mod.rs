//! What NPCs see, hear, smell and remember, and whom they take for an enemy.

mod casualties;
mod enemies;
mod feelings;
mod hearing;
mod index;
mod looks;
mod perceiver;
mod rows;
mod sight;
mod state;
mod stimuli;

pub use crate::conditions::StimulusKind;
pub(crate) use casualties::Casualties;
pub(crate) use enemies::Enemy;
pub(crate) use feelings::{OwnFeelings, Viewpoint};
pub(crate) use hearing::Heard;
pub use hearing::Stimulus;
pub(crate) use index::SightIndex;
pub(crate) use looks::Look;
pub use looks::SightLine;
pub(crate) use perceiver::{Aggro, CompiledSenses, Focus, Perceiver, SenseTraits};
pub(crate) use sight::Sight;
pub(crate) use state::{KNOWN_PLACE, RareSenses, RareSensesData, Senses, SensesData};
pub(crate) use stimuli::Stimuli;

/// Whether an NPC notices someone or something, and if not, the first reason why not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Perception {
    /// It does.
    Noticed,
    /// It, or its target, is dead.
    Dead,
    /// It neither dislikes nor fears the target, so it does not look.
    Indifferent,
    /// It is passive, peaceful in this state, or busy with a fight or an order.
    NotLooking,
    /// Their visibility masks share no bit.
    OutOfPhase,
    /// The target's visibility is 0, or it is evading, asleep, a prisoner, unseen or unattackable.
    Invisible,
    /// That is `distance` metres off, and its sense reaches `range`.
    #[non_exhaustive]
    TooFar { distance: f32, range: f32 },
    /// The target is `angle` degrees from straight ahead, and it sees `most` to each side.
    #[non_exhaustive]
    OutOfView { angle: f32, most: f32 },
    /// The surface of the water lies between its eyes and all of the target.
    AcrossWater,
    /// Something at `position` is in the way.
    #[non_exhaustive]
    Blocked { position: [f32; 3] },
    /// The target is in view, and its `awareness` is still below 1.
    #[non_exhaustive]
    NotYet { awareness: f32 },
    /// It made the stimulus itself.
    Own,
    /// Its kind does not hear or smell that sort of thing.
    Masked,
    /// That is `distance` metres off, and carries only `range` through a wall.
    #[non_exhaustive]
    Muffled { distance: f32, range: f32 },
}

impl std::fmt::Display for Perception {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Noticed => f.write_str("noticed"),
            Self::Dead => f.write_str("one of them is dead"),
            Self::Indifferent => f.write_str("it neither dislikes nor fears them, so it does not look"),
            Self::NotLooking => f.write_str("it is not looking for a fight now"),
            Self::OutOfPhase => f.write_str("their visibility masks share no bit"),
            Self::Invisible => f.write_str(
                "their visibility is 0, or they are evading, asleep, a prisoner or not to be attacked",
            ),
            Self::TooFar { distance, range } => {
                write!(f, "that is {distance:.1} m off, and the limit is {range:.1} m")
            }
            Self::OutOfView { angle, most } => {
                write!(f, "they are {angle:.0} degrees from ahead, and it sees {most:.0} to each side")
            }
            Self::AcrossWater => f.write_str("the surface of the water is between them"),
            Self::Blocked { .. } => f.write_str("something is in the way"),
            Self::NotYet { awareness } => {
                write!(f, "they are in view, but it is only {:.0}% aware", awareness * 100.0)
            }
            Self::Own => f.write_str("it made that itself"),
            Self::Masked => f.write_str("its kind does not hear or smell that sort of thing"),
            Self::Muffled { distance, range } => {
                write!(f, "that is {distance:.1} m off, and carries {range:.1} m through walls")
            }
        }
    }
}

/// What an NPC does to others' senses.
#[derive(Clone, Debug)]
pub(crate) enum SensesIntent {
    Emit(Stimulus),
    Visibility(f32),
    Unnoticed(bool),
    /// It has come to have feelings of its own.
    OwnFeelings,
}
