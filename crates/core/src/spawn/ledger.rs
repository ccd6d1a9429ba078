//! What stands at each point of one world, and the counts and queues that follow from that.
//!
//! Every change goes through `Pools::update`, so that the counts cannot disagree with the points.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::pools::Pools;
use super::table::{During, Member, Tables};
use super::urn::Urn;
use crate::random::{Random, Seed};
use crate::value::Id;

/// The deadline of one that does not come back.
pub(crate) const NEVER: u64 = u64::MAX;
/// No NPC's stream has this number, since ids have 53 bits.
const STREAM: u64 = 1 << 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tenant {
    #[default]
    Nobody,
    /// Drawn, and due on this tick.
    Due(u64),
    Npc(Id),
    Object,
}

impl Tenant {
    pub(super) fn stand(self) -> Stand {
        match self {
            Self::Nobody => Stand::Idle,
            Self::Due(_) => Stand::Pending,
            Self::Npc(_) | Self::Object => Stand::Present,
        }
    }
}

/// All but the idle take one of their pool's slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stand {
    #[default]
    Idle,
    /// Drawn, with nothing in the world yet.
    Pending,
    Present,
}

/// What points and pools have in common as members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seat {
    /// In its pool's urn.
    pub(super) place: u32,
    pub stand: Stand,
    pub is_off: bool,
    /// Its game event is not on.
    #[serde(default)]
    pub is_out: bool,
    /// It is on, and autospawns or has a member that is eligible.
    pub is_eligible: bool,
    /// It was present and is not now, so its dependants are held.
    pub has_fallen: bool,
}

impl Seat {
    pub fn is_stopped(self) -> bool {
        self.is_off || self.is_out
    }

