//! Stats, and the timed effects that change them.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, Modest, require};
use serde::{Deserialize, Serialize};

use super::Being;
use crate::clock::Clock;
use crate::error::{Result, did_you_mean};
use crate::faction::{FactionId, Factions, Relationship};
use crate::value::{Id, builder_methods, finite, within};

/// Each multiplies something, and is 1 until it is changed.
pub(crate) const STOCK_STATS: [&str; 5] = ["scale", "strength", "speed", "vulnerability", "threat"];

/// The share of its height that a crouching body has.
pub(crate) const CROUCHED: f32 = 0.5;

/// Refuses a stat that no kind declares.
pub(crate) fn check_stat(name: &str, known: &[Arc<str>]) -> Result<Arc<str>> {
    let found = known.iter().find(|known| ***known == *name).cloned();
    found.ok_or_else(|| did_you_mean("stat", name, known.iter().map(|known| &**known)))
}

pub(crate) fn check_stat_value(name: &str, value: f32) -> Result<f32> {
    let what = format!("the stat `{name}`");
    if STOCK_STATS.contains(&name) { within(&what, value, 0.0, 1e6) } else { finite(&what, value) }
}

/// A timed effect on an NPC or an actor. One of the same name takes its place, and does not stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aura {
    pub(crate) name: Arc<str>,
    pub(crate) seconds: Option<f32>,
    /// Each stat, with what is added to it and what it is then multiplied by.
    changes: Vec<(Arc<str>, f32, f32)>,
    pub(crate) stuns: bool,
    pub(crate) breaks_on_damage: bool,
    is_immunity: bool,
    /// Health gained each second.
    pub(crate) per_second: f32,
}

impl Aura {
    /// One that does nothing, and lasts until it is removed.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            seconds: None,
            changes: Vec::new(),
            stuns: false,
            breaks_on_damage: false,
            is_immunity: false,
            per_second: 0.0,
        }
    }

    builder_methods! {
        /// Ends after this many seconds.
        lasting(seconds: f32) { seconds = Some(seconds) }
        /// Stops an NPC from doing anything. For an actor, that is left to the host.
        stun() { stuns = true }
        /// Ends when its bearer is hurt. A stun that does suppresses its bearer's threat.
        breaks_on_damage() { breaks_on_damage = true }
        /// Keeps all damage from its bearer, and suppresses their threat.
        immunity() { is_immunity = true }
        /// Takes this much health at the end of each second.
        damage(per_second: f32) { per_second = -per_second }
        /// Gives this much health at the end of each second.
        heal(per_second: f32) { per_second = per_second }
    }

    /// Multiplies a stat.
    #[must_use]
    pub fn times(mut self, stat: &str, factor: f32) -> Self {
        self.changes.push((stat.into(), 0.0, factor));
        self
    }

    /// Adds to a stat, before any aura multiplies it.
    #[must_use]
    pub fn plus(mut self, stat: &str, amount: f32) -> Self {
        self.changes.push((stat.into(), amount, 1.0));
        self
    }

    pub(crate) fn with_time(self, seconds: Option<f32>) -> Self {
        Self { seconds, ..self }
    }

    pub(crate) fn check(&self, stats: &[Arc<str>]) -> Result<()> {
        let what = |part: &str| format!("{part} of the aura `{}`", self.name);
        within(&what("the time"), self.seconds.unwrap_or(0.0), 0.0, 1e9)?;
        finite(&what("the damage or healing"), self.per_second)?;
        self.changes.iter().try_for_each(|(stat, amount, factor)| {
            check_stat(stat, stats)?;
            within(&what("an amount"), *amount, -1e9, 1e9)?;
            within(&what("a factor"), *factor, 0.0, 1e6).map(drop)
        })
    }

    /// Its stats may be ones that the project no longer has.
    pub(crate) fn audit(&self) -> Audit {
        let is_sound =
            self.per_second.is_finite() && self.changes.iter().all(|change| [change.1, change.2].is_modest());
        require(is_sound, "an aura's numbers are out of range")
    }
}

/// An aura that someone bears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ActiveAura {
    pub aura: Arc<Aura>,
    by: Option<Id>,
    pub ends: u64,
    next_pulse: u64,
    /// It came from another, or in a fight, so an evade sheds it.
    pub is_from_fight: bool,
}

