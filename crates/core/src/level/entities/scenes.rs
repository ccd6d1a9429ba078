//! Scenes and their kin, as plain data. Lengths are in metres and times in seconds.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::value::within;

/// Each field is described by the method of [`Scene`](crate::Scene) that sets it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneData {
    pub actor: String,
    pub radius: Option<f32>,
    pub start: Start,
    pub move_mode: MoveMode,
    pub move_clip: Option<String>,
    pub idle: Option<String>,
    pub entry: Option<String>,
    pub action: Option<String>,
    pub post_idle: Option<String>,
    pub next: Option<String>,
    /// The action is repeated for a time that is drawn from between these.
    pub repeat: [f32; 2],
    pub loops_action: bool,
    pub loops_post_idle: bool,
    pub syncs_post_idles: bool,
    pub is_repeatable: bool,
    pub leaves_corpse: bool,
    pub is_uninterruptible: bool,
    pub overrides_ai: bool,
    pub stays_on_mark: bool,
    pub has_priority: bool,
    pub searches_cyclically: bool,
    pub is_quiet: bool,
    pub allows_death: bool,
    pub allows_speech: bool,
    pub ignores_gravity: bool,
    pub is_passable: bool,
    pub ends_on_player_death: bool,
    pub deadline: Option<f32>,
    pub fallback: Fallback,
    pub rules: SceneRules,
}

/// What a scene does a second after it comes into the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    Nothing,
    /// As if it were sent `MoveToPosition`.
    Gather,
    /// As if it were sent `BeginSequence`.
    Play,
}

/// Where the engines differ from the plain description of a scene, which is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneRules {
    /// The first eligible NPC in entity order is picked, and not the nearest.
    pub picks_first: bool,
    /// `CancelSequence` does not wait for the action to finish.
    pub cancels_at_once: bool,
    /// `OnEndSequence` fires when the action ends, and not after the post idle.
    pub ends_after_action: bool,
    /// A scene that is waiting for the actor skips the post idle, or cuts it off.
    pub yields_post_idle: bool,
    /// With `allows_death` it is cancelled alone, and does not play on.
    pub stops_on_death: bool,
    /// The radius limits only a search by class.
    pub names_ignore_radius: bool,
    /// It holds up its group only while its actor is on the way.
    pub only_travel_delays: bool,
    /// It is in no group, whatever its name.
    pub plays_alone: bool,
    /// Damage interrupts it even when that is nobody's doing.
    pub any_damage_interrupts: bool,
    /// A busy actor is waited for, and never queued on.
    pub never_queues: bool,
    /// Only in a level of format 1, in which it marks a spot.
    pub is_pastime: bool,
    /// Its actor is left alert, and not idle.
    pub leaves_alert: bool,
    /// A lethal blow to an actor whose action cannot be interrupted kills when that ends.
    pub defers_death: bool,
    /// Its clips take an actor over sills and railings, and only what is head high stops them.
    #[serde(default)]
    pub clears_sills: bool,
}

impl Default for SceneRules {
    fn default() -> Self {
        Self {
            picks_first: false,
            cancels_at_once: false,
            ends_after_action: false,
            yields_post_idle: false,
            stops_on_death: false,
            any_damage_interrupts: true,
            ..Self::SOURCE
        }
    }
}

impl SceneRules {
    pub const SOURCE: Self = Self {
        picks_first: true,
        cancels_at_once: true,
        ends_after_action: true,
        yields_post_idle: true,
        stops_on_death: true,
        names_ignore_radius: false,
        only_travel_delays: false,
        plays_alone: false,
        any_damage_interrupts: false,
        never_queues: false,
        is_pastime: false,
        leaves_alert: false,
        defers_death: false,
        clears_sills: false,
    };
}

impl SceneData {
    /// The clips that it names.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        let moving = self.move_clip.as_ref().filter(|_| self.move_mode == MoveMode::Custom);
        let played = [&self.idle, &self.entry, &self.action, &self.post_idle].into_iter().flatten();
        moving.into_iter().chain(played).map(String::as_str)
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("a scene's radius", self.radius.unwrap_or(0.0), 0.0, f32::MAX)?;
        within("a scene's deadline", self.deadline.unwrap_or(0.0), 0.0, 1e6)?;
        within("a scene's repeat time", self.repeat[0], 0.0, 1e6)?;
        within("a scene's longest repeat time", self.repeat[1], self.repeat[0], 1e6).map(drop)
    }
}

/// A line for an NPC to speak.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentenceData {
    pub line: String,
    /// A name, or else a class within the radius.
    pub speaker: String,
    pub radius: Option<f32>,
    pub listener: Option<String>,
    pub seconds: f32,
    /// The rest that follows the line, and the pause between searches.
    pub refire: f32,
    pub volume: f32,
    pub attenuation: f32,
    pub once: bool,
    pub followers_only: bool,
    pub interrupts_speech: bool,
    pub silences_others: bool,
    /// It is spoken without being asked for.
    #[serde(default)]
    pub starts_itself: bool,
}

/// Orders that leave an NPC its own brain afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DirectiveData {
    pub actor: String,
    pub radius: Option<f32>,
    pub takes_all: bool,
    pub goal: String,
    pub state: Option<String>,
    /// Whether to run, if it is to go to the goal at all.
    pub runs: Option<bool>,
    /// It goes on from the goal along the corners that follow that.
    pub follows_path: bool,
    pub makes_enemy: bool,
    pub stops_for_enemies: bool,
    pub stops_for_damage: bool,
    /// Each start goes on to the next of those who match.
    #[serde(default)]
    pub takes_turns: bool,
    pub is_repeatable: bool,
}

/// Sends idle NPCs to the spots that have the tag `actbusy`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BusyData {
    pub actor: String,
    pub range: f32,
    pub visible_only: bool,
}

/// An NPC that does nothing until it is sent `Wake`, a scene or an order takes it, or one of these comes about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sleep {
    pub wakes_for_enemies: bool,
    pub wakes_for_damage: bool,
    /// A player comes this near.
    pub wake_radius: Option<f32>,
    /// A player has a clear line to it.
    pub wakes_in_view: bool,
    /// A player faces it, or it has an enemy who is no player.
    #[serde(default)]
    pub wakes_when_faced: bool,
    /// Its squad wakes with it.
    pub wakes_squad: bool,
    /// Other NPCs notice it all the same.
    pub is_noticed: bool,
}

/// How an actor gets to a scene's mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoveMode {
    /// It plays where it stands, as it faces.
    #[default]
    Stay,
    /// It walks there.
    Walk,
    /// It runs there.
    Run,
    /// It goes there playing the scene's own clip, at the speed of that.
    Custom,
    /// It is there at once.
    Teleport,
    /// It stays, and turns to the scene's yaw.
    Turn,
}

/// What happens when an actor has no way to its mark, or misses its deadline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fallback {
    /// The scene is cancelled, and fires both its cancel outputs.
    #[default]
    Fail,
    /// The actor is let go, and the scene searches again.
    Retry,
    /// The actor is put on its mark.
    Teleport,
}
