//! Carries a world's points and deadlines over to a table that may have been edited.

use std::sync::Arc;

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use super::ledger::{Ledger, NEVER, Tenant};
use super::pools::{Pools, Timing};
use super::table::{Member, Tables};
use super::{SpawnTable, Spawning};
use crate::hash::hash_of;
use crate::save::matching::{Placed, match_placed, point_in};
use crate::world::blueprint::Blueprint;
use crate::world::clock::Clock;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableLegend {
    pub(super) points: Vec<Arc<str>>,
    pub(super) pools: Vec<Arc<str>>,
    /// Of all that a ledger's counts follow from.
    print: u64,
}

impl TableLegend {
    pub fn of(table: &SpawnTable) -> Self {
        let points: Vec<_> = table
            .entries
            .iter()
            .map(|entry| (entry.pool, entry.weight, entry.autospawns, entry.boss, entry.is_object))
            .collect();
        let pools: Vec<_> = table.pools.iter().map(|pool| (pool.cap, pool.parent, pool.weight)).collect();
        Self {
            points: table.entries.iter().map(|entry| entry.identity.clone()).collect(),
            pools: table.pools.iter().map(|pool| pool.name.clone()).collect(),
            print: hash_of(&(points, pools)) as u64,
        }
    }
}

impl Spawning {
    /// Returns the NPCs and objects that have lost their points, each with its point's identity.
    pub fn carry(
        &mut self,
        old: &TableLegend,
        blueprint: &Blueprint,
        clock: Clock,
    ) -> Vec<(Arc<str>, Tenant)> {
        let pools: Vec<Arc<str>> =
            old.pools.iter().chain(self.added.pools.iter().map(|pool| &pool.name)).cloned().collect();
        let are_spawnable =
            self.added.entries.iter().all(|entry| entry.is_object || entry.spawn.check(blueprint).is_ok());
        if are_spawnable && *old == TableLegend::of(&blueprint.spawns) {
            return Vec::new();
        }
        let mut points = present_identities(&old.points, blueprint);
        points.extend(self.added.entries.iter().map(|entry| entry.identity.clone()));
        self.added = renumbered(&self.added, &points, &pools, blueprint);
        let before = std::mem::take(&mut self.ledger);
        self.ledger = Ledger { random: before.random, ..Ledger::default() };
        let tables = Tables([&blueprint.spawns, &self.added]);
        let (mut rules, mut evicted) = (Pools { tables, ledger: &mut self.ledger, clock }, Vec::new());
        rules.enrol();
        for (name, record) in pools.iter().zip(&before.pools) {
            tables
                .find_pool(name)
                .into_iter()
                .for_each(|pool| rules.update(Member::Pool(pool), |seat| seat.is_off = record.seat.is_off));
        }
        // Those who are there take their slots before those who are only due.
        for is_pending in [false, true] {
            for (identity, record) in points
                .iter()
                .zip(&before.points)
                .filter(|(_, record)| matches!(record.tenant, Tenant::Due(_)) == is_pending)
            {
                let point = tables.identified(identity).filter(|&point| {
                    is_pending
                        || record.tenant == Tenant::Nobody
                        || tables.entry(point).is_object == (record.tenant == Tenant::Object)
                });
                let has_slot = |point: u32| {
                    tables.pools_round(Member::Point(point)).zip(tables.lineage(Member::Point(point))).all(
                        |(pool, member)| {
                            rules.ledger.seat(member).stand != super::ledger::Stand::Idle
                                || rules.ledger.pools[pool as usize].taken() < tables.pool(pool).cap
                        },
                    )
                };
                match point.filter(|&point| record.tenant == Tenant::Nobody || has_slot(point)) {
                    Some(point) => {
                        rules.set_tenant(point, record.tenant);
                        rules.update(Member::Point(point), |seat| {
                            (seat.is_off, seat.has_fallen) = (record.seat.is_off, record.seat.has_fallen)
                        });
                    }
                    None if matches!(record.tenant, Tenant::Npc(_) | Tenant::Object) => {
                        evicted.push((identity.clone(), record.tenant))
                    }
                    None => {}
                }
            }
        }
        for (id, point) in before.origins() {
            rules
                .ledger
                .set_origin(id, points.get(point as usize).and_then(|identity| tables.identified(identity)));
        }
        (0..tables.point_count()).for_each(|point| rules.settle(Member::Point(point), Timing::Now));
        evicted
    }
}

