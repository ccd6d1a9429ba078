//! The spots of a project and of one world, by tag and by place, and one NPC's use of one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, require};
use denizen_nav::math::flat;
use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::clock::Clock;
use crate::event::SpotId;
use crate::hash::hash_of;
use crate::level::Spot;

/// In metres.
const CELL: f32 = 16.0;
/// A search wider than this many metres goes through all that have the tag.
const WIDEST_BY_CELLS: f32 = 500.0;
/// Set in the ids of the spots that a host adds.
const ADDED: u64 = 1 << 52;

fn cell_of(point: Vec3) -> IVec2 {
    (flat(point) / CELL).floor().as_ivec2()
}

/// Stands for a tag, a name or an owner in an index.
pub(crate) fn word_key(word: &str) -> u64 {
    xxh3_64(word.to_lowercase().as_bytes())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(SpotId, Arc<Spot>)>", into = "Vec<(SpotId, Arc<Spot>)>")]
pub(crate) struct SpotIndex {
    all: BTreeMap<SpotId, Arc<Spot>>,
    /// Those that have no owner, by tag and cell. A name counts as a tag.
    open: BTreeMap<(u64, i32, i32, SpotId), Vec3>,
    /// The others, by tag and owner.
    owned: BTreeSet<(u64, u64, SpotId)>,
}

impl From<Vec<(SpotId, Arc<Spot>)>> for SpotIndex {
    fn from(spots: Vec<(SpotId, Arc<Spot>)>) -> Self {
        let mut index = Self::default();
        for (id, spot) in spots {
            index.insert(id, spot);
        }
        index
    }
}

impl From<SpotIndex> for Vec<(SpotId, Arc<Spot>)> {
    fn from(index: SpotIndex) -> Self {
        index.all.into_iter().collect()
    }
}

fn keys_of(spot: &Spot) -> impl Iterator<Item = u64> {
    spot.tags.iter().chain(&spot.name).map(|tag| word_key(tag))
}

impl SpotIndex {
    /// Its id comes from its name, or else from its place and tags, so that it outlives edits to the others.
    pub fn declare(&mut self, spot: Spot) -> SpotId {
        let identity = spot.name.as_ref().map_or_else(|| hash_of(&(spot.position, &spot.tags)), hash_of);
        let apart = hash_of(&(identity, spot.position));
        let candidates =
            [identity as u64].into_iter().chain((0..).map(|step| (apart as u64).wrapping_add(step)));
        let id = candidates.map(|number| SpotId(number % ADDED)).find(|id| !self.all.contains_key(id));
        let id = id.unwrap_or(SpotId(0));
        self.insert(id, spot.into());
        id
    }

    fn insert(&mut self, id: SpotId, spot: Arc<Spot>) {
        self.remove(id);
        let cell = cell_of(spot.position.into());
        for tag in keys_of(&spot) {
            match &spot.owner {
                Some(owner) => _ = self.owned.insert((tag, word_key(owner), id)),
                None => _ = self.open.insert((tag, cell.y, cell.x, id), spot.position.into()),
            }
        }
        self.all.insert(id, spot);
    }

    fn remove(&mut self, id: SpotId) {
        let Some(spot) = self.all.remove(&id) else { return };
        let cell = cell_of(spot.position.into());
        for tag in keys_of(&spot) {
            self.open.remove(&(tag, cell.y, cell.x, id));
            self.owned.remove(&(tag, word_key(spot.owner.as_deref().unwrap_or_default()), id));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (SpotId, &Spot)> {
        self.all.iter().map(|(&id, spot)| (id, &**spot))
    }

    fn owned_by(&self, tag: u64, owner: u64) -> impl Iterator<Item = SpotId> {
        self.owned.range((tag, owner, SpotId(0))..=(tag, owner, SpotId(u64::MAX))).map(|entry| entry.2)
    }

    /// Adds those with no owner, each with the bits of its distance.
    fn gather(&self, tag: u64, centre: Vec3, radius: f32, found: &mut Vec<(u32, SpotId)>) {
        let mut scan = |low: IVec2, high: IVec2| {
            let near =
                self.open.range((tag, low.y, low.x, SpotId(0))..=(tag, high.y, high.x, SpotId(u64::MAX)));
            let measured = near.map(|(key, place)| (place.distance(centre), key.3));
            found.extend(
                measured.filter(|near| near.0 <= radius).map(|(distance, id)| (distance.to_bits(), id)),
            );
        };
        if radius > WIDEST_BY_CELLS {
            return scan(IVec2::MIN, IVec2::MAX);
        }
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        for row in low.y..=high.y {
            scan(low.with_y(row), high.with_y(row));
        }
    }
}

/// What one world has made of its project's spots, and those that its host has added.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spots {
    added: Arc<SpotIndex>,
    count_added: u64,
    /// Those that have been switched on or off.
    switched: BTreeMap<SpotId, bool>,
    /// The tick until which each rests.
    resting: BTreeMap<SpotId, u64>,
}

impl Spots {
    pub fn add(&mut self, spot: Spot) -> SpotId {
        self.count_added += 1;
        let id = SpotId(ADDED | self.count_added);
        Arc::make_mut(&mut self.added).insert(id, spot.into());
        id
    }

    /// One of the project's is only switched off.
    pub fn remove(&mut self, id: SpotId) {
        if id.0 & ADDED == 0 {
            return self.switch(id, false);
        }
        Arc::make_mut(&mut self.added).remove(id);
        self.switched.remove(&id);
        self.resting.remove(&id);
    }

    pub fn switch(&mut self, id: SpotId, is_enabled: bool) {
        self.switched.insert(id, is_enabled);
    }

    pub fn was_switched(&self, id: SpotId) -> bool {
        self.switched.contains_key(&id)
    }

    pub fn rest(&mut self, id: SpotId, until: u64) {
        self.resting.insert(id, until);
    }

    /// Forgets those that an edit has taken out of the project.
    pub fn prune(&mut self, declared: &SpotIndex) {
        let Self { added, switched, resting, count_added: _ } = self;
        let exists = |id: &SpotId| added.all.contains_key(id) || declared.all.contains_key(id);
        switched.retain(|id, _| exists(id));
        resting.retain(|id, _| exists(id));
    }

    pub fn audit(&self) -> Audit {
        let Self { added, count_added, switched: _, resting: _ } = self;
        let is_sound = *count_added < MOST_COUNTED && added.all.values().all(|spot| spot.check().is_ok());
        require(is_sound, "a spot is out of range")
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { resting, added: _, count_added: _, switched: _ } = self;
        change.convert(resting.values_mut());
    }
}

/// Both sorts together.
#[derive(Clone, Copy)]
pub(crate) struct AllSpots<'a> {
    pub declared: &'a SpotIndex,
    pub own: &'a Spots,
}

impl<'a> AllSpots<'a> {
    pub fn get(self, id: SpotId) -> Option<&'a Spot> {
        let index = if id.0 & ADDED == 0 { self.declared } else { &self.own.added };
        index.all.get(&id).map(|spot| &**spot)
    }

    pub fn iter(self) -> impl Iterator<Item = (SpotId, &'a Spot)> {
        self.declared.iter().chain(self.own.added.iter())
    }

    pub fn is_enabled(self, id: SpotId, spot: &Spot) -> bool {
        self.own.switched.get(&id).copied().unwrap_or(spot.is_enabled)
    }

    pub fn is_resting(self, id: SpotId, clock: Clock) -> bool {
        self.own.resting.get(&id).is_some_and(|&until| until > clock.tick)
    }

    /// Those with a tag that someone of a name may use, the nearest first. One who owns any gets only those.
    pub fn open_to(self, name: Option<&str>, tag: u64, centre: Vec3, radius: f32) -> Vec<SpotId> {
        let (indexes, mut found) = ([self.declared, &*self.own.added], Vec::new());
        if let Some(owner) = name.map(word_key) {
            let distance = |id| Some((centre.distance(self.get(id)?.position.into()).to_bits(), id));
            found.extend(indexes.iter().flat_map(|index| index.owned_by(tag, owner)).filter_map(distance));
        }
        if found.is_empty() {
            for index in indexes {
                index.gather(tag, centre, radius, &mut found);
            }
        }
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum VisitPhase {
    /// It has set off, and has yet to hear whether the slot is its own.
    Claiming,
    Walking,
    Aligning,
    Entering,
    Acting,
    Leaving,
}

/// One NPC's use of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub spot: SpotId,
    pub slot: u8,
    pub phase: VisitPhase,
    /// Of its feet.
    pub place: Vec3,
    pub yaw: f32,
    /// The tick on which it stops aligning, or acting.
    pub until: u64,
    pub is_pinned: bool,
    /// Where it stepped up from, if it could not walk back there.
    pub way_out: Option<Vec3>,
}

impl Visit {
    pub fn audit(self) -> Audit {
        require(
            self.place.is_modest()
                && self.yaw.is_modest()
                && self.way_out.is_none_or(|place| place.is_modest()),
            "a spot is out of range",
        )
    }
}
