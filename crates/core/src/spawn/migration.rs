//! Migrates a world's points and deadlines to a table that may have been edited.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Spawning;
use super::ledger::{Ledger, NEVER, PointRecord, Seat, Stand, Tenant};
use super::pools::{Pools, Timing};
use super::table::{Entry, Member, SpawnTable, Tables};
use crate::brain::Catalog;
use crate::clock::Clock;
use crate::hash::hash_of;
use crate::matching::{Placed, match_placed, point_in};
use crate::value::Id;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableLegend {
    pub(super) points: Vec<Arc<str>>,
    pub(super) pools: Vec<Arc<str>>,
    /// Of all that a ledger's counts follow from.
    print: u64,
    /// The first release's saves lack these.
    #[serde(default)]
    details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Details {
    names: BTreeMap<u32, Arc<str>>,
    /// The points that never respawn.
    single_use: BTreeSet<u32>,
    positions: Vec<[f32; 3]>,
}

impl TableLegend {
    pub fn of(table: &SpawnTable) -> Self {
        let points: Vec<_> = table
            .entries
            .iter()
            .map(|entry| (entry.pool, entry.weight, entry.autospawns, entry.boss, entry.is_object))
            .collect();
        let pools: Vec<_> = table.pools.iter().map(|pool| (pool.cap, pool.parent, pool.weight)).collect();
        // Apart, so that a table with none of these keeps the print that the first release gave it.
        let tables = Tables([table]);
        let terms = tables.members().map(|member| (member, tables.is_chance(member), tables.during(member)));
        let terms: Vec<_> = terms.filter(|&(_, is_chance, during)| is_chance || during.is_some()).collect();
        let print = hash_of(&(points, pools)) ^ if terms.is_empty() { 0 } else { hash_of(&terms) };
        let entries = || (0..).zip(&table.entries);
        let names = entries().filter_map(|(point, entry)| Some((point, entry.spawn.arrival.name.clone()?)));
        let single_use = entries().filter(|(_, entry)| entry.is_single_use()).map(|(point, _)| point);
        let positions = table.entries.iter().map(|entry| entry.spawn.arrival.position).collect();
        Self {
            details: Some(Details { names: names.collect(), single_use: single_use.collect(), positions }),
            points: table.entries.iter().map(|entry| entry.identity.clone()).collect(),
            pools: table.pools.iter().map(|pool| pool.name.clone()).collect(),
            print: print as u64,
        }
    }

    /// `None` if it does not say, or if the host added the point.
    fn was_single_use(&self, point: u32) -> Option<bool> {
        let details = self.details.as_ref().filter(|_| (point as usize) < self.points.len());
        details.map(|details| details.single_use.contains(&point))
    }
}

/// What an edit to the table means for those who are in the world.
#[derive(Default)]
pub(crate) struct TableChanges {
    /// The NPCs, objects and deadlines that have lost their points, each with its point's identity.
    pub evicted: Vec<(Arc<str>, Tenant)>,
    /// The NPCs whose points have moved, and by how much.
    pub moved: Vec<(Id, Vec3)>,
}

impl Spawning {
    pub fn migrate(
        &mut self,
        old: &TableLegend,
        shared: &Arc<SpawnTable>,
        catalog: &Catalog,
        clock: Clock,
    ) -> TableChanges {
        self.shared = shared.clone();
        let pools: Vec<Arc<str>> =
            old.pools.iter().chain(self.added.pools.iter().map(|pool| &pool.name)).cloned().collect();
        let are_spawnable =
            self.added.entries.iter().all(|entry| entry.is_object || entry.spawn.check(catalog).is_ok());
        if are_spawnable && *old == TableLegend::of(shared) {
            return TableChanges::default();
        }
        self.followed = None;
        let mut points = present_identities(old, shared, catalog);
        points.extend(self.added.entries.iter().map(|entry| entry.identity.clone()));
        self.added = renumbered(&self.added, &points, &pools, shared, catalog);
        let before = std::mem::take(&mut self.ledger);
        self.ledger = Ledger { random: before.random, ..Ledger::default() };
        let tables = Tables([shared, &self.added]);
        let (mut rules, mut evicted) = (Pools { tables, ledger: &mut self.ledger, clock }, Vec::new());
        // A new one with a game event waits until that has been looked at.
        rules.enrol(|_| true);
        for (name, record) in pools.iter().zip(&before.pools) {
            if let Some(pool) = tables.find_pool(name) {
                rules.update(Member::Pool(pool), |seat| {
                    (seat.is_off, seat.is_out) = (record.seat.is_off, record.seat.is_out)
                });
            }
        }
        // Those who are there take their slots before those who are only due.
        for is_pending in [false, true] {
            for ((old_point, identity), record) in (0..)
                .zip(&points)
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
                            rules.ledger.seat(member).stand != Stand::Idle
                                || rules.ledger.pools[pool as usize].taken() < tables.pool(pool).cap
                        },
                    )
                };
                match point.filter(|&point| record.tenant == Tenant::Nobody || has_slot(point)) {
                    Some(point) => {
                        let tenant = rules.migrated_tenant(point, *record, old.was_single_use(old_point));
                        rules.set_tenant(point, tenant);
                        rules.update(Member::Point(point), |seat| {
                            let Seat { is_off, is_out, has_fallen, .. } = record.seat;
                            *seat = Seat { is_off, is_out, has_fallen, ..*seat };
                        });
                    }
                    None if record.tenant != Tenant::Nobody && record.tenant != Tenant::Due(clock.tick) => {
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
        for point in 0..tables.point_count() {
            rules.settle(Member::Point(point), Timing::Now);
        }
        let shift = |(id, point): (Id, u32)| {
            let was = Vec3::from(*old.details.as_ref()?.positions.get(point as usize)?);
            let is = tables.entry(tables.identified(points.get(point as usize)?)?).spawn.arrival.position;
            Some((id, Vec3::from(is) - was)).filter(|(_, shift)| (0.02..1e5).contains(&shift.length()))
        };
        TableChanges { evicted, moved: before.origins().filter_map(shift).collect() }
    }
}

/// A point with no key is known by its kind, its name and its place. It is still the same one if those were only
/// adjusted, or if it has been given a key.
fn present_identities(old: &TableLegend, shared: &SpawnTable, catalog: &Catalog) -> Vec<Arc<str>> {
    let (entries, frame) = (&shared.entries, catalog.level.frame());
    let class = |kind| catalog.heir_of(kind).map_or(kind, |kind| &catalog.species(kind).name);
    let written = |identity| {
        let (kind, place) = str::rsplit_once(identity, '@')?;
        Some((kind, frame.to_world(point_in(place.split('#').next()?)?)))
    };
    let keys: BTreeSet<&str> = old.points.iter().map(|key| &**key).filter(|key| !key.contains('@')).collect();
    let mut was: Vec<usize> =
        (0..old.points.len()).filter(|&point| written(&old.points[point]).is_some()).collect();
    let mut is: BTreeSet<usize> =
        (0..entries.len()).filter(|&point| !keys.contains(&*entries[point].identity)).collect();
    let mut identities = old.points.clone();
    // Names are heeded first. Those who are left may have been renamed.
    for names in old.details.iter().map(|details| Some(&details.names)).chain([None]) {
        let placed = |(kind, position): (_, [f32; 3]), name| Placed {
            class: class(kind),
            name: Option::filter(name, |_| names.is_some()).map_or("", Arc::as_ref),
            position: Some(position.into()),
            print: None,
        };
        let before = was.iter().filter_map(|&point| {
            Some(placed(written(&old.points[point])?, names.and_then(|names| names.get(&(point as u32)))))
        });
        let free: Vec<usize> = is.iter().copied().collect();
        let after = free.iter().map(|&point| &entries[point]).map(|entry| {
            let arrival = &entry.spawn.arrival;
            placed(written(&entry.identity).unwrap_or((&entry.kind, arrival.position)), arrival.name.as_ref())
        });
        let mut matches = match_placed(&before.collect::<Vec<_>>(), &after.collect::<Vec<_>>()).into_iter();
        was.retain(|&point| {
            let Some(new) = matches.next().flatten().map(|index| free[index]) else { return true };
            identities[point] = entries[new].identity.clone();
            !is.remove(&new)
        });
    }
    // Another point may now be where one that has gone was.
    for point in was.into_iter().filter(|&point| shared.by_identity.contains_key(&old.points[point])) {
        identities[point] = format!("{} (the former one)", old.points[point]).into();
    }
    identities
}

/// The entries and pools that a host added, numbered on from a project's. Those that it now has itself, and
/// those that can no longer be spawned, are left out.
fn renumbered(
    added: &SpawnTable,
    points: &[Arc<str>],
    pools: &[Arc<str>],
    shared: &SpawnTable,
    catalog: &Catalog,
) -> SpawnTable {
    let (own, mut table) = (shared, SpawnTable::default());
    table
        .pools
        .extend(added.pools.iter().filter(|pool| !own.pools_by_name.contains_key(&pool.name)).cloned());
    let is_kept = |entry: &&Entry| {
        !own.by_identity.contains_key(&entry.identity)
            && (entry.is_object || entry.spawn.check(catalog).is_ok())
    };

    table.pools_by_name =
        table.pools.iter().map(|pool| pool.name.clone()).zip(own.pools.len() as u32..).collect();
    for (entry, point) in added.entries.iter().filter(is_kept).zip(own.entries.len() as u32..) {
        table.push_entry(point, entry.clone());
    }
    let index = table.clone();
    let tables = Tables([own, &index]);
    let pool = |old: u32| tables.find_pool(pools.get(old as usize)?);
    let member = |old: Member| match old {
        Member::Point(point) => tables.identified(points.get(point as usize)?).map(Member::Point),
        Member::Pool(old) => pool(old).map(Member::Pool),
    };
    for added in table.pools.iter_mut() {
        added.parent = added.parent.and_then(pool);
    }
    for (entry, point) in table.entries.iter_mut().zip(own.entries.len() as u32..) {
        (entry.pool, entry.boss) = (entry.pool.and_then(pool), entry.boss.and_then(member));
        entry.formation = entry.formation.take().and_then(|mut formation| {
            formation.0 = tables.identified(points.get(formation.0 as usize)?)?;
            table.followers.insert((formation.0, point));
            Some(formation)
        });
    }
    table
}

impl Pools<'_> {
    /// An edit to whether a point respawns at all holds for one that is already waiting.
    fn migrated_tenant(&mut self, point: u32, record: PointRecord, was_single_use: Option<bool>) -> Tenant {
        match (record.tenant, self.tables.entry(point).is_single_use()) {
            (Tenant::Due(NEVER), false) if was_single_use != Some(false) => Tenant::Due(self.deadline(point)),
            (Tenant::Due(_), true) if was_single_use == Some(false) && record.seat.has_fallen => {
                Tenant::Due(NEVER)
            }
            (tenant, _) => tenant,
        }
    }
}

impl Ledger {
    pub fn change_rate(&mut self, change: RateChange) {
        let Self { points, queue, pools: _, random: _, held: _, pending: _, origins: _ } = self;
        for record in points {
            if let Tenant::Due(tick) = &mut record.tenant {
                *tick = change.tick(*tick);
            }
        }
        *queue = queue.iter().map(|&(tick, point)| (change.tick(tick), point)).collect();
    }
}
