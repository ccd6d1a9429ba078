//! Sharing a table among zones. Whatever a pool, a link or a formation joins goes to one zone, which keeps its rules.

use std::collections::BTreeMap;

use super::table::{Entry, Member, Pool, SpawnTable};

/// Indices of a table's points and pools, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Share {
    points: Vec<u32>,
    pools: Vec<u32>,
}

/// Sets that are joined. Each goes by its least member.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }
}

impl SpawnTable {
    /// A family stays with the zone that has kept any of its points, by their identities, since that has its deadlines.
    /// A new one goes to the zone in which its first point lies.
    pub fn shares(
        &self,
        zone_of: &dyn Fn([f32; 3]) -> u32,
        kept_by: &dyn Fn(&str) -> Option<u32>,
    ) -> BTreeMap<u32, Share> {
        let index = |member: Member| match member {
            Member::Point(point) => point as usize,
            Member::Pool(pool) => self.entries.len() + pool as usize,
        };
        let mut families = DisjointSets((0..self.entries.len() + self.pools.len()).collect());
        for (point, entry) in self.entries.iter().enumerate() {
            let leader = entry.formation.as_ref().map(|formation| Member::Point(formation.0));
            let others = [entry.pool.map(Member::Pool), entry.boss, leader];
            for other in others.into_iter().flatten() {
                families.join(point, index(other));
            }
        }
        for (pool, parent) in (0..).zip(&self.pools).filter_map(|(index, pool)| Some((index, pool.parent?))) {
            families.join(index(Member::Pool(pool)), index(Member::Pool(parent)));
        }
        let mut keepers: Vec<Option<u32>> = vec![None; self.entries.len()];
        for (point, entry) in self.entries.iter().enumerate() {
            let known = &mut keepers[families.first(point)];
            *known = known.or_else(|| kept_by(&entry.identity));
        }
        let mut keeper = |member: Member| {
            let first = families.first(index(member));
            self.entries
                .get(first)
                .map_or(0, |entry| keepers[first].unwrap_or_else(|| zone_of(entry.spawn.arrival.position)))
        };
        let mut shares = BTreeMap::<u32, Share>::new();
        for point in 0..self.entries.len() as u32 {
            shares.entry(keeper(Member::Point(point))).or_default().points.push(point);
        }
        for pool in 0..self.pools.len() as u32 {
            shares.entry(keeper(Member::Pool(pool))).or_default().pools.push(pool);
        }
        shares
    }

    pub fn identities<'a>(&'a self, share: &'a Share) -> impl Iterator<Item = &'a str> {
        share.points.iter().map(|&point| &*self.entries[point as usize].identity)
    }

    pub fn part(&self, share: &Share) -> Self {
        let point = |old: u32| share.points.partition_point(|&known| known < old) as u32;
        let pool = |old: u32| share.pools.partition_point(|&known| known < old) as u32;
        let mut part = Self::default();
        for (index, old) in (0..).zip(share.points.iter().map(|&old| &self.entries[old as usize])) {
            let boss = old.boss.map(|boss| match boss {
                Member::Point(old) => Member::Point(point(old)),
                Member::Pool(old) => Member::Pool(pool(old)),
            });
            let formation =
                old.formation.as_ref().map(|formation| Box::new((point(formation.0), formation.1)));
            if let Some(formation) = &formation {
                part.followers.insert((formation.0, index));
            }
            part.push_entry(index, Entry { pool: old.pool.map(pool), boss, formation, ..old.clone() });
        }
        for (index, old) in (0..).zip(share.pools.iter().map(|&old| &self.pools[old as usize])) {
            part.pools_by_name.insert(old.name.clone(), index);
            part.pools.push(Pool { parent: old.parent.map(pool), ..old.clone() });
        }
        part
    }
}
