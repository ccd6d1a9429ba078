//! Entries and pools once they are checked. They never change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::crowd::Grounding;
use denizen_nav::math::{flat, z_order};
use serde::{Deserialize, Serialize};

use super::entry::SpawnEntry;
use super::plan::{SpawnPlan, SpawnRules};
use crate::brain::Catalog;
use crate::error::{Result, did_you_mean};
use crate::movement::Formation;
use crate::population::{Arrival, Spawn};

/// A project with more entries has them in order of place, however they were written. NPCs who are awake together
/// then lie together in memory.
pub(super) const MOST_AS_WRITTEN: usize = 1024;

/// What a pool can hold. Each is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Member {
    Point(u32),
    Pool(u32),
}

/// A game event, and whether that must be on or off.
pub(crate) type During = (Arc<str>, bool);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Its key in decimal, or else its kind and position.
    pub identity: Arc<str>,
    /// The kind's own name, or the object's class.
    pub kind: Arc<str>,
    pub spawn: Spawn,
    pub is_object: bool,
    pub respawn: [f32; 2],
    pub weight: f32,
    pub autospawns: bool,
    /// A private pool is none at all, so that it costs nothing.
    pub pool: Option<u32>,
    pub boss: Option<Member>,
    /// Its weight is a percentage.
    #[serde(default)]
    pub is_chance: bool,
    #[serde(default)]
    pub during: Option<During>,
    /// Its leader's point, and its place beside whoever is from there.
    #[serde(default)]
    pub formation: Option<Box<(u32, Formation)>>,
    /// Its file and line, for checks.
    #[serde(skip)]
    pub source: Option<(Arc<str>, u32)>,
    /// For one of the project's, on the level as it starts.
    #[serde(skip)]
    pub ground: Option<Grounding>,
}

impl Entry {
    pub fn is_single_use(&self) -> bool {
        self.respawn[0].is_infinite()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub name: Arc<str>,
    /// `u32::MAX` for no limit.
    pub cap: u32,
    pub parent: Option<u32>,
    pub weight: f32,
    pub is_group: bool,
    pub starts_active: bool,
    #[serde(default)]
    pub is_chance: bool,
    #[serde(default)]
    pub during: Option<During>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SpawnTable {
    pub(super) entries: Vec<Entry>,
    pub(super) pools: Vec<Pool>,
    pub(super) by_identity: BTreeMap<Arc<str>, u32>,
    pub(super) by_kind: BTreeMap<Arc<str>, Vec<u32>>,
    pub(super) by_name: BTreeMap<Arc<str>, Vec<u32>>,
    pub(super) pools_by_name: BTreeMap<Arc<str>, u32>,
    /// Each a leader's point, and one of this table's that keeps formation on it.
    #[serde(default)]
    pub(super) followers: BTreeSet<(u32, u32)>,
}

impl SpawnTable {
    pub fn new(mut plan: SpawnPlan, catalog: &Catalog) -> Result<Self> {
        for source in &plan.sources {
            let (entries, pools) = source.read(SpawnRules::of(catalog))?;
            plan.entries.extend(entries);
            plan.pools.extend(pools);
        }
        if plan.entries.len() > MOST_AS_WRITTEN {
            plan.pools.sort_by(|a, b| a.name.cmp(&b.name));
            plan.entries.sort_by_cached_key(|SpawnEntry { spawn, .. }| {
                let Arrival { position, key, .. } = spawn.arrival;
                (z_order(flat(position.into())), position.map(f32::to_bits), key, spawn.kind.clone())
            });
        }
        let none = Self::default();
        Self::after(Tables([&none, &none]), plan.entries, &plan.pools, catalog)
    }

    /// Adds an entry and indexes it. `point` counts on from the points of any earlier tables.
    pub(super) fn push_entry(&mut self, point: u32, entry: Entry) {
        self.by_identity.insert(entry.identity.clone(), point);
        self.by_kind.entry(entry.kind.clone()).or_default().push(point);
        if let Some(name) = &entry.spawn.arrival.name {
            self.by_name.entry(name.clone()).or_default().push(point);
        }
        self.entries.push(entry);
    }

    /// The groups that its entries put their NPCs in.
    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.spawn.group.as_deref())
    }

    /// The kinds of its NPCs, each once.
    pub fn npc_kinds(&self) -> impl Iterator<Item = &str> {
        let is_npc = |point: &u32| self.entries.get(*point as usize).is_some_and(|entry| !entry.is_object);
        self.by_kind.iter().filter(move |(_, points)| points.iter().any(is_npc)).map(|(kind, _)| &**kind)
    }

