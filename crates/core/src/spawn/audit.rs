//! Whether points and pools that were read back hold together.

use std::collections::BTreeSet;

use denizen_nav::audit::{Audit, Modest, each, require};

use super::Spawning;
use super::check::{DEEPEST, MOST_WEIGHT};
use super::ledger::{Ledger, Stand, Tenant};
use super::migration::TableLegend;
use super::table::{Entry, Member, Pool, SpawnTable, Tables};
use super::urn::Urn;
use crate::roster::Scope;

impl Spawning {
    /// All that migrating it relies on.
    pub fn audit(&self, legend: &TableLegend, scope: Scope<'_>) -> Audit {
        let (added, ledger) = (&self.added, &self.ledger);
        let points = legend.points.len() + added.entries.len();
        let pools = legend.pools.len() + added.pools.len();
        require(
            (ledger.points.len(), ledger.pools.len()) == (points, pools),
            "the lists of spawn points or of pools differ in length",
        )?;
        let exists = |member: Member| match member {
            Member::Point(point) => (point as usize) < points,
            Member::Pool(pool) => (pool as usize) < pools,
        };
        each("added entry", &added.entries, |entry| entry.audit(exists))?;
        each("added pool", &added.pools, |pool| pool.audit(exists))?;
        added.audit_indexes(legend)?;
        each("spawn point", &ledger.points, |record| {
            scope.issued(if let Tenant::Npc(id) = record.tenant { Some(id) } else { None })
        })?;
        require(
            ledger.origins.iter().flatten().all(|origin| exists(Member::Point(origin.1))),
            "an NPC is from a spawn point that does not exist",
        )
    }
}

fn audit_weight(weight: f32) -> Audit {
    require((0.0..=MOST_WEIGHT).contains(&weight), "a weight is out of range")
}

impl Entry {
    fn audit(&self, exists: impl Fn(Member) -> bool) -> Audit {
        let (leader, place) = self.formation.as_deref().copied().unzip();
        require(place.is_none_or(|place| place.checked().is_ok()), "a formation is out of range")?;
        let mut others =
            self.pool.map(Member::Pool).into_iter().chain(self.boss).chain(leader.map(Member::Point));
        require(others.all(exists), "a pool or a boss does not exist")?;
        let [least, most] = self.respawn;
        require(
            0.0 <= least && least <= most && self.spawn.arrival.position.is_modest(),
            "an entry's place or respawn time is out of range",
        )?;
        audit_weight(self.weight)
    }
}

impl Pool {
    fn audit(&self, exists: impl Fn(Member) -> bool) -> Audit {
        require(
            self.cap > 0 && self.parent.map(Member::Pool).is_none_or(exists),
            "a pool's cap or parent is wrong",
        )?;
        audit_weight(self.weight)
    }
}

impl SpawnTable {
    /// Of one whose numbers go on from those of the table that `earlier` describes.
    fn audit_indexes(&self, earlier: &TableLegend) -> Audit {
        let (first_point, first_pool) = (earlier.points.len(), earlier.pools.len());
        let entry = |point: u32| self.entries.get((point as usize).checked_sub(first_point)?);
        let pool = |pool: u32| self.pools.get((pool as usize).checked_sub(first_pool)?);
        let mut listed = self
            .by_kind
            .values()
            .chain(self.by_name.values())
            .flatten()
            .chain(self.followers.iter().map(|(_, point)| point));
        require(
            listed.all(|&point| entry(point).is_some())
                && self.by_identity.len() == self.entries.len()
                && self
                    .by_identity
                    .iter()
                    .all(|(name, &at)| entry(at).is_some_and(|entry| entry.identity == *name)),
            "the index of added entries is wrong",
        )?;
        // Parents are migrated by name, so namesakes could close a ring.
        require(
            self.pools_by_name.len() == self.pools.len()
                && self
                    .pools_by_name
                    .iter()
                    .all(|(name, &at)| pool(at).is_some_and(|pool| pool.name == *name))
                && earlier.pools.iter().all(|name| !self.pools_by_name.contains_key(name)),
            "the index of added pools is wrong",
        )?;
        each("added pool", &self.pools, |inner| {
            let mut outwards = std::iter::successors(Some(inner), |inner| pool(inner.parent?));
            require(outwards.nth(DEEPEST).is_none(), "a pool is inside itself, or nested too deeply")
        })
    }
}

impl Ledger {
    /// Whether its counts, urns and queues are those that follow from its points. It has a record for each point
    /// and pool of the tables.
    pub fn audit(&self, tables: Tables<'_>) -> Audit {
        let members = tables.members();
        let (mut counts, mut pending) = (vec![[0_u32; 4]; self.pools.len()], BTreeSet::new());
        for (member, parent) in members.filter_map(|member| Some((member, tables.parent(member)?))) {
            let (seat, listed) = (self.seat(member), self.pools[parent as usize].urn.members());
            require(listed.get(seat.place as usize) == Some(&member), "a pool has lost one of its members")?;
            let marks = [true, seat.stand == Stand::Pending, seat.stand == Stand::Present, seat.is_eligible];
            for (count, mark) in counts[parent as usize].iter_mut().zip(marks) {
                *count += u32::from(mark);
            }
            if seat.stand == Stand::Pending {
                pending.insert((parent, member));
            }
        }
        require(pending == self.pending, "the list of pending spawns is wrong")?;
        each("pool", self.pools.iter().zip(counts), |(pool, counts)| {
            let own = [pool.urn.members().len() as u32, pool.pending, pool.present, pool.eligible];
            require(
                own == counts
                    && pool.urn == self.urn_of(pool.urn.members(), tables)
                    && pool.seat.is_eligible == (!pool.seat.is_stopped() && pool.eligible > 0)
                    && (pool.seat.stand == Stand::Present) == (pool.present > 0)
                    && (pool.seat.stand != Stand::Idle || pool.pending == 0),
                "a pool's counts disagree with its members",
            )
        })?;
        each("spawn point", 0..tables.point_count(), |point| self.audit_point(point, tables.entry(point)))?;
        let due = self.points.iter().filter(|record| matches!(record.tenant, Tenant::Due(_))).count();
        require(due == self.queue.len() + self.held.len(), "a spawn is queued that is not due")
    }

    fn audit_point(&self, point: u32, entry: &Entry) -> Audit {
        let (seat, tenant) = (self.seat(Member::Point(point)), self.tenant(point));
        require(
            seat.stand == tenant.stand() && seat.is_eligible == (!seat.is_stopped() && entry.autospawns),
            "a spawn point disagrees with what is on it",
        )?;
        let Tenant::Due(tick) = tenant else { return Ok(()) };
        let is_held = entry.boss.is_some_and(|boss| self.held.contains(&(boss, point)));
        require(self.queue.contains(&(tick, point)) != is_held, "a spawn that is due is not queued once")
    }

    fn urn_of(&self, members: &[Member], tables: Tables<'_>) -> Urn {
        let mut urn = Urn::default();
        for &member in members {
            let place = urn.push(member);
            if self.seat(member).is_candidate() {
                urn.set_candidate(place, tables.weight(member), true);
            }
        }
        urn
    }
}