impl ActiveAura {
    pub fn new(aura: Arc<Aura>, by: Option<Id>, is_from_fight: bool, clock: Clock) -> Self {
        let ends = aura.seconds.map_or(u64::MAX, |seconds| clock.after(seconds));
        let next_pulse = if aura.per_second == 0.0 { u64::MAX } else { clock.after(1.0) };
        Self { aura, by, ends, next_pulse, is_from_fight }
    }
}

/// How someone's stats differ from the usual.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stats {
    pub bases: Vec<(Arc<str>, f32)>,
    auras: Vec<ActiveAura>,
    /// The radius, height and eye height of its body at a scale of 1.
    pub size: [f32; 3],
    #[serde(default)]
    pub is_crouched: bool,
    /// What the host says that it is doing.
    #[serde(default)]
    pub activity: Option<Arc<str>>,
    /// What each of these factions thinks of it, in their order.
    #[serde(default)]
    standing: Vec<(FactionId, Relationship)>,
    /// For a proxy of an NPC, the name of that one's kind.
    #[serde(default)]
    proxy_kind: Option<Arc<str>>,
}

impl Stats {
    pub fn new(size: [f32; 3]) -> Self {
        Self {
            bases: Vec::new(),
            auras: Vec::new(),
            size,
            is_crouched: false,
            activity: None,
            standing: Vec::new(),
            proxy_kind: None,
        }
    }

    /// As another zone is to see them, with auras that neither pulse nor end.
    pub fn timeless(&self) -> Self {
        let lasting = |active: &ActiveAura| ActiveAura {
            by: None,
            ends: u64::MAX,
            next_pulse: u64::MAX,
            ..active.clone()
        };
        Self { auras: self.auras.iter().map(lasting).collect(), ..self.clone() }
    }

    pub fn for_proxy(
        stats: Option<Box<Self>>,
        proxy_kind: Option<Arc<str>>,
        size: [f32; 3],
    ) -> Option<Box<Self>> {
        let stats = Self { proxy_kind, ..stats.map_or_else(|| Self::new(size), |stats| *stats) };
        (!stats.is_usual()).then(|| stats.into())
    }

    pub fn standing(&self) -> &[(FactionId, Relationship)] {
        &self.standing
    }

    pub fn is_usual(&self) -> bool {
        self.bases.is_empty()
            && self.auras.is_empty()
            && !self.is_crouched
            && self.activity.is_none()
            && self.standing.is_empty()
            && self.proxy_kind.is_none()
    }

    pub fn audit(&self) -> Audit {
        let Self { bases, auras, size, is_crouched: _, activity: _, standing: _, proxy_kind: _ } = self;
        let is_sound = bases.iter().all(|base| base.1.is_finite())
            && size.iter().all(|length| (0.0..=100.0).contains(length));
        require(is_sound, "a stat or a size is out of range")?;
        auras.iter().try_for_each(|active| active.aura.audit())
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { auras, bases: _, size: _, is_crouched: _, activity: _, standing: _, proxy_kind: _ } = self;
        for ActiveAura { aura: _, by: _, ends, next_pulse, is_from_fight: _ } in auras {
            change.convert([ends, next_pulse]);
        }
    }

    pub fn add_aura(&mut self, new: ActiveAura) {
        match self.auras.iter_mut().find(|known| known.aura.name == new.aura.name) {
            // Or one that is renewed every second would never pulse.
            Some(known) => *known = ActiveAura { next_pulse: new.next_pulse.min(known.next_pulse), ..new },
            None => self.auras.push(new),
        }
    }

    pub fn remove_auras(&mut self, ends: impl Fn(&ActiveAura) -> bool) {
        self.auras.retain(|active| !ends(active));
    }

    /// The next tick on which an aura pulses or ends.
    pub fn next_due(&self) -> Option<u64> {
        self.auras
            .iter()
            .map(|active| active.ends.min(active.next_pulse))
            .min()
            .filter(|&tick| tick < u64::MAX)
    }

