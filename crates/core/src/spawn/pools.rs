//! The rules of pools: who is drawn, and when a slot is given up.
//!
//! After each public rule, a pool that runs has taken all its slots or has no candidate left, no pool is over
//! its cap, and nothing is pending in a pool that does not run.

use smallvec::SmallVec;

use super::ledger::{Ledger, NEVER, Seat, Stand, Tenant};
use super::table::{Member, Tables};
use crate::calendar::Calendar;
use crate::clock::Clock;

/// When those that are drawn are due.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    Now,
    AfterDelay,
}

pub(crate) struct Pools<'a> {
    pub tables: Tables<'a>,
    pub ledger: &'a mut Ledger,
    pub clock: Clock,
}

impl Pools<'_> {
    /// Takes on what is new in the tables, and fills it at once.
    pub fn open(&mut self, calendar: &Calendar) {
        let first = self.ledger.points.len() as u32;
        self.enrol(|(event, is_on)| calendar.is_on(event) != *is_on);
        for point in first..self.tables.point_count() {
            self.settle(Member::Point(point), Timing::Now);
        }
    }

    /// The next point whose time has come. It stays first until it is occupied or put off.
    pub fn next_due(&mut self) -> Option<u32> {
        loop {
            let &(_, point) = self.ledger.queue.first().filter(|first| first.0 <= self.clock.tick)?;
            let dead_boss = self.tables.entry(point).boss.filter(|&boss| self.ledger.seat(boss).has_fallen);
            let Some(boss) = dead_boss else { return Some(point) };
            self.ledger.queue.pop_first();
            self.ledger.held.insert((boss, point));
        }
    }

    /// Only for a point that is pending.
    pub fn put_off(&mut self, point: u32, seconds: f32) {
        self.set_tenant(point, Tenant::Due(self.clock.after(seconds)));
    }

    /// Whether a point is free, and has a slot or could take one that is spare or pending.
    pub fn has_room(&self, point: u32) -> bool {
        let has_slot = |member| match self.tables.parent(member) {
            Some(pool) if self.ledger.seat(member).stand == Stand::Idle => {
                self.ledger.pools[pool as usize].present < self.tables.pool(pool).cap
            }
            _ => true,
        };
        let point = Member::Point(point);
        self.ledger.seat(point).stand != Stand::Present && self.tables.lineage(point).all(has_slot)
    }

    /// Puts an NPC or an object at a point, if there is room, and says whether there was.
    pub fn occupy(&mut self, point: u32, tenant: Tenant) -> bool {
        if !self.has_room(point) {
            return false;
        }
        let (member, tables) = (Member::Point(point), self.tables);
        for (member, pool) in tables.lineage(member).zip(tables.pools_round(member)) {
            let is_full = self.ledger.pools[pool as usize].taken() == tables.pool(pool).cap;
            if is_full
                && self.ledger.seat(member).stand == Stand::Idle
                && let Some(pending) = self.ledger.first_pending(pool)
            {
                self.cancel(pending);
            }
        }
        self.set_tenant(point, tenant);
        self.settle(member, Timing::AfterDelay);
        true
    }

    /// Frees a point that is occupied, and draws its successor.
    pub fn vacate(&mut self, point: u32) {
        self.set_tenant(point, Tenant::Nobody);
        let (member, tables) = (Member::Point(point), self.tables);
        // A pool that has lost its last spawn stands for its slot again, the outermost first.
        let nested = tables.lineage(member).zip(tables.pools_round(member)).skip(1);
        let emptied: SmallVec<[_; 4]> =
            nested.take_while(|&(pool, _)| self.ledger.seat(pool).stand == Stand::Pending).collect();
        for (pool, parent) in emptied.into_iter().rev() {
            if !self.ledger.is_running(parent, tables) {
                break;
            }
            self.update(pool, |seat| seat.stand = Stand::Idle);
            let drawn = self.draw(parent);
            self.update(pool, |seat| seat.stand = Stand::Pending);
            // If it wins, its timers run on.
            if drawn != Some(pool) {
                self.cancel(pool);
                if let Some(drawn) = drawn {
                    self.start(drawn, Timing::AfterDelay);
                }
                break;
            }
        }
        self.settle(member, Timing::AfterDelay);
    }

    /// Switching on fills at once. Switching off cancels timers, and leaves what is present.
    pub fn switch(&mut self, member: Member, is_on: bool) {
        self.switch_by(member, |seat| seat.is_off = !is_on);
    }

    /// The same, for any change to whether a seat is stopped.
    pub(super) fn switch_by(&mut self, member: Member, change: impl FnOnce(&mut Seat)) {
        let was_on = !self.ledger.seat(member).is_stopped();
        self.update(member, change);
        let is_on = !self.ledger.seat(member).is_stopped();
        if is_on == was_on {
            return;
        }
        if let Member::Pool(pool) = member {
            self.settle_inside(pool);
        }
        self.settle(member, if is_on { Timing::Now } else { Timing::AfterDelay });
    }

    /// Brings every deadline this many ticks nearer.
    pub fn hasten(&mut self, ticks: u64) {
        let due: Vec<(u64, u32)> =
            self.ledger.queue.iter().copied().filter(|entry| entry.0 != NEVER).collect();
        for (tick, point) in due {
            self.set_tenant(point, Tenant::Due(tick.saturating_sub(ticks).max(self.clock.tick)));
        }
    }

    /// Ends the waits of a pool's pending points, but for those that are waiting to respawn.
    pub(super) fn hasten_unfallen(&mut self, pool: u32) {
        let pending = self.ledger.pending.range((pool, Member::Point(0))..=(pool, Member::Pool(u32::MAX)));
        for member in pending.map(|&(_, member)| member).collect::<Vec<_>>() {
            match member {
                _ if self.ledger.seat(member).has_fallen => {}
                Member::Point(point) => self.set_tenant(point, Tenant::Due(self.clock.tick)),
                Member::Pool(inner) => self.hasten_unfallen(inner),
            }
        }
    }

    /// Brings a member, and each pool round it, back in line after a change.
    pub(super) fn settle(&mut self, member: Member, timing: Timing) {
        for member in self.tables.lineage(member) {
            self.cancel_if_barred(member);
            match self.tables.parent(member) {
                Some(pool) => self.fill(pool, timing),
                None if self.ledger.seat(member).is_candidate() => self.start(member, timing),
                None => {}
            }
        }
    }

    fn settle_inside(&mut self, pool: u32) {
        for place in 0..self.ledger.pools[pool as usize].urn.members().len() {
            let member = self.ledger.pools[pool as usize].urn.members()[place];
            self.cancel_if_barred(member);
            if let (Member::Pool(inner), Stand::Present) = (member, self.ledger.seat(member).stand) {
                self.settle_inside(inner);
            }
        }
        self.fill(pool, Timing::Now);
    }

    fn cancel_if_barred(&mut self, member: Member) {
        let seat = self.ledger.seat(member);
        let runs = |pool| self.ledger.is_running(pool, self.tables);
        if seat.stand == Stand::Pending && !(seat.is_eligible && self.tables.parent(member).is_none_or(runs))
        {
            self.cancel(member);
        }
    }

    /// Frees a point, or a pool in which nothing is present, and draws no successor.
    pub(super) fn cancel(&mut self, member: Member) {
        match member {
            Member::Point(point) => self.set_tenant(point, Tenant::Nobody),
            Member::Pool(pool) => {
                while let Some(inner) = self.ledger.first_pending(pool) {
                    self.cancel(inner);
                }
                self.update(member, |seat| seat.stand = Stand::Idle);
            }
        }
    }

    fn draw(&mut self, pool: u32) -> Option<Member> {
        let record = &self.ledger.pools[pool as usize];
        record.urn.draw(&mut self.ledger.random, record.has_chances)
    }

    fn fill(&mut self, pool: u32, timing: Timing) {
        if !self.ledger.is_running(pool, self.tables) {
            return;
        }
        while self.ledger.pools[pool as usize].taken() < self.tables.pool(pool).cap
            && let Some(drawn) = self.draw(pool)
        {
            self.start(drawn, timing);
        }
    }

    fn start(&mut self, member: Member, timing: Timing) {
        match member {
            Member::Point(point) => {
                let due = if timing == Timing::Now { self.clock.tick } else { self.deadline(point) };
                self.set_tenant(point, Tenant::Due(due));
            }
            Member::Pool(pool) => {
                self.update(member, |seat| seat.stand = Stand::Pending);
                self.fill(pool, timing);
            }
        }
    }

    /// Always a later tick, so that one who dies as it spawns cannot stall the step.
    pub(super) fn deadline(&mut self, point: u32) -> u64 {
        match self.tables.entry(point).respawn {
            [f32::INFINITY, _] => NEVER,
            [least, most] => {
                self.clock.after(least + (most - least) * self.ledger.random.unit()).max(self.clock.tick + 1)
            }
        }
    }
}