    /// The names that its entries give their NPCs.
    pub fn npc_names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_object)
            .filter_map(|entry| entry.spawn.arrival.name.as_ref())
    }

    /// `later` must have been checked as coming after this one.
    pub fn append(&mut self, later: Self) {
        self.entries.extend(later.entries);
        self.pools.extend(later.pools);
        self.by_identity.extend(later.by_identity);
        self.followers.extend(later.followers);
        self.pools_by_name.extend(later.pools_by_name);
        for (index, more) in [(&mut self.by_kind, later.by_kind), (&mut self.by_name, later.by_name)] {
            for (word, points) in more {
                index.entry(word).or_default().extend(points);
            }
        }
    }
}

/// Tables whose indices run on from one to the next: usually the catalog's and a world's own.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a, const N: usize = 2>(pub [&'a SpawnTable; N]);

impl<'a, const N: usize> Tables<'a, N> {
    fn nth<T>(self, index: u32, list: fn(&'a SpawnTable) -> &'a [T]) -> &'a T {
        let (mut table, mut index) = (0, index as usize);
        while index >= list(self.0[table]).len() {
            index -= list(self.0[table]).len();
            table += 1;
        }
        &list(self.0[table])[index]
    }

    pub fn entry(self, point: u32) -> &'a Entry {
        self.nth(point, |table| &table.entries)
    }

    pub fn pool(self, pool: u32) -> &'a Pool {
        self.nth(pool, |table| &table.pools)
    }

    pub fn point_count(self) -> u32 {
        self.0.iter().map(|table| table.entries.len() as u32).sum()
    }

    pub fn pool_count(self) -> u32 {
        self.0.iter().map(|table| table.pools.len() as u32).sum()
    }

    pub fn parent(self, member: Member) -> Option<u32> {
        match member {
            Member::Point(point) => self.entry(point).pool,
            Member::Pool(pool) => self.pool(pool).parent,
        }
    }

    pub fn weight(self, member: Member) -> f32 {
        match member {
            Member::Point(point) => self.entry(point).weight,
            Member::Pool(pool) => self.pool(pool).weight,
        }
    }

    pub fn is_chance(self, member: Member) -> bool {
        match member {
            Member::Point(point) => self.entry(point).is_chance,
            Member::Pool(pool) => self.pool(pool).is_chance,
        }
    }

    pub fn during(self, member: Member) -> Option<&'a During> {
        match member {
            Member::Point(point) => self.entry(point).during.as_ref(),
            Member::Pool(pool) => self.pool(pool).during.as_ref(),
        }
    }

    /// Every pool, and then every point.
    pub fn members(self) -> impl Iterator<Item = Member> + use<N> {
        (0..self.pool_count()).map(Member::Pool).chain((0..self.point_count()).map(Member::Point))
    }

    pub fn followers_of(self, leader: u32) -> impl Iterator<Item = u32> + use<'a, N> {
        let own = self.0.map(|table| table.followers.range((leader, 0)..=(leader, u32::MAX)));
        own.into_iter().flatten().map(|&(_, follower)| follower)
    }

    /// A member, and then each pool that it is in, outwards.
    pub fn lineage(self, member: Member) -> impl Iterator<Item = Member> + use<'a, N> {
        std::iter::successors(Some(member), move |&member| self.parent(member).map(Member::Pool))
    }

    /// The pools that a member is in, outwards.
    pub fn pools_round(self, member: Member) -> impl Iterator<Item = u32> + use<'a, N> {
        std::iter::successors(self.parent(member), move |&pool| self.pool(pool).parent)
    }

    /// An entry's own squad, or else that of the outermost group that it is in.
    pub fn squad(self, point: u32) -> Option<&'a Arc<str>> {
        let groups = self.pools_round(Member::Point(point)).map(|pool| self.pool(pool));
        let group = || groups.filter(|pool| pool.is_group).last().map(|pool| &pool.name);
        self.entry(point).spawn.squad.as_ref().or_else(group)
    }

    pub fn identified(self, identity: &str) -> Option<u32> {
        self.0.iter().find_map(|table| table.by_identity.get(identity).copied())
    }

    pub fn of_kind(self, kind: &str) -> impl Iterator<Item = u32> + use<'a, N> {
        self.0.map(|table| table.by_kind.get(kind)).into_iter().flatten().flatten().copied()
    }

    pub fn named(self, name: &str) -> impl Iterator<Item = u32> + use<'a, N> {
        self.0.map(|table| table.by_name.get(name)).into_iter().flatten().flatten().copied()
    }

    pub fn find_pool(self, name: &str) -> Option<u32> {
        self.0.iter().find_map(|table| table.pools_by_name.get(name).copied())
    }

    pub fn pool_named(self, name: &str) -> Result<u32> {
        let names = self.0.iter().flat_map(|table| table.pools_by_name.keys()).map(|name| &**name);
        self.find_pool(name).ok_or_else(|| did_you_mean("pool", name, names))
    }
}