    /// Takes each pulse that is due: the health that it gives, and whose doing that is.
    pub fn pulse(&mut self, clock: Clock) -> impl Iterator<Item = (f32, Option<Id>)> + '_ {
        self.auras.iter_mut().filter(move |active| active.next_pulse <= clock.tick).map(move |active| {
            active.next_pulse = clock.after(1.0);
            (active.aura.per_second, active.by)
        })
    }

    pub fn set_standing(&mut self, faction: FactionId, feeling: Relationship) {
        match self.standing.binary_search_by_key(&faction.0, |known| known.0.0) {
            Ok(index) => self.standing[index].1 = feeling,
            Err(index) => self.standing.insert(index, (faction, feeling)),
        }
    }

    pub fn renumber(&mut self, faction: impl Fn(FactionId) -> Option<FactionId>) {
        self.standing.retain_mut(|known| faction(known.0).map(|new| known.0 = new).is_some());
        self.standing.sort_by_key(|known| known.0.0);
    }

    pub fn set_base(&mut self, stat: Arc<str>, value: f32) {
        self.bases.retain(|known| known.0 != stat);
        self.bases.push((stat, value));
    }

    fn value(&self, stat: &str, usual: f32) -> f32 {
        let base = self.bases.iter().find(|known| *known.0 == *stat).map_or(usual, |known| known.1);
        let changes =
            self.auras.iter().flat_map(|active| &active.aura.changes).filter(|change| *change.0 == *stat);
        let (sum, factor) = changes
            .fold((base, 1.0_f32), |(sum, factor), change| (sum + change.1, (factor * change.2).min(1e12)));
        (sum * factor).clamp(f32::MIN, f32::MAX)
    }
}

impl Being {
    /// One of the stock stats.
    #[inline]
    pub fn factor(&self, stat: &str) -> f32 {
        self.stats.as_ref().map_or(1.0, |stats| stats.value(stat, 1.0).clamp(0.0, 1e6))
    }

    /// A radius, a height and an eye height, at its present scale.
    pub fn scaled(&self, size: [f32; 3]) -> [f32; 3] {
        let [radius, height, eyes] = size.map(|length| length * self.factor("scale").clamp(0.05, 20.0));
        let stance = if self.is_crouched() { CROUCHED } else { 1.0 };
        [radius.min(20.0), height * stance, eyes * stance]
    }

    pub fn proxy_kind(&self) -> Option<&Arc<str>> {
        self.stats.as_ref()?.proxy_kind.as_ref()
    }

    /// Whether the host runs it, in this zone or another.
    pub fn is_hosts(&self) -> bool {
        self.species.is_none() && self.proxy_kind().is_none()
    }

    pub fn has_standing(&self) -> bool {
        self.stats.as_ref().is_some_and(|stats| !stats.standing.is_empty())
    }

    /// What a faction thinks of it.
    #[inline]
    pub fn standing_with(&self, faction: FactionId, factions: &Factions) -> Relationship {
        let own = self.stats.as_ref().and_then(|stats| {
            let index = stats.standing.binary_search_by_key(&faction.0, |known| known.0.0).ok()?;
            Some(stats.standing[index].1)
        });
        own.unwrap_or_else(|| factions.between(faction, self.faction))
    }

    pub fn is_crouched(&self) -> bool {
        self.stats.as_ref().is_some_and(|stats| stats.is_crouched)
    }

    pub fn stat(&self, stat: &str) -> f32 {
        if STOCK_STATS.contains(&stat) {
            self.factor(stat)
        } else {
            self.stats.as_ref().map_or(0.0, |stats| stats.value(stat, 0.0))
        }
    }

    pub fn auras(&self) -> impl Iterator<Item = &ActiveAura> {
        self.stats.iter().flat_map(|stats| &stats.auras)
    }

    pub fn is_stunned(&self) -> bool {
        self.auras().any(|active| active.aura.stuns)
    }

    pub fn is_immune(&self) -> bool {
        self.is_evading || !self.is_attackable() || self.auras().any(|active| active.aura.is_immunity)
    }

    pub fn is_suppressed(&self) -> bool {
        self.auras().any(|ActiveAura { aura, .. }| aura.is_immunity || (aura.stuns && aura.breaks_on_damage))
    }
}
