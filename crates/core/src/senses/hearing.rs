//! Sounds and scents that NPCs can notice.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::brain::condition::Bits;
use crate::brain::me::Me;
use crate::error::{Error, Result, did_you_mean};
use crate::kind::species::Species;
use crate::stock::conditions::{HEAR_COMBAT, HEAR_SOUND, SMELL, SMELL_FOOD};
use crate::value::{Id, position, within};
use crate::world::clock::Clock;
use crate::world::frozen::Frozen;

/// A stimulus lasts at least this many seconds, so that an NPC that thinks ten times a second meets it.
const BRIEFEST: f32 = 0.15;
/// Stimuli that carry further than this many metres are too few to be worth indexing.
const LOCAL: f32 = 16.0;

/// What a sound or a scent is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StimulusKind {
    /// The sound of gunfire or a blast.
    Combat,
    /// The sound of a door, or of something dropped.
    World,
    /// The sound of a player's feet.
    Player,
    /// The sound of something about to do harm, such as a grenade.
    Danger,
    /// The scent of a corpse.
    Carcass,
    /// The scent of meat.
    Meat,
    /// The scent of rubbish.
    Garbage,
}

impl StimulusKind {
    const ALL: [Self; 7] =
        [Self::Combat, Self::World, Self::Player, Self::Danger, Self::Carcass, Self::Meat, Self::Garbage];

    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["combat", "world", "player", "danger", "carcass", "meat", "garbage"][self as usize]
    }

    pub(crate) fn is_scent(self) -> bool {
        matches!(self, Self::Carcass | Self::Meat | Self::Garbage)
    }

    /// The condition that holds while one is noticed.
    pub(crate) fn condition(self) -> String {
        format!("{}_{}", if self.is_scent() { "smell" } else { "hear" }, self.name())
    }
}

impl std::str::FromStr for StimulusKind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| did_you_mean("sound or scent", word, Self::ALL.map(Self::name)))
    }
}

/// A sound or a scent, as NPCs notice it. It makes no noise in the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stimulus {
    kind: StimulusKind,
    position: [f32; 3],
    radius: f32,
    seconds: f32,
    source: Option<Id>,
}

impl Stimulus {
    /// Noticed within `radius` metres by ordinary senses, for 0.3 s.
    pub fn new(kind: StimulusKind, position: [f32; 3], radius: f32) -> Self {
        Self { kind, position, radius, seconds: 0.3, source: None }
    }

    /// For this many seconds.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Made by someone, who does not notice it.
    #[must_use]
    pub fn from(self, source: Id) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        position("the stimulus's position", self.position)?;
        within("the stimulus's radius", self.radius, 0.0, 1000.0)
            .and(within("the stimulus's time", self.seconds, 0.0, f32::INFINITY))
            .map(|_| self)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stimuli {
    /// Each with the tick on which it ends.
    live: Vec<(Stimulus, u64)>,
    #[serde(skip)]
    local: Grid<u32>,
    #[serde(skip)]
    loud: Vec<u32>,
}

impl Stimuli {
    /// Each one's sort, position and radius.
    pub fn live(&self) -> impl Iterator<Item = (StimulusKind, [f32; 3], f32)> {
        self.live.iter().map(|(stimulus, _)| (stimulus.kind, stimulus.position, stimulus.radius))
    }

    pub fn add(&mut self, stimulus: Stimulus, clock: Clock) {
        self.live.push((stimulus, clock.after(stimulus.seconds.max(BRIEFEST)).saturating_add(1)));
    }

    /// Drops those that have ended, and indexes the rest for this tick's thinks.
    pub fn refresh(&mut self, tick: u64) {
        self.live.retain(|&(_, ends)| ends > tick);
        let numbered = || (0..).zip(self.live.iter().map(|live| &live.0));
        self.loud.clear();
        self.loud.extend(numbered().filter(|(_, stimulus)| stimulus.radius > LOCAL).map(|(index, _)| index));
        let local = numbered().filter(|(_, stimulus)| stimulus.radius <= LOCAL);
        self.local.fill(
            LOCAL,
            self.live.len(),
            local.map(|(index, stimulus)| (flat(stimulus.position.into()), index)),
        );
    }
}

/// The sound or scent that matters most to an NPC.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Heard {
    pub position: Vec3,
    pub radius: f32,
}

pub(crate) fn judge(stimulus: &Stimulus, listener: Id, species: &Species, world: &Frozen<'_>) -> Perception {
    let (traits, me) = (&species.traits, world.at_slot(listener.slot()));
    let (ears, source) = (Vec3::from(me.eyes()), Vec3::from(stimulus.position));
    let distance = Vec3::from(me.position()).distance(source).min(ears.distance(source));
    let range = stimulus.radius * traits.hearing;
    if !me.is_alive() {
        Perception::Dead
    } else if stimulus.source == Some(listener) {
        Perception::Own
    } else if stimulus
        .source
        .and_then(|source| world.roster.get(source))
        .is_some_and(|source| source.phases & me.being.phases == 0)
    {
        Perception::OutOfPhase
    } else if !traits.hears.contains(&stimulus.kind) {
        Perception::Masked
    } else if distance > range {
        Perception::TooFar { distance, range }
    } else if distance > range * traits.through_walls
        && !world.space.is_clear(ears, source + Vec3::Y * 0.3, Probe::Body)
    {
        Perception::Muffled { distance, range: range * traits.through_walls }
    } else {
        Perception::Noticed
    }
}

impl Me<'_> {
    /// The conditions for what it hears and smells. It keeps the nearest of each, and danger before all.
    pub(crate) fn listen(&mut self) -> Bits {
        let (stimuli, here) = (self.world.stimuli, self.agent().position());
        if stimuli.live.is_empty() || self.species.traits.hears.is_empty() {
            return 0;
        }
        let (mut bits, mut best) = (0, [None; 2]);
        let is_hungry = self.is_ready("eat");
        let mut consider = |&index: &u32| {
            let stimulus = &stimuli.live[index as usize].0;
            if judge(stimulus, self.id, self.species, self.world) == Perception::Noticed {
                let (kind, rank) = (stimulus.kind, here.distance_squared(stimulus.position.into()).to_bits());
                bits |= HEAR_COMBAT << kind as usize | if kind.is_scent() { SMELL } else { HEAR_SOUND };
                bits |= if is_hungry && matches!(kind, StimulusKind::Carcass | StimulusKind::Meat) {
                    SMELL_FOOD
                } else {
                    0
                };
                let (best, rank) =
                    (&mut best[usize::from(kind.is_scent())], (kind != StimulusKind::Danger, rank, index));
                *best = Some(best.map_or(rank, |best: (bool, u32, u32)| best.min(rank)));
            }
        };
        stimuli.loud.iter().for_each(&mut consider);
        stimuli.local.near(flat(here), LOCAL * self.species.traits.hearing, consider);
        let [sound, scent] = best.map(|best| {
            best.map(|(.., index)| stimuli.live[index as usize].0)
                .map(|found| Heard { position: found.position.into(), radius: found.radius })
        });
        (self.mind.sound, self.mind.scent) =
            (sound.or(self.mind.sound), scent.map(|scent| scent.position).or(self.mind.scent));
        self.mind.interest = sound.map(|sound| sound.position).or(self.mind.interest);
        bits
    }
}