    pub fn is_candidate(self) -> bool {
        self.is_eligible && self.stand == Stand::Idle
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PointRecord {
    pub seat: Seat,
    pub tenant: Tenant,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PoolRecord {
    pub seat: Seat,
    pub urn: Urn,
    /// These three count its own members, a pool inside it being one.
    pub pending: u32,
    pub present: u32,
    pub(super) eligible: u32,
    /// One of its members has a percentage for its weight.
    #[serde(default)]
    pub(super) has_chances: bool,
}

impl PoolRecord {
    pub fn taken(&self) -> u32 {
        self.pending + self.present
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub points: Vec<PointRecord>,
    pub pools: Vec<PoolRecord>,
    pub(super) random: Random,
    /// Each pending point is in one of these two: by its deadline, or once that has passed, by its dead boss.
    pub(super) queue: BTreeSet<(u64, u32)>,
    pub(super) held: BTreeSet<(Member, u32)>,
    /// Each pool's pending members.
    pub(super) pending: BTreeSet<(u32, Member)>,
    /// By slot: an NPC, living or dead, and its point. One that has left the world no longer matches its id.
    pub(super) origins: Vec<Option<(Id, u32)>>,
}

impl Ledger {
    pub fn new(seed: Seed) -> Self {
        Self { random: Random::new(seed, STREAM), ..Self::default() }
    }

    pub fn seat(&self, member: Member) -> Seat {
        match member {
            Member::Point(point) => self.points[point as usize].seat,
            Member::Pool(pool) => self.pools[pool as usize].seat,
        }
    }

    pub(super) fn seat_mut(&mut self, member: Member) -> &mut Seat {
        match member {
            Member::Point(point) => &mut self.points[point as usize].seat,
            Member::Pool(pool) => &mut self.pools[pool as usize].seat,
        }
    }

    pub fn tenant(&self, point: u32) -> Tenant {
        self.points[point as usize].tenant
    }

    /// Whether it and every pool round it is on and has been drawn.
    pub fn is_running(&self, pool: u32, tables: Tables<'_>) -> bool {
        let mut seats = tables.lineage(Member::Pool(pool)).map(|pool| self.seat(pool));
        seats.all(|seat| !seat.is_stopped() && seat.stand != Stand::Idle)
    }

    pub(super) fn first_pending(&self, pool: u32) -> Option<Member> {
        let first = self.pending.range((pool, Member::Point(0))..).next();
        first.filter(|first| first.0 == pool).map(|first| first.1)
    }

    pub fn origin(&self, id: Id) -> Option<u32> {
        self.origins.get(id.slot()).copied().flatten().filter(|origin| origin.0 == id).map(|origin| origin.1)
    }

    pub(super) fn origins(&self) -> impl Iterator<Item = (Id, u32)> {
        self.origins
            .iter()
            .enumerate()
            .filter_map(|(slot, origin)| origin.filter(|origin| origin.0.slot() == slot))
    }

    pub fn set_origin(&mut self, id: Id, point: Option<u32>) {
        self.origins.resize(self.origins.len().max(id.slot() + 1), None);
        self.origins[id.slot()] = point.map(|point| (id, point));
    }
}

impl Pools<'_> {
    /// Gives a record to each point and pool of the tables that has none yet.
    pub(super) fn enrol(&mut self, is_out: impl Fn(&During) -> bool) {
        let pools = self.ledger.pools.len() as u32..self.tables.pool_count();
        let points = self.ledger.points.len() as u32..self.tables.point_count();
        self.ledger.pools.resize_with(pools.end as usize, PoolRecord::default);
        self.ledger.points.resize_with(points.end as usize, PointRecord::default);
        for member in pools.map(Member::Pool).chain(points.map(Member::Point)) {
            if let Some(parent) = self.tables.parent(member) {
                self.ledger.seat_mut(member).place = self.ledger.pools[parent as usize].urn.push(member);
                self.ledger.pools[parent as usize].has_chances |= self.tables.is_chance(member);
            }
            let is_off = matches!(member, Member::Pool(pool) if !self.tables.pool(pool).starts_active);
            let is_out = self.tables.during(member).is_some_and(&is_out);
            self.update(member, |seat| (seat.is_off, seat.is_out) = (is_off, is_out));
        }
    }

    pub(super) fn set_tenant(&mut self, point: u32, tenant: Tenant) {
        let ledger = &mut *self.ledger;
        if let Tenant::Due(tick) = std::mem::replace(&mut ledger.points[point as usize].tenant, tenant) {
            ledger.queue.remove(&(tick, point));
            if let Some(boss) = self.tables.entry(point).boss {
                ledger.held.remove(&(boss, point));
            }
        }
        match tenant {
            Tenant::Due(tick) => _ = ledger.queue.insert((tick, point)),
            Tenant::Npc(id) => ledger.set_origin(id, Some(point)),
            Tenant::Nobody | Tenant::Object => {}
        }
        self.update(Member::Point(point), |seat| seat.stand = tenant.stand());
    }

    /// Changes a seat, and carries that through the pools round it. It neither draws nor cancels.
    pub(super) fn update(&mut self, member: Member, change: impl FnOnce(&mut Seat)) {
        let before = self.ledger.seat(member);
        let mut after = before;
        change(&mut after);
        after.is_eligible = !after.is_stopped()
            && match member {
                Member::Point(point) => self.tables.entry(point).autospawns,
                Member::Pool(pool) => self.ledger.pools[pool as usize].eligible > 0,
            };
        let is_present = after.stand == Stand::Present;
        after.has_fallen = !is_present && (after.has_fallen || before.stand == Stand::Present);
        *self.ledger.seat_mut(member) = after;
        if before.has_fallen && !after.has_fallen {
            self.release_dependants(member);
        }
        if let Some(parent) = self.tables.parent(member).filter(|_| before != after) {
            self.recount(parent, member, before, after);
        }
    }

    fn recount(&mut self, parent: u32, member: Member, before: Seat, after: Seat) {
        let pool = &mut self.ledger.pools[parent as usize];
        let count = |count: &mut u32, test: fn(Seat) -> bool| {
            *count = *count + u32::from(test(after)) - u32::from(test(before));
        };
        count(&mut pool.pending, |seat| seat.stand == Stand::Pending);
        count(&mut pool.present, |seat| seat.stand == Stand::Present);
        count(&mut pool.eligible, |seat| seat.is_eligible);
        if before.is_candidate() != after.is_candidate() {
            pool.urn.set_candidate(after.place, self.tables.weight(member), after.is_candidate());
        }
        if after.stand == Stand::Pending {
            self.ledger.pending.insert((parent, member));
        } else if before.stand == Stand::Pending {
            self.ledger.pending.remove(&(parent, member));
        }
        // A pool keeps its slot until the rules take that away.
        let stand = match pool.seat.stand {
            _ if pool.present > 0 => Stand::Present,
            Stand::Idle if pool.pending == 0 => Stand::Idle,
            _ => Stand::Pending,
        };
        self.update(Member::Pool(parent), |seat| seat.stand = stand);
    }

    fn release_dependants(&mut self, boss: Member) {
        while let Some(&(_, point)) = self.ledger.held.range((boss, 0)..=(boss, u32::MAX)).next() {
            self.set_tenant(point, self.ledger.tenant(point));
        }
    }
}
