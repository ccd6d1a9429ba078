//! How far a scene has got.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, Modest, require};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::event::{OrderId, SceneStage};
use crate::level::SceneCue;
use crate::logic::Handle;
use crate::roster::Scope;
use crate::value::Id;

/// A scene, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneStatus<'a> {
    /// How far it has got.
    pub stage: SceneStage,
    /// The NPC that it has, waits for or last had.
    pub actor: Option<Id>,
    /// What it is waiting for, or why it was cancelled.
    pub reason: &'a str,
    /// How many passes of this stage's clip are over.
    pub passes: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SceneRun {
    pub stage: SceneStage,
    pub actor: Option<Id>,
    pub reason: Arc<str>,
    /// It has been sent `BeginSequence`.
    pub is_begun: bool,
    /// It is to be cancelled when this pass of its action ends.
    pub is_cancelling: bool,
    /// The scene that has queued for its actor.
    pub queued: Option<u32>,
    /// The tick on which this stage tries again, and that on which it is over.
    pub retry_on: u64,
    pub ends_on: u64,
    pub failures: u8,
    pub taken_on: u64,
    /// Where the mark was then, if it is one that the actor itself carries.
    pub fixed_mark: Option<(Vec3, f32)>,
    /// The mark that the actor set off for.
    pub aimed_at: Vec3,
    pub pass: Option<Pass>,
    pub passes: u32,
    /// Where the actor stands before this pass's root motion, measured from the mark. `None` if it is not pinned.
    pub stance: Option<Vec3>,
    /// Where it was last put.
    pub pinned_at: Vec3,
    /// What it is pinned on can go.
    #[serde(default)]
    pub is_on_fixture: bool,
    pub is_interruptible: bool,
    /// How the actor is to die when it is let go.
    pub doom: Option<Doom>,
    /// What has happened to the actor since the scene last looked.
    pub cues: Vec<SceneCue>,
    pub was_hurt: bool,
}

impl SceneRun {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let Self {
            actor, queued, fixed_mark, aimed_at, pass, stance, pinned_at,
            stage: _, reason: _, is_begun: _, is_cancelling: _, retry_on: _, ends_on: _, failures: _,
            taken_on: _, passes: _, is_interruptible: _, doom: _, cues: _, was_hurt: _, is_on_fixture: _,
        } = self;
        scope.issued(*actor)?;
        scope.entities(*queued)?;
        scope.past(pass.map(|pass| pass.began_on))?;
        require(pass.is_none_or(|pass| pass.began_on <= pass.ends_on), "a clip ends before it began")?;
        let (mark, yaw) = fixed_mark.unwrap_or_default();
        require(
            [mark, *aimed_at, *pinned_at].is_modest() && stance.is_modest() && yaw.is_finite(),
            "a scene's mark is out of range",
        )
    }

    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let Self {
            retry_on, ends_on, taken_on, pass,
            stage: _, actor: _, reason: _, is_begun: _, is_cancelling: _, queued: _, failures: _,
            fixed_mark: _, aimed_at: _, passes: _, stance: _, pinned_at: _, is_interruptible: _, doom: _,
            cues: _, was_hurt: _, is_on_fixture: _,
        } = self;
        change.convert([retry_on, ends_on, taken_on]);
        if let Some(pass) = pass {
            change.convert([&mut pass.began_on, &mut pass.ends_on]);
        }
    }

    pub fn is_slain(&self) -> bool {
        matches!(self.doom, Some(Doom::Dealt { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Doom {
    /// Its clip shows it dying.
    Acted,
    /// It has taken a lethal blow.
    Dealt { by: Option<Id>, gibbed: bool },
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pass {
    pub began_on: u64,
    /// For a stand-in, and for an actor who has died.
    pub ends_on: u64,
    pub is_stand_in: bool,
}

/// An NPC that a directive has sent somewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct March {
    pub id: Id,
    pub order: OrderId,
    pub goal: Handle,
    pub health: f32,
    pub enemy: Option<Id>,
    /// Whether it got there, once its order has ended.
    pub has_arrived: Option<bool>,
}

/// How far a scripted sentence has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Speech {
    #[default]
    Ready,
    Searching,
    Speaking,
    Resting,
}
