//! What an NPC wants done to the world. Thinks only make these; the commit applies them.

use std::sync::Arc;

use denizen_nav::crowd::Goal;
use denizen_nav::path::Limits;
use glam::Vec3;

use crate::animation::animator::{Part, Playing};
use crate::animation::rig::ClipId;
use crate::brain::hosted::Request;
use crate::combat::Blow;
use crate::combat::weapon::Shot;
use crate::event::EventKind;
use crate::movement::turning::Facing;
use crate::senses::Enemy;
use crate::senses::hearing::Stimulus;
use crate::social::Claim;
use crate::value::Id;

#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Go(Goal, Limits),
    Halt,
    Face(Facing),
    Damage(Blow),
    Knock(Id, Vec3),
    /// Calls a handler, by its index in the species.
    Handle(usize),
    Request(Request),
    Tell(EventKind),
    Remove,
    Play(Part, Playing),
    Rest(Part),
    Aim(Option<Vec3>),
    BodyGroup(usize, u8),
    /// A clip has reached one of its cues.
    Cue(ClipId, u16),
    /// A blade has moved through a stretch of its clip.
    Swing(Playing, [f32; 2]),
    Shoot(Shot),
    Heal(Id, f32),
    Emit(Stimulus),
    Visibility(f32),
    /// Its death is over, and others may walk through it.
    Settle,
    /// Tells its squad where an enemy is.
    Share(Enemy),
    /// With how many may hold it.
    Claim(Claim, usize),
    Release(Claim),
    Take(u64),
    Speak {
        line: Arc<str>,
        seconds: f32,
        is_urgent: bool,
    },
    /// It has reached the stop that the level's entity of this index marks.
    Passed(u32),
    /// It has come to have feelings of its own.
    Opinionated,
}

impl Intent {
    /// Whether applying it can run a handler, and so lead to more.
    pub fn sets_off_handlers(&self) -> bool {
        matches!(
            self,
            Self::Damage(_)
                | Self::Handle(_)
                | Self::Cue(..)
                | Self::Swing(..)
                | Self::Shoot(_)
                | Self::Take(_)
        )
    }
}
