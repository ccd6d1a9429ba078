//! Who is in the world, and what everyone can know of them. Slots match those of minds and bodies.

mod facing;
mod scope;
mod stats;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use denizen_nav::audit::{Audit, Modest, each, is_direction, require};
use educe::Educe;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::faction::FactionId;
use crate::value::{Id, MOST_GENERATIONS, MOST_SLOTS};

pub(crate) use facing::Facing;
pub(crate) use scope::Scope;
pub use stats::Aura;
pub(crate) use stats::{ActiveAura, CROUCHED, STOCK_STATS, Stats, check_stat, check_stat_value};
pub(crate) use view::{Character, Located, WorldView};

/// Of the free ones, for a newcomer.
const MOST_SLOTS_TRIED: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    Alive,
    Dead,
    /// The slot is free.
    Gone,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Being {
    pub id: Id,
    pub life: Life,
    /// `None` for an actor.
    pub species: Option<u16>,
    pub faction: FactionId,
    pub is_player: bool,
    /// Its facing on the ground plane: now, and a tick ago.
    pub forward: Vec2,
    pub faced: Vec2,
    pub facing: Facing,
    pub eye_height: f32,
    pub health: f32,
    pub full_health: f32,
    pub visibility: f32,
    pub loudness: f32,
    pub squad: Option<u32>,
    /// Its squad has others. That spares those who are alone from looking it up.
    pub has_mates: bool,
    pub level: u16,
    pub phases: u32,
    pub is_evading: bool,
    /// It is asleep, or a prisoner.
    pub is_unnoticed: bool,
    #[serde(default)]
    pub is_unattackable: bool,
    #[serde(default)]
    pub is_unseen: bool,
    /// It is an actor that stands for someone in another zone.
    #[serde(default)]
    pub is_proxy: bool,
    #[serde(rename = "sheet")]
    pub stats: Option<Box<Stats>>,
    pub key: u64,
    pub name: Option<Arc<str>>,
}

impl Being {
    fn audit(&self) -> Audit {
        #[rustfmt::skip]
        let Self {
            forward, faced, facing, eye_height, health, full_health, visibility, loudness, stats,
            id: _, life: _, species: _, faction: _, is_player: _, squad: _, has_mates: _, level: _,
            phases: _, is_evading: _, is_unnoticed: _, is_unattackable: _, is_unseen: _, is_proxy: _, key: _, name: _,
        } = self;
        require(is_direction(*forward) && is_direction(*faced), "a facing is no direction")?;
        require(
            [*health, *full_health].iter().all(|health| (0.0..=f32::MAX).contains(health))
                && [*eye_height, *visibility, *loudness].is_modest(),
            "someone's health, height or visibility is out of range",
        )?;
        stats.iter().try_for_each(|stats| stats.audit()).and(facing.audit())
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    #[inline]
    pub fn is_attackable(&self) -> bool {
        !(self.is_unattackable || self.is_unseen)
    }

    #[inline]
    pub fn is_detectable(&self) -> bool {
        self.visibility > 0.0 && !(self.is_evading || self.is_unnoticed || self.is_unseen)
    }

    #[inline]
    pub fn is_detectable_by(&self, observer: &Self) -> bool {
        self.is_detectable() && self.phases & observer.phases != 0
    }

    /// Whether it can be picked as an enemy.
    #[inline]
    pub fn is_target_for(&self, observer: &Self) -> bool {
        self.is_detectable_by(observer) && self.is_attackable()
    }
}

#[derive(Educe, Debug, Default, Serialize, Deserialize)]
#[educe(Clone)]
pub(crate) struct Roster {
    beings: Vec<Being>,
    /// The id that each free slot will have next.
    free: Vec<Id>,
    generations: Vec<u32>,
    /// In order of arrival.
    players: Vec<Id>,
    /// For each faction: how many are in it, and how many of those are NPCs.
    census: Vec<[u32; 2]>,
    keys: BTreeSet<(u64, Id)>,
    /// Someone has had a standing of their own.
    #[serde(default)]
    has_standing: bool,
    /// Its world is one of several zones.
    #[serde(default)]
    is_zone: bool,
}

impl Roster {
    pub fn beings(&self) -> &[Being] {
        &self.beings
    }

    pub fn beings_mut(&mut self) -> &mut [Being] {
        &mut self.beings
    }

    pub fn players(&self) -> &[Id] {
        &self.players
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Being> {
        self.beings.get(id.slot()).filter(|being| being.id == id && being.life != Life::Gone)
    }

    pub fn require(&self, id: Id) -> Result<&Being> {
        let stale = || {
            Error::new(
                ErrorKind::StaleId,
                format!("nobody has the id {id}: it has left the world, or is from another"),
            )
        };
        self.get(id).ok_or_else(stale)
    }

    pub fn keyed(&self, key: u64) -> impl Iterator<Item = Id> + '_ {
        self.keys.range((key, Id::from_number(0))..=(key, Id::from_number(u64::MAX))).map(|known| known.1)
    }

    #[inline]
    pub fn is_zone(&self) -> bool {
        self.is_zone
    }

    pub fn note_zone(&mut self) {
        self.is_zone = true;
    }

