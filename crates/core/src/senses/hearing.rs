//! Sounds and scents that NPCs can notice.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use super::perceiver::Perceiver;
use super::state::Senses;
use super::stimuli::{Listener, Stimuli};
use crate::conditions::StimulusKind;
use crate::conditions::{Bits, HEAR_COMBAT, HEAR_SOUND, SMELL, SMELL_FOOD};
use crate::error::{Error, Result, one_named};
use crate::roster::Character;
use crate::value::{Id, builder_methods, position, within};

/// A player is heard from as many metres as they cover in a second, up to this.
const LOUDEST_FEET: f32 = 13.0;

impl std::str::FromStr for StimulusKind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        one_named("sound or scent", word, &Self::ALL, Self::name)
    }
}

/// A sound or a scent, as NPCs notice it. It makes no noise in the host.
///
/// ```
/// use denizen::{Perception, Spawn, Stimulus, StimulusKind};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// let crash = Stimulus::new(StimulusKind::World, [6.0, 0.0, 0.0], 10.0);
/// assert_eq!(world.explain_hearing(monster, crash)?, Perception::Noticed);
/// world.emit(crash)?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stimulus {
    pub(super) kind: StimulusKind,
    pub(super) position: [f32; 3],
    pub(super) radius: f32,
    pub(super) seconds: f32,
    source: Option<Id>,
}

impl Stimulus {
    /// Noticed within `radius` metres by ordinary senses, for 0.3 s.
    pub fn new(kind: StimulusKind, position: [f32; 3], radius: f32) -> Self {
        Self { kind, position, radius, seconds: 0.3, source: None }
    }

    builder_methods! {
        /// For this many seconds.
        lasting(seconds: f32) { seconds = seconds }
        /// Made by someone, who does not notice it.
        from(source: Id) { source = Some(source) }
    }

    /// Those that the world makes itself may be anywhere that a body or a grenade can get to.
    pub(crate) fn audit(&self) -> Audit {
        let is_sound = self.position.is_modest() && self.radius >= 0.0 && self.radius.is_modest();
        require(is_sound, "a sound or a scent is out of range")
    }

    pub(crate) fn checked(self) -> Result<Self> {
        position("the stimulus's position", self.position)?;
        within("the stimulus's radius in metres", self.radius, 0.0, 1000.0)?;
        within("the stimulus's time", self.seconds, 0.0, f32::INFINITY)?;
        Ok(self)
    }

    /// Where it is, and how far it carries.
    pub(crate) fn reach(&self) -> (Vec3, f32) {
        (self.position.into(), self.radius)
    }

    /// `None` if they make too little noise to hear.
    pub(crate) fn footsteps(player: Character<'_>) -> Option<Self> {
        let radius = flat(player.agent.velocity()).length().min(LOUDEST_FEET) * player.loudness;
        let sound =
            Self::new(StimulusKind::Player, player.feet().into(), radius).lasting(0.0).from(player.id);
        (player.is_alive() && radius > 0.5).then_some(sound)
    }
}

/// The sound or scent that matters most to an NPC.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Heard {
    pub position: Vec3,
    pub radius: f32,
}

impl Perceiver<'_> {
    pub fn judge_stimulus(&self, stimulus: &Stimulus) -> Perception {
        let (world, me, traits) = (self.world, self.me, self.senses);
        let (ears, source) = (me.eyes(), Vec3::from(stimulus.position));
        let distance = me.feet().distance(source).min(ears.distance(source));
        let range = stimulus.radius * traits.hearing;
        if !me.is_alive() {
            Perception::Dead
        } else if stimulus.source == Some(me.id) {
            Perception::Own
        } else if stimulus
            .source
            .and_then(|source| world.roster.get(source))
            .is_some_and(|source| source.phases & me.phases == 0)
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
}

impl Senses {
    /// The conditions for what it hears and smells. It keeps the nearest of each, and danger before all.
    #[inline]
    pub fn listen(&mut self, who: &Perceiver<'_>, stimuli: &Stimuli) -> Bits {
        let (mut bits, mut best) = (0, [None; 2]);
        for &kind in who.senses.hears.iter().filter(|&&kind| stimuli.has_any(kind)) {
            let listener = Listener { feet: who.me.feet(), ears: who.me.eyes(), hearing: who.senses.hearing };
            let is_noticed = |stimulus: &Stimulus| who.judge_stimulus(stimulus) == Perception::Noticed;
            let Some((distance, index)) = stimuli.nearest(kind, &listener, is_noticed) else { continue };
            let is_food = matches!(kind, StimulusKind::Carcass | StimulusKind::Meat);
            bits |= HEAR_COMBAT << kind as usize
                | if kind.is_scent() { SMELL } else { HEAR_SOUND }
                | if is_food { SMELL_FOOD } else { 0 };
            let best = &mut best[usize::from(kind.is_scent())];
            let rank = (kind != StimulusKind::Danger, distance, index);
            *best = Some(best.map_or(rank, |best: (bool, u32, u32)| best.min(rank)));
        }
        if bits == 0 {
            return 0;
        }
        let [sound, scent] = best.map(|best| {
            best.map(|(.., index)| stimuli.get(index))
                .map(|found| Heard { position: found.position.into(), radius: found.radius })
        });
        self.0.sound = sound.or(self.sound);
        self.0.scent = scent.map(|scent| scent.position).or(self.scent);
        self.take_interest(sound.map(|sound| sound.position));
        bits
    }
}
