//! Puts back the points that an earlier run had drawn, in place of those that this one drew.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::{Stand, Tenant};
use super::pools::{Pools, Timing};
use super::table::Member;

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    pub point: u32,
    pub due: u64,
    pub was_present: bool,
}

/// Points with their deadlines, which fit their pools' caps together.
#[derive(Default)]
pub(crate) struct Restoration {
    deadlines: Vec<Deadline>,
    /// For each pool, the members that must have a slot.
    kept: BTreeMap<u32, BTreeSet<Member>>,
}

impl Restoration {
    /// Refuses, with the reason, a point that its pools could not have drawn.
    pub fn add(&mut self, deadline: Deadline, pools: &Pools<'_>) -> Result<(), String> {
        let (member, tables) = (Member::Point(deadline.point), pools.tables);
        if !tables.lineage(member).all(|member| pools.ledger.seat(member).is_eligible) {
            return Err("it does not autospawn, or it or its pool is switched off".to_owned());
        }
        let slots = || tables.lineage(member).zip(tables.pools_round(member));
        let is_full = |(member, pool): &(Member, u32)| {
            let cap = tables.pool(*pool).cap as usize;
            self.kept.get(pool).is_some_and(|kept| !kept.contains(member) && kept.len() >= cap)
        };
        if let Some((_, pool)) = slots().find(is_full) {
            return Err(format!("earlier rows fill the pool `{}`", tables.pool(pool).name));
        }
        for (member, pool) in slots() {
            self.kept.entry(pool).or_default().insert(member);
        }
        self.deadlines.push(deadline);
        Ok(())
    }

    /// Gives the NPCs and objects that had to make way, which have already lost their points.
    pub fn apply(self, pools: &mut Pools<'_>) -> Vec<(u32, Tenant)> {
        let mut evicted = Vec::new();
        for (&pool, kept) in &self.kept {
            let spare = pools.tables.pool(pool).cap as usize - kept.len();
            let members = pools.ledger.pools[pool as usize].urn.members();
            let others = |stand| {
                let ledger = &*pools.ledger;
                members
                    .iter()
                    .filter(move |&member| ledger.seat(*member).stand == stand && !kept.contains(member))
            };
            let surplus: Vec<Member> =
                others(Stand::Present).chain(others(Stand::Pending)).skip(spare).copied().collect();
            for member in surplus {
                evict(member, pools, &mut evicted);
            }
        }
        for &Deadline { point, due, was_present } in &self.deadlines {
            let member = Member::Point(point);
            // One that is overdue is as good as back, unless a boss may be holding it.
            let is_back =
                was_present || (due <= pools.clock.tick && pools.tables.entry(point).boss.is_none());
            if is_back && pools.ledger.seat(member).stand == Stand::Present {
                continue;
            }
            evict(member, pools, &mut evicted);
            pools.set_tenant(point, Tenant::Due(if is_back { pools.clock.tick } else { due }));
            for member in pools.tables.lineage(member).filter(|_| !is_back) {
                pools.update(member, |seat| seat.has_fallen = true);
            }
        }
        for deadline in self.deadlines.iter() {
            pools.settle(Member::Point(deadline.point), Timing::Now);
        }
        evicted
    }
}

fn evict(member: Member, pools: &mut Pools<'_>, evicted: &mut Vec<(u32, Tenant)>) {
    match (member, pools.ledger.seat(member).stand) {
        (_, Stand::Idle) => return,
        (Member::Point(point), Stand::Present) => evicted.push((point, pools.ledger.tenant(point))),
        (Member::Pool(pool), Stand::Present) => {
            let inside = pools.ledger.pools[pool as usize].urn.members().to_vec();
            for inner in inside {
                evict(inner, pools, evicted);
            }
        }
        (_, Stand::Pending) => {}
    }
    pools.cancel(member);
    // It was never meant to be drawn, so it has not died.
    pools.update(member, |seat| seat.has_fallen = false);
}