/// A point with no key is known by its kind and its place, and is still the same one if either was only adjusted.
fn present_identities(old: &[Arc<str>], blueprint: &Blueprint) -> Vec<Arc<str>> {
    fn placed<'a>(identity: &'a str, blueprint: &'a Blueprint) -> Placed<'a> {
        let Some((kind, place)) = identity.rsplit_once('@') else {
            return Placed { class: "", name: identity, position: None, print: None };
        };
        let class = blueprint.heir_of(kind).map_or(kind, |kind| &blueprint.species[usize::from(kind)].name);
        let position = place.split('#').next().and_then(point_in);
        let position = position.map(|position| blueprint.level.frame().to_world(position).into());
        Placed { class, name: "", position, print: None }
    }
    let entries = &blueprint.spawns.entries;
    let was: Vec<_> = old.iter().map(|identity| placed(identity, blueprint)).collect();
    let is: Vec<_> = entries.iter().map(|entry| placed(&entry.identity, blueprint)).collect();
    let identity =
        |(old, new): (&Arc<str>, Option<usize>)| new.map_or(old, |new| &entries[new].identity).clone();
    old.iter().zip(match_placed(&was, &is)).map(identity).collect()
}

/// The entries and pools that a host added, numbered on from a blueprint's. Those that it now has itself, and
/// those that can no longer be spawned, are left out.
fn renumbered(
    added: &SpawnTable,
    points: &[Arc<str>],
    pools: &[Arc<str>],
    blueprint: &Blueprint,
) -> SpawnTable {
    let (own, mut table) = (&blueprint.spawns, SpawnTable::default());
    table
        .pools
        .extend(added.pools.iter().filter(|pool| !own.pools_by_name.contains_key(&pool.name)).cloned());
    let is_kept = |entry: &&super::table::Entry| {
        !own.by_identity.contains_key(&entry.identity)
            && (entry.is_object || entry.spawn.check(blueprint).is_ok())
    };
    table.entries.extend(added.entries.iter().filter(is_kept).cloned());
    table.pools_by_name =
        table.pools.iter().map(|pool| pool.name.clone()).zip(own.pools.len() as u32..).collect();
    for (entry, point) in table.entries.iter().zip(own.entries.len() as u32..) {
        table.by_identity.insert(entry.identity.clone(), point);
        table.by_kind.entry(entry.kind.clone()).or_default().push(point);
        entry
            .spawn
            .arrival
            .name
            .iter()
            .for_each(|name| table.by_name.entry(name.clone()).or_default().push(point));
    }
    let index = table.clone();
    let tables = Tables([own, &index]);
    let pool = |old: u32| tables.find_pool(pools.get(old as usize)?);
    let member = |old: Member| match old {
        Member::Point(point) => tables.identified(points.get(point as usize)?).map(Member::Point),
        Member::Pool(old) => pool(old).map(Member::Pool),
    };
    table.pools.iter_mut().for_each(|added| added.parent = added.parent.and_then(pool));
    table.entries.iter_mut().for_each(|entry| {
        (entry.pool, entry.boss) = (entry.pool.and_then(pool), entry.boss.and_then(member))
    });
    table
}

impl Pools<'_> {
    /// Brings every deadline this many ticks nearer.
    pub fn hasten(&mut self, ticks: u64) {
        let due: Vec<(u64, u32)> =
            self.ledger.queue.iter().copied().filter(|entry| entry.0 != NEVER).collect();
        due.into_iter().for_each(|(tick, point)| {
            self.set_tenant(point, Tenant::Due(tick.saturating_sub(ticks).max(self.clock.tick)))
        });
    }
}

impl Ledger {
    pub fn change_rate(&mut self, change: RateChange) {
        for record in &mut self.points {
            if let Tenant::Due(tick) = &mut record.tenant {
                *tick = change.tick(*tick);
            }
        }
        self.queue = self.queue.iter().map(|&(tick, point)| (change.tick(tick), point)).collect();
    }
}
