//! Standing jobs that a level gives NPCs, and choreographed scenes, as plain data in metres and seconds.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::{Deserialize, Serialize};

/// While it is active it holds for every NPC that `actor` names, and for those who come later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalData {
    pub actor: String,
    pub aim: Aim,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// It sets off beyond the greater distance, and stops within the lesser. With no leader it follows a player.
    Follow {
        leader: Option<String>,
        range: [f32; 2],
        slack: f32,
    },
    /// Each takes one of the stations called `rally`, and goes on from there on the cue.
    Assault {
        rally: String,
        cue: AssaultCue,
        picks_at_random: bool,
    },
    /// It fights from within this distance of where a fight found it.
    Standoff {
        radius: f32,
        ends_unseen: bool,
    },
    Lead(LeadData),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AssaultCue {
    Input,
    Gunfire,
    None,
}

/// An NPC leads the first player to a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeadData {
    pub goal: String,
    /// It first waits here, until the player is within the distance, or with none is in sight.
    pub wait_at: Option<String>,
    pub wait_distance: Option<f32>,
    /// The player is with it within this, and lags beyond four times as far.
    pub close: f32,
    /// How near it goes to a player who has stayed behind. `None` if it only waits.
    pub retrieve: Option<f32>,
    /// How near the player must come at the goal. `None` if only an input ends it.
    pub success: Option<f32>,
    pub runs: bool,
    pub leads_in_combat: bool,
    pub faces_as_goal: bool,
}

/// A rally point or an assault point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StationData {
    pub is_rally: bool,
    pub next: Option<String>,
    /// The highest is taken first.
    pub priority: f32,
    /// At a rally point, how long it waits after the cue. At any other, how long with no enemy in sight.
    /// `None` for ever.
    pub wait: Option<f32>,
    pub clears_on_arrival: bool,
    pub clears_on_contact: bool,
    /// It may leave its way to fight.
    pub allows_diversion: bool,
    /// But only enemies who are this near to the station.
    pub diversion_radius: Option<f32>,
    /// How far it may move to fight.
    pub tolerance: f32,
    /// It stays even under a grenade.
    pub is_strict: bool,
}

/// What happens in a choreographed scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choreography {
    pub actors: Vec<String>,
    /// In order of time.
    pub beats: Vec<(f32, Beat)>,
    /// It does not start while one of its actors is speaking.
    pub waits_for_speech: bool,
}

/// An `actor` is an index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Beat {
    Speak {
        actor: usize,
        line: String,
        seconds: f32,
    },
    /// The next section waits for one that `is_awaited`.
    Move {
        actor: usize,
        target: String,
        runs: bool,
        within: f32,
        is_awaited: bool,
    },
    Face {
        actor: usize,
        target: String,
    },
    /// From 0.
    Trigger(usize),
    /// It counts as complete, though it plays on.
    StopPoint,
    /// A pause for a time, or else until the moves that are awaited are over.
    Section {
        seconds: Option<f32>,
        cancels: bool,
    },
    /// `None` for ever.
    Loop {
        to: f32,
        times: Option<u32>,
    },
}
