//! What a referee reports.

use std::path::PathBuf;
use std::sync::Arc;

use denizen_core::internal::not_among;
use denizen_core::{Error, Id, Result, Seed};

use super::Style;

/// A way in which an NPC can look stupid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingSort {
    /// It was hurt again and again, and neither moved nor attacked.
    IdleUnderFire,
    /// It had a way to a slower enemy, and neither got nearer nor attacked.
    NeverCloses,
    /// It kept making attacks that did not land.
    CannotLand,
    /// It hurt a friend, or itself.
    FriendHit,
    /// It took no notice of a player in plain view.
    Blind,
    /// It kept changing its enemy, its mind or its direction.
    Dithering,
    /// It took cover in its enemy's view.
    FalseCover,
    /// It wanted to move and could not.
    Stuck,
    /// It fell out of the level, or a flier went under water, or a swimmer left it.
    OutOfLevel,
    /// It stayed far behind its leader.
    FollowerLost,
    /// It kept its leader from getting by.
    FollowerInTheWay,
    /// A player stood in one place and kept hurting it, and could not be hurt back.
    SafeSpot,
    /// The world reported a [fault](crate::EventKind::Fault), such as an error in a script.
    Fault,
}

impl FindingSort {
    pub(crate) const ALL: [Self; 13] = [
        Self::IdleUnderFire,
        Self::NeverCloses,
        Self::CannotLand,
        Self::FriendHit,
        Self::Blind,
        Self::Dithering,
        Self::FalseCover,
        Self::Stuck,
        Self::OutOfLevel,
        Self::FollowerLost,
        Self::FollowerInTheWay,
        Self::SafeSpot,
        Self::Fault,
    ];

    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::IdleUnderFire => "idle_under_fire",
            Self::NeverCloses => "never_closes",
            Self::CannotLand => "cannot_land",
            Self::FriendHit => "friend_hit",
            Self::Blind => "blind",
            Self::Dithering => "dithering",
            Self::FalseCover => "false_cover",
            Self::Stuck => "stuck",
            Self::OutOfLevel => "out_of_level",
            Self::FollowerLost => "follower_lost",
            Self::FollowerInTheWay => "follower_in_the_way",
            Self::SafeSpot => "safe_spot",
            Self::Fault => "fault",
        }
    }
}

impl std::str::FromStr for FindingSort {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|sort| sort.name() == word);
        found.ok_or_else(|| not_among("sort of finding", word, &Self::ALL.map(Self::name)))
    }
}

/// Something that looked stupid, as the referee saw it in one run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Incident {
    pub sort: FindingSort,
    pub id: Id,
    pub name: Option<Arc<str>>,
    pub kind: Arc<str>,
    pub time: f64,
    pub seconds: f64,
    pub position: [f32; 3],
    pub reason: String,
}

/// Something that looked stupid. Of several alike, it is the one that lasted longest, or for a fault the first.
///
/// A fault may be no NPC's, as with a wire to nothing. Then `kind` is empty, `id` is stale and `position` is zero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// In what way.
    pub sort: FindingSort,
    /// The NPC.
    pub id: Id,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its kind.
    pub kind: String,
    /// How the bot was playing.
    pub style: Style,
    /// Of the run.
    pub seed: Seed,
    /// When it began, in seconds from the start of the run.
    pub time: f64,
    /// How long it lasted.
    pub seconds: f64,
    /// Where the NPC was, or for a safe spot where the player was.
    pub position: [f32; 3],
    /// What the referee saw.
    pub reason: String,
    /// For a fault, its message, file and line, which `reason` gives as text.
    pub error: Option<Error>,
    /// How many there were of this sort, by this kind, at about this place, or for a fault with this error.
    pub count: usize,
    /// A recording that begins a moment before it, if those were asked for.
    pub recording: Option<PathBuf>,
}
