//! The animation clock. The host only shows the clips that it is told to, at the given phase and weight.

mod animator;
mod audit;
mod clip;
mod data;
mod plan;
mod rig;

use glam::Vec3;

pub(crate) use animator::{Animator, Beat, Part, Playing, StandIn, Stride};
pub use clip::{Clip, Model};
pub use data::{AttachmentData, BonePose, ClipData, ClipEventData, ModelData};
pub(crate) use plan::RigPlan;
pub(crate) use rig::{Choice, ClipId, Rig, RigClip};

/// What an NPC wants played or shown.
#[derive(Clone, Debug)]
pub(crate) enum AnimationIntent {
    Play(Part, Playing),
    Rest(Part),
    Aim(Option<Vec3>),
    BodyGroup(usize, u8),
    /// A clip has reached one of its cues.
    Cue(ClipId, u16),
}
