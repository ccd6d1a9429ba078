//! How pools fill, and what a host can ask of them.

pub mod control;
pub mod rows;
pub mod view;

use super::World;
use crate::error::Result;
use crate::event::EventKind;
use crate::spawn::ledger::{Ledger, Tenant};
use crate::spawn::pools::Pools;
use crate::spawn::table::Tables;
use crate::value::Id;
use crate::world::tape::taped;

/// Seconds until a point tries again, when the world is full.
const RETRY: f32 = 10.0;

impl World {
    pub(super) fn spawn_tables(&self) -> Tables<'_> {
        Tables([&self.blueprint.spawns, &self.state.spawning.added])
    }

    fn pools(&mut self) -> Pools<'_> {
        let spawning = &mut self.state.spawning;
        let tables = Tables([&self.blueprint.spawns, &spawning.added]);
        Pools { tables, ledger: &mut spawning.ledger, clock: self.state.clock }
    }

    pub(super) fn fill_pools(&mut self) -> Result<()> {
        self.state.spawning.ledger = Ledger::new(self.state.seed);
        self.pools().open();
        while let Some(point) = self.pools().next_due() {
            self.people_point(point)?;
        }
        Ok(())
    }

    pub(super) fn run_spawns(&mut self) {
        while let Some(point) = self.pools().next_due() {
            self.end_wait(point);
        }
    }

    /// Says that the world was down for this many seconds, so that respawns catch up. Nothing else ages.
    pub fn skip_downtime(&mut self, seconds: f64) -> Result<()> {
        taped!(self.skip_downtime(seconds));
        crate::value::within("the downtime", seconds as f32, 0.0, f32::MAX)?;
        let ticks = (seconds * f64::from(self.tick_rate())).round() as u64;
        self.pools().hasten(ticks);
        Ok(())
    }

    /// Only for a point that is pending.
    fn end_wait(&mut self, point: u32) {
        if let Err(error) = self.people_point(point) {
            self.pools().put_off(point, RETRY);
            self.record(None, None, EventKind::Fault { error });
        }
    }

    /// Spawns a point's NPC or object. An NPC for which the pool has no room is left outside it.
    fn people_point(&mut self, point: u32) -> Result<Option<Id>> {
        let tables = self.spawn_tables();
        if tables.entry(point).is_object {
            if self.pools().occupy(point, Tenant::Object) {
                self.announce_object(point, true);
            }
            return Ok(None);
        }
        // It passed when it was added. Keeping only the spawn as written keeps a table plain data.
        let mut ready = tables.entry(point).spawn.check(&self.blueprint)?;
        ready.squad = tables.squad(point).cloned();
        let id = self.spawn_ready(&ready)?;
        self.pools().occupy(point, Tenant::Npc(id));
        if !self.state.roster.get(id).is_some_and(|being| being.is_alive()) {
            self.vacate_point(id);
        }
        Ok(Some(id))
    }

    fn announce_object(&mut self, point: u32, present: bool) {
        let entry = self.spawn_tables().entry(point);
        let (arrival, class) = (&entry.spawn.arrival, entry.kind.clone());
        let event = EventKind::Object {
            class,
            key: arrival.key,
            position: arrival.position,
            yaw: arrival.yaw,
            present,
        };
        self.record(None, Some(entry.identity.clone()), event);
    }

    /// Someone has died or is leaving the world. One who does both comes here twice.
    pub(super) fn vacate_point(&mut self, id: Id) {
        let ledger = &self.state.spawning.ledger;
        if let Some(point) = ledger.origin(id).filter(|&point| ledger.tenant(point) == Tenant::Npc(id)) {
            self.pools().vacate(point);
        }
    }

    /// Someone is alive again.
    pub(super) fn reclaim_point(&mut self, id: Id) {
        let Some(point) = self.state.spawning.ledger.origin(id) else { return };
        if !self.pools().occupy(point, Tenant::Npc(id)) {
            self.state.spawning.ledger.set_origin(id, None);
        } else if let Some(squad) = self.spawn_tables().squad(point).cloned() {
            self.set_squad(id, &squad).unwrap_or_else(|error| self.tell(id, EventKind::Fault { error }));
        }
    }
}
