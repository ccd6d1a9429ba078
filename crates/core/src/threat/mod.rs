//! Choosing an enemy by threat, and knowing when to give up.

mod index;
mod leash;
mod table;
mod targeting;

use crate::error::{Error, Result, one_named};
use crate::senses::Aggro;
use crate::value::{Id, builder_methods, within, yards};

pub(crate) use index::FightIndex;
pub(crate) use leash::{Chaser, Evade, is_left_behind};
pub(crate) use table::{Fight, ThreatEntry, Threats, ThreatsData, is_foe};
pub(crate) use targeting::Targeting;

/// How a kind that goes by threat starts, aims and ends its fights.
///
/// ```
/// use denizen::{Kind, Threat, yards};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let boar = Kind::new("boar").extends("mob").threat(Threat::new().passive(true).leash(yards(40.0), 6.0));
/// # denizen::Project::builder(level).kind(boar).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    aggro: Aggro,
    is_passive: bool,
    /// Within melee reach, and beyond it.
    margins: [f32; 2],
    reach: f32,
    help_radius: f32,
    help_delay: f32,
    leash: f32,
    quiet: f32,
    patience: f32,
    longest_evade: f32,
}

impl Default for Threat {
    fn default() -> Self {
        Self {
            aggro: Aggro { radii: [20.0, 5.0, 45.0].map(yards), per_level: yards(1.0) },
            is_passive: false,
            margins: [1.1, 1.3],
            reach: yards(5.0),
            help_radius: yards(5.0),
            help_delay: 1.5,
            leash: yards(100.0),
            quiet: 6.0,
            patience: 10.0,
            longest_evade: 15.0,
        }
    }
}

type Number = fn(&mut Threat) -> &mut f32;

/// A threat's numbers by their names in scripts, which change one and inherit the rest.
pub const THREAT_NUMBERS: [(&str, Number); 13] = [
    ("aggro", |rules| &mut rules.aggro.radii[0]),
    ("least_aggro", |rules| &mut rules.aggro.radii[1]),
    ("most_aggro", |rules| &mut rules.aggro.radii[2]),
    ("aggro_per_level", |rules| &mut rules.aggro.per_level),
    ("melee_margin", |rules| &mut rules.margins[0]),
    ("ranged_margin", |rules| &mut rules.margins[1]),
    ("melee_reach", |rules| &mut rules.reach),
    ("help_radius", |rules| &mut rules.help_radius),
    ("help_delay", |rules| &mut rules.help_delay),
    ("leash", |rules| &mut rules.leash),
    ("leash_quiet", |rules| &mut rules.quiet),
    ("patience", |rules| &mut rules.patience),
    ("longest_evade", |rules| &mut rules.longest_evade),
];

impl Threat {
    /// With every default.
    pub fn new() -> Self {
        Self::default()
    }

    builder_methods! {
        /// How near an enemy of its own level must be to start a fight, and the least and most for any level:
        /// 20, 5 and 45 yards by default.
        aggro(radius: f32, least: f32, most: f32) { aggro.radii = [radius, least, most] }
        /// What the radius gains for each level that it has over an enemy: a yard by default.
        aggro_per_level(per_level: f32) { aggro.per_level = per_level }
        /// Whether it starts no fight by sight. It still answers threat.
        passive(is_passive: bool) { is_passive = is_passive }
        /// The multiple of its target's threat that a rival must exceed, within melee reach and beyond it:
        /// 1.1 and 1.3 by default.
        margins(melee: f32, ranged: f32) { margins = [melee, ranged] }
        /// What counts as melee reach, from feet to feet: 5 yards by default.
        melee_reach(reach: f32) { reach = reach }
        /// Friends within `radius` join its fight after `delay` seconds: 5 yards and 1.5 s by default.
        help(radius: f32, delay: f32) { help_radius = radius, help_delay = delay }
        /// It gives up beyond `distance` from home, after `quiet` seconds without a blow: 100 yards and 6 s by
        /// default. A rare or a boss does not wait.
        leash(distance: f32, quiet: f32) { leash = distance, quiet = quiet }
        /// It gives up after this many seconds with no path to its target: 10 by default.
        patience(seconds: f32) { patience = seconds }
        /// An evade that takes longer than this ends with a teleport home: 15 s by default.
        longest_evade(seconds: f32) { longest_evade = seconds }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let [usual, least, most] = self.aggro.radii;
        let ranges = [
            ("the aggro radius", usual, 0.0, f32::MAX),
            ("the least aggro radius", least, 0.0, f32::MAX),
            ("the greatest aggro radius in metres", most, least, f32::MAX),
            ("the aggro radius for each level in metres", self.aggro.per_level, 0.0, 1000.0),
            ("the melee margin", self.margins[0], 1.0, 1000.0),
            ("the ranged margin", self.margins[1], 1.0, 1000.0),
            ("melee reach", self.reach, 0.0, f32::MAX),
            ("the radius of a call for help in metres", self.help_radius, 0.0, 1000.0),
            ("the delay before help comes", self.help_delay, 0.0, 1e6),
            ("the leash", self.leash, 0.0, f32::INFINITY),
            ("the leash's quiet time", self.quiet, 0.0, f32::INFINITY),
            ("patience", self.patience, 0.0, f32::INFINITY),
            ("the longest evade", self.longest_evade, 0.0, 1e6),
        ];
        ranges
            .into_iter()
            .try_for_each(|(what, value, least, most)| within(what, value, least, most).map(drop))
    }
}

/// How much an NPC matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rank {
    /// Its corpse lasts a minute.
    Normal,
    /// Its corpse lasts five minutes, and it turns back at once at the end of its leash.
    Rare,
    /// Its corpse lasts an hour.
    Elite,
    /// Its corpse lasts an hour, and it turns back at once at the end of its leash.
    Boss,
}

impl Rank {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["normal", "rare", "elite", "boss"][self as usize]
    }

    pub(crate) fn corpse_time(self) -> f32 {
        [60.0, 300.0, 3600.0, 3600.0][self as usize]
    }
}

impl std::str::FromStr for Rank {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        one_named("rank", word, &[Self::Normal, Self::Rare, Self::Elite, Self::Boss], Self::name)
    }
}

/// What follows for others from an NPC's fight.
#[derive(Clone, Debug)]
pub(crate) enum ThreatIntent {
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
}