    #[inline]
    pub fn is_proxy(&self, id: Id) -> bool {
        self.is_zone && self.get(id).is_some_and(|being| being.is_proxy)
    }

    pub fn has_standing(&self) -> bool {
        self.has_standing
    }

    pub fn note_standing(&mut self) {
        self.has_standing = true;
    }

    pub fn has_members(&self, faction: FactionId) -> bool {
        self.census.get(usize::from(faction.0)).is_some_and(|count| count[0] > 0)
    }

    pub fn has_observers(&self, faction: FactionId) -> bool {
        self.census.get(usize::from(faction.0)).is_some_and(|count| count[1] > 0)
    }

    /// Gives `being` its id. Of the slots that are free, it takes one near to `wanted`, or else the last to fall free.
    pub fn add(&mut self, mut being: Being, wanted: Option<usize>) -> Result<Id> {
        if self.free.is_empty() && self.beings.len() >= MOST_SLOTS {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a world holds at most {MOST_SLOTS} NPCs and actors"),
            ));
        }
        let tried = self.free.len().saturating_sub(MOST_SLOTS_TRIED)..self.free.len();
        let index = tried
            .rev()
            .min_by_key(|&index| wanted.map_or(0, |wanted| self.free[index].slot().abs_diff(wanted)));
        let id = index.map_or(Id::new(self.beings.len(), 0), |index| self.free.swap_remove(index));
        being.id = id;
        self.count(&being, 1);
        if being.key != 0 {
            self.keys.insert((being.key, id));
        }
        if being.is_player {
            self.players.push(id);
        }
        if id.slot() == self.beings.len() {
            self.generations.push(0);
            denizen_nav::make_room(&mut self.beings, id.slot() + 1);
            self.beings.push(being);
        } else {
            self.beings[id.slot()] = being;
        }
        Ok(id)
    }

    pub fn remove(&mut self, id: Id) {
        let slot = id.slot();
        let being = self.beings[slot].clone();
        self.count(&being, -1);
        self.keys.remove(&(being.key, id));
        if being.is_player {
            self.players.retain(|&player| player != id);
        }
        self.beings[slot].life = Life::Gone;
        self.beings[slot].name = None;
        self.beings[slot].stats = None;
        self.generations[slot] += 1;
        // A slot whose ids have run out is never used again.
        if self.generations[slot] < MOST_GENERATIONS {
            self.free.push(Id::new(slot, self.generations[slot]));
        }
    }

    /// Whether someone has this id, or once had it.
    pub fn has_issued(&self, id: Id) -> bool {
        self.beings.get(id.slot()).is_some_and(|being| id <= being.id)
    }

    pub fn audit(&self) -> Audit {
        let Self { beings, free, generations, players, keys, census: _, has_standing: _, is_zone: _ } = self;
        let slots = beings.len();
        require(slots <= MOST_SLOTS && generations.len() == slots, "the roster's lists differ in length")?;
        each("slot", beings.iter().zip(generations).enumerate(), |(slot, (being, &next))| {
            let generation = next.wrapping_sub((being.life == Life::Gone).into());
            let is_own = generation < MOST_GENERATIONS && being.id == Id::new(slot, generation);
            require(is_own, "an id is not its slot's").and(being.audit())
        })?;
        let is_free = |&id: &Id| {
            let slot = id.slot();
            beings.get(slot).is_some_and(|being| being.life == Life::Gone)
                && generations[slot] < MOST_GENERATIONS
                && id == Id::new(slot, generations[slot])
        };
        let are_distinct = |ids: &[Id]| ids.iter().collect::<BTreeSet<_>>().len() == ids.len();
        require(free.iter().all(is_free) && are_distinct(free), "the list of free slots is wrong")?;
        let is_player =
            |&id: &Id| self.get(id).is_some_and(|being| being.is_player && being.species.is_none());
        require(players.iter().all(is_player) && are_distinct(players), "the list of players is wrong")?;
        let is_keyed = |&(key, id): &(u64, Id)| self.get(id).is_some_and(|being| being.key == key);
        require(keys.iter().all(is_keyed), "the index of keys is wrong")
    }

    /// After factions or kinds have been renumbered.
    pub fn recount(&mut self) {
        self.census.fill([0; 2]);
        let beings = std::mem::take(&mut self.beings);
        for being in beings.iter().filter(|being| being.life != Life::Gone) {
            self.count(being, 1);
        }
        self.beings = beings;
    }

    pub fn set_faction(&mut self, id: Id, faction: FactionId) {
        self.recast(id, |being| being.faction = faction);
    }

    /// For a change to someone's faction or kind.
    pub fn recast(&mut self, id: Id, change: impl FnOnce(&mut Being)) {
        let mut beings = std::mem::take(&mut self.beings);
        let being = &mut beings[id.slot()];
        self.count(being, -1);
        change(being);
        self.count(being, 1);
        self.beings = beings;
    }

    fn count(&mut self, being: &Being, change: i32) {
        let faction = usize::from(being.faction.0);
        self.census.resize(self.census.len().max(faction + 1), [0; 2]);
        let [members, observers] = &mut self.census[faction];
        *members = members.saturating_add_signed(change);
        *observers = observers.saturating_add_signed(if being.species.is_some() { change } else { 0 });
    }
}
