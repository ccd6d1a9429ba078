//! What an NPC wants done to the world. Thinks only make these; the commit applies them.

use std::sync::Arc;

use denizen_nav::crowd::Goal;
use denizen_nav::path::Limits;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::ability::Landing;
use crate::ability::aura::Aura;
use crate::animation::animator::{Part, Playing};
use crate::animation::rig::ClipId;
use crate::brain::control::{Assignment, Layer};
use crate::brain::hosted::Request;
use crate::brain::node::Arguments;
use crate::combat::Blow;
use crate::combat::firing::Aiming;
use crate::event::EventKind;
use crate::movement::formation::Formation;
use crate::movement::turning::Facing;
use crate::senses::Enemy;
use crate::senses::hearing::Stimulus;
use crate::social::Claim;
use crate::value::Id;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Intent {
    Go(Goal, Arc<Limits>),
    Halt,
    Face(Facing),
    Damage(Blow),
    Knock(Id, Vec3),
    /// Calls a handler, by its index in the species.
    Handle(usize, Arguments),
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
    Shoot(Aiming),
    /// With whose doing it is.
    Heal(Id, f32, Option<Id>),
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
        is_yell: bool,
    },
    /// A foe has entered its threat table, or left it.
    Engage {
        foe: Id,
        is_shared: bool,
    },
    Disengage(Id),
    /// Its fight has begun, or ended.
    Fighting(bool),
    /// Against whom, and within what radius.
    CallForHelp(Id, f32),
    /// Its evade has begun, or ended.
    Evade(bool),
    Teleport(Vec3),
    LeaveScene,
    Awaken(Id),
    Unnoticed(bool),
    /// One of its abilities, by its index.
    Land(usize, Landing),
    Aura(Id, Arc<Aura>),
    Dispel(Id, Arc<str>),
    Stat(Arc<str>, f32),
    Summon {
        kind: Arc<str>,
        count: u32,
        lifetime: Option<f32>,
    },
    Order(Id, Layer, Box<Assignment>),
    Lead(Option<Id>),
    FormUp(Option<Formation>),
    /// It has reached the stop that the level's entity of this index marks.
    Passed(u32),
    /// It has come to have feelings of its own.
    Opinionated,
    /// A target, an input and a parameter.
    Send(Box<[Arc<str>; 3]>),
}

impl Intent {
    /// Whether applying it can run a handler, and so lead to more.
    pub fn sets_off_handlers(&self) -> bool {
        matches!(
            self,
            Self::Damage(_)
                | Self::Handle(..)
                | Self::Fighting(_)
                | Self::Heal(..)
                | Self::Land(..)
                | Self::Aura(..)
                | Self::Dispel(..)
                | Self::Summon { .. }
                | Self::Order(..)
                | Self::Cue(..)
                | Self::Swing(..)
                | Self::Shoot(_)
                | Self::Take(_)
        )
    }
}
